//! Values as text, from the recording alone.

use std::fmt::Write;

use oxc_syntax::identifier::is_identifier_name;
use oxc_syntax::number::ToJsString;
use serde::Serialize;
use tsify::Tsify;

use super::RunViewer;
use crate::interpreter::{Handle, Kind, Value};
use crate::trace::run::{Entry, EntryKind, Heap, MOST_ENTRIES, Shape, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Shown {
    pub text: String,
    /// As `typeof` has it, or `null`, `hole`, `context` or `constant`.
    #[serde(rename = "type")]
    pub type_name: &'static str,
    /// What to ask for its entries by, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunEntries {
    pub entries: Vec<RunEntry>,
    /// It has as many as are recorded of one object, and so may have more.
    pub is_partial: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunEntry {
    pub key: String,
    pub value: Shown,
}

/// How much of a value is written out.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Objects nested deeper than this are only named.
    depth: usize,
    /// Roughly, in characters.
    width: usize,
    quote: char,
    padding: &'static str,
}

pub(super) const BRIEF: Style = Style { depth: 2, width: 40, quote: '"', padding: "" };
const PREVIEW: Style = Style { width: 200, ..BRIEF };
/// As Node's `console.log`, but always on one line.
pub(super) const CONSOLE: Style = Style { depth: 3, width: 1 << 16, quote: '\'', padding: " " };

impl RunViewer<'_> {
    pub(super) fn written(&self, value: Value, time: Time, style: Style) -> String {
        let mut writer = self.writer(time, style);
        writer.value(value);
        writer.text
    }

    pub(super) fn shown(&self, value: Value, time: Time) -> Shown {
        let heap = &self.recording.heap;
        let opens = |&object: &Handle| heap.outline(object, time).is_some_and(|it| it.0.count > 0);
        let type_name = match value {
            Value::Null => "null",
            Value::Hole => "hole",
            Value::Context(_) => "context",
            Value::Description(_) => "constant",
            _ => value.type_name(),
        };
        let style = if value.is_string() { PREVIEW } else { Style { width: 80, ..PREVIEW } };
        let object = value.handle().filter(opens).map(|handle| handle.0);
        Shown { text: self.written(value, time, style), type_name, object }
    }

    pub fn entries(&self, object: u32, time: Time) -> RunEntries {
        let describe = |(position, entry): (usize, Entry)| {
            let (mut key, mut text) = (self.writer(time, BRIEF), self.writer(time, BRIEF));
            match entry.kind {
                EntryKind::Member => key.text = position.to_string(),
                EntryKind::Pair => key.value(entry.key.into()),
                _ => key.key(entry.key.into()),
            }
            let value = match entry.kind {
                EntryKind::Accessor | EntryKind::Empty => {
                    text.contents(entry);
                    Shown { text: text.text, type_name: "hole", object: None }
                }
                _ => self.shown(entry.value.into(), time),
            };
            RunEntry { key: key.text, value }
        };
        let entries = self.recording.heap.entries(Handle(object), time);
        let entries: Vec<_> = entries.enumerate().map(describe).collect();
        RunEntries { is_partial: entries.len() == MOST_ENTRIES, entries }
    }

    fn writer(&self, time: Time, style: Style) -> Writer<'_> {
        Writer { heap: &self.recording.heap, time, style, text: String::new(), within: Vec::new() }
    }
}

struct Writer<'a> {
    heap: &'a Heap,
    time: Time,
    style: Style,
    text: String,
    /// The objects that are being written, outermost first.
    within: Vec<Handle>,
}

impl Writer<'_> {
    fn put(&mut self, text: impl std::fmt::Display) {
        write!(self.text, "{text}").expect("a string can be written to");
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Undefined => self.put("undefined"),
            Value::Null => self.put("null"),
            Value::Hole => self.put("<the hole>"),
            Value::Boolean(truth) => self.put(truth),
            Value::Smi(small) => self.put(small),
            Value::HeapNumber(zero) if zero == 0.0 && zero.is_sign_negative() => self.put("-0"),
            Value::HeapNumber(number) => self.put(number.to_js_string()),
            Value::Context(context) => self.put(format_args!("<context {}>", context.raw())),
            Value::Description(id) => self.put(format_args!("<constant {}>", id.raw())),
            Value::Host(Kind::Symbol | Kind::PrivateName, _) => self.characters(value, None),
            Value::Host(_, handle) if value.is_receiver() => self.object(handle),
            _ if value.is_bigint() => {
                self.characters(value, None);
                self.put('n');
            }
            _ => self.characters(value, Some(self.style.quote)),
        }
    }

    fn characters(&mut self, of: Value, quote: Option<char>) {
        let (text, length) = self.heap.text(of);
        // Half of an error's message is of little use.
        let width = self.style.width.max(if quote.is_none() { 120 } else { 0 });
        let mut units = 0;
        self.text.extend(quote);
        for character in text.chars().take(width) {
            units += character.len_utf16();
            match character {
                '\\' | '\n' | '\r' | '\t' if quote.is_some() => {
                    self.put(character.escape_default())
                }
                _ if Some(character) == quote => self.put(format_args!("\\{character}")),
                _ if character.is_control() && quote.is_some() => {
                    self.put(format_args!("\\x{:02X}", u32::from(character)));
                }
                _ => self.text.push(character),
            }
        }
        self.text.extend((units < length).then_some('…').into_iter().chain(quote));
    }

    fn key(&mut self, key: Value) {
        if key.kind() == Some(Kind::Symbol) {
            self.put('[');
            self.value(key);
            return self.put(']');
        }
        let text = self.heap.text(key).0;
        let is_bare = is_identifier_name(text) || text == "[[Target]]";
        if is_bare { self.characters(key, None) } else { self.value(key) }
    }

    fn object(&mut self, object: Handle) {
        let Some((outline, _)) = self.heap.outline(object, self.time) else {
            return self.put("[Object]");
        };
        let (label, size) = (self.heap.text(outline.label.into()).0, outline.size);
        let is_closed = self.within.len() >= self.style.depth && outline.count > 0;
        match outline.shape {
            _ if self.within.contains(&object) => return self.put("[Circular]"),
            Shape::Function if label.is_empty() => return self.put("[Function (anonymous)]"),
            Shape::Function => return self.put(format_args!("[Function: {label}]")),
            Shape::Labelled => return self.characters(outline.label.into(), None),
            _ if is_closed => return self.put(format_args!("[{label}]")),
            Shape::Object if matches!(label, "Object" | "") => {}
            Shape::List if label == "Array" => {}
            Shape::Object => self.put(format_args!("{label} ")),
            Shape::List | Shape::Collection => self.put(format_args!("{label}({size}) ")),
        }
        let (open, close) = if outline.shape == Shape::List { ('[', ']') } else { ('{', '}') };
        let padding = if outline.count > 0 { self.style.padding } else { "" };
        self.put(format_args!("{open}{padding}"));
        self.within.push(object);
        let written = self.entries(object);
        self.within.pop();
        match (size as usize).checked_sub(written) {
            Some(more @ 1..) => self.put(format_args!(", … {more} more")),
            _ if written < usize::from(outline.count) || size == 0 && written == MOST_ENTRIES => {
                self.put(", …");
            }
            _ => {}
        }
        self.put(format_args!("{padding}{close}"));
    }

    /// Gives how many there was room for.
    fn entries(&mut self, object: Handle) -> usize {
        let mut written = 0;
        for entry in self.heap.entries(object, self.time) {
            if written > 0 && self.text.len() > self.style.width {
                break;
            }
            self.put(if written > 0 { ", " } else { "" });
            written += 1;
            match (entry.kind, entry.key.into()) {
                (EntryKind::Pair, key) => {
                    self.value(key);
                    self.put(" => ");
                }
                (EntryKind::Member, _) | (_, Value::Smi(_)) => {}
                (_, key) => {
                    self.key(key);
                    self.put(": ");
                }
            }
            self.contents(entry);
        }
        written
    }

    fn contents(&mut self, entry: Entry) {
        match (entry.kind, entry.value.into()) {
            (EntryKind::Empty, _) => self.put("<empty>"),
            (EntryKind::Accessor, Value::Smi(0)) => self.put("[Setter]"),
            (EntryKind::Accessor, Value::Smi(1)) => self.put("[Getter]"),
            (EntryKind::Accessor, _) => self.put("[Getter/Setter]"),
            (_, value) => self.value(value),
        }
    }
}
