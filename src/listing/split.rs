//! Finds the functions of a dump, and the lines that belong to each.
//!
//! Other text comes before, between and after functions, and some of it looks like bytecode or like
//! a footer's rows. It is left out here, so that the later stages see a function's own lines only.
//! Other text *among* its instructions stays, to be reported. View8 prints inner functions and
//! arrays in the middle of a pool, between `Start X` and `End X`, so a function may be in pieces.

use std::ops::Range;

use super::debug_print::{DebugPrint, Identity, owners};
use super::draft::DIRECTIVES;
use super::entry::DumpEntry;
use super::footer::Footer;
use super::instruction_line::InstructionLine;
use super::line::{Line, is_end, lines};
use super::scan::{Field, Item, Part, Scanner};
use super::{golden, mnemonic};

/// A function, and where its parts are in the text.
#[derive(Default)]
pub struct Found {
    pub entry: DumpEntry,
    pub pieces: Vec<Piece>,
    pub line_count: usize,
    pub identity: Identity,
    pub debug_print: Option<Range<usize>>,
    progress: Progress,
}

/// Consecutive lines.
#[derive(Clone)]
pub struct Piece {
    pub range: Range<usize>,
    pub first_line: u32,
}

pub fn split(text: &str) -> Vec<Found> {
    let (mut splitter, mut scanner) = (Splitter::default(), Scanner::default());
    for line in lines(text, 1) {
        splitter.take(scanner.item(&line.text), &line);
    }
    let Splitter { mut found, prints, wrapping, .. } = splitter;
    // With nothing better in the text, a doubtful function is kept for the sake of its errors.
    if found.iter().any(Found::is_credible) {
        found.retain(Found::is_credible);
    }
    for (index, Found { entry, identity, .. }) in found.iter_mut().enumerate() {
        entry.index = index as u32;
        entry.length = identity.length.or(entry.length);
        entry.source = entry.source.as_ref().map(|snippet| wrapping.script(snippet));
    }
    let functions: Vec<_> = found.iter().map(|it| (&*it.entry.name, it.identity)).collect();
    for (index, block) in owners(&prints, &functions) {
        found[index].debug_print = Some(block);
    }
    found
}

#[derive(Default)]
struct Splitter {
    found: Vec<Found>,
    open: Option<usize>,
    /// The function that was open at each `Start` whose `End` is still to come.
    enclosing: Vec<Option<usize>>,
    /// From the first of the labels and directives that wait for a function to start.
    preamble: Option<Piece>,
    /// From the first of those that is a known directive.
    directives: Option<Piece>,
    prints: Vec<DebugPrint>,
    wrapping: golden::Wrapping,
}

/// What has been seen of a function.
#[derive(Clone, Copy, Default)]
struct Progress {
    has_header: bool,
    /// `[generating …]`, which `--print-ast` also puts above a syntax tree.
    is_announced: bool,
    has_fields: bool,
    has_code: bool,
    has_marked_code: bool,
    /// How many instructions have no columns, but read without error.
    well_formed: u32,
    /// The last instruction's offset, and its address less that.
    offset: Option<u32>,
    base: Option<u64>,
    falls_through: bool,
    has_footer: bool,
    footer: Footer,
    /// What came after its last line.
    since: Since,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Since {
    #[default]
    Nothing,
    Blank,
    OtherText,
    /// Lines that would be misread as the function's own.
    Lookalike,
}

impl Found {
    /// Prose and code in other languages have lines that pass for an instruction.
    fn is_credible(&self) -> bool {
        let Progress { has_header, is_announced, has_fields, has_code, .. } = self.progress;
        let Progress { has_marked_code, has_footer, well_formed, .. } = self.progress;
        has_header && (has_code || !is_announced)
            || has_fields
            || has_marked_code
            || has_footer
            || well_formed >= 2 && 2 * well_formed >= self.entry.bytecodes
    }

    fn extend(&mut self, line: &Line) {
        match self.pieces.last_mut() {
            Some(piece) if self.progress.since != Since::Lookalike => {
                piece.range.end = line.range.end
            }
            _ => self.pieces.push(Piece::of(line)),
        }
        self.progress.since = Since::Nothing;
        self.line_count = (line.number - self.entry.line + 1) as usize;
    }
}

impl Piece {
    fn of(line: &Line) -> Self {
        Self { range: line.range.clone(), first_line: line.number }
    }
}

impl Splitter {
    fn take(&mut self, item: Item, line: &Line) {
        let progress = self.progress();
        let is_adjacent = progress.since < Since::OtherText;
        match item {
            Item::Blank => self.pass(Since::Blank),
            Item::Divider => self.pass(Since::OtherText),
            Item::Other(text) => {
                (self.preamble, self.directives) = (None, None);
                self.wrapping.read_option(text);
                self.pass(Since::OtherText);
            }
            Item::Header { name, shared_info, is_generating } => {
                let found = self.start(line, true);
                name.clone_into(&mut found.entry.name);
                found.identity.shared_info = shared_info;
                (found.progress.has_header, found.progress.is_announced) = (true, is_generating);
            }
            Item::HeaderContinuation { name, shared_info } => {
                if let Some(found) = self.extend(line) {
                    found.entry.name.extend(name.into_iter().flat_map(|name| ["\\n", name]));
                    found.identity.shared_info = found.identity.shared_info.or(shared_info);
                }
            }
            Item::Collapsed(name) => {
                if name.is_some() || self.open.is_none() || progress.has_footer {
                    name.unwrap_or_default().clone_into(&mut self.start(line, true).entry.name);
                }
                self.extend(line).into_iter().for_each(|it| it.progress.has_marked_code = true);
            }
            Item::SnippetStart => {
                let found = self.start(line, true);
                (found.entry.source, found.progress.has_header) = (Some(String::new()), true);
            }
            Item::Snippet(text) => self.take_snippet(text, line),
            Item::Field(field, value) => {
                if self.open.is_none() || progress.has_code {
                    self.start(line, true);
                }
                if let Some(found) = self.extend(line) {
                    found.progress.has_fields = true;
                    if field == Field::Length {
                        found.identity.length = Some(value);
                    }
                }
            }
            Item::Instruction(instruction) => self.take_instruction(&instruction, line),
            Item::Directive(name, _) if DIRECTIVES.contains(&name) => {
                if self.extend(line).is_none() {
                    self.preamble.get_or_insert(Piece::of(line));
                    self.directives.get_or_insert(Piece::of(line));
                }
            }
            Item::Label(_) | Item::Directive(..) | Item::Gap if self.open.is_none() => {
                self.preamble.get_or_insert(Piece::of(line));
            }
            // After V8's footer, these are the program's output.
            Item::Label(_) | Item::Gap if progress.has_footer => self.pass(Since::Lookalike),
            Item::Directive(..)
                if progress.has_marked_code && (progress.has_footer || !is_adjacent) =>
            {
                self.pass(Since::Lookalike)
            }
            Item::Label(_) | Item::Gap if progress.has_marked_code && !is_adjacent => {}
            Item::Label(_) | Item::Directive(..) | Item::Gap => drop(self.extend(line)),
            Item::Start => {
                self.pass(Since::Lookalike);
                self.enclosing.push(self.open.take());
            }
            Item::End => self.open = self.enclosing.pop().flatten(),
            Item::DebugPrintStart => {
                self.open = None;
                self.prints.push(DebugPrint::starting_at(line));
            }
            Item::DebugPrint(text) => {
                self.prints.last_mut().into_iter().for_each(|print| print.take(text.trim(), line))
            }
            Item::Decoration(Part::Header, ..) if progress.has_code => self.pass(Since::Lookalike),
            Item::Decoration(Part::Header, ..) => drop(self.extend(line)),
            _ => self.take_footer(&item, line, is_adjacent),
        }
    }

    fn take_footer(&mut self, item: &Item, line: &Line, is_adjacent: bool) {
        let Some(found) = self.open.map(|index| &mut self.found[index]) else { return };
        if !found.progress.footer.admits(item, is_adjacent) {
            return self.pass(Since::Lookalike);
        }
        found.extend(line);
        let is_heading = matches!(
            item,
            Item::Pool { .. } | Item::HandlerTable { .. } | Item::Decoration(Part::Positions, ..)
        );
        found.progress.has_footer |= is_heading && found.progress.has_code;
    }

    fn take_instruction(&mut self, instruction: &InstructionLine, line: &Line) {
        let progress = self.progress();
        if !instruction.is_marked && self.is_output(instruction) {
            let since = if progress.has_footer { Since::Lookalike } else { Since::OtherText };
            return self.pass(since);
        }
        let base = instruction.address.zip(instruction.offset);
        let base = base.map(|(address, offset)| address.wrapping_sub(offset.into()));
        if self.open.is_none() || progress.has_footer || progress.ends_before(instruction, base) {
            self.start(line, instruction.is_marked);
        }
        let Some(found) = self.open.map(|index| &mut self.found[index]) else { return };
        // What lies between instructions is kept, since it may be a damaged one.
        found.progress.since = Since::Nothing;
        found.extend(line);
        let Found { entry, progress, .. } = found;
        let count = instruction.clone().joined().count() as u32;
        entry.bytecodes += count;
        let size = Some(instruction.bytes.len() as u32).filter(|&size| size > 0);
        entry.length =
            instruction.offset.zip(size).map(|(offset, size)| offset.saturating_add(size));
        progress.has_code = true;
        progress.has_marked_code |= instruction.is_marked;
        if !instruction.is_marked && instruction.is_well_formed() {
            progress.well_formed += count;
        }
        progress.offset = instruction.offset.or(progress.offset);
        progress.base = base.or(progress.base);
        progress.falls_through =
            instruction.mnemonic.is_none_or(|it| it.forms[0].opcode.flow().falls_through());
    }

    /// Whether a line with no columns is prose or a program's output, rather than an instruction.
    fn is_output(&self, line: &InstructionLine) -> bool {
        let progress = self.progress();
        let is_lone_word = line.mnemonic.is_none() && is_end(line.operands);
        match self.open {
            None if self.found.is_empty() => is_lone_word && !mnemonic::is_mistyped(line.name),
            None => true,
            Some(_) if progress.has_footer => progress.has_header || line.mnemonic.is_none(),
            Some(_) if progress.has_marked_code => {
                let may_be_over = !progress.falls_through && !line.is_well_formed();
                is_lone_word || may_be_over || progress.since >= Since::OtherText
            }
            Some(_) => progress.is_announced && progress.since >= Since::OtherText,
        }
    }

    fn take_snippet(&mut self, text: &str, line: &Line) {
        let Some(Found { entry, .. }) = self.extend(line) else { return };
        if let Some(source) = &mut entry.source {
            source.push_str(&golden::snippet_line(text));
            source.push('\n');
        }
        if entry.name.is_empty() {
            entry.name = golden::title(text);
        }
    }

    /// `is_printed` says that V8 printed this line, so a label or a gap above is not part of it.
    fn start(&mut self, line: &Line, is_printed: bool) -> &mut Found {
        let (preamble, directives) = (self.preamble.take(), self.directives.take());
        let first = if is_printed { directives } else { preamble }.unwrap_or(Piece::of(line));
        let index = *self.open.insert(self.found.len());
        self.found.push(Found {
            entry: DumpEntry { line: first.first_line, ..Default::default() },
            pieces: vec![Piece { range: first.range.start..line.range.end, ..first }],
            ..Default::default()
        });
        &mut self.found[index]
    }

    fn extend(&mut self, line: &Line) -> Option<&mut Found> {
        let found = &mut self.found[self.open?];
        found.extend(line);
        Some(found)
    }

    /// Notes a line that is not the open function's.
    fn pass(&mut self, line: Since) {
        if let Some(progress) = self.open.map(|index| &mut self.found[index].progress)
            && progress.since < line
        {
            progress.since = line;
        }
    }

    fn progress(&self) -> Progress {
        self.open.map_or_else(Progress::default, |index| self.found[index].progress)
    }
}

impl Progress {
    /// Whether an instruction starts another function, although no header or footer says so.
    fn ends_before(&self, next: &InstructionLine, base: Option<u64>) -> bool {
        let goes_back = next.offset.zip(self.offset).is_some_and(|(next, last)| next < last);
        let is_elsewhere = base.zip(self.base).is_some_and(|(next, last)| next != last);
        let was_other_code = next.is_marked
            && !(self.has_header || self.has_fields || self.has_marked_code)
            && self.since >= Since::OtherText;
        // Chromium's processes mix their lines, which must stay an error.
        let is_apart = match self.since {
            Since::Nothing => false,
            Since::Blank => !self.falls_through,
            _ => !self.falls_through || !self.has_header,
        };
        goes_back && next.offset == Some(0)
            || was_other_code
            || is_apart && (goes_back || is_elsewhere)
    }
}
