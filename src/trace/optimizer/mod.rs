//! The optimizer trace.
