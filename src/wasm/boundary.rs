//! How values, errors and the time cross between Rust and JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::session::Error;

/// What a method returns to JavaScript.
pub type Sent<T> = Result<Ts<T>, Error>;

pub fn send<T: Tsify + Serialize>(view: &T) -> Sent<T> {
    Ts::from_rust(view).map_err(Error::refused)
}

pub fn send_all<T: Tsify + Serialize>(views: &[T]) -> Result<Vec<Ts<T>>, Error> {
    views.iter().map(send).collect()
}

pub fn receive<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T, Error> {
    serde_wasm_bindgen::from_value(value.js_value())
        .map_err(|error| Error::invalid(error.to_string().trim_start_matches("Error: ")))
}

/// Unreadable text is thrown as its diagnostics, because an array survives `postMessage` whole.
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

#[wasm_bindgen]
extern "C" {
    /// A window, a worker and Node all have it.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

pub fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

/// Without this, a panic's message is lost and only the trap is seen.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
