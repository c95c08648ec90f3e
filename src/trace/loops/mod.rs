//! A recorded induction variable analysis.
//!
//! The analysis never revises a finding, so the state at a step is just the findings of the steps
//! up to it. Each finding carries its step, and the page shows those that the cursor has reached.

mod argument;
mod formula;
mod names;
mod notation;
#[cfg(test)]
mod tests;
mod view;
mod viewer;
mod words;

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::Tsify;

pub use argument::Argument;
pub use view::*;
pub use words::class_name;

use super::Timeline;
use crate::analysis::Analysis;
use crate::builder::{BuildError, BuildOptions};
use crate::bytecode::{Function, InstructionId, Register};
use crate::graph::NodeId;
use crate::induction::{self, Event, Induction, Nest, ScopeId};
use names::Names;
use viewer::Viewer;
use words::Words;

pub struct LoopTrace {
    pub nest: Nest,
    induction: Induction,
    steps: Vec<Event>,
    /// Each loop's steps.
    spans: IndexVec<ScopeId, Range<usize>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LoopsStep {
    pub sentence: String,
    /// An index into the view's loops; none at the last step.
    #[serde(rename = "loop")]
    pub loop_index: Option<usize>,
    /// The component that the step finds, as an index into the loop's cycles.
    pub cycle: Option<usize>,
}

impl LoopTrace {
    pub fn record(
        function: &Function,
        analysis: &Analysis,
        options: &BuildOptions,
    ) -> Result<Self, BuildError> {
        let nest = Nest::build(function, analysis, options)?;
        let (mut steps, mut spans) = (Vec::new(), IndexVec::<ScopeId, Range<usize>>::new());
        let mut shown = FxHashSet::default();
        // The context, the generator's state and the feedback vector are not the program's values.
        let is_variable = |node: NodeId| {
            nest.is_header_phi(node)
                && nest.registers.get(&node).is_some_and(|&it| it != Register::CONTEXT)
        };
        let induction = induction::analyze(function, &nest, &mut |event| {
            let is_shown = match &event {
                Event::Entered(id) => {
                    let scope = &nest.scopes[*id];
                    let variables = scope.nodes.iter().copied().filter(|&node| is_variable(node));
                    shown = scope.reads.iter().map(|read| read.node).chain(variables).collect();
                    spans.push(steps.len()..steps.len());
                    true
                }
                Event::Cycle(members) => {
                    members.len() > 1 && members.iter().any(|&it| is_variable(it))
                }
                Event::Classified { node, .. } => shown.contains(node),
                Event::Counted(id) => {
                    spans[*id].end = steps.len() + 1;
                    true
                }
            };
            steps.extend(is_shown.then_some(event));
        });
        Ok(Self { nest, induction, steps, spans })
    }

    pub fn timeline(&self, function: &Function) -> Timeline {
        let places = self.spans.iter_enumerated().flat_map(|(id, span)| {
            self.steps[span.clone()].iter().map(move |event| Some(self.place(id, event)))
        });
        Timeline::new(function, places.chain([Some(function.code.last_idx())]))
    }

    /// The last sums up.
    pub fn step_count(&self) -> usize {
        self.steps.len() + 1
    }

    pub fn step(&self, function: &Function, index: usize) -> LoopsStep {
        if index == self.steps.len() {
            return LoopsStep { sentence: self.summary(), loop_index: None, cycle: None };
        }
        let id = ScopeId::new(self.spans.raw.partition_point(|span| span.end <= index));
        let (scope, facts) = (&self.nest.scopes[id], &self.induction.loops[id]);
        let words = self.words(function);
        let header = function.code[scope.header].offset;
        let (sentence, cycle) = match &self.steps[index] {
            Event::Entered(_) => {
                let kind = facts.kind.name();
                let text = format!(
                    "The analysis enters the {kind} at offset {header}; n counts its iterations from 0."
                );
                (text, None)
            }
            Event::Cycle(members) => {
                let phi = members.iter().find(|&&member| self.nest.is_header_phi(member));
                let phi = words.subject(*phi.expect("every cycle has a header phi"));
                let size = members.len();
                let text = format!(
                    "Tarjan's search closes a component of {size} nodes: {phi} depends on its own earlier value."
                );
                (text, facts.value(members[0]).and_then(|found| found.cycle))
            }
            &Event::Classified { node, rule } => {
                let outcome = &facts.value(node).expect("it was classified").outcome;
                (words.classified(node, rule, outcome), None)
            }
            Event::Counted(_) => {
                let viewer =
                    Viewer { trace: self, words, run: self.induction.run(std::iter::empty()) };
                let text = match viewer.trips(facts) {
                    Ok(trips) => format!(
                        "Its exit test gives the loop at offset {header} a trip count of {}.",
                        trips.text()
                    ),
                    Err(obstacle) => {
                        format!("The loop at offset {header} has no trip count: {obstacle}.")
                    }
                };
                (text, None)
            }
        };
        LoopsStep { sentence, loop_index: Some(id.index()), cycle }
    }

    fn summary(&self) -> String {
        let (mut values, mut known, mut counted) = (0, 0, 0);
        for (id, facts) in self.induction.loops.iter_enumerated() {
            for (_, node) in self.classified(id) {
                values += 1;
                known += usize::from(facts.value(node).is_some_and(|it| it.outcome.is_ok()));
            }
            counted += usize::from(facts.counts.is_ok());
        }
        let trips = match (counted, self.spans.len()) {
            (_, 0) => return "This function has no loop.".to_owned(),
            (0, 1) => "no trip count".to_owned(),
            (_, 1) => "the trip count".to_owned(),
            (_, loops) => format!("trip counts for {counted} of {loops} loops"),
        };
        format!(
            "The analysis is done: it found closed forms for {known} of {values} values, and {trips}."
        )
    }

    /// Where in its loop a step happens. A value from outside is met at the header.
    fn place(&self, id: ScopeId, event: &Event) -> InstructionId {
        let scope = &self.nest.scopes[id];
        match event {
            Event::Classified { node, .. } if self.nest.owner(*node) == Some(id) => {
                self.nest.graph[*node].origin.unwrap_or(scope.header)
            }
            Event::Counted(_) => scope.end,
            _ => scope.header,
        }
    }

    /// A loop's values, each with the step that classifies it.
    fn classified(&self, id: ScopeId) -> impl Iterator<Item = (usize, NodeId)> {
        self.spans[id].clone().filter_map(|index| match self.steps[index] {
            Event::Classified { node, .. } => Some((index, node)),
            _ => None,
        })
    }

    fn words<'a>(&'a self, function: &'a Function) -> Words<'a> {
        Words { names: Names { function, nest: &self.nest }, terms: &self.induction.terms }
    }
}
