//! The Generator tab: the walk over a function's tree as an outline, with what each node emits.
//!
//! What is emitted is the optimizer's input, whose offsets are not those of the bytecode pane. So an
//! instruction has an offset here only if it stands in that pane too, and then it has the pane's.

mod nodes;
mod scopes;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::Timeline;
use super::names::captured_name;
use crate::bytecode::{Function, Instruction, InstructionId, Opcode, RegisterList};
use crate::javascript::Script;
use crate::javascript::generator::Node;
use crate::javascript::tree::{ExprKind, FunctionId, Span, VariableId};
use crate::trace::generator::{Action, GeneratorTrace, Step, span_of};
use scopes::GeneratorScope;

/// A call can have thousands of arguments.
const MOST_TEMPORARIES: usize = 64;
const LONGEST_NOTE: usize = 80;

/// A piece of the source, in UTF-16 units.
type Piece = (u32, u32);

#[derive(Serialize, Tsify)]
pub struct GeneratorStep {
    pub sentence: String,
    /// What is being visited.
    #[tsify(type = "[number, number]")]
    pub range: Piece,
    /// Those in use, in order.
    pub temporaries: Vec<GeneratorTemporary>,
    /// From the inside out.
    pub scopes: Vec<GeneratorScope>,
}

#[derive(Serialize, Tsify)]
pub struct GeneratorTemporary {
    pub register: String,
    /// Such as `the call on line 3`.
    pub owner: String,
    #[tsify(type = "[number, number]")]
    pub range: Piece,
    pub is_new: bool,
}

/// One row for each step, from the step `first`.
#[derive(Serialize, Tsify)]
pub struct GeneratorRows {
    pub first: usize,
    pub rows: Vec<GeneratorRow>,
}

#[derive(Serialize, Tsify)]
pub struct GeneratorRow {
    pub kind: GeneratorRowKind,
    pub depth: u32,
    pub text: String,
    /// For an instruction, the variable or the constant that it names, or where it jumps to.
    pub note: String,
    #[tsify(type = "[number, number]")]
    pub range: Piece,
    pub line: u32,
    /// For an instruction that is in the bytecode pane, the number beside it there.
    pub offset: Option<u32>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum GeneratorRowKind {
    Visit,
    Scope,
    Emit,
    Temporary,
    Omitted,
}

pub struct GeneratorViewer<'a> {
    pub script: &'a Script,
    pub id: FunctionId,
    /// What the trace generated.
    pub function: &'a Function,
    pub trace: &'a GeneratorTrace,
    /// What the bytecode pane shows, and for each of its instructions the one that caused it.
    pub subject: &'a Function,
    pub origins: &'a [InstructionId],
}

impl GeneratorViewer<'_> {
    pub fn timeline(&self) -> Timeline {
        Timeline::new(self.function, self.trace.steps.iter().map(|step| Some(step.instruction)))
    }

    pub fn step(&self, index: usize) -> GeneratorStep {
        let step = &self.trace.steps[index];
        let temporaries = self.trace.temporaries(step).take(MOST_TEMPORARIES).map(|temporary| GeneratorTemporary {
            register: temporary.register.to_string(),
            owner: self.title(temporary.owner),
            range: self.range(temporary.owner),
            is_new: matches!(step.action, Action::Take(list) if list.first.local_index() <= temporary.register.local_index()),
        });
        let mut temporaries: Vec<_> = temporaries.collect();
        temporaries.reverse();
        GeneratorStep {
            sentence: self.sentence(step),
            range: self.range(step.node),
            temporaries,
            scopes: self.scopes(step),
        }
    }

    pub fn rows(&self, steps: Range<usize>) -> GeneratorRows {
        let rows = self.trace.steps.iter().take(steps.end).skip(steps.start);
        GeneratorRows { first: steps.start, rows: rows.map(|step| self.row(step)).collect() }
    }

    fn row(&self, step: &Step) -> GeneratorRow {
        use GeneratorRowKind::*;
        let tree = &self.script.tree;
        let (kind, text) = match step.action {
            Action::Visit => {
                (Visit, step.node.map_or("", |node| nodes::noun(tree, node)).to_owned())
            }
            Action::EnterScope => {
                (Scope, format!("enter the scope of {}", self.scope_title(step.scope)))
            }
            Action::Emit => (Emit, self.instruction(step)),
            Action::Drop => (Omitted, "a load that nothing reads".to_owned()),
            Action::Take(list) => (Temporary, format!("take {}", registers(list))),
            Action::Free(list) => (Temporary, format!("free {}", registers(list))),
            Action::SkipHoleCheck(variable) => {
                (Omitted, format!("no hole check for {}", self.name(variable)))
            }
        };
        let is_emitted = step.action == Action::Emit;
        let note = is_emitted.then(|| self.note(step)).flatten().unwrap_or_default();
        GeneratorRow {
            kind,
            depth: step.depth,
            text,
            note: note.chars().take(LONGEST_NOTE).collect(),
            range: self.range(step.node),
            line: self.function.code[step.instruction].line,
            offset: self.as_shown(step).filter(|_| is_emitted).map(|it| it.offset.raw()),
        }
    }

    fn note(&self, step: &Step) -> Option<String> {
        let instruction = &self.function.code[step.instruction];
        if instruction.target().is_some() {
            let target = self.as_shown(step)?.target()?;
            return Some(format!("to {}", self.subject.code[target].offset.raw()));
        }
        let constant = || Some(self.function.constants.get(&instruction.constant()?)?.brief());
        captured_name(self.function, instruction).or_else(constant)
    }

    /// The step's instruction in the bytecode pane, unless the optimizer has put it off or dropped it.
    fn as_shown(&self, step: &Step) -> Option<&Instruction> {
        let instruction = &self.function.code[step.instruction];
        let index = self.subject.code.binary_search_by_key(&instruction.line, |it| it.line).ok()?;
        let shown = &self.subject.code[index];
        let is_same = self.origins[index.index()] == step.instruction;
        (is_same && shown.opcode() == instruction.opcode()).then_some(shown)
    }

    /// A jump's distance counts bytes that the optimizer may yet remove, so it is left out.
    fn instruction(&self, step: &Step) -> String {
        let instruction = &self.function.code[step.instruction];
        match instruction.target() {
            Some(_) => instruction.form.mnemonic.to_owned(),
            None => self.function.instruction_text(step.instruction),
        }
    }

    fn sentence(&self, step: &Step) -> String {
        let subject = self.title(step.node);
        match step.action {
            Action::Visit => match self.variable_at(step.node) {
                Some(variable) => {
                    format!("Visit {}, which {}.", self.name(variable), self.whereabouts(variable))
                }
                None => format!(
                    "Visit {subject}{}.",
                    step.node.map_or("", |node| nodes::remark(&self.script.tree, node))
                ),
            },
            Action::EnterScope => self.scope_sentence(step.scope),
            Action::Emit => {
                let why = match self.function.code[step.instruction].opcode() {
                    Opcode::ThrowReferenceErrorIfHole => {
                        ": the variable might not be initialized yet"
                    }
                    Opcode::Ldar | Opcode::Star | Opcode::Mov if self.as_shown(step).is_none() => {
                        ". The register optimizer decides whether it is needed, and when"
                    }
                    _ => "",
                };
                format!("Emit {} for {subject}{why}.", self.instruction(step))
            }
            Action::Drop => format!(
                "The load for {subject} is dropped, because the next instruction overwrites the accumulator."
            ),
            Action::Take(list) if list.count == 1 => {
                format!("Take {} as a temporary for {subject}.", list.first)
            }
            Action::Take(list) => format!("Take {} as temporaries for {subject}.", registers(list)),
            Action::Free(list) => {
                format!("Free {}, which the next temporary can reuse.", registers(list))
            }
            Action::SkipHoleCheck(variable) => format!(
                "No hole check for {}: every path to here has checked or initialized it.",
                self.name(variable)
            ),
        }
    }

    fn variable_at(&self, node: Option<Node>) -> Option<VariableId> {
        let Node::Expression(id) = node? else { return None };
        let tree = &self.script.tree;
        match tree[id].kind {
            ExprKind::Variable(reference) if !nodes::is_undefined(tree, reference) => {
                Some(reference.variable)
            }
            _ => None,
        }
    }

    /// Outside every node, the generator works on the function as a whole.
    fn title(&self, node: Option<Node>) -> String {
        let Some(node) = node else { return self.function_title(self.id) };
        if let Some(variable) = self.variable_at(Some(node)) {
            return self.name(variable);
        }
        let tree = &self.script.tree;
        format!(
            "the {} on line {}",
            nodes::noun(tree, node),
            self.script.line_of(span_of(tree, node).start)
        )
    }

    fn range(&self, node: Option<Node>) -> Piece {
        let tree = &self.script.tree;
        let Span { start, end } = node.map_or(tree[self.id].span, |node| span_of(tree, node));
        (start, end)
    }
}

fn registers(list: RegisterList) -> String {
    if list.count == 1 { list.first.to_string() } else { list.to_string() }
}
