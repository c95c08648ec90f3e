//! The words for the optimizer's steps and events.

use super::OptimizerViewer;
use super::sets::is_shared;
use crate::bytecode::{InstructionId, Register};
use crate::optimizer::{Barrier, Cause, Change, Event, Removal, Sets, Shortcut, transfer};
use crate::trace::optimizer::Emitted;

impl OptimizerViewer<'_> {
    /// What became of the instruction and why, and the first transfer that it forced.
    pub(super) fn sentence(&self, id: InstructionId) -> String {
        let mut sentence = format!("{} {}", self.name(id), self.outcome(id));
        let mut late = self.late_emissions(id).filter(|late| late.fate.is_ok());
        if let Some(first) = late.next() {
            let (name, why) = (self.emitted_name(first), self.why_emitted(first));
            sentence += &match late.count() {
                0 => format!("; {name} comes first, because {why}"),
                more => format!("; {name} and {more} more come first, because {why}"),
            };
        }
        sentence + "."
    }

    /// The transfers that the step forced, other than its own.
    pub(super) fn late_emissions(&self, id: InstructionId) -> impl Iterator<Item = &Emitted> {
        let emitted = self.trace.emissions[self.trace.steps[id].emissions.clone()].iter();
        emitted.filter(|one| one.transfer.is_some_and(|(.., cause)| cause != Cause::Observable))
    }

    fn outcome(&self, id: InstructionId) -> String {
        let emitted = self.trace.steps[id].outcome.map(|emission| &self.trace.emissions[emission]);
        let reason = self.reason(id);
        match (emitted.filter(|emitted| emitted.step == id), reason) {
            (Some(Emitted { fate: Err(why), .. }), _) => format!("is dropped: {}", removal(*why)),
            (Some(emitted), Some(reason)) if self.emitted_name(emitted) != self.name(id) => {
                format!("becomes {}: {reason}", self.emitted_name(emitted))
            }
            (Some(_), Some(reason)) => format!("is emitted: {reason}"),
            (Some(_), None) => "is emitted as it is".into(),
            (None, Some(reason)) => format!("is dropped: {reason}"),
            (None, None) => match transfer(&self.trace.input.code[id]) {
                Some((from, to)) => format!("is held back: {to} only joins the set of {from}"),
                None => "is dropped".into(),
            },
        }
    }

    /// Why the instruction is changed or dropped within its own step, or emitted without delay.
    pub(super) fn reason(&self, id: InstructionId) -> Option<String> {
        let step = &self.trace.steps[id];
        let reasons =
            self.trace.events[step.events.clone()].iter().filter_map(|event| match *event {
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
        let own = step.outcome.map(|own| &self.trace.emissions[own]).filter(|own| own.step == id);
        let renamed =
            own.into_iter().flat_map(|own| &own.renamed).map(|&(from, to)| renaming(from, to));
        let reasons: Vec<_> = reasons.chain(renamed).collect();
        (!reasons.is_empty()).then(|| reasons.join(", and "))
    }

    fn why_emitted(&self, emitted: &Emitted) -> String {
        let why = |(_, to, cause)| self.cause(emitted.step, to, cause);
        emitted.transfer.map(why).unwrap_or_default()
    }

    /// The same in a few words, for a row that is next to the instruction that forced it.
    pub(super) fn forced_by(emitted: &Emitted) -> String {
        match emitted.transfer {
            Some((_, to, Cause::Read)) => format!("{to} is read next"),
            Some((_, to, Cause::List)) => format!("{to} is in a list"),
            Some((_, _, Cause::LastCopy(leaving))) => format!("{leaving} is overwritten next"),
            Some((_, to, Cause::Handler)) => format!("a handler reads {to}"),
            Some((_, _, Cause::Flush(Barrier::Jump))) => "flush before a jump".into(),
            Some((_, _, Cause::Flush(Barrier::Label))) => "flush before a label".into(),
            Some((_, _, Cause::Flush(Barrier::TryStart))) => "flush before a try".into(),
            Some((_, _, Cause::Flush(_))) => "flush for the next instruction".into(),
            Some((_, _, Cause::SharedHeader)) => "separates two loop headers".into(),
            Some((_, _, Cause::Observable)) | None => String::new(),
        }
    }

    /// `None` for an event that adds nothing to the one before. `sets` are as the event finds them.
    pub(super) fn describe(
        &self,
        id: InstructionId,
        event: Event,
        sets: &Sets,
        flushing: bool,
    ) -> Option<String> {
        Some(match event {
            Event::Changed(change) => return describe_change(change, sets, flushing),
            Event::AlreadyEqual { from, to } => format!("{to} is in the set of {from} already."),
            Event::Flush(at) => format!("A flush begins, because {}.", self.barrier(id, at)),
            Event::Substituted { operand, by } => {
                format!("{operand} is not materialized, so {by}, from its set, stands in.")
            }
            Event::LostLoad(register) => {
                format!("The generator loads {register} here, which the listing does not show.")
            }
            Event::Shortcut(taken) => format!("The generator sees that {}.", shortcut(taken)),
            Event::EmittedTransfer { from, to, cause } => {
                let (name, why) = (transfer_name(from, to), self.cause(id, to, cause));
                format!("{to} is materialized by {name}, because {why}.")
            }
            Event::EmittedInstruction => "The instruction is written.".into(),
            Event::Removed(load, why) => {
                let name = self.emitted_name(&self.trace.emissions[load]);
                format!("The writer takes back {name}: {}.", removal(why))
            }
            Event::Start { .. } | Event::Visit(_) | Event::Renamed { .. } => return None,
        })
    }

    /// What `best` mode does to the step's emissions once the whole function is written.
    pub(super) fn afterwards(&self, id: InstructionId) -> impl Iterator<Item = String> {
        self.trace.emissions[self.trace.steps[id].emissions.clone()].iter().flat_map(|emitted| {
            let removed =
                emitted.fate.err().filter(|&why| why != Removal::Overwritten).map(|why| {
                    format!("Later, {} is removed: {}.", self.emitted_name(emitted), removal(why))
                });
            let renamed = emitted.renamed.iter();
            renamed.map(|&(from, to)| format!("Later, {}.", renaming(from, to))).chain(removed)
        })
    }

    fn cause(&self, id: InstructionId, register: Register, cause: Cause) -> String {
        let name = self.trace.input.code[id].form.mnemonic;
        match cause {
            Cause::Observable => format!("a debugger can see {register}"),
            Cause::Read if register == Register::ACCUMULATOR => format!("{name} reads acc"),
            Cause::Read => format!("{name} reads {register} and no register can stand in"),
            Cause::List => format!("{name} needs {register} in place in its register list"),
            Cause::LastCopy(leaving) => {
                format!("{name} overwrites {leaving}, which holds the only copy for {register}")
            }
            Cause::Handler => format!("{name} may throw to a handler that reads {register}"),
            Cause::SharedHeader => "two loops would otherwise share a header".into(),
            Cause::Flush(at) => format!("the sets are flushed when {}", self.barrier(id, at)),
        }
    }

    fn barrier(&self, id: InstructionId, barrier: Barrier) -> String {
        let name = self.trace.input.code[id].form.mnemonic;
        match barrier {
            Barrier::Jump => format!("{name} leaves the block"),
            Barrier::Label => "a label is reached".into(),
            Barrier::TryStart => "a try begins".into(),
            Barrier::WholeFrame => format!("{name} works on the real registers"),
            Barrier::Unreachable => "the block has ended and its sets are of no more use".into(),
        }
    }

    fn name(&self, id: InstructionId) -> String {
        short_name(&self.trace.input, id)
    }

    fn emitted_name(&self, emitted: &Emitted) -> String {
        match (emitted.fate, emitted.transfer) {
            (Ok(place), _) => short_name(&self.trace.output, place),
            (Err(_), Some((from, to, _))) => transfer_name(from, to),
            (Err(_), None) => self.name(emitted.step),
        }
    }
}

fn describe_change(change: Change, sets: &Sets, flushing: bool) -> Option<String> {
    Some(match change {
        Change::Allocate(register) => format!("{register} is allocated."),
        Change::Free(register) if is_shared(sets, register) => {
            format!("{register} is freed, and stays in its set.")
        }
        Change::Free(register) => format!("{register} is freed."),
        Change::Join { register, source } => {
            format!("{register} joins the set of {source}, just after it in the ring.")
        }
        Change::Leave(register) if flushing => format!("{register} goes to a set of its own."),
        Change::Leave(register) if is_shared(sets, register) => {
            format!("{register} leaves its set, to take a new value.")
        }
        Change::Leave(register) => format!("{register} is ready for a new value."),
        Change::Demote { register, preferred } => {
            format!("{register} now counts as unmaterialized, so that {preferred} is preferred.")
        }
        Change::Enqueue(register) => format!("{register} waits for the next flush."),
        Change::ClearQueue => "The flush ends: every register is alone.".into(),
        Change::Materialize(_) => return None,
    })
}

pub fn removal(why: Removal) -> &'static str {
    match why {
        Removal::Overwritten => "the next instruction overwrites acc without reading it",
        Removal::Dead => "no path reads its result",
        Removal::Redundant => "on every path its destination has the value already",
        Removal::Shared => "its source is kept in its destination from the start",
    }
}

fn renaming(from: Register, to: Register) -> String {
    format!("{to} takes the place of {from}, which saves a transfer")
}

fn shortcut(shortcut: Shortcut) -> String {
    match shortcut {
        Shortcut::SlotReload => "acc still holds this immutable slot".into(),
        Shortcut::HoleCheck => "this value has been checked already".into(),
        Shortcut::ComparedInPlace(local) => format!("{local} can be compared where it is"),
        Shortcut::ReferenceEqual(local) => {
            format!("{local} holds an internalized string, so addresses can be compared")
        }
        Shortcut::EnumeratedKey => "acc holds the key of a for-in loop".into(),
    }
}

/// The mnemonic and the registers, which are all that the optimizer changes.
fn short_name(function: &crate::bytecode::Function, id: InstructionId) -> String {
    let instruction = &function.code[id];
    if let Some((from, to)) = transfer(instruction) {
        return transfer_name(from, to);
    }
    let texts = function.operand_texts(id).into_iter().zip(&instruction.operands);
    let registers =
        texts.filter(|(_, operand)| operand.registers().count > 0).map(|(text, _)| text);
    let registers = registers.collect::<Vec<_>>().join(", ");
    format!("{} {registers}", instruction.form.mnemonic).trim_end().to_owned()
}

fn transfer_name(from: Register, to: Register) -> String {
    match (from, to) {
        (Register::ACCUMULATOR, _) => format!("Star {to}"),
        (_, Register::ACCUMULATOR) => format!("Ldar {from}"),
        _ => format!("Mov {from}, {to}"),
    }
}
