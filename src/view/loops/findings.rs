//! The findings as plain data, for the page and the report.

use serde::Serialize;
use tsify::Tsify;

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
    /// With the enclosing loops in iteration 0, as a plot has them.
    pub plotted: Option<u64>,
    pub exact: bool,
    pub safety: LoopSafety,
    pub verdict: String,
    pub exits: Option<LoopExits>,
    pub each: Option<LoopVisits>,
    pub total: Option<LoopTotal>,
}

/// ART's four kinds, for the given arguments. A `Body` loop is not shown to be entered, and an
/// unsafe one is not shown to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LoopSafety {
    Loop,
    Body,
    LoopUnsafe,
    BodyUnsafe,
}

/// The other exits, which make a count an upper bound.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct LoopExits {
    /// Of the first three.
    pub offsets: Vec<u32>,
    pub text: String,
}

/// An inner loop's count in each of the first iterations of the loop around it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct LoopVisits {
    /// The header of that loop.
    pub outer: u32,
    pub visits: Vec<LoopVisit>,
    /// There may be iterations after these.
    pub more: bool,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopVisit {
    /// Of each enclosing loop, outermost first.
    pub iterations: Vec<u32>,
    /// Whether control comes to the inner loop, if the arguments are enough to tell.
    pub reached: Option<bool>,
    /// If it does, and the count's conditions hold.
    pub value: Option<u64>,
}

/// An inner loop's trips in all, over one run of a loop around it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopTotal {
    /// The header of that loop.
    pub outer: u32,
    pub formula: String,
    /// The formula, with its conditions.
    pub text: String,
    pub value: Option<u64>,
    /// Otherwise it is an upper bound.
    pub exact: bool,
    pub conditions: Vec<LoopCondition>,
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
    /// They are of iteration 0 of the enclosing loops, and may differ in others.
    pub first_depends: bool,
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
    /// For the given arguments, if the same in every outer iteration: two ends, or the one value.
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
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum LoopClass for induction::LoopClass {
        Invariant, Linear, Polynomial, Geometric, WrapAround, Periodic, Unknown,
    }
}

impl LoopTrips {
    pub fn text(&self) -> String {
        counted(&self.formula, self.exact, &self.conditions)
    }
}

impl LoopValue {
    pub fn text(&self) -> String {
        qualified(&self.formula, &self.conditions)
    }
}

pub(super) fn counted(formula: &str, is_exact: bool, conditions: &[LoopCondition]) -> String {
    qualified(&format!("{}{formula}", if is_exact { "" } else { "at most " }), conditions)
}

/// `3·n + a1, if a1 is a safe integer, while |3·n + a1| < 2⁵³`.
pub(super) fn qualified(statement: &str, conditions: &[LoopCondition]) -> String {
    let mut text = statement.to_owned();
    let mut previous = None;
    for condition in conditions {
        let is_guard = condition.kind == LoopConditionKind::Guard;
        text += match (previous.replace(is_guard) == Some(is_guard), is_guard) {
            (true, _) => " and ",
            (false, true) => ", while ",
            (false, false) => ", if ",
        };
        text += &condition.text;
    }
    text
}
