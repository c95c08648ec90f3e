//! The graph as textbook SSA, for the page.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, send};
use super::inspection::Inspection;
use crate::session::Error;
use crate::view::graph::plain::{BlockDominance, BlockSets, PlainGraph};

#[derive(Serialize, Tsify)]
pub struct BlockFacts {
    dominance: Vec<BlockDominance>,
    /// In the same order. Empty unless they were asked for.
    sets: Vec<BlockSets>,
}

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = plainGraph)]
    pub fn plain_graph(&self) -> Sent<PlainGraph> {
        send(&self.0.plain_graph()?)
    }

    #[wasm_bindgen(js_name = blockFacts)]
    pub fn block_facts(&self, with_sets: bool) -> Sent<BlockFacts> {
        let sets = if with_sets { self.0.block_sets()? } else { Vec::new() };
        send(&BlockFacts { dominance: self.0.dominance()?, sets })
    }

    #[wasm_bindgen(js_name = exportPlainSvg)]
    pub fn export_plain_svg(&self) -> Result<String, Error> {
        self.0.plain_svg()
    }
}
