//! From a mnemonic as written to the forms that it may stand for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::bytecode::{FORMS, Form, Opcode, OperandKind, Scale};

/// What a mnemonic such as `JumpIfTrueConstant.Wide` or `Star3` says.
#[derive(Clone, Copy)]
pub struct Mnemonic {
    /// Those of all releases. There is at least one.
    pub forms: &'static [&'static Form],
    pub scale: Scale,
    pub is_pooled: bool,
    /// The register of a short `Star`.
    pub short_star: Option<u32>,
}

static FORMS_BY_MNEMONIC: LazyLock<FxHashMap<&str, Vec<&Form>>> = LazyLock::new(|| {
    let mut table = FxHashMap::<_, Vec<_>>::default();
    for form in FORMS {
        table.entry(form.mnemonic).or_default().push(form);
    }
    table
});

impl Mnemonic {
    pub fn parse(text: &str) -> Option<Self> {
        let (name, scale) = match text.split_once('.') {
            None => (text, Scale::Single),
            Some((name, suffix)) => (name, prefix_scale(suffix)?),
        };
        let plain = |name: &str| {
            let forms = FORMS_BY_MNEMONIC.get(name)?;
            Some(Self { forms, scale, is_pooled: false, short_star: None })
        };
        if let Some(found) = plain(name) {
            return Some(found);
        }
        if let Some(digits) = name.strip_prefix("Star") {
            let index =
                digits.parse().ok().filter(|&index| index < 16 && scale == Scale::Single)?;
            return Some(Self { short_star: Some(index), ..plain("Star")? });
        }
        let jump = plain(name.strip_suffix("Constant")?)?;
        let form = jump.forms[0];
        let jumps_forward =
            form.operands.first() == Some(&OperandKind::Target) && form.opcode != Opcode::JumpLoop;
        jumps_forward.then_some(Self { is_pooled: true, ..jump })
    }
}

pub fn prefix_scale(name: &str) -> Option<Scale> {
    match name {
        "Wide" => Some(Scale::Wide),
        "ExtraWide" => Some(Scale::ExtraWide),
        _ => None,
    }
}

/// Whether a word is a mnemonic in the wrong case, and not one of JavaScript's keywords.
pub fn is_miscased(word: &str) -> bool {
    let name =
        word.split('.').next().unwrap_or(word).trim_end_matches(|c: char| c.is_ascii_digit());
    !matches!(word, "return" | "throw" | "debugger")
        && word.split_once('.').is_none_or(|(_, suffix)| suffix.to_lowercase().ends_with("wide"))
        && FORMS.iter().any(|form| form.mnemonic.eq_ignore_ascii_case(name))
}

/// Whether a word is so close to a mnemonic that it is unlikely to be anything else.
pub fn is_mistyped(word: &str) -> bool {
    let is_camel_case = word.bytes().filter(u8::is_ascii_uppercase).count() > 1;
    let is_close = |form: &Form| {
        form.mnemonic.len().abs_diff(word.len()) <= 1
            && strsim::osa_distance(word, form.mnemonic) <= 1
    };
    is_miscased(word) || is_camel_case && FORMS.iter().any(is_close)
}

/// The known mnemonic that takes the fewest edits to reach, whatever the case.
pub fn nearest(text: &str) -> &'static str {
    let name = text.split('.').next().unwrap_or(text);
    let wanted: String = name.chars().take(64).map(|c| c.to_ascii_lowercase()).collect();
    let distance = |form: &&Form| {
        let edits = strsim::osa_distance(&wanted, &form.mnemonic.to_ascii_lowercase());
        (edits, std::cmp::Reverse(form.newest))
    };
    FORMS.iter().min_by_key(distance).map_or("Return", |form| form.mnemonic)
}
