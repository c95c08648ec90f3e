//! What the interpreter saw while a function ran.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A feedback vector, by slot.
pub type Feedback = BTreeMap<u32, Hint>;

/// The values that one operation has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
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
    Function,
    EnumCacheKeys,
    EnumCacheKeysAndIndices,
    /// It ran, and nothing that the graph builder uses is known.
    Any,
}
