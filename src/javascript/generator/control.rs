//! The ways out of a statement, and the `try`s that they pass through.
//!
//! An [`Exit`] goes to the innermost [`Region`] that takes it. A `finally` takes every one: it
//! notes a *token* for where control was going, runs its block, and then makes the same exit again
//! from further out.
//!
//! ```text
//! try { return f() } finally { … }      Star result; LdaSmi [1]; Star token; Jump block
//!                             handler:  Star result; LdaZero; Star token
//!                               block:  …
//!                                       token 0: rethrow the result.  1: return it.
//! ```

use super::variables::Checked;
use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Break(StmtId),
    Continue(StmtId),
    /// These three carry the accumulator.
    Return,
    AsyncReturn,
    Rethrow,
}

pub struct Control {
    region: Region,
    /// How many contexts there were at its start.
    context_count: usize,
}

pub enum Region {
    /// `next` is where `continue` goes, if it is a loop.
    Breakable {
        statement: StmtId,
        exit: Label,
        next: Option<Label>,
        /// What had been checked for the hole at every `break` so far, or for a loop at every `continue`.
        checked: Checked,
    },
    Catch,
    /// An exit's token is its index in `exits`.
    Finally {
        registers: Completion,
        block: Label,
        exits: Vec<Exit>,
    },
    DerivedConstructor {
        result: Register,
        check: Label,
    },
}

/// How a `try` block ended, while its `finally` runs.
#[derive(Clone, Copy)]
pub struct Completion {
    pub token: Register,
    pub result: Register,
    /// V8's pending message, which has the place of the throw.
    pub message: Register,
}

pub const RETHROW_TOKEN: i32 = 0;
const FALL_THROUGH_TOKEN: i32 = -1;

/// What a debugger is told will become of an exception: V8's catch prediction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Uncaught = 0,
    Caught = 1,
    AsyncAwait = 3,
}

impl Exit {
    fn has_value(self) -> bool {
        !matches!(self, Self::Break(_) | Self::Continue(_))
    }
}

impl Generator<'_> {
    #[inline(always)]
    pub fn within(&mut self, region: Region, body: impl FnOnce(&mut Self)) -> Region {
        self.controls.push(Control { region, context_count: self.contexts.len() });
        body(self);
        self.controls.pop().expect("regions nest").region
    }

    /// Gives the region's `checked`.
    #[inline(always)]
    pub fn breakable(
        &mut self,
        statement: StmtId,
        (exit, next): (Label, Option<Label>),
        body: impl FnOnce(&mut Self),
    ) -> Checked {
        match self.within(Region::Breakable { statement, exit, next, checked: !0 }, body) {
            Region::Breakable { checked, .. } => checked,
            _ => unreachable!("regions nest"),
        }
    }

    /// `position` is where a return is said to happen.
    pub fn exit(&mut self, exit: Exit, position: Position) {
        for index in (0..self.controls.len()).rev() {
            let label = match (&mut self.controls[index].region, exit) {
                (&mut Region::Breakable { statement, exit: label, next, ref mut checked }, _) => {
                    match exit {
                        Exit::Break(target) if target == statement => {
                            if next.is_none() {
                                *checked &= self.hole_checks.checked;
                            }
                            label
                        }
                        Exit::Continue(target) if target == statement => {
                            *checked &= self.hole_checks.checked;
                            next.expect("only a loop is continued")
                        }
                        _ => continue,
                    }
                }
                (Region::Catch, Exit::Rethrow) => break,
                (&mut Region::Finally { registers, block, ref mut exits }, _) => {
                    // Each `break` and `continue` has a token of its own.
                    let known = exit.has_value().then(|| exits.iter().position(|&e| e == exit));
                    let token = known.flatten().unwrap_or_else(|| {
                        exits.push(exit);
                        exits.len() - 1
                    });
                    self.restore_context(index);
                    self.defer(exit, token as i32, registers);
                    return self.jump(Opcode::Jump, block);
                }
                (&mut Region::DerivedConstructor { result, check }, Exit::Return) => {
                    self.restore_context(index);
                    self.stop_at(position);
                    self.store(result);
                    return self.jump(Opcode::Jump, check);
                }
                _ => continue,
            };
            self.restore_context(index);
            return self.jump(Opcode::Jump, label);
        }
        match exit {
            Exit::Return => self.return_at(position),
            Exit::AsyncReturn => self.resolve_and_return(position),
            Exit::Rethrow => emit!(self, ReThrow),
            Exit::Break(_) | Exit::Continue(_) => unreachable!("its statement is around it"),
        }
    }

    pub fn return_at(&mut self, position: Position) {
        self.stop_at(position);
        emit!(self, Return);
    }

    fn restore_context(&mut self, control: usize) {
        let count = self.controls[control].context_count;
        if count != self.contexts.len() {
            emit!(self, PopContext, self.contexts[count - 1].register);
        }
    }

    /// Leaves the old message in the accumulator.
    pub fn clear_pending_message(&mut self) {
        emit!(self, LdaTheHole);
        emit!(self, SetPendingMessage);
    }

    /// The handler finds the exception in the accumulator. It is given the register that held the
    /// context, which it may reuse.
    pub fn try_catch(
        &mut self,
        body: impl FnOnce(&mut Self),
        handler: impl FnOnce(&mut Self, Register),
    ) {
        if self.code.is_dead() {
            return;
        }
        let context = self.code.temporary();
        self.copy(Register::CONTEXT, context);
        let entry = self.code.begin_try(context, self.prediction as u32);
        let after_body = self.conditionally(|this| drop(this.within(Region::Catch, body)));
        self.code.end_try(entry);
        let end = self.jump_ahead(Opcode::Jump);
        self.code.bind_handler(entry);
        self.hole_checks.checked = after_body & self.conditionally(|this| handler(this, context));
        self.code.bind(end);
    }

    pub fn try_finally(
        &mut self,
        prediction: Outlook,
        body: impl FnOnce(&mut Self),
        finalizer: impl FnOnce(&mut Self, Completion),
    ) {
        if self.code.is_dead() {
            return;
        }
        let (registers, entry) = self.begin_finally(prediction);
        let block = self.code.label();
        let before = self.hole_checks.checked;
        let region = Region::Finally { registers, block, exits: vec![Exit::Rethrow] };
        let Region::Finally { exits, .. } = self.within(region, body) else {
            unreachable!("regions nest")
        };
        self.hole_checks.checked = before;
        let falls_through = self.enter_finally(registers, entry, block);
        finalizer(self, registers);
        self.resume_exits(&exits, registers, falls_through);
    }

    fn begin_finally(&mut self, prediction: Outlook) -> (Completion, emit::HandlerId) {
        let (_, [token, result, message]) = self.list();
        let mut context = message;
        if self.dialect.lean_finally {
            emit!(self, LdaTheHole);
            self.store(message);
            context = self.code.temporary();
        }
        self.copy(Register::CONTEXT, context);
        (Completion { token, result, message }, self.code.begin_try(context, prediction as u32))
    }

    /// Leads the end of the `try` block, and its handler, to the `finally` block. Says whether that
    /// block must be ready to go on to the next statement.
    fn enter_finally(&mut self, to: Completion, entry: emit::HandlerId, block: Label) -> bool {
        self.code.end_try(entry);
        let falls_through = !self.code.is_dead() || !self.dialect.lean_finally;
        if falls_through {
            self.store_smi(FALL_THROUGH_TOKEN, to.token);
            self.store(to.result);
        }
        self.jump(Opcode::Jump, block);
        self.code.bind_handler(entry);
        self.defer(Exit::Rethrow, RETHROW_TOKEN, to);
        self.code.bind(block);
        if !self.dialect.lean_finally {
            self.clear_pending_message();
            self.store(to.message);
        }
        falls_through
    }

    fn defer(&mut self, exit: Exit, token: i32, to: Completion) {
        if exit.has_value() {
            self.store(to.result);
        }
        self.store_smi(token, to.token);
        // Any value will do. Writing one on every path keeps the register dead before the `try`.
        if !exit.has_value() {
            self.store(to.result);
        }
        if exit == Exit::Rethrow && self.dialect.lean_finally {
            self.clear_pending_message();
            self.store(to.message);
        }
    }

    /// Dispatches on the token. The last way on needs no test.
    fn resume_exits(&mut self, exits: &[Exit], from: Completion, falls_through: bool) {
        if !self.dialect.lean_finally {
            self.load(from.message);
            emit!(self, SetPendingMessage);
        }
        let next = self.code.label();
        match (exits, falls_through) {
            (&[only], false) => self.resume_exit(only, from),
            (&[first], true) | (&[first, _], false) => {
                self.test_smi(from.token, RETHROW_TOKEN);
                self.jump(Opcode::JumpIfFalse, next);
                self.resume_exit(first, from);
                self.code.bind(next);
                exits[1..].iter().for_each(|&last| self.resume_exit(last, from));
            }
            _ => {
                let first_case = i32::from(!falls_through);
                let size = exits.len() as u32 - first_case as u32;
                let mut table = self.code.jump_table(first_case, size);
                self.load(from.token);
                self.code.switch(&mut table);
                if falls_through {
                    self.jump(Opcode::Jump, next);
                }
                for (&exit, token) in exits.iter().zip(0..) {
                    if token >= first_case {
                        self.code.bind_case(table, token);
                    }
                    self.resume_exit(exit, from);
                }
                self.code.bind(next);
            }
        }
    }

    fn resume_exit(&mut self, exit: Exit, from: Completion) {
        if exit == Exit::Rethrow && self.dialect.lean_finally {
            self.load(from.message);
            emit!(self, SetPendingMessage);
        }
        if exit.has_value() {
            self.load(from.result);
        }
        self.exit(exit, Position::NONE);
    }
}
