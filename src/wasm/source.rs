//! Source files, and the listing that the page shows for one of their functions.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, now, receive, send, send_all};
use super::inspection::Inspection;
use crate::session::{Error, Options, Session, Source, SourceOptions};
use crate::view::instructions::Instructions;
use crate::view::listing::ListingView;
use crate::view::source::{SourceFunction, SourceKind};

/// A file of JavaScript or TypeScript, parsed but not yet generated.
#[wasm_bindgen]
pub struct Script(pub(super) Source);

#[wasm_bindgen]
impl Script {
    /// Throws a diagnostic, in an array, if the source does not compile.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, options: Ts<SourceOptions>) -> Result<Self, Error> {
        Source::timed(source, &receive(options)?, now).map(Self)
    }

    /// What it turned out to be.
    pub fn kind(&self) -> Sent<SourceKind> {
        send(&self.0.script().kind.into())
    }

    pub fn version(&self) -> String {
        self.0.script().version.to_string()
    }

    /// In the order that V8 prints them.
    pub fn functions(&self) -> Result<Vec<Ts<SourceFunction>>, Error> {
        send_all(self.0.entries())
    }

    /// The innermost function at an offset in UTF-16 units.
    #[wasm_bindgen(js_name = functionAt)]
    pub fn function_at(&self, offset: u32) -> usize {
        self.0.function_at(offset)
    }

    /// The first function that starts on a line, or else the innermost one around it.
    #[wasm_bindgen(js_name = functionOnLine)]
    pub fn function_on_line(&self, line: u32) -> usize {
        self.0.function_on_line(line)
    }

    /// One function, for its reports.
    pub fn read(&self, index: usize, options: Ts<Options>) -> Result<Inspection, Error> {
        let options = receive(options)?;
        Session::new(self.0.input(index, options.version()?)?, options).map(Inspection)
    }

    /// One function, for stepping through.
    pub fn inspect(&self, index: usize, options: Ts<Options>) -> Result<Inspection, Error> {
        self.0.stepped(index, receive(options)?).map(Inspection)
    }
}

#[wasm_bindgen]
impl Inspection {
    /// What the passes read. For source, every line in every view is a line of this text.
    pub fn listing(&self) -> String {
        self.0.listing()
    }

    #[wasm_bindgen(js_name = listingView)]
    pub fn listing_view(&self) -> Sent<ListingView> {
        send(&self.0.listing_view())
    }

    pub fn instructions(&self) -> Sent<Instructions> {
        send(&self.0.instructions())
    }
}

/// The V8 releases that source can be compiled for.
#[wasm_bindgen(js_name = sourceReleases)]
pub fn source_releases() -> Vec<String> {
    Source::releases()
}
