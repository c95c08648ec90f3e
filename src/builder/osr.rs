//! On-stack replacement: a graph that is entered at a running loop's header.
//!
//! An entry into the middle of an outer loop would make it irreducible. So the rest of the outer
//! loop's current iteration is *peeled*: built once as straight code, and then the loop is built
//! whole from its header.

use super::{BuildError, Builder, Step};
use crate::bytecode::{InstructionId, Offset, Opcode};
use crate::graph::{Detail, NodeId, Operator};

const CONTEXT_AND_ACCUMULATOR_INDEX: i32 = -1;

impl Builder<'_> {
    /// Builds the entry and the peeled iterations, and returns the outermost loop's header.
    pub(super) fn enter_at_loop(&mut self, offset: Offset) -> Result<InstructionId, BuildError> {
        let (code, loops) = (&self.function.code, &self.analysis.loops);
        let back_edges =
            || code.iter_enumerated().filter(|(_, at)| at.opcode() == Opcode::JumpLoop);
        let Some((trigger, _)) = back_edges().find(|(_, at)| at.offset == offset) else {
            let loops = back_edges().map(|(_, at)| at.offset).collect();
            return Err(BuildError::NoLoopAt { offset, loops });
        };
        let mut header = code[trigger].target().expect("a JumpLoop has a target");

        self.start_from_frame();
        self.entry_stack_check(Some(offset), self.analysis.liveness.live_out(trigger));

        for outer in loops.around(header).skip(1) {
            let (outer_header, end) = (loops.all[outer].header, loops.all[outer].end);
            if back_edges().any(|(id, at)| id != end && at.target() == Some(outer_header)) {
                return Err(BuildError::SeveralBackEdges(code[outer_header].offset));
            }
            self.peeled = Some(outer);
            self.visit_range(header, end)?;
            self.arrive_at(end);
            self.waiting.raw[..=end.index()].fill_with(|| None);
            if self.env.is_reachable() {
                self.settle(Step::Peel(end));
            }
            header = outer_header;
        }
        self.peeled = None;
        Ok(header)
    }

    /// Every value comes from the interpreter's frame.
    fn start_from_frame(&mut self) {
        let parameters = self.function.parameter_count as i32;
        let first_local = parameters + self.dialect.first_local_osr_value as i32;
        let locals = first_local..first_local + self.function.register_count as i32;
        let context = self.osr_value(CONTEXT_AND_ACCUMULATOR_INDEX);
        let indexes = (0..parameters).chain(locals).chain([CONTEXT_AND_ACCUMULATOR_INDEX]);
        let values: Vec<_> = indexes.map(|index| self.osr_value(index)).collect();
        self.start_environment(&values, context);
    }

    fn osr_value(&mut self, index: i32) -> NodeId {
        self.add(Operator::OsrValue, Detail::Index(index), &[], &[], &[self.graph.start])
    }
}
