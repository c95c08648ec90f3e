//! A trace cut down to a few phases, small enough for a link.
//!
//! It is a trace in V8's own format. The other phases stay as names marked `omitted`, so that each
//! keeps its number, and no graph is compared with one that did not come just before it.

use serde_json::{Map, Value, json};

use super::{PhaseId, Trace};

/// Most of a phase's size, and nothing that is shown.
const UNREAD: [&str; 7] = [
    "label",
    "properties",
    "rankInputs",
    "rankWithInput",
    "control",
    "op_effects",
    "register_allocation",
];

impl Trace {
    /// Holds a phase and then those that explain it, as far as they fit in `budget` bytes of the
    /// file. Also returns whether the phase itself did.
    pub fn excerpt(&self, id: PhaseId, budget: usize) -> (String, bool) {
        let size = |&id: &PhaseId| self.parts(id).map(str::len).sum::<usize>();
        let code = ["disassembly", "instructions"].map(|r#type| self.last_of_type(r#type));
        let helpers = code.into_iter().flatten().filter(|_| !self.phases[id].is_graph());
        let helpers = self.graph_before(id).into_iter().chain(helpers);
        let (mut kept, mut left) = (Vec::new(), budget);
        for wanted in [id].into_iter().chain(helpers.filter(|&helper| helper != id)) {
            let Some(rest) = left.checked_sub(size(&wanted)) else { break };
            left = rest;
            kept.push(wanted);
        }

        let mut phases = Vec::new();
        for (id, phase) in self.phases.iter_enumerated() {
            if kept.contains(&id) {
                phases.extend(
                    self.parts(id).filter_map(|json| serde_json::from_str(json).ok()).map(slim),
                );
            } else {
                phases.push(json!({ "name": phase.name, "type": phase.r#type, "omitted": true }));
            }
        }
        let sources = self.sources.by_id.iter().map(|(id, source)| {
            // The folders on the author's machine are nobody else's business.
            let source = super::sources::Source {
                source_name: source.file_name().to_owned(),
                ..source.clone()
            };
            (id.to_string(), json!(source))
        });
        let inlinings = self.section::<Value>("inlinings");
        let file =
            json!({ "phases": phases, "sources": Map::from_iter(sources), "inlinings": inlinings });
        (file.to_string(), !kept.is_empty())
    }

    fn parts(&self, id: PhaseId) -> impl Iterator<Item = &str> {
        let custom = self.phases[id].custom_data.iter().map(|entry| entry.part.json(&self.file));
        [self.json(id)].into_iter().chain(custom)
    }
}

fn slim(mut phase: Value) -> Value {
    let strip = |value: &mut Value| {
        if let Some(fields) = value.as_object_mut() {
            fields.retain(|key, _| !UNREAD.contains(&key.as_str()));
        }
    };
    strip(&mut phase);
    let nodes = phase.pointer_mut("/data/nodes").and_then(Value::as_array_mut);
    nodes.into_iter().flatten().for_each(strip);
    phase
}
