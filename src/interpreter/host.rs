//! The one boundary with the engine that has the objects, and its two directions.

use smallvec::SmallVec;

use super::{Abrupt, Completion, ContextId, Event, Limit, Machine, Refusal, Value, Word};
use crate::bytecode::Text;

pub trait Host {
    /// The result, or what was thrown, replaces the first of `words`. The operands are the first
    /// `count`. Until it returns, the host may call [`Machine::serve`].
    fn perform(
        &self,
        machine: &mut Machine,
        operation: Operation,
        words: &mut [Word],
        count: usize,
    ) -> Status;

    fn string(&self, machine: &mut Machine, units: &[u16]) -> Word;

    /// Takes the next piece of the log.
    fn send(&self, piece: &[u8]);

    /// In milliseconds.
    fn now(&self) -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Returned,
    Threw,
    Halted,
}

macro_rules! operations {
    ($($name:ident)*) => {
        /// What a host can do. Each is a function of the same name in host/realm.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation { $($name),* }

        impl Operation {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
            /// The same as a type, which a host can be checked against.
            #[allow(dead_code, reason = "only the bindings generator reads it")]
            #[allow(dead_code, reason = "in wasm, only the bindings' types hold it")]
            pub const DECLARATION: &str =
                concat!("export type Operation =", $(" | \"", stringify!($name), "\"",)* ";");
        }
    };
}

operations! {
    Add Subtract Multiply Divide Remainder Power Or Xor And ShiftLeft ShiftRight ShiftRightLogical
    Increment Decrement Negate Not
    Equal StrictEqual Less Greater LessOrEqual GreaterOrEqual InstanceOf In
    ToNumber ToNumeric ToString ToName ToObject
    Get Set Define Delete GetSuper SetSuper DefineAccessor DefineMethod GetPrototype SetPrototype
    CopyProperties HasBinding Keys KeysFeedback NextKey
    NewPrivateName GetPrivate SetPrivate DefinePrivate HasPrivate
    NewArray NewObject Clone NewBigInt NewRegExp NewTemplate NewError IteratorResult Spread
    NewFunction SetFunctionName Inherit NewInstance IsConstructor Call Construct ArgumentList
    NewArguments NewMappedArguments StoreArgument
    Global LoadGlobal StoreGlobal DeclareGlobal NewRequire
    NewGenerator NewAsyncFunction Await AwaitAndYield Resolve Reject Follow Import AsyncFromSync
    NewDisposables AddDisposable Dispose DisposalFailed
    Show
}

/// What a host can ask, with the values that it passes. host/protocol.ts numbers them alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Runs the file, or the next call. Gives false if nothing was left.
    Advance,
    /// Whether the host's stack ran out.
    Finish,
    /// A closure, a receiver, `new.target`, and the arguments.
    Call,
    /// A generator, a resume mode and a value, as `next`, `return` and `throw` pass them.
    ResumeGenerator,
    /// The same for an async function or generator. Gives whether it has ended.
    ResumeAsync,
    /// A context, a slot and a value that was stored through `arguments`.
    StoreParameter,
    SourceText,
    /// A value, and whether the promise that was being followed is fulfilled with it.
    Settled,
    /// A [`Refusal`]. Gives its message.
    Refused,
    /// A value, or else the text.
    Print,
    EndLine,
    /// These three are passed on as the [`Event`]s of the same names.
    Text,
    Outline,
    Entry,
}

impl Request {
    pub const ALL: [Self; 14] = {
        use Request::*;
        [
            Advance,
            Finish,
            Call,
            ResumeGenerator,
            ResumeAsync,
            StoreParameter,
            SourceText,
            Settled,
            Refused,
            Print,
            EndLine,
            Text,
            Outline,
            Entry,
        ]
    };
}

impl Machine {
    pub fn serve(&mut self, request: Request, values: &[Value], text: String) -> (Status, Value) {
        if self.budget.is_halted && request != Request::Finish {
            return (Status::Halted, Value::Undefined);
        }
        match self.answer(request, values, text) {
            Ok(value) => (Status::Returned, value),
            Err(Abrupt::Thrown) => (Status::Threw, self.exception),
            Err(Abrupt::Halted) => (Status::Halted, Value::Undefined),
        }
    }

    fn answer(&mut self, request: Request, values: &[Value], text: String) -> Completion {
        let value = |index: usize| values.get(index).copied().unwrap_or(Value::Undefined);
        let number = |index| value(index).number().unwrap_or(0.0) as u32;
        match request {
            Request::Advance => return self.advance().map(Value::Boolean),
            Request::Finish => {
                self.finish(value(0).is_truthy());
                return Ok(Value::Undefined);
            }
            Request::Call => {
                let arguments = values.get(3..).unwrap_or_default();
                return self.call_from_host(value(0), value(1), value(2), arguments);
            }
            Request::ResumeGenerator => return self.step_generator(value(0), number(1), value(2)),
            Request::ResumeAsync => return self.resume_async(value(0), number(1), value(2)),
            Request::StoreParameter => {
                self.write_slot(ContextId::from_raw(number(0)), number(1), value(2))?;
            }
            Request::SourceText => return self.source_text(value(0)),
            Request::Settled => self.settle(value(0), value(1).is_truthy())?,
            Request::Refused => {
                let refusal = Refusal::ALL[number(0) as usize % Refusal::ALL.len()];
                self.log.refuse(refusal);
                return Ok(self.string(refusal.message()));
            }
            Request::Print if values.is_empty() => self.print(Event::PrintText(text))?,
            Request::Print => self.print(Event::PrintValue(value(0)))?,
            Request::EndLine => self.print(Event::EndLine)?,
            Request::Text => {
                let like = value(2).number().map(|handle| super::Handle(handle as u32));
                self.log.push(&Event::Text { of: value(0), length: number(1), text, like });
            }
            Request::Outline => self.log.push(&Event::Outline {
                of: value(0),
                shape: number(1) as u8,
                count: number(2) as u8,
                size: number(3),
                label: value(4),
            }),
            Request::Entry => self.log.push(&Event::Entry {
                of: value(0),
                position: number(1) as u8,
                kind: number(2) as u8,
                key: value(3),
                value: value(4),
            }),
        }
        self.check_recording()?;
        Ok(Value::Undefined)
    }

    /// Has the host do something.
    pub(super) fn ask<const N: usize>(
        &mut self,
        operation: Operation,
        operands: [Value; N],
    ) -> Completion {
        let mut words = [Word::from(Value::Undefined); 5];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = operand.into();
        }
        self.perform(operation, &mut words, N)
    }

    /// The same, for operands that are on the stack from `start` on. It pops them.
    pub(super) fn ask_with_stack(&mut self, operation: Operation, start: usize) -> Completion {
        let count = self.stack.len() - start;
        let mut words = SmallVec::<[Word; 8]>::from_elem(Value::Undefined.into(), count.max(1));
        for (word, &operand) in words.iter_mut().zip(&self.stack[start..]) {
            *word = operand.into();
        }
        self.stack.truncate(start);
        self.perform(operation, &mut words, count)
    }

    fn perform(&mut self, operation: Operation, words: &mut [Word], count: usize) -> Completion {
        let status = self.host.clone().perform(self, operation, words, count);
        let result = Value::from(words[0]);
        match status {
            _ if self.budget.is_halted => Err(Abrupt::Halted),
            Status::Returned => {
                self.budget.count_handle(result);
                Ok(result)
            }
            Status::Threw => Err(self.throw(result)),
            Status::Halted => Err(self.exceed(Limit::HostStack)),
        }
    }

    pub(super) fn text(&mut self, text: &Text) -> Value {
        if let Some(&known) = self.strings.get(text) {
            return known;
        }
        let value = Value::from(self.host.clone().string(self, &text.units()));
        self.strings.insert(text.clone(), value);
        self.spellings.extend(value.handle().map(|handle| (handle, text.clone())));
        value
    }

    /// Of a string that came from [`Self::text`].
    pub(super) fn spelling(&self, string: Value) -> Text {
        string.handle().and_then(|it| self.spellings.get(&it)).cloned().unwrap_or_default()
    }

    pub(super) fn string(&mut self, text: &str) -> Value {
        self.text(&text.into())
    }
}
