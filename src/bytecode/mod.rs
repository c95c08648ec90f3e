//! Ignition bytecode as every pass sees it: one validated [`Function`], whatever V8 printed it.

mod assemble;
mod dialect;
mod encoding;
mod feedback;
mod function;
mod instruction;
mod opcode;
mod pool;
mod register;
mod spelling;
mod table;

pub use assemble::*;
pub use dialect::*;
pub use feedback::*;
pub use function::*;
pub use instruction::*;
pub use opcode::*;
pub use pool::*;
pub use register::*;
pub use table::*;
