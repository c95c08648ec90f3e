//! The inspection calls.
