//! A JavaScript string.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

/// Any sequence of UTF-16 units. Clones and parts share their characters.
#[derive(Clone, Default)]
pub struct Text {
    whole: Arc<Characters>,
    bytes: Range<u32>,
}

#[derive(Default)]
struct Characters {
    /// With U+FFFD for each lone surrogate.
    readable: Box<str>,
    /// Only if there is a lone surrogate.
    units: Option<Box<[u16]>>,
}

impl Text {
    pub fn from_units(units: &[u16]) -> Self {
        match String::from_utf16(units) {
            Ok(text) => text.as_str().into(),
            Err(_) => Self::new(&String::from_utf16_lossy(units), Some(units.into())),
        }
    }

    fn new(readable: &str, units: Option<Box<[u16]>>) -> Self {
        let whole = Arc::new(Characters { readable: readable.into(), units });
        Self { whole, bytes: 0..readable.len() as u32 }
    }

    /// Of a text that was made from a `str`, by that one's bytes.
    pub fn part(&self, bytes: Range<u32>) -> Self {
        debug_assert!(self.whole.units.is_none());
        Self { whole: self.whole.clone(), bytes }
    }

    /// Lone surrogates read as U+FFFD.
    pub fn as_str(&self) -> &str {
        &self.whole.readable[self.bytes.start as usize..self.bytes.end as usize]
    }

    pub fn units(&self) -> Vec<u16> {
        self.whole
            .units
            .as_deref()
            .map_or_else(|| self.as_str().encode_utf16().collect(), Vec::from)
    }

    /// JavaScript's `length`.
    pub fn length(&self) -> usize {
        self.as_str().chars().map(char::len_utf16).sum()
    }

    fn content(&self) -> (&str, Option<&[u16]>) {
        (self.as_str(), self.whole.units.as_deref())
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.content() == other.content()
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.content().hash(state);
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.content().fmt(f)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new(text, None)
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
