//! Variables that are found by name: globals, and whatever a `with` might shadow.

use super::code::{Code, Layout, Op};
use super::contexts::{Context, Extension, HEADER, Place};
use super::errors::Error;
use super::{Completion, Machine, Operation, Value};
use crate::bytecode::{Binding, Opcode};

enum Found {
    Slot(Place),
    With(Value),
    Global,
}

impl Machine {
    pub(super) fn load_global(&mut self, code: &Code, op: &Op, in_typeof: bool) -> Completion {
        let name = self.constant(code, op.constant)?;
        self.read_found(self.lexical(name), name, in_typeof)
    }

    pub(super) fn store_global(&mut self, code: &Code, op: &Op) -> Completion {
        let name = self.constant(code, op.constant)?;
        self.assign_found(self.lexical(name), name, op.is_strict)
    }

    pub(super) fn lookup(&mut self, code: &Code, op: &Op) -> Completion {
        const STRICT: i32 = 1;
        const HOISTS_FUNCTION: i32 = 2;
        let name = self.constant(code, op.constant)?;
        let flags = op.numbers[0];
        let found =
            self.find(name, op.opcode == Opcode::StaLookupSlot && flags & HOISTS_FUNCTION != 0)?;
        match op.opcode {
            Opcode::StaLookupSlot => self.assign_found(found, name, flags & STRICT != 0),
            opcode => self.read_found(found, name, opcode == Opcode::LdaLookupSlotInsideTypeof),
        }
    }

    /// The function, and the receiver that a `with` gives it.
    pub(super) fn lookup_for_call(&mut self, name: Value) -> Completion<(Value, Value)> {
        let found = self.find(name, false)?;
        let receiver = if let Found::With(object) = found { object } else { Value::Undefined };
        Ok((self.read_found(found, name, false)?, receiver))
    }

    pub(super) fn delete_variable(&mut self, name: Value) -> Completion {
        let object = match self.find(name, false)? {
            Found::Slot(_) => return Ok(Value::Boolean(false)),
            Found::With(object) => object,
            Found::Global => self.global,
        };
        self.ask(Operation::Delete, [object, name])
    }

    fn find(&mut self, name: Value, only_vars: bool) -> Completion<Found> {
        let text = self.spelling(name);
        let mut next = Some(self.context_in(Layout::CONTEXT)?);
        while let Some(context) = next {
            let Context { outer, extension, length, .. } = self.contexts.all[context];
            let scope = self.contexts.scope(context);
            let is_wanted = |binding| !only_vars || binding == Binding::Var;
            let mut slots = scope.iter().flat_map(|scope| &scope.slots);
            if let Some(slot) = slots.find(|slot| slot.name == text && is_wanted(slot.binding)) {
                return Ok(Found::Slot(Place {
                    context,
                    index: slot.index,
                    binding: slot.binding,
                }));
            }
            match extension {
                Extension::With(_) if only_vars => {}
                Extension::With(object) => {
                    let has = self.ask(Operation::HasBinding, [object.into(), name])?;
                    if has.is_truthy() {
                        return Ok(Found::With(object.into()));
                    }
                }
                _ if scope.is_none() && length > HEADER => {
                    return Err(self.cannot("the listing does not name its contexts' variables"));
                }
                _ => {}
            }
            next = outer;
        }
        Ok(self.lexical(name))
    }

    fn lexical(&self, name: Value) -> Found {
        let place = name.handle().and_then(|name| self.contexts.lexicals.get(&name));
        place.map_or(Found::Global, |&place| Found::Slot(place))
    }

    fn read_found(&mut self, found: Found, name: Value, in_typeof: bool) -> Completion {
        match found {
            Found::With(object) => self.ask(Operation::Get, [object, name]),
            Found::Global => self.ask(Operation::LoadGlobal, [name, Value::Boolean(in_typeof)]),
            Found::Slot(Place { context, index, .. }) => match self.read_slot(context, index)? {
                Value::Hole => Err(self.uninitialized(self.spelling(name).as_str())),
                value => Ok(value),
            },
        }
    }

    fn assign_found(&mut self, found: Found, name: Value, is_strict: bool) -> Completion {
        let (value, strict) = (self.accumulator, Value::Boolean(is_strict));
        match found {
            Found::With(object) => self.ask(Operation::Set, [object, name, value, strict])?,
            Found::Global => self.ask(Operation::StoreGlobal, [name, value, strict])?,
            Found::Slot(place) => {
                self.read_found(Found::Slot(place), name, false)?;
                match place.binding {
                    Binding::FunctionName if !is_strict => value,
                    Binding::FunctionName | Binding::Const => {
                        return Err(self.error(Error::Type, "Assignment to constant variable."));
                    }
                    _ => self.assign_slot(place.context, place.index, value)?,
                }
            }
        };
        Ok(value)
    }
}
