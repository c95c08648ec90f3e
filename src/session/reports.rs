//! Each pass's report, as the command prints it and the page exports it.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::loops::is_argument;
use super::{Error, Session};
use crate::layout::GraphProjection;
use crate::view::export::graph::GraphReport;
use crate::view::export::liveness::LivenessReport;
use crate::view::export::optimize::OptimizeReport;
use crate::view::export::turbolizer;
use crate::view::summary::FunctionSummary;

/// A report, by the name of the command that prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    List,
    Compile,
    /// The page names it after its tab.
    #[serde(alias = "optimizer")]
    Optimize,
    Liveness,
    Graph,
    Loops,
}

/// The last three are for `graph` only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Turbolizer,
    Dot,
    Svg,
}

impl Session {
    /// `given` holds the loops' arguments, each written as `a1=10`.
    pub fn print(
        &self,
        command: Command,
        format: Format,
        given: &[String],
    ) -> Result<String, Error> {
        match (command, format) {
            (Command::List, _) => format.print(&FunctionSummary::new(self.subject())),
            (Command::Compile, _) => format.print(&OptimizeReport::in_full(self.subject().clone())),
            (Command::Optimize, _) => format.print(&OptimizeReport::new(self.optimized()?.clone())),
            (Command::Liveness, _) => format.print(&self.liveness_report()),
            (Command::Graph, Format::Turbolizer) => self.turbolizer(),
            (Command::Graph, Format::Dot) => self.dot(),
            (Command::Graph, Format::Svg) => self.svg(GraphProjection::Blocks),
            (Command::Graph, _) => format.print(&self.graph_report()?),
            (Command::Loops, _) => format.print(&self.loops_report(given)?),
        }
    }

    /// The command's JSON line for a tab. Like the tab, it passes over an argument that is unreadable.
    pub fn export_json(&self, command: Command, mut given: Vec<String>) -> Result<String, Error> {
        given.retain(|text| is_argument(text));
        let fields = self.print(command, Format::Json, &given)?;
        // Joined as text: serde's `flatten` would compile every report's serializer a second time.
        Ok(format!(r#"{{"name":{},{}"#, json(&self.subject().name)?, &fields[1..]))
    }

    pub fn liveness_report(&self) -> LivenessReport {
        LivenessReport::new(self.subject(), self.analysis())
    }

    pub fn graph_report(&self) -> Result<GraphReport, Error> {
        Ok(GraphReport::new(self.subject(), self.graph()?))
    }

    pub fn turbolizer(&self) -> Result<String, Error> {
        Ok(turbolizer::write(self.subject(), self.graph()?))
    }
}

impl Format {
    pub fn print(self, report: &(impl Serialize + Display)) -> Result<String, Error> {
        match self {
            Self::Text => Ok(report.to_string()),
            Self::Json => json(report),
            _ => {
                let name = format!("{self:?}").to_lowercase();
                Err(Error::invalid(format!("this report has no {name} format")))
            }
        }
    }
}

fn json(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(Error::refused)
}
