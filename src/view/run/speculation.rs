//! The first speculation that a second call would break.
//!
//! The graph was built from the feedback before that call. A node that speculates on a slot is right
//! for as long as the slot's state stays as it was, so the first such slot to widen is where optimized
//! code would give up. It would resume in the interpreter at the last Checkpoint before that node,
//! which may be some instructions earlier, with the registers as they were there.

use serde::Serialize;
use tsify::Tsify;

use super::RunViewer;
use super::feedback::{cause, state_name};
use super::step::Held;
use crate::analysis::Analysis;
use crate::bytecode::{Offset, Register};
use crate::graph::{Detail, Graph, NodeId, Operator};
use crate::interpreter::FunctionKey;
use crate::trace::run::{Time, Widening};

pub const SCOPE: &str = "This covers speculation on numbers and code that never ran, as TurboFan's \
    first graph has them. It does not cover maps or inlining, so real V8 may deoptimize sooner; and \
    a later phase may drop a check whose result is truncated or unused.";

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BrokenSpeculation {
    pub sentence: String,
    /// The step at which it breaks, and that step's instruction.
    #[tsify(type = "number")]
    pub step: Time,
    pub offset: u32,
    pub line: u32,
    pub node: u32,
    pub operator: &'static str,
    /// The feedback that it relied on, and what that becomes.
    pub from: &'static str,
    pub to: &'static str,
    /// Where the interpreter would resume, and the step whose state the frame state holds.
    pub resume_offset: u32,
    #[tsify(type = "number")]
    pub resume_step: Time,
    /// The parameters, and the registers that are live there.
    pub values: Vec<Held>,
}

impl RunViewer<'_> {
    pub fn broken(
        &self,
        key: FunctionKey,
        graph: &Graph,
        analysis: &Analysis,
    ) -> Option<BrokenSpeculation> {
        let recording = self.recording;
        let is_later = |it: &&Widening| {
            it.function == key && it.phase == 2 && (it.time as usize) < recording.steps.len()
        };
        recording
            .widenings
            .iter()
            .filter(is_later)
            .find_map(|it| self.broken_by(it, graph, analysis))
    }

    fn broken_by(
        &self,
        widening: &Widening,
        graph: &Graph,
        analysis: &Analysis,
    ) -> Option<BrokenSpeculation> {
        let moment = self.moment(widening.time);
        let (function, at) = (&moment.function, widening.at);
        let [from, to] = [widening.from, widening.to].map(|state| state_name(function, at, state));
        let mut nodes = graph.nodes.iter_enumerated().filter(|(_, node)| node.origin == Some(at));
        let (id, node) =
            nodes.find(|(_, node)| speculates(node.operator)).filter(|_| from != to)?;

        let resume_offset = resume_offset(graph, id)?;
        let resume = function.instruction_at(resume_offset)?;
        let time = self.recording.before(self.recording.latest(resume, moment.time)?);
        let (names, live) = (moment.names(), analysis.liveness.live_in(resume));
        let parameters = (0..moment.layout.parameters).map(Register::parameter);
        let others = live.iter().filter(|register| register.parameter_index().is_none());
        let values = parameters.chain(others).map(|register| Held {
            place: register.to_string(),
            name: names.of(register).map(str::to_owned),
            value: self.shown(moment.read_at(register, time), time),
            before: None,
        });

        let (instruction, operator) = (&function.code[at], node.operator.name());
        let place = format!("{} at {}", instruction.mnemonic(), instruction.offset);
        let reason = match node.operator {
            Operator::Deoptimize => {
                format!("{place} had never run, so the graph has Deoptimize there")
            }
            _ => format!("{place} {}, but {operator} relies on {from}", cause(&moment)),
        };
        Some(BrokenSpeculation {
            sentence: format!("{reason}. The interpreter would resume at {resume_offset}."),
            step: moment.time,
            offset: instruction.offset.raw(),
            line: instruction.line,
            node: id.raw(),
            operator,
            from,
            to,
            resume_offset: resume_offset.raw(),
            resume_step: time,
            values: values.collect(),
        })
    }
}

fn speculates(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Deoptimize | CheckNumber | CheckString | CheckIf)
        || operator.name().starts_with("Speculative")
}

/// That of the nearest Checkpoint up the effect chain.
fn resume_offset(graph: &Graph, from: NodeId) -> Option<Offset> {
    let mut chain =
        std::iter::successors(Some(from), |&node| graph[node].effects().first().copied());
    let checkpoint = chain.find(|&node| graph[node].operator == Operator::Checkpoint)?;
    match graph[graph[checkpoint].frame_state()?].detail {
        Detail::FrameState { offset, .. } => offset,
        _ => None,
    }
}
