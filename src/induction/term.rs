//! Closed forms: what a value is, as a function of the iteration `n`.
//!
//! A term is *invariant* unless it holds a sequence. Invariants come in two arithmetics. `Js` is
//! what the program computed, on doubles. `Math` is unrounded, on integers, and is what the
//! coefficients of a sequence are made of; the conditions of a claim say when the two agree.
//!
//! Terms are interned, so equal ids mean equal structure. The analysis gives up on a term larger
//! than [`MAX_SIZE`], which bounds both its work and the depth of every recursion over terms.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::sum::{Sum, TermId};
use super::{JsOp, Value, Width};
use crate::bytecode::Register;
use crate::graph::NodeId;

/// In operators and leaves, written out as a tree.
pub const MAX_SIZE: u32 = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Constant(Value),
    Argument(Register),
    /// An enclosing loop's header phi, in that loop's current iteration.
    Outer(NodeId),
    /// The result of a load, a call or anything else that cannot be looked into.
    Opaque(NodeId),
    /// Likewise, but certainly not a Number or a Boolean.
    Object(NodeId),

    Js(JsOp, TermId, TermId),
    Not(TermId),
    /// `condition ? a : b`.
    Choice(TermId, TermId, TermId),

    Math(MathOp, TermId, TermId),
    Negate(TermId),
    Ceiling(TermId),
    Floor(TermId),
    Wrap(Width, TermId),
    /// A sequence at one iteration.
    At(TermId, TermId),

    /// `a·n + b`.
    Linear(TermId, TermId),
    /// `c + L(0) + … + L(n − 1)`, as `(L, c)` with `L` linear.
    Polynomial(TermId, TermId),
    /// `a·fⁿ + b`, as `(a, f, b)`.
    Geometric(TermId, TermId, TermId),
    /// `trunc(a / fⁿ) + b`, as `(a, f, b)`.
    Dividing(TermId, TermId, TermId),
    /// An invariant, and then the second term one iteration late.
    WrapAround(TermId, TermId),
    /// The first element, and the last or a `Periodic` of the others.
    Periodic(TermId, TermId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MathOp {
    Add,
    Subtract,
    Multiply,
    /// Truncating.
    Quotient,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopClass {
    Invariant,
    Linear,
    Polynomial,
    Geometric,
    WrapAround,
    Periodic,
    Unknown,
}

#[derive(Default)]
pub struct Terms {
    pub(super) entries: IndexVec<TermId, Entry>,
    pub(super) ids: FxHashMap<Term, TermId>,
}

pub(super) struct Entry {
    pub term: Term,
    pub size: u32,
    pub varies: bool,
    pub wraps: bool,
    pub constant: Option<Value>,
    pub sum: Sum,
}

impl Term {
    pub fn operands(self) -> SmallVec<[TermId; 3]> {
        use Term::*;
        match self {
            Constant(_) | Argument(_) | Outer(_) | Opaque(_) | Object(_) => smallvec![],
            Not(a) | Negate(a) | Ceiling(a) | Floor(a) | Wrap(_, a) => smallvec![a],
            Js(_, a, b) | Math(_, a, b) | At(a, b) => smallvec![a, b],
            Linear(a, b) | Polynomial(a, b) | WrapAround(a, b) | Periodic(a, b) => smallvec![a, b],
            Choice(a, b, c) | Geometric(a, b, c) | Dividing(a, b, c) => smallvec![a, b, c],
        }
    }

    pub(super) fn sequence_class(self) -> Option<LoopClass> {
        match self {
            Self::Linear(..) => Some(LoopClass::Linear),
            Self::Polynomial(..) => Some(LoopClass::Polynomial),
            Self::Geometric(..) | Self::Dividing(..) => Some(LoopClass::Geometric),
            Self::WrapAround(..) => Some(LoopClass::WrapAround),
            Self::Periodic(..) => Some(LoopClass::Periodic),
            _ => None,
        }
    }
}

impl std::ops::Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.entries[id].term
    }
}

impl Terms {
    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn size(&self, id: TermId) -> u32 {
        self.entries[id].size
    }

    pub fn varies(&self, id: TermId) -> bool {
        self.entries[id].varies
    }

    /// Whether a sequence within it is truncated.
    pub fn wraps(&self, id: TermId) -> bool {
        self.entries[id].wraps
    }

    pub fn constant(&self, id: TermId) -> Option<Value> {
        self.entries[id].constant
    }

    pub fn constant_integer(&self, id: TermId) -> Option<i128> {
        self.constant(id)?.integer()
    }

    pub fn sum(&self, id: TermId) -> &Sum {
        &self.entries[id].sum
    }

    /// Unknown for plain arithmetic on a truncated sequence, such as `int8(n) + 1`.
    pub fn class(&self, id: TermId) -> LoopClass {
        match self[id] {
            _ if !self.varies(id) => LoopClass::Invariant,
            Term::Wrap(_, inner) => self.class(inner),
            term => term.sequence_class().unwrap_or(LoopClass::Unknown),
        }
    }

    /// The arguments that some term computes with, in order.
    pub fn arguments(&self) -> Vec<Register> {
        let operands = self.entries.iter().flat_map(|entry| entry.term.operands());
        let mut used = Vec::new();
        for operand in operands {
            if let Term::Argument(register) = self[operand]
                && let Err(place) = used.binary_search_by(|earlier| register.cmp(earlier))
            {
                used.insert(place, register);
            }
        }
        used
    }

    /// Whether one of its leaves is such a node.
    pub fn mentions(&self, id: TermId, is_it: &dyn Fn(NodeId) -> bool) -> bool {
        match self[id] {
            Term::Outer(node) | Term::Opaque(node) | Term::Object(node) => is_it(node),
            term => term.operands().into_iter().any(|operand| self.mentions(operand, is_it)),
        }
    }

    /// One period of a periodic sequence.
    pub fn elements(&self, mut id: TermId) -> Vec<TermId> {
        let mut elements = Vec::new();
        while let Term::Periodic(first, rest) = self[id] {
            elements.push(first);
            id = rest;
        }
        elements.push(id);
        elements
    }

    /// Whether two terms are equal for every `n`, once their coefficients are multiplied out.
    pub fn same(&self, a: TermId, b: TermId) -> bool {
        if !self.varies(a) || !self.varies(b) {
            return self.sum(a) == self.sum(b);
        }
        let same_operator = match (self[a], self[b]) {
            (Term::Math(x, ..), Term::Math(y, ..)) => x == y,
            (Term::Wrap(x, _), Term::Wrap(y, _)) => x == y,
            (x, y) => std::mem::discriminant(&x) == std::mem::discriminant(&y),
        };
        let mut pairs = self[a].operands().into_iter().zip(self[b].operands());
        same_operator && pairs.all(|(x, y)| self.same(x, y))
    }

    /// `a − b`, if it is a constant.
    pub fn difference(&self, a: TermId, b: TermId) -> Option<i128> {
        match (self[a], self[b]) {
            (Term::Linear(p, x), Term::Linear(q, y)) if self.same(p, q) => self.difference(x, y),
            _ => self.sum(a).plus(self.sum(b), -1)?.as_constant(),
        }
    }
}
