//! How far to the right each layer is filled.

use std::collections::BTreeMap;
use std::ops::Range;

/// Runs of layers that are filled equally far. Every range that is measured is then covered, which
/// removes the runs that measuring visited, so both take amortized logarithmic time.
#[derive(Default)]
pub struct Skyline {
    runs: BTreeMap<usize, i32>,
}

/// The edge of a layer with nothing in it.
const EMPTY: i32 = i32::MIN / 2;

impl Skyline {
    pub fn edge(&self, layers: Range<usize>) -> i32 {
        if layers.is_empty() {
            return EMPTY;
        }
        let first = self.at(layers.start);
        self.runs.range(layers).map(|(_, &edge)| edge).fold(first, i32::max)
    }

    pub fn cover(&mut self, layers: Range<usize>, edge: i32) {
        if layers.is_empty() {
            return;
        }
        self.runs.insert(layers.end, self.at(layers.end));
        while let Some((&start, _)) = self.runs.range(layers.clone()).next() {
            self.runs.remove(&start);
        }
        self.runs.insert(layers.start, edge);
    }

    fn at(&self, layer: usize) -> i32 {
        self.runs.range(..=layer).next_back().map_or(EMPTY, |(_, &edge)| edge)
    }
}
