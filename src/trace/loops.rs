//! A recorded induction variable analysis.
//!
//! The analysis never revises a finding, so the state at a step is just the findings of the steps
//! up to it. Each finding carries its step, and the page shows those that the cursor has reached.

use std::ops::Range;

use crate::analysis::Analysis;
use crate::builder::{BuildError, BuildOptions};
use crate::bytecode::{Function, InstructionId, Register};
use crate::graph::NodeId;
use crate::induction::{self, Event, Induction, Nest, ScopeId};
use index_vec::IndexVec;
use rustc_hash::FxHashSet;

pub struct LoopTrace {
    pub nest: Nest,
    pub induction: Induction,
    pub steps: Vec<Event>,
    /// Each loop's steps.
    pub spans: IndexVec<ScopeId, Range<usize>>,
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

    /// The instruction of each step but the last.
    pub fn places(&self) -> impl Iterator<Item = InstructionId> {
        self.spans.iter_enumerated().flat_map(move |(id, span)| {
            self.steps[span.clone()].iter().map(move |event| self.place(id, event))
        })
    }

    /// The last sums up.
    pub fn step_count(&self) -> usize {
        self.steps.len() + 1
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
    pub fn classified(&self, id: ScopeId) -> impl Iterator<Item = (usize, NodeId)> {
        self.spans[id].clone().filter_map(|index| match self.steps[index] {
            Event::Classified { node, .. } => Some((index, node)),
            _ => None,
        })
    }
}
