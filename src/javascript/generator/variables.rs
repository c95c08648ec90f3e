//! Loads and stores of variables, wherever they live.
//!
//! A `let`, `const` or `class` holds *the hole* until it is initialized, and a use that might come
//! too early checks for that. The generator remembers which variables every path to the current
//! place has checked or initialized, and does not check those again.

use super::dialect::Cells;
use super::feedback::Subject;
use super::*;
use crate::emit::Tag;

/// One bit for each of the first variables to be checked. Any later one is checked every time.
pub type Checked = u64;
const MOST_REMEMBERED: usize = 63;

#[derive(Default)]
pub struct HoleChecks {
    variables: Vec<VariableId>,
    pub checked: Checked,
}

impl HoleChecks {
    fn bit(&self, variable: VariableId) -> Option<usize> {
        self.variables.iter().position(|&known| known == variable)
    }

    fn covers(&self, variable: VariableId) -> bool {
        self.bit(variable).is_some_and(|bit| self.checked >> bit & 1 == 1)
    }

    fn remember(&mut self, variable: VariableId) {
        let bit = self.bit(variable).unwrap_or(self.variables.len());
        if bit < MOST_REMEMBERED {
            self.variables.resize(self.variables.len().max(bit + 1), variable);
            self.checked |= 1 << bit;
        }
    }
}

impl Generator<'_> {
    /// For code that may not run, or not to its end: what it checks is forgotten after it. Gives
    /// what was checked at its end, for the caller to intersect with the other paths'.
    #[inline(always)]
    pub fn conditionally(&mut self, body: impl FnOnce(&mut Self)) -> Checked {
        let before = self.hole_checks.checked;
        body(self);
        std::mem::replace(&mut self.hole_checks.checked, before)
    }

    /// For a variable that is known to be initialized.
    pub fn load_variable(&mut self, variable: VariableId) {
        self.read(self.tree.unchecked(variable), false);
    }

    pub fn load_this(&mut self) {
        let owner = self.tree[self.tree.receiver_scope(self.function.scope)].function;
        let hole_check = self.tree[owner].kind.is_derived_constructor();
        self.read(Reference { hole_check, ..self.tree.unchecked(self.this_variable()) }, false);
    }

    pub fn this_variable(&self) -> VariableId {
        let owner = self.tree[self.tree.receiver_scope(self.function.scope)].function;
        self.tree.frame(owner).receiver.expect("only an arrow has no receiver")
    }

    /// Inside `typeof`, a name that does not exist is no error.
    pub fn read(&mut self, reference: Reference, inside_typeof: bool) {
        let id = reference.variable;
        let variable = &self.tree[id];
        match variable.location {
            Location::Unallocated if variable.name == Name::UNDEFINED => emit!(self, LdaUndefined),
            Location::Unallocated => {
                let kind = SlotKind::LoadGlobal { inside_typeof };
                let slot = self.feedback.shared(kind, Subject::Global(id));
                if inside_typeof {
                    emit!(self, LdaGlobalInsideTypeof, self.string(variable.name), slot);
                } else {
                    emit!(self, LdaGlobal, self.string(variable.name), slot);
                }
            }
            Location::Lookup => self.look_up(reference, inside_typeof),
            Location::Context(_) if !variable.maybe_assigned => {
                let tag = Tag(id.raw());
                if self.code.accumulator_holds(tag) {
                    return self.report(Step::SkippedLoad(id));
                }
                self.load_context_slot(id, true);
                self.check_hole(id, reference.hole_check);
                self.code.tag(Register::ACCUMULATOR, tag);
            }
            _ => {
                self.load_mutable(id);
                self.check_hole(id, reference.hole_check);
            }
        }
    }

    /// Where `eval` or `with` may have put another variable of the same name in the way.
    fn look_up(&mut self, reference: Reference, inside_typeof: bool) {
        use Opcode::*;
        let (tree, variable) = (self.tree, &self.tree[reference.variable]);
        let name = self.string(variable.name).into();
        let pick = |plain, in_typeof| if inside_typeof { in_typeof } else { plain };
        match (variable.mode, variable.shadowed) {
            (Mode::DynamicLocal, Some(shadowed)) => {
                let Variable { scope, location, .. } = tree[shadowed];
                let opcode = if self.has_cells(scope) {
                    pick(LdaLookupScriptContextSlot, LdaLookupScriptContextSlotInsideTypeof)
                } else {
                    pick(LdaLookupContextSlot, LdaLookupContextSlotInsideTypeof)
                };
                let slot = match location {
                    Location::Context(slot) => slot as i32,
                    Location::Module(cell) => cell,
                    _ => -1,
                };
                self.access(
                    shadowed,
                    opcode,
                    &mut [name, slot.into(), self.depth_of(scope).into()],
                );
                self.check_hole(shadowed, reference.hole_check);
            }
            (Mode::DynamicGlobal, _) => {
                // Only the contexts out to the last that `eval` can extend need to be searched.
                let scopes = tree.scope_chain(self.scope).map(|scope| &tree[scope]);
                let contexts = scopes.filter(|scope| scope.needs_context()).zip(1..);
                let extended = contexts.filter(|(scope, _)| scope.eval_can_extend);
                let depth: u32 = extended.last().map_or(0, |(_, depth)| depth);
                let slot = self.slot(SlotKind::LoadGlobal { inside_typeof });
                let opcode = pick(LdaLookupGlobalSlot, LdaLookupGlobalSlotInsideTypeof);
                self.code.emit(opcode, &mut [name, slot.into(), depth.into()]);
            }
            _ => self.code.emit(pick(LdaLookupSlot, LdaLookupSlotInsideTypeof), &mut [name]),
        }
    }

    /// Gives a variable the accumulator as its first value.
    pub fn initialize(&mut self, variable: VariableId) {
        self.write(self.tree.unchecked(variable), AssignOp::Init, false);
    }

    pub fn overwrite(&mut self, variable: VariableId) {
        self.write(self.tree.unchecked(variable), AssignOp::Assign, false);
    }

    /// With `keep`, the accumulator still holds the value afterwards.
    pub fn write(&mut self, reference: Reference, op: AssignOp, keep: bool) {
        let variable = &self.tree[reference.variable];
        let is_strict = self.is_strict();
        self.freeing(|this| match variable.location {
            Location::Unallocated => this.keeping(keep, |this| {
                let kind = SlotKind::StoreGlobal { is_strict };
                let slot = this.feedback.shared(kind, Subject::Global(reference.variable));
                emit!(this, StaGlobal, this.string(variable.name), slot);
            }),
            Location::Lookup => {
                let hoists = matches!(op, AssignOp::Hoist { .. });
                let flags = u32::from(is_strict) | u32::from(hoists) << 1;
                emit!(this, StaLookupSlot, this.string(variable.name), flags);
            }
            _ => {
                let is_first = matches!(op, AssignOp::Init | AssignOp::Hoist { init: true });
                this.write_declared(reference, is_first);
            }
        });
    }

    fn write_declared(&mut self, reference: Reference, is_first: bool) {
        let id = reference.variable;
        let variable = &self.tree[id];
        let is_refused = variable.mode.is_constant() && !is_first;
        let in_module = matches!(variable.location, Location::Module(_));
        if is_refused && in_module {
            return self.runtime0("ThrowConstAssignError");
        }
        // `super()` binds `this`, and may do so only once.
        let binds_this = variable.kind == VariableKind::This && is_first;
        if binds_this || self.must_check(id, reference.hole_check) {
            let value = self.park();
            self.load_mutable(id);
            if binds_this {
                emit!(self, ThrowSuperAlreadyCalledIfNotHole);
            } else {
                self.check_hole(id, true);
            }
            self.load(value);
        }
        if is_refused {
            return self.refuse_assignment(variable);
        }
        if is_first && !in_module {
            if variable.is_hole_checked_in_own_function {
                self.remember_check(id);
            }
            self.add_disposable(variable.mode);
        }
        match (variable.register(), variable.location) {
            (Some(register), _) => self.store(register),
            (_, Location::Module(cell)) => {
                let depth = self.depth_of(variable.scope);
                self.access(id, Opcode::StaModuleVariable, &mut [cell.into(), depth.into()]);
            }
            _ => self.store_context_slot(id),
        }
    }

    fn refuse_assignment(&mut self, variable: &Variable) {
        match (variable.mode, variable.register()) {
            _ if variable.kind == VariableKind::SloppyFunctionName && !self.is_strict() => {}
            (Mode::Using, Some(_)) => self.runtime0("ThrowUsingAssignError"),
            (Mode::AwaitUsing, Some(_)) if self.dialect.guards_await_using => {
                self.runtime0("ThrowAwaitUsingAssignError");
            }
            (Mode::AwaitUsing, Some(_)) => {}
            _ => self.runtime0("ThrowConstAssignError"),
        }
    }

    fn load_mutable(&mut self, id: VariableId) {
        let variable = &self.tree[id];
        match (variable.register(), variable.location) {
            (Some(register), _) => self.load(register),
            (_, Location::Module(cell)) => {
                let depth = self.depth_of(variable.scope);
                self.access(id, Opcode::LdaModuleVariable, &mut [cell.into(), depth.into()]);
            }
            _ => self.load_context_slot(id, false),
        }
    }

    fn load_context_slot(&mut self, id: VariableId, is_immutable: bool) {
        use Opcode::*;
        let opcodes = if is_immutable {
            [LdaImmutableCurrentContextSlot, LdaImmutableContextSlot]
        } else if self.has_cells(self.tree[id].scope) {
            [LdaCurrentScriptContextSlot, LdaScriptContextSlot]
        } else {
            [LdaCurrentContextSlot, LdaContextSlot]
        };
        self.access_context_slot(id, opcodes);
    }

    pub fn store_context_slot(&mut self, id: VariableId) {
        use Opcode::*;
        let variable = &self.tree[id];
        let is_cell = match self.dialect.cells {
            Cells::ScriptLetStores => {
                variable.mode == Mode::Let && self.tree[variable.scope].kind == ScopeKind::Script
            }
            Cells::ScriptAndSmallFunctions => {
                variable.maybe_assigned && self.has_cells(variable.scope)
            }
            _ => self.has_cells(variable.scope),
        };
        if is_cell {
            self.access_context_slot(id, [StaCurrentScriptContextSlot, StaScriptContextSlot]);
        } else {
            self.access_context_slot(id, [StaCurrentContextSlot, StaContextSlot]);
        }
    }

    fn access_context_slot(&mut self, id: VariableId, [current, any]: [Opcode; 2]) {
        let Variable { scope, location: Location::Context(slot), .. } = self.tree[id] else {
            unreachable!("the variable is in a context")
        };
        match self.reach(scope) {
            (Register::CONTEXT, 0) => self.access(id, current, &mut [slot.into()]),
            (context, depth) => {
                self.access(id, any, &mut [context.into(), slot.into(), depth.into()])
            }
        }
    }

    /// Emits an instruction that says which variable it is about.
    fn access(&mut self, id: VariableId, opcode: Opcode, operands: &mut [bytecode::Operand]) {
        self.code.origin().variable = self.list_variable(id);
        self.code.emit(opcode, operands);
        self.code.origin().variable = None;
    }

    fn must_check(&self, id: VariableId, may_be_hole: bool) -> bool {
        let is_known = may_be_hole && self.hole_checks.covers(id);
        if is_known {
            self.report(Step::SkippedHoleCheck(id));
        }
        may_be_hole && !is_known
    }

    /// The accumulator holds the variable's value.
    fn check_hole(&mut self, id: VariableId, may_be_hole: bool) {
        if !self.must_check(id, may_be_hole) {
            return;
        }
        match &self.tree[id] {
            Variable { kind: VariableKind::This, .. } => emit!(self, ThrowSuperNotCalledIfHole),
            variable => emit!(self, ThrowReferenceErrorIfHole, self.string(variable.name)),
        }
        self.remember_check(id);
    }

    fn remember_check(&mut self, id: VariableId) {
        if self.dialect.elides_hole_checks {
            self.hole_checks.remember(id);
        }
    }
}

impl Tree {
    fn unchecked(&self, variable: VariableId) -> Reference {
        Reference { name: self[variable].name, variable, hole_check: false }
    }
}
