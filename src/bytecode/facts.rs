//! What the compiler knows about a function, and a listing does not show.

use std::ops::Range;

use super::{Register, Text};

index_vec::define_index_type! {
    /// A function's place among those of its script.
    pub struct FunctionId = u32;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub id: Option<FunctionId>,
    pub is_strict: bool,
    /// Receives `new.target`, or a resumed generator.
    pub new_target: Option<Register>,
    /// It calls a sloppy `eval`, which may declare variables.
    pub calls_sloppy_eval: bool,
    /// Its own variables, and the captured ones that it uses.
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Text,
    pub home: Home,
    /// Its declaration, in UTF-16 units from the start of the script.
    pub declared_at: u32,
    /// The source in which the name means this variable.
    pub scope: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Register(Register),
    /// A slot of the context that its scope makes.
    ContextSlot(u32),
    ModuleCell(i32),
}

impl Facts {
    pub fn variable_in(&self, register: Register) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.home == Home::Register(register))
    }
}
