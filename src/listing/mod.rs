//! Text to [`Function`] and back.
//!
//! A listing may be V8's `--print-bytecode` output from any release, that output trimmed for a
//! blog post, one of V8's golden test files, or bytecode typed by hand. All go through the same
//! stages, and each stage reports what it had to assume:
//!
//! 1. `scan` says what each line is, and `split` groups the lines into functions.
//! 2. `draft` collects what one function's lines state, still as text.
//! 3. `recognize` finds the V8 release whose spelling fits best, and `release` that of a dump.
//! 4. `bind` matches operands to that release's forms.
//! 5. `places` turns offsets, distances and labels into instructions; `handlers` does the same for
//!    the handler table.
//! 6. `validate` checks the invariants that the passes rely on.

mod authors;
mod bind;
mod compact;
mod constant;
mod debug_print;
mod diagnostic;
mod draft;
mod dump;
mod entry;
mod footer;
mod frame;
mod golden;
mod handlers;
mod instruction_line;
mod kind;
pub mod limits;
mod line;
mod mnemonic;
mod numbering;
mod operand;
mod places;
mod print;
mod reader;
mod recognize;
mod release;
mod scan;
mod split;
mod string;
#[cfg(test)]
mod tests;

pub use compact::compact;
#[cfg(feature = "logs")]
pub use debug_print::feedback;
pub use diagnostic::{Diagnostic, Severity};
pub use dump::Dump;
pub use entry::DumpEntry;
pub use kind::is_listing;
pub use print::{instruction_text, print};

use crate::bytecode::{Function, Version};

#[derive(Clone, Debug)]
pub struct Read {
    pub function: Function,
    /// What was missing from the listing, and what was assumed in its place.
    pub warnings: Vec<Diagnostic>,
}

/// Reads the text of one function. `version` overrides the release that the passes follow.
///
/// On failure, the first diagnostic is an error.
pub fn read(text: &str, version: Option<Version>) -> Result<Read, Vec<Diagnostic>> {
    let dump = Dump::new(text).map_err(|error| vec![error])?;
    let mut read = dump.read(0, version)?;
    if let Some(second) = dump.entries().get(1) {
        let message = "Another function starts here; only the first is read.";
        read.warnings.push(Diagnostic::at_line(Severity::Warning, second.line, message));
    }
    Ok(read)
}
