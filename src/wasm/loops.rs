//! The induction variable analysis, for the page.

/// What an inspection keeps of the analysis between calls.
#[derive(Default)]
pub struct Cache {}
