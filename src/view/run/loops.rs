//! The numbers that a loop really went through, to set beside those predicted.

use serde::Serialize;
use tsify::Tsify;

use super::{Moment, RunViewer};
use crate::analysis::{Analysis, Loop};
use crate::bytecode::{InstructionId, Register};
use crate::interpreter::{FunctionKey, Progress, Value};
use crate::trace::run::Time;

/// As many as a plot has.
const MOST_ITERATIONS: usize = 12;

/// One stay in a loop: the one that a step is in, or else the last before it, or the first after.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunLoop {
    /// Of its header.
    pub offset: u32,
    /// How often its header ran, up to the most that are listed.
    pub iterations: usize,
    /// From 0, if the step is in one of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<usize>,
    /// What each register that the loop assigns held at the header.
    pub registers: Vec<RegisterSeries>,
    /// What each of its instructions read, the first time in an iteration that it ran.
    pub reads: Vec<ReadSeries>,
    /// Those of the frame that are numbers or Booleans, which a prediction can be made for.
    pub arguments: Vec<RunArgument>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunArgument {
    pub register: String,
    pub text: String,
}

/// One value for each iteration; none where it was not a number.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RegisterSeries {
    pub register: String,
    #[tsify(type = "(number | undefined)[]")]
    pub values: Vec<Option<f64>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ReadSeries {
    pub register: String,
    pub offset: u32,
    #[tsify(type = "(number | undefined)[]")]
    pub values: Vec<Option<f64>>,
}

impl RunViewer<'_> {
    /// In the function's frame that is on the stack, or else its last, or else its first.
    pub fn loops(&self, key: FunctionKey, time: Time, analysis: &Analysis) -> Vec<RunLoop> {
        let Some(time) = self.recording.last_in(key, time).or_else(|| self.first_step(key)) else {
            return Vec::new();
        };
        let moment = self.moment(time);
        analysis.loops.all.iter().filter_map(|each| stay(&moment, each)).collect()
    }
}

fn stay(moment: &Moment, each: &Loop) -> Option<RunLoop> {
    let (recording, code) = (moment.recording, &moment.function.code);
    let headers = recording.steps_of(moment.frame, each.header);
    let latest = headers
        [..headers.partition_point(|&it| it <= moment.time).max(1).min(headers.len())]
        .last()?;
    let outside =
        (0..each.header.index()).filter_map(|at| recording.latest(InstructionId::new(at), *latest));
    let entered = outside.max().unwrap_or(0);
    let is_repeat = |time| {
        let before = recording.step(recording.before(time));
        before.progress != Progress::Entered && before.at >= each.header
    };
    let begun = headers[headers.partition_point(|&it| it < entered)..].iter().copied();
    let begun = begun.filter(|&time| recording.beginning(time) == time).enumerate();
    let mut starts: Vec<_> = begun.take(MOST_ITERATIONS + 1).collect();
    let count = starts.iter().take_while(|&&(n, time)| n == 0 || is_repeat(time)).count();
    starts.truncate(count + 1);
    let spans: Vec<_> = (0..count.min(MOST_ITERATIONS))
        .map(|n| starts[n].1..starts.get(n + 1).map_or(Time::MAX, |next| next.1))
        .collect();

    let registers = each.assigned().map(|register| {
        let at_header =
            |span: &std::ops::Range<Time>| moment.read_at(register, recording.before(span.start));
        let values = spans.iter().map(|span| at_header(span).number()).collect();
        RegisterSeries { register: register.to_string(), values }
    });
    let inside = (each.header.index()..=each.end.index()).map(InstructionId::new);
    let reads = inside.flat_map(|at| code[at].reads().map(move |register| (at, register)));
    let reads = reads.map(|(at, register)| {
        let steps = recording.steps_of(moment.frame, at);
        let read = |span: &std::ops::Range<Time>| {
            let first = steps.get(steps.partition_point(|&it| it < span.start));
            let first = *first.filter(|&it| span.contains(it))?;
            moment.read_at(register, recording.before(first)).number()
        };
        ReadSeries {
            register: register.to_string(),
            offset: code[at].offset.raw(),
            values: spans.iter().map(read).collect(),
        }
    });
    let arguments = (1..moment.layout.parameters).map(Register::parameter).filter_map(|register| {
        let text = match moment.read_at(register, recording.frame_at(moment.time).entered) {
            Value::Boolean(truth) => truth.to_string(),
            other => other.number()?.to_string().replace("inf", "Infinity"),
        };
        Some(RunArgument { register: register.to_string(), text })
    });
    let has_numbers = |values: &[Option<f64>]| values.iter().any(Option::is_some);
    let is_inside = (each.header..=each.end).contains(&recording.step(moment.time).at);
    Some(RunLoop {
        offset: code[each.header].offset.raw(),
        iterations: spans.len(),
        current: spans.iter().position(|span| span.contains(&moment.time)).filter(|_| is_inside),
        registers: registers.filter(|it| has_numbers(&it.values)).collect(),
        reads: reads.filter(|it| has_numbers(&it.values)).collect(),
        arguments: arguments.collect(),
    })
}
