//! What a node does to values, in one vocabulary for generic and speculative operators.
//!
//! A speculative operator gives JavaScript's result or deoptimizes, so what is true of `JSAdd` is
//! true of it. The idioms that truncate, such as `x << 24 >> 24`, become one conversion.

use smallvec::{SmallVec, smallvec};

use super::value::to_int32;
use super::{Cause, JsOp, Value, Width};
use crate::bytecode::{Function, Opcode};
use crate::graph::{Detail, Graph, HeapObject, NodeId, Operator};

pub struct Operation {
    pub action: Action,
    pub operands: SmallVec<[Operand; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Constant(Value),
    /// A number of which the listing shows only six digits.
    Rounded(f64),
    Copy,
    /// The identity on Numbers.
    ToNumber,
    Binary(JsOp),
    Negate,
    Not,
    Truth,
    Convert(Width),
    /// A phi that is not on a loop header, or a select.
    Merge,
    /// A merge, less the path on which for-in passes over a key that has been deleted.
    MergeOfKeys,
    HeaderPhi,
    Opaque(Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Node(NodeId),
    /// Implicit in the operator, as 1 is in an increment.
    Integer(i32),
}

impl Operation {
    pub fn of(id: NodeId, graph: &Graph, function: &Function) -> Self {
        use Operator::*;
        let node = &graph[id];
        let values = node.values();
        let on = |action, inputs: &[NodeId]| Self {
            action,
            operands: inputs.iter().copied().map(Operand::Node).collect(),
        };
        let with = |op, constant| Self {
            action: Action::Binary(op),
            operands: smallvec![Operand::Node(values[0]), Operand::Integer(constant)],
        };
        if let Some((input, width)) = conversion(id, graph, function) {
            return on(Action::Convert(width), &[input]);
        }
        // Feedback turns `-x` into `x * -1`, and the class must not depend on feedback.
        let negates = node.origin.is_some_and(|at| function.code[at].opcode() == Opcode::Negate);
        match (node.operator, node.detail) {
            (_, Detail::Number(number)) if is_rounded(id, graph, function) => {
                on(Action::Rounded(number), &[])
            }
            // The listing lacks the entry, which may well be a number.
            (_, Detail::Heap(HeapObject::Pool(entry))) if !graph.constants.contains_key(&entry) => {
                on(Action::Opaque(Cause::Operator), &[])
            }
            (_, Detail::Number(number)) => on(Action::Constant(Value::number(number)), &[]),
            (_, Detail::Heap(object)) => on(Action::Constant(heap_value(object)), &[]),
            (JSNegate | SpeculativeNumberMultiply, _) if negates => {
                on(Action::Negate, &values[..1])
            }
            (JSIncrement, _) => with(JsOp::Add, 1),
            (JSDecrement, _) => with(JsOp::Subtract, 1),
            (JSBitwiseNot, _) => with(JsOp::Xor, -1),
            (JSToNumber | JSToNumeric | SpeculativeToNumber, _) => {
                on(Action::ToNumber, &values[..1])
            }
            (LoopExitValue | TypeGuard | CheckSmi | CheckNumber | CheckString, _) => {
                on(Action::Copy, &values[..1])
            }
            (BooleanNot, _) => on(Action::Not, values),
            (ToBoolean, _) => on(Action::Truth, values),
            (ReferenceEqual, _) if matches!(graph[values[1]].detail, Detail::Heap(_)) => {
                on(Action::Binary(JsOp::StrictEqual), values)
            }
            (Select, _) => on(Action::Merge, &values[1..]),
            (Phi, _) if graph[node.controls()[0]].operator != Loop => {
                match graph[node.controls()[0]].controls() {
                    &[first, _, ..] if skips_key(first, graph) => {
                        on(Action::MergeOfKeys, &values[1..])
                    }
                    _ => on(Action::Merge, values),
                }
            }
            (Phi, _) if values.len() == 1 => on(Action::Copy, values),
            (Phi, _) => on(Action::HeaderPhi, values),
            (JSCall, _) if calls_imul(id, graph) => on(Action::Binary(JsOp::Imul), &values[2..4]),
            (operator, _) => match binary(operator) {
                Some(op) => on(Action::Binary(op), &values[..2]),
                None => on(Action::Opaque(obstacle(operator)), &[]),
            },
        }
    }

    pub fn copy(of: NodeId) -> Self {
        Self { action: Action::Copy, operands: smallvec![Operand::Node(of)] }
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.operands.iter().filter_map(|operand| match *operand {
            Operand::Node(node) => Some(node),
            Operand::Integer(_) => None,
        })
    }
}

/// The string of a named load or store, or of a string constant.
pub fn name_in(id: NodeId, graph: &Graph) -> Option<&str> {
    match graph[id].detail {
        Detail::Constant(name)
        | Detail::Global { name, .. }
        | Detail::Heap(HeapObject::Pool(name)) => graph.constants.get(&name)?.string(),
        _ => None,
    }
}

/// Whether it is the number of keys that a for-in loop will visit.
pub fn is_key_count(id: NodeId, graph: &Graph) -> bool {
    let node = &graph[id];
    (node.operator, node.detail) == (Operator::Projection, Detail::Index(2))
        && graph[node.values()[0]].operator == Operator::JSForInPrepare
}

pub fn is_math_object(id: NodeId, graph: &Graph) -> bool {
    graph[id].operator == Operator::JSLoadGlobal && name_in(id, graph) == Some("Math")
}

fn skips_key(control: NodeId, graph: &Graph) -> bool {
    let input = |node: NodeId, operator| {
        graph[node].inputs.first().copied().filter(|_| graph[node].operator == operator)
    };
    let test = [Operator::IfTrue, Operator::Branch].into_iter().try_fold(control, input);
    let Some(test) = test.filter(|&test| graph[test].operator == Operator::ReferenceEqual) else {
        return false;
    };
    let &[key, other] = graph[test].values() else { return false };
    graph[key].operator == Operator::JSForInNext
        && graph[other].detail == Detail::Heap(HeapObject::Undefined)
}

fn calls_imul(call: NodeId, graph: &Graph) -> bool {
    // Callee, receiver, two arguments and the feedback vector.
    matches!(*graph[call].values(), [callee, _, _, _, _]
        if graph[callee].operator == Operator::JSLoadNamed
            && name_in(callee, graph) == Some("imul")
            && is_math_object(graph[callee].values()[0], graph))
}

fn is_rounded(constant: NodeId, graph: &Graph, function: &Function) -> bool {
    let load = graph[constant].origin.map(|at| &function.code[at]);
    let entry = load.filter(|at| at.opcode() == Opcode::LdaConstant).and_then(|at| at.constant());
    entry.is_some_and(|entry| function.constants.is_rounded(entry))
}

fn heap_value(object: HeapObject) -> Value {
    match object {
        HeapObject::True => Value::Boolean(true),
        HeapObject::False => Value::Boolean(false),
        _ => Value::Literal(object),
    }
}

pub fn binary(operator: Operator) -> Option<JsOp> {
    use Operator::*;
    Some(match operator {
        JSAdd
        | SpeculativeNumberAdd
        | SpeculativeSmallIntegerAdd
        | SpeculativeSafeIntegerAdd
        | SpeculativeAdditiveSafeIntegerAdd => JsOp::Add,
        JSSubtract
        | SpeculativeNumberSubtract
        | SpeculativeSmallIntegerSubtract
        | SpeculativeSafeIntegerSubtract
        | SpeculativeAdditiveSafeIntegerSubtract => JsOp::Subtract,
        JSMultiply | SpeculativeNumberMultiply => JsOp::Multiply,
        JSDivide | SpeculativeNumberDivide => JsOp::Divide,
        JSModulus | SpeculativeNumberModulus => JsOp::Remainder,
        JSExponentiate | SpeculativeNumberPow => JsOp::Power,
        JSBitwiseAnd | SpeculativeNumberBitwiseAnd => JsOp::And,
        JSBitwiseOr | SpeculativeNumberBitwiseOr => JsOp::Or,
        JSBitwiseXor | SpeculativeNumberBitwiseXor => JsOp::Xor,
        JSShiftLeft | SpeculativeNumberShiftLeft => JsOp::ShiftLeft,
        JSShiftRight | SpeculativeNumberShiftRight => JsOp::ShiftRight,
        JSShiftRightLogical | SpeculativeNumberShiftRightLogical => JsOp::ShiftRightLogical,
        JSEqual | SpeculativeNumberEqual => JsOp::Equal,
        JSStrictEqual => JsOp::StrictEqual,
        JSLessThan | SpeculativeNumberLessThan => JsOp::Less,
        JSLessThanOrEqual | SpeculativeNumberLessThanOrEqual => JsOp::LessOrEqual,
        JSGreaterThan => JsOp::Greater,
        JSGreaterThanOrEqual => JsOp::GreaterOrEqual,
        _ => return None,
    })
}

fn obstacle(operator: Operator) -> Cause {
    use Operator::*;
    match operator {
        JSLoadNamed | JSLoadProperty | JSLoadNamedFromSuper | JSLoadGlobal => Cause::Load,
        JSLoadContext | JSLoadScriptContext | JSLoadModule => Cause::Captured,
        JSCall | JSCallWithSpread | JSCallRuntime | JSConstruct | JSConstructWithSpread => {
            Cause::Call
        }
        JSGeneratorRestoreRegister => Cause::Suspends,
        _ => Cause::Operator,
    }
}

/// An operation with a constant: its operator, its other input, and the constant as an int32.
fn with_constant(id: NodeId, graph: &Graph, function: &Function) -> Option<(JsOp, NodeId, i32)> {
    let values = graph[id].values();
    if graph[id].operator == Operator::JSBitwiseNot {
        return Some((JsOp::Xor, values[0], -1));
    }
    let op = binary(graph[id].operator)?;
    let constant = |node: NodeId| match graph[node].detail {
        Detail::Number(number) if !is_rounded(node, graph, function) => Some(to_int32(number)),
        _ => None,
    };
    match (constant(values[0]), constant(values[1])) {
        (_, Some(right)) => Some((op, values[0], right)),
        (Some(left), _) if matches!(op, JsOp::And | JsOp::Or | JsOp::Xor) => {
            Some((op, values[1], left))
        }
        _ => None,
    }
}

fn conversion(id: NodeId, graph: &Graph, function: &Function) -> Option<(NodeId, Width)> {
    use JsOp::*;
    let (op, input, constant) = with_constant(id, graph, function)?;
    let shift = constant & 31;
    match (op, with_constant(input, graph, function)) {
        (Or | Xor, _) if constant == 0 => Some((input, Width::INT32)),
        (And, _) if constant == -1 => Some((input, Width::INT32)),
        (And, _) if constant > 0 && constant & constant.wrapping_add(1) == 0 => {
            Some((input, Width { bits: constant.count_ones() as u8, signed: false }))
        }
        (ShiftLeft | ShiftRight, _) if shift == 0 => Some((input, Width::INT32)),
        (ShiftRightLogical, _) if shift == 0 => Some((input, Width::UINT32)),
        (ShiftRight | ShiftRightLogical, Some((ShiftLeft, inner, up))) if up & 31 == shift => {
            Some((inner, Width { bits: 32 - shift as u8, signed: op == ShiftRight }))
        }
        (Xor, Some((Xor, inner, -1))) if constant == -1 => Some((inner, Width::INT32)),
        _ => None,
    }
}
