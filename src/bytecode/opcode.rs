//! The vocabulary of the opcode table.

use super::{FORMS, Opcode, Version};

/// One spelling of an [`Opcode`] in a range of V8 releases.
#[derive(Debug, PartialEq, Eq)]
pub struct Form {
    pub opcode: Opcode,
    /// Without `.Wide`, a short `Star`'s number, or a jump's `Constant`.
    pub mnemonic: &'static str,
    pub accumulator: AccumulatorUse,
    pub operands: &'static [OperandKind],
    pub oldest: Version,
    pub newest: Version,
    /// In bytes, without a prefix.
    pub narrow_size: u32,
}

impl Form {
    pub fn exists_in(&self, version: Version) -> bool {
        (self.oldest..=self.newest).contains(&version)
    }

    /// How many releases away from `version` the nearest one with this form is.
    pub fn releases_from(&self, version: Version) -> u8 {
        (version as u8).abs_diff(version.clamp(self.oldest, self.newest) as u8)
    }
}

impl Opcode {
    pub fn form(self, version: Version) -> Option<&'static Form> {
        FIRST_FORMS[version as usize][self as usize]
    }
}

/// For each release and opcode, the first of its spellings.
static FIRST_FORMS: [[Option<&Form>; Opcode::COUNT]; Version::ALL.len()] = {
    let mut table = [[None; Opcode::COUNT]; Version::ALL.len()];
    let mut forms = FORMS;
    while let [earlier @ .., form] = forms {
        let mut version = form.oldest as usize;
        while version <= form.newest as usize {
            table[version][form.opcode as usize] = Some(form);
            version += 1;
        }
        forms = earlier;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccumulatorUse {
    Ignore,
    Read,
    Write,
    ReadWrite,
    /// Leaves garbage. V8's optimizer treats that as a write, and its liveness analysis does not.
    Clobber,
    ReadClobber,
}

impl AccumulatorUse {
    pub fn reads(self) -> bool {
        matches!(self, Self::Read | Self::ReadWrite | Self::ReadClobber)
    }

    /// Leaves a result.
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::ReadWrite)
    }

    pub fn clobbers(self) -> bool {
        matches!(self, Self::Clobber | Self::ReadClobber)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    Reg,
    RegOut,
    RegInOut,
    /// Encoded as a register and a count.
    List,
    ListOut,
    Pair,
    PairOut,
    TripleOut,
    /// A constant pool index.
    Pool,
    /// A feedback vector slot.
    Slot,
    /// Feedback kept in the bytecode itself.
    Embedded,
    /// Any other unsigned number: a context slot, a depth, a count, an id.
    Index,
    /// A signed number.
    Imm,
    Flag8,
    Flag16,
    Runtime,
    Intrinsic,
    NativeSlot,
    Target,
}

impl OperandKind {
    pub fn is_read(self) -> bool {
        matches!(self, Self::Reg | Self::RegInOut | Self::List | Self::Pair)
    }

    pub fn is_written(self) -> bool {
        matches!(
            self,
            Self::RegOut | Self::RegInOut | Self::ListOut | Self::PairOut | Self::TripleOut
        )
    }
}

/// Where control goes next, exceptions aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    Jump,
    Branch,
    Switch,
    Exit,
}

impl Flow {
    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Jump | Self::Exit)
    }
}

/// What an opcode can do besides writing its outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing: it loads the accumulator, and the writer may drop it if that is overwritten.
    Load,
    /// Nothing outside the frame, so V8 knows that it cannot throw.
    Local,
    /// V8 assumes that it may throw.
    Any,
}
