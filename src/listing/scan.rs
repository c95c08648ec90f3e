//! Says what each line of a listing is. Some lines mean something only after others, such as the
//! entries of a pool, so the scanner keeps the section that it is in.

use super::golden;
use super::instruction_line::{InstructionLine, split_label};
use super::line::{is_end, split_address, split_number, split_word, without_comment};
use super::string::Printed;
use crate::bytecode::Version;

pub enum Item<'a> {
    /// Also a comment or a code fence.
    Blank,
    Header {
        name: &'a str,
        shared_info: Option<u64>,
        is_generating: bool,
    },
    /// More of a header whose name holds a line break, with the name's next line if it has one.
    HeaderContinuation {
        name: Option<&'a str>,
        shared_info: Option<u64>,
    },
    /// Several lines run into one, with the name in its header if it has one.
    Collapsed(Option<&'a str>),
    Field(Field, u32),
    Instruction(InstructionLine<'a>),
    Label(&'a str),
    /// `.name arguments`.
    Directive(&'a str, &'a str),
    /// `...`.
    Gap,
    /// `--- text ---`.
    Divider,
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
    Decoration(Part, Version, Version),
    /// The heading of any printed object that cannot be a constant pool.
    HeapObject,
    /// View8's brackets around an object that it prints in the middle of another.
    Start,
    End,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Header,
    /// The heading of the array that holds the pool.
    PoolArray,
    /// That array's map or length.
    PoolField,
    /// The heading of the source position table.
    Positions,
    Other,
}

#[derive(Default)]
pub struct Scanner {
    section: Section,
    /// The section at each `Start` whose `End` is still to come.
    enclosing: Vec<Section>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Code,
    /// V8 prints a name twice in a header, with its line breaks.
    Header {
        lines_left: u8,
        is_in_name: bool,
    },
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
const LONGEST_HEADER: u8 = 32;
const ANY_RELEASE: Item = Item::Decoration(Part::Other, Version::OLDEST, Version::NEWEST);
const BETWEEN_ENTRIES: Section = Section::Pool { owed: 0, is_open: false };

impl Scanner {
    pub fn item<'a>(&mut self, line: &'a str) -> Item<'a> {
        let text = line.trim();
        let text = text.strip_prefix("> ").map_or(text, str::trim_start);
        self.item_in_section(line, text).unwrap_or_else(|| {
            let item = self.free_item(text);
            match item {
                Item::Header { .. } if text.contains("[generat") && is_unfinished(text) => {
                    let is_in_name = !text.contains("<SharedFunctionInfo");
                    self.section = Section::Header { lines_left: LONGEST_HEADER, is_in_name };
                }
                Item::Header { .. } | Item::Instruction(_) => self.section = Section::Code,
                Item::Start => self.enclosing.push(std::mem::take(&mut self.section)),
                Item::End => self.section = self.enclosing.pop().unwrap_or_default(),
                _ => {}
            }
            item
        })
    }

    fn item_in_section<'a>(&mut self, line: &'a str, text: &'a str) -> Option<Item<'a>> {
        match self.section {
            Section::Code => None,
            Section::Header { lines_left, is_in_name } => {
                let is_code = InstructionLine::parse(text).is_some_and(|it| it.is_well_formed());
                self.section = Section::Code;
                if is_code || field(text).is_some() || header(text).is_some() {
                    return None;
                }
                let (name, shared_info) = split_name(text);
                if lines_left > 0 && !text.ends_with(">)]") {
                    let is_in_name = is_in_name && !text.contains("<SharedFunctionInfo");
                    self.section = Section::Header { lines_left: lines_left - 1, is_in_name };
                }
                Some(Item::HeaderContinuation { name: is_in_name.then_some(name), shared_info })
            }
            Section::Pool { owed, is_open } => {
                let entry = pool_entry(text);
                let may_be_next = entry.is_some() || text.starts_with("Handler Table");
                let is_next = entry.is_some_and(|(.., it)| split_address(it).is_some())
                    || entry.is_some() && line.starts_with("        ")
                    || text.starts_with("Handler Table (size")
                    || text.starts_with("[generat")
                    || bracket(text).is_some();
                let fits = line.len() <= owed + 1;
                let fits = fits || is_open && text.ends_with('>');
                if owed > 0 && fits && !is_next && (is_open || !text.is_empty() && !may_be_next) {
                    let owed = owed.saturating_sub(line.len() + 1);
                    self.section = Section::Pool { owed, is_open: !text.ends_with('>') };
                    return Some(Item::PoolContinuation(line));
                }
                self.section = BETWEEN_ENTRIES;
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
        let inside = description.split_once('<').map_or("", |(_, inside)| inside);
        let is_open = !description.ends_with('>');
        let owed = match Printed::parse(inside) {
            // V8 may have stopped anywhere in a two-byte string, and has left out a long one.
            Some(string) if string.is_two_byte() || string.length > LONGEST_PRINTED_STRING => 0,
            // One more allows for a marker that could not be told from a character.
            Some(string) => {
                (string.length + usize::from(is_open) * 2).saturating_sub(string.characters.len())
            }
            None if is_open && inside.starts_with("SharedFunctionInfo") => LONGEST_PRINTED_STRING,
            None => 0,
        };
        self.section = Section::Pool { owed, is_open };
        Some(Item::PoolEntry { first, last, description })
    }

    fn free_item<'a>(&mut self, text: &'a str) -> Item<'a> {
        if let Some(line) = golden::instruction(text) {
            return Item::Instruction(line);
        }
        if is_divider(text) {
            return Item::Divider;
        } else if is_collapsed(text) {
            let start = text.split_inclusive(']').next().and_then(header);
            return Item::Collapsed(start.and_then(|item| match item {
                Item::Header { name, .. } => Some(name),
                _ => None,
            }));
        } else if is_end(text) || text.starts_with("```") || text.starts_with("~~~") {
            return Item::Blank;
        }
        let heading = field(text).or_else(|| self.section_start(text));
        if let Some(item) = heading.or_else(|| decoration(text)).or_else(|| bracket(text)) {
            return item;
        }
        if let Some(line) = InstructionLine::parse(text) {
            return Item::Instruction(line);
        }
        let is_described = |(_, _, description): (_, _, &str)| {
            let value = split_address(description).map_or(description, |(_, rest)| rest);
            value.trim_start_matches([' ', '.', '…']).starts_with('<')
        };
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
                (BETWEEN_ENTRIES, Item::Pool { size: size() })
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
    let (before, rest) = text.split_once(" bytecode for function")?;
    let is_generating = before.ends_with("generating");
    let opening = before.strip_suffix(if is_generating { "generating" } else { "generated" })?;
    // With neither the bracket nor the colon, it is a sentence.
    let rest = rest.strip_prefix(':').or(opening.ends_with('[').then_some(rest))?;
    let (name, shared_info) = split_name(rest);
    Some(Item::Header { name, shared_info, is_generating })
}

/// Reads `name (0x2b17 <SharedFunctionInfo name>)]`, or as much of that as there is.
fn split_name(text: &str) -> (&str, Option<u64>) {
    let text = text.rsplit_once(']').map_or(text, |(inside, _)| inside);
    let shared_info = text.rmatch_indices('(').find_map(|(index, _)| {
        let inside = &text[index + 1..];
        let (address, after) =
            split_address(inside).unwrap_or((None, inside.trim_start_matches(['.', '…'])));
        let is_apart = index == 0 || text[..index].ends_with(' ');
        let is_info = after == ")" || after.trim_start().starts_with("<Shared");
        (is_apart && is_info).then_some((index, address))
    });
    let (end, shared_info) = shared_info.unwrap_or((text.len(), None));
    (text[..end].trim(), shared_info)
}

fn is_unfinished(header: &str) -> bool {
    header.rsplit("[generat").next().is_some_and(|rest| !rest.contains(']'))
}

/// Whether a second instruction's `@ 9 :` is on the line, outside any string.
fn is_collapsed(text: &str) -> bool {
    const SHORTEST: usize = 100;
    let is_column = |rest: &&str| {
        split_number(rest.trim_start()).is_some_and(|(_, rest)| rest.starts_with(" : "))
    };
    let code = || text.split('"').next().unwrap_or(text);
    let has_fields = || code().contains("Parameter count ") && code().contains("Frame size ");
    text.len() > SHORTEST
        && (code().split('@').skip(1).filter(is_column).count() > 1 || has_fields())
}

fn is_divider(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().filter(|&c| "-=*_#+─━═—".contains(c)).is_some_and(|first| {
        characters.next() == Some(first) && (first != '+' || characters.next() == Some(first))
    })
}

fn bracket(text: &str) -> Option<Item<'static>> {
    let (item, kind) = match text.split_once(' ')? {
        ("Start", kind) => (Item::Start, kind),
        ("End", kind) => (Item::End, kind),
        _ => return None,
    };
    let is_type = kind.bytes().all(|byte| byte.is_ascii_alphabetic())
        && ["Info", "Array", "Description"].iter().any(|suffix| kind.ends_with(suffix));
    is_type.then_some(item)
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
    const PREFIXES: [(&str, Part, Version, Version); 10] = [
        ("OSR nesting level", Part::Header, V9_4, V9_4),
        ("Bytecode Age", Part::Header, V9_4, V9_4),
        ("OSR urgency", Part::Header, V10_2, V10_2),
        ("Bytecode age", Part::Header, V10_2, V11_3),
        ("bytecodes: [", Part::Header, Version::OLDEST, Version::NEWEST),
        ("- map =", Part::PoolField, V6_2, V6_2),
        ("- map:", Part::PoolField, V7_8, Version::NEWEST),
        ("- length:", Part::PoolField, Version::OLDEST, Version::NEWEST),
        ("from ", Part::Other, Version::OLDEST, Version::NEWEST),
        ("Source Position Table", Part::Positions, V9_4, Version::NEWEST),
    ];
    if let Some(&(_, part, oldest, newest)) =
        PREFIXES.iter().find(|(prefix, ..)| text.starts_with(prefix))
    {
        return (!text.starts_with("from ") || text.contains("hdlr"))
            .then_some(Item::Decoration(part, oldest, newest));
    } else if text == "]" {
        return Some(ANY_RELEASE);
    } else if text.starts_with("DebugPrint: ") {
        return Some(Item::HeapObject);
    }
    let (_, rest) = split_address(text)?;
    Some(match rest {
        _ if rest.starts_with(": [TrustedFixedArray]") => {
            Item::Decoration(Part::PoolArray, V12_4, Version::NEWEST)
        }
        _ if rest.starts_with(": [FixedArray]") => {
            Item::Decoration(Part::PoolArray, Version::OLDEST, V12_4)
        }
        _ if rest.starts_with(": [") => Item::HeapObject,
        _ if rest.starts_with(" <") && rest.contains("TRUSTED_BYTE_ARRAY") => {
            Item::Decoration(Part::Other, V12_4, Version::NEWEST)
        }
        _ if rest.starts_with(" <ByteArray") => {
            Item::Decoration(Part::Other, Version::OLDEST, V12_4)
        }
        _ => return None,
    })
}

/// A gap, a directive, a label, a handler's row or a remark in parentheses.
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
        if row.len() >= 3 {
            return Some(Item::Handler(row));
        }
    }
    if text.starts_with('(') && text.ends_with(')') && !text.contains("->") {
        return Some(Item::Blank);
    }
    split_label(code).filter(|(_, rest)| rest.is_empty()).map(|(name, _)| Item::Label(name))
}

fn pool_entry(text: &str) -> Option<(u32, u32, &str)> {
    let (first, rest) = split_number(text)?;
    let (last, rest) = rest.strip_prefix('-').map_or(Some((first, rest)), split_number)?;
    let description = rest.strip_prefix(':')?.trim_start();
    let is_value = description.starts_with(['<', '"', '-', '.', '…'])
        || description.starts_with(|c: char| c.is_ascii_digit());
    // `--trace-deopt-verbose` numbers a frame's values in the same way, and says where each was.
    let is_frame_value =
        !description.starts_with(['<', '"']) && description.split_whitespace().nth(1) == Some(";");
    (is_value && !is_frame_value).then_some((first, last, description))
}

fn numbers(text: &str) -> Vec<u32> {
    let words = text.split(|c: char| !c.is_ascii_digit());
    words.filter_map(split_number).map(|(number, _)| number).take(5).collect()
}
