//! How many bytes an instruction takes.
//!
//! An instruction is an optional `Wide` or `ExtraWide` prefix, an opcode byte, and its operands.
//! The prefix scales all operands but flags and runtime ids. V8's counterpart is `Bytecodes::Size`.

use super::{
    Encoding, Form, Instruction, Opcode, Operand, OperandKind, Register, RegisterList, Scale,
    Version,
};

impl Scale {
    pub fn for_unsigned(value: u32) -> Self {
        match value {
            ..=0xff => Self::Single,
            0x100..=0xffff => Self::Wide,
            _ => Self::ExtraWide,
        }
    }

    pub fn for_signed(value: i32) -> Self {
        match value {
            -0x80..=0x7f => Self::Single,
            -0x8000..=0x7fff => Self::Wide,
            _ => Self::ExtraWide,
        }
    }

    /// For a `JumpLoop` this far past its header. A prefix puts the opcode one byte further.
    pub fn for_loop(distance: u32) -> Self {
        Self::for_unsigned(distance + Self::for_unsigned(distance).prefix_size())
    }

    pub const fn prefix_size(self) -> u32 {
        !matches!(self, Self::Single) as u32
    }
}

impl Encoding {
    pub fn scale(self) -> Scale {
        match self {
            Self::Plain(scale) | Self::PooledJump(scale, _) => scale,
            Self::ShortStar => Scale::Single,
        }
    }
}

impl Form {
    pub(super) const fn measured(self) -> Self {
        Self { narrow_size: self.size(Scale::Single), ..self }
    }

    #[inline(always)]
    pub const fn operand_size(&self, kind: OperandKind, scale: Scale) -> u32 {
        use OperandKind::*;
        match kind {
            Embedded if matches!(self.newest, Version::V14_6) => 2,
            Flag8 | Intrinsic | NativeSlot | Embedded => 1,
            Flag16 | Runtime => 2,
            List | ListOut => 2 * scale as u32,
            _ => scale as u32,
        }
    }

    pub const fn size(&self, scale: Scale) -> u32 {
        let (mut size, mut kinds) = (scale.prefix_size() + 1, self.operands);
        while let [kind, rest @ ..] = kinds {
            size += self.operand_size(*kind, scale);
            kinds = rest;
        }
        size
    }
}

impl Instruction {
    #[inline]
    pub fn size(&self) -> u32 {
        match self.encoding {
            Encoding::ShortStar => 1,
            Encoding::Plain(Scale::Single) => self.form.narrow_size,
            encoding => self.form.size(encoding.scale()),
        }
    }

    /// The shortest encoding whose operands are at least as wide as a jump's distance needs.
    #[inline]
    pub fn shortest_encoding(&self, version: Version, distance: Scale) -> Encoding {
        if self.fits_short_star() && version.dialect().short_star {
            Encoding::ShortStar
        } else {
            Encoding::Plain(self.operand_scale(version).max(distance))
        }
    }

    #[inline(always)]
    pub fn fits_short_star(&self) -> bool {
        self.opcode() == Opcode::Star
            && matches!(self.operands[..], [Operand::Register(to)] if (0..16).contains(&to.raw()))
    }

    /// The narrowest scale that holds every operand other than a jump's distance.
    #[inline(always)]
    pub fn operand_scale(&self, version: Version) -> Scale {
        let mut are_small = true;
        for operand in self.operands.as_slice() {
            are_small &= operand.is_small();
        }
        if are_small { Scale::Single } else { self.widest_operand(version) }
    }

    fn widest_operand(&self, version: Version) -> Scale {
        use OperandKind::*;
        let mut widest = Scale::Single;
        for (kind, &operand) in self.form.operands.iter().zip(self.operands.as_slice()) {
            let scale = match (kind, operand) {
                (_, Operand::Register(register)) => register.scale(version),
                (_, Operand::List(list)) => {
                    list.first.scale(version).max(Scale::for_unsigned(list.count))
                }
                (_, Operand::Constant(id)) => Scale::for_unsigned(id.raw()),
                (Imm, Operand::Number(value)) => Scale::for_signed(value),
                (Slot | Index, Operand::Number(value)) => Scale::for_unsigned(value as u32),
                _ => continue,
            };
            if scale > widest {
                widest = scale;
            }
        }
        widest
    }
}

impl Operand {
    /// It fits a byte, whatever its kind and the release. This is quicker to tell than its scale.
    #[inline(always)]
    fn is_small(self) -> bool {
        // Every arm reads the same word, so this takes no jump that could be mispredicted.
        let word = match self {
            Self::Register(first) | Self::List(RegisterList { first, .. }) => first.raw() as u32,
            Self::Constant(id) => id.raw(),
            Self::Number(value) => value as u32,
            Self::Name(id) => id.raw(),
            Self::Target(id) => id.raw(),
        };
        let parameters = 32 * u32::from(matches!(self, Self::Register(_) | Self::List(_)));
        let count = if let Self::List(list) = self { list.count } else { 0 };
        word.wrapping_add(parameters) | count < 0x80
    }
}

impl Register {
    /// A register is encoded as its distance from the frame pointer: parameters above, locals below
    /// the frame's fixed slots.
    #[inline(always)]
    pub fn scale(self, version: Version) -> Scale {
        if (-100..100).contains(&self.raw()) { Scale::Single } else { self.far_scale(version) }
    }

    fn far_scale(self, version: Version) -> Scale {
        let first_local = match version {
            Version::V6_2 | Version::V7_8 => -5,
            Version::V9_4 | Version::V10_2 | Version::V11_3 => -6,
            _ => -7,
        };
        match (self.local_index(), self.parameter_index()) {
            (Some(index), _) => Scale::for_signed(first_local - index as i32),
            (_, Some(index)) => Scale::for_signed(2 + index as i32),
            _ => Scale::Single,
        }
    }
}
