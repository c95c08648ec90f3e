//! Hand-written bytecode: what it may state, and what V8's generator never produces.

use super::{optimized, parse};
use crate::bytecode::Function;
use crate::optimizer::checker::{Verdict, compare};
use crate::optimizer::{Mode, Refusal, optimize};

/// Instructions and directives are separated by ` | `.
fn function(text: &str) -> Function {
    parse(&text.replace(" | ", "\n"))
}

#[track_caller]
fn check(mode: Mode, input: &str, expected: &str) {
    let input = function(input);
    let output = optimized(&input, mode);
    let code = output.code.iter().map(|instruction| {
        let registers = instruction.operands.iter().flat_map(|operand| operand.registers().iter());
        registers.fold(instruction.form.mnemonic.to_owned(), |text, one| format!("{text} {one}"))
    });
    assert_eq!(code.collect::<Vec<_>>().join(" | "), expected);
    assert!(!matches!(compare(&input, &output), Verdict::Different(_)));
}

fn refusal(input: &str) -> String {
    optimize(&function(input), Mode::V8, &mut |_| ()).unwrap_err().to_string()
}

#[test]
fn stated_locals_decide_what_is_observable() {
    let code = "Ldar a0 | Star r0 | Ldar a1 | Add r0 | Return";
    check(Mode::V8, &format!(".locals 0 | {code}"), "Ldar a1 | Add a0 | Return");
    check(Mode::V8, &format!(".locals 1 | {code}"), "Mov a0 r0 | Ldar a1 | Add r0 | Return");
}

#[test]
fn a_stated_free_decides_whether_a_dead_copy_is_materialized() {
    let start = ".allocate r0 | Mov a0, r0 | LdaZero";
    check(
        Mode::V8,
        &format!("{start} | .free r0 | Star a0 | Return"),
        "LdaZero | Star a0 | Return",
    );
    let held = format!("{start} | Star a0 | .free r0 | Return");
    check(Mode::V8, &held, "LdaZero | Mov a0 r0 | Star a0 | Return");
}

#[test]
fn stated_events_that_would_lose_a_value_are_refused() {
    assert_eq!(
        refusal(".allocate r0 | Mov a0, r0 | .free r0 | Ldar r0 | Return"),
        "line 4: r0 is freed here, but its value is read later"
    );
    assert_eq!(
        refusal(".allocate r0 | Mov a0, r1 | Ldar r1 | Return"),
        "line 2: r1 is in use here but not allocated"
    );
}

#[test]
fn a_function_whose_handlers_are_unknown_is_refused() {
    let input = Function { handlers_missing: true, ..function("LdaZero | Return") };
    assert_eq!(optimize(&input, Mode::Best, &mut |_| ()), Err(Refusal::HandlersMissing));
}

#[test]
fn a_temporary_that_a_handler_reads_is_stored_before_anything_throws() {
    check(
        Mode::V8,
        ".locals 0 | .try start, catch, catch, r1 | Mov <context>, r1 | start: | Mov a0, r0 \
         | GetNamedProperty a1, \"x\" | Return | catch: | Ldar r0 | Return",
        "Mov <context> r1 | Mov a0 r0 | GetNamedProperty a1 | Return | Ldar r0 | Return",
    );
}

#[test]
fn a_copy_of_the_context_is_made_before_the_context_changes() {
    check(
        Mode::V8,
        ".locals 0 | Mov <context>, r0 | Ldar a0 | PushContext r1 | Ldar r0 | Return",
        "Ldar a0 | Mov <context> r0 | PushContext r1 | Ldar r0 | Return",
    );
}

#[test]
fn two_loops_keep_their_own_headers() {
    let loops = |between| {
        format!(
            ".locals 1 | outer: | {between} | inner: | Ldar a0 | JumpIfNull out | JumpLoop inner \
             | out: | JumpLoop outer"
        )
    };
    let rest = "Ldar a0 | JumpIfNull | JumpLoop | JumpLoop";
    check(Mode::V8, &loops("Mov a0, r1"), &format!("Mov <this> <this> | {rest}"));
    check(Mode::Best, &loops("Mov a0, r0"), &format!("Mov a0 r0 | {rest}"));
}

#[test]
fn best_mode_knows_what_is_equal_after_a_join() {
    let input =
        ".locals 1 | Mov a0, r0 | Ldar a1 | JumpIfNull join | Inc | join: | Add r0 | Return";
    check(Mode::V8, input, "Mov a0 r0 | Ldar a1 | JumpIfNull | Inc | Add r0 | Return");
    check(Mode::Best, input, "Ldar a1 | JumpIfNull | Inc | Add a0 | Return");
}

#[test]
fn best_mode_keeps_a_local_in_its_list_if_nothing_else_needs_that_place() {
    let call = "Mov a0, r1 | Mov r0, r2 | CallUndefinedReceiver a1, r1-r2 | Return";
    check(
        Mode::Best,
        &format!(".locals 1 | Inc | Star r0 | Inc | {call}"),
        "Inc | Star r2 | Inc | Mov a0 r1 | CallUndefinedReceiver a1 r1 r2 | Return",
    );
    check(
        Mode::Best,
        &format!(".locals 1 | Inc | Star r0 | Inc | Star r2 | Inc | Add r2 | {call}"),
        "Inc | Star r0 | Inc | Star r2 | Inc | Add r2 | Mov a0 r1 | Mov r0 r2 \
         | CallUndefinedReceiver a1 r1 r2 | Return",
    );
}

#[test]
fn best_mode_keeps_an_immutable_slot_unless_it_is_initialized_in_between() {
    let call = "LdaImmutableCurrentContextSlot [2] | Star r0 | CallUndefinedReceiver0 r0";
    check(
        Mode::Best,
        &format!("{call} | Star r0 | Add r0 | {call} | Return"),
        "LdaImmutableCurrentContextSlot | Star r1 | CallUndefinedReceiver0 r1 | Star r0 | Add r0 \
         | CallUndefinedReceiver0 r1 | Return",
    );
    let unchanged = call.replace(" [2]", "");
    check(
        Mode::Best,
        &format!("{call} | StaCurrentContextSlot [2] | {call} | Return"),
        &format!("{unchanged} | StaCurrentContextSlot | {unchanged} | Return"),
    );
}
