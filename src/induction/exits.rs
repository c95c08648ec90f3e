//! How control leaves a loop, and which of its tests every iteration must pass.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::nest::{Nest, Scope};
use crate::bytecode::{Function, Instruction, InstructionId, Opcode};
use crate::graph::placement::{BlockId, LoopId, Placement};
use crate::graph::{Family, NodeId, Operator};

/// A loop may have any number of tests, and each costs a pass over the loop.
const MAX_TESTS: usize = 4;

pub struct Exits {
    placement: Placement,
    /// The edges that leave each natural loop, other than for a failed hole check.
    edges: IndexVec<LoopId, Vec<Edge>>,
    has_positions: bool,
}

/// From the last node of a block to the first of another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
}

/// A branch that leaves the loop on one side, and that every path to the back edge passes.
#[derive(Clone, Copy, Debug)]
pub struct ExitTest {
    pub branch: NodeId,
    pub stays_if: bool,
    /// The iteration that fails it has entered the body, as in `do … while`.
    pub follows_body: bool,
    pub is_only_exit: bool,
    /// Another exit may end the loop before its body, as in `while (f() && i < 10)`.
    pub shares_condition: bool,
    /// No inner loop runs in the iteration that fails it.
    pub guards_inner_loops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    Plain,
    ForIn,
    ForOf,
    /// It runs once. V8 puts one inside a `for` whose `let` is captured.
    SinglePass,
}

impl Exits {
    pub fn new(nest: &Nest, function: &Function) -> Self {
        let placement = Placement::new(&nest.graph);
        let mut edges = index_vec![Vec::new(); placement.loops.len()];
        for block in placement.blocks.iter().filter(|it| !is_hole_check(it.tail, nest, function)) {
            for &target in &block.successors {
                let around =
                    std::iter::successors(block.innermost_loop, |&id| placement.loops[id].parent);
                for left in around.take_while(|&id| !placement.loops[id].contains(target)) {
                    edges[left].push(Edge { from: block.tail, to: placement.blocks[target].head });
                }
            }
        }
        Self { placement, edges, has_positions: function.has_positions() }
    }

    pub fn edges(&self, scope: &Scope) -> &[Edge] {
        self.placement.loop_of(scope.node).map_or(&[], |id| &self.edges[id])
    }

    /// In the order in which they run. None if the back edge is dead.
    pub fn tests(&self, scope: &Scope, nest: &Nest, function: &Function) -> Option<Vec<ExitTest>> {
        if scope.suspends {
            return Some(self.leading_test(scope, nest, function).into_iter().collect());
        }
        let &back_edge = nest.graph[scope.node].controls().get(1)?;
        let id = self.placement.loop_of(scope.node)?;
        let natural = &self.placement.loops[id];
        let owned = scope.nodes.iter().copied();
        let tests = owned.filter(|&node| nest.graph[node].operator == Operator::Branch).filter_map(
            |branch| {
                let successors = &self.placement.blocks[self.placement.block_of(branch)].successors;
                let stays = |block: &&BlockId| natural.contains(**block);
                let stay = *successors.iter().find(stays)?;
                let is_test = !successors.iter().all(|block| stays(&block))
                    && self.dominates(branch, back_edge)
                    && !is_hole_check(branch, nest, function);
                is_test.then(|| ExitTest {
                    branch,
                    stays_if: nest.graph[self.placement.blocks[stay].head].operator
                        == Operator::IfTrue,
                    follows_body: self.follows_body(branch, scope, nest, function),
                    is_only_exit: self.edges[id].len() == 1,
                    shares_condition: self.shares_condition(branch, scope, nest, function),
                    guards_inner_loops: scope.inner.iter().all(|&inner| {
                        self.placement.dominates(stay, self.placement.block_of(inner))
                    }),
                })
            },
        );
        Some(tests.take(MAX_TESTS).collect())
    }

    /// A suspend returns, and its resume enters past the loop's tests, so the graph's dominators say
    /// nothing here. A test that the header runs straight into is still passed by every iteration.
    fn leading_test(&self, scope: &Scope, nest: &Nest, function: &Function) -> Option<ExitTest> {
        let leaves_line = |at: &Instruction| {
            at.targets().next().is_some() || at.opcode() == Opcode::SuspendGenerator
        };
        let at =
            scope.header + function.code[scope.header..scope.end].iter().position(leaves_line)?;
        let stays_if = match function.code[at].opcode() {
            Opcode::JumpIfFalse | Opcode::JumpIfToBooleanFalse => true,
            Opcode::JumpIfTrue | Opcode::JumpIfToBooleanTrue => false,
            _ => return None,
        };
        let is_it = |&node: &NodeId| {
            nest.graph[node].operator == Operator::Branch && nest.graph[node].origin == Some(at)
        };
        let branch = scope.nodes.iter().copied().find(is_it)?;
        let later =
            &function.handlers[function.handlers.partition_point(|it| it.start < scope.header)..];
        let may_skip =
            later.iter().take_while(|it| it.start <= at).any(|it| it.target <= scope.end);
        (function.code[at].target()? > scope.end && !may_skip).then(|| ExitTest {
            branch,
            stays_if,
            follows_body: self.follows_body(branch, scope, nest, function),
            is_only_exit: false,
            shares_condition: self.shares_condition(branch, scope, nest, function),
            guards_inner_loops: true,
        })
    }

    /// Whether `first` has been computed whenever `then` is reached.
    pub fn dominates(&self, first: NodeId, then: NodeId) -> bool {
        self.placement.dominates(self.placement.block_of(first), self.placement.block_of(then))
    }

    fn shares_condition(
        &self,
        test: NodeId,
        scope: &Scope,
        nest: &Nest,
        function: &Function,
    ) -> bool {
        if is_do_while(scope, function) {
            return false;
        }
        // `a || false` leaves by a jump of its own, which unlike a `break` is no statement.
        let is_bare_jump = |at: InstructionId| {
            let jump = &function.code[at];
            (jump.opcode() == Opcode::Jump && jumps_out(at, scope, function))
                && (self.has_positions && jump.position.is_none())
        };
        let is_condition = |(branch, at): (NodeId, InstructionId)| {
            branch != test && (jumps_out(at, scope, function) || is_bare_jump(at + 1))
        };
        let is_other =
            |&from: &NodeId| from != test && nest.graph[from].operator == Operator::Branch;
        let edges = if scope.suspends { &[] } else { self.edges(scope) };
        let first_other = edges.iter().map(|edge| edge.from).filter(is_other).min();
        // A leading `break` may have a condition in several parts, as a loop's own may.
        let is_leading_break = |branch: NodeId| {
            nest.graph[branch].origin.is_some_and(|at| !jumps_out(at, scope, function))
                && !self.follows_body(branch, scope, nest, function)
        };
        branches(scope, nest).any(is_condition)
            || first_other.is_some_and(|other| is_leading_break(other) || is_leading_break(test))
    }

    /// Bytecode does not say where a body begins. A loop's own condition jumps straight out, and
    /// follows the body only in a `do … while`. A `break` follows it, unless it is the first thing in
    /// a loop that does more and has no condition.
    fn follows_body(
        &self,
        branch: NodeId,
        scope: &Scope,
        nest: &Nest,
        function: &Function,
    ) -> bool {
        let graph = &nest.graph;
        if graph[branch].origin.is_some_and(|at| jumps_out(at, scope, function)) {
            return is_do_while(scope, function);
        }
        if branches(scope, nest).any(|(_, at)| jumps_out(at, scope, function)) {
            return true;
        }
        let mut tested = FxHashSet::default();
        let mut pending = vec![branch];
        while let Some(node) = pending.pop() {
            if node > scope.node && !nest.is_header_phi(node) && tested.insert(node) {
                pending.extend(graph[node].values());
                // A `?:` within the test takes in the branch that chooses.
                if graph[node].operator == Operator::Phi {
                    let chooser = self.placement.immediate_dominator(self.placement.block_of(node));
                    pending.extend(chooser.map(|block| self.placement.blocks[block].tail));
                }
            }
        }
        let natural = self.placement.loop_of(scope.node);
        let is_work = |node: &NodeId| {
            let operator = graph[*node].operator;
            let computes = matches!(operator.family(), Family::JavaScript | Family::Speculative);
            (computes && operator != Operator::JSStackCheck && !tested.contains(node))
                && self.placement.loop_of(*node) == natural
        };
        let first = scope.nodes.iter().copied().find(is_work);
        first.is_none_or(|first| first < branch)
            || scope.inner.first().is_some_and(|&inner| inner < branch)
    }
}

/// A loop's own branches, each with its instruction.
fn branches(scope: &Scope, nest: &Nest) -> impl Iterator<Item = (NodeId, InstructionId)> {
    let own = scope.nodes.iter().filter(|&&node| nest.graph[node].operator == Operator::Branch);
    own.filter_map(|&branch| Some((branch, nest.graph[branch].origin?)))
}

fn jumps_out(at: InstructionId, scope: &Scope, function: &Function) -> bool {
    function.code[at].target().is_some_and(|to| to > scope.end)
}

fn is_do_while(scope: &Scope, function: &Function) -> bool {
    let last = scope.end - 1;
    // `while (i++ < n);` has the same bytecode as a `do … while`, but only one statement.
    let positions = function.code[scope.header..scope.end].iter().filter_map(|at| at.position);
    let is_bare = || positions.filter(|at| at.is_statement).take(2).count() == 1;
    function.code[last].opcode() != Opcode::Jump && jumps_out(last, scope, function) && !is_bare()
}

/// Such a branch leaves the loop only to throw, as any operation may.
fn is_hole_check(branch: NodeId, nest: &Nest, function: &Function) -> bool {
    use Opcode::{ThrowReferenceErrorIfHole, ThrowSuperNotCalledIfHole};
    let node = &nest.graph[branch];
    let checks = |at: InstructionId| {
        matches!(function.code[at].opcode(), ThrowReferenceErrorIfHole | ThrowSuperNotCalledIfHole)
    };
    node.operator == Operator::Branch && node.origin.is_some_and(checks)
}

impl LoopKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "loop",
            Self::ForIn => "for-in loop",
            Self::ForOf => "for-of loop",
            Self::SinglePass => "single-pass loop",
        }
    }

    pub(super) fn of(scope: &Scope, nest: &Nest, function: &Function) -> Self {
        /// How far from the header the instructions that set up and step an iterator lie.
        const REACH: usize = 10;
        if scope.nodes.iter().any(|&node| nest.graph[node].operator == Operator::JSForInNext) {
            return Self::ForIn;
        }
        // V8 fetches `next`, clears a `done` flag, and sets the flag again as each iteration starts.
        let (before, body) = function.code.raw.split_at(scope.header.index());
        let fetches_next = before.iter().rev().take(REACH).any(|at| {
            let name = at.constant().and_then(|id| function.constants.get(&id)?.string());
            at.opcode() == Opcode::GetNamedProperty && name == Some("next")
        });
        let steps =
            |at: &Instruction| matches!(at.opcode(), Opcode::CallProperty0 | Opcode::ForOfNext);
        let starts_so = body[0].opcode() == Opcode::LdaTrue && body.iter().take(REACH).any(steps);
        if fetches_next && starts_so { Self::ForOf } else { Self::Plain }
    }
}
