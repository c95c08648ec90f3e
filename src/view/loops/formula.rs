//! Terms as a person would write them: multiplied out, with constants folded. `2·n + a1`.

use super::words::{Words, width_name};
use crate::induction::{JsOp, MathOp, Sum, Term, TermId, Value};

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loose,
    Sum,
    Product,
    Atom,
}

struct Text(String, Binding);

/// One summand: whether it is subtracted, and its magnitude.
type Part = (bool, Text);

impl Text {
    fn within(self, needed: Binding) -> String {
        if self.1 < needed { format!("({})", self.0) } else { self.0 }
    }
}

impl Words<'_> {
    pub fn formula(self, id: TermId) -> String {
        self.text(id, 0).0
    }

    /// A formula that can stand inside a sentence or a comparison.
    pub fn operand(self, id: TermId) -> String {
        self.text(id, 0).within(Binding::Sum)
    }

    /// `a0·(a0 − 1)/2`.
    pub fn fraction(self, factors: &[TermId], divisor: i128) -> String {
        if let (&[only], 1) = (factors, divisor) {
            return self.formula(only);
        }
        let factors: Vec<_> =
            factors.iter().map(|&id| self.text(id, 0).within(Binding::Product)).collect();
        let product = factors.join("·");
        if divisor == 1 { product } else { format!("{product}/{divisor}") }
    }

    /// `lag` is how many iterations late a sequence runs, inside a wrap-around.
    fn text(self, id: TermId, lag: i128) -> Text {
        let terms = self.terms;
        let tight = |id, needed| self.text(id, lag).within(needed);
        let call = |name: &str, ids: &[TermId]| {
            let arguments: Vec<_> = ids.iter().map(|&id| self.text(id, lag).0).collect();
            Text(format!("{name}({})", arguments.join(", ")), Binding::Atom)
        };
        let n = if lag == 0 { "n".to_owned() } else { format!("(n − {lag})") };
        let power = |f| match lag {
            0 => format!("{}ⁿ", tight(f, Binding::Atom)),
            _ => format!("{}^{n}", tight(f, Binding::Atom)),
        };
        let series = |scaled: &[(&Sum, &str)], offset: &Sum| {
            let growth = scaled.iter().flat_map(|&(by, basis)| self.scaled(by, basis));
            joined(growth.chain(self.parts(offset)).collect())
        };

        if let Some(value) = terms.constant(id) {
            let text = self.names.value(value);
            return match text.strip_prefix('-') {
                Some(magnitude) => Text(format!("−{magnitude}"), Binding::Sum),
                None => Text(text, Binding::Atom),
            };
        }
        if !terms.sum(id).is_atom(id) {
            return joined(self.parts(terms.sum(id)));
        }
        match terms[id] {
            Term::Constant(_) => unreachable!("a constant has a value"),
            Term::Argument(register) => Text(self.names.register(register), Binding::Atom),
            Term::Outer(node) | Term::Opaque(node) | Term::Object(node) => {
                Text(self.names.of(node), Binding::Atom)
            }
            Term::Js(JsOp::Imul, a, b) => call("imul", &[a, b]),
            Term::Js(JsOp::Multiply, a, b) if terms.constant(b) == Some(Value::Integer(-1)) => {
                Text(format!("−{}", tight(a, Binding::Atom)), Binding::Sum)
            }
            Term::Js(JsOp::Add, a, b) | Term::Math(MathOp::Add, a, b) => Text(
                format!("{} + {}", tight(a, Binding::Sum), tight(b, Binding::Product)),
                Binding::Sum,
            ),
            Term::Js(JsOp::Subtract, a, b) | Term::Math(MathOp::Subtract, a, b) => Text(
                format!("{} − {}", tight(a, Binding::Sum), tight(b, Binding::Product)),
                Binding::Sum,
            ),
            Term::Js(JsOp::Multiply, a, b) | Term::Math(MathOp::Multiply, a, b) => Text(
                format!("{}·{}", tight(a, Binding::Product), tight(b, Binding::Atom)),
                Binding::Product,
            ),
            Term::Js(op, a, b) => {
                let (a, b) = (tight(a, Binding::Atom), tight(b, Binding::Atom));
                Text(format!("{a} {} {b}", symbol(op)), Binding::Loose)
            }
            Term::Not(a) => Text(format!("!{}", tight(a, Binding::Atom)), Binding::Atom),
            Term::Choice(condition, a, b) => {
                let [condition, a, b] = [condition, a, b].map(|id| tight(id, Binding::Sum));
                Text(format!("{} ? {a} : {b}", condition.trim_start_matches("!!")), Binding::Loose)
            }
            Term::Math(MathOp::Quotient, a, b) => self.quotient(a, b),
            Term::Math(MathOp::Min, a, b) => call("min", &[a, b]),
            Term::Math(MathOp::Max, a, b) => call("max", &[a, b]),
            Term::Negate(a) => Text(format!("−{}", tight(a, Binding::Atom)), Binding::Sum),
            Term::Ceiling(a) => call("ceil", &[a]),
            Term::Floor(a) => call("floor", &[a]),
            Term::Wrap(width, a) => call(&width_name(width), &[a]),
            Term::At(sequence, m) => Text(
                format!("{} at n = {}", self.operand(sequence), self.operand(m)),
                Binding::Loose,
            ),
            Term::Linear(a, b) => match terms.sum(b).plus(terms.sum(a), -lag) {
                Some(start) => series(&[(terms.sum(a), "n")], &start),
                None => series(&[(terms.sum(a), &n)], terms.sum(b)),
            },
            Term::Polynomial(steps, c) => {
                let (a, b) = terms.linear_parts(steps);
                let pairs = format!("{n}·(n − {})", lag + 1);
                let (a, triangle) = match terms.sum(a).halved() {
                    Some(half) => (half, pairs),
                    None => (terms.sum(a).clone(), format!("{pairs}/2")),
                };
                series(&[(&a, &triangle), (terms.sum(b), &n)], terms.sum(c))
            }
            Term::Geometric(a, f, b) => series(&[(terms.sum(a), &power(f))], terms.sum(b)),
            Term::Dividing(a, f, b) => {
                let quotient = format!("trunc({} / {})", tight(a, Binding::Atom), power(f));
                let quotient = (false, Text(quotient, Binding::Atom));
                joined([quotient].into_iter().chain(self.parts(terms.sum(b))).collect())
            }
            Term::WrapAround(first, rest) => {
                let text = format!("{}, then {}", self.operand(first), self.text(rest, lag + 1).0);
                Text(text, Binding::Loose)
            }
            Term::Periodic(..) => {
                let elements: Vec<_> =
                    terms.elements(id).iter().map(|&id| self.operand(id)).collect();
                Text(format!("{}, and again", elements.join(", ")), Binding::Loose)
            }
        }
    }

    /// Shown with a positive divisor, where that is known.
    fn quotient(self, a: TermId, b: TermId) -> Text {
        let flips = self.terms.constant_integer(b).is_some_and(|divisor| divisor < 0);
        let [a, b] = [a, b].map(|id| {
            let parts = self.parts(self.terms.sum(id)).into_iter();
            let parts = parts.map(|(minus, text)| (minus != flips, text)).collect();
            joined(parts).within(Binding::Atom)
        });
        Text(format!("trunc({a} / {b})"), Binding::Atom)
    }

    /// The constant comes last.
    fn parts(self, sum: &Sum) -> Vec<Part> {
        let products = sum.products().iter();
        let mut parts: Vec<_> =
            products.map(|it| self.product(it.coefficient, &it.factors)).collect();
        parts.rotate_left(usize::from(
            sum.products().first().is_some_and(|it| it.factors.is_empty()),
        ));
        parts
    }

    fn product(self, coefficient: i128, factors: &[TermId]) -> Part {
        let size = coefficient.unsigned_abs();
        let text = match factors {
            [] => Text(size.to_string(), Binding::Atom),
            &[only] if size == 1 => self.text(only, 0),
            _ => {
                let factors = factors.iter().map(|&id| self.text(id, 0).within(Binding::Product));
                let all: Vec<_> =
                    (size != 1).then(|| size.to_string()).into_iter().chain(factors).collect();
                Text(all.join("·"), Binding::Product)
            }
        };
        (coefficient < 0, text)
    }

    /// `coefficient·basis`, or nothing for a coefficient of zero.
    fn scaled(self, coefficient: &Sum, basis: &str) -> Option<Part> {
        let mut parts = self.parts(coefficient);
        let (minus, size) = if parts.len() > 1 { (false, joined(parts)) } else { parts.pop()? };
        let text = match size.within(Binding::Product) {
            one if one == "1" => basis.to_owned(),
            size => format!("{size}·{basis}"),
        };
        Some((minus, Text(text, Binding::Product)))
    }
}

/// Leads with a part that is added, if there is one: `100 − n`.
fn joined(mut parts: Vec<Part>) -> Text {
    if let Some(added) = parts.iter().position(|(minus, _)| !minus) {
        parts[..=added].rotate_right(1);
    }
    if let [(false, _)] = parts[..] {
        return parts.remove(0).1;
    }
    let mut text = String::new();
    for (index, (minus, part)) in parts.into_iter().enumerate() {
        text += match (index, minus) {
            (0, false) => "",
            (0, true) => "−",
            (_, false) => " + ",
            (_, true) => " − ",
        };
        text += &part.within(Binding::Product);
    }
    if text.is_empty() { Text("0".to_owned(), Binding::Atom) } else { Text(text, Binding::Sum) }
}

pub fn symbol(op: JsOp) -> &'static str {
    match op {
        JsOp::Add => "+",
        JsOp::Subtract => "-",
        JsOp::Multiply => "*",
        JsOp::Divide => "/",
        JsOp::Remainder => "%",
        JsOp::Power => "**",
        JsOp::Imul => "imul",
        JsOp::And => "&",
        JsOp::Or => "|",
        JsOp::Xor => "^",
        JsOp::ShiftLeft => "<<",
        JsOp::ShiftRight => ">>",
        JsOp::ShiftRightLogical => ">>>",
        JsOp::Equal => "==",
        JsOp::StrictEqual => "===",
        JsOp::Less => "<",
        JsOp::LessOrEqual => "<=",
        JsOp::Greater => ">",
        JsOp::GreaterOrEqual => ">=",
    }
}
