//! Finds where each part of a trace is, without reading it.
//!
//! A phase is skipped as serde skips an ignored value, which builds nothing. V8 appends to the file
//! after each phase, so one from a process that crashed just stops, and is kept as far as it goes.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::mend::mend;
use super::{MAX_PHASES, TraceError};

/// V8 starts each phase on a line of its own, which bounds the harm that a damaged one can do.
const NEXT_PHASE: &str = "\n{\"name\":\"";
const AFTER_PHASES: &str = "\n],";

#[derive(Default)]
pub struct Outline {
    pub phases: Vec<Entry>,
    /// The file's other keys.
    pub sections: BTreeMap<String, Part>,
    pub is_cut_off: bool,
    /// How many phases could not be told from their neighbours.
    pub skipped: usize,
}

pub struct Entry {
    pub name: String,
    pub r#type: String,
    pub is_omitted: bool,
    pub part: Part,
}

/// One JSON value of the file.
pub enum Part {
    Valid(Range<usize>),
    Mended(String),
}

impl Part {
    pub fn json<'a>(&'a self, file: &'a str) -> &'a str {
        match self {
            Self::Valid(range) => &file[range.clone()],
            Self::Mended(json) => json,
        }
    }
}

#[derive(Deserialize)]
struct Head {
    name: String,
    r#type: String,
    #[serde(default)]
    omitted: bool,
}

pub fn outline(file: &str, progress: &mut dyn FnMut(f64)) -> Result<Outline, TraceError> {
    let mut cursor = Cursor { file, at: 0 };
    let (mut outline, mut has_phases) = (Outline::default(), false);
    if !cursor.eat('{') {
        return Err(TraceError::NotATrace);
    }
    outline.is_cut_off = loop {
        if cursor.eat('}') {
            break false;
        }
        let Some((key, _)) = cursor.value::<String>(file.len()).filter(|_| cursor.eat(':')) else {
            break true;
        };
        if key == "phases" && cursor.eat('[') {
            has_phases = true;
            if !cursor.phases(&mut outline, progress)? {
                break true;
            }
        } else if let Some((IgnoredAny, part)) = cursor.value(file.len()) {
            outline.sections.insert(key, part);
        } else {
            break true;
        }
        cursor.eat(',');
    };
    let names_function = outline.sections.contains_key("function");
    let is_whole = || serde_json::from_str::<IgnoredAny>(file).is_ok();
    match outline.phases.is_empty() {
        false => Ok(outline),
        true if (has_phases || names_function) && !is_whole() => Err(TraceError::CutOff),
        true if has_phases && names_function => Err(TraceError::NoPhases),
        true => Err(TraceError::NotATrace),
    }
}

struct Cursor<'a> {
    file: &'a str,
    at: usize,
}

impl Cursor<'_> {
    fn skip_space(&mut self) {
        let rest = self.file[self.at..].trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
        self.at = self.file.len() - rest.len();
    }

    fn eat(&mut self, punctuation: char) -> bool {
        self.skip_space();
        let found = self.file[self.at..].starts_with(punctuation);
        self.at += usize::from(found);
        found
    }

    fn find(&self, text: &str) -> Option<usize> {
        self.file[self.at..].find(text).map(|distance| self.at + distance)
    }

    /// Takes a value that ends before `limit`.
    fn value<T: DeserializeOwned>(&mut self, limit: usize) -> Option<(T, Part)> {
        let (start, text) = (self.at, &self.file[self.at..limit]);
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        if let Some(Ok(value)) = values.next() {
            self.at += values.byte_offset();
            return Some((value, Part::Valid(start..self.at)));
        }
        let (json, length) = mend(text)?;
        let value = serde_json::from_str(&json).ok()?;
        self.at += length;
        Some((value, Part::Mended(json)))
    }

    /// Returns whether the array was closed.
    fn phases(
        &mut self,
        outline: &mut Outline,
        progress: &mut dyn FnMut(f64),
    ) -> Result<bool, TraceError> {
        let mut limit = 0;
        while !self.eat(']') {
            if limit <= self.at {
                limit = self.find(NEXT_PHASE).unwrap_or(self.file.len());
            }
            if let Some((Head { name, r#type, omitted }, part)) = self.value(limit) {
                outline.phases.push(Entry { name, r#type, is_omitted: omitted, part });
                self.eat(',');
            } else {
                let next = (limit < self.file.len()).then_some(limit);
                let is_end = |&at: &usize| self.file[at..].contains("\"nodePositions\"");
                let end =
                    || self.file.rfind(AFTER_PHASES).filter(|&at| at > self.at).filter(is_end);
                let Some(next) = next.or_else(end) else { return Ok(false) };
                self.at = next;
                outline.skipped += 1;
            }
            if outline.phases.len() + outline.skipped > MAX_PHASES {
                return Err(TraceError::TooManyPhases);
            }
            progress(self.at as f64 / self.file.len() as f64);
        }
        Ok(true)
    }
}
