//! An entry of the constant pool.
//!
//! The compiler knows each one exactly. A listing gives numbers and short strings, and for the
//! rest only [`Constant::Described`].

use std::fmt;
use std::sync::Arc;

use super::{
    ArrayBoilerplate, ClassMember, Declared, FunctionId, ObjectBoilerplate, ScopeInfo, Symbol,
    TemplateString, Text,
};

#[derive(Clone, Debug)]
pub enum Constant {
    Smi(i32),
    Number(f64),
    /// In decimal.
    BigInt(Text),
    /// Internalized, and known whole.
    String(Text),
    /// What the parser folded `"a" + "b"` to. It is not internalized.
    FoldedString(Text),
    Symbol(Symbol),
    /// An entry that nothing uses, or an elision in a boilerplate.
    Hole,
    /// These three are only ever in a boilerplate.
    Undefined,
    Null,
    Boolean(bool),
    Scope(Arc<ScopeInfo>),
    Array(Arc<ArrayBoilerplate>),
    Object(Arc<ObjectBoilerplate>),
    Class(Arc<[ClassMember]>),
    Template(Arc<[TemplateString]>),
    Declarations(Arc<[Declared]>),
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
            (Self::FoldedString(a), Self::FoldedString(b)) => a == b,
            (Self::Symbol(a), Self::Symbol(b)) => a == b,
            (Self::Hole, Self::Hole)
            | (Self::Undefined, Self::Undefined)
            | (Self::Null, Self::Null) => true,
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::Scope(a), Self::Scope(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::Class(a), Self::Class(b)) => a == b,
            (Self::Template(a), Self::Template(b)) => a == b,
            (Self::Declarations(a), Self::Declarations(b)) => a == b,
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
            Self::FoldedString(text) => write!(f, "<String[{}]: \"{text}\">", text.length()),
            Self::Symbol(Symbol::Iterator) => f.write_str("<Symbol: Symbol.iterator>"),
            Self::Symbol(Symbol::AsyncIterator) => f.write_str("<Symbol: Symbol.asyncIterator>"),
            Self::Symbol(Symbol::ClassFields) => f.write_str("<Symbol: (class_fields_symbol)>"),
            Self::Hole => f.write_str("<the_hole_value>"),
            Self::Undefined => f.write_str("<undefined>"),
            Self::Null => f.write_str("<null>"),
            Self::Boolean(value) => write!(f, "<{value}>"),
            Self::Scope(scope) => write!(f, "<ScopeInfo {}>", scope.kind),
            Self::Array(array) => {
                let (kind, length) = (array.kind, array.elements.len());
                let store = if kind.contains("DOUBLE") { "FixedDoubleArray" } else { "FixedArray" };
                write!(f, "<ArrayBoilerplateDescription {kind}, <{store}[{length}]>>")
            }
            Self::Object(object) => write!(f, "<ObjectBoilerplateDescription[{}]>", object.length),
            Self::Class(_) => f.write_str("<ClassBoilerplate>"),
            Self::Template(_) => f.write_str("<TemplateObjectDescription>"),
            Self::Declarations(list) => {
                write!(f, "<FixedArray[{}]>", list.iter().map(Declared::length).sum::<usize>())
            }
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
            Self::String(text) | Self::FoldedString(text) => text.to_string(),
            _ => self.string().map_or_else(|| self.to_string(), str::to_owned),
        }
    }

    pub fn string(&self) -> Option<&str> {
        match self {
            Self::String(text) | Self::FoldedString(text) => Some(text.as_str()),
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
