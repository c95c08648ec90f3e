//! Assignments. A target is first evaluated to a [`Place`], then the value, and then it is stored.

use super::properties::{Access, AccessKind};
use super::*;

/// Somewhere to store, with its object and key in temporaries.
#[derive(Clone, Copy)]
pub enum Place {
    Variable(Reference),
    Pattern(ExprId),
    /// `source` is the expression that the object came from.
    Named {
        object: Register,
        source: ExprId,
        name: Name,
    },
    Keyed {
        object: Register,
        key: Register,
    },
    /// `this`, the home object, the key, and room for the value.
    Super {
        arguments: RegisterList,
        is_keyed: bool,
    },
    /// `held` has the method, or the pair of accessors.
    Private {
        object: Register,
        held: Register,
        member: VariableId,
        position: Position,
    },
}

impl Generator<'_> {
    pub fn place(&mut self, target: ExprId) -> Place {
        let Some(access) = self.tree.access(target) else {
            return self.tree.reference(target).map_or(Place::Pattern(target), Place::Variable);
        };
        let Access { object, key, position, .. } = access;
        match access.kind {
            AccessKind::Named(name) => {
                Place::Named { object: self.parked(object), source: object, name }
            }
            AccessKind::Keyed => {
                Place::Keyed { object: self.parked(object), key: self.parked(key) }
            }
            AccessKind::Super { name, .. } => Place::Super {
                arguments: self.super_arguments(access, 4),
                is_keyed: name.is_none(),
            },
            AccessKind::Private(member) => {
                let (object, held) = (self.parked(object), self.parked(key));
                Place::Private { object, held, member, position }
            }
        }
    }

    /// Stores the accumulator. With `keep`, it still holds the value afterwards.
    pub fn assign(&mut self, place: Place, op: AssignOp, keep: bool) {
        let is_strict = self.is_strict();
        match place {
            Place::Variable(reference) => self.write(reference, op, keep),
            Place::Pattern(pattern) => self.destructure(pattern, op, keep),
            Place::Named { object, source, name } => self.keeping(keep, |this| {
                let slot = this.property_slot(SlotKind::SetNamed { is_strict }, source, name);
                emit!(this, SetNamedProperty, object, this.string(name), slot);
            }),
            Place::Keyed { object, key } => self.keeping(keep, |this| {
                let slot = this.slot(SlotKind::SetKeyed { is_strict });
                emit!(this, SetKeyedProperty, object, key, slot);
            }),
            Place::Super { arguments, is_keyed } => {
                self.store(arguments.get(3));
                self.runtime(
                    if is_keyed { "StoreKeyedToSuper" } else { "StoreToSuper" },
                    arguments,
                );
            }
            Place::Private { object, held, member, position } => {
                if let Some(message) = self.write_error(member) {
                    self.check_brand(object, member, position);
                    return self.refuse(message, member);
                }
                let value = self.park();
                self.check_brand(object, member, position);
                self.call_setter(object, held, value);
                if keep {
                    self.load(value);
                }
            }
        }
    }

    /// Loads what is there now.
    fn fetch(&mut self, place: Place) {
        match place {
            Place::Variable(reference) => self.read(reference, false),
            Place::Pattern(_) => unreachable!("only `=` takes a pattern"),
            Place::Named { object, source, name } => self.get_shared(object, source, name),
            Place::Keyed { object, key } => {
                self.load(key);
                self.get_keyed(object);
            }
            Place::Super { arguments, is_keyed } => {
                let name = if is_keyed { "LoadKeyedFromSuper" } else { "LoadFromSuper" };
                self.runtime(name, RegisterList { count: 3, ..arguments });
            }
            Place::Private { object, held, member, position } => {
                self.check_brand(object, member, position);
                match self.tree[member].mode {
                    Mode::PrivateMethod => self.load(held),
                    Mode::PrivateSetter => self.refuse(Message::NoPrivateGetter, member),
                    _ => self.call_getter(object, held),
                }
            }
        }
    }

    /// `a += b`, given `a + b`. `a ||= b` takes a slot too, though it has no use for one.
    pub fn compound_assignment(&mut self, operation: ExprId, position: Position, keep: bool) {
        let ExprKind::Binary { op, left, right } = self.tree[operation].kind else {
            unreachable!("a compound assignment has a binary operation")
        };
        let place = self.place(left);
        self.fetch(place);
        let (slot, end) = (self.slot(SlotKind::BinaryOp), self.code.label());
        if matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Nullish) {
            self.end_unless_open(op, Hint::Any, end);
            self.conditionally(|this| _ = this.value(right));
        } else {
            self.apply(op, Operand { value: right, position: Position::NONE }, Some(slot));
        }
        self.blame(position);
        self.assign(place, AssignOp::Assign, keep);
        self.code.bind(end);
    }

    /// `++` and `--`.
    pub fn count(
        &mut self,
        opcode: Opcode,
        prefix: bool,
        target: ExprId,
        at: Position,
        keep: bool,
    ) {
        let Some(place) = self.fetch_counter(target) else { return };
        let slot = self.slot(SlotKind::BinaryOp);
        let old = (keep && !prefix).then(|| self.code.temporary());
        if let Some(old) = old {
            emit!(self, ToNumeric, slot);
            self.store(old);
        }
        self.code.emit(opcode, &mut [slot.into()]);
        self.blame(at);
        if let Place::Private { object, held, .. } = place {
            let value = self.park();
            self.call_setter(object, held, value);
            if keep {
                self.load(value);
            }
        } else {
            self.assign(place, AssignOp::Assign, keep);
        }
        if let Some(old) = old {
            self.load(old);
        }
    }

    /// Gives nothing if the code throws instead.
    fn fetch_counter(&mut self, target: ExprId) -> Option<Place> {
        match self.tree.access(target) {
            Some(Access { kind: AccessKind::Keyed, object, key: source, .. }) => {
                let (object, key) = (self.parked(object), self.code.temporary());
                self.value(source);
                self.store(key);
                emit!(self, GetKeyedProperty, object, self.slot(SlotKind::LoadKeyed));
                Some(Place::Keyed { object, key })
            }
            Some(Access { kind: AccessKind::Private(member), object, position, .. })
                if self.tree[member].mode != Mode::PrivateGetterAndSetter =>
            {
                let object = self.parked(object);
                self.check_brand(object, member, position);
                self.refuse(self.write_error(member).unwrap_or(Message::NoPrivateGetter), member);
                None
            }
            _ => {
                let place = self.place(target);
                self.fetch(place);
                Some(place)
            }
        }
    }
}
