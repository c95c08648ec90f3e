//! The graph calls.
