//! Property accesses, calls and tagged templates: the links of a chain such as `a.b(c)[d]`.

use oxc_syntax::keyword::is_reserved_keyword;

use super::expressions::{unwrap_type, without_types};
use super::*;

#[derive(Clone, Copy)]
pub struct Link {
    pub value: ExprId,
    /// The chain has had a call or a `?.`. V8 reads the links after that with other code, which
    /// has other positions.
    is_past_call: bool,
}

impl Lowerer<'_> {
    /// The part of a chain that a link is applied to.
    fn link(&mut self, it: &js::Expression) -> Link {
        if !self.descend(limits::LEVEL, it.span()) {
            return Link { value: self.made_literal(Literal::Undefined), is_past_call: false };
        }
        let link = match it {
            js::Expression::CallExpression(it) => Link { value: self.call(it), is_past_call: true },
            js::Expression::TaggedTemplateExpression(it) => self.tagged_template(it),
            js::Expression::Super(it) => {
                Link { value: self.super_property(it.span), is_past_call: false }
            }
            _ => match (it.as_member_expression(), unwrap_type(it)) {
                (Some(member), _) => self.member(member),
                (_, Some(inner)) => self.link(inner),
                _ => Link { value: self.operand(it), is_past_call: false },
            },
        };
        self.depth -= limits::LEVEL;
        link
    }

    pub(super) fn member(&mut self, it: &js::MemberExpression) -> Link {
        let Link { value: object, is_past_call } = self.link(it.object());
        let optional = it.optional();
        let is_past_call = is_past_call || optional;
        let token = self.text.next_token(it.object().span().end);
        let (key, at) = match it {
            js::MemberExpression::StaticMemberExpression(it) => {
                let name = self.identifier_name(&it.property.name);
                self.namer.push_key(name);
                let literal = ExprKind::Literal(Literal::String(name));
                let key = self.node_at(literal, self.position(token), it.property.span);
                (key, if is_past_call { token } else { it.property.span.start })
            }
            js::MemberExpression::PrivateFieldExpression(it) => (
                self.private_use(&it.field, token),
                if is_past_call { token } else { it.field.span.start },
            ),
            js::MemberExpression::ComputedMemberExpression(it) => {
                let key = self.nested(&it.expression);
                if !is_past_call {
                    self.push_computed_key(key);
                }
                (key, if optional { self.text.next_token(token + 2) } else { token })
            }
        };
        let value = self.node_at(
            ExprKind::Property { object, key, optional },
            self.position(at),
            it.span(),
        );
        Link { value, is_past_call }
    }

    pub(super) fn optional_chain(&mut self, it: &js::ChainExpression) -> ExprId {
        let chain = match &it.expression {
            js::ChainElement::CallExpression(call) => self.call(call),
            js::ChainElement::TSNonNullExpression(it) => self.operand(&it.expression),
            member => self.member(member.to_member_expression()).value,
        };
        self.node_at(ExprKind::OptionalChain(chain), Position::at(0), it.span)
    }

    pub(super) fn call(&mut self, it: &js::CallExpression) -> ExprId {
        let callee = match &it.callee {
            js::Expression::Super(it) => self.super_call(self.position(it.span.start)),
            callee => self.link(callee).value,
        };
        let at = match self.final_identifier(&it.callee) {
            Some(at) if !it.optional => at,
            _ => self.parenthesis_of(it),
        };
        let arguments = self.arguments(&it.arguments);
        let position = self.position(at);
        let is_eval = matches!(
            self.tree[callee].kind,
            ExprKind::Variable(Reference { name: Name::EVAL, .. })
        );
        let eval = if is_eval && !it.optional { self.record_eval(position) } else { 0 };
        self.namer.forget_last_function();
        self.node_at(
            ExprKind::Call { callee, arguments, optional: it.optional, eval },
            position,
            it.span,
        )
    }

    /// Where a callee's last token begins, if V8 scans it as an identifier or as `super`.
    fn final_identifier(&self, callee: &js::Expression) -> Option<u32> {
        match without_types(callee) {
            js::Expression::Identifier(it) => Some(it.span.start),
            js::Expression::Super(it) => Some(it.span.start),
            js::Expression::StaticMemberExpression(it) => {
                (!is_keyword(&it.property.name)).then_some(it.property.span.start)
            }
            js::Expression::NewTarget(it) => Some(it.span.end - "target".len() as u32),
            js::Expression::ImportMeta(it) => Some(it.span.end - "meta".len() as u32),
            _ => None,
        }
    }

    fn parenthesis_of(&self, it: &js::CallExpression) -> u32 {
        let before = it.type_arguments.as_ref().map_or(it.callee.span(), |types| types.span);
        let token = self.text.next_token(before.end);
        if self.text.byte(token) == b'?' { self.text.next_token(token + 2) } else { token }
    }

    pub(super) fn arguments(&mut self, arguments: &[js::Argument]) -> List<ExprId> {
        if let Some(extra) = arguments.get(limits::ARGUMENTS) {
            self.refuse(extra.span(), "Too many arguments in one call");
        }
        let mut values = Short::new();
        for argument in arguments {
            values.push(match argument {
                js::Argument::SpreadElement(it) => self.spread(it),
                _ => self.nested(argument.to_expression()),
            });
        }
        self.tree.list(&values)
    }

    pub(super) fn spread(&mut self, it: &js::SpreadElement) -> ExprId {
        let value = self.nested(&it.argument);
        self.node(ExprKind::Spread { value }, it.span)
    }

    pub(super) fn tagged_template(&mut self, it: &js::TaggedTemplateExpression) -> Link {
        let Link { value: callee, is_past_call } = self.link(&it.tag);
        let parts = self.template_parts(&it.quasi);
        let object = self.node(ExprKind::TemplateObject(parts), it.quasi.span);
        let mut values = vec![object];
        for substitution in &it.quasi.expressions {
            values.push(self.nested(substitution));
        }
        let call =
            ExprKind::Call { callee, arguments: self.tree.list(&values), optional: false, eval: 0 };
        Link { value: self.node_at(call, self.tree[object].position, it.span), is_past_call }
    }

    /// Gives the call's number.
    fn record_eval(&mut self, at: Position) -> u32 {
        let mut can_extend = !self.tree[self.scope].is_strict;
        let mut next = Some(self.scope);
        while let Some(id) = next {
            let scope = &mut self.tree[id];
            scope.inner_eval = scope.inner_eval.or(at);
            if can_extend && scope.is_declaration_scope() {
                scope.eval_can_extend = scope.kind != ScopeKind::Script;
                can_extend = false;
            }
            next = scope.outer;
        }
        self.home_object_scope();
        self.evals += 1;
        self.last_closure_number()
    }

    /// The scope of the class or object whose method this is in, which now needs a home object.
    fn home_object_scope(&mut self) -> Option<(ScopeId, FunctionKind)> {
        let method = &self.tree[self.tree.receiver_scope(self.scope)];
        let kind = self.tree[method.function].kind;
        let scope = method.outer.filter(|_| kind.binds_super())?;
        self.binder.draft(scope).needs_home_object = true;
        Some((scope, kind))
    }

    fn super_property(&mut self, bytes: Bytes) -> ExprId {
        self.doubt();
        let position = self.position(bytes.start);
        self.use_this(position);
        let Some((scope, kind)) = self.home_object_scope() else {
            return self.made_literal(Literal::Undefined);
        };
        let name = if kind.is_static { Name::STATIC_HOME_OBJECT } else { Name::HOME_OBJECT };
        let expression = self.unbound(name, position);
        self.binder.uses.push(Use { expression, scope, is_assigned: false });
        self.node(ExprKind::SuperProperty { home_object: expression }, bytes)
    }

    fn super_call(&mut self, position: Position) -> ExprId {
        self.doubt();
        self.use_this(position);
        self.super_call_reference(position)
    }

    pub(super) fn super_call_reference(&mut self, position: Position) -> ExprId {
        let new_target = self.unresolved(Name::NEW_TARGET, position);
        let this_function = self.unresolved(Name::THIS_FUNCTION, position);
        self.made(ExprKind::SuperCall { new_target, this_function }, position)
    }
}

/// Reserved everywhere, which leaves out the words that only strict code or modules reserve.
fn is_keyword(word: &str) -> bool {
    is_reserved_keyword(word) && word != "super" && !RESERVED.contains(&word)
}
