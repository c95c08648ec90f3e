//! What is shown: plain serializable data, and every sentence.
//!
//! A view reads finished results and traces, and runs no pass. The page's TypeScript types are
//! generated from the types here.

#[cfg(feature = "logs")]
pub mod deopts;
pub mod export;
pub mod generator;
pub mod graph;
pub mod instructions;
pub mod listing;
pub mod liveness;
pub mod loops;
mod mirror;
pub mod names;
pub mod optimizer;
#[cfg(feature = "run")]
pub mod run;
pub mod sides;
pub mod source;
pub mod summary;
mod timeline;
#[cfg(feature = "logs")]
pub mod turbo;
mod words;

pub(crate) use mirror::mirror;
pub use timeline::Timeline;
