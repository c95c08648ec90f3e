//! Runs the bytecodes that generated programs use. It shares no table with the builder.

use std::collections::BTreeMap;

use super::world::{Effect, Outcome, Value, World, is_truthy, number, value};
use crate::analysis::Analysis;
use crate::bytecode::Opcode::*;
use crate::bytecode::{Function, InstructionId, OperandKind, Register};

const ACC: Register = Register::ACCUMULATOR;

#[derive(Clone)]
pub struct Machine<'a> {
    function: &'a Function,
    /// Says only which registers a frame state must hold.
    analysis: &'a Analysis,
    pub world: World,
    pub registers: BTreeMap<Register, Value>,
    pub at: InstructionId,
    /// The back edges that OSR peels, innermost first. Each skips its stack check once.
    pub peeled: Vec<InstructionId>,
}

impl<'a> Machine<'a> {
    pub fn new(function: &'a Function, analysis: &'a Analysis, seed: u64) -> Self {
        let locals = (0..function.register_count).map(Register::local).chain([ACC]);
        let parameters =
            (0..function.parameter_count).map(Register::parameter).chain([Register::CONTEXT]);
        let registers = locals
            .map(|local| (local, value("<undefined>")))
            .chain(parameters.map(|given| (given, value(given))));
        Self {
            function,
            analysis,
            world: World::new(seed),
            registers: registers.collect(),
            at: InstructionId::new(0),
            peeled: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Outcome {
        std::iter::repeat_with(|| self.step()).flatten().next().expect("the world's time runs out")
    }

    pub fn step(&mut self) -> Option<Outcome> {
        let instruction = &self.function.code[self.at];
        let get = |register| self.registers[&register];
        let operand = |n| get(instruction.register(n));
        let list = || instruction.list().unwrap().iter().map(get);
        let immediate = || number(instruction.number(OperandKind::Imm, 0).unwrap().into());
        let (operation, arguments) = match instruction.opcode() {
            Ldar => return self.assign(ACC, operand(0)),
            Star => return self.assign(instruction.register(0), get(ACC)),
            Mov => return self.assign(instruction.register(1), operand(0)),
            LdaZero => return self.assign(ACC, number(0.0)),
            LdaSmi => return self.assign(ACC, immediate()),
            LdaUndefined => return self.assign(ACC, value("<undefined>")),
            LdaConstant => {
                let text = self.function.constants[&instruction.constant().unwrap()].brief();
                return self.assign(ACC, value(format!("<String[{}]: #{text}>", text.len())));
            }
            Jump => return self.go_on(true),
            JumpIfToBooleanTrue => return self.go_on(is_truthy(get(ACC))),
            JumpIfToBooleanFalse => return self.go_on(!is_truthy(get(ACC))),
            JumpIfUndefined => return self.go_on(get(ACC) == value("<undefined>")),
            Return => return Some(Outcome::Returned(get(ACC))),
            JumpLoop if self.peeled.contains(&self.at) => {
                self.peeled.retain(|&outer| outer > self.at);
                return self.go_on(true);
            }
            JumpLoop => ("JSStackCheck", vec![]),
            Throw => ("%Throw", vec![get(ACC)]),
            Add => ("JSAdd", vec![operand(0), get(ACC)]),
            Sub => ("JSSubtract", vec![operand(0), get(ACC)]),
            Mul => ("JSMultiply", vec![operand(0), get(ACC)]),
            BitwiseAnd => ("JSBitwiseAnd", vec![operand(0), get(ACC)]),
            TestLessThan => ("JSLessThan", vec![operand(0), get(ACC)]),
            Inc => ("JSIncrement", vec![get(ACC)]),
            AddSmi => ("JSAdd", vec![get(ACC), immediate()]),
            LdaGlobal => ("JSLoadGlobal", vec![]),
            GetNamedProperty => ("JSLoadNamed", vec![operand(0)]),
            GetKeyedProperty => ("JSLoadProperty", vec![operand(0), get(ACC)]),
            SetKeyedProperty => ("JSSetKeyedProperty", vec![operand(0), operand(1), get(ACC)]),
            CallProperty => ("JSCall", [operand(0)].into_iter().chain(list()).collect()),
            CallUndefinedReceiver => {
                ("JSCall", [operand(0), value("<undefined>")].into_iter().chain(list()).collect())
            }
            other => unimplemented!("{other:?}"),
        };

        let live = self.analysis.liveness.live_out(self.at);
        let locals = (0..self.function.register_count).map(Register::local);
        let frame = locals.map(|local| live.contains(local).then(|| get(local))).collect();
        match self.world.perform(Effect { operation: operation.to_owned(), arguments, frame }) {
            _ if self.world.is_out_of_time() => Some(Outcome::OutOfTime),
            Err(exception) => self.throw(exception),
            Ok(_) if instruction.opcode() == JumpLoop => self.go_on(true),
            Ok(_) if instruction.opcode() == SetKeyedProperty => self.go_on(false),
            Ok(result) => self.assign(ACC, result),
        }
    }

    fn assign(&mut self, register: Register, value: Value) -> Option<Outcome> {
        self.registers.insert(register, value);
        self.go_on(false)
    }

    fn go_on(&mut self, jumps: bool) -> Option<Outcome> {
        self.at = self.function.code[self.at].target().filter(|_| jumps).unwrap_or(self.at + 1);
        None
    }

    fn throw(&mut self, exception: Value) -> Option<Outcome> {
        let mut handlers = self.function.handlers.iter();
        let Some(handler) =
            handlers.rfind(|handler| (handler.start..handler.end).contains(&self.at))
        else {
            return Some(Outcome::Threw(exception));
        };
        self.registers.insert(ACC, exception);
        self.at = handler.target;
        None
    }
}
