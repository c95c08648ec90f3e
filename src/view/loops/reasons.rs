//! What stopped the analysis, in the programmer's words and not in TurboFan's.

use super::Words;
use super::names::Names;
use crate::bytecode::Opcode;
use crate::graph::{NodeId, Operator};
use crate::induction::{Cause, JsOp, LoopFacts, LoopKind, Unknown, binary};

impl Words<'_> {
    pub fn why_no_count(self, facts: &LoopFacts) -> String {
        match (&facts.counts, facts.kind) {
            (Err(unknown), kind) if kind != LoopKind::ForOf => self.obstacle(*unknown),
            _ => "a for-of loop runs until its iterator is done".to_owned(),
        }
    }

    /// As a clause.
    pub fn obstacle(self, Unknown { cause, at }: Unknown) -> String {
        let words = Self { names: Names { by_variable: true, ..self.names }, ..self };
        let (names, place) = (words.names, words.place(at));
        let name = names.of(at);
        let is_phi = names.nest.graph[at].operator == Operator::Phi;
        match cause {
            Cause::Load => {
                format!("{name} is loaded in the loop, and any call or store may change it")
            }
            Cause::Captured if names.is_nameless(at) => {
                format!("{place} is a captured variable, which any call may change")
            }
            Cause::Captured => format!("{name} is a captured variable, which any call may change"),
            Cause::Call => format!("{place} may return anything"),
            Cause::Operator => format!("{place} does not come from arithmetic on Numbers"),
            Cause::InnerLoop => match names.offset(at) {
                Some(offset) => format!("it comes out of the inner loop at offset {offset}"),
                None => "it comes out of an inner loop".to_owned(),
            },
            Cause::Suspends => {
                "a yield or await passes the variables through the generator object".to_owned()
            }
            Cause::SeveralBackEdges => "more than one jump goes back to the loop's top".to_owned(),
            Cause::NoRule => format!("{place} has no closed form for such operands"),
            Cause::PathsDiffer => format!("the paths that meet in {name} give it different values"),
            Cause::Unsolved if is_phi => {
                format!(
                    "the way that {name} changes from one iteration to the next has no known closed form"
                )
            }
            Cause::Unsolved => {
                format!(
                    "{place} is applied to its own earlier result, which has no known closed form"
                )
            }
            Cause::Coupled => {
                format!("{name} and another loop variable are computed from each other")
            }
            Cause::Refuted(condition) => {
                format!("{place} needs that {}, which is false", words.condition(condition))
            }
            Cause::TooLarge => format!("the closed form of {place} grows too large"),
            Cause::NeverRepeats => "every path leaves the loop, so it never repeats".to_owned(),
            Cause::NoExitTest => "no exit test lies on every path round it".to_owned(),
            Cause::NotLinear => {
                format!("{place} does not compare a counter that moves by a fixed step")
            }
            Cause::WrongDirection => {
                format!("the counter in {place} does not move towards its bound")
            }
            Cause::BoundAssigned if names.is_nameless(at) => {
                format!("{place} is a captured variable that the loop assigns")
            }
            Cause::BoundAssigned => format!("the loop assigns {name}"),
        }
    }

    /// `the division at offset 12`.
    fn place(self, node: NodeId) -> String {
        use Operator::*;
        let names = self.names;
        let found = &names.nest.graph[node];
        let opcode = found.origin.map(|at| names.function.code[at].opcode());
        // Feedback changes the operator, and must not change the words.
        let noun = match (opcode, found.operator, binary(found.operator)) {
            (_, Phi, _) => return names.of(node),
            (_, Branch | Switch, _) => "the test",
            (Some(Opcode::Inc), ..) => "the increment",
            (Some(Opcode::Dec), ..) => "the decrement",
            (Some(Opcode::Negate), ..) => "the negation",
            (Some(Opcode::BitwiseNot), ..) => "the bitwise not",
            (.., Some(op)) => operation(op),
            (_, JSCall | JSCallWithSpread, _) => {
                let callee = names.path_of(found.values()[0]).filter(|it| !it.contains(['@', '#']));
                &callee.map_or("the call".to_owned(), |callee| format!("the call of {callee}"))
            }
            (_, JSConstruct | JSConstructWithSpread, _) => "the constructor call",
            (_, JSCallRuntime, _) => "V8's own call",
            (_, ReferenceEqual, _) => "the comparison",
            (_, BooleanNot | ToBoolean, _) => "the test",
            (_, JSToNumber | JSToNumeric | SpeculativeToNumber, _) => "the conversion to a Number",
            (_, JSForInNext, _) => "the key",
            (_, IfException, _) => "the exception",
            (_, JSCreateClosure, _) => "the function made",
            _ if names.is_nameless(node) => "the variable read",
            _ => "the value",
        };
        names.offset(node).map_or(noun.to_owned(), |offset| format!("{noun} at offset {offset}"))
    }
}

fn operation(op: JsOp) -> &'static str {
    use JsOp::*;
    match op {
        Add => "the addition",
        Subtract => "the subtraction",
        Multiply | Imul => "the multiplication",
        Divide => "the division",
        Remainder => "the remainder",
        Power => "the exponentiation",
        And => "the bitwise and",
        Or => "the bitwise or",
        Xor => "the exclusive or",
        ShiftLeft | ShiftRight | ShiftRightLogical => "the shift",
        Equal | StrictEqual | Less | LessOrEqual | Greater | GreaterOrEqual => "the comparison",
    }
}
