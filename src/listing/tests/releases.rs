//! The table, the sizes and the assembler against what each release really prints.

use super::*;
use crate::analysis::Analysis;
use crate::builder::{BuildOptions, build};
use crate::bytecode::{Constant, FORMS, Opcode, assemble};
use crate::listing::compact;
use crate::optimizer::{Mode, optimize};
use crate::testing::programs;

#[test]
fn each_function_is_recognized_as_the_release_that_printed_it() {
    assert_eq!(samples().count(), 5 * CAPTURES.len());
    for (version, text) in samples() {
        assert_eq!(accepted(&text).function.version, version, "{text}");
    }
}

#[test]
fn sizes_mnemonics_and_operands_are_those_printed() {
    for (_, text) in samples() {
        let function = accepted(&text).function;
        let printed: Vec<_> = text.lines().filter_map(columns).collect();
        assert_eq!(printed.len(), function.code.len());
        for ((id, instruction), line) in function.code.iter_enumerated().zip(printed) {
            assert_eq!(instruction.offset.to_string(), line.offset);
            assert_eq!(instruction.size() as usize, line.bytes.split(' ').count(), "{}", line.code);
            assert_eq!(line.code.split(' ').next(), Some(instruction.mnemonic().as_str()));
            for operand in function.operand_texts(id) {
                let expected =
                    if operand == "()" { "r0-r0" } else { operand.trim_end_matches(']') };
                assert!(line.code.contains(expected), "{operand} in {}", line.code);
            }
        }
    }
}

#[test]
fn assembling_reproduces_the_layout_of_v8() {
    for (_, text) in samples() {
        let function = accepted(&text).function;
        let mut assembled = function.clone();
        assemble(&mut assembled);
        assert_eq!((assembled.code, assembled.length), (function.code, function.length));
    }
}

#[test]
fn every_function_goes_through_the_passes() {
    for (_, text) in samples() {
        let function = accepted(&text).function;
        build(&function, &Analysis::new(&function), &BuildOptions::default(), &mut |_| ()).unwrap();
        let optimized = optimize(&function, Mode::V8, &mut |_| ());
        assert_eq!(optimized.is_err(), function.handlers_missing, "{text}");
    }
}

#[test]
fn printed_functions_read_back() {
    let captured = samples().map(|(_, text)| meaning(&text));
    let generated = (0..40).map(|seed| without_lines(programs::generate_rich(seed, 150)));
    for function in captured.chain([meaning(BY_HAND), meaning(GOLDEN)]) {
        assert_eq!(meaning(&print(&function)), function);
    }
    for function in generated {
        assert_eq!(print(&meaning(&print(&function))), print(&function));
    }
}

#[test]
fn a_compact_listing_has_no_addresses_and_means_the_same() {
    for (_, text) in samples() {
        let short = compact(&text);
        assert!(short.starts_with(".function") && !short.contains(" @ "), "{short}");
        assert_eq!(meaning(&short), meaning(&text));
    }
    assert_eq!(compact(BY_HAND), BY_HAND);
    assert_eq!(compact("0x2b1755c243e7 @ 0 : Retrun"), "0x2b1755c243e7 @ 0 : Retrun");
}

#[test]
fn compacting_keeps_comments_and_warnings() {
    let text = sample(Version::V13_6, "sampleSum");
    let annotated = compact(&text.replace("Return", "Return // the total"));
    assert!(annotated.contains("// the total") && annotated.contains("0x… @"), "{annotated}");

    let cut: String = text.split_inclusive('\n').take(8).collect();
    assert!(outcome(&compact(&cut)).contains("a final `Return` is assumed"));
}

#[test]
fn constants_read_the_same_in_every_release_that_shows_them() {
    for version in &Version::ALL[1..] {
        let pool = meaning(&sample(*version, "sampleCatch")).constants;
        let entry =
            |wanted: &Constant| pool.iter().find(|(_, it)| *it == wanted).map(|(id, _)| *id);
        assert!(pool.values().any(|it| it.string() == Some(r#"a "b"], c\n"#)), "{version}");
        assert!(pool.is_rounded(entry(&Constant::Number(1.5)).unwrap()));
        if *version >= Version::V9_4 {
            assert!(!pool.is_rounded(entry(&Constant::Number(4294967296.0)).unwrap()));
        }
    }
}

#[test]
fn only_a_function_whose_handler_rows_are_hidden_is_marked() {
    for (version, text) in samples() {
        let Read { function, warnings } = accepted(&text);
        let is_hidden = version == Version::V15_6 && function.name == "sampleCatch";
        assert_eq!(function.handlers_missing, is_hidden);
        assert_eq!(warnings.iter().any(|it| it.severity == Severity::Warning), is_hidden, "{text}");
    }
}

#[test]
fn a_release_that_the_passes_are_not_checked_against_says_so() {
    let noted = |version: &Version| {
        messages(&accepted(&sample(*version, "sampleEmpty")).warnings)
            .contains("the passes follow the nearest")
    };
    let versions: Vec<_> =
        Version::ALL.into_iter().filter(noted).map(|it| it.to_string()).collect();
    assert_eq!(versions, ["6.2", "7.8", "9.4", "10.2", "15.6"]);
}

#[test]
fn an_override_changes_the_dialect_but_not_what_mnemonics_meant() {
    let function =
        read(&sample(Version::V12_4, "sampleKeys"), Some(Version::V14_6)).unwrap().function;
    let step = function.code.iter().find(|it| it.opcode() == Opcode::ForInStep).unwrap();
    assert_eq!(function.version, Version::V14_6);
    assert!(step.form.accumulator.writes());
}

#[test]
fn a_mnemonic_has_one_form_in_a_release() {
    for version in Version::ALL {
        let mut names: Vec<_> =
            FORMS.iter().filter(|it| it.exists_in(version)).map(|it| it.mnemonic).collect();
        names.sort_unstable();
        assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None, "{version}");
    }
}

#[test]
fn a_version_is_read_as_the_nearest_known() {
    let read = |text: &str| text.parse::<Version>().ok();
    assert_eq!(read("13.6.233.17-node.37"), Some(Version::V13_6));
    assert_eq!(read("11.8"), Some(Version::V11_3));
    assert_eq!(read("40.0"), Some(Version::NEWEST));
    assert_eq!([read("13"), read("latest"), read("1.0")], [None; 3]);
}
