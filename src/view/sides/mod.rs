//! Two functions side by side. This only lines them up: whether they do the same is the checker's
//! to say.

mod bytecode;
mod graphs;

pub use bytecode::{AlignedInstruction, AlignedRow, Alignment, SideCounts};
pub use graphs::{NodeDifferences, differences};
use similar::{Algorithm, DiffTag, capture_diff_slices};

type Pairing = [Option<usize>; 2];

/// Every index of both, in order. Equal keys share a row.
fn pair_up<K: Eq + std::hash::Hash>([first, second]: [&[K]; 2]) -> Vec<Pairing> {
    let mut rows = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, first, second) {
        let (tag, left, right) = step.as_tag_tuple();
        if tag == DiffTag::Equal {
            rows.extend(left.zip(right).map(|(a, b)| [Some(a), Some(b)]));
        } else {
            rows.extend(left.map(|a| [Some(a), None]).chain(right.map(|b| [None, Some(b)])));
        }
    }
    rows
}

/// Like `pair_up`, but what is left between two equal rows is paired again, by `rough` keys.
fn pair_twice(exact: [&[String]; 2], rough: [&[String]; 2]) -> Vec<Pairing> {
    let is_pair = |row: &Pairing| row.iter().all(Option::is_some);
    let mut rows = Vec::new();
    for run in pair_up(exact).chunk_by(|a, b| is_pair(a) == is_pair(b)) {
        if is_pair(&run[0]) {
            rows.extend(run);
            continue;
        }
        let left = [0, 1].map(|side| run.iter().filter_map(|row| row[side]).collect::<Vec<_>>());
        let keys =
            |side: usize| Vec::from_iter(left[side].iter().map(|&at| rough[side][at].clone()));
        let [first, second] = [0, 1].map(keys);
        let again = pair_up([&first, &second]).into_iter();
        rows.extend(again.map(|row| [0, 1].map(|side| row[side].map(|at| left[side][at]))));
    }
    rows
}
