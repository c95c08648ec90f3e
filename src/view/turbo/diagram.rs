//! A phase's live nodes as a diagram, for the same layout and exports as our own graph.
//!
//! Turboshaft has no control nodes. Each of its blocks gets a box of its own as a head, and the
//! operations that must keep their order are strung from it on the control rail.

use index_vec::{IndexVec, index_vec};

use super::labels::{detail, is_constant};
use crate::graph::{EdgeKind, Family, NodeId};
use crate::layout::text::shorten;
use crate::layout::{self, Diagram, Group, Input, Role, Wording};
use crate::v8::turbo::TraceError;
use crate::v8::turbo::graph::{Node, PhaseGraph};
use crate::v8::turbo::placement::{Blocks, place};

/// The layout follows frame states by recursion. Deeper ones are drawn as any other node.
const DEEPEST_STATE: u8 = 64;

/// The diagram numbers its boxes in its own way, since it leaves out the dead.
pub struct PhaseDiagram {
    pub diagram: Diagram,
    /// The phase's node for each box. The boxes after these are Turboshaft's blocks.
    pub nodes: IndexVec<NodeId, NodeId>,
    pub boxes: IndexVec<NodeId, Option<NodeId>>,
}

impl PhaseDiagram {
    pub fn new(graph: &PhaseGraph, title: String) -> Result<Self, TraceError> {
        let blocks = place(graph)?;
        let nodes: IndexVec<NodeId, NodeId> = graph.live().map(|(id, _)| id).collect();
        let mut boxes = index_vec![None; graph.nodes.len()];
        nodes.iter_enumerated().for_each(|(shown, &id)| boxes[id] = Some(shown));
        let shown = |id: NodeId| boxes[id].expect("only live nodes are placed");

        let mut drawn: IndexVec<NodeId, _> =
            nodes.iter().map(|&id| describe(graph, id, &boxes)).collect();
        let mut groups: Vec<_> = (blocks.iter_enumerated())
            .map(|(id, block)| Group {
                name: if block.number.is_some() { String::new() } else { id.to_string() },
                residents: block.nodes.iter().copied().map(shown).collect(),
                tail: shown(block.tail),
                is_unwinding: drawn[shown(block.tail)].role == Role::Catch,
            })
            .collect();
        if graph.is_turboshaft() {
            add_heads(&blocks, &mut drawn, &mut groups);
        }
        unfold(&mut drawn, &groups);
        let mut diagram = Diagram::new(title, drawn, groups);
        diagram
            .keep_uncut(|id| nodes.get(id).map(|&id| detail(&graph.nodes[id])).unwrap_or_default());
        Ok(Self { diagram, nodes, boxes })
    }
}

fn describe(
    graph: &PhaseGraph,
    id: NodeId,
    boxes: &IndexVec<NodeId, Option<NodeId>>,
) -> layout::Node {
    let node = &graph.nodes[id];
    let role = role(node);
    let input = |&(kind, input): &(EdgeKind, NodeId)| {
        let is_written = match kind {
            EdgeKind::Value => {
                !(node.opcode.starts_with("JS")
                    && graph.nodes[input].title.contains("<FeedbackVector"))
            }
            EdgeKind::Context => {
                node.opcode.contains("LoadContext") || node.opcode.contains("StoreContext")
            }
            _ => false,
        };
        Some(Input { node: boxes[input]?, kind, is_written })
    };
    layout::Node {
        name: format!("#{}", node.number),
        opcode: node.opcode.replace(char::is_control, "·").into(),
        detail: shorten(detail(node)),
        family: family(node, role),
        role,
        has_effect: node.gives_effect || node.inputs_of(EdgeKind::Effect).next().is_some(),
        gives_control: node.gives_control || node.block.is_some() && keeps_its_place(node, role),
        is_reached: true,
        tags_width: 0,
        wording: Wording::Parts,
        inputs: node.inputs.iter().filter_map(input).collect(),
    }
}

fn role(node: &Node) -> Role {
    match node.opcode.as_str() {
        _ if is_constant(node) => Role::Inline,
        "FrameState" | "StateValues" | "TypedStateValues" | "ObjectState" | "TypedObjectState"
        | "ObjectId" => Role::FrameState,
        "Phi" | "EffectPhi" | "InductionVariablePhi" => Role::Phi,
        "Start" => Role::Start,
        "End" => Role::End,
        "Merge" => Role::Merge,
        "Loop" => Role::Loop,
        "LoopExit" => Role::LoopExit,
        "Terminate" => Role::Terminate,
        "IfException" => Role::Catch,
        "Throw" | "Deoptimize" => Role::Abort,
        "Unreachable" if node.block.is_some() => Role::Abort,
        _ => Role::Plain,
    }
}

fn family(node: &Node, role: Role) -> Family {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| node.opcode.starts_with(prefix));
    match role {
        Role::Inline => Family::Leaf,
        Role::FrameState => Family::State,
        Role::Phi => Family::Phi,
        _ if starts(&["Checkpoint"]) => Family::State,
        _ if starts(&["JS"]) => Family::JavaScript,
        Role::Plain if starts(&["If", "Branch", "Switch", "Goto", "Return"]) => Family::Control,
        Role::Plain if starts(&["Speculative", "Check", "Deoptimize"]) => Family::Speculative,
        Role::Plain => Family::Simplified,
        _ => Family::Control,
    }
}

/// Whether a Turboshaft operation does more than compute a value.
fn keeps_its_place(node: &Node, role: Role) -> bool {
    let acts = ["Load", "Store", "Call", "Allocate", "Deopt", "Throw", "Catch"];
    matches!(role, Role::Plain | Role::Abort)
        && (node.representation.is_none() || acts.iter().any(|word| node.opcode.contains(word)))
}

fn add_heads(blocks: &Blocks, drawn: &mut IndexVec<NodeId, layout::Node>, groups: &mut [Group]) {
    let control = |node| Input { node, kind: EdgeKind::Control, is_written: false };
    for (id, block) in blocks.iter_enumerated() {
        let first = &drawn[groups[id.index()].residents[0]];
        let (opcode, role) = match block.predecessors.len() {
            _ if block.is_loop => ("Loop", Role::Loop),
            _ if first.opcode == "CatchBlockBegin" => ("Block", Role::Catch),
            0 | 1 => ("Block", Role::Plain),
            _ => ("Merge", Role::Merge),
        };
        let head = drawn.push(layout::Node {
            name: format!("B{}", block.number.unwrap_or_default()),
            opcode: opcode.into(),
            detail: String::new(),
            family: Family::Control,
            role,
            has_effect: false,
            gives_control: true,
            is_reached: true,
            tags_width: 0,
            wording: Wording::Parts,
            inputs: block
                .predecessors
                .iter()
                .map(|from| control(groups[from.index()].tail))
                .collect(),
        });
        let (group, mut above) = (&mut groups[id.index()], head);
        drawn[group.tail].gives_control = true;
        for &node in &group.residents {
            if drawn[node].gives_control {
                drawn[node].inputs.push(control(std::mem::replace(&mut above, node)));
            }
        }
        group.residents.insert(0, head);
    }
}

/// Gives a box of its own to any node that could not be folded into its users.
fn unfold(drawn: &mut IndexVec<NodeId, layout::Node>, groups: &[Group]) {
    let mut depths: IndexVec<NodeId, u8> = index_vec![DEEPEST_STATE; drawn.len()];
    for group in groups {
        for &id in &group.residents {
            let folded = drawn[id].inputs.iter().filter(|input| drawn[input.node].is_folded());
            depths[id] =
                folded.map(|input| depths[input.node].saturating_add(1)).max().unwrap_or(0);
            let holds_block = id == group.tail || id == group.residents[0];
            if drawn[id].is_folded() && (holds_block || depths[id] >= DEEPEST_STATE) {
                drawn[id].role = Role::Plain;
            }
        }
    }
}
