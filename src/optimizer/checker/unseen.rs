//! What a function's behaviour depends on and its listing does not show. A verdict on listings
//! holds only if these are the same too.

use super::constants::is_partly_shown;
use super::spelling::significant;
use crate::analysis::Analysis;
use crate::bytecode::{Constant, Function, Instruction, InstructionId, Opcode, Operand, Register};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unseen {
    Constants,
    Numbers,
    Strings,
    Literals,
    Templates,
    ClassMembers,
    NestedFunctions,
    Declarations,
    Scopes,
    ModuleBindings,
    Strictness,
    NewTarget,
    Handlers,
}

/// In no order, and perhaps more than once. Nothing for a function from source.
pub fn unseen(function: &Function, analysis: &Analysis) -> Vec<Unseen> {
    if function.facts.is_some() {
        return Vec::new();
    }
    let mut found: Vec<_> =
        function.handlers_missing.then_some(Unseen::Handlers).into_iter().collect();
    for instruction in &function.code {
        found.extend(behind(function, instruction));
        // Sloppy code gets its receiver wrapped, or replaced by the global object.
        if instruction.reads().any(|register| register == Register::parameter(0)) {
            found.push(Unseen::Strictness);
        }
        for (_, operand) in significant(instruction) {
            let Operand::Constant(id) = operand else { continue };
            found.extend(match function.constants.get(&id) {
                None => Some(Unseen::Constants),
                Some(Constant::Number(_)) if is_partly_shown(function, id) => Some(Unseen::Numbers),
                Some(_) if is_partly_shown(function, id) => Some(Unseen::Strings),
                Some(Constant::Described(text)) if text.starts_with("<BigInt ...") => {
                    Some(Unseen::Numbers)
                }
                Some(_) => None,
            });
        }
    }
    // A local that is read before it is written holds either `undefined` or `new.target`.
    let mut on_entry = analysis.liveness.live_in(InstructionId::new(0)).iter();
    let is_generator = function.code[0].opcode() == Opcode::SwitchOnGeneratorState;
    if on_entry.any(|register| register.local_index().is_some()) && !is_generator {
        found.push(Unseen::NewTarget);
    }
    found
}

fn behind(function: &Function, instruction: &Instruction) -> Option<Unseen> {
    use Opcode::*;
    Some(match instruction.opcode() {
        CreateArrayLiteral | CreateObjectLiteral | SetPrototypeProperties => Unseen::Literals,
        GetTemplateObject => Unseen::Templates,
        CreateClosure => Unseen::NestedFunctions,
        CreateFunctionContext
        | CreateFunctionContextWithCells
        | CreateBlockContext
        | CreateEvalContext => Unseen::Scopes,
        LdaModuleVariable | StaModuleVariable => Unseen::ModuleBindings,
        // A store that fails throws only in strict code.
        SetNamedProperty | SetKeyedProperty | StaGlobal => Unseen::Strictness,
        CallRuntime | InvokeIntrinsic => {
            let Some(&Operand::Name(name)) = instruction.operands.first() else { return None };
            match function.names[name].trim_start_matches('_') {
                "DefineClass" => Unseen::ClassMembers,
                "DeclareGlobals" => Unseen::Declarations,
                "DeclareModuleExports" | "GetModuleNamespace" => Unseen::ModuleBindings,
                "StoreToSuper" | "StoreKeyedToSuper" => Unseen::Strictness,
                _ => return None,
            }
        }
        _ => return None,
    })
}
