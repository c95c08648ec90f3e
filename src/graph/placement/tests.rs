//! Placement against the definitions, worked out the slow way.
