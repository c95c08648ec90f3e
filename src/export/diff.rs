//! The diff export.
