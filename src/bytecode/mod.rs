//! Ignition bytecode as every pass sees it: one validated [`Function`], whatever V8 printed it.

mod dialect;
mod feedback;
mod function;
mod instruction;
mod opcode;
mod register;
mod table;

pub use dialect::*;
pub use feedback::*;
pub use function::*;
pub use instruction::*;
pub use opcode::*;
pub use register::*;
pub use table::*;
