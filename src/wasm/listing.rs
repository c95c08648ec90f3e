//! Dumps, and what the editor asks about a listing.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, receive, send, send_all};
use super::file::FileText;
use super::inspection::Inspection;
use crate::bytecode::Version;
use crate::listing::{self, DumpEntry};
use crate::session::{Error, Listing, Options, Session, version_named};
use crate::view::listing::{BytecodeCard, ListingView, bytecode_cards};

/// A text of one or more functions, split but not yet read.
#[wasm_bindgen]
pub struct Dump(Listing);

#[wasm_bindgen]
impl Dump {
    /// Throws a diagnostic, in an array, if the text holds no bytecode.
    #[wasm_bindgen(constructor)]
    pub fn new(text: FileText) -> Result<Self, Error> {
        Listing::new(String::from(text)).map(Self)
    }

    pub fn entries(&self) -> Result<Vec<Ts<DumpEntry>>, Error> {
        send_all(self.0.entries())
    }

    #[wasm_bindgen(js_name = usersFunctions)]
    pub fn users_functions(&self) -> Vec<u32> {
        self.0.users_functions()
    }

    /// One function's listing, with its `%DebugPrint` if the dump has one.
    pub fn text(&self, index: usize) -> Result<String, Error> {
        self.0.text(index)
    }

    /// One function, for its reports. Throws its diagnostics if it cannot be read.
    pub fn read(&self, index: usize, options: Ts<Options>) -> Result<Inspection, Error> {
        let options = receive(options)?;
        Session::new(self.0.input(index, options.version()?)?, options).map(Inspection)
    }
}

/// Never throws on bad text: the view then holds only diagnostics.
#[wasm_bindgen(js_name = viewListing)]
pub fn view_listing(text: &str, v8: Option<String>) -> Sent<ListingView> {
    send(&ListingView::new(text, version(v8)?))
}

/// Whether a text is a listing, or a page that holds one, rather than JavaScript.
#[wasm_bindgen(js_name = isListing)]
pub fn is_listing(text: &str) -> bool {
    listing::is_listing(text)
}

/// The same function without addresses and raw bytes.
#[wasm_bindgen(js_name = compactListing)]
pub fn compact_listing(text: &str) -> String {
    listing::compact(text)
}

#[wasm_bindgen(js_name = bytecodeCards)]
pub fn cards(v8: Option<String>) -> Result<Vec<Ts<BytecodeCard>>, Error> {
    send_all(&bytecode_cards(version(v8)?.unwrap_or_default()))
}

/// The known release that is followed for a version such as `"13.6.233"`.
#[wasm_bindgen(js_name = nearestRelease)]
pub fn nearest_release(v8: &str) -> Result<String, Error> {
    Ok(version_named(v8)?.to_string())
}

fn version(v8: Option<String>) -> Result<Option<Version>, Error> {
    v8.as_deref().map(version_named).transpose()
}
