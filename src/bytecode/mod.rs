//! Ignition bytecode as every pass sees it: one validated [`Function`], whatever V8 printed it.

mod assemble;
mod constant;
mod descriptions;
mod dialect;
mod encoding;
mod facts;
mod feedback;
mod function;
mod glossary;
mod instruction;
mod opcode;
mod pool;
mod printed;
mod register;
mod spelling;
mod table;
mod text;
mod verify;

pub use assemble::*;
pub use constant::*;
pub use descriptions::*;
pub use dialect::*;
pub use facts::*;
pub use feedback::*;
pub use function::*;
pub use instruction::*;
pub use opcode::*;
pub use pool::*;
pub use register::*;
pub use table::*;
pub use text::*;
pub use verify::*;
