//! The checker must reject a wrong optimization. A mutant of the optimizer's output is wrong if a
//! concrete run tells it from the input.

use fastrand::Rng;

use super::properties::programs;
use super::{interpreter, optimized};
use crate::bytecode::{Function, InstructionId, Opcode, Operand, Register};
use crate::emit::transfer_instruction;
use crate::optimizer::checker::{Verdict, compare};
use crate::optimizer::{Mode, transfer};

/// `mutate` says whether it could change the instruction.
fn check_mutants(mutate: impl Fn(&mut Function, InstructionId, &mut Rng) -> bool) {
    let mut rng = Rng::with_seed(1);
    let mut wrong = 0;
    for input in programs(300) {
        let output = optimized(&input, Mode::V8);
        for _ in 0..12 {
            let (mut mutant, id) = (output.clone(), rng.usize(..output.code.len()).into());
            if !mutate(&mut mutant, id, &mut rng) {
                continue;
            }
            let run = |function, seed| interpreter::run(function, seed, &[]);
            if (0..4).any(|seed| run(&input, seed) != run(&mutant, seed)) {
                wrong += 1;
                let caught = matches!(compare(&input, &mutant), Verdict::Different(_));
                assert!(caught, "{} with instruction {id:?} changed", input.name);
            }
        }
    }
    assert!(wrong >= 100, "only {wrong} mutants were wrong");
}

#[test]
fn a_dropped_store_is_caught() {
    check_mutants(|function, id, _| {
        let stores =
            transfer(&function.code[id]).is_some_and(|(_, to)| to != Register::ACCUMULATOR);
        let receiver = Register::RECEIVER;
        function.code[id] = transfer_instruction(function.version, receiver, receiver, 0);
        stores
    });
}

#[test]
fn a_swapped_register_is_caught() {
    check_mutants(|function, id, rng| {
        let other = Register::local(rng.u32(..function.register_count.max(1)));
        let mut operands = function.code[id].operands.iter_mut();
        let operand = operands.find(|operand| matches!(operand, Operand::Register(_)));
        operand.map(|operand| *operand = Operand::Register(other)).is_some()
            && function.register_count > 0
    });
}

#[test]
fn reordered_instructions_are_caught() {
    check_mutants(|function, id, _| {
        let movable = |at: InstructionId| {
            function.code.get(at).is_some_and(|one| {
                one.opcode().flow() == crate::bytecode::Flow::Next
                    && !matches!(one.opcode(), Opcode::SuspendGenerator | Opcode::ResumeGenerator)
            })
        };
        let possible = movable(id) && movable(id + 1);
        if possible {
            function.code.swap(id, id + 1);
        }
        possible
    });
}
