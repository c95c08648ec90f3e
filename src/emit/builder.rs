//! Makes a function from nothing: temporaries, bytecodes and their source positions. Jumps and
//! handlers are in [`jumps`](super::jumps).
//!
//! Temporaries are a stack above the locals. A source position is *latent*: it is set ahead, and
//! waits for a bytecode to take it. A statement's goes to the very next one. An expression's is
//! only of use in a stack trace, so it waits for one that can throw.

use index_vec::IndexVec;

use super::event::{Emission, Event};
use super::frame::Frame;
use super::hints::{Hint, Tag};
use super::labels::{Label, Pending};
use super::optimizer::Optimizer;
use super::pool::Pool;
use super::sets::Sets;
use super::writer::{Observer, Writer, compact, with_transfer};
use crate::bytecode::{
    Allocation, Constant, ConstantId, Effect, Function, Handler, NameId, Opcode, Operand, Origin,
    Register, RegisterList, SourcePosition, Stated, Version,
};

pub struct Builder<'a> {
    pub(super) optimizer: Optimizer<'a>,
    pub(super) pool: Pool,
    pub(super) labels: IndexVec<Label, Pending>,
    pub(super) handlers: Vec<Handler>,
    pub(super) switches: Vec<Emission>,
    pub(super) latent: Option<SourcePosition>,
    optimizes: bool,
    locals: u32,
    /// One more than the highest register that is allocated.
    height: u32,
    /// Kept only with the optimizer off, when they can be replayed.
    allocations: Vec<(Emission, Allocation)>,
    names: IndexVec<NameId, String>,
}

impl<'a> Builder<'a> {
    /// The frame's registers are the locals.
    pub fn new(version: Version, frame: Frame, optimizes: bool, observe: Observer<'a>) -> Self {
        let locals = frame.register_count;
        let mut writer = Writer::new(version, observe);
        writer.report(Event::Start { locals });
        Self {
            optimizer: Optimizer::new(Sets::new(frame, locals), writer),
            pool: Pool::new(),
            labels: IndexVec::new(),
            handlers: Vec::new(),
            switches: Vec::new(),
            latent: None,
            optimizes,
            locals,
            height: locals,
            allocations: Vec::new(),
            names: IndexVec::new(),
        }
    }

    /// Makes room for about this many instructions.
    pub fn reserve(&mut self, instructions: usize) {
        self.optimizer.writer.code.reserve(instructions);
        self.pool.reserve_entries(instructions / 4);
        self.labels.reserve(instructions / 4);
    }

    pub fn finish(self) -> Function {
        let Optimizer { sets, writer, height: written, .. } = self.optimizer;
        let Frame { parameter_count, register_count: allocated } = sets.frame();
        let (version, length) = (writer.version, writer.offset);
        let (mut code, removed) = writer.finish();
        for switch in self.switches {
            code[switch].table.sort_unstable();
        }
        let constants = self.pool.finish();
        let mut function = Function {
            version,
            parameter_count,
            register_count: if self.optimizes { written.max(self.locals) } else { allocated },
            length,
            code,
            constant_count: constants.len() as u32,
            constants: constants.into(),
            names: self.names,
            handlers: self.handlers,
            stated: Stated { locals: Some(self.locals), allocations: self.allocations },
            ..Function::default()
        };
        if !removed.is_clear() {
            let places = compact(&mut function, &removed);
            function.stated.allocations.iter_mut().for_each(|(at, _)| *at = places[*at]);
        }
        function
    }

    /// Anything but a transfer or a jump. The optimizer may put other registers in `operands`.
    pub fn emit(&mut self, opcode: Opcode, operands: &mut [Operand]) {
        let form = self.optimizer.writer.form(opcode);
        if self.optimizes {
            self.optimizer.prepare(form, operands, &[]);
        }
        let position = self.take_position(opcode.effect());
        self.optimizer.writer.write_new(form, operands, position);
        // A generator comes back from a suspend only through its jump table.
        let exits = !opcode.flow().falls_through() || opcode == Opcode::SuspendGenerator;
        self.optimizer.writer.is_dead |= exits;
    }

    /// `Ldar`, `Star` or `Mov`.
    pub fn transfer(&mut self, from: Register, to: Register) {
        if !self.optimizes {
            return self.write_transfer(from, to);
        }
        if let Some(position) = self.take_position(Effect::Local) {
            self.optimizer.writer.defer(Some(position));
        }
        self.optimizer.transfer(from, to);
    }

    #[inline(never)]
    fn write_transfer(&mut self, from: Register, to: Register) {
        with_transfer(from, to, |opcode, operands| {
            let position =
                (opcode != Opcode::Star).then(|| self.take_position(Effect::Local)).flatten();
            let writer = &mut self.optimizer.writer;
            writer.write_new(writer.form(opcode), operands, position);
        });
    }

    /// Whether nothing can reach this place, so that bytecodes are thrown away until a label.
    pub fn is_dead(&self) -> bool {
        self.optimizer.writer.is_dead
    }

    pub(super) fn optimizes(&self) -> bool {
        self.optimizes
    }
}

/// Temporaries.
impl Builder<'_> {
    pub fn temporary(&mut self) -> Register {
        let register = Register::local(self.height);
        self.height += 1;
        self.optimizer.allocate(register);
        self.record(Allocation::Allocate(register));
        register
    }

    /// A list of none can [`grow`](Self::grow), as long as it is on top of the stack.
    pub fn temporaries(&mut self, count: u32) -> RegisterList {
        let mut list = RegisterList { first: Register::local(self.height), count: 0 };
        for _ in 0..count {
            self.grow(&mut list);
        }
        list
    }

    pub fn grow(&mut self, list: &mut RegisterList) -> Register {
        let register = self.temporary();
        debug_assert_eq!(register, list.get(list.count), "a list grows only at the top");
        list.count += 1;
        register
    }

    /// Every local and every allocated temporary.
    pub fn live_registers(&self) -> RegisterList {
        RegisterList { first: Register::local(0), count: self.height }
    }

    /// The register that the next temporary will be.
    pub fn top(&self) -> Register {
        Register::local(self.height)
    }

    /// Frees a temporary and all above it.
    #[inline(always)]
    pub fn free_from(&mut self, lowest: Register) {
        while self.top() > lowest {
            self.free_top();
        }
    }

    fn free_top(&mut self) {
        self.height -= 1;
        self.optimizer.free(self.top());
        self.record(Allocation::Free(self.top()));
    }

    #[inline(always)]
    fn record(&mut self, allocation: Allocation) {
        if !self.optimizes {
            self.allocations.push((self.optimizer.writer.next_emission(), allocation));
        }
    }
}

/// Constants. Sharing equal ones is up to the client, which knows what makes them equal.
impl Builder<'_> {
    pub fn constant(&mut self, constant: Constant) -> ConstantId {
        self.pool.add(constant)
    }

    /// The operand for a runtime function, an intrinsic or a native context slot.
    pub fn name(&mut self, name: &str) -> NameId {
        let known = self.names.position(|known| known == name);
        known.unwrap_or_else(|| self.names.push(name.to_owned()))
    }
}

/// Source positions.
impl Builder<'_> {
    pub fn statement_position(&mut self, offset: u32) {
        self.latent = Some(SourcePosition { offset, is_statement: true, is_breakable: true });
    }

    /// It gives way to a statement's that is still waiting.
    pub fn expression_position(&mut self, offset: u32) {
        if !self.latent.is_some_and(|latent| latent.is_statement) {
            self.latent = Some(SourcePosition { offset, is_statement: false, is_breakable: true });
        }
    }

    pub fn latent_position(&mut self) -> &mut Option<SourcePosition> {
        &mut self.latent
    }

    /// What instructions are said to come from, from now on.
    pub fn origin(&mut self) -> &mut Origin {
        &mut self.optimizer.writer.origin
    }

    #[inline(always)]
    fn take_position(&mut self, effect: Effect) -> Option<SourcePosition> {
        self.latent.take_if(|latent| latent.is_statement || effect == Effect::Any)
    }
}

/// What the optimizer knows. With it off, nothing is known.
impl Builder<'_> {
    pub fn hint_accumulator(&mut self, hint: Hint) {
        if self.optimizes {
            self.optimizer.hints.hint(Register::ACCUMULATOR, hint);
        }
    }

    pub fn hint(&self, register: Register) -> Hint {
        self.optimizer.hints.of(register).hint
    }

    /// Names the value that the register holds.
    pub fn tag(&mut self, register: Register, tag: Tag) {
        if self.optimizes {
            self.optimizer.tag(register, tag);
        }
    }

    /// Whether the accumulator holds this value on every path.
    pub fn accumulator_holds(&self, tag: Tag) -> bool {
        let known = self.optimizer.hints.of(Register::ACCUMULATOR);
        known.tag == Some(tag) && !known.in_doubt
    }

    /// A value that the accumulator holds on some path.
    pub fn accumulator_may_hold(&self) -> Option<Tag> {
        self.optimizer.hints.of(Register::ACCUMULATOR).tag
    }
}
