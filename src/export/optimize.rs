//! The optimize export.
