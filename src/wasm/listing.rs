//! The listing calls.
