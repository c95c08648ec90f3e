//! Register operands: single ones, pairs, triples and lists.

use super::{Binder, Tokens, mismatch, written_index};
use crate::bytecode::{Form, Opcode, Operand, OperandKind, Register, RegisterList};
use crate::listing::draft::Statement;
use crate::listing::limits;
use crate::listing::operand::{Problem, Token, Value};

impl Binder<'_> {
    pub(super) fn registers<'a>(
        &mut self,
        statement: &Statement<'a>,
        form: &Form,
        kind: OperandKind,
        token: &Token<'a>,
        rest: &mut Tokens<'_, 'a>,
        raw: Option<u32>,
    ) -> Result<Operand, Problem<'a>> {
        use OperandKind::*;
        let fixed_count = match kind {
            Pair | PairOut => Some(2),
            TripleOut => Some(3),
            _ => None,
        };
        let (first, count) = match (kind, &token.value) {
            (Reg | RegOut | RegInOut, &Value::Register(register)) => {
                return Ok(Operand::Register(register));
            }
            (Reg | RegOut | RegInOut, _) => return Err(mismatch(kind, token)),
            (List | ListOut, &Value::Register(first)) if statement.is_golden => {
                (first, rest.next().and_then(written_index).ok_or_else(|| mismatch(kind, token))?)
            }
            (_, &Value::Register(first)) => (first, fixed_count.unwrap_or(1)),
            (_, Value::NoRegisters) => (Register::local(0), 0),
            (_, &Value::Range(first, last)) => match (first.local_index(), last.local_index()) {
                (Some(0), Some(0)) if fixed_count.is_none() => {
                    (first, self.count_of_r0_r0(statement, form, token, raw))
                }
                (Some(low), Some(high)) if low <= high => (first, high - low + 1),
                // V8 gives r0 as the last register of an empty list.
                (Some(_), Some(0)) => (first, 0),
                _ if first == last => (first, 1),
                _ => return Err((
                    token.text,
                    "A list of several registers must run upwards through locals, as in `r1-r3`."
                        .into(),
                )),
            },
            _ => return Err(mismatch(kind, token)),
        };
        if fixed_count.is_some_and(|fixed| fixed != count)
            || count > 1 && first.local_index().is_none()
        {
            return Err(mismatch(kind, token));
        } else if count > limits::REGISTERS {
            return Err((
                token.text,
                format!("A function may have at most {} registers.", limits::REGISTERS),
            ));
        } else if count < fewest_registers(form.opcode) {
            let needed = fewest_registers(form.opcode);
            return Err((
                token.text,
                format!("`{}` needs at least {needed} in its register list.", form.mnemonic),
            ));
        }
        Ok(Operand::List(if count == 0 {
            RegisterList::EMPTY
        } else {
            RegisterList { first, count }
        }))
    }

    /// V8 prints both an empty list and `r0` alone as `r0-r0`. Only the bytes tell them apart.
    fn count_of_r0_r0(
        &mut self,
        statement: &Statement,
        form: &Form,
        token: &Token,
        raw: Option<u32>,
    ) -> u32 {
        if let Some(count) = raw {
            return count.min(1);
        }
        let is_never_empty = match form.opcode {
            Opcode::SuspendGenerator | Opcode::ResumeGenerator => true,
            // The only intrinsic with no arguments.
            Opcode::InvokeIntrinsic => {
                !statement.operands.tokens[0].text.contains("GetImportMetaObject")
            }
            opcode => fewest_registers(opcode) > 0,
        };
        if !self.has_registers || is_never_empty {
            return self.has_registers.into();
        }
        let assumed =
            if self.has_written_r0 { "r0 alone" } else { "empty, since nothing has written r0" };
        let message = format!(
            "Without raw bytes, `r0-r0` is either empty or r0 alone. Assumed {assumed}; write `()` or `r0` to choose."
        );
        self.report.warning(statement.at.line.span(token.text), message);
        self.has_written_r0.into()
    }
}

/// A call's list starts with its receiver, and a spread is the last argument.
fn fewest_registers(opcode: Opcode) -> u32 {
    match opcode {
        Opcode::CallWithSpread => 2,
        Opcode::CallAnyReceiver | Opcode::CallProperty | Opcode::ConstructWithSpread => 1,
        _ => 0,
    }
}
