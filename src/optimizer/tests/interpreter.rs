//! Runs a function on made-up concrete values: a second opinion on both the optimizer and the
//! checker. An operation's result is a hash of its inputs and of everything that happened before,
//! and that hash also decides whether it throws and which way a branch goes.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bytecode::{Effect, Flow, Function, InstructionId, Opcode, OperandKind, Register};
use crate::optimizer::frame::{can_throw, reads_parameters};
use crate::optimizer::{Frame, transfer};

const ACCUMULATOR: Register = Register::ACCUMULATOR;
const MAX_OPERATIONS: usize = 400;

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8
}

/// Strings are the few smallest values, and equal only to themselves.
const STRINGS: u64 = 3;

/// What a slot holds before it is initialized. It fails a hole check, a call and a property access.
const UNINITIALIZED: u64 = 6;

/// A hash of each operation with its inputs, and of the `watched` registers at that moment.
pub fn run(function: &Function, seed: u64, watched: &[Register]) -> Vec<u64> {
    execute(function, seed, watched, 0)
}

/// As if each call resumed an enclosing generator, which initializes its variables at the `calls`th.
pub fn run_before_initialization(function: &Function, seed: u64, calls: usize) -> Vec<u64> {
    execute(function, seed, &[], calls)
}

fn execute(function: &Function, seed: u64, watched: &[Register], mut calls: usize) -> Vec<u64> {
    let handlers = function.innermost_handlers();
    let mut registers: FxHashMap<Register, u64> = FxHashMap::default();
    let mut slots: FxHashMap<(u64, i32), u64> = FxHashMap::default();
    let mut history = vec![seed];
    let mut at = InstructionId::new(0);

    while history.len() < MAX_OPERATIONS {
        let (id, instruction) = (at, &function.code[at]);
        at += 1;
        let opcode = instruction.opcode();
        let get = |register| registers.get(&register).copied().unwrap_or(hash((seed, register)));
        let (accumulator, context) = (get(ACCUMULATOR), get(Register::CONTEXT));
        let slot = instruction.number(OperandKind::Index, 0).map(|slot| {
            let explicit = instruction.reads().find(|&read| read != ACCUMULATOR);
            let depth = instruction.number(OperandKind::Index, 1).unwrap_or(0);
            (explicit.map_or(context, get) + depth as u64, slot)
        });

        let copied = match (transfer(instruction), opcode) {
            (Some((from, to)), _) => Some((to, get(from))),
            (_, Opcode::ThrowReferenceErrorIfHole) if accumulator % 7 != 6 => continue,
            (_, Opcode::LdaConstant) => {
                instruction.constant().map(|id| (ACCUMULATOR, u64::from(id.raw()) % STRINGS))
            }
            _ if opcode.effect() == Effect::Load => Some(match slot {
                Some(slot) => {
                    let initial = if calls > 0 { UNINITIALIZED } else { hash(slot) };
                    (ACCUMULATOR, slots.get(&slot).copied().unwrap_or(initial))
                }
                None => (ACCUMULATOR, hash((opcode, &instruction.operands[..]))),
            }),
            _ => None,
        };
        if let Some((to, value)) = copied {
            registers.insert(to, value);
            continue;
        }

        let mut inputs: Vec<u64> = instruction.reads().map(get).collect();
        let mut name = opcode;
        match opcode {
            Opcode::TestEqual | Opcode::TestEqualStrict | Opcode::TestReferenceEqual
                if inputs.iter().all(|&value| value < STRINGS) =>
            {
                name = Opcode::TestReferenceEqual;
                inputs.sort_unstable();
            }
            Opcode::GetEnumeratedKeyedProperty => {
                name = Opcode::GetKeyedProperty;
                inputs.truncate(2);
            }
            // The saved registers simply stay where they are.
            Opcode::SuspendGenerator => inputs.truncate(2),
            _ if reads_parameters(opcode) => {
                inputs.extend(Frame::of(function).parameters().map(get))
            }
            _ => {}
        }
        let seen: Vec<u64> = watched.iter().copied().map(get).collect();
        let result = hash((history.last(), name, &inputs, context, seen));
        history.push(result);

        let mnemonic = instruction.form.mnemonic;
        let is_call = mnemonic.starts_with("Call") && !mnemonic.contains("Runtime");
        let needs_object =
            is_call || mnemonic.starts_with("Construct") || mnemonic.ends_with("Property");
        let exits = opcode.flow() == Flow::Exit
            || needs_object && get(instruction.register(0)) == UNINITIALIZED;
        calls = calls.saturating_sub(usize::from(is_call));
        let fails = exits || opcode == Opcode::ThrowReferenceErrorIfHole || result % 5 == 0;
        if let Some(row) = handlers[id].filter(|_| can_throw(name) && fails) {
            let handler = function.handlers[row as usize];
            registers.extend([(Register::CONTEXT, get(handler.context)), (ACCUMULATOR, result)]);
            at = handler.target;
            continue;
        }
        match opcode {
            _ if exits => break,
            Opcode::ThrowReferenceErrorIfHole => break,
            Opcode::PushContext => {
                registers
                    .extend([(instruction.register(0), context), (Register::CONTEXT, accumulator)]);
            }
            Opcode::PopContext => registers.extend([(Register::CONTEXT, inputs[0])]),
            Opcode::StaCurrentContextSlot => slots.extend(slot.map(|slot| (slot, accumulator))),
            Opcode::TypeOf => registers.extend([(ACCUMULATOR, result % STRINGS)]),
            Opcode::ResumeGenerator => registers.extend([(ACCUMULATOR, result)]),
            _ => registers
                .extend(instruction.writes().zip(0..).map(|(to, n)| (to, hash((result, n))))),
        }
        if let Some(target) = instruction.target()
            && (opcode.flow() == Flow::Jump || result % 3 == 0)
        {
            at = target;
        }
    }
    history
}
