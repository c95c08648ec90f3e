//! A trace's source as the page opens it, and what the page may claim of it.

use serde::Serialize;
use tsify::Tsify;

use crate::builder::recorded_hint;
use crate::bytecode::{Function, InstructionId, OperandKind};
use crate::v8::turbo::Trace;
use crate::v8::turbo::subject::program::{Fit, Program, first_difference};
use crate::view::graph::Hint;
use crate::view::source::{SourceKind, SourceVariable};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceProgram {
    /// What the trace leaves out before its text, such as `function total`.
    pub head: String,
    pub text: String,
    /// None if the text does not compile by itself.
    pub function: Option<TraceFunction>,
    /// Only if ours compiles to the trace's own bytecode.
    pub feedback: Option<TraceFeedback>,
    /// Otherwise why it does not, if the trace has bytecode.
    pub obstacle: Option<String>,
    /// Only if their registers are the trace's.
    pub variables: Vec<SourceVariable>,
}

#[derive(Serialize, Tsify)]
pub struct TraceFunction {
    pub index: usize,
    pub name: String,
    pub kind: SourceKind,
    pub v8: String,
}

/// By slot, and by offset for the instructions that hold their own.
#[derive(Serialize, Tsify)]
pub struct TraceFeedback {
    pub slots: Vec<(u32, Hint)>,
    pub embedded: Vec<(u32, Hint)>,
}

impl TraceProgram {
    pub fn new(trace: &Trace) -> Self {
        let (program, theirs) = (trace.program(), trace.compiled());
        let text = trace.sources.outermost().map(|it| it.source_text.clone()).unwrap_or_default();
        let fitting = |least| program.as_ref().filter(|it| it.fit <= least);
        let is_same = fitting(Fit::Same).is_some();
        Self {
            head: program.as_ref().map(|it| it.head.clone()).unwrap_or_default(),
            function: program.as_ref().map(TraceFunction::new),
            feedback: theirs.filter(|_| is_same).map(TraceFeedback::new),
            obstacle: theirs
                .filter(|_| !is_same)
                .map(|theirs| obstacle(&text, program.as_ref(), theirs)),
            variables: fitting(Fit::SameRegisters)
                .map_or_else(Vec::new, |it| SourceVariable::all(&it.function)),
            text,
        }
    }
}

impl TraceFunction {
    fn new(Program { script, id, function, .. }: &Program) -> Self {
        Self {
            index: script.functions().iter().take_while(|other| *other != id).count(),
            name: function.name.clone(),
            kind: script.kind.into(),
            v8: script.version.to_string(),
        }
    }
}

impl TraceFeedback {
    fn new(function: &Function) -> Self {
        let slots = function.feedback.iter().flatten().map(|(&slot, &hint)| (slot, hint.into()));
        let embedded = (function.code.iter())
            .filter(|it| it.form.operands.contains(&OperandKind::Embedded))
            .filter_map(|it| Some((it.offset.raw(), recorded_hint(function, it)?.into())));
        Self { slots: slots.collect(), embedded: embedded.collect() }
    }
}

fn obstacle(text: &str, program: Option<&Program>, theirs: &Function) -> String {
    const ALONE: &str = "A trace holds only the function's own text, not the scopes around it";
    const UNNAMED: &str = "So the generator cannot be replayed, and the registers have no names.";
    const NAMED: &str = "So the generator cannot be replayed. Both use the same registers, so those have their variables' names.";
    let Some(Program { function: ours, fit, .. }) = program else {
        return match text {
            "" => format!("This trace has no source. {UNNAMED}"),
            _ => format!("{ALONE}, and this text does not compile by itself. {UNNAMED}"),
        };
    };
    // A jump's distance may differ before the instruction that makes it differ.
    let opcodes = ours.code.iter().zip(&theirs.code).position(|(a, b)| a.opcode() != b.opcode());
    let at = opcodes.map(InstructionId::new).or_else(|| first_difference(ours, theirs));
    let at = at.expect("the bytecode is not the same");
    let spelled = |of: &Function| match of.code.get(at) {
        Some(_) => of.instruction_text(at),
        None => "nothing more".to_owned(),
    };
    let (offset, theirs, ours) = (theirs.offset_of(at), spelled(theirs), spelled(ours));
    let outcome = match fit {
        Fit::SameRegisters => NAMED,
        _ => UNNAMED,
    };
    format!(
        "{ALONE}, and by itself that text gives other bytecode: at offset {offset}, V8 has {theirs} where Borescope has {ours}. {outcome}"
    )
}
