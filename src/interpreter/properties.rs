//! Properties, private members, and the two ways to iterate over an object.

use super::code::{Code, Op};
use super::errors::Error;
use super::feedback::{FOR_IN_ANY, REACHED};
use super::{Completion, Kind, Machine, Operation, Value};
use crate::bytecode::Opcode;

impl Machine {
    pub(super) fn accessed_name(&mut self, code: &Code, op: &Op) -> Completion {
        self.observe(code, op, REACHED);
        self.constant(code, op.constant)
    }

    /// The key is a constant, or else `keyed`.
    fn key(&mut self, code: &Code, op: &Op, keyed: Value) -> Completion {
        use Opcode::*;
        if let GetNamedProperty | SetNamedProperty | DefineNamedOwnProperty = op.opcode {
            return self.accessed_name(code, op);
        }
        self.observe(code, op, REACHED);
        Ok(keyed)
    }

    pub(super) fn load_property(&mut self, code: &Code, op: &Op) -> Completion {
        let (object, key) = (self.get(op.registers[0]), self.key(code, op, self.accumulator)?);
        match key {
            // The only description that is a key is V8's `class_fields_symbol`.
            Value::Description(_) => {
                Ok(self.closure(object).map_or(Value::Undefined, |it| it.fields))
            }
            Value::Host(Kind::PrivateName, _) => self.ask(Operation::GetPrivate, [object, key]),
            _ => self.ask(Operation::Get, [object, key]),
        }
    }

    pub(super) fn store_property(&mut self, code: &Code, op: &Op) -> Completion {
        let (object, value) = (self.get(op.registers[0]), self.accumulator);
        match self.key(code, op, self.get(op.registers[1]))? {
            Value::Description(_) => {
                let class = object.handle().and_then(|handle| self.closures.get_mut(&handle));
                class.into_iter().for_each(|class| class.fields = value);
            }
            key @ Value::Host(Kind::PrivateName, _) => {
                self.ask(Operation::SetPrivate, [object, key, value])?;
            }
            key => {
                self.ask(Operation::Set, [object, key, value, Value::Boolean(op.is_strict)])?;
            }
        }
        Ok(value)
    }

    pub(super) fn define_property(&mut self, code: &Code, op: &Op) -> Completion {
        const SETS_FUNCTION_NAME: i32 = 1;
        let (object, value) = (self.get(op.registers[0]), self.accumulator);
        let key = self.key(code, op, self.get(op.registers[1]))?;
        if op.numbers[0] & SETS_FUNCTION_NAME != 0 {
            self.ask(Operation::SetFunctionName, [value, key, Value::EMPTY_STRING])?;
        }
        let is_private = key.kind() == Some(Kind::PrivateName);
        let operation = if is_private { Operation::DefinePrivate } else { Operation::Define };
        self.ask(operation, [object, key, value])?;
        Ok(value)
    }

    pub(super) fn test_object(&mut self, code: &Code, op: &Op) -> Completion {
        self.observe(code, op, REACHED);
        let left = self.get(op.registers[0]);
        let operation = match op.opcode {
            Opcode::TestInstanceOf => Operation::InstanceOf,
            _ if left.kind() == Some(Kind::PrivateName) => Operation::HasPrivate,
            _ => Operation::In,
        };
        self.ask(operation, [left, self.accumulator])
    }

    pub(super) fn length_of(&mut self, array: Value) -> Completion<i32> {
        let length = self.string("length");
        Ok(self.ask(Operation::Get, [array, length])?.number().unwrap_or(0.0) as i32)
    }

    /// V8 enumerates an object's map where it can. Here the keys are always an array.
    pub(super) fn for_in(&mut self, code: &Code, op: &Op) -> Completion {
        let (first, second) = (self.get(op.registers[0]), self.get(op.registers[1]));
        match op.opcode {
            Opcode::ForInEnumerate => self.ask(Operation::Keys, [first]),
            Opcode::ForInPrepare => {
                let keys = self.accumulator;
                let state = self.ask(Operation::KeysFeedback, [])?.number().unwrap_or(0.0);
                self.observe(code, op, state as u16);
                let length = self.length_of(keys)?;
                for (slot, value) in (op.list..).zip([keys, keys, Value::Smi(length)]) {
                    self.set(slot, value);
                }
                Ok(keys)
            }
            Opcode::ForInContinue => Ok(Value::Boolean(first != second)),
            Opcode::ForInNext => {
                let key = self.ask(Operation::NextKey, [first, self.get(op.list + 1), second])?;
                if key == Value::Undefined {
                    self.observe(code, op, FOR_IN_ANY);
                }
                Ok(key)
            }
            _ => {
                let next = Value::from_number(first.number().unwrap_or(f64::NAN) + 1.0);
                if !op.has_output {
                    return Ok(next);
                }
                self.set(op.registers[0], next);
                Ok(self.accumulator)
            }
        }
    }

    pub(super) fn get_iterator(&mut self, code: &Code, op: &Op) -> Completion {
        self.observe(code, op, REACHED);
        let iterable = self.get(op.registers[0]);
        let method = match iterable.is_nullish() {
            true => Value::Undefined,
            false => self.ask(Operation::Get, [iterable, Value::ITERATOR])?,
        };
        if !method.is_callable() {
            return Err(self.misused(code, op.registers[0], "iterable"));
        }
        let iterator = self.ask(Operation::Call, [method, iterable])?;
        if !iterator.is_receiver() {
            let message = "Result of the Symbol.iterator method is not an object";
            return Err(self.error(Error::Type, message));
        }
        Ok(iterator)
    }

    /// Leaves the value, and whether the iterator is done, in a pair of registers.
    pub(super) fn for_of_next(&mut self, code: &Code, op: &Op) -> Completion {
        self.observe(code, op, REACHED);
        let (iterator, next) = (self.get(op.registers[0]), self.get(op.registers[1]));
        let result = self.ask(Operation::Call, [next, iterator])?;
        if !result.is_receiver() {
            return Err(self.error(Error::Type, "Iterator result is not an object"));
        }
        let (done, value) = (self.string("done"), self.string("value"));
        let is_done = self.ask(Operation::Get, [result, done])?.is_truthy();
        let value =
            if is_done { Value::Undefined } else { self.ask(Operation::Get, [result, value])? };
        self.set(op.list, value);
        self.set(op.list + 1, Value::Boolean(is_done));
        Ok(self.accumulator)
    }

    pub(super) fn spread(&mut self, iterable: Value) -> Completion {
        self.send_as_precaution();
        self.ask(Operation::Spread, [iterable])
    }
}
