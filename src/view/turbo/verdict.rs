//! How our first graph compares with V8's, in words.

use serde::Serialize;
use tsify::Tsify;

use crate::v8::turbo::Trace;
use crate::v8::turbo::compare::{Cause, Comparison, Ours};
use crate::v8::turbo::subject::Subject;
use crate::view::words::count;

#[derive(Debug, Serialize, Tsify)]
pub struct Verdict {
    /// All the nodes, if there is no difference.
    pub paired: u32,
    pub difference: Option<GraphDifference>,
    /// What a match does not vouch for.
    pub caveat: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct GraphDifference {
    /// The first of our nodes that V8's graph lacks.
    pub node: u32,
    pub reason: String,
    pub cause: String,
}

impl Verdict {
    pub fn new(comparison: Comparison, trace: &Trace, ours: &Ours) -> Self {
        let difference = comparison.difference.map(|found| GraphDifference {
            node: found.node.raw(),
            reason: found.reason,
            cause: in_words(Cause::find(trace, ours)),
        });
        let subject = trace.subject().filter(|_| difference.is_none());
        Self { paired: comparison.paired, difference, caveat: subject.and_then(caveat) }
    }
}

fn caveat(subject: &Subject) -> Option<String> {
    if subject.is_feedback_inferred {
        return Some(
            "The trace has no feedback vector, so the feedback was read off V8's graph.".into(),
        );
    }
    let (first, others) = subject.widened.split_first()?;
    let more = match others.len() {
        0 => String::new(),
        more => format!(" and {}", count(more, "other place")),
    };
    Some(format!(
        "The feedback at {first}{more} was read off V8's graph: the trace's vector is wider, as when the function runs on while V8 compiles it."
    ))
}

fn in_words(cause: Option<Cause>) -> String {
    let Some(cause) = cause else {
        return "The bytecode, the entry and the feedback agree, so this may be a release of V8 that Borescope does not follow, a flag, or a bug in Borescope.".to_owned();
    };
    match cause {
        Cause::Bytecode(at) => format!("The bytecode at {at} is not the trace's: it was edited, or went through the optimizer."),
        Cause::Release { ours, theirs } => format!("The builder is set to V8 {ours}, and the trace reads as {theirs}."),
        Cause::Entry { theirs: Some(at) } => format!("V8 entered by on-stack replacement, at the JumpLoop at {at}."),
        Cause::Entry { theirs: None } => "V8 built from the start, not by on-stack replacement.".to_owned(),
        Cause::Feedback { at, ours: Some(ours), theirs, is_chosen: true } => {
            format!("The feedback at {at} is set to {ours:?}, where V8 acted on {theirs:?}.")
        }
        Cause::Feedback { at, ours: Some(ours), theirs, .. } => format!(
            "The feedback at {at} is {ours:?}, where V8 acted on {theirs:?}. V8 prints feedback after it reads it, and the function can run in between."
        ),
        Cause::Feedback { at, theirs, .. } => format!("There is no feedback at {at}, where V8 acted on {theirs:?}."),
        Cause::NewTarget => "One graph reads new.target and the other does not. A trace does not say which register holds it; choose it in the Graph builder panel.".to_owned(),
        Cause::Handlers => "A trace has no handler table, and this one could not be recovered.".to_owned(),
        Cause::Eval => "A trace does not say which contexts a sloppy eval has extended.".to_owned(),
    }
}
