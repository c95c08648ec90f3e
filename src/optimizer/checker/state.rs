//! What the two functions hold at one point. Only the pattern of equal values means anything, and
//! which of them are constants.

use rustc_hash::{FxHashMap, FxHashSet};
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

    /// A copy for the far side of a jump, without what no proof will need there: the facts, which V8
    /// forgets too, and slots that no register holds.
    pub fn fork(&self) -> Self {
        let (facts, mut immutable_slots) = (FxHashMap::default(), self.immutable_slots.clone());
        if !immutable_slots.is_empty() {
            let held: FxHashSet<Value> = self.registers.iter().copied().collect();
            immutable_slots.retain(|_, loads| {
                loads.retain(|(_, _, value)| held.contains(value));
                !loads.is_empty()
            });
        }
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
    ///
    /// Two places stay equal if they are equal in both states. So each pair of values becomes one
    /// value, and something is lost when one of ours turns out to have two partners.
    pub fn meet(&mut self, other: &Self, values: &mut Values) -> bool {
        let mut merged: FxHashMap<(Value, Value), Value> = FxHashMap::default();
        let mut replaced = FxHashSet::default();
        let mut lost = false;
        for (ours, &theirs) in self.registers.iter_mut().zip(&other.registers) {
            if *ours != theirs {
                *ours = *merged.entry((*ours, theirs)).or_insert_with(|| {
                    lost |= !replaced.insert(*ours) || values.is_constant(*ours);
                    values.unknown()
                });
            }
        }

        let merge = |ours, theirs| {
            (ours == theirs).then_some(ours).or(merged.get(&(ours, theirs)).copied())
        };
        for (slot, loads) in &mut self.immutable_slots {
            let theirs = other.immutable_slots.get(slot).map_or(&[][..], |loads| loads);
            loads.retain(|load| {
                let (context, depth, value) = *load;
                let matches =
                    theirs.iter().filter(|theirs| theirs.1 == depth).filter_map(|theirs| {
                        Some((merge(context, theirs.0)?, depth, merge(value, theirs.2)?))
                    });
                // Around a loop, the load of the last iteration matches too. The newer one is what
                // the registers now hold.
                let met = matches.max_by_key(|met| (met.0 != context, met.2 != value));
                lost |= met.is_none();
                met.map(|met| *load = met).is_some()
            });
        }
        self.facts.retain(|&value, facts| {
            let shared = *facts & other.facts_of(value);
            lost |= std::mem::replace(facts, shared) != shared;
            shared != 0
        });

        let in_slots = self.immutable_slots.values().flatten().flat_map(|load| [load.0, load.2]);
        let mut remaining = self.registers.iter().chain(self.facts.keys()).copied().chain(in_slots);
        lost || remaining.any(|value| replaced.contains(&value))
    }

    /// Forgets that the registers of a large class are equal to one another. Each is still equal to
    /// its namesake on the other side, if it was.
    pub fn scatter(&mut self, values: &mut Values) {
        const LARGE: usize = 16;
        let mut sizes: FxHashMap<Value, usize> = FxHashMap::default();
        self.registers.iter().for_each(|&value| *sizes.entry(value).or_default() += 1);
        let (first, second) = self.registers.split_at_mut(self.frame.size());
        for (a, b) in first.iter_mut().zip(second).filter(|(a, b)| a == b && sizes[a] > LARGE) {
            *a = values.unknown();
            *b = *a;
        }
    }

    fn facts_of(&self, value: Value) -> u8 {
        self.facts.get(&value).copied().unwrap_or(0)
    }
}
