//! Says what each line of a listing is. Some lines mean something only after others, such as the
//! entries of a pool, so the scanner keeps the section that it is in.

use super::instruction_line::{InstructionLine, split_label};
use super::line::{is_end, split_address, split_number, split_word, without_comment};
use super::{constant, golden};
use crate::bytecode::Version;

pub enum Item<'a> {
    /// Also a comment or a code fence.
    Blank,
    Header {
        name: &'a str,
        shared_info: Option<u64>,
        is_generating: bool,
    },
    Field(Field, u32),
    Instruction(InstructionLine<'a>),
    Label(&'a str),
    /// `.name arguments`.
    Directive(&'a str, &'a str),
    /// `...`.
    Gap,
    Pool {
        size: Option<u32>,
    },
    /// V8 folds a run of equal entries into one line.
    PoolEntry {
        first: u32,
        last: u32,
        description: &'a str,
    },
    /// More of a string that holds a line break.
    PoolContinuation(&'a str),
    GoldenConstant(&'a str),
    HandlerTable {
        size: Option<u32>,
    },
    /// Start, end and target, then the prediction and context register if given.
    Handler(Vec<u32>),
    /// A part of a function that only tells which releases may have printed it.
    Decoration(Version, Version),
    SnippetStart,
    Snippet(&'a str),
    DebugPrintStart,
    DebugPrint(&'a str),
    /// Not part of a listing.
    Other(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Length,
    Parameters,
    Registers,
    FrameBytes,
}

#[derive(Default)]
pub struct Scanner {
    section: Section,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Code,
    /// `owed` is how many characters the last entry's string has yet to show.
    Pool {
        owed: usize,
        is_open: bool,
    },
    GoldenPool,
    GoldenHandlers,
    Snippet,
    DebugPrint,
}

/// V8 cuts a longer string short in a description.
const LONGEST_PRINTED_STRING: usize = 1024;
const ANY_RELEASE: Item = Item::Decoration(Version::OLDEST, Version::NEWEST);

impl Scanner {
    pub fn item<'a>(&mut self, line: &'a str) -> Item<'a> {
        let text = line.trim();
        let text = text.strip_prefix("> ").map_or(text, str::trim_start);
        self.item_in_section(line, text).unwrap_or_else(|| {
            let item = self.free_item(text);
            if matches!(
                item,
                Item::Header { .. } | Item::Instruction(_) | Item::HandlerTable { .. }
            ) && self.section != Section::GoldenHandlers
            {
                self.section = Section::Code;
            }
            item
        })
    }

    fn item_in_section<'a>(&mut self, line: &'a str, text: &'a str) -> Option<Item<'a>> {
        match self.section {
            Section::Code => None,
            Section::Pool { owed, is_open } => {
                let is_next = || pool_entry(text).is_some() || text.starts_with("Handler Table");
                if owed > 0 && (is_open || line.len() <= owed + 1 && !text.is_empty() && !is_next())
                {
                    let owed = owed.saturating_sub(line.len() + 1);
                    self.section = Section::Pool { owed, is_open: !text.ends_with('>') };
                    return Some(Item::PoolContinuation(line));
                }
                self.take_pool_entry(text)
            }
            Section::Snippet if text != "\"" => Some(Item::Snippet(line)),
            Section::GoldenPool if text.is_empty() => Some(Item::Blank),
            Section::GoldenPool if text != "]" => Some(Item::GoldenConstant(text)),
            Section::GoldenHandlers if text.starts_with('[') => Some(Item::Handler(numbers(text))),
            Section::Snippet | Section::GoldenPool | Section::GoldenHandlers => {
                self.section = Section::Code;
                (text.len() == 1).then_some(ANY_RELEASE)
            }
            Section::DebugPrint => {
                let ends = text.starts_with("DebugPrint: ")
                    || text.starts_with("[generat")
                    || text.starts_with(".function")
                    || field(text).is_some()
                    || text.contains(" @ ") && InstructionLine::parse(text).is_some();
                if ends {
                    self.section = Section::Code;
                }
                (!ends).then_some(Item::DebugPrint(line))
            }
        }
    }

    fn take_pool_entry<'a>(&mut self, text: &'a str) -> Option<Item<'a>> {
        let (first, last, description) = pool_entry(text)?;
        let string = description.split_once('<').and_then(|(_, rest)| constant::split_string(rest));
        let is_open = !description.ends_with('>');
        let owed = string.map_or(0, |(length, shown)| {
            let marker = shown.find(['#', '"']).filter(|&at| at < 3).map_or(0, |at| at + 1);
            let shown = shown.len().saturating_sub(marker + usize::from(!is_open));
            Some(length as usize)
                .filter(|&n| n <= LONGEST_PRINTED_STRING)
                .unwrap_or(0)
                .saturating_sub(shown)
        });
        self.section = Section::Pool { owed, is_open };
        Some(Item::PoolEntry { first, last, description })
    }

    fn free_item<'a>(&mut self, text: &'a str) -> Item<'a> {
        if let Some(line) = golden::instruction(text) {
            return Item::Instruction(line);
        }
        if is_end(text) || text.starts_with("```") || text.starts_with("~~~") {
            return Item::Blank;
        }
        if let Some(item) =
            field(text).or_else(|| self.section_start(text)).or_else(|| decoration(text))
        {
            return item;
        }
        if let Some(line) = InstructionLine::parse(text) {
            return Item::Instruction(line);
        }
        let is_described = |(_, _, description): (_, _, &str)| description.contains('<');
        if pool_entry(text).is_some_and(is_described) {
            return self.take_pool_entry(text).unwrap_or(Item::Other(text));
        }
        header(text).or_else(|| short_line(text)).unwrap_or(Item::Other(text))
    }

    fn section_start<'a>(&mut self, text: &'a str) -> Option<Item<'a>> {
        let size = || numbers(without_comment(text)).first().copied();
        let (section, item) = match text {
            "snippet: \"" => (Section::Snippet, Item::SnippetStart),
            "constant pool: [" => (Section::GoldenPool, Item::Pool { size: None }),
            "handlers: [" => (Section::GoldenHandlers, Item::HandlerTable { size: None }),
            _ if text.starts_with("Constant pool") => {
                (Section::Pool { owed: 0, is_open: false }, Item::Pool { size: size() })
            }
            _ if text.starts_with("Handler Table") => {
                (Section::Code, Item::HandlerTable { size: size() })
            }
            _ if text.starts_with("DebugPrint: ") && text.contains("[Function]") => {
                (Section::DebugPrint, Item::DebugPrintStart)
            }
            _ => return None,
        };
        self.section = section;
        Some(item)
    }
}

/// The program's own output may precede a header on its line.
fn header(text: &str) -> Option<Item<'_>> {
    let (before, rest) = text.split_once(" bytecode for function:")?;
    let is_generating = before.ends_with("generating");
    if !is_generating && !before.ends_with("generated") {
        return None;
    }
    let rest = rest.rsplit_once(']').map_or(rest, |(inside, _)| inside);
    let shared_info = rest.rmatch_indices(" (").find_map(|(index, _)| {
        let inside = &rest[index + 2..];
        let (address, after) =
            split_address(inside).unwrap_or((None, inside.trim_start_matches(['.', '…'])));
        (after == ")" || after.trim_start().starts_with("<Shared")).then_some((index, address))
    });
    let (end, shared_info) = shared_info.unwrap_or((rest.len(), None));
    Some(Item::Header { name: rest[..end].trim(), shared_info, is_generating })
}

fn field(text: &str) -> Option<Item<'static>> {
    const FIELDS: [(&str, Field); 7] = [
        ("Bytecode length", Field::Length),
        ("bytecode array length", Field::Length),
        ("Parameter count", Field::Parameters),
        ("parameter count", Field::Parameters),
        ("Register count", Field::Registers),
        ("frame size", Field::Registers),
        ("Frame size", Field::FrameBytes),
    ];
    let (field, rest) =
        FIELDS.iter().find_map(|(name, field)| Some((*field, text.strip_prefix(name)?)))?;
    Some(Item::Field(field, split_number(rest.trim_start_matches([':', ' ', '\t']))?.0))
}

fn decoration(text: &str) -> Option<Item<'static>> {
    use Version::*;
    const PREFIXES: [(&str, Version, Version); 9] = [
        ("OSR nesting level", V9_4, V9_4),
        ("Bytecode Age", V9_4, V9_4),
        ("OSR urgency", V10_2, V10_2),
        ("Bytecode age", V10_2, V11_3),
        ("Source Position Table", V9_4, Version::NEWEST),
        ("bytecodes: [", Version::OLDEST, Version::NEWEST),
        ("- map:", V7_8, Version::NEWEST),
        ("- length:", V7_8, Version::NEWEST),
        ("from ", Version::OLDEST, Version::NEWEST),
    ];
    if let Some(&(_, oldest, newest)) =
        PREFIXES.iter().find(|(prefix, ..)| text.starts_with(prefix))
    {
        return (!text.starts_with("from ") || text.contains("hdlr"))
            .then_some(Item::Decoration(oldest, newest));
    }
    let rest = if text == "]" { return Some(ANY_RELEASE) } else { split_address(text)?.1 };
    if rest.starts_with(": [TrustedFixedArray]")
        || rest.contains("TRUSTED_BYTE_ARRAY") && rest.starts_with(" <")
    {
        Some(Item::Decoration(V12_4, Version::NEWEST))
    } else if rest.starts_with(": [FixedArray]") || rest.starts_with(" <ByteArray") {
        Some(Item::Decoration(Version::OLDEST, V12_4))
    } else {
        None
    }
}

/// A gap, a directive, a label or a handler's row.
fn short_line(text: &str) -> Option<Item<'_>> {
    let code = without_comment(text);
    if matches!(code.trim_matches(['[', ']', '(', ')']), "..." | "...." | "…" | "⋮") {
        return Some(Item::Gap);
    }
    if let Some(rest) = text.strip_prefix('.') {
        return match split_word(rest) {
            ("", _) => None,
            ("function", name) => {
                Some(Item::Header { name: name.trim(), shared_info: None, is_generating: false })
            }
            (name, arguments) => Some(Item::Directive(name, without_comment(arguments).trim())),
        };
    }
    if let Some((range, row)) = text.strip_prefix('(').and_then(|rest| rest.split_once("->")) {
        let row = [numbers(range), numbers(without_comment(row))].concat();
        return (row.len() >= 3).then_some(Item::Handler(row));
    }
    split_label(code).filter(|(_, rest)| rest.is_empty()).map(|(name, _)| Item::Label(name))
}

fn pool_entry(text: &str) -> Option<(u32, u32, &str)> {
    let (first, rest) = split_number(text)?;
    let (last, rest) = rest.strip_prefix('-').map_or(Some((first, rest)), split_number)?;
    let description = rest.strip_prefix(':')?.trim_start();
    let is_value = description.starts_with(['<', '"', '-', '.', '…'])
        || description.starts_with(|c: char| c.is_ascii_digit());
    is_value.then_some((first, last, description))
}

fn numbers(text: &str) -> Vec<u32> {
    let words = text.split(|c: char| !c.is_ascii_digit());
    words.filter_map(split_number).map(|(number, _)| number).take(5).collect()
}
