//! The feedback that a run collected, and how a step says that it widened.

use serde::Serialize;
use tsify::Tsify;

use super::{Moment, RunViewer};
use crate::bytecode::{Function, Hint, InstructionId, Opcode, Register};
use crate::interpreter::feedback::{Lattice, Site};
use crate::interpreter::{FunctionKey, Kind, Operation, Progress, Value, operator};
use crate::trace::run::{Time, Widening};

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunFeedbackState {
    /// V8's name, such as `SignedSmall`.
    pub state: &'static str,
    /// Only if it widened at this step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<&'static str>,
}

impl RunViewer<'_> {
    /// Of every instruction that keeps any, before the second call.
    pub fn hints(&self, key: FunctionKey) -> Vec<(Site, Hint)> {
        let function = self.program.bytecode(key);
        let widenings =
            self.recording.widenings.iter().filter(|it| it.function == key && it.phase < 2);
        let never = function.code.indices().map(|at| (at, 0));
        let states = never.chain(widenings.map(|it| (it.at, it.to)));
        let hints = states.filter_map(|(at, state)| {
            Some((Site::of(&function, at)?, Hint::named(state_name(&function, at, state))))
        });
        hints.collect::<std::collections::BTreeMap<_, _>>().into_iter().collect()
    }

    pub(super) fn feedback_state(&self, moment: &Moment) -> Option<RunFeedbackState> {
        let (function, step) = (&moment.function, self.recording.step(moment.time));
        // Of a property or a call, all that is known is that it ran.
        Lattice::of(function.code[step.at].opcode()).filter(|&it| it != Lattice::Reached)?;
        let site = Site::of(function, step.at).filter(|_| step.progress != Progress::Entered)?;
        let is_here =
            |it: &&Widening| it.function == moment.key && Site::of(function, it.at) == Some(site);
        let state = self.widenings_until(moment.time).iter().rfind(is_here).map_or(0, |it| it.to);
        Some(RunFeedbackState {
            state: state_name(function, step.at, state),
            before: self.widened(moment).map(|(from, _)| from),
        })
    }

    fn widenings_until(&self, time: Time) -> &[Widening] {
        let all = &self.recording.widenings;
        &all[..all.partition_point(|it| it.time <= time)]
    }

    /// The names of the state before this step and after it, if they differ.
    fn widened(&self, moment: &Moment) -> Option<(&'static str, &'static str)> {
        let mut here =
            self.widenings_until(moment.time).iter().rev().take_while(|it| it.time == moment.time);
        let last = here.next()?;
        let from = here.last().unwrap_or(last).from;
        let [from, to] = [from, last.to].map(|state| state_name(&moment.function, last.at, state));
        (from != to).then_some((from, to))
    }

    /// `It overflowed: SignedSmall becomes Number.`
    pub(super) fn widening_sentence(&self, moment: &Moment) -> Option<String> {
        let at = self.recording.step(moment.time).at;
        Lattice::of(moment.function.code[at].opcode()).filter(|&it| it != Lattice::Reached)?;
        Some(match self.widened(moment)? {
            ("None", to) => format!("Its feedback is now {to}."),
            (from, to) => format!("It {}: {from} becomes {to}.", cause(moment)),
        })
    }
}

pub(super) fn state_name(function: &Function, at: InstructionId, state: u16) -> &'static str {
    Lattice::of(function.code[at].opcode()).map_or("Any", |it| it.name(state))
}

/// What about its operands or its result was new, to follow "it".
pub(super) fn cause(moment: &Moment) -> String {
    let instruction = &moment.function.code[moment.recording.step(moment.time).at];
    if let Opcode::ForInPrepare | Opcode::ForInNext = instruction.opcode() {
        return "met an object whose keys V8 could not take from a cache in the same way"
            .to_owned();
    }
    let mut operands: Vec<_> = instruction.reads().map(|it| moment.before(it)).collect();
    operands.reverse();
    let result = moment.after(Register::ACCUMULATOR).number();
    let are_small = operands.iter().all(|it| matches!(it, Value::Smi(_)));
    let operation = operator(instruction.opcode());
    match (result, operation) {
        (Some(result), Some(operation)) if are_small => match result {
            _ if result.is_nan() => "gave NaN",
            0.0 if result.is_sign_negative() => "gave -0, which is not a small integer",
            _ if operation == Operation::Divide && result.fract() != 0.0 => {
                "did not divide exactly"
            }
            _ => "overflowed",
        }
        .to_owned(),
        _ if operands.iter().all(|it| it.kind() == Some(Kind::SmallBigInt))
            && moment.after(Register::ACCUMULATOR).kind() == Some(Kind::BigInt) =>
        {
            "overflowed 64 bits".to_owned()
        }
        _ => {
            let mut kinds: Vec<_> = operands.into_iter().map(kind_of).collect();
            kinds.dedup();
            format!("met {}", kinds.join(" and "))
        }
    }
}

fn kind_of(value: Value) -> &'static str {
    match value {
        Value::Smi(_) => "a small integer",
        Value::HeapNumber(_) => "a heap number",
        Value::Undefined | Value::Hole => "undefined",
        Value::Null => "null",
        Value::Boolean(_) => "a boolean",
        Value::Host(Kind::SmallBigInt, _) => "a BigInt",
        Value::Host(Kind::BigInt, _) => "a BigInt past 64 bits",
        Value::Host(Kind::Symbol, _) => "a symbol",
        _ if value.is_string() => "a string",
        _ if value.is_callable() => "a function",
        _ => "an object",
    }
}
