//! The heart of V8's `BytecodeRegisterOptimizer`: when a transfer is held back, and what forces it.
//!
//! The invariant is that a set with an allocated member has a materialized one. So a value that may
//! still be read can always be fetched, and every rule below either keeps that true or uses it.
//!
//! Nothing here knows where its calls come from: allocation arrives as explicit events, as it does
//! from V8's `BytecodeRegisterAllocator`.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::writer::Writer;
use super::{Barrier, Cause, Change, Event, SetId, Sets};
use crate::bytecode::{Register, RegisterList};

pub struct Transfers<'a> {
    pub sets: Sets,
    pub writer: Writer<'a>,
    /// Sets known to have no materialized temporary, so that a large one is not searched again.
    without_copies: FxHashSet<SetId>,
}

impl<'a> Transfers<'a> {
    pub fn new(sets: Sets, writer: Writer<'a>) -> Self {
        Self { sets, writer, without_copies: FxHashSet::default() }
    }

    pub fn allocate(&mut self, register: Register) {
        self.change(Change::Allocate(register));
        // If it is materialized, it stays useful as a source until it is written.
        if !self.sets.member(register).materialized {
            self.change(Change::Leave(register));
        }
    }

    pub fn free(&mut self, register: Register) {
        self.change(Change::Free(register));
    }

    /// `Ldar`, `Star` or `Mov`.
    pub fn transfer(&mut self, from: Register, to: Register) {
        if self.sets.member(from).set == self.sets.member(to).set {
            return self.writer.report(Event::AlreadyEqual { from, to });
        }
        self.rescue_value_of(to);
        self.enqueue(to);
        self.change(Change::Join { register: to, source: from });
        if self.sets.is_observable(to) {
            self.emit(self.source_for(from), to, Cause::Observable);
        }
        if self.sets.is_observable(from) {
            self.prefer(from);
        }
    }

    /// The register that an instruction should read in place of `register`.
    pub fn input(&mut self, register: Register) -> Register {
        let found = self.sets.materialized(register).find(|&found| found != Register::ACCUMULATOR);
        match found {
            Some(by) if by != register => {
                self.writer.report(Event::Substituted { operand: register, by });
                by
            }
            _ => {
                self.materialize(register, Cause::Read);
                register
            }
        }
    }

    pub fn input_list(&mut self, list: RegisterList) -> RegisterList {
        if list.count == 1 {
            return RegisterList::one(self.input(list.first));
        }
        list.iter().for_each(|register| self.materialize(register, Cause::List));
        list
    }

    /// An instruction is about to give the register a new value.
    pub fn output(&mut self, register: Register) {
        self.rescue_value_of(register);
        self.change(Change::Leave(register));
    }

    pub fn materialize(&mut self, register: Register, cause: Cause) {
        if !self.sets.member(register).materialized {
            self.emit(self.source_for(register), register, cause);
        }
    }

    pub fn enqueue(&mut self, register: Register) {
        if !self.sets.member(register).queued {
            self.change(Change::Enqueue(register));
        }
    }

    /// Materializes every allocated register and dissolves every set.
    pub fn flush(&mut self, barrier: Barrier) {
        if self.sets.queue().is_empty() {
            return;
        }
        self.writer.report(Event::Flush(barrier));
        for index in 0..self.sets.queue().len() {
            let queued = self.sets.queue()[index];
            let source = self.sets.materialized(queued).next().unwrap_or(queued);
            let others: SmallVec<[Register; 8]> = self.sets.ring(source).skip(1).collect();
            for register in others {
                let member = self.sets.member(register);
                if member.allocated && !member.materialized && barrier != Barrier::Unreachable {
                    self.emit(source, register, Cause::Flush(barrier));
                }
                self.change(Change::Leave(register));
            }
            // A set of free registers may have lost its value.
            if !self.sets.member(source).materialized {
                self.change(Change::Leave(source));
            }
        }
        self.change(Change::ClearQueue);
    }

    /// If `leaving` is its set's only materialized member, hands the value to the lowest allocated
    /// one. The lowest lives longest, which gives the others a chance never to be written.
    fn rescue_value_of(&mut self, leaving: Register) {
        let sets = &self.sets;
        if !sets.member(leaving).materialized || sets.materialized(leaving).nth(1).is_some() {
            return;
        }
        let heir = sets.ring(leaving).skip(1).filter(|&other| sets.member(other).allocated).min();
        if let Some(heir) = heir {
            self.emit(leaving, heir, Cause::LastCopy(leaving));
        }
    }

    /// Makes later operands name the variable that the source names, not a copy of it.
    fn prefer(&mut self, preferred: Register) {
        let sets = &self.sets;
        if !self.without_copies.insert(sets.member(preferred).set) {
            return;
        }
        let copies: SmallVec<[Register; 8]> =
            sets.materialized(preferred).filter(|&register| sets.is_temporary(register)).collect();
        copies.into_iter().for_each(|register| self.change(Change::Demote { register, preferred }));
    }

    fn source_for(&self, register: Register) -> Register {
        let source = self.sets.materialized(register).next();
        source.expect("a set with an allocated member has a materialized one")
    }

    fn emit(&mut self, from: Register, to: Register, cause: Cause) {
        self.writer.write_transfer(from, to, cause);
        self.change(Change::Materialize(to));
        if self.sets.is_temporary(to) {
            self.without_copies.remove(&self.sets.member(to).set);
        }
    }

    fn change(&mut self, change: Change) {
        self.sets.apply(change);
        self.writer.report(Event::Changed(change));
    }
}
