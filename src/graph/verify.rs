//! The invariants of a finished graph, checked on every graph that a test builds.
//!
//! 1. Each node has the inputs that its operator takes, and each input gives what is taken from it.
//! 2. A phi has one input for each input of its merge.
//! 3. Use lists mirror the inputs.
//! 4. Control forks only at a Branch, a Switch or a node that throws.
//! 5. Along each control path there is one effect chain, with no fork and no gap.
//! 6. Every definition dominates its uses; for a phi, the end of the matching predecessor.

use index_vec::{IndexVec, index_vec};

use super::placement::{BlockId, Placement};
use super::{Detail, EdgeKind, Family, Graph, Node, NodeId, Operator, Use, Uses};

pub fn verify(graph: &Graph) -> Result<(), String> {
    let reachable = graph.reachable();
    let uses = graph.uses();
    let nodes = || graph.nodes.indices().filter(|&id| reachable[id]);
    let blame = |id: NodeId| move |fault: &str| format!("{id} {}: {fault}", graph.title(id));
    for id in nodes() {
        check_counts(graph, &graph[id]).map_err(blame(id))?;
        check_kinds(graph, &graph[id]).map_err(blame(id))?;
        check_uses(graph, &uses, id).map_err(blame(id))?;
    }
    let placement = Placement::new(graph);
    for id in nodes() {
        check_dominance(graph, &placement, id).map_err(blame(id))?;
    }
    check_effect_chains(graph, &placement).map_err(|(id, fault)| blame(id)(fault))
}

type Verdict = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

fn check_counts(graph: &Graph, node: &Node) -> Verdict {
    let arity = || graph[node.controls()[0]].inputs.len();
    let controls = node.controls().len();
    match node.operator {
        Operator::End => {}
        Operator::Merge | Operator::Loop => require(controls > 0, "has no input")?,
        Operator::LoopExit => require(controls == 2, "needs a control input and its loop")?,
        _ => require(
            controls == usize::from(node.traits.takes_control()),
            "wrong number of control inputs",
        )?,
    }
    let effects = if node.operator == Operator::EffectPhi {
        arity()
    } else {
        node.traits.takes_effect().into()
    };
    require(node.effects().len() == effects, "wrong number of effect inputs")?;
    let values = if node.operator == Operator::Phi { Some(arity()) } else { value_count(node) };
    require(values.is_none_or(|count| count == node.values().len()), "wrong number of value inputs")
}

/// None where the bytecode or the release decides.
fn value_count(node: &Node) -> Option<usize> {
    use Operator::*;
    Some(match (node.operator, node.detail) {
        (StateValues, Detail::Mask(mask @ 1..)) => mask.count_ones() as usize - 1,
        (JSGeneratorStore, Detail::Index(saved)) => saved as usize + 3,
        (
            StateValues
            | JSCall
            | JSCallWithSpread
            | JSCallRuntime
            | JSConstruct
            | JSConstructWithSpread,
            _,
        ) => return None,
        // Feedback that is kept in the bytecode needs no vector.
        (JSIncrement | JSDecrement | JSNegate | JSBitwiseNot, Detail::Hint(_)) => 1,
        (operator, Detail::Hint(_)) if operator.family() == Family::JavaScript => 2,
        (
            FrameState | JSForInNext | JSDefineKeyedOwnProperty | JSDefineKeyedOwnPropertyInLiteral,
            _,
        ) => 5,
        (JSSetKeyedProperty | JSStoreInArrayLiteral, _) => 4,
        (JSForOfNext, Detail::None) => 2,
        (
            Select
            | JSAdd
            | JSSubtract
            | JSMultiply
            | JSDivide
            | JSModulus
            | JSExponentiate
            | JSBitwiseAnd
            | JSBitwiseOr
            | JSBitwiseXor
            | JSShiftLeft
            | JSShiftRight
            | JSShiftRightLogical
            | JSEqual
            | JSStrictEqual
            | JSLessThan
            | JSGreaterThan
            | JSLessThanOrEqual
            | JSGreaterThanOrEqual
            | JSInstanceOf
            | JSHasProperty
            | JSLoadProperty
            | JSLoadNamedFromSuper
            | JSSetNamedProperty
            | JSDefineNamedOwnProperty
            | JSDeleteProperty
            | JSConstructForwardAllArgs
            | JSForOfNext,
            _,
        ) => 3,
        (
            Return
            | ReferenceEqual
            | JSIncrement
            | JSDecrement
            | JSNegate
            | JSBitwiseNot
            | JSLoadNamed
            | JSStoreGlobal
            | JSStoreModule
            | JSCloneObject
            | JSGetIterator
            | JSForInPrepare
            | JSFindNonDefaultConstructorOrConstruct,
            _,
        ) => 2,
        (
            Branch
            | Switch
            | Deoptimize
            | Parameter
            | LoopExitValue
            | SpeculativeToNumber
            | SpeculativeBigIntNegate,
            _,
        ) => 1,
        (
            RuntimeAbort
            | JSStackCheck
            | JSDebugger
            | JSLoadContext
            | JSLoadScriptContext
            | JSLoadMessage
            | JSHasContextExtension
            | JSCreateBlockContext
            | JSCreateFunctionContext
            | JSCreateEmptyLiteralObject,
            _,
        ) => 0,
        (operator, _) => match operator.family() {
            Family::Speculative => 2,
            Family::Simplified | Family::JavaScript => 1,
            Family::Control | Family::Phi | Family::Leaf | Family::State => 0,
        },
    })
}

fn check_kinds(graph: &Graph, node: &Node) -> Verdict {
    use Operator::*;
    for (kind, input) in node.edges() {
        let input = &graph[input];
        match kind {
            EdgeKind::Value | EdgeKind::Context => {
                require(input.traits.gives_value(), "an input gives no value")?
            }
            EdgeKind::Effect => require(input.traits.gives_effect(), "an input gives no effect")?,
            EdgeKind::Control => {
                require(input.traits.gives_control(), "an input gives no control")?
            }
            EdgeKind::FrameState => {
                let expected = if node.operator == FrameState { Start } else { FrameState };
                require(input.operator == expected, "its frame state is something else")?;
            }
        }
    }
    let Some(control) = node.controls().last().map(|&control| &graph[control]) else {
        return Ok(());
    };
    let follows = match node.operator {
        IfTrue | IfFalse => control.operator == Branch,
        IfValue | IfDefault => control.operator == Switch,
        IfSuccess | IfException => control.traits.throws(),
        Phi | EffectPhi => matches!(control.operator, Merge | Loop),
        LoopExit | Terminate => control.operator == Loop,
        LoopExitValue | LoopExitEffect => control.operator == LoopExit,
        _ => !matches!(control.operator, Branch | Switch),
    };
    require(follows, "its control input is the wrong operator")
}

fn check_uses(graph: &Graph, uses: &Uses, id: NodeId) -> Verdict {
    for (index, &input) in (0..).zip(&graph[id].inputs) {
        let listed =
            uses.of(input).binary_search_by_key(&(id, index), |found| (found.user, found.index));
        require(listed.is_ok(), "missing from its input's use list")?;
    }
    let input_of = |found: &Use| graph[found.user].inputs[found.index as usize];
    require(uses.of(id).iter().all(|found| input_of(found) == id), "lists a use that is none")?;

    let mut successors: Vec<_> = uses
        .of(id)
        .iter()
        .filter(|found| continues_control(graph, found))
        .map(|found| graph[found.user].operator)
        .collect();
    successors.sort();
    let is_whole = match (graph[id].operator, successors.as_slice()) {
        (Operator::Branch, arms) => arms == [Operator::IfTrue, Operator::IfFalse],
        (Operator::Switch, [cases @ .., Operator::IfDefault]) => {
            cases.iter().all(|&case| case == Operator::IfValue)
        }
        (Operator::Switch, _) | (_, [Operator::IfSuccess | Operator::IfException]) => false,
        (_, [Operator::IfSuccess, Operator::IfException] | [_]) => true,
        (_, rest) => rest.is_empty() && !graph[id].traits.gives_control(),
    };
    require(is_whole, "control forks or stops here")
}

fn continues_control(graph: &Graph, found: &Use) -> bool {
    let user = &graph[found.user];
    user.edge_kind(found.index as usize) == EdgeKind::Control
        && (user.traits.gives_control() || user.operator == Operator::End)
        && !matches!(
            (user.operator, found.index),
            (Operator::Terminate, _) | (Operator::LoopExit, 1)
        )
}

fn check_dominance(graph: &Graph, placement: &Placement, id: NodeId) -> Verdict {
    let (node, block) = (&graph[id], placement.block_of(id));
    for (index, (kind, input)) in node.edges().enumerate() {
        let used_in = match (node.operator, kind) {
            (Operator::Merge | Operator::Loop | Operator::End, _) => continue,
            (Operator::Phi | Operator::EffectPhi, EdgeKind::Value | EdgeKind::Effect) => {
                placement.block_of(graph[node.controls()[0]].inputs[index])
            }
            _ => block,
        };
        require(
            placement.dominates(placement.block_of(input), used_in),
            "an input does not dominate it",
        )?;
    }
    Ok(())
}

fn check_effect_chains(graph: &Graph, placement: &Placement) -> Result<(), (NodeId, &'static str)> {
    // A node without control has no block of its own, so the chain is followed through it.
    let pinned = |mut effect: NodeId| {
        while effect != graph.start && graph[effect].controls().is_empty() {
            effect = graph[effect].effects()[0];
        }
        effect
    };
    let mut leaving: IndexVec<BlockId, NodeId> = index_vec![graph.start; placement.blocks.len()];
    for (id, block) in placement.blocks.iter_enumerated() {
        let mut current = block.predecessors.first().map_or(graph.start, |&first| leaving[first]);
        for &node in placement.nodes(id) {
            match (graph[node].operator, graph[node].effects()) {
                (Operator::EffectPhi, _) => current = node,
                (Operator::Terminate, _) | (_, []) => {}
                _ if graph[node].controls().is_empty() => {}
                (_, &[effect, ..]) if pinned(effect) == current => current = node,
                _ => return Err((node, "does not continue its path's effect chain")),
            }
        }
        leaving[id] = current;
    }
    for (id, block) in
        placement.blocks.iter_enumerated().filter(|(_, block)| block.head != graph.end)
    {
        let is_phi = |&&node: &&NodeId| {
            graph[node].operator == Operator::EffectPhi && graph[node].controls() == [block.head]
        };
        let phi = placement.nodes(id).iter().find(is_phi);
        for (index, &predecessor) in block.predecessors.iter().enumerate() {
            let expected =
                phi.map_or(leaving[block.predecessors[0]], |&phi| pinned(graph[phi].inputs[index]));
            require(leaving[predecessor] == expected, "drops the effects of one path")
                .map_err(|fault| (block.head, fault))?;
        }
    }
    Ok(())
}
