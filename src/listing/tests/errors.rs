use expect_test::expect;

use super::*;
use crate::listing::limits;

/// Each case is a listing with `|` for its line breaks.
fn errors(cases: &[&str]) -> String {
    let error = |case: &&str| messages(&read(&case.replace('|', "\n"), None).expect_err(case));
    cases.iter().map(|case| format!("{case}\n  {}", error(case))).collect()
}

#[test]
fn a_bad_line_is_named_by_line_and_column() {
    expect![[r#"
        LdaZero|  Retrun
          2:3: error: Unknown bytecode `Retrun`. The nearest known one is `Return`.
        ldar a0
          1:1: error: Unknown bytecode `ldar`. The nearest known one is `Ldar`.
        end: JumpIfNil end
          1:6: error: Unknown bytecode `JumpIfNil`. The nearest known one is `JumpIfNull`.
        LdaZero|what now?|Return
          2:1: error: Expected an instruction, a label or a `//` comment, but found `what now?`.
        Ldar
          1:1: error: Missing operand: write it as in `Ldar r0`.
        Ldar [1]
          1:6: error: Expected a register such as `r0`, but found `[1]`.
        Return r0
          1:8: error: Too many operands: `Return` takes none.
        Add r0, ?
          1:9: error: Expected an operand such as `r0`, `r1-r3`, `[4]`, `#1`, `"name"` or a label, but found `?`.
        LdaSmi 4294967296
          1:8: error: This number must be from -2147483648 to 2147483647.
        CallProperty r0, ()
          1:18: error: `CallProperty` needs at least 1 in its register list.
        CallProperty r0, r3-r1
          1:18: error: A list of several registers must run upwards through locals, as in `r1-r3`.
        ForInPrepare r0-r1
          1:14: error: Expected three registers such as `r1-r3`, but found `r0-r1`.
        Star <closure>
          1:1: error: `<context>` and `<closure>` cannot be written. `PushContext` and `PopContext` change the context.
        Register count 1|Mov r0, r1
          2:9: error: r1 needs `Register count 2`, but the listing says 1.
        Parameter count 0|Return
          1:1: error: The parameter count, which includes the receiver, must be from 1 to 65536.
        LdaConstant [3]|Return|Constant pool (size = 1)
          1:13: error: The constant pool's size is 1, so it has no such entry. Give the constant by value, as in `"name"`, or add it to the pool.
        a:|a: Return
          2:1: error: The label `a` is defined twice.
        .local 2|Return
          1:2: error: Unknown directive `local`. Expected `.function`, `.v8`, `.locals`, `.allocate`, `.free`, `.try`, `.feedback`.
        .function f
          1:1: error: This function has no instructions.
    "#]].assert_eq(&errors(&[
        "LdaZero|  Retrun",
        "ldar a0",
        "end: JumpIfNil end",
        "LdaZero|what now?|Return",
        "Ldar",
        "Ldar [1]",
        "Return r0",
        "Add r0, ?",
        "LdaSmi 4294967296",
        "CallProperty r0, ()",
        "CallProperty r0, r3-r1",
        "ForInPrepare r0-r1",
        "Star <closure>",
        "Register count 1|Mov r0, r1",
        "Parameter count 0|Return",
        "LdaConstant [3]|Return|Constant pool (size = 1)",
        "a:|a: Return",
        ".local 2|Return",
        ".function f",
        ]));
    let decorated = read("\x1b[1mLdaGlobal\x1b[0m\u{a0}\"😀\", r0", None).unwrap_err();
    assert_eq!((decorated[0].column, decorated[0].end_column), (25, 27));
}

#[test]
fn control_flow_that_v8_never_emits_is_refused() {
    expect![[r#"
        Jump nowhere
          1:6: error: There is no label `nowhere`. Define it with a line such as `name:`.
        top: Jump top
          1:6: error: Only `JumpLoop` may jump backwards.
        JumpLoop end|end: Return
          1:1: error: `JumpLoop` must jump backwards, to its loop's header.
        Jump in|top: LdaZero|in: JumpLoop top
          1:1: error: This jumps into the loop that starts on line 2. A loop is entered only at its header.
        a: LdaZero|b: JumpIfNull c|JumpLoop a|c: JumpLoop b
          3:1: error: This loop overlaps the one that starts on line 2 without being inside it.
        top: JumpIfNull on|JumpLoop top|on: JumpLoop top
          2:1: error: A loop has only one `JumpLoop`. To continue the loop, jump forwards to its last one.
        0 : Jump [3]|2 : LdaSmi [1]|4 : Return
          1:10: error: Offset 3 is in the middle of the instruction at offset 2.
        Bytecode length: 3|0 : Jump [90]|2 : Return
          2:10: error: Offset 90 is past the end of the function.
        JumpConstant [0]|Return
          1:14: error: This jump's distance is in the constant pool, which the listing does not show. Add its target, as in `(@ 400)`.
        SwitchOnSmiNoFeedback [0], [2], [0]|Return
          1:1: error: This switch's targets are in the constant pool, which the listing does not show. Add them, as in `{ 0: @42 }`.
        SwitchOnGeneratorState r0 { 0: on }|LdaZero|on: LdaZero|Return
          1:1: error: A generator must resume at a `ResumeGenerator` just after a `SuspendGenerator`.
        top: SwitchOnGeneratorState r0 { }|JumpLoop top
          1:6: error: `SwitchOnGeneratorState` must come before any other jump, and outside loops.
        a: LdaZero|b: LdaZero|c: LdaZero|d: Return|.try a, c, d, r0|.try b, d, d, r0
          6:1: error: This try range overlaps the one on line 5 without being inside it.
        h: LdaZero|a: LdaZero|b: Return|.try a, b, h, r0
          4:1: error: A try range must start before it ends, and its handler must come after it.
        a: LdaZero|b: LdaZero|h: JumpLoop b|.try a, b, h, r0
          4:1: error: This handler is in the loop that starts on line 2, but its try range starts outside.
        a: LdaZero|b: Return|.try a, b, b
          3:1: error: A handler needs a register that holds its context. Put `Mov <context>, r0` just before the range.
        0x10000000 @ 0 : 0c LdaZero|0x77000009 @ 9 : b3 Return
          2:21: error: This line's address is in another function. Chromium's processes print at once; capture with `--print-bytecode-filter`.
    "#]].assert_eq(&errors(&[
        "Jump nowhere",
        "top: Jump top",
        "JumpLoop end|end: Return",
        "Jump in|top: LdaZero|in: JumpLoop top",
        "a: LdaZero|b: JumpIfNull c|JumpLoop a|c: JumpLoop b",
        "top: JumpIfNull on|JumpLoop top|on: JumpLoop top",
        "0 : Jump [3]|2 : LdaSmi [1]|4 : Return",
        "Bytecode length: 3|0 : Jump [90]|2 : Return",
        "JumpConstant [0]|Return",
        "SwitchOnSmiNoFeedback [0], [2], [0]|Return",
        "SwitchOnGeneratorState r0 { 0: on }|LdaZero|on: LdaZero|Return",
        "top: SwitchOnGeneratorState r0 { }|JumpLoop top",
        "a: LdaZero|b: LdaZero|c: LdaZero|d: Return|.try a, c, d, r0|.try b, d, d, r0",
        "h: LdaZero|a: LdaZero|b: Return|.try a, b, h, r0",
        "a: LdaZero|b: LdaZero|h: JumpLoop b|.try a, b, h, r0",
        "a: LdaZero|b: Return|.try a, b, b",
        "0x10000000 @ 0 : 0c LdaZero|0x77000009 @ 9 : b3 Return",
    ]));
}

#[test]
fn input_past_a_limit_is_refused() {
    expect![[r#"
        Register count 4000000000|Return
          1:1: error: The register count must be from 0 to 100000.
        Ldar r100000
          1:6: error: r100000 is past the limit: `Register count` may be at most 100000.
        Ldar a70000
          1:6: error: a70000 is past the limit: `Parameter count` may be at most 65536.
        CallProperty r0, r0-r999999999
          1:18: error: A function may have at most 100000 registers.
        LdaConstant [999999999]
          1:13: error: A constant's index must be from 0 to 499999.
        LdaLookupGlobalSlot "x", [0], [1001]
          1:1: error: A context depth may be at most 1000.
        SwitchOnSmiNoFeedback { -2000000000: a, 2000000000: a }|a: Return
          1:1: error: A constant's index must be from 0 to 499999.
        Return|Constant pool (size = 1)|0-4000000000: 1
          3:1: error: A pool may hold at most 500000 constants.
        999999999999 : Return
          1:16: error: This offset is past the limit of 268435456.
    "#]]
    .assert_eq(&errors(&[
        "Register count 4000000000|Return",
        "Ldar r100000",
        "Ldar a70000",
        "CallProperty r0, r0-r999999999",
        "LdaConstant [999999999]",
        "LdaLookupGlobalSlot \"x\", [0], [1001]",
        "SwitchOnSmiNoFeedback { -2000000000: a, 2000000000: a }|a: Return",
        "Return|Constant pool (size = 1)|0-4000000000: 1",
        "999999999999 : Return",
    ]));
    let refusal = |text: String| read(&text, None).unwrap_err().remove(0).message;
    let depth = crate::bytecode::MAX_NESTING + 1;
    let headers: String = (0..depth).map(|level| format!("l{level}: LdaZero\n")).collect();
    let back_edges: String = (0..depth).rev().map(|level| format!("JumpLoop l{level}\n")).collect();
    assert_eq!(refusal(headers + &back_edges), "Loops may be nested at most 256 deep.");
    let tries = ".try a, b, b, r0\n".repeat(depth);
    assert_eq!(
        refusal(format!("a: LdaZero\nb: Return\n{tries}")),
        "Try ranges may be nested at most 256 deep."
    );
    assert!(refusal("Ldar r99999\n".repeat(20_001)).contains("bytecodes times its registers"));
    assert!(refusal("Inc\n".repeat(limits::BYTECODES + 1)).ends_with("the limit is 500000."));
    assert_eq!(read(&"Ldar ?\n".repeat(1000), None).unwrap_err().len(), limits::DIAGNOSTICS);
}
