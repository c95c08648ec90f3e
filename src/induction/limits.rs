//! Interval arithmetic on terms, which is what proves and refutes conditions.

use super::evaluate::Evaluator;
use super::interval::{Interval, UNBOUNDED};
use super::{JsOp, MathOp, Term, TermId, Width};

impl Evaluator<'_> {
    /// Limits on a term for `n` from 0 to `last`, if it is certainly an integer.
    ///
    /// An operand of integer arithmetic is taken to be a safe integer, because the claim that holds
    /// the term has that as a condition of its own.
    pub fn limits(self, id: TermId, last: i128) -> Option<Interval> {
        if !self.terms.varies(id)
            && let Some(value) = self.value(id, 0)
        {
            return value.integer().map(|integer| Interval::new(integer, integer));
        }
        let of = |id| self.operand_limits(id, last);
        let n = Interval::new(0, last);
        Some(match self.terms[id] {
            Term::Constant(_) | Term::Not(_) => return None,
            leaf @ (Term::Argument(_) | Term::Outer(_) | Term::Opaque(_) | Term::Object(_)) => {
                return self.known.ranges.get(&leaf).copied();
            }
            Term::Js(op, a, b) => return js_limits(op, self.limits(a, 0), self.limits(b, 0)),
            Term::Choice(_, a, b) => self.limits(a, 0)?.hull(self.limits(b, 0)?),
            Term::Ceiling(a) | Term::Floor(a) => return self.limits(a, 0),
            Term::At(sequence, m) => return self.limits(sequence, of(m).high.max(0)),
            Term::WrapAround(a, b) | Term::Periodic(a, b) => {
                self.limits(a, last)?.hull(self.limits(b, last)?)
            }
            Term::Wrap(width, a) => {
                let all = Interval::of(width);
                self.limits(a, last).filter(|&inner| all.includes(inner)).unwrap_or(all)
            }
            Term::Negate(a) => of(a).negated(),
            Term::Math(op, a, b) => math_limits(op, of(a), of(b)),
            Term::Linear(a, b) => of(a).times(n).plus(of(b)),
            Term::Polynomial(steps, c) => {
                let (a, b) = self.terms.linear_parts(steps);
                let triangle = Interval::new(0, last.saturating_mul(last - 1) / 2);
                of(a).times(triangle).plus(of(b).times(n)).plus(of(c))
            }
            Term::Geometric(a, f, b) => {
                let factor = of(f);
                let most = factor.magnitude().max(1).saturating_pow(last.min(128) as u32);
                let least = if factor.low >= 0 { factor.low.min(1) } else { -most };
                of(a).times(Interval::new(least, most)).plus(of(b))
            }
            Term::Dividing(a, _, b) => of(a).with_zero().plus(of(b)),
        })
    }

    pub(super) fn operand_limits(self, id: TermId, last: i128) -> Interval {
        match self.terms[id] {
            Term::WrapAround(a, b) | Term::Periodic(a, b) => {
                self.operand_limits(a, last).hull(self.operand_limits(b, last))
            }
            _ => self.limits(id, last).unwrap_or(Interval::SAFE),
        }
    }
}

fn math_limits(op: MathOp, a: Interval, b: Interval) -> Interval {
    match op {
        MathOp::Add => a.plus(b),
        MathOp::Subtract => a.plus(b.negated()),
        MathOp::Multiply => a.times(b),
        MathOp::Quotient if b.low == b.high && b.low != 0 && a.magnitude() < UNBOUNDED => {
            let (x, y) = (a.low / b.low, a.high / b.low);
            Interval::new(x.min(y), x.max(y))
        }
        MathOp::Quotient => a.shrunk(),
        MathOp::Min => Interval::new(a.low.min(b.low), a.high.min(b.high)),
        MathOp::Max => Interval::new(a.low.max(b.low), a.high.max(b.high)),
    }
}

fn js_limits(op: JsOp, a: Option<Interval>, b: Option<Interval>) -> Option<Interval> {
    let int32 = Interval::of(Width::INT32);
    let exact =
        |op| Some(math_limits(op, a?, b?)).filter(|&result| Interval::SAFE.includes(result));
    match op {
        JsOp::Add => exact(MathOp::Add),
        JsOp::Subtract => exact(MathOp::Subtract),
        JsOp::Multiply => exact(MathOp::Multiply),
        JsOp::Remainder if b?.low > 0 => Some(a?.with_zero()),
        JsOp::And => {
            let mask = [a, b].into_iter().flatten().find(|&x| x.low >= 0 && int32.includes(x));
            Some(mask.map_or(int32, Interval::with_zero))
        }
        JsOp::Or | JsOp::Xor | JsOp::ShiftLeft | JsOp::ShiftRight | JsOp::Imul => Some(int32),
        JsOp::ShiftRightLogical => Some(Interval::of(Width::UINT32)),
        _ => None,
    }
}
