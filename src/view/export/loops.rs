//! What the induction variable analysis finds in each loop.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::Function;
use crate::induction;
use crate::view::loops::{
    LoopClass, LoopCondition, LoopDatum, LoopExits, LoopFact, LoopKind, LoopSafety, LoopTotal,
    LoopTrips, LoopValue, LoopVisits, LoopsViewer, class_name,
};

/// Every loop of a function, outer loops first.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct LoopsReport {
    pub loops: Vec<LoopRow>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopRow {
    /// The offset of its first instruction.
    pub header: u32,
    /// 0 for an outermost loop.
    pub depth: u32,
    pub kind: LoopKind,
    pub trips: Option<LoopTripsRow>,
    /// Why there is no trip count.
    pub obstacle: Option<String>,
    /// One for each register read by an instruction whose innermost loop this is.
    pub values: Vec<LoopValueRow>,
}

/// How often a loop's body is entered, unless an exception cuts it short.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopTripsRow {
    /// The formula, with its conditions.
    pub text: String,
    /// For the given arguments, if they meet the conditions and it is the same whenever the loop is reached.
    pub value: Option<u64>,
    /// Otherwise it is an upper bound.
    pub exact: bool,
    pub safety: LoopSafety,
    pub conditions: Vec<LoopCondition>,
    /// In ART's notation.
    pub art: String,
    /// Whether the loop is entered and whether it ends, in words.
    pub verdict: String,
    pub exits: Option<LoopExits>,
    /// Where one number does not say it.
    pub each: Option<LoopVisits>,
    pub total: Option<LoopTotal>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct LoopValueRow {
    pub offset: u32,
    pub register: String,
    pub class: LoopClass,
    /// The formula in the iteration `n`, with its conditions; or what stopped the analysis.
    pub text: String,
    /// Up to 12 values for the given arguments, with outer loops at iteration 0.
    pub first: Option<Vec<LoopDatum>>,
    pub conditions: Vec<LoopCondition>,
    /// In ART's notation.
    pub art: Option<String>,
    /// While the body runs.
    pub range: Option<LoopFact>,
    /// When the loop ends.
    pub last: Option<LoopFact>,
    #[serde(skip)]
    node: u32,
    #[serde(skip)]
    first_depends: bool,
}

impl LoopsReport {
    pub(crate) fn new(function: &Function, viewer: &LoopsViewer) -> Self {
        let views = viewer.view().loops;
        let loops = views.into_iter().zip(&viewer.trace.nest.scopes).map(|(view, scope)| {
            let by_node: FxHashMap<_, _> =
                view.values.iter().map(|value| (value.node, value)).collect();
            let mut seen = FxHashSet::default();
            let reads =
                scope.reads.iter().filter(|read| seen.insert((read.instruction, read.register)));
            let values = reads.map(|read| {
                let offset = function.code[read.instruction].offset.raw();
                LoopValueRow::new(offset, read.register.to_string(), by_node[&read.node.raw()])
            });
            LoopRow {
                header: view.header,
                depth: view.depth,
                kind: view.kind,
                values: values.collect(),
                trips: view.trips.map(LoopTripsRow::new),
                obstacle: view.obstacle,
            }
        });
        Self { loops: loops.collect() }
    }
}

impl LoopTripsRow {
    fn new(trips: LoopTrips) -> Self {
        let text = trips.text();
        let LoopTrips {
            value, exact, safety, conditions, art, verdict, exits, each, total, ..
        } = trips;
        Self { text, value, exact, safety, conditions, art, verdict, exits, each, total }
    }

    fn write(&self, f: &mut fmt::Formatter, indent: &str) -> fmt::Result {
        let here = |text: &str, value: Option<u64>, exact: bool| {
            let value = value.map(|it| format!("{}{it}", if exact { "" } else { "at most " }));
            let value = value.filter(|value| value != text);
            value.map_or(text.to_owned(), |value| format!("{text}; here {value}"))
        };
        write!(f, "trips {}", here(&self.text, self.value, self.exact))?;
        for broken in self.conditions.iter().filter(|it| it.holds == Some(false)) {
            write!(f, "; false here: {}", broken.text)?;
        }
        writeln!(f, "\n{indent}  {}", self.verdict)?;
        if let Some(exits) = &self.exits {
            writeln!(f, "{indent}  {}", exits.text)?;
        }
        if let Some(LoopVisits { outer, text, .. }) = &self.each {
            writeln!(f, "{indent}  in each iteration of the loop at {outer}: {text}")?;
        }
        if let Some(LoopTotal { outer, text, value, exact, .. }) = &self.total {
            writeln!(
                f,
                "{indent}  in all, over the loop at {outer}: {}",
                here(text, *value, *exact)
            )?;
        }
        Ok(())
    }
}

impl LoopValueRow {
    fn new(offset: u32, register: String, value: &LoopValue) -> Self {
        Self {
            offset,
            register,
            class: value.class,
            text: value.text(),
            first: value.first.clone(),
            conditions: value.conditions.clone(),
            art: value.art.clone(),
            range: value.range.clone(),
            last: value.last.clone(),
            node: value.node,
            first_depends: value.first_depends,
        }
    }
}

/// Gives each value once, where it is first read.
impl fmt::Display for LoopsReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.loops.is_empty() {
            return writeln!(f, "no loops");
        }
        for row in &self.loops {
            let indent = "  ".repeat(row.depth.min(16) as usize);
            write!(
                f,
                "{indent}{} at {}: ",
                induction::LoopKind::from(row.kind).name(),
                row.header
            )?;
            match (&row.trips, &row.obstacle) {
                (Some(trips), _) => trips.write(f, &indent)?,
                (None, obstacle) => {
                    writeln!(f, "no trip count, as {}", obstacle.as_deref().unwrap_or_default())?
                }
            }
            let mut seen = FxHashSet::default();
            for value in row.values.iter().filter(|value| seen.insert(value.node)) {
                let (offset, register, class) =
                    (value.offset, &value.register, class_name(value.class.into()));
                writeln!(f, "{indent}  {offset:>5} {register:<6} {class:<11} {}", value.text)?;
                let mut detail =
                    |label: &str, text: &str| writeln!(f, "{indent}{:27}{label} {text}", "");
                if let Some(first) =
                    value.first.as_ref().filter(|_| value.class != LoopClass::Invariant)
                {
                    let first: Vec<_> = first.iter().map(ToString::to_string).collect();
                    let when = if value.first_depends { " (in outer iteration 0)" } else { "" };
                    detail("first", &(first.join(", ") + when))?;
                }
                for (label, fact) in [("range", &value.range), ("last ", &value.last)] {
                    if let Some(fact) =
                        fact.as_ref().filter(|_| value.class != LoopClass::Invariant)
                    {
                        detail(label, &fact.text)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for LoopDatum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Boolean(truth) => truth.fmt(f),
            Self::String(string) => write!(f, "\"{string}\""),
            Self::Null => f.write_str("null"),
            Self::Other { js } => f.write_str(js),
        }
    }
}
