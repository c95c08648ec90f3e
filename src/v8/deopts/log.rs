//! Reads what `--trace-deopt` and `--trace-deopt-verbose` print, among any other output.
//!
//! ```text
//! [bailout (kind: deopt-eager, reason: wrong map): begin. deoptimizing 0x… <JSFunction total …
//!             ;;; deoptimize at <a.js:2:15> inlined at <a.js:7:12>
//!   reading input frame total => bytecode_offset=22, args=3, height=5, retval=0(#0); inputs:
//!       5: 2000000000 ; r8 (int32)
//!   reading input frame price => bytecode_offset=0, args=2, height=1, retval=0(#0); inputs:
//! ```
//!
//! The short form is the first line alone. Values stay as text until one event is asked for.

use std::ops::Range;

use memchr::{memchr_iter, memchr2_iter, memmem};
use rustc_hash::FxHashMap;

use crate::bytecode::Version;

const BAILOUT: &str = "[bailout (kind: ";
const BAILOUT_END: &str = "[bailout end";
const MARKING: &str = "[marking dependent code ";

pub struct Log {
    text: String,
    pub events: Vec<Event>,
    /// Code that was thrown away while no call of it was under way, so that nothing resumed.
    pub invalidations: Vec<Invalidation>,
    /// The releases that spell things as this log does, oldest first.
    pub releases: Vec<Version>,
}

pub struct Event {
    pub is_lazy: bool,
    pub reason: String,
    /// For a lazy one, why its code was marked.
    pub cause: Option<String>,
    pub tier: Tier,
    /// The function that was optimized, which others may be inlined in.
    pub function: Named,
    /// In the innermost frame, whichever function that is. -1 is a function's entry.
    pub offset: i32,
    pub pc: u64,
    /// Of the check that failed, and the calls that inlined it. Outermost first, as are the frames.
    pub places: Vec<Place>,
    /// Only the interpreter's, and only in the verbose form.
    pub frames: Vec<Frame>,
}

pub struct Invalidation {
    pub function: Named,
    pub cause: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Named {
    pub name: String,
    /// Of its `SharedFunctionInfo`, untagged. The collector seldom moves one.
    pub address: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    Maglev,
    TurboFan,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    /// From 1, as is the column.
    pub line: u32,
    pub column: u32,
}

pub struct Frame {
    pub function: Named,
    pub offset: i32,
    pub parameter_count: u32,
    pub register_count: u32,
    rows: Range<usize>,
}

pub fn is_log(text: &str) -> bool {
    let is_event = |line: &str| event(line).is_some() || marking(line).is_some();
    [BAILOUT, MARKING].iter().any(|start| {
        let mut found = memmem::find_iter(text.as_bytes(), start);
        found.any(|at| text[at..].lines().next().is_some_and(is_event))
    })
}

/// A log that went through a web page or an editor may have no-break spaces, or lone returns.
fn as_printed(mut text: String) -> String {
    if memchr::memchr2(b'\r', "\u{a0}".as_bytes()[1], text.as_bytes()).is_none() {
        return text;
    }
    if text.contains('\u{a0}') {
        text = text.replace('\u{a0}', " ");
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

impl Log {
    pub fn new(text: String) -> Self {
        let text = as_printed(text);
        let mut events: Vec<Event> = Vec::new();
        let mut marked: Vec<(Invalidation, bool)> = Vec::new();
        let mut marked_by_id = FxHashMap::default();
        // Whether rows still belong to the last event, and to its last frame.
        let (mut in_event, mut in_frame) = (false, false);
        let mut spellings = Spellings::default();
        for Line { text: line, notice, end } in lines(&text) {
            spellings.note(notice);
            if let Some((mut found, id)) = event(notice) {
                if let Some(&index) = marked_by_id.get(&id).filter(|_| found.is_lazy) {
                    let (invalidation, has_resumed): &mut (Invalidation, bool) = &mut marked[index];
                    (found.cause, *has_resumed) = (Some(invalidation.cause.clone()), true);
                }
                events.push(found);
                (in_event, in_frame) = (true, false);
            } else if let Some((found, id)) = marking(notice) {
                marked_by_id.insert(id, marked.len());
                marked.push((found, false));
            } else if let Some(last) = events.last_mut().filter(|_| in_event) {
                if let Some(chain) = line.strip_prefix(";;; deoptimize at ") {
                    last.places = places(chain);
                } else if let Some(header) = line.strip_prefix("reading ") {
                    let found = frame(header, end);
                    in_frame = found.is_some();
                    last.frames.extend(found);
                } else if line.starts_with("translating ") || line.starts_with(BAILOUT_END) {
                    in_event = false;
                } else if let Some(frame) = last.frames.last_mut().filter(|_| in_frame) {
                    frame.rows.end = end;
                    if line.starts_with("0: ") {
                        frame.function.address = shared_address(line).unwrap_or(0);
                    }
                }
            }
        }
        // A log that was cut off may lack the innermost frames, which the first line's offset is in.
        if let Some(last) = events.last_mut().filter(|_| in_event)
            && (last.frames.len() < last.places.len()
                || last.frames.last().is_some_and(|frame| frame.offset != last.offset))
        {
            last.frames.clear();
        }
        let unresumed = marked.into_iter().filter(|(_, has_resumed)| !has_resumed);
        let invalidations = unresumed.map(|(invalidation, _)| invalidation).collect();
        Self { releases: spellings.releases(), text, events, invalidations }
    }

    /// A line for each value: the closure, the parameters, the context, the registers, the accumulator.
    pub fn rows(&self, frame: &Frame) -> impl Iterator<Item = (u32, &str)> {
        self.text[frame.rows.clone()].lines().filter_map(|line| {
            let (index, value) = line.split_once(": ")?;
            Some((index.trim().parse().ok()?, value.trim()))
        })
    }
}

impl Event {
    /// Whether it is all in Node's own code.
    pub fn is_in_node(&self) -> bool {
        !self.places.is_empty() && self.places.iter().all(Place::is_in_node)
    }

    /// Entering or leaving code for one loop, which is how tiering up works.
    pub fn is_osr(&self) -> bool {
        self.reason.contains("OSR")
    }
}

impl Place {
    pub fn is_in_node(&self) -> bool {
        self.file.starts_with("node:")
    }

    /// From `a.js:2:15`.
    pub fn read(text: &str) -> Option<Self> {
        let (rest, column) = text.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        Some(Self { file: file.to_owned(), line: line.parse().ok()?, column: column.parse().ok()? })
    }
}

/// From `<a.js:2:15> inlined at <a.js:7:12>`, outermost first.
pub(super) fn places(chain: &str) -> Vec<Place> {
    let each = chain.trim_matches(['<', '>']).rsplit("> inlined at <").map(Place::read);
    each.collect::<Option<_>>().unwrap_or_default()
}

struct Line<'a> {
    text: &'a str,
    /// From a bracket that V8 opened to the end, since the program's own output may come first.
    /// Empty on most lines.
    notice: &'a str,
    /// Where the next one starts.
    end: usize,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut stops = memchr2_iter(b'\n', b'[', text.as_bytes());
    let mut start = 0;
    std::iter::from_fn(move || {
        let (mut end, mut notice) = (text.len(), None);
        for at in stops.by_ref() {
            match &text.as_bytes()[at..] {
                [b'\n', ..] => {
                    end = at + 1;
                    break;
                }
                [_, b'b' | b'm', ..] if opens_notice(&text[at..]) => notice = notice.or(Some(at)),
                _ => {}
            }
        }
        let line = text[start..end].trim_ascii();
        let notice = notice.map_or("", |at| text[at..end].trim_ascii_end());
        (std::mem::replace(&mut start, end) < end).then_some(Line { text: line, notice, end })
    })
}

fn opens_notice(text: &str) -> bool {
    [BAILOUT, BAILOUT_END, MARKING].iter().any(|start| text.starts_with(start))
}

fn event(notice: &str) -> Option<(Event, u32)> {
    let (kind, rest) = cut(notice.strip_prefix(BAILOUT)?, ", reason: ")?;
    let (reason, rest) = cut(rest, "): begin. deoptimizing ")?;
    let (closure, rest) = cut_last(rest, "<Code ")?;
    let name = cut_last(cut(closure, "<JSFunction")?.1, "(sfi = ")?.0;
    let event = Event {
        is_lazy: kind == "deopt-lazy",
        reason: reason.to_owned(),
        cause: None,
        tier: if rest.starts_with("MAGLEV") { Tier::Maglev } else { Tier::TurboFan },
        function: Named { name: name.trim().to_owned(), address: shared_address(closure)? },
        offset: field(rest, "bytecode offset ")?.parse().ok()?,
        pc: field(rest, "pc ").and_then(address).unwrap_or(0),
        places: Vec::new(),
        frames: Vec::new(),
    };
    // A number that ends the text may have lost digits.
    cut(rest, ", deopt exit").and(Some((event, field(rest, "opt id ")?.parse().ok()?)))
}

fn marking(notice: &str) -> Option<(Invalidation, u32)> {
    let (_, rest) = cut(notice.strip_prefix(MARKING)?, "> (")?;
    let (shared, rest) = cut(rest, " <SharedFunctionInfo")?;
    let (name, rest) = cut_last(rest, ">) (opt id ")?;
    let (id, cause) = cut(rest, ") for deoptimization, reason: ")?;
    let function = Named { name: name.trim().to_owned(), address: address(shared)? & !1 };
    Some((Invalidation { function, cause: cause.strip_suffix(']')?.to_owned() }, id.parse().ok()?))
}

fn frame(header: &str, rows: usize) -> Option<Frame> {
    let (name, rest) = cut_last(header.strip_prefix("input frame")?, " => ")?;
    rest.ends_with("inputs:").then_some(())?;
    Some(Frame {
        function: Named { name: name.trim().to_owned(), address: 0 },
        offset: field(rest, "bytecode_offset=")?.parse().ok()?,
        parameter_count: field(rest, "args=")?.parse().ok()?,
        register_count: field(rest, "height=")?.parse().ok()?,
        rows: rows..rows,
    })
}

/// What a log has of the wordings that only some releases use.
#[derive(Default)]
struct Spellings {
    old_ending: bool,
    new_ending: bool,
    old_tier: bool,
    new_tier: bool,
}

impl Spellings {
    fn note(&mut self, notice: &str) {
        if let Some(ending) = notice.strip_prefix(BAILOUT_END) {
            self.old_ending |= ending.starts_with(". took");
            self.new_ending |= ending.starts_with(". code_invalidation");
        } else if let Some((_, tier)) = cut_last(notice, "<Code TURBOFAN") {
            self.old_tier |= tier.starts_with('>');
            self.new_tier |= tier.starts_with("_JS>");
        }
    }

    fn releases(&self) -> Vec<Version> {
        use Version::*;
        let is_possible = |release: &Version| match release {
            _ if self.new_ending => *release == V14_6,
            V11_3 | V12_4 => self.old_tier || !self.new_tier,
            _ if self.old_tier => false,
            V14_6 => !self.old_ending,
            _ => true,
        };
        [V11_3, V12_4, V13_6, V14_6].into_iter().filter(is_possible).collect()
    }
}

/// As `split_once`, whose preparation takes longer than searching a line does.
fn cut<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    starts_of(text, separator).find_map(|at| cut_at(text, at, separator))
}

fn cut_last<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    starts_of(text, separator).rev().find_map(|at| cut_at(text, at, separator))
}

fn starts_of<'a>(text: &'a str, separator: &str) -> memchr::Memchr<'a> {
    memchr_iter(separator.as_bytes()[0], text.as_bytes())
}

fn cut_at<'a>(text: &'a str, at: usize, separator: &str) -> Option<(&'a str, &'a str)> {
    Some((&text[..at], text[at..].strip_prefix(separator)?))
}

fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = cut(text, label)?;
    Some(&rest[..memchr::memchr3(b',', b']', b')', rest.as_bytes()).unwrap_or(rest.len())])
}

fn shared_address(text: &str) -> Option<u64> {
    Some(address(cut_last(text, "(sfi = ")?.1.split(')').next()?)? & !1)
}

/// Windows prints no `0x`.
pub(super) fn address(text: &str) -> Option<u64> {
    u64::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok()
}
