//! The list as the command prints it, with the first event of each row in full.

use std::fmt::{self, Write};

use super::list::{DeoptFold, DeoptList, DeoptRow};
use super::report::{DeoptPlace, DeoptReport};
use super::shapes::DeoptShape;
use super::wording::called;
use crate::v8::deopts::joined::Joined;

/// `wanted` keeps only the rows that have a function of that name, folded or not.
pub fn text(joined: &Joined, wanted: Option<&str>) -> String {
    let mut out = String::new();
    write_list(&mut out, joined, wanted).expect("a string takes any text");
    out
}

fn write_list(out: &mut String, joined: &Joined, wanted: Option<&str>) -> fmt::Result {
    let list = DeoptList::new(joined);
    let s = if list.total == 1 { "" } else { "s" };
    writeln!(out, "{} deoptimization{s}, from V8 {}", list.total, list.releases.join(" or "))?;
    for row in list.rows.iter().filter(|row| wanted.is_some() || row.fold.is_none()) {
        let report = DeoptReport::new(joined, row.event);
        if wanted.is_none_or(|name| report.involves(name)) {
            write_row(out, row, &report)?;
        }
    }
    let folds = [
        (DeoptFold::Node, "in Node's own code"),
        (DeoptFold::Osr, "for on-stack replacement"),
        (DeoptFold::Elsewhere, "in functions that are not in the files given"),
    ];
    let folded = folds.into_iter().filter_map(|(fold, why)| {
        let rows = list.rows.iter().filter(|row| row.fold == Some(fold) && wanted.is_none());
        let count: usize = rows.map(|row| row.count).sum();
        (count > 0).then(|| format!("{count} {why}"))
    });
    let folded: Vec<_> = folded.collect();
    if !folded.is_empty() {
        writeln!(out, "\nNot shown: {}.", folded.join(", "))?;
    }
    let discarded =
        list.invalidations.iter().filter(|it| wanted.is_none_or(|name| it.function == name));
    for (index, each) in discarded.enumerate() {
        if index == 0 {
            writeln!(out, "\nOptimized code that was discarded between calls:")?;
        }
        writeln!(out, "  {}× {}: {}", each.count, called(&each.function), each.cause)?;
    }
    Ok(())
}

fn write_row(out: &mut String, row: &DeoptRow, report: &DeoptReport) -> fmt::Result {
    let DeoptRow { count, reason, .. } = row;
    let (function, tiers) = (called(&row.function), row.tiers.join(" and "));
    writeln!(out, "\n{count}× {function}: {reason} ({}, {tiers})", report.kind)?;
    for (depth, frame) in report.frames.iter().rev().enumerate() {
        writeln!(out, "  {} {}", if depth == 0 { "at" } else { "inlined in" }, frame.place)?;
        let is_shown =
            |register: &str, text: &str| !register.starts_with('<') && text != "optimized out";
        for value in frame.values.iter().filter(|it| is_shown(&it.register, &it.text)) {
            let name = value.variable.as_ref().unwrap_or(&value.register);
            writeln!(out, "      {name} = {}", value.text)?;
        }
    }
    report.place.doubt.iter().try_for_each(|doubt| writeln!(out, "  {doubt}"))?;
    report.candidates.iter().try_for_each(|place| writeln!(out, "    perhaps {place}"))?;
    if let Some(slot) = &report.slot {
        let states = [
            (slot.before, "when optimized"),
            (slot.after, "afterwards"),
            (slot.printed, "when printed"),
        ];
        let known =
            states.into_iter().filter_map(|(hint, when)| Some(format!("{:?} {when}", hint?)));
        writeln!(out, "  slot {}: {}", slot.index, known.collect::<Vec<_>>().join(", "))?;
    }
    if let Some(shapes) = &report.shapes {
        shapes.expected.iter().try_for_each(|shape| writeln!(out, "  expected {shape}"))?;
        writeln!(out, "  found    {}\n  {}", shapes.found, shapes.difference)?;
    }
    report.meaning.iter().chain(&report.cure).try_for_each(|line| writeln!(out, "  {line}"))
}

impl DeoptReport {
    pub fn involves(&self, name: &str) -> bool {
        self.function == name || self.frames.iter().any(|it| it.place.name.as_deref() == Some(name))
    }
}

impl fmt::Display for DeoptPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(f, "{}, ", called(name))?;
        }
        if let (Some(file), Some(line)) = (&self.file, self.line) {
            write!(f, "{file}:{line}, ")?;
        }
        match (&self.instruction, self.offset) {
            (Some(instruction), offset) => write!(f, "@{offset} {instruction}"),
            (None, ..0) => f.write_str("on entry"),
            (None, offset) => write!(f, "offset {offset}"),
        }
    }
}

impl fmt::Display for DeoptShape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, ", first made at {file}:{line}"),
            _ => Ok(()),
        }
    }
}
