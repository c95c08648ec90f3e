//! V8's front end: from JavaScript or TypeScript to the bytecode that V8 would generate.

mod script;
pub mod tree;

pub use script::*;
