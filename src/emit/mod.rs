//! Turns a stream of bytecodes into a function, as V8's `BytecodeArrayBuilder` does.
//!
//! ```text
//! the compiler -> Builder -> Optimizer -> Writer -> Function
//! a listing ---------------^
//! ```
//!
//! - The [`Builder`] is for a client that makes a function from nothing. It has the temporaries,
//!   labels, source positions, constant pool and handler table.
//! - The [`Optimizer`] holds back `Ldar`, `Star` and `Mov`, and notes in its equivalence [`Sets`]
//!   which registers *would* be equal. A listing that is replayed enters here, since it brings its
//!   own pool and jumps.
//! - The [`Writer`] collects what is left, and drops a load that is overwritten at once.
//!
//! Each stage acts on one bytecode before it sees the next. So a client can ask what a register is
//! known to hold, and choose its next bytecode by the answer.

mod builder;
mod event;
mod frame;
mod hints;
mod jumps;
mod labels;
mod optimizer;
mod pool;
mod sets;
#[cfg(test)]
mod tests;
mod writer;

pub use builder::Builder;
pub use event::*;
pub use frame::Frame;
pub use hints::{Hint, Tag};
pub use labels::{HandlerId, JumpTable, Label, LoopHeader};
pub use optimizer::{Optimizer, barrier, switches_context};
pub use sets::{Change, SetId, Sets};
pub use writer::{Observer, Writer, compact, retarget, transfer_instruction};
