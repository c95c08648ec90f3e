//! The loops trace.
