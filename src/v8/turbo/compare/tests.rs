use serde_json::Value;

use super::Comparison;
use crate::builder::BuildOptions;
use crate::builder::tests::captured::{Capture, captures};
use crate::builder::tests::{parse, verified};
use crate::graph::{Graph, Operator};
use crate::v8::turbo::{Trace, TraceError};
use crate::view::export::turbolizer::write;

pub fn compare(graph: &Graph, file: &str) -> Result<Comparison, TraceError> {
    super::compare(graph, Trace::open(file.to_owned(), &mut |_| ())?.builder_graph()?)
}

fn sum() -> Capture {
    captures().into_iter().find(|capture| capture.function.name == "sum").unwrap()
}

#[test]
fn the_earliest_node_that_differs_is_named() {
    let sum = sum();
    let graph = verified(&sum.function, &sum.options);
    let changed =
        sum.turbo_file.replace("JSMultiply", "JSDivide").replace("JSIncrement", "JSDecrement");
    let difference = compare(&graph, &changed).unwrap().difference.unwrap();
    assert_eq!(graph.nodes[difference.node].operator, Operator::JSMultiply);
    assert!(difference.reason.contains("is JSDivide"), "{}", difference.reason);
}

#[test]
fn swapped_inputs_are_a_difference() {
    let sum = sum();
    let mut graph = verified(&sum.function, &sum.options);
    let add = graph.nodes.position(|node| node.operator == Operator::JSAdd).unwrap();
    graph.nodes[add].inputs.swap(0, 1);
    assert!(compare(&graph, &sum.turbo_file).unwrap().difference.is_some());
}

#[test]
fn only_the_first_phase_needs_to_be_whole() {
    let sum = sum();
    let graph = verified(&sum.function, &sum.options);
    let cut = |end| {
        compare(&graph, &sum.turbo_file[..end])
            .map(|found| found.difference.is_none())
            .map_err(|error| error.to_string())
    };
    assert_eq!(cut(sum.turbo_file.len() - 2), Ok(true));
    assert!(cut(500).unwrap_err().contains("cut off"));
    assert!(cut(5).unwrap_err().contains("not a turbo trace"));
}

#[test]
fn an_export_reads_back_and_names_each_nodes_bytecode() {
    let function = parse("Ldar a0\nAddSmi [1], [0]\nReturn");
    let graph = verified(&function, &BuildOptions::default());
    let text = write(&function, &graph);
    assert!(compare(&graph, &text).unwrap().difference.is_none());

    let file: Value = serde_json::from_str(&text).unwrap();
    let nodes = file["phases"][0]["data"]["nodes"].as_array().unwrap();
    let add = nodes.iter().find(|node| node["opcode"] == "JSAdd").unwrap();
    assert_eq!(add["origin"]["bytecodePosition"], 2);
    assert_eq!(add["opinfo"], "3 v 1 eff 1 ctrl in, 1 v 1 eff 2 ctrl out");
    assert_eq!(
        file["bytecodeSources"]["-1"]["bytecodeSource"]["data"][1]["disassembly"],
        "AddSmi [1], [0]"
    );
}

#[test]
fn missing_feedback_shows_at_the_first_operation_and_not_at_end() {
    let mut cold = captures().into_iter().find(|found| found.function.name == "neverRan").unwrap();
    cold.function.feedback = None;
    let graph = verified(&cold.function, &cold.options);
    let difference = compare(&graph, &cold.turbo_file).unwrap().difference.unwrap();
    let first_operation = graph.nodes.position(|node| node.operator == Operator::JSBitwiseAnd);
    assert_eq!(Some(difference.node), first_operation);
    assert!(difference.reason.ends_with("is SpeculativeNumberBitwiseAnd[SignedSmall]"));
}
