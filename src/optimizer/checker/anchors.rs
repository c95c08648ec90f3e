//! Whether two anchors do the same thing to the same values.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Pair;
use super::spelling::{Spelling, significant};
use super::state::{Fact, State};
use crate::bytecode::{Instruction, Opcode, Operand, OperandKind, Register};
use crate::optimizer::Frame;
use crate::optimizer::frame::{reads_parameters, resumes_in_place};

pub struct Anchors<'a> {
    spelling: &'a Spelling<'a>,
    /// For each side, the other's number for a feedback slot. They must pair one to one.
    slots: [FxHashMap<i32, i32>; 2],
    /// For each side, the index and cache type registers of its for-in loops.
    for_in_states: [Vec<[Register; 2]>; 2],
}

type Operands = SmallVec<[(OperandKind, Operand); 6]>;

impl<'a> Anchors<'a> {
    pub fn new(spelling: &'a Spelling<'a>) -> Self {
        let for_in_states = spelling.functions.map(|function| {
            let nexts = function.code.iter().filter(|next| next.opcode() == Opcode::ForInNext);
            let mut states = Vec::new();
            for state in nexts.filter_map(|next| Some([next.register(1), next.list()?.first])) {
                if !states.contains(&state) {
                    states.push(state);
                }
            }
            states
        });
        Self { spelling, slots: Default::default(), for_in_states }
    }

    pub fn check(&mut self, at: Pair, state: &State) -> Result<(), String> {
        let pair = self.spelling.instructions(at);
        if compare_same_strings(pair, state) {
            return Ok(());
        }
        let mut opcodes = pair.map(Instruction::opcode);
        let mut operands = pair.map(|instruction| significant(instruction).collect::<Operands>());
        for side in 0..2 {
            if opcodes[side] == Opcode::GetEnumeratedKeyedProperty
                && opcodes[1 - side] == Opcode::GetKeyedProperty
            {
                self.check_for_in_state(side, pair[side], state)?;
                opcodes[side] = Opcode::GetKeyedProperty;
                operands[side].drain(1..3);
            }
        }
        if opcodes[0] != opcodes[1] || pair[0].form.accumulator != pair[1].form.accumulator {
            return Err("the instructions differ".into());
        }
        if !pair[0].table.iter().map(|row| row.0).eq(pair[1].table.iter().map(|row| row.0)) {
            return Err("the switch cases differ".into());
        }
        // A closure's "slot" is not one: it picks the feedback cell.
        if opcodes[0] != Opcode::CreateClosure {
            self.pair_feedback(&mut operands)?;
        }
        self.check_operands(at, &operands, state)?;

        let accumulator = pair[0].form.accumulator.reads().then_some(Register::ACCUMULATOR);
        let frame = Frame::of(self.spelling.functions[0]);
        let parameters = reads_parameters(opcodes[0]).then(|| frame.parameters());
        let implicit = accumulator.into_iter().chain(parameters.into_iter().flatten());
        match implicit.chain([Register::CONTEXT]).find(|&register| !state.agree(register)) {
            Some(register) => Err(format!("{register} may hold another value")),
            None => Ok(()),
        }
    }

    /// Takes the feedback out of the operands.
    fn pair_feedback(&mut self, operands: &mut [Operands; 2]) -> Result<(), String> {
        let [first, second] = operands.each_ref().map(|operands| {
            operands.iter().filter_map(|operand| match *operand {
                (OperandKind::Slot, Operand::Number(slot)) => Some(slot),
                _ => None,
            })
        });
        for (a, b) in first.zip(second) {
            if let Some([ours, theirs]) = self.spelling.facts()
                && ours.slots.get(a as usize) != theirs.slots.get(b as usize)
            {
                return Err("only one side is strict here".into());
            }
            if *self.slots[0].entry(a).or_insert(b) != b
                || *self.slots[1].entry(b).or_insert(a) != a
            {
                return Err("only one side shares this feedback slot".into());
            }
        }
        for operands in operands {
            operands.retain(|(kind, _)| !matches!(kind, OperandKind::Slot | OperandKind::Embedded));
        }
        Ok(())
    }

    fn check_operands(
        &self,
        at: Pair,
        operands: &[Operands; 2],
        state: &State,
    ) -> Result<(), String> {
        let [first, second] = operands;
        if !first.iter().map(|(kind, _)| kind).eq(second.iter().map(|(kind, _)| kind)) {
            return Err("the operands differ".into());
        }
        // Registers that a generator saves and restores in place only need to agree when read.
        let functions = self.spelling.functions;
        let in_place = |side: usize| {
            resumes_in_place(functions[side], at[side])
                || resumes_in_place(functions[side], at[side] + 1)
        };
        if in_place(0) != in_place(1) {
            return Err("the generator's registers differ".into());
        }
        for (&(kind, a), &(_, b)) in first.iter().zip(second) {
            let by_name = in_place(0) && matches!(a, Operand::List(_));
            if by_name || !(kind.is_read() || kind.is_written()) {
                if !self.spelling.same_operand(a, b) {
                    return Err(self.spelling.contrast(a, b));
                }
            } else if a.registers().count != b.registers().count {
                return Err("the lists differ in length".into());
            } else if kind.is_read() {
                let mut pairs = a.registers().iter().zip(b.registers().iter());
                match pairs.find(|&(a, b)| state.get(0, a) != state.get(1, b)) {
                    Some((a, b)) if a == b => return Err(format!("{a} may hold another value")),
                    Some((a, b)) => return Err(format!("{a} and {b} may hold different values")),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// `GetEnumeratedKeyedProperty` checks its key when it runs, and otherwise acts as the plain
    /// load. That needs its two extra operands to be the state of some for-in loop.
    fn check_for_in_state(
        &self,
        side: usize,
        load: &Instruction,
        state: &State,
    ) -> Result<(), String> {
        let given = [1, 2].map(|operand| state.get(side, load.register(operand)));
        let holds = |registers: &[Register; 2]| registers.map(|r| state.get(side, r)) == given;
        let found = self.for_in_states[side].iter().any(holds);
        found.then_some(()).ok_or_else(|| "its operands are not a for-in loop's state".into())
    }
}

/// Internalized strings are equal just when their addresses are.
fn compare_same_strings(pair: [&Instruction; 2], state: &State) -> bool {
    use Opcode::{TestEqual, TestEqualStrict, TestReferenceEqual};
    let is_equality = |test: &Instruction| {
        matches!(test.opcode(), TestEqual | TestEqualStrict | TestReferenceEqual)
    };
    if pair[0].opcode() == pair[1].opcode() || !pair.into_iter().all(is_equality) {
        return false;
    }
    let [first, second] = [0, 1].map(|side| {
        [pair[side].register(0), Register::ACCUMULATOR].map(|register| state.get(side, register))
    });
    (first == second || first == [second[1], second[0]])
        && first.iter().all(|&value| state.knows(value, Fact::InternalizedString))
}
