//! A JavaScript string.

use std::fmt::{self, Write};
use std::sync::Arc;

/// Any sequence of UTF-16 units. Clones share their characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Text {
    /// With U+FFFD for each lone surrogate.
    readable: Arc<str>,
    /// Only if there is a lone surrogate.
    units: Option<Arc<[u16]>>,
}

impl Text {
    pub fn from_units(units: &[u16]) -> Self {
        match String::from_utf16(units) {
            Ok(text) => text.as_str().into(),
            Err(_) => {
                Self { readable: String::from_utf16_lossy(units).into(), units: Some(units.into()) }
            }
        }
    }

    /// Lone surrogates read as U+FFFD.
    pub fn as_str(&self) -> &str {
        &self.readable
    }

    pub fn units(&self) -> Vec<u16> {
        self.units.as_deref().map_or_else(|| self.readable.encode_utf16().collect(), Vec::from)
    }

    /// JavaScript's `length`.
    pub fn length(&self) -> usize {
        self.readable.chars().map(char::len_utf16).sum()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { readable: text.into(), units: None }
    }
}

/// On one line: control characters and lone surrogates are escaped.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::decode_utf16(self.units()).try_for_each(|decoded| match decoded {
            Ok('\n') => f.write_str("\\n"),
            Ok('\r') => f.write_str("\\r"),
            Ok(c) if c.is_control() => write!(f, "\\x{:02x}", u32::from(c)),
            Ok(c @ ('\u{2028}' | '\u{2029}')) => write!(f, "\\u{:04x}", u32::from(c)),
            Ok(c) => f.write_char(c),
            Err(lone) => write!(f, "\\u{:04x}", lone.unpaired_surrogate()),
        })
    }
}
