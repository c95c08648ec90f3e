//! The function that a trace compiled, as a listing that our own passes read.
//!
//! A trace has the instructions and the constants. The rest is recovered, and the listing's first
//! lines say from what:
//!
//! | Fact | From |
//! |---|---|
//! | Parameter and register counts, source positions, the OSR entry | the first graph ([`evidence`]) |
//! | The handler table | the shape of the code ([`handlers`]) |
//! | Feedback | the vector that V8 13 and later print, and otherwise the first graph |

pub mod evidence;
pub(super) mod handlers;
pub mod program;
mod rows;

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Deserialize;

use super::Trace;
use super::compare::compare;
use super::graph::PhaseGraph;
use super::sources::OUTERMOST;
use crate::analysis::Analysis;
use crate::builder::{self, BuildOptions};
use crate::bytecode::{Feedback, Function, Hint, Offset, OperandKind, Register, Version};
use crate::listing;
use evidence::Evidence;
use rows::{Bytecode, one_line};

#[derive(Debug)]
pub struct Subject {
    /// Its source positions count from the start of the function's own text.
    pub listing: String,
    /// None if the listing cannot be read.
    pub function: Option<Function>,
    pub options: BuildOptions,
    /// The trace has no vector, so all feedback is read off V8's first graph.
    pub is_feedback_inferred: bool,
    /// Where the vector is wider than what V8 acted on. The options have the earlier feedback.
    pub widened: Vec<Offset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct BytecodeSource<'a> {
    #[serde(borrow)]
    bytecode_source: Bytecode<'a>,
    feedback_vector: Option<String>,
}

impl Trace {
    /// None if the trace has no bytecode: it is cut off, or is not of a JavaScript function.
    pub fn subject(&self) -> Option<&Subject> {
        self.subject.get_or_init(|| self.recover_subject()).as_ref()
    }

    pub fn compiled(&self) -> Option<&Function> {
        self.subject()?.function.as_ref()
    }

    fn recover_subject(&self) -> Option<Subject> {
        let mut all: BTreeMap<i32, BytecodeSource> = self.section("bytecodeSources")?;
        let BytecodeSource { bytecode_source: bytecode, feedback_vector } =
            all.remove(&OUTERMOST)?;
        let no_graph = PhaseGraph::default();
        let first = self.builder_graph().ok();
        let evidence = Evidence::new(first.unwrap_or(&no_graph));

        let mut head = format!(".function {}\n", one_line(self.function_name()));
        for (what, count) in
            [("Parameter", evidence.parameter_count()), ("Register", evidence.register_count())]
        {
            head.extend(count.map(|count| format!("{what} count {count}\n")));
        }
        let start = self.sources.outermost().map(|source| source.start_position);
        let body = bytecode.listing(&evidence, start);
        // Without raw bytes several releases read alike, but their traces differ.
        let release = match (bytecode.has_raw_bytes(), &feedback_vector) {
            (true, _) => None,
            (_, Some(_)) => Some(Version::V13_6),
            _ if self.sections.contains_key("nodeOrigins") => Some(Version::V11_3),
            _ => Some(Version::V12_4),
        };
        let stated = release.map(|release| format!("{head}.v8 {release}\n{body}"));
        let read = |text: String| Some((listing::read(&text, None).ok()?.function, text));
        let unstated = head + &body;

        let has_feedback = feedback_vector.is_some();
        let cold = bytecode.cold_comparisons().map(|at| (Offset::from_raw(at), Hint::NeverRan));
        let osr = evidence.osr().map(Offset::from_raw);
        let mut options = BuildOptions { osr, hints: cold.collect(), ..Default::default() };
        // The page says why a listing cannot be read, with the line.
        let Some(plain) = stated.and_then(read).or_else(|| read(unstated.clone())) else {
            let (function, is_feedback_inferred, widened) = Default::default();
            return Some(Subject {
                listing: unstated,
                function,
                options,
                is_feedback_inferred,
                widened,
            });
        };
        let ranges = Some(try_ranges(&plain.0)).filter(|rows| !rows.is_empty());
        let with_handlers = ranges.and_then(|rows| read(format!("{}{rows}", plain.1)));
        let (mut function, mut text) = with_handlers.unwrap_or(plain);
        let feedback = match &feedback_vector {
            Some(vector) => listing::feedback(vector, function.version).unwrap_or_default(),
            None => feedback_acted_on(&function, &evidence),
        };
        if !feedback.is_empty() {
            let hints: Vec<_> =
                feedback.iter().map(|(slot, hint)| format!("{slot}={hint:?}")).collect();
            if !has_feedback {
                text += "// This trace has no feedback vector, so the feedback is read off V8's first graph.\n";
            }
            _ = writeln!(text, ".feedback {}", hints.join(", "));
            function.feedback = Some(feedback.clone());
        }
        let mut widened = Vec::new();
        if let Some(first) = first {
            let earlier = earlier_feedback(&function, &evidence);
            // Some feedback is narrowed on its way into an operator, and then nothing is amiss.
            if !earlier.is_empty() && !gives(&function, &Analysis::new(&function), &options, first)
            {
                widened.extend(earlier.keys());
                options.hints.extend(earlier);
            }
            if evidence.reads_new_target() {
                options.new_target = new_target(&function, &options, first);
            }
        }
        let is_feedback_inferred = !has_feedback && !feedback.is_empty();
        Some(Subject {
            listing: text,
            function: Some(function),
            options,
            is_feedback_inferred,
            widened,
        })
    }

    /// Whether a function may be the one that was compiled, perhaps edited: at least half of their
    /// instructions are the same. Without bytecode only the name tells, if the trace has one.
    pub fn is_of(&self, function: &Function) -> bool {
        let Some(own) = self.compiled() else {
            return self.sources.outermost().is_none_or(|it| it.function_name == function.name);
        };
        let mut counts: BTreeMap<_, [usize; 2]> = BTreeMap::new();
        for (side, of) in [own, function].into_iter().enumerate() {
            for (id, instruction) in of.code.iter_enumerated() {
                let text = (instruction.opcode(), of.operand_texts(id));
                counts.entry(text).or_default()[side] += 1;
            }
        }
        let shared: usize = counts.values().map(|&[theirs, ours]| theirs.min(ours)).sum();
        2 * shared >= own.code.len().max(function.code.len())
    }
}

fn try_ranges(function: &Function) -> String {
    let mut rows = String::new();
    for range in handlers::recover(function).unwrap_or_default() {
        if rows.is_empty() {
            rows +=
                "// A trace has no handler table, so these ranges are recovered from the code.\n";
        }
        let [start, end, handler] =
            [range.start, range.end, range.handler].map(|id| function.offset_of(id));
        _ = writeln!(rows, ".try @{start}, @{end}, @{handler}, {}", range.context);
    }
    rows
}

fn feedback_acted_on(function: &Function, evidence: &Evidence) -> Feedback {
    let sites = function.code.iter().filter(|it| !builder::hint_choices(function, it).is_empty());
    let slots = sites.filter_map(|it| {
        Some((it.number(OperandKind::Slot, 0)? as u32, evidence.hint(it.offset.raw())?))
    });
    slots.collect()
}

/// V8 prints the vector when it finishes, and the function may have run on in the meantime. Feedback
/// only widens, so an operator that is narrower than its slot shows what the slot held before.
fn earlier_feedback(function: &Function, evidence: &Evidence) -> BTreeMap<Offset, Hint> {
    use Hint::*;
    const WIDENING: [Hint; 8] = [
        NeverRan,
        SignedSmall,
        SignedSmallInputs,
        AdditiveSafeInteger,
        Number,
        NumberOrBoolean,
        NumberOrOddball,
        Any,
    ];
    let width = |hint| WIDENING.iter().position(|&other| other == hint);
    let sites = function.code.iter().filter(|it| !builder::hint_choices(function, it).is_empty());
    let earlier = sites.filter_map(|it| {
        let (acted, printed) =
            (evidence.hint(it.offset.raw())?, builder::recorded_hint(function, it)?);
        let has_widened =
            acted != printed && (acted == NeverRan || width(acted)? < width(printed)?);
        has_widened.then_some((it.offset, acted))
    });
    earlier.collect()
}

/// The register that gives V8's graph, where the bytecode alone does not tell.
fn new_target(function: &Function, options: &BuildOptions, first: &PhaseGraph) -> Option<Register> {
    const MOST_TRIES: usize = 8;
    let analysis = Analysis::new(function);
    if builder::inferred_new_target(function, &analysis).is_some() {
        return None;
    }
    builder::new_target_candidates(&analysis).take(MOST_TRIES).find(|&register| {
        let options = BuildOptions { new_target: Some(register), ..options.clone() };
        gives(function, &analysis, &options, first)
    })
}

fn gives(
    function: &Function,
    analysis: &Analysis,
    options: &BuildOptions,
    first: &PhaseGraph,
) -> bool {
    let ours = builder::build(function, analysis, options, &mut |_| ());
    ours.is_ok_and(|ours| compare(&ours, first).is_ok_and(|found| found.difference.is_none()))
}
