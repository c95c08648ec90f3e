//! Deoptimizations as they are shown: the list, one event in full, and what to open for a frame.

mod list;
mod reasons;
mod report;
mod shapes;
mod subject;
mod text;
mod wording;

pub use list::DeoptList;
pub use report::DeoptReport;
pub use subject::DeoptSubject;
pub use text::text;
