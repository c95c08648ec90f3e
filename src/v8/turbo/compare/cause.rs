//! Why two first graphs differ. The builder is a function of the bytecode, the entry and the
//! feedback, so each of those is held against what V8's graph shows that V8 had.

use crate::builder::{self, BuildOptions};
use crate::bytecode::{Function, Hint, Instruction, Offset, Version};
use crate::graph::Graph;
use crate::v8::turbo::Trace;
use crate::v8::turbo::subject::evidence::Evidence;
use crate::v8::turbo::subject::program::first_difference;

/// Our graph, and what it was built from.
pub struct Ours<'a> {
    pub function: &'a Function,
    pub options: &'a BuildOptions,
    pub graph: &'a Graph,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// From this offset on, our bytecode is not the trace's.
    Bytecode(Offset),
    Release {
        ours: Version,
        theirs: Version,
    },
    Entry {
        theirs: Option<Offset>,
    },
    Feedback {
        at: Offset,
        ours: Option<Hint>,
        theirs: Hint,
        is_chosen: bool,
    },
    NewTarget,
    Handlers,
    Eval,
}

impl Cause {
    pub fn find(trace: &Trace, ours: &Ours) -> Option<Self> {
        let Ours { function, options, graph } = *ours;
        let evidence = Evidence::new(trace.builder_graph().ok()?);
        if let Some(own) = trace.compiled() {
            if let Some(id) = first_difference(function, own) {
                return Some(Self::Bytecode(function.offset_of(id)));
            }
            if own.version != function.version {
                return Some(Self::Release { ours: function.version, theirs: own.version });
            }
        }
        let theirs = evidence.osr().map(Offset::from_raw);
        if theirs != options.osr {
            return Some(Self::Entry { theirs });
        }
        let reads_new_target =
            graph.nodes.indices().any(|id| graph.title(id).contains("%new.target"));
        let feedback = || function.code.iter().find_map(|it| feedback_at(it, ours, &evidence));
        feedback()
            .or(function.handlers_missing.then_some(Self::Handlers))
            .or((evidence.reads_new_target() != reads_new_target).then_some(Self::NewTarget))
            .or(builder::has_extension_checks(function).then_some(Self::Eval))
    }
}

fn feedback_at(instruction: &Instruction, ours: &Ours, evidence: &Evidence) -> Option<Cause> {
    let (at, choices) = (instruction.offset, builder::hint_choices(ours.function, instruction));
    let theirs = evidence.hint(at.raw()).filter(|_| !choices.is_empty())?;
    let chosen = ours.options.hints.get(&at).copied();
    let ours = chosen.or_else(|| builder::recorded_hint(ours.function, instruction));
    // Feedback that the builder cannot use shows in V8's graph as none.
    let is_used = |hint: &Hint| choices.contains(hint) || *hint == Hint::AdditiveSafeInteger;
    let differs = ours.filter(is_used).unwrap_or(Hint::Any) != theirs;
    differs.then_some(Cause::Feedback { at, ours, theirs, is_chosen: chosen.is_some() })
}
