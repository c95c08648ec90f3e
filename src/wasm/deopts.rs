//! Deoptimization logs.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, receive, send};
use super::file::FileText;
use crate::session::deopts::{DeoptFile, Deopts};
use crate::session::{Error, SourceOptions};
use crate::view::deopts::{DeoptList, DeoptReport, DeoptSubject};

/// A log and its program.
#[wasm_bindgen]
pub struct DeoptLog(Deopts);

/// The files of a [`DeoptLog`], which cross one by one since each may be large.
#[wasm_bindgen]
#[derive(Default)]
pub struct DeoptFiles(Vec<DeoptFile>);

#[wasm_bindgen]
impl DeoptFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives these and one more, and leaves none here. Of the options, only `kind` counts.
    pub fn with(
        &mut self,
        name: String,
        text: FileText,
        options: Ts<SourceOptions>,
    ) -> Result<Self, Error> {
        self.0.push(DeoptFile { name, text: text.into(), kind: receive(options)?.kind });
        Ok(std::mem::take(self))
    }

    pub fn read(&mut self, v8: Option<String>) -> Result<DeoptLog, Error> {
        Deopts::new(std::mem::take(&mut self.0), v8.as_deref()).map(DeoptLog)
    }
}

#[wasm_bindgen]
impl DeoptLog {
    pub fn count(&self) -> usize {
        self.0.count()
    }

    pub fn list(&self) -> Sent<DeoptList> {
        send(&self.0.list())
    }

    pub fn report(&self, event: usize) -> Sent<DeoptReport> {
        send(&self.0.report(event)?)
    }

    pub fn subject(&self, event: usize, depth: usize) -> Result<Option<Ts<DeoptSubject>>, Error> {
        self.0.subject(event, depth)?.as_ref().map(send).transpose()
    }

    pub fn text(&self, name: Option<String>) -> String {
        self.0.text(name.as_deref())
    }

    pub fn json(&self, from: usize, to: usize, name: Option<String>) -> Result<String, Error> {
        self.0.json(from, to, name.as_deref())
    }
}
