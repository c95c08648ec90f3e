//! Constant operands: by index as V8 prints them, or by value, which adds an entry to the pool.

use super::{Binder, mismatch, written_index};
use crate::bytecode::{Constant, ConstantId, OperandKind};
use crate::listing::operand::{Problem, Token, Value};
use crate::listing::{constant, limits, string};

impl Binder<'_> {
    pub(super) fn constant<'a>(&mut self, token: &Token<'a>) -> Result<ConstantId, Problem<'a>> {
        let literal = match &token.value {
            Value::Number(_) | Value::Constant(Some(_), _) => return self.indexed_constant(token),
            Value::Constant(None, constant) => (**constant).clone(),
            &Value::Bare(value) => i32::try_from(value).map_or_else(
                |_| Constant::Number(token.text.parse().unwrap_or(value as f64)),
                Constant::Smi,
            ),
            _ => return Err(mismatch(OperandKind::Pool, token)),
        };
        // Equal descriptions such as `<SharedFunctionInfo>` may still be different objects.
        let is_value = literal.string().is_some() || !matches!(literal, Constant::Described(_));
        if let Some(&entry) = self.literals.get(token.text).filter(|_| is_value) {
            return Ok(entry);
        }
        let entry = self.new_entries(1).ok_or_else(|| pool_is_full(token.text))?;
        constant::add(&mut self.function.constants, entry, literal, token.text);
        self.literals.insert(token.text.to_owned(), entry);
        Ok(entry)
    }

    fn indexed_constant<'a>(&mut self, token: &Token<'a>) -> Result<ConstantId, Problem<'a>> {
        let index = written_index(token).filter(|&index| index < limits::CONSTANTS);
        let entry = ConstantId::from_raw(index.ok_or_else(|| pool_is_full(token.text))?);
        if let Value::Constant(_, constant) = &token.value {
            // An operand shows a two-byte string better than the pool does.
            let is_better = |listed| matches!(&**constant, Constant::String(text) if Some(text.length()) == string::garbled_length(listed));
            if self.function.constants.get(&entry).is_none_or(is_better) {
                constant::add(
                    &mut self.function.constants,
                    entry,
                    (**constant).clone(),
                    token.text,
                );
            }
        } else if let Some(size) = self.pool_size.filter(|&size| entry.raw() >= size) {
            let advice = "Give the constant by value, as in `\"name\"`, or add it to the pool";
            return Err((
                token.text,
                format!("The constant pool's size is {size}, so it has no such entry. {advice}."),
            ));
        }
        Ok(entry)
    }

    pub(super) fn new_entries(&mut self, count: u32) -> Option<ConstantId> {
        let first = self.function.constant_count;
        self.function.constant_count =
            first.checked_add(count).filter(|&end| end <= limits::CONSTANTS)?;
        Some(ConstantId::from_raw(first))
    }
}

pub(super) fn pool_is_full(text: &str) -> Problem<'_> {
    (text, format!("A constant's index must be from 0 to {}.", limits::CONSTANTS - 1))
}
