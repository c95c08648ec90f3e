//! What ends a run that would not end by itself, and when the log is sent.
//!
//! A built-in that never returns is out of reach from here. Whoever started the run kills it then,
//! and keeps what was sent. So the log is sent often enough for that to be most of it.

use super::{Abrupt, Completion, Event, Limit, Machine, Stop, Value};

/// Deeper than this is a RangeError, at about the depth where Node has one.
pub(super) const MOST_FRAMES: usize = 10_000;
pub(super) const MOST_STACK_VALUES: usize = 1 << 21;
/// Calls from built-ins, getters and generators, which use the host's own stack. The host
/// refuses one sooner if that is nearly used up.
const MOST_REENTRIES: u32 = 1000;
/// They use Rust's stack too, which in wasm is a separate megabyte. The rest is for compiling.
const MOST_RUST_STACK: usize = 640 << 10;

const MOST_HANDLES: u32 = 8_000_000;
const MOST_CONTEXT_SLOTS: usize = 16_000_000;
const STEPS_BETWEEN_CHECKS: u64 = 1024;
const MILLISECONDS_BETWEEN_PIECES: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub steps: u64,
    pub milliseconds: f64,
    /// For the recording, output included.
    pub bytes: usize,
}

pub(super) struct Budget {
    limits: Limits,
    /// Steps until the next check. `spent` counts them already.
    pub(super) fuel: u32,
    spent: u64,
    deadline: f64,
    sent_at: f64,
    /// The number of steps at which a call to a built-in next sends the log first.
    precaution_at: u64,
    handles: u32,
    pub(super) reentries: u32,
    stack_start: usize,
    pub(super) is_halted: bool,
}

impl Budget {
    pub(super) fn new(limits: Limits, now: f64) -> Self {
        Self {
            limits,
            fuel: 0,
            spent: 0,
            deadline: now + limits.milliseconds,
            sent_at: now,
            precaution_at: 0,
            handles: 0,
            reentries: 0,
            stack_start: stack_position(),
            is_halted: false,
        }
    }

    pub(super) fn can_reenter(&self) -> bool {
        self.reentries < MOST_REENTRIES
            && self.stack_start.abs_diff(stack_position()) < MOST_RUST_STACK
    }

    pub(super) fn steps(&self) -> u64 {
        self.spent - u64::from(self.fuel)
    }

    #[inline(always)]
    pub(super) fn count_handle(&mut self, value: Value) {
        if let Value::Host(_, handle) = value {
            self.handles = self.handles.max(handle.0);
        }
    }
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::hint::black_box(&raw const marker).addr()
}

impl Machine {
    #[cold]
    pub(super) fn refuel(&mut self) -> Completion<()> {
        let Budget { limits, spent, deadline, sent_at, handles, .. } = self.budget;
        let now = self.host.now();
        if spent >= limits.steps {
            return Err(self.exceed(Limit::Steps));
        } else if now > deadline {
            return Err(self.exceed(Limit::Time));
        } else if handles > MOST_HANDLES || self.contexts.size() > MOST_CONTEXT_SLOTS {
            return Err(self.exceed(Limit::Values));
        }
        self.check_recording()?;
        if now - sent_at > MILLISECONDS_BETWEEN_PIECES {
            self.budget.sent_at = now;
            self.send();
        }
        let fuel = STEPS_BETWEEN_CHECKS.min(limits.steps - spent);
        (self.budget.fuel, self.budget.spent) = (fuel as u32, spent + fuel);
        Ok(())
    }

    pub(super) fn check_recording(&mut self) -> Completion<()> {
        match self.log.weight > self.budget.limits.bytes {
            true => Err(self.exceed(Limit::Recording)),
            false => Ok(()),
        }
    }

    /// Before a built-in runs: if it hangs, at most one step in 32 is lost.
    pub(super) fn send_as_precaution(&mut self) {
        let steps = self.budget.steps();
        if self.log.records && steps >= self.budget.precaution_at {
            self.budget.precaution_at = steps + steps / 32;
            self.send();
        }
    }

    pub(super) fn print(&mut self, event: Event) -> Completion<()> {
        self.log.push(&event);
        if event == Event::EndLine {
            self.send();
        }
        Ok(())
    }

    pub(super) fn send(&mut self) {
        if !self.log.piece.is_empty() {
            self.host.send(&self.log.piece);
            self.log.piece.clear();
        }
    }

    pub(super) fn exceed(&mut self, limit: Limit) -> Abrupt {
        self.halt(Stop::Limit(limit))
    }

    pub(super) fn halt(&mut self, stop: Stop) -> Abrupt {
        if !std::mem::replace(&mut self.budget.is_halted, true) {
            self.log.push(&Event::Stopped(stop));
            self.send();
        }
        Abrupt::Halted
    }
}
