//! Where V8's generator keeps a temporary allocated after its last read.
//!
//! A register that is held while it is unmaterialized gets a store that nothing reads, which is why
//! V8 emits the `Mov` here:
//!
//! ```text
//! x += y      Ldar a1
//!             Add a0, [0]
//!             Mov a0, r0      the old x, still allocated when x is overwritten
//!             Star a0
//! ```
//!
//! Each of [`RULES`] recognises one construct by its unoptimized bytecode, which its comment shows.
//! There `>` marks the instruction that the rule is asked about, and `t` is the register held.

use index_vec::IndexVec;

use super::locals::{finally_token, is_statement};
use super::usage::Usage;
use crate::bytecode::Opcode::{self, *};
use crate::bytecode::{Effect, Flow, Function, Instruction, InstructionId, OperandKind, Register};
use crate::optimizer::transfer;

const RULES: [fn(&Site) -> Option<Register>; 10] = [
    compound_assignment,
    array_index,
    pattern_key,
    pattern_source,
    switch_tag,
    saved_registers,
    member_initializer,
    logical_assignment,
    pending_message,
    unused_instance,
];

/// For each instruction, one more than the highest register that is allocated on entry.
pub fn heights(function: &Function, usage: &Usage, locals: u32) -> IndexVec<InstructionId, u32> {
    let mut heights = usage.heights.clone();
    let mut hold = |id: InstructionId, register: Register| {
        heights[id] = heights[id].max(register.local_index().map_or(0, |index| index + 1));
    };
    let mut unread = None;
    for id in function.code.indices() {
        let site = Site { function, usage, first_temporary: Register::local(locals), id };
        unread = unread.filter(|&register| !site.ends_expression_of(register));
        let held = RULES.iter().filter_map(|rule| rule(&site));
        held.chain(unread).for_each(|register| hold(id, register));
        unread = unread.max(site.unread_temporary());
    }
    // A try's registers last up to its handler, even if the `finally` block never looks at them.
    for handler in &function.handlers {
        (handler.start.index()..handler.target.index())
            .for_each(|id| hold(id.into(), handler.context));
        if let Some(token) = finally_token(function, handler.target) {
            const TOKEN_STORED: usize = 3;
            hold(handler.target + TOKEN_STORED, Register::local(token));
        }
    }
    heights
}

/// The temporary of an `Ldar` that the generator put just before `id`. The listing lacks it, because
/// the writer's peephole is on even when the optimizer is off. It would have emitted nothing, but it
/// does reorder the sets.
pub fn lost_load(function: &Function, usage: &Usage, id: InstructionId) -> Option<Register> {
    unused_instance(&Site { function, usage, first_temporary: Register::local(0), id })
}

/// In `x += e` the copy of `x` outlives the store to `x`. In `x = x + e` it does not.
///
/// ```text
///   Ldar x;  Star t;  …e…;  Add t
/// > Star x
/// ```
fn compound_assignment(site: &Site) -> Option<Register> {
    let variable = site.is(&[Star])?.register(0);
    let operation = site.previous()?;
    let copy = operation.operand_store()?;
    let (held, load) = (operation.is(ARITHMETIC)?.register(0), copy.previous()?.is(&[Ldar])?);
    if load.register(0) != variable || variable >= site.first_temporary || site.is_label() {
        return None;
    }

    // `x + e` always has its operator's position. `+=` has none of its own, but takes any that is
    // left over from a variable, an assignment or the enclosing expression. There the two look the
    // same, and `+=` is the commoner.
    let end_of_e = operation.previous()?;
    let last = end_of_e.instruction();
    let is_one_load = end_of_e.id == copy.id + 1 && last.opcode().effect() == Effect::Load;
    let is_variable = last.opcode() == Ldar || last.number(OperandKind::Index, 0).is_some();
    let may_be_left_over =
        last.opcode() == Star || is_one_load && (is_variable || !is_statement(load));
    (operation.instruction().position.is_none() || may_be_left_over).then_some(held)
}

/// The index of an array literal with a spread in it is counted up in place.
///
/// ```text
///   Ldar t
/// > Inc
///   Star t
/// ```
fn array_index(site: &Site) -> Option<Register> {
    site.is(&[Inc])?;
    let index = site.previous()?.is(&[Ldar])?.register(0);
    (site.next().is(&[Star])?.register(0) == index).then_some(index)
}

/// In `{ [k]: x } = o` and `{ 0: x } = o` the key outlives its load.
///
/// ```text
///   ToName;  Star t;  …;  Ldar t
/// > GetKeyedProperty o
/// ```
fn pattern_key(site: &Site) -> Option<Register> {
    site.is(&[GetKeyedProperty])?;
    let load = site.previous()?;
    load.operand_store()?.previous()?.is(&[ToName, LdaZero, LdaSmi, LdaConstant])?;
    Some(load.is(&[Ldar])?.register(0))
}

/// In `{ x = 1 } = o` the copy of `o` outlives the jump over the default. `o.x === undefined` has
/// the same jump, but does not use the value afterwards.
///
/// ```text
///   GetNamedProperty t
/// > JumpIfNotUndefined
/// ```
fn pattern_source(site: &Site) -> Option<Register> {
    let after_default = site.is(&[JumpIfNotUndefined])?.target()?;
    let load = site.previous()?.is(&[GetNamedProperty, GetKeyedProperty])?;
    site.usage.accumulator_live[after_default].then(|| load.register(0))
}

/// A switch's tag outlives its last case. Unlike `===`, a case has no position of its own.
///
/// ```text
///   TestEqualStrict t
/// > JumpIfTrue case
///   Jump default
/// ```
fn switch_tag(site: &Site) -> Option<Register> {
    site.is(&[JumpIfTrue])?;
    site.next().is(&[Jump])?;
    let test = site.previous()?.is(&[TestEqualStrict])?;
    test.position.is_none().then(|| test.register(0))
}

/// A suspend saves every register that is allocated.
fn saved_registers(site: &Site) -> Option<Register> {
    site.is(&[SuspendGenerator])?.list()?.iter().next_back()
}

/// A class's field initializer is called only if there is one, and the registers for that call
/// outlive the label after it.
///
/// ```text
///   JumpIfUndefined skip;  Star t;  Mov …;  CallProperty0 t
/// > skip:
/// ```
fn member_initializer(site: &Site) -> Option<Register> {
    let call = site.previous()?;
    let initializer = call.is(&[CallProperty0])?.register(0);
    let receiver = call.previous()?;
    receiver.is(&[Mov])?;
    let skip = receiver.previous()?.previous()?.is(&[JumpIfUndefined])?;
    (skip.target() == Some(site.id)).then_some(initializer)
}

/// In `f(o.x ||= v)` the copy of `v` outlives the label that skips the assignment.
///
/// ```text
///   Star o;  …;  JumpIfToBooleanTrue skip;  …;  SetNamedProperty o;  Ldar t
/// > skip:
/// ```
fn logical_assignment(site: &Site) -> Option<Register> {
    let jump = site.usage.jumped_from[site.id]?;
    let result = site.previous()?;
    let assignment = result.previous()?;
    assignment.is(&[SetNamedProperty, SetKeyedProperty])?;
    let value = result.is(&[Ldar])?.register(0);
    (assignment.operand_store()?.id < jump).then_some(value)
}

/// A `finally` block keeps the pending message, even if it never gets to restore it.
///
/// ```text
///   SetPendingMessage;  Star t
/// > …the block…
/// ```
fn pending_message(site: &Site) -> Option<Register> {
    let store = site.previous()?;
    store.previous()?.is(&[SetPendingMessage])?;
    Some(store.is(&[Star])?.register(0))
}

/// The result of `super()` in a class with private methods or fields is loaded even when it is not
/// used. This is the common case of a [`lost_load`].
///
/// ```text
///   Ldar <context>;  DefineKeyedOwnProperty t      or      Mov t, …;  CallProperty0
/// > …the next statement…
/// ```
fn unused_instance(site: &Site) -> Option<Register> {
    if site.usage.accumulator_live[site.id] || !is_statement(site.instruction()) {
        return None;
    }
    let last = site.previous()?;
    let (setup, last) = (last.previous()?.instruction(), last.instruction());
    let instance = match (transfer(setup)?.0, last.opcode()) {
        (Register::CONTEXT, DefineKeyedOwnProperty) => last.register(0),
        (instance, CallProperty0) if setup.opcode() == Mov => instance,
        _ => return None,
    };
    instance.local_index().map(|_| instance)
}

/// An instruction, from which a rule can look around.
#[derive(Clone, Copy)]
struct Site<'a> {
    function: &'a Function,
    usage: &'a Usage,
    first_temporary: Register,
    id: InstructionId,
}

impl<'a> Site<'a> {
    fn instruction(self) -> &'a Instruction {
        &self.function.code[self.id]
    }

    /// The instruction, if it is one of these.
    fn is(self, opcodes: &[Opcode]) -> Option<&'a Instruction> {
        Some(self.instruction()).filter(|instruction| opcodes.contains(&instruction.opcode()))
    }

    fn previous(self) -> Option<Self> {
        Some(Self { id: self.id.index().checked_sub(1)?.into(), ..self })
    }

    /// Only for an instruction that falls through.
    fn next(self) -> Self {
        Self { id: self.id + 1, ..self }
    }

    /// Where its first register operand was written.
    fn operand_store(self) -> Option<Self> {
        Some(Self { id: self.usage.operand_stores[self.id]?, ..self })
    }

    fn is_label(self) -> bool {
        self.usage.jumped_from[self.id].is_some()
    }

    /// A value that nobody wanted, such as that of `o.x = v` in `f(), o.x = v`, has no last read.
    fn unread_temporary(self) -> Option<Register> {
        let (_, to) = transfer(self.instruction())?;
        (self.usage.dead[self.id] && to >= self.first_temporary).then_some(to)
    }

    /// Such a value is held until its expression must be over.
    fn ends_expression_of(self, register: Register) -> bool {
        let instruction = self.instruction();
        is_statement(instruction)
            || instruction.opcode().flow() != Flow::Next
            || self.is_label()
            || instruction.writes().any(|to| (self.first_temporary..=register).contains(&to))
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
