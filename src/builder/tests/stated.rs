//! What the user can state, and control flow that only a hand-written listing has.

use super::{parse, verified};
use crate::analysis::Analysis;
use crate::builder::{BuildOptions, build};
use crate::bytecode::{FORMS, Flow, Hint, Offset, Opcode, OperandKind, Register};
use crate::graph::Graph;

fn titles(graph: &Graph) -> Vec<String> {
    let reachable = graph.reachable();
    graph.nodes.indices().filter(|&id| reachable[id]).map(|id| graph.title(id)).collect()
}

fn count(text: &str, options: &BuildOptions, title: &str) -> usize {
    titles(&verified(&parse(text), options)).iter().filter(|found| found.starts_with(title)).count()
}

#[test]
fn new_target_is_a_parameter_only_when_stated() {
    let text = "Ldar r0\nReturn";
    let stated = BuildOptions { new_target: Some(Register::local(0)), ..BuildOptions::default() };
    let title = "Parameter[1, debug name: %new.target]";
    assert_eq!((count(text, &BuildOptions::default(), title), count(text, &stated, title)), (0, 1));
}

#[test]
fn a_lookup_checks_extensions_only_when_stated() {
    let text = "LdaLookupGlobalSlot [0], [0], [1]\nReturn";
    let stated = BuildOptions { extended_contexts: Some(true), ..BuildOptions::default() };
    let title = "JSCallRuntime[LoadLookupSlot, 1]";
    assert_eq!((count(text, &BuildOptions::default(), title), count(text, &stated, title)), (0, 1));
}

#[test]
fn a_chosen_hint_lowers_its_own_instruction() {
    let text = "Ldar a0\nAddSmi [1], [0]\nAddSmi [2], [1]\nReturn";
    let with =
        |hint| BuildOptions { hints: [(Offset::new(2), hint)].into(), ..BuildOptions::default() };
    assert_eq!(count(text, &with(Hint::Number), "SpeculativeNumberAdd[Number]"), 1);
    assert_eq!(count(text, &with(Hint::Number), "JSAdd"), 1);
    assert_eq!(count(text, &with(Hint::NeverRan), "Deoptimize"), 1);
    assert_eq!(count(text, &with(Hint::NeverRan), "Return"), 0);
}

#[test]
fn an_accumulator_carried_around_a_loop_gets_a_phi() {
    let text = "LdaZero\ntop:\nInc [0]\nJumpIfToBooleanTrue out\nJumpLoop top\nout:\nReturn";
    let graph = verified(&parse(text), &BuildOptions::default());
    let increment = graph.nodes.indices().find(|&id| graph.opcode(id) == "JSIncrement").unwrap();
    let phi = graph[increment].values()[0];
    assert_eq!(
        graph[phi].values().iter().map(|&id| graph.label(id)).collect::<Vec<_>>(),
        ["0", "JSIncrement"]
    );
}

#[test]
fn options_that_do_not_fit_are_named() {
    let function = parse("top:\nLdar r0\nJumpLoop top");
    let error = |options| {
        build(&function, &Analysis::new(&function), &options, &mut |_| ()).unwrap_err().to_string()
    };
    assert_eq!(
        error(BuildOptions { osr: Some(Offset::new(0)), ..BuildOptions::default() }),
        "there is no JumpLoop at offset 0; choose from 2"
    );
    assert!(
        error(BuildOptions { new_target: Some(Register::local(7)), ..BuildOptions::default() })
            .contains("r7")
    );
}

/// The titles are those of a module's function on V8 11.3 to 13.6.
#[test]
fn module_variables_go_through_the_contexts_extension() {
    let text = "LdaModuleVariable [-1], [0]\nStaModuleVariable [2], [1]\nReturn";
    let mut found = titles(&verified(&parse(text), &BuildOptions::default()));
    found.retain(|title| title.starts_with("JSLoad") || title.starts_with("JSStore"));
    let load = ["JSLoadContext[0, 2, 1]", "JSLoadModule[-1]"];
    assert_eq!(found, [load, ["JSLoadContext[1, 2, 1]", "JSStoreModule[2]"]].concat());
}

#[test]
fn every_form_of_every_bytecode_builds_a_valid_graph() {
    for form in FORMS.iter().filter(|form| form.opcode.flow() == Flow::Next) {
        let operands = form.operands.iter().map(|kind| match kind {
            OperandKind::Reg | OperandKind::RegOut | OperandKind::RegInOut => "r0",
            OperandKind::List | OperandKind::ListOut | OperandKind::Pair | OperandKind::PairOut => {
                "r0-r1"
            }
            OperandKind::TripleOut => "r0-r2",
            OperandKind::Flag8 | OperandKind::Flag16 => "#1",
            OperandKind::Runtime | OperandKind::Intrinsic | OperandKind::NativeSlot => "[Name]",
            OperandKind::Embedded => "EmbeddedFeedback[0x0]",
            _ => "[1]",
        });
        let line = format!("{} {}", form.mnemonic, operands.collect::<Vec<_>>().join(", "));
        if form.opcode != Opcode::SuspendGenerator {
            let text = format!(
                ".v8 {}\n.try a, b, c, r3\na:\n{line}\nb:\nReturn\nc:\nReThrow",
                form.newest
            );
            let function = crate::listing::read(&text, None)
                .unwrap_or_else(|error| panic!("{line}: {error:?}"))
                .function;
            assert_eq!(function.code.raw[0].opcode(), form.opcode, "{line}");
            verified(&function, &BuildOptions::default());
        }
    }
}

#[test]
fn embedded_feedback_is_used_when_named_and_never_means_never_ran() {
    let nodes = |operand: &str, title| {
        let text = format!("TestLessThan a0, EmbeddedFeedback[{operand}]\nReturn");
        count(&text, &BuildOptions::default(), title)
    };
    assert_eq!(nodes("SignedSmall", "SpeculativeNumberLessThan[SignedSmall]"), 1);
    assert_eq!((nodes("0x0", "JSLessThan"), nodes("None", "JSLessThan")), (1, 1));
}
