//! The equivalence sets: which registers hold the same value, as far as the input is concerned.
//!
//! A member is *materialized* if the output has really put the value there. Each set is a ring, as
//! in V8's `RegisterInfo`, because the order of its members decides which one a search finds, and
//! so shows in the output.
//!
//! [`Sets::apply`] is the only way to alter them, so a trace that replays the same changes sees the
//! same state.

use super::frame::Frame;
use crate::bytecode::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The frame grows to hold the register, if need be.
    Allocate(Register),
    Free(Register),
    /// The register goes just after `source` in its ring, unmaterialized.
    Join {
        register: Register,
        source: Register,
    },
    /// The register starts a set of its own, materialized.
    Leave(Register),
    Materialize(Register),
    /// A temporary counts as unmaterialized, so that searches find `preferred`.
    Demote {
        register: Register,
        preferred: Register,
    },
    /// The register goes to the end of the queue for the next flush.
    Enqueue(Register),
    ClearQueue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sets {
    frame: Frame,
    locals: u32,
    members: Vec<Member>,
    queue: Vec<Register>,
    set_count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub set: SetId,
    pub materialized: bool,
    /// The output has put the value here. Unlike `materialized`, this survives a demotion.
    pub holds_value: bool,
    pub allocated: bool,
    pub queued: bool,
    next: Register,
    previous: Register,
}

impl Member {
    fn alone(register: Register, set: SetId, allocated: bool) -> Self {
        let (next, previous) = (register, register);
        Self {
            set,
            materialized: true,
            holds_value: true,
            allocated,
            queued: false,
            next,
            previous,
        }
    }
}

impl Sets {
    /// Every register alone, and every temporary free.
    pub fn new(frame: Frame, locals: u32) -> Self {
        let members = frame.table(|register, index| {
            Member::alone(register, SetId(index as u32), register < Register::local(locals))
        });
        Self {
            frame,
            locals,
            members,
            queue: Vec::with_capacity(16),
            set_count: frame.size() as u32,
        }
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    #[inline(always)]
    pub fn member(&self, register: Register) -> &Member {
        &self.members[self.frame.slot(register)]
    }

    #[inline(always)]
    pub fn is_temporary(&self, register: Register) -> bool {
        register >= Register::local(self.locals)
    }

    /// Whether a debugger could see it.
    #[inline(always)]
    pub fn is_observable(&self, register: Register) -> bool {
        register != Register::ACCUMULATOR && !self.is_temporary(register)
    }

    /// The members of a register's set, starting with itself.
    pub fn ring(&self, start: Register) -> impl Iterator<Item = Register> {
        std::iter::successors(Some(start), move |&register| {
            Some(self.member(register).next).filter(|&next| next != start)
        })
    }

    /// The member after it in its ring, which is itself if it is alone.
    #[inline(always)]
    pub fn after(&self, register: Register) -> Register {
        self.member(register).next
    }

    /// The first materialized member from `start` on, other than `except`.
    #[inline(always)]
    pub(super) fn first_materialized(
        &self,
        start: Register,
        except: Option<Register>,
    ) -> Option<Register> {
        let mut register = start;
        loop {
            let member = self.member(register);
            if member.materialized && Some(register) != except {
                return Some(register);
            }
            register = member.next;
            if register == start {
                return None;
            }
        }
    }

    /// The registers that the next flush will visit, in order.
    pub fn queue(&self) -> &[Register] {
        &self.queue
    }

    #[inline(always)]
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Allocate(register) => {
                while self.frame.slot(register) >= self.members.len() {
                    self.grow();
                }
                self.edit(register).allocated = true;
            }
            Change::Free(register) => self.edit(register).allocated = false,
            Change::Join { register, source } => self.join(register, source),
            Change::Leave(register) => self.leave(register),
            Change::Materialize(register) => {
                let member = self.edit(register);
                (member.materialized, member.holds_value) = (true, true);
            }
            Change::Demote { register, .. } => self.edit(register).materialized = false,
            Change::Enqueue(register) => {
                self.edit(register).queued = true;
                self.queue.push(register);
            }
            Change::ClearQueue => {
                while let Some(register) = self.queue.pop() {
                    self.edit(register).queued = false;
                }
            }
        }
    }

    fn join(&mut self, register: Register, source: Register) {
        self.unlink(register);
        let Member { set, next, .. } = *self.member(source);
        self.edit(source).next = register;
        self.edit(next).previous = register;
        let member = self.edit(register);
        (member.previous, member.next) = (source, next);
        (member.set, member.materialized, member.holds_value) = (set, false, false);
    }

    fn leave(&mut self, register: Register) {
        self.unlink(register);
        let set = SetId(self.set_count);
        self.set_count += 1;
        let member = self.edit(register);
        (member.previous, member.next) = (register, register);
        (member.set, member.materialized, member.holds_value) = (set, true, true);
    }

    fn grow(&mut self) {
        let register = Register::local(self.frame.register_count);
        self.members.push(Member::alone(register, SetId(self.set_count), false));
        self.frame.register_count += 1;
        self.set_count += 1;
    }

    #[inline(always)]
    fn edit(&mut self, register: Register) -> &mut Member {
        &mut self.members[self.frame.slot(register)]
    }

    #[inline(always)]
    fn unlink(&mut self, register: Register) {
        let Member { previous, next, .. } = *self.member(register);
        if next != register {
            self.edit(previous).next = next;
            self.edit(next).previous = previous;
        }
    }
}
