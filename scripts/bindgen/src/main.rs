//! Generates the engine's JavaScript bindings.
//!
//! The generator must be the very version of `wasm-bindgen` that the engine links. As a member of
//! the workspace it shares `Cargo.lock`, so the two cannot drift apart.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [wasm, folder] = arguments.as_slice() else {
        bail!("usage: borescope-bindgen WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .omit_default_module_path(false)
        .generate(folder)
}
