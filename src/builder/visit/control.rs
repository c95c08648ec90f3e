//! Jumps, switches, returns and throws.

use crate::builder::Builder;
use crate::bytecode::Register;
use crate::graph::Operator::*;
use crate::graph::{Detail, HeapObject, NodeId, RuntimeFunction};

impl Builder<'_> {
    pub(super) fn jump(&mut self) {
        self.jump_to(self.instruction().target().expect("a jump has a target"));
    }

    pub(super) fn jump_loop(&mut self) {
        self.compute(JSStackCheck, Detail::Text("JSIterationBody"), &[]);
        self.jump();
    }

    pub(super) fn branch(&mut self, condition: NodeId, expected: Option<bool>) {
        let hint = expected.map_or("None", |value| if value { "True" } else { "False" });
        self.node(Branch, Detail::Text(hint), &[condition]);
    }

    fn arm(&mut self, value: bool) {
        self.plain(if value { IfTrue } else { IfFalse }, &[]);
    }

    pub(super) fn jump_if(&mut self, value: bool, condition: impl FnOnce(&mut Self) -> NodeId) {
        let condition = condition(self);
        self.split(condition, value, false);
    }

    pub(super) fn jump_if_same(&mut self, value: bool, object: HeapObject) {
        self.jump_if(value, |builder| builder.accumulator_is(object));
    }

    /// The accumulator is a Boolean, so each arm knows which.
    pub(super) fn jump_if_boolean(&mut self, value: bool) {
        let condition = self.accumulator();
        self.split(condition, value, true);
    }

    fn split(&mut self, condition: NodeId, jumps_on: bool, rebind: bool) {
        let enter = |builder: &mut Self, value| {
            builder.arm(value);
            if rebind {
                builder.load(|builder| {
                    builder.heap(if value { HeapObject::True } else { HeapObject::False })
                });
            }
        };
        self.branch(condition, None);
        self.on_side_path(|builder| {
            enter(builder, jumps_on);
            builder.jump();
        });
        enter(self, !jumps_on);
    }

    pub(super) fn switch_on_smi(&mut self) {
        self.eager_checkpoint();
        let smi = self.test(CheckSmi);
        self.plain(Switch, &[smi]);
        for &(case, target) in &self.instruction().table {
            self.on_side_path(|builder| {
                builder.node(IfValue, Detail::Index(case), &[]);
                builder.jump_to(target);
            });
        }
        self.plain(IfDefault, &[]);
    }

    pub(super) fn return_accumulator(&mut self) {
        self.leave_loops(None, self.live_in());
        let extra_slots_to_pop = self.number(0);
        let value = self.accumulator();
        self.exit(Return, Detail::None, &[extra_slots_to_pop, value]);
    }

    pub(super) fn throw(&mut self) {
        self.leave_loops(None, self.live_in());
        let exception = self.accumulator();
        self.throw_with("Throw", &[exception], Some(Register::ACCUMULATOR));
    }

    pub(super) fn rethrow(&mut self) {
        self.leave_loops(None, self.live_in());
        let exception = self.accumulator();
        self.throw_with("ReThrow", &[exception], None);
    }

    /// The runtime call does the throwing. The Throw node only ties its dead end to End.
    fn throw_with(
        &mut self,
        function: &'static str,
        arguments: &[NodeId],
        result: Option<Register>,
    ) {
        let call = self.call_runtime(RuntimeFunction::Builtin(function), arguments);
        self.lazy_state(call, result);
        self.exit(Throw, Detail::None, &[]);
    }

    pub(super) fn abort(&mut self) {
        self.plain(RuntimeAbort, &[]);
        self.exit(Throw, Detail::None, &[]);
    }

    fn throw_if(
        &mut self,
        condition: NodeId,
        value: bool,
        function: &'static str,
        arguments: &[NodeId],
    ) {
        self.branch(condition, Some(!value));
        self.on_side_path(|builder| {
            builder.arm(value);
            builder.leave_loops(None, builder.live_in());
            builder.throw_with(function, arguments, None);
        });
        self.arm(!value);
    }

    pub(super) fn hole_check(&mut self, function: &'static str, throws_on_hole: bool) {
        let mut fails = self.accumulator_is(HeapObject::TheHole);
        if !throws_on_hole {
            fails = self.plain(BooleanNot, &[fails]);
        }
        let name = self.instruction().constant().map(|id| self.pool_constant(id));
        self.throw_if(fails, true, function, name.as_slice());
    }

    pub(super) fn check_super_constructor(&mut self) {
        let (constructor, closure) = (self.operand(0), self.closure());
        let is_constructor = self.plain(ObjectIsConstructor, &[constructor]);
        self.throw_if(is_constructor, false, "ThrowNotSuperConstructor", &[constructor, closure]);
        let checked = self.node(TypeGuard, Detail::Text("Callable"), &[constructor]);
        self.bind(self.instruction().register(0), checked);
    }

    pub(super) fn swap_pending_message(&mut self) {
        let previous = self.plain(JSLoadMessage, &[]);
        self.test(JSStoreMessage);
        self.bind_accumulator(previous);
    }
}
