//! `yield` and `await`.
//!
//! `SuspendGenerator` copies the live registers into the generator object, and returns. To resume,
//! V8 calls the function again, and its first bytecode jumps to the matching `ResumeGenerator`.
//! The *resume mode* then says whether to go on, return or throw.

use super::control::{Exit, Outlook};
use super::iteration::Iterator;
use super::*;

const NEXT: i32 = 0;
const RETURN: i32 = 1;
const THROW: i32 = 2;

impl Generator<'_> {
    /// Hands out the accumulator, and leaves in it what the generator is resumed with.
    fn suspend(&mut self, position: Position) {
        // Binding a case of the jump table would bring dead code back to life.
        if self.code.is_dead() {
            return;
        }
        let (generator, live) = (self.incoming(), self.code.live_registers());
        self.blame(position);
        emit!(self, SuspendGenerator, generator, live, self.suspend_count);
        self.code.bind_case(self.resumes.expect("the function suspends"), self.suspend_count);
        emit!(self, ResumeGenerator, generator, live);
        self.suspend_count += 1;
    }

    fn load_resume_mode(&mut self) {
        self.runtime1("_GeneratorGetResumeMode", self.incoming());
    }

    /// Of the accumulator. A rejection resumes the function to throw.
    pub fn await_value(&mut self, position: Position) {
        let outlook = self.dialect.await_predicts_catch.then(|| self.will_be_caught());
        let intrinsic = match (self.function.kind.is_async_generator(), outlook) {
            (false, None) => "_AsyncFunctionAwait",
            (false, Some(true)) => "_AsyncFunctionAwaitCaught",
            (false, Some(false)) => "_AsyncFunctionAwaitUncaught",
            (true, None) => "_AsyncGeneratorAwait",
            (true, Some(true)) => "_AsyncGeneratorAwaitCaught",
            (true, Some(false)) => "_AsyncGeneratorAwaitUncaught",
        };
        self.freeing(|this| this.runtime_with_value(intrinsic, this.incoming()));
        self.suspend(position);

        let (_, [input, mode]) = self.list();
        self.store(input);
        self.load_resume_mode();
        self.store(mode);
        self.test_smi(mode, NEXT);
        let fulfilled = self.jump_ahead(Opcode::JumpIfTrue);
        self.load(input);
        emit!(self, ReThrow);
        self.code.bind(fulfilled);
        self.load(input);
    }

    fn will_be_caught(&self) -> bool {
        self.prediction != Outlook::AsyncAwait
    }

    pub fn yield_expression(&mut self, value: ExprId, position: Position) {
        let is_async = self.function.kind.is_async_generator();
        self.blame(position);
        self.value(value);
        // The first yield is the parser's, and hands out the generator itself.
        if self.suspend_count > 0 {
            self.freeing(|this| this.wrap_yielded(is_async));
        }
        self.suspend(position);

        let input = self.park();
        self.load_resume_mode();
        let can_rethrow = is_async && self.dialect.yield_can_rethrow;
        let mut modes = self.code.jump_table(NEXT, if can_rethrow { 3 } else { 2 });
        self.code.switch(&mut modes);
        if can_rethrow {
            self.blame(position);
            self.load(input);
            emit!(self, ReThrow);
            self.code.bind_case(modes, THROW);
        }
        self.blame(position);
        self.load(input);
        emit!(self, Throw);

        self.code.bind_case(modes, RETURN);
        self.load(input);
        self.return_from_generator();

        self.code.bind_case(modes, NEXT);
        self.load(input);
    }

    fn wrap_yielded(&mut self, is_async: bool) {
        const AWAIT_AND_YIELD: &str = "_AsyncGeneratorYieldWithAwait";
        if !is_async {
            let (arguments, [value, done]) = self.list();
            self.store(value);
            self.store_boolean(false, done);
            self.runtime("_CreateIterResultObject", arguments);
        } else if self.dialect.await_predicts_catch {
            self.runtime_with_flag(AWAIT_AND_YIELD, self.will_be_caught());
        } else {
            self.runtime_with_value(AWAIT_AND_YIELD, self.incoming());
        }
    }

    /// With the generator, the accumulator and a boolean as its arguments.
    fn runtime_with_flag(&mut self, intrinsic: &str, flag: bool) {
        let (arguments, [generator, value, last]) = self.list();
        self.copy(self.incoming(), generator);
        self.store(value);
        self.store_boolean(flag, last);
        self.runtime(intrinsic, arguments);
    }

    fn return_from_generator(&mut self) {
        let is_async = self.function.kind.is_async_generator();
        self.exit(if is_async { Exit::AsyncReturn } else { Exit::Return }, Position::NONE);
    }

    pub fn resolve_and_return(&mut self, position: Position) {
        self.freeing(|this| {
            if this.function.kind.is_async_generator() {
                this.runtime_with_flag("_AsyncGeneratorResolve", true);
            } else {
                this.runtime_with_value("_AsyncFunctionResolve", this.incoming());
            }
            this.return_at(position);
        });
    }

    /// `yield*` passes on to another iterator whatever the generator is resumed with, and how.
    pub fn delegate(&mut self, iterable: ExprId, position: Position) {
        let is_async = self.function.kind.is_async_generator();
        let (_, [output, mode]) = self.list();
        self.freeing(|this| {
            let (arguments, [object, input]) = this.list();
            this.value(iterable);
            let next = this.code.temporary();
            let iterator = this.open(Iterator { object, next, is_async });
            emit!(this, LdaUndefined);
            this.store(input);
            this.store_smi(NEXT, mode);

            this.repeat(Position::NONE, |this, exit| {
                this.pass_on(iterator, arguments, mode, position);
                this.accept_result(iterator, output, position);
                this.get_named(output, Name::DONE);
                this.jump_if(true, Hint::Any, exit);
                if is_async {
                    this.get_named(output, Name::VALUE);
                    this.freeing(|this| this.runtime_with_flag("_AsyncGeneratorResolve", false));
                } else {
                    this.load(output);
                }
                this.suspend(position);
                this.store(input);
                this.load_resume_mode();
                this.store(mode);
            });
        });

        let value = self.code.temporary();
        self.get_named(output, Name::VALUE);
        self.store(value);
        self.test_smi(mode, RETURN);
        let goes_on = self.jump_ahead(Opcode::JumpIfFalse);
        self.load(value);
        self.return_from_generator();
        self.code.bind(goes_on);
        self.load(value);
    }

    /// Calls the iterator's `next`, `return` or `throw`. `arguments` are it and the input.
    fn pass_on(
        &mut self,
        iterator: Iterator,
        arguments: RegisterList,
        mode: Register,
        at: Position,
    ) {
        let try_method = |this: &mut Self, name, arguments, called, absent| {
            this.freeing(|this| {
                this.call_if_present(name, arguments, absent);
                this.jump(Opcode::Jump, called);
            });
        };
        let mut modes = self.code.jump_table(RETURN, 2);
        self.load(mode);
        self.code.switch(&mut modes);
        self.call_method(iterator.next, arguments);
        let called = self.jump_ahead(Opcode::Jump);

        self.code.bind_case(modes, RETURN);
        let absent = self.code.label();
        try_method(self, Name::RETURN, arguments, called, absent);
        self.code.bind(absent);
        self.load(arguments.get(1));
        if iterator.is_async {
            self.await_value(at);
        }
        self.return_from_generator();

        self.code.bind_case(modes, THROW);
        let absent = self.code.label();
        try_method(self, Name::THROW, arguments, called, absent);
        self.code.bind(absent);
        // An iterator with no `throw` is closed, and that is an error.
        self.freeing(|this| {
            let (returned, closed) = (this.code.label(), this.code.label());
            try_method(this, Name::RETURN, RegisterList::one(iterator.object), returned, closed);
            this.code.bind(returned);
            this.accept_closing(iterator, at, closed);
            this.code.bind(closed);
        });
        self.runtime0("ThrowThrowMethodMissing");
        self.code.bind(called);
    }
}
