//! Adds a term to the table, with all that can be known of it alone: its size, its value if it is a
//! constant, and its normal form.

use super::evaluate::{Evaluator, Knowledge};
use super::sum::{Sum, TermId};
use super::term::{Entry, MathOp, Term, Terms};
use super::value::Value;

impl Terms {
    pub fn intern(&mut self, term: Term) -> TermId {
        if let Some(&id) = self.ids.get(&term) {
            return id;
        }
        let operands = term.operands();
        let size = operands.iter().fold(1, |size: u32, &id| size.saturating_add(self.size(id)));
        let varies = term.sequence_class().is_some()
            || !matches!(term, Term::At(..)) && operands.iter().any(|&id| self.varies(id));
        let wraps =
            varies && (matches!(term, Term::Wrap(..)) || operands.iter().any(|&id| self.wraps(id)));
        let sum = Sum::default();
        let id = self.entries.push(Entry { term, size, varies, wraps, constant: None, sum });
        self.ids.insert(term, id);

        if !varies {
            self.entries[id].constant = Evaluator::new(self, &Knowledge::default()).value(id, 0);
        }
        self.entries[id].sum = self.expand(id).unwrap_or_else(|| Sum::atom(id));
        id
    }

    pub fn integer(&mut self, integer: i128) -> TermId {
        self.intern(Term::Constant(Value::Integer(integer)))
    }

    pub fn periodic(&mut self, elements: &[TermId]) -> TermId {
        let list = elements.iter().rev().copied();
        list.reduce(|rest, first| self.intern(Term::Periodic(first, rest))).expect("a period")
    }

    fn expand(&self, id: TermId) -> Option<Sum> {
        if let Some(integer) = self.constant_integer(id) {
            return Some(Sum::constant(integer));
        }
        match self[id] {
            _ if self.varies(id) => None,
            Term::Math(MathOp::Add, a, b) => self.sum(a).plus(self.sum(b), 1),
            Term::Math(MathOp::Subtract, a, b) => self.sum(a).plus(self.sum(b), -1),
            Term::Math(MathOp::Multiply, a, b) => self.sum(a).times(self.sum(b)),
            Term::Negate(a) => Sum::default().plus(self.sum(a), -1),
            _ => None,
        }
    }
}
