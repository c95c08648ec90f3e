//! The graph export.
