//! The dispatch over expressions, and those that need little work.
//!
//! There are three ways in, after the three levels of V8's grammar at which something is decided:
//! `operand` is any subexpression; `nested` is an AssignmentExpression, at which names for function
//! name inference are forgotten; and `isolated` is one that cannot turn out to be a pattern.

use super::*;

impl Lowerer<'_> {
    /// V8 reads a pattern as an expression until it sees the `=`, and then takes every name since
    /// the last isolated expression began as assigned. So `f(a), [b] = c` makes `a` mutable too.
    pub(super) fn isolated(&mut self, it: &js::Expression) -> ExprId {
        let around = self.begin_isolated();
        let value = self.nested(it);
        self.end_isolated(around);
        value
    }

    pub(super) fn begin_isolated(&mut self) -> usize {
        std::mem::replace(&mut self.recent_start, self.recent_uses.len())
    }

    pub(super) fn end_isolated(&mut self, around: usize) {
        self.recent_uses.truncate(self.recent_start);
        self.recent_start = around;
    }

    pub(super) fn nested(&mut self, it: &js::Expression) -> ExprId {
        let names = self.namer.open();
        let value = self.operand(it);
        self.namer.close(names);
        value
    }

    pub(super) fn operand(&mut self, it: &js::Expression) -> ExprId {
        use js::Expression::*;
        if !self.descend(limits::LEVEL, it.span()) {
            return self.made_literal(Literal::Undefined);
        }
        let value = match it {
            Identifier(it) => self.identifier(it),
            StaticMemberExpression(_) | ComputedMemberExpression(_) | PrivateFieldExpression(_) => {
                self.member(it.to_member_expression()).value
            }
            CallExpression(it) => self.call(it),
            BinaryExpression(_) | LogicalExpression(_) => self.operator_chain(it),
            AssignmentExpression(it) => self.assignment(it),
            ParenthesizedExpression(it) => self.parenthesized(it),
            FunctionExpression(it) => self.function_expression(it),
            ArrowFunctionExpression(it) => self.arrow(it),
            ObjectExpression(it) => self.object(it),
            ArrayExpression(it) => self.array(it),
            ConditionalExpression(it) => self.conditional(it),
            UnaryExpression(it) => self.unary(it),
            _ => self.other_operand(it),
        };
        self.depth -= limits::LEVEL;
        value
    }

    /// Apart, so that `operand` has a small frame.
    #[inline(never)]
    fn other_operand(&mut self, it: &js::Expression) -> ExprId {
        use js::Expression::*;
        let kind = match it {
            NullLiteral(_) => ExprKind::Literal(Literal::Null),
            BooleanLiteral(it) => ExprKind::Literal(Literal::Boolean(it.value)),
            NumericLiteral(it) => ExprKind::Literal(Literal::number(self.number(it))),
            BigIntLiteral(it) => ExprKind::Literal(Literal::BigInt(self.name(&it.value))),
            StringLiteral(it) => ExprKind::Literal(Literal::String(self.string(it))),
            RegExpLiteral(it) => self.regexp(it),
            TemplateLiteral(it) => self.template(it),
            ThisExpression(it) => {
                self.use_this(self.position(it.span.start));
                ExprKind::This
            }
            NewExpression(it) => {
                self.check_new_import(it);
                let callee = self.operand(&it.callee);
                ExprKind::New { callee, arguments: self.arguments(&it.arguments) }
            }
            AwaitExpression(it) => {
                self.add_suspends(1);
                ExprKind::Await(self.operand(&it.argument))
            }
            YieldExpression(it) => self.yield_expression(it),
            ImportExpression(it) => {
                let source = self.is_source_phase(it.phase, it.span);
                let specifier = self.nested(&it.source);
                ExprKind::Import {
                    specifier,
                    options: it.options.as_ref().map(|it| self.nested(it)),
                    source,
                }
            }
            ImportMeta(_) => ExprKind::Runtime {
                name: self.name("_GetImportMetaObject"),
                arguments: List::EMPTY,
            },
            V8IntrinsicExpression(it) => ExprKind::Runtime {
                name: self.name(&it.name.name),
                arguments: self.arguments(&it.arguments),
            },
            NewTarget(it) => {
                let value = self.unresolved(Name::NEW_TARGET, self.position(it.span.start));
                self.tree[value].span = self.text.span(it.span);
                return value;
            }
            ClassExpression(it) => return self.class(it),
            SequenceExpression(it) => return self.sequence(it),
            UpdateExpression(it) => return self.count(it),
            PrivateInExpression(it) => return self.private_in(it),
            TaggedTemplateExpression(it) => return self.tagged_template(it).value,
            ChainExpression(it) => return self.optional_chain(it),
            _ => match unwrap_type(it) {
                Some(inner) => return self.operand(inner),
                None => {
                    self.refuse_expression(it);
                    ExprKind::Literal(Literal::Undefined)
                }
            },
        };
        self.node(kind, it.span())
    }

    /// `new import(x).y` is not valid, but later releases take it.
    fn check_new_import(&mut self, it: &js::NewExpression) {
        let mut root = &it.callee;
        while let Some(member) = root.as_member_expression().filter(|_| !self.dialect.new_on_import)
        {
            root = member.object();
        }
        if let js::Expression::ImportExpression(import) = root {
            self.refuse(import.span, "`new` cannot be used with `import()`");
        }
    }

    fn refuse_expression(&mut self, it: &js::Expression) {
        match it {
            js::Expression::TSTypeAssertion(it) => self.refuse_type_assertion(it.span),
            js::Expression::Super(it) => self.refuse(it.span, "`super` is unexpected here"),
            _ => self.refuse(it.span(), "JSX is not JavaScript; compile it first"),
        }
    }

    pub(super) fn refuse_type_assertion(&mut self, bytes: Bytes) {
        self.refuse(bytes, "As in Node, `<T>x` cannot be stripped; write `x as T`");
    }

    pub(super) fn identifier(&mut self, it: &js::IdentifierReference) -> ExprId {
        let name = self.identifier_name(&it.name);
        self.namer.push_variable(name);
        self.recent_uses.push(self.binder.uses.len() as u32);
        let span = self.text.span(it.span);
        let value = self.unresolved(name, Position::at(span.start));
        self.tree[value].span = span;
        value
    }

    /// A pattern inside takes only the names inside as assigned. One that follows takes these too.
    fn parenthesized(&mut self, it: &js::ParenthesizedExpression) -> ExprId {
        let around = self.begin_isolated();
        let value = self.nested(&it.expression);
        self.recent_start = around;
        value
    }

    pub(super) fn use_this(&mut self, at: Position) {
        let owner = self.tree[self.tree.receiver_scope(self.scope)].function;
        let Some(receiver) = self.tree.frame(owner).receiver else { return };
        self.tree[receiver].is_used = true;
        if owner != self.function.id {
            force_into_context(
                &mut self.tree[receiver],
                Reason::Captured { by: self.function.id, at },
            );
        }
    }

    fn yield_expression(&mut self, it: &js::YieldExpression) -> ExprKind {
        let value = match &it.argument {
            Some(argument) => self.nested(argument),
            None => self.made_literal(Literal::Undefined),
        };
        // An async `yield*` also awaits the result, the closing of the iterator and a `return`.
        self.add_suspends(if it.delegate && self.kind().is_async { 4 } else { 1 });
        if it.delegate { ExprKind::YieldStar(value) } else { ExprKind::Yield(value) }
    }

    fn sequence(&mut self, it: &js::SequenceExpression) -> ExprId {
        let mut operands = Short::new();
        for it in &it.expressions {
            let value = self.nested(it);
            operands.push(Operand { value, position: self.tree[value].position });
        }
        self.join(BinaryOp::Comma, operands[0].value, &operands[1..], it.span)
    }

    fn conditional(&mut self, first: &js::ConditionalExpression) -> ExprId {
        let (mut arms, mut it) = (Short::new(), first);
        let mut condition = self.operand(&first.test);
        let otherwise = loop {
            arms.push(Arm { condition, then: self.isolated(&it.consequent) });
            match &it.alternate {
                js::Expression::ConditionalExpression(next) if self.dialect.conditional_chains => {
                    // oxc's check recurses down the chain.
                    if !self.descend(1, next.span) {
                        break condition;
                    }
                    condition = self.isolated(&next.test);
                    it = next;
                }
                alternate => break self.isolated(alternate),
            }
        };
        self.depth -= arms.len() as u32 - 1;
        let kind = match arms[..] {
            [Arm { condition, then }] => ExprKind::Conditional { condition, then, otherwise },
            _ => ExprKind::ConditionalChain { arms: self.tree.list(&arms), otherwise },
        };
        self.node(kind, first.span)
    }

    /// Where an expression's last token begins, if that is a name, a literal or one character.
    pub(super) fn last_token(&self, it: &js::Expression) -> u32 {
        match it.get_inner_expression() {
            _ if self.text.byte(it.span().end - 1) == b')' => it.span().end - 1,
            js::Expression::StaticMemberExpression(it) => it.property.span.start,
            js::Expression::PrivateFieldExpression(it) => it.field.span.start,
            it if it.is_literal() || it.is_identifier_reference() => it.span().start,
            it => it.span().end - 1,
        }
    }
}

/// What is left of `x as T`, `x satisfies T`, `x!` or `x<T>` when the type is stripped.
pub fn unwrap_type<'a, 'b>(it: &'b js::Expression<'a>) -> Option<&'b js::Expression<'a>> {
    match it {
        js::Expression::TSAsExpression(it) => Some(&it.expression),
        js::Expression::TSSatisfiesExpression(it) => Some(&it.expression),
        js::Expression::TSNonNullExpression(it) => Some(&it.expression),
        js::Expression::TSInstantiationExpression(it) => Some(&it.expression),
        _ => None,
    }
}

pub fn without_types<'a, 'b>(mut it: &'b js::Expression<'a>) -> &'b js::Expression<'a> {
    while let Some(inner) = unwrap_type(it) {
        it = inner;
    }
    it
}

/// Where an expression begins once an arrow's type parameters are stripped.
pub fn stripped_start(it: &js::Expression) -> u32 {
    match it {
        js::Expression::ArrowFunctionExpression(it) if !it.r#async => it.params.span.start,
        _ => it.span().start,
    }
}

/// Where an expression ends once types at its end are stripped.
pub fn stripped_end(mut it: &js::Expression) -> u32 {
    use js::Expression::*;
    loop {
        it = match without_types(it) {
            BinaryExpression(it) => &it.right,
            LogicalExpression(it) => &it.right,
            AssignmentExpression(it) => &it.right,
            ConditionalExpression(it) => &it.alternate,
            UnaryExpression(it) => &it.argument,
            AwaitExpression(it) => &it.argument,
            ArrowFunctionExpression(arrow) if arrow.body.is_expression() => {
                arrow.body.to_expression()
            }
            it => return it.span().end,
        }
    }
}
