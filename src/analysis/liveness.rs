//! Which locals, and whether the accumulator, may be read again before being written.
//!
//! One backward sweep settles everything but back edges. Then each loop, outermost first, gives its
//! header's in set to its `JumpLoop` and is swept again if that added anything. One sweep a loop is
//! enough: whatever it adds was live at the header already.
//!
//! ```text
//!   first sweep     loop sweep
//!   L. -> .L        L. -> LL      0  Ldar r0
//!   .L -> ..        LL -> L.      2  JumpIfFalse @7
//!   .. -> ..        L. -> L.      4  JumpLoop @0
//! ```

use index_vec::IndexVec;

use super::{RegisterSet, RegisterSets};
use crate::bytecode::{
    Effect, Flow, Function, Handler, Instruction, InstructionId, Opcode, Register,
};

pub fn liveness(function: &Function, observe: &mut dyn FnMut(Update)) -> Liveness {
    let sets = RegisterSets::new(function.code.len(), function.register_count);
    let mut solver = Solver {
        edges: Edges::new(function),
        result: Liveness { ins: sets.clone(), outs: sets },
        observe,
    };
    for id in function.code.indices().rev() {
        solver.update(id, Sweep::First);
    }
    for (end, instruction) in function.code.iter_enumerated().rev() {
        if let (Opcode::JumpLoop, Some(header)) = (instruction.opcode(), instruction.target()) {
            solver.close_loop(header, end);
        }
    }
    if function.version.dialect().generator_switch_reaches_targets {
        solver.add_resume_targets();
    }
    solver.result
}

#[derive(Clone, Debug)]
pub struct Liveness {
    ins: RegisterSets,
    outs: RegisterSets,
}

impl Liveness {
    pub fn live_in(&self, id: InstructionId) -> RegisterSet<'_> {
        self.ins.get(id.index())
    }

    pub fn live_out(&self, id: InstructionId) -> RegisterSet<'_> {
        self.outs.get(id.index())
    }
}

/// An instruction's sets were just computed.
pub struct Update<'a> {
    pub instruction: InstructionId,
    pub sweep: Sweep,
    pub live_in: RegisterSet<'a>,
    pub live_out: RegisterSet<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    First,
    /// Of the loop with this header.
    Loop(InstructionId),
    Resume,
}

/// The registers that an instruction makes live. A suspend's list saves only what is live anyway.
pub fn uses(instruction: &Instruction) -> impl Iterator<Item = Register> {
    let counted = if instruction.opcode() == Opcode::SuspendGenerator { 2 } else { usize::MAX };
    instruction.reads().take(counted)
}

/// The registers whose earlier value an instruction ends. A resume restores values, so it ends none.
pub fn definitions(instruction: &Instruction) -> impl Iterator<Item = Register> {
    let counted = if instruction.opcode() == Opcode::ResumeGenerator { 0 } else { usize::MAX };
    instruction.writes().take(counted)
}

/// The edges along which liveness flows backwards.
pub struct Edges<'a> {
    function: &'a Function,
    innermost: IndexVec<InstructionId, Option<u32>>,
}

impl<'a> Edges<'a> {
    pub fn new(function: &'a Function) -> Self {
        Self { function, innermost: function.innermost_handlers() }
    }

    /// A resume point is reached from its suspend, not from the generator's switch.
    #[inline(always)]
    pub fn for_each_successor(&self, id: InstructionId, mut visit: impl FnMut(InstructionId)) {
        let instruction = &self.function.code[id];
        let flow = instruction.opcode().flow();
        if flow.falls_through() {
            visit(id + 1);
        }
        if flow != Flow::Next && instruction.opcode() != Opcode::SwitchOnGeneratorState {
            instruction.targets().for_each(visit);
        }
    }

    /// The handler that the instruction may throw to.
    pub fn handler(&self, id: InstructionId) -> Option<&'a Handler> {
        let handler = &self.function.handlers[self.innermost[id]? as usize];
        let throws = match self.function.code[id].opcode() {
            Opcode::Return => self.function.version.dialect().return_reaches_handler,
            Opcode::SuspendGenerator | Opcode::ResumeGenerator => false,
            opcode => opcode.effect() == Effect::Any,
        };
        throws.then_some(handler)
    }
}

struct Solver<'a> {
    edges: Edges<'a>,
    result: Liveness,
    observe: &'a mut dyn FnMut(Update),
}

impl Solver<'_> {
    fn close_loop(&mut self, header: InstructionId, end: InstructionId) {
        let grew = self.result.outs.unite(end.index(), self.result.ins.get(header.index()));
        let first = if grew { header } else { end };
        for index in (first.index()..=end.index()).rev() {
            self.update(InstructionId::new(index), Sweep::Loop(header));
        }
    }

    fn add_resume_targets(&mut self) {
        let code = &self.edges.function.code;
        let is_switch = |at: &Instruction| at.opcode() == Opcode::SwitchOnGeneratorState;
        let Some(switch) = code.position(is_switch) else { return };
        for target in code[switch].targets() {
            self.result.outs.unite(switch.index(), self.result.ins.get(target.index()));
        }
        for index in (0..=switch.index()).rev() {
            self.update(InstructionId::new(index), Sweep::Resume);
        }
    }

    fn update(&mut self, id: InstructionId, sweep: Sweep) {
        let Liveness { ins, outs } = &mut self.result;
        let (instruction, row) = (&self.edges.function.code[id], id.index());

        self.edges.for_each_successor(id, |successor| {
            if successor > id {
                outs.unite(row, ins.get(successor.index()));
            }
        });
        if let Some(handler) = self.edges.handler(id) {
            // The handler's accumulator is the exception, not this instruction's value.
            let accumulator = outs.get(row).contains(Register::ACCUMULATOR);
            outs.unite(row, ins.get(handler.target.index()));
            outs.set(row, handler.context, true);
            outs.set(row, Register::ACCUMULATOR, accumulator);
        }
        if instruction.opcode() == Opcode::SwitchOnGeneratorState {
            outs.set(row, instruction.register(0), true);
        }

        // Sets only grow from sweep to sweep, so the old in set need not be cleared.
        ins.unite(row, outs.get(row));
        for register in definitions(instruction) {
            ins.set(row, register, false);
        }
        for register in uses(instruction) {
            ins.set(row, register, true);
        }
        (self.observe)(Update {
            instruction: id,
            sweep,
            live_in: ins.get(row),
            live_out: outs.get(row),
        });
    }
}
