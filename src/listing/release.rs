//! Recognizes the release of a whole dump, once.
//!
//! A short function fits several releases, and one from a release that is not in the table leans
//! now to the one before and now to the one after. So a sample of the functions is charged
//! together. A page may still quote two V8s: functions that give one mnemonic different opcode
//! bytes are kept in different groups.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::recognize::{Charges, charges, cheapest, foreign_byte};
use crate::bytecode::Version;

#[derive(Default)]
pub struct Releases {
    groups: Vec<Group>,
}

/// Functions that one V8 could have printed.
#[derive(Default)]
struct Group {
    bytes: FxHashMap<&'static str, u8>,
    charges: Charges,
}

impl Releases {
    pub fn add(&mut self, draft: &Draft) {
        if draft.version.is_some() {
            return;
        }
        let index = self.groups.iter().position(|group| group.admits(draft)).unwrap_or_else(|| {
            self.groups.push(Group::default());
            self.groups.len() - 1
        });
        let group = &mut self.groups[index];
        group.bytes.extend(opcode_bytes(draft));
        for (total, charge) in group.charges.iter_mut().zip(charges(draft)) {
            *total += charge;
        }
    }

    /// The release that printed a function. `preferred` settles what no function does.
    pub fn of(&self, draft: &Draft, preferred: Option<Version>) -> Version {
        let own = charges(draft);
        if let Some(stated) = draft.version {
            let printer = cheapest(&[&own], stated);
            // Between two known releases, the statement says which the rest of the dump was nearer.
            let is_between = (printer as u8).abs_diff(stated as u8) == 1
                && foreign_byte(draft, printer).is_some();
            return if is_between { stated } else { printer };
        }
        let preferred = preferred.unwrap_or_default();
        match self.groups.iter().find(|group| group.admits(draft)) {
            Some(group) if opcode_bytes(draft).next().is_some() => {
                cheapest(&[&group.charges], preferred)
            }
            // Nothing shows that it came from the same V8 as the others, so they only break ties.
            Some(group) => cheapest(&[&own, &group.charges], preferred),
            None => cheapest(&[&own], preferred),
        }
    }
}

impl Group {
    fn admits(&self, draft: &Draft) -> bool {
        opcode_bytes(draft).all(|(name, byte)| self.bytes.get(name).is_none_or(|&it| it == byte))
    }
}

fn opcode_bytes<'d>(draft: &'d Draft) -> impl Iterator<Item = (&'static str, u8)> + 'd {
    draft.statements.iter().filter_map(|statement| {
        let mnemonic = statement.mnemonic;
        let byte = *statement.bytes.get(mnemonic.scale.prefix_size() as usize)?;
        match mnemonic.short_star {
            Some(index) => Some(("Star0", byte.wrapping_add(index as u8))),
            None => (!mnemonic.is_pooled).then_some((mnemonic.forms[0].mnemonic, byte)),
        }
    })
}
