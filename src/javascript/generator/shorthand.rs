//! The small words that the rest of the generator is written in: transfers, constants, jumps and
//! source positions.

use super::*;
use crate::bytecode::{Symbol, Text};

/// A constant that has one entry in the pool, however often it is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shared {
    String(Name),
    /// By its bits.
    Number(u64),
    Symbol(Symbol),
    EmptyBoilerplate,
}

impl Generator<'_> {
    /// Frees the temporaries that `body` takes.
    #[inline(always)]
    pub fn freeing<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let lowest = self.code.top();
        let result = body(self);
        self.code.free_from(lowest);
        result
    }

    pub fn load(&mut self, from: Register) {
        self.code.transfer(from, Register::ACCUMULATOR);
    }

    pub fn store(&mut self, to: Register) {
        self.code.transfer(Register::ACCUMULATOR, to);
    }

    pub fn copy(&mut self, from: Register, to: Register) {
        self.code.transfer(from, to);
    }

    /// Stores the accumulator in a new temporary.
    pub fn park(&mut self) -> Register {
        let temporary = self.code.temporary();
        self.store(temporary);
        temporary
    }

    /// A new list of temporaries, and each of them.
    pub fn list<const N: usize>(&mut self) -> (RegisterList, [Register; N]) {
        let list = self.code.temporaries(N as u32);
        (list, std::array::from_fn(|index| list.get(index as u32)))
    }

    pub fn load_smi(&mut self, value: i32) {
        match value {
            0 => emit!(self, LdaZero),
            _ => emit!(self, LdaSmi, value),
        }
    }

    pub fn load_boolean(&mut self, value: bool) {
        self.code.emit(if value { Opcode::LdaTrue } else { Opcode::LdaFalse }, &mut []);
    }

    pub fn load_string(&mut self, name: Name) {
        emit!(self, LdaConstant, self.string(name));
    }

    pub fn store_smi(&mut self, value: i32, to: Register) {
        self.load_smi(value);
        self.store(to);
    }

    pub fn store_boolean(&mut self, value: bool, to: Register) {
        self.load_boolean(value);
        self.store(to);
    }

    pub fn store_string(&mut self, name: Name, to: Register) {
        self.load_string(name);
        self.store(to);
    }

    pub fn shared(&mut self, key: Shared, make: impl FnOnce() -> Constant) -> ConstantId {
        *self.constants.entry(key).or_insert_with(|| self.code.constant(make()))
    }

    pub fn string(&mut self, name: Name) -> ConstantId {
        let tree = self.tree;
        self.shared(Shared::String(name), || Constant::String(tree.text(name)))
    }

    pub fn symbol(&mut self, symbol: Symbol) -> ConstantId {
        self.shared(Shared::Symbol(symbol), || Constant::Symbol(symbol))
    }

    pub fn jump(&mut self, opcode: Opcode, to: Label) {
        self.code.jump(opcode, to, &[]);
    }

    /// To a new label, which the caller must bind.
    pub fn jump_ahead(&mut self, opcode: Opcode) -> Label {
        let label = self.code.label();
        self.jump(opcode, label);
        label
    }

    /// If the accumulator's truth is `wanted`.
    pub fn jump_if(&mut self, wanted: bool, hint: Hint, to: Label) {
        let opcode = match (wanted, hint) {
            (true, Hint::Boolean) => Opcode::JumpIfTrue,
            (false, Hint::Boolean) => Opcode::JumpIfFalse,
            (true, _) => Opcode::JumpIfToBooleanTrue,
            (false, _) => Opcode::JumpIfToBooleanFalse,
        };
        self.jump(opcode, to);
    }

    /// Leaves in the accumulator whether a register holds this small integer.
    pub fn test_smi(&mut self, register: Register, value: i32) {
        self.load_smi(value);
        emit!(self, TestReferenceEqual, register);
    }

    /// The next bytecode that can throw is blamed on this place.
    pub fn blame(&mut self, position: Position) {
        if let Some(offset) = position.get() {
            self.code.expression_position(offset);
        }
    }

    /// A debugger can stop at the next bytecode, and shows this place.
    pub fn stop_at(&mut self, position: Position) {
        if let Some(offset) = position.get() {
            self.code.statement_position(offset);
        }
    }

    pub fn is_strict(&self) -> bool {
        self.tree[self.scope].is_strict
    }
}

impl Tree {
    pub(super) fn text(&self, name: Name) -> Text {
        self.names.shared(name)
    }

    /// The truth of a literal.
    pub(super) fn truth(&self, id: ExprId) -> Option<bool> {
        self.literal(id).map(|literal| literal.is_truthy(&self.names))
    }

    pub(super) fn smi(&self, id: ExprId) -> Option<i32> {
        match self[id].kind {
            ExprKind::Literal(Literal::Smi(value)) => Some(value),
            _ => None,
        }
    }

    pub(super) fn string(&self, id: ExprId) -> Option<Name> {
        match self[id].kind {
            ExprKind::Literal(Literal::String(name)) => Some(name),
            _ => None,
        }
    }

    /// A string literal that is not an array index.
    pub(super) fn property_name(&self, id: ExprId) -> Option<Name> {
        self.string(id).filter(|&name| self.names.array_index(name).is_none())
    }

    pub(super) fn reference(&self, id: ExprId) -> Option<Reference> {
        match self[id].kind {
            ExprKind::Variable(reference) => Some(reference),
            _ => None,
        }
    }

    /// Also the global of that name, which cannot be changed.
    pub(super) fn is_undefined(&self, id: ExprId) -> bool {
        match self[id].kind {
            ExprKind::Literal(literal) => literal == Literal::Undefined,
            ExprKind::Variable(Reference { name: Name::UNDEFINED, variable, .. }) => {
                self[variable].location == Location::Unallocated
            }
            _ => false,
        }
    }

    pub(super) fn is_nullish(&self, id: ExprId) -> bool {
        self.literal(id) == Some(Literal::Null) || self.is_undefined(id)
    }
}
