//! The page's JSON export, which is the line that the command prints.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::inspection::{Inspection, js_error};
use crate::library::{GraphReport, LivenessReport, LoopsReport, OptimizeReport};

#[wasm_bindgen]
impl Inspection {
    /// `given` holds the loops' arguments, each written as `a1=10`.
    #[wasm_bindgen(js_name = exportJson)]
    pub fn export_json(&self, pass: &str, given: Option<Vec<String>>) -> Result<String, JsError> {
        let function = self.subject();
        let fields = match pass {
            "optimizer" => json(&OptimizeReport::new(self.optimizer()?.output().clone())),
            "liveness" => json(&LivenessReport::new(function, self.analysis())),
            "graph" => json(&GraphReport::new(function, &self.graph()?.graph)),
            "loops" => {
                let arguments: Vec<_> = given.iter().flatten().flat_map(|it| it.parse()).collect();
                json(&LoopsReport::new(function, &arguments)?)
            }
            _ => Err(js_error(format!("there is no pass called {pass}"))),
        }?;
        // Joined as text: serde's `flatten` would compile every report's serializer a second time.
        Ok(format!(r#"{{"name":{},{}"#, json(&function.name)?, &fields[1..]))
    }
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}
