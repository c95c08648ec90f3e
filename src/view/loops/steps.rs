//! The analysis step by step, in words.

use serde::Serialize;
use tsify::Tsify;

use super::LoopsViewer;
use super::findings::counted;
use crate::induction::{Event, ScopeId};
use crate::view::Timeline;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LoopsStep {
    pub sentence: String,
    /// An index into the view's loops; none at the last step.
    #[serde(rename = "loop")]
    pub loop_index: Option<usize>,
    /// The component that the step finds, as an index into the loop's cycles.
    pub cycle: Option<usize>,
}

impl LoopsViewer<'_> {
    pub fn timeline(&self) -> Timeline {
        let function = self.words.names.function;
        Timeline::new(function, self.trace.places().chain([function.code.last_idx()]).map(Some))
    }

    pub fn step(&self, index: usize) -> LoopsStep {
        if index == self.trace.steps.len() {
            return LoopsStep { sentence: self.summary(), loop_index: None, cycle: None };
        }
        let id = ScopeId::new(self.trace.spans.raw.partition_point(|span| span.end <= index));
        let (scope, facts) = (&self.trace.nest.scopes[id], &self.trace.induction.loops[id]);
        let words = self.words;
        let header = words.names.function.code[scope.header].offset;
        let (sentence, cycle) = match &self.trace.steps[index] {
            Event::Entered(_) => {
                let kind = facts.kind.name();
                let text = format!(
                    "The analysis enters the {kind} at offset {header}; n counts its iterations from 0."
                );
                (text, None)
            }
            Event::Cycle(members) => {
                let phi = members.iter().find(|&&member| self.trace.nest.is_header_phi(member));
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
                let text = match facts.plainest() {
                    Some(count) => {
                        let conditions = words.conditions(&count.trips.conditions, &|_| None);
                        let formula = words.formula(count.trips.term);
                        format!(
                            "Its exit test gives the loop at offset {header} a trip count of {}.",
                            counted(&formula, count.is_exact, &conditions)
                        )
                    }
                    None => {
                        let obstacle = words.why_no_count(facts);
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
        for (id, facts) in self.trace.induction.loops.iter_enumerated() {
            for (_, node) in self.trace.classified(id) {
                values += 1;
                known += usize::from(facts.value(node).is_some_and(|it| it.outcome.is_ok()));
            }
            counted += usize::from(facts.counts.is_ok());
        }
        let trips = match (counted, self.trace.spans.len()) {
            (_, 0) => return "This function has no loop.".to_owned(),
            (0, 1) => "no trip count".to_owned(),
            (_, 1) => "the trip count".to_owned(),
            (_, loops) => format!("trip counts for {counted} of {loops} loops"),
        };
        format!(
            "The analysis is done: it found closed forms for {known} of {values} values, and {trips}."
        )
    }
}
