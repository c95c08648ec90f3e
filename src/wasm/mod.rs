//! The boundary with JavaScript. Text goes in, and plain data comes out.

mod commands;
mod graph;
mod inspection;
mod layout;
mod listing;
mod liveness;
mod loops;
mod optimizer;
mod reports;
mod workload;
