//! Private names: their declarations, the binding of their uses, and the early errors of a use.
//!
//! oxc would find those errors too, but it compares each use with every member of its class. So
//! [`hide_private_uses`] takes the uses out of the tree that it checks.

use oxc_allocator::{Allocator, TakeIn};
use oxc_ast::builder::AstBuilder;
use oxc_ast_visit::{VisitMut, walk_mut};

use super::*;

impl Lowerer<'_> {
    pub(super) fn private_name(&mut self, it: &js::PrivateIdentifier) -> Name {
        let name = self.name(&["#", &it.name].concat());
        self.namer.push_key(name);
        name
    }

    pub(super) fn private_use(&mut self, it: &js::PrivateIdentifier, at: u32) -> ExprId {
        let name = self.private_name(it);
        let key = self.unbound(name, self.position(at));
        self.tree[key].span = self.text.span(it.span);
        self.private_uses.push((key, it.span));
        self.doubts.has_private_uses = true;
        key
    }

    pub(super) fn declare_private_name(&mut self, name: Name, member: &Member) -> VariableId {
        if let Some(other_accessor) = self.binder.find(self.scope, name) {
            self.tree[other_accessor].mode = Mode::PrivateGetterAndSetter;
            return other_accessor;
        }
        let id = self.declare_machinery(self.scope, name);
        let position = self.tree[member.key].position;
        let variable = &mut self.tree[id];
        variable.mode = match member.kind {
            MemberKind::Field => Mode::Const,
            MemberKind::Method => Mode::PrivateMethod,
            MemberKind::Getter => Mode::PrivateGetter,
            MemberKind::Setter => Mode::PrivateSetter,
        };
        variable.needs_initialization = true;
        variable.is_static = member.is_static;
        variable.position = position;
        id
    }

    /// Binds the uses that are of this class. Tells whether any is of a static method or accessor.
    pub(super) fn resolve_private_names(&mut self, first: usize) -> bool {
        let mut is_any_static = false;
        for (key, bytes) in self.private_uses.split_off(first) {
            let ExprKind::Variable(reference) = &mut self.tree.expressions[key].kind else {
                continue;
            };
            let Some(id) = self.binder.find(self.scope, reference.name) else {
                self.private_uses.push((key, bytes));
                continue;
            };
            reference.variable = id;
            is_any_static |= self.tree[id].is_static && self.tree[id].mode != Mode::Const;
        }
        is_any_static
    }

    /// Once every class has ended, the uses that are left have no declaration.
    pub(super) fn check_private_uses(&mut self) {
        let Some(&(_, bytes)) = self.private_uses.first() else { return };
        let name = bytes.source_text(self.text.source);
        let message = format!("Private field '{name}' must be declared in an enclosing class");
        self.refuse(bytes, &message);
    }

    pub(super) fn check_deleted(&mut self, operand: &js::Expression) {
        let member = match operand.get_inner_expression() {
            js::Expression::ChainExpression(chain) => chain.expression.as_member_expression(),
            other => other.as_member_expression(),
        };
        if let Some(js::MemberExpression::PrivateFieldExpression(it)) = member {
            self.refuse(it.field.span, "A private member cannot be deleted");
        }
    }
}

/// `a.#b` becomes `a.b`, and `#b in a` becomes `void a`.
pub fn hide_private_uses<'a>(program: &mut js::Program<'a>, allocator: &'a Allocator) {
    Hider(AstBuilder::new(allocator)).visit_program(program);
}

struct Hider<'a>(AstBuilder<'a>);

impl<'a> VisitMut<'a> for Hider<'a> {
    fn visit_member_expression(&mut self, member: &mut js::MemberExpression<'a>) {
        if let js::MemberExpression::PrivateFieldExpression(it) = member {
            let name = js::IdentifierName::new(it.field.span, it.field.name, &self.0);
            let object = it.object.take_in(&self.0);
            *member = js::MemberExpression::new_static_member_expression(
                it.span,
                object,
                name,
                it.optional,
                &self.0,
            );
        }
        walk_mut::walk_member_expression(self, member);
    }

    fn visit_expression(&mut self, expression: &mut js::Expression<'a>) {
        if let js::Expression::PrivateInExpression(it) = expression {
            let (void, object) = (js::UnaryOperator::Void, it.right.take_in(&self.0));
            *expression = js::Expression::new_unary_expression(it.span, void, object, &self.0);
        }
        walk_mut::walk_expression(self, expression);
    }
}
