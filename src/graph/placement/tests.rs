//! Placement against the definitions, worked out the slow way.

use std::sync::LazyLock;

use expect_test::expect;

use super::*;
use crate::builder::BuildOptions;
use crate::builder::tests::{captured::captures, parse, verified};
use crate::graph::Family;
use crate::testing::programs::generate_rich;

/// Real functions, OSR entries among them, and generated ones.
pub fn graphs() -> &'static [Graph] {
    static GRAPHS: LazyLock<Vec<Graph>> = LazyLock::new(|| {
        let real = captures().into_iter().map(|at| verified(&at.function, &at.options));
        let generated = (0..40).map(|seed| generate_rich(seed, 90));
        real.chain(generated.map(|function| verified(&function, &BuildOptions::default())))
            .collect()
    });
    &GRAPHS
}

/// The blocks that `from` leads to by `next`, never passing `avoided`.
fn reached(
    placement: &Placement,
    from: &[BlockId],
    avoided: BlockId,
    next: fn(&Block) -> &[BlockId],
) -> IndexVec<BlockId, bool> {
    let mut seen = index_vec![false; placement.blocks.len()];
    let mut pending = from.to_vec();
    while let Some(block) = pending.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            pending.extend(next(&placement.blocks[block]));
        }
    }
    seen
}

#[test]
fn a_block_dominates_those_that_cannot_be_reached_without_it() {
    for graph in graphs() {
        let placement = Placement::new(graph);
        let entered = |block: &BlockId| !placement.blocks[*block].predecessors.is_empty();
        for dominator in placement.blocks.indices() {
            let others = reached(&placement, &[BlockId::new(0)], dominator, |at| &at.successors);
            for block in placement.blocks.indices().filter(entered) {
                assert_eq!(placement.dominates(dominator, block), !others[block]);
            }
        }
    }
}

#[test]
fn a_loop_is_what_reaches_its_back_edges() {
    let mut deepest = 0;
    for graph in graphs() {
        let placement = Placement::new(graph);
        for natural in &placement.loops {
            let header = natural.header();
            let latches = &placement.blocks[header].predecessors[1..];
            let body = reached(&placement, latches, header, |at| &at.predecessors);
            for block in placement.blocks.indices() {
                assert_eq!(natural.contains(block), body[block] || block == header);
            }
            deepest = deepest.max(natural.depth);
        }
        for (id, block) in placement.blocks.iter_enumerated() {
            let around =
                || placement.loops.indices().filter(|&at| placement.loops[at].contains(id));
            assert_eq!(block.innermost_loop, around().next_back());
            let depth = block.innermost_loop.map_or(0, |at| placement.loops[at].depth);
            assert_eq!(depth as usize, around().count());
        }
    }
    assert!(deepest >= 3);
}

#[test]
fn only_back_edges_go_against_the_order() {
    for graph in graphs() {
        let placement = Placement::new(graph);
        let mut position = graph.nodes.iter().map(|_| 0).collect::<IndexVec<NodeId, _>>();
        placement.order().iter().enumerate().for_each(|(index, &id)| position[id] = index);
        for (id, node) in graph.nodes.iter_enumerated() {
            let is_phi = matches!(node.operator, Operator::Phi | Operator::EffectPhi);
            let join = if is_phi { &graph[node.controls()[0]] } else { node };
            let forward = if join.operator == Operator::Loop { 1 } else { node.inputs.len() };
            for &input in &node.inputs[..forward] {
                assert!(position[input] < position[id], "{input} of {id}");
            }
            assert!(placement.nodes(placement.block_of(id)).contains(&id));
        }
    }
}

fn outline(listing: &str) -> String {
    let graph = verified(&parse(listing), &BuildOptions::default());
    let placement = Placement::new(&graph);
    let lines = placement.blocks.iter_enumerated().map(|(id, block)| {
        let nodes = placement.nodes(id).iter().map(|&node| graph[node].operator);
        let plain =
            |operator: &Operator| !matches!(operator.family(), Family::Leaf | Family::State);
        let nodes: Vec<_> = nodes.filter(plain).map(Operator::name).collect();
        let depth = block.innermost_loop.map_or(0, |at| placement.loops[at].depth);
        format!("{id} depth {depth} to {:?}: {}\n", block.successors, nodes.join(" "))
    });
    lines.collect()
}

#[test]
fn a_test_of_a_parameter_floats_out_of_its_loop() {
    expect![[r#"
        B0 depth 0 to [B1]: Start JSStackCheck ToBoolean
        B1 depth 1 to [B3, B2]: Loop EffectPhi Phi Terminate Branch
        B2 depth 1 to [B1]: IfTrue JSStackCheck
        B3 depth 0 to [B4]: IfFalse LoopExit LoopExitEffect LoopExitValue Merge Return
        B4 depth 0 to []: End
    "#]]
    .assert_eq(&outline("top:\nLdar a0\nJumpIfToBooleanFalse done\nJumpLoop top\ndone:\nReturn"));
}

#[test]
fn a_loop_that_never_repeats_is_no_loop() {
    expect![[r#"
        B0 depth 0 to [B1]: Start JSStackCheck
        B1 depth 0 to [B2]: Loop EffectPhi Phi Terminate LoopExit LoopExitEffect LoopExitValue Return
        B2 depth 0 to []: End
    "#]].assert_eq(&outline("top:\nLdar a0\nReturn\nJumpLoop top"));
}

#[test]
fn nothing_leads_to_the_end_of_an_endless_loop() {
    expect![[r#"
        B0 depth 0 to [B1]: Start JSStackCheck
        B1 depth 1 to [B1]: Loop EffectPhi Phi Terminate JSStackCheck
        B2 depth 0 to []: End
    "#]]
    .assert_eq(&outline("top:\nJumpLoop top"));
}
