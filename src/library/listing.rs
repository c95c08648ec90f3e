//! The way in: text, split into functions.

use super::{Error, Function};
use crate::bytecode::Version;
use crate::listing::DumpEntry;
use crate::session::{self, version_named};

/// One function's bytecode, or a dump of many. It is split at once, and each function is read when
/// it is asked for, so one that is damaged does not affect the others.
pub struct Listing {
    functions: session::Listing,
    version: Option<Version>,
}

impl Listing {
    /// The V8 version of each function is recognised from its text.
    pub fn new(text: impl Into<String> + AsRef<str>) -> Result<Self, Error> {
        Ok(Self { functions: session::Listing::new(text)?, version: None })
    }

    /// Makes the passes follow a V8 version such as `"13.6"`, or the nearest that Borescope knows.
    pub fn with_version(self, version: &str) -> Result<Self, Error> {
        Ok(Self { version: Some(version_named(version)?), ..self })
    }

    /// There is at least one.
    pub fn entries(&self) -> &[DumpEntry] {
        self.functions.entries()
    }

    pub fn read(&self, index: usize) -> Result<Function, Error> {
        self.functions.input(index, self.version).map(Function)
    }

    /// One function's part of the text, which is a listing too.
    pub fn text(&self, index: usize) -> Result<String, Error> {
        self.functions.text(index)
    }
}
