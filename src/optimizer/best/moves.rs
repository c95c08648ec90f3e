//! Where the locals have gone, so that their names can follow.

use std::collections::BTreeMap;
use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::registers;
use crate::bytecode::{Home, Instruction, Register, Variable};
use crate::emit::Emission;
use crate::optimizer::draft::Draft;
use crate::optimizer::transfer;

/// `renamed` has the registers that caching and coalescing replaced, each with its replacement.
pub fn record(
    draft: &mut Draft,
    original: &IndexVec<Emission, Instruction>,
    locals: u32,
    mut renamed: Vec<(Register, Register)>,
) {
    let is_local = |register: Register| register.local_index().is_some_and(|index| index < locals);
    let is_temporary = |register: Register| register.local_index().is_some() && !is_local(register);
    let code = draft.function.code.iter_enumerated();
    let present = code.filter(|(id, _)| !draft.removed.contains(id.index()));

    // A local that nothing writes any more lives on in the first temporary that stands in for it.
    let written = present.clone().flat_map(|(_, instruction)| instruction.writes());
    let mut settled: FxHashSet<_> = written.chain(renamed.iter().map(|&(from, _)| from)).collect();
    for (id, instruction) in present {
        for (was, now) in registers(&original[id]).into_iter().zip(registers(instruction)) {
            let now = match transfer(instruction) {
                Some((Register::ACCUMULATOR, to)) => to,
                _ => now,
            };
            if is_local(was) && is_temporary(now) && settled.insert(was) {
                renamed.push((was, now));
            }
        }
    }
    renamed.retain(|&(from, _)| is_local(from));
    renamed.sort_unstable();
    renamed.dedup();

    if let Some(facts) = draft.function.facts.as_mut().filter(|_| !renamed.is_empty()) {
        let moved = in_new_homes(&facts.variables, &renamed);
        Arc::make_mut(facts).variables.extend(moved);
    }
    draft.function.moved = renamed;
}

/// A register that takes in several variables is called by all their names.
fn in_new_homes(variables: &[Variable], moves: &[(Register, Register)]) -> Vec<Variable> {
    let mut arrivals: BTreeMap<Register, Vec<&Variable>> = BTreeMap::new();
    for variable in variables {
        let Home::Register(from) = variable.home else { continue };
        let first = moves.partition_point(|&(other, _)| other < from);
        for &(_, to) in moves[first..].iter().take_while(|&&(other, _)| other == from) {
            arrivals.entry(to).or_default().push(variable);
        }
    }
    let merge = |(to, all): (Register, Vec<&Variable>)| {
        let names: Vec<_> = all.iter().map(|variable| variable.name.as_str()).collect();
        Variable { name: names.join("/")[..].into(), home: Home::Register(to), ..all[0].clone() }
    };
    arrivals.into_iter().map(merge).collect()
}
