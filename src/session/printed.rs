//! The bytecode pane of a compiled function.
//!
//! Every view places things by the line of the listing, and source has no listing until one is
//! printed. So the subject is printed, and its instructions take their lines from that text. Each
//! instruction of the optimizer's input takes the line of what it became or, if it was dropped, of
//! the next thing emitted. That way one cursor still serves every tab.

use super::{Reads, Session};
use crate::bytecode::{Function, Instruction, InstructionId, Stated};
use crate::listing;
use crate::optimizer::{Mode, optimize};
use crate::view::instructions::Instructions;
use crate::view::listing::ListingView;

impl Session {
    /// The subject as a listing. For source, every line in every view is a line of this text.
    pub fn listing(&self) -> String {
        listing::print(&as_v8_shows_it(self.subject()))
    }

    pub fn listing_view(&self) -> ListingView {
        ListingView::of(self.subject())
    }

    pub fn instructions(&self) -> Instructions {
        Instructions::new(self.optimizer_input(), self.subject(), self.origins())
    }

    pub(super) fn number_lines(&mut self) {
        let origins = self.origins().to_vec();
        let (mut input, mut subject) = (self.optimizer_input().clone(), self.subject().clone());
        let header = self.listing().lines().position(|line| line.starts_with("Register count"));
        let first = header.expect("a printed listing has a header") as u32 + 2;
        for (line, instruction) in (first..).zip(&mut subject.code) {
            instruction.line = line;
        }

        input.code.iter_mut().for_each(|instruction| instruction.line = 0);
        for (instruction, &origin) in subject.code.iter().zip(&origins) {
            input.code[origin].line = instruction.line;
        }
        let mut next = first + subject.code.last_idx().raw();
        for instruction in input.code.iter_mut().rev() {
            match instruction.line {
                0 => instruction.line = next,
                line => next = next.min(line),
            }
        }

        self.results = Default::default();
        self.results.unoptimized = input.into();
        self.results.origins = origins.into();
        self.printed = Some(subject);
    }

    /// For each instruction of the subject, the one of the optimizer's input that caused it.
    pub(super) fn origins(&self) -> &[InstructionId] {
        self.results.origins.get_or_init(|| {
            let (input, subject) = (self.optimizer_input(), self.subject());
            if std::ptr::eq(input, subject) {
                return input.code.indices().collect();
            }
            let is_chosen = self.options.reads == Reads::Optimized;
            trace_back(input, subject, if is_chosen { self.options.mode.into() } else { Mode::V8 })
        })
    }
}

/// Without what only the compiler or the user could state.
fn as_v8_shows_it(function: &Function) -> Function {
    Function { stated: Stated::default(), feedback: None, ..function.clone() }
}

/// The optimizer hands on each instruction's line, so it is run with indexes in their place.
fn trace_back(input: &Function, subject: &Function, mode: Mode) -> Vec<InstructionId> {
    let mut indexed = input.clone();
    indexed.code.iter_mut_enumerated().for_each(|(id, instruction)| instruction.line = id.raw());
    let replayed = optimize(&indexed, mode, &mut |_| ()).unwrap_or(indexed);

    // A replay infers the generator's shortcuts, and so may be a few instructions off.
    let mut rest = &replayed.code.raw[..];
    let origin = |(id, instruction): (InstructionId, &Instruction)| {
        let wanted = subject.code.len() - id.index();
        let is_other = |rest: &[Instruction]| rest[0].opcode() != instruction.opcode();
        while rest.len() > wanted && is_other(rest) {
            rest = &rest[1..];
        }
        let origin = InstructionId::from_raw(rest[0].line);
        if rest.len() > 1 && (rest.len() >= wanted || !is_other(rest)) {
            rest = &rest[1..];
        }
        origin
    };
    subject.code.iter_enumerated().map(origin).collect()
}
