//! Terms as ART prints them, with `i` for the iteration: `((2) * i + (a1)):Exact`.
//!
//! The type after the colon is a width where the value wraps. Otherwise it is `Exact` for safe
//! integers, and `Bool` or `Any` for values that are only copied.

use super::Words;
use super::findings::LoopSafety;
use super::formula::symbol;
use crate::induction::{Count, MathOp, Relation, Term, TermId, Value, Width};

impl Words<'_> {
    pub fn art(self, id: TermId) -> String {
        self.typed(id, None)
    }

    pub fn art_count(self, count: &Count, safety: LoopSafety) -> String {
        let safety = match safety {
            LoopSafety::Loop => "TC-loop",
            LoopSafety::Body => "TC-body",
            LoopSafety::LoopUnsafe => "TC-loop-unsafe",
            LoopSafety::BodyUnsafe => "TC-body-unsafe",
        };
        let (start, relation, bound) = count.taken_test;
        let [passes, start, bound] = [count.passes_if_taken, start, bound].map(|id| self.art(id));
        format!("({passes} ({safety}) ({start} {} {bound}))", relation_symbol(relation))
    }

    fn typed(self, id: TermId, width: Option<Width>) -> String {
        let of = |id| self.typed(id, width);
        let infix = |a, symbol: &str, b| format!("({} {symbol} {})", of(a), of(b));
        let factor = |f| self.terms.constant_integer(f).map_or_else(|| of(f), |f| f.to_string());
        let sequence = |text: String| format!("{text}:{}", self.type_name(id, width));
        if let Some(Value::Boolean(truth)) = self.terms.constant(id) {
            return format!("({})", u8::from(truth));
        }
        match self.terms[id] {
            Term::Constant(value) => format!("({})", self.names.value(value)),
            Term::Argument(register) => format!("({register})"),
            Term::Outer(node) | Term::Opaque(node) | Term::Object(node) => {
                format!("({}:{})", node.raw(), self.names.nest.graph.opcode(node))
            }
            Term::Js(op, a, b) => infix(a, symbol(op), b),
            Term::Math(MathOp::Add, a, b) => infix(a, "+", b),
            Term::Math(MathOp::Subtract, a, b) => infix(a, "-", b),
            Term::Math(MathOp::Multiply, a, b) => infix(a, "*", b),
            Term::Math(MathOp::Quotient, a, b) => infix(a, "/", b),
            Term::Negate(a) => format!("( - {})", of(a)),
            Term::Wrap(width, inner) if self.terms.varies(inner) => self.typed(inner, Some(width)),
            Term::Linear(a, b) => sequence(format!("({} * i + {})", of(a), of(b))),
            Term::Polynomial(steps, c) => {
                sequence(format!("poly(sum_lt({}) + {})", of(steps), of(c)))
            }
            Term::Geometric(a, f, b) => {
                sequence(format!("geo({} * {} ^ i + {})", of(a), factor(f), of(b)))
            }
            Term::Dividing(a, f, b) => {
                sequence(format!("geo({} * {} ^ -i + {})", of(a), factor(f), of(b)))
            }
            Term::WrapAround(a, b) => sequence(format!("wrap({}, {})", of(a), of(b))),
            Term::Periodic(a, b) => sequence(format!("periodic({}, {})", of(a), of(b))),
            // ART has no way to write the rest.
            _ => format!("({})", self.formula(id)),
        }
    }

    fn type_name(self, id: TermId, width: Option<Width>) -> String {
        if let Some(Width { bits, signed }) = width {
            return format!("{}{bits}", if signed { "Int" } else { "Uint" });
        }
        let name = match self.terms[id] {
            Term::Periodic(a, b)
                if self.terms[b] == Term::Not(a) || self.terms[a] == Term::Not(b) =>
            {
                "Bool"
            }
            _ if self.holds_only_integers(id) => "Exact",
            _ => "Any",
        };
        name.to_owned()
    }

    fn holds_only_integers(self, id: TermId) -> bool {
        match self.terms[id] {
            Term::WrapAround(a, b) | Term::Periodic(a, b) => {
                self.holds_only_integers(a) && self.holds_only_integers(b)
            }
            Term::Math(..) | Term::Negate(_) | Term::Wrap(..) => true,
            _ => self.terms.varies(id) || self.terms.constant_integer(id).is_some(),
        }
    }
}

pub fn relation_symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "<",
        Relation::LessOrEqual => "<=",
        Relation::Greater => ">",
        Relation::GreaterOrEqual => ">=",
        Relation::Equal => "==",
        Relation::NotEqual => "!=",
    }
}
