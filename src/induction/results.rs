//! What the analysis found.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::decisions::Decisions;
use super::{
    Analyzer, Claim, Condition, Conditions, Count, Entry, LoopKind, Outcome, Range, ScopeId, Term,
    Terms, Total, Unknown,
};
use crate::graph::NodeId;

#[derive(Default)]
pub struct Induction {
    pub terms: Terms,
    pub loops: IndexVec<ScopeId, LoopFacts>,
    /// Of the code outside all loops.
    pub(super) decisions: Decisions,
}

pub struct LoopFacts {
    pub kind: LoopKind,
    /// Plainest first. Each is true under its own conditions.
    pub counts: Result<Vec<Count>, Unknown>,
    pub total: Option<Total>,
    /// The members of each component that holds a header phi.
    pub cycles: Vec<Vec<NodeId>>,
    pub(super) values: FxHashMap<NodeId, ValueFacts>,
    /// What each header phi is in iteration 0, which is how inner loops are evaluated.
    pub(super) entries: Vec<(NodeId, Claim)>,
    pub(super) decisions: Decisions,
}

pub struct ValueFacts {
    pub outcome: Outcome,
    /// An index into `cycles`.
    pub cycle: Option<usize>,
    pub range: Option<Range>,
    /// When the loop ends, if it has one exit and the value is computed on the way there.
    pub last: Option<Claim>,
}

impl LoopFacts {
    pub fn value(&self, node: NodeId) -> Option<&ValueFacts> {
        self.values.get(&node)
    }

    pub fn plainest(&self) -> Option<&Count> {
        self.counts.as_ref().ok()?.first()
    }
}

impl Analyzer<'_> {
    pub(super) fn conclude(
        &mut self,
        id: ScopeId,
        components: Vec<Vec<NodeId>>,
        mut counts: Result<Vec<Count>, Unknown>,
    ) -> LoopFacts {
        let (nest, scope) = (self.nest, &self.nest.scopes[id]);
        let tests_flag = |count: &Count| matches!(self.terms[count.counter], Term::WrapAround(..));
        let kind = match counts.iter().flatten().any(tests_flag) {
            true => LoopKind::SinglePass,
            false => LoopKind::of(scope, nest, self.function),
        };
        let missing = self.missing_paths(id);
        for count in counts.iter_mut().flatten() {
            count.trips.conditions.extend(&missing, &self.terms);
            if let Entry::Certain(given) = &mut count.entry {
                given.extend(&missing, &self.terms);
            }
            // For-in passes over a key that has been deleted.
            count.is_exact &= kind != LoopKind::ForIn;
            if !count.is_exact {
                count.departures = self.departures(scope, kind, count.test);
            }
        }
        let count = counts.as_ref().ok().map(|counts| &counts[0]);

        let (mut values, mut cycles, mut entries) = (FxHashMap::default(), Vec::new(), Vec::new());
        for members in components {
            let is_own_phi =
                |node: &NodeId| nest.is_header_phi(*node) && nest.owner(*node) == Some(id);
            let cycle = members.iter().any(is_own_phi).then_some(cycles.len());
            for &node in &members {
                let facts = ValueFacts { cycle, ..self.value_facts(id, node, count, &missing) };
                if is_own_phi(&node) && (!scope.suspends || self.sees_across_suspends()) {
                    entries.push((node, self.entry_value(id, node)));
                    let limits =
                        facts.outcome.as_ref().ok().and_then(|it| self.limits_within(it, count));
                    self.known.ranges.extend(limits.map(|limits| (Term::Outer(node), limits)));
                }
                values.insert(node, facts);
            }
            cycles.extend(cycle.map(|_| members));
        }
        LoopFacts {
            kind,
            counts,
            total: None,
            cycles,
            values,
            entries,
            decisions: Decisions::default(),
        }
    }

    fn value_facts(
        &mut self,
        id: ScopeId,
        node: NodeId,
        count: Option<&Count>,
        missing: &Conditions,
    ) -> ValueFacts {
        let mut outcome = self.outcomes[&node].clone();
        let (mut range, mut last) = (None, None);
        if let Ok(claim) = &mut outcome {
            claim.term = self.settle(claim.term, &mut claim.conditions);
            claim.conditions.extend(missing, &self.terms);
            self.prune(claim, count);
            if let Some(count) = count {
                range = self.range(claim, count);
                let is_computed = self.nest.owner(node) == Some(id)
                    && node < count.test.branch
                    && self.exits.dominates(node, count.test.branch);
                if count.test.is_only_exit && is_computed {
                    last = self.last_value(claim, count);
                }
            }
        }
        ValueFacts { outcome, cycle: None, range, last }
    }

    /// A path that the graph lacks could change any value in or after it.
    fn missing_paths(&self, id: ScopeId) -> Conditions {
        let outermost = self.nest.scopes[id].outermost;
        let mut conditions = Conditions::default();
        if self.hazards.first_never_ran.is_some_and(|at| at <= self.nest.scopes[outermost].end) {
            conditions.insert(Condition::NeverRanStaysSo, &self.terms);
        }
        if self.function.handlers_missing {
            conditions.insert(Condition::NothingThrows, &self.terms);
        }
        conditions
    }
}
