//! The `try` that older releases' parsers put around an async body, to reject its promise.

use super::*;

impl Lowerer<'_> {
    /// `try { statements; return value } catch (error) { return %_AsyncFunctionReject(…) }`
    pub(super) fn async_function_body(
        &mut self,
        statements: Vec<StmtId>,
        value: Option<ExprId>,
    ) -> StmtId {
        let body = self.returning(statements, value);
        self.reject_on_exception(body)
    }

    pub(super) fn reject_on_exception(&mut self, body: StmtId) -> StmtId {
        let statement = self.catch_and_call(body, "_AsyncFunctionReject", Position::NONE);
        self.made_block(&[statement], None, BlockRole::Silent)
    }

    /// The same with `%_AsyncGeneratorReject`, in `try { … } finally { %_GeneratorClose(…) }`.
    pub(super) fn async_generator_body(&mut self, statements: Vec<StmtId>) -> StmtId {
        let body = self.returning(statements, None);
        let end = Position::at(self.tree[self.function.id].return_position);
        let body = self.catch_and_call(body, "_AsyncGeneratorReject", end);
        let body = self.made_block(&[body], None, BlockRole::Plain);
        let object = self.generator_object();
        let close = self.runtime_call("_GeneratorClose", &[object]);
        let close = self.effect(close);
        let finalizer = self.made_block(&[close], None, BlockRole::Plain);
        self.made_stmt(StmtKind::TryFinally { body, finalizer }, Position::NONE)
    }

    fn returning(&mut self, mut statements: Vec<StmtId>, value: Option<ExprId>) -> StmtId {
        let value = value.unwrap_or_else(|| self.made_literal(Literal::Undefined));
        statements.push(self.implicit_return(
            value,
            ReturnKind::SyntheticAsync,
            self.tree[value].position,
        ));
        self.made_block(&statements, None, BlockRole::Silent)
    }

    fn catch_and_call(&mut self, body: StmtId, reject: &str, end: Position) -> StmtId {
        let scope = self.new_scope(ScopeKind::Catch, Bytes::default());
        let caught = self.binder.add(&mut self.tree, scope, Name::CATCH, Mode::Var);
        let arguments = [self.generator_object(), self.bound(caught, Position::NONE)];
        let value = self.runtime_call(reject, &arguments);
        let handler = self
            .made_stmt(StmtKind::Return { value, kind: ReturnKind::Normal, end }, Position::NONE);
        let handler = self.made_block(&[handler], None, BlockRole::Silent);
        let kind = StmtKind::TryCatch {
            body,
            scope: Some(scope),
            handler,
            prediction: Prediction::AsyncAwait,
        };
        self.made_stmt(kind, Position::NONE)
    }

    fn runtime_call(&mut self, name: &str, arguments: &[ExprId]) -> ExprId {
        let call =
            ExprKind::Runtime { name: self.name(name), arguments: self.tree.list(arguments) };
        self.made(call, Position::NONE)
    }
}
