//! The liveness trace.
