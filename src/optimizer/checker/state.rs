//! What the two functions hold at one point. Only the pattern of equal values means anything, and
//! which of them are constants.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bytecode::Register;
use crate::optimizer::Frame;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(u32);

/// Hands out values: constants from zero upwards, unknowns from the top downwards.
#[derive(Default)]
pub struct Values {
    constants: FxHashMap<(u32, u32), Value>,
    unknowns: u32,
}

impl Values {
    pub fn constant(&mut self, key: (u32, u32)) -> Value {
        let unused = Value(self.constants.len() as u32);
        *self.constants.entry(key).or_insert(unused)
    }

    pub fn unknown(&mut self) -> Value {
        self.unknowns += 1;
        Value(u32::MAX - self.unknowns)
    }

    fn is_constant(&self, value: Value) -> bool {
        (value.0 as usize) < self.constants.len()
    }
}

/// The facts about a value that justify V8's shortcuts.
#[derive(Clone, Copy)]
pub enum Fact {
    NotHole = 1,
    InternalizedString = 2,
}

/// Context slots that have been loaded, by slot number: context, depth and value.
pub type Slots = FxHashMap<i32, SmallVec<[(Value, i32, Value); 1]>>;

#[derive(Clone)]
pub struct State {
    frame: Frame,
    /// The first function's registers, then the second's.
    registers: Vec<Value>,
    facts: FxHashMap<Value, u8>,
    pub immutable_slots: Slots,
}

impl State {
    /// Each register is unknown, but the same on both sides.
    pub fn new(frame: Frame, values: &mut Values) -> Self {
        let side: Vec<_> = (0..frame.size()).map(|_| values.unknown()).collect();
        let registers = side.repeat(2);
        Self { frame, registers, facts: FxHashMap::default(), immutable_slots: Slots::default() }
    }

    /// A copy of the registers alone. V8 forgets the rest at a jump, so no proof needs it.
    pub fn fork(&self) -> Self {
        let (facts, immutable_slots) = Default::default();
        Self { frame: self.frame, registers: self.registers.clone(), facts, immutable_slots }
    }

    pub fn get(&self, side: usize, register: Register) -> Value {
        self.registers[side * self.frame.size() + self.frame.index(register)]
    }

    pub fn set(&mut self, side: usize, register: Register, value: Value) {
        self.registers[side * self.frame.size() + self.frame.index(register)] = value;
    }

    pub fn agree(&self, register: Register) -> bool {
        self.get(0, register) == self.get(1, register)
    }

    pub fn knows(&self, value: Value, fact: Fact) -> bool {
        self.facts_of(value) & fact as u8 != 0
    }

    pub fn establish(&mut self, value: Value, fact: Fact) {
        *self.facts.entry(value).or_default() |= fact as u8;
    }

    /// Keeps only what also holds in `other`, and says whether that lost anything.
    pub fn meet(&mut self, other: &Self, values: &mut Values) -> bool {
        let mut merged: FxHashMap<(Value, Value), Value> = FxHashMap::default();
        let mut partners: FxHashMap<Value, Value> = FxHashMap::default();
        let mut facts = FxHashMap::default();
        let mut lost = false;
        for index in 0..self.registers.len() {
            let (old, new) = (self.registers[index], other.registers[index]);
            self.registers[index] = *merged.entry((old, new)).or_insert_with(|| {
                let splits = partners.insert(old, new).is_some();
                let value = if old == new { old } else { values.unknown() };
                let shared = self.facts_of(old) & other.facts_of(new);
                facts.extend((shared != 0).then_some((value, shared)));
                lost |= splits || shared != self.facts_of(old);
                lost |= old != new && values.is_constant(old);
                value
            });
        }
        self.facts = facts;

        for (slot, loads) in &mut self.immutable_slots {
            let theirs = other.immutable_slots.get(slot).map_or(&[][..], |loads| loads);
            loads.retain(|load| {
                let (context, depth, value) = *load;
                let met = theirs.iter().filter(|theirs| theirs.1 == depth).find_map(|theirs| {
                    let context = *merged.get(&(context, theirs.0))?;
                    Some((context, depth, *merged.get(&(value, theirs.2))?))
                });
                lost |= met.is_none();
                met.map(|met| *load = met).is_some()
            });
        }
        lost
    }

    fn facts_of(&self, value: Value) -> u8 {
        self.facts.get(&value).copied().unwrap_or(0)
    }
}
