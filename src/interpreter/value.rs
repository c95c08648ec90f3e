//! A JavaScript value, or one of V8's own that can sit in a register.

use serde::{Deserialize, Serialize};

use crate::bytecode::ConstantId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Undefined,
    Null,
    /// A variable before its declaration has run.
    Hole,
    Boolean(bool),
    /// It has 32 bits, as in Node.
    Smi(i32),
    /// As in V8, it may hold a whole number: `1.5 + 1.5` is one.
    HeapNumber(f64),
    Context(ContextId),
    /// An entry of the running function's pool that describes something, such as a class.
    Description(ConstantId),
    Host(Kind, Handle),
}

/// What is known about a value of the host without asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    ShortString,
    /// The only kind of value that may have more than one handle.
    LongString,
    Symbol,
    PrivateName,
    /// It fits in 64 bits.
    SmallBigInt,
    BigInt,
    Object,
    /// Anything callable that is not a closure, such as a bound function.
    Builtin,
    Closure,
}

/// An index into the host's table of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle(pub u32);

index_vec::define_index_type! {
    pub struct ContextId = u32;
}

/// Every host makes these first. Handle 1 is `0n`, so the first two are the falsy ones.
impl Value {
    pub const EMPTY_STRING: Self = Self::Host(Kind::ShortString, Handle(0));
    pub const ITERATOR: Self = Self::Host(Kind::Symbol, Handle(2));
    pub const ASYNC_ITERATOR: Self = Self::Host(Kind::Symbol, Handle(3));
    pub const FUNCTION_CALL: Self = Self::Host(Kind::Builtin, Handle(4));
    pub const FUNCTION_APPLY: Self = Self::Host(Kind::Builtin, Handle(5));
    /// The strings of one Latin-1 character.
    pub const CHARACTERS: std::ops::Range<u32> = 6..6 + 256;
}

impl Value {
    /// A Smi if it can be one.
    pub fn from_number(number: f64) -> Self {
        let small = number as i32;
        let is_exact = f64::from(small).to_bits() == number.to_bits();
        if is_exact { Self::Smi(small) } else { Self::HeapNumber(number) }
    }

    #[inline(always)]
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Smi(small) => Some(small.into()),
            Self::HeapNumber(number) => Some(number),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Host(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub fn handle(self) -> Option<Handle> {
        match self {
            Self::Host(_, handle) => Some(handle),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_truthy(self) -> bool {
        match self {
            Self::Undefined | Self::Null | Self::Hole => false,
            Self::Boolean(truth) => truth,
            Self::Smi(small) => small != 0,
            Self::HeapNumber(number) => number != 0.0 && !number.is_nan(),
            Self::Host(_, handle) => handle.0 > 1,
            Self::Context(_) | Self::Description(_) => true,
        }
    }

    #[inline(always)]
    pub fn is_nullish(self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    pub fn is_oddball(self) -> bool {
        matches!(self, Self::Undefined | Self::Null | Self::Boolean(_))
    }

    pub fn is_string(self) -> bool {
        matches!(self.kind(), Some(Kind::ShortString | Kind::LongString))
    }

    pub fn is_bigint(self) -> bool {
        matches!(self.kind(), Some(Kind::SmallBigInt | Kind::BigInt))
    }

    pub fn is_callable(self) -> bool {
        matches!(self.kind(), Some(Kind::Builtin | Kind::Closure))
    }

    /// V8's word for an object or a function.
    pub fn is_receiver(self) -> bool {
        matches!(self.kind(), Some(Kind::Object | Kind::Builtin | Kind::Closure))
    }

    pub fn type_name(self) -> &'static str {
        match self {
            Self::Undefined | Self::Hole => "undefined",
            Self::Boolean(_) => "boolean",
            Self::Smi(_) | Self::HeapNumber(_) => "number",
            Self::Host(Kind::Symbol | Kind::PrivateName, _) => "symbol",
            _ if self.is_string() => "string",
            _ if self.is_bigint() => "bigint",
            _ if self.is_callable() => "function",
            _ => "object",
        }
    }
}

/// A value in 64 bits, as the host reads it and a recording keeps it: a double, or else a tag and a
/// payload in bits that no double of ours has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Word(pub(super) u64);

impl Word {
    #[inline(always)]
    pub(super) fn new(tag: u32, payload: u32) -> Self {
        Self(u64::from(BOXED + tag) << 32 | u64::from(payload))
    }

    /// Its tag and its payload, unless it is a double.
    #[inline(always)]
    pub(super) fn boxed(self) -> Option<(u32, u32)> {
        Some((((self.0 >> 32) as u32).checked_sub(BOXED)?, self.0 as u32))
    }

    /// Its bits as text, which is how a host passes that.
    pub fn units(self) -> [u16; 4] {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as u16)
    }
}

const BOXED: u32 = 0xfff9_0000;
const FIRST_KIND: u32 = 8;

impl From<Value> for Word {
    #[inline(always)]
    fn from(value: Value) -> Self {
        let (tag, payload) = match value {
            Value::HeapNumber(number) if number.is_nan() => return Self(0x7ff8 << 48),
            Value::HeapNumber(number) => return Self(number.to_bits()),
            Value::Undefined => (0, 0),
            Value::Null => (1, 0),
            Value::Hole => (2, 0),
            Value::Boolean(truth) => (3, truth.into()),
            Value::Smi(small) => (4, small as u32),
            Value::Context(context) => (5, context.raw()),
            Value::Description(constant) => (6, constant.raw()),
            Value::Host(kind, handle) => (FIRST_KIND + kind as u32, handle.0),
        };
        Self::new(tag, payload)
    }
}

impl From<Word> for Value {
    #[inline(always)]
    fn from(word: Word) -> Self {
        use Kind::*;
        const KINDS: [Kind; 9] = [
            ShortString,
            LongString,
            Symbol,
            PrivateName,
            SmallBigInt,
            BigInt,
            Object,
            Builtin,
            Closure,
        ];
        let Some((tag, payload)) = word.boxed() else {
            return Self::HeapNumber(f64::from_bits(word.0));
        };
        match tag {
            1 => Self::Null,
            2 => Self::Hole,
            3 => Self::Boolean(payload != 0),
            4 => Self::Smi(payload as i32),
            5 => Self::Context(ContextId::from_raw(payload)),
            6 => Self::Description(ConstantId::from_raw(payload)),
            _ => match KINDS.get(tag.wrapping_sub(FIRST_KIND) as usize) {
                Some(&kind) => Self::Host(kind, Handle(payload)),
                None => Self::Undefined,
            },
        }
    }
}
