use expect_test::{Expect, expect};

use super::*;
use crate::bytecode::Version;
use crate::javascript::{Settings, SourceKind};

fn with_viewer(
    source: &str,
    kind: SourceKind,
    version: Version,
    mut each: impl FnMut(GeneratorViewer),
) {
    let settings = Settings { kind, detect_module: false, typescript: false, version };
    let script = &Script::new(source, settings).unwrap();
    for &id in script.functions() {
        let (mut function, trace) =
            (script.generate(id, false), &GeneratorTrace::record(script, id));
        function.code.iter_mut_enumerated().for_each(|(at, it)| it.line = at.raw());
        let function = &function;
        let origins = &function.code.indices().collect::<Vec<_>>();
        each(GeneratorViewer { script, id, function, trace, subject: function, origins });
    }
}

fn check(source: &str, expected: Expect, show: fn(&GeneratorViewer) -> Vec<String>) {
    with_viewer(source, SourceKind::Script, Version::V13_6, |viewer| {
        if viewer.function.name == "f" {
            expected.assert_eq(&(show(&viewer).join("\n") + "\n"));
        }
    });
}

fn sentences(viewer: &GeneratorViewer) -> Vec<String> {
    (0..viewer.trace.steps.len()).map(|index| viewer.step(index).sentence).collect()
}

fn homes(viewer: &GeneratorViewer) -> Vec<String> {
    let variables = viewer.step(0).scopes.into_iter().flat_map(|scope| scope.variables);
    variables.map(|it| format!("{} [{}] {}", it.name, it.home, it.reason)).collect()
}

#[test]
fn an_operand_is_parked_in_a_temporary() {
    check(
        "function f(a) {\n  return a + g();\n}",
        expect![[r#"
        Enter the scope of the function f on line 1, which needs no context.
        Visit the return on line 2.
        Visit the addition on line 2.
        Visit a, which is where the caller put it, because no other function uses it.
        Emit Ldar a0 for a.
        Take r0 as a temporary for the addition on line 2.
        Emit Star0 for the addition on line 2.
        Visit the call on line 2.
        Take r1 as a temporary for the call on line 2.
        Emit LdaGlobal [0], [1] for the call on line 2.
        Emit Star1 for the call on line 2.
        Emit CallUndefinedReceiver0 r1, [3] for the call on line 2.
        Free r1, which the next temporary can reuse.
        Emit Add r0, [0] for the addition on line 2.
        Free r0, which the next temporary can reuse.
        Emit Return for the return on line 2.
    "#]],
        sentences,
    );
}

#[test]
fn each_variable_says_where_it_lives_and_why() {
    let source = "let top; var old;\nfunction f(a, b) {\n  var idle;\n  const read = () => b + late;\n  let late = top + old + a + missing;\n}";
    check(
        source,
        expect![[r#"
        a [a0] It is where the caller put it, because no other function uses it.
        b [slot 2] It is in a context slot, because the arrow on line 4 captures it.
        idle [nowhere] It has no place, because nothing uses it.
        read [r0] It is in a register, because no other function uses it.
        late [slot 3] It is in a context slot, because the arrow on line 4 captures it. A use might come before it is initialized, so it begins as the hole.
        top [slot 3] It is in a context slot, because later scripts can use it. A use might come before it is initialized, so it begins as the hole.
        old [global] It is a global, because a script declares it with var or function.
        missing [global] It is a global, because nothing in this file declares it here.
    "#]],
        homes,
    );
    check(
        "function f(a) {\n  var b;\n  eval(c);\n}",
        expect![[r#"
        this [slot 3] It is in a context slot, because the eval on line 3 could use it.
        new.target [slot 5] It is in a context slot, because the eval on line 3 could use it.
        a [slot 4] It is in a context slot, because in sloppy code the arguments object shares it.
        b [slot 6] It is in a context slot, because the eval on line 3 could use it.
        arguments [slot 7] It is in a context slot, because the eval on line 3 could use it.
        eval [by name] It is looked up by name, because the eval on line 3 could declare it.
        c [by name] It is looked up by name, because the eval on line 3 could declare it.
    "#]],
        homes,
    );
}

#[test]
fn the_steps_emit_the_function_and_hold_every_temporary_that_it_writes() {
    let fixtures = std::fs::read_dir("tests/fixtures/compiler").unwrap();
    for path in fixtures.map(|entry| entry.unwrap().path()) {
        let kind = match path.extension().unwrap().to_str() {
            Some("js") => SourceKind::Script,
            Some("cjs") => SourceKind::CommonJs,
            Some("mjs") => SourceKind::Module,
            _ => continue,
        };
        let source = std::fs::read_to_string(&path).unwrap();
        with_viewer(&source, kind, Version::V13_6, |viewer| {
            let GeneratorViewer { function, trace, .. } = viewer;
            let emitting = trace.steps.iter().filter(|step| step.action == Action::Emit);
            assert!(emitting.clone().map(|step| step.instruction).eq(function.code.indices()));
            for step in emitting {
                for written in function.code[step.instruction].writes() {
                    let is_temporary = written.local_index() >= function.stated.locals;
                    let is_held = trace.temporaries(step).any(|it| it.register == written);
                    assert_eq!(is_temporary, is_held, "{written} in {}", function.name);
                }
            }
            assert_eq!(viewer.rows(0..usize::MAX).rows.len(), sentences(&viewer).len());
        });
    }
}
