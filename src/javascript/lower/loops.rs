//! Loops, and the scopes and temporaries that give each iteration bindings of its own.

use super::declarations::Declarator;
use super::statements::TargetKind;
use super::*;

/// The parts of a `for (;;)` after its initializer.
#[derive(Clone, Copy)]
struct ForParts {
    condition: Option<ExprId>,
    next: Option<StmtId>,
    body: StmtId,
}

impl Lowerer<'_> {
    pub(super) fn iteration(&mut self, it: &js::Statement, labels: &[Name]) -> StmtId {
        use js::Statement::*;
        self.function.loop_depth += 1;
        let this = self.open_target(TargetKind::Loop, it.span(), labels);
        let whole = match it {
            DoWhileStatement(it) => {
                let body = self.loop_body(&it.body);
                self.tree[this].kind =
                    StmtKind::DoWhile { body, condition: self.isolated(&it.test) };
                this
            }
            WhileStatement(it) => {
                let condition = self.isolated(&it.test);
                self.tree[this].kind =
                    StmtKind::While { condition, body: self.loop_body(&it.body) };
                this
            }
            ForStatement(it) => self.for_loop(it, this),
            ForInStatement(it) => {
                let (each, whole) = self.for_each(&it.left, &it.right, &it.body, it.span, this);
                self.tree[this].kind = StmtKind::ForIn(each);
                whole
            }
            ForOfStatement(it) => {
                // One for the next value, and one for closing the iterator.
                self.add_suspends(if it.r#await { 2 } else { 0 });
                let (each, whole) = self.for_each(&it.left, &it.right, &it.body, it.span, this);
                self.tree[this].kind = StmtKind::ForOf { each, is_await: it.r#await };
                whole
            }
            _ => unreachable!("only loops come here"),
        };
        self.function.targets.pop();
        self.function.loop_depth -= 1;
        whole
    }

    fn loop_body(&mut self, it: &js::Statement) -> StmtId {
        self.doubt_if(matches!(it, js::Statement::FunctionDeclaration(_)));
        self.statement(it, &[])
    }

    fn for_loop(&mut self, it: &js::ForStatement, this: StmtId) -> StmtId {
        let init = match &it.init {
            Some(js::ForStatementInit::VariableDeclaration(declaration)) => {
                if !declaration.kind.is_var() {
                    return self.lexical_for(it, declaration, this);
                }
                Some(self.variable_declaration(declaration))
            }
            Some(init) => {
                let value = self.isolated(init.to_expression());
                Some(self.stmt(StmtKind::Expression(value), init.span()))
            }
            None => None,
        };
        let ForParts { condition, next, body } = self.for_parts(it);
        self.tree[this].kind = StmtKind::For { init, condition, next, body };
        this
    }

    /// A `for` loop without its keywords.
    fn after_keywords(&self, whole: Bytes) -> Bytes {
        let mut start = self.text.next_token(whole.start + "for".len() as u32);
        if self.text.byte(start) != b'(' {
            start = self.text.next_token(start + "await".len() as u32);
        }
        Bytes::new(start, whole.end)
    }

    fn for_parts(&mut self, it: &js::ForStatement) -> ForParts {
        let condition = it.test.as_ref().map(|test| self.isolated(test));
        let next = it.update.as_ref().map(|update| {
            let value = self.isolated(update);
            let Expr { position, span, .. } = self.tree[value];
            self.tree.statements.push(Stmt { kind: StmtKind::Expression(value), position, span })
        });
        ForParts { condition, next, body: self.loop_body(&it.body) }
    }

    fn lexical_for(
        &mut self,
        it: &js::ForStatement,
        declaration: &js::VariableDeclaration,
        this: StmtId,
    ) -> StmtId {
        let closures = self.last_closure_number();
        let outer = self.enter(ScopeKind::Block, self.after_keywords(it.span));
        let init = self.variable_declaration(declaration);
        let semicolon = self.text.next_token(declaration.span.end);
        self.enter(ScopeKind::Block, Bytes::new(semicolon, it.span.end));
        let parts = self.for_parts(it);
        let body = if self.last_closure_number() > closures && !self.tree[outer].locals.is_empty() {
            self.copy_each_iteration(this, init, parts, declaration.span, it.body.span().end - 1)
        } else {
            self.leave();
            let ForParts { condition, next, body } = parts;
            self.tree[this].kind = StmtKind::For { init: None, condition, next, body };
            vec![init, this]
        };
        let scope = self.leave();
        self.made_block(&body, scope, BlockRole::Plain)
    }

    /// A closure must keep the bindings of its own iteration, so `for (let x = i; c; n) body` is:
    ///
    /// ```text
    /// let x = i; saved = x; first = 1; undefined;
    /// outer: for (;;) {
    ///   let x = saved;
    ///   if (first == 1) first = 0; else n;
    ///   flag = 1;
    ///   if (!c) break outer;
    ///   this: for (; flag == 1; flag = 0, saved = x) body
    ///   if (flag == 1) break outer;
    /// }
    /// ```
    ///
    /// It begins in the inner scope, and leaves it.
    fn copy_each_iteration(
        &mut self,
        this: StmtId,
        init: StmtId,
        parts: ForParts,
        declaration: Bytes,
        last_byte: u32,
    ) -> Vec<StmtId> {
        let inner = self.scope;
        self.step_out();
        let originals = self.tree[self.scope].locals.clone();
        let (mut whole, mut start, mut copies) = (vec![init], Vec::new(), Vec::new());
        for &original in &originals {
            let value = self.unresolved(self.tree[original].name, self.position(last_byte));
            let saved = self.temporary(Name::FOR);
            let save = self.store(saved, value);
            whole.push(self.effect(save));
            copies.push((saved, original));
        }
        let first = parts.next.map(|next| (self.temporary(Name::FOR), next));
        if let Some((first, _)) = first {
            whole.push(self.set_flag(first, 1));
        }
        let undefined = self.made_literal(Literal::Undefined);
        whole.push(self.effect(undefined));
        let outer_loop = self.empty();
        whole.push(outer_loop);

        self.scope = inner;
        for (saved, variable) in &mut copies {
            let Variable { name, mode, position, .. } = self.tree[*variable];
            let is_plain = mode == Mode::AwaitUsing && self.dialect.copies_await_using_as_const;
            let mode = if is_plain { Mode::Const } else { mode };
            *variable = self.declare(name, Binding::Variable(mode), Bytes::default());
            self.tree[*variable].position = position;
            let target = self.bound(*variable, Position::NONE);
            let value = self.bound(*saved, Position::NONE);
            start.push(self.initialize(target, value, Position::NONE, Bytes::default()));
        }
        self.initialized_at(0, declaration.start);
        if let Some((first, otherwise)) = first {
            let (condition, then) = (self.is_set(first), self.set_flag(first, 0));
            start.push(self.made_stmt(StmtKind::If { condition, then, otherwise }, Position::NONE));
        }
        let flag = self.temporary(Name::FOR);
        start.push(self.set_flag(flag, 1));
        let (stop, empty) =
            (self.made_stmt(StmtKind::Break(outer_loop), Position::NONE), self.empty());
        if let Some(condition) = parts.condition {
            let test = StmtKind::If { condition, then: empty, otherwise: stop };
            start.push(self.made_stmt(test, self.tree[condition].position));
        }
        let start = self.made_block(&start, None, BlockRole::Silent);

        let zero = self.made_literal(Literal::Smi(0));
        let mut left = self.store(flag, zero);
        if !self.descend(copies.len() as u32 * limits::LEVEL, declaration) {
            copies.clear();
        }
        for &(saved, variable) in &copies {
            let value = self.bound(variable, self.position(last_byte));
            let right = self.store(saved, value);
            left = self.made(ExprKind::Binary { op: BinaryOp::Comma, left, right }, Position::NONE);
            self.depth -= limits::LEVEL;
        }
        let (condition, next) = (Some(self.is_set(flag)), Some(self.effect(left)));
        self.tree[this].kind = StmtKind::For { init: None, condition, next, body: parts.body };

        let broke = StmtKind::If { condition: self.is_set(flag), then: stop, otherwise: empty };
        let broke = self.made_stmt(broke, Position::NONE);
        let broke = self.made_block(&[broke], None, BlockRole::Silent);
        let scope = self.leave();
        let body = self.made_block(&[start, this, broke], scope, BlockRole::Plain);
        self.tree[outer_loop].kind =
            StmtKind::For { init: None, condition: None, next: None, body };
        whole
    }

    fn set_flag(&mut self, flag: VariableId, value: i32) -> StmtId {
        let value = self.made_literal(Literal::Smi(value));
        let store = self.store(flag, value);
        self.effect(store)
    }

    fn is_set(&mut self, flag: VariableId) -> ExprId {
        let (left, right) = (self.bound(flag, Position::NONE), self.made_literal(Literal::Smi(1)));
        self.made(ExprKind::Compare { op: CompareOp::Equal, left, right }, Position::NONE)
    }

    /// Gives the loop's parts, and the statement that stands for all of it.
    fn for_each(
        &mut self,
        left: &js::ForStatementLeft,
        right: &js::Expression,
        body: &js::Statement,
        whole: Bytes,
        this: StmtId,
    ) -> (ForEach, StmtId) {
        let js::ForStatementLeft::VariableDeclaration(declaration) = left else {
            let (around, names) = (self.begin_isolated(), self.namer.open());
            let target = self.assignment_target(left.to_assignment_target());
            self.note_assigned(target);
            self.end_isolated(around);
            self.namer.close(names);
            let subject = self.isolated(right);
            return (ForEach { target, subject, body: self.loop_body(body) }, this);
        };
        let mode = self.mode_of(declaration);
        let Some(declarator) = declaration.declarations.first() else {
            return (
                ForEach { target: self.isolated(right), subject: ExprId::new(0), body: this },
                this,
            );
        };
        self.doubt_if(declarator.init.is_some());
        // The subject is evaluated in a scope where the names exist, but are never initialized.
        let end = whole.end;
        let dead_zone = self.enter(ScopeKind::Block, self.after_keywords(whole));
        let iteration = self.enter(ScopeKind::Block, Bytes::new(declaration.span.start, end));
        self.tree[iteration].start = self.text.offset(self.text.next_token(right.span().end));
        let Declarator { target: pattern, value, position, bytes } =
            self.declarator(declarator, mode, true);
        let pattern = pattern.expect("a loop's declarator has a target");
        self.scope = dead_zone;
        let mut whole = Vec::new();
        if let (Some(value), ExprKind::Variable(Reference { name, .. })) =
            (value, self.tree[pattern].kind)
        {
            // `for (var x = 1 in y)`, which Annex B allows.
            let target = self.unresolved(name, self.position(declaration.span.end));
            self.note_assigned(target);
            let assign = self.node_at(
                ExprKind::Assign { op: AssignOp::Assign, target, value },
                position,
                bytes,
            );
            whole.push(self.effect(assign));
        }
        let subject = self.isolated(right);
        self.scope = iteration;
        let body = self.loop_body(body);

        let each = self.temporary(Name::FOR);
        let last_token = match (&declarator.id, &declarator.init) {
            (_, Some(init)) => self.last_token(init),
            (js::BindingPattern::BindingIdentifier(id), _) => id.span.start,
            (pattern, _) => pattern.span().end - 1,
        };
        let last_token = self.position(last_token);
        let value = self.bound(each, last_token);
        let bind = self.initialize(
            pattern,
            value,
            if declarator.init.is_some() { position } else { last_token },
            bytes,
        );
        let bind = self.made_block(&[bind], None, BlockRole::Silent);
        let scope = self.leave();
        let body = self.made_block(&[bind, body], scope, BlockRole::Plain);
        let each = ForEach { target: self.bound(each, last_token), subject, body };

        for index in 0..self.tree[iteration].locals.len() {
            let Variable { name, position, .. } = self.tree[self.tree[iteration].locals[index]];
            let twin = self.declare(name, Binding::Variable(Mode::Let), Bytes::default());
            self.tree[twin].is_used = true;
            self.tree[twin].position = position;
        }
        self.initialized_at(0, end);
        let role = if whole.is_empty() { BlockRole::Plain } else { BlockRole::Silent };
        let scope = self.leave();
        if whole.is_empty() && mode == Mode::Var {
            return (each, this);
        }
        whole.push(this);
        (each, self.made_block(&whole, scope, role))
    }
}
