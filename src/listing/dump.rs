//! Splits a whole dump into functions at once, and reads each only when it is asked for.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::diagnostic::{Diagnostic, Report, Severity};
use super::draft::Draft;
use super::entry::DumpEntry;
use super::line::{Line, lines, with_line_feeds};
use super::numbering::without_line_numbers;
use super::release::Releases;
use super::split::{Found, split};
use super::{Read, debug_print, limits, reader};
use crate::bytecode::Version;

pub struct Dump {
    text: String,
    entries: Vec<DumpEntry>,
    found: Vec<Found>,
    releases: OnceLock<Releases>,
}

/// The release is judged by this many functions, each from its first lines.
const SAMPLED_FUNCTIONS: usize = 64;
const SAMPLED_LINES: usize = 200;

impl Dump {
    pub fn new(text: impl Into<String> + AsRef<str>) -> Result<Self, Diagnostic> {
        let refuse = |message: String| Err(Diagnostic::at_line(Severity::Error, 1, message));
        if text.as_ref().len() > limits::INPUT_BYTES {
            return refuse(format!(
                "The input is over the limit of {} MiB.",
                limits::INPUT_BYTES >> 20
            ));
        }
        let mut text = with_line_feeds(Cow::Owned(text.into())).into_owned();
        if let Cow::Owned(blanked) = without_line_numbers(&text) {
            text = blanked;
        }
        let mut found = split(&text);
        let entries: Vec<_> = found.iter_mut().map(|it| std::mem::take(&mut it.entry)).collect();
        if entries.is_empty() {
            let expected =
                "the output of `node --print-bytecode`, or instructions such as `Ldar a0`";
            return refuse(format!("No bytecode found. Expected {expected}."));
        }
        Ok(Self { text, entries, found, releases: OnceLock::new() })
    }

    /// There is at least one.
    pub fn entries(&self) -> &[DumpEntry] {
        &self.entries
    }

    /// Lines are numbered as in the whole dump.
    pub fn read(&self, index: usize, version: Option<Version>) -> Result<Read, Vec<Diagnostic>> {
        let (entry, found) = (&self.entries[index], &self.found[index]);
        let excess = [
            (entry.bytecodes as usize, limits::BYTECODES, "bytecodes"),
            (found.line_count, limits::LINES, "lines"),
        ];
        if let Some((count, limit, what)) =
            excess.into_iter().find(|(count, limit, _)| count > limit)
        {
            let message = format!("This function has {count} {what}; the limit is {limit}.");
            return Err(vec![Diagnostic::at_line(Severity::Error, entry.line, message)]);
        }
        let own: Vec<_> = self.lines(index).collect();
        let mut read = reader::read(&own, self.releases(), version)?;
        read.function.name.clone_from(&entry.name);
        if let Some(block) = found.debug_print.clone() {
            let block: Vec<_> = lines(&self.text[block], 1).map(|line| line.text).collect();
            read.function.feedback =
                debug_print::feedback(&block.join("\n"), read.function.version);
        }
        Ok(read)
    }

    /// A function's own lines and its `%DebugPrint`, which read alone as they do here. If only the
    /// other functions tell its release, a `.v8` line follows.
    pub fn text(&self, index: usize) -> String {
        let found = &self.found[index];
        let pieces = found.pieces.iter().map(|piece| &self.text[piece.range.clone()]);
        let mut text: String = pieces.collect();
        let release = self.borrowed_release(index).map(|release| format!(".v8 {release}\n"));
        let print = found.debug_print.clone().map(|block| &self.text[block]);
        for part in [release.as_deref(), print].into_iter().flatten() {
            text.extend([if text.ends_with('\n') { "" } else { "\n" }, part]);
        }
        text
    }

    pub(super) fn lines(&self, index: usize) -> impl Iterator<Item = Line<'_>> {
        let pieces = self.found[index].pieces.iter();
        pieces.flat_map(|piece| lines(&self.text[piece.range.clone()], piece.first_line))
    }

    fn releases(&self) -> &Releases {
        self.releases.get_or_init(|| {
            let (mut releases, count) = (Releases::default(), self.entries.len());
            for index in (0..count).step_by(count.div_ceil(SAMPLED_FUNCTIONS)).filter(|_| count > 1)
            {
                let own: Vec<_> = self.lines(index).take(SAMPLED_LINES).collect();
                releases.add(&Draft::collect(&own, &mut Report::default()));
            }
            releases
        })
    }

    fn borrowed_release(&self, index: usize) -> Option<Version> {
        if self.entries.len() == 1 || self.found[index].line_count > limits::LINES {
            return None;
        }
        let own: Vec<_> = self.lines(index).collect();
        let draft = Draft::collect(&own, &mut Report::default());
        let release = self.releases().of(&draft, None);
        (release != Releases::default().of(&draft, None)).then_some(release)
    }
}
