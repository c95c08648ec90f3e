//! `using` and `await using`. A scope that has either keeps a stack of its resources, and disposes
//! of them in a `finally`.

use super::control::{Completion, Outlook};
use super::*;

impl Generator<'_> {
    #[inline(always)]
    pub fn disposing(&mut self, scope: ScopeId, body: impl FnOnce(&mut Self)) {
        let Scope { has_using, has_await_using, .. } = self.tree[scope];
        if has_using || has_await_using {
            self.freeing(|this| this.with_disposables(has_await_using, body));
        } else {
            body(self);
        }
    }

    /// The accumulator holds the first value of a variable.
    pub fn add_disposable(&mut self, mode: Mode) {
        let runtime = match mode {
            Mode::Using => "AddDisposableValue",
            Mode::AwaitUsing => "AddAsyncDisposableValue",
            _ => return,
        };
        self.runtime_with_value(runtime, self.disposables.expect("its scope has a stack"));
    }

    fn with_disposables(&mut self, is_async: bool, body: impl FnOnce(&mut Self)) {
        let stack = self.code.temporary();
        let outer = self.disposables.replace(stack);
        self.runtime0("InitializeDisposableStack");
        self.store(stack);
        if is_async {
            self.prediction = Outlook::AsyncAwait;
        }
        self.try_finally(self.prediction, body, |this, completion| {
            if is_async {
                this.dispose_and_await(stack, completion);
            } else {
                this.dispose(stack, completion, false);
            }
        });
        self.disposables = outer;
    }

    fn dispose(&mut self, stack: Register, completion: Completion, is_async: bool) {
        let arguments = self.code.temporaries(5);
        let Completion { token, result, message } = completion;
        for (from, to) in [stack, token, result, message].into_iter().zip(arguments.iter()) {
            self.copy(from, to);
        }
        self.store_smi(is_async.into(), arguments.get(4));
        self.runtime("DisposeDisposableStack", arguments);
    }

    /// The runtime stops at each result that must be awaited, and gives `true` once it is done.
    fn dispose_and_await(&mut self, stack: Register, completion: Completion) {
        let (_, [result, remaining]) = self.list();
        self.copy(stack, remaining);
        self.repeat(Position::NONE, |this, exit| {
            this.freeing(|this| this.dispose(remaining, completion, true));
            this.store(result);
            emit!(this, LdaTrue);
            emit!(this, TestReferenceEqual, result);
            this.jump_if(true, Hint::Any, exit);
            this.load(result);
            this.try_catch(
                |this| this.await_value(Position::NONE),
                |this, _| {
                    let (arguments, [resources, exception, message]) = this.list();
                    this.copy(stack, resources);
                    this.store(exception);
                    this.clear_pending_message();
                    this.store(message);
                    this.runtime("HandleExceptionsInDisposeDisposableStack", arguments);
                    this.store(remaining);
                },
            );
        });
    }
}
