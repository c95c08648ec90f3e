//! The ways in which a call can fail.

use std::fmt::Display;

use crate::listing::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not valid bytecode. There is at least one diagnostic.
    #[error("{}", one_to_a_line(.0))]
    Unreadable(Vec<Diagnostic>),
    /// An index, version or register that names nothing.
    #[error("{0}")]
    InvalidArgument(String),
    /// The function is valid, but a pass cannot do what was asked of it.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn invalid(reason: impl Display) -> Self {
        Self::InvalidArgument(reason.to_string())
    }

    pub(crate) fn refused(reason: impl Display) -> Self {
        Self::Refused(reason.to_string())
    }

    /// For a text that has no editor to show its diagnostics in.
    pub(crate) fn first_message(self) -> Self {
        match self {
            Self::Unreadable(diagnostics) => Self::refused(&diagnostics[0]),
            other => other,
        }
    }
}

fn one_to_a_line(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n")
}
