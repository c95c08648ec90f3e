//! The handles by which a client names places in the code that it is building.

use smallvec::SmallVec;

use super::event::Emission;
use crate::bytecode::ConstantId;

index_vec::define_index_type! {
    /// A place further on, which any number of jumps may name before it is bound.
    pub struct Label = u32;
}

#[derive(Default)]
pub struct Pending {
    pub(super) jumps: SmallVec<[Emission; 4]>,
    /// Also by a jump in dead code.
    pub(super) is_named: bool,
}

#[derive(Clone, Copy)]
pub struct LoopHeader {
    pub(super) place: Emission,
    pub(super) offset: u32,
}

/// A switch's targets, whose distances are consecutive entries of the pool.
#[derive(Clone, Copy)]
pub struct JumpTable {
    pub(super) first_entry: ConstantId,
    pub(super) first_case: i32,
    pub(super) size: u32,
    pub(super) switch: Option<Emission>,
}

#[derive(Clone, Copy)]
pub struct HandlerId(pub(super) usize);

impl LoopHeader {
    pub fn coincides_with(self, other: Self) -> bool {
        self.offset == other.offset
    }
}
