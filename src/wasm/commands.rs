//! The public library, as the command and the ES module call it.
//!
//! A report crosses as text or as JSON text, which is what the command prints.

use std::fmt::Display;

use serde::Serialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::export::turbolizer;
use crate::library::{Error, Function, GraphOptions, Listing, Mode};

/// Without this, a panic's message is lost and only the trap is seen.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub struct CommandListing(Listing);

#[wasm_bindgen]
impl CommandListing {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, v8: Option<String>) -> Result<CommandListing, JsValue> {
        let listing = Listing::new(text)?;
        Ok(Self(match v8 {
            Some(version) => listing.with_version(&version)?,
            None => listing,
        }))
    }

    #[wasm_bindgen(unchecked_return_type = "DumpEntry[]")]
    pub fn entries(&self) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(self.0.entries())?)
    }

    pub fn text(&self, index: usize) -> Result<String, JsValue> {
        Ok(self.0.text(index)?)
    }

    pub fn source(&self, index: usize) -> Result<Option<String>, JsValue> {
        Ok(self.0.source(index)?.map(str::to_owned))
    }

    pub fn read(&self, index: usize) -> Result<CommandFunction, JsValue> {
        Ok(CommandFunction(self.0.read(index)?))
    }
}

#[wasm_bindgen]
pub struct CommandFunction(Function);

#[wasm_bindgen]
impl CommandFunction {
    #[wasm_bindgen(unchecked_return_type = "Diagnostic[]")]
    pub fn warnings(&self) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(self.0.warnings())?)
    }

    pub fn summary(&self, format: &str) -> Result<String, JsValue> {
        printed(&self.0.summary(), format)
    }

    pub fn optimize(&self, mode: Ts<Mode>, format: &str) -> Result<String, JsValue> {
        let mode = mode.to_rust().map_err(|_| Error::InvalidArgument("no such mode".to_owned()))?;
        printed(&self.0.optimize(mode)?.into_report(), format)
    }

    pub fn diff(&self, other: &CommandFunction, format: &str) -> Result<String, JsValue> {
        printed(&self.0.diff(&other.0), format)
    }

    pub fn liveness(&self, format: &str) -> Result<String, JsValue> {
        printed(&self.0.liveness(), format)
    }

    pub fn loops(&self, arguments: Vec<String>, format: &str) -> Result<String, JsValue> {
        printed(&self.0.loops(&arguments)?, format)
    }

    pub fn graph(
        &self,
        osr: Option<u32>,
        new_target: Option<String>,
        extended_contexts: Option<bool>,
        format: &str,
    ) -> Result<String, JsValue> {
        let graph = self.0.graph(&GraphOptions { osr, new_target, extended_contexts })?;
        match format {
            "turbolizer" => Ok(graph.to_turbolizer()),
            "dot" => Ok(graph.to_dot()),
            "svg" => Ok(graph.to_svg()),
            _ => printed(&graph.report(), format),
        }
    }

    /// How its graph differs from the one in a real `--trace-turbo` file, if it does.
    #[wasm_bindgen(js_name = graphDifference)]
    pub fn graph_difference(
        &self,
        osr: Option<u32>,
        turbo_file: &str,
    ) -> Result<Option<String>, JsValue> {
        let graph = self.0.graph(&GraphOptions { osr, ..GraphOptions::default() })?.graph;
        let comparison = turbolizer::compare(&graph, turbo_file).map_err(JsError::from)?;
        Ok(comparison.difference.map(|difference| difference.reason))
    }
}

fn printed(report: &(impl Serialize + Display), format: &str) -> Result<String, JsValue> {
    match format {
        "text" => Ok(report.to_string()),
        "json" => Ok(serde_json::to_string(report).map_err(JsError::from)?),
        _ => Err(Error::InvalidArgument(format!("this report has no {format} format")).into()),
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        match error {
            Error::Unreadable(diagnostics) => {
                serde_wasm_bindgen::to_value(&diagnostics).unwrap_or_else(Self::from)
            }
            Error::InvalidArgument(message) => js_sys::TypeError::new(&message).into(),
            Error::Refused(message) => JsError::new(&message).into(),
        }
    }
}
