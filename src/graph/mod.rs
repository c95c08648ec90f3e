//! TurboFan's sea of nodes: operators, the graph, its placement in blocks, and its verifier.

mod glossary;
mod node;
mod operator;
pub mod placement;
mod saved;
mod title;
#[cfg(test)]
pub mod verify;

pub use glossary::explain;
pub use node::*;
pub use operator::*;
pub use saved::saved_registers;
