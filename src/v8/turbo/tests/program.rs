use super::*;
use crate::session::ChosenHint;
use crate::session::{Options, Reads, SlotHint, SourceOptions, TurboTrace};
use crate::view::turbo::TraceProgram;

fn program(file: &str) -> TraceProgram {
    TraceProgram::new(&open(file))
}

/// Of a trace that was cut off after a first phase with this one node.
fn head(name: &str, text: &str, start: u32, title: &str) -> Option<String> {
    let function =
        serde_json::json!({ "functionName": name, "sourceText": text, "startPosition": start });
    let phase =
        format!(r#"{{"name":"A","type":"graph","data":{{"nodes":[{{"title":"{title}"}}]}}}}"#);
    let program = program(&format!("{{\"function\":{function},\"phases\":[{phase},\n"));
    assert!(program.feedback.is_none() && program.obstacle.is_none());
    program.function.map(|_| program.head)
}

#[test]
fn the_source_gives_the_first_phase_with_the_feedback_of_the_trace() {
    for release in RELEASES {
        let file = file("total", release);
        let TraceProgram { head, text, function, feedback, obstacle, .. } = program(&file);
        let (function, feedback) = (function.unwrap(), feedback.unwrap());
        assert_eq!((&*head, &*function.v8, obstacle), ("function total", release, None));

        let parsing = SourceOptions { v8: Some(function.v8), ..Default::default() };
        let plain = Options { reads: Reads::Optimized, ..Default::default() };
        let slots = feedback.slots.iter().map(|&(slot, hint)| SlotHint { slot, hint });
        let embedded = feedback.embedded.iter().map(|&(offset, hint)| ChosenHint { offset, hint });
        let informed = Options {
            feedback: Some(slots.collect()),
            embedded: embedded.collect(),
            ..plain.clone()
        };
        let (trace, source) = (TurboTrace::new(file, &mut |_| ()).unwrap(), head + &text);
        let [without, with] = [plain, informed].map(|options| {
            trace.compare_source(&source, &parsing, function.index, options).unwrap().difference
        });
        assert!(without.unwrap().cause.starts_with("There is no feedback"), "{release}");
        assert!(with.is_none(), "{release}: {with:?}");
    }
}

#[test]
fn a_variable_from_outside_leaves_only_the_names() {
    for release in RELEASES {
        let TraceProgram { feedback, obstacle, variables, .. } = program(&file("awkward", release));
        assert!(feedback.is_none() == obstacle.is_some());
        assert!(variables.iter().any(|it| it.name == "found"), "{release}");
    }
    let whole = file("total", "13.6");
    let captured = whole.replace("LdaGlobal [1], [4]", "LdaImmutableCurrentContextSlot [2]");
    let TraceProgram { feedback, obstacle, variables, .. } = program(&captured);
    assert!(feedback.is_none());
    assert!(obstacle.unwrap().contains("V8 has LdaImmutableCurrentContextSlot [2] where"));
    assert!(variables.iter().any(|it| (&*it.register, &*it.name) == ("r0", "sum")));
}

#[test]
fn source_that_gives_other_bytecode_names_nothing() {
    let whole = file("total", "13.6");
    for (edit, reason) in
        [("let k, sum = 0;", "other bytecode"), ("super.k();", "does not compile")]
    {
        let TraceProgram { feedback, obstacle, variables, .. } =
            program(&whole.replace("let sum = 0;", edit));
        assert!(feedback.is_none() && variables.is_empty());
        assert!(obstacle.unwrap().contains(reason));
    }
}

#[test]
fn a_text_gets_the_head_that_v8_leaves_out() {
    let (generator, promise) = ("[_CreateJSGeneratorObject]", "[_AsyncFunctionEnter]");
    for (name, text, title, expected) in [
        ("f", "(a) {}", "", "function f"),
        ("Lexer.next", "() { yield 1; }", generator, "function* next"),
        ("load", "() { await 1; }", promise, "async function load"),
        ("get size", "() {}", "", "function size"),
        ("delete", "(key) {}", "", "void function "),
        ("", "(a) {}", "", "void function "),
        ("f", "(a) => { if (a) {} }", "", "const f = "),
        ("", "async a => a", promise, ""),
    ] {
        assert_eq!(head(name, text, 9, title).as_deref(), Some(expected), "{text}");
    }
    assert_eq!(head("", "(function () {})()", 0, "").as_deref(), Some(""));
    assert_eq!(head("m", "() { return this.#x; }", 9, ""), None);
    assert_eq!(head("", "", 0, ""), None);
}
