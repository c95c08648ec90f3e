mod bytecode_machine;
pub mod captured;
mod generated;
mod graph_machine;
mod stated;
mod verifier;
mod world;

use super::{BuildOptions, build};
use crate::analysis::Analysis;
use crate::bytecode::Function;
use crate::graph::Graph;

/// Under test, `build` runs the verifier.
pub fn verified(function: &Function, options: &BuildOptions) -> Graph {
    build(function, &Analysis::new(function), options, &mut |_| ()).unwrap()
}

pub fn parse(text: &str) -> Function {
    crate::listing::read(text, None).unwrap().function
}
