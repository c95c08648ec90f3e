//! Damaged traces are refused with a message or opened, and nothing panics on an opened one.

use std::panic::catch_unwind;

use fastrand::Rng;

use super::*;
use crate::layout::GraphProjection;
use crate::session::{Format, Options, TurboTrace};

const PIECES: [&str; 20] = [
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    "\n",
    "\0",
    "é😀",
    "null",
    "-1",
    "4294967295",
    "1e99",
    "Loop",
    "Phi",
    "FrameState",
    "Start",
    "control",
    "LOOP",
];

/// `MUTATIONS=100000 cargo test mutation` searches for longer.
fn runs() -> u64 {
    std::env::var("MUTATIONS").ok().and_then(|count| count.parse().ok()).unwrap_or(150)
}

/// Each is small, so that the damage falls on what is then read.
fn seeds() -> Vec<String> {
    let total = captured("total", "13.6");
    let names = [
        "TFInlining",
        "GenericLowering",
        "BuildGraph",
        "MachineLowering",
        "after register allocation",
    ];
    let excerpts =
        names.map(|name| total.excerpt(phase(&total, name), 130_000).0.replace("},{", "},\n{"));
    let whole = [file("awkward", "11.3"), file("spin", "14.6"), file("turbolev", "14.6")];
    excerpts.into_iter().chain(whole.map(|file| file.replace("}, {", "},\n{"))).collect()
}

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for _ in 0..rng.usize(1..=6) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        match rng.u8(..16) {
            0 if lines.len() > 1 => drop(lines.remove(at)),
            1 => lines.insert(at, lines[other].clone()),
            2 => lines.swap(at, other),
            3 if rng.bool() => lines.truncate(at + 1),
            4..=6 => {
                replace(&mut lines[at], char::is_alphabetic, PIECES[rng.usize(..PIECES.len())], rng)
            }
            // Most often it stays JSON, and an edge, an origin or a block goes somewhere else.
            _ => replace(&mut lines[at], |c| c.is_ascii_digit(), &rng.u8(..40).to_string(), rng),
        }
    }
    lines.join("\n")
}

/// Replaces one run of such characters.
fn replace(line: &mut String, is_part: fn(char) -> bool, with: &str, rng: &mut Rng) {
    let runs: Vec<_> = line.split(|c| !is_part(c)).filter(|run| !run.is_empty()).collect();
    if let Some(run) = rng.choice(runs) {
        let start = run.as_ptr() as usize - line.as_ptr() as usize;
        line.replace_range(start..start + run.len(), with);
    }
}

/// Returns how many phases could be drawn.
fn ask_everything(file: String) -> usize {
    let Ok(read) = Trace::open(file.clone(), &mut |_| ()) else { return 0 };
    let trace = TurboTrace::new(file, &mut |_| ()).unwrap();
    _ = (trace.summary(), trace.program());
    if let Some(subject) = read.subject() {
        _ = trace.compare(&subject.listing, Options::default());
    }
    let edges = ALL_EDGES;
    let neighbours = GraphProjection::Neighbourhood { edges, centre: 5, radius: 3 };
    let mut drawn = 0;
    for phase in 0..read.phases.len() {
        _ = (trace.view(phase), trace.lines(phase), trace.print(phase, Format::Text));
        _ = [GraphProjection::Sea(edges), neighbours].map(|view| trace.drawing(phase, view));
        drawn += usize::from(trace.drawing(phase, GraphProjection::Blocks).is_ok());
        for number in (0..120).step_by(7) {
            _ = (trace.node(phase, number), trace.follow(phase, number, phase.saturating_sub(2)));
        }
    }
    drawn
}

#[test]
fn damaged_traces_never_panic() {
    let (seeds, mut drawn) = (seeds(), 0);
    for run in 0..runs() {
        let mut rng = Rng::with_seed(run);
        let text = mutate(&seeds[rng.usize(..seeds.len())], &mut rng);
        drawn += catch_unwind(|| ask_everything(text)).unwrap_or_else(|_| panic!("seed {run}"));
    }
    assert!(drawn as u64 > runs() / 3, "most damage should leave something to draw");
}
