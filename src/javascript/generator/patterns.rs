//! Destructuring. An array pattern steps an iterator, and an object pattern loads properties.

use super::control::Outlook;
use super::feedback::Slot;
use super::iteration::{Appender, Iterator};
use super::*;

/// What the elements of one array pattern share.
#[derive(Clone, Copy)]
struct Source {
    iterator: Iterator,
    done: Register,
    result: Register,
    value_slot: Slot,
    done_slot: Slot,
}

impl Tree {
    /// Splits `target = default`.
    fn with_default(&self, element: ExprId) -> (ExprId, Option<ExprId>) {
        match self[element].kind {
            ExprKind::Assign { target, value, .. } => (target, Some(value)),
            _ => (element, None),
        }
    }
}

impl Generator<'_> {
    /// Takes the accumulator apart. With `keep`, it holds the whole again afterwards.
    pub fn destructure(&mut self, pattern: ExprId, op: AssignOp, keep: bool) {
        self.freeing(|this| {
            let Expr { kind, position, .. } = this.tree[pattern];
            let whole = match kind {
                ExprKind::Array(elements) => this.array_pattern(&this.tree[elements], op, keep),
                ExprKind::Object { properties, .. } => {
                    this.object_pattern(&this.tree[properties], position, op, keep)
                }
                _ => unreachable!("a pattern is an array or an object"),
            };
            if keep {
                this.load(whole);
            }
        });
    }

    fn array_pattern(&mut self, elements: &[ExprId], op: AssignOp, keep: bool) -> Register {
        let whole = self.park();
        let iterator = self.iterator(false);
        self.closing(iterator, Outlook::Uncaught, |this, done| {
            let result = this.code.temporary();
            let value_slot = this.slot(SlotKind::LoadProperty);
            let done_slot = this.slot(SlotKind::LoadProperty);
            let source = Source { iterator, done, result, value_slot, done_slot };
            for &element in elements {
                if let ExprKind::Spread { value: target } = this.tree[element].kind {
                    this.blame(this.tree[element].position);
                    this.freeing(|this| this.rest_element(target, source, op, keep));
                } else {
                    this.element(element, source, op, keep);
                }
            }
        });
        whole
    }

    fn element(&mut self, element: ExprId, source: Source, op: AssignOp, keep: bool) {
        let Source { iterator, done, result, value_slot, done_slot } = source;
        let (target, default) = self.tree.with_default(element);
        self.blame(self.tree[target].position);
        let place = self.place(target);

        self.load(done);
        let exhausted = self.jump_ahead(Opcode::JumpIfToBooleanTrue);
        self.store_boolean(true, done);
        self.next(iterator, result);
        emit!(self, GetNamedProperty, result, self.string(Name::DONE), done_slot);
        self.jump(Opcode::JumpIfToBooleanTrue, exhausted);
        if self.tree.literal(target) == Some(Literal::Hole) {
            self.store_boolean(false, done);
            return self.code.bind(exhausted);
        }
        emit!(self, GetNamedProperty, result, self.string(Name::VALUE), value_slot);
        self.store(result);
        self.store_boolean(false, done);
        self.load(result);

        let skip = if default.is_some() { Opcode::JumpIfNotUndefined } else { Opcode::Jump };
        let has_value = self.jump_ahead(skip);
        self.code.bind(exhausted);
        match default {
            Some(default) => _ = self.conditionally(|this| _ = this.value(default)),
            None => emit!(self, LdaUndefined),
        }
        self.code.bind(has_value);
        self.assign(place, op, keep);
    }

    fn rest_element(&mut self, target: ExprId, source: Source, op: AssignOp, keep: bool) {
        let place = self.place(target);
        let array = self.code.temporary();
        emit!(self, CreateEmptyArrayLiteral, self.slot(SlotKind::Literal));
        self.store(array);
        self.load(source.done);
        let exhausted = self.jump_ahead(Opcode::JumpIfToBooleanTrue);
        let index = self.code.temporary();
        self.store_smi(0, index);
        self.store_boolean(true, source.done);
        let element_slot = self.slot(SlotKind::StoreInArrayLiteral);
        let index_slot = self.slot(SlotKind::BinaryOp);
        let to = Appender { array, index, element_slot, index_slot };
        self.drain(source.iterator, source.result, source.value_slot, to);
        self.code.bind(exhausted);
        self.load(array);
        self.assign(place, op, keep);
    }

    fn object_pattern(
        &mut self,
        properties: &[Property],
        position: Position,
        op: AssignOp,
        keep: bool,
    ) -> Register {
        // A rest is copied by a call that takes the object, and then each key that it leaves out.
        let is_rest = |property: &Property| property.kind == PropertyKind::Spread;
        let has_rest = properties.last().is_some_and(is_rest);
        let taken = self.code.temporaries(if has_rest { properties.len() as u32 } else { 1 });
        let whole = taken.first;
        self.store(whole);

        // Otherwise the first load throws for `null` and `undefined`, before anything else runs.
        if properties.first().is_none_or(|first| first.computed && !is_rest(first)) {
            let nullish = self.jump_ahead(Opcode::JumpIfUndefinedOrNull);
            let fine = self.jump_ahead(Opcode::Jump);
            self.code.bind(nullish);
            self.blame(position);
            self.runtime1("ThrowPatternAssignmentNonCoercible", whole);
            self.code.bind(fine);
        }

        for (property, index) in properties.iter().zip(1..) {
            self.freeing(|this| {
                let (target, default) = this.tree.with_default(property.value);
                this.blame(this.tree[target].position);
                let name = this.tree.property_name(property.key);
                let key = match name {
                    _ if is_rest(property) => None,
                    _ if has_rest => Some(taken.get(index)),
                    Some(_) => None,
                    None => Some(this.code.temporary()),
                };
                key.into_iter().for_each(|key| this.pattern_key(property, key));
                let place = this.place(target);
                match (name, key) {
                    (Some(name), _) => this.get_named(whole, name),
                    (None, Some(key)) => {
                        this.load(key);
                        emit!(this, GetKeyedProperty, whole, this.slot(SlotKind::LoadKeyed));
                    }
                    (None, None) => {
                        this.runtime("_CopyDataPropertiesWithExcludedPropertiesOnStack", taken);
                    }
                }
                if let Some(default) = default {
                    let has_value = this.jump_ahead(Opcode::JumpIfNotUndefined);
                    this.conditionally(|this| _ = this.value(default));
                    this.code.bind(has_value);
                }
                this.assign(place, op, keep);
            });
        }
        whole
    }

    fn pattern_key(&mut self, property: &Property, to: Register) {
        if property.computed {
            self.value(property.key);
            self.store_as_name(to);
        } else {
            self.value_into(property.key, to);
        }
    }
}
