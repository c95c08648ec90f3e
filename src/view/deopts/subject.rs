//! What the page opens for a frame: its source if that compiles to V8's bytecode, else the listing.

use serde::Serialize;
use tsify::Tsify;

use crate::v8::deopts::joined::Joined;
use crate::v8::deopts::locate::Site;
use crate::view::graph::Hint;
use crate::view::source::SourceKind;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DeoptSubject {
    pub v8: String,
    pub source: Option<DeoptSource>,
    /// Empty if there is a source.
    pub listing: String,
    pub offset: u32,
    /// Each slot and its state.
    pub feedback: Option<Vec<(u32, Hint)>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DeoptSource {
    pub path: String,
    pub text: String,
    pub kind: SourceKind,
    pub typescript: bool,
    pub function_index: usize,
}

impl DeoptSubject {
    pub fn new(joined: &Joined, event: usize, site: &Site) -> Self {
        let source = site.source.as_ref().map(|source| DeoptSource {
            path: source.file.path.clone(),
            text: source.file.text.clone(),
            kind: source.reading.script.kind.into(),
            typescript: source.file.is_typescript,
            function_index: source.index(),
        });
        let listed = site.listed.as_ref().filter(|_| source.is_none());
        let feedback = joined.feedback(event, site).or(site.printed_feedback().cloned());
        Self {
            v8: site.function.version.to_string(),
            source,
            listing: listed.map(|listed| listed.text.clone()).unwrap_or_default(),
            offset: site.function.code[site.at].offset.raw(),
            feedback: feedback
                .map(|all| all.into_iter().map(|(slot, it)| (slot, it.into())).collect()),
        }
    }
}
