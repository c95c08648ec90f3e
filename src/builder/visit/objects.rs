//! Making objects, reaching their properties, and iterating over them.

use crate::builder::Builder;
use crate::bytecode::{Hint, OperandKind};
use crate::graph::Operator::{self, *};
use crate::graph::{Detail, HeapObject, NodeId, RuntimeFunction};

const LITERAL_FLAGS: u32 = 0b1_1111;
const DISABLE_MEMENTOS: u32 = 2;
const PRETENURED: u32 = 1;

impl Builder<'_> {
    /// A load or store, whose values are its first `registers` operands and the accumulator.
    pub(super) fn access(&mut self, operator: Operator, registers: usize) {
        if !self.has_run() {
            return;
        }
        let instruction = self.instruction();
        let mut values = self.operands();
        values.truncate(registers);
        if instruction.form.accumulator.reads() {
            values.push(self.accumulator());
        }
        if matches!(operator, JSDefineKeyedOwnProperty | JSDefineKeyedOwnPropertyInLiteral) {
            values.push(self.number(self.unsigned(OperandKind::Flag8, 0)));
        }
        let detail = instruction.constant().map_or(self.slot(), Detail::Constant);
        self.with_feedback(operator, detail, &values);
    }

    /// A keyed access whose key, the private name, is in a context slot.
    pub(super) fn private_field(&mut self, operator: Operator) {
        if !self.has_run() {
            return;
        }
        let key = self.node(JSLoadContext, self.context_slot(true), &[]);
        self.use_context_operand(key);
        let mut values = vec![self.operand(1), key];
        if self.instruction().form.accumulator.reads() {
            values.push(self.accumulator());
        }
        self.with_feedback(operator, self.slot(), &values);
    }

    pub(super) fn set_prototype_properties(&mut self) {
        let function = self.accumulator();
        let (properties, slot) = (self.pool_index(), self.unsigned(OperandKind::Slot, 0));
        self.compute(JSSetPrototypeProperties, Detail::Prototype { properties, slot }, &[function]);
    }

    pub(super) fn delete(&mut self, language_mode: i32) {
        self.eager_checkpoint();
        let values = [self.operand(0), self.accumulator(), self.number(language_mode)];
        self.compute(JSDeleteProperty, Detail::None, &values);
    }

    pub(super) fn create_literal(&mut self, operator: Operator) {
        let flags = self.unsigned(OperandKind::Flag8, 0) | self.unsigned(OperandKind::Flag16, 0);
        let flags = match operator {
            JSCreateLiteralArray => flags & LITERAL_FLAGS | DISABLE_MEMENTOS,
            JSCreateLiteralObject => flags & LITERAL_FLAGS,
            _ => flags,
        };
        self.with_feedback(
            operator,
            Detail::Literal { boilerplate: self.pool_index(), flags },
            &[],
        );
    }

    pub(super) fn clone_object(&mut self) {
        self.eager_checkpoint();
        let (source, flags) = (self.operand(0), self.unsigned(OperandKind::Flag8, 0));
        self.with_feedback(JSCloneObject, Detail::Index(flags as i32), &[source]);
    }

    pub(super) fn create_closure(&mut self) {
        let cell = self.heap(HeapObject::FeedbackCell(self.unsigned(OperandKind::Slot, 0)));
        let tenured = self.unsigned(OperandKind::Flag8, 0) & PRETENURED != 0;
        self.compute(
            JSCreateClosure,
            Detail::Closure { function: self.pool_index(), tenured },
            &[cell],
        );
    }

    pub(super) fn create_arguments(&mut self, kind: &'static str) {
        // Only mapped arguments alias the parameters in the context.
        let traits = match kind {
            "MAPPED_ARGUMENTS" => JSCreateArguments.traits(),
            _ => JSCreateArguments.traits().with_native_context(),
        };
        let closure = self.closure();
        let arguments = self.node_with(JSCreateArguments, traits, Detail::Text(kind), &[closure]);
        self.bind_outputs(arguments);
    }

    pub(super) fn get_iterator(&mut self) {
        if self.has_run() {
            let [load, call] = [0, 1].map(|n| self.unsigned(OperandKind::Slot, n));
            let iterable = self.operand(0);
            self.with_feedback(JSGetIterator, Detail::Slots(load, call), &[iterable]);
        }
    }

    pub(super) fn for_of_next(&mut self) {
        self.eager_checkpoint();
        let values = self.operands();
        match self.instruction().number(OperandKind::Slot, 0) {
            Some(_) => self.with_feedback(JSForOfNext, self.slot(), &values),
            None => self.compute(JSForOfNext, Detail::None, &values),
        }
    }

    /// TurboFan has no operator for it, so a call of V8's builtin stands in.
    pub(super) fn array_destructure(&mut self) {
        self.eager_checkpoint();
        let iterable = self.accumulator();
        let call = self.call_runtime(RuntimeFunction::Builtin("ArrayDestructure"), &[iterable]);
        match self.instruction().output().filter(|outputs| outputs.count > 0) {
            Some(_) => self.bind_outputs(call),
            None => self.lazy_state(call, None),
        }
    }

    pub(super) fn for_in_prepare(&mut self) {
        if self.has_run() {
            // The oldest release passes the object itself, in a register.
            let enumerator = self.operands().first().copied().unwrap_or_else(|| self.accumulator());
            self.with_feedback(JSForInPrepare, self.for_in_mode(), &[enumerator]);
        }
    }

    pub(super) fn for_in_next(&mut self) {
        self.eager_checkpoint();
        let [object, index, cache_type, cache_array] = self.operands()[..] else {
            unreachable!("ForInNext reads two registers and a pair")
        };
        let index = self.node(TypeGuard, Detail::Text("Unsigned31"), &[index]);
        if self.has_run() {
            self.with_feedback(
                JSForInNext,
                self.for_in_mode(),
                &[object, cache_array, cache_type, index],
            );
        }
    }

    fn for_in_mode(&self) -> Detail {
        let mode = match self.hint() {
            Some(Hint::Any) => "Generic",
            Some(Hint::EnumCacheKeys) => "UseEnumCacheKeys",
            _ => "UseEnumCacheKeysAndIndices",
        };
        Detail::ForIn { slot: self.unsigned(OperandKind::Slot, 0), mode }
    }

    /// The index of a for-in is always a small integer, so these speculate without feedback.
    pub(super) fn for_in_test(&mut self, comparison: Operator) -> NodeId {
        self.eager_checkpoint();
        let index_and_length = self.operands();
        self.node(comparison, Detail::Hint(Hint::SignedSmall), &index_and_length)
    }

    pub(super) fn for_in_step(&mut self) {
        self.eager_checkpoint();
        let add = self.speculative_operator(JSAdd, Hint::SignedSmall).expect("integers add");
        let values = [self.operand(0), self.number(1)];
        self.compute(add, Detail::Hint(Hint::SignedSmall), &values);
    }
}
