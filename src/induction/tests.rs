//! The algebra against plain arithmetic, and the analysis on graphs that are large or random.
//!
//! What it says of real JavaScript is tested against real runs, in tests/command/loops.

use fastrand::Rng;

use super::components::components;
use super::evaluate::{Evaluator, Knowledge};
use super::*;
use crate::analysis::Analysis;
use crate::builder::BuildOptions;
use crate::bytecode::Register;
use crate::listing;

const ITERATIONS: i128 = 8;
const ARGUMENT: Term = Term::Argument(Register::parameter(1));

fn random_invariant(terms: &mut Terms, rng: &mut Rng) -> TermId {
    if rng.u8(..4) == 0 { terms.intern(ARGUMENT) } else { terms.integer(rng.i128(-5..=5)) }
}

fn random_sequence(terms: &mut Terms, rng: &mut Rng) -> TermId {
    let [a, b, c] = [(); 3].map(|()| random_invariant(terms, rng));
    let term = match rng.u8(..9) {
        0 => return a,
        1 | 2 => Term::Linear(a, b),
        3 => Term::Polynomial(terms.intern(Term::Linear(a, b)), c),
        4 => Term::Geometric(a, terms.integer(rng.i128(-3..=3)), b),
        5 => Term::Dividing(terms.integer(rng.i128(-900..900)), terms.integer(rng.i128(1..4)), b),
        6 => Term::WrapAround(a, random_sequence(terms, rng)),
        7 => return terms.periodic(&[a, b, c]),
        _ => {
            let inner = random_sequence(terms, rng);
            return terms.wrap(random_width(rng), inner);
        }
    };
    terms.intern(term)
}

fn random_width(rng: &mut Rng) -> Width {
    Width { bits: rng.u8(2..=8), signed: rng.bool() }
}

fn given(argument: i128) -> Knowledge {
    let mut known = Knowledge::default();
    known.values.insert(ARGUMENT, Value::Integer(argument));
    known
}

fn values(terms: &Terms, known: &Knowledge, id: TermId) -> Vec<i128> {
    let value = |n| Evaluator::new(terms, known).value(id, n).and_then(Value::integer);
    (0..ITERATIONS).map(|n| value(n).expect("small terms have values")).collect()
}

#[test]
fn the_algebra_agrees_with_arithmetic() {
    let mut rng = Rng::with_seed(1);
    let mut combined = 0;
    for _ in 0..5000 {
        let (terms, known) = (&mut Terms::default(), &given(rng.i128(-9..=9)));
        let [a, b] = [(); 2].map(|()| random_sequence(terms, &mut rng));
        let (xs, ys) = (values(terms, known, a), values(terms, known, b));

        let next = terms.advance(a);
        assert_eq!(values(terms, known, next)[..xs.len() - 1], xs[1..]);
        let opposite = terms.opposite(a);
        assert_eq!(values(terms, known, opposite), xs.iter().map(|x| -x).collect::<Vec<_>>());
        assert!(!terms.same(a, b) || xs == ys);

        let (op, apply): (_, fn(i128, i128) -> i128) = match rng.u8(..3) {
            0 => (MathOp::Add, |x, y| x + y),
            1 => (MathOp::Subtract, |x, y| x - y),
            _ => (MathOp::Multiply, |x, y| x * y),
        };
        let Some(result) = terms.combine(op, a, b) else { continue };
        let expected: Vec<_> = xs.iter().zip(&ys).map(|(&x, &y)| apply(x, y)).collect();
        assert_eq!(values(terms, known, result), expected);

        let width = random_width(&mut rng);
        let wrapped = terms.wrap(width, result);
        let truncated: Vec<_> = expected.iter().map(|&x| width.wrap(x)).collect();
        assert_eq!(values(terms, known, wrapped), truncated);
        combined += 1;
    }
    assert!(combined > 1500, "only {combined} pairs had a rule");
}

#[test]
fn limits_hold_every_value() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let terms = &mut Terms::default();
        let id = random_sequence(terms, &mut rng);
        let mut ranged = Knowledge::default();
        ranged.ranges.insert(ARGUMENT, interval::Interval::new(-4, 9));
        let limits = Evaluator::new(terms, &ranged).limits(id, ITERATIONS - 1).expect("integers");
        assert!(limits.low > -MAX_SAFE && limits.high < MAX_SAFE);
        for value in values(terms, &given(rng.i128(-4..=9)), id) {
            assert!((limits.low..=limits.high).contains(&value), "{value} is outside {limits:?}");
        }
    }
}

#[test]
fn components_are_the_sets_that_reach_each_other() {
    const NODES: usize = 12;
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let mut reaches = [[false; NODES]; NODES];
        for _ in 0..rng.usize(..2 * NODES) {
            reaches[rng.usize(..NODES)][rng.usize(..NODES)] = true;
        }
        let edges = reaches;
        for via in 0..NODES {
            for (from, to) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
                reaches[from][to] |= reaches[from][via] && reaches[via][to];
            }
        }

        let all: Vec<_> = (0..NODES).map(NodeId::new).collect();
        let successors = |from: NodeId| {
            all.iter().copied().filter(|to| edges[from.index()][to.index()]).collect()
        };
        let found = components(&all, &successors);
        let place = |node| found.iter().position(|members| members.contains(&NodeId::new(node)));
        assert_eq!(found.concat().len(), NODES);
        for (a, b) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
            assert_eq!(place(a) == place(b), a == b || reaches[a][b] && reaches[b][a]);
            assert!(!reaches[a][b] || place(b) <= place(a));
        }
    }
}

/// The outcome for `r0`'s header phi, and how many terms it took.
fn analyzed(before: &str, body: &str) -> (Terms, Outcome) {
    let text = format!("{before}\nStar r0\ntop:\nLdar r0\n{body}\nStar r0\nJumpLoop top");
    let function = listing::read(&text, None).expect("the listing is valid").function;
    let nest = Nest::build(&function, &Analysis::new(&function), &BuildOptions::default()).unwrap();
    let Induction { terms, loops, .. } = analyze(&function, &nest, &mut |_| ());
    let phi = nest.scopes[0].reads[0].node;
    (terms, loops[0].value(phi).expect("it is read").outcome.clone())
}

#[test]
fn a_long_cycle_is_solved_with_few_terms_and_guards() {
    let sizes = [500, 5000].map(|links| {
        let (terms, outcome) = analyzed("LdaZero", &"AddSmi [3]\nSubSmi [1]\n".repeat(links));
        let claim = outcome.expect("it is linear");
        assert_eq!(values(&terms, &Knowledge::default(), claim.term)[1], 2 * links as i128);
        assert!(claim.conditions.all().len() <= 2);
        terms.count()
    });
    assert!(sizes[1] <= 12 * sizes[0], "{sizes:?}");
}

#[test]
fn a_start_that_doubles_in_size_at_each_step_is_left_opaque() {
    let squares = format!("Ldar a0\n{}", "Star r1\nMul r1\n".repeat(5000));
    let (terms, outcome) = analyzed(&squares, "Inc");
    assert!(terms.count() < 10 * 5000);
    assert!(terms.size(outcome.expect("it is linear").term) <= term::MAX_SIZE);
}

#[test]
fn a_cycle_that_doubles_in_size_at_each_step_is_unknown() {
    let (_, outcome) = analyzed("LdaSmi [1]", &"Star r1\nMul a0\nAdd r1\n".repeat(500));
    assert_eq!(outcome.map_err(|unknown| unknown.cause), Err(Cause::TooLarge));
}
