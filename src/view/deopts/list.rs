//! The list: a row for each place, the functions that deoptimize most often first.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::report::{DeoptPlace, tier_name};
use crate::v8::deopts::joined::{Group, Joined};
use crate::v8::deopts::locate::Location;
use crate::v8::deopts::log::Named;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DeoptList {
    pub total: usize,
    /// The V8 releases that may have written the log.
    pub releases: Vec<String>,
    pub has_program: bool,
    pub rows: Vec<DeoptRow>,
    pub invalidations: Vec<DeoptInvalidation>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DeoptRow {
    /// The first of its events, which are numbered in the log's order.
    pub event: usize,
    pub count: usize,
    /// The function that was optimized, and how often it was deoptimized in all.
    pub function: String,
    pub function_count: usize,
    pub reason: String,
    pub tiers: Vec<&'static str>,
    pub place: DeoptPlace,
    pub fold: Option<DeoptFold>,
    /// Whether the files given have a function of its name, and whether its source fits.
    pub is_in_program: bool,
    pub has_source: bool,
}

/// Why a row is folded away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum DeoptFold {
    Node,
    Osr,
    /// No function of the files that were given has its name.
    Elsewhere,
}

/// Optimized code that was thrown away between calls.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DeoptInvalidation {
    pub function: String,
    pub cause: String,
    pub count: usize,
}

impl DeoptList {
    pub fn new(joined: &Joined) -> Self {
        let events = &joined.log.events;
        let mut totals = FxHashMap::<&Named, (usize, usize)>::default();
        for (index, event) in events.iter().enumerate().filter(|(_, event)| !event.is_osr()) {
            totals.entry(&event.function).or_insert((0, index)).0 += 1;
        }
        let total_of =
            |event: usize| totals.get(&events[event].function).copied().unwrap_or_default();
        let mut rows: Vec<_> = joined
            .groups
            .iter()
            .map(|group| row(joined, group, total_of(group.events[0]).0))
            .collect();
        rows.sort_by_key(|row| {
            (
                row.fold.is_some(),
                Reverse(row.function_count),
                total_of(row.event).1,
                Reverse(row.count),
            )
        });
        Self {
            total: events.len(),
            releases: joined.releases.iter().map(ToString::to_string).collect(),
            has_program: !joined.program.is_empty(),
            rows,
            invalidations: invalidations(joined),
        }
    }
}

fn row(joined: &Joined, group: &Group, function_count: usize) -> DeoptRow {
    let first = group.events[0];
    let event = &joined.log.events[first];
    let mut tiers: Vec<_> = group.events.iter().map(|&it| joined.log.events[it].tier).collect();
    tiers.sort_unstable();
    tiers.dedup();
    let is_unnamed = |location: &Location| matches!(location, Location::NoSuchName);
    // Without a place, only a source can show that a function is not the user's.
    let is_elsewhere = event.places.is_empty()
        && !joined.program.sources.is_empty()
        && joined.locations(first).iter().all(is_unnamed);
    let folds = [
        (event.is_in_node(), DeoptFold::Node),
        (event.is_osr(), DeoptFold::Osr),
        (is_elsewhere, DeoptFold::Elsewhere),
    ];
    DeoptRow {
        event: first,
        count: group.events.len(),
        function: event.function.name.clone(),
        function_count,
        reason: event.cause.clone().unwrap_or_else(|| event.reason.clone()),
        tiers: tiers.into_iter().map(tier_name).collect(),
        is_in_program: !joined.program.is_empty()
            && !joined.locations(first).iter().all(is_unnamed),
        has_source: joined
            .locations(first)
            .iter()
            .any(|it| it.site().is_some_and(|it| it.source.is_some())),
        place: DeoptPlace::innermost(joined, first),
        fold: folds.into_iter().find(|&(applies, _)| applies).map(|(_, fold)| fold),
    }
}

fn invalidations(joined: &Joined) -> Vec<DeoptInvalidation> {
    let mut rows: Vec<DeoptInvalidation> = Vec::new();
    let mut known = FxHashMap::default();
    for each in &joined.log.invalidations {
        let index = *known.entry((&each.function, &each.cause)).or_insert_with(|| {
            let (function, cause) = (each.function.name.clone(), each.cause.clone());
            rows.push(DeoptInvalidation { function, cause, count: 0 });
            rows.len() - 1
        });
        rows[index].count += 1;
    }
    rows.sort_by_key(|row| Reverse(row.count));
    rows
}
