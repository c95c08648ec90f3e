//! A recorded run of the bytecode generator, with the register optimizer off, so that its output
//! is the optimizer's input.
//!
//! Each step holds the whole state, which is small: temporaries are taken and freed as a stack, so
//! those in use are one link into a list that all steps share.

use crate::bytecode::{Function, InstructionId, Register, RegisterList};
use crate::javascript::Script;
use crate::javascript::generator::{Node, Step as Event};
use crate::javascript::tree::*;

pub struct GeneratorTrace {
    pub steps: Vec<Step>,
    /// Those that the function or one inside it names, each once, in order of declaration.
    pub used_variables: Vec<VariableId>,
    temporaries: Vec<Temporary>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub action: Action,
    /// The innermost node being visited that has text of its own.
    pub node: Option<Node>,
    /// How many such nodes are around the step.
    pub depth: u32,
    pub scope: ScopeId,
    /// What it emits, or else what is emitted next, or else the last instruction.
    pub instruction: InstructionId,
    last_temporary: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Visit,
    EnterScope,
    Emit,
    /// Emits a load that the writer takes back.
    Drop,
    Take(RegisterList),
    Free(RegisterList),
    SkipHoleCheck(VariableId),
}

#[derive(Clone, Copy)]
pub struct Temporary {
    pub register: Register,
    /// What was being visited when it was taken.
    pub owner: Option<Node>,
    below: Option<u32>,
}

impl GeneratorTrace {
    pub fn record(script: &Script, id: FunctionId) -> Self {
        let tree = &script.tree;
        let trace = Self {
            steps: Vec::new(),
            used_variables: used_variables(tree, id),
            temporaries: Vec::new(),
        };
        let scopes = vec![tree[id].scope];
        let mut recorder = Recorder {
            tree,
            trace,
            nodes: Vec::new(),
            scopes,
            last_temporary: None,
            emissions: Vec::new(),
        };
        let function = script.generate_observed(id, false, &mut |event| recorder.observe(event));
        recorder.trace.number_instructions(&function);
        recorder.trace
    }

    /// Those in use once the step is done, from the last taken.
    pub fn temporaries(&self, step: &Step) -> impl Iterator<Item = Temporary> {
        let at = |index: Option<u32>| index.map(|index| self.temporaries[index as usize]);
        std::iter::successors(at(step.last_temporary), move |temporary| at(temporary.below))
    }

    fn number_instructions(&mut self, function: &Function) {
        let mut next = InstructionId::new(0);
        for step in &mut self.steps {
            step.instruction = next.min(function.code.last_idx());
            next += usize::from(step.action == Action::Emit);
        }
    }
}

pub fn span_of(tree: &Tree, node: Node) -> Span {
    match node {
        Node::Statement(id) => tree[id].span,
        Node::Expression(id) => tree[id].span,
    }
}

struct Recorder<'a> {
    tree: &'a Tree,
    trace: GeneratorTrace,
    nodes: Vec<Node>,
    scopes: Vec<ScopeId>,
    last_temporary: Option<u32>,
    /// The step of each emission.
    emissions: Vec<usize>,
}

impl Recorder<'_> {
    fn observe(&mut self, event: Event) {
        match event {
            Event::Enter(node) if self.is_shown(node) => {
                self.nodes.push(node);
                self.push(Action::Visit);
            }
            Event::Leave(node) if self.is_shown(node) => drop(self.nodes.pop()),
            Event::EnterScope(scope) => {
                self.scopes.push(scope);
                self.push(Action::EnterScope);
            }
            Event::LeaveScope(scope) => drop(self.scopes.pop_if(|last| *last == scope)),
            Event::Emitted => {
                self.emissions.push(self.trace.steps.len());
                self.push(Action::Emit);
            }
            Event::Dropped(emission) => {
                self.trace.steps[self.emissions[emission.index()]].action = Action::Drop
            }
            Event::Allocated(register) => self.take(register),
            Event::Freed(register) => self.free(register),
            Event::SkippedHoleCheck(variable) => self.push(Action::SkipHoleCheck(variable)),
            _ => {}
        }
    }

    /// A block, or the statement around an expression, would only repeat what is inside it.
    fn is_shown(&self, node: Node) -> bool {
        let is_wrapper = matches!(node, Node::Statement(id) if matches!(self.tree[id].kind, StmtKind::Block(_) | StmtKind::Expression(_)));
        !is_wrapper && !span_of(self.tree, node).is_empty()
    }

    fn take(&mut self, register: Register) {
        let temporary =
            Temporary { register, owner: self.nodes.last().copied(), below: self.last_temporary };
        self.last_temporary = Some(self.trace.temporaries.len() as u32);
        self.trace.temporaries.push(temporary);
        let list =
            self.joined(
                register,
                |action| if let Action::Take(list) = action { Some(list) } else { None },
            );
        self.push(Action::Take(list));
    }

    fn free(&mut self, register: Register) {
        while let Some(last) =
            self.last_temporary.map(|index| self.trace.temporaries[index as usize])
            && last.register.local_index() >= register.local_index()
        {
            self.last_temporary = last.below;
        }
        let list =
            self.joined(
                register,
                |action| if let Action::Free(list) = action { Some(list) } else { None },
            );
        self.push(Action::Free(list));
    }

    /// Neighbouring registers that one node takes or frees in a row are one step, so this takes
    /// back the last step if it is such a one.
    fn joined(
        &mut self,
        register: Register,
        list_of: fn(Action) -> Option<RegisterList>,
    ) -> RegisterList {
        let last = self.trace.steps.last().filter(|last| last.node == self.nodes.last().copied());
        let first = match last.and_then(|last| list_of(last.action)) {
            Some(list) if list.get(list.count) == register => (list.first, list.count),
            Some(list) if RegisterList::one(register).get(1) == list.first => {
                (register, list.count)
            }
            _ => return RegisterList::one(register),
        };
        self.trace.steps.pop();
        RegisterList { first: first.0, count: first.1 + 1 }
    }

    fn push(&mut self, action: Action) {
        self.trace.steps.push(Step {
            action,
            node: self.nodes.last().copied(),
            depth: self.nodes.len() as u32 - u32::from(action == Action::Visit),
            scope: *self.scopes.last().expect("the function's own scope is never left"),
            instruction: InstructionId::new(0),
            last_temporary: self.last_temporary,
        });
    }
}

fn used_variables(tree: &Tree, id: FunctionId) -> Vec<VariableId> {
    let Span { start, end } = tree[id].span;
    let inside = tree
        .expressions
        .iter()
        .filter(|it| !it.span.is_empty() && start <= it.span.start && it.span.end <= end);
    let mut is_used = index_vec::index_vec![false; tree.variables.len()];
    for expression in inside {
        if let ExprKind::Variable(reference) = expression.kind {
            for variable in std::iter::successors(Some(reference.variable), |&it| tree[it].shadowed)
            {
                is_used[variable] = true;
            }
        }
    }
    // An arrow's `this` is another function's.
    let owner = tree[tree.receiver_scope(tree[id].scope)].function;
    if let Some(receiver) = tree.frame(owner).receiver {
        is_used[receiver] = tree[receiver].is_used;
    }
    tree.variables.indices().filter(|&variable| is_used[variable]).collect()
}
