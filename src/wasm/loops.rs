//! The loops calls.
