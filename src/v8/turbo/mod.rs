//! A `turbo-*.json`: what `--trace-turbo` writes about one compilation, phase by phase.
//!
//! A trace runs to hundreds of megabytes, and a reader looks at a few phases. So opening one only
//! finds its parts ([`outline`]), and each phase is read when it is first asked for: as a
//! [`graph`], whose [`history`] links it to the one before, or as [`text`]. [`subject`] recovers
//! the function that was compiled, for our own passes, and [`compare`] judges their graph by V8's.

pub mod compare;
mod excerpt;
pub mod graph;
pub mod history;
mod mend;
mod outline;
pub mod placement;
pub mod sources;
pub mod subject;
#[cfg(test)]
pub mod tests;
pub mod text;

use std::cell::OnceCell;

use index_vec::IndexVec;
use serde::Deserialize;

use crate::graph::NodeId;
use graph::PhaseGraph;
use history::Transition;
use outline::{Entry, Outline, Part};
use sources::{OUTERMOST, Sources};

pub const MAX_BYTES: usize = 256 << 20;
pub const MAX_PHASES: usize = 10_000;
pub const MAX_NODES: usize = 500_000;
/// The phase that our builder replays.
pub const BUILDER_PHASE: &str = "V8.TFBytecodeGraphBuilder";

index_vec::define_index_type! {
    pub struct PhaseId = u32;
}

pub struct Trace {
    file: String,
    /// There is at least one.
    pub phases: IndexVec<PhaseId, Phase>,
    pub sources: Sources,
    sections: std::collections::BTreeMap<String, Part>,
    subject: OnceCell<Option<subject::Subject>>,
    /// V8 writes the bytecode and the inlined functions last, so such a file has neither.
    pub is_cut_off: bool,
    /// How many phases were too damaged to be listed.
    pub skipped: usize,
}

pub struct Phase {
    pub name: String,
    /// As in the file, such as `graph` or `schedule`.
    pub r#type: String,
    /// An [excerpt](Trace::excerpt) has only its name.
    pub is_omitted: bool,
    part: Part,
    custom_data: Vec<Entry>,
    graph: OnceCell<Result<PhaseGraph, TraceError>>,
    transition: OnceCell<Transition>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    #[error(
        "This is not a turbo trace. Expected a turbo-*.json, as `node --trace-turbo` writes it."
    )]
    NotATrace,
    #[error(
        "This turbo trace is cut off before the end of its first phase. V8 leaves such a file when it drops a compilation that was to run in the background; --no-concurrent-recompilation prevents that."
    )]
    CutOff,
    #[error("This turbo trace has no phases.")]
    NoPhases,
    #[error("The trace is over the limit of {} MiB.", MAX_BYTES >> 20)]
    TooLarge,
    #[error("The trace is over the limit of {MAX_PHASES} phases.")]
    TooManyPhases,
    #[error("This phase has {0} nodes; the limit is {MAX_NODES}.")]
    TooManyNodes(usize),
    #[error("This phase is damaged: {0}.")]
    Damaged(String),
    #[error("The link does not hold this phase. Open the trace's file to see them all.")]
    Omitted,
    #[error("The phase `{0}` is text, not a graph.")]
    NotAGraph(String),
    #[error(
        "The trace has no {BUILDER_PHASE} phase, so V8 did not build this graph from bytecode as TurboFan does."
    )]
    NoBuilderPhase,
}

impl From<serde_json::Error> for TraceError {
    fn from(error: serde_json::Error) -> Self {
        // Its line and column count from the start of the phase, so they would mislead.
        let message = error.to_string();
        Self::Damaged(message.rsplit_once(" at line ").map_or(&*message, |it| it.0).to_owned())
    }
}

impl Phase {
    pub fn is_graph(&self) -> bool {
        matches!(self.r#type.as_str(), "graph" | "turboshaft_graph")
    }
}

impl Trace {
    /// `progress` is told what share of the file is behind, after each phase.
    pub fn open(file: String, progress: &mut dyn FnMut(f64)) -> Result<Self, TraceError> {
        if file.len() > MAX_BYTES {
            return Err(TraceError::TooLarge);
        }
        let Outline { phases: entries, sections, is_cut_off, skipped } =
            outline::outline(&file, progress)?;
        let mut phases: IndexVec<PhaseId, Phase> = IndexVec::new();
        for entry in entries {
            if entry.r#type != "turboshaft_custom_data" {
                let Entry { name, r#type, is_omitted, part } = entry;
                let (custom_data, graph, transition) = Default::default();
                phases.push(Phase {
                    name,
                    r#type,
                    is_omitted,
                    part,
                    custom_data,
                    graph,
                    transition,
                });
            } else if let Some(phase) = phases.last_mut() {
                // A second set is that of a graph that was too damaged to be listed.
                if phase.custom_data.iter().all(|other| other.name != entry.name) {
                    phase.custom_data.push(entry);
                }
            }
        }
        if phases.is_empty() {
            return Err(TraceError::NoPhases);
        }
        let (sources, subject) = Default::default();
        let mut trace = Self { file, phases, sources, sections, subject, is_cut_off, skipped };
        trace.sources = Sources {
            by_id: trace.section("sources").unwrap_or_default(),
            inlinings: trace.section("inlinings").unwrap_or_default(),
        };
        if let Some(function) = trace.section("function") {
            trace.sources.by_id.insert(OUTERMOST, function);
        }
        Ok(trace)
    }

    /// Empty for an anonymous function.
    pub fn function_name(&self) -> &str {
        self.sources.outermost().map_or("", |source| &source.function_name)
    }

    pub fn graph(&self, id: PhaseId) -> Result<&PhaseGraph, TraceError> {
        let phase = self.at_hand(id)?;
        if !phase.is_graph() {
            return Err(TraceError::NotAGraph(phase.name.clone()));
        }
        let custom = phase.custom_data.iter().map(|it| (&*it.name, it.part.json(&self.file)));
        let graph = phase.graph.get_or_init(|| PhaseGraph::read(self.json(id), custom));
        graph.as_ref().map_err(Clone::clone)
    }

    pub fn builder_graph(&self) -> Result<&PhaseGraph, TraceError> {
        let first = self.phases.position(|phase| phase.name == BUILDER_PHASE);
        self.graph(first.ok_or(TraceError::NoBuilderPhase)?)
    }

    /// The nearest earlier phase that is a graph.
    pub fn graph_before(&self, id: PhaseId) -> Option<PhaseId> {
        self.phases[..id].rposition(Phase::is_graph)
    }

    pub fn graph_after(&self, id: PhaseId) -> Option<PhaseId> {
        self.phases.indices().skip(id.index() + 1).find(|&next| self.phases[next].is_graph())
    }

    /// From the graph before. None for the first, or if either cannot be read.
    pub fn transition(&self, id: PhaseId) -> Option<&Transition> {
        let (before, after) = (self.graph(self.graph_before(id)?).ok()?, self.graph(id).ok()?);
        let phase = &self.phases[id];
        Some(phase.transition.get_or_init(|| Transition::new(before, after, &phase.name)))
    }

    /// Follows a node towards another graph, forwards or back, and returns as far as it got.
    pub fn follow(&self, mut at: PhaseId, mut node: NodeId, to: PhaseId) -> (PhaseId, NodeId) {
        // A sea of nodes never reuses a number, so the phases between need not be read.
        if let (Ok(from), Ok(target)) = (self.graph(at), self.graph(to))
            && !from.is_turboshaft()
            && !target.is_turboshaft()
            && let Some(same) = target.find_live(from.nodes[node].number)
        {
            return (to, same);
        }
        while let Some(next) = self.step_towards(at, node, to) {
            (at, node) = next;
        }
        (at, node)
    }

    fn step_towards(&self, at: PhaseId, node: NodeId, to: PhaseId) -> Option<(PhaseId, NodeId)> {
        if at < to {
            let next = self.graph_after(at).filter(|&next| next <= to)?;
            Some((next, self.transition(next)?.fates[node].heir()?))
        } else {
            let previous = self.graph_before(at).filter(|&previous| previous >= to)?;
            Some((previous, self.transition(at)?.parents[node]?))
        }
    }

    fn at_hand(&self, id: PhaseId) -> Result<&Phase, TraceError> {
        Some(&self.phases[id]).filter(|phase| !phase.is_omitted).ok_or(TraceError::Omitted)
    }

    fn last_of_type(&self, r#type: &str) -> Option<PhaseId> {
        self.phases.rposition(|phase| phase.r#type == r#type)
    }

    fn json(&self, id: PhaseId) -> &str {
        self.phases[id].part.json(&self.file)
    }

    /// None if it is missing, or not as a JavaScript function's trace has it.
    fn section<'a, T: Deserialize<'a>>(&'a self, key: &str) -> Option<T> {
        serde_json::from_str(self.sections.get(key)?.json(&self.file)).ok()
    }
}
