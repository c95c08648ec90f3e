//! Loops. Each has one header and one `JumpLoop`, at its very end, which is where V8 checks for
//! interrupts and can switch to optimized code.

use super::expressions::Branches;
use super::*;
use crate::emit::{LoopHeader, Tag};

/// `JumpLoop` holds its loop's depth up to this.
const DEEPEST: usize = 5;

pub struct Loop {
    header: LoopHeader,
    /// Just before the `JumpLoop`.
    end: Label,
}

/// A for-in loop whose key is in a local.
pub struct Enumeration {
    pub key: Tag,
    pub index: Register,
    pub cache_type: Register,
}

impl Generator<'_> {
    /// Runs `body` again and again, until it jumps to the label that it is given.
    pub fn repeat(&mut self, position: Position, body: impl FnOnce(&mut Self, Label)) {
        let (exit, end) = (self.code.label(), self.code.label());
        let header = self.code.loop_header();
        self.loops.push(Loop { header, end });
        body(self, exit);
        self.loops.pop();
        self.code.bind(end);
        match self.loops.last() {
            // A header can have only one back edge, so this loop uses its parent's.
            Some(parent) if parent.header.coincides_with(header) => {
                self.jump(Opcode::Jump, parent.end);
            }
            _ => {
                let (depth, slot) = (self.loops.len().min(DEEPEST), self.slot(SlotKind::JumpLoop));
                self.code.jump_loop(header, depth as i32, slot as i32, position.get());
            }
        }
        self.code.bind(exit);
    }

    fn loop_body(&mut self, statement: StmtId, body: StmtId, exit: Label, next: Option<Label>) {
        let next = next.unwrap_or_else(|| self.code.label());
        let at_continues =
            self.breakable(statement, (exit, Some(next)), |this| this.statement(body));
        if self.dialect.merges_checks_at_jumps {
            self.hole_checks.checked &= at_continues;
        }
        self.code.bind(next);
    }

    fn leave_unless(&mut self, condition: ExprId, exit: Label) {
        if self.tree.truth(condition) != Some(true) {
            self.stop_at(self.tree[condition].position);
            let stay = self.code.label();
            self.test(condition, Branches::falling_into(true, stay, exit));
            self.code.bind(stay);
        }
    }

    pub fn do_while(&mut self, id: StmtId, body: StmtId, condition: ExprId) {
        if self.tree.truth(condition) == Some(false) {
            let exit = self.code.label();
            self.conditionally(|this| this.loop_body(id, body, exit, None));
            return self.code.bind(exit);
        }
        self.repeat(self.tree[id].position, |this, exit| {
            this.conditionally(|this| this.loop_body(id, body, exit, None));
            let may_break = this.code.is_named(exit);
            let checked = this.conditionally(|this| this.leave_unless(condition, exit));
            if !may_break {
                this.hole_checks.checked = checked;
            }
        });
    }

    pub fn for_loop(
        &mut self,
        id: StmtId,
        condition: Option<ExprId>,
        next: Option<StmtId>,
        body: StmtId,
    ) {
        if condition.and_then(|condition| self.tree.truth(condition)) == Some(false) {
            return;
        }
        self.repeat(self.tree[id].position, |this, exit| {
            if let Some(condition) = condition {
                this.leave_unless(condition, exit);
            }
            this.conditionally(|this| {
                this.loop_body(id, body, exit, None);
                if let Some(next) = next {
                    this.statement(next);
                }
            });
        });
    }

    /// The keys are collected once. `ForInNext` gives `undefined` for one that has since gone.
    pub fn for_in(&mut self, id: StmtId, ForEach { target, subject, body }: ForEach) {
        if self.tree.is_nullish(subject) {
            return;
        }
        let slot = self.slot(SlotKind::ForIn);
        self.stop_at(self.tree[subject].position);
        self.value(subject);
        let skip = self.jump_ahead(Opcode::JumpIfUndefinedOrNull);
        let object = self.code.temporary();
        emit!(self, ToObject, object);
        let (cache, [cache_type, _, length]) = self.list();
        emit!(self, ForInEnumerate, object);
        emit!(self, ForInPrepare, cache, slot);
        let index = self.code.temporary();
        self.store_smi(0, index);

        let iteration = |this: &mut Self, exit| {
            this.begin_iteration(target);
            if this.dialect.fast_for_in {
                this.code.jump(Opcode::JumpIfForInDone, exit, &[index, length]);
            } else {
                emit!(this, ForInContinue, index, length);
                this.jump(Opcode::JumpIfFalse, exit);
            }
            emit!(this, ForInNext, object, index, RegisterList { count: 2, ..cache }, slot);
            let next = this.jump_ahead(Opcode::JumpIfUndefined);
            this.bind_key(target);

            let outer = this.enumerations.len();
            this.note_enumeration(target, index, cache_type);
            this.loop_body(id, body, exit, Some(next));
            this.enumerations.truncate(outer);
            emit!(this, ForInStep, index);
            if !this.dialect.fast_for_in {
                this.store(index);
            }
        };
        self.conditionally(|this| this.repeat(this.tree[id].position, iteration));
        self.code.bind(skip);
    }

    /// Assigns the accumulator, which evaluating the target must not lose.
    fn bind_key(&mut self, target: ExprId) {
        let position = self.tree[target].position;
        self.freeing(|this| {
            if this.dialect.stops_at_loop_binding {
                this.stop_at(position);
            }
            let is_property = matches!(this.tree[target].kind, ExprKind::Property { .. });
            let place = this.keeping(is_property, |this| this.place(target));
            this.blame(position);
            this.assign(place, AssignOp::Assign, false);
        });
    }

    /// So that `object[key]` in the body can use the loop's cache.
    fn note_enumeration(&mut self, target: ExprId, index: Register, cache_type: Register) {
        if self.dialect.fast_for_in
            && let Some(Reference { variable, .. }) = self.tree.reference(target)
            && let Location::Local(local) = self.tree[variable].location
        {
            let key = Tag(variable.raw());
            self.code.tag(Register::local(local), key);
            self.enumerations.push(Enumeration { key, index, cache_type });
        }
    }

    /// The iterator is closed if the loop is left while `done` is false.
    pub fn for_of(&mut self, id: StmtId, each: ForEach, is_async: bool) {
        let ForEach { target, subject, body } = each;
        let iteration = |this: &mut Self, iterator, result: Option<Register>, done, exit| {
            // An iterator that throws is not closed.
            this.store_boolean(true, done);
            this.freeing(|this| {
                let result = result.unwrap_or_else(|| this.code.temporary());
                this.begin_iteration(target);
                this.next(iterator, result);
                this.get_named(result, Name::DONE);
                this.jump_if(true, Hint::Any, exit);
                this.get_named(result, Name::VALUE);
                this.store(result);
                this.store_boolean(false, done);
                if this.dialect.stops_at_loop_binding {
                    this.stop_at(this.tree[target].position);
                }
                let place = this.place(target);
                this.load(result);
                this.assign(place, AssignOp::Assign, false);
            });
            this.loop_body(id, body, exit, None);
        };
        self.freeing(|this| {
            this.stop_at(this.tree[subject].position);
            this.value(subject);
            let iterator = this.iterator(is_async);
            let result = this.dialect.for_of_has_pair.then(|| this.code.temporary());
            this.closing(iterator, this.prediction, |this, done| {
                let position = this.tree[id].position;
                this.repeat(position, |this, exit| iteration(this, iterator, result, done, exit));
            });
        });
    }

    fn begin_iteration(&mut self, target: ExprId) {
        let position = self.tree[target].position;
        self.stop_at(position);
        if let (Some(_), Some(latent)) = (position.get(), self.code.latent_position()) {
            latent.is_breakable = !self.dialect.stops_at_loop_binding;
        }
    }
}
