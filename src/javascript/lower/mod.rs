//! From oxc's tree, which is the source as written, to ours, which is what V8's parser would have
//! made of it.
//!
//! One walk in source order does what that parser does on the way: it folds and desugars, declares
//! variables, notes uses and names functions. The order matters, as it becomes that of registers.
//!
//! The walk runs before oxc's check of early errors, which recurses and so must wait until the
//! depth is known. So it takes any tree that parses, and what it makes of an invalid one is dropped.

mod async_body;
mod chains;
mod classes;
mod completion;
mod conflicts;
mod declarations;
mod doubts;
mod expressions;
mod functions;
mod literals;
mod loops;
mod modules;
mod naming;
mod operators;
mod parameters;
mod patterns;
mod private_names;
mod program;
mod regexp;
mod statements;

use oxc_ast::ast as js;
use oxc_span::{GetSpan, Span as Bytes};
use smallvec::SmallVec;

use super::dialect::ParserDialect;
use super::limits::{self, Refusal};
use super::scopes::{Binder, Use, force_into_context, mark_assigned, new_variable};
use super::text::Text;
use super::tree::*;
use declarations::Binding;
pub use doubts::Doubts;
pub use private_names::hide_private_uses;
pub use program::lower;

/// A list on its way into the tree. Most are short, and recursion leaves little room on the stack.
type Short<T> = SmallVec<[T; 4]>;

struct Lowerer<'a> {
    text: &'a Text<'a>,
    dialect: ParserDialect,
    tree: Tree,
    binder: Binder,
    scope: ScopeId,
    function: FunctionState,
    namer: naming::Namer,
    module: modules::Module,
    /// Indices in `binder.uses` of the names in the expressions that are open. See `isolated`.
    recent_uses: Vec<u32>,
    /// Where the innermost of those expressions begins in `recent_uses`.
    recent_start: usize,
    /// Uses of private names whose class has not ended yet.
    private_uses: Vec<(ExprId, Bytes)>,
    nested_vars: Vec<conflicts::NestedVar>,
    doubts: Doubts,
    /// The expressions that are already in some function's size.
    counted: u32,
    /// Direct `eval`s so far. V8 numbers them together with functions.
    evals: u32,
    /// In the units of [`limits::LEVEL`].
    depth: u32,
    refusal: Option<Refusal>,
}

/// What a function's text does not share with the text around it.
struct FunctionState {
    id: FunctionId,
    loop_depth: u32,
    targets: Vec<statements::Target>,
    /// Each `SloppyBlockFunction`, its variable, and whether it is in a loop.
    sloppy_functions: Vec<(StmtId, VariableId, bool)>,
    duplicate_parameter: Option<(Name, Bytes)>,
}

impl FunctionState {
    fn new(id: FunctionId) -> Self {
        let (targets, sloppy_functions) = (Vec::new(), Vec::new());
        Self { id, loop_depth: 0, targets, sloppy_functions, duplicate_parameter: None }
    }
}

impl Lowerer<'_> {
    fn refuse(&mut self, bytes: Bytes, message: &str) {
        self.refusal.get_or_insert_with(|| Refusal { bytes, message: message.to_owned() });
    }

    /// Adds to the depth if there is room. The caller then takes it off again.
    #[inline(always)]
    fn descend(&mut self, cost: u32, bytes: Bytes) -> bool {
        if self.depth + cost > limits::DEPTH * limits::LEVEL {
            self.refuse_depth(bytes);
            return false;
        }
        self.depth += cost;
        self.tree.depth = self.tree.depth.max(self.depth / limits::LEVEL);
        true
    }

    #[cold]
    fn refuse_depth(&mut self, bytes: Bytes) {
        self.refusal.get_or_insert_with(|| Refusal::too_deep(bytes));
    }

    fn name(&mut self, text: &str) -> Name {
        let name = self.tree.names.intern(text);
        self.doubt_if(name.is_restricted());
        name
    }

    fn identifier_name(&mut self, identifier: &str) -> Name {
        let name = self.tree.names.intern_stored(identifier);
        self.doubt_if(name.is_restricted());
        name
    }

    fn position(&self, byte: u32) -> Position {
        self.text.position(byte)
    }

    /// An expression at its first token.
    fn node(&mut self, kind: ExprKind, bytes: Bytes) -> ExprId {
        let span = self.text.span(bytes);
        self.tree.expressions.push(Expr { kind, position: Position::at(span.start), span })
    }

    fn node_at(&mut self, kind: ExprKind, position: Position, bytes: Bytes) -> ExprId {
        self.tree.expressions.push(Expr { kind, position, span: self.text.span(bytes) })
    }

    /// An expression that is not in the source.
    fn made(&mut self, kind: ExprKind, position: Position) -> ExprId {
        self.tree.expressions.push(Expr { kind, position, span: Span::EMPTY })
    }

    fn made_literal(&mut self, literal: Literal) -> ExprId {
        self.made(ExprKind::Literal(literal), Position::NONE)
    }

    fn stmt(&mut self, kind: StmtKind, bytes: Bytes) -> StmtId {
        let span = self.text.span(bytes);
        self.tree.statements.push(Stmt { kind, position: Position::at(span.start), span })
    }

    fn made_stmt(&mut self, kind: StmtKind, position: Position) -> StmtId {
        self.tree.statements.push(Stmt { kind, position, span: Span::EMPTY })
    }

    fn empty(&mut self) -> StmtId {
        self.made_stmt(StmtKind::Empty, Position::NONE)
    }

    fn made_block(&mut self, body: &[StmtId], scope: Option<ScopeId>, role: BlockRole) -> StmtId {
        let body = self.tree.list(body);
        self.made_stmt(StmtKind::Block(Block { body, scope, role }), Position::NONE)
    }

    /// A statement with no position that only evaluates `value`.
    fn effect(&mut self, value: ExprId) -> StmtId {
        self.made_stmt(StmtKind::Expression(value), Position::NONE)
    }

    /// A use of a variable that is known.
    fn bound(&mut self, variable: VariableId, position: Position) -> ExprId {
        self.tree[variable].is_used = true;
        let name = self.tree[variable].name;
        self.made(ExprKind::Variable(Reference { name, variable, hole_check: false }), position)
    }

    /// A use of a name that nothing is to bind but its caller.
    fn unbound(&mut self, name: Name, position: Position) -> ExprId {
        let variable = VariableId::new(0);
        self.made(ExprKind::Variable(Reference { name, variable, hole_check: false }), position)
    }

    /// A use of a name, to be bound once all declarations are known.
    fn unresolved(&mut self, name: Name, position: Position) -> ExprId {
        let expression = self.unbound(name, position);
        self.binder.uses.push(Use { expression, scope: self.scope, is_assigned: false });
        expression
    }

    fn temporary(&mut self, name: Name) -> VariableId {
        let scope = self.tree[self.function.id].scope;
        let variable = new_variable(&mut self.tree, scope, name, Mode::Temporary);
        self.tree[scope].locals.push(variable);
        self.tree[variable].maybe_assigned = true;
        variable
    }

    /// `variable = value`, with no position.
    fn store(&mut self, variable: VariableId, value: ExprId) -> ExprId {
        let target = self.bound(variable, Position::NONE);
        self.made(ExprKind::Assign { op: AssignOp::Assign, target, value }, Position::NONE)
    }

    /// A scope inside the current one. It is not entered.
    fn new_scope(&mut self, kind: ScopeKind, bytes: Bytes) -> ScopeId {
        let span = self.text.span(bytes);
        self.binder.new_scope(&mut self.tree, kind, Some(self.scope), self.function.id, span)
    }

    fn enter(&mut self, kind: ScopeKind, bytes: Bytes) -> ScopeId {
        self.scope = self.new_scope(kind, bytes);
        self.scope
    }

    /// Leaves the current scope, and gives it if it declares anything.
    fn leave(&mut self) -> Option<ScopeId> {
        let scope = self.scope;
        self.step_out();
        self.binder.close(&self.tree, scope)
    }

    fn step_out(&mut self) {
        self.scope = self.tree[self.scope].outer.expect("the script's scope is never left");
    }

    fn frame(&mut self) -> &mut Frame {
        let scope = self.tree[self.function.id].scope;
        self.tree[scope].frame.as_mut().expect("a function's scope has a frame")
    }

    fn kind(&self) -> FunctionKind {
        self.tree[self.function.id].kind
    }

    fn add_suspends(&mut self, count: u32) {
        self.doubt_if(self.kind().role == FunctionRole::Initializer);
        self.tree[self.function.id].suspend_count += count;
    }

    /// The number that V8 gave the last function or direct `eval`. The top level is 0.
    fn last_closure_number(&self) -> u32 {
        self.tree.functions.len() as u32 - 1 + self.evals
    }
}
