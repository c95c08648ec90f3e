//! Operators and conversions. Numbers are handled here, with the results and the feedback that V8's
//! `binary-op-assembler.cc` gives; for anything else the host computes and the feedback is ours.

use super::code::{Code, Op};
use super::feedback::arithmetic::*;
use super::feedback::{self, comparison};
use super::{Completion, Handle, Kind, Machine, Operation, Value};
use crate::bytecode::{Opcode, Version};

/// The host's operation for an arithmetic or comparing bytecode.
#[inline(always)]
pub fn operator(opcode: Opcode) -> Option<Operation> {
    use Opcode::*;
    Some(match opcode {
        Add | AddSmi | AddStringConstant => Operation::Add,
        Sub | SubSmi => Operation::Subtract,
        Mul | MulSmi => Operation::Multiply,
        Div | DivSmi => Operation::Divide,
        Mod | ModSmi => Operation::Remainder,
        Exp | ExpSmi => Operation::Power,
        BitwiseOr | BitwiseOrSmi => Operation::Or,
        BitwiseXor | BitwiseXorSmi => Operation::Xor,
        BitwiseAnd | BitwiseAndSmi => Operation::And,
        ShiftLeft | ShiftLeftSmi => Operation::ShiftLeft,
        ShiftRight | ShiftRightSmi => Operation::ShiftRight,
        ShiftRightLogical | ShiftRightLogicalSmi => Operation::ShiftRightLogical,
        Inc => Operation::Increment,
        Dec => Operation::Decrement,
        Negate => Operation::Negate,
        BitwiseNot => Operation::Not,
        TestEqual => Operation::Equal,
        TestEqualStrict => Operation::StrictEqual,
        TestLessThan => Operation::Less,
        TestGreaterThan => Operation::Greater,
        TestLessThanOrEqual => Operation::LessOrEqual,
        TestGreaterThanOrEqual => Operation::GreaterOrEqual,
        _ => return None,
    })
}

impl Machine {
    #[inline(always)]
    pub(super) fn binary(&mut self, code: &Code, op: &Op, left: Value, right: Value) -> Completion {
        let operation = operator(op.opcode).unwrap_or(Operation::Add);
        if let (Value::Smi(left), Value::Smi(right)) = (left, right)
            && let Some(result) = small(operation, left, right)
        {
            self.observe(code, op, SIGNED_SMALL);
            return Ok(Value::Smi(result));
        }
        self.wider(code, op, operation, left, right)
    }

    #[inline(never)]
    fn wider(
        &mut self,
        code: &Code,
        op: &Op,
        operation: Operation,
        left: Value,
        right: Value,
    ) -> Completion {
        let (Some(a), Some(b)) = (left.number(), right.number()) else {
            return self.not_numbers(code, op, operation, left, right);
        };
        let are_small = matches!((left, right), (Value::Smi(_), Value::Smi(_)));
        let (result, state) = match operation {
            Operation::Add if is_additive(code.function.version, [a, b, a + b]) => {
                (a + b, ADDITIVE_SAFE_INTEGER)
            }
            Operation::Add => (a + b, NUMBER),
            Operation::Subtract => (a - b, NUMBER),
            Operation::Multiply => (a * b, NUMBER),
            Operation::Divide => (a / b, if are_small { SIGNED_SMALL_INPUTS } else { NUMBER }),
            Operation::Remainder => (a % b, NUMBER),
            // So that it rounds as the host's `Math.pow` does.
            Operation::Power => {
                (self.ask(operation, [left, right])?.number().unwrap_or(f64::NAN), NUMBER)
            }
            _ => {
                self.observe(code, op, NUMBER);
                let (a, b) = (to_int32(a), to_int32(b));
                let unsigned = || Value::HeapNumber((a as u32).wrapping_shr(b as u32).into());
                return Ok(small(operation, a, b).map_or_else(unsigned, Value::Smi));
            }
        };
        self.observe(code, op, state);
        Ok(Value::HeapNumber(result))
    }

    fn not_numbers(
        &mut self,
        code: &Code,
        op: &Op,
        operation: Operation,
        left: Value,
        right: Value,
    ) -> Completion {
        use Operation::*;
        let operands = feedback::of_operand(left) | feedback::of_operand(right);
        let state = match (operands, operation) {
            (NUMBER_OR_ODDBALL, _) | (STRING, Add) => operands,
            (BIGINT64, Power | ShiftLeft | ShiftRight) => BIGINT,
            (BIGINT64 | BIGINT, _) => operands,
            _ => ANY,
        };
        self.observe(code, op, state);
        let result = self.ask(operation, [left, right]);
        match result {
            Ok(Value::Host(Kind::BigInt, _)) => self.observe(code, op, BIGINT),
            Err(_) if operation != Power => self.observe(code, op, ANY),
            _ => {}
        }
        result
    }

    #[inline(always)]
    pub(super) fn unary(&mut self, code: &Code, op: &Op, operand: Value) -> Completion {
        if let Value::Smi(value) = operand
            && let Some(result) = match op.opcode {
                Opcode::Inc => value.checked_add(1),
                Opcode::Dec => value.checked_sub(1),
                Opcode::Negate => value.checked_neg().filter(|_| value != 0),
                _ => Some(!value),
            }
        {
            self.observe(code, op, SIGNED_SMALL);
            return Ok(Value::Smi(result));
        }
        self.wider_unary(code, op, operand)
    }

    #[inline(never)]
    fn wider_unary(&mut self, code: &Code, op: &Op, operand: Value) -> Completion {
        let state = match feedback::of_operand(operand) {
            SIGNED_SMALL => NUMBER,
            BIGINT64 => BIGINT,
            STRING => ANY,
            state => state,
        };
        self.observe(code, op, state);
        Ok(match (op.opcode, operand.number()) {
            (Opcode::Inc, Some(number)) => Value::HeapNumber(number + 1.0),
            (Opcode::Dec, Some(number)) => Value::HeapNumber(number - 1.0),
            (Opcode::Negate, Some(number)) => Value::HeapNumber(-number),
            (_, Some(number)) => Value::Smi(!to_int32(number)),
            (opcode, None) => self.ask(operator(opcode).unwrap_or(Operation::Not), [operand])?,
        })
    }

    #[inline(always)]
    pub(super) fn compare(
        &mut self,
        code: &Code,
        op: &Op,
        left: Value,
        right: Value,
    ) -> Completion<bool> {
        let (Some(a), Some(b)) = (left.number(), right.number()) else {
            return self.compare_others(code, op, left, right);
        };
        let are_small = matches!((left, right), (Value::Smi(_), Value::Smi(_)));
        self.observe(
            code,
            op,
            if are_small { comparison::SIGNED_SMALL } else { comparison::NUMBER },
        );
        Ok(match op.opcode {
            Opcode::TestLessThan => a < b,
            Opcode::TestGreaterThan => a > b,
            Opcode::TestLessThanOrEqual => a <= b,
            Opcode::TestGreaterThanOrEqual => a >= b,
            _ => a == b,
        })
    }

    #[inline(never)]
    fn compare_others(
        &mut self,
        code: &Code,
        op: &Op,
        left: Value,
        right: Value,
    ) -> Completion<bool> {
        let are_internalized =
            left.is_string() && self.is_internalized(left) && self.is_internalized(right);
        self.observe(code, op, feedback::of_comparison(op.opcode, left, right, are_internalized));
        let operation = operator(op.opcode).unwrap_or(Operation::Equal);
        let are_long = left.kind() == Some(Kind::LongString) && left.kind() == right.kind();
        if operation == Operation::StrictEqual && !are_long {
            return Ok(left == right);
        }
        Ok(self.ask(operation, [left, right])?.is_truthy())
    }

    /// A host cannot tell. V8 has one string for each character, and one that equals a literal counts.
    fn is_internalized(&self, string: Value) -> bool {
        let is_known =
            |it: Handle| Value::CHARACTERS.contains(&it.0) || self.spellings.contains_key(&it);
        string.handle().is_some_and(is_known)
    }

    pub(super) fn convert(&mut self, code: &Code, op: &Op, value: Value) -> Completion {
        let (operation, is_done) = match op.opcode {
            Opcode::ToName => (Operation::ToName, value.is_string()),
            Opcode::ToString => (Operation::ToString, value.is_string()),
            Opcode::ToObject => (Operation::ToObject, value.is_receiver()),
            Opcode::ToNumber => (Operation::ToNumber, value.number().is_some()),
            _ => (Operation::ToNumeric, value.number().is_some() || value.is_bigint()),
        };
        let converted = if is_done { value } else { self.ask(operation, [value])? };
        let state = match feedback::of_operand(value) {
            _ if !is_done => ANY,
            BIGINT64 => BIGINT,
            state => state,
        };
        self.observe(code, op, state);
        Ok(converted)
    }
}

/// The result, if it is a small integer too.
#[inline(always)]
fn small(operation: Operation, left: i32, right: i32) -> Option<i32> {
    // A zero that should be negative is not one.
    let unless_signed =
        |result: i32, is_negative: bool| (result != 0 || !is_negative).then_some(result);
    match operation {
        Operation::Add => left.checked_add(right),
        Operation::Subtract => left.checked_sub(right),
        Operation::Multiply => unless_signed(left.checked_mul(right)?, left < 0 || right < 0),
        Operation::Divide if left.checked_rem(right)? == 0 => {
            unless_signed(left / right, right < 0)
        }
        Operation::Remainder => unless_signed(left.checked_rem(right)?, left < 0),
        Operation::Or => Some(left | right),
        Operation::Xor => Some(left ^ right),
        Operation::And => Some(left & right),
        Operation::ShiftLeft => Some(left.wrapping_shl(right as u32)),
        Operation::ShiftRight => Some(left.wrapping_shr(right as u32)),
        Operation::ShiftRightLogical => (left as u32).wrapping_shr(right as u32).try_into().ok(),
        _ => None,
    }
}

/// Whole numbers that can be added as 64-bit integers without leaving the safe ones.
fn is_additive(version: Version, numbers: [f64; 3]) -> bool {
    const BOUND: i64 = 1 << 52;
    let fits = |number: f64| {
        let whole = number as i64;
        (whole as f64).to_bits() == number.to_bits() && (-BOUND..BOUND).contains(&whole)
    };
    version >= Version::V14_6 && numbers.into_iter().all(fits)
}

fn to_int32(number: f64) -> i32 {
    const WRAP: f64 = (1u64 << 32) as f64;
    let is_in_range = number.abs() < WRAP * (1u64 << 30) as f64;
    (if is_in_range { number } else { number % WRAP }) as i64 as i32
}
