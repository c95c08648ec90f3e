//! What is said of a source file: its kind, its functions and their variables.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::mirror;
use crate::bytecode::{Function, Home};
use crate::javascript::tree::FunctionId;
use crate::javascript::{self, Script};

mirror! {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum SourceKind for javascript::SourceKind { Script, CommonJs, Module }
}

/// What a picker shows of a function without generating it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SourceFunction {
    pub index: u32,
    /// Its own name, or else the one that V8 infers, such as `p.q.walk`. It may be empty.
    pub name: String,
    /// What V8's logs call a class's initializer, which its listing may name as the class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_name: Option<&'static str>,
    /// Where V8 takes it to start, which is usually at its parameters.
    pub position: u32,
    /// The lines of that position and of its end, from 1.
    pub line: u32,
    pub end_line: u32,
    /// Its text, in UTF-16 units. They are equal for a function that nobody wrote.
    pub start: u32,
    pub end: u32,
    /// The index of the function around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    /// The file's own code. CommonJS has two: its wrapper, and the script that makes that.
    pub is_top_level: bool,
}

/// A variable that lives in a register.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SourceVariable {
    pub register: String,
    pub name: String,
    /// In UTF-16 units, as is `scope`.
    pub declared_at: u32,
    /// The source in which the name means this variable.
    pub scope: (u32, u32),
}

impl SourceFunction {
    pub(crate) fn new(
        script: &Script,
        id: FunctionId,
        indexes: &index_vec::IndexVec<FunctionId, u32>,
    ) -> Self {
        let function = &script.tree[id];
        let (start, end) = match function.span.is_empty() {
            true => (function.start, function.start),
            false => (function.span.start, function.span.end),
        };
        Self {
            index: indexes[id],
            name: script.name(id).into_owned(),
            log_name: function.kind.initializer_name(),
            position: function.start,
            line: script.line_of(function.start),
            end_line: script.line_of(end.saturating_sub(1).max(start)),
            start,
            end,
            parent: function.outer.map(|outer| indexes[outer]),
            is_top_level: id <= script.top_level(),
        }
    }
}

impl SourceVariable {
    /// None for a listing.
    pub fn all(function: &Function) -> Vec<Self> {
        let variables = function.facts.iter().flat_map(|facts| &facts.variables);
        let in_registers = variables.filter_map(|variable| match variable.home {
            Home::Register(register) => Some(Self {
                register: register.to_string(),
                name: variable.name.to_string(),
                declared_at: variable.declared_at,
                scope: (variable.scope.start, variable.scope.end),
            }),
            Home::ContextSlot(_) | Home::ModuleCell(_) => None,
        });
        in_registers.collect()
    }
}
