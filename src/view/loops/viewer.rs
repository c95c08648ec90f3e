//! Puts the findings into words and numbers, for particular arguments.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::findings::*;
use super::names::Names;
use super::{Argument, Words};
use crate::bytecode::{Function, Register};
use crate::graph::{HeapObject, NodeId};
use crate::induction::{Call, Claim, Conditions, Range, Read, ScopeId, Value};
use crate::trace::loops::LoopTrace;

/// How many of a value's first values are given.
const FIRST: usize = 12;

pub struct LoopsViewer<'a> {
    pub trace: &'a LoopTrace,
    pub(super) words: Words<'a>,
    arguments: Vec<(Register, Value)>,
    /// A step's sentence does without it.
    call: OnceCell<Call<'a>>,
}

impl<'a> LoopsViewer<'a> {
    pub fn new(function: &'a Function, trace: &'a LoopTrace, arguments: &[Argument]) -> Self {
        let names = Names { function, nest: &trace.nest, by_variable: false };
        Self {
            trace,
            words: Words { names, terms: &trace.induction.terms },
            arguments: arguments.iter().map(|it| (it.register, it.value)).collect(),
            call: OnceCell::new(),
        }
    }

    pub(super) fn call(&self) -> &Call<'a> {
        let LoopTrace { nest, induction, .. } = self.trace;
        self.call
            .get_or_init(|| Call::new(self.words.names.function, nest, induction, &self.arguments))
    }

    pub fn view(&self) -> LoopsView {
        let mut loops = Vec::<LoopView>::new();
        for (id, scope) in self.trace.nest.scopes.iter_enumerated() {
            let depth = scope.parent.map_or(0, |parent| loops[parent.index()].depth + 1);
            loops.push(self.of_loop(id, depth));
        }
        let parameters = self.words.terms.arguments().iter().map(ToString::to_string).collect();
        LoopsView { parameters, rejected: Vec::new(), loops }
    }

    fn of_loop(&self, id: ScopeId, depth: u32) -> LoopView {
        let (scope, facts) = (&self.trace.nest.scopes[id], &self.trace.induction.loops[id]);
        let code = &self.words.names.function.code;
        let mut readers = FxHashMap::<_, Vec<_>>::default();
        for read in &scope.reads {
            readers.entry(read.node).or_default().push(*read);
        }
        let values = self.trace.classified(id).map(|(step, node)| {
            self.value(id, node, step, readers.get(&node).map_or(&[], Vec::as_slice))
        });
        let cycles = facts.cycles.iter().map(|members| LoopCycle {
            nodes: members.iter().map(|member| member.raw()).collect(),
            operators: members.iter().map(|&member| self.trace.nest.graph.opcode(member)).collect(),
            lines: members.iter().filter_map(|&member| self.line(member)).collect(),
        });
        let trips = self.trips(id);
        LoopView {
            node: scope.node.raw(),
            header: code[scope.header].offset.raw(),
            line: code[scope.header].line,
            end_line: code[scope.end].line,
            depth,
            kind: facts.kind.into(),
            obstacle: trips.as_ref().err().cloned(),
            trips: trips.ok(),
            counted_at: self.trace.spans[id].end - 1,
            values: values.collect(),
            cycles: cycles.collect(),
        }
    }

    fn value(&self, id: ScopeId, node: NodeId, step: usize, reads: &[Read]) -> LoopValue {
        let (nest, words) = (&self.trace.nest, self.words);
        let code = &words.names.function.code;
        let found = self.trace.induction.loops[id].value(node).expect("it was classified");
        let claim = found.outcome.as_ref().ok();
        // Further iterations of such a loop would be taken for those of the `for` around it.
        let is_single = self.trace.induction.loops[id].kind == LoopKind::SinglePass.into();
        let count = if is_single { 1 } else { FIRST };
        let (call, visits) = (self.call(), &self.call().visits[id]);
        let in_every = claim.map(|it| call.every.first_values(it, count)).unwrap_or_default();
        let first_depends = in_every.is_empty();
        let first = match claim.filter(|_| first_depends && !visits.is_skipped_at_start()) {
            Some(claim) => call.first.first_values(claim, count),
            None => in_every,
        };
        let holds = |condition| match visits.is_skipped_at_start() {
            true => call.every.holds(condition),
            false => call.first.holds(condition),
        };
        let if_reached = |fact: LoopFact| LoopFact {
            values: fact.values.filter(|_| !visits.is_never_reached()),
            ..fact
        };
        let first: Vec<_> = first.into_iter().map_while(|value| self.datum(value)).collect();
        let is_own = nest.owner(node) == Some(id);
        let is_header_phi = is_own && nest.is_header_phi(node);
        let (register, at) = match reads.first() {
            Some(read) if !is_header_phi => (read.register, read.instruction),
            _ => (
                nest.registers.get(&node).copied().unwrap_or(Register::ACCUMULATOR),
                nest.scopes[id].header,
            ),
        };
        let made = self.line(node).filter(|_| is_own);
        LoopValue {
            node: node.raw(),
            operator: nest.graph.opcode(node),
            register: register.to_string(),
            offset: code[at].offset.raw(),
            is_header_phi,
            lines: made
                .into_iter()
                .chain(reads.iter().map(|it| code[it.instruction].line))
                .collect(),
            step,
            cycle: found.cycle,
            class: claim.map_or(LoopClass::Unknown, |claim| words.terms.class(claim.term).into()),
            formula: match &found.outcome {
                Ok(claim) => words.formula(claim.term),
                Err(unknown) => words.obstacle(*unknown),
            },
            art: claim.map(|claim| words.art(claim.term)),
            conditions: claim
                .map(|it| words.conditions(&it.conditions, &holds))
                .unwrap_or_default(),
            first_depends: first_depends && !first.is_empty(),
            first: (!first.is_empty()).then_some(first),
            range: found.range.as_ref().map(|range| if_reached(self.range(range))),
            last: found.last.as_ref().map(|last| if_reached(self.last(last))),
        }
    }

    fn range(&self, range: &Range) -> LoopFact {
        let [low, high] = [range.low, range.high].map(|end| self.words.operand(end));
        let ends =
            [range.low, range.high].map(|end| self.call().every.value_if(end, &range.conditions));
        // The ends cross when the body never runs.
        let ends = ends[0].zip(ends[1]).filter(|(low, high)| low.integer() <= high.integer());
        let values = ends.and_then(|(low, high)| Some(vec![self.datum(low)?, self.datum(high)?]));
        self.fact(&format!("{low} to {high}"), &range.conditions, values)
    }

    fn last(&self, last: &Claim) -> LoopFact {
        let values = self.call().every.value(last).and_then(|value| Some(vec![self.datum(value)?]));
        self.fact(&self.words.formula(last.term), &last.conditions, values)
    }

    fn fact(
        &self,
        formula: &str,
        conditions: &Conditions,
        values: Option<Vec<LoopDatum>>,
    ) -> LoopFact {
        LoopFact {
            formula: formula.to_owned(),
            text: qualified(formula, &self.words.conditions(conditions, &|_| None)),
            values,
        }
    }

    /// None for a constant that the listing does not show in full.
    fn datum(&self, value: Value) -> Option<LoopDatum> {
        let names = self.words.names;
        Some(match (value, value.integer()) {
            (_, Some(integer)) => LoopDatum::Integer(integer.try_into().ok()?),
            (Value::Boolean(truth), _) => LoopDatum::Boolean(truth),
            (Value::Literal(HeapObject::Null), _) => LoopDatum::Null,
            (Value::Literal(object), _) => match (names.string(object), names.value(value)) {
                (Some(string), _) => LoopDatum::String(string),
                (None, js) if js.contains(['<', '.']) => return None,
                (None, js) => LoopDatum::Other { js },
            },
            _ => match value.to_number()? {
                number if number.is_finite() => LoopDatum::Number(number),
                _ => LoopDatum::Other { js: names.value(value) },
            },
        })
    }

    fn line(&self, node: NodeId) -> Option<u32> {
        self.trace.nest.graph[node].origin.map(|at| self.words.names.function.code[at].line)
    }
}
