//! What the client has said about the value in each register. It follows the value through
//! transfers, so that the client can ask later, and pick a cheaper bytecode.

use super::frame::Frame;
use crate::bytecode::Register;

/// What kind of value it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    Any,
    Boolean,
    String,
    InternalizedString,
}

impl Hint {
    pub fn is_string(self) -> bool {
        matches!(self, Self::String | Self::InternalizedString)
    }
}

/// The client's own name for a value, such as the number of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub u32);

#[derive(Clone, Copy, Default)]
pub struct Known {
    pub hint: Hint,
    pub tag: Option<Tag>,
    /// Paths may have met since the tag was given, so it is only a guess.
    pub in_doubt: bool,
}

pub struct Hints {
    frame: Frame,
    known: Vec<Known>,
}

impl Hints {
    pub fn new(frame: Frame) -> Self {
        Self { frame, known: vec![Known::default(); frame.size()] }
    }

    pub fn grow(&mut self, frame: Frame) {
        self.frame = frame;
        self.known.resize(frame.size(), Known::default());
    }

    pub fn of(&self, register: Register) -> Known {
        self.known[self.frame.index(register)]
    }

    pub fn hint(&mut self, register: Register, hint: Hint) {
        self.edit(register).hint = hint;
    }

    pub fn tag(&mut self, register: Register, tag: Tag) {
        let known = self.edit(register);
        *known = Known { tag: Some(tag), in_doubt: false, ..*known };
    }

    pub fn copy(&mut self, from: Register, to: Register) {
        *self.edit(to) = self.of(from);
    }

    /// The register has a new value.
    pub fn clear(&mut self, register: Register) {
        *self.edit(register) = Known::default();
    }

    /// The register has been flushed.
    pub fn doubt(&mut self, register: Register) {
        let known = self.edit(register);
        *known = Known { hint: Hint::Any, in_doubt: true, ..*known };
    }

    fn edit(&mut self, register: Register) -> &mut Known {
        &mut self.known[self.frame.index(register)]
    }
}
