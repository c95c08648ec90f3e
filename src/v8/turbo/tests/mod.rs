//! Real traces, from `scripts/capture-traces.ts`.

mod history;
mod mutation;
mod program;
mod reading;
mod subject;
mod text;

use super::graph::Node;
use super::{PhaseId, Trace};
use crate::layout::EdgeKinds;

pub const RELEASES: [&str; 4] = ["11.3", "12.4", "13.6", "14.6"];

pub const ALL_EDGES: EdgeKinds =
    EdgeKinds { value: true, context: true, frame_state: true, effect: true, control: true };

pub fn file(name: &str, release: &str) -> String {
    let path = match (name, release) {
        ("total", "13.6") => "www/examples/traces/turbo-total.json".to_owned(),
        _ => format!("tests/fixtures/turbo/{name}-{release}.json"),
    };
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn open(file: impl Into<String>) -> Trace {
    Trace::open(file.into(), &mut |_| ()).unwrap()
}

pub fn captured(name: &str, release: &str) -> Trace {
    open(file(name, release))
}

pub fn phase(trace: &Trace, name: &str) -> PhaseId {
    trace.phases.rposition(|phase| phase.name.ends_with(name)).unwrap()
}

/// The source from a node's position on.
pub fn source_at(trace: &Trace, position: Option<super::sources::Position>) -> &str {
    let place = position.and_then(|position| trace.sources.place(position));
    place.map_or("", |it| &trace.sources.by_id[&it.source].source_text[it.offset as usize..])
}

/// The node for `sum + price(…)`, as the builder made it.
pub fn addition(trace: &Trace) -> crate::graph::NodeId {
    let is_it = |node: &Node| {
        node.opcode.ends_with("IntegerAdd")
            && source_at(trace, node.position).starts_with("+ price")
    };
    trace.builder_graph().unwrap().nodes.position(is_it).unwrap()
}
