//! The optimizer calls.
