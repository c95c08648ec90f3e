//! Bytecode to a sea of nodes: TurboFan's `BytecodeGraphBuilder`.
//!
//! The builder interprets the bytecode once, in offset order, on nodes instead of values. Its
//! *environment* says which node each register holds, and which nodes end the effect and control
//! chains. A jump leaves the environment waiting at its target; environments that meet there are
//! merged, with a phi wherever a live register differs.
//!
//! ```text
//!   Ldar a0          acc: n2 Parameter       no node
//!   AddSmi [1]       acc: n9 JSAdd(n2, 1)    after a Checkpoint
//!   Star0            r0:  n9                 no node
//! ```
//!
//! V8 asks the heap for a few facts that no listing shows; [`BuildOptions`] states them instead.

mod assumptions;
mod environment;
mod forecast;
mod frame_state;
mod hints;
mod merge;
mod nodes;
mod osr;
mod runtime;
#[cfg(test)]
pub mod tests;
mod visit;

use std::collections::BTreeMap;

use bumpalo::Bump;
use index_vec::IndexVec;

pub use assumptions::*;
pub use environment::Environment;
pub use hints::{hint_choices, recorded_hint};

use crate::analysis::{Analysis, LoopId, RegisterSet};
use crate::bytecode::{Dialect, Function, Hint, Instruction, InstructionId, Offset, Register};
use crate::graph::{Detail, Graph, HeapObject, NodeId, Operator};

pub const MAX_NODES: usize = 2_000_000;
const MAX_ENVIRONMENT_BYTES: u64 = 1 << 30;

pub fn build(
    function: &Function,
    analysis: &Analysis,
    options: &BuildOptions,
    observe: &mut dyn FnMut(Event),
) -> Result<Graph, BuildError> {
    if forecast::environment_bytes(function, analysis) > MAX_ENVIRONMENT_BYTES {
        return Err(BuildError::TooManyEnvironments);
    }
    let arena = Bump::new();
    let mut builder = Builder::new(function, analysis, options, &arena, observe);
    let first = match options.osr {
        Some(offset) => builder.enter_at_loop(offset)?,
        None => builder.enter()?,
    };
    builder.visit_range(first, function.code.next_idx())?;
    let graph = builder.finish();
    #[cfg(test)]
    assert_eq!(crate::graph::verify::verify(&graph), Ok(()), "in {}", function.name);
    Ok(graph)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BuildOptions {
    /// The offset of the `JumpLoop` that asked for on-stack replacement.
    pub osr: Option<Offset>,
    /// By instruction. These override the function's own feedback.
    pub hints: BTreeMap<Offset, Hint>,
    /// The register that receives `new.target`; by default, inferred.
    pub new_target: Option<Register>,
    /// Whether a sloppy `eval` has declared a variable; by default, as on a first call.
    pub extended_contexts: Option<bool>,
    /// For each context around the function, from the inside out: whether `eval` can add to it.
    /// Only source tells.
    pub extendable_contexts: Option<Vec<bool>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("there is no JumpLoop at offset {offset}; {}", loop_offsets(loops))]
    NoLoopAt { offset: Offset, loops: Vec<Offset> },
    #[error("OSR cannot peel the loop at offset {0}, which has more than one JumpLoop")]
    SeveralBackEdges(Offset),
    #[error("new.target cannot be in {0}, which is not one of this function's registers")]
    NoSuchRegister(Register),
    #[error("the graph is past the limit of {MAX_NODES} nodes")]
    TooLarge,
    #[error("a copy of its registers for each branch would take more than the limit of 1 GB")]
    TooManyEnvironments,
}

fn loop_offsets(loops: &[Offset]) -> String {
    let offsets: Vec<_> = loops.iter().map(Offset::to_string).collect();
    match loops {
        [] => "this function has no loop".to_owned(),
        _ => format!("choose from {}", offsets.join(", ")),
    }
}

pub enum Event<'a> {
    /// A reachable instruction is next. With OSR, some are visited more than once.
    Visit(InstructionId),
    /// One for each register that the instruction reads, before anything else happens.
    Read {
        register: Register,
        node: NodeId,
    },
    /// The register holds a new node, which may be a phi.
    Bind {
        register: Register,
        node: NodeId,
    },
    LoopEntered {
        header: InstructionId,
        node: NodeId,
    },
    /// One more path joins an existing Merge or Loop, and so its phis.
    Joined(NodeId),
    /// Feedback replaced the generic operator.
    Lowered(Hint),
    /// A step is complete, with this many nodes in the graph.
    Settled {
        step: Step,
        environment: &'a Environment<'a>,
        node_count: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Entry,
    /// Two or more paths meet before the instruction.
    Merge(InstructionId),
    LoopHeader(InstructionId),
    Instruction(InstructionId),
    /// OSR reached the back edge of an enclosing loop, and goes on at its header.
    Peel(InstructionId),
    End,
}

impl Step {
    pub fn instruction(self) -> Option<InstructionId> {
        match self {
            Self::Entry | Self::End => None,
            Self::Merge(id) | Self::LoopHeader(id) | Self::Instruction(id) | Self::Peel(id) => {
                Some(id)
            }
        }
    }
}

struct Builder<'a> {
    function: &'a Function,
    analysis: &'a Analysis,
    options: &'a BuildOptions,
    dialect: Dialect,
    arena: &'a Bump,
    observe: &'a mut dyn FnMut(Event),

    graph: Graph,
    shared: nodes::SharedNodes,
    state_values: frame_state::StateValuesCache<'a>,
    /// End's inputs.
    exits: Vec<NodeId>,

    at: Option<InstructionId>,
    env: Environment<'a>,
    /// What has arrived at each jump target so far.
    waiting: IndexVec<InstructionId, Option<&'a mut Environment<'a>>>,
    handlers: IndexVec<InstructionId, Option<u32>>,
    /// The state of the last Checkpoint, until something writes or paths merge.
    checkpoint: Option<NodeId>,
    /// With OSR, the innermost loop that is being peeled, and so has no Loop node yet.
    peeled: Option<LoopId>,
    calls_eval: bool,
}

impl<'a> Builder<'a> {
    fn new(
        function: &'a Function,
        analysis: &'a Analysis,
        options: &'a BuildOptions,
        arena: &'a Bump,
        observe: &'a mut dyn FnMut(Event),
    ) -> Self {
        let start = NodeId::new(0);
        let mut builder = Self {
            function,
            analysis,
            options,
            dialect: function.version.dialect(),
            arena,
            observe,
            graph: Graph {
                nodes: IndexVec::with_capacity(function.code.len() * 3 + 16),
                start,
                end: start,
                function_name: function.name.clone(),
                version: function.version,
                constants: function.constants.clone(),
                names: function.names.clone(),
            },
            shared: nodes::SharedNodes::default(),
            state_values: frame_state::StateValuesCache::with_capacity(function.code.len()),
            exits: Vec::new(),
            at: None,
            env: Environment::unreachable(),
            waiting: function.code.iter().map(|_| None).collect(),
            handlers: function.innermost_handlers(),
            checkpoint: None,
            peeled: None,
            calls_eval: calls_eval(function),
        };
        builder.add(Operator::Start, Detail::None, &[], &[], &[]);
        builder
    }

    /// Builds the function's entry, and returns the first instruction.
    fn enter(&mut self) -> Result<InstructionId, BuildError> {
        let count = self.function.parameter_count as i32;
        let mut values: Vec<_> = (0..count)
            .map(|index| self.parameter(index, (index == 0).then_some("%this")))
            .collect();
        let undefined = self.heap(HeapObject::Undefined);
        let context = self.parameter(count + 2, Some("%context"));
        values.resize(values.len() + self.register_count() + 1, undefined);
        self.start_environment(&values, context);

        if let Some(register) = new_target(self.function, self.analysis, self.options)? {
            let value = self.parameter(count, Some("%new.target"));
            self.bind(register, value);
        }
        let first = InstructionId::new(0);
        self.entry_stack_check(None, self.analysis.liveness.live_in(first));
        Ok(first)
    }

    fn start_environment(&mut self, values: &[NodeId], context: NodeId) {
        let values = self.arena.alloc_slice_copy(values);
        self.env =
            Environment::new(values, self.function.parameter_count, context, self.graph.start);
        if !self.analysis.loops.resume_targets.is_empty() {
            self.env.generator_state = Some(self.number(visit::GENERATOR_EXECUTING));
        }
    }

    fn entry_stack_check(&mut self, offset: Option<Offset>, live: RegisterSet<'a>) {
        let check = self.node(Operator::JSStackCheck, Detail::Text("JSFunctionEntry"), &[]);
        let state = self.frame_state(offset, None, live);
        self.set_frame_state(check, state);
        self.settle(Step::Entry);
    }

    fn visit_range(&mut self, from: InstructionId, to: InstructionId) -> Result<(), BuildError> {
        for id in (from.index()..to.index()).map(InstructionId::new) {
            self.arrive_at(id);
            if !self.env.is_reachable() {
                continue;
            }
            if let Some(entered) = self.analysis.loops.headed_by(id) {
                self.enter_loop(entered);
            }
            (self.observe)(Event::Visit(id));
            self.visit(self.instruction());
            self.settle(Step::Instruction(id));
            if self.graph.nodes.len() > MAX_NODES {
                return Err(BuildError::TooLarge);
            }
            // The forecast can fall short. The arena reserves up to twice what it has handed out.
            if self.arena.allocated_bytes() as u64 > 2 * MAX_ENVIRONMENT_BYTES {
                return Err(BuildError::TooManyEnvironments);
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Graph {
        self.at = None;
        let exits = std::mem::take(&mut self.exits);
        self.graph.end = self.add(Operator::End, Detail::None, &[], &[], &exits);
        self.settle(Step::End);
        self.graph
    }

    fn settle(&mut self, step: Step) {
        let node_count = self.graph.nodes.len();
        (self.observe)(Event::Settled { step, environment: &self.env, node_count });
    }

    fn here(&self) -> InstructionId {
        self.at.expect("an instruction is being visited")
    }

    #[inline(always)]
    fn instruction(&self) -> &'a Instruction {
        &self.function.code[self.here()]
    }

    fn register_count(&self) -> usize {
        self.function.register_count as usize
    }

    fn live_in(&self) -> RegisterSet<'a> {
        self.analysis.liveness.live_in(self.here())
    }

    fn live_out(&self) -> RegisterSet<'a> {
        self.analysis.liveness.live_out(self.here())
    }
}
