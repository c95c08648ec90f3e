//! The liveness export.
