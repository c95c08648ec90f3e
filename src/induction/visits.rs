//! The first times that control comes to each loop, in a call with known arguments.
//!
//! An inner loop's count may differ in each iteration of the loops around it. So this steps those
//! loops by their closed forms, and asks in each iteration which inner loops are reached. It stops
//! where it cannot tell, so a loop's visits are always the true first ones, with none left out.

use index_vec::{IndexVec, index_vec};

use super::reach::Walker;
use super::{Condition, Induction, Nest, Run, ScopeId, Value};
use crate::bytecode::{Function, Register};

const MAX_VISITS: usize = 12;
/// Each iteration walks the loop's code, so these two keep the time linear in the function's size.
const MAX_ITERATIONS: u32 = 32;
const MAX_DEPTH: usize = 6;

#[derive(Clone, Default)]
pub struct Visits {
    pub first: Vec<Visit>,
    /// There may be others after these.
    pub is_cut: bool,
}

/// One iteration of the loop directly around a loop, or the call itself for an outermost one.
#[derive(Clone)]
pub struct Visit {
    /// Of each enclosing loop, outermost first.
    pub iterations: Vec<u32>,
    pub is_reached: Option<bool>,
    /// By each of the loop's counts, if it is reached.
    pub trips: Vec<Option<u64>>,
    /// The counts' conditions that were not shown to hold: false ones, and undecided ones.
    unmet: Vec<(Condition, Option<bool>)>,
}

impl Visits {
    pub fn is_never_reached(&self) -> bool {
        !self.is_cut && self.first.iter().all(|visit| visit.is_reached == Some(false))
    }

    /// The visit with every enclosing loop in iteration 0.
    pub fn at_start(&self) -> Option<&Visit> {
        self.first.first().filter(|visit| visit.iterations.iter().all(|&n| n == 0))
    }

    pub fn is_skipped_at_start(&self) -> bool {
        match self.at_start() {
            Some(visit) => visit.is_reached == Some(false),
            None => !self.first.is_empty() || !self.is_cut,
        }
    }

    /// Whether one of the counts' conditions holds whenever the loop is reached.
    pub fn holds(&self, condition: Condition) -> Option<bool> {
        let mut holds = (!self.is_cut && !self.is_never_reached()).then_some(true);
        for visit in &self.first {
            match visit.unmet.iter().find(|(unmet, _)| *unmet == condition) {
                Some((_, Some(false))) if visit.is_reached == Some(true) => return Some(false),
                Some(_) => holds = None,
                None => {}
            }
        }
        holds
    }
}

pub fn find(
    function: &Function,
    nest: &Nest,
    induction: &Induction,
    arguments: &[(Register, Value)],
) -> IndexVec<ScopeId, Visits> {
    let mut stepper = Stepper {
        nest,
        induction,
        walker: Walker::new(function, nest),
        run: Run::new(&induction.terms, arguments),
        iterations: Vec::new(),
        spent: index_vec![0; nest.scopes.len()],
        visits: index_vec![Visits::default(); nest.scopes.len()],
    };
    for (id, is_reached) in stepper.walker.walk(None, &induction.decisions, &stepper.run).inner {
        // What is said of an outermost loop is said of the calls that reach it.
        stepper.visit(id, Some(nest.enters_midway || is_reached != Some(false)));
    }
    stepper.visits
}

struct Stepper<'a> {
    nest: &'a Nest,
    induction: &'a Induction,
    walker: Walker<'a>,
    run: Run<'a>,
    iterations: Vec<u32>,
    /// How many iterations of each loop have been walked.
    spent: IndexVec<ScopeId, u32>,
    visits: IndexVec<ScopeId, Visits>,
}

impl Stepper<'_> {
    fn visit(&mut self, id: ScopeId, is_reached: Option<bool>) {
        let visits = &mut self.visits[id];
        visits.is_cut |= visits.first.len() == MAX_VISITS;
        if !visits.is_cut {
            let counts = || self.induction.loops[id].counts.iter().flatten();
            let trips = counts().map(|count| self.run.trips(&count.trips));
            let conditions = counts().flat_map(|count| count.trips.conditions.all());
            let judged = conditions.map(|&condition| (condition, self.run.holds(condition)));
            let may_run = is_reached != Some(false);
            visits.first.push(Visit {
                iterations: self.iterations.clone(),
                is_reached,
                trips: trips.map(|trips| trips.filter(|_| is_reached == Some(true))).collect(),
                unmet: judged.filter(|&(_, holds)| may_run && holds != Some(true)).collect(),
            });
        }
        let is_whole = match is_reached {
            Some(true) => self.nest.scopes[id].inner.is_empty() || self.step_through(id),
            Some(false) => true,
            None => false,
        };
        if !is_whole {
            for inner in self.nest.descendants(id) {
                self.visits[inner].is_cut = true;
            }
        }
    }

    /// Says whether it came to the loop's end.
    fn step_through(&mut self, id: ScopeId) -> bool {
        let facts = &self.induction.loops[id];
        let sequence = |phi| facts.values[phi].outcome.as_ref().ok();
        let mut sequences: Vec<_> = facts.entries.iter().map(|(phi, _)| sequence(phi)).collect();
        for n in 0.. {
            if self.spent[id] == MAX_ITERATIONS || self.iterations.len() == MAX_DEPTH {
                break;
            }
            self.spent[id] += 1;
            for ((phi, entry), sequence) in facts.entries.iter().zip(&mut sequences) {
                let value = sequence.and_then(|claim| self.run.value_at(claim, n.into()));
                // A guard that has failed once ends the claim.
                *sequence = sequence.filter(|_| value.is_some());
                self.run.set(*phi, if n == 0 { self.run.value(entry) } else { value });
            }
            let walk = self.walker.walk(Some(id), &facts.decisions, &self.run);
            self.iterations.push(n);
            for (inner, is_reached) in walk.inner {
                // The pass that only fails the exit test is no iteration to the programmer.
                if (is_reached, walk.repeats) != (Some(false), Some(false)) {
                    self.visit(inner, is_reached);
                }
            }
            self.iterations.pop();
            if walk.repeats != Some(true) {
                return walk.repeats == Some(false);
            }
        }
        false
    }
}
