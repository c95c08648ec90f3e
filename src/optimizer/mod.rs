//! The `optimizer` module.
