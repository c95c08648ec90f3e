//! Splits a whole dump into functions at once, and reads each only when it is asked for.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::diagnostic::{Diagnostic, Severity};
use super::instruction_line::InstructionLine;
use super::line::{Line, is_end, lines, split_address, split_number, with_line_feeds};
use super::scan::{Field, Item, Scanner};
use super::{Read, debug_print, golden, limits, reader};
use crate::bytecode::Version;

pub struct Dump {
    text: String,
    entries: Vec<DumpEntry>,
    extents: Vec<Extent>,
}

/// What a picker shows of a function without reading it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DumpEntry {
    pub index: u32,
    /// Empty for an anonymous function or a script's top level.
    pub name: String,
    /// Where it starts in the dump, from 1.
    pub line: u32,
    pub bytecodes: u32,
    /// In bytes, if the listing tells.
    pub length: Option<u32>,
    /// The JavaScript that source positions refer to, which a golden file holds.
    pub source: Option<String>,
}

/// Where a function's parts are in the text.
#[derive(Default)]
struct Extent {
    listing: Range<usize>,
    line_count: usize,
    debug_print: Option<Range<usize>>,

    identity: Identity,
}

/// What a listing and a `%DebugPrint` both say of a function, besides its name.
#[derive(Clone, Copy, Default)]
struct Identity {
    shared_info: Option<u64>,
    length: Option<u32>,
}

impl Dump {
    pub fn new(text: impl Into<String> + AsRef<str>) -> Result<Self, Diagnostic> {
        let refuse = |message: String| Err(Diagnostic::at_line(Severity::Error, 1, message));
        if text.as_ref().len() > limits::INPUT_BYTES {
            return refuse(format!(
                "The input is over the limit of {} MiB.",
                limits::INPUT_BYTES >> 20
            ));
        }
        let text = with_line_feeds(text.into());
        let (entries, extents) = Splitter::split(&text);
        if entries.is_empty() {
            let expected =
                "the output of `node --print-bytecode`, or instructions such as `Ldar a0`";
            return refuse(format!("No bytecode found. Expected {expected}."));
        }
        Ok(Self { text, entries, extents })
    }

    /// There is at least one.
    pub fn entries(&self) -> &[DumpEntry] {
        &self.entries
    }

    /// Lines are numbered as in the whole dump.
    pub fn read(&self, index: usize, version: Option<Version>) -> Result<Read, Vec<Diagnostic>> {
        let (entry, extent) = (&self.entries[index], &self.extents[index]);
        let excess = [
            (entry.bytecodes as usize, limits::BYTECODES, "bytecodes"),
            (extent.line_count, limits::LINES, "lines"),
        ];
        if let Some((count, limit, what)) =
            excess.into_iter().find(|(count, limit, _)| count > limit)
        {
            let message = format!("This function has {count} {what}; the limit is {limit}.");
            return Err(vec![Diagnostic::at_line(Severity::Error, entry.line, message)]);
        }
        let mut read = reader::read(&self.text[extent.listing.clone()], entry.line, version)?;
        read.function.name.clone_from(&entry.name);
        if let Some(block) = extent.debug_print.clone() {
            let block: Vec<_> = lines(&self.text[block], 1).map(|line| line.text).collect();
            read.function.feedback =
                debug_print::feedback(&block.join("\n"), read.function.version);
        }
        Ok(read)
    }

    /// A function's own lines and its `%DebugPrint`, which read alone as they do here.
    pub fn text(&self, index: usize) -> String {
        let extent = &self.extents[index];
        let mut text = self.text[extent.listing.clone()].to_owned();
        if let Some(block) = extent.debug_print.clone() {
            text.push_str(if text.ends_with('\n') { "" } else { "\n" });
            text.push_str(&self.text[block]);
        }
        text
    }
}

#[derive(Default)]
struct Splitter {
    entries: Vec<DumpEntry>,
    extents: Vec<Extent>,
    open: Option<Progress>,
    /// The first line of the labels and directives that wait for a function to start.
    preamble: Option<(usize, u32)>,
    prints: Vec<DebugPrint>,
    wrapping: golden::Wrapping,
}

/// What has been seen of the last function.
#[derive(Clone, Copy, Default)]
struct Progress {
    has_header: bool,
    has_code: bool,
    has_marked_code: bool,
    is_past_start: bool,
    has_footer: bool,
}

#[derive(Default)]
struct DebugPrint {
    range: Range<usize>,
    name: Option<String>,
    identity: Identity,
    is_complete: bool,
}

impl Splitter {
    fn split(text: &str) -> (Vec<DumpEntry>, Vec<Extent>) {
        let (mut splitter, mut scanner) = (Self::default(), Scanner::default());
        for line in lines(text, 1) {
            splitter.take(scanner.item(&line.text), &line);
        }
        for (entry, extent) in splitter.entries.iter_mut().zip(&splitter.extents) {
            entry.length = extent.identity.length.or(entry.length);
            entry.source = entry.source.as_ref().map(|snippet| splitter.wrapping.script(snippet));
        }
        splitter.match_debug_prints();
        (splitter.entries, splitter.extents)
    }

    fn take(&mut self, item: Item, line: &Line) {
        let progress = self.open.unwrap_or_default();
        match item {
            Item::Blank => {}
            Item::Other(text) => {
                self.preamble = None;
                self.wrapping.read_option(text);
            }
            Item::Header { name, shared_info, .. } => {
                let (entry, extent) = self.start(line, true);
                name.clone_into(&mut entry.name);
                extent.identity.shared_info = shared_info;
            }
            Item::SnippetStart => self.start(line, true).0.source = Some(String::new()),
            Item::Snippet(text) => self.take_snippet(text, line),
            Item::Field(field, value) => {
                if self.open.is_none() || progress.has_code {
                    self.start(line, false);
                }
                if let (Some(extent), Field::Length) = (self.extend(line), field) {
                    extent.identity.length = Some(value);
                }
            }
            Item::Instruction(instruction) => self.take_instruction(&instruction, line),
            Item::Label(_) | Item::Directive(..) | Item::Gap if self.open.is_none() => {
                self.preamble.get_or_insert((line.range.start, line.number));
            }
            // After V8's footer, these are the program's output.
            Item::Label(_) | Item::Gap if progress.has_footer => {}
            Item::Directive(..)
                if progress.has_footer && progress.has_marked_code && !is_directive(&item) => {}
            Item::Pool { .. } | Item::HandlerTable { .. } => {
                self.extend(line);
                self.open = self.open.map(|open| Progress { has_footer: open.has_code, ..open });
            }
            Item::DebugPrintStart => {
                self.open = None;
                self.prints.push(DebugPrint { range: line.range.clone(), ..Default::default() });
            }
            Item::DebugPrint(text) => self.take_debug_print(text.trim(), line),
            _ => drop(self.extend(line)),
        }
    }

    fn take_instruction(&mut self, instruction: &InstructionLine, line: &Line) {
        let progress = self.open.unwrap_or_default();
        let is_lone_word = instruction.mnemonic.is_none() && is_end(instruction.operands);
        let is_output = if progress.has_footer || self.open.is_none() && !self.entries.is_empty() {
            progress.has_header || instruction.mnemonic.is_none() || self.open.is_none()
        } else {
            is_lone_word && (progress.has_marked_code || self.open.is_none())
        };
        if is_output && !instruction.is_marked {
            return;
        }
        let restarts = instruction.offset == Some(0) && progress.is_past_start;
        if self.open.is_none() || progress.has_footer || restarts {
            self.start(line, false);
        }
        self.extend(line);
        if let (Some(open), Some(entry)) = (&mut self.open, self.entries.last_mut()) {
            entry.bytecodes += 1;
            let size = Some(instruction.bytes.len() as u32).filter(|&size| size > 0);
            entry.length =
                instruction.offset.zip(size).map(|(offset, size)| offset.saturating_add(size));
            open.has_code = true;
            open.has_marked_code |= instruction.is_marked;
            open.is_past_start |= instruction.offset.is_some_and(|offset| offset > 0);
        }
    }

    fn take_snippet(&mut self, text: &str, line: &Line) {
        self.extend(line);
        if let Some(DumpEntry { source: Some(source), .. }) = self.entries.last_mut() {
            source.push_str(&golden::snippet_line(text));
            source.push('\n');
        }
        if let Some(entry) = self.entries.last_mut().filter(|entry| entry.name.is_empty()) {
            entry.name = golden::title(text);
        }
    }

    fn take_debug_print(&mut self, text: &str, line: &Line) {
        let Some(print) = self.prints.last_mut().filter(|print| !print.is_complete) else { return };
        // The function's map is printed after it, and the program's output after that.
        if split_address(text).is_some_and(|(_, rest)| rest.starts_with(": [Map]")) {
            print.is_complete = true;
            return;
        }
        print.range.end = line.range.end;
        if let Some((address, rest)) = text.strip_prefix("- shared_info: ").and_then(split_address)
        {
            let name =
                rest.trim_start().trim_start_matches("<SharedFunctionInfo").trim_end_matches('>');
            (print.name, print.identity.shared_info) = (Some(name.trim().to_owned()), address);
        } else if let Some((_, rest)) =
            text.strip_prefix("- bytecode: ").and_then(|rest| rest.split_once('['))
        {
            print.identity.length = split_number(rest).map(|(length, _)| length);
        }
    }

    fn start(&mut self, line: &Line, has_header: bool) -> (&mut DumpEntry, &mut Extent) {
        let index = self.entries.len();
        let (start, number) = self.preamble.take().unwrap_or((line.range.start, line.number));
        self.entries.push(DumpEntry { index: index as u32, line: number, ..Default::default() });
        self.extents.push(Extent { listing: start..line.range.end, ..Default::default() });
        self.open = Some(Progress { has_header, ..Default::default() });
        (&mut self.entries[index], &mut self.extents[index])
    }

    fn extend(&mut self, line: &Line) -> Option<&mut Extent> {
        let (_, entry, extent) = (self.open?, self.entries.last()?, self.extents.last_mut()?);
        extent.listing.end = line.range.end;
        extent.line_count = (line.number - entry.line + 1) as usize;
        Some(extent)
    }

    /// The collector may move a function between the two prints, so the address only chooses among
    /// functions of the same name and length. A function printed twice gets its later feedback.
    fn match_debug_prints(&mut self) {
        let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
        for (index, entry) in self.entries.iter().enumerate().filter(|_| !self.prints.is_empty()) {
            by_name.entry(&entry.name).or_default().push(index);
        }
        for print in &self.prints {
            let Some(name) = print.name.as_deref() else { continue };
            let only_unnamed = || by_name.get("").filter(|_| self.entries.len() == 1);
            let namesakes = by_name.get(name).or_else(only_unnamed).into_iter().flatten().copied();
            let identity = |index: usize| self.extents[index].identity;
            let candidates: Vec<_> = namesakes
                .filter(|&index| {
                    identity(index).length.zip(print.identity.length).is_none_or(|(a, b)| a == b)
                })
                .collect();
            let at_address = candidates
                .iter()
                .rfind(|&&index| identity(index).shared_info == print.identity.shared_info);
            if let Some(&index) =
                at_address.or(candidates.first().filter(|_| candidates.len() == 1))
            {
                self.extents[index].debug_print = Some(print.range.clone());
            }
        }
    }
}

fn is_directive(item: &Item) -> bool {
    matches!(item, Item::Directive(name, _) if super::draft::DIRECTIVES.contains(name))
}
