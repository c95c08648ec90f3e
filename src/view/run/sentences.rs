//! What a step did, in one sentence: `Add: 6 + 2 = 8.`

use super::values::BRIEF;
use super::{Moment, RunViewer};
use crate::bytecode::{Flow, Instruction, Opcode, OperandKind, Register};
use crate::interpreter::{Operation, Progress, TYPE_NAMES, Value, operator};
use crate::view::names::{Names, captured_name};
use crate::view::words::list;

const ACCUMULATOR: Register = Register::ACCUMULATOR;
const MOST_ARGUMENTS: usize = 6;

struct Teller<'a> {
    viewer: &'a RunViewer<'a>,
    moment: &'a Moment<'a>,
    instruction: &'a Instruction,
    names: Names,
}

impl RunViewer<'_> {
    pub(super) fn sentence(&self, moment: &Moment) -> String {
        let step = self.recording.step(moment.time);
        let instruction = &moment.function.code[step.at];
        let teller = Teller { viewer: self, moment, instruction, names: moment.names() };
        let what = match step.progress {
            Progress::Entered => return teller.entry(),
            Progress::Calling => teller.calling(),
            Progress::Done | Progress::Left => teller.done(),
            Progress::Caught | Progress::Escaped => teller.throwing(step.progress),
        };
        let widening = self.widening_sentence(moment).map(|it| format!(" {it}"));
        format!("{}: {what}.{}", instruction.mnemonic(), widening.unwrap_or_default())
    }
}

impl Teller<'_> {
    fn entry(&self) -> String {
        let name = self.viewer.function_name(self.moment.key);
        let resumes = self.instruction.opcode() == Opcode::SwitchOnGeneratorState
            && self.moment.after(self.instruction.register(0)) != Value::Undefined;
        let parameters = (1..self.moment.layout.parameters).map(Register::parameter);
        let passed = parameters.map(|it| format!("{} = {}", self.name(it), self.after(it)));
        match passed.collect::<Vec<_>>() {
            _ if resumes => format!("Resumes {name}, in a new frame."),
            passed if passed.is_empty() => format!("Enters {name}."),
            passed => format!("Enters {name}, with {}.", list(&passed)),
        }
    }

    fn calling(&self) -> String {
        let (recording, next) = (self.viewer.recording, self.moment.time + 1);
        let callee = recording.steps.get(next as usize).map(|step| recording.frames[step.frame]);
        let name =
            callee.map_or("a function".to_owned(), |it| self.viewer.function_name(it.function));
        let closure = callee.map(|_| self.viewer.moment(next).after(Register::CLOSURE));
        match self.call() {
            Some(call) if closure == Some(self.moment.before(self.instruction.register(0))) => {
                format!("calls {call}")
            }
            Some(call) => format!("{call} calls {name}"),
            None => format!("has to call {name} first"),
        }
    }

    fn throwing(&self, progress: Progress) -> String {
        let exception = self.after(ACCUMULATOR);
        let what = match self.call() {
            Some(call) => format!("{call} throws {exception}"),
            None => format!("throws {exception}"),
        };
        let (function, at) =
            (&self.moment.function, self.viewer.recording.step(self.moment.time).at);
        match function.handlers.iter().rfind(|it| (it.start..it.end).contains(&at)) {
            Some(handler) if progress == Progress::Caught => {
                format!("{what}, to the handler at {}", function.offset_of(handler.target))
            }
            _ => format!("{what}, out of {}", self.viewer.function_name(self.moment.key)),
        }
    }

    fn done(&self) -> String {
        use Opcode::*;
        let instruction = self.instruction;
        let (result, given) = (self.after(ACCUMULATOR), self.before(ACCUMULATOR));
        let operand = |n| self.before(instruction.register(n));
        let register = |n| self.register(instruction.register(n));
        match instruction.opcode() {
            opcode if let Some(operation) = operator(opcode) => self.operation(operation),
            _ if let Some(call) = self.call() => format!("{call} gives {result}"),
            opcode if matches!(opcode.flow(), Flow::Jump | Flow::Branch | Flow::Switch) => {
                self.jump()
            }
            Ldar => format!("loads {result} from {}", register(0)),
            Star => format!("stores {result} in {}", register(0)),
            Mov => format!("copies {} from {} to {}", operand(0), register(0), register(1)),
            LdaConstant if let Value::Description(_) = self.moment.after(ACCUMULATOR) => {
                format!("loads {}", self.constant())
            }
            opcode if (LdaZero..=LdaConstant).contains(&opcode) => format!("loads {result}"),

            PushContext => format!("enters {result}, and keeps the outer one in {}", register(0)),
            PopContext => format!("goes back to {}", operand(0)),
            opcode if (LdaContextSlot..=LdaCurrentScriptContextSlot).contains(&opcode) => {
                format!("loads {result} from {}", self.slot())
            }
            opcode if (StaContextSlot..=StaCurrentScriptContextSlot).contains(&opcode) => {
                format!("stores {given} in {}", self.slot())
            }
            LdaModuleVariable => format!("loads {result} from {}", self.slot()),
            StaModuleVariable => format!("stores {given} in {}", self.slot()),
            StaGlobal | StaLookupSlot => format!("sets {} to {given}", self.constant()),
            opcode if (LdaGlobal..StaLookupSlot).contains(&opcode) => {
                format!("{} is {result}", self.constant())
            }

            GetNamedProperty => format!("{} is {result}", self.named()),
            GetNamedPropertyFromSuper => format!("super.{} is {result}", self.constant()),
            GetKeyedProperty | GetEnumeratedKeyedProperty => {
                format!("{}[{given}] is {result}", self.object())
            }
            SetNamedProperty => format!("sets {} to {given}", self.named()),
            DefineNamedOwnProperty => format!("defines {} as {given}", self.named()),
            SetKeyedProperty => format!("sets {}[{}] to {given}", self.object(), operand(1)),
            DefineKeyedOwnProperty | DefineKeyedOwnPropertyInLiteral | StaInArrayLiteral => {
                format!("defines {}[{}] as {given}", self.object(), operand(1))
            }
            DeletePropertyStrict | DeletePropertySloppy => {
                format!("delete {}[{given}] gives {result}", self.object())
            }

            TestInstanceOf => format!("{} instanceof {given} is {result}", operand(0)),
            TestIn => format!("{} in {given} is {result}", operand(0)),
            TestReferenceEqual => format!("{} === {given} is {result}", operand(0)),
            TestUndetectable => format!("{given} == null is {result}"),
            TestNull => format!("{given} === null is {result}"),
            TestUndefined => format!("{given} === undefined is {result}"),
            TestTypeOf => {
                let flag = instruction.number(OperandKind::Flag8, 0).unwrap_or(0) as usize;
                format!("typeof {given} === {:?} is {result}", TYPE_NAMES.get(flag).unwrap_or(&"…"))
            }
            TypeOf => format!("typeof {given} is {result}"),
            LogicalNot | ToBooleanLogicalNot => format!("!{given} is {result}"),
            ToName | ToNumber | ToNumeric | ToObject | ToString | ToBoolean => {
                let output = instruction.writes().next().unwrap_or(ACCUMULATOR);
                format!("converts {given} to {}", self.after(output))
            }

            opcode
                if (CreateBlockContext..=CreateWithContext).contains(&opcode)
                    || (CreateRegExpLiteral..=CreateRestParameter).contains(&opcode)
                        && opcode != GetTemplateObject =>
            {
                format!("makes {result}")
            }
            ForInEnumerate => format!("the keys are {result}"),
            Return => format!("returns {result}"),
            SuspendGenerator => format!("saves the registers, and suspends with {result}"),
            ResumeGenerator => format!("restores the registers, and goes on with {result}"),
            ThrowReferenceErrorIfHole => {
                format!("{} is initialized, so it goes on", self.constant())
            }
            ThrowSuperNotCalledIfHole => "super() has been called, so it goes on".to_owned(),
            ThrowSuperAlreadyCalledIfNotHole => {
                "this is the first super(), so it goes on".to_owned()
            }
            ThrowIfNotSuperConstructor => format!("{} is a constructor, so it goes on", operand(0)),
            SetPendingMessage => {
                "swaps the exception's message, which only a debugger reads".to_owned()
            }
            _ => self.writes(),
        }
    }

    fn operation(&self, operation: Operation) -> String {
        use Operation::*;
        let (result, given) = (self.after(ACCUMULATOR), self.before(ACCUMULATOR));
        let sign = match operation {
            Increment => return format!("{given} + 1 = {result}"),
            Decrement => return format!("{given} - 1 = {result}"),
            Negate => return format!("-({given}) = {result}"),
            Not => return format!("~{given} = {result}"),
            Add => "+",
            Subtract => "-",
            Multiply => "*",
            Divide => "/",
            Remainder => "%",
            Power => "**",
            Or => "|",
            Xor => "^",
            And => "&",
            ShiftLeft => "<<",
            ShiftRight => ">>",
            ShiftRightLogical => ">>>",
            Equal => "==",
            StrictEqual => "===",
            Less => "<",
            Greater => ">",
            LessOrEqual => "<=",
            _ => ">=",
        };
        let verb = if let Value::Boolean(_) = self.moment.after(ACCUMULATOR) { "is" } else { "=" };
        match self.instruction.number(OperandKind::Imm, 0) {
            Some(immediate) => format!("{given} {sign} {immediate} {verb} {result}"),
            None => format!(
                "{} {sign} {given} {verb} {result}",
                self.before(self.instruction.register(0))
            ),
        }
    }

    fn jump(&self) -> String {
        let (recording, function) = (self.viewer.recording, &self.moment.function);
        let at = recording.step(self.moment.time).at;
        let next = recording.steps.get(self.moment.time as usize + 1).map(|step| step.at);
        let outcome = match next.or(self
            .instruction
            .target()
            .filter(|_| !self.instruction.opcode().flow().falls_through()))
        {
            Some(next) if next <= at => format!("goes back to {}", function.offset_of(next)),
            Some(next) if next != at + 1 => format!("jumps to {}", function.offset_of(next)),
            Some(_) => "goes on".to_owned(),
            None => "is where the run ended".to_owned(),
        };
        let tested = self.instruction.reads().map(|it| {
            let name =
                if it == ACCUMULATOR { "the accumulator".to_owned() } else { it.to_string() };
            format!("{name} is {}", self.before(it))
        });
        match tested.collect::<Vec<_>>() {
            tested if tested.is_empty() => outcome,
            tested => format!("{}, so it {outcome}", list(&tested)),
        }
    }

    /// `f(1, 2)`, if the instruction is a call.
    fn call(&self) -> Option<String> {
        use Opcode::*;
        let (instruction, opcode) = (self.instruction, self.instruction.opcode());
        let mut read = instruction.reads().filter(|&it| it != ACCUMULATOR);
        let callee = match opcode {
            CallRuntime | CallRuntimeForPair | CallJSRuntime | InvokeIntrinsic => {
                format!("%{}", self.moment.function.names[instruction.name()?])
            }
            _ if (Construct..=ConstructForwardAllArgs).contains(&opcode) => {
                format!("new {}", self.callee(read.next()?))
            }
            _ if (CallAnyReceiver..=CallWithSpread).contains(&opcode) => self.callee(read.next()?),
            _ => return None,
        };
        let has_receiver =
            (CallAnyReceiver..=CallProperty2).contains(&opcode) || opcode == CallWithSpread;
        let read: Vec<_> = read.skip(has_receiver.into()).collect();
        let mut arguments: Vec<_> =
            read.iter().take(MOST_ARGUMENTS).map(|&it| self.before(it)).collect();
        if read.len() > MOST_ARGUMENTS || opcode == ConstructForwardAllArgs {
            arguments.push("…".to_owned());
        } else if let (CallWithSpread | ConstructWithSpread, Some(last)) =
            (opcode, arguments.last_mut())
        {
            last.insert_str(0, "...");
        }
        let gives_pair = opcode == CallRuntimeForPair
            && self.moment.recording.step(self.moment.time).progress == Progress::Done;
        (!gives_pair).then(|| format!("{callee}({})", arguments.join(", ")))
    }

    fn callee(&self, register: Register) -> String {
        let (value, heap) = (self.moment.before(register), &self.viewer.recording.heap);
        let function = value.handle().filter(|_| value.is_callable());
        let label = function.and_then(|it| heap.outline(it, self.moment.time)).map(|it| it.0.label);
        match label.map(|label| heap.text(label.into()).0) {
            Some(name) if !name.is_empty() => name.to_owned(),
            _ => self.names.of(register).map_or_else(|| self.before(register), str::to_owned),
        }
    }

    fn writes(&self) -> String {
        let written = self
            .instruction
            .writes()
            .map(|it| format!("{} in {}", self.after(it), self.register(it)));
        match written.collect::<Vec<_>>() {
            written if written.is_empty() => "changes nothing".to_owned(),
            written => format!("leaves {}", list(&written)),
        }
    }

    /// The object of a property access, by its variable's name if it has one.
    fn object(&self) -> String {
        let register = self.instruction.register(0);
        let name = self.names.of(register).or((register == Register::RECEIVER).then_some("this"));
        name.map_or_else(|| self.before(register), str::to_owned)
    }

    fn named(&self) -> String {
        match self.constant() {
            key if key.starts_with('<') => format!("{}[{key}]", self.object()),
            key => format!("{}.{key}", self.object()),
        }
    }

    fn slot(&self) -> String {
        let instruction = self.instruction;
        let place = match instruction.number(OperandKind::Imm, 0) {
            Some(cell) => format!("module cell {cell}"),
            None => {
                format!("context slot {}", instruction.number(OperandKind::Index, 0).unwrap_or(0))
            }
        };
        captured_name(&self.moment.function, instruction)
            .map_or(place.clone(), |it| format!("{place} ({it})"))
    }

    fn constant(&self) -> String {
        let constant =
            self.instruction.constant().and_then(|id| self.moment.function.constants.get(&id));
        constant.map(|constant| constant.brief()).unwrap_or_default()
    }

    fn name(&self, register: Register) -> String {
        self.names.of(register).map_or_else(|| register.to_string(), str::to_owned)
    }

    fn register(&self, register: Register) -> String {
        match self.names.of(register).filter(|_| register != Register::RECEIVER) {
            Some(name) => format!("{register} ({name})"),
            None => crate::view::words::spoken(register),
        }
    }

    fn after(&self, register: Register) -> String {
        self.viewer.written(self.moment.after(register), self.moment.time, BRIEF)
    }

    fn before(&self, register: Register) -> String {
        let time = self.viewer.recording.before(self.moment.time);
        self.viewer.written(self.moment.before(register), time, BRIEF)
    }
}
