//! Calls and constructions.

use super::Inputs;
use crate::builder::Builder;
use crate::builder::runtime::{native_context_slot, never_returns};
use crate::bytecode::OperandKind;
use crate::graph::Operator::{self, *};
use crate::graph::{Detail, HeapObject, Receiver, RuntimeFunction};

impl Builder<'_> {
    pub(super) fn call(&mut self, receiver: Receiver) {
        if !self.has_run() {
            return;
        }
        let mut values = self.operands();
        if receiver == Receiver::Undefined {
            values.insert(1, self.heap(HeapObject::Undefined));
        }
        self.with_feedback(JSCall, Detail::Call(receiver), &values);
    }

    pub(super) fn call_with_spread(&mut self) {
        if self.has_run() {
            let values = self.operands();
            self.with_feedback(JSCallWithSpread, Detail::Call(Receiver::Any), &values);
        }
    }

    pub(super) fn construct(&mut self, operator: Operator) {
        if self.has_run() {
            let mut values = self.operands();
            values.insert(1, self.accumulator());
            self.with_feedback(operator, Detail::None, &values);
        }
    }

    pub(super) fn call_listed_runtime(&mut self) {
        self.eager_checkpoint();
        let name = self.instruction().name().expect("a runtime call names its function");
        let arguments = self.operands();
        let call = self.call_runtime(RuntimeFunction::Listed(name), &arguments);
        self.bind_outputs(call);
        if never_returns(&self.function.names[name]) {
            self.exit(Throw, Detail::None, &[]);
        }
    }

    pub(super) fn call_js_runtime(&mut self) {
        self.eager_checkpoint();
        let name = self.instruction().name().expect("CallJSRuntime names its function");
        let slot = native_context_slot(&self.function.names[name]);
        let traits = JSLoadContext.traits().with_native_context();
        let detail = Detail::ContextSlot { depth: 0, slot, immutable: true };
        let callee = self.node_with(JSLoadContext, traits, detail, &[]);
        let mut values = Inputs::from_slice(&[callee, self.heap(HeapObject::Undefined)]);
        values.extend(self.operands());
        self.with_feedback(JSCall, Detail::Call(Receiver::Any), &values);
    }

    pub(super) fn find_constructor(&mut self) {
        let values = self.operands();
        let search = self.plain(JSFindNonDefaultConstructorOrConstruct, &values);
        // It can deoptimize only while constructing, when its first result is known to be true.
        let constructed = self.heap(HeapObject::True);
        self.bind(self.instruction().output().expect("a pair of outputs").first, constructed);
        self.bind_outputs(search);
    }

    pub(super) fn count_block(&mut self) {
        let arguments = [self.closure(), self.number(self.unsigned(OperandKind::Index, 0))];
        self.call_runtime(RuntimeFunction::Builtin("_IncBlockCounter"), &arguments);
    }
}
