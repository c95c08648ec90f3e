//! The commands calls.
