//! Reads `v8.log`: the scripts of a run, their real bytecode, the feedback that each optimization
//! started from, and every change of an inline cache.
//!
//! A row is comma-separated, with `\x2C` and `\n` for what would split it. Rows refer to code by
//! address, and V8 reuses addresses, so each is resolved as it is read.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::log::{Event, Named, Place, address, places};
use crate::bytecode::{Hint, Version};

#[derive(Default)]
pub struct Journal {
    pub version: Option<Version>,
    /// Each one's path and text.
    pub scripts: Vec<(String, String)>,
    pub bytecodes: Vec<Bytecode>,
    /// By when the code was made that each was compiled into.
    pub vectors: FxHashMap<Moment, Vector>,
    pub misses: FxHashMap<Place, Vec<Miss>>,
    /// By address, oldest first.
    pub maps: FxHashMap<u64, Vec<Map>>,
    /// For each of the log's events, the row of the same deoptimization.
    pub bailouts: Vec<Option<Bailout>>,
}

/// A row's number, which orders rows more finely than their microseconds do.
pub type Moment = u64;

pub struct Bytecode {
    pub function: Named,
    pub file: String,
    pub span: Range<u32>,
    pub listing: String,
}

/// A function's feedback when it was compiled to machine code, as `%DebugPrint` has it.
pub struct Vector {
    pub function: Place,
    pub text: String,
}

/// An inline cache met a map that it did not know.
pub struct Miss {
    pub at: Moment,
    pub becomes: Hint,
    pub map: u64,
}

pub struct Map {
    pub at: Moment,
    pub details: String,
    /// The code that first gave an object this map.
    pub made_at: Option<Place>,
}

#[derive(Clone)]
pub struct Bailout {
    pub at: Moment,
    /// When the code that gave up was made.
    pub compiled_at: Moment,
    pub places: Vec<Place>,
}

struct Code {
    size: u64,
    at: Moment,
    function: Named,
    start: Option<Place>,
    span: Range<u32>,
}

/// The deoptimizations of one stretch of code, in order, each with its reason.
type Pending = BTreeMap<(u64, u64), VecDeque<(String, Bailout)>>;

pub fn is_journal(text: &str) -> bool {
    text.starts_with("v8-version,")
}

impl Journal {
    pub fn new(text: &str, events: &[Event]) -> Self {
        let mut reader = Reader::default();
        let mut at: Moment = 0;
        for row in text.lines() {
            // `borescope trace` leaves this in place of the rows that it cuts.
            let skipped = row.strip_prefix("skipped,").and_then(|count| count.parse::<u32>().ok());
            at += skipped.map_or(1, Moment::from);
            // A row that is damaged, or of another release's shape, adds nothing.
            let _ = reader.take(at, &row.split(',').collect::<Vec<_>>());
        }
        let Reader { mut journal, mut pending, .. } = reader;
        journal.bailouts = events.iter().map(|event| claim(&mut pending, event)).collect();
        journal
    }

    pub fn map_at(&self, map: u64, moment: Moment) -> Option<&Map> {
        self.maps.get(&map)?.iter().rfind(|map| map.at <= moment)
    }
}

impl Miss {
    /// Whether it is the interpreter's, repeating what the code gave up on. That comes within a few
    /// rows; a later one is for another object.
    pub fn follows(&self, bailout: &Bailout) -> bool {
        (bailout.at..bailout.at + 16).contains(&self.at)
    }
}

fn claim(pending: &mut Pending, event: &Event) -> Option<Bailout> {
    /// How many stretches of code that have since been freed may overlap the right one.
    const MOST_OVERLAPS: usize = 64;
    let below = pending.range_mut(..=(event.pc, u64::MAX)).rev().take(MOST_OVERLAPS);
    let rows = below
        .filter(|((_, end), _)| event.pc <= *end)
        .map(|(_, rows)| rows)
        .filter(|rows| rows.front().is_some_and(|(reason, _)| *reason == event.reason))
        .min_by_key(|rows| rows[0].1.at)?;
    rows.pop_front().map(|(_, bailout)| bailout)
}

#[derive(Default)]
struct Reader {
    journal: Journal,
    code: BTreeMap<u64, Code>,
    pending: Pending,
}

impl Reader {
    fn take(&mut self, at: Moment, row: &[&str]) -> Option<()> {
        match *row {
            ["v8-version", major, minor, ..] => {
                self.journal.version = format!("{major}.{minor}").parse().ok();
            }
            ["script-source", _, path, text] => {
                self.journal.scripts.push((unescaped(path), unescaped(text)));
            }
            ["code-creation", _, _, _, start, size, title, shared, _] => {
                let (name, place) = name_and_place(&unescaped(title));
                let function = Named { name, address: address(shared)? };
                let code =
                    Code { size: size.parse().ok()?, at, function, start: place, span: 0..0 };
                self.code.insert(address(start)?, code);
            }
            ["code-move", from, to] => {
                let code = self.code.remove(&address(from)?)?;
                self.code.insert(address(to)?, code);
            }
            ["code-source-info", start, _, from, to, ..] => {
                self.code.get_mut(&address(start)?)?.span = from.parse().ok()?..to.parse().ok()?;
            }
            ["code-disassemble", start, "INTERPRETED_FUNCTION", text] => {
                let Code { function, start, span, .. } = self.code.get(&address(start)?)?;
                let header = format!("[generated bytecode for function: {}]\n", function.name);
                self.journal.bytecodes.push(Bytecode {
                    function: function.clone(),
                    file: start.as_ref()?.file.clone(),
                    span: span.clone(),
                    listing: header + &unescaped(text),
                });
            }
            ["feedback-vector", _, _, _, start, .., text] => {
                let code = self.code.get(&address(start)?)?;
                let vector = Vector { function: code.start.clone()?, text: unescaped(text) };
                self.journal.vectors.insert(code.at, vector);
            }
            ["code-deopt", _, size, start, _, _, "deopt-eager" | "deopt-lazy", chain, reason] => {
                let start = address(start)?;
                let compiled_at = self.code.get(&start).map_or(at, |code| code.at);
                let bailout = Bailout { at, compiled_at, places: places(&unescaped(chain)) };
                let stretch = (start, start.checked_add(size.parse().ok()?)?);
                self.pending.entry(stretch).or_default().push_back((unescaped(reason), bailout));
            }
            ["map-details", _, map, details] => {
                let described = Map { at, details: unescaped(details), made_at: None };
                self.journal.maps.entry(address(map)?).or_default().push(described);
            }
            ["map", _, _, _, map, pc, line, column, ..] => {
                let place = self.place(pc, line, column);
                self.journal.maps.get_mut(&address(map)?)?.last_mut()?.made_at = place;
            }
            [kind, pc, _, line, column, _, state, map, ..] if kind.ends_with("IC") => {
                let miss = Miss { at, becomes: cache_state(state), map: address(map)? };
                self.journal.misses.entry(self.place(pc, line, column)?).or_default().push(miss);
            }
            _ => {}
        }
        Some(())
    }

    /// A row gives a line and a column, and only its program counter tells the file.
    fn place(&self, pc: &str, line: &str, column: &str) -> Option<Place> {
        let pc = address(pc)?;
        let (start, code) = self.code.range(..=pc).next_back()?;
        let file = code.start.as_ref().filter(|_| pc - start <= code.size)?.file.clone();
        Some(Place { file, line: line.parse().ok()?, column: column.parse().ok()? })
    }
}

/// From `get size /my app/a.js:4:15`. Names and paths may both hold spaces.
fn name_and_place(title: &str) -> (String, Option<Place>) {
    let starts_path = |rest: &str| {
        let is_drive = rest.get(1..3).is_some_and(|it| it == ":\\" || it == ":/");
        rest.starts_with(['/', '\\']) || rest.starts_with("file:") || is_drive
    };
    let spaces = || title.match_indices(' ').map(|(at, _)| at);
    match spaces().find(|at| starts_path(&title[at + 1..])).or(spaces().next_back()) {
        Some(at) => (title[..at].to_owned(), Place::read(&title[at + 1..])),
        None => (title.to_owned(), None),
    }
}

fn cache_state(mark: &str) -> Hint {
    match mark {
        "1" => Hint::Monomorphic,
        "P" => Hint::Polymorphic,
        "N" | "G" => Hint::Megamorphic,
        _ => Hint::Any,
    }
}

/// `\xNN` and `\uNNNN` each stand for one UTF-16 unit.
fn unescaped(field: &str) -> String {
    let mut units = Vec::with_capacity(field.len());
    let mut rest = field;
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let hexadecimal =
            |end: usize| Some((u16::from_str_radix(escape.get(1..end)?, 16).ok()?, end));
        let decoded = match escape.bytes().next() {
            Some(b'n') => Some((b'\n'.into(), 1)),
            Some(b'\\') => Some((b'\\'.into(), 1)),
            Some(b'x') => hexadecimal(3),
            Some(b'u') => hexadecimal(5),
            _ => None,
        };
        let (unit, length) = decoded.unwrap_or((b'\\'.into(), 0));
        units.push(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}
