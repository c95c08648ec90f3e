//! Generators and async functions.
//!
//! A suspend saves the live registers and returns. A resume calls the function again, and switches
//! on the suspend's id: once on entry, and again after the header of each loop around the suspend.

use crate::analysis::ResumeTarget;
use crate::builder::Builder;
use crate::bytecode::{OperandKind, RegisterList};
use crate::graph::Operator::*;
use crate::graph::{Detail, HeapObject};

/// The generator state when no resume is under way.
pub const GENERATOR_EXECUTING: i32 = -2;

impl Builder<'_> {
    pub(super) fn resume_or_start(&mut self) {
        let generator = self.operand(0);
        let is_first_call = self.is_same(generator, HeapObject::Undefined);
        self.branch(is_first_call, None);
        self.on_side_path(|builder| {
            builder.plain(IfFalse, &[]);
            builder.env.generator_state =
                Some(builder.plain(JSGeneratorRestoreContinuation, &[generator]));
            builder.env.context = builder.plain(JSGeneratorRestoreContext, &[generator]);
            builder.switch_on_state(&builder.analysis.loops.resume_targets);
        });
        self.plain(IfTrue, &[]);
    }

    pub(in crate::builder) fn resume_inside_loop(&mut self, targets: &[ResumeTarget]) {
        self.switch_on_state(targets);
        self.node(IfValue, Detail::Index(GENERATOR_EXECUTING), &[]);
        self.mark_executing();
    }

    fn switch_on_state(&mut self, targets: &[ResumeTarget]) {
        let state =
            self.env.generator_state.expect("a function that suspends has a generator state");
        self.plain(Switch, &[state]);
        for resume in targets {
            self.on_side_path(|builder| {
                builder.node(IfValue, Detail::Index(resume.suspend_id), &[]);
                if resume.is_leaf {
                    builder.mark_executing();
                }
                builder.jump_to(resume.target);
            });
        }
        self.on_side_path(|builder| {
            builder.plain(IfDefault, &[]);
            builder.abort();
        });
    }

    fn mark_executing(&mut self) {
        self.env.generator_state = Some(self.number(GENERATOR_EXECUTING));
    }

    pub(super) fn suspend(&mut self) {
        let offset = self.instruction().offset.raw() + self.dialect.suspend_offset_addend;
        let id = self.unsigned(OperandKind::Index, 0);
        let mut values = vec![self.operand(0), self.number(id), self.number(offset)];
        let first_saved = values.len();
        values.extend(&self.env.parameters()[1..]);
        let first_register = values.len();
        let live = self.live_in();
        for (index, register) in self.saved_registers().iter().enumerate() {
            if live.contains(register) {
                values.resize(first_register + index, self.heap(HeapObject::OptimizedOut));
                values.push(self.read(register));
            }
        }
        self.node(JSGeneratorStore, Detail::Index((values.len() - first_saved) as i32), &values);
        self.return_accumulator();
    }

    pub(super) fn restore_registers(&mut self) {
        let generator = self.operand(0);
        let live = self.live_out();
        let after_parameters = self.function.parameter_count as i32 - 1;
        for (index, register) in (after_parameters..).zip(self.saved_registers().iter()) {
            if live.contains(register) {
                let value =
                    self.node(JSGeneratorRestoreRegister, Detail::Index(index), &[generator]);
                self.bind(register, value);
            }
        }
        if self.instruction().form.accumulator.writes() {
            self.load(|builder| builder.plain(JSGeneratorRestoreInputOrDebugPos, &[generator]));
        }
    }

    fn saved_registers(&self) -> RegisterList {
        self.instruction().list().unwrap_or(RegisterList::EMPTY)
    }
}
