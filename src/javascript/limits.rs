//! What the compiler refuses for its size. Everything that recurses relies on these.

use oxc_span::Span as Bytes;

/// Of UTF-8.
pub const SOURCE_BYTES: usize = 32 << 20;

/// How deep oxc's parser may have to recurse, in the levels that `nesting` counts.
pub const BRACKETS: u32 = 200;

/// How many levels the tree may have.
pub const DEPTH: u32 = 1000;

/// What one level costs. An operand in a run such as `a + b + c` costs 1, as only oxc recurses on it.
pub const LEVEL: u32 = 4;

/// Of a call or a function, as in V8.
pub const ARGUMENTS: usize = 65_534;

/// Nothing more is added to an inferred name of this many bytes, so that naming takes linear time.
pub const INFERRED_NAME: usize = 4096;

/// Runs `work` with the stack that it needs to recurse through `levels`, whatever the thread has left.
#[cfg(not(target_family = "wasm"))]
pub fn with_stack_for<T>(levels: u32, work: impl FnOnce() -> T) -> T {
    // Enough for an unoptimized build, whose frames are the largest.
    const BYTES_PER_LEVEL: usize = 12 << 10;
    let bytes = (levels as usize + 16) * BYTES_PER_LEVEL;
    stacker::maybe_grow(bytes, bytes, work)
}

/// The wasm is linked with enough stack, and cannot add to that of its host.
#[cfg(target_family = "wasm")]
pub fn with_stack_for<T>(_levels: u32, work: impl FnOnce() -> T) -> T {
    work()
}

/// Why a source does not compile.
pub struct Refusal {
    pub bytes: Bytes,
    pub message: String,
}

impl Refusal {
    pub fn too_deep(bytes: Bytes) -> Self {
        let message = format!(
            "This is nested too deeply: the limit is {DEPTH} levels, where a bracket counts as {} and a for loop as {}",
            DEPTH / BRACKETS,
            2 * DEPTH / BRACKETS
        );
        Self { bytes: Bytes::empty(bytes.start), message }
    }
}
