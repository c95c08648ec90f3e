//! A function made ready to run: its operands decoded once, and room for its constants and feedback.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::feedback::Site;
use super::program::Signature;
use super::runtime_table::Runtime;
use super::{Event, FunctionKey, Machine, Unit, Value};
use crate::bytecode::{
    Constant, ConstantId, Function, Instruction, InstructionId, Opcode, Operand, OperandKind,
    Register, SlotKind,
};

/// What all closures of one function share.
pub(super) struct Shared {
    pub key: FunctionKey,
    pub signature: Signature,
    pub name: Value,
    code: OnceCell<Rc<Code>>,
}

pub(super) struct Code {
    pub key: FunctionKey,
    pub function: Arc<Function>,
    pub layout: Layout,
    pub ops: Vec<Op>,
    pub new_target: Option<u32>,
    /// By pool index: its value, or for a literal what is made once and reused.
    pub constants: Vec<Cell<Option<Value>>>,
    /// By [`Op::site`]. The first is for the instructions that have none.
    pub feedback: Vec<Cell<u16>>,
}

/// A frame is `<context>`, `<closure>`, the receiver, the parameters, and then the locals.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// With the receiver.
    pub parameters: u32,
    pub locals: u32,
}

/// An instruction's operands by role. Registers are slots of the frame.
pub(super) struct Op {
    pub opcode: Opcode,
    /// Of a store.
    pub is_strict: bool,
    /// A register operand takes the result, in the releases where the accumulator does not.
    pub has_output: bool,
    pub runtime: Runtime,
    pub registers: [u32; 4],
    pub list: u32,
    pub count: u32,
    /// Immediates, indices and flags, in order. A jump's target comes first.
    pub numbers: [i32; 2],
    pub constant: ConstantId,
    pub site: u32,
}

impl Layout {
    pub const CONTEXT: u32 = 0;
    pub const CLOSURE: u32 = 1;
    pub const RECEIVER: u32 = 2;

    pub fn of(function: &Function) -> Self {
        Self { parameters: function.parameter_count.max(1), locals: function.register_count }
    }

    pub fn size(self) -> u32 {
        self.first_local() + self.locals
    }

    pub fn first_local(self) -> u32 {
        Self::RECEIVER + self.parameters
    }

    /// The accumulator has no slot.
    pub fn slot(self, register: Register) -> u32 {
        match (register.local_index(), register.parameter_index()) {
            (Some(index), _) => self.first_local() + index,
            (_, Some(index)) => Self::RECEIVER + index,
            _ if register == Register::CLOSURE => Self::CLOSURE,
            _ => Self::CONTEXT,
        }
    }

    pub fn register(self, slot: u32) -> Register {
        match slot {
            Self::CONTEXT => Register::CONTEXT,
            Self::CLOSURE => Register::CLOSURE,
            _ if slot < self.first_local() => Register::parameter(slot - Self::RECEIVER),
            _ => Register::local(slot - self.first_local()),
        }
    }
}

impl Machine {
    pub(super) fn shared(&mut self, key: FunctionKey) -> Rc<Shared> {
        if let Some(known) = self.functions.get(&key) {
            return known.clone();
        }
        let signature = self.program.signature(key);
        let name = self.text(&signature.name);
        let shared = Rc::new(Shared { key, signature, name, code: OnceCell::new() });
        self.functions.insert(key, shared.clone());
        shared
    }

    pub(super) fn code_of(&self, shared: &Shared) -> Rc<Code> {
        let compile = || {
            let function = self.program.bytecode(shared.key);
            let new_target = match &self.program.units[shared.key.unit as usize] {
                Unit::Listing { new_target, .. } => *new_target,
                Unit::Source { .. } => function.facts.as_ref().and_then(|facts| facts.new_target),
            };
            Rc::new(Code::new(shared.key, function, new_target))
        };
        shared.code.get_or_init(compile).clone()
    }

    #[inline(always)]
    pub(super) fn observe(&mut self, code: &Code, op: &Op, bits: u16) {
        if code.feedback[op.site as usize].get() & bits != bits {
            self.widen(code, op, bits);
        }
    }

    #[cold]
    fn widen(&mut self, code: &Code, op: &Op, bits: u16) {
        let cell = &code.feedback[op.site as usize];
        let (from, to) = (cell.get(), cell.get() | bits);
        cell.set(to);
        if op.site != 0 {
            self.log.push(&Event::Feedback { function: code.key, at: self.at, from, to });
        }
    }
}

impl Code {
    fn new(key: FunctionKey, function: Arc<Function>, new_target: Option<Register>) -> Self {
        let layout = Layout::of(&function);
        let mut sites = FxHashMap::default();
        let decode = |(id, instruction): (InstructionId, &Instruction)| {
            let next = sites.len() as u32 + 1;
            let site = Site::of(&function, id).map_or(0, |site| *sites.entry(site).or_insert(next));
            Op::new(&function, instruction, layout, site)
        };
        let ops = function.code.iter_enumerated().map(decode).collect();
        let constants = function.constants.end().index();
        Self {
            key,
            layout,
            ops,
            new_target: new_target.map(|it| layout.slot(it)).filter(|&slot| slot < layout.size()),
            constants: vec![Cell::new(None); constants.min(MOST_CACHED_CONSTANTS)],
            feedback: vec![Cell::new(0); sites.len() + 1],
            function,
        }
    }

    pub fn constant(&self, id: ConstantId) -> Option<&Constant> {
        self.function.constants.get(&id)
    }

    pub fn instruction(&self, at: u32) -> &Instruction {
        &self.function.code[InstructionId::from_raw(at)]
    }
}

/// A hand-written listing may number a constant as it likes.
const MOST_CACHED_CONSTANTS: usize = 1 << 20;

impl Op {
    fn new(function: &Function, instruction: &Instruction, layout: Layout, site: u32) -> Self {
        let mut op = Self {
            opcode: instruction.opcode(),
            is_strict: is_strict(function, instruction),
            has_output: instruction.output().is_some(),
            runtime: Runtime::Unknown,
            registers: [0; 4],
            list: 0,
            count: 0,
            numbers: [0; 2],
            constant: instruction.constant().unwrap_or(ConstantId::from_raw(u32::MAX - 1)),
            site,
        };
        let (mut registers, mut numbers) = (op.registers.iter_mut(), op.numbers.iter_mut());
        let mut has_list = false;
        for (kind, operand) in instruction.typed_operands() {
            match (kind, operand) {
                (OperandKind::Slot | OperandKind::Embedded, _) | (_, Operand::Constant(_)) => {}
                (_, Operand::Register(register)) => fill(&mut registers, layout.slot(register)),
                (_, Operand::List(list)) if has_list => {
                    fill(&mut registers, layout.slot(list.first))
                }
                (_, Operand::List(list)) => {
                    (op.list, op.count, has_list) = (layout.slot(list.first), list.count, true);
                }
                (_, Operand::Number(number)) => fill(&mut numbers, number),
                (_, Operand::Target(target)) => fill(&mut numbers, target.raw() as i32),
                (_, Operand::Name(name)) => op.runtime = Runtime::named(&function.names[name]),
            }
        }
        op
    }
}

fn fill<T>(places: &mut std::slice::IterMut<T>, value: T) {
    if let Some(place) = places.next() {
        *place = value;
    }
}

/// A class's body is strict inside a sloppy function, so a store's slot is what says.
fn is_strict(function: &Function, instruction: &Instruction) -> bool {
    let Some(facts) = &function.facts else { return instruction.form.mnemonic.ends_with("Strict") };
    let slot = instruction.number(OperandKind::Slot, 0);
    match slot.and_then(|slot| facts.slots.get(slot as usize)) {
        Some(
            SlotKind::StoreGlobal { is_strict }
            | SlotKind::SetNamed { is_strict }
            | SlotKind::SetKeyed { is_strict },
        ) => *is_strict,
        _ => facts.is_strict,
    }
}
