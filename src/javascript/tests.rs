//! What is refused, and what is told of a file. Bytecode is held against V8 in tests/command/compiler.

use super::limits::{BRACKETS, DEPTH, SOURCE_BYTES};
use super::*;
use crate::bytecode::Version;

const SCRIPT: Settings = Settings {
    kind: SourceKind::Script,
    detect_module: false,
    typescript: false,
    version: Version::V13_6,
};
const TYPESCRIPT: Settings = Settings { typescript: true, detect_module: true, ..SCRIPT };

fn refusal(source: &str, settings: Settings) -> String {
    Script::new(source, settings).err().map_or(String::new(), |error| error.to_string())
}

#[test]
fn an_error_is_placed_in_utf16_units() {
    let source = "let a;\r\n'😀';\u{2028}'😀'; let a;";
    assert_eq!(refusal(source, SCRIPT), "3:11: Identifier `a` has already been declared");
}

#[test]
fn valid_programs_that_oxc_would_refuse_compile() {
    assert_eq!(refusal("function g() { { function f() {} } let f; }", SCRIPT), "");
    assert_eq!(refusal("function g(a) { 'use strict'; [a = arguments] = a; }", SCRIPT), "");
    for invalid in [
        "{ function f() {} } let f; let f;",
        "{ function f() {} let f; }",
        "'use strict'; [arguments] = a;",
    ] {
        assert_ne!(refusal(invalid, SCRIPT), "", "{invalid}");
    }
}

#[test]
fn a_private_name_needs_its_class_and_cannot_be_deleted() {
    let undeclared = "Private field '#b' must be declared in an enclosing class";
    let deleted = "A private member cannot be deleted";
    for settings in [SCRIPT, TYPESCRIPT] {
        for (source, column, message) in [
            ("a.#b", 3, undeclared),
            ("class A { #a = #b in this }", 16, undeclared),
            ("class A extends (a => a.#b) { #b }", 25, undeclared),
            ("class A { m() { class B { #b } this?.#b } }", 38, undeclared),
            ("class A { #b = delete (this.#b) }", 29, deleted),
            ("class A { #b = delete this?.a.#b }", 31, deleted),
        ] {
            assert_eq!(refusal(source, settings), format!("1:{column}: {message}"));
        }
        let valid =
            "class A { [a => a.#b] = class { c = delete (#b in a); d = delete a.#b.c }; #b }";
        assert_eq!(refusal(valid, settings), "");
        for beside in ["(delete a).#b", "#b in (delete a)", "[(010).#b] = a"] {
            assert_ne!(refusal(&format!("class A {{ #b = {beside} }}"), settings), "", "{beside}");
        }
    }
}

#[test]
fn a_file_is_a_module_if_it_can_be_nothing_else() {
    let settings = Settings { kind: SourceKind::CommonJs, detect_module: true, ..SCRIPT };
    let kind = |source| Script::new(source, settings).unwrap().kind;
    for source in ["import 'a'", "export {}", "import.meta", "await a", "const require = 1"] {
        assert_eq!(kind(source), SourceKind::Module, "{source}");
    }
    for source in ["", "import('a')", "return", "var require", "await (a)"] {
        assert_eq!(kind(source), SourceKind::CommonJs, "{source}");
    }
    assert!(refusal("import 'a';\nlet b, b;", settings).starts_with("2:8: "));
    assert!(refusal("with (a);\nlet b, b;", settings).starts_with("2:8: "));
}

#[test]
fn typescript_that_needs_generating_is_refused() {
    let sources = [
        "enum A {}",
        "namespace A { export let b; }",
        "class A { constructor(private b) {} }",
        "import a = require('a')",
        "export = 1",
    ];
    for source in sources {
        assert!(refusal(source, TYPESCRIPT).contains("needs TypeScript to generate"), "{source}");
    }
    assert_eq!(refusal("declare enum A {} namespace B { export type C = 1 }", TYPESCRIPT), "");
}

#[test]
fn syntax_that_a_release_lacks_is_refused() {
    for source in ["{ using a = b; }", "/(?i:a)/", "/(?<a>.)|(?<a>.)/", "import.source('a')"] {
        assert_eq!(refusal(source, SCRIPT), "");
        let older = Settings { version: Version::V12_4, ..SCRIPT };
        assert!(refusal(source, older).contains("13.6 or later"), "{source}");
    }
}

#[test]
fn the_function_at_an_offset_is_the_innermost() {
    let source = "function a() { return b = () => 1; } class B { c = 1; d() {} e = 2 }";
    let script = Script::new(source, SCRIPT).unwrap();
    let name_at = |text| script.name(script.function_at(source.find(text).unwrap() as u32));
    assert_eq!([name_at("return"), name_at("=>"), name_at("d()")], ["a", "b", "d"]);
    assert_eq!(script.function_at(source.find("B").unwrap() as u32), script.top_level());
}

#[test]
fn a_source_past_the_limits_is_refused() {
    assert!(refusal(&" ".repeat(SOURCE_BYTES + 1), SCRIPT).contains("over the limit"));
    assert!(refusal(&"<A>".repeat(20_000), TYPESCRIPT).contains("nested too deeply"));
    for (open, times) in [("[", BRACKETS), ("!", DEPTH)] {
        assert!(refusal(&open.repeat(times as usize + 1), SCRIPT).contains("nested too deeply"));
    }
}

/// A test's thread has Rust's default of 2 MiB, and an unoptimized build has the largest frames.
#[test]
fn the_deepest_nesting_that_is_accepted_fits_the_stack() {
    for line in include_str!("../../tests/fixtures/nesting.txt").lines() {
        let (settings, shape) = match line.split_at(3) {
            ("js ", shape) => (SCRIPT, shape),
            ("ts ", shape) => (TYPESCRIPT, shape),
            _ => continue,
        };
        let compiles = |times| match Script::new(&nested(shape, times), settings) {
            Ok(script) => {
                script.functions().iter().for_each(|&id| drop(script.generate(id, true)));
                true
            }
            Err(error) => {
                assert!(error.message.contains("nested too deeply"), "{shape}: {error}");
                false
            }
        };
        let counts: Vec<_> = (0..54).map(|power| (30.0 * 1.1_f64.powi(power)) as usize).collect();
        assert!(counts.partition_point(|&times| compiles(times)) > 0, "{shape}");
        assert!(!compiles(20_000), "{shape}");
    }
}

fn nested(shape: &str, times: usize) -> String {
    let pieces = shape.split(['«', '»']).zip([1, times].into_iter().cycle());
    pieces
        .flat_map(|(piece, times)| (0..times).map(move |at| piece.replace('#', &at.to_string())))
        .collect()
}

#[test]
fn long_flat_code_is_not_taken_for_deep() {
    let pieces = [
        "if (a) b\n",
        "if (a) {} else {}",
        "a = b\n",
        "a = () => {}\n",
        "x: for (;;) break x;",
        "a = /[(]/\n",
        "if (a) /\\(/.test(b);",
        "a = b / c / '('\n",
        "a = `(${b}{`\n",
        "a++ / 2; '/{'\n",
        "do a; while (b)\n",
        "// (\n",
        "a = b ? -c : !d,",
        "function a() {}",
        "var a = function () {}\n",
        "a = { b: 1 }\n",
        "a(b => c)\n",
    ];
    for piece in pieces {
        assert_eq!(refusal(&(piece.repeat(1200) + "0"), SCRIPT), "", "{piece}");
    }
    let cases = format!("switch (a) {{ {} }}", "case 1: ".repeat(1200));
    let members = format!("class A {{ {} }}", "a = 1\n b<T>(): c<T> {}\n d?: e\n".repeat(1200));

    let flags = format!("a = [{}]", "1 << 3, ".repeat(1200));
    for source in [cases, members, flags] {
        assert_eq!(refusal(&source, TYPESCRIPT), "", "{}", &source[..30]);
    }
}
