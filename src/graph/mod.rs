//! TurboFan's sea of nodes: operators, the graph, its placement in blocks, and its verifier.

mod node;
mod operator;
pub mod placement;
mod title;
#[cfg(test)]
pub mod verify;

pub use node::*;
pub use operator::*;
