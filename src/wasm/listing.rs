//! Dumps, and what the editor asks about a listing.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::bytecode::Version;
use crate::listing::{self, DumpEntry};
use crate::trace::listing::{BytecodeCard, ListingView, bytecode_cards};

/// A text of one or more functions, split but not yet read.
#[wasm_bindgen]
pub struct Dump(listing::Dump);

#[wasm_bindgen]
impl Dump {
    /// Throws if the text holds no bytecode.
    #[wasm_bindgen(constructor)]
    pub fn new(text: String) -> Result<Self, JsError> {
        listing::Dump::new(text).map(Self).map_err(|error| JsError::new(&error.message))
    }

    pub fn entries(&self) -> Result<Vec<Ts<DumpEntry>>, JsError> {
        all_into_ts(self.0.entries())
    }

    /// One function's listing, with its `%DebugPrint` if the dump has one.
    pub fn text(&self, index: usize) -> Result<String, JsError> {
        self.0
            .entries()
            .get(index)
            .ok_or_else(|| JsError::new("The dump has no such function."))?;
        Ok(self.0.text(index))
    }
}

/// Never throws on bad text: the view then holds only diagnostics.
#[wasm_bindgen(js_name = viewListing)]
pub fn view_listing(text: &str, v8: Option<String>) -> Result<Ts<ListingView>, JsError> {
    Ok(ListingView::new(text, version(v8)?).into_ts()?)
}

/// The same function without addresses and raw bytes.
#[wasm_bindgen(js_name = compactListing)]
pub fn compact_listing(text: &str) -> String {
    listing::compact(text)
}

#[wasm_bindgen(js_name = bytecodeCards)]
pub fn cards(v8: Option<String>) -> Result<Vec<Ts<BytecodeCard>>, JsError> {
    all_into_ts(&bytecode_cards(version(v8)?.unwrap_or_default()))
}

fn version(v8: Option<String>) -> Result<Option<Version>, JsError> {
    Ok(v8.map(|text| text.parse()).transpose()?)
}

fn all_into_ts<T: Tsify + serde::Serialize>(items: &[T]) -> Result<Vec<Ts<T>>, JsError> {
    items.iter().map(|item| Ok(item.into_ts()?)).collect()
}
