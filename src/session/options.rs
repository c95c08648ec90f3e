//! Everything that a user can choose about the passes, declared once.
//!
//! The page's TypeScript type, the ES module's requests and the crate's argument are all this one.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

use super::{Compiled, Error, Input};
use crate::builder::BuildOptions;
use crate::bytecode::{Feedback, Offset, Register, Version};
use crate::view::graph::Hint;
use crate::view::optimizer::Mode;

/// How the passes are run. Offsets are those of the bytecode that `reads` picks.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Options {
    /// The V8 release to follow, such as `"13.6"`. It counts where a function is read from its text.
    #[tsify(type = "string | undefined")]
    pub v8: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub mode: Mode,
    #[serde(deserialize_with = "or_default")]
    pub reads: Reads,
    /// Enter by on-stack replacement, at the loop whose `JumpLoop` has this offset.
    #[tsify(type = "number | undefined")]
    pub osr: Option<u32>,
    /// What a run or a trace recorded. It replaces any feedback that the listing has.
    #[tsify(type = "SlotHint[] | undefined")]
    pub feedback: Option<Vec<SlotHint>>,
    /// The same, for the instructions that keep their feedback in the bytecode and have no slot.
    #[serde(deserialize_with = "or_default")]
    pub embedded: Vec<ChosenHint>,
    /// The user's own choices, which override recorded feedback.
    #[serde(deserialize_with = "or_default")]
    pub hints: Vec<ChosenHint>,
    /// The register that holds `new.target`, such as `"r0"`. For a listing it is otherwise inferred.
    #[tsify(type = "string | undefined")]
    pub new_target: Option<String>,
    /// Whether a sloppy `eval` has added variables to the contexts. By default, as on a first call.
    #[tsify(type = "boolean | undefined")]
    pub extended_contexts: Option<bool>,
    /// What to call registers in pictures, such as `n` for `a0`. These replace the source's names.
    #[serde(deserialize_with = "or_default")]
    #[tsify(type = "Record<string, string> | undefined")]
    pub names: BTreeMap<String, String>,
}

/// What liveness, the graph and the loops are computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Reads {
    /// The function as it was given. For source, what `node --print-bytecode` prints.
    #[default]
    Listing,
    /// The register optimizer's output, in the chosen mode.
    Optimized,
    /// The register optimizer's input. For source, what Node prints with `--no-ignition-reo`.
    Unoptimized,
}

/// Feedback for the instruction at an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct ChosenHint {
    pub offset: u32,
    pub hint: Hint,
}

/// One slot of a feedback vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct SlotHint {
    pub slot: u32,
    pub hint: Hint,
}

impl Options {
    pub(crate) fn version(&self) -> Result<Option<Version>, Error> {
        self.v8.as_deref().map(version_named).transpose()
    }

    pub(super) fn feedback_vector(&self) -> Option<Feedback> {
        Some(self.feedback.as_ref()?.iter().map(|it| (it.slot, it.hint.into())).collect())
    }

    pub(super) fn register_names(&self) -> Result<Vec<(Register, String)>, Error> {
        let names = self.names.iter();
        names.map(|(register, name)| Ok((register_named(register)?, name.clone()))).collect()
    }

    pub(super) fn for_builder(&self, input: &Input) -> Result<BuildOptions, Error> {
        let hints = self.embedded.iter().chain(&self.hints);
        let hints = hints.map(|it| (Offset::from_raw(it.offset), it.hint.into()));
        Ok(BuildOptions {
            osr: self.osr.map(Offset::from_raw),
            hints: hints.collect(),
            new_target: self.new_target.as_deref().map(register_named).transpose()?,
            extended_contexts: self.extended_contexts,
            extendable_contexts: input.compiled.as_ref().map(Compiled::extendable_contexts),
        })
    }
}

/// In JavaScript, a field that is `undefined` means the same as one that is left out.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    field: D,
) -> Result<T, D::Error> {
    Option::deserialize(field).map(Option::unwrap_or_default)
}

pub fn version_named(name: &str) -> Result<Version, Error> {
    name.parse().map_err(Error::invalid)
}

pub(super) fn register_named(name: &str) -> Result<Register, Error> {
    Register::named(name).ok_or_else(|| Error::invalid(format!("{name} is not a register")))
}
