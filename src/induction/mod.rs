//! The `induction` module.
