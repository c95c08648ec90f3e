//! "Why is this live?", answered in words and as a path on the chart.

use serde::Serialize;
use tsify::Tsify;

use crate::analysis::{self, Analysis, why_live};
use crate::bytecode::{Function, InstructionId, Register};
use crate::view::mirror;
use crate::view::words::spoken;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LivenessReason {
    pub sentence: String,
    /// From the instruction asked about to the use. Empty if the register is dead.
    pub path: Vec<LivenessHop>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LivenessHop {
    pub by: Hop,
    pub row: u32,
    pub line: u32,
}

mirror! {
    #[serde(rename_all = "camelCase")]
    pub enum Hop for analysis::Hop { Start, Next, Jump, BackEdge, Handler }
}

impl LivenessReason {
    pub fn new(
        function: &Function,
        analysis: &Analysis,
        at: InstructionId,
        register: Register,
    ) -> Self {
        let place = |id: InstructionId| format!("@{}", function.code[id].offset);
        let name = if register == Register::ACCUMULATOR {
            "The accumulator".to_owned()
        } else {
            spoken(register)
        };
        let Some(found) = why_live(function, &analysis.liveness, at, register) else {
            let why = if register.local_index().is_none() && register != Register::ACCUMULATOR {
                "is not tracked: V8 treats everything but locals and the accumulator as always live"
                    .to_owned()
            } else {
                format!(
                    "is dead before {}: on every path from there it is overwritten, or never read again",
                    place(at)
                )
            };
            return Self { sentence: format!("{name} {why}."), path: Vec::new() };
        };

        let turns: Vec<_> = found
            .hops
            .windows(2)
            .filter_map(|pair| {
                let (from, to) = (place(pair[0].1), place(pair[1].1));
                match pair[1].0.into() {
                    Hop::Start | Hop::Next => None,
                    Hop::Jump => Some(format!("the jump from {from} to {to}")),
                    Hop::BackEdge => Some(format!("the back edge from {from} to {to}")),
                    Hop::Handler => Some(format!("an exception at {from}, caught at {to}")),
                }
            })
            .collect();
        let last = found.hops.last().map_or(at, |&(_, id)| id);
        let reader = format!("{} at {}", function.code[last].mnemonic(), place(last));
        let usage = match found.restores_context {
            true => format!("{reader} may throw, and its handler takes the context from it"),
            false => format!("{reader} reads it"),
        };
        let route = match (turns.is_empty(), last == at) {
            (_, true) => String::new(),
            (true, _) => ", with no write on the way".to_owned(),
            (false, _) => {
                format!(", by way of {}, with no write before then", turns.join(", then "))
            }
        };
        let path = found.hops.iter().map(|&(by, id)| LivenessHop {
            by: by.into(),
            row: id.raw(),
            line: function.code[id].line,
        });
        Self {
            sentence: format!("{name} is live before {} because {usage}{route}.", place(at)),
            path: path.collect(),
        }
    }
}
