//! Finds the instruction that a frame stands at, by ruling out all others.
//!
//! A candidate must have the frame's name, parameter count and register count, and an instruction
//! that starts at its offset. Where the log gives a line and column, an instruction must have that
//! position too, so an edited source fits nothing. Bytecode that V8 printed outranks our own.
//!
//! The short form gives only the outermost name and the innermost offset. There, any function that
//! might have been inlined is a candidate, and so is one in a file that we were not given.

use std::rc::Rc;

use super::inlinees::{Inlinees, inlinees, may_inline};
use super::log::{Event, Frame, Named, Place};
use super::program::{Listed, Program, Reading, SourceFile};
use crate::bytecode::{Effect, Feedback, Flow, Function, InstructionId, Offset, Opcode, Version};
use crate::javascript::SourceKind;
use crate::javascript::tree::FunctionId;

/// More rivals than this say nothing more, and each has to be compiled.
const MOST_CANDIDATES: usize = 8;

#[derive(Clone)]
pub struct Site {
    pub function: Rc<Function>,
    pub at: InstructionId,
    pub source: Option<InSource>,
    pub listed: Option<Rc<Listed>>,
}

#[derive(Clone)]
pub struct InSource {
    pub file: Rc<SourceFile>,
    pub reading: Rc<Reading>,
    pub id: FunctionId,
}

pub enum Location {
    Found(Site),
    /// No source or listing was given.
    NothingToSearch,
    NoSuchName,
    /// A function has the name, but not the frame's shape or position.
    Mismatch,
    /// Namesakes fit, or one function fits differently in two releases.
    Several(Vec<Site>),
    /// The short form's offset may be that of an inlined function. These are known to fit.
    MaybeInlined(Vec<Site>),
}

pub struct Locator<'a> {
    pub program: &'a Program,
    /// Likeliest first.
    pub releases: &'a [Version],
    /// Tried first on a file that states no kind.
    pub kind: SourceKind,
}

impl Locator<'_> {
    pub fn frame(&self, frame: &Frame, place: Option<&Place>) -> Location {
        let has_shape = |function: &Function| {
            (function.parameter_count, function.register_count)
                == (frame.parameter_count, frame.register_count)
        };
        let namesakes = self.namesakes(&frame.function, place);
        let mut sites: Vec<_> = namesakes
            .iter()
            .filter(|site| has_shape(&site.function))
            .filter_map(|site| site.at_offset(frame.offset))
            .collect();
        if let Some(place) = place {
            // A check may borrow the frame state of a function that was inlined just before it.
            let is_borrowed = !sites.iter().any(|site| site.has_place(place));
            sites.retain(|site| site.has_place(place) || is_borrowed && site.file_has_place(place));
        }
        match distinct(sites) {
            _ if namesakes.is_empty() => self.nothing_named(),
            sites if sites.len() > 1 => Location::Several(sites),
            mut sites => sites.pop().map_or(Location::Mismatch, Location::Found),
        }
    }

    /// For an event of the short form.
    pub fn innermost(&self, event: &Event) -> Location {
        let outers = self.namesakes(&event.function, None);
        if outers.is_empty() {
            return self.nothing_named();
        }
        let fit = |site: &Site| site.at_offset(event.offset).filter(|site| site.can_resume(event));
        let mut sites = distinct(outers.iter().filter_map(fit).collect());
        let (own, mut is_closed) = (sites.len(), true);
        for outer in &outers {
            let Some(source) = &outer.source else {
                is_closed &= !may_inline(&outer.function);
                continue;
            };
            let Inlinees { known, are_open_ended } = inlinees(&source.reading, source.id);
            is_closed &= !(are_open_ended && source.file.is_open());
            let in_source = |id| Site::from(InSource { id, ..source.clone() });
            sites.extend(
                known.into_iter().filter_map(|id| fit(&in_source(id))).take(MOST_CANDIDATES),
            );
        }
        match distinct(sites) {
            sites if !is_closed || sites.len() > own.max(1) => Location::MaybeInlined(sites),
            sites if sites.len() > 1 => Location::Several(sites),
            mut sites => sites.pop().map_or(Location::Mismatch, Location::Found),
        }
    }

    fn nothing_named(&self) -> Location {
        if self.program.is_empty() { Location::NothingToSearch } else { Location::NoSuchName }
    }

    /// Each stands at its first instruction.
    fn namesakes(&self, wanted: &Named, place: Option<&Place>) -> Vec<Site> {
        let is_at_home = |listed: &&Rc<Listed>| match (&listed.home, place) {
            (Some((file, _)), Some(place)) => *file == place.file,
            _ => true,
        };
        let mut listed: Vec<_> =
            self.program.listed(&wanted.name).iter().filter(is_at_home).collect();
        if listed.iter().any(|it| it.address == wanted.address) {
            listed.retain(|it| it.address == wanted.address);
        }
        if !listed.is_empty() {
            return listed
                .into_iter()
                .filter_map(|it| self.printed(it, &wanted.name, place))
                .collect();
        }
        if place.is_some_and(Place::is_in_node) {
            return Vec::new();
        }
        let mut sites = Vec::new();
        for file in self.program.sources_for(place.map(|place| place.file.as_str())) {
            for &release in self.releases {
                let reading =
                    file.kinds(self.kind).into_iter().find_map(|it| file.reading(release, it).ok());
                let in_reading = reading.iter().flat_map(|it| compiled(file, it, &wanted.name));
                sites.extend(in_reading.map(Site::from));
            }
        }
        sites
    }

    /// With the function of a source that compiles to the same, which knows its variables.
    fn printed(&self, listed: &Rc<Listed>, name: &str, place: Option<&Place>) -> Option<Site> {
        let function = listed.function()?;
        let path = listed.home.as_ref().map(|(file, _)| file).or(place.map(|place| &place.file));
        let twin =
            self.program.sources_for(path.map(String::as_str)).into_iter().find_map(|file| {
                file.kinds(self.kind).into_iter().find_map(|kind| {
                    let reading = file.reading(function.version, kind).ok()?;
                    let is_twin = |it: &InSource| {
                        let end = reading.script.tree[it.id].end;
                        listed.home.as_ref().is_none_or(|(_, span)| span.end == end)
                            && same_code(&reading.function(it.id), function)
                    };
                    compiled(file, &reading, name).find(is_twin)
                })
            });
        let alone = Site { function: function.clone(), at: 0.into(), source: None, listed: None };
        Some(Site { listed: Some(listed.clone()), ..twin.map_or(alone, Site::from) })
    }
}

fn compiled(
    file: &Rc<SourceFile>,
    reading: &Rc<Reading>,
    name: &str,
) -> impl Iterator<Item = InSource> {
    let in_source = |&id| InSource { file: file.clone(), reading: reading.clone(), id };
    reading.named(name).iter().map(in_source)
}

fn same_code(a: &Function, b: &Function) -> bool {
    let position =
        |function: &Function, id: InstructionId| function.code[id].position.map(|it| it.offset);
    a.code.len() == b.code.len()
        && a.code.indices().all(|id| {
            (a.code[id].opcode(), a.code[id].offset) == (b.code[id].opcode(), b.code[id].offset)
                && (b.code[id].position.is_none() || position(a, id) == position(b, id))
        })
}

/// Keeps the first of those that are one operation of the program.
fn distinct(sites: Vec<Site>) -> Vec<Site> {
    let mut kept: Vec<Site> = Vec::new();
    for site in sites {
        if kept.len() < MOST_CANDIDATES && !kept.iter().any(|earlier| earlier.is_same(&site)) {
            kept.push(site);
        }
    }
    kept
}

impl Location {
    pub fn site(&self) -> Option<&Site> {
        if let Self::Found(site) = self { Some(site) } else { None }
    }
}

impl From<InSource> for Site {
    fn from(source: InSource) -> Self {
        let function = source.reading.function(source.id);
        Self { function, at: 0.into(), source: Some(source), listed: None }
    }
}

impl Site {
    /// The source position that V8 gives its instruction: the last one so far.
    pub fn position(&self) -> Option<u32> {
        self.function.code[..=self.at].iter().rev().find_map(|it| it.position).map(|it| it.offset)
    }

    /// From a `%DebugPrint` beside its listing.
    pub fn printed_feedback(&self) -> Option<&Feedback> {
        self.listed.as_ref()?.function()?.feedback.as_ref()
    }

    fn at_offset(&self, offset: i32) -> Option<Self> {
        let at = self.function.instruction_at(Offset::from_raw(offset.max(0) as u32))?;
        Some(Self { at, ..self.clone() })
    }

    /// Optimized code resumes only where it checked or called something, or at a function's entry.
    fn can_resume(&self, event: &Event) -> bool {
        use Opcode::*;
        let form = self.function.code[self.at].form;
        let opcode = form.opcode;
        let is_constant = opcode.effect() == Effect::Load && !form.mnemonic.contains("ContextSlot");
        let is_plain = matches!(opcode, Star | Mov | Jump) || opcode.flow() == Flow::Exit;
        event.offset < 0 || event.is_osr() || !is_constant && !is_plain
    }

    /// Without a source, a line cannot be checked.
    fn has_place(&self, place: &Place) -> bool {
        self.source.as_ref().is_none_or(|source| source.has_place(source.id, place))
    }

    fn file_has_place(&self, place: &Place) -> bool {
        self.source.as_ref().is_some_and(|source| {
            let around =
                source.file.offset_of(place).map(|it| source.reading.script.function_at(it));
            around.is_some_and(|id| source.has_place(id, place))
        })
    }

    fn is_same(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|site| &site.function.code[site.at]);
        match (&self.source, &other.source) {
            (Some(ours), Some(theirs)) => {
                Rc::ptr_eq(&ours.file, &theirs.file)
                    && (a.origin.start, a.origin.end) == (b.origin.start, b.origin.end)
                    && a.opcode() == b.opcode()
            }
            // A function is printed again each time that its bytecode is flushed and made anew.
            _ => self.at == other.at && same_code(&self.function, &other.function),
        }
    }
}

impl InSource {
    /// In the order that V8 prints a script's functions.
    pub fn index(&self) -> usize {
        self.reading.script.functions().iter().take_while(|&&id| id != self.id).count()
    }

    fn has_place(&self, id: FunctionId, place: &Place) -> bool {
        let (literal, function) = (&self.reading.script.tree[id], self.reading.function(id));
        let positions = function.code.iter().filter_map(|it| Some(it.position?.offset));
        let Some(offset) = self.file.offset_of(place) else { return false };
        // V8 counts a byte order mark, which is gone from the text.
        let slack = u32::from(place.line == 1);
        positions.chain([literal.start]).any(|at| (at..=at + slack).contains(&offset))
    }
}
