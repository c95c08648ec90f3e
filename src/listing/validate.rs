//! Rejects control flow that V8 never emits and that the passes therefore do not handle.
//!
//! A loop is the range from a `JumpLoop`'s target, its header, to the `JumpLoop`. Loops nest, and
//! each is entered only at its header, so every graph is reducible. The one exception is a
//! generator, which resumes anywhere after a suspend.

use index_vec::{IndexVec, index_vec};

use super::diagnostic::Report;
use super::draft::Draft;
use super::limits;
use super::line::Span;
use crate::bytecode::{Flow, Function, Instruction, InstructionId, Opcode, OperandKind, Register};

pub fn validate(draft: &Draft, handler_spans: &[Span], function: &Function, report: &mut Report) {
    let at = |id: InstructionId| draft.statements[id.index().min(draft.statements.len() - 1)].at;
    let headers = match innermost_headers(function) {
        Ok(headers) => headers,
        Err((id, message)) => return report.error(at(id), message),
    };
    // Edges go forwards, so one enters a loop just when it starts before the loop's header.
    let entered_loop = |from: InstructionId, to: InstructionId| {
        let header = headers[to].filter(|&header| from < header)?;
        Some(function.code[header].line)
    };
    let mut has_branched = false;
    for (id, instruction) in function.code.iter_enumerated() {
        has_branched |= headers.get(id + 1).is_some_and(Option::is_some);
        if instruction.output().is_some_and(|list| list.count > 0 && is_fixed(list.first)) {
            report.error(at(id), "`<context>` and `<closure>` cannot be written. `PushContext` and `PopContext` change the context.");
        }
        if instruction.opcode() == Opcode::SwitchOnGeneratorState && has_branched {
            report.error(
                at(id),
                "`SwitchOnGeneratorState` must come before any other jump, and outside loops.",
            );
        }
        has_branched |= instruction.opcode().flow() != Flow::Next;
        if context_depth(instruction).is_some_and(|depth| depth > limits::CONTEXT_DEPTH) {
            report.error(
                at(id),
                format!("A context depth may be at most {}.", limits::CONTEXT_DEPTH),
            );
        }
        for target in instruction.targets() {
            let problem = match instruction.opcode() {
                Opcode::JumpLoop => None,
                _ if target <= id => Some("Only `JumpLoop` may jump backwards.".to_owned()),
                Opcode::SwitchOnGeneratorState => (!is_resume_point(function, target)).then(|| {
                    "A generator must resume at a `ResumeGenerator` just after a `SuspendGenerator`."
                        .to_owned()
                }),
                _ => entered_loop(id, target).map(|line| {
                    format!("This jumps into the loop that starts on line {line}. A loop is entered only at its header.")
                }),
            };
            if let Some(message) = problem {
                report.error(at(id), message);
                break;
            }
        }
    }
    for (handler, &at) in function.handlers.iter().zip(handler_spans) {
        if let Some(line) = entered_loop(handler.start, handler.target) {
            report.error(at, format!("This handler is in the loop that starts on line {line}, but its try range starts outside."));
        }
    }
}

/// In a fragment, the resumes that are cut off lead to the final `Return`.
fn is_resume_point(function: &Function, target: InstructionId) -> bool {
    match function.code[target].opcode() {
        Opcode::ResumeGenerator => function.code[target - 1].opcode() == Opcode::SuspendGenerator,
        opcode => opcode == Opcode::Return && target == function.code.last_idx(),
    }
}

/// The last index of an instruction that walks the context chain.
fn context_depth(instruction: &Instruction) -> Option<i32> {
    use Opcode::*;
    let index = match instruction.opcode() {
        LdaModuleVariable
        | StaModuleVariable
        | LdaLookupGlobalSlot
        | LdaLookupGlobalSlotInsideTypeof => 0,
        // Only context slots take two.
        _ => 1,
    };
    instruction.number(OperandKind::Index, index)
}

fn is_fixed(register: Register) -> bool {
    register.local_index().is_none() && register.parameter_index().is_none()
}

/// For each instruction, the header of the innermost loop that holds it past the header.
fn innermost_headers(
    function: &Function,
) -> Result<IndexVec<InstructionId, Option<InstructionId>>, (InstructionId, String)> {
    let mut headers = index_vec![None; function.code.len()];
    let mut open: Vec<InstructionId> = Vec::new();
    for (id, instruction) in function.code.iter_enumerated().rev() {
        if let (Opcode::JumpLoop, Some(header)) = (instruction.opcode(), instruction.target()) {
            let problem = match open.last() {
                _ if header > id => Some("`JumpLoop` must jump backwards, to its loop's header.".to_owned()),
                Some(&outer) if outer == header => {
                    Some("A loop has only one `JumpLoop`. To continue the loop, jump forwards to its last one.".to_owned())
                }
                Some(&outer) if outer > header => {
                    let line = function.code[outer].line;
                    Some(format!("This loop overlaps the one that starts on line {line} without being inside it."))
                }
                _ if open.len() == limits::NESTING => Some(format!("Loops may be nested at most {} deep.", limits::NESTING)),
                _ => None,
            };
            if let Some(message) = problem {
                return Err((id, message));
            }
            open.push(header);
        }
        open.pop_if(|header| *header == id);
        headers[id] = open.last().copied();
    }
    Ok(headers)
}
