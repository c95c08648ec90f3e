//! Two functions side by side.

use super::{Error, Session};
use crate::view::export::diff::DiffReport;
use crate::view::graph::Labels;
use crate::view::sides::{Alignment, NodeDifferences, differences};

impl Session {
    /// The checker's verdict, with both listings aligned.
    pub fn aligned_diff(&self, other: &Self) -> DiffReport {
        let aligned = Some(Alignment::new([self.subject(), other.subject()]));
        DiffReport { aligned, ..self.diff(other) }
    }

    pub fn graph_differences(&self, other: &Self) -> Result<[NodeDifferences; 2], Error> {
        let (names, other_names) = (self.names(), other.names());
        let first = Labels { function: self.subject(), graph: self.graph()?, names: &names };
        let second =
            Labels { function: other.subject(), graph: other.graph()?, names: &other_names };
        Ok(differences([&first, &second]))
    }
}
