//! Unrounded integer arithmetic on terms. Every rule here is an identity of mathematics, and knows
//! nothing of doubles.
//!
//! Constants stay unfolded and only identities simplify, as in ART, so that its notation comes out
//! the same. ART refuses arithmetic on a truncated sequence. Here `int8(n) + 1` is kept as it is,
//! because a later truncation may absorb the earlier: `int8(int8(n) + 1)` is `int8(n + 1)`.

use super::{LoopClass, MathOp, Sum, Term, TermId, Terms, Width};

/// A coefficient is folded once it is this large, so that a long chain of additions stays small.
const FOLD_SIZE: u32 = 12;

impl Terms {
    pub fn add(&mut self, a: TermId, b: TermId) -> TermId {
        self.math(MathOp::Add, a, b)
    }

    pub fn subtract(&mut self, a: TermId, b: TermId) -> TermId {
        self.math(MathOp::Subtract, a, b)
    }

    pub fn multiply(&mut self, a: TermId, b: TermId) -> TermId {
        self.math(MathOp::Multiply, a, b)
    }

    pub fn offset(&mut self, a: TermId, by: i128) -> TermId {
        let size = self.integer(by.abs());
        if by < 0 { self.subtract(a, size) } else { self.add(a, size) }
    }

    /// An operation on two invariants.
    pub fn math(&mut self, op: MathOp, a: TermId, b: TermId) -> TermId {
        use MathOp::*;
        let unfolded = match (op, self.constant_integer(a), self.constant_integer(b), self[b]) {
            (Add, Some(0), ..) | (Multiply, Some(1), ..) | (Multiply, _, Some(0), _) => return b,
            (Add | Subtract, _, Some(0), _) | (Multiply, Some(0), ..) => return a,
            (Multiply | Quotient, _, Some(1), _) => return a,
            (Multiply, Some(-1), ..) => return self.negate(b),
            (Multiply | Quotient, _, Some(-1), _) => return self.negate(a),
            (Add, _, None, Term::Negate(c)) => Term::Math(Subtract, a, c),
            (Subtract, _, None, Term::Negate(c)) => Term::Math(Add, a, c),
            (Min | Max, ..) => match self.difference(a, b) {
                Some(difference) => return if (difference < 0) == (op == Min) { a } else { b },
                None => Term::Math(op, a, b),
            },
            _ => Term::Math(op, a, b),
        };
        let id = self.intern(unfolded);
        let cancels = self.constant(id).is_none() && self.sum(id).as_constant().is_some();
        if cancels || self.size(id) > FOLD_SIZE { self.fold(id) } else { id }
    }

    /// The negation of an invariant.
    pub fn negate(&mut self, a: TermId) -> TermId {
        match (self.constant_integer(a), self[a]) {
            (Some(0), _) => a,
            (None, Term::Negate(b)) => b,
            (None, Term::Math(MathOp::Subtract, x, y)) => self.subtract(y, x),
            _ => self.intern(Term::Negate(a)),
        }
    }

    /// Addition, subtraction or multiplication of any two terms, if the result has a class.
    pub fn combine(&mut self, op: MathOp, a: TermId, b: TermId) -> Option<TermId> {
        if self.wraps(a) || self.wraps(b) {
            let (plain_a, plain_b) = (self.without_wraps(a, 0), self.without_wraps(b, 0));
            self.combine(op, plain_a, plain_b)?;
            return Some(self.intern(Term::Math(op, a, b)));
        }
        match (self.varies(a), self.varies(b)) {
            (false, false) => Some(self.math(op, a, b)),
            (true, false) => self.with_invariant(op, a, &|terms, part| terms.math(op, part, b)),
            (false, true) => {
                self.with_invariant(op, b, &|terms, part| terms.math(op, a, part)).map(|result| {
                    if op == MathOp::Subtract { self.negate_growth(result) } else { result }
                })
            }
            (true, true) if op == MathOp::Multiply => None,
            (true, true) => self.componentwise(op, a, b),
        }
    }

    /// The negation of any term.
    pub fn opposite(&mut self, id: TermId) -> TermId {
        if self.wraps(id) {
            return self.intern(Term::Negate(id));
        }
        let offset_negated = self.with_invariant(MathOp::Subtract, id, &Self::negate);
        self.negate_growth(offset_negated.expect("only scaling can fail"))
    }

    pub fn wrap(&mut self, width: Width, a: TermId) -> TermId {
        if matches!(self[a], Term::Wrap(inner, _) if width.includes(inner)) {
            return a;
        }
        let inner = self.without_wraps(a, width.bits);
        self.intern(Term::Wrap(width, inner))
    }

    /// Drops the truncations to `bits` bits or more, which leaves the low `bits` bits unchanged.
    pub fn without_wraps(&mut self, id: TermId, bits: u8) -> TermId {
        match self[id] {
            _ if !self.wraps(id) => id,
            Term::Wrap(width, inner) if width.bits >= bits => self.without_wraps(inner, bits),
            Term::Math(op, a, b) => {
                let (a, b) = (self.without_wraps(a, bits), self.without_wraps(b, bits));
                self.combine(op, a, b).expect("`combine` tried this before it kept the term")
            }
            Term::Negate(a) => {
                let a = self.without_wraps(a, bits);
                self.opposite(a)
            }
            Term::WrapAround(first, rest) => {
                let rest = self.without_wraps(rest, bits);
                self.intern(Term::WrapAround(first, rest))
            }
            _ => id,
        }
    }

    /// The same sequence, one iteration later. It must have a class.
    pub fn advance(&mut self, id: TermId) -> TermId {
        let next = match self[id] {
            Term::Linear(a, b) => Term::Linear(a, self.add(a, b)),
            Term::Polynomial(steps, c) => {
                let (_, first_step) = self.linear_parts(steps);
                Term::Polynomial(self.advance(steps), self.add(c, first_step))
            }
            Term::Geometric(a, f, b) => Term::Geometric(self.multiply(a, f), f, b),
            Term::Dividing(a, f, b) => Term::Dividing(self.math(MathOp::Quotient, a, f), f, b),
            Term::WrapAround(_, rest) => return rest,
            Term::Periodic(..) => {
                let mut elements = self.elements(id);
                elements.rotate_left(1);
                return self.periodic(&elements);
            }
            Term::Wrap(width, inner) => Term::Wrap(width, self.advance(inner)),
            _ => return id,
        };
        self.intern(next)
    }

    /// A term's value in one iteration.
    pub fn at(&mut self, id: TermId, iteration: TermId) -> TermId {
        match self[id] {
            _ if !self.varies(id) => id,
            Term::Linear(a, b) => {
                let distance = self.multiply(a, iteration);
                self.add(distance, b)
            }
            Term::Wrap(width, inner) if self.class(inner) == LoopClass::Linear => {
                let inner = self.at(inner, iteration);
                self.intern(Term::Wrap(width, inner))
            }
            _ => self.intern(Term::At(id, iteration)),
        }
    }

    /// The stride and start of a polynomial's steps.
    pub fn linear_parts(&self, id: TermId) -> (TermId, TermId) {
        let Term::Linear(a, b) = self[id] else { unreachable!("a polynomial's steps are linear") };
        (a, b)
    }

    /// Adding moves a sequence's offset; multiplying scales its growth as well.
    fn with_invariant(
        &mut self,
        op: MathOp,
        id: TermId,
        apply: &impl Fn(&mut Self, TermId) -> TermId,
    ) -> Option<TermId> {
        let scales = op == MathOp::Multiply;
        let growth = |terms: &mut Self, part| if scales { apply(terms, part) } else { part };
        let term = match self[id] {
            Term::Linear(a, b) => Term::Linear(growth(self, a), apply(self, b)),
            Term::Polynomial(steps, c) => {
                let (a, b) = self.linear_parts(steps);
                let steps = Term::Linear(growth(self, a), growth(self, b));
                Term::Polynomial(self.intern(steps), apply(self, c))
            }
            Term::Geometric(a, f, b) => Term::Geometric(growth(self, a), f, apply(self, b)),
            // Truncation does not commute with scaling.
            Term::Dividing(..) if scales => return None,
            Term::Dividing(a, f, b) => Term::Dividing(a, f, apply(self, b)),
            Term::WrapAround(first, rest) => {
                Term::WrapAround(apply(self, first), self.with_invariant(op, rest, apply)?)
            }
            Term::Periodic(first, rest) => {
                Term::Periodic(apply(self, first), self.with_invariant(op, rest, apply)?)
            }
            _ => return Some(apply(self, id)),
        };
        Some(self.intern(term))
    }

    /// Negates all but the offset, which turns `c + growth` into `c − growth`.
    fn negate_growth(&mut self, id: TermId) -> TermId {
        let term = match self[id] {
            Term::Linear(a, b) => Term::Linear(self.negate(a), b),
            Term::Polynomial(steps, c) => {
                let (a, b) = self.linear_parts(steps);
                let steps = Term::Linear(self.negate(a), self.negate(b));
                Term::Polynomial(self.intern(steps), c)
            }
            Term::Geometric(a, f, b) => Term::Geometric(self.negate(a), f, b),
            Term::Dividing(a, f, b) => Term::Dividing(self.negate(a), f, b),
            Term::WrapAround(first, rest) => Term::WrapAround(first, self.negate_growth(rest)),
            _ => return id,
        };
        self.intern(term)
    }

    fn componentwise(&mut self, op: MathOp, a: TermId, b: TermId) -> Option<TermId> {
        let term = match (self[a], self[b]) {
            (Term::Linear(p, x), Term::Linear(q, y)) => {
                Term::Linear(self.math(op, p, q), self.math(op, x, y))
            }
            (Term::Geometric(p, f, x), Term::Geometric(q, g, y)) if self.same(f, g) => {
                Term::Geometric(self.math(op, p, q), f, self.math(op, x, y))
            }
            _ => {
                let ((p, x), (q, y)) = (self.as_polynomial(a)?, self.as_polynomial(b)?);
                Term::Polynomial(self.componentwise(op, p, q)?, self.math(op, x, y))
            }
        };
        Some(self.intern(term))
    }

    /// A linear sequence is the polynomial whose steps are all equal.
    fn as_polynomial(&mut self, id: TermId) -> Option<(TermId, TermId)> {
        match self[id] {
            Term::Polynomial(steps, c) => Some((steps, c)),
            Term::Linear(a, b) => {
                let zero = self.integer(0);
                Some((self.intern(Term::Linear(zero, a)), b))
            }
            _ => None,
        }
    }

    /// Rebuilds an invariant from its normal form.
    fn fold(&mut self, id: TermId) -> TermId {
        self.of_sum(&self.sum(id).clone())
    }

    pub fn of_sum(&mut self, sum: &Sum) -> TermId {
        let mut total = None;
        for product in sum.products().iter().rev() {
            let scale = product.coefficient != 1 || product.factors.is_empty();
            let coefficient = scale.then(|| self.integer(product.coefficient));
            let factors = coefficient.into_iter().chain(product.factors.iter().copied());
            let part = factors.reduce(|a, b| self.intern(Term::Math(MathOp::Multiply, a, b)));
            total = match (total, part) {
                (Some(a), Some(b)) => Some(self.intern(Term::Math(MathOp::Add, a, b))),
                _ => part,
            };
        }
        total.unwrap_or_else(|| self.integer(0))
    }
}
