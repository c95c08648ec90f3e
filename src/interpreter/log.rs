//! What a run tells its observer, and how that is written down.
//!
//! An event that changes something comes before the [`Event::Step`] that it belongs to. Steps,
//! registers and contexts are logged only when the run is recorded; the rest always is.

use serde::{Deserialize, Serialize};

use super::{ContextId, FunctionKey, Handle, Value, packed};
use crate::bytecode::ConstantId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Step {
        progress: Progress,
        at: u32,
        accumulator: Value,
    },
    /// A slot of the running frame, as its [`Layout`](super::Layout) numbers them.
    Register {
        slot: u32,
        value: Value,
    },
    /// A new frame. Its registers and its first step follow.
    Enter(FunctionKey),
    /// Contexts are numbered as they are made. `scope` is in the pool of `function`; without one it
    /// is the context that a script or a module is entered with.
    Context {
        outer: Option<ContextId>,
        function: FunctionKey,
        scope: Option<ConstantId>,
        slots: u32,
    },
    Slot {
        context: ContextId,
        index: u32,
        value: Value,
    },
    /// The feedback of the instruction at `at` has widened.
    Feedback {
        function: FunctionKey,
        at: u32,
        from: u16,
        to: u16,
    },

    /// The start of a string, a symbol or a bigint, or else the string that it starts `like`.
    Text {
        of: Value,
        length: u32,
        text: String,
        like: Option<Handle>,
    },
    /// An object has `count` entries on record, of `size` elements or members.
    Outline {
        of: Value,
        shape: u8,
        count: u8,
        size: u32,
        label: Value,
    },
    Entry {
        of: Value,
        position: u8,
        kind: u8,
        key: Value,
        value: Value,
    },

    PrintText(String),
    PrintValue(Value),
    EndLine,
    /// The file or one of the calls begins.
    Phase,
    /// What a call gave.
    Result(Value),
    /// Nothing caught it.
    Thrown(Value),
    Refused(Refusal),
    /// A listing's constant was used, which V8 printed to six digits.
    Rounded(f64),
    Stopped(Stop),
    Finished {
        bytecodes: u64,
    },
}

/// How far an instruction has got. One that calls a function is two steps, with the callee's between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// The frame is new, and nothing has run in it.
    Entered,
    Calling,
    Done,
    /// It returned or suspended, and the frame is gone.
    Left,
    /// It threw what the accumulator holds, to a handler in the same frame.
    Caught,
    /// It threw, and the frame is gone.
    Escaped,
}

impl Progress {
    pub(super) const ALL: [Self; 6] =
        [Self::Entered, Self::Calling, Self::Done, Self::Left, Self::Caught, Self::Escaped];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Steps,
    Time,
    Recording,
    Values,
    HostStack,
}

/// Why a run ended early. The program cannot catch it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Limit(Limit),
    /// The next instruction needs something that the input does not have. It says what.
    Cannot(String),
}

/// Something that the program asked for, and got an error instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    CodeFromString,
    Import,
    Require,
}

impl Refusal {
    pub(super) const ALL: [Self; 3] = [Self::CodeFromString, Self::Import, Self::Require];

    pub fn message(self) -> &'static str {
        match self {
            Self::CodeFromString => {
                "Borescope does not run code made from a string, by eval or new Function"
            }
            Self::Import => "Borescope runs one file, so it cannot import a module",
            Self::Require => "Borescope runs one file, so it cannot require a module",
        }
    }
}

impl Event {
    /// The events of whole pieces of a log, up to anything that is not one.
    pub fn read(mut log: &[u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let event;
            (event, log) = match packed::begins(log) {
                true => packed::read(log)?,
                false => postcard::take_from_bytes(log).ok()?,
            };
            Some(event)
        })
    }

    /// Roughly, what a reader needs to keep it and find it again.
    #[inline(always)]
    fn weight(&self) -> usize {
        match self {
            Self::Text { text, .. } | Self::PrintText(text) => 32 + text.len(),
            Self::Entry { .. } | Self::Outline { .. } => 40,
            _ => 28,
        }
    }
}

pub(super) struct Log {
    pub(super) records: bool,
    /// What has not been sent yet.
    pub(super) piece: Vec<u8>,
    pub(super) weight: usize,
    refused: Vec<Refusal>,
}

impl Log {
    pub(super) fn new(records: bool) -> Self {
        Self { records, piece: Vec::new(), weight: 0, refused: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, event: &Event) {
        self.weight += event.weight();
        if !packed::write(event, &mut self.piece) {
            self.serialize(event);
        }
    }

    fn serialize(&mut self, event: &Event) {
        let piece = std::mem::take(&mut self.piece);
        self.piece = postcard::to_extend(event, piece).expect("an event can be written");
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) {
        if !self.refused.contains(&refusal) {
            self.refused.push(refusal);
            self.push(&Event::Refused(refusal));
        }
    }
}
