//! The graph trace.
