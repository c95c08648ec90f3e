//! An entry of the constant pool.
//!
//! The compiler knows each one exactly. A listing gives numbers and short strings, and for the
//! rest only [`Constant::Described`].

use std::fmt;

use super::{FunctionId, Text};

#[derive(Clone, Debug)]
pub enum Constant {
    Smi(i32),
    Number(f64),
    /// In decimal.
    BigInt(Text),
    /// Internalized, and known whole.
    String(Text),
    /// What V8 calls a `SharedFunctionInfo`: another function of the same script.
    Function {
        id: FunctionId,
        name: Text,
    },
    /// V8's description without the address, such as `<ScopeInfo CATCH_SCOPE>`.
    Described(String),
}

/// As entries of a pool: NaN is itself, and 0 is not -0.
impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Smi(a), Self::Smi(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::BigInt(a), Self::BigInt(b)) | (Self::String(a), Self::String(b)) => a == b,
            (Self::Function { id: a, .. }, Self::Function { id: b, .. }) => a == b,
            (Self::Described(a), Self::Described(b)) => a == b,
            _ => false,
        }
    }
}

/// In the notation of V8's listings, but with nothing rounded or cut.
impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Smi(value) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::BigInt(digits) => write!(f, "<BigInt {digits}>"),
            Self::String(text) => write!(f, "<String[{}]: #{text}>", text.length()),
            Self::Function { name, .. } if name.length() == 0 => {
                f.write_str("<SharedFunctionInfo>")
            }
            Self::Function { name, .. } => write!(f, "<SharedFunctionInfo {name}>"),
            Self::Described(description) => f.write_str(description),
        }
    }
}

impl Constant {
    /// The characters of a string, on one line; else its description.
    pub fn brief(&self) -> String {
        match self {
            Self::String(text) => text.to_string(),
            _ => self.string().map_or_else(|| self.to_string(), str::to_owned),
        }
    }

    pub fn string(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text.as_str()),
            _ => self.marked().map(|content| unmarked(content).unwrap_or(content)),
        }
    }

    /// V8 marks a literal with `#`. One that it has folded, such as `"a" + "b"`, is in quotes.
    pub fn is_internalized(&self) -> bool {
        let has_mark = |content: &str| content.starts_with('#') || content.starts_with("u#");
        matches!(self, Self::String(_)) || self.marked().is_some_and(has_mark)
    }

    fn marked(&self) -> Option<&str> {
        let Self::Described(text) = self else { return None };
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
