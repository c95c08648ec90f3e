//! What V8's parser and scope analysis do differently from one release to the next.

use crate::bytecode::Version;

#[derive(Clone, Copy)]
pub struct ParserDialect {
    pub using: bool,
    /// `import source x from "y"` and `import.source(…)`.
    pub source_imports: bool,
    /// `assert { … }` is a spelling of `with { … }`.
    pub import_assertions: bool,
    /// `(?i:…)`, and one group name in two alternatives.
    pub regexp_modifiers: bool,
    pub folds_remainder: bool,
    pub folds_strings: bool,
    pub conditional_chains: bool,
    /// The parser, not the generator, puts an async body in a `try`.
    pub wraps_async_bodies: bool,
    /// A default derived constructor forwards its arguments, where it once spread a rest parameter.
    pub forwards_arguments: bool,
    /// An arrow's temporaries get their registers after its variables.
    pub arrow_temporaries_last: bool,
    /// A `var` with a parameter's name does not get its value if a function has the name too.
    pub skips_copies_to_functions: bool,
    /// A script's context has an extension slot.
    pub script_context_extension: bool,
    /// The function that initializes fields has the positions of its members, not of its class.
    pub initializers_span_members: bool,
}

impl ParserDialect {
    pub fn of(version: Version) -> Self {
        use Version::*;
        Self {
            using: version >= V13_6,
            source_imports: version >= V13_6,
            import_assertions: version <= V11_3,
            regexp_modifiers: version >= V13_6,
            folds_remainder: version >= V12_4,
            folds_strings: version >= V13_6,
            conditional_chains: version >= V12_4,
            wraps_async_bodies: version <= V12_4,
            forwards_arguments: version >= V12_4,
            arrow_temporaries_last: version >= V13_6,
            skips_copies_to_functions: version >= V13_6,
            script_context_extension: matches!(version, V12_4 | V13_6),
            initializers_span_members: version >= V13_6,
        }
    }
}
