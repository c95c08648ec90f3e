//! What one phase did to the graph before it, and where each node went.
//!
//! A node's *parent* is the node of the earlier graph that it is, or was made from.
//!
//! - In a sea of nodes it is the node with the same number, or else the one that its origin names.
//!   That may be a node that the phase both made and dropped, which no graph shows.
//! - A Turboshaft phase that copies the graph names every operation's parent in its origin. Of the
//!   copies, the first with the same opcode counts as the same operation. A phase that works in place
//!   leaves the origins of the phase before, which must not be believed.

use index_vec::{IndexVec, index_vec};

use rustc_hash::FxHashMap;

use super::compare::without_addresses;
use super::graph::{Node, PhaseGraph};
use crate::graph::{EdgeKind, NodeId};

/// The greatest thing that happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    /// Its operator, or the operator's parameters.
    Operator,
    Inputs,
    Type,
}

#[derive(Debug)]
pub struct Transition {
    /// By node of the later graph. Dead nodes have neither.
    pub parents: IndexVec<NodeId, Option<NodeId>>,
    pub changes: IndexVec<NodeId, Option<Change>>,
    /// By node of the earlier graph.
    pub fates: IndexVec<NodeId, Fate>,
    /// From a sea of nodes to Turboshaft, where nothing stays and so nothing is marked.
    pub is_translation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was dead already.
    Absent,
    Kept(NodeId),
    /// Its users now take this node in its place.
    Replaced(NodeId),
    /// The last node that was made from it, other than its constants and frame states.
    Lowered(NodeId),
    Removed,
}

impl Fate {
    /// Where a selection goes.
    pub fn heir(self) -> Option<NodeId> {
        match self {
            Self::Kept(id) | Self::Replaced(id) | Self::Lowered(id) => Some(id),
            Self::Absent | Self::Removed => None,
        }
    }

    pub fn is_gone(self) -> bool {
        !matches!(self, Self::Absent | Self::Kept(_))
    }
}

impl Transition {
    pub fn new(before: &PhaseGraph, after: &PhaseGraph, phase: &str) -> Self {
        let is_translation = before.is_turboshaft() != after.is_turboshaft();
        let keeps_numbers =
            !is_translation && (!after.is_turboshaft() || is_in_place(before, after));
        let unborn = |node: &Node| if node.is_live { Fate::Removed } else { Fate::Absent };
        let mut this = Self {
            parents: index_vec![None; after.nodes.len()],
            changes: index_vec![None; after.nodes.len()],
            fates: before.nodes.iter().map(unborn).collect(),
            is_translation,
        };
        for (id, node) in after.live() {
            let same = before.find_live(node.number).filter(|_| keeps_numbers);
            let parent = same.or_else(|| match after.is_turboshaft() {
                true => copied_from(before, node, phase, is_translation),
                false => made_from(before, after, node),
            });
            this.parents[id] = parent;
            let Some(parent) = parent else { continue };
            let is_copy =
                !keeps_numbers && !is_translation && node.opcode == before.nodes[parent].opcode;
            this.fates[parent] = match this.fates[parent] {
                _ if same.is_some() => Fate::Kept(id),
                kept @ Fate::Kept(_) => kept,
                _ if is_copy => Fate::Kept(id),
                Fate::Lowered(other) if weight(node) < weight(&after.nodes[other]) => continue,
                _ => Fate::Lowered(id),
            };
        }
        if !is_translation && !keeps_numbers {
            this.match_leftovers(before, after);
        }
        if !is_translation {
            this.mark_changes(before, after);
            this.find_replacements(before, after);
        }
        this
    }

    /// The earlier node that a later one is, rather than was made from.
    pub fn former(&self, id: NodeId) -> Option<NodeId> {
        self.parents[id].filter(|&parent| self.fates[parent] == Fate::Kept(id))
    }

    /// Turboshaft emits some operations along with another, such as a call's projections, and
    /// gives them that one's origin. The same operator on the same inputs is the same operation.
    fn match_leftovers(&mut self, before: &PhaseGraph, after: &PhaseGraph) {
        let gone =
            before.live().filter(|&(id, node)| self.fates[id].is_gone() && node.opcode != "Goto");
        let inputs =
            |node: &Node| node.inputs.iter().map(|input| Some(input.1)).collect::<Vec<_>>();
        let mut gone: FxHashMap<_, _> =
            gone.map(|(id, node)| ((&node.title, inputs(node)), id)).collect();
        for (id, node) in after.live() {
            let inputs = node.inputs.iter().map(|&(_, input)| self.former(input)).collect();
            if self.former(id).is_none()
                && let Some(former) = gone.remove(&(&node.title, inputs))
            {
                (self.parents[id], self.fates[former]) = (Some(former), Fate::Kept(id));
            }
        }
    }

    fn mark_changes(&mut self, before: &PhaseGraph, after: &PhaseGraph) {
        for (id, node) in after.live() {
            let Some(old) = self.former(id).map(|former| &before.nodes[former]) else {
                self.changes[id] = Some(Change::Added);
                continue;
            };
            let old_inputs = old.inputs.iter().map(|&(_, input)| Some(input));
            self.changes[id] = if !is_same_operator(old, node) {
                Some(Change::Operator)
            } else if !node.inputs.iter().map(|&(_, input)| self.former(input)).eq(old_inputs) {
                Some(Change::Inputs)
            } else {
                let [old, new] = [old, node].map(|it| it.r#type.as_deref().unwrap_or_default());
                (!is_same_text(old, new)).then_some(Change::Type)
            };
        }
    }

    /// A trace does not record replacements, but a user that stayed shows one in its inputs.
    fn find_replacements(&mut self, before: &PhaseGraph, after: &PhaseGraph) {
        // None once two users disagree.
        let mut taken: IndexVec<NodeId, Option<Option<NodeId>>> =
            index_vec![None; before.nodes.len()];
        for (id, node) in after.live() {
            let Some(old) = self.former(id).map(|former| &before.nodes[former]) else { continue };
            if old.opcode != node.opcode || old.inputs.len() != node.inputs.len() {
                continue;
            }
            for (&(kind, was), &(_, now)) in old.inputs.iter().zip(&node.inputs) {
                // A frame state may forget a value, which replaces it with nothing.
                let is_value =
                    kind == EdgeKind::Value && !after.nodes[now].title.contains("optimized_out");
                if is_value && self.fates[was].is_gone() {
                    taken[was] =
                        Some(taken[was].unwrap_or(Some(now)).filter(|&other| other == now));
                }
            }
        }
        for (fate, taken) in self.fates.iter_mut().zip(taken) {
            // A projection says less than the operation behind it.
            let says_more = |&id: &NodeId| *fate == Fate::Removed || !is_wrapper(&after.nodes[id]);
            if let Some(replacement) = taken.flatten().filter(says_more) {
                *fate = Fate::Replaced(replacement);
            }
        }
    }
}

/// Among the nodes made from one, which stands for it best.
fn weight(node: &Node) -> u8 {
    match node.opcode.as_str() {
        "Goto" | "FrameState" | "StateValues" | "TypedStateValues" => 0,
        _ if node.inputs.is_empty() || is_wrapper(node) => 0,
        _ if node.value_outputs == 0 && node.representation.is_none() => 1,
        _ => 2,
    }
}

fn is_wrapper(node: &Node) -> bool {
    matches!(node.opcode.as_str(), "Projection" | "Tuple" | "MakeTuple" | "DidntThrow")
}

fn is_in_place(before: &PhaseGraph, after: &PhaseGraph) -> bool {
    let same = |(a, b): (&Node, &Node)| a.number == b.number && a.origin == b.origin;
    before.nodes.len() == after.nodes.len() && before.nodes.iter().zip(&after.nodes).all(same)
}

/// Follows origins through the nodes that the same phase made.
fn made_from(before: &PhaseGraph, after: &PhaseGraph, node: &Node) -> Option<NodeId> {
    const LONGEST_CHAIN: usize = 64;
    let earlier = |&number: &u32| after.nodes[after.find(number)?].origin.node();
    let mut chain = std::iter::successors(node.origin.node(), earlier).take(LONGEST_CHAIN);
    chain.find_map(|number| before.find_live(number))
}

/// V8 gives a copy its original's position, so an origin that says otherwise is left over from an
/// earlier phase. The phase's name cannot tell: V8 keeps the old one if the number is the same.
fn copied_from(
    before: &PhaseGraph,
    node: &Node,
    phase: &str,
    is_translation: bool,
) -> Option<NodeId> {
    let parent = before.find_live(node.origin.node()?)?;
    let old = &before.nodes[parent];
    let is_vouched =
        node.position.is_some() || node.origin.phase == phase || node.opcode == old.opcode;
    (is_translation || old.position == node.position && is_vouched).then_some(parent)
}

fn is_same_operator(old: &Node, new: &Node) -> bool {
    // These name their targets, and blocks are renumbered freely.
    let names_blocks = new.block.is_some()
        && matches!(new.opcode.as_str(), "Goto" | "Branch" | "Switch" | "CheckException");
    old.opcode == new.opcode && (names_blocks || is_same_text(&old.title, &new.title))
}

/// The collector may move an object between two phases.
fn is_same_text(old: &str, new: &str) -> bool {
    old == new || without_addresses(old) == without_addresses(new)
}
