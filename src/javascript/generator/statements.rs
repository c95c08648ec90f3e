//! Statements, other than loops and `switch`.

use super::control::{Exit, Outlook};
use super::*;

impl Generator<'_> {
    /// What follows a statement that never ends is not even visited, and takes no feedback slots.
    pub fn statements(&mut self, mut statements: &[StmtId]) {
        if self.dialect.skips_dead_lists && self.code.is_dead() {
            return;
        }
        while let [statement, rest @ ..] = statements {
            if self.dialect.merges_prototype_assignments
                && let Some(length) = self.prototype_run(statements)
            {
                statements = &statements[length..];
                continue;
            }
            self.freeing(|this| this.statement(*statement));
            statements = rest;
            if self.code.is_dead() {
                break;
            }
        }
    }

    /// Its temporaries last until the end of the nearest statement that is in a list.
    pub fn statement(&mut self, id: StmtId) {
        let Stmt { ref kind, position, span } = self.tree[id];
        let outer = self.enter(Node::Statement(id), span);
        match *kind {
            StmtKind::Empty => {}
            StmtKind::Expression(expression) => {
                self.stop_at(position);
                self.effect(expression);
            }
            StmtKind::Block(block) => self.block(id, block),
            StmtKind::SloppyBlockFunction(assignment) => self.statement(assignment),
            StmtKind::If { condition, then, otherwise } => {
                self.stop_at(position);
                self.if_statement(condition, then, otherwise);
            }
            StmtKind::Switch { tag, cases } => self.switch(id, tag, cases),

            StmtKind::DoWhile { body, condition } => self.do_while(id, body, condition),
            StmtKind::While { condition, body } => self.for_loop(id, Some(condition), None, body),
            StmtKind::For { init, condition, next, body } => {
                if let Some(init) = init {
                    self.statement(init);
                }
                self.for_loop(id, condition, next, body);
            }
            StmtKind::ForIn(each) => self.for_in(id, each),
            StmtKind::ForOf { each, is_await } => self.for_of(id, each, is_await),

            StmtKind::Break(target) => {
                self.stop_at(position);
                self.exit(Exit::Break(target), Position::NONE);
            }
            StmtKind::Continue(target) => {
                self.stop_at(position);
                self.exit(Exit::Continue(target), Position::NONE);
            }
            StmtKind::Return { value, kind, end } => {
                self.stop_at(position);
                self.value(value);
                let is_async = kind != ReturnKind::Normal;
                self.exit(if is_async { Exit::AsyncReturn } else { Exit::Return }, end);
            }
            StmtKind::TryCatch { body, scope, handler, prediction } => {
                self.try_statement(body, scope, handler, prediction);
            }
            StmtKind::TryFinally { body, finalizer } => self.try_finally(
                self.prediction,
                |this| this.statement(body),
                |this, _| this.statement(finalizer),
            ),

            StmtKind::With { scope, object, body } => {
                self.stop_at(position);
                self.with_statement(scope, object, body);
            }
            StmtKind::Debugger => {
                self.stop_at(position);
                emit!(self, Debugger);
            }
            StmtKind::InitializeMembers(class) => self.instance_fields(class),
            StmtKind::InitializeStatics(class) => self.static_elements(class),
        }
        self.leave(Node::Statement(id), outer);
    }

    fn block(&mut self, id: StmtId, block: Block) {
        match block.scope {
            Some(scope) => self.in_block_scope(scope, |this| {
                this.disposing(scope, |this| this.block_contents(id, block));
            }),
            None => self.block_contents(id, block),
        }
    }

    pub fn block_contents(&mut self, id: StmtId, block: Block) {
        let body = &self.tree[block.body];
        if let Some(scope) = block.scope {
            self.declare_all(scope);
        }
        if block.role != BlockRole::Breakable {
            return self.statements(body);
        }
        let exit = self.code.label();
        let mut at_end = 0;
        let at_breaks = self.breakable(id, (exit, None), |this| {
            at_end = this.conditionally(|this| this.statements(body));
        });
        if self.dialect.merges_checks_at_jumps {
            self.hole_checks.checked = at_end & at_breaks;
        }
        self.code.bind(exit);
    }

    fn if_statement(&mut self, condition: ExprId, then: StmtId, otherwise: StmtId) {
        let has_else = !matches!(self.tree[otherwise].kind, StmtKind::Empty);
        self.choose(
            condition,
            |this| this.statement(then),
            has_else.then_some(|this: &mut Self| this.statement(otherwise)),
        );
    }

    fn try_statement(
        &mut self,
        body: StmtId,
        scope: Option<ScopeId>,
        handler: StmtId,
        prediction: Prediction,
    ) {
        let outer = self.prediction;
        self.prediction = match prediction {
            Prediction::Caught => Outlook::Caught,
            Prediction::AsyncAwait => Outlook::AsyncAwait,
        };
        let body = |this: &mut Self| {
            this.statement(body);
            this.prediction = outer;
        };
        self.try_catch(body, |this, context| {
            if let Some(scope) = scope {
                this.freeing(|this| {
                    let exception = this.park();
                    emit!(this, CreateCatchContext, exception, this.scope_constant(scope));
                });
                this.store(context);
            }
            this.clear_pending_message();
            this.load(context);
            match scope {
                Some(scope) => this.in_context(scope, |this| this.statement(handler)),
                None => this.statement(handler),
            }
        });
    }

    fn with_statement(&mut self, scope: ScopeId, object: ExprId, body: StmtId) {
        self.value(object);
        self.freeing(|this| {
            let extension = this.code.temporary();
            emit!(this, ToObject, extension);
            emit!(this, CreateWithContext, extension, this.scope_constant(scope));
        });
        self.in_context(scope, |this| this.statement(body));
    }
}
