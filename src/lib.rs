#![doc = include_str!("library/overview.md")]

mod analysis;
mod builder;
mod bytecode;
mod emit;
mod export;
mod graph;
mod induction;
mod layout;
mod library;
mod listing;
mod optimizer;
#[cfg(test)]
mod testing;
mod trace;
mod wasm;

pub use library::*;
