//! `strings.cjs`, as V8 prints it.

use super::*;
use crate::bytecode::{Constant, Text};

fn strings(function: &Function) -> Vec<String> {
    function.constants.values().map(Constant::brief).collect()
}

fn sample_strings(dump: &str) -> Function {
    functions(dump).into_iter().find(|it| it.name == "sampleStrings").unwrap()
}

#[test]
fn a_two_byte_string_that_is_cut_short_leaves_the_next_entry() {
    let function = sample_strings(fixture!("strings-13.6.txt"));
    assert_eq!(
        strings(&function),
        ["=…", "name", "café", "名前", r"tab\x09\x41\n", "aĀ", "…", "last"]
    );
    let is_known = |it: &Constant| matches!(it, Constant::String(_));
    let known: Vec<_> = function.constants.values().map(is_known).collect();
    assert_eq!(known, [false, true, true, true, true, false, false, true]);
    assert_eq!(meaning(&print(&function)), function);
}

#[test]
fn operands_give_two_byte_strings_exactly() {
    let function = sample_strings(fixture!("strings-14.6.txt"));
    let texts = ["😀 ", "name", "café", "名前", "tab\t\\x41\\n", "aĀ"].map(Text::from);
    let expected = texts.into_iter().chain([Text::from_units(&[0xd800]), "last".into()]);
    assert!(function.constants.values().cloned().eq(expected.map(Constant::String)));
    assert_eq!(meaning(&print(&function)), function);
}

#[test]
fn a_name_with_a_line_break_stays_on_one_line() {
    for dump in [fixture!("strings-13.6.txt"), fixture!("strings-14.6.txt")] {
        assert!(functions(dump).iter().any(|it| it.name == r"sample\nlines"));
    }
    let pool = "0: 0x1234abcd <SharedFunctionInfo two\nlines>\n1: 0x1234abce <BigInt 1234567890>";
    let function = meaning(&format!("Return\nConstant pool (size = 2)\n{pool}"));
    assert_eq!(strings(&function), [r"<SharedFunctionInfo two\nlines>", "<BigInt 1234567890>"]);
}

#[test]
fn a_string_that_its_author_shortened_leaves_the_next_entry() {
    let pool = "0: 0x1234abcd <String[90]: #A long...\n1: 0x1234abce <String[1]: #x>";
    assert_eq!(strings(&meaning(&format!("Return\nConstant pool (size = 2)\n{pool}")))[1], "x");
}

#[test]
fn every_string_is_printed_so_that_it_reads_back() {
    for text in ["a\\nb\\", "\"", " \u{a0}\u{feff}\x1b[0m ", "\u{2028}😀", "#u#>", ""] {
        let mut function = meaning("LdaConstant \"\"\nReturn");
        for constant in [Constant::String(text.into()), Constant::FoldedString(text.into())] {
            function.constants.insert(0.into(), constant);
            assert_eq!(meaning(&print(&function)), function);
        }
    }
}
