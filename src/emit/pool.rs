//! Builds the constant pool, as V8's `ConstantArrayBuilder` does.
//!
//! The pool is three *slices*: the indexes that fit an operand of one byte, of two, and of four. An
//! entry goes in the first that has room.
//!
//! A forward jump is written before its distance is known, so it *reserves* room in a slice and
//! takes that slice's width. If the distance turns out not to fit, it goes in the pool, at an index
//! that does. A reservation that is given back can leave a gap at the end of its slice.

use rustc_hash::FxHashMap;

use crate::bytecode::{Constant, ConstantId, Scale};

pub struct Pool {
    slices: [Slice; 3],
    distances: FxHashMap<i32, ConstantId>,
}

struct Slice {
    scale: Scale,
    start: usize,
    /// Its capacity, less its entries and reservations.
    room: usize,
    entries: Vec<Constant>,
}

impl Pool {
    pub fn new() -> Self {
        let slice = |scale, start, end: usize| Slice {
            scale,
            start,
            room: end - start,
            entries: Vec::new(),
        };
        let slices = [
            slice(Scale::Single, 0, 1 << 8),
            slice(Scale::Wide, 1 << 8, 1 << 16),
            slice(Scale::ExtraWide, 1 << 16, u32::MAX as usize),
        ];
        Self { slices, distances: FxHashMap::default() }
    }

    pub fn reserve_entries(&mut self, count: usize) {
        let first = &mut self.slices[0];
        first.entries.reserve(count.min(first.room));
    }

    pub fn add(&mut self, constant: Constant) -> ConstantId {
        let slice = self.slice_with_room(1, Scale::Single);
        slice.room -= 1;
        slice.entries.push(constant);
        ConstantId::new(slice.start + slice.entries.len() - 1)
    }

    /// Consecutive holes.
    pub fn add_table(&mut self, size: usize) -> ConstantId {
        let slice = self.slice_with_room(size, Scale::Single);
        let first = slice.entries.len();
        slice.room -= size;
        slice.entries.resize(first + size, Constant::Hole);
        ConstantId::new(slice.start + first)
    }

    fn set(&mut self, entry: ConstantId, constant: Constant) {
        let slice = self.slices.iter_mut().rfind(|slice| slice.start <= entry.index());
        let slice = slice.expect("the first slice starts at 0");
        slice.entries[entry.index() - slice.start] = constant;
    }

    /// A jump of the same distance can share the entry.
    pub fn set_case(&mut self, entry: ConstantId, distance: i32) {
        self.distances.entry(distance).or_insert(entry);
        self.set(entry, Constant::Smi(distance));
    }

    /// Gives the width that the jump must have.
    pub fn reserve(&mut self, at_least: Scale) -> Scale {
        let slice = self.slice_with_room(1, at_least);
        slice.room -= 1;
        slice.scale
    }

    /// Ends a reservation. Gives the distance's entry, if the jump itself cannot hold it.
    pub fn settle(&mut self, reserved: Scale, distance: i32) -> Option<ConstantId> {
        self.slice_with_room(0, reserved).room += 1;
        if Scale::for_unsigned(distance as u32) <= reserved {
            return None;
        }
        let shared = self.distances.get(&distance).copied();
        shared.filter(|entry| Scale::for_unsigned(entry.raw()) <= reserved).or_else(|| {
            let entry = self.add(Constant::Smi(distance));
            self.distances.insert(distance, entry);
            Some(entry)
        })
    }

    /// Every entry, with holes in the gaps.
    pub fn finish(self) -> Vec<Constant> {
        let [Slice { mut entries, .. }, wider @ ..] = self.slices;
        for slice in wider.into_iter().filter(|slice| !slice.entries.is_empty()) {
            entries.resize(slice.start, Constant::Hole);
            entries.extend(slice.entries);
        }
        entries
    }

    fn slice_with_room(&mut self, room: usize, at_least: Scale) -> &mut Slice {
        let suits = |slice: &&mut Slice| slice.room >= room && slice.scale >= at_least;
        self.slices.iter_mut().find(suits).expect("the last slice outlasts memory")
    }
}
