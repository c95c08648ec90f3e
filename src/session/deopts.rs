//! A deoptimization log, with whatever else the user has of its program.

use std::rc::Rc;

use memchr::memmem;

use super::{Error, version_named, within};
use crate::javascript::Script;
use crate::listing::{self, Dump};
use crate::v8::deopts::joined::Joined;
use crate::v8::deopts::journal::{Journal, is_journal};
use crate::v8::deopts::log::{Log, is_log};
use crate::v8::deopts::program::{KINDS, Program, SourceFile};
use crate::view::deopts::{DeoptList, DeoptReport, DeoptSubject, text};
use crate::view::source::SourceKind;

/// One of the user's files. Its text tells whether it is a log, a `v8.log`, a listing or source.
pub struct DeoptFile {
    pub name: String,
    pub text: String,
    pub kind: Option<SourceKind>,
}

pub struct Deopts(Joined);

impl Deopts {
    pub fn new(files: Vec<DeoptFile>, v8: Option<&str>) -> Result<Self, Error> {
        let stated = v8.map(version_named).transpose()?;
        let (mut logs, mut journals) = (String::new(), String::new());
        let mut program = Program::default();
        let mut sources = Vec::new();
        for DeoptFile { name, text, kind } in files {
            if text.len() > listing::limits::INPUT_BYTES {
                let limit = listing::limits::INPUT_BYTES >> 20;
                return Err(Error::refused(format!(
                    "{name} is larger than the limit of {limit} MB"
                )));
            }
            if is_journal(&text) {
                journals += &text;
                continue;
            }
            let has_events = is_log(&text);
            // A long log is not searched line by line for instructions that it does not have.
            let has_bytecode = match has_events {
                true => memmem::find(text.as_bytes(), b"ed bytecode for function").is_some(),
                false => listing::is_listing(&text),
            };
            if has_bytecode {
                Dump::new(text.as_str()).iter().for_each(|dump| program.add_dump(dump, stated));
            }
            if has_events && logs.is_empty() {
                logs = text;
            } else if has_events {
                logs.extend(["\n", &text]);
            } else if !has_bytecode && !text.trim().is_empty() {
                sources.push(SourceFile::new(name, text, kind.map(Into::into)));
            }
        }
        if logs.is_empty() && journals.is_empty() {
            return Err(Error::refused(
                "no deoptimization was found; a log comes from node --trace-deopt-verbose",
            ));
        }
        let log = Log::new(logs);
        let mut journal = Journal::new(&journals, &log.events);
        // The run's own copy of a script is the one that its positions are in.
        if !journal.scripts.is_empty() {
            let scripts = journal.scripts.drain(..).filter(|(path, _)| !path.starts_with("node:"));
            sources = scripts.map(|(path, text)| SourceFile::new(path, text, None)).collect();
        } else if let Some(release) = stated.or(log.releases.last().copied()) {
            sources.iter().try_for_each(|source| compiles(source, release))?;
        }
        program.sources = sources.into_iter().map(Rc::new).collect();
        Ok(Self(Joined::new(log, program, journal, stated)))
    }

    pub fn list(&self) -> DeoptList {
        DeoptList::new(&self.0)
    }

    pub fn count(&self) -> usize {
        self.0.log.events.len()
    }

    pub fn report(&self, event: usize) -> Result<DeoptReport, Error> {
        Ok(DeoptReport::new(&self.0, within(event, self.count(), "deoptimization")?))
    }

    /// None if the frame's instruction cannot be told.
    pub fn subject(&self, event: usize, depth: usize) -> Result<Option<DeoptSubject>, Error> {
        let locations = self.0.locations(within(event, self.count(), "deoptimization")?);
        let location = &locations[within(depth, locations.len(), "frame")?];
        Ok(location.site().map(|site| DeoptSubject::new(&self.0, event, site)))
    }

    pub fn text(&self, function: Option<&str>) -> String {
        text(&self.0, function)
    }

    /// A line for each of the events from `from` up to `to`.
    pub fn json(&self, from: usize, to: usize, function: Option<&str>) -> Result<String, Error> {
        let reports = (from..to.min(self.count())).map(|event| DeoptReport::new(&self.0, event));
        let wanted = reports.filter(|report| function.is_none_or(|name| report.involves(name)));
        wanted.map(|it| Ok(serde_json::to_string(&it).map_err(Error::refused)? + "\n")).collect()
    }
}

fn compiles(source: &SourceFile, release: crate::bytecode::Version) -> Result<(), Error> {
    if !Script::VERSIONS.contains(&release) {
        return Err(Error::invalid(format!("source does not compile for V8 {release}")));
    }
    let mut readings = source.kinds(KINDS[0]).into_iter().map(|kind| source.reading(release, kind));
    match readings.next() {
        Some(Err(error)) if readings.all(|other| other.is_err()) => {
            Err(Error::refused(format!("{}:{error}", source.path)))
        }
        _ => Ok(()),
    }
}
