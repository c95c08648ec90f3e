//! How a run went: what it printed, gave and threw, and why it ended.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::RunViewer;
use super::values::CONSOLE;
use crate::interpreter::{Limit, Stop, Value};
use crate::trace::run::{Line, Part, Time};

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunSummary {
    /// None are recorded unless that was asked for.
    pub steps: usize,
    /// How many ran, if the run ended in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytecodes: Option<f64>,
    pub output: Vec<RunText>,
    /// The file, and then each call that was reached.
    pub phases: Vec<RunPhase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thrown: Option<RunText>,
    /// Why it ended early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
    /// What the program was refused, with an error that it may have caught; and what was guessed.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunText {
    #[tsify(type = "number")]
    pub step: Time,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunPhase {
    #[tsify(type = "number")]
    pub step: Time,
    /// What a call gave. For a promise that was fulfilled, its value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
}

/// Why a run was ended from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RunEnding {
    Stopped,
    /// It went past its time inside a built-in.
    Hung,
    /// Its process or worker died.
    Crashed,
}

impl RunViewer<'_> {
    pub fn summary(&self, ending: Option<RunEnding>) -> RunSummary {
        let recording = self.recording;
        let last = (recording.steps.len() as Time).saturating_sub(1);
        let written = |(time, value): (Time, Value)| self.written(value, time, CONSOLE);
        let line = |line: &Line| {
            let parts = line.parts.iter().map(|part| match part {
                Part::Text(text) => text.clone(),
                &Part::Value(time, value) => written((time, value)),
            });
            RunText { step: line.time.min(last), text: parts.collect::<Vec<_>>().join(" ") }
        };
        let phases = recording.phases.iter().map(|phase| RunPhase {
            step: phase.start.min(last),
            result: phase.result.map(written),
        });
        let stopped = recording.stop.as_ref().map(|stop| self.stopped(stop));
        let ending = ending.filter(|_| recording.bytecodes.is_none());
        let refusals = recording.refusals.iter().map(|it| format!("{}.", it.message()));
        let rounded = recording.rounded.iter().map(|&number| {
            let shown = written((0, Value::HeapNumber(number)));
            format!("The run took {shown} from the listing, where V8 rounds numbers to six digits.")
        });
        RunSummary {
            steps: recording.steps.len(),
            bytecodes: recording.bytecodes.map(|count| count as f64),
            output: recording.output.iter().map(line).collect(),
            phases: phases.collect(),
            thrown: recording.thrown.map(|(time, value)| RunText {
                step: time.saturating_sub(1).min(last),
                text: written((time, value)),
            }),
            stopped: stopped.or_else(|| ending.map(|ending| self.ended(ending))),
            notes: refusals.chain(rounded).collect(),
        }
    }

    fn stopped(&self, stop: &Stop) -> String {
        let limit = match stop {
            Stop::Cannot(reason) => return format!("The run stopped. {reason}."),
            Stop::Limit(Limit::Steps) => format!("{} bytecodes", grouped(self.limits.steps)),
            Stop::Limit(Limit::Time) => self.time_limit(),
            Stop::Limit(Limit::Recording) => {
                format!("{} MB for its recording and output", self.limits.bytes >> 20)
            }
            Stop::Limit(Limit::Values) => {
                return "The run stopped: it made more objects, strings and contexts than can be \
                        kept, and none is freed before a run ends."
                    .to_owned();
            }
            Stop::Limit(Limit::HostStack) => {
                return "The run stopped: built-ins nested deeper than the host's stack."
                    .to_owned();
            }
        };
        format!("The run stopped at its limit of {limit}.")
    }

    fn ended(&self, ending: RunEnding) -> String {
        match ending {
            RunEnding::Stopped => "The run was stopped.".to_owned(),
            RunEnding::Hung => {
                format!(
                    "The run stopped inside a built-in, past its limit of {}.",
                    self.time_limit()
                )
            }
            RunEnding::Crashed => {
                "The run stopped because its sandbox died. It may have run out of memory."
                    .to_owned()
            }
        }
    }

    fn time_limit(&self) -> String {
        let seconds = self.limits.milliseconds / 1000.0;
        format!("{seconds} second{}", if seconds == 1.0 { "" } else { "s" })
    }
}

/// `2,000,000`.
fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
