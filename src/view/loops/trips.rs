//! A trip count in words and numbers, with all that follows from it and nothing that does not.

use super::LoopsViewer;
use super::findings::*;
use super::notation::relation_symbol;
use crate::bytecode::InstructionId;
use crate::induction::{Departures, Entered, ScopeId, Total, Verdict, Way};

impl LoopsViewer<'_> {
    /// Or why there is none.
    pub(super) fn trips(&self, id: ScopeId) -> Result<LoopTrips, String> {
        let (words, call) = (self.words, self.call());
        let facts = &self.trace.induction.loops[id];
        let Some(verdict) = &call.verdicts[id] else { return Err(words.why_no_count(facts)) };
        let count = verdict.count;
        let safety = match (verdict.entered == Entered::Always, verdict.is_finite()) {
            (true, true) => LoopSafety::Loop,
            (false, true) => LoopSafety::Body,
            (true, false) => LoopSafety::LoopUnsafe,
            (false, false) => LoopSafety::BodyUnsafe,
        };
        let first = call.visits[id].at_start().and_then(|visit| visit.trips[verdict.index]);
        let is_unreached = call.visits[id].is_never_reached();
        Ok(LoopTrips {
            formula: words.formula(count.trips.term),
            art: words.art_count(count, safety),
            conditions: words.conditions(&count.trips.conditions, &|it| call.holds(id, it)),
            value: verdict.trips,
            plotted: verdict.trips.or(first).or(is_unreached.then_some(0)),
            exact: count.is_exact,
            safety,
            verdict: match is_unreached {
                true => "not reached in this call".to_owned(),
                false => self.verdict(verdict),
            },
            exits: self.exits(&count.departures),
            each: self.each(id, verdict),
            total: facts.total.as_ref().and_then(|total| self.total(total, verdict.total)),
        })
    }

    fn taken_test(&self, verdict: &Verdict) -> String {
        let (start, relation, bound) = verdict.count.taken_test;
        let [start, bound] = [start, bound].map(|term| self.words.operand(term));
        format!("{start} {} {bound}", relation_symbol(relation))
    }

    /// Whether the loop is entered, and whether it ends.
    fn verdict(&self, verdict: &Verdict) -> String {
        let test = self.taken_test(verdict);
        let (entered, are_named) = match (verdict.entered, verdict.is_met) {
            (Entered::Always, _) => ("always entered".to_owned(), false),
            (Entered::IfMet, _) => ("entered if the conditions hold".to_owned(), true),
            (Entered::IfTaken, Some(true)) => (format!("entered if {test}"), false),
            (Entered::IfTaken, _) => (format!("entered if {test} and the conditions hold"), true),
            (Entered::Unproved, _) => ("may not be entered".to_owned(), false),
        };
        let ends = match (verdict.is_met, verdict.inner_loops_end) {
            (Some(true), true) => "finite".to_owned(),
            (Some(true), false) => "ends if its inner loops do".to_owned(),
            (Some(false), _) => "may never end, since a condition is false here".to_owned(),
            (None, _) if are_named => "may never end unless they do".to_owned(),
            (None, _) => "may never end unless the conditions hold".to_owned(),
        };
        format!("{entered}, and {ends}")
    }

    fn exits(&self, departures: &Departures) -> Option<LoopExits> {
        let named = departures.first.iter().map(|departure| {
            let at = self.offset(departure.at);
            match departure.way {
                Way::Condition => format!("a test in its condition, at offset {at}"),
                Way::Exhausted => format!("running out of items, at offset {at}"),
                Way::Break => format!("the break at offset {at}"),
                Way::Jump => format!("the jump out of it at offset {at}"),
                Way::Return => format!("the return at offset {at}"),
                Way::Throw => format!("the throw at offset {at}"),
                Way::Test => format!("the test at offset {at}"),
                Way::Caught => {
                    format!("an exception, as at offset {at}, that is caught outside it")
                }
                Way::Suspend => format!("the yield or await at offset {at}, if it is not resumed"),
                Way::DeletedKey => format!("a deleted key, which offset {at} passes over"),
            }
        });
        let others = departures.has_more.then(|| "other exits".to_owned());
        let named: Vec<_> = named.chain(others).collect();
        (!named.is_empty()).then(|| LoopExits {
            offsets: departures.first.iter().map(|departure| self.offset(departure.at)).collect(),
            text: format!("it can be cut short by {}", named.join(", or by ")),
        })
    }

    /// None if one number says as much, or if it would show next to nothing.
    fn each(&self, id: ScopeId, verdict: &Verdict) -> Option<LoopVisits> {
        let found = &self.call().visits[id];
        let visits = found.first.iter().map(|visit| LoopVisit {
            iterations: visit.iterations.clone(),
            reached: visit.is_reached,
            value: visit.trips[verdict.index],
        });
        let visits: Vec<_> = visits.collect();
        let is_skipped = visits.iter().any(|visit| visit.reached == Some(false));
        let numbers = visits.iter().filter(|visit| visit.value.is_some()).count();
        if verdict.trips.is_some() && !is_skipped || numbers <= usize::from(found.is_cut) {
            return None;
        }
        let mut text = String::from(if verdict.count.is_exact { "" } else { "at most " });
        let outer = |visit: &LoopVisit| visit.iterations.split_last().map(|(_, it)| it.to_vec());
        for (index, visit) in visits.iter().enumerate() {
            if let Some(before) = index.checked_sub(1) {
                text += if outer(&visits[before]) == outer(visit) { ", " } else { "; " };
            }
            text += &match (visit.value, visit.reached) {
                (Some(value), _) => value.to_string(),
                (None, Some(false)) => "not reached".to_owned(),
                (None, _) => "unknown".to_owned(),
            };
        }
        text += if found.is_cut { ", …" } else { "" };
        let outer = self.header_offset(self.trace.nest.scopes[id].parent?);
        Some(LoopVisits { outer, visits, more: found.is_cut, text })
    }

    /// None if one of its conditions is false.
    fn total(&self, total: &Total, value: Option<u64>) -> Option<LoopTotal> {
        let conditions =
            self.words.conditions(&total.conditions, &|it| self.call().every.holds(it));
        let formula = self.words.fraction(&total.factors, total.divisor);
        conditions.iter().all(|condition| condition.holds != Some(false)).then(|| LoopTotal {
            outer: self.header_offset(total.over),
            text: counted(&formula, total.is_exact, &conditions),
            formula,
            value,
            exact: total.is_exact,
            conditions,
        })
    }

    fn header_offset(&self, id: ScopeId) -> u32 {
        self.offset(self.trace.nest.scopes[id].header)
    }

    fn offset(&self, at: InstructionId) -> u32 {
        self.words.names.function.code[at].offset.raw()
    }
}
