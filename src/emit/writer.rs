//! Collects the output, as V8's `BytecodeArrayWriter` does, with its one peephole: an effect-free
//! load is dropped if the next instruction overwrites the accumulator without reading it.
//!
//! V8 rewinds its buffer to drop a load. Here a dropped instruction stays, marked, so that events
//! can name it, until [`compact`] takes it out.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::event::{Cause, Emission, Event, Removal};
use crate::bytecode::{
    AccumulatorUse, Effect, Form, Function, Instruction, InstructionId, Offset, Opcode, Operand,
    Origin, Register, Scale, SourcePosition, Version,
};

pub type Observer<'a> = Option<&'a mut dyn FnMut(Event)>;

pub struct Writer<'a> {
    pub version: Version,
    /// The line of the listing, or the piece of source, that new transfers are due to.
    pub line: u32,
    pub origin: Origin,
    pub(super) code: IndexVec<Emission, Instruction>,
    /// Where the next instruction goes, in bytes.
    pub(super) offset: u32,
    /// Nothing can reach this place, so what is written here is thrown away.
    pub(super) is_dead: bool,
    removed: FixedBitSet,
    droppable: Option<Load>,
    /// The position of a transfer that was held back, which the next instruction takes.
    deferred: Option<SourcePosition>,
    observe: Observer<'a>,
}

/// The last instruction, while the peephole may drop it.
#[derive(Clone, Copy)]
struct Load {
    emission: Emission,
    /// Its own, or that of a load which it replaced.
    has_position: bool,
}

impl<'a> Writer<'a> {
    pub fn new(version: Version, observe: Observer<'a>) -> Self {
        Self {
            version,
            line: 0,
            origin: Origin::default(),
            code: IndexVec::new(),
            offset: 0,
            is_dead: false,
            removed: FixedBitSet::new(),
            droppable: None,
            deferred: None,
            observe,
        }
    }

    #[inline(always)]
    pub fn report(&mut self, event: Event) {
        if let Some(observe) = &mut self.observe {
            observe(event);
        }
    }

    pub fn is_observed(&self) -> bool {
        self.observe.is_some()
    }

    pub fn defer(&mut self, position: Option<SourcePosition>) {
        self.deferred = position.or(self.deferred);
    }

    pub fn next_emission(&self) -> Emission {
        self.code.next_idx()
    }

    /// Something refers to this place, so the peephole must not reach across it.
    pub fn bind(&mut self) {
        self.droppable = None;
    }

    pub fn write_transfer(&mut self, from: Register, to: Register, cause: Cause) {
        let (event, variable) = (Event::EmittedTransfer { from, to, cause }, None);
        let origin = Origin { variable, ..self.origin };
        with_transfer(
            from,
            to,
            #[inline(always)]
            |opcode, operands| {
                self.append(self.form(opcode), operands, None, origin, event);
            },
        );
    }

    #[inline(always)]
    pub(super) fn form(&self, opcode: Opcode) -> &'static Form {
        opcode.form(self.version).expect("the release has this opcode")
    }

    #[inline(always)]
    pub(super) fn write_new(
        &mut self,
        form: &'static Form,
        operands: &[Operand],
        position: Option<SourcePosition>,
    ) {
        debug_assert_eq!(form.operands.len(), operands.len(), "the operands of {:?}", form.opcode);
        self.append(form, operands, position, self.origin, Event::EmittedInstruction);
    }

    pub fn write(&mut self, instruction: Instruction) {
        if !self.is_dead {
            self.code.push(instruction);
            self.place_last(Event::EmittedInstruction);
        }
        self.deferred = None;
    }

    /// Gives the last instruction, a jump, room for its distance.
    pub(super) fn widen(&mut self, distance: Scale) {
        let jump = self.code.last_mut().expect("a jump has just been written");
        jump.encoding = jump.shortest_encoding(self.version, distance);
        self.offset = jump.offset.raw() + jump.size();
    }

    /// Every emission, and which of them were dropped.
    pub fn finish(mut self) -> (IndexVec<Emission, Instruction>, FixedBitSet) {
        self.removed.grow(self.code.len());
        (self.code, self.removed)
    }

    /// An instruction is large, so it is made where it stays.
    #[inline(always)]
    fn append(
        &mut self,
        form: &'static Form,
        operands: &[Operand],
        position: Option<SourcePosition>,
        origin: Origin,
        event: Event,
    ) {
        if !self.is_dead {
            self.code.raw.extend(std::iter::once_with(|| Instruction::blank(form)));
            let new = self.code.last_mut().expect("it has just been added");
            (new.position, new.line, new.origin) = (position, self.line, origin);
            operands.iter().for_each(|&operand| new.operands.push(operand));
            self.place_last(event);
        }
        self.deferred = None;
    }

    /// Gives the last instruction its position, its offset and its encoding.
    #[inline(always)]
    fn place_last(&mut self, event: Event) {
        self.report(event);
        let emission = self.code.last_idx();
        let last = &mut self.code[emission];
        if let Some(deferred) = self.deferred {
            last.position.get_or_insert(deferred).is_statement |= deferred.is_statement;
        }
        last.encoding = last.shortest_encoding(self.version, Scale::Single);
        let (form, size, has_position) = (last.form, last.size(), last.position.is_some());
        let has_position = self.drop_load_before(form, has_position) || has_position;
        self.droppable =
            (form.opcode.effect() == Effect::Load).then_some(Load { emission, has_position });
        self.code[emission].offset = Offset::from_raw(self.offset);
        self.offset += size;
    }

    /// The peephole. Says whether it left a source position behind.
    #[inline(always)]
    fn drop_load_before(&mut self, next: &Form, next_has_position: bool) -> bool {
        // One offset has room for only one position.
        let can_go = |load: &Load| !(load.has_position && next_has_position);
        match self
            .droppable
            .filter(|load| next.accumulator == AccumulatorUse::Write && can_go(load))
        {
            Some(load) => self.drop(load),
            None => false,
        }
    }

    #[cold]
    fn drop(&mut self, load: Load) -> bool {
        self.offset = self.code[load.emission].offset.raw();
        self.removed.grow_and_insert(load.emission.index());
        self.report(Event::Removed(load.emission, Removal::Overwritten));
        load.has_position
    }
}

/// Gives `use_it` the `Ldar`, `Star` or `Mov` that copies `from` to `to`.
#[inline(always)]
pub(super) fn with_transfer<T>(
    from: Register,
    to: Register,
    use_it: impl FnOnce(Opcode, &[Operand]) -> T,
) -> T {
    match (from, to) {
        (Register::ACCUMULATOR, _) => use_it(Opcode::Star, &[to.into()]),
        (_, Register::ACCUMULATOR) => use_it(Opcode::Ldar, &[from.into()]),
        _ => use_it(Opcode::Mov, &[from.into(), to.into()]),
    }
}

pub fn transfer_instruction(
    version: Version,
    from: Register,
    to: Register,
    line: u32,
) -> Instruction {
    with_transfer(from, to, |opcode, operands| Instruction {
        line,
        ..Instruction::new(opcode, version, operands)
    })
}

/// Takes out the marked instructions. Each leaves its position, and any jump to it, to the next.
/// Gives the new place of every instruction, and of the end.
pub fn compact(
    function: &mut Function,
    removed: &FixedBitSet,
) -> IndexVec<Emission, InstructionId> {
    let mut places = IndexVec::with_capacity(function.code.len() + 1);
    let mut kept = InstructionId::new(0);
    let mut orphan = None;
    function.code.raw.retain_mut(|instruction| {
        let stays = !removed.contains(places.len());
        places.push(kept);
        instruction.position = instruction.position.or(orphan.take());
        if stays {
            kept += 1;
        } else {
            orphan = instruction.position;
        }
        stays
    });
    places.push(kept);
    retarget(function, &places);
    places
}

/// Points every jump and handler at the new place of its instruction.
pub fn retarget(function: &mut Function, places: &IndexVec<InstructionId, InstructionId>) {
    for instruction in &mut function.code {
        if let Some(Operand::Target(target)) = instruction.operands.first_mut() {
            *target = places[*target];
        }
        instruction.table.iter_mut().for_each(|(_, target)| *target = places[*target]);
    }
    for handler in &mut function.handlers {
        for place in [&mut handler.start, &mut handler.end, &mut handler.target] {
            *place = places[*place];
        }
    }
}
