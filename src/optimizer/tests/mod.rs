mod captured;
mod checker;
mod examples;
mod initialization;
mod interpreter;
mod mutants;
mod properties;

use super::{Mode, optimize};
use crate::builder::tests::parse;
use crate::bytecode::Function;

const MODES: [Mode; 2] = [Mode::V8, Mode::Best];

fn optimized(function: &Function, mode: Mode) -> Function {
    optimize(function, mode, &mut |_| ()).expect("the optimizer takes it")
}
