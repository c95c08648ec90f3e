//! What may be said of each loop, in a call with known arguments.
//!
//! ART's "taken" and "finite" are theorems about integers. Here they follow from a count only while
//! its conditions hold, so each is claimed only if the arguments show that they do, in every
//! iteration of the enclosing loops.

use index_vec::IndexVec;

use super::visits::{self, Visits};
use super::{
    Cause, Claim, Condition, Conditions, Count, Entry, Induction, LoopKind, Nest, Run, ScopeId,
    Value,
};
use crate::bytecode::{Function, Register};

pub struct Call<'a> {
    /// With every enclosing loop in iteration 0.
    pub first: Run<'a>,
    /// Gives only what is so in every iteration of the enclosing loops.
    pub every: Run<'a>,
    pub visits: IndexVec<ScopeId, Visits>,
    /// For the loops that have a count.
    pub verdicts: IndexVec<ScopeId, Option<Verdict<'a>>>,
}

pub struct Verdict<'a> {
    pub count: &'a Count,
    /// Its place among the loop's counts.
    pub index: usize,
    /// Whether its conditions all hold, whenever the loop is reached.
    pub is_met: Option<bool>,
    /// If the loop may be reached, and has the same count each time.
    pub trips: Option<u64>,
    pub total: Option<u64>,
    pub entered: Entered,
    pub inner_loops_end: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entered {
    Always,
    /// If the count's conditions hold.
    IfMet,
    /// If they hold, and the taken-test does.
    IfTaken,
    Unproved,
}

impl Verdict<'_> {
    pub fn is_finite(&self) -> bool {
        self.is_met == Some(true) && self.inner_loops_end
    }
}

impl<'a> Call<'a> {
    pub fn new(
        function: &Function,
        nest: &Nest,
        induction: &'a Induction,
        arguments: &[(Register, Value)],
    ) -> Self {
        let mut call = Self {
            first: Run::first(induction, arguments),
            every: Run::every(induction, nest, arguments),
            visits: visits::find(function, nest, induction, arguments),
            verdicts: IndexVec::new(),
        };
        call.verdicts = nest.scopes.indices().map(|id| call.judge(id, nest, induction)).collect();

        let mut ends: IndexVec<ScopeId, bool> = nest.scopes.iter().map(|_| false).collect();
        for (id, facts) in induction.loops.iter_enumerated().rev() {
            let inner_loops_end = nest.children(Some(id)).all(|inner| ends[inner]);
            let runs_once = facts.counts.as_ref().is_err_and(|it| it.cause == Cause::NeverRepeats);
            let verdict = call.verdicts[id].as_mut();
            let is_counted = verdict.is_some_and(|verdict| {
                verdict.inner_loops_end = inner_loops_end;
                verdict.is_finite()
            });
            ends[id] = is_counted
                || runs_once && inner_loops_end && !nest.lacks_paths
                || call.visits[id].is_never_reached();
        }
        call
    }

    /// Whether a condition of one of a loop's counts holds, whenever the loop is reached.
    pub fn holds(&self, id: ScopeId, condition: Condition) -> Option<bool> {
        self.every.holds(condition).or_else(|| self.visits[id].holds(condition))
    }

    fn meets(&self, id: ScopeId, conditions: &Conditions) -> Option<bool> {
        let judged = || conditions.all().iter().map(|&condition| self.holds(id, condition));
        match judged().any(|holds| holds == Some(false)) {
            true => Some(false),
            false => judged().all(|holds| holds.is_some()).then_some(true),
        }
    }

    /// Takes the least count whose conditions are met, or else the plainest with none false.
    fn judge(&self, id: ScopeId, nest: &Nest, induction: &'a Induction) -> Option<Verdict<'a>> {
        let facts = &induction.loops[id];
        let judged = facts.counts.iter().flatten().enumerate().map(|(index, count)| {
            let is_met = self.meets(id, &count.trips.conditions);
            let trips = self.every.trips(&Claim::always(count.trips.term));
            (index, count, is_met, trips.filter(|_| is_met == Some(true)))
        });
        let (index, count, is_met, trips) = judged.min_by_key(|&(.., is_met, trips)| {
            (is_met != Some(true), is_met == Some(false), trips.unwrap_or(u64::MAX))
        })?;

        // Around a single-pass loop, V8 does work of its own before the programmer's test.
        let is_wrapper = |inner: ScopeId| induction.loops[inner].kind == LoopKind::SinglePass;
        let entered = match &count.entry {
            _ if nest.children(Some(id)).any(is_wrapper) => Entered::Unproved,
            Entry::Certain(given) if self.every.meets(given) => Entered::Always,
            Entry::Certain(_) if is_met == Some(true) => Entered::Always,
            _ if is_met == Some(false) => Entered::Unproved,
            Entry::Certain(_) => Entered::IfMet,
            Entry::IfTaken => Entered::IfTaken,
            Entry::Unproved => Entered::Unproved,
        };
        let may_run = |id: ScopeId| !self.visits[id].is_never_reached();
        let total = facts.total.as_ref().filter(|total| may_run(total.over));
        Some(Verdict {
            count,
            index,
            is_met,
            trips: trips.filter(|_| may_run(id)),
            total: total.and_then(|total| self.every.total(total)),
            entered,
            inner_loops_end: false,
        })
    }
}
