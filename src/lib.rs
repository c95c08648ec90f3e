#![doc = include_str!("library/overview.md")]

mod analysis;
mod builder;
mod bytecode;
mod emit;
mod graph;
mod induction;
#[cfg(feature = "run")]
mod interpreter;
mod javascript;
mod layout;
mod library;
mod listing;
mod optimizer;
mod session;
#[cfg(test)]
mod testing;
mod trace;
#[cfg(feature = "logs")]
mod v8;
mod view;
mod wasm;

pub use library::*;
