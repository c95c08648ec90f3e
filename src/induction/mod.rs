//! Induction variables: each value in a loop as a closed form in the iteration `n`.
//!
//! This is Android ART's `HInductionVarAnalysis`, after Gerlek, Stoltz and Wolfe's "Beyond Induction
//! Variables", on TurboFan's graph. V8's own `LoopVariableOptimizer` knows only `phi ± constant`.
//!
//! Loops are visited outer first. Tarjan's algorithm gives the components of a loop's value edges,
//! operands first. A lone node gets a *transfer* from its operands' classes, and a cycle through a
//! header phi gets a *solver*. Then the exit tests give trip counts, and those give ranges
//! and the totals over a nest. A [`Call`] says what all that comes to for particular arguments.
//!
//! ```text
//!   for (let i = 0; i < a0; i += 3) f(2 * i);
//!
//!   { Phi, JSAdd }   solver     3·n, and 3·n + 3
//!   JSMultiply       transfer   6·n
//!   JSLessThan       count      max(0, trunc((a0 + 2) / 3)) trips, if a0 is a safe integer
//! ```
//!
//! The great departure from ART is that every result is a [`Claim`], with the conditions under which
//! it is true of JavaScript. The others are noted in the modules that make them.

mod algebra;
mod components;
mod condition;
mod cycle;
mod decisions;
mod departure;
mod evaluate;
mod exits;
mod hazards;
mod idiom;
mod intern;
mod interval;
mod limits;
mod nest;
mod operation;
mod outcome;
mod outside;
mod range;
mod reach;
mod results;
mod run;
mod steady;
mod sum;
mod suspend;
mod term;
#[cfg(test)]
mod tests;
mod total;
mod transfer;
mod trips;
mod value;
mod verdict;
mod visits;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

pub use condition::{Claim, Condition, Conditions, Domain};
pub use departure::{Departures, Way};
pub use exits::LoopKind;
pub use nest::{Nest, Read, ScopeId};
pub use operation::{binary, is_key_count, name_in};
pub use outcome::{Cause, Outcome, Unknown};
pub use range::Range;
pub use results::{Induction, LoopFacts};
pub use run::Run;
pub use sum::{Sum, TermId};
pub use term::{LoopClass, MathOp, Term, Terms};
pub use total::Total;
pub use trips::{Count, Entry, Relation};
pub use value::{JsOp, MAX_SAFE, Value, Width};
pub use verdict::{Call, Entered, Verdict};

use crate::bytecode::Function;
use crate::graph::{Detail, NodeId};
use evaluate::{Evaluator, Knowledge};
use exits::{ExitTest, Exits};
use hazards::Hazards;
use operation::{Action, Operation};

pub fn analyze(function: &Function, nest: &Nest, observe: &mut dyn FnMut(Event)) -> Induction {
    if nest.scopes.is_empty() {
        return Induction::default();
    }
    let mut analyzer = Analyzer {
        function,
        nest,
        exits: Exits::new(nest, function),
        hazards: Hazards::new(function, &nest.graph),
        observe,
        terms: Terms::default(),
        known: Knowledge::default(),
        outcomes: FxHashMap::default(),
        spelled: FxHashMap::default(),
        loops: IndexVec::new(),
    };
    for scope in nest.scopes.indices() {
        let facts = analyzer.visit_loop(scope);
        analyzer.loops.push(facts);
    }
    for scope in nest.scopes.indices() {
        analyzer.loops[scope].total = analyzer.total(scope);
        analyzer.loops[scope].decisions = analyzer.decisions(Some(scope));
    }
    let decisions = analyzer.decisions(None);
    Induction { terms: analyzer.terms, loops: analyzer.loops, decisions }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Entered(ScopeId),
    /// A component with a header phi, which a solver takes next.
    Cycle(Vec<NodeId>),
    Classified {
        node: NodeId,
        rule: Rule,
    },
    /// The loop's trip count has been sought, and its ranges found.
    Counted(ScopeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It is computed outside the loop.
    Outside,
    Transfer,
    /// It is what the back edge takes to a solved phi.
    Update,
    Unchanged,
    WrapAround,
    Ring,
    Adds,
    Sums,
    Multiplies,
    Reflects,
    Divides,
    Remainder,
    Xors,
    Toggles,
    Unsolved,
}

struct Analyzer<'a> {
    function: &'a Function,
    nest: &'a Nest,
    exits: Exits,
    hazards: Hazards,
    observe: &'a mut dyn FnMut(Event),

    terms: Terms,
    known: Knowledge,
    /// For the nodes of the loop being visited.
    outcomes: FxHashMap<NodeId, Outcome>,
    /// For nodes as inner loops see them.
    spelled: FxHashMap<NodeId, Claim>,
    loops: IndexVec<ScopeId, LoopFacts>,
}

impl Analyzer<'_> {
    fn visit_loop(&mut self, id: ScopeId) -> LoopFacts {
        let (nest, scope) = (self.nest, &self.nest.scopes[id]);
        (self.observe)(Event::Entered(id));
        self.outcomes = FxHashMap::default();

        let tests = self.exits.tests(scope, nest, self.function);
        let phis = scope.nodes.iter().copied().filter(|&node| nest.is_header_phi(node));
        let conditions = tests.iter().flatten().map(|test| nest.graph[test.branch].values()[0]);
        let roots: Vec<_> =
            phis.chain(scope.reads.iter().map(|read| read.node)).chain(conditions).collect();
        let inputs = |node| match nest.owner(node) == Some(id) {
            true => self.inputs(node),
            false => Vec::new(),
        };
        let components = components::components(&roots, &inputs);
        for members in &components {
            let is_own_phi = nest.owner(members[0]) == Some(id)
                && self.operation(members[0]).action == Action::HeaderPhi;
            if members.len() > 1 || is_own_phi {
                (self.observe)(Event::Cycle(members.clone()));
                self.solve(id, members);
            } else {
                self.classify(id, members[0]);
            }
        }

        let counts = tests
            .ok_or(Cause::NeverRepeats.at(scope.node))
            .and_then(|tests| self.count(id, &tests));
        (self.observe)(Event::Counted(id));
        self.conclude(id, components, counts)
    }

    fn classify(&mut self, scope: ScopeId, node: NodeId) {
        let is_own = self.nest.owner(node) == Some(scope);
        let outcome = match self.nest.graph[node].detail {
            _ if !is_own => self.operand(scope, node),
            Detail::ContextSlot { immutable: true, .. } => self.steady_load(scope, node, 0),
            _ => self.transfer(node, &self.operation(node), &mut |this, input| {
                this.operand(scope, input)
            }),
        };
        self.outcomes.insert(node, outcome);
        (self.observe)(Event::Classified {
            node,
            rule: if is_own { Rule::Transfer } else { Rule::Outside },
        });
    }

    /// A node's value as an instruction of the loop sees it.
    fn operand(&mut self, scope: ScopeId, node: NodeId) -> Outcome {
        match self.nest.owner(node) {
            Some(owner) if owner == scope => {
                self.outcomes.get(&node).cloned().unwrap_or(Err(Cause::Operator.at(node)))
            }
            Some(owner) if self.nest.encloses(Some(scope), Some(owner)) => {
                Err(Cause::InnerLoop.at(self.nest.scopes[owner].node))
            }
            _ => Ok(self.outside(node, Some(scope))),
        }
    }

    fn operation(&self, node: NodeId) -> Operation {
        match self.across_suspend(node) {
            Some(earlier) => Operation::copy(earlier),
            None => Operation::of(node, &self.nest.graph, self.function),
        }
    }

    /// The values that a node is computed from, whether or not the analysis knows how.
    fn inputs(&self, node: NodeId) -> Vec<NodeId> {
        self.across_suspend(node)
            .map_or_else(|| self.nest.graph[node].values().to_vec(), |earlier| vec![earlier])
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.terms, &self.known)
    }
}
