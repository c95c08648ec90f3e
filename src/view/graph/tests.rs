use super::GraphViewer;
use crate::analysis::Analysis;
use crate::builder::tests::captured::captures;
use crate::graph::Operator;
use crate::trace::graph::GraphTrace;

#[test]
fn no_step_shows_an_edge_to_a_node_that_is_not_there_yet() {
    for capture in captures() {
        let (function, analysis) = (&capture.function, Analysis::new(&capture.function));
        let trace = GraphTrace::record(function, &analysis, &capture.options).unwrap();
        for (id, node) in trace.graph.nodes.iter_enumerated() {
            for (index, &input) in node.inputs.iter().enumerate() {
                assert!(
                    trace.node_step(input) <= trace.edge_step(id, index),
                    "{}: {id}",
                    capture.id
                );
            }
        }
        assert!((0..trace.step_count()).all(|step| {
            GraphViewer::new(function, &analysis, &trace).step(step).sentence.ends_with('.')
        }));
    }
}

#[test]
fn a_loop_phi_gets_its_second_input_at_the_back_edge() {
    let sum = captures().into_iter().find(|capture| capture.function.name == "sum").unwrap();
    let analysis = Analysis::new(&sum.function);
    let trace = GraphTrace::record(&sum.function, &analysis, &sum.options).unwrap();
    let phi = trace.graph.nodes.rposition(|node| node.operator == Operator::Phi).unwrap();
    let viewer = GraphViewer::new(&sum.function, &analysis, &trace);
    let sentence = |index| viewer.step(trace.edge_step(phi, index)).sentence;
    assert!(sentence(0).contains("it assigns r0 and r1, which are live"), "{}", sentence(0));
    assert!(sentence(1).starts_with("JumpLoop"), "{}", sentence(1));

    for id in trace.graph.nodes.indices() {
        assert_eq!(viewer.find(&viewer.key(id)), Some(id));
    }
    assert_eq!(viewer.key(phi), "Phi@4.2");
}
