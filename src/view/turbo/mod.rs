//! A turbo trace, as the page and the command show it.

mod diagram;
mod labels;
mod node;
mod phase;
mod program;
mod purposes;
mod reports;
mod summary;
#[cfg(test)]
mod tests;
mod verdict;

pub use diagram::PhaseDiagram;
pub use node::{Followed, PhaseNode};
pub use phase::{PhaseLine, PhaseView};
pub use program::TraceProgram;
pub use purposes::short_name;
pub use reports::{PhaseGraphReport, PhaseReport, PhaseTextReport};
pub use summary::{TraceExcerpt, TraceSubject, TraceSummary};
pub use verdict::Verdict;
