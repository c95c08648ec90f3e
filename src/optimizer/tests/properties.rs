//! What holds for every valid function, tried on generated ones.

use super::{MODES, interpreter, optimized};
use crate::bytecode::{Function, Register};
use crate::listing;
use crate::optimizer::checker::{Verdict, compare};
use crate::optimizer::{Cause, Event, Frame, Mode, Removal, Shortcut, optimize};
use crate::testing::programs::{generate, generate_rich};

/// Half of them state their locals, so that inference is not all that decides what is temporary.
pub fn programs(count: u64) -> impl Iterator<Item = Function> {
    (0..count).map(|seed| {
        let size = 10 + seed as usize % 90;
        let mut function =
            if seed % 4 == 0 { generate(seed, size) } else { generate_rich(seed, size) };
        function.stated.locals = (seed % 3 != 0).then_some((seed / 3 % 4) as u32);
        function
    })
}

#[test]
fn both_modes_give_equivalent_output() {
    for input in programs(1000) {
        for mode in MODES {
            let output = optimized(&input, mode);
            let context =
                || format!("{mode:?}\n{}{}", listing::print(&input), listing::print(&output));
            if let Verdict::Different(difference) = compare(&input, &output) {
                panic!("{difference:?} in {}", context());
            }
            for seed in 0..3 {
                let [before, after] = [&input, &output].map(|one| interpreter::run(one, seed, &[]));
                assert!(before == after, "run {seed} differs in {}", context());
            }
        }
    }
}

#[test]
fn optimized_code_can_be_optimized_again() {
    for input in programs(200) {
        let mut once = optimized(&input, Mode::V8);
        once.stated.locals = None;
        for mode in MODES {
            let verdict = compare(&once, &optimized(&once, mode));
            assert!(!matches!(verdict, Verdict::Different(_)), "{}: {verdict:?}", input.name);
        }
    }
}

#[test]
fn v8_mode_keeps_locals_observable_and_best_mode_keeps_parameters() {
    for input in programs(300) {
        let parameters = Frame::of(&input).parameters();
        let mut watched: Vec<_> = parameters.collect();
        for mode in [Mode::Best, Mode::V8] {
            if mode == Mode::V8 {
                watched.extend((0..input.stated.locals.unwrap_or(0)).map(Register::local));
            }
            let output = optimized(&input, mode);
            let [before, after] = [&input, &output].map(|one| interpreter::run(one, 0, &watched));
            assert!(before == after, "{} in {mode:?}", input.name);
        }
    }
}

#[test]
fn best_mode_is_never_longer() {
    let (mut v8_total, mut best_total) = (0, 0);
    for input in programs(300) {
        let [v8, best] = MODES.map(|mode| optimized(&input, mode).code.len());
        assert!(best <= v8, "{}", input.name);
        (v8_total, best_total) = (v8_total + v8, best_total + best);
    }
    assert!(best_total < v8_total);
}

#[test]
fn the_output_is_a_listing_that_reads_back() {
    for input in programs(300) {
        for mode in MODES {
            let output = optimized(&input, mode);
            let text = listing::print(&output);
            let read = listing::read(&text, Some(output.version));
            let read = read.unwrap_or_else(|errors| panic!("{errors:?}\n{text}")).function;
            assert_eq!(compare(&output, &read), Verdict::Identical, "{text}");
            assert_eq!(read.length, output.length);
        }
    }
}

/// The properties above mean little unless the programs reach the hard cases.
#[test]
fn the_programs_reach_every_rule() {
    let mut events = Vec::new();
    for input in programs(1000) {
        optimize(&input, Mode::Best, &mut |event| events.push(event)).unwrap();
    }
    for wanted in [Cause::Handler, Cause::List] {
        let has = |event: &Event| matches!(event, Event::EmittedTransfer { cause, .. } if *cause == wanted);
        assert!(events.iter().any(has), "{wanted:?}");
    }
    let first = Register::local(0);
    for shortcut in [
        Shortcut::SlotReload,
        Shortcut::HoleCheck,
        Shortcut::ReferenceEqual(first),
        Shortcut::EnumeratedKey,
    ] {
        assert!(events.contains(&Event::Shortcut(shortcut)), "{shortcut:?}");
    }
    for wanted in [Removal::Overwritten, Removal::Dead, Removal::Redundant, Removal::Shared] {
        let has = |event: &Event| matches!(event, Event::Removed(_, why) if *why == wanted);
        assert!(events.iter().any(has), "{wanted:?}");
    }
    assert!(events.iter().any(|event| matches!(event, Event::Renamed { .. })));
}
