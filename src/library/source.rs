//! The other way in: JavaScript or TypeScript, compiled as V8 would.

use super::{Error, Function, SourceFunction, SourceKind, SourceOptions};
use crate::session;

/// One file. It is parsed at once, and each function is generated when it is asked for.
pub struct Source(session::Source);

impl Source {
    pub fn new(text: &str, options: &SourceOptions) -> Result<Self, Error> {
        session::Source::new(text, options).map(Self)
    }

    /// What the file turned out to be.
    pub fn kind(&self) -> SourceKind {
        self.0.script().kind.into()
    }

    /// Every function, in the order that V8 prints them. There is at least the top level.
    pub fn entries(&self) -> &[SourceFunction] {
        self.0.entries()
    }

    /// The index of the innermost function at an offset in UTF-16 units.
    pub fn function_at(&self, offset: u32) -> usize {
        self.0.function_at(offset)
    }

    /// The index of the first function that starts on a line, or else of the innermost around it.
    pub fn function_on_line(&self, line: u32) -> usize {
        self.0.function_on_line(line)
    }

    /// The bytecode that `node --print-bytecode` prints.
    pub fn read(&self, index: usize) -> Result<Function, Error> {
        self.0.input(index, None).map(Function)
    }
}
