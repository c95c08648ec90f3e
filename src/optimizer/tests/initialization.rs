//! An immutable slot changes once, when it is initialized. A function sees that happen if it reads a
//! variable of an enclosing generator early, and then resumes that generator.

use fastrand::Rng;

use super::{MODES, interpreter, optimized, parse};
use crate::optimizer::Mode;

/// Evaluates operands into a stack of temporaries, as V8's generator does.
fn expression(rng: &mut Rng, temporary: u32) -> String {
    let slot = format!("LdaImmutableContextSlot a1, [{}], [0]\n", rng.u8(..2));
    match rng.u8(..if temporary < 3 { 9 } else { 4 }) {
        0 | 1 => slot,
        2 => format!("{slot}ThrowReferenceErrorIfHole \"x\"\n"),
        3 => "CallUndefinedReceiver0 a0\n".into(),
        _ => {
            let [left, right] = [temporary, temporary + 1].map(|free| expression(rng, free));
            let next = temporary + 1;
            let operation = match rng.u8(..4) {
                0 => format!("Star r{next}\nCallUndefinedReceiver1 r{temporary}, r{next}"),
                1 => format!("Star r{next}\nCallUndefinedReceiver2 a0, r{temporary}, r{next}"),
                2 => format!("GetKeyedProperty r{temporary}"),
                _ => format!("Add r{temporary}"),
            };
            format!("{left}Star r{temporary}\n{right}{operation}\n")
        }
    }
}

fn statement(rng: &mut Rng, id: usize) -> String {
    let body = expression(rng, 0);
    match rng.u8(..4) {
        0 => format!("Ldar a0\nJumpIfNull skip{id}\n{body}skip{id}:\n"),
        1 => format!("top{id}:\n{body}JumpIfNull out{id}\nJumpLoop top{id}\nout{id}:\n"),
        2 => format!(
            ".try try{id}, end{id}, end{id}, r5\nMov <context>, r5\ntry{id}:\n{body}end{id}:\n"
        ),
        _ => body,
    }
}

#[test]
fn both_modes_see_a_variable_that_a_call_initializes() {
    let mut loads = [0; 2];
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let body: String = (0..4).map(|id| statement(&mut rng, id)).collect();
        let text = format!(".locals 0\n{body}Return");
        let input = parse(&text);
        for mode in MODES {
            let output = optimized(&input, mode);
            let is_load = |mnemonic: &str| mnemonic.starts_with("LdaImmutable");
            loads[usize::from(mode == Mode::Best)] +=
                output.code.iter().filter(|it| is_load(it.form.mnemonic)).count();
            for calls in 0..4 {
                let [before, after] = [&input, &output]
                    .map(|one| interpreter::run_before_initialization(one, seed, calls));
                assert!(before == after, "{mode:?}, initialized by call {calls}:\n{text}");
            }
        }
    }
    let [v8, best] = loads;
    assert!(best < v8, "best mode kept no slot in a register");
}
