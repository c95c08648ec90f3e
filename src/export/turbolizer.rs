//! The turbolizer export.
