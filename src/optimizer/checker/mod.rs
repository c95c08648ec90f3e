//! Decides whether two functions compute the same, without knowing how one became the other.
//!
//! Both run side by side on symbolic values. Transfers and effect-free loads run freely on each
//! side. Every other instruction is an *anchor*: on every path, exceptions included, both sides
//! must come to the same anchor and give it the same values. Where paths join, only what holds on
//! all of them is kept, until nothing changes.
//!
//! ```text
//! Ldar a0      acc = v1
//! Star r0      r0 = v1
//! Ldar a1      acc = v2          Ldar a1      acc = v2
//! Add r0       (v1, v2)    =     Add a0       (v1, v2)
//! ```
//!
//! A register has to agree only when something reads it, so there is no liveness analysis here for
//! a mistake to be shared with. The check is sound but not complete: it does not reorder anchors.
//! It ignores source positions, encodings, how feedback slots are numbered, and what a debugger
//! would see.

mod anchors;
mod constants;
mod execution;
mod spelling;
mod state;
mod unseen;

pub use spelling::{Spelling, significant};
pub use unseen::{Unseen, unseen};

use crate::bytecode::{Function, InstructionId};

/// An instruction of the first function and one of the second.
pub type Pair = [InstructionId; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The same instructions, operands, jump targets and handlers.
    Identical,
    /// With the first place where they are not identical.
    Equivalent(Pair),
    Different(Difference),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub at: Pair,
    pub reason: String,
}

/// How alike two functions are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// The same instructions, whatever their encodings and pool indexes.
    Identical,
    /// Proved to compute the same.
    Equivalent,
    /// Not proved to compute the same.
    Different,
}

impl Verdict {
    pub fn likeness(&self) -> Likeness {
        match self {
            Self::Identical => Likeness::Identical,
            Self::Equivalent(_) => Likeness::Equivalent,
            Self::Different(_) => Likeness::Different,
        }
    }
}

pub fn compare(first: &Function, second: &Function) -> Verdict {
    let spelling = Spelling::new([first, second]);
    let Some(at) = spelling.first_difference() else { return Verdict::Identical };
    match execution::run(&spelling) {
        Ok(()) => Verdict::Equivalent(at),
        Err(difference) => Verdict::Different(difference),
    }
}
