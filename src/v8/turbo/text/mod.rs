//! The phases that are not graphs, as lines of text that know their source where the trace tells.
//!
//! | Type | Is | Its source comes from |
//! |---|---|---|
//! | `schedule` | the nodes in basic blocks | the nodes of the graph before |
//! | `sequence` | instructions on virtual, then real, registers | the machine code that each became |
//! | `instructions` | where each instruction came from or went | the same |
//! | `disassembly` | machine code | its own table of positions |

mod machine;
mod sequence;

use super::graph::{Number, PhaseGraph, WithData};
use super::sources::Position;
use super::{PhaseId, Trace, TraceError};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub text: String,
    pub is_heading: bool,
    /// The node of the graph before that this line is, or was selected for.
    pub node: Option<Number>,
    pub position: Option<Position>,
}

impl Line {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn heading(text: impl Into<String>) -> Self {
        Self { is_heading: true, ..Self::plain(text) }
    }
}

impl Trace {
    pub fn lines(&self, id: PhaseId) -> Result<Vec<Line>, TraceError> {
        match self.at_hand(id)?.r#type.as_str() {
            "schedule" => self.schedule(id),
            "sequence" => sequence::instructions(self, id),
            "instructions" => sequence::tables(self, id),
            "disassembly" => machine::lines(self, id),
            _ => self.unknown(id),
        }
    }

    fn schedule(&self, id: PhaseId) -> Result<Vec<Line>, TraceError> {
        let WithData::<String> { data } = serde_json::from_str(self.json(id))?;
        let graph = self.last_graph(id);
        let line = |text: &str| {
            let node = text.trim_start().split_once(':').and_then(|(id, _)| id.parse().ok());
            let position = node.and_then(|node| graph?.position_of(node));
            Line { text: text.to_owned(), is_heading: text.starts_with("---"), node, position }
        };
        Ok(data.lines().map(line).collect())
    }

    /// Its text if that is all it holds, and otherwise its JSON.
    fn unknown(&self, id: PhaseId) -> Result<Vec<Line>, TraceError> {
        let phase: serde_json::Value = serde_json::from_str(self.json(id))?;
        let text = phase["data"].as_str().map_or_else(|| format!("{phase:#}"), str::to_owned);
        Ok(text.lines().map(Line::plain).collect())
    }

    fn last_graph(&self, before: PhaseId) -> Option<&PhaseGraph> {
        self.graph(self.graph_before(before)?).ok()
    }
}
