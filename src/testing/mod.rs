//! Support for tests.

pub mod programs;
