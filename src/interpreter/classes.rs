//! Defining a class, and finding the constructor that `super(…)` must run.

use super::code::Code;
use super::program::Role;
use super::{Completion, Machine, Operation, Value};
use crate::bytecode::{ClassMemberKind, Constant};

impl Machine {
    /// V8's `Runtime_DefineClass`. It gives the prototype.
    pub(super) fn define_class(&mut self, code: &Code, arguments: &[Value]) -> Completion {
        let &[Value::Description(id), class, parent, ref rest @ ..] = arguments else {
            return Err(self.cannot("it needs a class's boilerplate, and was given something else"));
        };
        let Some(Constant::Class(members)) = code.constant(id) else {
            return Err(self.lacks(code, id));
        };
        let is_derived = Value::Boolean(parent != Value::Hole);
        let prototype = self.ask(Operation::Inherit, [class, is_derived, parent])?;
        let mut rest = rest.iter().copied();
        let mut next = || rest.next().unwrap_or(Value::Undefined);
        for member in members.iter() {
            let key = match &member.key {
                Some(key) => self.instantiate(key)?,
                None => next(),
            };
            let (prefix, function) = match member.kind {
                ClassMemberKind::Field => continue,
                ClassMemberKind::Method => ("", next()),
                ClassMemberKind::Getter => ("get ", next()),
                ClassMemberKind::Setter => ("set ", next()),
            };
            self.name_function(function, key, prefix)?;
            let (home, none) = (if member.is_static { class } else { prototype }, Value::Null);
            let hidden = Value::Boolean(false);
            match member.kind {
                ClassMemberKind::Getter => {
                    self.ask(Operation::DefineAccessor, [home, key, function, none, hidden])?
                }
                ClassMemberKind::Setter => {
                    self.ask(Operation::DefineAccessor, [home, key, none, function, hidden])?
                }
                _ => self.ask(Operation::DefineMethod, [home, key, function])?,
            };
        }
        Ok(prototype)
    }

    /// Names a function after its key, unless the parser could.
    pub(super) fn name_function(
        &mut self,
        function: Value,
        key: Value,
        prefix: &str,
    ) -> Completion {
        if self.closure(function).is_none_or(|it| it.shared.name != Value::EMPTY_STRING) {
            return Ok(function);
        }
        let prefix = self.string(prefix);
        self.ask(Operation::SetFunctionName, [function, key, prefix])
    }

    /// Goes up from `class` past the constructors that would only pass their arguments on. Gives
    /// true and the instance if it reaches the base that way, and else the one that must run.
    pub(super) fn skip_constructors(
        &mut self,
        mut class: Value,
        new_target: Value,
    ) -> Completion<(bool, Value)> {
        loop {
            class = self.ask(Operation::GetPrototype, [class])?;
            match self.closure(class).map(|closure| closure.shared.signature.role) {
                Some(Role::Class { is_skippable: true, is_derived: true }) => {}
                Some(Role::Class { is_skippable: true, is_derived: false }) => {
                    return Ok((true, self.ask(Operation::NewInstance, [new_target])?));
                }
                _ => return Ok((false, class)),
            }
        }
    }
}
