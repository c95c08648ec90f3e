//! One deoptimization in full. This is also the command's JSON line.

use serde::Serialize;
use tsify::Tsify;

use super::reasons::explain;
use super::shapes::{self, DeoptShapes};
use super::wording;
use crate::bytecode::{Feedback, Opcode, OperandKind};
use crate::v8::deopts::joined::Joined;
use crate::v8::deopts::locate::{Location, Site};
use crate::v8::deopts::log::{Frame, Log, Tier};
use crate::v8::deopts::values;
use crate::view::graph::Hint;

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null, hashmap_as_object)]
pub struct DeoptReport {
    /// As the log has it. For a lazy one that is `(unknown)`, and `cause` has the real one.
    pub reason: String,
    pub cause: Option<String>,
    #[tsify(type = "\"eager\" | \"lazy\"")]
    pub kind: &'static str,
    pub tier: &'static str,
    /// The function that was optimized.
    pub function: String,
    #[serde(flatten)]
    pub place: DeoptPlace,
    /// Outermost first. The short form has only the innermost, with no values.
    pub frames: Vec<DeoptFrame>,
    /// Where it may have been, if that cannot be told.
    pub candidates: Vec<DeoptPlace>,
    pub meaning: Option<&'static str>,
    pub cure: Option<&'static str>,
    pub slot: Option<DeoptSlot>,
    pub shapes: Option<DeoptShapes>,
}

/// Where a frame stands. What is not known for sure is left out, and `doubt` says why.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct DeoptPlace {
    pub name: Option<String>,
    /// -1 is the function's entry.
    pub offset: i32,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub instruction: Option<String>,
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DeoptFrame {
    #[serde(flatten)]
    pub place: DeoptPlace,
    pub values: Vec<DeoptValue>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DeoptValue {
    pub register: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variable: Option<String>,
    pub text: String,
}

/// The feedback of the innermost frame's instruction.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct DeoptSlot {
    pub index: u32,
    /// When the code was made, and just after it gave up.
    pub before: Option<Hint>,
    pub after: Option<Hint>,
    /// When `%DebugPrint` showed it.
    pub printed: Option<Hint>,
}

pub fn tier_name(tier: Tier) -> &'static str {
    match tier {
        Tier::Maglev => "Maglev",
        Tier::TurboFan => "TurboFan",
    }
}

impl DeoptReport {
    pub fn new(joined: &Joined, index: usize) -> Self {
        let (event, locations) = (&joined.log.events[index], joined.locations(index));
        let frames = locations.iter().enumerate().map(|(depth, location)| DeoptFrame {
            place: DeoptPlace::new(joined, index, depth),
            values: (event.frames.get(depth))
                .map_or(Vec::new(), |frame| frame_values(&joined.log, frame, location)),
        });
        let innermost = locations.last();
        let candidates = match innermost {
            Some(Location::Several(sites) | Location::MaybeInlined(sites)) => sites.as_slice(),
            _ => &[],
        };
        let explanation = explain(event.cause.as_ref().unwrap_or(&event.reason));
        let shapes = joined.shapes(index).filter(|_| event.reason == "wrong map");
        Self {
            reason: event.reason.clone(),
            cause: event.cause.clone(),
            kind: if event.is_lazy { "lazy" } else { "eager" },
            tier: tier_name(event.tier),
            function: event.function.name.clone(),
            place: DeoptPlace::innermost(joined, index),
            frames: frames.collect(),
            candidates: candidates.iter().map(|site| DeoptPlace::of(site, event.offset)).collect(),
            meaning: explanation.as_ref().map(|it| it.meaning),
            cure: explanation.and_then(|it| it.cure),
            slot: innermost.and_then(Location::site).and_then(|site| slot(joined, index, site)),
            shapes: shapes.map(|shapes| shapes::compare(&shapes)),
        }
    }
}

impl DeoptPlace {
    pub fn innermost(joined: &Joined, index: usize) -> Self {
        Self::new(joined, index, joined.locations(index).len() - 1)
    }

    fn new(joined: &Joined, index: usize, depth: usize) -> Self {
        let (event, location) = (&joined.log.events[index], &joined.locations(index)[depth]);
        let frame = event.frames.get(depth);
        let offset = frame.map_or(event.offset, |frame| frame.offset);
        let logged = frame.map_or(event.places.last(), |_| event.places.get(depth));
        let found = location.site().map(|site| Self::of(site, offset));
        let from_log = Self {
            name: frame.map(|frame| frame.function.name.clone()),
            offset,
            file: logged.map(|place| place.file.clone()),
            line: logged.map(|place| place.line),
            instruction: None,
            doubt: wording::doubt(joined, event, depth, location),
        };
        match found {
            Some(found) if found.line.is_some() => found,
            Some(found) => Self { file: from_log.file, line: from_log.line, ..found },
            None => from_log,
        }
    }

    fn of(site: &Site, offset: i32) -> Self {
        let place = site.source.as_ref().map(|source| {
            let entry = source.reading.script.tree[source.id].start;
            source.file.place_of(site.position().filter(|_| offset >= 0).unwrap_or(entry))
        });
        Self {
            name: Some(site.function.name.clone()),
            offset,
            line: place.as_ref().map(|place| place.line),
            file: place.map(|place| place.file),
            instruction: (offset >= 0).then(|| site.function.instruction_text(site.at)),
            doubt: None,
        }
    }
}

fn frame_values(log: &Log, frame: &Frame, location: &Location) -> Vec<DeoptValue> {
    let facts = location.site().and_then(|site| site.function.facts.as_deref());
    let value = |(row, text)| {
        let register = values::register(frame, row)?;
        let variable = facts.and_then(|facts| facts.variable_in(register));
        Some(DeoptValue {
            register: register.to_string(),
            variable: variable.map(|variable| variable.name.to_string()),
            text: values::text(text),
        })
    };
    log.rows(frame).filter_map(value).collect()
}

fn slot(joined: &Joined, index: usize, site: &Site) -> Option<DeoptSlot> {
    // A closure's "slot" indexes another array.
    let instruction =
        Some(&site.function.code[site.at]).filter(|it| it.opcode() != Opcode::CreateClosure)?;
    let slot = instruction.number(OperandKind::Slot, 0)? as u32;
    let state = |feedback: Option<&Feedback>| feedback?.get(&slot).copied();
    let [cached, after] = joined.cache(index, site);
    let before = state(joined.feedback(index, site).as_ref()).or(cached);
    let printed = state(site.printed_feedback());
    let [before, after, printed] = [before, after, printed].map(|hint| hint.map(Hint::from));
    before.or(after).or(printed).map(|_| DeoptSlot { index: slot, before, after, printed })
}
