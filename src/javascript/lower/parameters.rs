//! Parameters. If any has a default, is a pattern or is the rest, then the arguments arrive in
//! nameless temporaries, and the names are bound from them in order, as by `let`.

use super::*;

struct Parameter {
    target: ExprId,
    default: Option<ExprId>,
    bytes: Bytes,
}

impl Lowerer<'_> {
    /// Gives the statements that bind them, unless they are simple.
    pub(super) fn parameters(&mut self, it: &js::FormalParameters) -> Option<Vec<StmtId>> {
        if let Some(extra) = it.items.get(limits::ARGUMENTS) {
            self.refuse(extra.span, "Too many parameters");
        }
        let mut parameters = Short::new();
        for item in &it.items {
            if item.has_modifier() {
                self.refuse_typescript(item.span, "A parameter property");
            }
            self.refuse_decorators(&item.decorators);
            parameters.push(self.parameter(&item.pattern, item.initializer.as_deref(), item.span));
        }
        let function = &mut self.tree[self.function.id];
        function.parameter_count = parameters.len() as u32;
        function.length = parameters.iter().take_while(|it| it.default.is_none()).count() as u32;
        if let Some(rest) = &it.rest {
            parameters.push(self.parameter(&rest.rest.argument, None, rest.span));
        }

        let simple = parameters.iter().map_while(|it| match self.tree[it.target].kind {
            ExprKind::Variable(Reference { variable, .. }) if it.default.is_none() => {
                Some(variable)
            }
            _ => None,
        });
        let simple: Short<_> = simple.collect();
        if it.rest.is_none() && simple.len() == parameters.len() {
            for &parameter in &simple {
                self.tree[parameter].is_used = self.dialect.uses_every_parameter;
            }
            self.frame().parameters = simple;
            return None;
        }
        self.doubt();
        self.frame().has_simple_parameters = false;
        let Tree { scopes, variables, .. } = &mut self.tree;
        for declaration in &scopes[self.scope].declarations {
            variables[declaration.variable].mode = Mode::Let;
            variables[declaration.variable].needs_initialization = true;
        }
        let bindings = parameters.iter().map(|parameter| self.bind_parameter(parameter)).collect();
        if it.rest.is_some() {
            self.frame().rest = self.frame().parameters.pop();
        }
        Some(bindings)
    }

    fn parameter(
        &mut self,
        pattern: &js::BindingPattern,
        default: Option<&js::Expression>,
        bytes: Bytes,
    ) -> Parameter {
        let (names, first) = (self.namer.open(), self.declaration_count());
        let target = self.binding_pattern(pattern, Binding::Parameter);
        let default = default.map(|default| self.isolated(default));
        if let (Some(value), ExprKind::Variable(Reference { name, .. })) =
            (default, self.tree[target].kind)
        {
            // An arrow's parameters are first read as an expression, where this is an assignment.
            if self.kind().role == FunctionRole::Arrow {
                self.infer_from_assignment(value);
            }
            self.set_function_name(value, Some(name));
        }
        // A default in a pattern does not count as assigning to a parameter; a second use of the name does.
        let Tree { scopes, variables, .. } = &mut self.tree;
        for declaration in &scopes[self.scope].declarations[first..] {
            let variable = &mut variables[declaration.variable];
            variable.maybe_assigned = variable.initializer_position != Position::NONE;
        }
        self.initialized_at(first, bytes.end);
        self.namer.close(names);
        Parameter { target, default, bytes }
    }

    /// `target = argument === undefined ? default : argument`
    fn bind_parameter(&mut self, parameter: &Parameter) -> StmtId {
        let argument = self.temporary(Name::EMPTY);
        self.frame().parameters.push(argument);
        let mut value = self.bound(argument, Position::NONE);
        if let Some(then) = parameter.default {
            let right = self.made_literal(Literal::Undefined);
            let is_missing = ExprKind::Compare { op: CompareOp::StrictEqual, left: value, right };
            let condition = self.made(is_missing, Position::NONE);
            value = self
                .made(ExprKind::Conditional { condition, then, otherwise: value }, Position::NONE);
        }
        self.initialize(parameter.target, value, Position::NONE, parameter.bytes)
    }

    /// A `var` in the body that has a parameter's name begins with its value, unless a function has it too.
    pub(super) fn copy_parameters_to_vars(&mut self, body: ScopeId) -> Vec<StmtId> {
        let declarations = self.tree[body].declarations.clone();
        let functions: rustc_hash::FxHashSet<_> =
            declarations.iter().filter(|it| it.function.is_some()).map(|it| it.variable).collect();
        let mut copies = Vec::new();
        for Declaration { variable, .. } in declarations.into_iter().rev() {
            let Variable { name, mode, .. } = self.tree[variable];

            if mode == Mode::Var
                && !functions.contains(&variable)
                && let Some(parameter) = self.binder.find(self.scope, name)
            {
                mark_assigned(&mut self.tree, variable);
                let value = self.bound(parameter, Position::NONE);
                let copy = self.store(variable, value);
                copies.push(self.effect(copy));
            }
        }
        copies
    }
}
