//! Assignments, and what can be assigned to or bound. As in V8, a pattern is an array or an object
//! literal, and a default in one is an assignment.

use super::*;

impl Lowerer<'_> {
    pub(super) fn assignment(&mut self, it: &js::AssignmentExpression) -> ExprId {
        let names = self.namer.open();
        let target = self.assignment_target(&it.left);
        // What is in parentheses gives no name.
        let is_parenthesized = self.text.byte(self.text.next_token(it.left.span().end)) == b')';
        self.namer.close(if is_parenthesized { names } else { usize::MAX });
        self.note_assigned(target);
        let at = self.text.next_operator(it.left.span().end);
        let value = self.isolated(&it.right);
        let op = operators::compound(it.operator);
        if matches!(op, None | Some(BinaryOp::Or | BinaryOp::And | BinaryOp::Nullish)) {
            self.name_assigned_value(target, value, it.span.start);
        } else {
            self.namer.forget_last_function();
        }
        let kind = match op {
            None => ExprKind::Assign { op: AssignOp::Assign, target, value },
            Some(op) => {
                let binary = ExprKind::Binary { op, left: target, right: value };
                let operation = self.node_at(binary, self.position(at + 1), it.span);
                ExprKind::CompoundAssign { target, value, operation }
            }
        };
        self.node_at(kind, self.position(at), it.span)
    }

    /// `start` is where the assignment begins, which is before the target if that is in parentheses.
    fn name_assigned_value(&mut self, target: ExprId, value: ExprId, start: u32) {
        self.infer_from_assignment(value);
        match (self.tree[target].kind, self.tree[value].kind) {
            (ExprKind::Property { .. }, ExprKind::Function(function)) => {
                self.tree[function].pretenure = true
            }
            (ExprKind::Variable(Reference { name, .. }), _) if self.text.byte(start) != b'(' => {
                self.set_function_name(value, Some(name));
            }
            _ => {}
        }
    }

    pub(super) fn count(&mut self, it: &js::UpdateExpression) -> ExprId {
        use js::SimpleAssignmentTarget::*;
        let target = self.simple_target(&it.argument);
        self.note_assigned(target);
        let last_token = match &it.argument {
            _ if !it.prefix => it.span.end - 2,
            _ if self.text.byte(it.span.end - 1) == b')' => it.span.end - 1,
            AssignmentTargetIdentifier(name) => name.span.start,
            StaticMemberExpression(member) => member.property.span.start,
            PrivateFieldExpression(member) => member.field.span.start,
            other => other.get_expression().map_or(it.span.end - 1, |inner| self.last_token(inner)),
        };
        let increment = it.operator == js::UpdateOperator::Increment;
        self.node_at(
            ExprKind::Count { increment, prefix: it.prefix, target },
            self.position(last_token),
            it.span,
        )
    }

    /// To be called as soon as the target has been lowered.
    pub(super) fn note_assigned(&mut self, target: ExprId) {
        match self.tree[target].kind {
            ExprKind::Variable(Reference { variable, .. }) => match self.binder.uses.last_mut() {
                Some(last) if last.expression == target => last.is_assigned = true,
                _ => mark_assigned(&mut self.tree, variable),
            },
            ExprKind::Array(_) | ExprKind::Object { .. } => {
                for index in self.recent_uses.drain(self.recent_start..) {
                    self.binder.uses[index as usize].is_assigned = true;
                }
            }
            _ => {}
        }
    }

    fn simple_target(&mut self, it: &js::SimpleAssignmentTarget) -> ExprId {
        match (it, it.get_expression()) {
            (js::SimpleAssignmentTarget::AssignmentTargetIdentifier(it), _) => self.identifier(it),
            (js::SimpleAssignmentTarget::TSTypeAssertion(it), _) => {
                self.refuse_type_assertion(it.span);
                self.made_literal(Literal::Undefined)
            }
            (_, Some(typed)) => self.operand(typed),
            _ => self.member(it.to_member_expression()).value,
        }
    }

    pub(super) fn assignment_target(&mut self, it: &js::AssignmentTarget) -> ExprId {
        match it {
            js::AssignmentTarget::ArrayAssignmentTarget(it) => self.array_target(it),
            js::AssignmentTarget::ObjectAssignmentTarget(it) => self.object_target(it),
            _ => self.simple_target(it.to_simple_assignment_target()),
        }
    }

    fn array_target(&mut self, it: &js::ArrayAssignmentTarget) -> ExprId {
        let mut values = Vec::new();
        for element in &it.elements {
            values.push(match element {
                Some(element) => self.element_target(element),
                None => self.made_literal(Literal::Hole),
            });
        }
        if let Some(rest) = &it.rest {
            let value = self.rest_target(&rest.target);
            values.push(self.node(ExprKind::Spread { value }, rest.span));
        }
        let values = self.tree.list(&values);
        self.node(ExprKind::Array(values), it.span)
    }

    fn object_target(&mut self, it: &js::ObjectAssignmentTarget) -> ExprId {
        use js::AssignmentTargetProperty::*;
        let mut properties = Vec::new();
        for property in &it.properties {
            let names = self.namer.open();
            properties.push(match property {
                AssignmentTargetPropertyIdentifier(it) => {
                    let name = self.name(&it.binding.name);
                    let key = self.named_key(name, it.binding.span, false);
                    let mut value = self.identifier(&it.binding);
                    if let Some(init) = &it.init {
                        value = self.with_default(value, init, None, it.span);
                    }
                    self.data_property(key, value, true)
                }
                AssignmentTargetPropertyProperty(it) => {
                    let key = self.key(&it.name, it.computed, false);
                    let value = self.element_target(&it.binding);
                    self.data_property(key, value, false)
                }
            });
            self.namer.infer(&mut self.tree);
            self.namer.close(names);
        }
        let rest = it.rest.as_ref().map(|rest| self.rest_target(&rest.target));
        self.object_pattern(properties, rest, it.span)
    }

    fn rest_target(&mut self, it: &js::AssignmentTarget) -> ExprId {
        let names = self.namer.open();
        let target = self.assignment_target(it);
        self.namer.close(names);
        target
    }

    fn element_target(&mut self, it: &js::AssignmentTargetMaybeDefault) -> ExprId {
        let names = self.namer.open();
        let value = match it {
            js::AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                let target = self.assignment_target(&it.binding);
                self.with_default(target, &it.init, Some(it.binding.span()), it.span)
            }
            _ => self.assignment_target(it.to_assignment_target()),
        };
        self.namer.close(names);
        value
    }

    pub(super) fn binding_pattern(&mut self, it: &js::BindingPattern, binding: Binding) -> ExprId {
        match it {
            js::BindingPattern::BindingIdentifier(it) => self.binding_identifier(it, binding),
            js::BindingPattern::ArrayPattern(it) => self.array_binding(it, binding),
            js::BindingPattern::ObjectPattern(it) => self.object_binding(it, binding),
            js::BindingPattern::AssignmentPattern(it) => {
                let target = self.binding_pattern(&it.left, binding);
                self.with_default(target, &it.right, Some(it.left.span()), it.span)
            }
        }
    }

    fn element_binding(&mut self, it: &js::BindingPattern, binding: Binding) -> ExprId {
        let names = self.namer.open();
        let value = self.binding_pattern(it, binding);
        self.namer.close(names);
        value
    }

    fn array_binding(&mut self, it: &js::ArrayPattern, binding: Binding) -> ExprId {
        let mut values = Vec::new();
        for element in &it.elements {
            values.push(match element {
                Some(element) => self.element_binding(element, binding),
                None => self.made_literal(Literal::Hole),
            });
        }
        if let Some(rest) = &it.rest {
            let value = self.element_binding(&rest.argument, binding);
            values.push(self.node(ExprKind::Spread { value }, rest.span));
        }
        let values = self.tree.list(&values);
        self.node(ExprKind::Array(values), it.span)
    }

    fn object_binding(&mut self, it: &js::ObjectPattern, binding: Binding) -> ExprId {
        let mut properties = Vec::new();
        for property in &it.properties {
            let names = self.namer.open();
            let key = self.key(&property.key, property.computed, false);
            let value = match &property.value {
                js::BindingPattern::AssignmentPattern(it) if property.shorthand => {
                    let target = self.binding_pattern(&it.left, binding);
                    self.with_default(target, &it.right, None, it.span)
                }
                value if property.shorthand => self.binding_pattern(value, binding),
                value => self.element_binding(value, binding),
            };
            properties.push(self.data_property(key, value, property.shorthand));
            self.namer.infer(&mut self.tree);
            self.namer.close(names);
        }
        let rest = it.rest.as_ref().map(|rest| self.element_binding(&rest.argument, binding));
        self.object_pattern(properties, rest, it.span)
    }

    /// `target = init` in a pattern. A shorthand, `{ x = 1 }`, has no `left` and no position.
    fn with_default(
        &mut self,
        target: ExprId,
        init: &js::Expression,
        left: Option<Bytes>,
        bytes: Bytes,
    ) -> ExprId {
        if let ExprKind::Variable(_) = self.tree[target].kind {
            self.note_assigned(target);
        }
        let value = self.isolated(init);
        self.name_assigned_value(target, value, bytes.start);
        let position =
            left.map_or(Position::NONE, |left| self.position(self.text.next_operator(left.end)));
        self.node_at(ExprKind::Assign { op: AssignOp::Assign, target, value }, position, bytes)
    }

    fn object_pattern(
        &mut self,
        mut properties: Vec<Property>,
        rest: Option<ExprId>,
        bytes: Bytes,
    ) -> ExprId {
        properties.extend(rest.map(|rest| self.spread_property(rest)));
        let properties = self.tree.list(&properties);
        self.node(ExprKind::Object { properties, home_object: None }, bytes)
    }
}
