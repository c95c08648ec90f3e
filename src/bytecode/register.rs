//! Registers, and runs of them.

use std::fmt;

/// A local or temporary (`r0`), a parameter (`<this>`, `a0`), `<context>`, `<closure>`, or the
/// accumulator.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register(i32);

impl Register {
    pub const ACCUMULATOR: Self = Self(-1);
    pub const CONTEXT: Self = Self(-2);
    pub const CLOSURE: Self = Self(-3);
    pub const RECEIVER: Self = Self(-4);

    /// `r{index}`.
    pub const fn local(index: u32) -> Self {
        Self(index as i32)
    }

    /// Parameter 0 is the receiver, so `a0` is parameter 1.
    pub const fn parameter(index: u32) -> Self {
        Self(Self::RECEIVER.0 - index as i32)
    }

    /// Locals count up from 0, and the others down from -1, with no gaps.
    #[inline(always)]
    pub const fn raw(self) -> i32 {
        self.0
    }

    pub fn local_index(self) -> Option<u32> {
        u32::try_from(self.0).ok()
    }

    pub fn parameter_index(self) -> Option<u32> {
        u32::try_from(Self::RECEIVER.0 - self.0).ok()
    }

    /// The inverse of `Display`.
    pub fn named(name: &str) -> Option<Self> {
        let index = |digits: &str| {
            let plain = digits.len() <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<u32>().ok().filter(|_| plain)
        };
        match name {
            "acc" => Some(Self::ACCUMULATOR),
            "<context>" => Some(Self::CONTEXT),
            "<closure>" => Some(Self::CLOSURE),
            "<this>" => Some(Self::RECEIVER),
            _ => match name.split_at_checked(1)? {
                ("r", digits) => index(digits).map(Self::local),
                ("a", digits) => index(digits).map(|index| Self::parameter(index + 1)),
                _ => None,
            },
        }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::ACCUMULATOR => f.write_str("acc"),
            Self::CONTEXT => f.write_str("<context>"),
            Self::CLOSURE => f.write_str("<closure>"),
            Self::RECEIVER => f.write_str("<this>"),
            Self(index @ 0..) => write!(f, "r{index}"),
            Self(index) => write!(f, "a{}", Self::RECEIVER.0 - 1 - index),
        }
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Consecutive registers: `r1-r3`. Only locals form lists longer than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterList {
    pub first: Register,
    pub count: u32,
}

impl RegisterList {
    pub const EMPTY: Self = Self { first: Register::local(0), count: 0 };

    pub const fn one(register: Register) -> Self {
        Self { first: register, count: 1 }
    }

    pub fn get(self, index: u32) -> Register {
        Register(self.first.0 + index as i32)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Register> + ExactSizeIterator + Clone {
        (0..self.count).map(move |index| self.get(index))
    }
}
