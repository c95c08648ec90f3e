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
use crate::graph::verify::verify;

pub fn verified(function: &Function, options: &BuildOptions) -> Graph {
    let graph = build(function, &Analysis::new(function), options, &mut |_| ()).unwrap();
    verify(&graph).unwrap_or_else(|fault| panic!("{}: {fault}", function.name));
    graph
}

pub fn parse(text: &str) -> Function {
    crate::listing::read(text, None).unwrap().function
}
