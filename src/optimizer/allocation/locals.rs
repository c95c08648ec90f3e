//! Infers where the temporaries begin.
//!
//! The generator reaches a local only through `Ldar` and `Star`. So a register that any other
//! instruction names is a temporary, and so is everything above it. That misses the few temporaries
//! that only ever park the accumulator, and those are recognised by the code around their `Star`.

use rustc_hash::FxHashMap;

use crate::bytecode::Opcode::*;
use crate::bytecode::{Effect, Function, Instruction, InstructionId, Opcode, Register};
use crate::optimizer::transfer;

pub fn infer(function: &Function) -> u32 {
    // Its locals are operands too, so nothing tells them from temporaries.
    if is_optimized(function) {
        return function.register_count;
    }
    let generator = generator_object(function);
    let mut first = function.register_count;
    for (id, instruction) in function.code.iter_enumerated() {
        let names_temporaries = match instruction.opcode() {
            Ldar | SuspendGenerator | ResumeGenerator => false,
            Star => parks_accumulator(function, id),
            _ => true,
        };
        if names_temporaries {
            let named = instruction.reads().chain(instruction.writes());
            let named = named.filter(|&register| Some(register) != generator);
            first = named.filter_map(Register::local_index).fold(first, u32::min);
        }
    }
    let handlers = function.handlers.iter().map(|handler| handler.target);
    handlers.filter_map(|target| finally_token(function, target)).fold(first, u32::min)
}

/// Whether V8's optimizer has certainly been here: only it uses a parameter in place. Source
/// positions tell V8's listings from hand-written ones, in which that is natural.
fn is_optimized(function: &Function) -> bool {
    let uses_parameter = |instruction: &Instruction| {
        let lowest = match instruction.opcode() {
            Ldar => return false,
            GetNamedProperty | GetKeyedProperty | SetNamedProperty | SetKeyedProperty => 0,
            // The generator itself passes the receiver to class initializers and generators.
            _ => 1,
        };
        instruction.reads().any(|read| read.parameter_index() >= Some(lowest))
    };
    function.has_positions() && function.code.iter().any(uses_parameter)
}

/// The same, or else it uses variables without the round trips through the accumulator that the
/// generator makes for each.
pub fn looks_optimized(function: &Function) -> bool {
    let transfers: Vec<_> = function.code.iter().map(transfer).collect();
    let round_trip = |pair: &[Option<(Register, Register)>]| match *pair {
        [Some((_, Register::ACCUMULATOR)), Some((Register::ACCUMULATOR, _))] => true,
        [Some((Register::ACCUMULATOR, to)), Some((from, Register::ACCUMULATOR))] => to == from,
        _ => false,
    };
    is_optimized(function) || uses_variable(function) && !transfers.windows(2).any(round_trip)
}

/// Whether a statement reads a register that an earlier one wrote.
fn uses_variable(function: &Function) -> bool {
    let mut statement = 0;
    let mut written_in = FxHashMap::default();
    function.code.iter().any(|instruction| {
        statement += u32::from(is_statement(instruction));
        let mut reads = instruction.reads().filter(|&read| read != Register::ACCUMULATOR);
        let is_old =
            reads.any(|read| written_in.get(&read).is_some_and(|&at| (1..statement).contains(&at)));
        written_in.extend(instruction.writes().map(|written| (written, statement)));
        is_old && instruction.opcode() != Ldar
    })
}

/// The one local that is used in place. An async function has it even if it never suspends.
fn generator_object(function: &Function) -> Option<Register> {
    let start = &function.code.raw[0];
    if start.opcode() == SwitchOnGeneratorState {
        return Some(start.register(0));
    }
    let creators = ["_AsyncFunctionEnter", "_CreateJSGeneratorObject"];
    let mut pairs = function.code.iter().zip(function.code.iter().skip(1));
    let (_, store) = pairs.find(|(call, _)| {
        call.name().is_some_and(|name| creators.contains(&function.names[name].as_str()))
    })?;
    transfer(store).map(|(_, to)| to)
}

fn parks_accumulator(function: &Function, star: InstructionId) -> bool {
    let near = |distance: isize| function.code.raw.get(star.index().checked_add_signed(distance)?);
    let is = |distance, opcodes: &[Opcode]| {
        near(distance).is_some_and(|one| opcodes.contains(&one.opcode()))
    };
    let parked = function.code[star].register(0);
    let restored_at = |distance| {
        near(distance).and_then(transfer) == Some((parked, Register::ACCUMULATOR))
            && !(1..=distance).filter_map(near).any(is_statement)
    };

    let literals = [
        CreateArrayLiteral,
        CreateEmptyArrayLiteral,
        CreateArrayFromIterable,
        CreateObjectLiteral,
        CloneObject,
    ];
    let literal = is(-1, &literals);
    let postfix_result = is(-1, &[ToNumeric]) && is(1, &[Inc, Dec]);
    let checked_assignment = near(1).is_some_and(|load| load.opcode().effect() == Effect::Load)
        && is(2, &[ThrowReferenceErrorIfHole, ThrowSuperAlreadyCalledIfNotHole])
        && restored_at(3);
    let global_assignment = is(1, &[StaGlobal]) && restored_at(2);
    let switch_index =
        is(-1, &[BitwiseOrSmi]) && is(1, &[TestEqualStrict]) && is(4, &[SwitchOnSmiNoFeedback]);
    // `[a, b] = value` has the iterator and its `next` between these two.
    let iterated = near(2).filter(|_| is(1, &[Star]) && is(2, &[GetIterator]));
    let pattern_source = iterated.is_some_and(|get| {
        get.register(0).local_index() == parked.local_index().map(|index| index + 3)
    });
    literal
        || postfix_result
        || checked_assignment
        || global_assignment
        || switch_index
        || pattern_source
}

/// A `finally`'s handler begins `Star result; LdaZero; Star token`.
pub fn finally_token(function: &Function, handler: InstructionId) -> Option<u32> {
    let [result, zero, token] = function.code.raw.get(handler.index()..)?.first_chunk()?;
    let shape = [result, zero, token].map(|one| one.opcode()) == [Star, LdaZero, Star];
    token.writes().next().filter(|_| shape)?.local_index()
}

pub fn is_statement(instruction: &Instruction) -> bool {
    instruction.position.is_some_and(|position| position.is_statement)
}
