//! The maps behind a "wrong map": those that the optimized code knew, and the one that it met.
//!
//! The interpreter repeats the operation at once, and its inline cache misses. So the first miss at
//! that place after the deoptimization has the new map, and those before the code was made, the old.

use super::journal::{Bailout, Journal, Map};
use super::log::Place;

pub struct Shapes {
    pub expected: Vec<Shape>,
    pub found: Shape,
}

#[derive(PartialEq)]
pub struct Shape {
    /// The constructor's name.
    pub class: String,
    /// In order, each with how it is stored.
    pub properties: Vec<(String, Storage)>,
    /// For an array, such as `PACKED_SMI_ELEMENTS`.
    pub elements: Option<String>,
    pub is_dictionary: bool,
    pub made_at: Option<Place>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Smi,
    Double,
    Other,
}

pub fn shapes(journal: &Journal, bailout: &Bailout, place: &Place) -> Option<Shapes> {
    let misses = journal.misses.get(place)?;
    let next = misses.iter().find(|miss| miss.follows(bailout))?;
    let mut expected = Vec::new();
    for miss in misses.iter().filter(|miss| miss.at < bailout.compiled_at && miss.map != next.map) {
        let known = shape(journal.map_at(miss.map, miss.at)?);
        if !expected.contains(&known) {
            expected.push(known);
        }
    }
    let found = shape(journal.map_at(next.map, next.at)?);
    (!expected.is_empty()).then_some(Shapes { expected, found })
}

fn shape(map: &Map) -> Shape {
    let lines = || map.details.lines().map(str::trim);
    let field = |label: &str| lines().find_map(|line| line.strip_prefix(label));
    let class = field("- constructor: ")
        .and_then(|text| text.split_once("<JSFunction")?.1.split_once("(sfi"))
        .map_or("", |(name, _)| name.trim());
    let is_array = field("- type: ") == Some("JS_ARRAY_TYPE");
    Shape {
        class: class.to_owned(),
        properties: lines().filter(|_| !is_array).filter_map(property).collect(),
        elements: field("- elements kind: ").filter(|_| is_array).map(str::to_owned),
        is_dictionary: field("- dictionary_map").is_some(),
        made_at: map.made_at.clone(),
    }
}

/// From `[0]: 0x…: [String]: #qty (const data field 0:s, p: 0, attrs: [WEC]) @ Any`.
fn property(line: &str) -> Option<(String, Storage)> {
    let (key, details) = line.strip_prefix('[')?.split_once(" (")?;
    let name = key.split_once(": #").map_or("[symbol]", |(_, name)| name);
    let storage = match details.split_once("field ").and_then(|(_, it)| it.split_once(':')) {
        Some((_, rest)) if rest.starts_with('s') => Storage::Smi,
        Some((_, rest)) if rest.starts_with('d') => Storage::Double,
        _ => Storage::Other,
    };
    Some((name.to_owned(), storage))
}
