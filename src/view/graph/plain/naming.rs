//! Each value is named after the variable that first holds it, and numbered in the order made.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bytecode::{Function, Register};
use crate::graph::{Detail, NodeId, Operator};
use crate::layout::text::shorten;
use crate::trace::graph::GraphTrace;
use crate::view::graph::diagram::{environment_registers, phi_registers};
use crate::view::names::Names;

pub struct Variables {
    /// None for a temporary.
    pub of: IndexVec<NodeId, Option<String>>,
    /// What the values that OSR finds in the frame are read from.
    pub on_entry: FxHashMap<NodeId, Register>,
    /// Parameters are written without a number, so nothing else may be written as they are.
    pub parameters: FxHashSet<String>,
    temporary: &'static str,
}

impl Variables {
    pub fn new(
        function: &Function,
        trace: &GraphTrace,
        names: &Names,
        values: &IndexVec<NodeId, NodeId>,
    ) -> Self {
        let graph = &trace.graph;
        let with_phi: FxHashSet<_> = phi_registers(trace).into_iter().flatten().collect();
        let variable = |register: Register| {
            let is_parameter = register.parameter_index().is_some();
            // A listing does not say which registers are variables, but those that get phis act so.
            let is_variable = function.facts.is_none()
                && register.local_index().is_some()
                && with_phi.contains(&register);
            match names.of(register).filter(|name| is_word(name)) {
                Some(name) => Some(shorten(name.to_owned())),
                None if register.parameter_index() == Some(0) => Some("this".to_owned()),
                None if register == Register::CONTEXT => Some("context".to_owned()),
                None => (is_parameter || is_variable).then(|| register.to_string()),
            }
        };

        let registers: Vec<_> = environment_registers(function).collect();
        let entry: Vec<_> = registers.iter().copied().zip(trace.slots_after(0)).collect();
        let contexts = trace.slot_history().filter(|&(slot, _)| slot + 1 == registers.len());
        let binds = (0..trace.step_count()).flat_map(|step| trace.binds(step).iter().copied());
        let holders = (entry.iter().copied())
            .chain(contexts.map(|(_, node)| (Register::CONTEXT, node)))
            .chain(binds);
        let mut of: IndexVec<NodeId, Option<String>> = index_vec![None; graph.nodes.len()];
        for (register, node) in holders {
            let value = values[node];
            if of[value].is_none() && !graph[value].operator.is_constant_or_parameter() {
                of[value] = variable(register);
            }
        }

        let mut parameters = FxHashSet::default();
        for &(register, id) in &entry {
            if matches!(graph[id].detail, Detail::Parameter(_, None)) {
                let name = variable(register).filter(|name| !parameters.contains(name));
                parameters.insert(of[id].insert(name.unwrap_or(register.to_string())).clone());
            }
        }
        let is_free = |letter: &&str| !of.iter().flatten().any(|name| name == letter);
        let temporary = ["t", "u", "v"].into_iter().find(is_free).unwrap_or("tmp");
        let is_from_frame = |&(_, id): &(_, NodeId)| graph[id].operator == Operator::OsrValue;
        let on_entry = entry.into_iter().filter(is_from_frame).map(|(it, id)| (id, it)).collect();
        Self { of, on_entry, parameters, temporary }
    }

    /// Gives each of `defined` its own name.
    pub fn number(&self, defined: impl Iterator<Item = NodeId>) -> IndexVec<NodeId, String> {
        let mut names = index_vec![String::new(); self.of.len()];
        let mut counts = FxHashMap::default();
        for id in defined {
            let variable = self.of[id].as_deref().unwrap_or(self.temporary);
            let count: &mut u32 = counts.entry(variable).or_default();
            *count += 1;
            names[id] = variable.chars().chain(count.to_string().chars().map(lowered)).collect();
        }
        names
    }
}

/// It reads as one name. V8's own variables start with a dot, and a shared register has a slash.
pub fn is_word(text: &str) -> bool {
    let is_part = |c: char| c.is_alphabetic() || c.is_ascii_digit() || matches!(c, '_' | '$');
    text.chars().all(is_part) && text.starts_with(|c: char| !c.is_ascii_digit())
}

fn lowered(digit: char) -> char {
    let value = digit.to_digit(10).expect("a decimal digit");
    char::from_u32('₀' as u32 + value).expect("the subscript digits are consecutive")
}
