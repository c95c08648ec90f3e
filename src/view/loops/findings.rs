//! The findings as plain data, for the page and the report.

use serde::Serialize;
use tsify::Tsify;

use super::words::qualified;
use crate::induction;
use crate::view::mirror;

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct LoopsView {
    /// Those that some formula needs.
    pub parameters: Vec<String>,
    /// The arguments that were given and could not be read.
    pub rejected: Vec<String>,
    /// Outer loops first.
    pub loops: Vec<LoopView>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct LoopView {
    pub node: u32,
    pub header: u32,
    pub line: u32,
    pub end_line: u32,
    /// 0 for an outermost loop.
    pub depth: u32,
    pub kind: LoopKind,
    pub trips: Option<LoopTrips>,
    /// Why there is no trip count.
    pub obstacle: Option<String>,
    /// The step that finds the trip count and the ranges.
    pub counted_at: usize,
    /// In the order of the analysis.
    pub values: Vec<LoopValue>,
    pub cycles: Vec<LoopCycle>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct LoopTrips {
    pub formula: String,
    pub art: String,
    pub conditions: Vec<LoopCondition>,
    pub value: Option<u64>,
    pub exact: bool,
    pub safety: LoopSafety,
    pub taken_test: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct LoopValue {
    pub node: u32,
    pub operator: &'static str,
    /// With `offset`, its name in a link: a header phi's register, or where it is first read.
    pub register: String,
    pub offset: u32,
    pub is_header_phi: bool,
    /// Of the instruction that makes it, and then of those in the loop that read it.
    pub lines: Vec<u32>,
    /// The step that classifies it.
    pub step: usize,
    /// An index into the loop's cycles.
    pub cycle: Option<usize>,
    pub class: LoopClass,
    /// For an unknown value, what stopped the analysis.
    pub formula: String,
    pub art: Option<String>,
    pub conditions: Vec<LoopCondition>,
    pub first: Option<Vec<LoopDatum>>,
    pub range: Option<LoopFact>,
    pub last: Option<LoopFact>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LoopCycle {
    pub nodes: Vec<u32>,
    /// One for each node.
    pub operators: Vec<&'static str>,
    pub lines: Vec<u32>,
}

/// A range, or the value when a loop ends.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopFact {
    pub formula: String,
    /// The formula, with its conditions.
    pub text: String,
    /// For the given arguments: a range's two ends, or the one value.
    pub values: Option<Vec<LoopDatum>>,
}

/// Something that must be so for a result to be true.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopCondition {
    pub kind: LoopConditionKind,
    pub text: String,
    /// For the given arguments, if they are enough to tell. A guard is judged in iteration 0.
    pub holds: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LoopConditionKind {
    /// Decided by the values on entry to the loop.
    Entry,
    /// The result holds up to the first iteration in which this fails.
    Guard,
    /// About the rest of the program, or about the listing.
    Assumption,
}

/// A JavaScript value. One that JSON cannot hold is given as source text.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(untagged)]
#[non_exhaustive]
pub enum LoopDatum {
    Integer(i64),
    Number(f64),
    Boolean(bool),
    String(String),
    Null,
    Other { js: String },
}

mirror! {
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum LoopKind for induction::LoopKind {
        Plain,
        ForIn,
        ForOf,
        /// It runs once. V8 puts one inside a `for` whose `let` is captured.
        SinglePass,
    }
}

mirror! {
    /// ART's four kinds: a `Body` count needs its taken-test, and an unsafe loop may never end.
    #[serde(rename_all = "kebab-case")]
    pub enum LoopSafety for induction::LoopSafety { Loop, Body, LoopUnsafe, BodyUnsafe }
}

mirror! {
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum LoopClass for induction::LoopClass {
        Invariant, Linear, Polynomial, Geometric, WrapAround, Periodic, Unknown,
    }
}

impl LoopTrips {
    pub fn text(&self) -> String {
        let bound = if self.exact { "" } else { "at most " };
        qualified(&format!("{bound}{}", self.formula), &self.conditions)
    }
}

impl LoopValue {
    pub fn text(&self) -> String {
        qualified(&self.formula, &self.conditions)
    }
}
