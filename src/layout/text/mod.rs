//! The words on and about a node.

mod glossary;
mod labels;
mod saved;

pub use glossary::explain;
pub use labels::*;
pub use saved::saved_registers;
