//! The ways in: text is split into functions once, and one of them becomes a session's [`Input`].

use std::fmt;
use std::sync::Arc;

use super::Error;
use crate::bytecode::{Function, Version};
use crate::javascript::Script;
use crate::javascript::tree::FunctionId;
use crate::listing::{self, Diagnostic, Dump, DumpEntry, Read};

/// One function, and what is known about where it came from. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Input {
    pub given: Arc<Function>,
    /// What was assumed for what a listing left out, or where the compiler's result is not V8's.
    pub warnings: Vec<Diagnostic>,
    /// If it is from source.
    pub compiled: Option<Compiled>,
}

impl Input {
    /// The text of one function.
    pub fn read(text: &str, version: Option<Version>) -> Result<Self, Error> {
        listing::read(text, version).map(Self::from).map_err(Error::Unreadable)
    }
}

impl From<Read> for Input {
    fn from(read: Read) -> Self {
        Self { given: Arc::new(read.function), warnings: read.warnings, compiled: None }
    }
}

impl From<Function> for Input {
    fn from(function: Function) -> Self {
        Self { given: Arc::new(function), warnings: Vec::new(), compiled: None }
    }
}

/// The place in a script that a function was generated from.
#[derive(Clone)]
pub struct Compiled {
    pub script: Arc<Script>,
    pub id: FunctionId,
}

impl Compiled {
    pub fn generate(&self, optimize: bool) -> Function {
        self.script.generate(self.id, optimize)
    }

    /// For each context around the function, from the inside out: whether `eval` can add to it.
    pub(super) fn extendable_contexts(&self) -> Vec<bool> {
        let tree = &self.script.tree;
        let outer = tree.scope_chain(tree[self.id].scope).skip(1).map(|scope| &tree[scope]);
        outer.filter(|scope| scope.needs_context()).map(|scope| scope.eval_can_extend).collect()
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(f)
    }
}

/// One function's bytecode, or a dump of many.
pub struct Listing(Dump);

impl Listing {
    pub fn new(text: impl Into<String> + AsRef<str>) -> Result<Self, Error> {
        Dump::new(text).map(Self).map_err(|diagnostic| Error::Unreadable(vec![diagnostic]))
    }

    pub fn entries(&self) -> &[DumpEntry] {
        self.0.entries()
    }

    /// The indexes of those that are known to be the user's, in a dump that also has Node's.
    pub fn users_functions(&self) -> Vec<u32> {
        self.0.users_functions()
    }

    pub fn text(&self, index: usize) -> Result<String, Error> {
        Ok(self.0.text(function_index(index, self.entries().len())?))
    }

    pub fn input(&self, index: usize, version: Option<Version>) -> Result<Input, Error> {
        let read = self.0.read(function_index(index, self.entries().len())?, version);
        read.map(Input::from).map_err(Error::Unreadable)
    }
}

pub(super) fn function_index(index: usize, count: usize) -> Result<usize, Error> {
    let missing = || Error::invalid(format!("there is no function #{index} among {count}"));
    (index < count).then_some(index).ok_or_else(missing)
}
