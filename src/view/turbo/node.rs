//! What a trace knows of one node: its type, its source, what made it and what became of it.

use serde::Serialize;
use tsify::Tsify;

use super::labels::label;
use super::phase::NodeLink;
use super::purposes::{meaning, short_name};
use super::summary::{TracePlace, places};
use crate::graph::{NodeId, Operator, explain};
use crate::v8::turbo::graph::{Node, PhaseGraph};
use crate::v8::turbo::history::{Change, Fate};
use crate::v8::turbo::{PhaseId, Trace};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhaseNode {
    link: NodeLink,
    /// As V8 prints it.
    title: String,
    meaning: Option<&'static str>,
    r#type: Option<String>,
    representation: Option<String>,
    places: Vec<TracePlace>,
    /// Oldest first: how it was made, what this phase did to it, and what the next will.
    history: Vec<NodeEvent>,
}

/// The text leads up to the link, if there is one.
#[derive(Serialize, Tsify)]
pub struct NodeEvent {
    text: String,
    link: Option<NodeLink>,
}

/// Where a selection is in another phase.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Followed {
    /// As near to that phase as the node could be followed.
    pub link: NodeLink,
    /// Why it could not be followed further.
    pub loss: Option<String>,
}

impl PhaseNode {
    pub fn new(trace: &Trace, phase: PhaseId, graph: &PhaseGraph, id: NodeId) -> Self {
        let node = &graph.nodes[id];
        let own = || Operator::named(&node.opcode).filter(|_| !graph.is_turboshaft()).map(explain);
        let events = [
            made(trace, phase, graph, id),
            changed(trace, phase, node, id),
            next(trace, phase, node, id),
        ];
        Self {
            link: NodeLink::new(phase, graph, id),
            title: node.title.clone(),
            meaning: meaning(&node.opcode).or_else(own),
            r#type: node.r#type.clone(),
            representation: node.representation.clone(),
            places: places(trace, node.position),
            history: events.into_iter().flatten().collect(),
        }
    }
}

impl Followed {
    pub fn new(trace: &Trace, from: PhaseId, node: NodeId, to: PhaseId) -> Option<Self> {
        let (reached, node) = trace.follow(from, node, to);
        let graph = trace.graph(reached).ok()?;
        let label = label(&graph.nodes[node]);
        let step = if reached < to { trace.graph_after(reached) } else { Some(reached) };
        let loss = step.filter(|_| reached != to).map(|step| {
            let name = name(trace, step);
            match trace.transition(step) {
                None => format!("{label} cannot be followed across {name}, for lack of a graph."),
                Some(it) if reached < to && it.is_translation => {
                    format!("{name} made no operation from {label}.")
                }
                Some(_) if reached < to => format!("{label} was removed by {name}."),
                Some(_) => format!(
                    "{label} first appears in {name}, and the trace does not show from what."
                ),
            }
        });
        Some(Self { link: NodeLink::new(reached, graph, node), loss })
    }
}

fn name(trace: &Trace, phase: PhaseId) -> &str {
    short_name(&trace.phases[phase].name)
}

fn link(trace: &Trace, phase: PhaseId, id: NodeId) -> Option<NodeLink> {
    Some(NodeLink::new(phase, trace.graph(phase).ok()?, id))
}

fn made(trace: &Trace, phase: PhaseId, graph: &PhaseGraph, id: NodeId) -> Option<NodeEvent> {
    let node = &graph.nodes[id];
    if graph.is_turboshaft() {
        let (mut at, mut id) = (phase, id);
        while let Some(former) = trace.transition(at).and_then(|it| it.former(id)) {
            (at, id) = (trace.graph_before(at)?, former);
        }
        let parent = trace
            .transition(at)
            .and_then(|it| link(trace, trace.graph_before(at)?, it.parents[id]?));
        let is_known = trace.transition(at).is_some() || trace.graph_before(at).is_none();
        let text =
            format!("Made in {}{}", name(trace, at), if parent.is_some() { " from" } else { "." });
        return is_known.then_some(NodeEvent { text, link: parent });
    }

    let origin = &node.origin;
    // V8 names no phase for a node that is made outside any reducer.
    let maker = trace.phases[..=phase].rposition(|it| it.name == origin.phase);
    let by =
        if origin.reducer.is_empty() { String::new() } else { format!(" by {}", origin.reducer) };
    let text = format!("Made in {}{by}", short_name(&trace.phases[maker?].name));
    let parent = || {
        let (maker, number) = (maker?, node.number);
        let made = trace.graph(maker).ok()?.find_live(number)?;
        link(trace, trace.graph_before(maker)?, trace.transition(maker)?.parents[made]?)
    };
    Some(match (origin.offset(), parent(), origin.node()) {
        (Some(offset), ..) => {
            NodeEvent { text: format!("{text} for the bytecode at {offset}."), link: None }
        }
        (_, link @ Some(_), _) => NodeEvent { text: format!("{text} from"), link },
        (.., Some(number)) => NodeEvent { text: format!("{text} from #{number}."), link: None },
        _ => NodeEvent { text: format!("{text}."), link: None },
    })
}

fn changed(trace: &Trace, phase: PhaseId, node: &Node, id: NodeId) -> Option<NodeEvent> {
    let (transition, earlier) = (trace.transition(phase)?, trace.graph_before(phase)?);
    let (former, name) = (transition.former(id)?, name(trace, phase));
    let old = &trace.graph(earlier).ok()?.nodes[former];
    let text = match (transition.changes[id]?, &old.r#type) {
        (Change::Added, _) => return None,
        (Change::Operator, _) if label(old) == label(node) => {
            format!("{name} changed its parameters. It was {}, as", old.title)
        }
        (Change::Operator, _) => format!("{name} changed it from"),
        (Change::Inputs, _) => format!("{name} changed its inputs from those of"),
        (Change::Type, Some(old)) => {
            return Some(NodeEvent {
                text: format!("{name} changed its type from {old}."),
                link: None,
            });
        }
        (Change::Type, None) => {
            return Some(NodeEvent { text: format!("{name} gave it its type."), link: None });
        }
    };
    Some(NodeEvent { text, link: link(trace, earlier, former) })
}

fn next(trace: &Trace, phase: PhaseId, node: &Node, id: NodeId) -> Option<NodeEvent> {
    let later = trace.graph_after(phase)?;
    let (fate, name) = (trace.transition(later)?.fates[id], name(trace, later));
    let text = match fate {
        Fate::Kept(same) if trace.graph(later).ok()?.nodes[same].opcode != node.opcode => {
            format!("Next, {name} changes it to")
        }
        Fate::Absent | Fate::Kept(_) => return None,
        Fate::Replaced(_) => format!("Next, {name} replaces it with"),
        Fate::Lowered(_) => format!("Next, {name} removes it, and makes from it"),
        Fate::Removed => format!("Next, {name} removes it."),
    };
    Some(NodeEvent { text, link: fate.heir().and_then(|heir| link(trace, later, heir)) })
}
