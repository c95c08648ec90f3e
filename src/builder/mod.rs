//! The `builder` module.
