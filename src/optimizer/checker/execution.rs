//! Runs the two functions in step along every path.
//!
//! Paths are merged at the first pair of anchors after a label, and taken up in code order, so each
//! is walked once for each pass over its loop. Only a loop's state is kept after that: it is what
//! tells that the loop has settled.
//!
//! A pass may disprove a single equality, as when a loop shifts n variables that all start at 0
//! along by one. That would take n passes. So a loop that is slow to settle has its large classes
//! scattered at once. Forgetting is always sound, and if the proof then fails it is tried in full.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::anchors::Anchors;
use super::spelling::Spelling;
use super::state::{Fact, Slots, State, Value, Values};
use super::{Difference, Pair};
use crate::bytecode::{
    Effect, Flow, Function, Instruction, InstructionId, Opcode, Operand, OperandKind, Register,
};
use crate::optimizer::Frame;
use crate::optimizer::frame::{
    can_throw, loads_internalized_string, resumes_in_place, stores_context_slot,
};

const ACCUMULATOR: Register = Register::ACCUMULATOR;

/// How often a loop's state may lose something before its classes are scattered.
const PATIENCE: u32 = 8;

pub fn run(spelling: &Spelling) -> Result<(), Difference> {
    let mut has_scattered = false;
    match attempt(spelling, Some(PATIENCE), &mut has_scattered) {
        Err(_) if has_scattered => attempt(spelling, None, &mut false),
        result => result,
    }
}

fn attempt(
    spelling: &Spelling,
    patience: Option<u32>,
    has_scattered: &mut bool,
) -> Result<(), Difference> {
    let [first, second] = spelling.functions;
    let start = [InstructionId::new(0); 2];
    if first.parameter_count != second.parameter_count {
        return Err(Difference { at: start, reason: "the parameter counts differ".into() });
    }
    let register_count = first.register_count.max(second.register_count);
    let mut execution = Execution {
        spelling,
        frame: Frame { register_count, ..Frame::of(first) },
        labels: spelling.functions.map(labels),
        handlers: spelling.functions.map(Function::innermost_handlers),
        anchors: Anchors::new(spelling),
        values: Values::default(),
        pending: BTreeMap::new(),
        loops: BTreeMap::new(),
        patience,
        has_scattered,
    };
    let mut entry = State::new(execution.frame, &mut execution.values);
    let new_target = execution.values.unknown();
    for (side, facts) in spelling.facts().into_iter().flatten().enumerate() {
        facts.new_target.into_iter().for_each(|register| entry.set(side, register, new_target));
    }
    execution.jump(start, entry, false);
    while let Some((at, state)) = execution.pending.pop_first() {
        execution.walk(at, state)?;
    }
    Ok(())
}

struct Execution<'a> {
    spelling: &'a Spelling<'a>,
    frame: Frame,
    labels: [FixedBitSet; 2],
    handlers: [IndexVec<InstructionId, Option<u32>>; 2],
    anchors: Anchors<'a>,
    values: Values,
    /// Anchors that are still to be walked from, with what holds on every path there so far.
    pending: BTreeMap<Pair, State>,
    /// The same for anchors that a back edge leads to, walked or not.
    /// Each has the number of times that it has lost something.
    loops: BTreeMap<Pair, (State, u32)>,
    patience: Option<u32>,
    has_scattered: &'a mut bool,
}

impl Execution<'_> {
    /// Executes anchors until the path ends or passes a label.
    fn walk(&mut self, mut at: Pair, mut state: State) -> Result<(), Difference> {
        loop {
            let pair = self.spelling.instructions(at);
            let fail = move |reason| Difference { at, reason };
            self.anchors.check(at, &state).map_err(fail)?;
            if pair.iter().all(|anchor| can_throw(anchor.opcode())) {
                self.throw(at, &state).map_err(fail)?;
            }
            self.execute(at, &mut state);
            for (first, second) in pair[0].targets().zip(pair[1].targets()) {
                let targets = [first, second];
                if pair[0].opcode() != Opcode::SwitchOnGeneratorState
                    || !self.resume_together(targets).map_err(fail)?
                {
                    self.jump(targets, state.fork(), first <= at[0]);
                }
            }
            match pair[0].opcode().flow() {
                Flow::Jump | Flow::Exit => return Ok(()),
                Flow::Branch | Flow::Switch => state = state.fork(),
                Flow::Next => {}
            }
            at = at.map(|id| id + 1);
            if self.advance(&mut at, &mut state) {
                self.merge(at, state, false);
                return Ok(());
            }
        }
    }

    fn jump(&mut self, mut to: Pair, mut state: State, backwards: bool) {
        self.advance(&mut to, &mut state);
        self.merge(to, state, backwards);
    }

    fn merge(&mut self, at: Pair, state: State, backwards: bool) {
        if let Some((known, losses)) = self.loops.get_mut(&at) {
            if known.meet(&state, &mut self.values) {
                *losses += 1;
                if Some(*losses) == self.patience {
                    known.scatter(&mut self.values);
                    *self.has_scattered = true;
                }
                self.pending.insert(at, known.clone());
            }
            return;
        }
        if let Some(known) = self.pending.get_mut(&at) {
            known.meet(&state, &mut self.values);
        } else {
            self.pending.insert(at, state);
        }
        if backwards {
            self.loops.insert(at, (self.pending[&at].clone(), 0));
        }
    }

    /// Runs each side to its next anchor, and says whether either passed a label.
    fn advance(&mut self, at: &mut Pair, state: &mut State) -> bool {
        let mut passed_label = false;
        let mut mutable_slots = Slots::default();
        for (side, id) in at.iter_mut().enumerate() {
            let code = &self.spelling.functions[side].code;
            loop {
                passed_label |= self.labels[side].contains(id.index());
                if !self.run_freely(side, &code[*id], state, &mut mutable_slots) {
                    break;
                }
                *id += 1;
            }
        }
        passed_label
    }

    /// Executes the instruction, unless it is an anchor.
    fn run_freely(
        &mut self,
        side: usize,
        instruction: &Instruction,
        state: &mut State,
        mutable_slots: &mut Slots,
    ) -> bool {
        use Opcode::*;
        let opcode = instruction.opcode();
        let operand = |state: &State| state.get(side, instruction.register(0));
        let accumulator = state.get(side, ACCUMULATOR);
        let (destination, value) = match opcode {
            Ldar => (ACCUMULATOR, operand(state)),
            Star => (instruction.register(0), accumulator),
            Mov => (instruction.register(1), operand(state)),
            ThrowReferenceErrorIfHole | ThrowSuperNotCalledIfHole => {
                return state.knows(accumulator, Fact::NotHole);
            }
            _ if opcode.effect() != Effect::Load => return false,
            _ => match instruction.number(OperandKind::Index, 0) {
                Some(slot) => {
                    let context = instruction.reads().next().unwrap_or(Register::CONTEXT);
                    let context = state.get(side, context);
                    let depth = instruction.number(OperandKind::Index, 1).unwrap_or(0);
                    let immutable =
                        matches!(opcode, LdaImmutableContextSlot | LdaImmutableCurrentContextSlot);
                    let slots = if immutable { &mut state.immutable_slots } else { mutable_slots };
                    let loads = slots.entry(slot).or_default();
                    let known = loads.iter().find(|load| (load.0, load.1) == (context, depth));
                    let value = known.map(|load| load.2).unwrap_or_else(|| {
                        let value = self.values.unknown();
                        loads.push((context, depth, value));
                        value
                    });
                    (ACCUMULATOR, value)
                }
                None => (ACCUMULATOR, self.constant(side, instruction, state)),
            },
        };
        state.set(side, destination, value);
        true
    }

    fn constant(&mut self, side: usize, load: &Instruction, state: &mut State) -> Value {
        let which = match load.operands.first() {
            Some(Operand::Constant(id)) => self.spelling.constant(side, *id),
            Some(Operand::Number(number)) => Some(*number as u32),
            _ => None,
        };
        let value = self.values.constant((load.opcode() as u32, which.unwrap_or(0)));
        if loads_internalized_string(self.spelling.functions[side], load) {
            state.establish(value, Fact::InternalizedString);
        }
        value
    }

    /// Takes the exception edge, before the anchor has written anything.
    fn throw(&mut self, at: Pair, state: &State) -> Result<(), String> {
        let handlers = [0, 1].map(|side| {
            let row = self.handlers[side][at[side]]?;
            Some(self.spelling.functions[side].handlers[row as usize])
        });
        let handlers = match handlers {
            [Some(first), Some(second)] => [first, second],
            [None, None] => return Ok(()),
            _ => return Err("only one side is inside a try".into()),
        };
        let (mut caught, exception) = (state.fork(), self.values.unknown());
        for (side, handler) in handlers.iter().enumerate() {
            caught.set(side, ACCUMULATOR, exception);
            caught.set(side, Register::CONTEXT, state.get(side, handler.context));
        }
        self.jump(handlers.map(|handler| handler.target), caught, false);
        Ok(())
    }

    /// Gives both sides the same results.
    fn execute(&mut self, at: Pair, state: &mut State) {
        let pair = self.spelling.instructions(at);
        let function = self.spelling.functions[0];
        match pair[0].opcode() {
            Opcode::PushContext | Opcode::PopContext => {
                for (side, anchor) in pair.into_iter().enumerate() {
                    let (saved, outer) = (anchor.register(0), state.get(side, Register::CONTEXT));
                    let pushes = anchor.opcode() == Opcode::PushContext;
                    let entered = state.get(side, if pushes { ACCUMULATOR } else { saved });
                    if pushes {
                        state.set(side, saved, outer);
                    }
                    state.set(side, Register::CONTEXT, entered);
                }
            }
            Opcode::SuspendGenerator if resumes_in_place(function, at[0] + 1) => {
                let saved = pair[0].list().map_or(0..0, |list| {
                    let first = list.first.local_index().unwrap_or(u32::MAX);
                    first..first.saturating_add(list.count)
                });
                let lost = (0..self.frame.register_count).filter(|index| !saved.contains(index));
                lost.map(Register::local).for_each(|lost| self.produce([lost; 2], state));
            }
            Opcode::ResumeGenerator if resumes_in_place(function, at[0]) => {
                self.produce([ACCUMULATOR; 2], state);
            }
            Opcode::ThrowReferenceErrorIfHole | Opcode::ThrowSuperNotCalledIfHole => {
                state.establish(state.get(0, ACCUMULATOR), Fact::NotHole);
            }
            opcode => {
                for (first, second) in pair[0].writes().zip(pair[1].writes()) {
                    self.produce([first, second], state);
                }
                if pair[0].form.accumulator.clobbers() {
                    self.produce([ACCUMULATOR; 2], state);
                }
                if opcode == Opcode::TypeOf {
                    state.establish(state.get(0, ACCUMULATOR), Fact::InternalizedString);
                }
                if stores_context_slot(opcode) {
                    forget_slot(pair[0], state);
                }
            }
        }
    }

    fn produce(&mut self, registers: [Register; 2], state: &mut State) {
        let value = self.values.unknown();
        state.set(0, registers[0], value);
        state.set(1, registers[1], value);
    }

    /// Whether both targets follow the same suspend, and so are reached from there instead.
    fn resume_together(&self, targets: Pair) -> Result<bool, String> {
        let [first, second] = [0, 1].map(|side| {
            let function = self.spelling.functions[side];
            resumes_in_place(function, targets[side])
                .then(|| function.code[targets[side] - 1].number(OperandKind::Index, 0))
        });
        if first == second { Ok(first.is_some()) } else { Err("the resume points differ".into()) }
    }
}

/// An immutable slot is still initialized once. Only a slot with another number, or at another depth
/// from the same context, is sure to be a different one.
fn forget_slot(store: &Instruction, state: &mut State) {
    let context = state.get(0, store.reads().nth(1).unwrap_or(Register::CONTEXT));
    let depth = store.number(OperandKind::Index, 1).unwrap_or(0);
    let slot = store.number(OperandKind::Index, 0);
    if let Some(loads) = slot.and_then(|slot| state.immutable_slots.get_mut(&slot)) {
        loads.retain(|load| load.0 == context && load.1 != depth);
    }
}

fn labels(function: &Function) -> FixedBitSet {
    let handlers = function.handlers.iter().map(|handler| handler.target);
    let targets = function.code.iter().flat_map(Instruction::targets).chain(handlers);
    targets.map(InstructionId::index).collect()
}
