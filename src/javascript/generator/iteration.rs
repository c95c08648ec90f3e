//! The iterator protocol, which for-of, spreads, array patterns and `yield*` are written in.

use super::control::{Outlook, RETHROW_TOKEN};
use super::feedback::Slot;
use super::*;
use crate::bytecode::Symbol;

#[derive(Clone, Copy)]
pub struct Iterator {
    pub object: Register,
    /// Its `next` method, which is loaded only once.
    pub next: Register,
    pub is_async: bool,
}

/// An array that is being filled, and the index of its next element.
#[derive(Clone, Copy)]
pub struct Appender {
    pub array: Register,
    pub index: Register,
    pub element_slot: Slot,
    pub index_slot: Slot,
}

impl Generator<'_> {
    /// Of the value in the accumulator.
    pub fn iterator(&mut self, is_async: bool) -> Iterator {
        let (_, [next, object]) = self.list();
        self.open(Iterator { object, next, is_async })
    }

    /// The same, in registers that the caller has taken.
    pub fn open(&mut self, iterator: Iterator) -> Iterator {
        self.freeing(|this| {
            if iterator.is_async {
                return this.get_async_iterator();
            }
            let (load, call) = (this.slot(SlotKind::LoadProperty), this.slot(SlotKind::Call));
            emit!(this, GetIterator, this.park(), load, call);
        });
        self.store(iterator.object);
        self.get_named(iterator.object, Name::NEXT);
        self.store(iterator.next);
        iterator
    }

    /// With no `Symbol.asyncIterator`, the ordinary iterator is wrapped.
    fn get_async_iterator(&mut self) {
        let (_, [iterable, method]) = self.list();
        let get = |this: &mut Self, symbol| {
            let slot = this.slot(SlotKind::LoadProperty);
            emit!(this, GetNamedProperty, iterable, this.symbol(symbol), slot);
        };
        let call = |this: &mut Self| {
            this.store(method);
            this.call_method(method, RegisterList::one(iterable));
        };
        self.store(iterable);
        get(self, Symbol::AsyncIterator);
        let missing = self.jump_ahead(Opcode::JumpIfUndefinedOrNull);
        call(self);
        let done = self.jump_ahead(Opcode::JumpIfJSReceiver);
        self.runtime0("ThrowSymbolAsyncIteratorInvalid");
        self.code.bind(missing);
        get(self, Symbol::Iterator);
        call(self);
        self.store(method);
        self.runtime1("_CreateAsyncFromSyncIterator", method);
        self.code.bind(done);
    }

    pub fn next(&mut self, iterator: Iterator, result: Register) {
        self.call_method(iterator.next, RegisterList::one(iterator.object));
        self.accept_result(iterator, result, Position::NONE);
    }

    /// The accumulator holds what a method of the iterator gave, which must be an object.
    pub fn accept_result(&mut self, iterator: Iterator, result: Register, position: Position) {
        if iterator.is_async {
            self.await_value(position);
        }
        self.store(result);
        let is_object = self.jump_ahead(Opcode::JumpIfJSReceiver);
        self.runtime1("ThrowIteratorResultNotAnObject", result);
        self.code.bind(is_object);
    }

    /// Appends all that the iterator has left.
    pub fn drain(&mut self, iterator: Iterator, result: Register, value_slot: Slot, to: Appender) {
        self.repeat(Position::NONE, |this, exit| {
            this.next(iterator, result);
            this.get_named(result, Name::DONE);
            this.jump_if(true, Hint::Any, exit);
            emit!(this, GetNamedProperty, result, this.string(Name::VALUE), value_slot);
            emit!(this, StaInArrayLiteral, to.array, to.index, to.element_slot);
            this.load(to.index);
            emit!(this, Inc, to.index_slot);
            this.store(to.index);
        });
    }

    /// However `body` ends, the iterator's `return` is called, unless the register that `body` is
    /// given says that it is done.
    pub fn closing(
        &mut self,
        iterator: Iterator,
        prediction: Outlook,
        body: impl FnOnce(&mut Self, Register),
    ) {
        let done = self.code.temporary();
        self.store_boolean(false, done);
        self.try_finally(
            prediction,
            |this| body(this, done),
            |this, completion| this.close_unless(done, iterator, completion.token),
        );
    }

    fn close_unless(&mut self, done: Register, iterator: Iterator, token: Register) {
        self.load(done);
        let closed = self.jump_ahead(Opcode::JumpIfToBooleanTrue);
        let close = |this: &mut Self| {
            let receiver = RegisterList::one(iterator.object);
            this.call_if_present(Name::RETURN, receiver, closed);
            this.accept_closing(iterator, Position::NONE, closed);
        };
        // If the body threw, its exception wins over any from `return`.
        let handler = |this: &mut Self, exception| {
            this.store(exception);
            this.test_smi(token, RETHROW_TOKEN);
            let ignore = this.jump_ahead(Opcode::JumpIfTrue);
            this.load(exception);
            emit!(this, ReThrow);
            this.code.bind(ignore);
        };
        self.freeing(|this| this.try_catch(close, handler));
        self.code.bind(closed);
    }

    /// Calls a method of the list's first register, or jumps if there is none.
    pub fn call_if_present(&mut self, name: Name, arguments: RegisterList, absent: Label) {
        let method = self.code.temporary();
        self.get_named(arguments.first, name);
        self.jump(Opcode::JumpIfUndefinedOrNull, absent);
        self.store(method);
        self.call_method(method, arguments);
    }

    /// The accumulator holds what `return` gave, which must be an object.
    pub fn accept_closing(&mut self, iterator: Iterator, position: Position, closed: Label) {
        if iterator.is_async {
            self.await_value(position);
        }
        self.jump(Opcode::JumpIfJSReceiver, closed);
        self.freeing(|this| {
            let result = this.park();
            this.runtime1("ThrowIteratorResultNotAnObject", result);
        });
    }
}
