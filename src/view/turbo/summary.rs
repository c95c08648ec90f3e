//! What the page needs to open a trace: its phases, its sources, and the function for our passes.

use serde::Serialize;
use tsify::Tsify;

use super::purposes::{purpose, short_name};
use crate::v8::turbo::Trace;
use crate::v8::turbo::sources::{Place, Position};
use crate::view::graph::Hint;
use crate::view::words::count;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceSummary {
    /// Empty for an anonymous function.
    name: String,
    phases: Vec<PhaseEntry>,
    /// The compiled function has the id -1.
    sources: Vec<TraceSource>,
    /// What is missing from the file.
    notices: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhaseEntry {
    name: String,
    short_name: String,
    is_graph: bool,
    /// A link left it out.
    is_omitted: bool,
    purpose: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
pub struct TraceSource {
    id: i32,
    name: String,
    file: String,
    text: String,
}

/// An offset in a [`TraceSource`]'s text, in UTF-16 units.
#[derive(Serialize, Tsify)]
pub struct TracePlace {
    pub(super) source: i32,
    pub(super) offset: u32,
}

/// The compiled function as a listing, and the options under which V8 built its graph.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceSubject {
    listing: String,
    osr: Option<u32>,
    hints: Vec<TraceHint>,
    new_target: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct TraceHint {
    offset: u32,
    hint: Hint,
}

/// A trace cut down for a link.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceExcerpt {
    pub text: String,
    pub holds_phase: bool,
}

impl TraceSummary {
    pub fn new(trace: &Trace) -> Self {
        let phases = trace.phases.iter().map(|phase| PhaseEntry {
            name: phase.name.clone(),
            short_name: short_name(&phase.name).to_owned(),
            is_graph: phase.is_graph(),
            is_omitted: phase.is_omitted,
            purpose: purpose(&phase.name),
        });
        let sources = trace.sources.by_id.iter().map(|(&id, source)| TraceSource {
            id,
            name: source.function_name.clone(),
            file: source.file_name().to_owned(),
            text: source.source_text.clone(),
        });
        let name = trace.function_name().to_owned();
        Self { name, phases: phases.collect(), sources: sources.collect(), notices: notices(trace) }
    }
}

pub fn notices(trace: &Trace) -> Vec<String> {
    let mut notices = Vec::new();
    if let Some(last) = trace.phases.last().filter(|_| trace.is_cut_off) {
        notices.push(format!(
            "The file stops after {}: V8 crashed, gave up on the function, or was still compiling. The bytecode and the inlined functions' source come last, so they are missing.",
            short_name(&last.name)
        ));
    }
    if trace.skipped > 0 {
        notices.push(format!(
            "The file is damaged: {} could not be read.",
            count(trace.skipped, "phase")
        ));
    }
    notices
}

impl TraceSubject {
    pub fn new(trace: &Trace) -> Option<Self> {
        let subject = trace.subject()?;
        let options = &subject.options;
        Some(Self {
            listing: subject.listing.clone(),
            osr: options.osr.map(|offset| offset.raw()),
            hints: options
                .hints
                .iter()
                .map(|(offset, &hint)| TraceHint { offset: offset.raw(), hint: hint.into() })
                .collect(),
            new_target: options.new_target.map(|register| register.to_string()),
        })
    }
}

/// A position and the calls that it was inlined at, innermost first. Empty unless all are known.
pub fn places(trace: &Trace, position: Option<Position>) -> Vec<TracePlace> {
    let stack = position.into_iter().flat_map(|position| trace.sources.stack(position));
    let place =
        |at| trace.sources.place(at).map(|Place { source, offset }| TracePlace { source, offset });
    stack.map(place).collect::<Option<_>>().unwrap_or_default()
}
