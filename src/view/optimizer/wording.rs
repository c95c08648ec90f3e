//! The words for the optimizer's steps and events.

use super::OptimizerViewer;
use super::sets::is_shared;
use crate::bytecode::{InstructionId, Register};
use crate::optimizer::{Barrier, Cause, Change, Event, Removal, Sets, Shortcut, transfer};
use crate::trace::optimizer::Emitted;

impl OptimizerViewer<'_> {
    /// For a row that is next to the instruction that forced it.
    pub(super) fn late_note(emitted: &Emitted) -> String {
        let renamed = emitted.renamed.iter().map(|&(from, to)| renaming(from, to));
        [Self::forced_by(emitted)].into_iter().chain(renamed).collect::<Vec<_>>().join(", and ")
    }

    fn forced_by(emitted: &Emitted) -> String {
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
                let (name, why) = (transfer_name(from, to), self.cause(id, &to.to_string(), cause));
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

    /// `register` may be a list of them.
    pub(super) fn cause(&self, id: InstructionId, register: &str, cause: Cause) -> String {
        let name = self.trace.input.code[id].form.mnemonic;
        match cause {
            Cause::Observable => format!("a debugger can see {register}"),
            Cause::Read if register == Register::ACCUMULATOR.to_string() => {
                format!("{name} reads acc")
            }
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

    pub(super) fn name(&self, id: InstructionId) -> String {
        short_name(&self.trace.input, id)
    }

    pub(super) fn emitted_name(&self, emitted: &Emitted) -> String {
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

pub fn removal(why: Removal) -> String {
    match why {
        Removal::Overwritten => "the next instruction overwrites acc without reading it".into(),
        Removal::Dead => "no path reads its result".into(),
        Removal::ReadersRemoved => "only dropped instructions read its result".into(),
        Removal::Bypassed => "its readers take the same value from another register".into(),
        Removal::Reused(holder) => format!("{holder} still holds this value, which is reused"),
        Removal::Redundant => "on every path its destination has the value already".into(),
        Removal::Shared => "its source is kept in its destination from the start".into(),
    }
}

pub fn renaming(from: Register, to: Register) -> String {
    format!("{to} takes the place of {from}, which saves a transfer")
}

pub fn shortcut(shortcut: Shortcut) -> String {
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
