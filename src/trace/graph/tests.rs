use super::GraphTrace;
use crate::analysis::Analysis;
use crate::builder::tests::captured::captures;
use crate::builder::{BuildOptions, Event, build};
use crate::graph::Operator;
use crate::testing::programs::generate_rich;

#[test]
fn any_step_shows_the_environment_that_the_builder_had() {
    for seed in 0..10 {
        let function = generate_rich(seed, 600);
        let (analysis, options) = (Analysis::new(&function), BuildOptions::default());
        let mut seen = Vec::new();
        let mut observe =
            |event: Event| {
                if let Event::Settled { environment: env, .. } = event {
                    seen.push(env.is_reachable().then(|| {
                        [env.values, &[env.context, env.effect, env.control][..]].concat()
                    }));
                }
            };
        build(&function, &analysis, &options, &mut observe).unwrap();
        let trace = GraphTrace::record(&function, &analysis, &options).unwrap();
        assert!(trace.history.snapshots.len() > 1);
        for (step, slots) in seen.into_iter().enumerate() {
            assert!(
                slots.is_none_or(|slots| slots == trace.history.slots_after(step)),
                "seed {seed}, step {step}"
            );
        }
    }
}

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
        assert!(
            (0..trace.step_count())
                .all(|step| trace.view(function, &analysis, step).sentence.ends_with('.'))
        );
    }
}

#[test]
fn a_loop_phi_gets_its_second_input_at_the_back_edge() {
    let sum = captures().into_iter().find(|capture| capture.function.name == "sum").unwrap();
    let analysis = Analysis::new(&sum.function);
    let trace = GraphTrace::record(&sum.function, &analysis, &sum.options).unwrap();
    let phi = trace.graph.nodes.rposition(|node| node.operator == Operator::Phi).unwrap();
    let sentence =
        |index| trace.view(&sum.function, &analysis, trace.edge_step(phi, index)).sentence;
    assert!(sentence(0).contains("it assigns r0 and r1, which are live"), "{}", sentence(0));
    assert!(sentence(1).starts_with("JumpLoop"), "{}", sentence(1));

    for id in trace.graph.nodes.indices() {
        assert_eq!(trace.find(&sum.function, &trace.key(&sum.function, id)), Some(id));
    }
    assert_eq!(trace.key(&sum.function, phi), "Phi@4.2");
}
