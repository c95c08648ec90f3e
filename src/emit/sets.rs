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
        let alone = |(register, set)| {
            Member::alone(register, SetId(set), register < Register::local(locals))
        };
        let members = frame.registers().zip(0..).map(alone).collect();
        Self { frame, locals, members, queue: Vec::new(), set_count: frame.size() as u32 }
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    pub fn member(&self, register: Register) -> &Member {
        &self.members[self.frame.index(register)]
    }

    pub fn is_temporary(&self, register: Register) -> bool {
        register >= Register::local(self.locals)
    }

    /// Whether a debugger could see it.
    pub fn is_observable(&self, register: Register) -> bool {
        register != Register::ACCUMULATOR && !self.is_temporary(register)
    }

    /// The members of a register's set, starting with itself.
    pub fn ring(&self, start: Register) -> impl Iterator<Item = Register> {
        std::iter::successors(Some(start), move |&register| {
            Some(self.member(register).next).filter(|&next| next != start)
        })
    }

    pub fn materialized(&self, start: Register) -> impl Iterator<Item = Register> {
        self.ring(start).filter(|&register| self.member(register).materialized)
    }

    /// The registers that the next flush will visit, in order.
    pub fn queue(&self) -> &[Register] {
        &self.queue
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Allocate(register) => {
                while self.frame.index(register) >= self.members.len() {
                    self.grow();
                }
                self.edit(register).allocated = true;
            }
            Change::Free(register) => self.edit(register).allocated = false,
            Change::Join { register, source } => {
                self.unlink(register);
                let Member { set, next, .. } = *self.member(source);
                self.link(source, register);
                self.link(register, next);
                self.place(register, set, false);
            }
            Change::Leave(register) => {
                self.unlink(register);
                self.link(register, register);
                self.place(register, SetId(self.set_count), true);
                self.set_count += 1;
            }
            Change::Materialize(register) => self.place(register, self.member(register).set, true),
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

    fn grow(&mut self) {
        let register = Register::local(self.frame.register_count);
        self.members.push(Member::alone(register, SetId(self.set_count), false));
        self.frame.register_count += 1;
        self.set_count += 1;
    }

    fn edit(&mut self, register: Register) -> &mut Member {
        &mut self.members[self.frame.index(register)]
    }

    fn place(&mut self, register: Register, set: SetId, materialized: bool) {
        let member = self.edit(register);
        *member = Member { set, materialized, holds_value: materialized, ..*member };
    }

    fn link(&mut self, first: Register, second: Register) {
        self.edit(first).next = second;
        self.edit(second).previous = first;
    }

    fn unlink(&mut self, register: Register) {
        let Member { previous, next, .. } = *self.member(register);
        self.link(previous, next);
    }
}
