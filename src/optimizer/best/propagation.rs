//! Copy propagation. Whether reading the original instead of a copy helps is only known once dead
//! transfers are gone, so every read is redirected first, and those that gained nothing go back.

use index_vec::IndexVec;

use super::Removals;
use super::equalities::{self, Place};
use crate::bytecode::{
    Instruction, InstructionId, Opcode, Operand, OperandKind, Register, RegisterList, Version,
};
use crate::emit::transfer_instruction;
use crate::optimizer::draft::Draft;
use crate::optimizer::flow::Blocks;
use crate::optimizer::{Removal, transfer};

/// Removes what is redundant, and makes each read use the register that has had the value longest.
pub fn read_originals(draft: &mut Draft, blocks: &Blocks, removals: &mut Removals) {
    equalities::walk(draft, blocks, &mut |draft, id, known| {
        let instruction = &mut draft.function.code[id];
        if equalities::copy(instruction).is_some_and(|(from, to)| known.equal(from, to)) {
            if draft.remove(id) {
                removals.push((id, Removal::Redundant));
            }
            return;
        }
        let takes_accumulator = transfer(instruction).is_some();
        redirect(instruction, draft.function.version, &mut |_, read| {
            let mut holders = known.holders(Place::Register(read));
            holders.find(|&holder| takes_accumulator || holder != Register::ACCUMULATOR)
        });
    });
}

/// Goes back to V8's operand wherever that still has the value.
pub fn restore(
    draft: &mut Draft,
    blocks: &Blocks,
    original: &IndexVec<InstructionId, Instruction>,
) {
    equalities::walk(draft, blocks, &mut |draft, id, known| {
        redirect(&mut draft.function.code[id], draft.function.version, &mut |operand, read| {
            let was = match transfer(&original[id]) {
                Some((from, _)) => from,
                None => original[id].operands[operand].registers().first,
            };
            known.equal(Place::Register(read), was).then_some(was)
        });
    });
}

/// Offers each read that any equal register could serve, with its operand's index.
pub fn redirect(
    instruction: &mut Instruction,
    version: Version,
    choose: &mut dyn FnMut(usize, Register) -> Option<Register>,
) {
    if let Some((from, to)) = transfer(instruction) {
        if let Some(source) = choose(0, from).filter(|&source| source != from && source != to) {
            let replacement = transfer_instruction(version, source, to, instruction.line);
            *instruction = Instruction { position: instruction.position, ..replacement };
        }
        return;
    }
    // A resumed generator finds its object in one fixed register.
    use Opcode::{ResumeGenerator, SuspendGenerator, SwitchOnGeneratorState};
    if matches!(instruction.opcode(), SwitchOnGeneratorState | SuspendGenerator | ResumeGenerator) {
        return;
    }
    let operands = instruction.form.operands.iter().zip(&mut instruction.operands);
    for (index, operand) in operands.enumerate() {
        if let (OperandKind::Reg, Operand::Register(read))
        | (OperandKind::List, Operand::List(RegisterList { first: read, count: 1 })) = operand
        {
            *read = choose(index, *read).unwrap_or(*read);
        }
    }
}
