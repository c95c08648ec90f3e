use super::{Builder, Frame, Hint, Tag};
use crate::bytecode::{Constant, ConstantId, Function, Opcode, Register, Version};

const ACC: Register = Register::ACCUMULATOR;
const A0: Register = Register::parameter(1);

fn builder(optimizes: bool) -> Builder<'static> {
    let frame = Frame { parameter_count: 2, register_count: 0 };
    Builder::new(Version::V13_6, frame, optimizes, None)
}

fn finish(mut builder: Builder) -> (Function, Vec<String>) {
    builder.emit(Opcode::Return, &mut []);
    let function = builder.finish();
    let code = function.code.indices().map(|id| function.instruction_text(id)).collect();
    (function, code)
}

#[test]
fn the_frame_holds_only_temporaries_that_were_written() {
    let double = |optimizes| {
        let mut builder = builder(optimizes);
        let left = builder.temporary();
        builder.transfer(A0, ACC);
        builder.transfer(ACC, left);
        builder.emit(Opcode::Add, &mut [left.into(), 0.into()]);
        builder.free_from(left);
        let (function, code) = finish(builder);
        (function.register_count, code.join("; "))
    };
    assert_eq!(double(false), (1, "Ldar a0; Star0; Add r0, [0]; Return".to_owned()));
    assert_eq!(double(true), (0, "Ldar a0; Add a0, [0]; Return".to_owned()));
}

#[test]
fn a_long_jump_uses_the_entry_that_it_reserved() {
    let mut builder = builder(true);
    let end = builder.label();
    builder.jump(Opcode::JumpIfTrue, end, &[]);
    for value in 0..256 {
        let entry = builder.constant(Constant::Number(f64::from(value) + 0.5));
        builder.emit(Opcode::LdaConstant, &mut [entry.into()]);
        builder.emit(Opcode::ToString, &mut []);
    }
    builder.bind(end);
    let (function, code) = finish(builder);
    assert_eq!(code[0], "JumpIfTrueConstant [255]");
    assert_eq!(code[511], "LdaConstant.Wide [256]");
    assert_eq!(function.constants[&ConstantId::new(255)], Constant::Smi(2 + 255 * 3 + 5));
}

#[test]
fn only_a_label_that_a_live_jump_names_ends_dead_code() {
    let mut builder = builder(true);
    let (alive, dead) = (builder.label(), builder.label());
    builder.jump(Opcode::Jump, alive, &[]);
    builder.jump(Opcode::Jump, dead, &[]);
    builder.bind(dead);
    builder.emit(Opcode::LdaNull, &mut []);
    builder.bind(alive);
    assert_eq!(finish(builder).1, ["Jump [2]", "Return"]);
}

#[test]
fn a_flush_forgets_hints_and_doubts_tags() {
    let mut builder = builder(true);
    builder.emit(Opcode::LdaTrue, &mut []);
    builder.hint_accumulator(Hint::Boolean);
    builder.tag(ACC, Tag(7));
    builder.transfer(ACC, A0);
    assert!(builder.accumulator_holds(Tag(7)));
    assert_eq!(builder.hint(A0), Hint::Boolean);
    builder.loop_header();
    assert!(!builder.accumulator_holds(Tag(7)));
    assert_eq!((builder.accumulator_may_hold(), builder.hint(A0)), (Some(Tag(7)), Hint::Any));
}
