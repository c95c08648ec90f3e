//! Regular expression literals. oxc checks their syntax, as the newest release knows it.

use js::RegExpFlags;

use super::*;

/// In the order of V8's bits, where the seventh is an experimental flag of its own.
const FLAGS: [RegExpFlags; 9] = [
    RegExpFlags::G,
    RegExpFlags::I,
    RegExpFlags::M,
    RegExpFlags::Y,
    RegExpFlags::U,
    RegExpFlags::S,
    RegExpFlags::empty(),
    RegExpFlags::D,
    RegExpFlags::V,
];

impl Lowerer<'_> {
    pub(super) fn regexp(&mut self, it: &js::RegExpLiteral) -> ExprKind {
        let text = it.regex.pattern.text.as_str();
        if !self.dialect.regexp_modifiers && has_newer_groups(text) {
            let message =
                "Modifiers in a group, and a group name used twice, need V8 13.6 or later";
            self.refuse(it.span, message);
        }
        let bits = FLAGS.iter().enumerate().filter(|(_, flag)| it.regex.flags.intersects(**flag));
        ExprKind::RegExp { pattern: self.name(text), flags: bits.map(|(bit, _)| 1 << bit).sum() }
    }
}

fn has_newer_groups(pattern: &str) -> bool {
    let mut names = rustc_hash::FxHashSet::default();
    let (mut is_in_class, mut is_escaped) = (false, false);
    for (index, byte) in pattern.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'[' | b']' => is_in_class = byte == b'[',
            b'(' if !is_in_class => match pattern.as_bytes()[index + 1..] {
                [b'?', b'i' | b'm' | b's' | b'-', ..] => return true,
                [b'?', b'<', b'=' | b'!', ..] => {}
                [b'?', b'<', ..] if !names.insert(pattern[index..].split('>').next()) => {
                    return true;
                }
                _ => {}
            },
            _ => {}
        }
    }
    false
}
