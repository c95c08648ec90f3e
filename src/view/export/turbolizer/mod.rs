//! The files that `--trace-turbo` writes and Turbolizer reads: writing ours, and comparing with V8's.

mod compare;
mod divergence;
mod essence;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use compare::*;
pub use write::*;

const PHASE: &str = "V8.TFBytecodeGraphBuilder";
