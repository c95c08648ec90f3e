//! Two versions of a function compared: how alike they are, and where they part.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{Function, InstructionId};
use crate::optimizer::checker::{self, Unseen, Verdict};
use crate::view::mirror;
use crate::view::sides::Alignment;

/// How one function's two versions compare.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct DiffReport {
    pub verdict: Likeness,
    /// Why they are different.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// In each version: where the proof fails if they are different, else where they first differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[DiffPlace; 2]>,
    /// What a listing did not show, and so was not compared. Source shows everything.
    pub unseen: Vec<&'static str>,
    /// Only on request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aligned: Option<Alignment>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct DiffPlace {
    pub offset: u32,
    pub instruction: String,
}

mirror! {
    /// How alike two functions are.
    #[serde(rename_all = "lowercase")]
    pub enum Likeness for checker::Likeness {
        /// The same instructions, whatever their encodings and pool indexes.
        Identical,
        /// Proved to compute the same.
        Equivalent,
        /// Not proved to compute the same.
        Different,
    }
}

impl DiffReport {
    pub(crate) fn new(
        [first, second]: [&Function; 2],
        verdict: Verdict,
        mut unseen: Vec<Unseen>,
    ) -> Self {
        unseen.sort_unstable();
        unseen.dedup();
        let (at, reason) = match verdict.clone() {
            Verdict::Identical => (None, None),
            Verdict::Equivalent(at) => (Some(at), None),
            Verdict::Different(difference) => (Some(difference.at), Some(difference.reason)),
        };
        let at = at.map(|[a, b]| [DiffPlace::new(first, a), DiffPlace::new(second, b)]);
        Self {
            verdict: verdict.likeness().into(),
            reason,
            at,
            unseen: unseen.into_iter().map(name).collect(),
            aligned: None,
        }
    }
}

fn name(unseen: Unseen) -> &'static str {
    match unseen {
        Unseen::Constants => "constants",
        Unseen::Numbers => "exact numbers",
        Unseen::Strings => "whole strings",
        Unseen::Literals => "the contents of literals",
        Unseen::Templates => "template strings",
        Unseen::ClassMembers => "class members",
        Unseen::NestedFunctions => "nested functions",
        Unseen::Declarations => "global declarations",
        Unseen::Scopes => "the variables of scopes",
        Unseen::ModuleBindings => "imports and exports",
        Unseen::Strictness => "strictness",
        Unseen::NewTarget => "new.target",
        Unseen::Handlers => "exception handlers",
    }
}

impl DiffPlace {
    fn new(function: &Function, id: InstructionId) -> Self {
        Self { offset: function.code[id].offset.raw(), instruction: function.instruction_text(id) }
    }
}

impl fmt::Display for DiffReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.verdict {
            Likeness::Identical => "identical",
            Likeness::Equivalent => "equivalent",
            Likeness::Different => "different",
        })?;
        if let Some(reason) = &self.reason {
            write!(f, ": {reason}")?;
        } else if !self.unseen.is_empty() {
            write!(
                f,
                ", except perhaps in what a listing does not show: {}",
                self.unseen.join(", ")
            )?;
        }
        writeln!(f)?;
        if let Some(aligned) = &self.aligned {
            return writeln!(f, "{aligned}");
        }
        let mut places = ['<', '>'].into_iter().zip(self.at.iter().flatten());
        places.try_for_each(|(side, at)| writeln!(f, "  {side} {} : {}", at.offset, at.instruction))
    }
}
