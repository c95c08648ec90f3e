//! Facts about the whole function that limit what may be claimed of its loops.

use rustc_hash::{FxHashMap, FxHashSet};

use super::operation::{is_math_object, name_in};
use crate::bytecode::{ConstantId, Function, InstructionId, Opcode, Register};
use crate::graph::{Detail, Graph, NodeId, Operator};

pub struct Hazards {
    pub may_replace_imul: bool,
    /// A resumed generator gets its parameters as they were when it suspended, under the same nodes.
    pub restored_parameters: FxHashSet<Register>,
    /// The first place where feedback cut a path short.
    pub first_never_ran: Option<InstructionId>,
    /// In order.
    stores: FxHashMap<Place, Vec<InstructionId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Property(NodeId, ConstantId),
    Global(ConstantId),
    /// A context, how far out from it, and a slot.
    Slot(NodeId, u32, u32),
    Module(i32),
}

impl Hazards {
    pub fn new(function: &Function, graph: &Graph) -> Self {
        use Operator::*;
        let code = &function.code;
        let resumes = code.iter().any(|at| at.opcode() == Opcode::SuspendGenerator);
        let written = code.iter().filter(|_| resumes).flat_map(|at| at.writes());
        let deoptimizes = graph.nodes.iter().filter(|node| node.operator == Deoptimize);

        let mut stores = FxHashMap::<_, Vec<_>>::default();
        for (id, node) in graph.nodes.iter_enumerated() {
            if let JSSetNamedProperty | JSStoreGlobal | JSStoreContext | JSStoreScriptContext
            | JSStoreModule = node.operator
                && let (Some(place), Some(at)) = (Place::of(id, graph), node.origin)
            {
                // Only OSR, which visits instructions again, ever inserts before the end.
                let list = stores.entry(place).or_default();
                list.insert(list.partition_point(|&earlier| earlier <= at), at);
            }
        }
        Self {
            may_replace_imul: graph.nodes.indices().any(|id| may_replace_imul(id, graph)),
            restored_parameters: written.filter(|it| it.parameter_index().is_some()).collect(),
            first_never_ran: deoptimizes.filter_map(|node| node.origin).min(),
            stores,
        }
    }

    /// Whether an instruction from `first` to `last` plainly stores to what a node loads.
    pub fn assigns(
        &self,
        load: NodeId,
        graph: &Graph,
        first: InstructionId,
        last: InstructionId,
    ) -> bool {
        Place::of(load, graph).and_then(|place| self.stores.get(&place)).is_some_and(|stores| {
            stores.get(stores.partition_point(|&at| at < first)).is_some_and(|&at| at <= last)
        })
    }
}

impl Place {
    fn of(id: NodeId, graph: &Graph) -> Option<Self> {
        let node = &graph[id];
        Some(match (node.operator, node.detail) {
            (_, Detail::Global { name, .. })
            | (Operator::JSStoreGlobal, Detail::Constant(name)) => Self::Global(name),
            (_, Detail::Constant(name)) => Self::Property(node.values()[0], name),
            (_, Detail::ContextSlot { depth, slot, .. }) => {
                Self::slot(node.context()?, depth, slot, graph)
            }
            (_, Detail::Index(cell)) => Self::Module(cell),
            _ => return None,
        })
    }

    /// Two blocks number their slots alike, and an inner block reaches an outer one's by depth.
    fn slot(mut context: NodeId, mut depth: u32, slot: u32, graph: &Graph) -> Self {
        use Operator::*;
        const MOST_STEPS: usize = 16;
        for _ in 0..MOST_STEPS {
            let node = &graph[context];
            match (node.operator, node.context()) {
                (Phi, _) => context = node.values()[0],
                (JSCreateBlockContext | JSCreateCatchContext, Some(outer)) if depth > 0 => {
                    (context, depth) = (outer, depth - 1);
                }
                _ => break,
            }
        }
        Self::Slot(context, depth, slot)
    }
}

/// It names `Math` or `imul` other than to load it, lets `Math` escape, or makes code that is not
/// in this listing.
fn may_replace_imul(id: NodeId, graph: &Graph) -> bool {
    use Operator::*;
    let node = &graph[id];
    let escapes = |values: &[NodeId]| values.iter().any(|&value| is_math_object(value, graph));
    match (node.operator, name_in(id, graph)) {
        (JSCreateClosure, _) | (_, Some("eval" | "Function")) => true,
        (JSLoadNamed, name) => name == Some("Math"),
        (JSLoadGlobal | StateValues | FrameState, _) => false,
        (JSCall, _) => escapes(&node.values()[2..]),
        (_, name) => matches!(name, Some("Math" | "imul")) || escapes(node.values()),
    }
}
