//! What V8's parser and scope analysis do differently from one release to the next.

use crate::bytecode::Version;

#[derive(Clone, Copy)]
pub struct ParserDialect {
    pub using: bool,
    /// `import source x from "y"` and `import.source(…)`.
    pub source_imports: bool,
    /// `assert { … }` is a spelling of `with { … }`.
    pub import_assertions: bool,
    /// `new import("a").b`
    pub new_on_import: bool,
    /// `(?i:…)`, and one group name in two alternatives.
    pub regexp_modifiers: bool,

    pub folds_strings: bool,
    /// `x + "a" + "b"` is `x + "ab"`.
    pub folds_trailing_strings: bool,
    /// A namespace import has no cell even if it is exported, and they are made in order of name.
    pub reexports_namespaces: bool,
    pub conditional_chains: bool,
    /// The parser, not the generator, puts an async body in a `try`.
    pub wraps_async_bodies: bool,
    /// A default derived constructor forwards its arguments, where it once spread a rest parameter.
    pub forwards_arguments: bool,

    /// The parser, not the generator, makes a derived constructor return `this` for `undefined`.
    pub returns_this: bool,
    /// A parameter counts as used even if nothing names it, so a function of its name is made.
    pub uses_every_parameter: bool,
    /// In `for (await using …;;)`, each iteration's copy is not disposed of again.
    pub copies_await_using_as_const: bool,
    /// A module's body stores its completion value, as a script's does.
    pub module_has_result: bool,
    /// A script's context has an extension slot.
    pub script_context_extension: bool,
    pub initializer_positions: InitializerPositions,
    /// A class's initializer is named as its class is, and not `<instance_members_initializer>`.
    pub initializers_have_class_name: bool,
}

/// Where the functions that initialize a class's fields begin and end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InitializerPositions {
    /// The static one begins at its last field. The other has the class's positions.
    LastStaticField,
    ClassBody,
    /// From the first of its members to the last.
    Members,
}

impl ParserDialect {
    pub fn of(version: Version) -> Self {
        use Version::*;
        Self {
            using: version >= V13_6,
            source_imports: version >= V13_6,
            import_assertions: version <= V11_3,
            new_on_import: version >= V13_6,
            regexp_modifiers: version >= V13_6,

            folds_strings: version >= V13_6,
            folds_trailing_strings: version >= V14_6,
            reexports_namespaces: version >= V14_6,
            conditional_chains: version >= V12_4,
            wraps_async_bodies: version <= V12_4,
            forwards_arguments: version >= V12_4,

            returns_this: version <= V11_3,
            uses_every_parameter: version <= V13_6,
            copies_await_using_as_const: version >= V14_6,
            module_has_result: version <= V12_4,
            script_context_extension: matches!(version, V12_4 | V13_6),
            initializer_positions: match version {
                V11_3 => InitializerPositions::LastStaticField,
                V12_4 => InitializerPositions::ClassBody,
                _ => InitializerPositions::Members,
            },
            initializers_have_class_name: version >= V12_4,
        }
    }
}
