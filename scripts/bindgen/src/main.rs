//! Turns the compiled engine into what JavaScript loads.
//!
//! The bindings generator must be the very version of `wasm-bindgen` that the engine links. As a
//! member of the workspace it shares `Cargo.lock`, so the two cannot drift apart.

use std::fs::File;
use std::io::Write;

use anyhow::{Result, bail, ensure};
use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: borescope-bindgen bind WASM FOLDER
       borescope-bindgen starter WASM OUTPUT XZ-LEVEL EXPORT-PREFIX...";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [verb, wasm, folder] if verb == "bind" => bind(wasm, folder),
        [verb, wasm, output, level, prefixes @ ..] if verb == "starter" => {
            compress(&without_exports(wasm, prefixes)?, level.parse()?, output)
        }
        _ => bail!(USAGE),
    }
}

fn bind(wasm: &str, folder: &str) -> Result<()> {
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .omit_default_module_path(false)
        .generate(folder)
}

/// Drops the exports that start with any of the prefixes, and the code that only they reach.
fn without_exports(wasm: &str, prefixes: &[String]) -> Result<Vec<u8>> {
    let mut module = walrus::Module::from_file(wasm)?;
    for prefix in prefixes {
        let matching = module.exports.iter().filter(|export| export.name.starts_with(prefix));
        let dropped: Vec<_> = matching.map(walrus::Export::id).collect();
        ensure!(!dropped.is_empty(), "no export starts with {prefix}");
        dropped.into_iter().for_each(|export| module.exports.delete(export));
    }
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}

fn compress(bytes: &[u8], level: u32, output: &str) -> Result<()> {
    let mut writer = XzWriter::new(File::create(output)?, XzOptions::with_preset(level))?;
    writer.write_all(bytes)?;
    writer.finish()?;
    Ok(())
}
