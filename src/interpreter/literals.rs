//! Constants as values, and the objects that literals make from their boilerplates.
//!
//! A listing has numbers and short strings. For any other constant it has only V8's description,
//! and the run stops where one is needed.

use super::code::{Code, Op};
use super::{Abrupt, Completion, Event, Machine, Operation, Value};
use crate::bytecode::{Constant, ConstantId, ObjectBoilerplate, Symbol};

const MOST_ELEMENTS_AT_ONCE: usize = 256;
/// In the flags of `CloneObject`.
const NULL_PROTOTYPE: i32 = 1 << 4;
/// By bit, from the lowest. `l` is V8's own flag for its linear engine.
const REGEXP_FLAGS: &str = "gimyusldv";

impl Machine {
    #[inline(always)]
    pub(super) fn constant(&mut self, code: &Code, id: ConstantId) -> Completion {
        match code.constants.get(id.index()).and_then(|cached| cached.get()) {
            Some(value) => Ok(value),
            None => self.first_use(code, id),
        }
    }

    #[cold]
    fn first_use(&mut self, code: &Code, id: ConstantId) -> Completion {
        let value = match code.constant(id) {
            None | Some(Constant::Described(_)) => return Err(self.lacks(code, id)),
            Some(&Constant::Number(number)) if code.function.constants.is_rounded(id) => {
                self.log.push(&Event::Rounded(number));
                Value::HeapNumber(number)
            }
            Some(
                Constant::Scope(_)
                | Constant::Class(_)
                | Constant::Declarations(_)
                | Constant::Symbol(Symbol::ClassFields),
            ) => Value::Description(id),
            Some(constant) => self.instantiate(constant)?,
        };
        Ok(remember(code, id, value))
    }

    /// Makes a new one, if it is an array or an object.
    pub(super) fn instantiate(&mut self, constant: &Constant) -> Completion {
        Ok(match constant {
            Constant::Smi(small) => Value::Smi(*small),
            Constant::Number(number) => Value::from_number(*number),
            Constant::String(text) | Constant::FoldedString(text) => self.text(text),
            Constant::BigInt(digits) => {
                let digits = self.text(digits);
                self.ask(Operation::NewBigInt, [digits])?
            }
            Constant::Symbol(Symbol::Iterator) => Value::ITERATOR,
            Constant::Symbol(Symbol::AsyncIterator) => Value::ASYNC_ITERATOR,
            Constant::Hole => Value::Hole,
            Constant::Null => Value::Null,
            Constant::Boolean(truth) => Value::Boolean(*truth),
            Constant::Array(array) => self.new_array(&array.elements)?,
            Constant::Object(object) => self.new_object(object)?,
            _ => Value::Undefined,
        })
    }

    pub(super) fn create_literal(&mut self, code: &Code, op: &Op) -> Completion {
        let id = op.constant;
        if let Some(pattern) = code.constants.get(id.index()).and_then(|cached| cached.get()) {
            return self.ask(Operation::Clone, [pattern]);
        }
        match code.constant(id) {
            Some(Constant::Object(object)) if is_flat(object) => {
                let pattern = self.new_object(object)?;
                self.ask(Operation::Clone, [remember(code, id, pattern)])
            }
            Some(literal @ (Constant::Array(_) | Constant::Object(_))) => self.instantiate(literal),
            _ => Err(self.lacks(code, id)),
        }
    }

    fn new_array(&mut self, elements: &[Constant]) -> Completion {
        let is_dense = !elements.contains(&Constant::Hole);
        if is_dense && elements.len() <= MOST_ELEMENTS_AT_ONCE {
            let start = self.stack.len();
            for element in elements {
                let value = self.instantiate(element)?;
                self.stack.push(value);
            }
            return self.ask_with_stack(Operation::NewArray, start);
        }
        let array = self.ask(Operation::NewArray, [])?;
        for (index, element) in (0..).zip(elements).filter(|(_, it)| **it != Constant::Hole) {
            let value = self.instantiate(element)?;
            self.ask(Operation::Define, [array, Value::Smi(index), value])?;
        }
        let length = self.string("length");
        self.ask(Operation::Set, [array, length, Value::Smi(elements.len() as i32)])?;
        Ok(array)
    }

    fn new_object(&mut self, boilerplate: &ObjectBoilerplate) -> Completion {
        let is_bare = Value::Boolean(boilerplate.has_null_prototype);
        let object = self.ask(Operation::NewObject, [is_bare])?;
        for (key, value) in &boilerplate.properties {
            let (key, value) = (self.instantiate(key)?, self.instantiate(value)?);
            self.ask(Operation::Define, [object, key, value])?;
        }
        Ok(object)
    }

    pub(super) fn clone_object(&mut self, op: &Op) -> Completion {
        let is_bare = Value::Boolean(op.numbers[0] & NULL_PROTOTYPE != 0);
        let object = self.ask(Operation::NewObject, [is_bare])?;
        self.ask(Operation::CopyProperties, [object, self.get(op.registers[0])])
    }

    pub(super) fn create_regexp(&mut self, code: &Code, op: &Op) -> Completion {
        let is_set = |&(bit, _): &(usize, char)| op.numbers[0] >> bit & 1 == 1;
        let flags: String = REGEXP_FLAGS.char_indices().filter(is_set).map(|it| it.1).collect();
        let (pattern, flags) = (self.constant(code, op.constant)?, self.string(&flags));
        self.ask(Operation::NewRegExp, [pattern, flags])
    }

    /// Each site has one for the whole run.
    pub(super) fn template_object(&mut self, code: &Code, op: &Op) -> Completion {
        let Some(Constant::Template(strings)) = code.constant(op.constant) else {
            return Err(self.lacks(code, op.constant));
        };
        if let Some(made) = code.constants.get(op.constant.index()).and_then(|it| it.get()) {
            return Ok(made);
        }
        let cooked = strings.iter().map(|it| it.cooked.clone());
        let cooked: Vec<_> =
            cooked.map(|it| it.map_or(Constant::Undefined, Constant::String)).collect();
        let raw: Vec<_> = strings.iter().map(|it| Constant::String(it.raw.clone())).collect();
        let (cooked, raw) = (self.new_array(&cooked)?, self.new_array(&raw)?);
        let made = self.ask(Operation::NewTemplate, [cooked, raw])?;
        Ok(remember(code, op.constant, made))
    }

    pub(super) fn lacks(&mut self, code: &Code, id: ConstantId) -> Abrupt {
        let index = id.raw();
        self.cannot(&match code.constant(id) {
            Some(shown) => {
                format!("the listing does not show what is in constant {index}, {shown}")
            }
            None => format!("the listing does not have constant {index}"),
        })
    }
}

fn remember(code: &Code, id: ConstantId, value: Value) -> Value {
    code.constants.get(id.index()).inspect(|cached| cached.set(Some(value)));
    value
}

/// A shallow copy of it is a whole one.
fn is_flat(object: &ObjectBoilerplate) -> bool {
    let is_nested = |(_, value): &(_, _)| matches!(value, Constant::Array(_) | Constant::Object(_));
    !object.has_null_prototype && !object.properties.iter().any(is_nested)
}
