//! A function of a dump, before it is read.

use serde::Serialize;
use tsify::Tsify;

/// What a picker shows of a function without reading it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DumpEntry {
    pub index: u32,
    /// Empty for an anonymous function or a script's top level.
    pub name: String,
    /// Where it starts in the dump, from 1.
    pub line: u32,
    pub bytecodes: u32,
    /// In bytes, if the listing tells.
    pub length: Option<u32>,
    /// The JavaScript that source positions refer to, which a golden file holds.
    pub source: Option<String>,
}
