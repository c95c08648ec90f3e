//! Unary and binary operators: folding of literals, and runs of one operator as one node.

use js::{BinaryOperator, LogicalOperator, UnaryOperator};

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Binary(BinaryOp),
    Compare { op: CompareOp, negated: bool },
}

/// One `op right` of a chain.
#[derive(Clone, Copy)]
struct Step<'a, 'b> {
    operator: Operator,
    /// Where the left operand ends.
    after: u32,
    right: &'b js::Expression<'a>,
    bytes: Bytes,
}

type Steps<'a, 'b> = SmallVec<[Step<'a, 'b>; 2]>;

impl Lowerer<'_> {
    /// oxc nests `a + b + c` to the left. It is lowered in a loop, since it can be very long.
    #[inline(never)]
    pub(super) fn operator_chain(&mut self, whole: &js::Expression) -> ExprId {
        let (mut steps, mut first) = (Steps::new(), whole);
        let mut cost = 0;
        while let Some((left, step)) = split(first) {
            let is_run = matches!(step.operator, Operator::Binary(op) if op != BinaryOp::Exp)
                && steps.last().is_none_or(|next| next.operator == step.operator);
            cost += if is_run { 1 } else { limits::LEVEL };
            steps.push(step);
            first = left;
        }
        if !self.descend(cost, whole.span()) {
            return self.made_literal(Literal::Undefined);
        }
        let mut left = self.operand(first);
        // Operands that are still to be joined to `left` by the operator of the last step.
        let mut run = Short::<Operand>::new();
        let mut has_folded = false;
        while let Some(Step { operator, after, right, bytes }) = steps.pop() {
            let is_nullish = operator == Operator::Binary(BinaryOp::Nullish);
            let (token, start) = (self.text.next_token(after), right.span().start);
            // oxc has read `<!--` as three operators.
            if token > start {
                self.refuse(bytes, "HTML comments are not allowed in modules");
            }
            let position = self.position(if is_nullish { start } else { token });
            let value = self.operand(right);
            let op = match operator {
                Operator::Binary(op) => op,
                Operator::Compare { op, negated } => {
                    left =
                        self.node_at(ExprKind::Compare { op, left, right: value }, position, bytes);
                    if negated {
                        left = self.node_at(
                            ExprKind::Unary { op: UnaryOp::Not, operand: left },
                            position,
                            bytes,
                        );
                    }
                    continue;
                }
            };
            if run.is_empty() {
                let mut folded = self.fold(op, left, value, position, bytes);
                if op == BinaryOp::Add && self.dialect.folds_strings {
                    folded = folded.or_else(|| self.fold_strings(left, value, &mut steps, bytes));
                }
                if let Some(folded) = folded {
                    left = folded;
                    continue;
                }
                left = self.reopen(op, left, &mut run);
            }
            if op == BinaryOp::Add
                && self.dialect.folds_trailing_strings
                && let Some(last) = run.last_mut()
                && let Some(folded) = self.fold_strings(last.value, value, &mut steps, bytes)
            {
                (last.value, has_folded) = (folded, true);
            } else {
                run.push(Operand { value, position });
            }
            if op == BinaryOp::Exp || steps.last().is_none_or(|next| next.operator != operator) {
                left = if std::mem::take(&mut has_folded) {
                    self.nary(op, left, &run, bytes)
                } else {
                    self.join(op, left, &run, bytes)
                };
                run.clear();
            }
        }
        self.depth -= cost;
        left
    }

    /// Parentheses do not end a run: `(a + b) + c` is one node. Gives its first operand.
    fn reopen(&self, op: BinaryOp, left: ExprId, run: &mut Short<Operand>) -> ExprId {
        match self.tree[left].kind {
            _ if matches!(op, BinaryOp::Exp | BinaryOp::Nullish) => left,
            ExprKind::Binary { op: inner, left: first, right } if inner == op => {
                run.push(Operand { value: right, position: self.tree[left].position });
                first
            }
            ExprKind::Nary { op: inner, first, rest } if inner == op => {
                run.extend_from_slice(&self.tree[rest]);
                first
            }
            _ => left,
        }
    }

    pub(super) fn join(
        &mut self,
        op: BinaryOp,
        first: ExprId,
        rest: &[Operand],
        bytes: Bytes,
    ) -> ExprId {
        if let [Operand { value, position }] = *rest {
            return self.node_at(
                ExprKind::Binary { op, left: first, right: value },
                position,
                bytes,
            );
        }
        self.nary(op, first, rest, bytes)
    }

    fn nary(&mut self, op: BinaryOp, first: ExprId, rest: &[Operand], bytes: Bytes) -> ExprId {
        let rest = self.tree.list(rest);
        self.node_at(ExprKind::Nary { op, first, rest }, self.tree[first].position, bytes)
    }

    fn fold(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        at: Position,
        bytes: Bytes,
    ) -> Option<ExprId> {
        let (a, b) =
            (self.tree.literal(left)?.as_number()?, self.tree.literal(right)?.as_number()?);
        let number = evaluate(op, a, b)?;
        Some(self.node_at(ExprKind::Literal(Literal::number(number)), at, bytes))
    }

    /// Folds `left + right`, and at once each string literal that the next steps add, so that
    /// the partial strings are never kept.
    fn fold_strings(
        &mut self,
        left: ExprId,
        right: ExprId,
        steps: &mut Steps,
        mut bytes: Bytes,
    ) -> Option<ExprId> {
        let Literal::String(second) = self.tree.literal(right)? else { return None };
        let (first, mut is_one_piece) = match self.tree.literal(left)? {
            Literal::String(text) => (text, true),
            Literal::ConsString { text, is_one_piece } => (text, is_one_piece),
            _ => return None,
        };
        let mut text = self.tree.names.stored(first).to_owned();
        let mut append = |piece: &str| {
            is_one_piece &= text.is_empty() || piece.is_empty();
            text.push_str(piece);
        };
        append(self.tree.names.stored(second));
        while let Some(&step) = steps.last()
            && step.operator == Operator::Binary(BinaryOp::Add)
            && is_string(step.right)
        {
            steps.pop();
            let piece = self.operand(step.right);
            if let Some(Literal::String(piece)) = self.tree.literal(piece) {
                append(self.tree.names.stored(piece));
            }
            bytes = step.bytes;
        }
        let literal =
            Literal::ConsString { text: self.tree.names.intern_stored(&text), is_one_piece };
        Some(self.node_at(ExprKind::Literal(literal), self.tree[left].position, bytes))
    }

    pub(super) fn unary(&mut self, it: &js::UnaryExpression) -> ExprId {
        let operand = self.operand(&it.argument);
        let op = match it.operator {
            UnaryOperator::UnaryPlus => UnaryOp::Plus,
            UnaryOperator::UnaryNegation => UnaryOp::Minus,
            UnaryOperator::LogicalNot => UnaryOp::Not,
            UnaryOperator::BitwiseNot => UnaryOp::BitNot,
            UnaryOperator::Typeof => UnaryOp::Typeof,
            UnaryOperator::Void => UnaryOp::Void,
            UnaryOperator::Delete => UnaryOp::Delete,
        };
        if op == UnaryOp::Delete {
            self.doubt();
            self.check_deleted(&it.argument);
        }
        let literal = self.tree.literal(operand);
        let folded = match (op, literal, literal.and_then(Literal::as_number)) {
            (UnaryOp::Not, Some(literal), _) => {
                Literal::Boolean(!literal.is_truthy(&self.tree.names))
            }
            (UnaryOp::Plus, _, Some(_)) => return operand,
            (UnaryOp::Minus, _, Some(number)) => Literal::number(-number),
            (UnaryOp::BitNot, _, Some(number)) => Literal::Smi(!to_int32(number)),
            _ => return self.node(ExprKind::Unary { op, operand }, it.span),
        };
        self.node(ExprKind::Literal(folded), it.span)
    }

    pub(super) fn private_in(&mut self, it: &js::PrivateInExpression) -> ExprId {
        let left = self.private_use(&it.left, it.left.span.start);
        let position = self.position(self.text.next_token(it.left.span.end));
        let right = self.operand(&it.right);
        self.node_at(ExprKind::Compare { op: CompareOp::In, left, right }, position, it.span)
    }
}

fn split<'a, 'b>(it: &'b js::Expression<'a>) -> Option<(&'b js::Expression<'a>, Step<'a, 'b>)> {
    let (left, operator, right) = match it {
        js::Expression::BinaryExpression(it) => (&it.left, classify(it.operator), &it.right),
        js::Expression::LogicalExpression(it) => {
            (&it.left, Operator::Binary(logical(it.operator)), &it.right)
        }
        _ => return None,
    };
    Some((left, Step { operator, after: left.span().end, right, bytes: it.span() }))
}

fn is_string(it: &js::Expression) -> bool {
    match it.get_inner_expression() {
        js::Expression::TemplateLiteral(template) => template.expressions.is_empty(),
        other => matches!(other, js::Expression::StringLiteral(_)),
    }
}

/// The operator of a compound assignment.
pub fn compound(operator: js::AssignmentOperator) -> Option<BinaryOp> {
    match operator.to_binary_operator().map(classify) {
        Some(Operator::Binary(op)) => Some(op),
        _ => operator.to_logical_operator().map(logical),
    }
}

fn logical(operator: LogicalOperator) -> BinaryOp {
    match operator {
        LogicalOperator::Or => BinaryOp::Or,
        LogicalOperator::And => BinaryOp::And,
        LogicalOperator::Coalesce => BinaryOp::Nullish,
    }
}

fn classify(operator: BinaryOperator) -> Operator {
    use BinaryOperator::*;
    let compare =
        |op| Operator::Compare { op, negated: matches!(operator, Inequality | StrictInequality) };
    Operator::Binary(match operator {
        Equality | Inequality => return compare(CompareOp::Equal),
        StrictEquality | StrictInequality => return compare(CompareOp::StrictEqual),
        LessThan => return compare(CompareOp::Less),
        LessEqualThan => return compare(CompareOp::LessOrEqual),
        GreaterThan => return compare(CompareOp::Greater),
        GreaterEqualThan => return compare(CompareOp::GreaterOrEqual),
        In => return compare(CompareOp::In),
        Instanceof => return compare(CompareOp::InstanceOf),
        Addition => BinaryOp::Add,
        Subtraction => BinaryOp::Sub,
        Multiplication => BinaryOp::Mul,
        Division => BinaryOp::Div,
        Remainder => BinaryOp::Mod,
        Exponential => BinaryOp::Exp,
        ShiftLeft => BinaryOp::Shl,
        ShiftRight => BinaryOp::Sar,
        ShiftRightZeroFill => BinaryOp::Shr,
        BitwiseOR => BinaryOp::BitOr,
        BitwiseXOR => BinaryOp::BitXor,
        BitwiseAnd => BinaryOp::BitAnd,
    })
}

fn evaluate(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    let (x, y) = (to_int32(a), to_int32(b));
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Mod => a % b,
        // IEEE 754 gives 1 for these.
        BinaryOp::Exp if b.is_nan() || a.abs() == 1.0 && b.is_infinite() => f64::NAN,
        BinaryOp::Exp => a.powf(b),
        BinaryOp::BitOr => (x | y).into(),
        BinaryOp::BitXor => (x ^ y).into(),
        BinaryOp::BitAnd => (x & y).into(),
        BinaryOp::Shl => x.wrapping_shl(y as u32).into(),
        BinaryOp::Sar => x.wrapping_shr(y as u32).into(),
        BinaryOp::Shr => (x as u32).wrapping_shr(y as u32).into(),
        BinaryOp::Comma | BinaryOp::Nullish | BinaryOp::Or | BinaryOp::And => return None,
    })
}

fn to_int32(number: f64) -> i32 {
    (number % 4_294_967_296.0) as i64 as i32
}
