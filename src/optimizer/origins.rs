//! Which input instruction each emission stands for.
//!
//! A transfer that is held back is emitted while some later instruction is visited. It stands for
//! the transfer that last put its destination in its set.

use crate::bytecode::{Function, InstructionId};
use crate::emit::{Change, Event, Frame};

pub struct Origins {
    frame: Frame,
    visited: InstructionId,
    joined_at: Vec<Option<InstructionId>>,
}

impl Origins {
    pub fn new(input: &Function) -> Self {
        let frame = Frame::of(input);
        Self { frame, visited: InstructionId::new(0), joined_at: vec![None; frame.size()] }
    }

    /// Takes every event in order. For an emission, gives the instruction that it stands for.
    pub fn follow(&mut self, event: Event) -> Option<InstructionId> {
        match event {
            Event::Visit(id) => self.visited = id,
            Event::Changed(Change::Join { register, .. }) => {
                self.joined_at[self.frame.index(register)] = Some(self.visited);
            }
            Event::Changed(Change::Leave(register)) => {
                self.joined_at[self.frame.index(register)] = None;
            }
            Event::EmittedTransfer { to, .. } => {
                return self.joined_at[self.frame.index(to)].take();
            }
            Event::EmittedInstruction => return Some(self.visited),
            _ => {}
        }
        None
    }
}
