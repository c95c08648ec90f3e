//! Suspending a frame and resuming it: generators, async functions and modules.
//!
//! As in V8, resuming calls the function again with the generator in its `new.target` register.
//! Its first instruction then jumps to where it left off, and the next restores its registers.

use super::code::{Code, Layout, Op};
use super::errors::Error;
use super::frames::Control;
use super::program::Role;
use super::{Completion, Machine, Operation, Value};

/// V8's resume modes.
pub(super) const NEXT: u32 = 0;
const RETURN: u32 = 1;

pub(super) struct Generator {
    closure: Value,
    receiver: Value,
    context: Value,
    state: State,
    /// The parameters, and then the registers that were live.
    saved: Vec<Value>,
    pub mode: u32,
    input: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// At the suspend with this id.
    Suspended(i32),
    Running,
    Closed,
}

impl Machine {
    pub(super) fn new_generator(&mut self, closure: Value, receiver: Value) -> Completion {
        let object = match self.role_of(closure) {
            Some(Role::Async) => self.ask(Operation::NewAsyncFunction, [])?,
            role => {
                let is_async = Value::Boolean(role == Some(Role::AsyncGenerator));
                self.ask(Operation::NewGenerator, [closure, is_async])?
            }
        };
        let generator = Generator {
            closure,
            receiver,
            context: Value::Undefined,
            state: State::Running,
            saved: Vec::new(),
            mode: NEXT,
            input: Value::Undefined,
        };
        self.generators.extend(object.handle().map(|handle| (handle, generator)));
        Ok(object)
    }

    fn role_of(&self, closure: Value) -> Option<Role> {
        self.closure(closure).map(|closure| closure.shared.signature.role)
    }

    pub(super) fn generator(&mut self, object: Value) -> Completion<&mut Generator> {
        match object.handle().filter(|handle| self.generators.contains_key(handle)) {
            Some(handle) => Ok(self.generators.get_mut(&handle).expect("it was just found")),
            None => Err(self.cannot("it needs a generator, and was given something else")),
        }
    }

    pub(super) fn switch_on_generator(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        let object = self.get(op.registers[0]);
        if object == Value::Undefined {
            return Ok(Control::Next);
        }
        let generator = self.generator(object)?;
        let (state, context) = (generator.state, generator.context);
        generator.state = State::Running;
        self.set(Layout::CONTEXT, context);
        Ok(match state {
            State::Suspended(id) => self.switch(code, Value::Smi(id)),
            _ => Control::Next,
        })
    }

    pub(super) fn suspend(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        let (object, context) = (self.get(op.registers[0]), self.get(Layout::CONTEXT));
        let mut saved = std::mem::take(&mut self.generator(object)?.saved);
        let parameters = Layout::RECEIVER + 1..code.layout.first_local();
        saved.clear();
        saved.extend(parameters.chain(op.list..op.list + op.count).map(|slot| self.get(slot)));
        let generator = self.generator(object)?;
        (generator.saved, generator.context) = (saved, context);
        generator.state = State::Suspended(op.numbers[0]);
        Ok(Control::Leave)
    }

    pub(super) fn restore(&mut self, code: &Code, op: &Op) -> Completion {
        let generator = self.generator(self.get(op.registers[0]))?;
        let (saved, input) = (std::mem::take(&mut generator.saved), generator.input);
        let registers = saved.iter().skip(code.layout.parameters as usize - 1);
        for (slot, &value) in (op.list..op.list + op.count).zip(registers) {
            self.set(slot, value);
        }
        Ok(input)
    }

    pub(super) fn close(&mut self, object: Value) -> Completion {
        self.generator(object)?.state = State::Closed;
        Ok(Value::Undefined)
    }

    /// Gives what it returned or suspended with, and whether it has ended.
    pub(super) fn resume(
        &mut self,
        object: Value,
        mode: u32,
        input: Value,
    ) -> Completion<(Value, bool)> {
        let generator = self.generator(object)?;
        (generator.mode, generator.input) = (mode, input);
        let (closure, receiver, context) =
            (generator.closure, generator.receiver, generator.context);
        let Some(code) = self.closure(closure).map(|it| self.code_of(&it.shared)) else {
            return Err(self.cannot("the generator has no function"));
        };
        let result = self.nested(|machine| {
            let call = machine.stack.len();
            machine.stack.extend([closure, receiver]);
            let saved = object.handle().map_or(&[][..], |it| &machine.generators[&it].saved);
            machine.stack.extend(saved.iter().take(code.layout.parameters as usize - 1));
            machine.push_frame(code, call, context, object, None)
        });
        let generator = self.generator(object)?;
        let has_ended = result.is_err() || !matches!(generator.state, State::Suspended(_));
        if has_ended {
            (generator.state, generator.saved) = (State::Closed, Vec::new());
        }
        Ok((result?, has_ended))
    }

    pub(super) fn resume_async(&mut self, object: Value, mode: u32, input: Value) -> Completion {
        Ok(Value::Boolean(self.resume(object, mode, input)?.1))
    }

    /// `next`, `return` or `throw`, of a generator that is not async.
    pub(super) fn step_generator(&mut self, object: Value, mode: u32, input: Value) -> Completion {
        let generator = object.handle().and_then(|handle| self.generators.get(&handle));
        let generator = generator.filter(|it| self.role_of(it.closure) == Some(Role::Generator));
        let last = match (generator.map(|generator| generator.state), mode) {
            (None, _) => {
                return Err(
                    self.error(Error::Type, "A generator's method was called on something else")
                );
            }
            (Some(State::Running), _) => {
                return Err(self.error(Error::Type, "Generator is already running"));
            }
            (Some(State::Closed), NEXT) => Value::Undefined,
            (Some(State::Closed), RETURN) => input,
            (Some(State::Closed), _) => return Err(self.throw(input)),
            (Some(State::Suspended(_)), _) => match self.resume(object, mode, input)? {
                (yielded, false) => return Ok(yielded),
                (returned, true) => returned,
            },
        };
        self.ask(Operation::IteratorResult, [last, Value::Boolean(true)])
    }
}
