//! The liveness calls.
