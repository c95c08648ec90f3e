//! The basic blocks of a sea of nodes in any phase.
//!
//! The builder's own [`Placement`](crate::graph::placement::Placement) knows each operator. Here
//! only edges count, since later phases bring unknown operators and untidy control:
//!
//! - A *floating* diamond hangs from a node that control also goes on from, so a block ends
//!   wherever control has two ways to go, whatever the operator.
//! - Control that `Start` does not reach, as from `Dead`, makes no block and floats like a value.
//!
//! A node with no control input goes as late as its uses allow, which keeps it next to them.

use index_vec::{IndexVec, index_vec};

use super::{Block, Blocks, damaged, sorted};
use crate::graph::placement::{BlockId, Dominators};
use crate::graph::{EdgeKind, NodeId};
use crate::v8::turbo::TraceError;
use crate::v8::turbo::graph::{Node, PhaseGraph};

type Homes = IndexVec<NodeId, Option<BlockId>>;

pub fn place(graph: &PhaseGraph) -> Result<Blocks, TraceError> {
    let (mut blocks, dominators) = sorted(chains(graph)?)?;
    let mut homes: Homes = index_vec![None; graph.nodes.len()];
    for (id, block) in blocks.iter_enumerated() {
        block.nodes.iter().for_each(|&node| homes[node] = Some(id));
    }
    let order = inputs_first(graph, &blocks);
    let homes = settle(graph, &order, homes, &dominators);

    let heads: IndexVec<BlockId, NodeId> = blocks.iter().map(|block| block.nodes[0]).collect();
    blocks.iter_mut().for_each(|block| block.nodes.clear());
    order.iter().for_each(|&id| blocks[homes[id]].nodes.push(id));
    for (block, head) in blocks.iter_mut().zip(heads) {
        let tail = block.tail;
        block.nodes.sort_by_key(|&id| match &graph.nodes[id] {
            _ if id == head => 0,
            node if is_phi(node) => 1,
            node if id == tail && (!node.gives_effect || node.opcode == "Deoptimize") => 3,
            _ => 2,
        });
    }
    Ok(blocks)
}

fn is_phi(node: &Node) -> bool {
    node.opcode.ends_with("Phi")
}

/// The control that flows into a node, as opposed to that which only says where it belongs.
fn entries(node: &Node) -> impl Iterator<Item = NodeId> {
    let count = match node.opcode.as_str() {
        "Terminate" => 0,
        "LoopExit" => 1,
        "End" => usize::MAX,
        _ if node.gives_control => usize::MAX,
        _ => 0,
    };
    node.inputs_of(EdgeKind::Control).take(count)
}

/// Blocks that hold only their control nodes, with `Start`'s first and `End`'s last.
fn chains(graph: &PhaseGraph) -> Result<Blocks, TraceError> {
    let start = graph.live().find(|(_, node)| node.opcode == "Start");
    let (start, _) = start.ok_or_else(|| damaged("it has no Start node"))?;
    let mut next: IndexVec<NodeId, Vec<NodeId>> = index_vec![Vec::new(); graph.nodes.len()];
    for (id, node) in graph.live() {
        entries(node).for_each(|from| next[from].push(id));
    }
    let continues = |id: NodeId| {
        let node = &graph.nodes[id];
        id != start && entries(node).count() == 1 && !matches!(node.opcode.as_str(), "End" | "Loop")
    };

    let mut blocks = Vec::new();
    let mut seen: IndexVec<NodeId, bool> = index_vec![false; graph.nodes.len()];
    let mut heads = vec![start];
    while let Some(head) = heads.pop() {
        if std::mem::replace(&mut seen[head], true) {
            continue;
        }
        let (mut nodes, mut tail) = (vec![head], head);
        while let [only] = next[tail][..]
            && continues(only)
        {
            nodes.push(only);
            tail = only;
        }
        heads.extend(&next[tail]);
        let is_loop = graph.nodes[head].opcode == "Loop";
        blocks.push(Block { number: None, nodes, tail, predecessors: Vec::new(), is_loop });
    }
    blocks.sort_by_key(|it| {
        (it.nodes[0] != start, graph.nodes[it.tail].opcode == "End", it.nodes[0])
    });

    let mut ending_in: Homes = index_vec![None; graph.nodes.len()];
    for (index, block) in blocks.iter().enumerate() {
        ending_in[block.tail] = Some(BlockId::new(index));
    }
    for block in &mut blocks {
        let controls = graph.nodes[block.nodes[0]].inputs_of(EdgeKind::Control);
        block.predecessors = controls.filter_map(|from| ending_in[from]).collect();
    }
    Ok(Blocks::from_vec(blocks))
}

/// The live nodes, each after its inputs but for those that a join takes from other blocks.
fn inputs_first(graph: &PhaseGraph, blocks: &Blocks) -> Vec<NodeId> {
    // Control and effect go first, so that a value comes just before the node that needs it.
    let prerequisites = |id: NodeId| {
        let node = &graph.nodes[id];
        let is_join =
            matches!(node.opcode.as_str(), "Merge" | "Loop" | "End") && node.inputs.len() > 1;
        let needed = move |&&(kind, _): &&(EdgeKind, NodeId)| {
            !is_join && (!is_phi(node) || kind == EdgeKind::Control)
        };
        node.inputs.iter().rev().filter(needed).map(|&(_, input)| input)
    };
    let chains = blocks.iter().flat_map(|block| block.nodes.iter().copied());
    let effects = graph.live().filter(|(_, node)| node.gives_effect).map(|(id, _)| id);

    let mut seen: IndexVec<NodeId, bool> = graph.nodes.iter().map(|node| !node.is_live).collect();
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for root in chains.chain(effects).chain(graph.nodes.indices()) {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, prerequisites(root)));
        }
        while let Some((node, inputs)) = path.last_mut() {
            if let Some(input) = inputs.find(|&input| !seen[input]) {
                seen[input] = true;
                path.push((input, prerequisites(input)));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}

/// `homes` has the control nodes' blocks.
fn settle(
    graph: &PhaseGraph,
    order: &[NodeId],
    mut homes: Homes,
    dominators: &Dominators,
) -> IndexVec<NodeId, BlockId> {
    let entry = BlockId::new(0);
    let mut earliest: IndexVec<NodeId, BlockId> = index_vec![entry; graph.nodes.len()];
    for &id in order {
        let node = &graph.nodes[id];
        let pinned = node.inputs_of(EdgeKind::Control).next().and_then(|control| homes[control]);
        homes[id] = homes[id].or(pinned);
        let after_inputs = || node.inputs.iter().map(|&(_, input)| earliest[input]).max();
        earliest[id] = homes[id].or_else(after_inputs).unwrap_or(entry);
    }

    let mut latest: Homes = index_vec![None; graph.nodes.len()];
    let note_use = |latest: &mut Homes, input: NodeId, at: BlockId| {
        latest[input] =
            Some(latest[input].map_or(at, |other| dominators.common_ancestor(other, at)));
    };
    // A phi uses each input at the end of the block that it comes from.
    for (id, phi) in graph.live().filter(|(_, node)| is_phi(node)) {
        let join = phi.inputs_of(EdgeKind::Control).next();
        let arms = join.into_iter().flat_map(|join| &graph.nodes[join].inputs);
        for (&(_, input), &(_, arm)) in phi.inputs.iter().zip(arms) {
            note_use(&mut latest, input, homes[arm].unwrap_or(earliest[id]));
        }
    }
    let mut settled = earliest.clone();
    for &id in order.iter().rev().filter(|&&id| !is_phi(&graph.nodes[id])) {
        // A use in a floating diamond may lie above the node's own inputs.
        settled[id] = homes[id].or(latest[id]).map_or(earliest[id], |late| late.max(earliest[id]));
        graph.nodes[id]
            .inputs
            .iter()
            .for_each(|&(_, input)| note_use(&mut latest, input, settled[id]));
    }
    settled
}
