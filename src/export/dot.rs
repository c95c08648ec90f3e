//! The dot export.
