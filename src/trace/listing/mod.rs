//! The listing trace.
