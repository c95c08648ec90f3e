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
    /// The first few of each scope. They lie close together, so a search seldom misses the cache.
    chained: Vec<Link>,
    hashed: FxHashMap<(ScopeId, Name), VariableId>,
    drafts: IndexVec<ScopeId, Draft>,
    /// In source order.
    pub uses: Vec<Use>,
}

const LONGEST_CHAIN: u8 = 12;

struct Link {
    name: Name,
    variable: VariableId,
    /// The index of the scope's one before.
    previous: u32,
}

/// What is known of a scope only while it is analysed.
#[derive(Default)]
pub struct Draft {
    /// A bit for each name that it binds, modulo 64, which spares most lookups a search.
    names: u64,
    last_link: u32,
    link_count: u8,
    is_dropped: bool,
    pub needs_home_object: bool,
}

/// A `Variable` expression that is still to be bound.
pub struct Use {
    pub expression: ExprId,
    pub scope: ScopeId,
    pub is_assigned: bool,
}

impl Binder {
    /// As [`Tree::reserve`].
    pub fn reserve(&mut self, bytes: usize) {
        self.uses.reserve(bytes / 24);
        self.chained.reserve(bytes / 80);
    }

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
            locals: Default::default(),
            declarations: Vec::new(),
            context_slots: 0,
            eval_can_extend: false,
            inner_eval: Position::NONE,
            is_nonlinear: false,
            class: None,
            is_asm_module: false,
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

    #[inline(always)]
    pub fn find(&self, scope: ScopeId, name: Name) -> Option<VariableId> {
        if self.drafts[scope].names & name_bit(name) == 0 { None } else { self.search(scope, name) }
    }

    fn search(&self, scope: ScopeId, name: Name) -> Option<VariableId> {
        let Draft { mut last_link, link_count, .. } = self.drafts[scope];
        if link_count == LONGEST_CHAIN
            && let Some(&variable) = self.hashed.get(&(scope, name))
        {
            return Some(variable);
        }
        for _ in 0..link_count {
            let link = &self.chained[last_link as usize];
            if link.name == name {
                return Some(link.variable);
            }
            last_link = link.previous;
        }
        None
    }

    /// Lets uses of its name find the variable.
    pub fn bind(&mut self, tree: &Tree, variable: VariableId) {
        let Variable { scope, name, .. } = tree[variable];
        let draft = &mut self.drafts[scope];
        draft.names |= name_bit(name);
        if draft.link_count == LONGEST_CHAIN {
            self.hashed.insert((scope, name), variable);
        } else {
            let previous = std::mem::replace(&mut draft.last_link, self.chained.len() as u32);
            draft.link_count += 1;
            self.chained.push(Link { name, variable, previous });
        }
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
