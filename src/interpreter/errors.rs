//! The errors that bytecodes throw, in V8's words, and the reasons that a run cannot go on.

use super::code::Code;
use super::{Abrupt, Completion, Machine, Operation, Stop, Value};
use crate::bytecode::{InstructionId, Opcode, Register};
use crate::javascript::generator::Message;

/// In the order of the host's constructors.
#[derive(Clone, Copy)]
pub(super) enum Error {
    Type,
    Reference,
    Range,
    Syntax,
    Plain,
}

const UNNAMED: &str = "(intermediate value)";
const LONGEST_PATH: u32 = 8;

impl Machine {
    pub(super) fn throw(&mut self, exception: Value) -> Abrupt {
        self.exception = exception;
        Abrupt::Thrown
    }

    #[cold]
    pub(super) fn error(&mut self, kind: Error, message: &str) -> Abrupt {
        self.new_error(kind, message).map_or_else(|abrupt| abrupt, |error| self.throw(error))
    }

    fn new_error(&mut self, kind: Error, message: &str) -> Completion {
        let message = self.string(message);
        self.ask(Operation::NewError, [Value::Smi(kind as i32), message])
    }

    /// From the number of one of V8's message templates.
    pub(super) fn templated_error(
        &mut self,
        code: &Code,
        kind: Error,
        template: Value,
        argument: Value,
    ) -> Completion {
        let id = template.number().unwrap_or(0.0) as i32;
        let name = self.spelling(argument);
        let message = match Message::from_id(id, code.function.version) {
            Some(Message::InOperatorOnPrimitive) => {
                format!("Cannot use 'in' operator to search for '{name}' in a primitive")
            }
            Some(Message::WrongStaticReceiver) => format!("Receiver must be class {name}"),
            Some(Message::PrivateMethodWritten) => {
                format!("Private method '{name}' is not writable")
            }
            Some(Message::NoPrivateGetter) => format!("'{name}' was defined without a getter"),
            Some(Message::NoPrivateSetter) => format!("'{name}' was defined without a setter"),
            None => format!("V8's message {id}, about {name}"),
        };
        self.new_error(kind, &message)
    }

    pub(super) fn uninitialized(&mut self, name: &str) -> Abrupt {
        self.error(Error::Reference, &format!("Cannot access '{name}' before initialization"))
    }

    /// `o.f is not a function`, for the value in a register.
    #[cold]
    pub(super) fn misused(&mut self, code: &Code, slot: u32, expected: &str) -> Abrupt {
        let name = source_of(code, self.at, code.layout.register(slot), LONGEST_PATH);
        let name = name.as_deref().unwrap_or(UNNAMED);
        self.error(Error::Type, &format!("{name} is not {expected}"))
    }

    /// Ends the run at this instruction.
    #[cold]
    pub(super) fn cannot(&mut self, reason: &str) -> Abrupt {
        let place = self.frames.last().map(|frame| {
            let (function, id) = (&frame.code.function, InstructionId::from_raw(self.at));
            format!("{} at offset {}: ", function.instruction_text(id), function.offset_of(id))
        });
        self.halt(Stop::Cannot(format!("{}{reason}", place.unwrap_or_default())))
    }
}

/// How the source names what `register` holds before the instruction at `before`. V8 parses the
/// function again for this. The instructions that loaded it say the same for the usual callees.
fn source_of(code: &Code, before: u32, register: Register, budget: u32) -> Option<String> {
    let function = &code.function;
    let facts = function.facts.as_deref();
    if let Some(variable) = facts.and_then(|facts| facts.variable_in(register)) {
        return Some(variable.name.to_string());
    } else if register == Register::RECEIVER {
        return Some("this".to_owned());
    } else if register.parameter_index().is_some() {
        return Some(register.to_string());
    }
    let at =
        (0..before).rev().find(|&at| code.instruction(at).writes().any(|it| it == register))?;
    let instruction = code.instruction(at);
    let of = |register| source_of(code, at, register, budget.checked_sub(1)?);
    let constant = || Some(code.constant(instruction.constant()?)?.brief());
    match instruction.opcode() {
        Opcode::Star => of(Register::ACCUMULATOR),
        Opcode::Ldar | Opcode::Mov => of(instruction.register(0)),
        Opcode::LdaGlobal | Opcode::LdaLookupSlot | Opcode::LdaLookupGlobalSlot => constant(),
        Opcode::LdaUndefined => Some("undefined".to_owned()),
        Opcode::LdaNull => Some("null".to_owned()),
        Opcode::GetNamedProperty => Some(format!(
            "{}.{}",
            of(instruction.register(0)).as_deref().unwrap_or(UNNAMED),
            constant()?
        )),
        _ => Some(facts?.variables.get(instruction.origin.variable? as usize)?.name.to_string()),
    }
}
