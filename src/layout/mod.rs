//! The `layout` module.
