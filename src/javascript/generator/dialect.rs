//! What the generator does differently from one release to the next.

use crate::bytecode::Version;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub version: Version,
    /// A hole check is left out where every path has already made it.
    pub elides_hole_checks: bool,
    /// Where `break`s or `continue`s arrive, what counts as checked is what all of them had checked.
    /// Before, a labelled block's checks were all forgotten, and other jumps were ignored.
    pub merges_checks_at_jumps: bool,
    /// The first `case` that is compared counts as having run, even after a jump table.
    pub trusts_first_comparison: bool,
    /// What the chain of `delete a?.b` checks is forgotten, as that of `a?.b` is.
    pub forgets_checks_in_delete: bool,
    /// A local that holds an internalized string is compared with a literal by address.
    pub compares_strings_by_reference: bool,
    /// `!!x` is `ToBoolean`.
    pub has_to_boolean: bool,
    /// `typeof x > "u"`, as minifiers write it, is a test for `undefined`.
    pub knows_typeof_after_u: bool,
    /// And `typeof x < "u"` is the opposite.
    pub knows_typeof_before_u: bool,
    pub typeof_has_slot: bool,
    /// Comparisons keep their feedback in the bytecode, and take no slot.
    pub embeds_compare_feedback: bool,
    /// `ToName` leaves its result in the accumulator, not in a register.
    pub to_name_in_accumulator: bool,
    /// The returns of a derived constructor share one check for `undefined`. Before, the parser
    /// gave each its own.
    pub checks_derived_return: bool,
    /// The generator wraps an async body in its `try`. Before, the parser did.
    pub wraps_async_body: bool,
    /// `await` tells the debugger whether a `catch` is around it.
    pub await_predicts_catch: bool,
    /// An async generator can be resumed to rethrow what a `yield` awaited.
    pub yield_can_rethrow: bool,
    /// A `finally` saves the pending message only on the way from a throw, and tests only for the
    /// ways in that exist.
    pub lean_finally: bool,
    /// `JumpIfForInDone` and `GetEnumeratedKeyedProperty` exist.
    pub fast_for_in: bool,
    /// A debugger stops at the assignment in a for-in or for-of, not before the iterator moves.
    pub stops_at_loop_binding: bool,
    /// A direct `eval` is told its scope by an index. Before, by where that scope starts.
    pub eval_has_scope_index: bool,
    /// What `import()` passes for an ordinary import, if it has phases.
    pub evaluation_phase: Option<i32>,
    /// for-of takes its result's register, with that for `done`, before its `try`.
    pub for_of_has_pair: bool,
    /// A direct `eval` with any spread makes an array of its arguments.
    pub eval_spreads_to_array: bool,
    /// `object["a" + b]` has an addition of its own.
    pub caches_concatenated_keys: bool,
    pub merges_prototype_assignments: bool,
    /// A resumable function's object is made after its declarations, and a generator's parameters.
    pub makes_generator_object_late: bool,
    /// A list of statements that begins in dead code is skipped whole. Before, its first was visited.
    pub skips_dead_lists: bool,
    /// A generator's jump table leaves out the suspends that were in dead code.
    pub trims_resume_table: bool,
    /// Assigning to an `await using` in a register throws. Before, it did nothing.
    pub guards_await_using: bool,
    pub cells: Cells,
    pub boilerplate_counts_flags: bool,
}

/// Which context slots V8 watches, so that optimized code can assume their value or type. They
/// have bytecodes of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cells {
    None,
    /// Only stores to a script's `let`.
    ScriptLetStores,
    Script,
    ScriptAndSmallFunctions,
}

impl Dialect {
    pub fn of(version: Version) -> Self {
        use Version::*;
        let shared = version.dialect();
        Self {
            version,
            elides_hole_checks: version >= V12_4,
            merges_checks_at_jumps: version >= V14_6,
            trusts_first_comparison: version <= V12_4,
            forgets_checks_in_delete: version >= V14_6,
            compares_strings_by_reference: shared.compares_typeof_by_reference,
            has_to_boolean: version >= V12_4,
            knows_typeof_after_u: version >= V12_4,
            knows_typeof_before_u: version >= V14_6,
            typeof_has_slot: version >= V13_6,
            embeds_compare_feedback: version >= V14_6,
            to_name_in_accumulator: version >= V12_4,
            checks_derived_return: version >= V12_4,
            wraps_async_body: version >= V13_6,
            await_predicts_catch: version <= V12_4,
            yield_can_rethrow: version >= V12_4,
            lean_finally: version >= V13_6,
            fast_for_in: shared.enumerated_keyed_load,
            stops_at_loop_binding: version >= V14_6,
            eval_has_scope_index: version >= V13_6,
            evaluation_phase: match version {
                V13_6 => Some(1),
                V14_6 => Some(2),
                _ => None,
            },
            for_of_has_pair: version >= V14_6,
            eval_spreads_to_array: version >= V14_6,
            caches_concatenated_keys: version >= V14_6,
            merges_prototype_assignments: version >= V14_6,
            makes_generator_object_late: version >= V14_6,
            skips_dead_lists: version >= V14_6,
            trims_resume_table: version >= V14_6,
            guards_await_using: version >= V14_6,
            cells: match version {
                V12_4 => Cells::ScriptLetStores,
                V13_6 => Cells::Script,
                V14_6 => Cells::ScriptAndSmallFunctions,
                _ => Cells::None,
            },
            boilerplate_counts_flags: shared.boilerplate_counts_flags,
        }
    }
}
