//! Which registers are equal on every path: a forward analysis over partitions, in which a join
//! keeps what its predecessors agree on. Loops start optimistic, and are walked until they settle.
//!
//! A constant is treated as one more place, which holds its value for ever. So is an immutable
//! context slot, until the function initializes it, suspends, or changes context. A call can
//! initialize one too, by resuming an enclosing generator, so a slot outlasts calls only once its
//! value has shown itself to be neither the hole nor `undefined`.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::bytecode::{Instruction, InstructionId, Opcode, Operand, OperandKind, Register};
use crate::emit::switches_context;
use crate::optimizer::draft::Draft;
use crate::optimizer::flow::Blocks;
use crate::optimizer::frame::{Slot, can_throw, immutable_slot, stores_context_slot};
use crate::optimizer::transfer;

/// Forgetting is always safe, and a bound keeps each step's cost constant.
const CAPACITY: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Register(Register),
    Constant(Opcode, Option<Operand>),
    Slot(Slot, Load),
}

/// What is known of a slot's last load.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Load {
    /// No other code has run since.
    Recent,
    /// Other code has run, and may have initialized the slot.
    Doubtful,
    /// The slot was initialized already.
    Final,
}

/// Places with the same number are equal. The oldest come first.
#[derive(Clone, Default, PartialEq)]
pub struct Equalities(Vec<(Place, u32)>);

/// What holds at the start of each block; nothing, for one that is never reached.
pub fn at_entries(draft: &Draft, blocks: &Blocks) -> Vec<Equalities> {
    let function = &draft.function;
    let mut entries: Vec<Option<Equalities>> = vec![None; blocks.ranges.len()];
    let mut stale = FixedBitSet::with_capacity(entries.len());
    entries[0] = Some(Equalities::default());
    stale.insert(0);

    let mut next = 0;
    while next < entries.len() {
        let block = next;
        next += 1;
        let Some(mut state) = entries[block].as_ref().filter(|_| stale[block]).cloned() else {
            continue;
        };
        stale.remove(block);
        let mut flow_to = |target: usize, state: &Equalities| {
            let met = entries[target].as_ref().unwrap_or(state).meet(state);
            if entries[target].as_ref() != Some(&met) {
                entries[target] = Some(met);
                stale.insert(target);
                next = next.min(target);
            }
        };
        for id in blocks.instructions(block).filter(|id| !draft.removed.contains(id.index())) {
            if let Some(handler) = blocks.catcher(function, id) {
                let mut caught = state.clone();
                caught.doubt_slots();
                caught.forget(Register::ACCUMULATOR);
                caught.forget(Register::CONTEXT);
                flow_to(blocks.of(function.handlers[handler].target), &caught);
            }
            state.execute(&function.code[id]);
        }
        blocks.successors(function, block).for_each(|successor| flow_to(successor, &state));
    }
    entries.into_iter().map(Option::unwrap_or_default).collect()
}

/// Visits the instructions that are present, in order, with what holds before each. The visitor may
/// change the draft in ways that leave every register with the same value.
pub fn walk(
    draft: &mut Draft,
    blocks: &Blocks,
    visit: &mut dyn FnMut(&mut Draft, InstructionId, &Equalities),
) {
    for (block, mut state) in at_entries(draft, blocks).into_iter().enumerate() {
        for id in blocks.instructions(block) {
            if !draft.removed.contains(id.index()) {
                visit(draft, id, &state);
                state.execute(&draft.function.code[id]);
            }
        }
    }
}

/// The source and destination of a transfer, or of a load from a constant or an immutable slot.
pub fn copy(instruction: &Instruction) -> Option<(Place, Register)> {
    use Opcode::*;
    match instruction.opcode() {
        opcode @ (LdaZero | LdaSmi | LdaUndefined | LdaNull | LdaTheHole | LdaTrue | LdaFalse
        | LdaConstant) => {
            let constant = Place::Constant(opcode, instruction.operands.first().copied());
            Some((constant, Register::ACCUMULATOR))
        }
        LdaImmutableContextSlot | LdaImmutableCurrentContextSlot => {
            Some((Place::Slot(immutable_slot(instruction)?, Load::Recent), Register::ACCUMULATOR))
        }
        _ => transfer(instruction).map(|(from, to)| (Place::Register(from), to)),
    }
}

/// V8 takes these to throw, but they call no JavaScript unless they do.
fn may_run_other_code(opcode: Opcode) -> bool {
    use Opcode::*;
    let is_self_contained = matches!(
        opcode,
        TestEqualStrict
            | ThrowReferenceErrorIfHole
            | CreateClosure
            | CreateArrayLiteral
            | CreateEmptyArrayLiteral
            | CreateObjectLiteral
            | CreateEmptyObjectLiteral
            | CreateRegExpLiteral
            | CreateMappedArguments
            | CreateUnmappedArguments
            | StaInArrayLiteral
    );
    can_throw(opcode) && !is_self_contained
}

/// The operand that the instruction throws on if it is an uninitialized variable.
fn checked_operand(instruction: &Instruction) -> Option<Register> {
    use Opcode::*;
    match instruction.opcode() {
        ThrowReferenceErrorIfHole | ThrowSuperNotCalledIfHole | TestInstanceOf | TestIn => {
            Some(Register::ACCUMULATOR)
        }
        CallAnyReceiver
        | CallProperty
        | CallProperty0
        | CallProperty1
        | CallProperty2
        | CallUndefinedReceiver
        | CallUndefinedReceiver0
        | CallUndefinedReceiver1
        | CallUndefinedReceiver2
        | CallWithSpread
        | Construct
        | ConstructWithSpread
        | GetNamedProperty
        | GetKeyedProperty
        | SetNamedProperty
        | SetKeyedProperty => Some(instruction.register(0)),
        _ => None,
    }
}

impl Equalities {
    pub fn equal(&self, place: Place, register: Register) -> bool {
        place == Place::Register(register) || self.holders(place).any(|holder| holder == register)
    }

    /// The registers known to be equal to a place, oldest first.
    pub fn holders(&self, place: Place) -> impl Iterator<Item = Register> {
        let class = self.class(place);
        self.0.iter().filter_map(move |&(other, number)| match other {
            Place::Register(register) if Some(number) == class => Some(register),
            _ => None,
        })
    }

    /// The constant or slot that a register is equal to.
    pub fn origin(&self, register: Register) -> Option<Place> {
        let class = self.class(Place::Register(register))?;
        let mut equal =
            self.0.iter().filter(|&&(_, number)| number == class).map(|&(place, _)| place);
        equal.find_map(|place| match place {
            Place::Register(_) | Place::Slot(_, Load::Doubtful) => None,
            Place::Slot(slot, _) => Some(Place::Slot(slot, Load::Recent)),
            Place::Constant(..) => Some(place),
        })
    }

    pub fn execute(&mut self, instruction: &Instruction) {
        if let Some((from, to)) = copy(instruction) {
            return self.assign(from, to);
        }
        if let Some(checked) = checked_operand(instruction) {
            self.settle_slots(checked);
        }
        if may_run_other_code(instruction.opcode()) {
            self.doubt_slots();
        }
        if instruction.opcode() == Opcode::SuspendGenerator {
            // A register that is not saved does not come back.
            self.0.clear();
        }
        instruction.writes().for_each(|written| self.forget(written));
        if instruction.form.accumulator.clobbers() {
            self.forget(Register::ACCUMULATOR);
        }
        if switches_context(instruction.opcode()) {
            self.forget(Register::CONTEXT);
        }
        if stores_context_slot(instruction.opcode()) {
            let stored = instruction.number(OperandKind::Index, 0);
            self.0.retain(
                |(place, _)| !matches!(place, Place::Slot(slot, _) if Some(slot.index) == stored),
            );
        }
    }

    fn settle_slots(&mut self, initialized: Register) {
        let class = self.class(Place::Register(initialized));
        for (place, number) in &mut self.0 {
            if let Place::Slot(_, load) = place
                && Some(*number) == class
            {
                *load = Load::Final;
            }
        }
    }

    fn doubt_slots(&mut self) {
        for (place, _) in &mut self.0 {
            if let Place::Slot(_, load @ Load::Recent) = place {
                *load = Load::Doubtful;
            }
        }
    }

    fn assign(&mut self, from: Place, to: Register) {
        if self.equal(from, to) {
            return;
        }
        if let Place::Slot(slot, _) = from {
            self.0.retain(|&(place, _)| place != Place::Slot(slot, Load::Doubtful));
        }
        self.forget(to);
        let class = self.class(from).unwrap_or_else(|| {
            let unused = self.0.iter().map(|&(_, number)| number + 1).max().unwrap_or(0);
            self.0.push((from, unused));
            unused
        });
        self.0.push((Place::Register(to), class));
        self.0.drain(..self.0.len().saturating_sub(CAPACITY));
    }

    fn forget(&mut self, register: Register) {
        self.0.retain(
            |(place, _)| !matches!(place, Place::Slot(slot, _) if slot.context == register),
        );
        let Some(class) = self.class(Place::Register(register)) else { return };
        let pair = self.0.iter().filter(|&&(_, number)| number == class).count() <= 2;
        self.0.retain(|&(place, number)| {
            place != Place::Register(register) && !(pair && number == class)
        });
    }

    fn class(&self, place: Place) -> Option<u32> {
        let as_good = match place {
            Place::Slot(slot, Load::Recent) => Place::Slot(slot, Load::Final),
            _ => place,
        };
        let found = self.0.iter().find(|&&(other, _)| other == place || other == as_good);
        found.map(|&(_, number)| number)
    }

    /// Numbers each class by its first member, so that equal partitions compare equal.
    fn meet(&self, other: &Self) -> Self {
        let shared = |&(place, here): &(Place, u32)| Some((place, (here, other.class(place)?)));
        let all: SmallVec<[_; 8]> = self.0.iter().filter_map(shared).collect();
        let mut met = Vec::new();
        let mut firsts: SmallVec<[(u32, u32); 8]> = SmallVec::new();
        for &(place, pair) in &all {
            if all.iter().filter(|&&(_, other)| other == pair).count() > 1 {
                let number = firsts.iter().position(|&first| first == pair).unwrap_or(firsts.len());
                firsts.extend((number == firsts.len()).then_some(pair));
                met.push((place, number as u32));
            }
        }
        Self(met)
    }
}
