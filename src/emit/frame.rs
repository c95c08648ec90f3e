//! The registers of a function, as indexes into a table.

use crate::bytecode::{Function, Register};

/// Numbers a function's registers densely: the accumulator, `<context>`, `<closure>`, the
/// parameters, then `r0` upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub parameter_count: u32,
    pub register_count: u32,
}

const USUAL_TEMPORARIES: usize = 12;
const SPECIAL: [Register; 3] = [Register::ACCUMULATOR, Register::CONTEXT, Register::CLOSURE];

impl Frame {
    pub fn of(function: &Function) -> Self {
        Self { parameter_count: function.parameter_count, register_count: function.register_count }
    }

    pub fn size(self) -> usize {
        self.first_local() + self.register_count as usize
    }

    pub fn first_local(self) -> usize {
        SPECIAL.len() + self.parameter_count as usize
    }

    pub fn index(self, register: Register) -> usize {
        if let Some(local) = register.local_index() {
            self.first_local() + local as usize
        } else if let Some(parameter) = register.parameter_index() {
            SPECIAL.len() + parameter as usize
        } else {
            usize::from(register == Register::CONTEXT)
                + 2 * usize::from(register == Register::CLOSURE)
        }
    }

    /// Another dense numbering, which is quicker to compute and has the parameters backwards.
    #[inline(always)]
    pub(super) fn slot(self, register: Register) -> usize {
        self.first_local().wrapping_add_signed(register.raw() as isize)
    }

    /// A value for each [`slot`](Self::slot), with room for some temporaries.
    pub(super) fn table<T>(self, value: impl Fn(Register, usize) -> T) -> Vec<T> {
        let first_local = self.first_local();
        let mut table = Vec::with_capacity(self.size() + USUAL_TEMPORARIES);
        for index in (0..first_local).rev().chain(first_local..self.size()) {
            table.push(value(self.register(index), index));
        }
        table
    }

    pub fn register(self, index: usize) -> Register {
        match index.checked_sub(self.first_local()) {
            Some(local) => Register::local(local as u32),
            None if index < SPECIAL.len() => SPECIAL[index],
            None => Register::parameter((index - SPECIAL.len()) as u32),
        }
    }

    pub fn registers(self) -> impl Iterator<Item = Register> {
        (0..self.size()).map(move |index| self.register(index))
    }

    pub fn parameters(self) -> impl Iterator<Item = Register> {
        (0..self.parameter_count).map(Register::parameter)
    }
}
