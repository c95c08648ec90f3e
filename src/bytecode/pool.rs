//! The constant pool, as far as a listing shows it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use super::{Constant, ConstantId};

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
