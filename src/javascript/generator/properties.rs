//! Reading and deleting properties, and optional chains.

use super::expressions::Usage;
use super::feedback::Subject;
use super::*;

/// `object.key` or `object[key]`.
#[derive(Clone, Copy)]
pub struct Access {
    pub object: ExprId,
    pub key: ExprId,
    pub kind: AccessKind,
    pub optional: bool,
    pub position: Position,
}

#[derive(Clone, Copy)]
pub enum AccessKind {
    Named(Name),
    /// Also a private field, whose key is a symbol in a variable.
    Keyed,
    /// The lookup starts at the prototype of the method's home object.
    Super {
        home_object: VariableId,
        name: Option<Name>,
    },
    /// A private method or accessor, which is kept in this variable and not on the object.
    Private(VariableId),
}

impl Tree {
    pub(super) fn access(&self, id: ExprId) -> Option<Access> {
        let ExprKind::Property { object, key, optional } = self[id].kind else { return None };
        let name = self.property_name(key);
        let kind = match (&self[object].kind, name) {
            (&ExprKind::SuperProperty { home_object }, _) => {
                AccessKind::Super { home_object: self.reference(home_object)?.variable, name }
            }
            (_, Some(name)) => AccessKind::Named(name),
            _ => self.private_method(key).map_or(AccessKind::Keyed, AccessKind::Private),
        };
        Some(Access { object, key, kind, optional, position: self[id].position })
    }

    /// The access that an optional chain ends with.
    pub(super) fn chained_access(&self, id: ExprId) -> Option<Access> {
        let ExprKind::OptionalChain(chain) = self[id].kind else { return None };
        self.access(chain)
    }
}

impl Generator<'_> {
    pub fn property(&mut self, id: ExprId) {
        let access = self.tree.access(id).expect("the expression is a property");
        if let AccessKind::Super { .. } = access.kind {
            return self.super_property(access, None);
        }
        let object = self.parked(access.object);
        self.get(object, access);
    }

    /// The object has been evaluated.
    pub fn get(&mut self, object: Register, access: Access) {
        if access.optional {
            self.leave_chain_if_nullish(object);
        }
        match access.kind {
            AccessKind::Named(name) => {
                self.blame(access.position);
                self.get_shared(object, access.object, name);
            }
            AccessKind::Keyed => {
                self.value_as(access.key, Usage::Key);
                self.blame(access.position);
                self.get_keyed(object);
            }
            AccessKind::Super { .. } => self.super_property(access, None),
            AccessKind::Private(member) => self.get_private(object, member, access),
        }
    }

    /// With a slot of its own.
    pub fn get_named(&mut self, object: Register, name: Name) {
        emit!(self, GetNamedProperty, object, self.string(name), self.slot(SlotKind::LoadProperty));
    }

    /// `source` is the expression that the object came from.
    pub fn get_shared(&mut self, object: Register, source: ExprId, name: Name) {
        let slot = self.property_slot(SlotKind::LoadProperty, source, name);
        emit!(self, GetNamedProperty, object, self.string(name), slot);
    }

    /// The accumulator is the key. If it seems to be a for-in loop's, the load tries that loop's
    /// cache first. A wrong guess does no harm, since the bytecode checks.
    pub fn get_keyed(&mut self, object: Register) {
        let (slot, key) = (self.slot(SlotKind::LoadKeyed), self.code.accumulator_may_hold());
        match self.enumerations.iter().rfind(|enumeration| Some(enumeration.key) == key) {
            Some(&loops::Enumeration { index, cache_type, .. }) => {
                emit!(self, GetEnumeratedKeyedProperty, object, index, cache_type, slot);
            }
            None => emit!(self, GetKeyedProperty, object, slot),
        }
    }

    /// For a call, `this` is also copied to `receiver`.
    pub fn super_property(&mut self, access: Access, receiver: Option<Register>) {
        self.freeing(|this| {
            let object = this.code.top();
            if let AccessKind::Super { home_object, name: Some(name) } = access.kind {
                this.code.temporary();
                this.load_this();
                this.store(object);
                this.load_variable(home_object);
                this.blame(access.position);
                let subject = Subject::SuperProperty(name);
                let slot = this.feedback.shared(SlotKind::LoadProperty, subject);
                emit!(this, GetNamedPropertyFromSuper, object, this.string(name), slot);
            } else {
                let arguments = this.super_arguments(access, 3);
                this.blame(access.position);
                this.runtime("LoadKeyedFromSuper", arguments);
            }
            if let Some(receiver) = receiver {
                this.copy(object, receiver);
            }
        });
    }

    /// A list that begins with `this`, the home object and the key.
    pub fn super_arguments(&mut self, access: Access, count: u32) -> RegisterList {
        let AccessKind::Super { home_object, name } = access.kind else {
            unreachable!("the object is `super`")
        };
        let arguments = self.code.temporaries(count);
        self.load_this();
        self.store(arguments.get(0));
        self.load_variable(home_object);
        self.store(arguments.get(1));
        match name {
            Some(name) => self.store_string(name, arguments.get(2)),
            None => self.value_into(access.key, arguments.get(2)),
        }
        arguments
    }

    pub fn optional_chain(&mut self, links: impl FnOnce(&mut Self)) {
        self.conditionally(|this| this.chain_or(Opcode::LdaUndefined, links));
    }

    /// `fallback` loads the result of a chain that is cut short.
    fn chain_or(&mut self, fallback: Opcode, links: impl FnOnce(&mut Self)) {
        let cut_short = self.code.label();
        let outer = self.chain_exit.replace(cut_short);
        links(self);
        self.chain_exit = outer;
        let end = self.jump_ahead(Opcode::Jump);
        self.code.bind(cut_short);
        self.code.emit(fallback, &mut []);
        self.code.bind(end);
    }

    pub fn leave_chain_if_nullish(&mut self, value: Register) {
        self.load(value);
        self.leave_chain();
    }

    fn leave_chain(&mut self) {
        self.jump(Opcode::JumpIfUndefinedOrNull, self.chain_exit.expect("a chain is around `?.`"));
    }

    pub fn delete(&mut self, operand: ExprId) {
        let tree = self.tree;
        let reference = tree.reference(operand).filter(|used| used.name != Name::NEW_TARGET);
        if let Some(access) = tree.access(operand) {
            self.delete_property(access);
        } else if let Some(access) = tree.chained_access(operand) {
            let checked = self.conditionally(|this| {
                this.chain_or(Opcode::LdaTrue, |this| this.delete_property(access));
            });
            if !self.dialect.forgets_checks_in_delete {
                self.hole_checks.checked = checked;
            }
        } else if let Some(Reference { name, variable, .. }) = reference {
            if !matches!(tree[variable].location, Location::Unallocated | Location::Lookup) {
                return emit!(self, LdaFalse);
            }
            let argument = self.code.temporary();
            self.store_string(name, argument);
            self.runtime1("DeleteLookupSlot", argument);
        } else {
            self.effect(operand);
            emit!(self, LdaTrue);
        }
    }

    fn delete_property(&mut self, access: Access) {
        if let AccessKind::Super { .. } = access.kind {
            self.effect(access.key);
            return self.runtime0("ThrowUnsupportedSuperError");
        }
        self.value(access.object);
        if access.optional {
            self.leave_chain();
        }
        let object = self.park();
        let checked = self.conditionally(|this| _ = this.value(access.key));
        if !access.optional {
            self.hole_checks.checked = checked;
        }
        if self.is_strict() {
            emit!(self, DeletePropertyStrict, object);
        } else {
            emit!(self, DeletePropertySloppy, object);
        }
    }

    /// Converts the accumulator to a string or a symbol.
    pub fn store_as_name(&mut self, to: Register) {
        if self.dialect.to_name_in_accumulator {
            emit!(self, ToName);
            self.store(to);
        } else {
            emit!(self, ToName, to);
        }
    }
}
