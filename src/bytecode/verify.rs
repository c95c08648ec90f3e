//! Checks the invariants of a [`Function`], whether it was read or compiled.
//!
//! A loop is the range from a `JumpLoop`'s target, its header, to the `JumpLoop`. Loops nest, and
//! each is entered only at its header, so every graph is reducible. The one exception is a
//! generator, which resumes anywhere after a suspend.

use index_vec::{IndexVec, index_vec};

use super::{Flow, Function, Handler, Instruction, InstructionId, Opcode, OperandKind, Register};

/// Of loops, and of try ranges.
pub const MAX_NESTING: usize = 256;
/// How many contexts out a variable may be.
pub const MAX_CONTEXT_DEPTH: i32 = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub culprit: Culprit,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Instruction(InstructionId),
    /// By its row in the table.
    Handler(usize),
}

/// Empty if the passes can trust the function.
pub fn verify(function: &Function) -> Vec<Violation> {
    let at = |id, message| Violation { culprit: Culprit::Instruction(id), message };
    if let Some((id, message)) = out_of_bounds(function) {
        return vec![at(id, message.to_owned())];
    }
    let headers = match innermost_headers(function) {
        Ok(headers) => headers,
        Err((id, message)) => return vec![at(id, message)],
    };
    // Edges go forwards, so one enters a loop just when it starts before the loop's header.
    let entered_loop = |from: InstructionId, to: InstructionId| {
        let header = headers[to].filter(|&header| from < header)?;
        Some(function.code[header].line)
    };
    let mut violations = Vec::new();
    let mut has_branched = false;
    for (id, instruction) in function.code.iter_enumerated() {
        let mut report = |message: &str| violations.push(at(id, message.to_owned()));
        has_branched |= headers.get(id + 1).is_some_and(Option::is_some);
        if instruction.output().is_some_and(|list| list.count > 0 && is_fixed(list.first)) {
            report(
                "`<context>` and `<closure>` cannot be written. `PushContext` and `PopContext` change the context.",
            );
        }
        if instruction.opcode() == Opcode::SwitchOnGeneratorState && has_branched {
            report("`SwitchOnGeneratorState` must come before any other jump, and outside loops.");
        }
        has_branched |= instruction.opcode().flow() != Flow::Next;
        if context_depth(instruction).is_some_and(|depth| depth > MAX_CONTEXT_DEPTH) {
            report(&format!("A context depth may be at most {MAX_CONTEXT_DEPTH}."));
        }
        let bad_target = instruction.targets().find_map(|target| match instruction.opcode() {
            Opcode::JumpLoop => None,
            _ if target <= id => Some("Only `JumpLoop` may jump backwards.".to_owned()),
            Opcode::SwitchOnGeneratorState => (!is_resume_point(function, target)).then(|| {
                "A generator must resume at a `ResumeGenerator` just after a `SuspendGenerator`."
                    .to_owned()
            }),
            _ => entered_loop(id, target).map(|line| {
                format!("This jumps into the loop that starts on line {line}. A loop is entered only at its header.")
            }),
        });
        violations.extend(bad_target.map(|message| at(id, message)));
    }

    let mut open = Vec::new();
    for (row, handler) in function.handlers.iter().enumerate() {
        let problem = misplaced(function, handler, &mut open).or_else(|| {
            let line = entered_loop(handler.start, handler.target)?;
            Some(format!("This handler is in the loop that starts on line {line}, but its try range starts outside."))
        });
        let culprit = Culprit::Handler(row);
        violations.extend(problem.map(|message| Violation { culprit, message }));
    }
    violations
}

/// The other checks index by these.
fn out_of_bounds(function: &Function) -> Option<(InstructionId, &'static str)> {
    let Some(last) = function.code.last() else {
        return Some((InstructionId::new(0), "This function has no instructions."));
    };
    if last.opcode().flow().falls_through() {
        return Some((function.code.last_idx(), "Control runs off the end of the function."));
    }
    function.code.iter_enumerated().find_map(|(id, instruction)| {
        let mut highest =
            instruction.operands.iter().filter_map(|it| it.registers().iter().next_back());
        if highest.any(|register| !is_in_frame(function, register)) {
            Some((id, "This register is outside the frame."))
        } else if instruction.targets().any(|target| target > function.code.last_idx()) {
            Some((id, "This jumps past the end of the function."))
        } else {
            None
        }
    })
}

fn is_in_frame(function: &Function, register: Register) -> bool {
    register.local_index().is_none_or(|index| index < function.register_count)
        && register.parameter_index().is_none_or(|index| index < function.parameter_count)
}

/// `open` holds the ends of the try ranges that began earlier.
fn misplaced(
    function: &Function,
    handler: &Handler,
    open: &mut Vec<InstructionId>,
) -> Option<String> {
    let Handler { start, end, target, context, .. } = *handler;
    if start > end || end > target || target > function.code.last_idx() {
        return Some(
            "A try range must start before it ends, and its handler must come after it.".to_owned(),
        );
    }
    if !is_in_frame(function, context) {
        return Some("This handler's context register is outside the frame.".to_owned());
    }
    while open.pop_if(|outer| *outer <= start).is_some() {}
    if open.last().is_some_and(|&outer| outer < end) {
        return Some("This try range overlaps an earlier one without being inside it.".to_owned());
    }
    open.push(end);
    (open.len() == MAX_NESTING + 1)
        .then(|| format!("Try ranges may be nested at most {MAX_NESTING} deep."))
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
                _ if open.len() == MAX_NESTING => Some(format!("Loops may be nested at most {MAX_NESTING} deep.")),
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
