//! JavaScript's primitive values, and its operators on them.

use crate::graph::HeapObject;

/// Doubles hold every integer up to this magnitude, and the next one too.
pub const MAX_SAFE: i128 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A safe integer, or an unrounded intermediate of a closed form.
    Integer(i128),
    /// The bits of any other Number, −0 included.
    Double(u64),
    Boolean(bool),
    /// A string, BigInt, `undefined` or other constant, which can only be copied.
    Literal(HeapObject),
}

/// The result type of a truncating conversion: `x | 0` is 32 signed bits, `x & 0xff` 8 unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Width {
    pub bits: u8,
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JsOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Imul,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightLogical,
    Equal,
    StrictEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Value {
    pub fn number(number: f64) -> Self {
        let integer = number as i64;
        if (integer as f64).to_bits() == number.to_bits() && i128::from(integer).abs() <= MAX_SAFE {
            Self::Integer(integer.into())
        } else {
            Self::Double(number.to_bits())
        }
    }

    /// −0 counts as 0.
    pub fn integer(self) -> Option<i128> {
        match self {
            Self::Integer(integer) => Some(integer),
            Self::Double(bits) if f64::from_bits(bits) == 0.0 => Some(0),
            _ => None,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Double(_))
    }

    pub fn to_number(self) -> Option<f64> {
        match self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Double(bits) => Some(f64::from_bits(bits)),
            Self::Boolean(truth) => Some(u8::from(truth).into()),
            Self::Literal(_) => None,
        }
    }

    pub fn is_truthy(self) -> Option<bool> {
        match self {
            Self::Literal(HeapObject::Undefined | HeapObject::Null) => Some(false),
            _ => self.to_number().map(|number| number != 0.0 && !number.is_nan()),
        }
    }
}

impl Width {
    pub const INT32: Self = Self { bits: 32, signed: true };
    pub const UINT32: Self = Self { bits: 32, signed: false };

    pub fn min(self) -> i128 {
        if self.signed { -(1 << (self.bits - 1)) } else { 0 }
    }

    pub fn max(self) -> i128 {
        self.min() + (1 << self.bits) - 1
    }

    pub fn includes(self, other: Self) -> bool {
        self.min() <= other.min() && other.max() <= self.max()
    }

    pub fn wrap(self, integer: i128) -> i128 {
        (integer.wrapping_sub(self.min()) & ((1 << self.bits) - 1)) + self.min()
    }
}

/// ECMAScript's ToInt32.
pub fn to_int32(number: f64) -> i32 {
    if number.is_finite() { (number % 4_294_967_296.0) as i64 as i32 } else { 0 }
}

impl JsOp {
    pub fn is_comparison(self) -> bool {
        use JsOp::*;
        matches!(self, Equal | StrictEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    /// None where the answer would hang on something that is not tracked: the sign of a zero, a
    /// string's content, or how `pow` rounds.
    pub fn apply(self, left: Value, right: Value) -> Option<Value> {
        use JsOp::*;
        if self == StrictEqual && !(left.is_number() && right.is_number()) {
            let literals = matches!((left, right), (Value::Literal(_), Value::Literal(_)));
            return (!literals).then_some(Value::Boolean(left == right));
        }
        let (a, b) = (left.to_number()?, right.to_number()?);
        let (x, y) = (to_int32(a), to_int32(b));
        let int32 = |result: i32| Value::Integer(result.into());
        Some(match self {
            Add => Value::number(a + b),
            Subtract => Value::number(a - b),
            Multiply => Value::number(a * b),
            Divide if b == 0.0 => return None,
            Divide => Value::number(a / b),
            Remainder => Value::number(a % b),
            Power => {
                let power = left.integer()?.checked_pow(right.integer()?.try_into().ok()?)?;
                return (-MAX_SAFE..=MAX_SAFE).contains(&power).then_some(Value::Integer(power));
            }
            Imul => int32(x.wrapping_mul(y)),
            And => int32(x & y),
            Or => int32(x | y),
            Xor => int32(x ^ y),
            ShiftLeft => int32(x << (y & 31)),
            ShiftRight => int32(x >> (y & 31)),
            ShiftRightLogical => Value::Integer((x as u32 >> (y & 31)).into()),
            Equal | StrictEqual => Value::Boolean(a == b),
            Less => Value::Boolean(a < b),
            LessOrEqual => Value::Boolean(a <= b),
            Greater => Value::Boolean(a > b),
            GreaterOrEqual => Value::Boolean(a >= b),
        })
    }
}
