//! The graph's drawings, and what the page shows about one node.

/// What an inspection keeps of its graph's layouts.
#[derive(Default)]
pub struct Cache {}
