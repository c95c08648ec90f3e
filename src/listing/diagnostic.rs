//! Messages about a listing, each at a line and column.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use super::limits;
use super::line::Span;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    pub severity: Severity,
    /// From 1.
    pub line: u32,
    /// From 1, in UTF-16 units.
    pub column: u32,
    /// Exclusive.
    pub end_column: u32,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// The function cannot be read.
    Error,
    /// An assumption was made that may change what the passes find.
    Warning,
    /// Something optional was left out.
    Note,
}

impl Diagnostic {
    pub fn at_line(severity: Severity, line: u32, message: impl Into<String>) -> Self {
        Self { severity, line, column: 1, end_column: 1, message: message.into() }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}: {}", self.line, self.column, self.severity, self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// The diagnostics of one function so far.
#[derive(Default)]
pub(super) struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Report {
    pub fn error(&mut self, at: Span, message: impl Into<String>) {
        record(&mut self.errors, Severity::Error, at, message.into());
    }

    pub fn warning(&mut self, at: Span, message: impl Into<String>) {
        record(&mut self.warnings, Severity::Warning, at, message.into());
    }

    /// A note is about the whole function, so it is given once.
    pub fn note(&mut self, at: Span, message: &str) {
        if !self.warnings.iter().any(|given| given.message == message) {
            record(&mut self.warnings, Severity::Note, at, message.to_owned());
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether another error would be dropped, so that costly wording can be skipped.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= limits::DIAGNOSTICS
    }

    /// Ends the reading if a stage has found errors, since later stages would only echo them.
    pub fn check(&mut self) -> Result<(), Vec<Diagnostic>> {
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(in_order(std::mem::take(&mut self.errors)))
        }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        in_order(self.warnings)
    }
}

fn record(list: &mut Vec<Diagnostic>, severity: Severity, at: Span, message: String) {
    if list.len() < limits::DIAGNOSTICS {
        let (column, end_column) = at.columns();
        list.push(Diagnostic { severity, line: at.line.number, column, end_column, message });
    }
}

fn in_order(mut list: Vec<Diagnostic>) -> Vec<Diagnostic> {
    list.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
    list
}

/// The user's text in a message, cut to a readable length.
pub(super) fn quoted(text: &str) -> String {
    let shown: String =
        text.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let ellipsis = if text.chars().nth(60).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}
