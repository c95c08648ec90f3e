//! Deoptimizations: from V8's log to the instruction at which the interpreter took over.
//!
//! The [`log`] of `--trace-deopt` gives a function's name and a bytecode offset, and no more. The
//! [`program`] is whatever else the user has: sources, listings, and the [`journal`] of a
//! `--log-code` run. [`locate`] joins the two by elimination, and names an instruction only when
//! one is left.

mod inlinees;
pub mod joined;
pub mod journal;
pub mod locate;
pub mod log;
pub mod program;
pub mod shapes;
pub mod values;
