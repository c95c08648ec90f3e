use expect_test::expect;

use super::*;
use crate::bytecode::{Constant, Encoding};

#[test]
fn the_first_published_format_keeps_its_meaning() {
    expect![[r#"
        .function total
        .v8 12.4
        Parameter count 3
        Register count 4
        .locals 2
         0 : LdaConstant [0]
         2 : Star0
         3 : LdaSmi.Wide [300]
         7 : Star1
        .allocate r2
         8 : Mov <context>, r2
        11 : GetNamedProperty a0, [1], [3]
        15 : TestLessThan r1, [0]
        18 : JumpIfFalse @44
        20 : Ldar r1
        22 : SwitchOnSmiNoFeedback [2], [3], [1] { 1: @40, 3: @44 }
        26 : Construct a1, (), [4]
        31 : CallUndefinedReceiver a1, r0-r1, [5]
        36 : Add r0, [1]
        39 : Star0
        40 : JumpLoop @11, [0], [6]
        44 : Ldar r0
        46 : Return
        .free r2
        47 : CreateClosure [5], [0], #2
        51 : CallRuntime [ThrowTypeError], r0
        56 : Return
        Constant pool (size = 6)
          0: 0.5
          1: "length"
          2: 18
          4: 22
          5: <SharedFunctionInfo>
        Handler Table (size = 16)
          (11, 44) -> 47 (prediction=1, data=2)
        .feedback 0=SignedSmall, 1=Number
    "#]]
    .assert_eq(&print(&meaning(BY_HAND)));
}

#[test]
fn the_frame_is_as_large_as_the_code_needs() {
    let function = meaning("Ldar a2\nCallProperty r1, r4-r6\nReturn");
    assert_eq!((function.parameter_count, function.register_count), (4, 7));
    assert_eq!(function.version, Version::V13_6);
}

#[test]
fn equal_values_share_an_entry_and_are_exact() {
    let function =
        meaning("LdaGlobal \"x\"\nLdaConstant 0.1\nStaGlobal \"x\"\nLdaConstant 7\nReturn");
    let values: Vec<_> = function.constants.values().map(Constant::brief).collect();
    assert_eq!(values, ["x", "0.1", "7"]);
    assert!(function.constants.keys().all(|entry| !function.constants.is_rounded(entry)));
}

#[test]
fn a_jump_leaves_one_byte_just_when_its_distance_does() {
    let around = |filler: usize| {
        let body = "LdaZero\n".repeat(filler);
        let function = meaning(&format!("top: JumpIfNull end\n{body}JumpLoop top\nend: Return"));
        let mnemonic = |index: usize| function.code.raw[index].mnemonic();
        if let Encoding::PooledJump(_, entry) = function.code.raw[0].encoding {
            assert_eq!(function.constants[&entry], Constant::Smi(function.length as i32 - 1));
        }
        format!("{} {}", mnemonic(0), mnemonic(filler + 1))
    };
    assert_eq!(around(249), "JumpIfNull JumpLoop");
    assert_eq!(around(250), "JumpIfNullConstant JumpLoop");
    assert_eq!(around(253), "JumpIfNullConstant JumpLoop");
    assert_eq!(around(254), "JumpIfNullConstant JumpLoop.Wide");
}

#[test]
fn a_jump_is_wide_once_the_pool_is_past_one_byte() {
    let after = |constants: usize| {
        let loads: String =
            (0..constants).map(|index| format!("LdaConstant \"{index}\"\n")).collect();
        meaning(&format!("{loads}Jump end\nend: Return")).code.raw[constants].mnemonic()
    };
    assert_eq!([after(255), after(256)], ["Jump", "Jump.Wide"]);
}
