//! The svg export.
