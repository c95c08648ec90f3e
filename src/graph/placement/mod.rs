//! Nodes in basic blocks.
