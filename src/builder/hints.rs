//! Early lowering on type feedback: V8's `JSTypeHintLowering`.
//!
//! An operation that has only met numbers becomes a speculative operator, which neither throws nor
//! writes, and deoptimizes if the guess fails. One that never ran becomes Deoptimize at once.

use super::{Builder, Event};
use crate::bytecode::{Dialect, Function, Hint, Instruction, Opcode, OperandKind};
use crate::graph::Operator::{self, *};
use crate::graph::{Detail, NodeId};

/// What an instruction's feedback is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Binary,
    Unary,
    ToNumber,
    Compare,
    /// `===` and `instanceof`, which are lowered in a later phase.
    GenericCompare,
    TypeOf,
    Call,
    Construct,
    NamedAccess,
    KeyedAccess,
    ForIn,
}

impl Site {
    fn of(instruction: &Instruction, dialect: Dialect) -> Option<Self> {
        use Opcode::*;
        Some(match instruction.opcode() {
            Inc | Dec | Negate | BitwiseNot => Self::Unary,
            ToNumber | ToNumeric => Self::ToNumber,
            TestEqual
            | TestLessThan
            | TestGreaterThan
            | TestLessThanOrEqual
            | TestGreaterThanOrEqual => Self::Compare,
            TestEqualStrict | TestInstanceOf => Self::GenericCompare,
            TypeOf if !instruction.operands.is_empty() => Self::TypeOf,
            CallAnyReceiver
            | CallProperty
            | CallProperty0
            | CallProperty1
            | CallProperty2
            | CallUndefinedReceiver
            | CallUndefinedReceiver0
            | CallUndefinedReceiver1
            | CallUndefinedReceiver2
            | CallWithSpread => dialect.deoptimizes_cold_calls.then_some(Self::Call)?,
            Construct | ConstructWithSpread | ConstructForwardAllArgs => Self::Construct,
            GetNamedProperty
            | GetNamedPropertyFromSuper
            | SetNamedProperty
            | DefineNamedOwnProperty
            | GetIterator => Self::NamedAccess,
            GetKeyedProperty
            | SetKeyedProperty
            | DefineKeyedOwnProperty
            | StaInArrayLiteral
            | DefineKeyedOwnPropertyInLiteral => Self::KeyedAccess,
            ForInPrepare | ForInNext => Self::ForIn,
            opcode => super::visit::arithmetic_operator(opcode).map(|_| Self::Binary)?,
        })
    }

    fn deoptimization_reason(self) -> Option<&'static str> {
        Some(match self {
            Self::Binary => "InsufficientTypeFeedbackForBinaryOperation",
            Self::Unary | Self::TypeOf => "InsufficientTypeFeedbackForUnaryOperation",
            Self::Compare | Self::GenericCompare => "InsufficientTypeFeedbackForCompareOperation",
            Self::Call => "InsufficientTypeFeedbackForCall",
            Self::Construct => "InsufficientTypeFeedbackForConstruct",
            Self::NamedAccess => "InsufficientTypeFeedbackForGenericNamedAccess",
            Self::KeyedAccess => "InsufficientTypeFeedbackForGenericKeyedAccess",
            Self::ForIn => "InsufficientTypeFeedbackForForIn",
            Self::ToNumber => return None,
        })
    }
}

/// The hints that are worth choosing on an instruction; none if feedback cannot change its nodes.
pub fn hint_choices(function: &Function, instruction: &Instruction) -> &'static [Hint] {
    use Hint::*;
    match Site::of(instruction, function.version.dialect()) {
        None => &[],
        Some(Site::Binary | Site::Unary) => &[
            SignedSmall,
            SignedSmallInputs,
            Number,
            NumberOrOddball,
            BigInt64,
            BigInt,
            Any,
            NeverRan,
        ],
        Some(Site::Compare) => &[
            SignedSmall,
            Number,
            NumberOrBoolean,
            NumberOrOddball,
            BigInt64,
            BigInt,
            Any,
            NeverRan,
        ],
        Some(Site::ToNumber) => &[SignedSmall, Number, NumberOrOddball, Any],
        Some(Site::TypeOf) => &[Number, String, Function, Any, NeverRan],
        Some(Site::ForIn) => &[EnumCacheKeysAndIndices, EnumCacheKeys, Any, NeverRan],
        Some(_) => &[Any, NeverRan],
    }
}

/// What the listing says about an instruction, in its own operand or in the feedback vector.
pub fn recorded_hint(function: &Function, instruction: &Instruction) -> Option<Hint> {
    if instruction.form.operands.contains(&OperandKind::Embedded) {
        // Bytecode is usually printed before it runs, so an empty operand says nothing.
        let embedded = Hint::named(&function.names[instruction.name()?]);
        return (embedded != Hint::NeverRan).then_some(embedded);
    }
    let slot = instruction.number(OperandKind::Slot, 0)?;
    function.feedback.as_ref()?.get(&(slot as u32)).copied()
}

impl Builder<'_> {
    pub(super) fn hint(&self) -> Option<Hint> {
        let instruction = self.instruction();
        let chosen = self.options.hints.get(&instruction.offset).copied();
        chosen.or_else(|| recorded_hint(self.function, instruction))
    }

    /// Starts an instruction that has feedback. Returns false if it never ran, and its path ended.
    pub(super) fn has_run(&mut self) -> bool {
        let state = self.eager_checkpoint();
        let never_ran = self.hint().filter(|&hint| hint == Hint::NeverRan);
        let site = never_ran.and_then(|_| Site::of(self.instruction(), self.dialect));
        let Some(reason) = site.and_then(Site::deoptimization_reason) else {
            return true;
        };
        (self.observe)(Event::Lowered(Hint::NeverRan));
        self.exit(Deoptimize, Detail::Text(reason), &[state]);
        false
    }

    /// The speculative node for a generic operator, if the feedback allows one.
    pub(super) fn speculate(&mut self, generic: Operator, operands: &[NodeId]) -> Option<NodeId> {
        let hint = self.hint()?;
        let (operator, operands) = match (generic, operands) {
            (JSNegate, &[value]) if hint == Hint::BigInt => (SpeculativeBigIntNegate, vec![value]),
            (JSToNumber | JSToNumeric, &[value]) if is_numeric(hint) => {
                (SpeculativeToNumber, vec![value])
            }
            (JSIncrement | JSDecrement | JSNegate | JSBitwiseNot, &[value]) if is_numeric(hint) => {
                let (binary, constant) = match generic {
                    JSIncrement => (JSAdd, 1),
                    JSDecrement => (JSSubtract, 1),
                    JSNegate => (JSMultiply, -1),
                    _ => (JSBitwiseXor, -1),
                };
                (self.speculative_operator(binary, hint)?, vec![value, self.number(constant)])
            }
            (JSGreaterThan | JSGreaterThanOrEqual, &[left, right]) => {
                (self.speculative_operator(generic, hint)?, vec![right, left])
            }
            (_, &[left, right]) => (self.speculative_operator(generic, hint)?, vec![left, right]),
            _ => return None,
        };
        (self.observe)(Event::Lowered(hint));
        Some(self.node(operator, Detail::Hint(hint), &operands))
    }

    /// A check on the operand, and the constant that `typeof` then gives.
    pub(super) fn speculate_typeof(&mut self, operand: NodeId) -> Option<NodeId> {
        let hint = self.hint().filter(|_| self.dialect.typeof_has_checkpoint)?;
        let (check, detail, input, result) = match hint {
            Hint::Number => (CheckNumber, Detail::None, operand, "number"),
            Hint::String => (CheckString, Detail::None, operand, "string"),
            Hint::Function => {
                let callable = self.plain(ObjectIsDetectableCallable, &[operand]);
                (CheckIf, Detail::Text("NotDetectableReceiver"), callable, "function")
            }
            _ => return None,
        };
        (self.observe)(Event::Lowered(hint));
        self.node(check, detail, &[input]);
        Some(self.root_string(result))
    }

    pub(super) fn speculative_operator(&self, generic: Operator, hint: Hint) -> Option<Operator> {
        let small = self.dialect.small_integer_add;
        let (number, bigint) = match (generic, hint) {
            (JSAdd, Hint::SignedSmall) if small => (SpeculativeSmallIntegerAdd, None),
            (JSAdd, Hint::SignedSmall) => (SpeculativeSafeIntegerAdd, None),
            (JSAdd, Hint::AdditiveSafeInteger) => (SpeculativeAdditiveSafeIntegerAdd, None),
            (JSSubtract, Hint::SignedSmall) if small => (SpeculativeSmallIntegerSubtract, None),
            (JSSubtract, Hint::SignedSmall) => (SpeculativeSafeIntegerSubtract, None),
            (JSSubtract, Hint::AdditiveSafeInteger) => {
                (SpeculativeAdditiveSafeIntegerSubtract, None)
            }
            (JSAdd, _) => (SpeculativeNumberAdd, Some(SpeculativeBigIntAdd)),
            (JSSubtract, _) => (SpeculativeNumberSubtract, Some(SpeculativeBigIntSubtract)),
            (JSMultiply, _) => (SpeculativeNumberMultiply, Some(SpeculativeBigIntMultiply)),
            (JSDivide, _) => (SpeculativeNumberDivide, Some(SpeculativeBigIntDivide)),
            (JSModulus, _) => (SpeculativeNumberModulus, Some(SpeculativeBigIntModulus)),
            (JSExponentiate, _) => (SpeculativeNumberPow, None),
            (JSBitwiseOr, _) => (SpeculativeNumberBitwiseOr, Some(SpeculativeBigIntBitwiseOr)),
            (JSBitwiseXor, _) => (SpeculativeNumberBitwiseXor, Some(SpeculativeBigIntBitwiseXor)),
            (JSBitwiseAnd, _) => (SpeculativeNumberBitwiseAnd, Some(SpeculativeBigIntBitwiseAnd)),
            (JSShiftLeft, _) => (SpeculativeNumberShiftLeft, Some(SpeculativeBigIntShiftLeft)),
            (JSShiftRight, _) => (SpeculativeNumberShiftRight, Some(SpeculativeBigIntShiftRight)),
            (JSShiftRightLogical, _) => (SpeculativeNumberShiftRightLogical, None),
            (JSEqual, _) => (SpeculativeNumberEqual, Some(SpeculativeBigIntEqual)),
            (JSLessThan | JSGreaterThan, _) => {
                (SpeculativeNumberLessThan, Some(SpeculativeBigIntLessThan))
            }
            (JSLessThanOrEqual | JSGreaterThanOrEqual, _) => {
                (SpeculativeNumberLessThanOrEqual, Some(SpeculativeBigIntLessThanOrEqual))
            }
            _ => return None,
        };
        match hint {
            Hint::BigInt | Hint::BigInt64 => bigint,
            _ => is_numeric(hint).then_some(number),
        }
    }
}

fn is_numeric(hint: Hint) -> bool {
    use Hint::*;
    matches!(
        hint,
        SignedSmall
            | SignedSmallInputs
            | AdditiveSafeInteger
            | Number
            | NumberOrBoolean
            | NumberOrOddball
    )
}
