//! Binds each use of a name to its variable, and decides whether it needs a hole check.

use super::*;

impl Binder {
    pub(super) fn resolve(&mut self, tree: &mut Tree) {
        for Use { expression, scope, is_assigned } in std::mem::take(&mut self.uses) {
            let Expr { kind: ExprKind::Variable(Reference { name, .. }), position, .. } =
                tree[expression]
            else {
                unreachable!("only a variable is noted as a use");
            };
            let user = tree[scope].function;
            let variable =
                self.look_up(tree, scope, name, Reason::Captured { by: user, at: position });
            tree[variable].is_used = true;
            if is_assigned {
                mark_assigned(tree, variable);
            }
            let hole_check = check_hole(tree, variable, user, position);
            tree[expression].kind = ExprKind::Variable(Reference { name, variable, hole_check });
        }
    }

    /// `capture` is the reason to give a variable that turns out to be another function's.
    fn look_up(
        &mut self,
        tree: &mut Tree,
        from: ScopeId,
        name: Name,
        capture: Reason,
    ) -> VariableId {
        let mut id = from;
        loop {
            let scope = &tree[id];
            if let Some(variable) = self.find(id, name) {
                let is_foreign =
                    matches!(capture, Reason::Captured { by, .. } if by != scope.function);
                if is_foreign {
                    force_into_context(&mut tree[variable], capture);
                }
                return variable;
            }
            let Some(outer) = scope.outer else {
                return self.dynamic(tree, id, name, Mode::DynamicGlobal, Reason::Undeclared);
            };
            if scope.kind == ScopeKind::With || scope.eval_can_extend {
                let outside = self.look_up(tree, outer, name, capture);
                return self.shadow(tree, id, outside);
            }
            id = outer;
        }
    }

    /// What a name means in a scope that can gain names at run time, if it means `outside` beyond.
    fn shadow(&mut self, tree: &mut Tree, scope: ScopeId, outside: VariableId) -> VariableId {
        let Variable { name, mode, .. } = tree[outside];
        let is_global = is_global_property(tree, outside);
        let (mode, reason) = if tree[scope].kind == ScopeKind::With {
            let reason = Reason::With(Position::at(tree[scope].span.start));
            if !mode.is_dynamic() && tree[outside].location == Location::Unallocated {
                tree[outside].is_used = true;
                force_into_context(&mut tree[outside], reason);
            }
            (Mode::Dynamic, reason)
        } else if mode.is_dynamic() && !is_global {
            return outside;
        } else {
            let mode = if is_global { Mode::DynamicGlobal } else { Mode::DynamicLocal };
            (mode, Reason::Eval(tree[scope].inner_eval))
        };
        let variable = self.dynamic(tree, scope, name, mode, reason);
        tree[variable].shadowed = (mode != Mode::DynamicGlobal).then_some(outside);
        variable
    }
}

pub(super) fn is_global_property(tree: &Tree, variable: VariableId) -> bool {
    let Variable { mode, scope, .. } = tree[variable];
    (mode == Mode::Var || mode.is_dynamic()) && tree[scope].kind == ScopeKind::Script
}

/// Whether `user` might reach `position` before the variable is initialized.
fn check_hole(tree: &mut Tree, mut id: VariableId, user: FunctionId, position: Position) -> bool {
    if let Variable { mode: Mode::DynamicLocal, shadowed: Some(shadowed), .. } = tree[id] {
        id = shadowed;
    }
    let variable = &mut tree.variables[id];
    if !variable.needs_initialization {
        return false;
    }
    let scope = &tree.scopes[variable.scope];
    let is_import = matches!(variable.location, Location::Module(..0));
    let is_own = is_import || scope.function == user;
    if is_own && !is_import && !scope.is_nonlinear && variable.initializer_position < position {
        return false;
    }
    variable.is_hole_checked = true;
    variable.is_hole_checked_in_own_function |= is_own;
    true
}
