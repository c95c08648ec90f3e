//! V8's front end: from JavaScript or TypeScript to the bytecode that V8 would generate.

mod dialect;
pub mod generator;
mod limits;
mod lower;
mod nesting;
mod order;
mod pages;
mod parse;
mod scopes;
mod script;
#[cfg(test)]
mod tests;
mod text;
pub mod tree;

pub use script::*;
