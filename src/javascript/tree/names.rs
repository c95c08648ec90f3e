//! Interned strings: identifiers, property keys and string literals. Equal strings are one [`Name`].
//!
//! A JavaScript string may have a lone surrogate, which a Rust string cannot. As in oxc, that is
//! stored as U+FFFD and four hex digits; so is U+FFFD itself.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const ESCAPE: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

macro_rules! known_names {
    ($($constant:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant),* }

        impl Name {
            $(pub const $constant: Self = Self(Known::$constant as u32);)*
        }

        const KNOWN: &[&str] = &[$($text),*];
    };
}

known_names! {
    EMPTY ""
    ANONYMOUS "anonymous"
    ARGUMENTS "arguments"
    COMPUTED "<computed>"
    CONSTRUCTOR "constructor"
    DEFAULT "default"
    DONE "done"
    EVAL "eval"
    LENGTH "length"
    NEXT "next"
    PROTO "__proto__"
    PROTOTYPE "prototype"
    RETURN "return"
    THIS "this"
    THROW "throw"
    UNDEFINED "undefined"
    VALUE "value"
    ANONYMOUS_CLASS "."
    BRAND ".brand"
    CATCH ".catch"
    DEFAULT_EXPORT ".default"
    FOR ".for"
    GENERATOR_OBJECT ".generator_object"
    HOME_OBJECT ".home_object"
    NEW_TARGET ".new.target"
    RESULT ".result"
    STATIC_HOME_OBJECT ".static_home_object"
    SWITCH_TAG ".switch_tag"
    THIS_FUNCTION ".this_function"
}

impl Name {
    /// Names are numbered from 0, up to [`Names::len`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Names {
    text: String,
    /// Name `n` is the text from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<u32>,
    table: HashTable<Name>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self { text: String::new(), bounds: vec![0], table: HashTable::new() };
        for text in KNOWN {
            names.intern(text);
        }
        names
    }
}

impl Names {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// With U+FFFD for each lone surrogate.
    pub fn text(&self, name: Name) -> Cow<'_, str> {
        match self.stored(name) {
            text if text.contains(ESCAPE) => String::from_utf16_lossy(&self.units(name)).into(),
            text => text.into(),
        }
    }

    /// The string exactly.
    pub fn units(&self, name: Name) -> Vec<u16> {
        let mut pieces = self.stored(name).split(ESCAPE);
        let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
        for piece in pieces {
            let (digits, rest) = piece.split_at(4);
            units.push(u16::from_str_radix(digits, 16).expect("four hex digits follow an escape"));
            units.extend(rest.encode_utf16());
        }
        units
    }

    /// The array index that the string spells, if it does.
    pub fn array_index(&self, name: Name) -> Option<u32> {
        let text = self.stored(name);
        let canonical = text == "0" || matches!(text.as_bytes().first(), Some(b'1'..=b'9'));
        canonical.then(|| text.parse().ok().filter(|&index| index != u32::MAX))?
    }

    pub fn is_private(&self, name: Name) -> bool {
        self.stored(name).starts_with('#')
    }

    /// Any Rust string.
    pub fn intern(&mut self, text: &str) -> Name {
        if text.is_ascii() {
            return self.intern_stored(text);
        }
        self.intern_stored(&text.replace(ESCAPE, "\u{fffd}fffd"))
    }

    pub fn concatenate(&mut self, first: Name, second: Name) -> Name {
        if first == Name::EMPTY {
            return second;
        }
        self.intern_stored(&[self.stored(first), self.stored(second)].concat())
    }

    /// The stored form, in which strings can be joined.
    pub fn stored(&self, name: Name) -> &str {
        slice(&self.text, &self.bounds, name)
    }

    pub fn intern_stored(&mut self, stored: &str) -> Name {
        let Self { text, bounds, table } = self;
        let hash = FxBuildHasher.hash_one(stored);
        if let Some(&name) = table.find(hash, |&name| slice(text, bounds, name) == stored) {
            return name;
        }
        let name = Name(bounds.len() as u32 - 1);
        text.push_str(stored);
        bounds.push(text.len() as u32);
        table.insert_unique(hash, name, |&name| FxBuildHasher.hash_one(slice(text, bounds, name)));
        name
    }
}

fn slice<'a>(text: &'a str, bounds: &[u32], name: Name) -> &'a str {
    &text[bounds[name.index()] as usize..bounds[name.index() + 1] as usize]
}
