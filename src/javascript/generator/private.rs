//! Private methods and accessors.
//!
//! They are not on the object. Each is a variable of the class's scope, and an instance has only a
//! *brand*: one private symbol that shows it to be of that class. A static one checks that the
//! object is the class itself.

use super::properties::Access;
use super::*;

impl Tree {
    /// The variable of a private name that is a method or an accessor.
    pub(super) fn private_method(&self, key: ExprId) -> Option<VariableId> {
        let variable = self.reference(key)?.variable;
        self[variable].mode.is_private_method_or_accessor().then_some(variable)
    }

    /// The variable that holds the member's class if it is static, and else its brand.
    fn witness(&self, member: VariableId) -> VariableId {
        let class = &self[self[self[member].scope].class.expect("a class declares it")];
        let witness = if self[member].is_static { class.variable } else { class.brand };
        witness.expect("a class has what its private methods are checked by")
    }
}

impl Generator<'_> {
    pub fn get_private(&mut self, object: Register, member: VariableId, access: Access) {
        let mode = self.tree[member].mode;
        let has_getter = matches!(mode, Mode::PrivateGetter | Mode::PrivateGetterAndSetter);
        let accessors = has_getter.then(|| self.parked(access.key));
        self.check_brand(object, member, access.position);
        match accessors {
            Some(accessors) => self.call_getter(object, accessors),
            None if mode == Mode::PrivateMethod => _ = self.value(access.key),
            None => self.refuse(Message::NoPrivateGetter, member),
        }
    }

    /// Why the member cannot be assigned to, if it cannot.
    pub fn write_error(&self, member: VariableId) -> Option<Message> {
        match self.tree[member].mode {
            Mode::PrivateMethod => Some(Message::PrivateMethodWritten),
            Mode::PrivateGetter => Some(Message::NoPrivateSetter),
            _ => None,
        }
    }

    pub fn refuse(&mut self, message: Message, about: VariableId) {
        self.freeing(|this| {
            let arguments = this.code.temporaries(2);
            this.throw_type_error(message, this.tree[about].name, arguments);
        });
    }

    pub fn check_brand(&mut self, object: Register, member: VariableId, position: Position) {
        let witness = self.tree.witness(member);
        self.blame(position);
        self.load_variable(witness);
        if self.tree[member].is_static {
            emit!(self, TestReferenceEqual, object);
            let is_class = self.jump_ahead(Opcode::JumpIfTrue);
            self.freeing(|this| {
                let arguments = this.code.temporaries(2);
                let name = this.tree[witness].name;
                this.throw_type_error(Message::WrongStaticReceiver, name, arguments);
                this.code.bind(is_class);
            });
        } else {
            // Loading a private symbol throws if it is not there.
            emit!(self, GetKeyedProperty, object, self.slot(SlotKind::LoadKeyed));
        }
    }

    pub fn call_getter(&mut self, object: Register, accessors: Register) {
        self.call_accessor("LoadPrivateGetter", accessors, &[object]);
    }

    pub fn call_setter(&mut self, object: Register, accessors: Register, value: Register) {
        self.call_accessor("LoadPrivateSetter", accessors, &[object, value]);
    }

    fn call_accessor(&mut self, loader: &str, accessors: Register, values: &[Register]) {
        self.freeing(|this| {
            let accessor = this.code.temporary();
            let arguments = this.code.temporaries(values.len() as u32);
            this.runtime1(loader, accessors);
            this.store(accessor);
            values.iter().zip(arguments.iter()).for_each(|(&from, to)| this.copy(from, to));
            this.call_method(accessor, arguments);
        });
    }

    /// `#method in object`
    pub fn has_private_method(&mut self, member: VariableId, object: ExprId) -> Hint {
        let witness = self.tree.witness(member);
        if !self.tree[member].is_static {
            self.load_variable(witness);
            let brand = self.park();
            self.value(object);
            self.blame(self.tree[object].position);
            emit!(self, TestIn, brand, self.slot(SlotKind::HasKeyed));
            return Hint::Boolean;
        }
        let object = self.parked(object);
        let is_object = self.jump_ahead(Opcode::JumpIfJSReceiver);
        let (arguments, [_, _, primitive]) = self.list();
        self.store(primitive);
        self.throw_type_error(Message::InOperatorOnPrimitive, self.tree[member].name, arguments);
        self.code.bind(is_object);
        self.load_variable(witness);
        emit!(self, TestReferenceEqual, object);
        Hint::Any
    }

    /// The brand's value is the class's context, so that a debugger can find the methods.
    pub fn add_brand(&mut self, instance: Register, brand: VariableId) {
        self.load_variable(brand);
        match self.reach(self.tree[brand].scope) {
            (context, 0) => {
                let key = self.park();
                self.load(context);
                let slot = self.slot(SlotKind::DefineKeyedOwn);
                emit!(self, DefineKeyedOwnProperty, instance, key, 0, slot);
            }
            (context, depth) => {
                let (arguments, [receiver, key, start, distance]) = self.list();
                self.store(key);
                self.copy(instance, receiver);
                self.copy(context, start);
                self.store_smi(depth as i32, distance);
                self.runtime("AddPrivateBrand", arguments);
            }
        }
    }
}
