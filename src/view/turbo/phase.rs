//! One phase as the page shows it: a graph with what changed, or lines of text.

use serde::Serialize;
use tsify::Tsify;

use super::diagram::PhaseDiagram;
use super::labels::label;
use super::purposes::short_name;
use super::summary::{TracePlace, places};
use crate::graph::NodeId;
use crate::v8::turbo::graph::PhaseGraph;
use crate::v8::turbo::history::{Change, Fate};
use crate::v8::turbo::text::Line;
use crate::v8::turbo::{PhaseId, Trace};
use crate::view::graph::{GraphNodes, Provenance};
use crate::view::words::count;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhaseView {
    nodes: GraphNodes,
    /// V8's number for each box. Any boxes after these are Turboshaft's blocks.
    numbers: Vec<u32>,
    /// None if there is no graph before this one to compare it with.
    changes: Option<PhaseChanges>,
    sentence: String,
    /// Then its control edges are only drawn, and are not V8's.
    is_turboshaft: bool,
}

/// Boxes of this phase, and the nodes of the graph before that are gone.
#[derive(Default, Serialize, Tsify)]
pub struct PhaseChanges {
    added: Vec<u32>,
    /// Their operator or their inputs.
    changed: Vec<u32>,
    retyped: Vec<u32>,
    removed: Vec<NodeLink>,
}

/// A node of some phase.
#[derive(Serialize, Tsify)]
pub struct NodeLink {
    pub phase: u32,
    pub number: u32,
    pub label: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhaseLine {
    text: String,
    is_heading: bool,
    /// Its number in the graph before.
    node: Option<u32>,
    places: Vec<TracePlace>,
}

impl NodeLink {
    pub fn new(phase: PhaseId, graph: &PhaseGraph, id: NodeId) -> Self {
        Self { phase: phase.raw(), number: graph.nodes[id].number, label: label(&graph.nodes[id]) }
    }
}

impl PhaseView {
    pub fn new(trace: &Trace, id: PhaseId, graph: &PhaseGraph, drawn: &PhaseDiagram) -> Self {
        let changes = PhaseChanges::new(trace, id, drawn);
        let size =
            count(drawn.nodes.len(), if graph.is_turboshaft() { "operation" } else { "node" });
        let before = trace.graph_before(id).map(|before| short_name(&trace.phases[before].name));
        let sentence = match (&changes, before) {
            (Some(changes), _) => format!("{size}. {}", changes.in_words()),
            (None, Some(before)) if trace.transition(id).is_some() => {
                format!("{size}, all made anew from the nodes of {before}.")
            }
            (None, Some(before)) => {
                format!("{size}. {before} is not at hand, so no change is marked.")
            }
            (None, None) => format!("{size}."),
        };
        Self {
            nodes: GraphNodes::new(&drawn.diagram, &|_| Provenance::default(), &|_, _| 0),
            numbers: drawn.nodes.iter().map(|&node| graph.nodes[node].number).collect(),
            changes,
            sentence,
            is_turboshaft: graph.is_turboshaft(),
        }
    }
}

impl PhaseChanges {
    fn new(trace: &Trace, id: PhaseId, drawn: &PhaseDiagram) -> Option<Self> {
        let transition = trace.transition(id).filter(|it| !it.is_translation)?;
        let mut this = Self::default();
        for (shown, &node) in drawn.nodes.iter_enumerated() {
            match transition.changes[node] {
                Some(Change::Added) => this.added.push(shown.raw()),
                Some(Change::Operator | Change::Inputs) => this.changed.push(shown.raw()),
                Some(Change::Type) => this.retyped.push(shown.raw()),
                None => {}
            }
        }
        let earlier = trace.graph_before(id)?;
        let before = trace.graph(earlier).ok()?;
        let gone = transition.fates.iter_enumerated().filter(|(_, fate)| Fate::is_gone(**fate));
        this.removed = gone.map(|(node, _)| NodeLink::new(earlier, before, node)).collect();
        Some(this)
    }

    fn in_words(&self) -> String {
        let Self { added, changed, retyped, removed } = self;
        let counts = [
            (added.len(), "added"),
            (removed.len(), "removed"),
            (changed.len(), "changed"),
            (retyped.len(), "with a new type"),
        ];
        let parts: Vec<_> =
            counts.iter().filter(|it| it.0 > 0).map(|(n, what)| format!("{n} {what}")).collect();
        if parts.is_empty() {
            "No live node changed.".to_owned()
        } else {
            format!("{}.", parts.join(", "))
        }
    }
}

impl PhaseLine {
    pub fn new(trace: &Trace, Line { text, is_heading, node, position }: Line) -> Self {
        Self { text, is_heading, node, places: places(trace, position) }
    }
}
