//! What the variables are called: as the source has it, or as the user says for a listing.

use std::collections::BTreeMap;

use crate::bytecode::{Function, Home, Instruction, Register};

#[derive(Default)]
pub struct Names(BTreeMap<Register, String>);

impl Names {
    /// A name in `chosen` replaces the source's. Both follow a local that the optimizer has moved.
    pub fn new(function: &Function, chosen: impl IntoIterator<Item = (Register, String)>) -> Self {
        let variables = function.facts.iter().flat_map(|facts| &facts.variables);
        let declared = variables.filter_map(|variable| match variable.home {
            Home::Register(register) => Some((register, variable.name.to_string())),
            Home::ContextSlot(_) | Home::ModuleCell(_) => None,
        });
        let mut names: BTreeMap<_, _> =
            declared.chain(chosen).filter(|(_, name)| !name.is_empty()).collect();
        let mut arrivals: BTreeMap<Register, Vec<&str>> = BTreeMap::new();
        for (from, to) in &function.moved {
            arrivals.entry(*to).or_default().extend(names.get(from).map(String::as_str));
        }
        let arrivals = arrivals.into_iter().filter(|(_, names)| !names.is_empty());
        let moved: Vec<_> = arrivals.map(|(to, names)| (to, names.join("/"))).collect();
        names.extend(moved);
        Self(names)
    }

    pub fn of(&self, register: Register) -> Option<&str> {
        self.0.get(&register).map(String::as_str)
    }
}

/// The captured variable that an instruction loads or stores, if the source is known.
pub fn captured_name(function: &Function, instruction: &Instruction) -> Option<String> {
    let variables = &function.facts.as_ref()?.variables;
    Some(variables.get(instruction.origin.variable? as usize)?.name.to_string())
}
