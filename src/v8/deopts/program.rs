//! Every function that a log might mean: real bytecode from listings, and sources compiled as each
//! release that may have written the log. Nothing is read or generated before it is asked for.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::journal;
use super::log::{Named, Place, address};
use crate::bytecode::{Function, Version};
use crate::javascript::tree::FunctionId;
use crate::javascript::{Script, Settings, SourceError, SourceKind};
use crate::listing::{self, Dump};

/// Node runs a file as the first that it is valid as. Only other hosts run the last.
pub const KINDS: [SourceKind; 3] = [SourceKind::CommonJs, SourceKind::Module, SourceKind::Script];

type Readings = Vec<((Version, SourceKind), Result<Rc<Reading>, SourceError>)>;

#[derive(Default)]
pub struct Program {
    pub sources: Vec<Rc<SourceFile>>,
    listed: FxHashMap<String, Vec<Rc<Listed>>>,
}

pub struct SourceFile {
    pub path: String,
    pub text: String,
    /// None if nothing states it.
    pub kind: Option<SourceKind>,
    pub is_typescript: bool,
    /// Where each line starts, in UTF-16 units.
    lines: OnceCell<Vec<u32>>,
    readings: RefCell<Readings>,
}

/// A source as one release compiles it, as one kind of file.
pub struct Reading {
    pub script: Script,
    by_name: FxHashMap<String, Vec<FunctionId>>,
    generated: RefCell<FxHashMap<FunctionId, Rc<Function>>>,
}

/// A function that V8 itself printed.
pub struct Listed {
    pub address: u64,
    pub text: String,
    /// Its file, and its place there, if V8 said.
    pub home: Option<(String, Range<u32>)>,
    version: Option<Version>,
    function: OnceCell<Option<Rc<Function>>>,
}

impl Program {
    pub fn add_dump(&mut self, dump: &Dump, version: Option<Version>) {
        for (index, entry) in dump.entries().iter().enumerate() {
            let text = dump.text(index);
            let header = text.lines().next().and_then(|line| line.split_once(" <Shared"));
            let shared = header.and_then(|(before, _)| address(before.rsplit_once('(')?.1));
            let function = Named { name: entry.name.clone(), address: shared.unwrap_or(0) & !1 };
            self.add_listed(function, text, None, version);
        }
    }

    pub fn add_bytecode(&mut self, bytecode: journal::Bytecode, version: Option<Version>) {
        let journal::Bytecode { function, file, span, listing } = bytecode;
        self.add_listed(function, listing, Some((file, span)), version);
    }

    fn add_listed(
        &mut self,
        Named { name, address }: Named,
        text: String,
        home: Option<(String, Range<u32>)>,
        version: Option<Version>,
    ) {
        let listed = Listed { address, text, home, version, function: OnceCell::new() };
        self.listed.entry(name).or_default().push(Rc::new(listed));
    }

    pub fn listed(&self, name: &str) -> &[Rc<Listed>] {
        self.listed.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.listed.is_empty()
    }

    /// Those whose path ends most like `path`. If none is like it, any may be a renamed copy.
    pub fn sources_for(&self, path: Option<&str>) -> Vec<&Rc<SourceFile>> {
        let likeness = |source: &SourceFile| {
            let (ours, theirs) = (source.path.rsplit(['/', '\\']), path?.rsplit(['/', '\\']));
            Some(ours.zip(theirs).take_while(|(a, b)| a == b).count())
        };
        let best = self.sources.iter().map(|source| likeness(source)).max().flatten();
        self.sources.iter().filter(|source| likeness(source) == best).collect()
    }
}

impl Listed {
    pub fn function(&self) -> Option<&Rc<Function>> {
        let read = || listing::read(&self.text, self.version).ok().map(|it| Rc::new(it.function));
        self.function.get_or_init(read).as_ref()
    }
}

impl SourceFile {
    pub fn new(path: String, text: String, kind: Option<SourceKind>) -> Self {
        let is_typescript = [".ts", ".mts", ".cts"].iter().any(|end| path.ends_with(end));
        let is_module =
            path.starts_with("file:") || path.ends_with(".mjs") || path.ends_with(".mts");
        let kind = kind.or(is_module.then_some(SourceKind::Module));
        Self {
            path,
            text,
            kind,
            is_typescript,
            lines: OnceCell::new(),
            readings: RefCell::default(),
        }
    }

    /// The kinds that it may have run as, likeliest first.
    pub fn kinds(&self, likeliest: SourceKind) -> Vec<SourceKind> {
        let others = KINDS.into_iter().filter(|&kind| kind != likeliest);
        self.kind.map_or_else(|| [likeliest].into_iter().chain(others).collect(), |kind| vec![kind])
    }

    pub fn reading(&self, version: Version, kind: SourceKind) -> Result<Rc<Reading>, SourceError> {
        let mut readings = self.readings.borrow_mut();
        if let Some((_, known)) = readings.iter().find(|(key, _)| *key == (version, kind)) {
            return known.clone();
        }
        let settings =
            Settings { kind, detect_module: false, typescript: self.is_typescript, version };
        let reading = Script::new(&self.text, settings).map(Reading::new).map(Rc::new);
        readings.push(((version, kind), reading.clone()));
        reading
    }

    pub fn offset_of(&self, place: &Place) -> Option<u32> {
        let start = self.lines().get(place.line.checked_sub(1)? as usize)?;
        start.checked_add(place.column.checked_sub(1)?)
    }

    pub fn place_of(&self, offset: u32) -> Place {
        let line = self.lines().partition_point(|&start| start <= offset);
        let column = offset - self.lines()[line - 1] + 1;
        Place { file: self.path.clone(), line: line as u32, column }
    }

    /// Whether code from other files can be called from it, and so be inlined in it.
    pub fn is_open(&self) -> bool {
        ["require", "import", "export"].iter().any(|word| self.text.contains(word))
    }

    fn lines(&self) -> &[u32] {
        self.lines.get_or_init(|| {
            let mut starts = vec![0];
            let mut units = self.text.encode_utf16().zip(1..).peekable();
            while let Some((unit, after)) = units.next() {
                let is_in_pair = unit == 13 && units.peek().is_some_and(|&(next, _)| next == 10);
                if matches!(unit, 10 | 13 | 0x2028 | 0x2029) && !is_in_pair {
                    starts.push(after);
                }
            }
            starts
        })
    }
}

impl Reading {
    fn new(script: Script) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for &id in script.functions() {
            by_name.entry(script.name(id).into_owned()).or_default().push(id);
        }
        Self { script, by_name, generated: RefCell::default() }
    }

    pub fn named(&self, name: &str) -> &[FunctionId] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn function(&self, id: FunctionId) -> Rc<Function> {
        let generate = || Rc::new(self.script.generate(id, true));
        self.generated.borrow_mut().entry(id).or_insert_with(generate).clone()
    }
}
