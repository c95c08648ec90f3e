//! What the client has said about the value in each register. It follows the value through
//! transfers, so that the client can ask later, and pick a cheaper bytecode.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
    /// The locals and temporaries that may have come out of a flush with a tag, lowest first. Only a
    /// function that resumes needs them.
    tagged: Option<BinaryHeap<Reverse<Register>>>,
}

impl Hints {
    pub fn new(frame: Frame) -> Self {
        Self { frame, known: frame.table(|_, _| Known::default()), tagged: None }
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

    /// Just after a flush, the registers from `r0` to `last` have new values. Visiting them all at
    /// each `await` would take quadratic time.
    pub fn clear_through(&mut self, last: Register) {
        let count = (self.known.len() - self.frame.first_local()) as u32;
        let everything = || (0..count).map(Register::local).map(Reverse).collect();
        let mut tagged = self.tagged.take().unwrap_or_else(everything);
        while let Some(&Reverse(register)) = tagged.peek().filter(|next| next.0 <= last) {
            self.clear(register);
            tagged.pop();
        }
        self.tagged = Some(tagged);
    }

    /// The register has been flushed.
    #[inline(always)]
    pub fn doubt(&mut self, register: Register) {
        let known = self.edit(register);
        *known = Known { hint: Hint::Any, in_doubt: true, ..*known };
        let is_tagged = known.tag.is_some();
        if let Some(tagged) = &mut self.tagged
            && is_tagged
            && register.local_index().is_some()
        {
            tagged.push(Reverse(register));
        }
    }

    #[inline(always)]
    fn edit(&mut self, register: Register) -> &mut Known {
        &mut self.known[self.frame.slot(register)]
    }
}
