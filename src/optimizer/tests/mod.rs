mod captured;
mod checker;
mod examples;
mod initialization;
mod interpreter;
mod mutants;
mod properties;

use super::{Mode, optimize};
use crate::bytecode::Function;
use crate::listing;

const MODES: [Mode; 2] = [Mode::V8, Mode::Best];

fn optimized(function: &Function, mode: Mode) -> Function {
    optimize(function, mode, &mut |_| ()).expect("the optimizer takes it")
}

fn parse(text: &str) -> Function {
    listing::read(text, None).unwrap_or_else(|errors| panic!("{errors:?}")).function
}
