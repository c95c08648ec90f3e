use super::*;
use crate::layout::GraphProjection;
use crate::layout::tests::assert_apart;
use crate::v8::turbo::tests::{ALL_EDGES, RELEASES, addition, captured, open, phase};
use crate::v8::turbo::{PhaseId, Trace};

fn graphs(trace: &Trace) -> impl Iterator<Item = PhaseId> {
    trace.phases.indices().filter(|&id| trace.phases[id].is_graph())
}

#[test]
fn every_captured_graph_is_drawn_with_its_loops() {
    for release in RELEASES {
        for name in ["total", "awkward", "spin"] {
            let trace = captured(name, release);
            for id in graphs(&trace) {
                let graph = trace.graph(id).unwrap();
                let PhaseDiagram { diagram, nodes, .. } =
                    PhaseDiagram::new(graph, String::new()).unwrap();
                assert_eq!(nodes.len(), graph.live().count());
                assert_eq!(diagram.loops.len(), 1, "{name} {release} {}", trace.phases[id].name);
                let rows = diagram.draw(GraphProjection::Blocks).boxes;
                let sea = diagram.draw(GraphProjection::Sea(ALL_EDGES)).boxes;
                assert_apart(name, rows.iter().flatten().copied().collect());
                assert_apart(name, sea.iter().map(|rect| rect.unwrap()).collect());
                assert!(
                    diagram
                        .nodes
                        .iter()
                        .zip(rows)
                        .all(|(node, row)| node.is_folded() == row.is_none())
                );
            }
        }
    }
}

#[test]
fn every_captured_phase_has_a_purpose() {
    for trace in RELEASES
        .map(|release| captured("total", release))
        .iter()
        .chain([&captured("turbolev", "14.6")])
    {
        for phase in &trace.phases {
            assert!(purposes::purpose(&phase.name).is_some(), "{}", phase.name);
        }
    }
}

#[test]
fn labels_keep_what_tells_nodes_apart() {
    let trace = captured("total", "13.6");
    let details = |name| {
        let nodes = trace.graph(phase(&trace, name)).unwrap().nodes.iter();
        nodes.map(|node| format!("{} {}", node.opcode, labels::detail(node))).collect::<Vec<_>>()
    };
    let cases = [
        (
            "GraphBuilder",
            ["JSLoadNamed .length", "JSLoadGlobal price", "Parameter a0", "Parameter <this>"],
        ),
        (
            "TFInlining",
            ["LoadField .cents", "HeapConstant price", "NumberConstant 1", "FrameState @4"],
        ),
        ("BuildGraph", ["Constant price", "Constant 0", "Parameter a0", "WordBinop [Add, Word32]"]),
    ];
    for (name, expected) in cases {
        let details = details(name);
        expected
            .iter()
            .for_each(|it| assert!(details.contains(&it.to_string()), "{it} in {details:?}"));
    }
}

#[test]
fn a_node_tells_its_history() {
    let trace = captured("total", "13.6");
    let lowering = phase(&trace, "SimplifiedLowering");
    let (_, id) = trace.follow(PhaseId::new(0), addition(&trace), lowering);
    let node = PhaseNode::new(&trace, lowering, trace.graph(lowering).unwrap(), id);
    let history = &serde_json::to_value(node).unwrap()["history"];
    assert!(
        history[0]["text"]
            .as_str()
            .unwrap()
            .starts_with("Made in BytecodeGraphBuilder for the bytecode")
    );
    assert_eq!(history[1]["text"], "SimplifiedLowering changed it from");
    assert!(history[1]["link"]["label"].as_str().unwrap().contains("SpeculativeSmallIntegerAdd"));
}

#[test]
fn an_excerpt_shows_its_phase_as_the_whole_trace_does() {
    let whole = captured("total", "13.6");
    for id in whole.phases.indices() {
        let excerpt = open(whole.excerpt(id, usize::MAX).0);
        assert_eq!(excerpt.phases.len(), whole.phases.len());
        let shown = |trace: &Trace| match trace.graph(id) {
            Ok(graph) => format!("{graph:?} {:?}", trace.transition(id)),
            Err(_) => format!("{:?}", trace.lines(id).unwrap()),
        };
        assert_eq!(shown(&excerpt), shown(&whole), "{}", whole.phases[id].name);
    }
    let (names_only, holds_phase) = whole.excerpt(PhaseId::new(0), 1000);
    assert!(!holds_phase && open(names_only).phases.iter().all(|phase| phase.is_omitted));
}
