//! Operators that always evaluate all of their operands.

use super::expressions::{Outcome, Usage};
use super::feedback::Slot;
use super::*;

/// The operand of `TestTypeOf`.
#[derive(Clone, Copy)]
pub enum TypeofTest {
    Number,
    String,
    Symbol,
    Boolean,
    BigInt,
    Undefined,
    Function,
    Object,
}

impl TypeofTest {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "number" => Self::Number,
            "string" => Self::String,
            "symbol" => Self::Symbol,
            "boolean" => Self::Boolean,
            "bigint" => Self::BigInt,
            "undefined" => Self::Undefined,
            "function" => Self::Function,
            "object" => Self::Object,
            _ => return None,
        })
    }
}

/// A comparison with a literal, which needs no feedback and no temporary.
enum Cheaper {
    /// With no test, the literal is not the name of a type.
    Typeof(ExprId, Option<TypeofTest>),
    /// Its `typeof` is anything but "undefined".
    Defined(ExprId),
    Boolean(ExprId, bool),
    Undefined(ExprId),
    Null(ExprId),
    /// Two internalized strings are equal only if they are one object.
    Address(Register, Name),
}

impl Generator<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, at: Position, usage: Usage) -> Outcome {
        let opcode = match op {
            UnaryOp::Plus => Opcode::ToNumber,
            UnaryOp::Minus => Opcode::Negate,
            UnaryOp::BitNot => Opcode::BitwiseNot,
            UnaryOp::Not => return self.not(operand, usage),
            UnaryOp::Typeof => {
                self.typeof_operand(operand);
                if self.dialect.typeof_has_slot {
                    emit!(self, TypeOf, self.slot(SlotKind::TypeOf));
                } else {
                    emit!(self, TypeOf);
                }
                let is_known = self.dialect.compares_strings_by_reference;
                return Outcome::Value(if is_known { Hint::InternalizedString } else { Hint::Any });
            }
            UnaryOp::Void => {
                self.effect(operand);
                emit!(self, LdaUndefined);
                return Outcome::Value(Hint::Any);
            }
            UnaryOp::Delete => {
                self.delete(operand);
                return Outcome::Value(Hint::Any);
            }
        };
        self.value(operand);
        self.blame(at);
        let slot = self.slot(SlotKind::BinaryOp);
        self.code.emit(opcode, &mut [slot.into()]);
        Outcome::Value(Hint::Any)
    }

    fn typeof_operand(&mut self, operand: ExprId) {
        match self.tree.reference(operand) {
            Some(reference) => self.read(reference, true),
            None => _ = self.value(operand),
        }
    }

    /// `first op a op b …`
    pub fn operation(
        &mut self,
        op: BinaryOp,
        first: ExprId,
        rest: &[Operand],
        usage: Usage,
    ) -> Outcome {
        let is_string = match (op, rest) {
            (BinaryOp::Comma, _) => return self.sequence(first, rest, usage),
            (BinaryOp::And | BinaryOp::Or | BinaryOp::Nullish, _) => {
                return self.short_circuit(op, first, rest, usage);
            }
            (BinaryOp::Add, &[second]) if self.is_key_with_affix(first, second.value, usage) => {
                self.key_with_affix(first, second)
            }
            (_, &[second]) => self.arithmetic(op, first, second),
            _ => self.arithmetic_chain(op, first, rest),
        };
        Outcome::Value(if is_string && op == BinaryOp::Add { Hint::String } else { Hint::Any })
    }

    fn sequence(&mut self, first: ExprId, rest: &[Operand], usage: Usage) -> Outcome {
        let mut current = first;
        for next in rest {
            self.effect(current);
            current = next.value;
            self.stop_at(self.tree[current].position);
        }
        self.expression(current, usage)
    }

    /// Says whether an operand is a string. The slot is taken before the operands take theirs.
    fn arithmetic(&mut self, op: BinaryOp, left: ExprId, right: Operand) -> bool {
        use BinaryOp::*;
        let slot = self.slot(SlotKind::BinaryOp);
        let commutes = matches!(op, Mul | BitAnd | BitOr | BitXor);
        let swaps =
            commutes && self.tree.smi(left).is_some() && self.tree.smi(right.value).is_none();
        let (left, value) = if swaps { (right.value, left) } else { (left, right.value) };
        let hint = self.value(left);
        self.apply(op, Operand { value, ..right }, Some(slot)).is_string() || hint.is_string()
    }

    /// As in `object["get" + name]`.
    fn is_key_with_affix(&self, left: ExprId, right: ExprId, usage: Usage) -> bool {
        matches!(usage, Usage::Key)
            && self.dialect.caches_concatenated_keys
            && self.tree.string(left).or(self.tree.string(right)).is_some()
    }

    /// Its slot has room for a cache of the keys that it has made.
    fn key_with_affix(&mut self, left: ExprId, right: Operand) -> bool {
        let slot = self.slot(SlotKind::StringAdd);
        if self.tree.smi(right.value).is_some() {
            self.value(left);
            self.apply(BinaryOp::Add, right, Some(slot));
            return true;
        }
        let is_suffix = self.tree.string(left).is_none();
        let left = self.parked(left);
        self.value(right.value);
        self.blame(right.position);
        emit!(self, AddStringConstant, left, slot, u32::from(is_suffix));
        true
    }

    pub fn arithmetic_chain(&mut self, op: BinaryOp, first: ExprId, rest: &[Operand]) -> bool {
        let mut is_string = self.value(first).is_string();
        for &operand in rest {
            is_string |= self.freeing(|this| this.apply(op, operand, None)).is_string();
        }
        is_string
    }

    /// Combines the accumulator with a right operand, and gives the hint of that.
    pub fn apply(&mut self, op: BinaryOp, right: Operand, slot: Option<Slot>) -> Hint {
        let (general, with_smi) = opcodes(op);
        let (opcode, operand, hint) = match self.tree.smi(right.value) {
            Some(value) => (with_smi, value.into(), Hint::Any),
            None => (general, self.park().into(), self.value(right.value)),
        };
        self.blame(right.position);
        let slot = slot.unwrap_or_else(|| self.slot(SlotKind::BinaryOp));
        self.code.emit(opcode, &mut [operand, slot.into()]);
        hint
    }

    pub fn compare(
        &mut self,
        op: CompareOp,
        left: ExprId,
        right: ExprId,
        position: Position,
        usage: Usage,
    ) -> Outcome {
        if let Some(cheaper) = self.cheaper_comparison(op, left, right) {
            return self.compare_cheaply(cheaper, op == CompareOp::StrictEqual, position, usage);
        }
        if let Some(method) = self.tree.private_method(left) {
            return Outcome::Value(self.has_private_method(method, right));
        }
        let left = self.parked(left);
        self.value(right);
        self.blame(position);
        let feedback = match op {
            CompareOp::In => self.slot(SlotKind::HasKeyed),
            CompareOp::InstanceOf => self.slot(SlotKind::InstanceOf),
            _ => self.compare_feedback(None),
        };
        let opcode = match op {
            CompareOp::Equal => Opcode::TestEqual,
            CompareOp::StrictEqual => Opcode::TestEqualStrict,
            CompareOp::Less => Opcode::TestLessThan,
            CompareOp::Greater => Opcode::TestGreaterThan,
            CompareOp::LessOrEqual => Opcode::TestLessThanOrEqual,
            CompareOp::GreaterOrEqual => Opcode::TestGreaterThanOrEqual,
            CompareOp::InstanceOf => Opcode::TestInstanceOf,
            CompareOp::In => Opcode::TestIn,
        };
        self.code.emit(opcode, &mut [left.into(), feedback.into()]);
        Outcome::Value(Hint::Boolean)
    }

    /// Each form is tried both ways round before the next.
    fn cheaper_comparison(&self, op: CompareOp, left: ExprId, right: ExprId) -> Option<Cheaper> {
        let tree = self.tree;
        let either = |form: &dyn Fn(ExprId, ExprId) -> Option<Cheaper>| {
            form(left, right).or_else(|| form(right, left))
        };
        let type_and_name = |left: ExprId, right| match (&tree[left].kind, tree.string(right)) {
            (&ExprKind::Unary { op: UnaryOp::Typeof, operand }, Some(name)) => {
                Some((operand, tree.names.stored(name)))
            }
            _ => None,
        };
        let ordered =
            |less, greater| match (type_and_name(less, greater), type_and_name(greater, less)) {
                (_, Some((operand, "u"))) if self.dialect.knows_typeof_after_u => {
                    Some(Cheaper::Typeof(operand, Some(TypeofTest::Undefined)))
                }
                (Some((operand, "u")), _) if self.dialect.knows_typeof_before_u => {
                    Some(Cheaper::Defined(operand))
                }
                _ => None,
            };
        match op {
            CompareOp::Equal | CompareOp::StrictEqual => {}
            CompareOp::Greater => return ordered(right, left),
            CompareOp::Less => return ordered(left, right),
            _ => return None,
        }

        let type_name = |a, b| {
            type_and_name(a, b).map(|(value, name)| Cheaper::Typeof(value, TypeofTest::named(name)))
        };
        let boolean = |a, b| match tree.literal(a)? {
            Literal::Boolean(value) if op == CompareOp::StrictEqual => {
                Some(Cheaper::Boolean(b, value))
            }
            _ => None,
        };
        let undefined = |a: ExprId, b| match tree[a].kind {
            ExprKind::Unary { op: UnaryOp::Void, operand } => {
                tree.literal(operand).map(|_| Cheaper::Undefined(b))
            }
            _ => tree.is_undefined(a).then_some(Cheaper::Undefined(b)),
        };
        let null = |a, b| (tree.literal(a)? == Literal::Null).then_some(Cheaper::Null(b));
        let address = |a, b| {
            let Location::Local(local) = tree[tree.reference(a)?.variable].location else {
                return None;
            };
            let register = Register::local(local);
            let is_known = self.code.hint(register) == Hint::InternalizedString;
            (is_known && self.dialect.compares_strings_by_reference)
                .then_some(Cheaper::Address(register, tree.string(b)?))
        };
        (either(&type_name).or_else(|| either(&boolean)))
            .or_else(|| either(&undefined))
            .or_else(|| either(&null))
            .or_else(|| either(&address))
    }

    fn compare_cheaply(
        &mut self,
        form: Cheaper,
        strict: bool,
        at: Position,
        usage: Usage,
    ) -> Outcome {
        use Opcode::*;
        match form {
            Cheaper::Typeof(operand, test) => {
                self.typeof_operand(operand);
                self.blame(at);
                match test {
                    Some(test) => emit!(self, TestTypeOf, test as u32),
                    None => emit!(self, LdaFalse),
                }
            }
            Cheaper::Defined(operand) => {
                self.typeof_operand(operand);
                self.blame(at);
                emit!(self, TestTypeOf, TypeofTest::Undefined as u32);
                if let Usage::Test(branches) = usage {
                    let jump =
                        |this: &mut Self, wanted, to| this.jump_if(wanted, Hint::Boolean, to);
                    self.branch(branches.inverted(), jump);
                    return Outcome::Branched;
                }
                emit!(self, LogicalNot);
            }
            Cheaper::Boolean(operand, value) => {
                self.value(operand);
                self.blame(at);
                let operand = self.park();
                self.load_boolean(value);
                emit!(self, TestReferenceEqual, operand);
            }
            Cheaper::Address(local, literal) => {
                self.load_string(literal);
                emit!(self, TestReferenceEqual, local);
            }
            Cheaper::Undefined(operand) | Cheaper::Null(operand) => {
                self.value(operand);
                self.blame(at);
                let [test, if_so, if_not] = match form {
                    Cheaper::Null(_) => [TestNull, JumpIfNull, JumpIfNotNull],
                    _ => [TestUndefined, JumpIfUndefined, JumpIfNotUndefined],
                };
                let Usage::Test(branches) = usage else {
                    self.code.emit(if strict { test } else { TestUndetectable }, &mut []);
                    return Outcome::Value(Hint::Boolean);
                };
                self.branch(branches, |this, wanted, to| {
                    if strict {
                        return this.jump(if wanted { if_so } else { if_not }, to);
                    }
                    emit!(this, TestUndetectable);
                    this.jump_if(wanted, Hint::Boolean, to);
                });
                return Outcome::Branched;
            }
        }
        Outcome::Value(Hint::Boolean)
    }
}

/// With a register, and with a small integer.
fn opcodes(op: BinaryOp) -> (Opcode, Opcode) {
    use Opcode::*;
    match op {
        BinaryOp::Add => (Add, AddSmi),
        BinaryOp::Sub => (Sub, SubSmi),
        BinaryOp::Mul => (Mul, MulSmi),
        BinaryOp::Div => (Div, DivSmi),
        BinaryOp::Mod => (Mod, ModSmi),
        BinaryOp::Exp => (Exp, ExpSmi),
        BinaryOp::BitOr => (BitwiseOr, BitwiseOrSmi),
        BinaryOp::BitXor => (BitwiseXor, BitwiseXorSmi),
        BinaryOp::BitAnd => (BitwiseAnd, BitwiseAndSmi),
        BinaryOp::Shl => (ShiftLeft, ShiftLeftSmi),
        BinaryOp::Sar => (ShiftRight, ShiftRightSmi),
        BinaryOp::Shr => (ShiftRightLogical, ShiftRightLogicalSmi),
        BinaryOp::Comma | BinaryOp::Nullish | BinaryOp::Or | BinaryOp::And => {
            unreachable!("the operator is arithmetic")
        }
    }
}
