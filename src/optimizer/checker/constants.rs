//! When two constants count as the same, and what a listing leaves unknown about them.

use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashSet;

use crate::bytecode::{ClassMemberKind, Constant, ConstantId, Function};

/// Gives each constant of one function a text that is equal where the other function's is the same.
pub struct Keys<'a> {
    own: &'a Function,
    other: &'a Function,
    /// If only this side is from source: what the listing shows, in whole or in part.
    shown: FxHashSet<String>,
}

impl<'a> Keys<'a> {
    pub fn new(own: &'a Function, other: &'a Function) -> Self {
        let mut shown = FxHashSet::default();
        if own.facts.is_some() && other.facts.is_none() {
            let listing = Self::new(other, own);
            shown.extend(other.constants.keys().map(|id| listing.of(id)));
        }
        Self { own, other, shown }
    }

    pub fn of(&self, id: ConstantId) -> String {
        let Some(constant) = self.own.constants.get(&id) else { return format!("[{}]", id.raw()) };
        match (self.own.facts.is_some(), self.other.facts.is_some()) {
            (true, true) => Whole(constant).to_string(),
            (false, true) if is_partly_shown(self.own, id) => outline(constant),
            (false, _) => constant.to_string(),
            (true, false) => {
                let forms = [constant.to_string(), constant.printed(self.other.version)];
                let shown = forms.into_iter().find(|form| self.shown.contains(form));
                shown.unwrap_or_else(|| outline(constant))
            }
        }
    }
}

/// Whether a listing gives a number rounded, or a string cut short.
pub fn is_partly_shown(function: &Function, id: ConstantId) -> bool {
    match function.constants.get(&id) {
        Some(Constant::Described(text)) => text.starts_with("<String["),
        _ => function.constants.is_rounded(id),
    }
}

/// What every listing shows of a number or a string: six digits, or the length.
fn outline(constant: &Constant) -> String {
    let text = constant.to_string();
    match constant {
        Constant::Number(value) => format!("about {value:.5e}"),
        _ if text.starts_with("<String[") => text.split(':').next().unwrap_or(&text).to_owned(),
        _ => text,
    }
}

/// All that a compiled constant holds, written much as in JavaScript. It leaves out what a function
/// does and what a scope's variables are called, which only the whole script can judge.
struct Whole<'a>(&'a Constant);

impl Display for Whole<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Constant::Number(value) => write!(f, "{value:?}"),
            Constant::BigInt(digits) => write!(f, "{digits}n"),
            Constant::String(text) | Constant::FoldedString(text) => {
                let folded = if self.0.is_internalized() { "" } else { "folded " };
                write!(f, "{folded}{}", Quoted(&text.units()))
            }
            Constant::Array(array) => {
                list(f, "[]", &array.elements, |f, element| Whole(element).fmt(f))
            }
            Constant::Object(object) => {
                f.write_str(if object.has_null_prototype { "with no prototype " } else { "" })?;
                list(f, "{}", &object.properties, |f, (key, value)| {
                    write!(f, "{}: {}", Whole(key), Whole(value))
                })
            }
            Constant::Class(members) => list(f, "{}", members, |f, member| {
                f.write_str(if member.is_static { "static " } else { "" })?;
                f.write_str(match member.kind {
                    ClassMemberKind::Method => "method ",
                    ClassMemberKind::Getter => "get ",
                    ClassMemberKind::Setter => "set ",
                    ClassMemberKind::Field => "field ",
                })?;
                member.key.as_ref().map_or(Ok(()), |key| Whole(key).fmt(f))
            }),
            // The cooked strings follow from the raw ones.
            Constant::Template(strings) => {
                list(f, "``", strings, |f, string| Quoted(&string.raw.units()).fmt(f))
            }
            Constant::Declarations(rows) => list(f, "()", rows, |f, row| {
                let keyword = if row.function.is_some() { "function" } else { "var" };
                match row.cell {
                    Some(cell) => write!(f, "{keyword} in cell {cell}"),
                    None => write!(f, "{keyword} {}", row.name),
                }
            }),
            Constant::Scope(scope) => {
                let open = if scope.can_be_extended { " open to eval" } else { "" };
                write!(f, "{} of {}{open} ", scope.kind, scope.length)?;
                list(f, "()", &scope.slots, |f, slot| {
                    write!(f, "{}: {:?}", slot.index, slot.binding)?;
                    slot.parameter.map_or(Ok(()), |index| write!(f, " a{index}"))
                })
            }
            Constant::Function { .. } => f.write_str("a function"),
            other => other.fmt(f),
        }
    }
}

/// No two strings are written alike, whatever quotes, backslashes and lone surrogates they hold.
struct Quoted<'a>(&'a [u16]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("\"")?;
        char::decode_utf16(self.0.iter().copied()).try_for_each(|decoded| match decoded {
            Ok(character) => character.escape_debug().fmt(f),
            Err(lone) => write!(f, "\\u{:04x}", lone.unpaired_surrogate()),
        })?;
        f.write_str("\"")
    }
}

fn list<T>(
    f: &mut Formatter,
    brackets: &str,
    items: &[T],
    write: impl Fn(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    f.write_str(&brackets[..1])?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { ", " })?;
        write(f, item)?;
    }
    f.write_str(&brackets[1..])
}
