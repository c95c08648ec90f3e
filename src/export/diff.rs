//! Two dumps compared: which function is which, and how alike each pair is.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{Function, InstructionId};
use crate::optimizer::checker::{Likeness, Verdict, compare};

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
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct DiffPlace {
    pub offset: u32,
    pub instruction: String,
}

impl DiffReport {
    pub(crate) fn new(first: &Function, second: &Function) -> Self {
        let verdict = compare(first, second);
        let (at, reason) = match verdict.clone() {
            Verdict::Identical => (None, None),
            Verdict::Equivalent(at) => (Some(at), None),
            Verdict::Different(difference) => (Some(difference.at), Some(difference.reason)),
        };
        let at = at.map(|[a, b]| [DiffPlace::new(first, a), DiffPlace::new(second, b)]);
        Self { verdict: verdict.likeness(), reason, at }
    }

    /// For a function that only one of the dumps has.
    pub(crate) fn unpaired(in_first: bool) -> Self {
        let dump = if in_first { "first" } else { "second" };
        let reason = Some(format!("only the {dump} listing has it"));
        Self { verdict: Likeness::Different, reason, at: None }
    }
}

impl DiffPlace {
    fn new(function: &Function, id: InstructionId) -> Self {
        let instruction = &function.code[id];
        let text = format!("{} {}", instruction.mnemonic(), function.operand_texts(id).join(", "));
        Self { offset: instruction.offset.raw(), instruction: text.trim_end().to_owned() }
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
        }
        writeln!(f)?;
        let mut places = ['<', '>'].into_iter().zip(self.at.iter().flatten());
        places.try_for_each(|(side, at)| writeln!(f, "  {side} {} : {}", at.offset, at.instruction))
    }
}

/// Pairs two dumps' functions by their names: the first `f` with the first `f`, and so on. The first
/// dump's come in order, then those that only the second has. Two lone functions pair whatever
/// they are called.
pub(crate) fn pair_functions(first: &[&str], second: &[&str]) -> Vec<[Option<usize>; 2]> {
    if let ([_], [_]) = (first, second) {
        return vec![[Some(0); 2]];
    }
    let mut waiting: FxHashMap<&str, VecDeque<usize>> = FxHashMap::default();
    for (index, name) in second.iter().enumerate() {
        waiting.entry(name).or_default().push_back(index);
    }
    let mut taken = vec![false; second.len()];
    let mut pairs = Vec::new();
    for (index, name) in first.iter().enumerate() {
        let partner = waiting.get_mut(name).and_then(VecDeque::pop_front);
        partner.into_iter().for_each(|partner| taken[partner] = true);
        pairs.push([Some(index), partner]);
    }
    pairs.extend((0..second.len()).filter(|&index| !taken[index]).map(|index| [None, Some(index)]));
    pairs
}
