//! What the user can tell the builder about a function, and what it assumes otherwise.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::analysis::Analysis;
use crate::builder::{
    has_extension_checks, hint_choices, inferred_new_target, new_target_candidates, recorded_hint,
};
use crate::bytecode::{self, Function, Opcode};
use crate::view::mirror;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BuilderSettings {
    pub back_edges: Vec<BuilderBackEdge>,
    /// The locals that are read before they are written. None for source, which needs no guess.
    pub new_target_candidates: Vec<String>,
    pub inferred_new_target: Option<String>,
    /// Whether contexts count as extended unless told otherwise; none if no lookup asks.
    pub assumes_extended_contexts: Option<bool>,
    pub has_recorded_feedback: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BuilderBackEdge {
    pub offset: u32,
    pub header: u32,
}

/// An instruction whose nodes depend on feedback.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct FeedbackSite {
    pub offset: u32,
    pub mnemonic: String,
    pub choices: Vec<Hint>,
    pub recorded: Option<Hint>,
}

mirror! {
    /// The values that one operation has met.
    #[derive(Deserialize)]
    #[non_exhaustive]
    pub enum Hint for bytecode::Hint {
        NeverRan, SignedSmall, SignedSmallInputs, AdditiveSafeInteger, Number, NumberOrBoolean,
        NumberOrOddball, BigInt64, BigInt, String, InternalizedString, Symbol, Receiver,
        ReceiverOrNullOrUndefined, Function, EnumCacheKeys, EnumCacheKeysAndIndices,
        Monomorphic, Polymorphic, Megamorphic,
        /// It ran, and nothing that the graph builder uses is known.
        Any,
    }
}

impl BuilderSettings {
    pub fn new(function: &Function, analysis: &Analysis) -> Self {
        let back_edges =
            function.code.iter().filter(|at| at.opcode() == Opcode::JumpLoop).filter_map(|at| {
                Some(BuilderBackEdge {
                    offset: at.offset.raw(),
                    header: function.code[at.target()?].offset.raw(),
                })
            });
        Self {
            back_edges: back_edges.collect(),
            new_target_candidates: new_target_candidates(analysis)
                .filter(|_| function.facts.is_none())
                .map(|register| register.to_string())
                .collect(),
            inferred_new_target: inferred_new_target(function, analysis)
                .filter(|_| function.facts.is_none())
                .map(|register| register.to_string()),
            assumes_extended_contexts: has_extension_checks(function)
                .then_some(function.version.dialect().always_checks_extensions),
            has_recorded_feedback: function.feedback.is_some()
                || function.code.iter().any(|at| recorded_hint(function, at).is_some()),
        }
    }
}

impl FeedbackSite {
    pub fn on_line(function: &Function, line: u32) -> Option<Self> {
        let site = function
            .code
            .iter()
            .find(|at| at.line == line && !hint_choices(function, at).is_empty())?;
        Some(Self {
            offset: site.offset.raw(),
            mnemonic: site.mnemonic().to_string(),
            choices: hint_choices(function, site).iter().map(|&hint| hint.into()).collect(),
            recorded: recorded_hint(function, site).map(Hint::from),
        })
    }
}
