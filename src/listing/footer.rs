//! Where a function's footer ends.
//!
//! V8 prints the constant pool, the handler table and the source positions, and any may be trimmed
//! away. Heap objects, deoptimization frames and optimized code that are printed later have rows
//! just like theirs, so a row counts only while its own table is open.

use super::scan::{Item, Part};

#[derive(Clone, Copy, Default)]
pub struct Footer {
    pool: Table,
    handlers: Table,
    has_pool_array: bool,
    has_positions: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Table {
    #[default]
    Unseen,
    /// After other text, only the rows that its heading promised are still believed.
    Open {
        size: u32,
        filled: u32,
    },
    Closed,
}

/// In bytes.
const HANDLER_ROW: u32 = 16;

impl Footer {
    /// Whether an item is the function's own. `is_adjacent` says that no other text came just before.
    pub fn admits(&mut self, item: &Item, is_adjacent: bool) -> bool {
        match *item {
            Item::Pool { size } => self.pool.open(size),
            Item::PoolEntry { last, .. } => self.pool.fill(|_| last.saturating_add(1), is_adjacent),
            Item::PoolContinuation(_) | Item::GoldenConstant(_) => self.pool != Table::Closed,
            Item::HandlerTable { size } => {
                self.pool.end();
                self.handlers.open(size)
            }
            Item::Handler(_) => {
                self.handlers.fill(|filled| filled.saturating_add(HANDLER_ROW), is_adjacent)
            }
            Item::Decoration(Part::PoolArray, ..) => {
                let is_expected = match self.pool {
                    Table::Unseen => self.handlers == Table::Unseen,
                    Table::Open { size, filled } => size > 0 && filled == 0,
                    Table::Closed => false,
                };
                let is_own = is_expected && is_adjacent && !self.has_pool_array;
                self.has_pool_array = true;
                if !is_own {
                    self.pool = Table::Closed;
                }
                is_own
            }
            Item::Decoration(Part::PoolField, ..) => self.pool != Table::Closed && is_adjacent,
            Item::Decoration(Part::Positions, ..) => {
                (self.pool, self.handlers) = (Table::Closed, Table::Closed);
                !std::mem::replace(&mut self.has_positions, true)
            }
            Item::HeapObject => {
                self.pool = Table::Closed;
                false
            }
            _ => is_adjacent,
        }
    }
}

impl Table {
    /// A second heading is another function's.
    fn open(&mut self, size: Option<u32>) -> bool {
        let is_first = *self == Self::Unseen;
        let size = size.unwrap_or(u32::MAX);
        *self = if is_first { Self::Open { size, filled: 0 } } else { Self::Closed };
        is_first
    }

    fn fill(&mut self, grow: impl Fn(u32) -> u32, is_adjacent: bool) -> bool {
        *self = match *self {
            Self::Unseen => Self::Open { size: 0, filled: grow(0) },
            Self::Open { size, filled } if is_adjacent || filled < size => {
                Self::Open { size, filled: grow(filled) }
            }
            _ => Self::Closed,
        };
        *self != Self::Closed
    }

    fn end(&mut self) {
        if *self != Self::Unseen {
            *self = Self::Closed;
        }
    }
}
