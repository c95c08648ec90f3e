//! A graph as a one-phase Turbolizer file.

use std::collections::BTreeMap;

use index_vec::IndexVec;
use serde::Serialize;

use crate::bytecode::{ConstantId, Function, InstructionId};
use crate::graph::{Family, Graph, Node, NodeId, Operator};

/// V8's id for the function being compiled, as opposed to one inlined into it.
const OUTERMOST: i32 = -1;

const PHASE: &str = "V8.TFBytecodeGraphBuilder";

pub fn write(function: &Function, graph: &Graph) -> String {
    let reachable = graph.reachable();
    let shown = || graph.nodes.iter_enumerated().filter(|(id, _)| reachable[*id]);
    let positions = script_offsets(function);
    let nodes = shown().map(|(id, _)| describe(function, graph, id, &positions)).collect();
    let edges = shown().flat_map(|(target, node)| {
        node.edges().enumerate().map(move |(index, (kind, source))| Edge {
            source,
            target,
            index,
            r#type: kind.name(),
        })
    });
    let source = Source {
        source_id: OUTERMOST,
        function_name: &function.name,
        source_name: "",
        source_text: "",
        start_position: 0,
        end_position: 0,
    };
    let file = File {
        function: source,
        phases: [Phase {
            name: PHASE,
            r#type: "graph",
            data: Data { nodes, edges: edges.collect() },
        }],
        node_positions: BTreeMap::new(),
        sources: [(OUTERMOST, source)].into(),
        inlinings: BTreeMap::new(),
        bytecode_sources: [(OUTERMOST, bytecode(function, graph))].into(),
    };
    serde_json::to_string(&file).expect("plain data serializes")
}

/// An instruction without a source position has that of the one before it.
fn script_offsets(function: &Function) -> IndexVec<InstructionId, i64> {
    let carried = function.code.iter().scan(-1, |latest, instruction| {
        *latest = instruction.position.map_or(*latest, |position| position.offset.into());
        Some(*latest)
    });
    carried.collect()
}

fn describe(
    function: &Function,
    graph: &Graph,
    id: NodeId,
    positions: &IndexVec<InstructionId, i64>,
) -> TurboNode {
    let node = &graph[id];
    let at = match node.origin {
        Some(at) => at,
        None if id == graph.end => function.code.last_idx(),
        None => InstructionId::new(0),
    };
    let is_arm = matches!(node.operator, Operator::IfTrue | Operator::IfFalse | Operator::Branch);
    let is_phi = matches!(node.operator, Operator::Phi | Operator::EffectPhi);
    let last_input = node.inputs.len().saturating_sub(1);
    TurboNode {
        id,
        label: graph.traced_title(id),
        title: graph.traced_title(id),
        live: true,
        properties: properties(node),
        rank_inputs: match node.operator {
            Operator::Branch | Operator::Loop => vec![0],
            _ if is_arm => vec![last_input],
            _ if is_phi => vec![0, last_input],
            _ => Vec::new(),
        },
        rank_with_input: if is_phi { vec![last_input] } else { Vec::new() },
        source_position: Position { script_offset: positions[at], inlining_id: OUTERMOST },
        origin: Origin {
            bytecode_position: function.code[at].offset.raw(),
            reducer: "",
            phase: PHASE,
        },
        opcode: graph.opcode(id),
        control: node.operator.family() == Family::Control,
        opinfo: format!(
            "{} v {} eff {} ctrl in, {} v {} eff {} ctrl out",
            node.value_count,
            node.effect_count,
            node.controls().len(),
            u8::from(node.traits.gives_value()),
            u8::from(node.traits.gives_effect()),
            u8::from(node.traits.gives_control())
                + u8::from(node.traits.throws() || node.operator == Operator::Branch),
        ),
    }
}

/// Those of V8's properties that the builder depends on.
fn properties(node: &Node) -> &'static str {
    match (node.traits.writes(), node.traits.throws()) {
        (true, true) => "",
        (true, false) => "NoThrow",
        (false, true) => "NoWrite",
        (false, false) => "NoWrite, NoThrow",
    }
}

fn bytecode<'a>(function: &'a Function, graph: &Graph) -> BytecodeSource<'a> {
    let lines = function.code.iter_enumerated().map(|(id, instruction)| Line {
        offset: instruction.offset.raw(),
        disassembly: function.instruction_text(id),
    });
    let pool = (0..function.constant_count)
        .map(|index| graph.describe_constant(ConstantId::from_raw(index)));
    BytecodeSource {
        source_id: OUTERMOST,
        function_name: &function.name,
        bytecode_source: Bytecode { data: lines.collect(), constant_pool: pool.collect() },
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    function: Source<'a>,
    phases: [Phase; 1],
    node_positions: BTreeMap<i32, ()>,
    sources: BTreeMap<i32, Source<'a>>,
    inlinings: BTreeMap<i32, ()>,
    bytecode_sources: BTreeMap<i32, BytecodeSource<'a>>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Source<'a> {
    source_id: i32,
    function_name: &'a str,
    source_name: &'a str,
    source_text: &'a str,
    start_position: u32,
    end_position: u32,
}

#[derive(Serialize)]
struct Phase {
    name: &'static str,
    r#type: &'static str,
    data: Data,
}

#[derive(Serialize)]
struct Data {
    nodes: Vec<TurboNode>,
    edges: Vec<Edge>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TurboNode {
    id: NodeId,
    label: String,
    title: String,
    live: bool,
    properties: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rank_inputs: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rank_with_input: Vec<usize>,
    source_position: Position,
    origin: Origin,
    opcode: &'static str,
    control: bool,
    opinfo: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Position {
    script_offset: i64,
    inlining_id: i32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Origin {
    bytecode_position: u32,
    reducer: &'static str,
    phase: &'static str,
}

#[derive(Serialize)]
struct Edge {
    source: NodeId,
    target: NodeId,
    index: usize,
    r#type: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BytecodeSource<'a> {
    source_id: i32,
    function_name: &'a str,
    bytecode_source: Bytecode,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Bytecode {
    data: Vec<Line>,
    constant_pool: Vec<String>,
}

#[derive(Serialize)]
struct Line {
    offset: u32,
    disassembly: String,
}
