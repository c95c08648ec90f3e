//! Statements other than loops, and which of TypeScript's are erased.

use super::*;

/// What a `break` or `continue` can name.
pub struct Target {
    pub statement: StmtId,
    pub labels: Vec<Name>,
    pub kind: TargetKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetKind {
    Block,
    Switch,
    Loop,
}

impl Lowerer<'_> {
    pub(super) fn directives_and_statements(
        &mut self,
        directives: &[js::Directive],
        statements: &[js::Statement],
        body: &mut Vec<StmtId>,
    ) {
        for it in directives {
            match it.directive.as_str() {
                "use strict" => self.tree[self.scope].is_strict = true,
                "use asm" => {
                    let scope = &mut self.tree[self.scope];
                    scope.is_asm_module = scope.kind == ScopeKind::Function;
                }
                _ => {}
            }
            let text = self.string(&it.expression);
            let value = self.node(ExprKind::Literal(Literal::String(text)), it.expression.span);
            body.push(self.stmt(StmtKind::Expression(value), it.span));
        }
        body.extend_from_slice(&self.statements(statements));
    }

    fn statements(&mut self, statements: &[js::Statement]) -> Short<StmtId> {
        let mut body = Short::new();
        for it in statements {
            let statement = self.listed_statement(it);
            if !matches!(self.tree[statement].kind, StmtKind::Empty) {
                body.push(statement);
            }
        }
        body
    }

    /// `labels` are those that end where this statement does. They pass through `if` and `with`.
    pub(super) fn statement(&mut self, it: &js::Statement, labels: &[Name]) -> StmtId {
        use js::Statement::*;
        if !self.descend(limits::LEVEL, it.span()) {
            return self.empty();
        }
        let statement = match it {
            ExpressionStatement(it) => {
                let value = self.isolated(&it.expression);
                let start = expressions::stripped_start(&it.expression);
                self.stmt(StmtKind::Expression(value), Bytes::new(start, it.span.end))
            }
            BlockStatement(it) if labels.is_empty() && !it.body.iter().any(may_bind_in_block) => {
                self.block_without_scope(it)
            }
            BlockStatement(it) => self.block(&it.body, ScopeKind::Block, it.span, labels),
            IfStatement(it) => self.if_statement(it, labels),
            ReturnStatement(it) => self.return_statement(it),
            ThrowStatement(it) => {
                let value = self.isolated(&it.argument);
                let throw = self.node(ExprKind::Throw(value), it.span);
                self.stmt(StmtKind::Expression(throw), it.span)
            }
            BreakStatement(it) => self.jump(it.label.as_ref(), false, it.span, labels),
            ContinueStatement(it) => self.jump(it.label.as_ref(), true, it.span, &[]),
            LabeledStatement(it) => {
                self.doubt();
                let labels = [labels, &[self.name(&it.label.name)]].concat();
                self.statement(&it.body, &labels)
            }
            SwitchStatement(it) => self.switch(it, labels),
            TryStatement(it) => self.labelled_try(it, labels),
            WithStatement(it) => self.with(it, labels),
            DoWhileStatement(_) | WhileStatement(_) | ForStatement(_) | ForInStatement(_)
            | ForOfStatement(_) => self.iteration(it, labels),
            DebuggerStatement(it) => self.stmt(StmtKind::Debugger, it.span),
            EmptyStatement(_) => self.empty(),
            _ => match it.as_declaration() {
                Some(declaration) => self.declaration(declaration),
                None => self.module_declaration(it.to_module_declaration()),
            },
        };
        self.depth -= limits::LEVEL;
        statement
    }

    pub(super) fn declaration(&mut self, it: &js::Declaration) -> StmtId {
        use js::Declaration::*;
        match it {
            _ if is_erased(it) => {}
            VariableDeclaration(it) => return self.variable_declaration(it),
            FunctionDeclaration(it) => return self.function_declaration(it),
            ClassDeclaration(it) => return self.class_declaration(it),
            TSEnumDeclaration(it) => self.refuse_typescript(it.span, "An `enum`"),
            TSImportEqualsDeclaration(it) => self.refuse_typescript(it.span, "`import … =`"),
            _ => self.refuse_typescript(it.span(), "A `namespace` with values in it"),
        }
        self.empty()
    }

    pub(super) fn refuse_typescript(&mut self, bytes: Bytes, what: &str) {
        let why = "needs TypeScript to generate code; as in Node, types are only stripped";
        self.refuse(bytes, &format!("{what} {why}"));
    }

    /// Reserves a statement that jumps can name while its insides are lowered.
    pub(super) fn open_target(
        &mut self,
        kind: TargetKind,
        bytes: Bytes,
        labels: &[Name],
    ) -> StmtId {
        let statement = self.stmt(StmtKind::Empty, bytes);
        self.function.targets.push(Target { statement, labels: labels.to_vec(), kind });
        statement
    }

    pub(super) fn close_target(&mut self, statement: StmtId, kind: StmtKind) -> StmtId {
        self.function.targets.pop();
        self.tree[statement].kind = kind;
        statement
    }

    pub(super) fn block(
        &mut self,
        statements: &[js::Statement],
        kind: ScopeKind,
        bytes: Bytes,
        labels: &[Name],
    ) -> StmtId {
        let block = self.open_target(TargetKind::Block, bytes, labels);
        self.tree[block].position = Position::NONE;
        self.enter(kind, bytes);
        let body = self.statements(statements);
        let role = if labels.is_empty() { BlockRole::Plain } else { BlockRole::Breakable };
        let kind =
            StmtKind::Block(Block { body: self.tree.list(&body), scope: self.leave(), role });
        self.close_target(block, kind)
    }

    /// Most blocks are such, and a scope that is made and dropped still takes time and room.
    fn block_without_scope(&mut self, it: &js::BlockStatement) -> StmtId {
        let body = self.statements(&it.body);
        let block = self.made_block(&body, None, BlockRole::Plain);
        self.tree[block].span = self.text.span(it.span);
        block
    }

    fn plain_block(&mut self, it: &js::BlockStatement) -> StmtId {
        self.block(&it.body, ScopeKind::Block, it.span, &[])
    }

    fn if_statement(&mut self, it: &js::IfStatement, labels: &[Name]) -> StmtId {
        let condition = self.isolated(&it.test);
        let then = self.branch(&it.consequent, labels);
        let otherwise = match &it.alternate {
            Some(alternate) => self.branch(alternate, labels),
            None => self.empty(),
        };
        self.stmt(StmtKind::If { condition, then, otherwise }, it.span)
    }

    /// A function that is a whole branch is declared as if in a block.
    fn branch(&mut self, it: &js::Statement, labels: &[Name]) -> StmtId {
        match it {
            js::Statement::FunctionDeclaration(function) => {
                self.doubt();
                self.block(std::slice::from_ref(it), ScopeKind::Block, function.span, &[])
            }
            _ => self.statement(it, labels),
        }
    }

    fn jump(
        &mut self,
        label: Option<&js::LabelIdentifier>,
        is_continue: bool,
        bytes: Bytes,
        own: &[Name],
    ) -> StmtId {
        let label = label.map(|label| self.name(&label.name));
        let target = self.function.targets.iter().rev().find(|target| match label {
            _ if is_continue && target.kind != TargetKind::Loop => false,
            Some(label) => target.labels.contains(&label),
            None => target.kind != TargetKind::Block,
        });
        let target = target.map(|target| target.statement);
        self.doubt_if(label.is_some() || target.is_none());
        match target {
            // To break out of the very statement that this is, is to do nothing.
            _ if label.is_some_and(|label| own.contains(&label)) => self.empty(),
            Some(target) if is_continue => self.stmt(StmtKind::Continue(target), bytes),
            Some(target) => self.stmt(StmtKind::Break(target), bytes),
            None => self.empty(),
        }
    }

    fn return_statement(&mut self, it: &js::ReturnStatement) -> StmtId {
        let (value, end) = match &it.argument {
            Some(argument) => {
                let mut value = self.isolated(argument);
                if self.kind().is_async_generator() {
                    self.add_suspends(1);
                    value = self.made(ExprKind::Await(value), Position::NONE);
                }
                let has_semicolon = it.span.end > argument.span().end;
                (
                    value,
                    if has_semicolon { it.span.end } else { expressions::stripped_end(argument) },
                )
            }
            None if self.kind().is_derived_constructor() && self.dialect.returns_this => {
                (self.made(ExprKind::This, Position::NONE), it.span.end)
            }
            None => (self.made_literal(Literal::Undefined), it.span.end),
        };
        let value = self.or_this(value, self.position(it.span.start));
        let kind = if self.kind().is_async { ReturnKind::Async } else { ReturnKind::Normal };
        self.stmt(StmtKind::Return { value, kind, end: self.position(end) }, it.span)
    }

    /// `(saved = value) === undefined ? this : saved`, where the parser does that.
    fn or_this(&mut self, value: ExprId, position: Position) -> ExprId {
        if !(self.kind().is_derived_constructor() && self.dialect.returns_this) {
            return value;
        }
        let saved = self.temporary(Name::EMPTY);
        let (left, right) = (self.store(saved, value), self.made_literal(Literal::Undefined));
        self.tree[left].position = position;
        let condition =
            self.made(ExprKind::Compare { op: CompareOp::StrictEqual, left, right }, position);
        let (then, otherwise) =
            (self.made(ExprKind::This, Position::NONE), self.bound(saved, Position::NONE));
        self.made(ExprKind::Conditional { condition, then, otherwise }, position)
    }

    fn with(&mut self, it: &js::WithStatement, labels: &[Name]) -> StmtId {
        self.doubt();
        let object = self.isolated(&it.object);
        let scope = self.enter(ScopeKind::With, it.body.span());
        let body = self.statement(&it.body, labels);
        self.step_out();
        self.stmt(StmtKind::With { scope, object, body }, it.span)
    }

    fn switch(&mut self, it: &js::SwitchStatement, labels: &[Name]) -> StmtId {
        let tag = self.isolated(&it.discriminant);
        let switch = self.open_target(TargetKind::Switch, it.span, labels);
        let scope = self.enter(ScopeKind::Block, it.span);
        self.tree[scope].is_nonlinear = true;
        let mut cases = Vec::with_capacity(it.cases.len());
        for case in &it.cases {
            let label = case.test.as_ref().map(|test| self.isolated(test));
            let body = self.statements(&case.consequent);
            cases.push(Case { label, body: self.tree.list(&body) });
        }
        let cases = self.tree.list(&cases);
        let Some(scope) = self.leave() else {
            return self.close_target(switch, StmtKind::Switch { tag, cases });
        };
        // The tag must not see what the cases declare.
        let saved = self.temporary(Name::SWITCH_TAG);
        let save = self.store(saved, tag);
        self.tree[save].position = self.tree[tag].position;
        let save = self.effect(save);
        let save = self.made_block(&[save], None, BlockRole::Silent);
        let tag = self.bound(saved, Position::NONE);
        self.close_target(switch, StmtKind::Switch { tag, cases });
        let scoped = self.made_block(&[switch], Some(scope), BlockRole::Plain);
        self.made_block(&[save, scoped], None, BlockRole::Plain)
    }

    fn labelled_try(&mut self, it: &js::TryStatement, labels: &[Name]) -> StmtId {
        if labels.is_empty() {
            return self.try_statement(it);
        }
        let block = self.open_target(TargetKind::Block, it.span, labels);
        self.tree[block].position = Position::NONE;
        let statement = self.try_statement(it);
        let body = self.tree.list(&[statement]);
        self.close_target(
            block,
            StmtKind::Block(Block { body, scope: None, role: BlockRole::Breakable }),
        )
    }

    fn try_statement(&mut self, it: &js::TryStatement) -> StmtId {
        let mut body = self.plain_block(&it.block);
        if let Some(clause) = &it.handler {
            let (scope, handler) = self.catch(clause);
            let kind = StmtKind::TryCatch { body, scope, handler, prediction: Prediction::Caught };
            body = self.stmt(kind, it.span);
        }
        let Some(finalizer) = &it.finalizer else { return body };
        if it.handler.is_some() {
            self.tree[body].position = Position::NONE;
            body = self.made_block(&[body], None, BlockRole::Plain);
        }
        let finalizer = self.plain_block(finalizer);
        self.stmt(StmtKind::TryFinally { body, finalizer }, it.span)
    }

    fn catch(&mut self, it: &js::CatchClause) -> (Option<ScopeId>, StmtId) {
        let Some(js::CatchParameter { pattern, .. }) = &it.param else {
            return (None, self.plain_block(&it.body));
        };
        let parenthesis = self.text.next_token(it.span.start + "catch".len() as u32);
        let scope = self.enter(ScopeKind::Catch, Bytes::new(parenthesis, it.span.end));
        let bytes = pattern.span();
        let name = pattern.get_binding_identifier().map_or(Name::CATCH, |id| self.name(&id.name));
        let caught = self.binder.add(&mut self.tree, scope, name, Mode::Var);
        self.tree[caught].position = self.position(bytes.start);
        self.enter(ScopeKind::Block, Bytes::new(parenthesis, it.span.end));
        let mut body = Vec::new();
        if name == Name::CATCH {
            let target = self.binding_pattern(pattern, Binding::Variable(Mode::Let));
            self.initialized_at(0, bytes.end);
            let value = self.bound(caught, Position::NONE);
            let bind = self.initialize(target, value, Position::NONE, bytes);
            body.push(self.made_block(&[bind], None, BlockRole::Silent));
        }
        body.push(self.plain_block(&it.body));
        let pattern_scope = self.leave();
        self.step_out();
        (Some(scope), self.made_block(&body, pattern_scope, BlockRole::Plain))
    }
}

fn may_bind_in_block(it: &js::Statement) -> bool {
    match it {
        js::Statement::VariableDeclaration(it) => !it.kind.is_var(),
        js::Statement::LabeledStatement(_) => true,
        _ => it.is_declaration(),
    }
}

/// Whether a declaration is only of types.
pub fn is_erased(it: &js::Declaration) -> bool {
    match it {
        js::Declaration::FunctionDeclaration(function) => function.body.is_none(),
        js::Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
        js::Declaration::TSNamespaceDeclaration(outer) if !outer.declare => {
            let mut namespace = outer;
            let block = loop {
                match &namespace.body {
                    js::TSNamespaceDeclarationBody::TSNamespaceDeclaration(it) => namespace = it,
                    js::TSNamespaceDeclarationBody::TSModuleBlock(block) => break block,
                }
            };
            block.body.iter().all(|statement| match statement {
                js::Statement::ExportDeclaration(export) => is_erased(&export.declaration),
                _ => statement.as_declaration().is_some_and(|it| is_erased(it)),
            })
        }
        _ => it.declare() || it.is_type(),
    }
}
