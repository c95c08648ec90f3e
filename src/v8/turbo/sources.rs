//! The source of the compiled function and of those inlined into it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The id of the compiled function, as a source and as an inlining.
pub const OUTERMOST: i32 = -1;

/// A place in a script, in UTF-16 units, as reached through one inlining.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Position {
    pub script_offset: i32,
    pub inlining_id: i32,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Source {
    pub function_name: String,
    pub source_name: String,
    /// From the parameter list on, for most kinds of function.
    #[serde(deserialize_with = "lossy")]
    pub source_text: String,
    pub start_position: i32,
    pub end_position: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inlining {
    pub source_id: i32,
    /// Of the call.
    pub inlining_position: Option<Position>,
}

#[derive(Debug, Default)]
pub struct Sources {
    pub by_id: BTreeMap<i32, Source>,
    pub inlinings: BTreeMap<i32, Inlining>,
}

/// A place in one of the trace's texts, in UTF-16 units from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: i32,
    pub offset: u32,
}

impl Source {
    /// Without its folders.
    pub fn file_name(&self) -> &str {
        self.source_name.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

impl Sources {
    pub fn outermost(&self) -> Option<&Source> {
        self.by_id.get(&OUTERMOST)
    }

    /// None if the trace lacks that text, as one that is cut off does for inlined functions.
    pub fn place(&self, position: Position) -> Option<Place> {
        let source = match position.inlining_id {
            OUTERMOST => OUTERMOST,
            id => self.inlinings.get(&id)?.source_id,
        };
        let Source { start_position, end_position, source_text, .. } = self.by_id.get(&source)?;
        let is_inside = (*start_position..=*end_position).contains(&position.script_offset);
        let offset = position.script_offset.abs_diff(*start_position);
        (is_inside && !source_text.is_empty()).then_some(Place { source, offset })
    }

    /// A position and then the calls that led to it, innermost first.
    pub fn stack(&self, position: Position) -> impl Iterator<Item = Position> {
        let caller = |at: &Position| self.inlinings.get(&at.inlining_id)?.inlining_position;
        std::iter::successors(Some(position), caller).take(self.inlinings.len() + 1)
    }
}

/// JavaScript's source may hold half of a surrogate pair, which a Rust string may not. It becomes
/// one replacement character, so that offsets stay right.
fn lossy<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Bytes;
    impl serde::de::Visitor<'_> for Bytes {
        type Value = String;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            let halves = |chunk: std::str::Utf8Chunk| {
                let starts_half = chunk.invalid().first() == Some(&0xed);
                [chunk.valid(), if starts_half { "\u{fffd}" } else { "" }].concat()
            };
            Ok(bytes.utf8_chunks().map(halves).collect())
        }
    }
    deserializer.deserialize_bytes(Bytes)
}
