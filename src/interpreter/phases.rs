//! A run from start to end: the file, and then each call, with promise jobs run in between.
//!
//! A call is a script of its own, so the file's bytecode is exactly what is shown. It sees a
//! script's variables as any later script would. Those of a module or a CommonJS file are made
//! visible to it as that file's top level returns.

use std::sync::Arc;

use super::code::Layout;
use super::contexts::{HEADER, Place};
use super::errors::Error;
use super::generators::NEXT;
use super::program::name_text;
use super::{
    Abrupt, Completion, Event, FunctionKey, Limit, Machine, Operation, Refusal, Unit, Value,
    cell_slot,
};
use crate::bytecode::{Binding, ConstantId, FunctionId, Register, Text};
use crate::javascript::tree::{Location, Mode};
use crate::javascript::{Script, SourceKind};

#[derive(Default)]
pub(super) struct Phases {
    next: u32,
    has_thrown: bool,
    /// The top level whose variables a call will want.
    enclosing: Option<FunctionKey>,
    import_meta: Option<Value>,
}

/// Stands for the scope of the context that holds a module's cells.
pub const MODULE_CELLS: ConstantId = ConstantId::from_raw_unchecked(u32::MAX - 2);

impl Machine {
    /// False if nothing was left to run.
    pub(super) fn advance(&mut self) -> Completion<bool> {
        let (program, unit) = (self.program.clone(), self.phases.next);
        let Some(next) = program.units.get(unit as usize).filter(|_| !self.phases.has_thrown)
        else {
            return Ok(false);
        };
        self.phases.next += 1;
        self.global = self.ask(Operation::Global, [])?;
        self.log.push(&Event::Phase);
        let first = FunctionKey { unit, id: FunctionId::new(0) };
        let outcome = match next {
            Unit::Source { script, .. } => self.run_script(first, script),
            Unit::Listing { name, .. } => self.declare_listing(first, name),
        };
        match outcome {
            Ok(result) => {
                self.settle(result, true)?;
                let is_module = self.contexts.module.is_some();
                if unit > 0 || is_module {
                    self.ask(Operation::Follow, [result])?;
                }
            }
            Err(Abrupt::Thrown) => self.settle(self.exception, false)?,
            Err(Abrupt::Halted) => return Err(Abrupt::Halted),
        }
        Ok(true)
    }

    /// The phase gave this value, or threw it. If it gave a promise, it settles again.
    pub(super) fn settle(&mut self, value: Value, is_ok: bool) -> Completion<()> {
        if is_ok && self.phases.next == 1 {
            return Ok(());
        }
        // Failing to describe it must not hide that it was thrown.
        if value.handle().is_some() && self.ask(Operation::Show, [value]) == Err(Abrupt::Halted) {
            return Err(Abrupt::Halted);
        }
        self.phases.has_thrown |= !is_ok;
        self.log.push(&if is_ok { Event::Result(value) } else { Event::Thrown(value) });
        Ok(())
    }

    pub(super) fn finish(&mut self, stack_ran_out: bool) {
        if stack_ran_out {
            self.exceed(Limit::HostStack);
        }
        self.budget.is_halted = true;
        self.log.push(&Event::Finished { bytecodes: self.budget.steps() });
        self.send();
    }

    fn declare_listing(&mut self, key: FunctionKey, name: &str) -> Completion {
        let context = self.new_context(None, 0, None, (key, None));
        let (closure, name) = (self.new_closure(key, Value::Context(context))?, self.string(name));
        self.ask(Operation::DeclareGlobal, [name, closure])
    }

    fn run_script(&mut self, key: FunctionKey, script: &Script) -> Completion {
        if script.tree.module_entries.iter().any(|entry| names_a_module(&entry.text)) {
            return Err(self.cannot(Refusal::Import.message()));
        }
        let context = self.incoming_context(key, script)?;
        let top = self.new_closure(key, context)?;
        if script.kind != SourceKind::Script && self.program.units.len() > 1 {
            let id = FunctionId::new(script.top_level().index());
            self.phases.enclosing = Some(FunctionKey { id, ..key });
        }
        let none = Value::Undefined;
        match script.kind {
            SourceKind::Script => self.call_from_host(top, self.global, none, &[]),
            SourceKind::CommonJs => {
                let body = self.call_from_host(top, self.global, none, &[])?;
                let module = self.ask(Operation::NewObject, [])?;
                let (exports, name) = (self.ask(Operation::NewObject, [])?, self.string("exports"));
                self.ask(Operation::Define, [module, name, exports])?;
                let (require, path) = (self.ask(Operation::NewRequire, [])?, Value::EMPTY_STRING);
                self.call_from_host(body, exports, none, &[exports, require, module, path, path])
            }
            // A module suspends once it has declared its functions.
            SourceKind::Module => {
                let generator = self.call_from_host(top, none, none, &[])?;
                Ok(self.resume(generator, NEXT, none)?.0)
            }
        }
    }

    /// The context that V8's runtime makes for a script or a module before it calls it.
    fn incoming_context(&mut self, key: FunctionKey, script: &Script) -> Completion {
        let shared = self.shared(key);
        let facts = self.code_of(&shared).function.facts.clone();
        let scope = facts.and_then(|facts| facts.incoming_scope.clone()).map(Arc::new);
        let length = scope.as_ref().map_or(0, |scope| scope.length);
        let context = self.new_context(None, length, scope.clone(), (key, None));
        for slot in scope.iter().flat_map(|scope| &scope.slots) {
            if slot.binding != Binding::Var {
                self.write_slot(context, slot.index, Value::Hole)?;
            }
            let place = Place { context, index: slot.index, binding: slot.binding };
            if script.kind == SourceKind::Script && self.expose(&slot.name, place) {
                let message = format!("Identifier '{}' has already been declared", slot.name);
                return Err(self.error(Error::Syntax, &message));
            }
        }
        if script.kind == SourceKind::Module {
            let cells = script.tree.variables.iter().filter_map(|it| match it.location {
                Location::Module(cell) => u32::try_from(cell).ok(),
                _ => None,
            });
            let length = cell_slot(cells.max().unwrap_or(0)) + 1;
            self.contexts.module =
                Some(self.new_context(None, length, None, (key, Some(MODULE_CELLS))));
        }
        if script.kind == SourceKind::Script {
            self.declare_this(key)?;
        }
        Ok(Value::Context(context))
    }

    /// A script loads its `this` as a global of that name, from a context of V8's own.
    fn declare_this(&mut self, key: FunctionKey) -> Completion<()> {
        let context = self.new_context(None, HEADER + 1, None, (key, None));
        self.expose(&"this".into(), Place { context, index: HEADER, binding: Binding::Const });
        self.write_slot(context, HEADER, self.global)
    }

    /// Lets later scripts see a variable. True if they saw one of that name already.
    fn expose(&mut self, name: &Text, place: Place) -> bool {
        let name = self.text(name).handle();
        name.and_then(|name| self.contexts.lexicals.insert(name, place)).is_some()
    }

    #[inline(always)]
    pub(super) fn note_return(&mut self) -> Completion<()> {
        match self.phases.enclosing {
            Some(key) if key == self.frame().code.key => self.expose_top_level(key),
            _ => Ok(()),
        }
    }

    #[cold]
    fn expose_top_level(&mut self, key: FunctionKey) -> Completion<()> {
        let (program, code) = (self.program.clone(), self.frame().code.clone());
        let Some((script, top)) = program.script(key) else { return Ok(()) };
        if code.ops[self.at as usize].opcode != crate::bytecode::Opcode::Return {
            return Ok(());
        }
        let scope = &script.tree[script.tree[top].scope];
        let innermost = self.context_in(Layout::CONTEXT)?;
        let is_own =
            |it: &_| self.contexts.scope(*it).is_some_and(|it| it.kind.starts_with(['F', 'M']));
        let own = self.contexts.chain(innermost).find(is_own).unwrap_or(innermost);
        let length = HEADER + scope.locals.len() as u32;
        let copies = self.new_context(None, length, None, (key, None));
        for (spare, &id) in (HEADER..).zip(&scope.locals) {
            let variable = &script.tree[id];
            let declared = || scope.declarations.iter().rfind(|it| it.variable == id)?.function;
            let (context, index, value) = match variable.location {
                _ if variable.mode == Mode::Temporary => continue,
                Location::Context(index) => (own, index, None),
                Location::Module(cell) => {
                    (self.contexts.module.unwrap_or(own), cell_slot(cell as u32), None)
                }
                Location::Local(index) => {
                    (copies, spare, Some(self.get(code.layout.slot(Register::local(index)))))
                }
                Location::Parameter(index) => {
                    let register = Register::parameter((index + 1) as u32);
                    (copies, spare, Some(self.get(code.layout.slot(register))))
                }
                // V8 makes no closure for a function that the file itself never uses.
                Location::Unallocated | Location::Lookup => {
                    let key =
                        declared().map(|it| FunctionKey { id: FunctionId::new(it.index()), ..key });
                    (
                        copies,
                        spare,
                        key.map(|key| self.new_closure(key, Value::Context(own))).transpose()?,
                    )
                }
            };
            value.map_or(Ok(()), |value| self.write_slot(context, index, value))?;
            let binding = if variable.mode.is_constant() { Binding::Const } else { Binding::Let };
            self.expose(&name_text(script, variable.name), Place { context, index, binding });
        }
        Ok(())
    }

    pub(super) fn import_meta(&mut self) -> Completion {
        let meta = match self.phases.import_meta {
            Some(meta) => meta,
            None => self.ask(Operation::NewObject, [Value::Boolean(true)])?,
        };
        Ok(*self.phases.import_meta.insert(meta))
    }
}

/// As in `import a from "b"` and `export * from "c"`.
fn names_a_module(entry: &str) -> bool {
    entry.starts_with("import") || entry.contains(" from \"")
}
