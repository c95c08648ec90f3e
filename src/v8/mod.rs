//! The files that V8 itself writes about a compilation.
//!
//! They come from many releases, and from processes that may have crashed, so each reader keeps
//! what it can, shows what it does not know as it is, and says what is missing.

pub mod deopts;
pub mod turbo;
