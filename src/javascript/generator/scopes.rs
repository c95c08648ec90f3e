//! Scopes, and the contexts that hold their captured variables.
//!
//! `<context>` is always the innermost context. Entering another saves the outer one in a
//! temporary, so any context that this function has entered is one register away. Those further
//! out are reached by a depth.

use super::dialect::Cells;
use super::*;
use crate::bytecode::{Binding, ContextSlot, Home, ScopeInfo};

pub struct Context {
    pub scope: ScopeId,
    pub register: Register,
}

/// The scope info and the outer context.
pub const CONTEXT_HEADER: u32 = 2;
/// In a function's context, not counting the function's own name.
const MOST_VARIABLES_WITH_CELLS: u32 = 2;

impl Generator<'_> {
    /// Makes the scope's context, if it needs one.
    pub fn in_block_scope(&mut self, scope: ScopeId, body: impl FnOnce(&mut Self)) {
        if self.tree[scope].needs_context() {
            emit!(self, CreateBlockContext, self.scope_constant(scope));
            self.in_context(scope, body);
        } else {
            let outer = self.enter_scope(scope);
            body(self);
            self.leave_scope(outer);
        }
    }

    /// The accumulator holds the new context.
    pub fn in_context(&mut self, scope: ScopeId, body: impl FnOnce(&mut Self)) {
        let outer = self.enter_scope(scope);
        let saved = self.code.temporary();
        self.push_context(scope, saved);
        body(self);
        self.pop_context();
        self.leave_scope(outer);
    }

    pub fn enter_scope(&mut self, scope: ScopeId) -> ScopeId {
        self.announce_scope(scope);
        std::mem::replace(&mut self.scope, scope)
    }

    pub fn leave_scope(&mut self, outer: ScopeId) {
        self.report(Step::LeaveScope(self.scope));
        self.scope = outer;
    }

    pub fn push_context(&mut self, scope: ScopeId, saved: Register) {
        self.innermost_context().register = saved;
        emit!(self, PushContext, saved);
        self.contexts.push(Context { scope, register: Register::CONTEXT });
    }

    pub fn pop_context(&mut self) {
        self.contexts.pop();
        let saved = std::mem::replace(&mut self.innermost_context().register, Register::CONTEXT);
        emit!(self, PopContext, saved);
    }

    fn innermost_context(&mut self) -> &mut Context {
        self.contexts.last_mut().expect("the incoming context is never left")
    }

    /// How many contexts out from the current one a scope's is.
    pub fn depth_of(&self, scope: ScopeId) -> u32 {
        let current = self.contexts[self.contexts.len() - 1].scope;
        let between = self.tree.scope_chain(current).take_while(|&inner| inner != scope);
        between.filter(|&inner| self.tree[inner].needs_context()).count() as u32
    }

    /// A register that holds a context, and how far out from that one the scope's is.
    pub fn reach(&self, scope: ScopeId) -> (Register, u32) {
        let depth = self.depth_of(scope);
        match self.contexts.iter().nth_back(depth as usize) {
            Some(context) => (context.register, 0),
            None => (Register::CONTEXT, depth),
        }
    }

    pub fn has_cells(&self, id: ScopeId) -> bool {
        let scope = &self.tree[id];
        match (self.dialect.cells, scope.kind) {
            (Cells::Script | Cells::ScriptAndSmallFunctions, ScopeKind::Script) => true,
            (Cells::ScriptAndSmallFunctions, ScopeKind::Function) => {
                let own_name = self.tree.frame(scope.function).function_name;
                let has_name = own_name.is_some_and(|name| self.tree[name].register().is_none());
                let header =
                    CONTEXT_HEADER + u32::from(scope.eval_can_extend) + u32::from(has_name);
                scope.context_slots <= header + MOST_VARIABLES_WITH_CELLS
                    && !self.tree.has_mapped_arguments(scope.function)
            }
            _ => false,
        }
    }

    pub fn declare_all(&mut self, scope: ScopeId) {
        for &declaration in &self.tree[scope].declarations {
            self.declare(declaration);
        }
    }

    /// A function is hoisted, and a variable that may be used too early starts as the hole.
    pub fn declare(&mut self, Declaration { variable: id, function, .. }: Declaration) {
        let variable = &self.tree[id];
        match function {
            _ if !variable.is_used => return,
            Some(function) => self.closure(function),
            None if variable.binding_needs_init() => emit!(self, LdaTheHole),
            None => return,
        }
        match variable.register() {
            Some(_) if function.is_some() => self.initialize(id),
            Some(register) => self.store(register),
            None => self.store_context_slot(id),
        }
    }

    pub fn scope_constant(&mut self, scope: ScopeId) -> ConstantId {
        self.code.constant(Constant::Scope(Arc::new(self.scope_info(scope))))
    }

    pub fn scope_info(&self, id: ScopeId) -> ScopeInfo {
        let scope = &self.tree[id];
        let mut slots: Vec<_> = self
            .tree
            .variables_of(id)
            .filter_map(|(id, parameter)| {
                let variable = &self.tree[id];
                let Location::Context(index) = variable.location else { return None };
                let binding = match variable.mode {
                    _ if variable.kind == VariableKind::SloppyFunctionName => Binding::FunctionName,
                    Mode::Var | Mode::Temporary => Binding::Var,
                    Mode::Let => Binding::Let,
                    _ => Binding::Const,
                };
                Some(ContextSlot { index, name: self.tree.text(variable.name), binding, parameter })
            })
            .collect();
        // Of two parameters with one name, the later counts.
        slots.sort_by_key(|slot| (slot.index, std::cmp::Reverse(slot.parameter)));
        slots.dedup_by_key(|slot| slot.index);
        let kind = match scope.kind {
            ScopeKind::Script => "SCRIPT_SCOPE",
            ScopeKind::Module => "MODULE_SCOPE",
            ScopeKind::Function => "FUNCTION_SCOPE",
            ScopeKind::Block | ScopeKind::VarBlock => "BLOCK_SCOPE",
            ScopeKind::Class => "CLASS_SCOPE",
            ScopeKind::Catch => "CATCH_SCOPE",
            ScopeKind::With => "WITH_SCOPE",
        };
        let (length, can_be_extended) = (scope.context_slots, scope.eval_can_extend);
        ScopeInfo { kind, length, can_be_extended, slots }
    }

    /// Tells the observer, and lists the scope's variables in the facts.
    pub fn announce_scope(&mut self, scope: ScopeId) {
        self.report(Step::EnterScope(scope));
        for (variable, _) in self.tree.variables_of(scope) {
            self.list_variable(variable);
        }
    }

    /// Its index in the facts, if it has a name and a place.
    pub fn list_variable(&mut self, id: VariableId) -> Option<u32> {
        let (tree, variables) = (self.tree, &mut self.facts.variables);
        let variable = &tree[id];
        let home = match variable.location {
            _ if variable.name == Name::EMPTY => return None,
            Location::Context(slot) => Home::ContextSlot(slot),
            Location::Module(cell) => Home::ModuleCell(cell),
            _ => Home::Register(variable.register()?),
        };
        let index = self.listed.entry(id).or_insert_with(|| {
            let Span { start, end } = tree[variable.scope].span;
            let name = tree.text(variable.name);
            let declared_at = variable.position.get().unwrap_or(start);
            variables.push(bytecode::Variable { name, home, declared_at, scope: start..end });
            variables.len() as u32 - 1
        });
        Some(*index)
    }
}

impl Tree {
    /// Its `arguments` aliases its parameters.
    pub(super) fn has_mapped_arguments(&self, function: FunctionId) -> bool {
        let (frame, scope) = (self.frame(function), &self[self[function].scope]);
        frame.arguments.is_some() && frame.has_simple_parameters && !scope.is_strict
    }

    /// A scope's variables, some perhaps twice, each with its number if it is a parameter.
    fn variables_of(&self, scope: ScopeId) -> impl Iterator<Item = (VariableId, Option<u32>)> {
        let frame = self[scope].frame.as_deref();
        let parameters = frame.map_or(&[][..], |frame| &frame.parameters);
        let hidden = frame.map_or([None; 2], |frame| [frame.receiver, frame.function_name]);
        let others = self[scope].locals.iter().copied().chain(hidden.into_iter().flatten());
        parameters.iter().copied().zip((0..).map(Some)).chain(others.map(|other| (other, None)))
    }
}

impl Variable {
    pub(super) fn register(&self) -> Option<Register> {
        match self.location {
            Location::Local(index) => Some(Register::local(index)),
            Location::Parameter(index) => Some(Register::parameter((index + 1) as u32)),
            _ => None,
        }
    }
}
