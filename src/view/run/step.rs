//! One step: where it is, and what the frame and its contexts hold.

use serde::Serialize;
use tsify::Tsify;

use super::feedback::RunFeedbackState;
use super::values::Shown;
use super::{Moment, RunViewer};
use crate::bytecode::{Constant, Home, Register};
use crate::interpreter::{self, ContextId, Layout, MODULE_CELLS, Value, cell_slot};
use crate::trace::run::Time;
use crate::view::mirror;

const MOST_CALLERS: usize = 50;
const MOST_REGISTERS: u32 = 300;
const MOST_SLOTS: usize = 100;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunStep {
    pub sentence: String,
    pub progress: RunProgress,
    /// How many frames are on the stack.
    pub depth: u32,
    pub place: Place,
    /// The nearest callers, innermost first.
    pub stack: Vec<Place>,
    pub accumulator: Held,
    /// `<this>`, the parameters, the locals, `<context>` and `<closure>`.
    pub registers: Vec<Held>,
    pub omitted_registers: usize,
    /// Those that have variables, innermost first.
    pub contexts: Vec<RunContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<RunFeedbackState>,
    /// How many lines of output there are by now.
    pub printed: usize,
}

mirror! {
    #[serde(rename_all = "camelCase")]
    pub enum RunProgress for interpreter::Progress { Entered, Calling, Done, Left, Caught, Escaped }
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    #[tsify(type = "number")]
    pub step: Time,
    pub name: String,
    /// Its index among the file's functions. The code of a call has none.
    #[serde(rename = "fn", skip_serializing_if = "Option::is_none")]
    pub function: Option<u32>,
    pub offset: u32,
    /// In the function's listing.
    pub line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_line: Option<u32>,
    /// The source that the instruction comes from, in UTF-16 units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<(u32, u32)>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Held {
    /// `r0`, `acc`, or a slot such as `[2]`.
    pub place: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub value: Shown,
    /// Only if this step changed it, or the object in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Shown>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RunContext {
    pub id: u32,
    /// `function`, `block`, `catch`, `class`, `script` or `module`; `exports` for a module's cells.
    pub kind: String,
    pub slots: Vec<Held>,
    pub omitted: usize,
}

impl RunViewer<'_> {
    pub fn step(&self, time: Time) -> RunStep {
        let (recording, moment) = (self.recording, self.moment(time));
        let (layout, names) = (moment.layout, moment.names());
        let previous = recording.previous(time);
        let held = |register: Register| {
            let values = [moment.read_at(register, previous), moment.after(register)];
            self.held(register.to_string(), names.of(register).map(str::to_owned), values, time)
        };
        let is_written = |slot| recording.register(moment.frame, slot, time).1 == Some(time);
        let slots = (Layout::RECEIVER..layout.size()).chain([Layout::CONTEXT, Layout::CLOSURE]);
        let registers: Vec<_> = slots
            .filter(|&slot| slot < MOST_REGISTERS || previous != time && is_written(slot))
            .map(|slot| held(layout.register(slot)))
            .collect();
        RunStep {
            sentence: self.sentence(&moment),
            progress: recording.step(time).progress.into(),
            depth: recording.frame_at(time).depth,
            place: self.place(time),
            stack: recording
                .stack(time)
                .skip(1)
                .take(MOST_CALLERS)
                .map(|it| self.place(it))
                .collect(),
            accumulator: held(Register::ACCUMULATOR),
            omitted_registers: layout.size() as usize - registers.len(),
            registers,
            contexts: self.contexts(&moment),
            feedback: self.feedback_state(&moment),
            printed: recording.output.partition_point(|line| line.time <= time),
        }
    }

    pub(super) fn held(
        &self,
        place: String,
        name: Option<String>,
        [old, new]: [Value; 2],
        time: Time,
    ) -> Held {
        let value = self.shown(new, time);
        let is_same = old == new && !new.is_receiver();
        let before = (!is_same).then(|| self.shown(old, time.saturating_sub(1)));
        let is_change = |before: &Shown| before.text != value.text || old.handle() != new.handle();
        Held { place, name, before: before.filter(is_change), value }
    }

    fn place(&self, time: Time) -> Place {
        let (key, at) = (self.recording.frame_at(time).function, self.recording.step(time).at);
        let function = self.program.bytecode(key);
        let instruction = &function.code[at];
        let (origin, is_in_file) = (instruction.origin, key.unit == 0);
        Place {
            step: time,
            name: self.function_name(key),
            function: self.indexes.get(key.id.index()).copied().flatten().filter(|_| is_in_file),
            offset: instruction.offset.raw(),
            line: instruction.line,
            source_line: self.source_line(key, &function, at).filter(|_| is_in_file),
            range: (is_in_file && origin.start < origin.end).then_some((origin.start, origin.end)),
        }
    }

    fn contexts(&self, moment: &Moment) -> Vec<RunContext> {
        let all = &self.recording.contexts;
        let innermost = match moment.after(Register::CONTEXT) {
            Value::Context(context) => Some(context).filter(|&it| it < all.next_idx()),
            _ => None,
        };
        let chain = std::iter::successors(innermost, |&context| all[context].outer);
        // A module's cells are the second context that it is given.
        let is_cells =
            |&it: &ContextId| all.get(it).is_some_and(|it| it.scope == Some(MODULE_CELLS));
        let cells = Some(ContextId::new(1)).filter(is_cells);
        let contexts =
            chain.take(MOST_CALLERS).chain(cells).map(|it| self.context(it, moment.time));
        contexts.filter(|context| !context.slots.is_empty()).collect()
    }

    fn context(&self, id: ContextId, time: Time) -> RunContext {
        let (kind, variables) = self.variables_of(id);
        let count = variables.len();
        let read = |index, time| self.recording.slot(id, index, time);
        let slots: Vec<_> = (variables.into_iter().enumerate())
            .filter(|&(position, (index, _))| {
                position < MOST_SLOTS || read(index, time).1 == Some(time)
            })
            .map(|(_, (index, name))| {
                let values = [time.saturating_sub(1), time].map(|time| read(index, time).0);
                self.held(format!("[{index}]"), name, values, time)
            })
            .collect();
        RunContext { id: id.raw(), kind, omitted: count - slots.len(), slots }
    }

    /// The kind of a context, and each slot's index and name.
    fn variables_of(&self, id: ContextId) -> (String, Vec<(u32, Option<String>)>) {
        let context = self.recording.contexts[id];
        let function = self.program.bytecode(context.function);
        let facts = function.facts.as_deref();
        let scope = match context.scope.map(|scope| (scope, function.constants.get(&scope))) {
            Some((MODULE_CELLS, _)) => {
                let variables = facts.iter().flat_map(|facts| &facts.variables);
                let cells = variables.filter_map(|variable| match variable.home {
                    Home::ModuleCell(cell @ 1..) => {
                        Some((cell_slot(cell as u32), Some(variable.name.to_string())))
                    }
                    _ => None,
                });
                return ("exports".to_owned(), cells.collect());
            }
            Some((_, Some(Constant::Scope(scope)))) => Some(&**scope),
            Some(_) => None,
            None => facts.and_then(|facts| facts.incoming_scope.as_ref()),
        };
        let Some(scope) = scope else {
            return (
                "unknown".to_owned(),
                (2..context.length).map(|index| (index, None)).collect(),
            );
        };
        let mut slots: Vec<_> =
            scope.slots.iter().map(|slot| (slot.index, Some(slot.name.to_string()))).collect();
        slots.sort_unstable();
        (scope.kind.trim_end_matches("_SCOPE").to_lowercase(), slots)
    }
}
