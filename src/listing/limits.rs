//! The largest input that the reader accepts. Each is checked before anything of that size is
//! allocated.

pub const INPUT_BYTES: usize = 256 << 20;
/// In one function, as are the rest.
pub const BYTECODES: usize = 500_000;
pub const LINES: usize = 2_000_000;
pub const REGISTERS: u32 = 100_000;
/// With the receiver. V8's own limit is just below this.
pub const PARAMETERS: u32 = 65_536;
pub const CONSTANTS: u32 = 500_000;
/// Keeps sums of offsets and distances within an `i32`.
pub const OFFSET: u32 = 1 << 28;
/// Bytecodes times registers, which is what the liveness of a function takes in bits.
pub const FRAME_CELLS: u64 = 2_000_000_000;
/// The reader stops reporting after this many errors, or this many warnings.
pub const DIAGNOSTICS: usize = 100;
