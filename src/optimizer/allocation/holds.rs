//! Where V8's generator keeps a temporary allocated after its last read.

use index_vec::IndexVec;

use super::lifetimes::Usage;
use crate::bytecode::{Flow, Function, Instruction, InstructionId, Opcode, Register};
use crate::optimizer::transfer;

/// For each instruction, one more than the highest register that is allocated on entry.
pub fn heights(function: &Function, usage: &Usage, locals: u32) -> IndexVec<InstructionId, u32> {
    let mut holds = Holds { function, usage, locals, heights: usage.heights.clone() };
    for (id, instruction) in function.code.iter_enumerated() {
        holds.dead_store(id, instruction);
        holds.compound_assignment(id, instruction);
        holds.suspend(id, instruction);
    }
    holds.heights
}

struct Holds<'a> {
    function: &'a Function,
    usage: &'a Usage,
    locals: u32,
    heights: IndexVec<InstructionId, u32>,
}

impl<'a> Holds<'a> {
    fn dead_store(&mut self, id: InstructionId, store: &Instruction) {
        let Some((_, register)) = transfer(store) else { return };
        if !self.usage.dead[id] || !self.is_temporary(register) {
            return;
        }
        for (at, next) in self.following(id) {
            let statement = next.position.is_some_and(|position| position.is_statement);
            let reuses = next.writes().any(|to| self.is_temporary(to) && to <= register);
            if statement
                || reuses
                || self.usage.labels.contains(at.index())
                || next.opcode().flow() != Flow::Next
            {
                break;
            }
            self.hold(at, register);
        }
    }

    fn compound_assignment(&mut self, id: InstructionId, operation: &Instruction) {
        use Opcode::*;
        if !matches!(
            operation.opcode(),
            Add | Sub
                | Mul
                | Div
                | Mod
                | Exp
                | BitwiseOr
                | BitwiseXor
                | BitwiseAnd
                | ShiftLeft
                | ShiftRight
                | ShiftRightLogical
                | AddStringConstant
        ) {
            return;
        }
        let code = &self.function.code;
        let old_value = operation.register(0);
        let Some(saved) = self.usage.operand_stores[id].filter(|saved| saved.index() > 0) else {
            return;
        };
        let Some((Register::ACCUMULATOR, variable)) = transfer(&code[id + 1]) else { return };
        if transfer(&code[saved - 1]) != Some((variable, Register::ACCUMULATOR))
            || self.is_temporary(variable)
        {
            return;
        }
        let inner =
            code[saved + 1..id].iter().filter_map(|one| one.position).map(|p| p.offset).max();
        if let (Some(own), Some(inner)) = (operation.position, inner)
            && own.offset < inner
        {
            return;
        }
        if operation.position.is_some()
            && !matches!(
                code[id - 1].opcode(),
                Ldar | LdaContextSlot
                    | LdaCurrentContextSlot
                    | LdaImmutableContextSlot
                    | LdaImmutableCurrentContextSlot
                    | LdaScriptContextSlot
                    | LdaCurrentScriptContextSlot
            )
        {
            return;
        }
        self.hold(id + 1, old_value);
    }

    fn suspend(&mut self, id: InstructionId, suspend: &Instruction) {
        if suspend.opcode() == Opcode::SuspendGenerator
            && let Some(top) = suspend.list().and_then(|saved| saved.iter().next_back())
        {
            self.hold(id, top);
        }
    }

    fn following(
        &self,
        id: InstructionId,
    ) -> impl Iterator<Item = (InstructionId, &'a Instruction)> + use<'a> {
        let code = &self.function.code;
        (id.index() + 1..code.len()).map(InstructionId::new).map(move |at| (at, &code[at]))
    }

    fn is_temporary(&self, register: Register) -> bool {
        register >= Register::local(self.locals)
    }

    fn hold(&mut self, id: InstructionId, register: Register) {
        let height = register.local_index().map_or(0, |index| index + 1);
        self.heights[id] = self.heights[id].max(height);
    }
}
