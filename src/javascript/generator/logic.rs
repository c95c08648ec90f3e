//! Operators that choose what to evaluate: `!`, `&&`, `||`, `??` and `? :`. Where an operand is a
//! literal the choice is made now, and the other way is not generated.

use super::expressions::{Branches, Outcome, Usage};
use super::*;

impl Generator<'_> {
    pub fn not(&mut self, operand: ExprId, usage: Usage) -> Outcome {
        match (usage, self.tree[operand].kind) {
            (Usage::Effect, _) => {
                self.effect(operand);
                return Outcome::Value(Hint::Any);
            }
            (Usage::Test(branches), _) => {
                self.test(operand, branches.inverted());
                return Outcome::Branched;
            }
            (_, ExprKind::Unary { op: UnaryOp::Not, operand }) if self.dialect.has_to_boolean => {
                if self.value(operand) != Hint::Boolean {
                    emit!(self, ToBoolean);
                }
            }
            _ => match self.value(operand) {
                Hint::Boolean => emit!(self, LogicalNot),
                _ => emit!(self, ToBooleanLogicalNot),
            },
        }
        Outcome::Value(Hint::Boolean)
    }

    /// `if` and `? :`.
    #[inline(always)]
    pub fn choose(
        &mut self,
        condition: ExprId,
        then: impl FnOnce(&mut Self),
        otherwise: Option<impl FnOnce(&mut Self)>,
    ) {
        match self.tree.truth(condition) {
            Some(true) => return then(self),
            Some(false) => return otherwise.into_iter().for_each(|otherwise| otherwise(self)),
            None => {}
        }
        let skip = self.skip_unless(condition);
        let after_then = self.conditionally(then);
        let Some(otherwise) = otherwise else { return self.code.bind(skip) };
        let end = self.jump_ahead(Opcode::Jump);
        self.code.bind(skip);
        self.hole_checks.checked = after_then & self.conditionally(otherwise);
        self.code.bind(end);
    }

    /// Gives the label at which to go on if the condition is false.
    fn skip_unless(&mut self, condition: ExprId) -> Label {
        let (then, otherwise) = (self.code.label(), self.code.label());
        self.test(condition, Branches::falling_into(true, then, otherwise));
        self.code.bind(then);
        otherwise
    }

    pub fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        let arm = |value| move |this: &mut Self| _ = this.value(value);
        self.choose(condition, arm(then), Some(arm(otherwise)));
    }

    /// `a ? b : c ? d : e`, whose arms all jump straight to the end.
    pub fn conditional_chain(&mut self, arms: List<Arm>, otherwise: ExprId) {
        let end = self.code.label();
        let mut certain = None;
        let mut last = otherwise;
        for &Arm { condition, then } in &self.tree[arms] {
            match self.tree.truth(condition) {
                Some(true) => {
                    last = then;
                    break;
                }
                Some(false) => {}
                None => {
                    let skip = self.skip_unless(condition);
                    self.conditionally(|this| _ = this.value(then));
                    self.jump(Opcode::Jump, end);
                    self.code.bind(skip);
                }
            }
            certain.get_or_insert(self.hole_checks.checked);
        }
        self.value(last);
        self.hole_checks.checked = certain.unwrap_or(self.hole_checks.checked);
        self.code.bind(end);
    }

    pub fn short_circuit(
        &mut self,
        op: BinaryOp,
        first: ExprId,
        rest: &[Operand],
        usage: Usage,
    ) -> Outcome {
        let (last, middle) = rest.split_last().expect("an operator has two operands");
        let Usage::Test(branches) = usage else {
            let end = self.code.label();
            if !self.may_end_with(op, first, end) {
                self.conditionally(|this| {
                    if !middle.iter().any(|next| this.may_end_with(op, next.value, end)) {
                        this.value(last.value);
                    }
                });
            }
            self.code.bind(end);
            return Outcome::Value(Hint::Any);
        };
        if let Some(answer) = self.known_answer(op, first, rest) {
            self.jump(Opcode::Jump, branches.on(answer));
            return Outcome::Branched;
        }
        self.test_operand(op, first, branches);
        self.conditionally(|this| {
            middle.iter().for_each(|next| this.test_operand(op, next.value, branches));
            this.test(last.value, branches);
        });
        Outcome::Branched
    }

    /// Whether an operand ends the operation, if it is a literal.
    fn ends(&self, op: BinaryOp, operand: ExprId) -> Option<bool> {
        match op {
            BinaryOp::Nullish if self.tree.is_nullish(operand) => Some(false),
            BinaryOp::Nullish => self.tree.literal(operand).map(|_| true),
            _ => self.tree.truth(operand).map(|truth| truth == (op == BinaryOp::Or)),
        }
    }

    /// An operand that is not the last, for its value. Says whether it is sure to be the result.
    fn may_end_with(&mut self, op: BinaryOp, operand: ExprId, end: Label) -> bool {
        let ends = self.ends(op, operand);
        if ends != Some(false) {
            let hint = self.value(operand);
            if ends.is_none() {
                self.end_unless_open(op, hint, end);
            }
        }
        ends == Some(true)
    }

    /// Jumps if the accumulator, as the left operand, is the result.
    pub fn end_unless_open(&mut self, op: BinaryOp, hint: Hint, end: Label) {
        if op == BinaryOp::Nullish {
            let nullish = self.jump_ahead(Opcode::JumpIfUndefinedOrNull);
            self.jump(Opcode::Jump, end);
            self.code.bind(nullish);
        } else {
            self.jump_if(op == BinaryOp::Or, hint, end);
        }
    }

    /// The cases in which V8 sees what a test will give.
    fn known_answer(&self, op: BinaryOp, first: ExprId, rest: &[Operand]) -> Option<bool> {
        let on_ending = op != BinaryOp::And;
        match (self.ends(op, first)?, rest) {
            (true, _) => self.tree.truth(first).filter(|&truth| truth == on_ending),
            (false, [second]) => (!self.ends(op, second.value)?).then_some(!on_ending),
            _ => None,
        }
    }

    /// An operand that is not the last, in a test. It falls through if it leaves the answer open.
    fn test_operand(&mut self, op: BinaryOp, operand: ExprId, branches: Branches) {
        let open = self.code.label();
        match op {
            BinaryOp::Or => self.test(operand, Branches::falling_into(false, branches.then, open)),
            BinaryOp::And => {
                self.test(operand, Branches::falling_into(true, open, branches.otherwise));
            }
            _ => {
                let hint = self.value(operand);
                if hint != Hint::Boolean {
                    self.jump(Opcode::JumpIfUndefinedOrNull, open);
                }
                self.jump_if(true, hint, branches.then);
                self.jump(Opcode::Jump, branches.otherwise);
            }
        }
        self.code.bind(open);
    }
}
