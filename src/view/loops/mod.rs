//! The induction variable analysis in words and numbers.

mod argument;
mod findings;
mod formula;
mod names;
mod notation;
mod reasons;
mod steps;
#[cfg(test)]
mod tests;
mod trips;
mod viewer;
mod words;

pub use argument::Argument;
pub use findings::*;
pub use steps::LoopsStep;
pub use viewer::LoopsViewer;
use words::Words;
pub use words::class_name;
