//! What must hold of every drawing, on real and generated functions.

use super::*;
use crate::analysis::Analysis;
use crate::builder::BuildOptions;
use crate::builder::tests::captured::{Capture, captures};
use crate::builder::tests::{parse, verified};
use crate::bytecode::Register;
use crate::graph::placement::Placement;
use crate::graph::placement::tests::graphs;
use crate::graph::{Graph, Operator, saved_registers};
use crate::trace::graph::GraphTrace;
use crate::view::graph::{GraphStep, GraphViewer};
use crate::view::names::Names;

pub const ALL: EdgeKinds =
    EdgeKinds { value: true, context: true, frame_state: true, effect: true, control: true };
const USUAL: EdgeKinds = EdgeKinds { context: false, frame_state: false, ..ALL };

/// The function is only a source of names, so any that is long enough will do.
fn diagram_of(graph: &Graph) -> Diagram {
    let mut function = parse("Return");
    let count = graph.nodes.iter().filter_map(|node| node.origin).max().map_or(0, |at| at.index());
    function.code.resize(count + 1, function.code[0].clone());
    crate::view::graph::diagram(&function, graph, &Names::default())
}

fn check(projections: &[GraphProjection], property: impl Fn(&Graph, &Diagram, &Drawing)) {
    for graph in graphs() {
        let layout = diagram_of(graph);
        for &projection in projections {
            property(graph, &layout, &layout.draw(projection));
        }
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

fn contains(outer: Rect, inner: Rect) -> bool {
    let across = outer.x <= inner.x && inner.right() <= outer.right();
    across && outer.y <= inner.y && inner.bottom() <= outer.bottom()
}

pub fn assert_apart(name: &str, mut rects: Vec<Rect>) {
    rects.sort_by_key(|rect| rect.y);
    for (index, &a) in rects.iter().enumerate() {
        for &b in rects[index + 1..].iter().take_while(|b| b.y < a.bottom()) {
            assert!(!overlap(a, b), "{name}: {a:?} overlaps {b:?}");
        }
    }
}

/// The stretches of a route, as rectangles with no width or no height.
fn stretches(points: &[Point]) -> impl Iterator<Item = Rect> {
    points.windows(2).map(|ends| {
        let (a, b) = (ends[0], ends[1]);
        assert!(a.x == b.x || a.y == b.y, "{a:?} to {b:?} is slanted");
        let (width, height) = ((a.x - b.x).abs(), (a.y - b.y).abs());
        Rect { x: a.x.min(b.x), y: a.y.min(b.y), width, height }
    })
}

#[test]
fn no_boxes_overlap_or_leave_the_page() {
    let around = GraphProjection::Neighbourhood { edges: ALL, centre: 0, radius: 3 };
    let views =
        [GraphProjection::Blocks, GraphProjection::Sea(ALL), GraphProjection::Sea(USUAL), around];
    check(&views, |graph, _, drawing| {
        let page = Rect { x: 0, y: 0, width: drawing.width, height: drawing.height };
        let boxes: Vec<Rect> = drawing.boxes.iter().flatten().copied().collect();
        assert!(boxes.iter().all(|&rect| contains(page, rect)));
        assert_apart(&graph.function_name, boxes);
        assert_apart(&graph.function_name, drawing.blocks.iter().map(|frame| frame.rect).collect());
    });
}

#[test]
fn no_control_edge_between_blocks_runs_through_a_box() {
    check(&[GraphProjection::Blocks, GraphProjection::Sea(USUAL)], |graph, _, drawing| {
        let blocks = drawing.blocks.iter().map(|frame| frame.rect);
        let boxes: Vec<Rect> = blocks.chain(drawing.boxes.iter().flatten().copied()).collect();
        for edge in drawing.edges.iter().filter(|edge| edge.shape == Shape::Route) {
            for stretch in stretches(drawing.points_of(edge)) {
                let hit = boxes.iter().find(|&&rect| overlap(stretch, rect));
                assert_eq!(hit, None, "{}: into {}", graph.function_name, edge.user);
            }
        }
    });
}

#[test]
fn no_curve_runs_behind_a_box_or_off_the_page() {
    check(&[GraphProjection::Sea(USUAL), GraphProjection::Sea(ALL)], |graph, _, drawing| {
        let mut boxes: Vec<Rect> = drawing.boxes.iter().flatten().copied().collect();
        boxes.sort_by_key(|rect| rect.y);
        for edge in drawing.edges.iter().filter(|edge| edge.shape != Shape::Route) {
            // A Bézier curve lies within the bounds of its four points.
            for piece in drawing.points_of(edge).windows(4).step_by(3) {
                let bounds = bounds_of(piece);
                let first = boxes.partition_point(|rect| rect.bottom() <= bounds.y);
                let mut level = boxes[first..].iter().take_while(|rect| rect.y < bounds.bottom());
                let hit = level.find(|&&rect| overlap(bounds, rect));
                assert_eq!(hit, None, "{}: {piece:?} into {}", graph.function_name, edge.user);
                assert!(bounds.x >= 0 && bounds.right() <= drawing.width);
            }
        }
    });
}

fn bounds_of(points: &[Point]) -> Rect {
    let range = |along: fn(&Point) -> i32| {
        let all = || points.iter().map(along);
        (all().min().unwrap(), all().max().unwrap())
    };
    let ((x, right), (y, bottom)) = (range(|point| point.x), range(|point| point.y));
    Rect { x, y, width: right - x, height: bottom - y }
}

#[test]
fn blocks_has_a_row_for_each_node_and_an_edge_for_each_predecessor() {
    check(&[GraphProjection::Blocks], |graph, layout, drawing| {
        for (id, node) in layout.nodes.iter_enumerated() {
            let block = drawing.blocks[layout.homes[id].index()].rect;
            assert_eq!(
                drawing.boxes[id].is_some_and(|row| contains(block, row)),
                !node.is_folded()
            );
        }
        let blocks = &layout.blocks;
        assert_eq!(
            drawing.edges.len(),
            blocks.iter().map(|at| at.predecessors.len()).sum::<usize>()
        );
        for edge in &drawing.edges {
            let frame = |node: NodeId| drawing.blocks[layout.homes[node].index()].rect;
            let input = graph[edge.user].inputs[edge.index as usize];
            assert_joins(drawing, edge, frame(input), frame(edge.user));
        }
    });
}

#[test]
fn the_full_sea_has_every_node_and_every_edge_once() {
    check(&[GraphProjection::Sea(ALL)], |graph, _, drawing| {
        let mut drawn: Vec<_> = drawing.edges.iter().map(|edge| (edge.user, edge.index)).collect();
        drawn.sort();
        let all = graph.nodes.iter_enumerated();
        let all = all.flat_map(|(id, node)| (0..node.inputs.len() as u32).map(move |at| (id, at)));
        assert_eq!(drawn, all.collect::<Vec<_>>());
        assert!(drawing.boxes.iter().all(Option::is_some));
        for edge in &drawing.edges {
            let input = graph[edge.user].inputs[edge.index as usize];
            let [source, target] = [input, edge.user].map(|node| drawing.boxes[node].unwrap());
            assert_joins(drawing, edge, source, target);
        }
    });
}

fn assert_joins(drawing: &Drawing, edge: &Edge, source: Rect, target: Rect) {
    let &[start, .., end] = drawing.points_of(edge) else { panic!("{edge:?} has no ends") };
    assert!(
        start.y == source.bottom() && (source.x..source.right()).contains(&start.x),
        "{edge:?}"
    );
    assert!(end.y == target.y && (target.x..target.right()).contains(&end.x), "{edge:?}");
}

#[test]
fn a_loop_frames_its_own_nodes_and_no_others() {
    check(&[GraphProjection::Blocks], |graph, layout, drawing| {
        for (natural, frame) in layout.loops.iter().zip(&drawing.loops) {
            for block in &drawing.blocks {
                let is_member = natural.contains(block.block);
                assert_eq!(contains(frame.rect, block.rect), is_member, "{}", graph.function_name);
                assert_eq!(overlap(frame.rect, block.rect), is_member, "{}", graph.function_name);
            }
        }
    });
}

#[test]
fn a_loop_has_its_exit_straight_below_it() {
    let listing =
        "top:\nLdar a0\nJumpIfFalse done\nLdar a1\nJumpIfTrue done\nJumpLoop top\ndone:\nReturn";
    let graph = verified(&parse(listing), &BuildOptions::default());
    let drawing = diagram_of(&graph).draw(GraphProjection::Blocks);
    let exit = graph.nodes.position(|node| node.operator == Operator::IfFalse).unwrap();
    let [exit, header] = [exit, drawing.loops[0].head].map(|node| drawing.boxes[node].unwrap());
    assert!(exit.y > drawing.loops[0].rect.bottom());
    assert_eq!(exit.x, header.x);
}

/// The builder's state just before it made a node, unless the step before ended another path.
fn before(
    capture: &Capture,
    analysis: &Analysis,
    trace: &GraphTrace,
    id: NodeId,
) -> Option<GraphStep> {
    let step = GraphViewer::new(&capture.function, analysis, trace).step(trace.node_step(id) - 1);
    (!step.path_ended).then_some(step)
}

#[test]
fn a_node_is_drawn_where_the_builder_was_when_it_made_it() {
    let mut floating = 0;
    for capture in captures() {
        let analysis = Analysis::new(&capture.function);
        let trace = GraphTrace::record(&capture.function, &analysis, &capture.options).unwrap();
        let Diagram { homes, uses, .. } = diagram_of(&trace.graph);
        let placement = Placement::new(&trace.graph);
        for (id, node) in trace.graph.nodes.iter_enumerated() {
            if matches!(node.operator, Operator::ToBoolean | Operator::BooleanNot)
                && !uses.of(id).is_empty()
                && let Some(before) = before(&capture, &analysis, &trace, id)
            {
                let control = NodeId::from_raw(before.control.node);
                assert_eq!(homes[id], placement.block_of(control), "{} {id}", capture.id);
                floating += usize::from(homes[id] != placement.block_of(id));
            }
        }
    }
    assert!(floating > 0);
}

#[test]
fn a_checkpoint_saves_the_environment_less_its_dead_registers() {
    let mut dead = 0;
    for capture in captures() {
        let (function, analysis) = (&capture.function, Analysis::new(&capture.function));
        let trace = GraphTrace::record(function, &analysis, &capture.options).unwrap();
        for (id, node) in trace.graph.nodes.iter_enumerated() {
            if node.operator != Operator::Checkpoint {
                continue;
            }
            let (state, origin) = (node.frame_state().unwrap(), node.origin.unwrap());
            let Some(before) = before(&capture, &analysis, &trace, id) else { continue };
            let expected = before.environment.iter().map(|binding| {
                let register = Register::named(&binding.register).unwrap();
                let is_tracked =
                    register.local_index().is_some() || register == Register::ACCUMULATOR;
                let is_dead = is_tracked && !analysis.liveness.live_in(origin).contains(register);
                dead += usize::from(is_dead);
                (register, (!is_dead).then(|| NodeId::from_raw(binding.node)))
            });
            let mut saved = saved_registers(&trace.graph, state);
            assert_eq!(saved.pop().unwrap().0, Register::CLOSURE);
            assert_eq!(saved, expected.collect::<Vec<_>>(), "{} {id}", capture.id);
        }
    }
    assert!(dead > 0);
}

#[test]
fn a_neighbourhood_has_inputs_above_and_uses_below() {
    let graph =
        verified(&parse("Ldar a0\nNegate\nToBooleanLogicalNot\nReturn"), &BuildOptions::default());
    let centre = graph.nodes.position(|node| node.operator == Operator::ToBoolean).unwrap();
    let rows = |radius| {
        let edges = EdgeKinds { effect: false, control: false, ..USUAL };
        let projection = GraphProjection::Neighbourhood { edges, centre: centre.raw(), radius };
        let drawing = diagram_of(&graph).draw(projection);
        let boxes = drawing.boxes.iter_enumerated();
        let mut shown: Vec<_> = boxes.filter_map(|(id, rect)| Some(((*rect)?.y, id))).collect();
        shown.sort();
        shown.iter().map(|&(_, id)| graph.opcode(id)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rows(1), "JSNegate ToBoolean BooleanNot");
    assert_eq!(rows(2), "Parameter HeapConstant JSNegate ToBoolean BooleanNot Return");
}

#[test]
fn the_calls_in_a_try_block_share_one_lane_to_their_handler() {
    let width = |calls: usize| {
        let body = "CallUndefinedReceiver0 a0\n".repeat(calls);
        let listing =
            format!(".try a, b, c, r0\nMov <context>, r0\na:\n{body}b:\nReturn\nc:\nReturn");
        let graph = verified(&parse(&listing), &BuildOptions::default());
        diagram_of(&graph).draw(GraphProjection::Blocks).width
    };
    // Only the longer ids make it any wider.
    assert!(width(1000) < width(30) + 200);
}
