//! Which functions of a source V8 may have inlined in one of them.
//!
//! A call of a variable that is never assigned goes to the function that it was declared with. Any
//! other call may go anywhere, and a property access may go to any getter or setter.

use rustc_hash::FxHashMap;

use super::program::Reading;
use crate::bytecode::{Function, Instruction, Opcode, Register};
use crate::javascript::tree::{FunctionId, FunctionRole};

#[derive(Default)]
pub struct Inlinees {
    pub known: Vec<FunctionId>,
    /// Functions of other files may be among them.
    pub are_open_ended: bool,
}

pub fn inlinees(reading: &Reading, outer: FunctionId) -> Inlinees {
    let script = &reading.script;
    let written = || script.functions().iter().copied().filter(|&id| id > script.top_level());
    let is_accessor = |id: &FunctionId| {
        matches!(script.tree[*id].kind.role, FunctionRole::Getter | FunctionRole::Setter)
    };
    let mut found = Inlinees::default();
    let mut waiting = vec![outer];
    while let Some(id) = waiting.pop() {
        let function = reading.function(id);
        let Some(mut reached) = callees(reading, &function) else {
            return Inlinees { known: written().collect(), are_open_ended: true };
        };
        if !found.are_open_ended && function.code.iter().any(is_access) {
            found.are_open_ended = true;
            reached.extend(written().filter(is_accessor));
        }
        for callee in reached {
            if !found.known.contains(&callee) {
                found.known.push(callee);
                waiting.push(callee);
            }
        }
    }
    found
}

pub fn may_inline(function: &Function) -> bool {
    function.code.iter().any(|instruction| is_call(instruction) || is_access(instruction))
}

/// None if a call's target cannot be told.
fn callees(reading: &Reading, function: &Function) -> Option<Vec<FunctionId>> {
    let mut held = FxHashMap::<Register, FunctionId>::default();
    let mut called = Vec::new();
    let mut is_label = vec![false; function.code.len()];
    function.code.iter().flat_map(Instruction::targets).for_each(|it| is_label[it.index()] = true);
    for (id, instruction) in function.code.iter_enumerated() {
        if is_label[id.index()] {
            held.clear();
        }
        if is_call(instruction) {
            // These call on to more than they name: a superclass, an iterator's method.
            instruction.form.mnemonic.starts_with("CallUndefinedReceiver").then_some(())?;
            called.push(*held.get(&instruction.register(0))?);
        }
        let value = match instruction.opcode() {
            Opcode::Star => held.get(&Register::ACCUMULATOR).copied(),
            Opcode::LdaImmutableContextSlot | Opcode::LdaImmutableCurrentContextSlot => {
                declared_function(reading, function, instruction)
            }
            _ => None,
        };
        for register in instruction.writes() {
            match value {
                Some(callee) => held.insert(register, callee),
                None => held.remove(&register),
            };
        }
    }
    Some(called)
}

/// The function of `function f() {}`, for a load of `f`.
fn declared_function(reading: &Reading, user: &Function, load: &Instruction) -> Option<FunctionId> {
    let variable = user.facts.as_ref()?.variables.get(load.origin.variable? as usize)?;
    let declares = |id: &FunctionId| {
        let literal = &reading.script.tree[*id];
        (literal.span.start..literal.start).contains(&variable.declared_at)
    };
    reading.named(variable.name.as_str()).iter().copied().find(declares)
}

fn is_call(instruction: &Instruction) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        CallRuntime | CallRuntimeForPair => false,
        GetIterator | ForOfNext | TestInstanceOf | FindNonDefaultConstructorOrConstruct => true,
        _ => ["Call", "Construct"].iter().any(|it| instruction.form.mnemonic.starts_with(it)),
    }
}

fn is_access(instruction: &Instruction) -> bool {
    use Opcode::*;
    matches!(
        instruction.opcode(),
        GetNamedProperty
            | GetNamedPropertyFromSuper
            | GetKeyedProperty
            | SetNamedProperty
            | SetKeyedProperty
    )
}
