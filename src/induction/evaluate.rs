//! A term's value in one iteration, from whatever is known of its leaves.

use rustc_hash::FxHashMap;

use super::interval::Interval;
use super::value::to_int32;
use super::{MathOp, Term, TermId, Terms, Value};

/// The analysis proves with ranges alone. A user's arguments add values.
#[derive(Default)]
pub struct Knowledge {
    pub values: FxHashMap<Term, Value>,
    /// Leaves that are integers within these limits.
    pub ranges: FxHashMap<Term, Interval>,
}

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub(super) terms: &'a Terms,
    pub(super) known: &'a Knowledge,
}

/// Under a truncation only the low bits matter, so `int32(3ⁿ)` has a value however large `n` is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arithmetic {
    Exact,
    Modular,
}

impl<'a> Evaluator<'a> {
    pub fn new(terms: &'a Terms, known: &'a Knowledge) -> Self {
        Self { terms, known }
    }

    /// None if a leaf is not known, or an integer outgrows 128 bits.
    pub fn value(self, id: TermId, n: i128) -> Option<Value> {
        self.compute(id, n, Arithmetic::Exact)
    }

    fn compute(self, id: TermId, n: i128, arithmetic: Arithmetic) -> Option<Value> {
        if let Some(constant) = self.terms.constant(id) {
            return Some(constant);
        }
        let integer = |id| self.compute(id, n, arithmetic)?.integer();
        let exact = |id| self.value(id, n)?.integer();
        let (add, multiply) = (|a, b| arithmetic.add(a, b), |a, b| arithmetic.multiply(a, b));
        let rounded =
            |id, round: fn(f64) -> f64| Some(Value::number(round(self.value(id, n)?.to_number()?)));

        let result = match self.terms[id] {
            Term::Constant(value) => return Some(value),
            leaf @ (Term::Argument(_) | Term::Outer(_) | Term::Opaque(_) | Term::Object(_)) => {
                return self.known.values.get(&leaf).copied();
            }
            Term::Js(op, a, b) => return op.apply(self.value(a, n)?, self.value(b, n)?),
            Term::Not(a) => return Some(Value::Boolean(!self.value(a, n)?.is_truthy()?)),
            Term::Choice(condition, a, b) => {
                return self.value(if self.value(condition, n)?.is_truthy()? { a } else { b }, n);
            }
            Term::Ceiling(a) => return rounded(a, f64::ceil),
            Term::Floor(a) => return rounded(a, f64::floor),
            Term::At(sequence, m) => return self.compute(sequence, exact(m)?, arithmetic),
            _ if n < 0 => return None,
            Term::WrapAround(first, _) if n == 0 => return self.compute(first, 0, arithmetic),
            Term::WrapAround(_, rest) => return self.compute(rest, n - 1, arithmetic),
            Term::Periodic(..) => {
                let elements = self.terms.elements(id);
                let index = n % elements.len() as i128;
                return self.compute(elements[index as usize], 0, arithmetic);
            }

            Term::Math(MathOp::Add, a, b) => add(integer(a)?, integer(b)?),
            Term::Math(MathOp::Subtract, a, b) => add(integer(a)?, multiply(integer(b)?, -1)?),
            Term::Math(MathOp::Multiply, a, b) => multiply(integer(a)?, integer(b)?),
            Term::Math(MathOp::Quotient, a, b) => exact(a)?.checked_div(exact(b)?),
            Term::Math(MathOp::Min, a, b) => Some(exact(a)?.min(exact(b)?)),
            Term::Math(MathOp::Max, a, b) => Some(exact(a)?.max(exact(b)?)),
            Term::Negate(a) => multiply(integer(a)?, -1),
            Term::Wrap(width, a) => {
                Some(width.wrap(match self.compute(a, n, Arithmetic::Modular)? {
                    Value::Integer(integer) => integer,
                    other => to_int32(other.to_number()?).into(),
                }))
            }
            Term::Linear(a, b) => add(multiply(integer(a)?, n)?, integer(b)?),
            Term::Polynomial(steps, c) => {
                let (a, b) = self.terms.linear_parts(steps);
                let triangle = multiply(integer(a)?, n.checked_mul(n - 1)? / 2)?;
                add(add(triangle, multiply(integer(b)?, n)?)?, integer(c)?)
            }
            Term::Geometric(a, f, b) => {
                add(arithmetic.scale(integer(a)?, integer(f)?, n)?, integer(b)?)
            }
            Term::Dividing(a, f, b) => {
                let quotient = match Arithmetic::Exact.scale(1, exact(f)?, n) {
                    Some(divisor) => exact(a)?.checked_div(divisor)?,
                    None => 0,
                };
                add(quotient, integer(b)?)
            }
        };
        result.map(Value::Integer)
    }
}

impl Arithmetic {
    fn add(self, a: i128, b: i128) -> Option<i128> {
        if self == Self::Exact { a.checked_add(b) } else { Some(a.wrapping_add(b)) }
    }

    fn multiply(self, a: i128, b: i128) -> Option<i128> {
        if self == Self::Exact { a.checked_mul(b) } else { Some(a.wrapping_mul(b)) }
    }

    /// `a · factorⁿ`, by squaring.
    fn scale(self, mut a: i128, mut factor: i128, mut n: i128) -> Option<i128> {
        while n > 0 && a != 0 {
            if n & 1 == 1 {
                a = self.multiply(a, factor)?;
            }
            n >>= 1;
            if n > 0 {
                factor = self.multiply(factor, factor)?;
            }
        }
        Some(a)
    }
}
