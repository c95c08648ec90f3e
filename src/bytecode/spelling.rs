//! Mnemonics and operands as V8's disassembler (`BytecodeDecoder`) spells them.

use std::fmt;

use super::{
    Encoding, Function, Instruction, InstructionId, Opcode, Operand, OperandKind, RegisterList,
    Scale, Version,
};

impl Version {
    /// Slots read `FBV[2]`, and flags are hexadecimal.
    pub fn prints_typed_operands(self) -> bool {
        self >= Self::V14_6
    }
}

impl Instruction {
    /// With its encoding: `Star3`, `JumpIfTrueConstant`, `LdaSmi.Wide`.
    pub fn mnemonic(&self) -> String {
        let base = self.form.mnemonic;
        let suffix = match self.encoding.scale() {
            Scale::Single => "",
            Scale::Wide => ".Wide",
            Scale::ExtraWide => ".ExtraWide",
        };
        match self.encoding {
            Encoding::Plain(_) => format!("{base}{suffix}"),
            Encoding::ShortStar => format!("{base}{}", &self.register(0).to_string()[1..]),
            Encoding::PooledJump(..) => format!("{base}Constant{suffix}"),
        }
    }
}

impl Function {
    /// The mnemonic and the operands, with no jump target or switch table after them.
    pub fn instruction_text(&self, id: InstructionId) -> String {
        let text = format!("{} {}", self.code[id].mnemonic(), self.operand_texts(id).join(", "));
        text.trim_end().to_owned()
    }

    /// A jump's first operand is its distance, or the pool index of that. An empty list is `()`.
    pub fn operand_texts(&self, id: InstructionId) -> Vec<String> {
        let instruction = &self.code[id];
        if instruction.encoding == Encoding::ShortStar {
            return Vec::new();
        }
        let text = |(kind, operand)| match operand {
            Operand::Register(register) => register.to_string(),
            Operand::List(list) => list.to_string(),
            Operand::Constant(constant) => format!("[{}]", constant.raw()),
            Operand::Number(value) => number_text(kind, value, self.version),
            Operand::Name(name) if kind == OperandKind::Embedded => {
                format!("EmbeddedFeedback[{}]", self.names[name])
            }
            Operand::Name(name) => format!("[{}]", self.names[name]),
            Operand::Target(target) => match instruction.encoding {
                Encoding::PooledJump(_, constant) => format!("[{}]", constant.raw()),
                _ => format!("[{}]", self.distance(id, target)),
            },
        };
        instruction.typed_operands().map(text).collect()
    }

    /// From the opcode byte, which follows any prefix. `JumpLoop` counts backwards.
    pub fn distance(&self, from: InstructionId, to: InstructionId) -> i32 {
        let jump = &self.code[from];
        let origin = jump.offset.raw() + jump.encoding.scale().prefix_size();
        let forwards = self.offset_of(to).raw() as i32 - origin as i32;
        if jump.opcode() == Opcode::JumpLoop { -forwards } else { forwards }
    }
}

fn number_text(kind: OperandKind, value: i32, version: Version) -> String {
    let typed = version.prints_typed_operands();
    match kind {
        OperandKind::Flag8 | OperandKind::Flag16 if typed => format!("#{value:x}"),
        OperandKind::Flag8 | OperandKind::Flag16 => format!("#{value}"),
        OperandKind::Slot if typed => format!("FBV[{value}]"),
        OperandKind::Embedded if version > Version::V14_6 && value == 0 => {
            "EmbeddedFeedback[None]".to_owned()
        }
        OperandKind::Embedded => format!("EmbeddedFeedback[{value:#x}]"),
        _ => format!("[{value}]"),
    }
}

impl fmt::Display for RegisterList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            0 => f.write_str("()"),
            count => write!(f, "{}-{}", self.first, self.get(count - 1)),
        }
    }
}

impl OperandKind {
    pub fn description(self) -> &'static str {
        self.wording().0
    }

    pub fn example(self) -> &'static str {
        self.wording().1
    }

    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Reg | Self::RegOut | Self::RegInOut => ("a register", "r0"),
            Self::List | Self::ListOut => ("a register list", "r1-r3"),
            Self::Pair | Self::PairOut => ("a pair of registers", "r1-r2"),
            Self::TripleOut => ("three registers", "r1-r3"),
            Self::Pool => ("a constant", "\"name\""),
            Self::Slot => ("a feedback slot", "[0]"),
            Self::Embedded => ("embedded feedback", "EmbeddedFeedback[0]"),
            Self::Index => ("an index", "[0]"),
            Self::Imm => ("an integer", "[1]"),
            Self::Flag8 | Self::Flag16 => ("flags", "#0"),
            Self::Runtime => ("a runtime function", "[ThrowTypeError]"),
            Self::Intrinsic => ("an intrinsic", "[_GeneratorClose]"),
            Self::NativeSlot => ("a native context slot", "[reflect_apply]"),
            Self::Target => ("a jump target", "label"),
        }
    }
}
