//! Sets of locals and the accumulator, stored as rows of one bit matrix.
//!
//! The wasm is built for size, which would leave these one-line accessors as calls in hot loops.

use std::fmt;

use crate::bytecode::Register;

/// Bit `i` is `r{i}`, and the accumulator follows the last register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RegisterSet<'a> {
    pub(super) words: &'a [u64],
    register_count: u32,
}

impl<'a> RegisterSet<'a> {
    /// Parameters, `<context>` and `<closure>` are not tracked, so they are never members.
    #[inline(always)]
    pub fn contains(self, register: Register) -> bool {
        bit_of(register, self.register_count).is_some_and(|bit| self.has_bit(bit))
    }

    #[inline(always)]
    pub fn contains_local(self, index: usize) -> bool {
        self.has_bit(index)
    }

    pub fn has_same_locals(self, other: Self) -> bool {
        let last = self.words.len() - 1;
        let accumulator = 1 << (self.register_count % 64);
        (self.words[last] ^ other.words[last]) & !accumulator == 0
            && (0..last).all(|index| self.words[index] == other.words[index])
    }

    /// Ascending, with the accumulator last.
    pub fn iter(self) -> impl Iterator<Item = Register> + 'a {
        let count = self.register_count;
        let members = (0..=count).filter(move |&bit| self.has_bit(bit as usize));
        members
            .map(move |bit| if bit == count { Register::ACCUMULATOR } else { Register::local(bit) })
    }

    #[inline(always)]
    fn has_bit(self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }
}

/// V8's notation: `LL.L`, with the accumulator last.
impl fmt::Display for RegisterSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..=self.register_count as usize)
            .try_for_each(|bit| f.write_str(if self.has_bit(bit) { "L" } else { "." }))
    }
}

/// Many sets over the same registers, in one allocation.
#[derive(Clone, Debug)]
pub struct RegisterSets {
    words: Vec<u64>,
    register_count: u32,
}

impl RegisterSets {
    pub fn new(rows: usize, register_count: u32) -> Self {
        let width = register_count as usize / 64 + 1;
        Self { words: vec![0; rows * width], register_count }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> RegisterSet<'_> {
        let width = self.width();
        RegisterSet {
            words: &self.words[row * width..][..width],
            register_count: self.register_count,
        }
    }

    /// Adds a row, and returns its number.
    pub fn push(&mut self, set: RegisterSet) -> usize {
        self.words.extend_from_slice(set.words);
        self.words.len() / self.width() - 1
    }

    /// Returns whether the row grew.
    #[inline(always)]
    pub(super) fn unite(&mut self, row: usize, set: RegisterSet) -> bool {
        let mut added = 0;
        for (word, other) in self.row_mut(row).iter_mut().zip(set.words) {
            added |= other & !*word;
            *word |= other;
        }
        added != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, row: usize, register: Register, member: bool) {
        if let Some(bit) = bit_of(register, self.register_count) {
            let word = &mut self.row_mut(row)[bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(member) << (bit % 64);
        }
    }

    #[inline(always)]
    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.width();
        &mut self.words[row * width..][..width]
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.register_count as usize / 64 + 1
    }
}

#[inline(always)]
fn bit_of(register: Register, register_count: u32) -> Option<usize> {
    let accumulator = (register == Register::ACCUMULATOR).then_some(register_count);
    register.local_index().or(accumulator).map(|bit| bit as usize)
}
