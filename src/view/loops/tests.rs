use expect_test::{Expect, expect};

use super::*;
use crate::analysis::Analysis;
use crate::builder::BuildOptions;
use crate::builder::tests::parse;
use crate::bytecode::{Facts, Function, Hint, Home, Offset, Opcode, Register, Variable};
use crate::induction::Value;
use crate::testing::programs;
use crate::trace::loops::LoopTrace;
use crate::view::export::loops::LoopsReport;

/// `for (s = 0, i = a0; i < 10; i += 3) s += i; return s`
const SUM: &str = "
    LdaZero
    Star r0
    Mov a0, r1
top:
    LdaSmi [10]
    TestLessThan r1, [0]
    JumpIfFalse done
    Ldar r1
    Add r0, [1]
    Star r0
    Ldar r1
    AddSmi [3], [2]
    Star r1
    JumpLoop top
done:
    Ldar r0
    Return";

fn record(function: &Function, options: &BuildOptions) -> LoopTrace {
    LoopTrace::record(function, &Analysis::new(function), options).expect("it builds")
}

fn check_report(text: &str, arguments: &[&str], expected: Expect) {
    let arguments: Vec<_> = arguments.iter().map(|text| text.parse().unwrap()).collect();
    let function = parse(text);
    let trace = record(&function, &BuildOptions::default());
    let viewer = LoopsViewer::new(&function, &trace, &arguments);
    expected.assert_eq(&LoopsReport::new(&function, &viewer).to_string());
}

/// Each header phi as `register: text`.
fn variables(function: &Function, options: &BuildOptions) -> Vec<String> {
    let view = LoopsViewer::new(function, &record(function, options), &[]).view();
    let phis = view.loops.iter().flat_map(|it| &it.values).filter(|value| value.is_header_phi);
    phis.map(|value| format!("{}: {}", value.register, value.text())).collect()
}

#[test]
fn the_report_gives_formulas_values_and_ranges() {
    check_report(
        SUM,
        &["a0=2"],
        expect![[r#"
            loop at 5: trips max(0, trunc((12 − a0) / 3)), if a0 is a safe integer; here 3
              entered if a0 < 10, and finite
                  7 acc    invariant   10
                  7 r1     linear      3·n + a0, if a0 is a safe integer, while |3·n + a0| < 2⁵³
                                       first 2, 5, 8, 11, 14, 17, 20, 23, 26, 29, 32, 35
                                       range a0 to a0 + 3·trunc((12 − a0) / 3) − 3, if a0 is a safe integer and a0 + 3·trunc((12 − a0) / 3) − 3 is a safe integer
                                       last  a0 + 3·max(0, trunc((12 − a0) / 3)), if a0 is a safe integer and a0 + 3·max(0, trunc((12 − a0) / 3)) is a safe integer
                 10 acc    unknown     the comparison at offset 7 has no closed form for such operands
                 14 r0     polynomial  3·n·(n − 1)/2 + a0·n, if a0 is a safe integer, while |3·n·(n − 1)/2 + a0·n| < 2⁵³ and |3·n + a0| < 2⁵³
                                       first 0, 2, 7, 15, 26, 40, 57, 77, 100, 126, 155, 187
                                       last  3·n·(n − 1)/2 + a0·n at n = max(0, trunc((12 − a0) / 3)), if a0 is a safe integer and |3·n·(n − 1)/2 + a0·n| < 2⁵³ for n up to max(0, trunc((12 − a0) / 3)) and a0 + 3·max(0, trunc((12 − a0) / 3)) is a safe integer
                 17 acc    polynomial  3·n·(n − 1)/2 + (a0 + 3)·n + a0, if a0 is a safe integer, while |3·n·(n − 1)/2 + a0·n| < 2⁵³ and |3·n + a0| < 2⁵³ and |3·n·(n − 1)/2 + (a0 + 3)·n + a0| < 2⁵³
                                       first 2, 7, 15, 26, 40, 57, 77, 100, 126, 155, 187, 222
                 23 acc    linear      3·n + a0 + 3, if a0 is a safe integer, while |3·n + a0 + 3| < 2⁵³
                                       first 5, 8, 11, 14, 17, 20, 23, 26, 29, 32, 35, 38
                                       range a0 + 3 to a0 + 3·trunc((12 − a0) / 3), if a0 is a safe integer and a0 + 3 is a safe integer and a0 + 3·trunc((12 − a0) / 3) is a safe integer
        "#]],
    );
}

#[test]
fn each_step_says_what_it_found() {
    let function = parse(SUM);
    let trace = record(&function, &BuildOptions::default());
    let viewer = LoopsViewer::new(&function, &trace, &[]);
    let offsets = viewer.timeline().offsets.into_iter().enumerate();
    let steps = offsets.map(|(index, at)| format!("{at:>2} {}\n", viewer.step(index).sentence));
    expect![[r#"
         5 The analysis enters the loop at offset 5; n counts its iterations from 0.
         5 Tarjan's search closes a component of 2 nodes: r1 (n17 Phi) depends on its own earlier value.
         5 r1 (n17 Phi) gains the same amount in each iteration, so it is linear: 3·n + a0.
        20 n44 JSAdd is its phi's next value, so it is linear: 3·n + a0 + 3.
         5 Tarjan's search closes a component of 2 nodes: r0 (n16 Phi) depends on its own earlier value.
         5 r0 (n16 Phi) gains a linear amount in each iteration, so it is polynomial: 3·n·(n − 1)/2 + a0·n.
        14 n37 JSAdd is its phi's next value, so it is polynomial: 3·n·(n − 1)/2 + (a0 + 3)·n + a0.
         5 n19 NumberConstant is computed outside the loop, so it is invariant: 10.
         7 n24 JSLessThan is unknown: the comparison at offset 7 has no closed form for such operands.
        24 Its exit test gives the loop at offset 5 a trip count of max(0, trunc((12 − a0) / 3)), if a0 is a safe integer.
        30 The analysis is done: it found closed forms for 5 of 6 values, and the trip count.
    "#]].assert_eq(&steps.collect::<String>());
}

#[test]
fn speculative_operators_give_the_same_results() {
    let function = parse(SUM);
    let generic = variables(&function, &BuildOptions::default());
    for hint in [Hint::SignedSmall, Hint::Number, Hint::NumberOrOddball] {
        let hints = function.code.iter().map(|at| (at.offset, hint)).collect();
        let options = BuildOptions { hints, ..BuildOptions::default() };
        let graph = record(&function, &options).nest.graph;
        assert!(graph.nodes.iter().any(|node| node.operator.name().starts_with("Speculative")));
        assert_eq!(variables(&function, &options), generic);
    }
}

#[test]
fn a_path_that_never_ran_becomes_a_condition() {
    let function = parse(
        "LdaZero\nStar r0\ntop:\nLdar a0\nJumpIfToBooleanFalse on\n\
         Ldar r0\nMulSmi [2], [0]\nStar r0\non:\nLdar r0\nInc [1]\nStar r0\nJumpLoop top",
    );
    let rare = function.code.iter().find(|at| at.opcode() == Opcode::MulSmi).unwrap().offset;
    let options =
        BuildOptions { hints: [(rare, Hint::NeverRan)].into(), ..BuildOptions::default() };
    assert_eq!(
        variables(&function, &options),
        ["r0: n, if the code that has never run is not reached, while |n| < 2⁵³"]
    );
    let view = LoopsViewer::new(&function, &record(&function, &options), &[]).view();
    assert!(view.loops[0].values.iter().all(|value| value.first.is_none()));
}

#[test]
fn an_osr_graph_starts_from_the_frame() {
    let function = parse(SUM);
    let options = BuildOptions { osr: back_edges(&function).next(), ..BuildOptions::default() };
    assert_eq!(
        variables(&function, &options)[0],
        "r1: 3·n + r1@entry, if r1@entry is a safe integer, while |3·n + r1@entry| < 2⁵³"
    );
}

#[test]
fn only_a_key_that_is_undefined_counts_as_deleted() {
    let counter = |skip: &str| {
        let function = parse(&format!(
            "LdaZero\nStar r5\nForInEnumerate a0\nForInPrepare r1-r3\nLdaZero\nStar r4\ntop:\n\
             JumpIfForInDone done, r4, r3\nForInNext a0, r4, r1-r2\n{skip} next\n\
             Ldar r5\nInc\nStar r5\nnext:\nForInStep r4\nJumpLoop top\ndone:\nLdar r5\nReturn"
        ));
        let found = variables(&function, &BuildOptions::default());
        found.into_iter().find(|text| text.starts_with("r5")).unwrap_or_default()
    };
    assert!(counter("JumpIfUndefined").contains("no key is deleted"));
    for skip in ["JumpIfNull", "Star r6\nLdar a1\nTestReferenceEqual r6\nJumpIfTrue"] {
        assert!(!counter(skip).starts_with("r5: n"), "{}", counter(skip));
    }
}

#[test]
fn a_result_is_named_by_where_it_was_left_even_if_a_phi_takes_it() {
    let function = parse(
        "Ldar a0\nJumpIfNull other\nCallUndefinedReceiver0 a1\nJump join\nother:\n\
         CallUndefinedReceiver0 a2\njoin:\nStar r0\ntop:\nLdar r0\nInc\nStar r0\nJumpLoop top",
    );
    let start = &variables(&function, &BuildOptions::default())[0];
    assert!(start.contains("acc@4") && !start.contains("r0@4"), "{start}");
}

#[test]
fn a_folded_string_is_written_as_any_other() {
    let written = |constant: &str| {
        let text = format!(
            "LdaConstant {constant}\nStar r0\ntop:\nLdar r0\nInc\nLdaZero\nStar r0\nJumpLoop top"
        );
        variables(&parse(&text), &BuildOptions::default())
    };
    assert!(written("<String[2]: #ab>")[0].contains("\"ab\""));
    assert_eq!(written("<String[2]: \"ab\">"), written("<String[2]: #ab>"));
}

/// Its trip count, or why it has none.
fn trips(function: &Function) -> String {
    let trace = record(function, &BuildOptions::default());
    let found = LoopsViewer::new(function, &trace, &[]).view().loops.remove(0);
    found.trips.map(|trips| trips.text()).or(found.obstacle).expect("one or the other")
}

fn variable(name: &str, home: Home) -> Variable {
    Variable { name: name.into(), home, declared_at: 0, scope: 0..0 }
}

#[test]
fn a_compiled_function_needs_no_guess_about_new_target() {
    // `for (let i = r0 ? 1 : 4; i < 9; i++);`
    let mut function = parse(
        "Ldar r0\nJumpIfToBooleanFalse plain\nLdaSmi [1]\nJump join\nplain:\nLdaSmi [4]\njoin:\n\
         Star r1\ntop:\nLdaSmi [9]\nTestLessThan r1\nJumpIfFalse done\nLdar r1\nInc\nStar r1\n\
         JumpLoop top\ndone:\nReturn",
    );
    assert_eq!(trips(&function), "5, if r0 is undefined (it may be new.target)");
    function.facts = Some(Facts::default().into());
    assert_eq!(trips(&function), "5");
    let facts = Facts { new_target: Some(Register::local(0)), ..Facts::default() };
    function.facts = Some(facts.into());
    assert_eq!(trips(&function), "9 − (new.target ? 1 : 4)");
}

#[test]
fn a_reason_names_the_variables_of_a_compiled_function() {
    let looping = |body: &str| {
        let mut function = parse(&format!(
            "LdaZero\nStar r0\ntop:\nLdaCurrentContextSlot [2]\nTestLessThan r0\nJumpIfFalse done\n\
             {body}\nStar r0\nJumpLoop top\ndone:\nReturn"
        ));
        let variables = vec![
            variable("limit", Home::ContextSlot(2)),
            variable("index", Home::Register(Register::local(0))),
        ];
        function.facts = Some(Facts { variables, ..Facts::default() }.into());
        function.code[2].origin.variable = Some(0);
        trips(&function)
    };
    assert_eq!(looping("StaCurrentContextSlot [2]\nLdar r0\nInc"), "the loop assigns limit");
    assert!(looping("Ldar r0\nMulSmi [2]\nInc").starts_with("the way that index changes"));
}

#[test]
fn a_counter_may_live_in_the_accumulator() {
    let function = parse("LdaZero\ntop:\nInc\nJumpLoop top");
    assert_eq!(variables(&function, &BuildOptions::default()), ["acc: n, while |n| < 2⁵³"]);
}

fn back_edges(function: &Function) -> impl Iterator<Item = Offset> {
    function.code.iter().filter(|at| at.opcode() == Opcode::JumpLoop).map(|at| at.offset)
}

#[test]
fn every_step_of_a_random_program_can_be_shown() {
    let (mut loops, mut known) = (0, 0);
    for seed in 0..300 {
        let function = programs::generate(seed, 80);
        for osr in [None, back_edges(&function).next()] {
            let options = BuildOptions { osr, ..BuildOptions::default() };
            let Ok(trace) = LoopTrace::record(&function, &Analysis::new(&function), &options)
            else {
                continue;
            };
            let viewer = LoopsViewer::new(&function, &trace, &[]);
            assert_eq!(viewer.timeline().lines.len(), trace.step_count());
            for found in viewer.view().loops {
                for value in found.values {
                    assert!(viewer.step(value.step).sentence.contains(&value.formula));
                    known += usize::from(value.class != LoopClass::Unknown);
                }
                loops += 1;
            }
        }
    }
    assert!(loops > 300 && known > 1000, "{loops} loops, {known} known values");
}

#[test]
fn an_argument_is_a_parameter_and_a_number_or_boolean() {
    let value =
        |text: &str| text.parse::<Argument>().map(|it| it.value).map_err(|it| it.to_string());
    assert_eq!(value("a1=-7"), Ok(Value::Integer(-7)));
    assert_eq!(value("a1 = 0xff"), Ok(Value::Integer(255)));
    assert_eq!(value("a0=True"), Ok(Value::Boolean(true)));
    assert_eq!(value("a0=-0"), Ok(Value::Double((-0.0_f64).to_bits())));
    assert_eq!(value("a0=Infinity"), Ok(Value::Double(f64::INFINITY.to_bits())));
    assert_eq!(value("a0=ten"), Err("`ten` is not a number, true or false".to_owned()));
    for text in ["r0=1", "<this>=1", "a1", "=1"] {
        assert!(value(text).unwrap_err().contains("as a1=10 does"));
    }
}
