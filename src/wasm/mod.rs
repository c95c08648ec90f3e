//! The boundary with JavaScript. Text goes in, plain data comes out, and `session` does the work.

mod boundary;
#[cfg(feature = "logs")]
mod deopts;
mod file;
mod generator;
mod graph;
mod inspection;
mod listing;
mod liveness;
mod loops;
mod optimizer;
mod plain;
#[cfg(feature = "run")]
mod run;
mod sides;
mod source;
#[cfg(feature = "logs")]
mod turbo;
#[cfg(feature = "bench")]
mod workload;
