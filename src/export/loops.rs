//! The loops export.
