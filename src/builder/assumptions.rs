//! Facts that V8 reads from the heap, which source gives exactly. For a listing they are inferred
//! from the bytecode, where it gives them away.

use super::{BuildError, BuildOptions};
use crate::analysis::Analysis;
use crate::bytecode::{Function, Instruction, InstructionId, Opcode, OperandKind, Register};

/// The register that receives `new.target`, or a resumed generator.
pub fn new_target(
    function: &Function,
    analysis: &Analysis,
    options: &BuildOptions,
) -> Result<Option<Register>, BuildError> {
    match options.new_target {
        Some(register)
            if register.local_index().is_none_or(|index| index >= function.register_count) =>
        {
            Err(BuildError::NoSuchRegister(register))
        }
        Some(register) => Ok(Some(register)),
        None => Ok(match &function.facts {
            Some(facts) => facts.new_target,
            None => inferred_new_target(function, analysis),
        }),
    }
}

/// Only a register that is read before it is written can be `new.target`. The others like it are
/// variables declared by `var`, which start as undefined.
pub fn new_target_candidates(analysis: &Analysis) -> impl Iterator<Item = Register> {
    let on_entry = analysis.liveness.live_in(InstructionId::new(0));
    on_entry.iter().filter(|register| register.local_index().is_some())
}

pub fn inferred_new_target(function: &Function, analysis: &Analysis) -> Option<Register> {
    if let Some(facts) = &function.facts {
        return facts.new_target;
    }
    new_target_candidates(analysis).next()?;
    let on_entry = analysis.liveness.live_in(InstructionId::new(0));
    // For each local and the accumulator, the entry register that it is a copy of.
    let locals = (0..function.register_count).map(Register::local);
    let mut copy_of: Vec<_> =
        locals.map(|local| on_entry.contains(local).then_some(local)).collect();
    copy_of.push(None);
    let slot = |register: Register| match register {
        Register::ACCUMULATOR => Some(function.register_count as usize),
        _ => register.local_index().map(|index| index as usize),
    };

    let mut in_prologue = function.has_positions();
    let mut calls_super = false;
    for instruction in &function.code {
        calls_super |= instruction.opcode() == Opcode::GetSuperConstructor;
        in_prologue &= instruction.position.is_none_or(|position| !position.is_statement);
        let source_of = |register| slot(register).and_then(|slot| copy_of[slot]);
        if let Some(found) =
            new_target_operand(instruction, in_prologue, calls_super).and_then(source_of)
        {
            return Some(found);
        }
        let is_transfer = matches!(instruction.opcode(), Opcode::Ldar | Opcode::Star | Opcode::Mov);
        let copied = instruction.reads().next().filter(|_| is_transfer).and_then(source_of);
        instruction.writes().filter_map(slot).for_each(|slot| copy_of[slot] = copied);
    }
    None
}

/// The operand that V8's generator only ever fills with `new.target` or a written value.
fn new_target_operand(
    instruction: &Instruction,
    in_prologue: bool,
    calls_super: bool,
) -> Option<Register> {
    match instruction.opcode() {
        Opcode::SwitchOnGeneratorState => Some(instruction.register(0)),
        Opcode::FindNonDefaultConstructorOrConstruct => Some(instruction.register(1)),
        // Before the first statement, it is being saved for an arrow function or an `eval`.
        Opcode::StaCurrentContextSlot | Opcode::StaCurrentScriptContextSlot if in_prologue => {
            Some(Register::ACCUMULATOR)
        }
        // `new f` passes `f` itself, so only `super(…)` reads an unwritten register here.
        Opcode::Construct | Opcode::ConstructWithSpread if calls_super => {
            Some(Register::ACCUMULATOR)
        }
        _ => None,
    }
}

/// Whether any lookup depends on [`BuildOptions::extended_contexts`].
pub fn has_extension_checks(function: &Function) -> bool {
    function.code.iter().any(|instruction| lookup_depth(instruction).is_some())
}

/// How many contexts a lookup must find free of variables declared by `eval`.
pub(super) fn lookup_depth(instruction: &Instruction) -> Option<u32> {
    use Opcode::*;
    let position = match instruction.opcode() {
        LdaLookupGlobalSlot | LdaLookupGlobalSlotInsideTypeof => 0,
        LdaLookupContextSlot
        | LdaLookupContextSlotInsideTypeof
        | LdaLookupScriptContextSlot
        | LdaLookupScriptContextSlotInsideTypeof => 1,
        _ => return None,
    };
    instruction.number(OperandKind::Index, position).map(|depth| depth as u32)
}

pub(super) fn calls_eval(function: &Function) -> bool {
    function.names.iter().any(|name| name == "ResolvePossiblyDirectEval")
}
