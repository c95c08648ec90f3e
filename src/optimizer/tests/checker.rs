//! Pairs of functions that differ in one thing that the checker must see, or must not mind.

use super::parse;
use crate::optimizer::checker::{Likeness, Verdict, compare};

fn verdict(first: &str, second: &str) -> Verdict {
    let [first, second] = [first, second]
        .map(|text| parse(&format!("Parameter count 3\n{}", text.replace(" | ", "\n"))));
    let (forwards, backwards) = (compare(&first, &second), compare(&second, &first));
    assert_eq!(forwards.likeness(), backwards.likeness());
    forwards
}

/// `template` with its `_` filled in one way and another.
#[track_caller]
fn differs(template: &str, first: &str, second: &str, reason: &str) {
    match verdict(&template.replace('_', first), &template.replace('_', second)) {
        Verdict::Different(difference) => assert_eq!(difference.reason, reason),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_value_must_agree_on_every_path() {
    let branch = "Ldar a0 | JumpIfNull join | _ | join: | Ldar r0 | Return";
    differs(branch, "Star r0", "Star r1", "acc may hold another value");
    let handler =
        ".try start, catch, catch, r1 | start: | _ | Inc | Return | catch: | Add r0 | Return";
    differs(handler, "Mov a0, r0", "Mov a1, r0", "r0 may hold another value");
}

#[test]
fn a_difference_that_takes_three_iterations_to_arrive_is_found() {
    let template = "top: | Ldar r0 | JumpIfNull out | Mov r1, r0 | Mov r2, r1 | _ | JumpLoop top \
                    | out: | LdaZero | Return";
    differs(template, "Mov a0, r2", "Mov a1, r2", "acc may hold another value");
}

#[test]
fn implicit_operands_count() {
    differs(
        "_ | CreateRestParameter | Return",
        "Mov a0, a1",
        "Mov a0, r0",
        "a1 may hold another value",
    );
    let context = "PopContext _ | LdaZero | Return";
    differs(context, "a0", "a1", "a0 and a1 may hold different values");
}

#[test]
fn a_mutable_slot_may_change_during_a_call() {
    let template = "LdaCurrentContextSlot [2] | Star r0 | CallUndefinedReceiver0 a0 | _ | Return";
    differs(template, "LdaCurrentContextSlot [2]", "Ldar r0", "acc may hold another value");
}

#[test]
fn only_internalized_strings_may_be_compared_by_address() {
    let template = "Ldar a0 | SOURCE | Star r0 | LdaConstant \"x\" | _ r0 | Return";
    let [equal, same] = ["TestEqual", "TestReferenceEqual"];
    differs(&template.replace("SOURCE", "ToString"), equal, same, "the instructions differ");
    let typed = template.replace("SOURCE", "TypeOf");
    let verdict = verdict(&typed.replace('_', equal), &typed.replace('_', same));
    assert_eq!(verdict.likeness(), Likeness::Equivalent);
}

#[test]
fn constants_are_compared_by_value_and_slots_by_how_they_are_shared() {
    differs(
        "GetNamedProperty a0, _ | Return",
        "\"x\"",
        "\"y\"",
        "the constants differ: <String[1]: #x> and <String[1]: #y>",
    );
    let moved =
        verdict("LdaConstant \"y\" | LdaConstant \"x\" | Return", "LdaConstant \"x\" | Return");
    assert_eq!(moved.likeness(), Likeness::Equivalent);

    let template = "Ldar a0 | Inc [0] | Inc _ | Return";
    differs(template, "[1]", "[0]", "only one side shares this feedback slot");
    let renumbered = verdict(&template.replace('_', "[1]"), &template.replace('_', "[5]"));
    assert_eq!(renumbered, Verdict::Equivalent([2.into(); 2]));
}

#[test]
fn a_call_must_stay_inside_its_try() {
    let template = ".try start, end, catch, r1 | start: | Ldar a0 | _ | Return | catch: | Return";
    differs(template, "Inc | end:", "end: | Inc", "only one side is inside a try");
}

#[test]
fn a_slot_is_remembered_in_a_loop_that_follows_a_chain_of_contexts() {
    let load = "LdaImmutableContextSlot r1, [0], [0]";
    let template = format!("top: | {load} | StaCurrentContextSlot [1] | _Star r1 | JumpLoop top");
    let verdict =
        verdict(&template.replace('_', &format!("{load} | ")), &template.replace('_', ""));
    assert_eq!(verdict.likeness(), Likeness::Equivalent);
}

#[test]
fn a_store_makes_a_slot_unknown_only_if_it_may_be_the_same_slot() {
    let template = "LOAD | StaCurrentContextSlot [2] | _Return";
    for (operands, expected) in [
        ("<context>, [2], [1]", Likeness::Equivalent),
        ("<context>, [2], [0]", Likeness::Different),
        ("a0, [2], [1]", Likeness::Different),
    ] {
        let load = format!("LdaImmutableContextSlot {operands}");
        let template = template.replace("LOAD", &load);
        let reloads = template.replace('_', &format!("{load} | "));
        assert_eq!(verdict(&reloads, &template.replace('_', "")).likeness(), expected);
    }
}

#[test]
fn an_added_instruction_is_the_difference_rather_than_the_jump_over_it() {
    let branch = "Ldar a0 | JumpIfNull join | Inc | _join: | Return";
    let verdict = verdict(&branch.replace('_', ""), &branch.replace('_', "Star r0 | "));
    assert_eq!(verdict, Verdict::Equivalent([3.into(); 2]));
}

#[test]
fn a_loop_that_shifts_many_variables_is_followed_to_its_end() {
    let shifting = |start: &str, result: u32| {
        let zeros: String = (1..=40).map(|index| format!("Star r{index} | ")).collect();
        let moves: String = (0..40).map(|to| format!("Mov r{}, r{to} | ", to + 1)).collect();
        format!(
            "LdaZero | {zeros}{start} | top: | {moves}CallUndefinedReceiver0 a0, [0] | Star r40 | \
             JumpIfNull done | JumpLoop top | done: | Ldar r{result} | Return"
        )
    };
    let likeness =
        |result| verdict(&shifting("Star r0", 0), &shifting("Mov r1, r0", result)).likeness();
    assert_eq!([likeness(0), likeness(1)], [Likeness::Equivalent, Likeness::Different]);
}
