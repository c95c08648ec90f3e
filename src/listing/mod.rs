//! The `listing` module.
