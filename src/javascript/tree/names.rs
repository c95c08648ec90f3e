//! Interned strings: identifiers, property keys and string literals. Equal strings are one [`Name`].
//!
//! A JavaScript string may have a lone surrogate, which a Rust string cannot. As in oxc, that is
//! stored as U+FFFD and four hex digits; so is U+FFFD itself.

use std::borrow::Cow;
use std::hash::Hasher;
use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::bytecode::Text;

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
    COMPUTED "<computed>"
    CONSTRUCTOR "constructor"
    DEFAULT "default"
    DONE "done"
    LENGTH "length"
    NEXT "next"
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
    // From here on, they are restricted.
    ARGUMENTS "arguments"
    EVAL "eval"
    PROTO "__proto__"
}

/// Words that can be identifiers, but not everywhere. They are numbered after the known names.
pub const RESERVED: [&str; 10] = [
    "await",
    "implements",
    "interface",
    "let",
    "package",
    "private",
    "protected",
    "public",
    "static",
    "yield",
];

impl Name {
    /// Whether there are places where writing it is an early error.
    #[inline(always)]
    pub fn is_restricted(self) -> bool {
        (Self::ARGUMENTS.index()..KNOWN.len() + RESERVED.len()).contains(&self.index())
    }

    /// Names are numbered from 0, up to [`Names::len`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Names {
    text: String,
    places: Vec<Place>,
    table: HashTable<Entry>,
    /// A copy of the text, which the strings of every constant pool are parts of.
    shared: OnceLock<Text>,
}

/// Where a name is in the text, and what would otherwise take a look there.
struct Place {
    bytes: Range<u32>,
    begins_with_digit: bool,
    has_escape: bool,
}

/// It has what a search and a resize need, which would otherwise miss the cache.
struct Entry {
    name: Name,
    hash: u32,
    start: u32,
    end: u32,
}

impl Default for Names {
    fn default() -> Self {
        let (text, table) = (String::new(), HashTable::with_capacity(4 * KNOWN.len()));
        let mut names = Self { text, places: Vec::new(), table, shared: OnceLock::new() };
        for text in KNOWN.iter().chain(&RESERVED) {
            names.intern(text);
        }
        names
    }
}

impl Names {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// With U+FFFD for each lone surrogate.
    pub fn text(&self, name: Name) -> Cow<'_, str> {
        match self.places[name.index()].has_escape {
            true => String::from_utf16_lossy(&self.units(name)).into(),
            false => self.stored(name).into(),
        }
    }

    /// For the bytecode, once no more names are added.
    pub fn shared(&self, name: Name) -> Text {
        let Place { bytes, has_escape: false, .. } = &self.places[name.index()] else {
            return Text::from_units(&self.units(name));
        };
        self.shared.get_or_init(|| self.text.as_str().into()).part(bytes.clone())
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
        if !self.places[name.index()].begins_with_digit {
            return None;
        }
        let text = self.stored(name);
        let canonical = text == "0" || !text.starts_with('0');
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
        let Range { start, end } = self.places[name.index()].bytes;
        &self.text[start as usize..end as usize]
    }

    /// An identifier is its own stored form.
    pub fn intern_stored(&mut self, stored: &str) -> Name {
        let mut hasher = FxHasher::default();
        hasher.write(stored.as_bytes());
        let (hash, all) = (hasher.finish() as u32, self.text.as_bytes());
        let is_same = |it: &Entry| {
            it.hash == hash && all[it.start as usize..it.end as usize] == *stored.as_bytes()
        };
        match self.table.find(spread(hash), is_same) {
            Some(entry) => entry.name,
            None => self.add(stored, hash),
        }
    }

    #[inline(never)]
    fn add(&mut self, stored: &str, hash: u32) -> Name {
        let (name, start) = (Name(self.len() as u32), self.text.len() as u32);
        self.text.push_str(stored);
        let end = self.text.len() as u32;
        self.places.push(Place {
            bytes: start..end,
            begins_with_digit: stored.starts_with(|first: char| first.is_ascii_digit()),
            has_escape: !stored.is_ascii() && stored.contains(ESCAPE),
        });
        let entry = Entry { name, hash, start, end };
        self.table.insert_unique(spread(hash), entry, |it| spread(it.hash));
        name
    }
}

/// The table takes bits from both ends.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
