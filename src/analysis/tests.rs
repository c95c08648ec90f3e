//! Real V8's sets are compared in the builder's tests. These hold the analysis against a search.

use super::{Analysis, Edges, Hop, definitions, uses, why_live};
use crate::builder::tests::parse;
use crate::bytecode::{Function, InstructionId, Register};
use crate::testing::programs::generate;

/// Whether some path from `from` reads the register before it writes it.
fn reaches_a_use(
    function: &Function,
    edges: &Edges,
    from: InstructionId,
    register: Register,
) -> bool {
    let (mut pending, mut seen) = (vec![from], vec![false; function.code.len()]);
    while let Some(id) = pending.pop() {
        let instruction = &function.code[id];
        let handler = edges.handler(id).filter(|_| register != Register::ACCUMULATOR);
        if uses(instruction).any(|used| used == register) {
            return true;
        }
        if std::mem::replace(&mut seen[id.index()], true)
            || definitions(instruction).any(|to| to == register)
        {
            continue;
        }
        if handler.is_some_and(|handler| handler.context == register) {
            return true;
        }
        edges.for_each_successor(id, |successor| pending.push(successor));
        pending.extend(handler.map(|handler| handler.target));
    }
    false
}

#[test]
fn one_sweep_a_loop_reaches_the_fixed_point_and_every_live_register_has_a_reason() {
    for seed in 0..40 {
        let function = generate(seed, 60);
        let (liveness, edges) = (Analysis::new(&function).liveness, Edges::new(&function));
        let registers =
            (0..function.register_count).map(Register::local).chain([Register::ACCUMULATOR]);
        for (register, id) in
            registers.flat_map(|register| function.code.indices().map(move |id| (register, id)))
        {
            let expected = reaches_a_use(&function, &edges, id, register);
            assert_eq!(
                liveness.live_in(id).contains(register),
                expected,
                "seed {seed}: {register} at {id:?}"
            );
            assert_eq!(
                why_live(&function, &liveness, id, register).is_some(),
                expected,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_reason_follows_a_back_edge() {
    let function =
        parse("top:\nLdar r0\nJumpIfToBooleanTrue out\nStar r1\nJumpLoop top\nout:\nReturn");
    let path = why_live(
        &function,
        &Analysis::new(&function).liveness,
        InstructionId::new(2),
        Register::local(0),
    );
    let hops: Vec<_> = path.unwrap().hops.iter().map(|&(hop, id)| (hop, id.index())).collect();
    assert_eq!(hops, [(Hop::Start, 2), (Hop::Next, 3), (Hop::BackEdge, 0)]);
}

#[test]
fn an_outer_loop_assigns_what_its_inner_loop_does() {
    let function = parse(
        "outer:\nLdaZero\nStar a0\ninner:\nStar r1\nJumpIfNull next\nJumpLoop inner\nnext:\nJumpLoop outer",
    );
    let loops = Analysis::new(&function).loops;
    let assigned: Vec<_> = loops
        .all
        .iter()
        .map(|found| format!("{:?}", found.assigned().collect::<Vec<_>>()))
        .collect();
    assert_eq!(assigned, ["[a0, r1]", "[r1]"]);
}
