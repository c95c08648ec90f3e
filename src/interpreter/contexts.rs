//! Contexts: where the variables live that a closure captures. A module's cells are one too.

use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::code::{Code, Layout, Op};
use super::{Completion, ContextId, Event, FunctionKey, Handle, Machine, Operation, Value, Word};
use crate::bytecode::{Binding, Constant, ConstantId, Opcode, OperandKind, ScopeInfo};

/// Slots 0 and 1 are V8's scope info and outer context, which no bytecode loads.
pub(super) const HEADER: u32 = 2;
const MOST_SLOTS_IN_A_LISTING: u32 = 1 << 16;

#[derive(Default)]
pub(super) struct Contexts {
    pub all: IndexVec<ContextId, Context>,
    slots: Vec<Value>,
    /// V8's script context table: by name, what earlier scripts declared that is not a property.
    pub lexicals: FxHashMap<Handle, Place>,
    /// Its slots are the module's cells.
    pub module: Option<ContextId>,
}

pub(super) struct Context {
    pub outer: Option<ContextId>,
    first: u32,
    pub length: u32,
    pub scope: Option<Arc<ScopeInfo>>,
    pub extension: Extension,
}

#[derive(Clone, Copy)]
pub(super) enum Extension {
    None,
    With(Word),
    /// It aliases some of the slots.
    Arguments(Word),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub context: ContextId,
    pub index: u32,
    pub binding: Binding,
}

impl Contexts {
    /// In slots, or what takes as much room.
    pub fn size(&self) -> usize {
        self.slots.len() + 2 * self.all.len()
    }

    pub fn chain(&self, from: ContextId) -> impl Iterator<Item = ContextId> {
        std::iter::successors(Some(from), |&context| self.all[context].outer)
    }

    pub fn scope(&self, context: ContextId) -> Option<&ScopeInfo> {
        self.all[context].scope.as_deref()
    }

    fn position(&self, context: ContextId, index: u32) -> Option<usize> {
        let context = self.all.get(context)?;
        (HEADER..context.length).contains(&index).then(|| (context.first + index - HEADER) as usize)
    }
}

impl Machine {
    /// `length` counts the header. `source` says where a reader of the log finds the scope.
    pub(super) fn new_context(
        &mut self,
        outer: Option<ContextId>,
        length: u32,
        scope: Option<Arc<ScopeInfo>>,
        (function, constant): (FunctionKey, Option<ConstantId>),
    ) -> ContextId {
        let Contexts { all, slots, .. } = &mut self.contexts;
        let first = slots.len() as u32;
        slots.resize((first + length.saturating_sub(HEADER)) as usize, Value::Undefined);
        if self.log.records {
            self.log.push(&Event::Context { outer, function, scope: constant, slots: length });
        }
        all.push(Context { outer, first, length, scope, extension: Extension::None })
    }

    pub(super) fn create_context(&mut self, code: &Code, op: &Op) -> Completion {
        let context = self.context_for(code, op.constant)?;
        let operand = self.get(op.registers[0]);
        match op.opcode {
            Opcode::CreateWithContext => {
                self.contexts.all[context].extension = Extension::With(operand.into());
            }
            // It has one variable. A listing does not say in which slot.
            Opcode::CreateCatchContext => {
                for index in HEADER..self.contexts.all[context].length {
                    self.write_slot(context, index, operand)?;
                }
            }
            _ => {}
        }
        Ok(Value::Context(context))
    }

    pub(super) fn context_for(&mut self, code: &Code, scope: ConstantId) -> Completion<ContextId> {
        let outer = self.context_in(Layout::CONTEXT)?;
        let (length, info) = match code.constant(scope) {
            Some(Constant::Scope(info)) => (info.length, Some(info.clone())),
            _ => (slots_named_in(code), None),
        };
        Ok(self.new_context(Some(outer), length, info, (code.key, Some(scope))))
    }

    pub(super) fn context_in(&mut self, register: u32) -> Completion<ContextId> {
        match self.get(register) {
            Value::Context(context) => Ok(context),
            _ => Err(self.cannot("it needs a context, and was given something else")),
        }
    }

    fn context_at(&mut self, register: u32, depth: u32) -> Completion<ContextId> {
        let innermost = self.context_in(register)?;
        let found = self.contexts.chain(innermost).nth(depth as usize);
        found.ok_or_else(|| self.lacks_context())
    }

    pub(super) fn load_slot(&mut self, register: u32, depth: u32, index: u32) -> Completion {
        let context = self.context_at(register, depth)?;
        self.read_slot(context, index)
    }

    pub(super) fn store_slot(&mut self, register: u32, depth: u32, index: u32) -> Completion {
        let context = self.context_at(register, depth)?;
        self.assign_slot(context, index, self.accumulator)
    }

    pub(super) fn read_slot(&mut self, context: ContextId, index: u32) -> Completion {
        let position = self.contexts.position(context, index);
        position.map(|position| self.contexts.slots[position]).ok_or_else(|| self.lacks_context())
    }

    pub(super) fn assign_slot(
        &mut self,
        context: ContextId,
        index: u32,
        value: Value,
    ) -> Completion {
        self.write_slot(context, index, value)?;
        if let Extension::Arguments(object) = self.contexts.all[context].extension {
            self.ask(Operation::StoreArgument, [object.into(), Value::Smi(index as i32), value])?;
        }
        Ok(value)
    }

    pub(super) fn write_slot(
        &mut self,
        context: ContextId,
        index: u32,
        value: Value,
    ) -> Completion<()> {
        let position =
            self.contexts.position(context, index).ok_or_else(|| self.lacks_context())?;
        self.contexts.slots[position] = value;
        if self.log.records {
            self.log.push(&Event::Slot { context, index, value });
        }
        Ok(())
    }

    fn lacks_context(&mut self) -> super::Abrupt {
        self.cannot("the variable belongs to an outer function, which the listing does not have")
    }

    pub(super) fn module_variable(&mut self, op: &Op) -> Completion {
        let (Some(cells), Ok(cell)) = (self.contexts.module, u32::try_from(op.numbers[0])) else {
            return Err(self.cannot("the variable belongs to a module that is not there"));
        };
        match op.opcode {
            Opcode::LdaModuleVariable => self.read_slot(cells, cell_slot(cell)),
            _ => self.assign_slot(cells, cell_slot(cell), self.accumulator),
        }
    }

    pub(super) fn mapped_arguments(&mut self, code: &Code) -> Completion {
        let context = self.context_in(Layout::CONTEXT)?;
        let start = self.stack.len();
        self.stack.resize(start + code.layout.parameters as usize - 1, Value::Undefined);
        let has_parameters = self.stack.len() > start;
        match self.contexts.scope(context).filter(|_| has_parameters) {
            Some(scope) => {
                for slot in &scope.slots {
                    let place =
                        slot.parameter.and_then(|at| self.stack.get_mut(start + at as usize));
                    place.into_iter().for_each(|place| *place = Value::Smi(slot.index as i32));
                }
            }
            None => self.infer_aliases(code, start),
        }
        let slots = self.ask_with_stack(Operation::NewArray, start)?;
        self.stack.extend([self.get(Layout::CLOSURE), Value::Smi(context.raw() as i32), slots]);
        self.stack.extend_from_within(self.passed());
        let object = self.ask_with_stack(Operation::NewMappedArguments, start)?;
        if has_parameters {
            self.contexts.all[context].extension = Extension::Arguments(object.into());
        }
        Ok(object)
    }

    /// A listing's prologue shows where each parameter went: `Ldar a0`, `StaCurrentContextSlot [2]`.
    fn infer_aliases(&mut self, code: &Code, start: usize) {
        for pair in code.ops[..self.at as usize].windows(2) {
            let parameter = code.layout.register(pair[0].registers[0]).parameter_index();
            if let (Opcode::Ldar, Some(parameter @ 1..)) = (pair[0].opcode, parameter)
                && matches!(
                    pair[1].opcode,
                    Opcode::StaCurrentContextSlot | Opcode::StaCurrentScriptContextSlot
                )
            {
                self.stack[start + parameter as usize - 1] = Value::Smi(pair[1].numbers[0]);
            }
        }
    }
}

/// Cells are numbered from 1.
pub fn cell_slot(cell: u32) -> u32 {
    cell + HEADER - 1
}

/// A listing does not give a context's size, so each has room for every slot that it mentions.
fn slots_named_in(code: &Code) -> u32 {
    let is_access =
        |opcode| (Opcode::LdaContextSlot..=Opcode::StaCurrentScriptContextSlot).contains(&opcode);
    let accesses = code.function.code.iter().filter(|it| is_access(it.opcode()));
    let last = accesses.filter_map(|it| it.number(OperandKind::Index, 0)).max();
    last.map_or(0, |last| (last as u32).saturating_add(1).min(MOST_SLOTS_IN_A_LISTING))
}
