//! The constant pool, as far as a listing shows it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use super::{Constant, ConstantId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConstantPool {
    /// The entries before the first that is missing. The compiler gives them all.
    first: Vec<Constant>,
    rest: BTreeMap<ConstantId, Constant>,
    rounded: BTreeSet<ConstantId>,
}

impl ConstantPool {
    pub fn insert(&mut self, entry: ConstantId, constant: Constant) {
        self.rounded.remove(&entry);
        if let Some(known) = self.first.get_mut(entry.index()) {
            *known = constant;
            return;
        }
        self.rest.insert(entry, constant);
        while let Some(next) = self.rest.remove(&ConstantId::new(self.first.len())) {
            self.first.push(next);
        }
    }

    pub fn mark_rounded(&mut self, entry: ConstantId) {
        self.rounded.insert(entry);
    }

    /// V8 prints a number to six digits unless it is a safe integer, so its true value is lost.
    pub fn is_rounded(&self, entry: ConstantId) -> bool {
        self.rounded.contains(&entry)
    }

    pub fn get(&self, entry: &ConstantId) -> Option<&Constant> {
        self.first.get(entry.index()).or_else(|| self.rest.get(entry))
    }

    pub fn contains_key(&self, entry: &ConstantId) -> bool {
        self.get(entry).is_some()
    }

    /// One more than the highest entry.
    pub fn end(&self) -> ConstantId {
        self.keys().next_back().map_or(ConstantId::new(0), |last| last + 1)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ConstantId, &Constant)> {
        let first = self.first.iter().enumerate().map(|(index, it)| (ConstantId::new(index), it));
        first.chain(self.rest.iter().map(|(&entry, it)| (entry, it)))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = ConstantId> {
        self.iter().map(|(entry, _)| entry)
    }

    #[cfg(test)]
    pub fn values(&self) -> impl Iterator<Item = &Constant> {
        self.iter().map(|(_, constant)| constant)
    }
}

impl Index<&ConstantId> for ConstantPool {
    type Output = Constant;

    fn index(&self, entry: &ConstantId) -> &Constant {
        self.get(entry).expect("the pool has this entry")
    }
}

impl From<Vec<Constant>> for ConstantPool {
    fn from(first: Vec<Constant>) -> Self {
        Self { first, ..Self::default() }
    }
}
