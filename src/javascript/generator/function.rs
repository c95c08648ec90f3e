//! A function from its entry to its last return.
//!
//! The prologue resumes a suspended generator, makes the context, and fills the variables that no
//! statement initializes. Then each kind of function wraps its statements in its own way.

use super::control::{Exit, Outlook, Region};
use super::scopes::CONTEXT_HEADER;
use super::*;
use crate::bytecode::Declared;

/// A context with more slots does not fit in V8's young generation, and the runtime makes it.
const MOST_SLOTS_OF_FAST_CONTEXT: u32 = 16_379;

impl<'a> Generator<'a> {
    pub fn whole_function(&mut self) {
        let scope = self.function.scope;
        self.announce_scope(scope);
        self.freeing(|this| {
            this.reserve_incoming_register();
            this.code.expression_position(this.function.start);
            if this.function.suspend_count > 0 {
                let mut resumes = this.code.jump_table(0, this.function.suspend_count);
                this.code.switch_on_generator(this.incoming(), &mut resumes);
                this.resumes = Some(resumes);
            }
            this.make_function_context();
            this.initialize_hidden_variables();
            let statements = this.prepare_body();
            this.body(statements);
        });
        if let Some(resumes) = self.resumes.filter(|_| self.dialect.trims_resume_table) {
            self.code.trim(resumes, self.suspend_count as u32);
        }
        self.report(Step::LeaveScope(scope));
    }

    /// The register in which a caller passes `new.target`, or a resumed generator its object.
    pub fn incoming(&self) -> Register {
        self.facts.new_target.expect("the function is resumable or uses new.target")
    }

    fn reserve_incoming_register(&mut self) {
        let is_resumable = self.function.kind.is_resumable();
        let holder = if is_resumable { self.frame.generator_object } else { self.frame.new_target };
        self.facts.new_target = holder.map(|variable| match self.tree[variable].location {
            Location::Local(index) => Register::local(index),
            _ => self.code.temporary(),
        });
    }

    /// V8 makes the context of a script or a module before it runs the top level.
    fn make_function_context(&mut self) {
        let id = self.function.scope;
        let scope = &self.tree[id];
        if !scope.needs_context() {
            return;
        }
        if scope.kind != ScopeKind::Function {
            self.facts.incoming_scope = Some(self.scope_info(id));
            return;
        }
        let (info, slots) = (self.scope_constant(id), scope.context_slots - CONTEXT_HEADER);
        if slots > MOST_SLOTS_OF_FAST_CONTEXT {
            self.freeing(|this| {
                let argument = this.code.temporary();
                emit!(this, LdaConstant, info);
                this.store(argument);
                this.runtime1("NewFunctionContext", argument);
            });
        } else if self.has_cells(id) {
            emit!(self, CreateFunctionContextWithCells, info, slots);
        } else {
            emit!(self, CreateFunctionContext, info, slots);
        }
        let outer = self.code.temporary();
        self.push_context(id, outer);

        let frame = self.frame;
        let parameters = frame.parameters.iter().copied().zip(1..);
        for (variable, index) in frame.receiver.map(|this| (this, 0)).into_iter().chain(parameters)
        {
            if let Location::Context(_) = self.tree[variable].location {
                self.load(Register::parameter(index));
                self.store_context_slot(variable);
            }
        }
    }

    fn initialize_hidden_variables(&mut self) {
        let (frame, kind) = (self.frame, self.function.kind);
        if let Some(arguments) = frame.arguments {
            if self.tree.has_mapped_arguments(self.id) {
                emit!(self, CreateMappedArguments);
            } else {
                emit!(self, CreateUnmappedArguments);
            }
            self.overwrite(arguments);
        }
        if let Some(rest) = frame.rest {
            emit!(self, CreateRestParameter);
            self.overwrite(rest);
        }
        for variable in [frame.function_name, frame.this_function].into_iter().flatten() {
            self.load(Register::CLOSURE);
            self.initialize(variable);
        }
        if let Some(variable) = frame.new_target.filter(|_| !kind.is_resumable())
            && self.tree[variable].register().is_none()
        {
            self.load(self.incoming());
            self.initialize(variable);
        }
    }

    /// Gives the statements that are left. An error in a generator's parameters is thrown at the
    /// caller, so they are bound outside the `try` that an async one has around its body.
    fn prepare_body(&mut self) -> &'a [StmtId] {
        let is_late = self.dialect.makes_generator_object_late;
        if !is_late {
            self.make_generator_object();
        }
        self.declare_at_entry();
        if self.function.kind.is_async_generator() && self.dialect.wraps_async_body {
            self.prediction = Outlook::AsyncAwait;
        }
        let mut statements = &self.tree[self.function.body];
        if let [first, rest @ ..] = statements
            && let StmtKind::Block(block) = self.tree[*first].kind
            && block.role == BlockRole::Parameters
            && self.function.kind.is_generator
        {
            self.block_contents(*first, block);
            statements = rest;
        }
        if is_late {
            self.make_generator_object();
        }
        statements
    }

    fn make_generator_object(&mut self) {
        let kind = self.function.kind;
        let Some(variable) = self.frame.generator_object else { return };
        self.freeing(|this| {
            let (arguments, [closure, receiver]) = this.list();
            this.copy(Register::CLOSURE, closure);
            this.copy(Register::RECEIVER, receiver);
            if kind.is_async && !kind.is_generator {
                this.runtime("_AsyncFunctionEnter", arguments);
            } else {
                this.runtime("_CreateJSGeneratorObject", arguments);
            }
            this.store(this.incoming());
            if this.tree[variable].register().is_none() {
                this.initialize(variable);
            }
        });
    }

    fn declare_at_entry(&mut self) {
        match self.function.kind.role {
            FunctionRole::Script => self.declare_outside_frame("DeclareGlobals"),
            FunctionRole::Module => {
                self.declare_outside_frame("DeclareModuleExports");
                self.freeing(|this| {
                    let request = this.code.temporary();
                    for &(variable, index) in &this.tree.namespace_imports {
                        this.store_smi(index as i32, request);
                        this.runtime1("GetModuleNamespace", request);
                        this.initialize(variable);
                    }
                });
            }
            _ => self.declare_all(self.function.scope),
        }
    }

    /// A script's `var`s and functions, and a module's exports, are declared by one runtime call.
    fn declare_outside_frame(&mut self, runtime: &str) {
        let (tree, is_module) = (self.tree, self.function.kind.role == FunctionRole::Module);
        let mut list = Vec::new();
        for &declaration in &tree[self.function.scope].declarations {
            let (variable, function) = (&tree[declaration.variable], declaration.function);
            let declared = |cell| Declared { name: tree.text(variable.name), function, cell };
            match variable.location {
                _ if !variable.is_used => {}
                Location::Unallocated => list.push(declared(None)),
                Location::Module(cell) => {
                    let has_first_value = function.is_some() || variable.binding_needs_init();
                    list.extend((cell > 0 && has_first_value).then(|| declared(Some(cell))));
                }
                _ if is_module => self.declare(declaration),
                _ => {}
            }
        }
        if list.is_empty() {
            return;
        }
        self.freeing(|this| {
            let (arguments, [declarations, closure]) = this.list();
            emit!(this, LdaConstant, this.code.constant(Constant::Declarations(list.into())));
            this.store(declarations);
            this.copy(Register::CLOSURE, closure);
            this.runtime(runtime, arguments);
        });
    }

    fn body(&mut self, statements: &[StmtId]) {
        let FunctionKind { role, is_async, is_generator, .. } = self.function.kind;
        match role {
            FunctionRole::Constructor { derived: false, .. } => {
                self.initialize_instance(Register::CLOSURE, Register::RECEIVER);
                self.run_to_return(statements);
            }
            FunctionRole::Constructor { default: false, .. }
                if self.dialect.checks_derived_return =>
            {
                self.derived_constructor_body(statements);
            }
            _ if !(is_async && self.dialect.wraps_async_body) => self.run_to_return(statements),
            _ if is_generator => self.async_generator_body(statements),
            _ => self.async_body(statements),
        }
    }

    fn run_to_return(&mut self, statements: &[StmtId]) {
        self.disposing(self.function.scope, |this| this.statements(statements));
        if !self.code.is_dead() {
            emit!(self, LdaUndefined);
            let resolves = self.function.kind.is_async && self.dialect.wraps_async_body;
            let exit = if resolves { Exit::AsyncReturn } else { Exit::Return };
            self.exit(exit, Position::at(self.function.return_position));
        }
    }

    /// It returns `this` in place of `undefined`, and so must have called `super` by then.
    fn derived_constructor_body(&mut self, statements: &[StmtId]) {
        let end = Position::at(self.function.return_position);
        let (result, check) = (self.code.temporary(), self.code.label());
        self.within(Region::DerivedConstructor { result, check }, |this| {
            this.conditionally(|this| {
                this.disposing(this.function.scope, |this| this.statements(statements));
            });
        });
        if self.code.is_named(check) {
            let return_this = self.code.label();
            if !self.code.is_dead() {
                self.jump(Opcode::Jump, return_this);
            }
            self.code.bind(check);
            self.load(result);
            self.jump(Opcode::JumpIfUndefined, return_this);
            self.return_at(end);
            self.code.bind(return_this);
        } else if self.code.is_dead() {
            return;
        }
        self.load_this();
        self.return_at(end);
    }

    /// What the body throws rejects its promise.
    fn async_body(&mut self, statements: &[StmtId]) {
        let outer = std::mem::replace(&mut self.prediction, Outlook::AsyncAwait);
        let body = |this: &mut Self| {
            this.run_to_return(statements);
            this.prediction = outer;
        };
        self.try_catch(body, |this, _| {
            this.reject("_AsyncFunctionReject");
            this.return_at(Position::NONE);
        });
    }

    /// What the body throws rejects a request.
    fn async_generator_body(&mut self, statements: &[StmtId]) {
        let reject = |this: &mut Self, _| {
            this.freeing(|this| {
                this.reject("_AsyncGeneratorReject");
                this.exit(Exit::Return, Position::NONE);
            });
        };
        self.try_finally(
            self.prediction,
            |this| this.try_catch(|this| this.run_to_return(statements), reject),
            |this, _| {
                this.freeing(|this| {
                    let generator = this.code.temporary();
                    this.copy(this.incoming(), generator);
                    this.runtime1("_GeneratorClose", generator);
                });
            },
        );
    }

    fn reject(&mut self, intrinsic: &str) {
        let (arguments, [generator, exception]) = self.list();
        self.copy(self.incoming(), generator);
        self.store(exception);
        self.clear_pending_message();
        self.runtime(intrinsic, arguments);
    }
}
