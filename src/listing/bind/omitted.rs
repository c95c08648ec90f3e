//! Operands that a listing leaves out.
//!
//! One comes from the raw bytes if they are there. Otherwise a feedback slot gets an unused number,
//! a trailing flag or depth is 0, and anything else is an error.

use super::constants::pool_is_full;
use super::{Binder, usage};
use crate::bytecode::{Flow, Form, Opcode, Operand, OperandKind};
use crate::listing::draft::Statement;
use crate::listing::limits;
use crate::listing::operand::{Problem, Token, Value};

impl Binder<'_> {
    pub(super) fn omitted<'a>(
        &mut self,
        statement: &Statement<'a>,
        form: &Form,
        index: usize,
        raw: Option<u32>,
    ) -> Result<Operand, Problem<'a>> {
        use OperandKind::*;
        let (kind, at) = (form.operands[index], statement.at);
        if let Some(raw) =
            raw.filter(|_| matches!(kind, Pool | Slot | Embedded | Index | Imm | Flag8 | Flag16))
        {
            let unused_bits = 32 - 8 * form.operand_size(kind, statement.mnemonic.scale);
            let signed = (raw << unused_bits) as i32 >> unused_bits;
            let number = if kind == Imm { signed.into() } else { raw.into() };
            let operand =
                self.scalar(kind, &Token { text: at.text, value: Value::Number(number) })?;
            if let Operand::Constant(entry) = operand {
                self.function.constant_count = self.function.constant_count.max(entry.raw() + 1);
            }
            return Ok(operand);
        }
        if let Some(table) =
            statement.operands.table.as_ref().filter(|_| matches!(kind, Pool | Index | Imm))
        {
            let cases = table.iter().map(|&(case, _)| case);
            let first = cases.clone().min().filter(|_| form.operands.contains(&Imm)).unwrap_or(0);
            let size = cases.max().map_or(0, |last| last.abs_diff(first).saturating_add(1));
            return Ok(match kind {
                Pool => {
                    Operand::Constant(self.new_entries(size).ok_or_else(|| pool_is_full(at.text))?)
                }
                Index => Operand::Number(size.min(limits::CONSTANTS) as i32),
                _ => Operand::Number(first),
            });
        }
        match kind {
            Slot => {
                self.report.note(at, "Feedback slots are left out; unused numbers are assumed.");
                self.next_slot += 1;
                Ok(Operand::Number(self.next_slot - 1))
            }
            Embedded => Ok(Operand::Number(0)),
            // A loop's depth only tells V8 when to replace it on the stack.
            Imm if form.opcode == Opcode::JumpLoop => Ok(Operand::Number(0)),
            Index | Flag8 | Flag16 if index > 0 && form.opcode.flow() != Flow::Switch => {
                self.report.warning(
                    at,
                    format!(
                        "Operand {} of `{}` is left out; 0 is assumed.",
                        index + 1,
                        form.mnemonic
                    ),
                );
                Ok(Operand::Number(0))
            }
            _ => Err((at.text, format!("Missing operand: {}.", usage(statement, form)))),
        }
    }
}

/// An operand's value in the raw bytes; for a list, its count.
pub(super) fn raw_operand(statement: &Statement, form: &Form, index: usize) -> Option<u32> {
    let scale = statement.mnemonic.scale;
    if statement.bytes.len() != form.size(scale) as usize {
        return None;
    }
    let size = |kind: &OperandKind| form.operand_size(*kind, scale) as usize;
    let end = statement.bytes.len() - form.operands[index + 1..].iter().map(size).sum::<usize>();
    let width = match &form.operands[index] {
        OperandKind::List | OperandKind::ListOut => scale as usize,
        kind => size(kind),
    };
    Some(
        statement.bytes[end - width..end]
            .iter()
            .rfold(0, |value, &byte| value << 8 | u32::from(byte)),
    )
}
