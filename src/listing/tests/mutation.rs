//! Damaged listings are refused with a message or accepted, and no pass panics on an accepted one.

use std::panic::catch_unwind;

use fastrand::Rng;

use super::*;
use crate::analysis::Analysis;
use crate::builder::{BuildOptions, build};
use crate::bytecode::{FORMS, Opcode, OperandKind};
use crate::listing::compact;
use crate::optimizer::{Mode, optimize};
use crate::session::{Options, Session};
use crate::testing::programs;
use crate::view::listing::ListingView;

const PIECES: [&str; 22] = [
    "r0",
    "r1-r3",
    "a0",
    "<this>",
    "<context>",
    "<closure>",
    "()",
    "[0]",
    "[-1]",
    "[255]",
    "#7",
    "@0",
    "4294967295",
    "99999999999999999999",
    "\"é😀\"",
    "...",
    "{",
    "]",
    "\"",
    ":",
    "\x1b[",
    "\n",
];

/// `MUTATIONS=100000 cargo test mutation` searches for longer.
fn runs() -> u64 {
    std::env::var("MUTATIONS").ok().and_then(|count| count.parse().ok()).unwrap_or(1000)
}

fn seeds() -> Vec<String> {
    let captured = samples().map(|(_, text)| text).flat_map(|text| [compact(&text), text]);
    let generated = (0..30).map(|seed| print(&programs::generate_rich(seed, 30)));
    captured
        .chain(generated)
        .chain([BY_HAND, GOLDEN].into_iter().cycle().take(20).map(String::from))
        .collect()
}

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for _ in 0..rng.usize(1..=3) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        match rng.u8(..9) {
            0 if lines.len() > 1 => drop(lines.remove(at)),
            1 => lines.insert(at, lines[other].clone()),
            2 => lines.swap(at, other),
            3 => lines.truncate(at + 1),
            4 => lines[at] = replace_word(&lines[at], PIECES[rng.usize(..PIECES.len())], rng),
            5 => lines[at] = replace_number(&lines[at], rng),
            6 => lines[at] = lines[at].chars().take(rng.usize(..=lines[at].len())).collect(),
            _ => lines.splice(at..at, [any_instruction(rng)]).for_each(drop),
        }
    }
    lines.join("\n")
}

fn replace_word(line: &str, piece: &str, rng: &mut Rng) -> String {
    let mut words: Vec<_> = line.split_whitespace().chain([""]).collect();
    let at = rng.usize(..words.len());
    words[at] = piece;
    words.join(" ")
}

fn replace_number(line: &str, rng: &mut Rng) -> String {
    let digits = line.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
    let Some(at) = rng.choice(digits.collect::<Vec<_>>()) else { return line.to_owned() };
    format!("{}{}{}", &line[..at], rng.u8(..12), &line[at + 1..])
}

/// Well formed, but in a place where V8 would never put it.
fn any_instruction(rng: &mut Rng) -> String {
    use OperandKind::*;
    let form = &FORMS[rng.usize(..FORMS.len())];
    let mut operand = |kind: &OperandKind| match kind {
        Reg | RegOut | RegInOut => {
            ["r0", "r1", "a0", "<this>", "<context>"][rng.usize(..5)].to_owned()
        }
        List | ListOut => ["()", "r0", "a0", "r0-r1"][rng.usize(..4)].to_owned(),
        Pair | PairOut => "r0-r1".to_owned(),
        TripleOut => "r0-r2".to_owned(),
        Target => format!("@{}", rng.u8(..60)),
        Runtime | Intrinsic | NativeSlot | Pool => kind.example().to_owned(),
        _ => format!("[{}]", rng.u8(..12)),
    };
    format!(
        "{} {}",
        form.mnemonic,
        form.operands.iter().map(&mut operand).collect::<Vec<_>>().join(", ")
    )
}

/// Whether the text was accepted.
fn exercise(text: &str) -> bool {
    let view = ListingView::new(text, None);
    let line_count = text.split('\n').count() as u32;
    assert!(
        view.diagnostics
            .iter()
            .all(|it| (1..=line_count).contains(&it.line) && it.column <= it.end_column)
    );
    let Ok(Read { function, .. }) = read(text, None) else {
        assert_eq!(view.diagnostics[0].severity, Severity::Error);
        return false;
    };
    assert_eq!(meaning(&compact(text)), without_lines(function.clone()));
    let analysis = Analysis::new(&function);
    let back_edge = function.code.iter().find(|it| it.opcode() == Opcode::JumpLoop);
    for osr in [None].into_iter().chain(back_edge.map(|it| Some(it.offset))) {
        let _ =
            build(&function, &analysis, &BuildOptions { osr, ..Default::default() }, &mut |_| ());
    }
    let _ =
        Session::new(function.clone().into(), Options::default()).unwrap().loops_report(&[""; 0]);
    for mode in [Mode::V8, Mode::Best] {
        if let Ok(output) = optimize(&function, mode, &mut |_| ()) {
            accepted(&print(&output));
        }
    }
    true
}

#[test]
fn no_mutation_causes_a_panic() {
    let seeds = seeds();
    let (mut accepted, mut failures) = (0, Vec::new());
    for seed in 0..runs() {
        let rng = &mut Rng::with_seed(seed);
        let text = mutate(&seeds[rng.usize(..seeds.len())], rng);
        match catch_unwind(|| exercise(&text)) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failures.push(format!("seed {seed}:\n{text}\n")),
        }
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} panics; the shortest is {}", failures.len(), failures[0]);
    assert!(accepted > runs() / 4, "only {accepted} mutations reached the passes");
}
