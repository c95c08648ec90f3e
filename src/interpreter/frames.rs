//! The stack of frames, and the loop that runs the top one.
//!
//! A call pushes its callee, receiver and arguments, and the new frame lies just above them. They
//! stay as they were passed, for `arguments` and rest parameters.

use std::rc::Rc;

use super::code::{Code, Layout};
use super::errors::Error;
use super::limits::{MOST_FRAMES, MOST_STACK_VALUES};
use super::{Abrupt, Completion, Event, Machine, Progress, Value};

pub(super) struct Frame {
    pub code: Rc<Code>,
    /// Where its callee is in the stack, with the receiver and the arguments above.
    pub call: usize,
    base: usize,
    /// The instruction that is waiting for a callee.
    at: u32,
    /// That instruction has had its first step.
    is_calling: bool,
    /// For `new`, what it gives unless it returns an object. A derived class has the hole.
    pub instance: Option<Value>,
}

/// Where control goes after an instruction.
#[derive(Clone, Copy)]
pub(super) enum Control {
    Next,
    Jump(u32),
    /// Into the frame that it pushed.
    Entered,
    /// Out of the frame, with the accumulator.
    Leave,
}

impl Machine {
    #[inline(always)]
    pub(super) fn get(&self, slot: u32) -> Value {
        self.stack[self.base + slot as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: u32, value: Value) {
        self.stack[self.base + slot as usize] = value;
        if self.log.records {
            self.log_register(slot, value);
        }
    }

    pub(super) fn frame(&self) -> &Frame {
        self.frames.last().expect("a function is running")
    }

    /// The arguments that the running function was passed.
    pub(super) fn passed(&self) -> std::ops::Range<usize> {
        self.frame().call + 2..self.base
    }

    /// The stack holds a callee, a receiver and arguments from `call` on.
    pub(super) fn push_frame(
        &mut self,
        code: Rc<Code>,
        call: usize,
        context: Value,
        new_target: Value,
        instance: Option<Value>,
    ) -> Completion<()> {
        let (base, layout) = (self.stack.len(), code.layout);
        if self.frames.len() >= MOST_FRAMES || base + layout.size() as usize > MOST_STACK_VALUES {
            return Err(self.overflow());
        }
        self.suspend_caller();
        self.stack.push(context);
        self.stack.extend_from_within(call..base.min(call + 1 + layout.parameters as usize));
        self.stack.resize(base + layout.size() as usize, Value::Undefined);
        if let Some(slot) = code.new_target {
            self.stack[base + slot as usize] = new_target;
        }
        (self.base, self.at, self.accumulator) = (base, 0, Value::Undefined);
        if self.log.records {
            self.log.push(&Event::Enter(code.key));
            for (slot, &value) in (0..).zip(&self.stack[base..]) {
                if value != Value::Undefined {
                    self.log.push(&Event::Register { slot, value });
                }
            }
            self.record(Progress::Entered);
        }
        self.frames.push(Frame { code, call, base, at: 0, is_calling: false, instance });
        Ok(())
    }

    fn suspend_caller(&mut self) {
        let Some(caller) = self.frames.last_mut() else { return };
        caller.at = self.at;
        if self.log.records && !std::mem::replace(&mut caller.is_calling, true) {
            self.log_step(Progress::Calling);
        }
    }

    fn pop_frame(&mut self) -> Frame {
        let frame = self.frames.pop().expect("a function is running");
        self.stack.truncate(frame.call);
        if let Some(caller) = self.frames.last() {
            (self.base, self.at) = (caller.base, caller.at);
        }
        frame
    }

    /// Runs to the end of the frame that `enter` pushes, on the host's stack.
    pub(super) fn nested(&mut self, enter: impl FnOnce(&mut Self) -> Completion<()>) -> Completion {
        if !self.budget.can_reenter() {
            return Err(self.overflow());
        }
        let (accumulator, height, floor) = (self.accumulator, self.stack.len(), self.frames.len());
        self.budget.reentries += 1;
        let result = enter(self).and_then(|()| self.run(floor));
        self.budget.reentries -= 1;
        self.stack.truncate(height);
        self.accumulator = accumulator;
        result
    }

    fn run(&mut self, floor: usize) -> Completion {
        // An engine optimizes a wasm function only for its next call, so this must stay a call.
        let run_frame: fn(&mut Self, &Code) -> _ = std::hint::black_box(Self::run_frame);
        loop {
            if self.budget.fuel == 0 {
                self.refuel()?;
            }
            let code = self.frame().code.clone();
            let outcome = match run_frame(self, &code) {
                Ok(Control::Leave) => match self.leave() {
                    result if self.frames.len() == floor => return result,
                    result => result.map(|value| self.receive(value)),
                },
                outcome => outcome.map(drop),
            };
            if let Err(abrupt) = outcome {
                self.unwind(abrupt, floor)?;
            }
        }
    }

    /// Until another frame is on top, or the limits are due to be checked.
    fn run_frame(&mut self, code: &Code) -> Completion<Control> {
        while self.budget.fuel > 0 {
            self.budget.fuel -= 1;
            let next = match self.execute(code, &code.ops[self.at as usize])? {
                Control::Next => self.at + 1,
                Control::Jump(target) => target,
                control => return Ok(control),
            };
            self.record(Progress::Done);
            self.at = next;
        }
        Ok(Control::Next)
    }

    fn leave(&mut self) -> Completion {
        let (result, noted) = (self.accumulator, self.note_return());
        self.record(Progress::Left);
        let instance = self.pop_frame().instance;
        noted?;
        match instance {
            Some(Value::Hole) if !result.is_receiver() => {
                let message = "Derived constructors may only return object or undefined";
                Err(self.error(Error::Type, message))
            }
            Some(instance) if !result.is_receiver() => Ok(instance),
            _ => Ok(result),
        }
    }

    /// Ends the call that was waiting for this value.
    fn receive(&mut self, value: Value) {
        self.accumulator = value;
        self.record(Progress::Done);
        self.at += 1;
    }

    /// Goes to the nearest handler above `floor`, if there is one.
    fn unwind(&mut self, abrupt: Abrupt, floor: usize) -> Completion<()> {
        while abrupt == Abrupt::Thrown && self.frames.len() > floor {
            let code = self.frame().code.clone();
            if code.function.handlers_missing {
                return Err(self.cannot("it throws, and the listing has no handler table"));
            }
            self.accumulator = self.exception;
            let mut handlers = code.function.handlers.iter().rev();
            match handlers.find(|it| (it.start.raw()..it.end.raw()).contains(&self.at)) {
                Some(handler) => {
                    self.stack.truncate(self.base + code.layout.size() as usize);
                    self.set(Layout::CONTEXT, self.get(code.layout.slot(handler.context)));
                    self.record(Progress::Caught);
                    self.at = handler.target.raw();
                    return Ok(());
                }
                None => {
                    self.record(Progress::Escaped);
                    self.pop_frame();
                }
            }
        }
        Err(abrupt)
    }

    #[inline(always)]
    fn record(&mut self, progress: Progress) {
        if self.log.records {
            if let Some(frame) = self.frames.last_mut().filter(|_| progress != Progress::Entered) {
                frame.is_calling = false;
            }
            self.log_step(progress);
        }
    }

    #[inline(never)]
    fn log_register(&mut self, slot: u32, value: Value) {
        self.log.push(&Event::Register { slot, value });
    }

    #[inline(never)]
    fn log_step(&mut self, progress: Progress) {
        self.log.push(&Event::Step { progress, at: self.at, accumulator: self.accumulator });
    }

    fn overflow(&mut self) -> Abrupt {
        self.error(Error::Range, "Maximum call stack size exceeded")
    }
}
