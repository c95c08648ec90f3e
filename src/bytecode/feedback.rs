//! What the interpreter saw while a function ran.

use std::collections::BTreeMap;

/// A feedback vector, by slot.
pub type Feedback = BTreeMap<u32, Hint>;

/// The values that one operation has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    NeverRan,
    SignedSmall,
    SignedSmallInputs,
    AdditiveSafeInteger,
    Number,
    NumberOrBoolean,
    NumberOrOddball,
    BigInt64,
    BigInt,
    String,
    /// These four concern only a comparison, which from V8 14.6 names its feedback in its title.
    InternalizedString,
    Symbol,
    Receiver,
    ReceiverOrNullOrUndefined,
    Function,
    EnumCacheKeys,
    EnumCacheKeysAndIndices,
    /// An inline cache that has met one map or target, a few, or too many to keep.
    Monomorphic,
    Polymorphic,
    Megamorphic,
    /// It ran, and nothing that the graph builder uses is known.
    Any,
}

impl Hint {
    /// From a variant's own name, which is how a hand-written listing gives it.
    pub fn spelled(name: &str) -> Option<Self> {
        let candidates = [Self::named(name), Self::named(&name.to_uppercase()), Self::NeverRan];
        candidates.into_iter().find(|hint| format!("{hint:?}") == name)
    }

    /// From V8's name for a slot's state.
    pub fn named(state: &str) -> Self {
        match state {
            "None" | "UNINITIALIZED" => Self::NeverRan,
            "SignedSmall" => Self::SignedSmall,
            "SignedSmallInputs" => Self::SignedSmallInputs,
            "AdditiveSafeInteger" => Self::AdditiveSafeInteger,
            "Number" => Self::Number,
            "NumberOrBoolean" => Self::NumberOrBoolean,
            "NumberOrOddball" => Self::NumberOrOddball,
            "BigInt64" => Self::BigInt64,
            "BigInt" => Self::BigInt,
            "String" => Self::String,
            "InternalizedString" => Self::InternalizedString,
            "Symbol" => Self::Symbol,
            "Receiver" => Self::Receiver,
            "ReceiverOrNullOrUndefined" => Self::ReceiverOrNullOrUndefined,
            "Function" => Self::Function,
            "EnumCacheKeys" => Self::EnumCacheKeys,
            "EnumCacheKeysAndIndices" => Self::EnumCacheKeysAndIndices,
            "MONOMORPHIC" => Self::Monomorphic,
            "POLYMORPHIC" => Self::Polymorphic,
            "MEGAMORPHIC" | "GENERIC" => Self::Megamorphic,
            _ => Self::Any,
        }
    }
}
