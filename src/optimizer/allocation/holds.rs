//! Where V8's generator keeps a temporary allocated after its last read.
//!
//! Each rule recognises one construct by the bytecode that it compiles to. A register that is held
//! while it is unmaterialized gets a store that nothing reads, which is why V8 emits the `Mov` here:
//!
//! ```text
//! x += y      Ldar a1
//!             Add a0, [0]
//!             Mov a0, r0      the old x, still allocated when x is overwritten
//!             Star a0
//! ```

use index_vec::IndexVec;

use super::locals::{finally_token, is_statement};
use super::usage::Usage;
use crate::bytecode::Opcode::*;
use crate::bytecode::{
    Effect, Flow, Function, Instruction, InstructionId, Opcode, OperandKind, Register,
};
use crate::optimizer::transfer;

/// For each instruction, one more than the highest register that is allocated on entry.
pub fn heights(function: &Function, usage: &Usage, locals: u32) -> IndexVec<InstructionId, u32> {
    let code = &function.code;
    let rules = Rules { code, usage, first_temporary: Register::local(locals) };
    let mut heights = usage.heights.clone();
    let mut unread = None;
    for (id, instruction) in code.iter_enumerated() {
        unread = unread.filter(|&register| !rules.releases(id, register));
        let held = match instruction.opcode() {
            Star => rules.compound_assignment(id),
            Inc => rules.array_index(id),
            GetKeyedProperty => rules.pattern_key(id),
            JumpIfNotUndefined => rules.pattern_source(id),
            JumpIfTrue => rules.switch_tag(id),
            SuspendGenerator => instruction.list().and_then(|saved| saved.iter().next_back()),
            _ => None,
        };
        let at_label = rules.member_initializer(id).or_else(|| rules.logical_assignment(id));
        let lost_load = lost_load(function, usage, id);
        for index in [held, at_label, rules.pending_message(id), lost_load, unread]
            .into_iter()
            .flatten()
            .filter_map(Register::local_index)
        {
            heights[id] = heights[id].max(index + 1);
        }
        unread = unread.max(rules.dead_store(id));
    }
    // A try's registers last up to its handler, even if the `finally` block never looks at them.
    for handler in &function.handlers {
        let height = handler.context.local_index().map_or(0, |index| index + 1);
        heights[handler.start..handler.target].iter_mut().for_each(|at| *at = height.max(*at));
        if let Some(token) = finally_token(function, handler.target) {
            let stored = handler.target + 3;
            heights[stored] = heights[stored].max(token + 1);
        }
    }
    heights
}

/// The temporary of an `Ldar` that the generator put just before `id`. The listing lacks it, because
/// the writer's peephole is on even when the optimizer is off. It would have emitted nothing, but it
/// does reorder the sets. This finds the common case: the unused result of `super()` in a class
/// with fields or private methods.
pub fn lost_load(function: &Function, usage: &Usage, id: InstructionId) -> Option<Register> {
    let [setup, last] = function.code.raw[..id.index()].last_chunk()?;
    if usage.accumulator_live[id] || !is_statement(&function.code[id]) {
        return None;
    }
    let instance = match (transfer(setup)?.0, last.opcode()) {
        (Register::CONTEXT, DefineKeyedOwnProperty) => last.register(0),
        (instance, CallProperty0) if setup.opcode() == Mov => instance,
        _ => return None,
    };
    instance.local_index().map(|_| instance)
}

/// Each rule gives the register that is held at an instruction.
struct Rules<'a> {
    code: &'a IndexVec<InstructionId, Instruction>,
    usage: &'a Usage,
    first_temporary: Register,
}

impl Rules<'_> {
    /// A value that nobody wanted, such as that of `o.x = v` in `f(), o.x = v`, has no last read.
    fn dead_store(&self, id: InstructionId) -> Option<Register> {
        let (_, to) = transfer(&self.code[id])?;
        (self.usage.dead[id] && to >= self.first_temporary).then_some(to)
    }

    /// Such a register lasts until the expression must be over.
    fn releases(&self, id: InstructionId, register: Register) -> bool {
        let next = &self.code[id];
        is_statement(next)
            || next.opcode().flow() != Flow::Next
            || self.usage.jumped_from[id].is_some()
            || next.writes().any(|to| (self.first_temporary..=register).contains(&to))
    }

    /// In `x += e` the copy of `x` outlives the store to `x`. In `x = x + e` it does not.
    fn compound_assignment(&self, store: InstructionId) -> Option<Register> {
        let operation = self.before(store, 1, ARITHMETIC)?;
        let copy = self.usage.operand_stores[store - 1]?;
        let load = self.before(copy, 1, &[Ldar])?;
        let variable = self.code[store].register(0);
        let same_variable = load.register(0) == variable && variable < self.first_temporary;

        // `x + e` always has its operator's position. `+=` has none of its own, but takes any that
        // is left over from a variable, an assignment or the enclosing expression. There the two
        // look the same, and `+=` is the commoner.
        let last = &self.code[store - 2];
        let is_load = copy == store - 3 && last.opcode().effect() == Effect::Load;
        let is_variable = last.opcode() == Ldar || last.number(OperandKind::Index, 0).is_some();
        let left_over = last.opcode() == Star || is_load && (is_variable || !is_statement(load));
        let compound = operation.position.is_none() || left_over;
        let joins = self.usage.jumped_from[store].is_some();
        (same_variable && compound && !joins).then(|| operation.register(0))
    }

    /// The index of an array literal with a spread in it is counted up in place.
    fn array_index(&self, increment: InstructionId) -> Option<Register> {
        let index = self.before(increment, 1, &[Ldar])?.register(0);
        (transfer(&self.code[increment + 1]) == Some((Register::ACCUMULATOR, index)))
            .then_some(index)
    }

    /// In `{ [k]: x } = o` and `{ 0: x } = o` the key outlives its load.
    fn pattern_key(&self, load: InstructionId) -> Option<Register> {
        let key = self.before(load, 1, &[Ldar])?.register(0);
        let store = self.usage.operand_stores[load - 1]?;
        self.before(store, 1, &[ToName, LdaZero, LdaSmi, LdaConstant]).map(|_| key)
    }

    /// In `{ x = 1 } = o` the copy of `o` outlives the jump over the default. `o.x === undefined`
    /// has the same jump, but does not use the value afterwards.
    fn pattern_source(&self, jump: InstructionId) -> Option<Register> {
        let load = self.before(jump, 1, &[GetNamedProperty, GetKeyedProperty])?;
        self.usage.accumulator_live[self.code[jump].target()?].then(|| load.register(0))
    }

    /// A switch's tag outlives its last case. Unlike `===`, a case has no position of its own.
    fn switch_tag(&self, jump: InstructionId) -> Option<Register> {
        let test = self.before(jump, 1, &[TestEqualStrict])?;
        let before_default = self.code[jump + 1].opcode() == Jump;
        (before_default && test.position.is_none()).then(|| test.register(0))
    }

    /// A class's field initializer is called only if there is one, and the registers for that call
    /// outlive the label after it.
    fn member_initializer(&self, label: InstructionId) -> Option<Register> {
        let call = self.before(label, 1, &[CallProperty0])?;
        self.before(label, 2, &[Mov])?;
        let skip = self.before(label, 4, &[JumpIfUndefined])?;
        (skip.target() == Some(label)).then(|| call.register(0))
    }

    /// In `f(o.x ||= v)` the copy of `v` outlives the label that skips the assignment.
    fn logical_assignment(&self, label: InstructionId) -> Option<Register> {
        let jump = self.usage.jumped_from[label]?;
        let value = self.before(label, 1, &[Ldar])?.register(0);
        self.before(label, 2, &[SetNamedProperty, SetKeyedProperty])?;
        let object = self.usage.operand_stores[label - 2]?;
        (object < jump).then_some(value)
    }

    /// A `finally` block keeps the pending message, even if it never gets to restore it.
    fn pending_message(&self, block: InstructionId) -> Option<Register> {
        self.before(block, 2, &[SetPendingMessage])?;
        self.before(block, 1, &[Star]).map(|store| store.register(0))
    }

    /// The instruction `distance` before `id`, if it is one of these.
    fn before(
        &self,
        id: InstructionId,
        distance: usize,
        opcodes: &[Opcode],
    ) -> Option<&Instruction> {
        let instruction = &self.code[InstructionId::new(id.index().checked_sub(distance)?)];
        opcodes.contains(&instruction.opcode()).then_some(instruction)
    }
}

const ARITHMETIC: &[Opcode] = &[
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Exp,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    ShiftLeft,
    ShiftRight,
    ShiftRightLogical,
    AddStringConstant,
];
