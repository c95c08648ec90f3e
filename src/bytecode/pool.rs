//! The constant pool, as far as a listing shows it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use super::ConstantId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConstantPool {
    entries: BTreeMap<ConstantId, Constant>,
    rounded: BTreeSet<ConstantId>,
}

impl ConstantPool {
    pub fn insert(&mut self, entry: ConstantId, constant: Constant) {
        self.entries.insert(entry, constant);
        self.rounded.remove(&entry);
    }

    pub fn mark_rounded(&mut self, entry: ConstantId) {
        self.rounded.insert(entry);
    }

    /// V8 prints a number to six digits unless it is a safe integer, so its true value is lost.
    pub fn is_rounded(&self, entry: ConstantId) -> bool {
        self.rounded.contains(&entry)
    }
}

impl Deref for ConstantPool {
    type Target = BTreeMap<ConstantId, Constant>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl FromIterator<(ConstantId, Constant)> for ConstantPool {
    fn from_iter<I: IntoIterator<Item = (ConstantId, Constant)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), rounded: BTreeSet::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Constant {
    Smi(i32),
    Number(f64),
    /// V8's description without the address: `<String[1]: #x>`, `<ScopeInfo CATCH_SCOPE>`.
    Object(String),
}

/// As entries of a pool: NaN is itself, and 0 is not -0.
impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Smi(a), Self::Smi(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::Object(a), Self::Object(b)) => a == b,
            _ => false,
        }
    }
}

impl Constant {
    /// The characters of a string or the name of a symbol; else V8's description.
    pub fn brief(&self) -> String {
        match self {
            Self::Smi(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Object(text) => self.string().unwrap_or(text).to_owned(),
        }
    }

    pub fn string(&self) -> Option<&str> {
        self.marked().map(|content| unmarked(content).unwrap_or(content))
    }

    /// V8 marks a literal with `#`. One that it has folded, such as `"a" + "b"`, is in quotes.
    pub fn is_internalized(&self) -> bool {
        self.marked().is_some_and(|content| content.starts_with('#') || content.starts_with("u#"))
    }

    fn marked(&self) -> Option<&str> {
        let Self::Object(text) = self else { return None };
        let (_, content) = text.strip_prefix("<String[")?.strip_suffix('>')?.split_once("]: ")?;
        Some(content)
    }
}

/// A string's characters, without the `#` of an internalized one or the quotes of any other. Letters
/// before those say that it is two-byte, concatenated, external or thin.
pub fn unmarked(content: &str) -> Option<&str> {
    let rest = content.trim_start_matches(['u', 'c', 'e', '>']);
    rest.strip_prefix('#').or_else(|| rest.strip_prefix('"')?.strip_suffix('"'))
}
