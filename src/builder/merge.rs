//! Where paths split and meet: merges and phis, loop headers and loop exits.
//!
//! A back edge arrives after its loop's body is built, too late to change what the body uses. So a
//! header makes a phi in advance for each live register that the loop assigns.

use smallvec::SmallVec;

use super::{Builder, Environment, Event, Step};
use crate::analysis::{LoopId, RegisterSet};
use crate::bytecode::{InstructionId, Register};
use crate::graph::{Detail, HeapObject, NodeId, Operator};

impl<'a> Builder<'a> {
    /// Builds a path that splits off here, then goes on as before it.
    pub(super) fn on_side_path<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let main = self.env.copy(self.arena);
        let result = build(self);
        self.env = main;
        result
    }

    /// Ends the current path at a jump target.
    pub(super) fn jump_to(&mut self, target: InstructionId) {
        let live = self.analysis.liveness.live_in(target);
        if target > self.here() {
            self.leave_loops(self.analysis.loops.innermost(target), live);
        }
        self.waiting[target] = Some(match self.waiting[target].take() {
            Some(earlier) => {
                self.merge_into(earlier, live);
                earlier
            }
            None => self.arena.alloc(self.open_merge()),
        });
    }

    /// Ends the current path at a one-input Merge, which stays even if nothing joins it.
    pub(super) fn open_merge(&mut self) -> Environment<'a> {
        self.env.control = self.add(Operator::Merge, Detail::None, &[], &[], &[self.env.control]);
        self.env.take()
    }

    /// Ends the current path with a Return, Throw or Deoptimize.
    pub(super) fn exit(&mut self, operator: Operator, detail: Detail, values: &[NodeId]) {
        let exit = self.node(operator, detail, values);
        self.exits.push(exit);
        self.env.take();
    }

    /// Moves to an instruction, and takes up the paths that wait there. Fall-through joins last.
    pub(super) fn arrive_at(&mut self, id: InstructionId) {
        self.at = Some(id);
        let Some(waiting) = self.waiting[id].take() else { return };
        if self.env.is_reachable() {
            self.merge_into(waiting, self.live_in());
        }
        self.env = waiting.take();
        self.checkpoint = None;
        if self.graph[self.env.control].inputs.len() > 1 {
            self.settle(Step::Merge(id));
        }
    }

    /// Ends the current path by adding it to `target`.
    pub(super) fn merge_into(&mut self, target: &mut Environment<'a>, live: RegisterSet) {
        let arriving = self.env.take();
        let merge = target.control;
        target.control = if matches!(self.graph[merge].operator, Operator::Merge | Operator::Loop) {
            self.graph.nodes[merge].inputs.push(arriving.control);
            (self.observe)(Event::Joined(merge));
            merge
        } else {
            self.add(Operator::Merge, Detail::None, &[], &[], &[merge, arriving.control])
        };
        let merge = target.control;

        target.effect = self.join(Operator::EffectPhi, merge, target.effect, arriving.effect);
        target.context = self.join(Operator::Phi, merge, target.context, arriving.context);
        let optimized_out = self.heap(HeapObject::OptimizedOut);
        for (slot, &value) in arriving.values.iter().enumerate() {
            let register = target.register_at(slot);
            if register.parameter_index().is_none() && !live.contains(register) {
                target.values[slot] = optimized_out;
                continue;
            }
            let node = self.join(Operator::Phi, merge, target.values[slot], value);
            if std::mem::replace(&mut target.values[slot], node) != node {
                (self.observe)(Event::Bind { register, node });
            }
        }
        if let (Some(earlier), Some(state)) = (target.generator_state, arriving.generator_state) {
            target.generator_state = Some(self.join(Operator::Phi, merge, earlier, state));
        }
    }

    /// What stands for `earlier` on the merge's earlier inputs, and for `latest` on its last.
    fn join(&mut self, phi: Operator, merge: NodeId, earlier: NodeId, latest: NodeId) -> NodeId {
        let node = &mut self.graph.nodes[earlier];
        if node.operator == phi && node.inputs.last() == Some(&merge) {
            node.inputs.insert(node.inputs.len() - 1, latest);
            *if phi == Operator::Phi { &mut node.value_count } else { &mut node.effect_count } += 1;
            return earlier;
        }
        if earlier == latest {
            return earlier;
        }
        let mut inputs = SmallVec::<[_; 8]>::from_elem(earlier, self.graph[merge].inputs.len() - 1);
        inputs.push(latest);
        match phi {
            Operator::Phi => self.add(phi, Detail::None, &inputs, &[], &[merge]),
            _ => self.add(phi, Detail::None, &[], &inputs, &[merge]),
        }
    }

    pub(super) fn enter_loop(&mut self, id: LoopId) {
        let entered = &self.analysis.loops.all[id];
        let node = self.add(Operator::Loop, Detail::None, &[], &[], &[self.env.control]);
        (self.observe)(Event::LoopEntered { header: entered.header, node });
        self.env.control = node;
        self.env.effect =
            self.add(Operator::EffectPhi, Detail::None, &[], &[self.env.effect], &[node]);
        self.env.context = self.plain(Operator::Phi, &[self.env.context]);
        self.wrap_loop_values(id, Operator::Phi, self.live_in());
        let terminate =
            self.add(Operator::Terminate, Detail::None, &[], &[self.env.effect], &[node]);
        self.exits.push(terminate);

        self.checkpoint = None;
        self.waiting[entered.header] = Some(self.arena.alloc(self.env.copy(self.arena)));
        if !entered.resume_targets.is_empty() {
            self.resume_inside_loop(&entered.resume_targets);
        }
        self.settle(Step::LoopHeader(entered.header));
    }

    /// Marks the exits of the loops around this instruction, up to the one that holds the target.
    ///
    /// Like V8, it compares loops by where they start. A jump straight to the header of a later
    /// loop therefore gets no marks.
    pub(super) fn leave_loops(&mut self, target_loop: Option<LoopId>, live: RegisterSet) {
        let loops = &self.analysis.loops;
        let stop = target_loop.max(self.peeled);
        for left in loops.around(self.here()).take_while(|&inside| Some(inside) > stop) {
            let Some(header) = &self.waiting[loops.all[left].header] else { continue };
            let controls = [self.env.control, header.control];
            self.env.control = self.add(Operator::LoopExit, Detail::None, &[], &[], &controls);
            self.plain(Operator::LoopExitEffect, &[]);
            self.wrap_loop_values(left, Operator::LoopExitValue, live);
        }
    }

    /// Passes each value that the loop may change, and that is still needed, through a new node.
    fn wrap_loop_values(&mut self, id: LoopId, wrapper: Operator, live: RegisterSet) {
        for register in self.analysis.loops.all[id].assigned().chain([Register::ACCUMULATOR]) {
            if register.parameter_index().is_some() || live.contains(register) {
                let value = self.read(register);
                let wrapped = self.plain(wrapper, &[value]);
                self.bind(register, wrapped);
            }
        }
        self.env.generator_state =
            self.env.generator_state.map(|state| self.plain(wrapper, &[state]));
    }
}
