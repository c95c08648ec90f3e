//! Scope analysis: V8's `scopes.cc`, for a file whose functions are all compiled at once.
//!
//! Lowering declares variables and notes uses as it meets them, since the order of declarations is
//! the order of registers. Then `resolve` binds each use, and `allocate` gives each variable a place.
//!
//! Until then, a variable whose `reason` is not `Unused` has been forced into a context.

mod allocate;
mod resolve;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::dialect::ParserDialect;
use super::tree::*;

#[derive(Default)]
pub struct Binder {
    bindings: FxHashMap<(ScopeId, Name), VariableId>,
    drafts: IndexVec<ScopeId, Draft>,
    /// In source order.
    pub uses: Vec<Use>,
}

/// What is known of a scope only while it is analysed.
#[derive(Default)]
pub struct Draft {
    /// A bit for each name that it binds, modulo 64, which spares most lookups the hash table.
    names: u64,
    is_dropped: bool,
    pub needs_home_object: bool,
    pub is_asm_module: bool,
}

/// A `Variable` expression that is still to be bound.
pub struct Use {
    pub expression: ExprId,
    pub scope: ScopeId,
    pub is_assigned: bool,
}

impl Binder {
    pub fn finish(mut self, tree: &mut Tree, dialect: ParserDialect) {
        for scope in tree.scopes.indices() {
            if let Some(outer) = tree[scope].outer.filter(|&outer| self.drafts[outer].is_dropped) {
                tree[scope].outer = tree[outer].outer;
            }
        }
        self.resolve(tree);
        self.allocate(tree, dialect);
    }

    pub fn new_scope(
        &mut self,
        tree: &mut Tree,
        kind: ScopeKind,
        outer: Option<ScopeId>,
        function: FunctionId,
        span: Span,
    ) -> ScopeId {
        use ScopeKind::*;
        self.drafts.push(Draft::default());
        tree.scopes.push(Scope {
            kind,
            outer,
            function,
            span,
            start: span.start,
            is_strict: matches!(kind, Module | Class) || outer.is_some_and(|it| tree[it].is_strict),
            locals: Vec::new(),
            declarations: Vec::new(),
            context_slots: 0,
            eval_can_extend: false,
            inner_eval: Position::NONE,
            is_nonlinear: false,
            class: None,
            has_using: false,
            has_await_using: false,
            frame: matches!(kind, Script | Module | Function).then(Box::default),
        })
    }

    pub fn draft(&mut self, scope: ScopeId) -> &mut Draft {
        &mut self.drafts[scope]
    }

    /// Gives a block's scope, unless it has no purpose: V8's `FinalizeBlockScope`.
    pub fn close(&mut self, tree: &Tree, scope: ScopeId) -> Option<ScopeId> {
        let draft = &mut self.drafts[scope];
        draft.is_dropped = draft.names == 0 && !tree[scope].eval_can_extend;
        (!draft.is_dropped).then_some(scope)
    }

    pub fn find(&self, scope: ScopeId, name: Name) -> Option<VariableId> {
        if self.drafts[scope].names & name_bit(name) == 0 {
            return None;
        }
        self.bindings.get(&(scope, name)).copied()
    }

    /// Lets uses of its name find the variable.
    pub fn bind(&mut self, tree: &Tree, variable: VariableId) {
        let Variable { scope, name, .. } = tree[variable];
        self.drafts[scope].names |= name_bit(name);
        self.bindings.insert((scope, name), variable);
    }

    /// A new variable that can be found and will get a place.
    pub fn add(&mut self, tree: &mut Tree, scope: ScopeId, name: Name, mode: Mode) -> VariableId {
        let variable = new_variable(tree, scope, name, mode);
        tree[scope].locals.push(variable);
        self.bind(tree, variable);
        variable
    }

    /// The stand-in for a name that is looked up at run time.
    pub fn dynamic(
        &mut self,
        tree: &mut Tree,
        scope: ScopeId,
        name: Name,
        mode: Mode,
        reason: Reason,
    ) -> VariableId {
        let variable = new_variable(tree, scope, name, mode);
        tree[variable].reason = reason;
        if reason != Reason::Undeclared {
            tree[variable].location = Location::Lookup;
        }
        self.bind(tree, variable);
        variable
    }
}

fn name_bit(name: Name) -> u64 {
    1 << (name.index() % 64)
}

pub fn new_variable(tree: &mut Tree, scope: ScopeId, name: Name, mode: Mode) -> VariableId {
    tree.variables.push(Variable {
        name,
        scope,
        mode,
        kind: VariableKind::Normal,
        location: Location::Unallocated,
        reason: Reason::Unused,
        position: Position::NONE,
        initializer_position: Position::NONE,
        is_used: false,
        maybe_assigned: false,
        needs_initialization: false,
        is_hole_checked: false,
        is_hole_checked_in_own_function: false,
        is_static: false,
        shadowed: None,
    })
}

/// The first reason is the one that is kept.
pub fn force_into_context(variable: &mut Variable, reason: Reason) {
    if variable.reason == Reason::Unused {
        variable.reason = reason;
    }
}

pub fn mark_assigned(tree: &mut Tree, variable: VariableId) {
    let mut next = Some(variable);
    while let Some(id) = next {
        let variable = &mut tree[id];
        if variable.mode.is_constant() || variable.mode.is_private_method_or_accessor() {
            return;
        }
        variable.maybe_assigned = true;
        next = variable.shadowed;
    }
}
