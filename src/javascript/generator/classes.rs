//! Classes.
//!
//! One runtime call, `DefineClass`, makes the prototype and puts every public method in place.
//! Private names are variables, which are set around that call. Fields wait for two functions that
//! the parser has made: one that each construction calls, and one for the statics, called here.

use super::feedback::Subject;
use super::literals::Accessors;
use super::*;
use crate::bytecode::{ClassMember, ClassMemberKind, Symbol};

impl Generator<'_> {
    /// `name` holds the computed key that an anonymous class is named by.
    pub fn class(&mut self, id: ClassId, name: Option<Register>) {
        let class = &self.tree[id];
        // A debugger should stop inside the class's context, not before it is made.
        let start = self.tree[class.scope].span.start;
        let waiting = self.code.latent_position().take_if(|latent| latent.offset >= start);
        self.in_block_scope(class.scope, |this| {
            let latent = this.code.latent_position();
            *latent = waiting.or(*latent);
            this.class_in_scope(class, name);
        });
    }

    fn class_in_scope(&mut self, class: &Class, name: Option<Register>) {
        let tree = self.tree;
        let members = class.public_members.iter().map(|member| tree.describe(member));
        let boilerplate = self.code.constant(Constant::Class(members.collect()));
        self.declare_all(class.scope);
        let constructor = self.code.temporary();
        let accessors = self.make_private_names(class);
        self.freeing(|this| this.define_class(class, boilerplate, constructor));

        // `DefineClass` has left the prototype in the accumulator.
        if let Some(home_object) = class.home_object {
            self.initialize(home_object);
        }
        let own_name = class.variable.filter(|&variable| tree[variable].is_used);
        for variable in [class.static_home_object, own_name].into_iter().flatten() {
            self.load(constructor);
            self.initialize(variable);
        }
        for pair in &accessors.pairs {
            self.freeing(|this| {
                let (arguments, registers) = this.list();
                this.accessors_into(pair, registers);
                this.runtime("CreatePrivateAccessors", arguments);
                this.initialize(pair.private_name.expect("the accessors are private"));
            });
        }
        if let Some(initializer) = class.instance_initializer {
            self.closure(initializer);
            let slot = self.slot(SlotKind::SetNamed { is_strict: true });
            emit!(self, SetNamedProperty, constructor, self.symbol(Symbol::ClassFields), slot);
            self.load(constructor);
        }
        if let Some(initializer) = class.static_initializer {
            self.run_static_initializer(initializer, constructor, name);
        }
        self.load(constructor);
    }

    /// Gives the private accessors, which are made later.
    fn make_private_names(&mut self, class: &Class) -> Accessors {
        let tree = self.tree;
        if let Some(brand) = class.brand {
            let name = class.variable.map_or(Name::ANONYMOUS, |variable| tree[variable].name);
            self.freeing(|this| {
                let description = this.code.temporary();
                this.store_string(name, description);
                this.runtime1("CreatePrivateBrandSymbol", description);
            });
            self.initialize(brand);
        }
        let mut accessors = Accessors::default();
        for &Member { kind, key, value, variable, .. } in &class.private_members {
            let variable = variable.expect("a private member has a name");
            match kind {
                MemberKind::Getter | MemberKind::Setter => {
                    let pair = accessors.of(tree, key);
                    let is_getter = kind == MemberKind::Getter;
                    *(if is_getter { &mut pair.getter } else { &mut pair.setter }) = Some(value);
                    pair.private_name = Some(variable);
                }
                MemberKind::Method => {
                    self.value(value);
                    self.initialize(variable);
                }
                MemberKind::Field => self.freeing(|this| {
                    // V8 stores the description twice.
                    let description = this.code.temporary();
                    this.store_string(tree[variable].name, description);
                    this.store_string(tree[variable].name, description);
                    this.runtime1("CreatePrivateNameSymbol", description);
                    this.initialize(variable);
                }),
            }
        }
        accessors
    }

    fn define_class(&mut self, class: &Class, boilerplate: ConstantId, constructor: Register) {
        let (mut arguments, [description, function, parent]) = self.list();
        match class.extends {
            Some(parent) => _ = self.value(parent),
            None => emit!(self, LdaTheHole),
        }
        self.store(parent);
        self.closure(class.constructor);
        self.store(constructor);
        self.copy(constructor, function);
        emit!(self, LdaConstant, boilerplate);
        self.store(description);
        for member in &class.public_members {
            if member.computed {
                let key = self.code.grow(&mut arguments);
                self.computed_member_key(member, key);
            }
            if member.kind != MemberKind::Field {
                let value = self.code.grow(&mut arguments);
                self.value_into(member.value, value);
            }
        }
        self.runtime("DefineClass", arguments);
    }

    fn computed_member_key(&mut self, member: &Member, key: Register) {
        self.stop_at(self.tree[member.key].position);
        self.key_into(member.key, key);
        if member.is_static {
            let feedback = self.compare_feedback(Some(Subject::Nothing));
            self.load_string(Name::PROTOTYPE);
            emit!(self, TestEqualStrict, key, feedback);
            let allowed = self.jump_ahead(Opcode::JumpIfFalse);
            self.runtime0("ThrowStaticPrototypeError");
            self.code.bind(allowed);
        }
        if let (MemberKind::Field, Some(variable)) = (member.kind, member.variable) {
            self.load(key);
            self.initialize(variable);
        }
    }

    fn run_static_initializer(&mut self, id: FunctionId, class: Register, name: Option<Register>) {
        if let Some(name) = name {
            self.freeing(|this| {
                let (arguments, [function, key]) = this.list();
                this.copy(class, function);
                this.copy(name, key);
                this.runtime("SetFunctionName", arguments);
            });
        }
        self.freeing(|this| {
            let receiver = this.code.temporaries(1);
            this.closure(id);
            let initializer = this.park();
            this.copy(class, receiver.first);
            this.call_method(initializer, receiver);
        });
    }

    pub fn instance_fields(&mut self, class: ClassId) {
        for field in &self.tree[class].instance_fields {
            self.freeing(|this| this.field(field));
        }
    }

    pub fn static_elements(&mut self, class: ClassId) {
        for element in &self.tree[class].static_elements {
            match element {
                StaticElement::Field(field) => self.freeing(|this| this.field(field)),
                StaticElement::Block(block) => self.statement(*block),
            }
        }
    }

    fn field(&mut self, field: &Member) {
        let (key_position, value_position) =
            (self.tree[field.key].position, self.tree[field.value].position);
        self.blame(key_position);
        if let Some(name) = self.tree.property_name(field.key).filter(|_| field.variable.is_none())
        {
            self.stop_at(value_position);
            self.value(field.value);
            let slot = self.slot(SlotKind::DefineNamedOwn);
            return emit!(
                self,
                DefineNamedOwnProperty,
                Register::RECEIVER,
                self.string(name),
                slot
            );
        }
        let key = self.code.temporary();
        if let Some(variable) = field.variable {
            self.load_variable(variable);
            self.store(key);
        } else {
            self.value_into(field.key, key);
        }
        self.stop_at(value_position);
        let flags = self.value_named_by(field.value, field.computed.then_some(key));
        let slot = self.slot(SlotKind::DefineKeyedOwn);
        emit!(self, DefineKeyedOwnProperty, Register::RECEIVER, key, flags, slot);
    }
}

impl Tree {
    fn describe(&self, member: &Member) -> ClassMember {
        let kind = match member.kind {
            MemberKind::Method => ClassMemberKind::Method,
            MemberKind::Getter => ClassMemberKind::Getter,
            MemberKind::Setter => ClassMemberKind::Setter,
            MemberKind::Field => ClassMemberKind::Field,
        };
        let key = (!member.computed).then(|| self.literal_constant(member.key));
        ClassMember { kind, is_static: member.is_static, key }
    }
}
