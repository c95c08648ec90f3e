//! The opcode table as the editor's hover cards and completions need it.

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{FORMS, Form, OperandKind, Version};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BytecodeCard {
    pub mnemonic: &'static str,
    pub opcode: &'static str,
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
        operands: form.operands.iter().copied().map(operand).collect(),
        reads_accumulator: form.accumulator.reads(),
        writes_accumulator: form.accumulator.writes(),
        clobbers_accumulator: form.accumulator.clobbers(),
        is_current: form.exists_in(version),
    };
    FORMS.iter().filter(is_nearest).map(card).collect()
}

fn operand(kind: OperandKind) -> BytecodeCardOperand {
    BytecodeCardOperand {
        description: kind.description(),
        example: kind.example(),
        is_read: kind.is_read(),
        is_written: kind.is_written(),
    }
}
