//! What the graph builder needs to know before it starts: V8's `BytecodeAnalysis`.

mod liveness;
mod loops;
mod register_set;
#[cfg(test)]
mod tests;
mod why_live;

pub use liveness::*;
pub use loops::*;
pub use register_set::*;
pub use why_live::*;

use crate::bytecode::Function;

#[derive(Clone, Debug)]
pub struct Analysis {
    pub liveness: Liveness,
    pub loops: Loops,
}

impl Analysis {
    pub fn new(function: &Function) -> Self {
        Self { liveness: liveness(function, &mut |_| ()), loops: Loops::new(function) }
    }
}
