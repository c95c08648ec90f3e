//! The opcode table as the editor's hover cards and completions need it.

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{FORMS, Form, OperandKind, Version};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BytecodeCard {
    pub mnemonic: &'static str,
    pub opcode: &'static str,
    /// What it does, with code between backquotes.
    pub summary: &'static str,
    pub operands: Vec<BytecodeCardOperand>,
    pub reads_accumulator: bool,
    pub writes_accumulator: bool,
    pub clobbers_accumulator: bool,
    /// The release asked about has it. Otherwise the card is for the nearest that does.
    pub is_current: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BytecodeCardOperand {
    pub name: &'static str,
    pub description: &'static str,
    pub example: &'static str,
    pub is_read: bool,
    pub is_written: bool,
}

/// One card for each mnemonic of any release.
pub fn bytecode_cards(version: Version) -> Vec<BytecodeCard> {
    let is_nearest = |form: &&Form| {
        let namesakes = FORMS.iter().filter(|other| other.mnemonic == form.mnemonic);
        namesakes.min_by_key(|other| other.releases_from(version)) == Some(form)
    };
    let card = |form: &Form| BytecodeCard {
        mnemonic: form.mnemonic,
        opcode: form.opcode.name(),
        summary: form.opcode.summary(),
        operands: operands(form),
        reads_accumulator: form.accumulator.reads(),
        writes_accumulator: form.accumulator.writes(),
        clobbers_accumulator: form.accumulator.clobbers(),
        is_current: form.exists_in(version),
    };
    FORMS.iter().filter(is_nearest).map(card).collect()
}

fn operands(form: &Form) -> Vec<BytecodeCardOperand> {
    let names = || form.opcode.operand_names().iter().copied();
    let mut registers = names().filter(|name| !name.starts_with('['));
    let mut others = names().filter(|name| name.starts_with('['));
    let operand = |&kind: &OperandKind| BytecodeCardOperand {
        name: match kind {
            _ if kind.is_read() || kind.is_written() => registers.next().unwrap_or("out"),
            OperandKind::Slot | OperandKind::Embedded => "[feedback]",
            OperandKind::Target => "target",
            OperandKind::Flag8 | OperandKind::Flag16 => "#flags",
            _ => others.next().unwrap_or("[index]"),
        },
        description: kind.description(),
        example: kind.example(),
        is_read: kind.is_read(),
        is_written: kind.is_written(),
    };
    form.operands.iter().map(operand).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_are_named_by_kind() {
        let cards = bytecode_cards(Version::V13_6);
        let names = |mnemonic| {
            let card = cards.iter().find(|card| card.mnemonic == mnemonic).unwrap();
            card.operands.iter().map(|operand| operand.name).collect::<Vec<_>>()
        };
        assert_eq!(names("GetNamedProperty"), ["object", "[name]", "[feedback]"]);
        assert_eq!(names("JumpLoop"), ["target", "[depth]", "[feedback]"]);
        assert_eq!(names("CreateClosure"), ["[code]", "[feedback]", "#flags"]);
    }
}
