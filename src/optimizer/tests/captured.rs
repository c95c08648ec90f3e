//! Against real V8: the same functions compiled with its optimizer off and on.

use super::{MODES, optimized};
use crate::bytecode::{Function, Instruction, Version};
use crate::listing::{self, Dump};
use crate::optimizer::checker::{Verdict, compare};
use crate::optimizer::{Mode, looks_optimized, transfer};

const RELEASES: [Version; 4] = [Version::V11_3, Version::V12_4, Version::V13_6, Version::V14_6];

/// Each function's input, and V8's output.
fn captures(version: Version) -> impl Iterator<Item = (Function, Function)> {
    let [inputs, outputs] = ["input", "output"].map(|which| {
        let path = format!("tests/fixtures/optimizer/v8-{version}.{which}.txt");
        let dump = Dump::new(std::fs::read_to_string(path).unwrap()).unwrap();
        let read = |index| dump.read(index, Some(version)).unwrap().function;
        (0..dump.entries().len()).map(read).collect::<Vec<_>>()
    });
    assert!(inputs.len() == outputs.len() && inputs.len() > 35);
    inputs.into_iter().zip(outputs)
}

fn all_captures() -> impl Iterator<Item = (Function, Function)> {
    RELEASES.into_iter().flat_map(captures)
}

#[test]
fn v8_mode_emits_what_v8_emits() {
    for (input, theirs) in all_captures() {
        let ours = optimized(&input, Mode::V8);
        let both = format!("{}{}", listing::print(&ours), listing::print(&theirs));
        assert_eq!(compare(&ours, &theirs), Verdict::Identical, "{both}");
        let layout = |function: &Function| {
            // With its optimizer off, 14.6 leaves out a position that it otherwise prints.
            let position =
                |one: &Instruction| one.position.filter(|_| input.version < Version::V14_6);
            let code = function.code.iter().map(|one| (one.offset, one.mnemonic(), position(one)));
            (code.collect::<Vec<_>>(), function.length, function.register_count)
        };
        assert!(layout(&ours) == layout(&theirs), "{both}");
    }
}

#[test]
fn the_checker_accepts_what_v8_does_and_both_modes_on_either_side_of_it() {
    for (input, theirs) in all_captures() {
        let mut pairs = vec![(&input, theirs.clone())];
        for source in [&input, &theirs] {
            pairs.extend(MODES.map(|mode| (source, optimized(source, mode))));
        }
        for (before, after) in pairs {
            let verdict = compare(before, &after);
            assert!(!matches!(verdict, Verdict::Different(_)), "{}: {verdict:?}", input.name);
        }
    }
}

#[test]
fn best_mode_saves_transfers() {
    let transfers = |function: &Function| function.code.iter().filter_map(transfer).count();
    for version in RELEASES {
        let (mut v8, mut best) = (0, 0);
        for (input, theirs) in captures(version) {
            let ours = optimized(&input, Mode::Best);
            assert!(ours.code.len() <= theirs.code.len(), "{}", input.name);
            (v8, best) = (v8 + transfers(&theirs), best + transfers(&ours));
        }
        assert!(best * 100 <= v8 * 90, "{version}: {best} against {v8}");
    }
}

#[test]
fn an_optimized_listing_is_recognised_and_its_input_is_not() {
    let mut recognised = 0;
    for (input, theirs) in captures(Version::V13_6) {
        assert!(!looks_optimized(&input), "{}", input.name);
        recognised += usize::from(looks_optimized(&theirs));
    }
    assert!(recognised >= 28, "{recognised}");
}
