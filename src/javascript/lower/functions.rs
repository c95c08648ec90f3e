//! Functions: their hidden variables, parameters and bodies.

use super::literals::Key;
use super::*;

/// What is known of a function before its parameters are read.
pub struct Header {
    pub kind: FunctionKind,
    pub syntax: FunctionSyntax,
    pub name: Option<Name>,
    pub text: Bytes,
    /// V8's start and end positions.
    pub bytes: Bytes,
    /// Its implicit `return` is at the closing brace, and not after its end.
    pub has_braces: bool,
}

impl Header {
    pub fn new(kind: FunctionKind, syntax: FunctionSyntax, bytes: Bytes) -> Self {
        Self { kind, syntax, name: Some(Name::EMPTY), text: bytes, bytes, has_braces: false }
    }
}

#[derive(Clone, Copy)]
enum Body<'a, 'b> {
    Block(&'b js::FunctionBody<'a>),
    Expression(&'b js::Expression<'a>),
}

/// Where lowering goes on after a function.
pub struct Outside {
    function: FunctionState,
    scope: ScopeId,
}

impl Lowerer<'_> {
    pub(super) fn add_function(
        &mut self,
        header: &Header,
        scope: ScopeId,
        outer: Option<FunctionId>,
    ) -> FunctionId {
        let Span { start, end } = self.text.span(header.bytes);
        let id = self.tree.functions.push(FunctionLiteral {
            name: header.name,
            inferred_name: Name::EMPTY,
            kind: header.kind,
            syntax: header.syntax,
            scope,
            outer,
            body: List::EMPTY,
            span: self.text.span(header.text),
            start,
            end,
            return_position: start.max(end.saturating_sub(header.has_braces.into())),
            parameter_count: 0,
            length: 0,
            size: 0,
            suspend_count: 0,
            pretenure: false,
            class: None,
        });
        self.tree[scope].function = id;
        id
    }

    pub(super) fn begin_function(&mut self, header: &Header) -> Outside {
        let scope = self.new_scope(ScopeKind::Function, header.bytes);
        let id = self.add_function(header, scope, Some(self.function.id));
        let outside = self.resume_function(id);
        self.frame().has_simple_parameters = true;
        if header.kind.role != FunctionRole::Arrow {
            self.declare_receiver();
            let new_target = self.binder.add(&mut self.tree, scope, Name::NEW_TARGET, Mode::Const);
            self.frame().new_target = Some(new_target);
        }
        if header.kind.binds_super() {
            let itself = self.binder.add(&mut self.tree, scope, Name::THIS_FUNCTION, Mode::Const);
            self.frame().this_function = Some(itself);
        }
        outside
    }

    pub(super) fn resume_function(&mut self, id: FunctionId) -> Outside {
        self.count_expressions();
        Outside {
            function: std::mem::replace(&mut self.function, FunctionState::new(id)),
            scope: std::mem::replace(&mut self.scope, self.tree[id].scope),
        }
    }

    pub(super) fn leave_function(&mut self, outside: Outside) -> FunctionId {
        self.count_expressions();
        self.scope = outside.scope;
        std::mem::replace(&mut self.function, outside.function).id
    }

    /// Adds those since the last change of function to the current one's size.
    pub(super) fn count_expressions(&mut self) {
        let count = self.tree.expressions.len() as u32;
        self.tree[self.function.id].size += count - std::mem::replace(&mut self.counted, count);
    }

    pub(super) fn end_function(&mut self, outside: Outside, body: &[StmtId]) -> FunctionId {
        self.tree[self.function.id].body = self.tree.list(body);
        self.leave_function(outside)
    }

    pub(super) fn declare_receiver(&mut self) {
        let kind = self.kind();
        let is_derived = kind.is_derived_constructor();
        let mode = match kind.role {
            FunctionRole::Script => Mode::DynamicGlobal,
            _ if is_derived => Mode::Const,
            _ => Mode::Var,
        };
        let id = new_variable(&mut self.tree, self.scope, Name::THIS, mode);
        let receiver = &mut self.tree[id];
        receiver.kind = VariableKind::This;
        // It is the hole until `super()` returns.
        receiver.needs_initialization = is_derived;
        receiver.is_hole_checked = is_derived;
        receiver.is_hole_checked_in_own_function = is_derived;
        if kind.role != FunctionRole::Script {
            self.tree[self.scope].locals.push(id);
        }
        self.frame().receiver = Some(id);
        self.frame().has_simple_parameters = true;
    }

    pub(super) fn declare_generator_object(&mut self) {
        let object = self.temporary(Name::GENERATOR_OBJECT);
        self.tree[object].maybe_assigned = false;
        self.tree[object].is_used = true;
        self.frame().generator_object = Some(object);
    }

    pub(super) fn generator_object(&mut self) -> ExprId {
        let object = self.frame().generator_object.expect("a resumable function has its object");
        self.bound(object, Position::NONE)
    }

    pub(super) fn initial_yield(&mut self) -> StmtId {
        self.add_suspends(1);
        let object = self.generator_object();
        let value =
            self.made(ExprKind::Yield(object), Position::at(self.tree[self.scope].span.start));
        self.effect(value)
    }

    pub(super) fn implicit_return(
        &mut self,
        value: ExprId,
        kind: ReturnKind,
        position: Position,
    ) -> StmtId {
        let end = Position::at(self.tree[self.function.id].return_position);
        self.made_stmt(StmtKind::Return { value, kind, end }, position)
    }

    /// In the function's own scope, which is the current one.
    pub(super) fn declare_arguments(&mut self) {
        if self.kind().role == FunctionRole::Arrow || self.frame().arguments.is_some() {
            return;
        }
        let is_simple = self.frame().has_simple_parameters;
        self.frame().arguments = match self.binder.find(self.scope, Name::ARGUMENTS) {
            Some(own) => Some(own).filter(|&own| !(is_simple && self.tree[own].mode.is_lexical())),
            None => Some(self.binder.add(&mut self.tree, self.scope, Name::ARGUMENTS, Mode::Var)),
        };
    }

    pub(super) fn function_expression(&mut self, it: &js::Function) -> ExprId {
        let name = it.id.as_ref().map(|id| self.name(&id.name));
        let syntax = if name.is_some() { FunctionSyntax::Named } else { FunctionSyntax::Anonymous };
        let function = self.plain_function(it, syntax, name.or(Some(Name::EMPTY)));
        if let Some(name) = name {
            self.declare_own_name(function, name, it.id.as_ref().map_or(0, |id| id.span.start));
        } else {
            self.namer.add_function(function);
        }
        self.node(ExprKind::Function(function), it.span)
    }

    fn declare_own_name(&mut self, function: FunctionId, name: Name, at: u32) {
        let scope = self.tree[function].scope;
        if self.binder.find(scope, name).is_some() {
            return;
        }
        let variable = new_variable(&mut self.tree, scope, name, Mode::Const);
        self.tree[variable].position = self.position(at);
        if !self.tree[scope].is_strict {
            self.tree[variable].kind = VariableKind::SloppyFunctionName;
        }
        if self.tree[scope].eval_can_extend {
            let reason = Reason::Eval(self.tree[scope].inner_eval);
            self.binder.dynamic(&mut self.tree, scope, name, Mode::Dynamic, reason);
        } else {
            self.binder.bind(&self.tree, variable);
        }
        if let Some(frame) = &mut self.tree[scope].frame {
            frame.function_name = Some(variable);
        }
    }

    pub(super) fn plain_function(
        &mut self,
        it: &js::Function,
        syntax: FunctionSyntax,
        name: Option<Name>,
    ) -> FunctionId {
        self.written_function(
            it,
            Header {
                name,
                ..Header::new(FunctionKind::plain(FunctionRole::Normal), syntax, it.span)
            },
        )
    }

    /// `text` begins at its first modifier other than `static`.
    pub(super) fn method(
        &mut self,
        it: &js::Function,
        kind: FunctionKind,
        key: Key,
        text: Bytes,
    ) -> ExprId {
        let prefix = match kind.role {
            FunctionRole::Getter => self.name("get "),
            FunctionRole::Setter => self.name("set "),
            _ => Name::EMPTY,
        };
        let name = key.name.map(|name| self.tree.names.concatenate(prefix, name));
        let function = self.written_function(
            it,
            Header { name, ..Header::new(kind, FunctionSyntax::Member, text) },
        );
        if name.is_none() {
            self.namer.add_function(function);
        }
        self.node(ExprKind::Function(function), text)
    }

    fn written_function(&mut self, it: &js::Function, mut header: Header) -> FunctionId {
        header.kind.is_async = it.r#async;
        header.kind.is_generator = it.generator;
        header.bytes.start = it.params.span.start;
        header.has_braces = true;
        let outside = self.begin_function(&header);
        let body = match &it.body {
            Some(body) => self.parameters_and_body(&it.params, Body::Block(body)),
            None => Vec::new(),
        };
        self.end_function(outside, &body)
    }

    pub(super) fn arrow(&mut self, it: &js::ArrowFunctionExpression) -> ExprId {
        let (body, end) = match &it.body {
            js::ArrowFunctionBody::FunctionBody(body) => (Body::Block(body), it.span.end),
            body => (
                Body::Expression(body.to_expression()),
                expressions::stripped_end(body.to_expression()),
            ),
        };
        let start = if it.r#async { it.span.start } else { it.params.span.start };
        let kind =
            FunctionKind { is_async: it.r#async, ..FunctionKind::plain(FunctionRole::Arrow) };
        let mut header = Header::new(kind, FunctionSyntax::Anonymous, it.span);
        header.bytes = Bytes::new(start, end);
        header.has_braces = matches!(body, Body::Block(_));
        let outside = self.begin_function(&header);
        let body = self.parameters_and_body(&it.params, body);
        let function = self.end_function(outside, &body);
        self.namer.add_function(function);
        self.node_at(ExprKind::Function(function), self.position(start), it.span)
    }

    fn parameters_and_body(
        &mut self,
        parameters: &js::FormalParameters,
        body: Body,
    ) -> Vec<StmtId> {
        let kind = self.kind();
        let bindings = self.parameters(parameters);
        if kind.is_resumable() {
            self.declare_generator_object();
        }
        let Some(bindings) = bindings else {
            let statements = self.body(body);
            self.check_duplicate_parameters();
            self.declare_arguments();
            return statements;
        };
        self.check_duplicate_parameters();
        let mut bindings = self.made_block(&bindings, None, BlockRole::Parameters);
        if kind.is_async && !kind.is_generator && self.dialect.wraps_async_bodies {
            bindings = self.reject_on_exception(bindings);
        }
        // What the parameters' defaults close over must not see the body's `var`s.
        let start = match body {
            Body::Block(body) => body.span.start,
            Body::Expression(body) => {
                self.text.source[..body.span().start as usize].rfind("=>").unwrap_or(0) as u32
            }
        };
        let inner = self.enter(ScopeKind::VarBlock, Bytes::empty(start));
        self.tree[inner].span.end = self.tree[self.function.id].end;
        let statements = self.body(body);
        let scope = self.leave();
        self.declare_arguments();
        if scope.is_none() {
            return [&[bindings], &statements[..]].concat();
        }
        let statements = [self.copy_parameters_to_vars(inner), statements].concat();
        vec![bindings, self.made_block(&statements, scope, BlockRole::Silent)]
    }

    fn body(&mut self, body: Body) -> Vec<StmtId> {
        let kind = self.kind();
        let is_wrapped = kind.is_async && self.dialect.wraps_async_bodies;
        let mut statements = Vec::new();
        match body {
            Body::Expression(it) => {
                let value = self.isolated(it);
                if is_wrapped {
                    return vec![self.async_function_body(statements, Some(value))];
                }
                let how = if kind.is_async { ReturnKind::Async } else { ReturnKind::Normal };
                let statement = self.implicit_return(value, how, self.tree[value].position);
                self.tree[statement].span = self.tree[value].span;
                statements.push(statement);
            }
            Body::Block(it) => {
                if kind.is_generator {
                    statements.push(self.initial_yield());
                }
                self.directives_and_statements(&it.directives, &it.statements, &mut statements);
                if kind.is_derived_constructor() {
                    self.use_this(Position::NONE);
                    if self.dialect.returns_this {
                        let this = self.made(ExprKind::This, Position::NONE);
                        statements.push(self.implicit_return(
                            this,
                            ReturnKind::Normal,
                            Position::NONE,
                        ));
                    }
                }
                self.hoist_sloppy_functions();
                if is_wrapped && kind.is_generator {
                    return vec![self.async_generator_body(statements)];
                } else if is_wrapped {
                    return vec![self.async_function_body(statements, None)];
                }
            }
        }
        statements
    }
}
