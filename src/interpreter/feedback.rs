//! The lattices that feedback climbs, and what each kind of operand contributes.
//!
//! A state is a set of bits and only ever gains more, as in V8's `BinaryOperationFeedback` and its
//! kin. What a state is called, and so what TurboFan makes of it, depends on the [`Lattice`].

use super::{Kind, Value};
use crate::bytecode::{Function, InstructionId, Opcode, OperandKind};

/// Where an instruction keeps its feedback. Several may share a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Site {
    Slot(u32),
    Embedded(InstructionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Arithmetic,
    Comparison,
    TypeOf,
    ForIn,
    /// V8 keeps maps or a callee here. All that is known is whether it ran.
    Reached,
}

pub const REACHED: u16 = 1;
pub const FOR_IN_ANY: u16 = 7;

pub mod arithmetic {
    pub const SIGNED_SMALL: u16 = 0x1;
    pub const SIGNED_SMALL_INPUTS: u16 = 0x3;
    pub const ADDITIVE_SAFE_INTEGER: u16 = 0x7;
    pub const NUMBER: u16 = 0xf;
    pub const NUMBER_OR_ODDBALL: u16 = 0x1f;
    pub const BIGINT64: u16 = 0x20;
    pub const BIGINT: u16 = 0x60;
    pub const STRING: u16 = 0x80;
    pub const ANY: u16 = 0x1ff;
}

pub mod comparison {
    pub const SIGNED_SMALL: u16 = 0x1;
    pub const NUMBER: u16 = 0x3;
    pub const BOOLEAN: u16 = 0x4;
    pub const NULL_OR_UNDEFINED: u16 = 0x8;
    pub const ODDBALL: u16 = BOOLEAN | NULL_OR_UNDEFINED;
    pub const INTERNALIZED_STRING: u16 = 0x10;
    pub const STRING: u16 = 0x30;
    pub const SYMBOL: u16 = 0x40;
    pub const BIGINT64: u16 = 0x80;
    pub const BIGINT: u16 = 0x180;
    pub const RECEIVER: u16 = 0x200;
    pub const RECEIVER_OR_NULLISH: u16 = RECEIVER | NULL_OR_UNDEFINED;
    pub const ANY: u16 = 0x3ff;
}

impl Site {
    pub fn of(function: &Function, id: InstructionId) -> Option<Self> {
        let instruction = &function.code[id];
        Lattice::of(instruction.opcode())?;
        match instruction.number(OperandKind::Slot, 0) {
            Some(slot) => Some(Self::Slot(slot as u32)),
            None => {
                let is_embedded = instruction.form.operands.contains(&OperandKind::Embedded);
                is_embedded.then_some(Self::Embedded(id))
            }
        }
    }
}

impl Lattice {
    pub fn of(opcode: Opcode) -> Option<Self> {
        use Opcode::*;
        Some(match opcode {
            ToNumber | ToNumeric => Self::Arithmetic,
            _ if (Add..=BitwiseNot).contains(&opcode) => Self::Arithmetic,
            _ if (TestEqual..=TestGreaterThanOrEqual).contains(&opcode) => Self::Comparison,
            TypeOf => Self::TypeOf,
            ForInPrepare | ForInNext => Self::ForIn,
            TestIn | TestInstanceOf | GetIterator | ForOfNext => Self::Reached,
            _ if (GetNamedProperty..=DefineKeyedOwnPropertyInLiteral).contains(&opcode)
                || (CallAnyReceiver..=CallWithSpread).contains(&opcode)
                || (Construct..=ConstructForwardAllArgs).contains(&opcode) =>
            {
                Self::Reached
            }
            _ => return None,
        })
    }

    /// V8's name for the narrowest state that holds these bits.
    pub fn name(self, state: u16) -> &'static str {
        let states: &[(u16, &str)] = match self {
            Self::Arithmetic => &[
                (arithmetic::SIGNED_SMALL, "SignedSmall"),
                (arithmetic::SIGNED_SMALL_INPUTS, "SignedSmallInputs"),
                (arithmetic::ADDITIVE_SAFE_INTEGER, "AdditiveSafeInteger"),
                (arithmetic::NUMBER, "Number"),
                (arithmetic::NUMBER_OR_ODDBALL, "NumberOrOddball"),
                (arithmetic::BIGINT64, "BigInt64"),
                (arithmetic::BIGINT, "BigInt"),
                (arithmetic::STRING, "String"),
            ],
            Self::Comparison => &[
                (comparison::SIGNED_SMALL, "SignedSmall"),
                (comparison::NUMBER, "Number"),
                (comparison::NUMBER | comparison::BOOLEAN, "NumberOrBoolean"),
                (comparison::INTERNALIZED_STRING, "InternalizedString"),
                (comparison::STRING, "String"),
                (comparison::RECEIVER, "Receiver"),
                (comparison::RECEIVER_OR_NULLISH, "ReceiverOrNullOrUndefined"),
                (comparison::BIGINT64, "BigInt64"),
                (comparison::BIGINT, "BigInt"),
                (comparison::SYMBOL, "Symbol"),
            ],
            Self::TypeOf => &[(1, "Number"), (2, "Function"), (4, "String")],
            Self::ForIn => &[(1, "EnumCacheKeysAndIndices"), (3, "EnumCacheKeys")],
            Self::Reached => &[],
        };
        let holding = states.iter().find(|&&(bits, _)| state & !bits == 0);
        if state == 0 { "None" } else { holding.map_or("Any", |&(_, name)| name) }
    }
}

/// What one operand of an arithmetic operation is.
pub(super) fn of_operand(value: Value) -> u16 {
    match value {
        Value::Smi(_) => arithmetic::SIGNED_SMALL,
        Value::HeapNumber(_) => arithmetic::NUMBER,
        Value::Host(Kind::SmallBigInt, _) => arithmetic::BIGINT64,
        Value::Host(Kind::BigInt, _) => arithmetic::BIGINT,
        _ if value.is_oddball() => arithmetic::NUMBER_OR_ODDBALL,
        _ if value.is_string() => arithmetic::STRING,
        _ => arithmetic::ANY,
    }
}

pub(super) fn of_typeof(value: Value) -> u16 {
    match value.type_name() {
        "number" => 1,
        "function" => 2,
        "string" => 4,
        _ => 7,
    }
}

/// For two values that are not both numbers.
pub(super) fn of_comparison(
    opcode: Opcode,
    left: Value,
    right: Value,
    are_internalized: bool,
) -> u16 {
    use comparison::*;
    let both = compared(left) | compared(right);
    if both == STRING
        && are_internalized
        && matches!(opcode, Opcode::TestEqual | Opcode::TestEqualStrict)
    {
        return INTERNALIZED_STRING;
    }
    let within = |bits: u16| both & !bits == 0;
    if within(STRING) || within(BIGINT) {
        return both;
    }
    match opcode {
        Opcode::TestEqual | Opcode::TestEqualStrict if left == right && left.is_nullish() => {
            RECEIVER_OR_NULLISH
        }
        Opcode::TestEqual | Opcode::TestEqualStrict if left == right => both,
        Opcode::TestEqualStrict if within(SYMBOL) || within(RECEIVER) => both,
        Opcode::TestEqualStrict if left.is_nullish() && within(RECEIVER | ODDBALL) => {
            RECEIVER_OR_NULLISH
        }
        Opcode::TestEqualStrict if within(RECEIVER_OR_NULLISH) => RECEIVER_OR_NULLISH,
        Opcode::TestEqual if within(NULL_OR_UNDEFINED) => RECEIVER_OR_NULLISH,
        Opcode::TestEqual if left.is_bigint() && (right.is_nullish() || both & SYMBOL != 0) => {
            BIGINT
        }
        // A boolean becomes a small integer, and is compared again.
        Opcode::TestEqual if both & BOOLEAN != 0 && both != BOOLEAN => both | SIGNED_SMALL,
        Opcode::TestEqual => both,
        _ => ANY,
    }
}

fn compared(value: Value) -> u16 {
    match value {
        Value::Smi(_) => comparison::SIGNED_SMALL,
        Value::HeapNumber(_) => comparison::NUMBER,
        Value::Boolean(_) => comparison::BOOLEAN,
        Value::Undefined | Value::Null => comparison::NULL_OR_UNDEFINED,
        Value::Host(Kind::Symbol, _) => comparison::SYMBOL,
        Value::Host(Kind::SmallBigInt, _) => comparison::BIGINT64,
        Value::Host(Kind::BigInt, _) => comparison::BIGINT,
        _ if value.is_string() => comparison::STRING,
        _ if value.is_receiver() => comparison::RECEIVER,
        _ => comparison::ANY,
    }
}
