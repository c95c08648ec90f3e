//! A session, and what is asked of it as a whole. Each tab's methods have a file of their own.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, now, receive, send, send_all};
use crate::listing::Diagnostic;
use crate::session::{Command, Error, Format, Input, Options, Session};
use crate::view::summary::{InspectionSummary, PassTime};

/// One function under one set of options. Each pass runs when it is first asked for.
#[wasm_bindgen]
pub struct Inspection(pub(super) Session);

#[wasm_bindgen(typescript_custom_section)]
const INSPECTION_OPTIONS: &str = r#"
/** The options with their defaults filled in. */
export type InspectionOptions = Options & Required<Pick<Options, "mode" | "reads" | "hints">>;
"#;

#[wasm_bindgen]
impl Inspection {
    /// One function's listing, for stepping through. Throws its diagnostics if it cannot be read.
    pub fn open(text: &str, options: Ts<Options>) -> Result<Inspection, Error> {
        let options = receive(options)?;
        Ok(Self(Session::new(Input::read(text, options.version()?)?, options)?.stepped(now)))
    }

    pub fn summary(&self) -> Sent<InspectionSummary> {
        send(&self.0.summary())
    }

    pub fn warnings(&self) -> Result<Vec<Ts<Diagnostic>>, Error> {
        send_all(self.0.warnings())
    }

    /// Of the passes that have run so far.
    #[wasm_bindgen(js_name = passTimes)]
    pub fn pass_times(&self) -> Result<Vec<Ts<PassTime>>, Error> {
        send_all(&self.0.pass_times())
    }

    /// What the command prints. `given` holds the loops' arguments, each written as `a1=10`.
    pub fn print(
        &self,
        command: Ts<Command>,
        format: Ts<Format>,
        given: Option<Vec<String>>,
    ) -> Result<String, Error> {
        self.0.print(receive(command)?, receive(format)?, &given.unwrap_or_default())
    }

    #[wasm_bindgen(js_name = printDiff)]
    pub fn print_diff(
        &self,
        other: &Inspection,
        format: Ts<Format>,
        aligned: bool,
    ) -> Result<String, Error> {
        let diff = if aligned { Session::aligned_diff } else { Session::diff };
        receive(format)?.print(&diff(&self.0, &other.0))
    }

    /// The command's JSON line for a tab.
    #[wasm_bindgen(js_name = exportJson)]
    pub fn export_json(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Command | 'optimizer'")] pass: Ts<Command>,
        given: Option<Vec<String>>,
    ) -> Result<String, Error> {
        self.0.export_json(receive(pass)?, given.unwrap_or_default())
    }
}
