//! Gives each variable that is used a parameter, a register or a context slot.
//!
//! A scope's variables come before those of the scopes inside it, and of two scopes side by side
//! the later comes first, because V8 adds each to the front of a list.

use super::resolve::is_global_property;
use super::*;

/// A context begins with its scope's description and the context around it.
const HEADER_SLOTS: u32 = 2;

impl Binder {
    pub(super) fn allocate(&self, tree: &mut Tree, dialect: ParserDialect) {
        let mut last_child = index_vec::index_vec![None; tree.scopes.len()];
        let mut previous_sibling: IndexVec<ScopeId, _> = last_child.clone();
        for (id, scope) in tree.scopes.iter_enumerated() {
            if let (Some(outer), false) = (scope.outer, self.drafts[id].is_dropped) {
                previous_sibling[id] = last_child[outer].replace(id);
            }
        }
        let mut pending = vec![ScopeId::new(0)];
        while let Some(scope) = pending.pop() {
            Allocator { tree, scope }.run(dialect);
            pending.extend(previous_sibling[scope]);
            pending.extend(last_child[scope]);
        }
    }
}

struct Allocator<'a> {
    tree: &'a mut Tree,
    scope: ScopeId,
}

impl Allocator<'_> {
    fn run(&mut self, dialect: ParserDialect) {
        use ScopeKind::*;
        let scope = &self.tree[self.scope];
        let is_extensible = scope.eval_can_extend || matches!(scope.kind, With | Module);
        // A class in sloppy code has a context that records that it is strict.
        let turns_strict =
            scope.kind == Class && scope.outer.is_some_and(|outer| !self.tree[outer].is_strict);
        let has_extension =
            is_extensible || scope.kind == Script && dialect.script_context_extension;
        let is_arrow = self.tree[scope.function].kind.role == FunctionRole::Arrow;
        let header = HEADER_SLOTS + u32::from(has_extension);
        self.tree[self.scope].context_slots = header;

        self.parameters();
        let mut locals = std::mem::take(&mut self.tree[self.scope].locals);
        // An arrow's temporaries come after its variables.
        if is_arrow {
            locals.sort_by_key(|&local| self.tree[local].mode == Mode::Temporary);
        }
        for &local in &locals {
            self.place(local, None);
        }
        self.tree[self.scope].locals = locals;
        self.hidden_variables();

        let Scope { context_slots: ref mut slots, is_asm_module, .. } = self.tree[self.scope];
        if *slots == header && !(is_extensible || turns_strict || is_asm_module) {
            *slots = 0;
        }
    }

    fn parameters(&mut self) {
        let Some(mut frame) = self.tree[self.scope].frame.take() else { return };
        if let Some(receiver) = frame.receiver {
            self.place(receiver, Some(-1));
        }
        frame.arguments = frame.arguments.filter(|&arguments| {
            let is_parameter = self.tree[arguments].kind == VariableKind::Parameter;
            self.is_needed(arguments) && !(is_parameter && frame.has_simple_parameters)
        });
        let is_sloppy = !self.tree[self.scope].is_strict;
        let is_mapped = frame.arguments.is_some() && is_sloppy && frame.has_simple_parameters;
        // Backwards, so that a name given twice is the last parameter.
        for (index, &parameter) in frame.parameters.iter().enumerate().rev() {
            self.tree[parameter].is_used |= frame.arguments.is_some();
            if is_mapped {
                mark_assigned(self.tree, parameter);
                force_into_context(&mut self.tree[parameter], Reason::MappedArguments);
            }
            self.place(parameter, Some(index as i32));
        }
        self.tree[self.scope].frame = Some(frame);
    }

    fn hidden_variables(&mut self) {
        let Some(frame) = &self.tree[self.scope].frame else { return };
        if let Some(name) = frame.function_name {
            self.tree[self.scope].locals.push(name);
            self.place(name, None);
        }
        let Tree { scopes, variables, .. } = &mut *self.tree;
        let Some(frame) = &mut scopes[self.scope].frame else { return };
        for hidden in [&mut frame.function_name, &mut frame.new_target, &mut frame.this_function] {
            hidden.take_if(|&mut variable| !variables[variable].is_used);
        }
    }

    /// V8's `MustAllocate`. What code that we cannot see could name counts as used.
    fn is_needed(&mut self, id: VariableId) -> bool {
        let Scope { kind, inner_eval, .. } = self.tree[self.scope];
        let has_eval = inner_eval != Position::NONE;
        if self.tree[id].name != Name::EMPTY
            && (has_eval || matches!(kind, ScopeKind::Catch | ScopeKind::Script))
        {
            self.tree[id].is_used = true;
            if has_eval && self.tree[id].kind != VariableKind::This {
                mark_assigned(self.tree, id);
            }
        }
        self.tree[id].is_used
    }

    fn place(&mut self, id: VariableId, parameter: Option<i32>) {
        let is_passed = parameter.is_some_and(|index| index >= 0);
        if self.tree[id].location != Location::Unallocated || !(self.is_needed(id) || is_passed) {
            return;
        }
        if is_global_property(self.tree, id) {
            let variable = &mut self.tree[id];
            variable.reason =
                if variable.mode == Mode::Var { Reason::ScriptVar } else { Reason::Undeclared };
            return;
        }
        let Tree { scopes, variables, functions, .. } = &mut *self.tree;
        let (scope, variable) = (&mut scopes[self.scope], &mut variables[id]);
        variable.reason = match variable.reason {
            _ if variable.mode == Mode::Temporary => Reason::Uncaptured,
            _ if scope.kind == ScopeKind::Catch => Reason::Caught,
            _ if scope.kind == ScopeKind::Script => Reason::ScriptLexical,
            Reason::Unused if scope.inner_eval != Position::NONE => Reason::Eval(scope.inner_eval),
            Reason::Unused => Reason::Uncaptured,
            forced => forced,
        };
        variable.location = if variable.reason != Reason::Uncaptured {
            scope.context_slots += 1;
            Location::Context(scope.context_slots - 1)
        } else if let Some(index) = parameter {
            Location::Parameter(index)
        } else {
            let own = functions[scope.function].scope;
            let frame = scopes[own].frame.as_mut().expect("a function's scope has a frame");
            frame.register_count += 1;
            Location::Local(frame.register_count - 1)
        };
    }
}
