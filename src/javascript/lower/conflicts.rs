//! Names that are declared twice where they may not be.
//!
//! This is the one early error that is not left to oxc. Its rules are partly TypeScript's, and
//! refuse valid programs such as `function f() {} { var f; }`. Nor does it know the parameters that
//! CommonJS adds.

use super::*;

/// A `var` in a block. It collides with a lexical name of any block that it is hoisted through,
/// also one that is declared later.
pub struct NestedVar {
    scope: ScopeId,
    name: Name,
    bytes: Bytes,
}

impl Lowerer<'_> {
    /// For a name about to be declared in `scope`, where it may already be `known`.
    pub(super) fn check_declaration(
        &mut self,
        (name, binding, bytes): (Name, Binding, Bytes),
        scope: ScopeId,
        known: Option<VariableId>,
    ) {
        if scope != self.scope {
            self.nested_vars.push(NestedVar { scope: self.scope, name, bytes });
        }
        if binding == Binding::Parameter && known.is_some() {
            self.function.duplicate_parameter.get_or_insert((name, bytes));
        }
        let is_lexical = binding.mode().is_lexical();
        let collides = match known.map(|id| &self.tree[id]) {
            Some(known) if known.kind == VariableKind::SloppyBlockFunction => {
                binding != Binding::SloppyFunction
            }
            Some(known) => is_lexical || known.mode.is_lexical(),
            None => is_lexical && self.is_parameter_of(scope, name),
        };
        if collides {
            self.refuse_redeclaration(name, bytes);
        }
    }

    /// Whether the scope is the body of a function or a `catch`, and that binds the name.
    fn is_parameter_of(&self, body: ScopeId, name: Name) -> bool {
        let tree = &self.tree;
        let Some(outer) = tree[body].outer else { return false };
        let find = |scope| self.binder.find(scope, name);
        match (tree[body].kind, tree[outer].outer) {
            (ScopeKind::VarBlock, _) => {
                find(outer).is_some_and(|it| tree[it].kind == VariableKind::Parameter)
            }
            // The scope between them has the names of a pattern.
            (ScopeKind::Block, Some(catch)) if tree[catch].kind == ScopeKind::Catch => {
                find(outer).or(find(catch)).is_some()
            }
            _ => false,
        }
    }

    /// Once the body has said whether the function is strict.
    pub(super) fn check_duplicate_parameters(&mut self) {
        let Some((name, bytes)) = self.function.duplicate_parameter else { return };
        let function = &self.tree[self.function.id];
        let is_lenient = function.kind.role == FunctionRole::Normal
            && !self.tree[function.scope].is_strict
            && self.tree.frame(self.function.id).has_simple_parameters;
        if !is_lenient {
            self.refuse_redeclaration(name, bytes);
        }
    }

    pub(super) fn check_nested_vars(&mut self) {
        let tree = &self.tree;
        let collides = |&&NestedVar { scope, name, .. }: &&NestedVar| {
            (tree.scope_chain(scope).take_while(|&it| !tree[it].is_declaration_scope()))
                .any(|it| tree[it].kind != ScopeKind::Catch && self.binder.find(it, name).is_some())
        };
        if let Some(&NestedVar { name, bytes, .. }) = self.nested_vars.iter().find(collides) {
            self.refuse_redeclaration(name, bytes);
        }
    }

    fn refuse_redeclaration(&mut self, name: Name, bytes: Bytes) {
        let name = self.tree.names.text(name);
        self.refuse(bytes, &format!("Identifier `{name}` has already been declared"));
    }
}
