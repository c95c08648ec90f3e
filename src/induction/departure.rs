//! The other ways out of a loop, which make its count an upper bound, as the programmer wrote them.

use super::nest::Scope;
use super::{Analyzer, ExitTest, LoopKind};
use crate::bytecode::{Instruction, InstructionId, Opcode};
use crate::graph::{NodeId, Operator};

const MAX_NAMED: usize = 3;
/// How far from a branch the `return` or `break` that it guards is sought.
const LONGEST_ARM: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    pub way: Way,
    pub at: InstructionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Part of the loop's own condition.
    Condition,
    /// A for-in or for-of loop has no more to visit.
    Exhausted,
    Break,
    /// To a label, or to a `finally` block.
    Jump,
    Return,
    Throw,
    /// A branch that leads to one of those, by a longer way.
    Test,
    /// An exception that is caught outside the loop.
    Caught,
    Suspend,
    /// For-in passes over a key that has been deleted.
    DeletedKey,
}

/// The first few, in order.
#[derive(Clone, Debug, Default)]
pub struct Departures {
    pub first: Vec<Departure>,
    pub has_more: bool,
}

impl Analyzer<'_> {
    pub(super) fn departures(&self, scope: &Scope, kind: LoopKind, test: ExitTest) -> Departures {
        let (graph, code) = (&self.nest.graph, &self.function.code);
        let mut all = Vec::new();
        if scope.suspends {
            // The graph has no natural loop to leave here, so the bytecode must tell.
            let body = (scope.header.index()..scope.end.index()).map(InstructionId::new);
            let others = body.filter(|&at| Some(at) != graph[test.branch].origin);
            let named = others.filter_map(|at| Some(Departure { way: way(&code[at], scope)?, at }));
            // Each resume is followed by a throw and a return that the programmer did not write.
            for departure in named {
                all.push(departure);
                if departure.way == Way::Suspend {
                    break;
                }
            }
        } else {
            let edges = self.exits.edges(scope).iter().filter(|edge| edge.from != test.branch);
            all.extend(edges.filter_map(|edge| self.departure(edge.from, edge.to, scope)));
        }
        if kind == LoopKind::ForIn {
            let next = scope.nodes.iter().find(|&&it| graph[it].operator == Operator::JSForInNext);
            let at = next.and_then(|&next| graph[next].origin);
            all.extend(at.map(|at| Departure { way: Way::DeletedKey, at }));
        }
        if matches!(kind, LoopKind::ForIn | LoopKind::ForOf) {
            for departure in all.iter_mut().filter(|it| it.way == Way::Condition) {
                departure.way = Way::Exhausted;
            }
            // V8 catches what a for-of loop throws, only to close the iterator.
            if kind == LoopKind::ForOf && all.iter().any(|it| it.way != Way::Caught) {
                all.retain(|it| it.way != Way::Caught);
            }
        }
        all.sort_by_key(|departure| (departure.way == Way::Caught, departure.at));
        all.dedup_by(|a, b| a == b || a.way == Way::Caught && b.way == Way::Caught);
        let has_more = all.len() > MAX_NAMED;
        all.truncate(MAX_NAMED);
        Departures { first: all, has_more }
    }

    fn departure(&self, from: NodeId, to: NodeId, scope: &Scope) -> Option<Departure> {
        let (graph, code) = (&self.nest.graph, &self.function.code);
        let at = graph[from].origin?;
        if graph[to].operator == Operator::IfException {
            return Some(Departure { way: Way::Caught, at });
        }
        // The builder makes the arm that jumps straight after the branch.
        let start = match code[at].target() {
            Some(target) if to == from + 1 && target > scope.end => Some(at),
            Some(target) if to == from + 1 => Some(target),
            Some(_) => Some(at + 1),
            None => None,
        };
        let arm = start.into_iter().flat_map(|start| (0..LONGEST_ARM).map(move |by| start + by));
        let end = arm.take_while(|&it| it <= scope.end).find(|&it| {
            code[it].targets().next().is_some() || !code[it].opcode().flow().falls_through()
        });
        let named = end.and_then(|at| Some(Departure { way: way(&code[at], scope)?, at }));
        named.or(Some(Departure { way: Way::Test, at }))
    }
}

/// How an instruction leaves a loop, if it does.
fn way(instruction: &Instruction, scope: &Scope) -> Option<Way> {
    let out = instruction.target().filter(|&target| target > scope.end);
    Some(match instruction.opcode() {
        Opcode::Return => Way::Return,
        Opcode::Throw | Opcode::ReThrow => Way::Throw,
        Opcode::SuspendGenerator => Way::Suspend,
        Opcode::Jump if out? == scope.end + 1 => Way::Break,
        Opcode::Jump => Way::Jump,
        _ => out.map(|_| Way::Condition)?,
    })
}
