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
        Self { frame, known: frame.table(|_, _| Known::default()) }
    }

    /// The frame has this register, and perhaps did not before.
    #[inline(always)]
    pub fn cover(&mut self, register: Register) {
        while self.frame.slot(register) >= self.known.len() {
            self.known.push(Known::default());
        }
    }

    #[inline(always)]
    pub fn of(&self, register: Register) -> Known {
        self.known[self.frame.slot(register)]
    }

    pub fn hint(&mut self, register: Register, hint: Hint) {
        self.edit(register).hint = hint;
    }

    pub fn tag(&mut self, register: Register, tag: Tag) {
        let known = self.edit(register);
        *known = Known { tag: Some(tag), in_doubt: false, ..*known };
    }

    #[inline(always)]
    pub fn copy(&mut self, from: Register, to: Register) {
        *self.edit(to) = self.of(from);
    }

    /// The register has a new value.
    #[inline(always)]
    pub fn clear(&mut self, register: Register) {
        *self.edit(register) = Known::default();
    }

    /// The register has been flushed.
    #[inline(always)]
    pub fn doubt(&mut self, register: Register) {
        let known = self.edit(register);
        *known = Known { hint: Hint::Any, in_doubt: true, ..*known };
    }

    #[inline(always)]
    fn edit(&mut self, register: Register) -> &mut Known {
        &mut self.known[self.frame.slot(register)]
    }
}
