//! "Why is this live?", answered in words and as a path on the chart.

use serde::Serialize;
use tsify::Tsify;

use crate::analysis::{self, Analysis, why_live, why_live_after};
use crate::bytecode::{Function, InstructionId, Register};
use crate::view::mirror;
use crate::view::words::spoken;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LivenessReason {
    pub sentence: String,
    /// The path starts just below its first instruction.
    pub after: bool,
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
    /// `after` asks about the value that the instruction leaves, rather than the one it finds. If the
    /// register is live on one side only, that side is explained.
    pub fn new(
        function: &Function,
        analysis: &Analysis,
        at: InstructionId,
        register: Register,
        after: bool,
    ) -> Self {
        let liveness = &analysis.liveness;
        let [live_before, live_after] =
            [liveness.live_in(at), liveness.live_out(at)].map(|set| set.contains(register));
        let after = if live_before == live_after { after } else { live_after };
        Self::on_side(function, analysis, at, register, after)
    }

    pub fn on_side(
        function: &Function,
        analysis: &Analysis,
        at: InstructionId,
        register: Register,
        after: bool,
    ) -> Self {
        let liveness = &analysis.liveness;
        let live = if after { liveness.live_out(at) } else { liveness.live_in(at) };
        let side = if after { "after" } else { "before" };
        let search = if after { why_live_after } else { why_live };
        let place = |id: InstructionId| format!("@{}", function.code[id].offset);
        let name = if register == Register::ACCUMULATOR {
            "The accumulator".to_owned()
        } else {
            spoken(register)
        };
        let Some(found) = search(function, liveness, at, register) else {
            let why = if register.local_index().is_none() && register != Register::ACCUMULATOR {
                "is not tracked: V8 treats everything but locals and the accumulator as always live"
                    .to_owned()
            } else if live.contains(register) {
                format!("is live {side} {}, because the generator may resume with it", place(at))
            } else {
                format!(
                    "is dead {side} {}: on every path from there it is overwritten, or never read again",
                    place(at)
                )
            };
            return Self { sentence: format!("{name} {why}."), after, path: Vec::new() };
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
        let route = match (turns.is_empty(), found.hops.len() == 1) {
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
            sentence: format!("{name} is live {side} {} because {usage}{route}.", place(at)),
            after,
            path: path.collect(),
        }
    }
}
