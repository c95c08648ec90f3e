//! What strings say, and what objects held at each step, as the host reported it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Time;
use super::history::History;
use crate::interpreter::{Handle, Value, Word};

/// Of each object. host/realm/snapshot.ts has the same number.
pub const MOST_ENTRIES: usize = 100;

#[derive(Default)]
pub struct Heap {
    /// The start of each string, in `characters`, and its whole length in UTF-16 units.
    texts: FxHashMap<Handle, (Range<u32>, u32)>,
    characters: String,
    outlines: History<Outline>,
    entries: History<Entry>,
}

#[derive(Clone, Copy)]
pub struct Outline {
    pub shape: Shape,
    /// Of the entries on record.
    pub count: u8,
    /// An array's length, or the size of a map or a set.
    pub size: u32,
    /// A string: its class, a function's name, or all that there is to say of a date or an error.
    pub label: Word,
}

/// host/protocol.ts numbers these two alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Object,
    List,
    Collection,
    Function,
    Labelled,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    Property,
    /// Its value is 0 for a setter, 1 for a getter and 2 for both.
    Accessor,
    /// A hole in an array.
    Empty,
    /// Of a map.
    Pair,
    /// Of a set.
    Member,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: EntryKind,
    pub key: Word,
    pub value: Word,
}

impl Heap {
    /// Of a string, a symbol or a bigint: as much as was recorded, and the length of all of it.
    pub fn text(&self, of: Value) -> (&str, usize) {
        let known = of.handle().and_then(|handle| self.texts.get(&handle));
        known.map_or(("", 0), |(range, length)| {
            (&self.characters[range.start as usize..range.end as usize], *length as usize)
        })
    }

    /// An object that the program has not met by `time` is as it was when it first did.
    pub fn outline(&self, object: Handle, time: Time) -> Option<(Outline, Time)> {
        let time = time.max(self.outlines.first_time(object.0)?);
        Some((self.outlines.at(object.0, 0, time)?.1, time))
    }

    pub fn entries(&self, object: Handle, time: Time) -> impl Iterator<Item = Entry> {
        let (count, time) =
            self.outline(object, time).map_or((0, 0), |(it, time)| (it.count, time));
        let at = move |position| Some(self.entries.at(object.0, u32::from(position), time)?.1);
        (0..count).filter_map(at)
    }

    pub(super) fn add_text(&mut self, of: Handle, length: u32, text: &str, like: Option<Handle>) {
        let range = like.and_then(|like| Some(self.texts.get(&like)?.0.clone()));
        let range = range.unwrap_or_else(|| {
            let start = self.characters.len() as u32;
            self.characters.push_str(text);
            start..self.characters.len() as u32
        });
        self.texts.insert(of, (range, length));
    }

    pub(super) fn add_outline(&mut self, of: Handle, time: Time, outline: Outline) {
        self.outlines.write(of.0, 0, time, outline);
    }

    pub(super) fn add_entry(&mut self, of: Handle, position: u8, time: Time, entry: Entry) {
        self.entries.write(of.0, position.into(), time, entry);
    }

    pub(super) fn seal(&mut self) {
        self.outlines.seal();
        self.entries.seal();
    }
}

impl Shape {
    pub(super) const ALL: [Self; 5] =
        [Self::Object, Self::List, Self::Collection, Self::Function, Self::Labelled];
}

impl EntryKind {
    pub(super) const ALL: [Self; 5] =
        [Self::Property, Self::Accessor, Self::Empty, Self::Pair, Self::Member];
}
