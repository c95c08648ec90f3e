//! A listing that has been trimmed, annotated or carried through other programs reads as the clean
//! one does, or says what is missing.

use expect_test::expect;

use super::*;

/// `r0-r0` needs its raw bytes.
fn is_clear_without_bytes(text: &str) -> bool {
    !text.contains("sampleCatch")
}

/// Without bytes, releases that spell a function alike cannot be told apart, so it is given.
#[track_caller]
fn check(keeps_bytes: bool, change: impl Fn(&str) -> String) {
    for (version, text) in samples().filter(|(_, text)| keeps_bytes || is_clear_without_bytes(text))
    {
        let changed = change(&text);
        let read = read(&changed, Some(version).filter(|_| !keeps_bytes));
        let read = read.unwrap_or_else(|errors| panic!("{}in\n{changed}", messages(&errors)));
        assert_eq!(without_lines(read.function), meaning(&text), "{changed}");
    }
}

#[test]
fn any_of_the_columns_may_be_left_out() {
    let with_bytes: [fn(Columns) -> String; 6] = [
        |it| {
            format!(
                "{} {:0>16} @ {} : {} {}",
                it.position,
                it.address[2..].to_uppercase(),
                it.offset,
                it.bytes,
                it.code
            )
        },
        |it| format!("{} 0x... @ {} : {} {}", it.position, it.offset, it.bytes, it.code),
        |it| format!("{} @ {} : {} {}", it.position, it.offset, it.bytes, it.code),
        |it| format!("{} {} : {} {}", it.position, it.offset, it.bytes, it.code),
        |it| format!("{} {} {} {}", it.position, it.offset, it.bytes, it.code),
        |it| format!("{} {}\t{}", it.position, it.bytes, it.code),
    ];
    let without_bytes: [fn(Columns) -> String; 4] = [
        |it| format!("{} {} @ {}", it.position, it.address, it.code),
        |it| format!("{} {} {}", it.position, it.offset, it.code),
        |it| format!("{} {}", it.position, it.code),
        |it| format!("{} {}", it.position, it.code.split(" (0x").next().unwrap()),
    ];
    for rewrite in with_bytes {
        check(true, |text| rewritten(text, rewrite));
    }
    for rewrite in without_bytes {
        check(false, |text| rewritten(text, rewrite));
    }
}

#[test]
fn what_editors_terminals_and_web_pages_add_is_ignored() {
    check(true, |text| text.replace('\n', "\r\n"));
    check(true, |text| text.replace('\n', "\r"));
    check(true, |text| text.replace('\n', "\n\n"));
    check(true, |text| text.replace(' ', "\u{a0}"));
    check(true, |text| text.replace("r0", "\x1b[01;31m\x1b[Kr0\x1b[m").replace('\n', "\x1b[0m\n"));
    check(true, |text| format!("\u{feff}{}", text.trim_end()));
    check(true, |text| format!("Here is the output:\n\n```text\n{text}```\nThanks\n"));
    check(true, |text| {
        format!("$ node --print-bytecode a.js\nhello{text}Return value: 5\nDone:\n$ ")
    });
    check(true, |text| text.lines().map(|line| format!("> {line}\n")).collect());
    for comment in ["// a[\"i\"]", "; r0", ";; Return", "← here", "→ 1, 2"] {
        check(true, |text| {
            rewritten(text, |it| {
                format!("{} {} : {} {}  {comment}", it.position, it.offset, it.bytes, it.code)
            })
        });
    }
}

#[test]
fn header_fields_that_the_code_implies_may_be_missing() {
    for field in ["Bytecode length", "Register count", "Source Position"] {
        check(true, |text| {
            text.split_inclusive('\n').filter(|line| !line.starts_with(field)).collect()
        });
    }
}

/// Each instruction without its address, and without its operands from `mark` on.
fn cut_at(text: &str, mark: &str) -> String {
    rewritten(text, |it| {
        let code = it.code.split(mark).next().unwrap();
        format!("{} {} : {} {code}", it.position, it.offset, it.bytes)
    })
}

#[test]
fn raw_bytes_supply_trailing_operands() {
    let text = sample(Version::V13_6, "sampleSum");
    let trimmed = cut_at(&text, ", [");
    assert!(!trimmed.contains(", ["));
    assert_eq!(meaning(&trimmed), meaning(&text));
}

#[test]
fn a_switch_finds_its_table_in_the_pool() {
    let text = sample(Version::V13_6, "sampleYield");
    let trimmed = cut_at(&text, " {");
    assert_eq!(meaning(&trimmed), meaning(&text));
}

#[test]
fn distances_alone_tell_the_size_of_star() {
    let version = |distance| {
        meaning(&format!("Ldar a0\nJumpIfNull [{distance}]\nStar r0\nLdar a0\nReturn")).version
    };
    assert_eq!([version(4), version(3)], [Version::V7_8, Version::V13_6]);
}

#[test]
fn a_string_may_hold_lines_that_look_like_a_listing() {
    let text = "LdaConstant [0]\nReturn\nConstant pool (size = 2)\n\
        0: 0x1234abcd <String[23]: #a\nHandler Table\n1: <b>\n>\n1: 0x1234abce <String[#2]: #p>\n";
    let strings: Vec<_> = meaning(text).constants.values().map(|it| it.brief()).collect();
    assert_eq!(strings, [r"a\nHandler Table\n1: <b>\n", "#p"]);
}

#[test]
fn a_string_keeps_the_marker_of_how_it_is_stored() {
    let function = meaning(
        "LdaConstant [0]\nReturn\nConstant pool (size = 1)\n0: 0x1234abcd <String[2]: \"ab\">",
    );
    assert!(print(&function).contains("<String[2]: \"ab\">"));
    assert_eq!(function.constants.values().next().unwrap().string(), Some("ab"));
}

#[test]
fn a_fragment_says_what_is_assumed() {
    let text = "11 : Ldar a0\n13 : JumpIfNull [9] (@ 22)\n15 : JumpIfTrue [75]\n...\n30 : JumpLoop [26], [0], [1]";
    expect![[r#"
        1:6: warning: The bytes from offset 0 up to 11 are left out; they are assumed to do nothing.
        2:22: warning: Offset 22 is not in the listing; the next one shown, 30, is assumed.
        3:17: warning: Offset 90 is past the end of the listing; a `Return` is assumed there.
        4:1: warning: The bytes from offset 17 up to 30 are left out; they are assumed to do nothing.
        5:6: warning: Control runs off the end of the listing; a final `Return` is assumed.
        5:15: warning: Offset 4 is not in the listing; the next one shown, 11, is assumed.
        11 : Ldar a0
        13 : JumpIfNull @30
        15 : JumpIfTrue @34
        30 : JumpLoop @11, [0], [1]
        34 : Return
    "#]].assert_eq(&outcome(text));
    expect![[r#"
        2:1: warning: Operand 3 of `CreateClosure` is left out; 0 is assumed.
        4:1: warning: Control runs off the end of the listing; a final `Return` is assumed.
        4:15: warning: Without raw bytes, `r0-r0` is either empty or r0 alone. Assumed r0 alone; write `()` or `r0` to choose.
         0 : Ldar a0
         2 : CreateClosure [0], [0], #0
         6 : Star0
         7 : Construct a0, r0, [1]
        12 : Return
    "#]].assert_eq(&outcome("Ldar a0\nCreateClosure [0]\nStar0\nConstruct a0, r0-r0"));
}

#[test]
fn an_empty_list_writes_no_register() {
    let text = outcome("ResumeGenerator a0, ()\nConstruct a0, r0-r0\nReturn");
    assert!(text.contains("nothing has written r0"), "{text}");
}

#[test]
fn a_catch_block_with_no_table_is_noticed() {
    let text = sample(Version::V13_6, "sampleCatch");
    assert!(accepted(text.split("Constant pool").next().unwrap()).function.handlers_missing);
}

#[test]
fn an_edit_needs_no_corrected_offsets() {
    let text = sample(Version::V13_6, "sampleSum");
    let (before, after) =
        text.split_at(text.find("Ldar r1").and_then(|at| text[..at].rfind('\n')).unwrap());
    let (original, edited) = (meaning(&text), meaning(&format!("{before}\nLdaSmi 1000{after}")));
    let exit = |function: &Function| function.code.iter().find_map(|it| it.target()).unwrap();
    assert_eq!(edited.length, original.length + 4);
    assert_eq!(exit(&edited), exit(&original) + 1);
}

#[test]
fn a_golden_file_gives_each_snippet_and_its_javascript() {
    let dump = Dump::new(GOLDEN).unwrap();
    let mut shown = String::new();
    for (index, entry) in dump.entries().iter().enumerate() {
        let (function, source) =
            (dump.read(index, None).unwrap().function, entry.source.as_ref().unwrap());
        let statements =
            function.code.iter().filter_map(|it| it.position).filter(|it| it.is_statement);
        let starts: Vec<_> = statements.map(|it| &source[it.offset as usize..][..2]).collect();
        shown += &format!("{}statements start with {starts:?}\n", print(&function));
        assert_eq!(meaning(&dump.text(index)), without_lines(function));
    }
    expect![[r#"
        .function try { return f("x", 300, 1.5); } catch (e) { return 2; }
        .v8 13.6
        Parameter count 1
        Register count 5
               0 : Mov <context>, r0
        40 S>  3 : LdaGlobal [0], [0]
               6 : Star1
               7 : LdaConstant [1]
               9 : Star2
              10 : LdaSmi.Wide [300]
              14 : Star3
              15 : LdaConstant [2]
              17 : Star4
        47 E> 18 : CallUndefinedReceiver r1, r2-r4, [2]
        64 S> 23 : Return
              24 : Star1
              25 : CreateCatchContext r1, [3]
              28 : Star0
              29 : LdaTheHole
              30 : SetPendingMessage
              31 : Ldar r0
              33 : PushContext r1
        79 S> 35 : LdaSmi [2]
        88 S> 37 : Return
        Constant pool (size = 4)
          0: "f"
          1: "x"
          2: <HeapNumber 1.5>
          3: <SCOPE_INFO_TYPE>
        Handler Table (size = 16)
          (3, 24) -> 24 (prediction=1, data=0)
        statements start with ["re", " }", "re", " }"]
        .function var a = [];
        .v8 13.6
        Parameter count 1
        Register count 1
        42 S> 0 : CreateEmptyArrayLiteral [0]
              2 : Star0
        53 S> 3 : Construct r0, (), [1]
        61 S> 8 : Return
        statements start with ["[]", "ne", "\n}"]
    "#]]
    .assert_eq(&shown);
}
