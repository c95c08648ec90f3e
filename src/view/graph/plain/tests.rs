//! The rows against the graph, and the block facts against their definitions.

use std::collections::BTreeSet;

use super::*;
use crate::analysis::Analysis;
use crate::builder::tests::captured::captures;
use crate::graph::placement::BlockId;
use crate::view::graph::{GraphStep, GraphViewer};

fn check(property: impl Fn(&Function, &GraphTrace, &Plain)) {
    for capture in captures() {
        let function = &capture.function;
        let trace =
            GraphTrace::record(function, &Analysis::new(function), &capture.options).unwrap();
        println!("{}", capture.id);
        property(function, &trace, &Plain::new(function, &trace, &Names::default()));
    }
}

/// The blocks that `from` leads to, itself included, without going on from one that `stops`.
fn reach(plain: &Plain, from: BlockId, stops: impl Fn(BlockId) -> bool) -> BTreeSet<BlockId> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(block) = pending.pop() {
        if seen.insert(block) && !stops(block) {
            pending.extend(&plain.diagram.blocks[block].successors);
        }
    }
    seen
}

/// For each block, those that no path from the entry reaches without passing through it.
fn dominated(plain: &Plain) -> IndexVec<BlockId, BTreeSet<BlockId>> {
    let all = reach(plain, BlockId::new(0), |_| false);
    let by = |block| {
        let around = reach(plain, BlockId::new(0), |it| it == block);
        all.iter().copied().filter(|it| *it == block || !around.contains(it)).collect()
    };
    plain.diagram.blocks.indices().map(by).collect()
}

fn rows_of(plain: &Plain, block: BlockId) -> impl Iterator<Item = NodeId> {
    plain.diagram.groups[block].residents.iter().copied().filter(|&id| plain.has_row(id))
}

#[test]
fn dominators_and_frontiers_meet_their_definitions() {
    check(|_, _, plain| {
        let (blocks, dominated) = (&plain.diagram.blocks, dominated(plain));
        let strictly = |a: BlockId, b: BlockId| a != b && dominated[a].contains(&b);
        for (id, found) in blocks.indices().zip(plain.dominance()) {
            let above = || blocks.indices().filter(|&it| strictly(it, id));
            let nearest = above().find(|&it| above().all(|other| !strictly(it, other)));
            assert_eq!(found.dominator, nearest.map(BlockId::raw), "{id}");

            let frontier = blocks.indices().filter(|&it| {
                let mut predecessors = blocks[it].predecessors.iter();
                predecessors.any(|from| dominated[id].contains(from)) && !strictly(id, it)
            });
            assert_eq!(found.frontier, frontier.map(BlockId::raw).collect::<Vec<_>>(), "{id}");
        }
    });
}

#[test]
fn the_sets_solve_the_dataflow_equations() {
    check(|_, trace, plain| {
        let (graph, blocks) = (&trace.graph, &plain.diagram.blocks);
        let empty: IndexVec<BlockId, BTreeSet<u32>> = index_vec![BTreeSet::new(); blocks.len()];
        let [mut uses, mut defs, mut live_in, mut live_out] = [(); 4].map(|()| empty.clone());
        let is_name = |id: &NodeId| !is_constant(graph[*id].operator);
        for block in blocks.indices() {
            for row in rows_of(plain, block) {
                let is_phi = graph[row].operator == Operator::Phi;
                for (index, value) in plain.operands(row).map(|it| it.node).enumerate() {
                    if graph[value].operator == Operator::Parameter {
                        defs[BlockId::new(0)].insert(value.raw());
                    }
                    if is_phi && is_name(&value) {
                        live_out[blocks[block].predecessors[index]].insert(value.raw());
                    } else if is_name(&value) && !defs[block].contains(&value.raw()) {
                        uses[block].insert(value.raw());
                    }
                }
                defs[block]
                    .extend((plain.rows[row][0].look == Look::Definition).then_some(row.raw()));
            }
        }
        let mut before = IndexVec::new();
        while before != live_in {
            before = live_in.clone();
            for block in blocks.indices().rev() {
                for &successor in &blocks[block].successors {
                    live_out[block] = &live_out[block] | &live_in[successor];
                }
                live_in[block] = &uses[block] | &(&live_out[block] - &defs[block]);
            }
        }
        assert!(live_in[BlockId::new(0)].is_empty(), "a name is read before it is defined");
        for (block, found) in blocks.indices().zip(plain.block_sets()) {
            let [uses, defs, live_in, live_out] = [&uses, &defs, &live_in, &live_out]
                .map(|sets| sets[block].iter().copied().collect::<Vec<_>>());
            assert_eq!(found, BlockSets { uses, defs, live_in, live_out }, "{block}");
        }
    });
}

#[test]
fn each_name_is_defined_once_and_each_operand_is_an_input() {
    check(|_, trace, plain| {
        let graph = &trace.graph;
        let mut names = BTreeSet::new();
        for (id, row) in plain.rows.iter_enumerated().filter(|(_, row)| !row.is_empty()) {
            assert!(row[0].look != Look::Definition || names.insert(&row[0].text), "{id}");
            let inside = |&it: &NodeId| {
                let inputs = graph[it].inputs.iter().map(|&input| plain.values[input]);
                inputs.into_iter().find(|&input| plain.folded_into[input] == Some(it))
            };
            let worded: Vec<_> = std::iter::successors(Some(id), inside).collect();
            let inputs = worded.iter().flat_map(|&it| &graph[it].inputs);
            let inputs: BTreeSet<_> = inputs.map(|&input| plain.values[input]).collect();
            let written: BTreeSet<_> = plain.operands(id).map(|piece| piece.node).collect();
            assert!(written.is_subset(&inputs), "{id}");
            assert!(written.iter().all(|&it| !plain.names[it].is_empty()), "{id}");

            // Only flags and V8's own objects go unsaid.
            for &input in graph[id].values() {
                let (value, operator) = (plain.values[input], graph[input].operator);
                let is_said = written.contains(&value) || worded.contains(&value);
                let is_own = operator == Operator::FrameState
                    || graph[id].operator == Operator::JSCreateArguments;
                assert!(is_said || is_own || is_constant(operator), "{id} leaves out {input}");
            }
        }
    });
}

#[test]
fn everything_that_writes_or_decides_has_a_row_and_bookkeeping_has_none() {
    use Operator::*;
    check(|_, trace, plain| {
        for (id, node) in trace.graph.nodes.iter_enumerated() {
            let is_worded = !plain.rows[id].is_empty();
            match node.operator {
                Checkpoint | EffectPhi | LoopExit | LoopExitValue | LoopExitEffect | Terminate => {
                    assert!(!is_worded, "{id}");
                }
                Branch | Switch | Return | Deoptimize => assert!(is_worded, "{id}"),
                _ => assert!(is_worded || !node.traits.writes(), "{id}"),
            }
        }
    });
}

#[test]
fn a_step_speaks_only_of_what_is_on_show() {
    check(|function, trace, plain| {
        let (analysis, drawing) = (Analysis::new(function), plain.draw());
        for index in 0..trace.step_count() {
            let usual = GraphViewer::new(function, &analysis, trace).step(index);
            let GraphStep { sentence, focus, .. } = plain.retell(usual, function, trace, index);
            let is_node =
                |word: &str| word.strip_prefix('n').is_some_and(|it| it.parse::<u32>().is_ok());
            assert!(!sentence.split(' ').any(is_node) && !sentence.contains("“”"), "{sentence}");
            assert!(focus.is_none_or(|id| drawing.boxes[id as usize].is_some()), "{sentence}");
        }
    });
}
