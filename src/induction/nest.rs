//! The loops that the builder entered, which of them holds each node, and what each one reads.
//!
//! A loop here is its whole range of bytecode. That is more than its natural loop: in
//! `if (found) return i + 1`, the addition cannot reach the back edge, yet it is still a function of
//! the iteration. The graph alone cannot tell, since V8 leaves some exits unmarked, so this listens
//! to the builder.

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Analysis;
use crate::builder::{self, BuildError, BuildOptions, Event, Step};
use crate::bytecode::{Function, InstructionId, Opcode, Register};
use crate::graph::{Graph, NodeId, Operator};

index_vec::define_index_type! {
    /// In order of building, so outer loops come first. With OSR, a loop may be built twice.
    pub struct ScopeId = u32;
}

pub struct Nest {
    pub graph: Graph,
    pub scopes: IndexVec<ScopeId, Scope>,
    /// The first register, other than the accumulator, that held each node.
    pub registers: FxHashMap<NodeId, Register>,
    /// It is an OSR graph.
    pub(super) enters_midway: bool,
    /// Feedback or a missing handler table has left some of the function out of the graph.
    pub(super) lacks_paths: bool,
    /// The registers that the graph starts as `undefined` only by a guess.
    pub(super) may_be_new_target: Vec<Register>,
    /// What was stored when a generator suspended, by the node that restores it.
    pub(super) stored: FxHashMap<NodeId, NodeId>,
    owners: IndexVec<NodeId, Option<ScopeId>>,
}

pub struct Scope {
    /// The `Loop` node.
    pub node: NodeId,
    pub header: InstructionId,
    /// The last `JumpLoop`.
    pub end: InstructionId,
    pub parent: Option<ScopeId>,
    pub outermost: ScopeId,
    /// The `Loop` nodes of the loops directly inside it.
    pub inner: Vec<NodeId>,
    /// It holds a `yield` or an `await`.
    pub suspends: bool,
    /// In order, and without those of inner loops.
    pub nodes: Vec<NodeId>,
    pub reads: Vec<Read>,
    last_descendant: ScopeId,
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub instruction: InstructionId,
    pub register: Register,
    pub node: NodeId,
}

impl Nest {
    pub fn build(
        function: &Function,
        analysis: &Analysis,
        options: &BuildOptions,
    ) -> Result<Self, BuildError> {
        let mut listener = Listener::default();
        let graph = builder::build(function, analysis, options, &mut |event| {
            listener.hear(event, function, analysis)
        })?;
        let is_cut = graph.nodes.iter().any(|node| node.operator == Operator::Deoptimize);
        Ok(Self {
            enters_midway: options.osr.is_some(),
            lacks_paths: is_cut || function.handlers_missing,
            may_be_new_target: may_be_new_target(function, analysis, options),
            ..listener.finish(graph)
        })
    }

    /// The innermost loop that holds a node.
    pub fn owner(&self, node: NodeId) -> Option<ScopeId> {
        self.owners[node]
    }

    /// Whether `inner` is `outer` or lies within it. None is the function itself.
    pub fn encloses(&self, outer: Option<ScopeId>, inner: Option<ScopeId>) -> bool {
        outer.is_none_or(|outer| {
            inner.is_some_and(|inner| (outer..=self.scopes[outer].last_descendant).contains(&inner))
        })
    }

    /// The loops directly inside a loop, or the outermost ones, in order.
    pub fn children(&self, parent: Option<ScopeId>) -> impl Iterator<Item = ScopeId> {
        let all = parent.map_or(0..self.scopes.len(), |id| self.span_within(id));
        let next = |&child: &usize| Some(self.scopes.get(child)?.last_descendant.index() + 1);
        let children = std::iter::successors(Some(all.start), next);
        children.take_while(move |child| all.contains(child)).map(ScopeId::new)
    }

    pub fn descendants(&self, id: ScopeId) -> impl Iterator<Item = ScopeId> + use<> {
        self.span_within(id).map(ScopeId::new)
    }

    fn span_within(&self, id: ScopeId) -> std::ops::Range<usize> {
        id.index() + 1..self.scopes[id].last_descendant.index() + 1
    }

    pub fn is_header_phi(&self, node: NodeId) -> bool {
        let node = &self.graph[node];
        node.operator == Operator::Phi && self.graph[node.controls()[0]].operator == Operator::Loop
    }
}

/// `new.target` is in a register that is read and never written, unless it is known to be elsewhere.
fn may_be_new_target(
    function: &Function,
    analysis: &Analysis,
    options: &BuildOptions,
) -> Vec<Register> {
    let mut candidates: Vec<_> = builder::new_target_candidates(analysis).collect();
    let is_known = function.facts.is_some()
        || options.new_target.is_some()
        || builder::inferred_new_target(function, analysis).is_some();
    if candidates.is_empty() || is_known || options.osr.is_some() {
        return Vec::new();
    }
    let written: FxHashSet<_> = function.code.iter().flat_map(|at| at.writes()).collect();
    candidates.retain(|register| !written.contains(register));
    candidates
}

#[derive(Default)]
struct Listener {
    scopes: IndexVec<ScopeId, Scope>,
    registers: FxHashMap<NodeId, Register>,
    /// For now, where each node was made.
    owners: IndexVec<NodeId, Option<ScopeId>>,
    inside: Option<ScopeId>,
    visiting: Option<InstructionId>,
    /// What the last instruction read, if it was a suspend.
    suspended: FxHashMap<Register, NodeId>,
    stored: FxHashMap<NodeId, NodeId>,
}

impl Listener {
    fn hear(&mut self, event: Event, function: &Function, analysis: &Analysis) {
        let opcode = self.visiting.map(|at| function.code[at].opcode());
        match event {
            Event::Visit(instruction) => {
                self.move_to(Some(instruction));
                self.visiting = Some(instruction);
                if opcode != Some(Opcode::SuspendGenerator) {
                    self.suspended = FxHashMap::default();
                }
            }
            Event::Read { register, node } => {
                self.name(node, register);
                if opcode == Some(Opcode::SuspendGenerator) {
                    self.suspended.insert(register, node);
                }
                if let (Some(inside), Some(instruction)) = (self.inside, self.visiting) {
                    self.scopes[inside].reads.push(Read { instruction, register, node });
                }
            }
            Event::Bind { register, node } => {
                self.name(node, register);
                if opcode == Some(Opcode::ResumeGenerator) {
                    self.stored.extend(self.suspended.get(&register).map(|&value| (node, value)));
                }
            }
            Event::LoopEntered { header, node } => {
                self.move_to(Some(header));
                let id = analysis.loops.headed_by(header).expect("the builder entered this loop");
                let entered = &analysis.loops.all[id];
                let mut outermost = self.scopes.next_idx();
                if let Some(parent) = self.inside {
                    self.scopes[parent].inner.push(node);
                    outermost = self.scopes[parent].outermost;
                }
                self.inside = Some(self.scopes.push(Scope {
                    outermost,
                    inner: Vec::new(),
                    node,
                    header,
                    end: entered.end,
                    parent: self.inside,
                    suspends: !entered.resume_targets.is_empty(),
                    nodes: Vec::new(),
                    reads: Vec::new(),
                    last_descendant: self.scopes.next_idx(),
                }));
            }
            Event::Settled { step, environment, node_count } => {
                self.move_to(step.instruction());
                self.owners.resize(node_count, self.inside);
                // A Merge is made at its first jump, and belongs where the jump lands.
                if let Step::Merge(_) = step {
                    self.owners[environment.control] = self.inside;
                }
            }
            _ => {}
        }
    }

    fn name(&mut self, node: NodeId, register: Register) {
        if register != Register::ACCUMULATOR {
            self.registers.entry(node).or_insert(register);
        }
    }

    fn move_to(&mut self, instruction: Option<InstructionId>) {
        while let Some(inside) = self.inside {
            let last = self.scopes.last_idx();
            let scope = &mut self.scopes[inside];
            if instruction.is_some_and(|at| (scope.header..=scope.end).contains(&at)) {
                return;
            }
            scope.last_descendant = last;
            self.inside = scope.parent;
        }
    }

    fn finish(self, graph: Graph) -> Nest {
        let Self { mut scopes, mut registers, stored, mut owners, .. } = self;
        for (id, node) in graph.nodes.iter_enumerated() {
            use Operator::*;
            owners[id] = match node.operator {
                Parameter | NumberConstant | HeapConstant => None,
                Phi | LoopExitValue => owners[node.controls()[0]],
                LoopExit => owners[node.controls()[1]].and_then(|left| scopes[left].parent),
                _ => owners[id],
            };
            // With OSR, nothing else names the value that a phi starts with.
            if node.operator == Phi
                && graph[node.values()[0]].operator == OsrValue
                && let Some(&register) = registers.get(&id)
            {
                registers.entry(node.values()[0]).or_insert(register);
            }
            if let Some(owner) = owners[id] {
                scopes[owner].nodes.push(id);
            }
        }
        Nest {
            graph,
            scopes,
            registers,
            enters_midway: false,
            lacks_paths: false,
            may_be_new_target: Vec::new(),
            stored,
            owners,
        }
    }
}
