//! The register optimizer: removes `Ldar`, `Star` and `Mov` that nothing needs.
//!
//! V8's bytecode generator moves every operand through the accumulator into a temporary.
//! `BytecodeRegisterOptimizer` sits between the generator and the writer, and holds those transfers
//! back: it notes which registers *would* be equal, and emits a transfer only when forced.
//!
//! ```text
//! Ldar a0          { a0 (acc) }
//! Star r0          { a0 (acc) (r0) }
//! Ldar a1          { a0 (r0) }  { a1 (acc) }        Ldar a1
//! Add r0, [0]      a0 stands in for r0              Add a0, [0]
//! ```
//!
//! - [`allocation`] says which registers are temporaries, and when each is allocated and freed.
//! - [`pass`] feeds the instructions to [`emit`](crate::emit)'s optimizer, which keeps the
//!   equivalence sets. [`shortcuts`] are what V8's generator does with the same knowledge.
//! - [`best`] goes on from V8's result with whole-function analyses.
//! - [`checker`] proves two functions equivalent, and uses none of the above.
//!
//! V8 can trust its generator; this optimizer takes any valid function. So it departs from V8 in
//! three places that generated code never reaches: a temporary that a handler reads is materialized
//! before anything throws, `PushContext` and `PopContext` count as writes to `<context>`, and a
//! register that is read and written in place is materialized first.

mod allocation;
mod best;
mod boundaries;
pub mod checker;
mod draft;
mod flow;
mod frame;
mod origins;
mod pass;
mod shortcuts;
#[cfg(test)]
mod tests;

pub use allocation::looks_optimized;
pub use origins::Origins;

use crate::bytecode::{Function, Instruction, Opcode, Register};
pub use crate::emit::{
    Barrier, Cause, Change, Emission, Event, Frame, Removal, SetId, Sets, Shortcut,
};

/// How far the optimizer goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// What V8 emits.
    #[default]
    V8,
    /// Fewer transfers than V8, at the price of what a debugger would see in the locals.
    Best,
}

/// Why a function cannot be optimized.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "the listing has a handler table but does not show its rows, so what a catch block reads \
         is unknown"
    )]
    HandlersMissing,
    #[error("line {line}: {register} {fault}")]
    Allocation { line: u32, register: Register, fault: &'static str },
}

pub fn optimize(
    function: &Function,
    mode: Mode,
    observe: &mut impl FnMut(Event),
) -> Result<Function, Refusal> {
    run(function, mode, false, observe)
}

/// As [`optimize`], but takes the time to find out why `best` mode could remove each instruction.
pub fn explain(
    function: &Function,
    mode: Mode,
    observe: &mut impl FnMut(Event),
) -> Result<Function, Refusal> {
    run(function, mode, true, observe)
}

fn run(
    function: &Function,
    mode: Mode,
    explains: bool,
    observe: &mut dyn FnMut(Event),
) -> Result<Function, Refusal> {
    if function.handlers_missing {
        return Err(Refusal::HandlersMissing);
    }
    let plan = allocation::Plan::new(function)?;
    observe(Event::Start { locals: plan.locals });
    let mut draft = pass::run(function, &plan, observe);
    if mode == Mode::Best {
        best::improve(&mut draft, plan.locals, explains, observe);
    }
    Ok(draft.finish(plan.locals))
}

/// The source and destination of an `Ldar`, `Star` or `Mov`.
pub fn transfer(instruction: &Instruction) -> Option<(Register, Register)> {
    match instruction.opcode() {
        Opcode::Ldar => Some((instruction.register(0), Register::ACCUMULATOR)),
        Opcode::Star => Some((Register::ACCUMULATOR, instruction.register(0))),
        Opcode::Mov => Some((instruction.register(0), instruction.register(1))),
        _ => None,
    }
}
