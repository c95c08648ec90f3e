//! The layout calls.
