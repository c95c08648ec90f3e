//! One instruction. Passes ask for operands by role, so forms may differ in order and number.

use smallvec::SmallVec;

use super::{Form, Opcode, OperandKind, Origin, Register, RegisterList, Version};

index_vec::define_index_type! {
    /// An instruction's place in its function. Jumps and handlers hold these, not offsets.
    pub struct InstructionId = u32;
}

index_vec::define_index_type! {
    /// A byte offset, as V8 prints it. A wide instruction's is that of its prefix.
    pub struct Offset = u32;
    DISPLAY_FORMAT = "{}";
}

index_vec::define_index_type! {
    pub struct ConstantId = u32;
}

index_vec::define_index_type! {
    /// The name of a runtime function, an intrinsic or a native context slot.
    pub struct NameId = u32;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub form: &'static Form,
    /// One for each of `form.operands`.
    pub operands: SmallVec<[Operand; 4]>,
    /// A switch's `(case, target)` rows.
    pub table: Vec<(i32, InstructionId)>,
    pub offset: Offset,
    pub encoding: Encoding,
    pub position: Option<SourcePosition>,
    /// The listing's line, from 1. The optimizer's output keeps the line that caused it.
    pub line: u32,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Register(Register),
    /// A list, pair or triple.
    List(RegisterList),
    Constant(ConstantId),
    /// A slot, index, immediate, flag or embedded feedback.
    Number(i32),
    Name(NameId),
    Target(InstructionId),
}

macro_rules! operand_from {
    ($($type:ty => $make:expr),*) => {$(
        impl From<$type> for Operand {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

operand_from! {
    Register => Self::Register,
    RegisterList => Self::List,
    ConstantId => Self::Constant,
    NameId => Self::Name,
    i32 => Self::Number,
    u32 => |value| Self::Number(value as i32)
}

impl Operand {
    pub fn registers(self) -> RegisterList {
        match self {
            Self::Register(register) => RegisterList::one(register),
            Self::List(list) => list,
            _ => RegisterList::EMPTY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain(Scale),
    /// `Star0` to `Star15`.
    ShortStar,
    /// `JumpConstant` and its kin, whose distance is in the pool.
    PooledJump(Scale, ConstantId),
}

/// The bytes in each scalable operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Single = 1,
    Wide = 2,
    ExtraWide = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourcePosition {
    /// In UTF-16 units from the start of the script.
    pub offset: u32,
    pub is_statement: bool,
    pub is_breakable: bool,
}

impl Instruction {
    /// Not yet placed or encoded. The release must have the opcode.
    pub fn new(opcode: Opcode, version: Version, operands: &[Operand]) -> Self {
        let form = opcode.form(version).expect("the release has this opcode");
        debug_assert_eq!(form.operands.len(), operands.len(), "the operands of {opcode:?}");
        Self { operands: SmallVec::from_slice(operands), ..Self::blank(form) }
    }

    /// Its operands are still to be added.
    #[inline(always)]
    pub fn blank(form: &'static Form) -> Self {
        Self {
            form,
            operands: SmallVec::new(),
            table: Vec::new(),
            offset: Offset::new(0),
            encoding: Encoding::Plain(Scale::Single),
            position: None,
            line: 0,
            origin: Origin::default(),
        }
    }

    pub fn opcode(&self) -> Opcode {
        self.form.opcode
    }

    pub fn typed_operands(&self) -> impl Iterator<Item = (OperandKind, Operand)> {
        self.form.operands.iter().copied().zip(self.operands.iter().copied())
    }

    /// The registers read, the accumulator first. Implicit uses of `<context>` are left out.
    pub fn reads(&self) -> impl Iterator<Item = Register> {
        Registers::new(self, self.form.accumulator.reads(), false)
    }

    /// The registers given a value, the accumulator first. A clobber gives none.
    pub fn writes(&self) -> impl Iterator<Item = Register> {
        Registers::new(self, self.form.accumulator.writes(), true)
    }

    #[inline(always)]
    fn nth<T>(&self, mut n: usize, pick: impl Fn(OperandKind, Operand) -> Option<T>) -> Option<T> {
        for (&kind, &operand) in self.form.operands.iter().zip(&self.operands) {
            match pick(kind, operand) {
                Some(_) if n > 0 => n -= 1,
                Some(found) => return Some(found),
                None => {}
            }
        }
        None
    }

    /// The `n`th single register, read or written.
    pub fn register(&self, n: usize) -> Register {
        let pick = |_, operand| match operand {
            Operand::Register(register) => Some(register),
            _ => None,
        };
        self.nth(n, pick).expect("the form has this register operand")
    }

    /// The first list, pair or triple.
    pub fn list(&self) -> Option<RegisterList> {
        self.nth(0, |_, operand| matches!(operand, Operand::List(_)).then(|| operand.registers()))
    }

    /// The operand that is written.
    pub fn output(&self) -> Option<RegisterList> {
        self.nth(0, |kind, operand| kind.is_written().then(|| operand.registers()))
    }

    pub fn constant(&self) -> Option<ConstantId> {
        self.nth(0, |_, operand| match operand {
            Operand::Constant(id) => Some(id),
            _ => None,
        })
    }

    pub fn name(&self) -> Option<NameId> {
        self.nth(0, |_, operand| match operand {
            Operand::Name(id) => Some(id),
            _ => None,
        })
    }

    /// The `n`th numeric operand of one kind.
    pub fn number(&self, wanted: OperandKind, n: usize) -> Option<i32> {
        self.nth(n, |kind, operand| match operand {
            Operand::Number(value) if kind == wanted => Some(value),
            _ => None,
        })
    }

    pub fn target(&self) -> Option<InstructionId> {
        match self.operands.first() {
            Some(Operand::Target(target)) => Some(*target),
            _ => None,
        }
    }

    /// Everywhere that it can jump: its target, or its table's.
    pub fn targets(&self) -> impl Iterator<Item = InstructionId> {
        self.target().into_iter().chain(self.table.iter().map(|(_, target)| *target))
    }
}

/// Every pass runs this on every instruction, and chained adapters are slow when built for size.
struct Registers<'a> {
    kinds: &'a [OperandKind],
    operands: &'a [Operand],
    written: bool,
    current: RegisterList,
}

impl<'a> Registers<'a> {
    #[inline(always)]
    fn new(instruction: &'a Instruction, accumulator: bool, written: bool) -> Self {
        let current = RegisterList { first: Register::ACCUMULATOR, count: accumulator.into() };
        Self { kinds: instruction.form.operands, operands: &instruction.operands, written, current }
    }
}

impl Iterator for Registers<'_> {
    type Item = Register;

    #[inline]
    fn next(&mut self) -> Option<Register> {
        while self.current.count == 0 {
            let (kind, operand) = (self.kinds.split_off_first()?, self.operands.split_off_first()?);
            let is_wanted = if self.written { kind.is_written() } else { kind.is_read() };
            if is_wanted {
                self.current = operand.registers();
            }
        }
        let RegisterList { first, count } = self.current;
        self.current = RegisterList { first: self.current.get(1), count: count - 1 };
        Some(first)
    }
}

impl SourcePosition {
    /// As V8 prints it.
    pub fn letter(self) -> char {
        let letter = if self.is_statement { 'S' } else { 'E' };
        if self.is_breakable { letter } else { letter.to_ascii_lowercase() }
    }
}
