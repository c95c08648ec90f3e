//! Finds the V8 release that printed a function.
//!
//! No listing names its release, but many things differ: mnemonics, operands, instruction sizes,
//! opcode bytes and footers. Each release is charged for whatever it would have printed otherwise,
//! and the cheapest wins. So a release between two known ones is read as the nearer.

use super::draft::{Draft, Statement};
use super::operand::{Token, Value};
use crate::bytecode::{Form, Opcode, OperandKind, Scale, Version};

/// The opcode bytes of some common bytecodes, in the order of [`Version::ALL`]; 0 for none.
/// They are spread over V8's list, so that any change to the list moves one of them.
const LANDMARKS: [(&str, [u8; 10]); 14] = [
    ("Ldar", [0x1d, 0x25, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b]),
    ("LdaConstant", [0x09, 0x12, 0x13, 0x13, 0x13, 0x13, 0x13, 0x13, 0x13, 0x14]),
    ("Mov", [0x1f, 0x27, 0x19, 0x19, 0x19, 0x19, 0x1b, 0x1b, 0x1b, 0x1c]),
    ("LdaGlobal", [0x0a, 0x13, 0x21, 0x21, 0x21, 0x21, 0x23, 0x23, 0x23, 0x24]),
    ("GetNamedProperty", [0, 0, 0, 0x2d, 0x2d, 0x2f, 0x33, 0x33, 0x33, 0x34]),
    ("Add", [0x2b, 0x34, 0x38, 0x39, 0x38, 0x3b, 0x3f, 0x40, 0x40, 0x44]),
    ("AddSmi", [0x36, 0x40, 0x44, 0x45, 0x44, 0x47, 0x4b, 0x4d, 0x4d, 0x51]),
    ("Inc", [0x41, 0x4c, 0x50, 0x51, 0x50, 0x53, 0x57, 0x59, 0x59, 0x5d]),
    ("CallProperty1", [0x4c, 0x59, 0x5d, 0x5e, 0x5e, 0x61, 0x65, 0x67, 0x67, 0x6b]),
    ("TestLessThan", [0x5b, 0x69, 0x6c, 0x6d, 0x6d, 0x71, 0x75, 0x77, 0x77, 0x7b]),
    ("JumpIfFalse", [0x86, 0x9a, 0x98, 0x99, 0x99, 0x9e, 0xa3, 0xa6, 0xa6, 0xaa]),
    ("JumpLoop", [0x77, 0x8a, 0x88, 0x89, 0x89, 0x8e, 0x92, 0x95, 0x95, 0x99]),
    ("Throw", [0x93, 0xa9, 0xa6, 0xa7, 0xa7, 0xac, 0xb1, 0xb5, 0xb5, 0xb9]),
    ("Return", [0x95, 0xab, 0xa8, 0xa9, 0xa9, 0xae, 0xb3, 0xb7, 0xb7, 0xbb]),
];

/// The byte of `Star0`. The short `Star`s count down from it.
const STAR0: [u8; 10] = [0, 0, 0xc3, 0xc4, 0xc4, 0xc9, 0xce, 0xd2, 0xd2, 0xd7];

/// Charges. Reading an instruction wrongly matters more than an odd byte, which is charged by how
/// far off it is.
const FOREIGN_FORM: u64 = 64;
const WRONG_SIZE: u64 = 32;
const FOREIGN_LINE: u64 = 16;
const FARTHEST_BYTE: u8 = 8;
const UNTYPED_SLOT: u64 = 2;
const OMISSION: u64 = 1;

/// What each of [`Version::ALL`] would have printed otherwise.
pub type Charges = [u64; Version::ALL.len()];

/// The first table decides, and each later one breaks ties. Then the release nearest `preferred`
/// wins; but 14.1 has no mark of its own, so it must be proved or asked for.
pub fn cheapest(tables: &[&Charges], preferred: Version) -> Version {
    let rank = |&version: &Version| {
        let charges: Vec<_> = tables.iter().map(|table| table[version as usize]).collect();
        let is_unasked = version == Version::V14_1 && version != preferred;
        (charges, is_unasked, (version as u8).abs_diff(preferred as u8))
    };
    Version::ALL.into_iter().min_by_key(rank).unwrap_or(preferred)
}

pub fn charges(draft: &Draft) -> Charges {
    let lands = |version| misplaced_jumps(draft, version) * WRONG_SIZE;
    let is_abridged = !draft.labels.is_empty()
        || draft.version.is_some()
        || draft.statements.iter().any(is_abridged);
    // By hand, and in Borescope's own format, an operand needs no type.
    let untyped = |statement: &Statement, version: Version| {
        let is_printed = !statement.bytes.is_empty()
            || statement.offset.is_some() && draft.version.is_none() && !is_abridged;
        u64::from(is_printed && has_untyped_slot(statement, version)) * UNTYPED_SLOT
    };
    Version::ALL.map(|version| {
        let foreign =
            draft.clues.iter().filter(|(oldest, newest)| !(oldest..=newest).contains(&&version));
        let nexts = draft.statements.iter().skip(1).map(|next| next.offset).chain([None]);
        let statements = draft
            .statements
            .iter()
            .zip(nexts)
            .map(|(it, next)| charge(it, next, version, is_abridged) + untyped(it, version));
        foreign.count() as u64 * FOREIGN_LINE + statements.sum::<u64>() + lands(version)
    })
}

/// Whether the bytes are those of a release that is not in the table.
pub fn foreign_byte<'d, 'a>(draft: &'d Draft<'a>, version: Version) -> Option<&'d Statement<'a>> {
    draft.statements.iter().find(|statement| byte_distance(statement, version) > 0)
}

/// The form that fits the operands best, from `version` if it has one that fits, else from the
/// nearest release that does.
pub fn form(statement: &Statement, version: Version) -> &'static Form {
    let forms = statement.mnemonic.forms;
    if let [only] = forms {
        return only;
    }
    let rank = |form: &&Form| {
        let is_wrong_size =
            statement.size.is_some_and(|size| size != form.size(statement.mnemonic.scale));
        (!accepts(form, statement), is_wrong_size, form.releases_from(version))
    };
    forms.iter().copied().min_by_key(rank).unwrap_or(forms[0])
}

fn charge(
    statement: &Statement,
    next_offset: Option<u32>,
    version: Version,
    is_abridged: bool,
) -> u64 {
    let form = form(statement, version);
    let is_short = statement.mnemonic.short_star.is_some();
    let is_typed = |token: &Token| matches!(token.value, Value::Slot(_) | Value::Embedded(_));
    let is_foreign = !form.exists_in(version)
        || is_short && !version.dialect().short_star
        || !version.prints_typed_operands() && statement.operands.tokens.iter().any(is_typed);
    let span =
        next_offset.zip(statement.offset).and_then(|(next, offset)| next.checked_sub(offset));
    let is_wrong_size =
        statement.size.or(span).is_some_and(|given| given != size(statement, version));
    let is_incomplete =
        !is_abridged && !is_short && statement.operands.tokens.len() < token_count(form, statement);
    u64::from(is_foreign) * FOREIGN_FORM
        + u64::from(is_wrong_size && (statement.size.is_some() || !is_abridged)) * WRONG_SIZE
        + u64::from(has_wrong_scale(statement, form, version, span)) * WRONG_SIZE
        + u64::from(is_incomplete) * OMISSION
        + u64::from(byte_distance(statement, version).min(FARTHEST_BYTE))
}

fn has_untyped_slot(statement: &Statement, version: Version) -> bool {
    let mut operands = form(statement, version).operands.iter().zip(&statement.operands.tokens);
    version.prints_typed_operands()
        && operands
            .any(|(&kind, it)| kind == OperandKind::Slot && matches!(it.value, Value::Number(_)))
}

/// The frame's fixed part has grown, so the last register that fits a byte tells the release.
fn has_wrong_scale(
    statement: &Statement,
    form: &Form,
    version: Version,
    span: Option<u32>,
) -> bool {
    let scale = statement.mnemonic.scale;
    if !statement.is_golden && (!statement.bytes.is_empty() || span != Some(form.size(scale))) {
        return false;
    }
    let needed = |token: &Token| match token.value {
        Value::Register(first) | Value::Range(first, _) => Some(first.scale(version)),
        Value::Number(0..0x80) => Some(Scale::Single),
        _ => None,
    };
    let scales = statement.operands.tokens.iter().map(needed);
    let widest = scales.clone().flatten().max().unwrap_or(Scale::Single);
    widest > scale || widest < scale && scales.clone().all(|it| it.is_some())
}

/// The size that this release's writer would give it, so `Star r0` takes one byte where it can.
fn size(statement: &Statement, version: Version) -> u32 {
    let form = form(statement, version);
    let is_low = |value: &Value| matches!(value, Value::Register(it) if matches!(it.local_index(), Some(..16)));
    let could_be_short = form.opcode == Opcode::Star
        && version.dialect().short_star
        && statement.operands.tokens.iter().all(|token| is_low(&token.value));
    if could_be_short || statement.mnemonic.short_star.is_some() {
        1
    } else {
        form.size(statement.mnemonic.scale)
    }
}

fn byte_distance(statement: &Statement, version: Version) -> u8 {
    let mnemonic = statement.mnemonic;
    let Some(&byte) = statement.bytes.get(mnemonic.scale.prefix_size() as usize) else { return 0 };
    let expected = match mnemonic.short_star {
        Some(index) => STAR0[version as usize].saturating_sub(index as u8),
        None if mnemonic.is_pooled => 0,
        None => {
            let landmark = LANDMARKS.iter().find(|(name, _)| *name == mnemonic.forms[0].mnemonic);
            landmark.map_or(0, |(_, bytes)| bytes[version as usize])
        }
    };
    if expected == 0 { 0 } else { expected.abs_diff(byte) }
}

/// With no offsets, the jumps' distances still show which release's sizes they were measured in.
fn misplaced_jumps(draft: &Draft, version: Version) -> u64 {
    if draft.statements.iter().any(|it| it.offset.is_some() || it.size.is_some()) {
        return 0;
    }
    let mut offsets = vec![0];
    for statement in &draft.statements {
        offsets.push(offsets[offsets.len() - 1] + i64::from(size(statement, version)));
    }
    let misses = |(statement, &offset): (&Statement, &i64)| {
        let form = statement.mnemonic.forms[0];
        let (Some(OperandKind::Target), Some(Value::Number(distance)), false) = (
            form.operands.first(),
            statement.operands.tokens.first().map(|token| &token.value),
            statement.mnemonic.is_pooled,
        ) else {
            return false;
        };
        let distance = if form.opcode == Opcode::JumpLoop { -distance } else { *distance };
        let target =
            distance.saturating_add(offset + i64::from(statement.mnemonic.scale.prefix_size()));
        matches!(offsets.binary_search(&target), Err(index) if 0 < index && index < offsets.len())
    };
    draft.statements.iter().zip(&offsets).filter(|&pair| misses(pair)).count() as u64
}

/// Whether operands are left out whatever the release, so that their absence tells nothing.
fn is_abridged(statement: &Statement) -> bool {
    let given = statement.operands.tokens.len();
    statement.mnemonic.short_star.is_none()
        && statement.mnemonic.forms.iter().all(|form| given < token_count(form, statement))
}

fn token_count(form: &Form, statement: &Statement) -> usize {
    let lists = form
        .operands
        .iter()
        .filter(|kind| matches!(kind, OperandKind::List | OperandKind::ListOut));
    form.operands.len() + if statement.is_golden { lists.count() } else { 0 }
}

/// Whether the operands written could be the first ones of this form, with no register left out.
fn accepts(form: &Form, statement: &Statement) -> bool {
    let tokens = &statement.operands.tokens;
    let is_register = |kind: &OperandKind| kind.is_read() || kind.is_written();
    let fits = |(kind, token): (&OperandKind, &Token)| match token.value {
        Value::Register(_) => is_register(kind),
        Value::Range(..) | Value::NoRegisters => {
            is_register(kind) && !matches!(kind, OperandKind::Reg | OperandKind::RegOut)
        }
        Value::Slot(_) => *kind == OperandKind::Slot,
        Value::Embedded(_) => *kind == OperandKind::Embedded,
        Value::Flag(_) => matches!(kind, OperandKind::Flag8 | OperandKind::Flag16),
        Value::Constant(..) => matches!(kind, OperandKind::Pool | OperandKind::Target),
        _ => {
            !is_register(kind)
                || statement.is_golden && matches!(kind, OperandKind::List | OperandKind::ListOut)
        }
    };
    tokens.len() <= token_count(form, statement)
        && form.operands.iter().zip(tokens).all(fits)
        && !form.operands.iter().skip(tokens.len()).any(is_register)
}
