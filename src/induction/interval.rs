//! Intervals of integers. Each operation gives one that holds every possible result.

use super::value::{MAX_SAFE, Width};

/// Stands for infinity: an end that reaches it is unbounded.
pub const UNBOUNDED: i128 = 1 << 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const SAFE: Self = Self { low: -MAX_SAFE, high: MAX_SAFE };

    /// An end that overflows moves outwards, so that the interval only ever grows.
    pub fn new(low: i128, high: i128) -> Self {
        const LARGE: i128 = UNBOUNDED / 4;
        Self {
            low: if low < -LARGE { -UNBOUNDED } else { low.min(LARGE) },
            high: if high > LARGE { UNBOUNDED } else { high.max(-LARGE) },
        }
    }

    pub fn of(width: Width) -> Self {
        Self::new(width.min(), width.max())
    }

    pub fn includes(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn meets(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    pub fn times(self, other: Self) -> Self {
        let scaled = |by: i128| {
            let (a, b) = (self.low.saturating_mul(by), self.high.saturating_mul(by));
            Self::new(a.min(b), a.max(b))
        };
        scaled(other.low).hull(scaled(other.high))
    }

    pub fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// What dividing by any nonzero integer can give.
    pub fn shrunk(self) -> Self {
        self.hull(self.negated())
    }

    pub fn with_zero(self) -> Self {
        self.hull(Self::new(0, 0))
    }
}
