//! Borescope's own graph as a diagram.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::labels::Labels;
use crate::bytecode::{Function, Register};
use crate::graph::placement::{Homes, Placement};
use crate::graph::{Detail, EdgeKind, Graph, HeapObject, NodeId, Operator};
use crate::layout::text::{shorten, tag_width};
use crate::layout::{Diagram, Group, Input, Node, Role, Wording};
use crate::trace::graph::GraphTrace;
use crate::view::names::Names;

/// A node shows this many tags, and then how many more it has.
const MOST_TAGS: i32 = 3;

pub fn diagram(function: &Function, graph: &Graph, names: &Names) -> Diagram {
    let (labels, reached) = (Labels { function, graph, names }, graph.reachable());
    let nodes = graph.nodes.iter_enumerated().map(|(id, node)| {
        // Nearly every JavaScript operator takes a context and the feedback vector.
        let is_written = |kind, input: NodeId| match kind {
            EdgeKind::Value => graph[input].detail != Detail::Heap(HeapObject::FeedbackVector),
            EdgeKind::Context => matches!(node.detail, Detail::ContextSlot { .. }),
            _ => false,
        };
        let input = |(kind, node)| Input { node, kind, is_written: is_written(kind, node) };
        Node {
            name: id.to_string(),
            opcode: graph.opcode(id).into(),
            detail: shorten(labels.detail(id)),
            family: node.operator.family(),
            role: role(node.operator),
            has_effect: node.traits.gives_effect() || !node.effects().is_empty(),
            gives_control: node.traits.gives_control(),
            is_reached: reached[id],
            tags_width: 0,
            wording: Wording::Parts,
            inputs: node.edges().map(input).collect(),
        }
    });

    let placement = Placement::new(graph);
    let residents = Homes::new(graph, &placement).residents;
    let groups =
        placement.blocks.iter_enumerated().zip(residents).map(|((id, block), residents)| {
            let (head, tail) = (&graph[block.head], &graph[block.tail]);
            let is_unwinding = head.operator == Operator::IfException
                && tail.origin == head.origin
                && tail.operator != Operator::Merge;
            Group { name: id.to_string(), residents, tail: block.tail, is_unwinding }
        });
    let mut diagram = Diagram::new(graph.function_name.clone(), nodes.collect(), groups.collect());
    diagram.keep_uncut(|id| labels.detail(id));
    diagram
}

fn role(operator: Operator) -> Role {
    match operator {
        _ if operator.is_constant_or_parameter() => Role::Inline,
        Operator::FrameState | Operator::StateValues => Role::FrameState,
        Operator::Phi | Operator::EffectPhi => Role::Phi,
        Operator::Start => Role::Start,
        Operator::End => Role::End,
        Operator::Merge => Role::Merge,
        Operator::Loop => Role::Loop,
        Operator::LoopExit => Role::LoopExit,
        Operator::Terminate => Role::Terminate,
        Operator::IfException => Role::Catch,
        Operator::Throw | Operator::Deoptimize => Role::Abort,
        _ => Role::Plain,
    }
}

/// Notes each named register that ever holds a node, a phi's own first, and leaves room for one.
pub fn name_variables(
    diagram: &mut Diagram,
    function: &Function,
    trace: &GraphTrace,
    names: &Names,
) {
    let registers: Vec<_> = environment_registers(function).collect();
    let phis = phi_registers(trace).into_iter_enumerated().filter_map(|(id, own)| Some((id, own?)));
    let held = trace.slot_history().filter_map(|(slot, id)| Some((id, *registers.get(slot)?)));
    let mut seen = FxHashSet::default();
    for (id, register) in phis.chain(held) {
        // Every local starts as `undefined`, and a parameter's name is its detail.
        if let Some(name) = names.of(register)
            && !diagram[id].is_inline()
            && seen.insert((id, register))
        {
            diagram.variables.entry(id).or_default().push(name.replace(char::is_control, "·"));
        }
    }
    for id in diagram.nodes.indices() {
        diagram.nodes[id].tags_width = diagram.variable_of(id).map_or(0, |name| tag_width(&name));
    }
}

/// The page tags a node with the registers that hold it, and a phi always with its own. This gives
/// each node room for the most that it has at any step.
pub fn make_room_for_tags(
    diagram: &mut Diagram,
    function: &Function,
    trace: &GraphTrace,
    names: &Names,
) {
    let registers: Vec<_> = environment_registers(function).collect();
    let width = |register: &Register| match names.of(*register) {
        Some(name) => tag_width(&format!("{register} {name}")),
        None => tag_width(&register.to_string()),
    };
    let widths: Vec<_> = registers.iter().map(width).collect();
    let own = phi_registers(trace);
    let mut tags: IndexVec<NodeId, Tags> = index_vec![Tags::default(); own.len()];
    for (id, register) in own.iter_enumerated().filter_map(|(id, own)| Some((id, (*own)?))) {
        diagram.nodes[id].tags_width = tags[id].add(width(&register));
    }

    let mut held = vec![None; registers.len()];
    for (slot, node) in trace.slot_history().filter(|&(slot, _)| slot < registers.len()) {
        let is_extra = |node: &NodeId| own[*node] != Some(registers[slot]);
        if let Some(former) = held[slot].replace(node).filter(is_extra) {
            tags[former].remove(widths[slot]);
        }
        if is_extra(&node) {
            let room = &mut diagram.nodes[node].tags_width;
            *room = tags[node].add(widths[slot]).max(*room);
        }
    }
}

/// Those of the builder's environment, in the order of its slots.
pub(super) fn environment_registers(function: &Function) -> impl Iterator<Item = Register> {
    (0..function.parameter_count)
        .map(Register::parameter)
        .chain((0..function.register_count).map(Register::local))
        .chain([Register::ACCUMULATOR, Register::CONTEXT])
}

/// For each phi, the register that it was made for.
pub(super) fn phi_registers(trace: &GraphTrace) -> IndexVec<NodeId, Option<Register>> {
    let mut registers = index_vec![None; trace.graph.nodes.len()];
    for (register, id) in trace.first_bindings() {
        if trace.graph[id].operator == Operator::Phi {
            registers[id] = Some(register);
        }
    }
    registers
}

#[derive(Clone, Copy, Default)]
struct Tags {
    count: i32,
    width: i32,
    widest: i32,
}

impl Tags {
    /// Returns the room that they now need.
    fn add(&mut self, width: i32) -> i32 {
        (self.count, self.width) = (self.count + 1, self.width + width);
        self.widest = self.widest.max(width);
        match self.count - MOST_TAGS {
            ..=0 => self.width,
            more => MOST_TAGS * self.widest + tag_width(&format!("+{more}")),
        }
    }

    fn remove(&mut self, width: i32) {
        (self.count, self.width) = (self.count - 1, self.width - width);
    }
}
