//! A log with its program: its events in groups that happened at one place, each group located once.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::journal::{Bailout, Journal};
use super::locate::{Location, Locator, Site};
use super::log::{Event, Log, Place};
use super::program::{KINDS, Program};
use super::shapes::{Shapes, shapes};
use crate::bytecode::{Feedback, Hint, Version};
use crate::javascript::SourceKind;
use crate::listing;

/// How many groups vote on the release and the kind of file.
const WITNESSES: usize = 32;

pub struct Joined {
    pub log: Log,
    pub program: Program,
    journal: Journal,
    /// In order of first appearance.
    pub groups: Vec<Group>,
    /// For each event.
    group_of: Vec<usize>,
    /// Those that the log fits best.
    pub releases: Vec<Version>,
    kind: SourceKind,
}

pub struct Group {
    pub events: Vec<usize>,
    /// For each frame, outermost first. The short form has one, for the innermost.
    locations: OnceCell<Vec<Location>>,
}

impl Joined {
    /// `stated` overrides what the log and the journal tell of their release.
    pub fn new(
        mut log: Log,
        mut program: Program,
        mut journal: Journal,
        stated: Option<Version>,
    ) -> Self {
        let version = stated.or(journal.version);
        for bytecode in journal.bytecodes.drain(..) {
            program.add_bytecode(bytecode, version);
        }
        for (event, bailout) in log.events.iter_mut().zip(&journal.bailouts) {
            // Only the journal has a lazy one's place.
            if let Some(bailout) = bailout.as_ref().filter(|_| event.places.is_empty()) {
                event.places = bailout.places.clone();
            }
        }
        let (groups, group_of) = group(&log.events);
        let releases = version.map_or(log.releases.clone(), |version| vec![version]);
        let mut joined = Self { log, program, journal, groups, group_of, releases, kind: KINDS[0] };
        joined.settle();
        joined
    }

    pub fn locations(&self, event: usize) -> &[Location] {
        let locator = Locator { program: &self.program, releases: &self.releases, kind: self.kind };
        let locations = &self.groups[self.group_of[event]].locations;
        locations.get_or_init(|| locate(&locator, &self.log.events[event]))
    }

    /// The feedback that the code which gave up was compiled from. V8 logs none for what it inlined.
    pub fn feedback(&self, event: usize, site: &Site) -> Option<Feedback> {
        let (source, compiled_at) = (site.source.as_ref()?, self.bailout(event)?.compiled_at);
        let vector = self.journal.vectors.get(&compiled_at)?;
        let start = source.file.place_of(source.reading.script.tree[source.id].start);
        (vector.function == start)
            .then(|| listing::feedback(&vector.text, site.function.version))?
    }

    /// The inline cache of a site's instruction: when the code was made, and after it gave up.
    pub fn cache(&self, event: usize, site: &Site) -> [Option<Hint>; 2] {
        let states = || {
            let bailout = self.bailout(event)?;
            let position = site.function.code[site.at].position?.offset;
            let misses = self.journal.misses.get(&site.source.as_ref()?.file.place_of(position))?;
            let before = misses.iter().rfind(|miss| miss.at < bailout.compiled_at);
            let after = misses.iter().find(|miss| miss.follows(bailout));
            Some([before, after].map(|miss| miss.map(|it| it.becomes)))
        };
        states().unwrap_or_default()
    }

    pub fn shapes(&self, event: usize) -> Option<Shapes> {
        shapes(&self.journal, self.bailout(event)?, self.log.events[event].places.last()?)
    }

    fn bailout(&self, event: usize) -> Option<&Bailout> {
        self.journal.bailouts.get(event)?.as_ref()
    }

    /// Offsets differ between releases and between kinds of file, so the frames tell which it was.
    fn settle(&mut self) {
        let firsts = self.groups.iter().map(|group| &self.log.events[group.events[0]]);
        let is_witness = |event: &&Event| !event.frames.is_empty() && !event.is_in_node();
        let witnesses: Vec<_> = firsts.filter(is_witness).take(WITNESSES).collect();
        let misfits = |release, kind| {
            let locator = Locator { program: &self.program, releases: &[release], kind };
            let all = witnesses.iter().flat_map(|event| locate(&locator, event));
            all.filter(|location| matches!(location, Location::Mismatch)).count()
        };
        let mut best = (usize::MAX, self.kind, Vec::new());
        for kind in KINDS {
            let counts: Vec<_> = self.releases.iter().map(|&it| (misfits(it, kind), it)).collect();
            let fewest = counts.iter().map(|&(count, _)| count).min().unwrap_or(0);
            if fewest < best.0 {
                let fitting = counts.iter().filter(|&&(count, _)| count == fewest);
                best = (fewest, kind, fitting.map(|&(_, release)| release).collect());
            }
            if fewest == 0 {
                break;
            }
        }
        (_, self.kind, self.releases) = best;
    }
}

fn locate(locator: &Locator, event: &Event) -> Vec<Location> {
    if event.frames.is_empty() {
        return vec![locator.innermost(event)];
    }
    let frames = event.frames.iter().enumerate();
    frames.map(|(depth, frame)| locator.frame(frame, event.places.get(depth))).collect()
}

fn group(events: &[Event]) -> (Vec<Group>, Vec<usize>) {
    let mut groups = Vec::new();
    let mut known = FxHashMap::default();
    let group_of = events.iter().enumerate().map(|(index, event)| {
        let frames: Vec<_> = event.frames.iter().map(|it| (&it.function.name, it.offset)).collect();
        let place: (_, _, &[Place], _) = (&event.function, event.offset, &event.places, frames);
        let number = *known.entry((place, &event.reason, &event.cause)).or_insert_with(|| {
            groups.push(Group { events: Vec::new(), locations: OnceCell::new() });
            groups.len() - 1
        });
        groups[number].events.push(index);
        number
    });
    let group_of = group_of.collect();
    (groups, group_of)
}
