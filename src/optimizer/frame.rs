//! What an instruction does to the frame beyond its operands. These are facts about V8's
//! interpreter; the optimizer and its checker each draw their own conclusions from them.

use crate::bytecode::{
    Constant, Effect, Function, Instruction, InstructionId, Opcode, OperandKind, Register,
};

/// Narrower than [`Effect::Any`], which is what V8's analyses assume rather than what happens.
pub fn can_throw(opcode: Opcode) -> bool {
    use Opcode::*;
    let harmless = matches!(
        opcode,
        JumpIfToBooleanTrue
            | JumpIfToBooleanFalse
            | LogicalNot
            | ToBooleanLogicalNot
            | ToBoolean
            | TypeOf
            | SetPendingMessage
            | ForInContinue
            | ForInStep
            | SuspendGenerator
            | ResumeGenerator
    );
    opcode.effect() == Effect::Any && !harmless && !stores_context_slot(opcode)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub context: Register,
    pub index: i32,
    pub depth: i32,
}

/// The slot that the instruction loads, if that is written only once.
pub fn immutable_slot(instruction: &Instruction) -> Option<Slot> {
    let context = match instruction.opcode() {
        Opcode::LdaImmutableContextSlot => instruction.register(0),
        Opcode::LdaImmutableCurrentContextSlot => Register::CONTEXT,
        _ => return None,
    };
    let index = instruction.number(OperandKind::Index, 0)?;
    Some(Slot { context, index, depth: instruction.number(OperandKind::Index, 1).unwrap_or(0) })
}

pub fn loads_internalized_string(function: &Function, load: &Instruction) -> bool {
    let entry = load.constant().filter(|_| load.opcode() == Opcode::LdaConstant);
    entry.and_then(|id| function.constants.get(&id)).is_some_and(Constant::is_internalized)
}

pub fn stores_context_slot(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(
        opcode,
        StaContextSlot | StaCurrentContextSlot | StaScriptContextSlot | StaCurrentScriptContextSlot
    )
}

pub fn reads_parameters(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(
        opcode,
        CreateMappedArguments
            | CreateUnmappedArguments
            | CreateRestParameter
            | ConstructForwardAllArgs
    )
}

/// Whether `id` is a `ResumeGenerator` that restores just what the `SuspendGenerator` before it
/// saved. Such a pair acts like a call that preserves the listed registers, and the jump to it from
/// the function's first instruction is only how V8 implements that.
pub fn resumes_in_place(function: &Function, id: InstructionId) -> bool {
    let code = &function.code;
    let Some(resume) = code.get(id).filter(|resume| resume.opcode() == Opcode::ResumeGenerator)
    else {
        return false;
    };
    code.raw[0].opcode() == Opcode::SwitchOnGeneratorState
        && code[id - 1].opcode() == Opcode::SuspendGenerator
        && code[id - 1].list() == resume.list()
}
