//! Closures, and calling and constructing them and the host's functions.

use std::rc::Rc;

use super::code::{Code, Layout, Op, Shared};
use super::errors::Error;
use super::feedback::REACHED;
use super::frames::Control;
use super::program::Role;
use super::{Completion, FunctionKey, Kind, Machine, Operation, Value};
use crate::bytecode::{Constant, FunctionId, Opcode};

pub(super) struct Closure {
    pub shared: Rc<Shared>,
    pub context: Value,
    /// For a class, the function that initializes an instance's fields.
    pub fields: Value,
}

impl Machine {
    pub(super) fn closure(&self, value: Value) -> Option<&Closure> {
        match value {
            Value::Host(Kind::Closure, handle) => self.closures.get(&handle),
            _ => None,
        }
    }

    pub(super) fn create_closure(&mut self, code: &Code, op: &Op) -> Completion {
        match code.constant(op.constant) {
            Some(&Constant::Function { id, .. }) if code.function.facts.is_some() => {
                self.inner_closure(code, id)
            }
            _ => Err(self.cannot("the listing does not have the inner function's bytecode")),
        }
    }

    pub(super) fn inner_closure(&mut self, code: &Code, id: FunctionId) -> Completion {
        self.new_closure(FunctionKey { id, ..code.key }, self.get(Layout::CONTEXT))
    }

    pub(super) fn new_closure(&mut self, key: FunctionKey, context: Value) -> Completion {
        let shared = self.shared(key);
        let kind = match shared.signature.role {
            Role::Ordinary => 0,
            Role::Method => 1,
            Role::Class { .. } => 2,
            Role::Generator => 3,
            Role::Async => 4,
            Role::AsyncGenerator => 5,
        };
        let length = Value::Smi(shared.signature.length as i32);
        let value = self.ask(Operation::NewFunction, [Value::Smi(kind), shared.name, length])?;
        if let Some(handle) = value.handle() {
            self.closures.insert(handle, Closure { shared, context, fields: Value::Undefined });
        }
        Ok(value)
    }

    pub(super) fn source_text(&mut self, closure: Value) -> Completion {
        let text = self.closure(closure).map(|it| self.program.source_text(it.shared.key));
        Ok(self.text(&text.unwrap_or_default()))
    }

    pub(super) fn call_instruction(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        use Opcode::*;
        self.observe(code, op, REACHED);
        let (call, callee) = (self.stack.len(), self.get(op.registers[0]));
        self.stack.push(callee);
        let (singles, has_receiver) = match op.opcode {
            CallProperty0 => (1, true),
            CallProperty1 => (2, true),
            CallProperty2 => (3, true),
            CallUndefinedReceiver1 => (1, false),
            CallUndefinedReceiver2 => (2, false),
            CallUndefinedReceiver | CallUndefinedReceiver0 => (0, false),
            _ => (0, op.count > 0),
        };
        if !has_receiver {
            self.stack.push(Value::Undefined);
        }
        for &slot in &op.registers[1..=singles] {
            self.stack.push(self.get(slot));
        }
        self.push_list(op, op.opcode == CallWithSpread && op.count > 1)?;
        if !callee.is_callable() {
            return Err(self.misused(code, op.registers[0], "a function"));
        }
        self.call(call)
    }

    pub(super) fn construct_instruction(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        self.observe(code, op, REACHED);
        let (call, callee) = (self.stack.len(), self.get(op.registers[0]));
        self.stack.extend([callee, self.accumulator]);
        if op.opcode == Opcode::ConstructForwardAllArgs {
            self.stack.extend_from_within(self.passed());
        }
        self.push_list(op, op.opcode == Opcode::ConstructWithSpread && op.count > 0)?;
        if callee.kind() != Some(Kind::Builtin) && !self.is_constructor(callee)? {
            return Err(self.misused(code, op.registers[0], "a constructor"));
        }
        self.construct(call)
    }

    fn push_list(&mut self, op: &Op, spreads_last: bool) -> Completion<()> {
        let first = self.base + op.list as usize;
        let end = first + op.count as usize - usize::from(spreads_last);
        if end > first {
            self.stack.extend_from_within(first..end);
        }
        if spreads_last {
            let array = self.spread(self.stack[end])?;
            self.push_elements(array)?;
        }
        Ok(())
    }

    /// Of anything that `apply` takes.
    pub(super) fn push_elements(&mut self, array_like: Value) -> Completion<()> {
        let array = self.ask(Operation::ArgumentList, [array_like])?;
        for index in 0..self.length_of(array)? {
            let element = self.ask(Operation::Get, [array, Value::Smi(index)])?;
            self.stack.push(element);
        }
        Ok(())
    }

    /// The stack holds a callee, a receiver and arguments from `call` on.
    pub(super) fn call(&mut self, call: usize) -> Completion<Control> {
        // Left to the host, these two would make every recursion through them use its stack.
        let (callee, receiver) = (self.stack[call], self.stack[call + 1]);
        if receiver.kind() == Some(Kind::Closure) && callee.kind() == Some(Kind::Builtin) {
            if callee == Value::FUNCTION_CALL {
                self.stack.remove(call);
                self.stack.resize(self.stack.len().max(call + 2), Value::Undefined);
            } else if callee == Value::FUNCTION_APPLY {
                self.stack.remove(call);
                let list = self.stack.get(call + 2).copied().filter(|list| !list.is_nullish());
                self.stack.resize(call + 2, Value::Undefined);
                list.map_or(Ok(()), |list| self.push_elements(list))?;
            }
        }
        if self.stack[call].kind() == Some(Kind::Closure) {
            self.enter_call(call)?;
            return Ok(Control::Entered);
        }
        self.leave_to_host(Operation::Call, call)
    }

    /// The stack holds a constructor, `new.target` and arguments from `call` on.
    pub(super) fn construct(&mut self, call: usize) -> Completion<Control> {
        let callee = self.stack[call];
        if callee.kind() == Some(Kind::Closure) && self.is_constructor(callee)? {
            let new_target = self.stack[call + 1];
            self.enter_construct(call, new_target, None)?;
            return Ok(Control::Entered);
        }
        self.leave_to_host(Operation::Construct, call)
    }

    fn leave_to_host(&mut self, operation: Operation, call: usize) -> Completion<Control> {
        self.send_as_precaution();
        self.accumulator = self.ask_with_stack(operation, call)?;
        Ok(Control::Next)
    }

    /// With a `new_target`, the receiver is the instance, if the host has made one.
    pub(super) fn call_from_host(
        &mut self,
        callee: Value,
        receiver: Value,
        new_target: Value,
        arguments: &[Value],
    ) -> Completion {
        self.nested(|machine| {
            let call = machine.stack.len();
            machine.stack.extend([callee, receiver]);
            machine.stack.extend_from_slice(arguments);
            match new_target {
                Value::Undefined => machine.enter_call(call),
                _ => machine.enter_construct(
                    call,
                    new_target,
                    Some(receiver).filter(|it| it.is_receiver()),
                ),
            }
        })
    }

    fn enter_call(&mut self, call: usize) -> Completion<()> {
        let (shared, context) = self.callee(call)?;
        if let Role::Class { .. } = shared.signature.role {
            let name = &shared.signature.name;
            let message = format!("Class constructor {name} cannot be invoked without 'new'");
            return Err(self.error(Error::Type, &message));
        }
        let receiver = self.stack[call + 1];
        if shared.signature.is_sloppy && !receiver.is_receiver() {
            self.stack[call + 1] = match receiver.is_nullish() {
                true => self.global,
                false => self.ask(Operation::ToObject, [receiver])?,
            };
        }
        self.push_frame(self.code_of(&shared), call, context, Value::Undefined, None)
    }

    fn enter_construct(
        &mut self,
        call: usize,
        new_target: Value,
        instance: Option<Value>,
    ) -> Completion<()> {
        let (shared, context) = self.callee(call)?;
        let instance = match (shared.signature.role, instance) {
            (Role::Class { is_derived: true, .. }, _) => Value::Hole,
            (_, Some(instance)) => instance,
            (_, None) => self.ask(Operation::NewInstance, [new_target])?,
        };
        self.stack[call + 1] = instance;
        self.push_frame(self.code_of(&shared), call, context, new_target, Some(instance))
    }

    fn callee(&mut self, call: usize) -> Completion<(Rc<Shared>, Value)> {
        let found = self.closure(self.stack[call]).map(|it| (it.shared.clone(), it.context));
        found.ok_or_else(|| self.cannot("the host called a closure that does not exist"))
    }

    pub(super) fn is_constructor(&mut self, value: Value) -> Completion<bool> {
        Ok(match self.closure(value).map(|closure| closure.shared.signature.role) {
            Some(role) => matches!(role, Role::Ordinary | Role::Class { .. }),
            None => value.is_callable() && self.ask(Operation::IsConstructor, [value])?.is_truthy(),
        })
    }

    pub(super) fn create_arguments(&mut self, code: &Code, op: &Op) -> Completion {
        let mut passed = self.passed();
        let operation = match op.opcode {
            Opcode::CreateUnmappedArguments => Operation::NewArguments,
            Opcode::CreateMappedArguments => return self.mapped_arguments(code),
            _ => {
                passed.start = passed.end.min(passed.start + code.layout.parameters as usize - 1);
                Operation::NewArray
            }
        };
        let start = self.stack.len();
        self.stack.extend_from_within(passed);
        self.ask_with_stack(operation, start)
    }
}
