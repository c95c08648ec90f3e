//! Phrases become rows, and a temporary that only the next row uses is written inside it.
//!
//! Nothing comes between the two, so the order of effects is kept. They also share one place in
//! their block, where the page shows the later as soon as it is built.

use index_vec::{IndexVec, index_vec};

use super::phrases::{Part, Phrase, Phrases, Setting};
use super::{Look, Piece, is_constant};
use crate::graph::{Detail, Family, NodeId, Operator};
use crate::trace::graph::GraphTrace;

/// The most nodes that one row words.
const MOST_FOLDED: usize = 4;

pub struct Rows {
    pub names: IndexVec<NodeId, String>,
    pub rows: IndexVec<NodeId, Vec<Piece>>,
    pub folded_into: IndexVec<NodeId, Option<NodeId>>,
}

struct Writer<'a> {
    wording: &'a Phrases<'a>,
    phrases: IndexVec<NodeId, Option<Phrase>>,
    use_counts: IndexVec<NodeId, u32>,
    folded_into: IndexVec<NodeId, Option<NodeId>>,
    names: IndexVec<NodeId, String>,
}

impl Rows {
    pub fn new(wording: &Phrases, trace: &GraphTrace) -> Self {
        let graph = wording.graph;
        let mut phrases: IndexVec<NodeId, _> =
            graph.nodes.indices().map(|id| wording.of(id)).collect();
        let mut use_counts: IndexVec<NodeId, u32> = index_vec![0; phrases.len()];
        for (value, _) in phrases.iter().flatten().flat_map(values_in) {
            use_counts[value] += 1;
        }
        // OSR reads the whole frame, dead registers too.
        for &id in wording.variables.on_entry.keys().filter(|&&id| use_counts[id] == 0) {
            phrases[id] = None;
        }
        let folded_into = index_vec![None; phrases.len()];
        let mut writer =
            Writer { wording, phrases, use_counts, folded_into, names: IndexVec::new() };
        writer.fold();
        writer.name(trace);
        let rows = graph.nodes.indices().map(|id| writer.row(id)).collect();
        Self { names: writer.names, rows, folded_into: writer.folded_into }
    }
}

impl Writer<'_> {
    fn operator(&self, id: NodeId) -> Operator {
        self.wording.graph[id].operator
    }

    fn fold(&mut self) {
        let wording = self.wording;
        for group in &wording.diagram.groups {
            let body = group.residents[1..].iter().copied();
            let worded: Vec<_> = body.filter(|&id| self.phrases[id].is_some()).collect();
            let mut length = 1;
            for pair in worded.windows(2) {
                let (value, user) = (pair[0], pair[1]);
                if length == MOST_FOLDED || !self.may_fold(value, user) {
                    length = 1;
                    continue;
                }
                length += 1;
                self.folded_into[value] = Some(user);
                if self.is_callee(value, user) && self.is_method(value, user) {
                    self.phrases[user] = Some(wording.of_method_call(user));
                }
            }
        }
    }

    /// A load goes into any row, and anything else only into a test.
    fn may_fold(&self, value: NodeId, user: NodeId) -> bool {
        use Operator::*;
        let mut operands = self.phrases[user].iter().flat_map(values_in);
        let is_only_use = self.use_counts[value] == 1
            && operands.any(|(it, setting)| it == value && setting != Setting::Unwritten);
        // `o.f()` would pass `o`.
        let changes_receiver = || {
            self.is_callee(value, user)
                && self.wording.is_undefined(self.wording.operands(user)[1])
                && !self.is_method(value, user)
        };
        is_only_use
            && self.wording.variables.of[value].is_none()
            && match (self.operator(value), self.operator(user)) {
                (Phi | OsrValue, _) | (_, Phi) => false,
                // `typeof x` would not throw for a missing global.
                (JSLoadGlobal, TypeOf) => false,
                (JSLoadGlobal, _) | (_, Branch | ToBoolean | BooleanNot) => true,
                (JSLoadNamed | JSLoadProperty | JSLoadContext | JSLoadScriptContext, _) => {
                    !changes_receiver()
                }
                _ => false,
            }
    }

    fn is_callee(&self, value: NodeId, call: NodeId) -> bool {
        matches!(self.operator(call), Operator::JSCall | Operator::JSCallWithSpread)
            && self.wording.operands(call)[0] == value
    }

    fn is_method(&self, callee: NodeId, call: NodeId) -> bool {
        matches!(self.operator(callee), Operator::JSLoadNamed | Operator::JSLoadProperty)
            && self.wording.operands(callee)[0] == self.wording.operands(call)[1]
    }

    fn name(&mut self, trace: &GraphTrace) {
        let (graph, variables) = (self.wording.graph, self.wording.variables);
        let is_defined = |&id: &NodeId| {
            let is_ever_alone = || {
                self.folded_into[id].is_none_or(|user| trace.node_step(id) < trace.node_step(user))
            };
            let is_wanted = self.use_counts[id] > 0
                || variables.of[id].is_some()
                || graph[id].operator == Operator::Phi;
            self.phrases[id].is_some() && is_wanted && is_ever_alone()
        };
        let mut names = variables.number(graph.nodes.indices().filter(is_defined));
        for id in graph.nodes.indices().filter(|&id| graph[id].operator.is_constant_or_parameter())
        {
            names[id] = self.wording.leaf(id);
        }
        self.names = names;
    }

    fn row(&self, id: NodeId) -> Vec<Piece> {
        let mut row = Vec::new();
        if self.phrases[id].is_none() {
            return row;
        }
        if !self.names[id].is_empty() {
            row.push(piece(&self.names[id], Look::Definition, id));
            row.push(piece(" = ", Look::Words, id));
        }
        let mut guesses = Vec::new();
        self.write(id, &mut row, &mut guesses);
        guesses.dedup();
        if !guesses.is_empty() {
            row.push(piece(&format!("  // assumes {}", guesses.join(", ")), Look::Remark, id));
        }
        row
    }

    fn write(&self, id: NodeId, row: &mut Vec<Piece>, guesses: &mut Vec<String>) {
        let node = &self.wording.graph[id];
        for (part, input) in self.phrases[id].iter().flat_map(|phrase| &phrase.parts) {
            let first = row.len();
            match *part {
                Part::Words(ref text) if text.is_empty() => {}
                Part::Words(ref text) => row.push(piece(text, Look::Words, id)),
                Part::Value(value, setting) => self.operand(id, value, setting, row, guesses),
            }
            row[first..].iter_mut().for_each(|piece| piece.input = *input);
        }
        if let (Family::Speculative, Detail::Hint(hint)) = (node.operator.family(), node.detail) {
            guesses.push(format!("{hint:?}"));
        }
    }

    fn operand(
        &self,
        user: NodeId,
        mut value: NodeId,
        setting: Setting,
        row: &mut Vec<Piece>,
        guesses: &mut Vec<String>,
    ) {
        // `if` and `!` convert for themselves.
        if self.folded_into[value].is_some()
            && self.operator(value) == Operator::ToBoolean
            && matches!(self.operator(user), Operator::Branch | Operator::BooleanNot)
        {
            value = self.wording.operands(value)[0];
        }
        let folded = self.phrases[value].as_ref().filter(|_| self.folded_into[value].is_some());
        let is_enclosed = match folded {
            Some(phrase) => !phrase.is_tight && setting != Setting::Apart,
            None => setting == Setting::Object && self.operator(value) == Operator::NumberConstant,
        };
        row.extend(is_enclosed.then(|| piece("(", Look::Words, user)));
        if folded.is_some() {
            self.write(value, row, guesses);
        } else {
            let look =
                if is_constant(self.operator(value)) { Look::Constant } else { Look::Operand };
            let name = if setting == Setting::Unwritten { "" } else { &self.names[value] };
            row.push(piece(name, look, value));
        }
        row.extend(is_enclosed.then(|| piece(")", Look::Words, user)));
    }
}

fn values_in(phrase: &Phrase) -> impl Iterator<Item = (NodeId, Setting)> {
    phrase.parts.iter().filter_map(|(part, _)| match *part {
        Part::Value(value, setting) => Some((value, setting)),
        Part::Words(_) => None,
    })
}

fn piece(text: &str, look: Look, node: NodeId) -> Piece {
    Piece { text: text.to_owned(), look, node, input: None }
}
