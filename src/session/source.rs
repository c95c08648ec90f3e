//! JavaScript or TypeScript as an input. A file is parsed once, and a function is generated only
//! when a session is opened on it.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};
use serde::Deserialize;
use tsify::Tsify;

use super::input::function_index;
use super::{Clock, Compiled, Error, Input, Options, Session, Stopwatch, version_named};
use crate::bytecode::Version;
use crate::javascript::tree::FunctionId;
use crate::javascript::{Script, Settings, SourceError};
use crate::listing::{Diagnostic, Severity};
use crate::view::source::{SourceFunction, SourceKind};
use crate::view::summary::Pass;

/// How a file is parsed.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct SourceOptions {
    /// By default, a script.
    #[tsify(type = "SourceKind | undefined")]
    pub kind: Option<SourceKind>,
    /// Whether text that is valid only as a module is taken for one. By default, if no kind is given.
    #[tsify(type = "boolean | undefined")]
    pub detect_module: Option<bool>,
    /// Whether types are stripped first.
    #[tsify(type = "boolean | undefined")]
    pub typescript: Option<bool>,
    /// The V8 release whose bytecode is generated. By default, 13.6.
    #[tsify(type = "string | undefined")]
    pub v8: Option<String>,
}

/// A file of JavaScript or TypeScript, with its functions in the order that V8 prints them.
pub struct Source {
    script: Arc<Script>,
    entries: Vec<SourceFunction>,
    indexes: IndexVec<FunctionId, u32>,
    stopwatch: Stopwatch,
}

impl Source {
    pub fn new(text: &str, options: &SourceOptions) -> Result<Self, Error> {
        Self::parse(text, options, Stopwatch::default())
    }

    /// For a user who is shown how long each pass took.
    pub fn timed(text: &str, options: &SourceOptions, clock: Clock) -> Result<Self, Error> {
        Self::parse(text, options, Stopwatch::new(clock))
    }

    fn parse(text: &str, options: &SourceOptions, stopwatch: Stopwatch) -> Result<Self, Error> {
        let settings = Settings {
            kind: options.kind.unwrap_or(SourceKind::Script).into(),
            detect_module: options.detect_module.unwrap_or(options.kind.is_none()),
            typescript: options.typescript.unwrap_or(false),
            version: release(options.v8.as_deref())?,
        };
        let script = stopwatch.time(Pass::Parser, || Script::new(text, settings));
        let script = script.map_err(|error| unreadable(text, error))?;
        let mut indexes = index_vec![0; script.tree.functions.len()];
        for (index, &id) in (0..).zip(script.functions()) {
            indexes[id] = index;
        }
        let describe = |&id| SourceFunction::new(&script, id, &indexes);
        let entries = script.functions().iter().map(describe).collect();
        Ok(Self { script: Arc::new(script), entries, indexes, stopwatch })
    }

    /// The releases that source can be compiled for.
    pub fn releases() -> Vec<String> {
        Script::VERSIONS.iter().map(Version::to_string).collect()
    }

    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    pub fn entries(&self) -> &[SourceFunction] {
        &self.entries
    }

    /// The innermost function at an offset in UTF-16 units.
    pub fn function_at(&self, offset: u32) -> usize {
        self.indexes[self.script.function_at(offset)] as usize
    }

    /// The first function that starts on a line, or else the innermost one around it.
    pub fn function_on_line(&self, line: u32) -> usize {
        let around = || {
            let written = self.entries.iter().filter(|it| !it.is_top_level && it.start < it.end);
            written.filter(|it| (it.line..=it.end_line).contains(&line))
        };
        let starting = around().filter(|it| it.line == line).min_by_key(|it| it.start);
        let found = starting.or_else(|| around().min_by_key(|it| it.end - it.start));
        found.map_or(self.indexes[self.script.top_level()], |it| it.index) as usize
    }

    /// A session for stepping through, whose times include those of the front end.
    pub fn stepped(&self, index: usize, options: Options) -> Result<Session, Error> {
        let (stopwatch, version) = (self.stopwatch.clone(), options.version()?);
        let input = stopwatch.time(Pass::Generator, || self.input(index, version))?;
        Ok(Session::new(input, options)?.stepped_with(stopwatch))
    }

    pub fn input(&self, index: usize, version: Option<Version>) -> Result<Input, Error> {
        let entry = &self.entries[function_index(index, self.entries.len())?];
        if version.is_some_and(|asked| asked != self.script.version) {
            let parsed = self.script.version;
            return Err(Error::invalid(format!("this source was parsed for V8 {parsed}")));
        }
        let compiled = Compiled { script: self.script.clone(), id: self.script.functions()[index] };
        let function = compiled.generate(true);
        let differences = function.facts.iter().flat_map(|facts| &facts.differences);
        let warning = |text| Diagnostic::at_line(Severity::Warning, entry.line, text);
        let warnings = differences.map(warning).collect();
        Ok(Input { given: Arc::new(function), warnings, compiled: Some(compiled) })
    }
}

fn release(asked: Option<&str>) -> Result<Version, Error> {
    let version = asked.map_or(Ok(Version::V13_6), version_named)?;
    if Script::VERSIONS.contains(&version) {
        return Ok(version);
    }
    let known = Source::releases().join(", ");
    Err(Error::invalid(format!("source compiles for V8 {known}, and not for {version}")))
}

/// The diagnostic marks as much of the faulty text as is on its first line.
fn unreadable(text: &str, error: SourceError) -> Error {
    let SourceError { message, span, line, column } = error;
    let faulty = text.encode_utf16().take(span.end as usize).skip(span.start as usize);
    let width = faulty.take_while(|unit| !matches!(unit, 0x0a | 0x0d | 0x2028 | 0x2029)).count();
    let end_column = column + width as u32;
    Error::Unreadable(vec![Diagnostic {
        severity: Severity::Error,
        line,
        column,
        end_column,
        message,
    }])
}
