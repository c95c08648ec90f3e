//! The shapes of a wrong map, and how they differ.

use serde::Serialize;
use tsify::Tsify;

use crate::v8::deopts::shapes::{Shape, Shapes, Storage};
use crate::view::words::list;

const MOST_PROPERTIES: usize = 12;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DeoptShapes {
    pub expected: Vec<DeoptShape>,
    pub found: DeoptShape,
    pub difference: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct DeoptShape {
    pub text: String,
    /// The code that first gave an object this shape.
    pub file: Option<String>,
    pub line: Option<u32>,
}

pub fn compare(Shapes { expected, found }: &Shapes) -> DeoptShapes {
    let shared =
        |it: &&Shape| names(it).filter(|name| names(found).any(|other| other == *name)).count();
    let nearest = expected.iter().max_by_key(shared).unwrap_or(found);
    DeoptShapes {
        expected: expected.iter().map(shape).collect(),
        found: shape(found),
        difference: difference(nearest, found),
    }
}

fn shape(shape: &Shape) -> DeoptShape {
    let mut shown: Vec<_> = names(shape).take(MOST_PROPERTIES).collect();
    shown.extend((shape.properties.len() > MOST_PROPERTIES).then_some("…"));
    let class = if shape.class == "Object" { "" } else { &shape.class };
    let text = match &shape.elements {
        Some(elements) => format!("{class} of {elements}"),
        None if shape.is_dictionary => format!("{class} (a dictionary)"),
        None => format!("{class} {{{}}}", shown.join(", ")),
    };
    DeoptShape {
        text: text.trim_start().to_owned(),
        file: shape.made_at.as_ref().map(|place| place.file.clone()),
        line: shape.made_at.as_ref().map(|place| place.line),
    }
}

fn names(shape: &Shape) -> impl Iterator<Item = &str> {
    shape.properties.iter().map(|(name, _)| name.as_str())
}

fn difference(known: &Shape, found: &Shape) -> String {
    let only_in = |one: &Shape, other: &Shape| -> Vec<String> {
        names(one).filter(|name| names(other).all(|it| it != *name)).map(str::to_owned).collect()
    };
    let (added, missing) = (only_in(found, known), only_in(known, found));
    let restored = known.properties.iter().zip(&found.properties).find(|(a, b)| a.1 != b.1);
    match (added.is_empty(), missing.is_empty()) {
        _ if known.class != found.class => "They have different constructors.".to_owned(),
        _ if known.elements != found.elements => "They hold different kinds of element.".to_owned(),
        _ if known.is_dictionary != found.is_dictionary => {
            "One keeps its properties in a dictionary, as happens after a delete.".to_owned()
        }
        (false, true) => format!("The new one also has {}.", list(&added)),
        (true, false) => format!("The new one lacks {}.", list(&missing)),
        (false, false) => format!("The new one has {}, and lacks {}.", list(&added), list(&missing)),
        _ if !names(known).eq(names(found)) => {
            "They have the same properties, added in another order.".to_owned()
        }
        _ => match restored {
            Some(((name, was), (_, is))) => {
                format!("{name} is stored as {}, and was as {}.", stored(*is), stored(*was))
            }
            None => "Their properties are the same, so they differ in something else, such as their prototype or how they were created.".to_owned(),
        },
    }
}

fn stored(storage: Storage) -> &'static str {
    match storage {
        Storage::Smi => "a small integer",
        Storage::Double => "a double",
        Storage::Other => "a reference",
    }
}
