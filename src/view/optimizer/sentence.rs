//! What became of an input instruction. Its row and its step's sentence both come from here, so
//! they cannot disagree.

use super::OptimizerViewer;
use super::rows::OptimizerFate;
use super::wording::{removal, renaming, shortcut};
use crate::bytecode::{InstructionId, Register};
use crate::emit::{Cause, Event};
use crate::optimizer::transfer;
use crate::trace::optimizer::Emitted;
use crate::view::words::list;

/// A sentence gives this many reasons for late transfers. The step's events give them all.
const MOST_REASONS: usize = 3;

impl OptimizerViewer<'_> {
    /// With the reason in a few words, unless it is kept.
    pub(super) fn fate(&self, id: InstructionId) -> (OptimizerFate, String) {
        let Some(own) = self.own_emission(id) else {
            let unneeded = || "nothing ever forces it".to_owned();
            return (OptimizerFate::Dropped, self.reason(id).unwrap_or_else(unneeded));
        };
        match own.fate {
            Err(why) => (OptimizerFate::Dropped, removal(why)),
            Ok(_) if self.follows_at_once(id) => (OptimizerFate::Late, Self::late_note(own)),
            Ok(place) if own.step != id => {
                let offset = self.trace.output.code[place].offset;
                (OptimizerFate::Held, format!("emitted at {offset}"))
            }
            Ok(place) => {
                let [before, after] = [&self.trace.input.code[id], &self.trace.output.code[place]];
                let same = before.opcode() == after.opcode()
                    && before.reads().eq(after.reads())
                    && before.writes().eq(after.writes());
                match same {
                    true => (OptimizerFate::Kept, String::new()),
                    false => (OptimizerFate::Rewritten, self.reason(id).unwrap_or_default()),
                }
            }
        }
    }

    /// Its fate and why, and then the transfers that it forced.
    pub(super) fn sentence(&self, id: InstructionId) -> String {
        let (fate, note) = self.fate(id);
        let joins = transfer(&self.trace.input.code[id])
            .map(|(from, to)| format!("{to} only joins the set of {from}"));
        let outcome = match (fate, self.own_emission(id), self.reason(id), joins) {
            (OptimizerFate::Kept, _, None, _) => "is emitted as it is".to_owned(),
            (OptimizerFate::Kept, _, Some(reason), _) => format!("is emitted: {reason}"),
            (OptimizerFate::Rewritten, Some(own), ..) => {
                format!("becomes {}: {note}", self.emitted_name(own))
            }
            (OptimizerFate::Held, _, _, Some(joins)) => {
                format!("is held back: {joins}, and the transfer is {note}")
            }
            (OptimizerFate::Late, _, _, Some(joins)) => {
                format!("is emitted late: {joins}, until the next step forces the transfer")
            }
            (OptimizerFate::Dropped, None, None, Some(joins)) => {
                format!("is dropped: {joins}, and nothing ever forces the transfer")
            }
            _ => format!("is dropped: {note}"),
        };
        format!("{} {outcome}{}.", self.name(id), self.forced_transfers(id))
    }

    /// Each run of transfers with one cause, in the order in which they are emitted.
    fn forced_transfers(&self, id: InstructionId) -> String {
        let late: Vec<_> = self.late_emissions(id).filter(|late| late.fate.is_ok()).collect();
        let kind = |late: &Emitted| {
            late.transfer
                .map(|(_, to, cause)| (cause, cause == Cause::Read && to == Register::ACCUMULATOR))
        };
        let mut runs = late.chunk_by(|first, second| kind(first) == kind(second));
        let mut text = String::new();
        for run in runs.by_ref().take(MOST_REASONS) {
            let names: Vec<_> = run.iter().map(|late| self.emitted_name(late)).collect();
            let transfers = run.iter().filter_map(|late| late.transfer);
            let registers: Vec<_> = transfers.clone().map(|(_, to, _)| to.to_string()).collect();
            let why = transfers.take(1).map(|(.., cause)| self.cause(id, &list(&registers), cause));
            // A `Mov` has a comma of its own.
            let names = match &names[..] {
                [first, _, _, ..] => format!("{first} and {} more", names.len() - 1),
                _ => list(&names),
            };
            text += &match (text.is_empty(), run.len()) {
                (true, 1) => format!("; {names} comes first"),
                (true, _) => format!("; {names} come first"),
                (false, _) => format!("; then {names}"),
            };
            text += &format!(", because {}", why.collect::<String>());
        }
        match runs.flatten().count() {
            0 => text,
            more => format!("{text}; then {more} more"),
        }
    }

    /// The emission that stands for the instruction.
    pub(super) fn own_emission(&self, id: InstructionId) -> Option<&Emitted> {
        self.trace.steps[id].outcome.map(|emission| &self.trace.emissions[emission])
    }

    /// The transfers that the step forced, other than its own.
    pub(super) fn late_emissions(&self, id: InstructionId) -> impl Iterator<Item = &Emitted> {
        let emitted = self.trace.emissions[self.trace.steps[id].emissions.clone()].iter();
        emitted.filter(|one| one.transfer.is_some_and(|(.., cause)| cause != Cause::Observable))
    }

    /// Why the instruction is changed or dropped within its own step, or emitted without delay.
    fn reason(&self, id: InstructionId) -> Option<String> {
        let events = &self.trace.events[self.trace.steps[id].events.clone()];
        let reasons = events.iter().filter_map(|event| match *event {
            Event::Shortcut(taken) => Some(shortcut(taken)),
            Event::AlreadyEqual { from, to }
                if transfer(&self.trace.input.code[id]) == Some((from, to)) =>
            {
                Some(format!("{to} already equals {from}"))
            }
            Event::Substituted { operand, by } => Some(format!("{by} stands in for {operand}")),
            Event::EmittedTransfer { to, cause: Cause::Observable, .. } => {
                Some(format!("a debugger can see {to}, so the store cannot wait"))
            }
            _ => None,
        });
        let own = self.own_emission(id).filter(|own| own.step == id);
        let renamed =
            own.into_iter().flat_map(|own| &own.renamed).map(|&(from, to)| renaming(from, to));
        let reasons: Vec<_> = reasons.chain(renamed).collect();
        (!reasons.is_empty()).then(|| reasons.join(", and "))
    }
}
