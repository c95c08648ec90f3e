//! Declaring variables: `var`, `let`, `const`, `using` and function declarations.

use super::*;

/// How a name is declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Variable(Mode),
    Parameter,
    /// Lexical, but initialized when its scope is entered: a function or a namespace import.
    Hoisted(Mode),
    /// A plain function in a block of sloppy code, which may be declared there again.
    SloppyFunction,
}

impl Binding {
    pub fn mode(self) -> Mode {
        match self {
            Self::Variable(mode) | Self::Hoisted(mode) => mode,
            Self::Parameter => Mode::Var,
            Self::SloppyFunction => Mode::Let,
        }
    }
}

/// One binding of a declaration, before it becomes an assignment.
pub struct Declarator {
    /// None for `var x;`, which does not even use `x`.
    pub target: Option<ExprId>,
    pub value: Option<ExprId>,
    pub position: Position,
    pub bytes: Bytes,
}

impl Lowerer<'_> {
    fn declaration_scope(&self) -> ScopeId {
        let mut chain = self.tree.scope_chain(self.scope);
        chain.find(|&it| self.tree[it].is_declaration_scope()).expect("a script takes `var`s")
    }

    pub(super) fn declare(&mut self, name: Name, binding: Binding, bytes: Bytes) -> VariableId {
        let mode = binding.mode();
        let scope = if mode == Mode::Var { self.declaration_scope() } else { self.scope };
        let position = self.position(bytes.start);
        let known = self.binder.find(scope, name);
        self.check_declaration((name, binding, bytes), scope, known);
        let id = if let Some(id) = known {
            mark_assigned(&mut self.tree, id);
            id
        } else {
            let id = self.binder.add(&mut self.tree, scope, name, mode);
            let is_top_level =
                matches!(self.tree[scope].kind, ScopeKind::Script | ScopeKind::Module);
            let variable = &mut self.tree[id];
            variable.position = position;
            variable.needs_initialization = mode != Mode::Var && binding == Binding::Variable(mode);
            variable.is_used = is_top_level;
            variable.maybe_assigned = is_top_level && !mode.is_constant();
            variable.kind = match binding {
                Binding::Parameter => VariableKind::Parameter,
                Binding::SloppyFunction => VariableKind::SloppyBlockFunction,
                _ => VariableKind::Normal,
            };
            id
        };
        let scope = &mut self.tree[scope];
        scope.has_using |= mode == Mode::Using;
        scope.has_await_using |= mode == Mode::AwaitUsing;
        scope.declarations.push(Declaration { variable: id, function: None, position });
        id
    }

    /// The target that a name in a binding pattern stands for.
    pub(super) fn binding_identifier(
        &mut self,
        id: &js::BindingIdentifier,
        binding: Binding,
    ) -> ExprId {
        let name = self.identifier_name(&id.name);
        self.namer.push_variable(name);
        let mut variable = self.declare_written(name, binding, id.span);
        let position = self.position(id.span.start);
        let mut is_in_with = false;
        if binding == Binding::Variable(Mode::Var) {
            // A `var` is declared further out, but its initializer assigns to what the name means here.
            let mut scope = self.scope;
            while let (false, Some(outer)) =
                (self.tree[scope].is_declaration_scope(), self.tree[scope].outer)
            {
                is_in_with |= self.tree[scope].kind == ScopeKind::With;
                if self.tree[scope].kind == ScopeKind::Catch
                    && let Some(caught) = self.binder.find(scope, name)
                {
                    mark_assigned(&mut self.tree, caught);
                    variable = caught;
                    break;
                }
                scope = outer;
            }
        }
        let target = if is_in_with {
            self.unresolved(name, position)
        } else {
            self.bound(variable, position)
        };
        self.tree[target].span = self.text.span(id.span);
        target
    }

    fn declare_written(&mut self, name: Name, binding: Binding, bytes: Bytes) -> VariableId {
        let variable = self.declare(name, binding, bytes);
        if binding == Binding::Variable(Mode::Var) && self.function.loop_depth > 0 {
            mark_assigned(&mut self.tree, variable);
        }
        variable
    }

    /// Says where the variables that the current scope has declared since `first` are initialized.
    pub(super) fn initialized_at(&mut self, first: usize, byte: u32) {
        let position = self.position(byte);
        let Tree { scopes, variables, .. } = &mut self.tree;
        for declaration in &scopes[self.scope].declarations[first..] {
            variables[declaration.variable].initializer_position = position;
        }
    }

    pub(super) fn declaration_count(&self) -> usize {
        self.tree[self.scope].declarations.len()
    }

    pub(super) fn mode_of(&mut self, declaration: &js::VariableDeclaration) -> Mode {
        use js::VariableDeclarationKind::*;
        self.doubt_if(declaration.kind.is_using());
        if declaration.kind.is_using() && !self.dialect.using {
            self.refuse(declaration.span, "`using` needs V8 13.6 or later");
        }
        match declaration.kind {
            Var => Mode::Var,
            Let => Mode::Let,
            Const => Mode::Const,
            Using => Mode::Using,
            AwaitUsing => Mode::AwaitUsing,
        }
    }

    /// `is_each` in the head of a `for…in` or `for…of`, which gives the value.
    pub(super) fn declarator(
        &mut self,
        it: &js::VariableDeclarator,
        mode: Mode,
        is_each: bool,
    ) -> Declarator {
        if mode == Mode::AwaitUsing && !self.tree[self.scope].has_await_using {
            self.add_suspends(1);
        }
        let (names, first) = (self.namer.open(), self.declaration_count());
        let binding = Binding::Variable(mode);
        let mut declarator =
            Declarator { target: None, value: None, position: Position::NONE, bytes: it.span };
        match (&it.id, &it.init) {
            (js::BindingPattern::BindingIdentifier(id), None) if mode == Mode::Var && !is_each => {
                let name = self.identifier_name(&id.name);
                self.declare_written(name, binding, id.span);
            }
            (pattern, None) => {
                declarator.target = Some(self.binding_pattern(pattern, binding));
                declarator.position = self.position(pattern.span().start);
                let undefined = ExprKind::Literal(Literal::Undefined);
                declarator.value = (!is_each).then(|| self.made(undefined, declarator.position));
            }
            (pattern, Some(init)) => {
                let target = self.binding_pattern(pattern, binding);
                let value = self.isolated(init);
                if let ExprKind::Variable(Reference { name, .. }) = self.tree[target].kind {
                    self.infer_from_assignment(value);
                    self.set_function_name(value, Some(name));
                }
                let position = self.position(expressions::stripped_start(init));
                declarator = Declarator {
                    target: Some(target),
                    value: Some(value),
                    position,
                    bytes: it.span,
                };
            }
        }
        self.initialized_at(first, it.span.end);
        self.namer.close(names);
        declarator
    }

    pub(super) fn variable_declaration(&mut self, declaration: &js::VariableDeclaration) -> StmtId {
        let mode = self.mode_of(declaration);
        let mut assignments = Short::new();
        for it in &declaration.declarations {
            let Declarator { target, value, position, bytes } = self.declarator(it, mode, false);
            if let (Some(target), Some(value)) = (target, value) {
                assignments.push(self.initialize(target, value, position, bytes));
            }
        }
        self.made_block(&assignments, None, BlockRole::Silent)
    }

    pub(super) fn initialize(
        &mut self,
        target: ExprId,
        value: ExprId,
        position: Position,
        bytes: Bytes,
    ) -> StmtId {
        let init =
            self.node_at(ExprKind::Assign { op: AssignOp::Init, target, value }, position, bytes);
        let span = self.tree[init].span;
        self.tree.statements.push(Stmt { kind: StmtKind::Expression(init), position, span })
    }

    pub(super) fn function_declaration(&mut self, it: &js::Function) -> StmtId {
        let own_name = it.id.as_ref().map(|id| self.identifier_name(&id.name));
        let names = self.namer.open();
        self.namer.push_enclosing(own_name.unwrap_or(Name::DEFAULT), &self.tree.names);
        let function =
            self.plain_function(it, FunctionSyntax::Declaration, own_name.or(Some(Name::DEFAULT)));
        self.namer.close(names);

        let scope = &self.tree[self.scope];
        let is_var = scope.is_declaration_scope() && scope.kind != ScopeKind::Module;
        let is_sloppy =
            !(scope.is_declaration_scope() || scope.is_strict || it.r#async || it.generator);
        let mode = if is_var { Mode::Var } else { Mode::Let };
        let binding = if is_sloppy { Binding::SloppyFunction } else { Binding::Hoisted(mode) };
        let name = own_name.unwrap_or(Name::DEFAULT_EXPORT);
        let variable = self.declare(name, binding, it.id.as_ref().map_or(it.span, |id| id.span));
        let position = self.position(it.span.start);
        if let Some(declaration) = self.tree[self.scope].declarations.last_mut() {
            *declaration = Declaration { variable, function: Some(function), position };
        }
        let empty = self.empty();
        if !is_sloppy {
            return empty;
        }
        let statement =
            self.made_stmt(StmtKind::SloppyBlockFunction(empty), self.position(it.span.end));
        self.function.sloppy_functions.push((statement, variable, self.function.loop_depth > 0));
        statement
    }

    /// Gives each function that was declared in a block a `var` in the current scope too, unless
    /// that would collide with a parameter or a lexical binding on the way: Annex B.3.3.
    pub(super) fn hoist_sloppy_functions(&mut self) {
        for (statement, function, in_loop) in std::mem::take(&mut self.function.sloppy_functions) {
            let Variable { name, scope, .. } = self.tree[function];
            let tree = &self.tree;
            let own = |&scope: &ScopeId| tree[scope].function == self.function.id;
            let collides = tree.scope_chain(scope).skip(1).take_while(own).any(|scope| {
                self.binder.find(scope, name).is_some_and(|other| match tree[other].kind {
                    VariableKind::Parameter => true,
                    VariableKind::SloppyBlockFunction => false,
                    _ => tree[other].mode.is_lexical(),
                })
            });
            if collides {
                continue;
            }
            let position = self.tree[statement].position;
            let variable = self.declare(name, Binding::Hoisted(Mode::Var), Bytes::default());
            if variable == self.tree.variables.last_idx() {
                self.tree[variable].position = self.tree[function].position;
            }
            if let Some(declaration) = self.tree[self.scope].declarations.last_mut() {
                declaration.position = position;
            }
            if in_loop {
                mark_assigned(&mut self.tree, variable);
            }
            let value = self.bound(function, Position::NONE);
            let target = self.bound(variable, Position::NONE);
            let op = AssignOp::Hoist { init: !in_loop };
            let copy = self.made(ExprKind::Assign { op, target, value }, position);
            let copy = self.made_stmt(StmtKind::Expression(copy), position);
            self.tree[statement].kind = StmtKind::SloppyBlockFunction(copy);
        }
    }
}
