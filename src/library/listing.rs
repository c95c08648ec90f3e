//! The way in: text, split into functions.

use super::{Error, Function};
use crate::bytecode::Version;
use crate::listing::{Dump, DumpEntry};

/// One function's bytecode, or a dump of many. It is split at once, and each function is read when
/// it is asked for, so one that is damaged does not affect the others.
pub struct Listing {
    dump: Dump,
    version: Option<Version>,
}

impl Listing {
    /// The V8 version of each function is recognised from its text.
    pub fn new(text: impl Into<String> + AsRef<str>) -> Result<Self, Error> {
        let dump = Dump::new(text).map_err(|diagnostic| Error::Unreadable(vec![diagnostic]))?;
        Ok(Self { dump, version: None })
    }

    /// Makes the passes follow a V8 version such as `"13.6"`, or the nearest that Borescope knows.
    pub fn with_version(self, version: &str) -> Result<Self, Error> {
        Ok(Self { version: Some(version.parse().map_err(Error::invalid)?), ..self })
    }

    /// There is at least one.
    pub fn entries(&self) -> &[DumpEntry] {
        self.dump.entries()
    }

    pub fn read(&self, index: usize) -> Result<Function, Error> {
        let read = self.dump.read(self.checked(index)?, self.version).map_err(Error::Unreadable)?;
        Ok(Function { bytecode: read.function, warnings: read.warnings })
    }

    /// One function's part of the text, which is a listing too.
    pub fn text(&self, index: usize) -> Result<String, Error> {
        Ok(self.dump.text(self.checked(index)?))
    }

    /// The JavaScript of a function, if the listing is one of V8's golden files.
    pub(crate) fn source(&self, index: usize) -> Result<Option<&str>, Error> {
        Ok(self.dump.source(self.checked(index)?))
    }

    fn checked(&self, index: usize) -> Result<usize, Error> {
        match self.entries().len() {
            count if index < count => Ok(index),
            count => Err(Error::invalid(format!("there is no function #{index} among {count}"))),
        }
    }
}
