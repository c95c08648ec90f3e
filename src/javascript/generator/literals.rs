//! Array, object and template literals. The first two copy a [`boilerplate`](super::boilerplate),
//! and then store whatever it could not hold.

use super::iteration::Appender;
use super::shorthand::Shared;
use super::*;
use crate::bytecode::TemplateString;

/// The getter and the setter of each key, in the order in which the keys first come.
#[derive(Default)]
pub struct Accessors {
    pub pairs: Vec<AccessorPair>,
    indexes: FxHashMap<Shared, usize>,
}

pub struct AccessorPair {
    pub key: ExprId,
    pub getter: Option<ExprId>,
    pub setter: Option<ExprId>,
    pub private_name: Option<VariableId>,
}

impl Accessors {
    pub fn of(&mut self, tree: &Tree, key: ExprId) -> &mut AccessorPair {
        let number = || tree.literal(key).and_then(Literal::as_number).unwrap_or_default();
        let same =
            tree.string(key).map_or_else(|| Shared::Number(number().to_bits()), Shared::String);
        let index = *self.indexes.entry(same).or_insert_with(|| {
            self.pairs.push(AccessorPair { key, getter: None, setter: None, private_name: None });
            self.pairs.len() - 1
        });
        &mut self.pairs[index]
    }
}

/// An object literal that is being filled.
struct Filling {
    object: Register,
    home: Option<HomeContext>,
}

/// The context that holds the object, for its methods' `super`. Only they are made inside it.
struct HomeContext {
    scope: ScopeId,
    inner: Register,
    saved: Register,
    /// The scope to go back to, while it is entered.
    entered_from: Option<ScopeId>,
}

impl Generator<'_> {
    /// Also the arguments of a call that spreads any but its last.
    pub fn array(&mut self, elements: List<ExprId>) {
        let elements = &self.tree[elements];
        self.freeing(|this| {
            let (_, [array, index]) = this.list();
            let mut element_slot = None;
            let placed = this.start_array(elements, array, index, &mut element_slot);
            this.append(&elements[placed..], array, index, element_slot);
            this.load(array);
        });
    }

    /// Makes the array with the elements whose indexes are known, and says how many those are. If
    /// there are more, it sets `index` to the length.
    fn start_array(
        &mut self,
        elements: &[ExprId],
        array: Register,
        index: Register,
        element_slot: &mut Option<u32>,
    ) -> usize {
        let Some(&first) = elements.first() else {
            emit!(self, CreateEmptyArrayLiteral, self.slot(SlotKind::Literal));
            self.store(array);
            return 0;
        };
        if let ExprKind::Spread { value } = self.tree[first].kind {
            self.value(first);
            self.blame(self.tree[value].position);
            emit!(self, CreateArrayFromIterable);
            self.store(array);
            if elements.len() > 1 {
                self.get_named(array, Name::LENGTH);
                self.store(index);
            }
            return 1;
        }
        let (flags, boilerplate) =
            (self.array_shape(elements).flags, self.array_boilerplate(elements));
        let entry = self.code.constant(boilerplate);
        emit!(self, CreateArrayLiteral, entry, self.slot(SlotKind::Literal), flags);
        self.store(array);
        let fixed = self.tree.before_spread(elements);
        for (&element, position) in fixed.iter().zip(0..) {
            if !self.is_constant(element) {
                self.store_smi(position, index);
                self.value(element);
                let slot = self.feedback.lazy(element_slot, SlotKind::StoreInArrayLiteral);
                emit!(self, StaInArrayLiteral, array, index, slot);
            }
        }
        if fixed.len() < elements.len() {
            self.store_smi(fixed.len() as i32, index);
        }
        fixed.len()
    }

    fn append(
        &mut self,
        elements: &[ExprId],
        array: Register,
        index: Register,
        mut store: Option<u32>,
    ) {
        let (mut count, mut length) = (None, None);
        let advance = |this: &mut Self, count: &mut _| {
            emit!(this, Inc, this.feedback.lazy(count, SlotKind::BinaryOp));
            this.store(index);
        };
        for (position, &element) in elements.iter().enumerate() {
            match self.tree[element].kind {
                ExprKind::Spread { value } => self.freeing(|this| {
                    this.blame(this.tree[value].position);
                    this.value(value);
                    this.blame(this.tree[value].position);
                    let (iterator, result) = (this.iterator(false), this.code.temporary());
                    let value_slot = this.slot(SlotKind::LoadProperty);
                    // V8 takes a slot for `done` here, and then another that it uses.
                    this.slot(SlotKind::LoadProperty);
                    let index_slot = this.feedback.lazy(&mut count, SlotKind::BinaryOp);
                    let element_slot =
                        this.feedback.lazy(&mut store, SlotKind::StoreInArrayLiteral);
                    let to = Appender { array, index, element_slot, index_slot };
                    this.drain(iterator, result, value_slot, to);
                }),
                ExprKind::Literal(Literal::Hole) => {
                    self.load(index);
                    advance(self, &mut count);
                    let slot =
                        self.feedback.lazy(&mut length, SlotKind::SetNamed { is_strict: true });
                    emit!(self, SetNamedProperty, array, self.string(Name::LENGTH), slot);
                }
                _ => {
                    self.value(element);
                    let slot = self.feedback.lazy(&mut store, SlotKind::StoreInArrayLiteral);
                    emit!(self, StaInArrayLiteral, array, index, slot);
                    self.load(index);
                    if position + 1 < elements.len() {
                        advance(self, &mut count);
                    }
                }
            }
        }
    }

    /// Up to the first computed key, the boilerplate has fixed the order of the properties, so a
    /// getter and its setter can be defined together. From there on each is added in turn.
    pub fn object(&mut self, properties: List<Property>, home_object: Option<VariableId>) {
        let properties = &self.tree[properties];
        let Some(first) = properties.first() else { return emit!(self, CreateEmptyObjectLiteral) };
        let home = home_object.map(|variable| self.home_context(self.tree[variable].scope));
        let mut filling = Filling { object: self.code.temporary(), home };
        let is_clone = first.kind == PropertyKind::Spread;
        self.start_object(properties, filling.object);

        let rest = &properties[usize::from(is_clone)..];
        let named = rest.iter().take_while(|property| !property.computed).count();
        let mut accessors = Accessors::default();
        for property @ &Property { kind, key, value, .. } in &rest[..named] {
            match kind {
                PropertyKind::Prototype => self.set_prototype(property, &mut filling),
                PropertyKind::Getter | PropertyKind::Setter if !property.emit_store => {}
                PropertyKind::Getter => accessors.of(self.tree, key).getter = Some(value),
                PropertyKind::Setter => accessors.of(self.tree, key).setter = Some(value),
                _ if !is_clone && self.is_constant(value) => {}
                _ => self.freeing(|this| this.define_named(property, &mut filling)),
            }
        }
        self.set_at_home(&mut filling, true);
        for pair in &accessors.pairs {
            self.freeing(|this| this.define_accessors(pair, filling.object));
        }
        for property in &rest[named..] {
            self.freeing(|this| this.define_in_turn(property, &mut filling));
        }

        if let Some(variable) = home_object {
            self.set_at_home(&mut filling, true);
            self.load(filling.object);
            self.initialize(variable);
            self.set_at_home(&mut filling, false);
        }
        self.load(filling.object);
    }

    fn start_object(&mut self, properties: &[Property], object: Register) {
        let flags = self.object_shape(properties).flags;
        if properties[0].kind == PropertyKind::Spread {
            return self.freeing(|this| {
                let source = this.parked(properties[0].value);
                emit!(this, CloneObject, source, flags, this.slot(SlotKind::CloneObject));
                this.store(object);
            });
        }
        let entry = if boilerplate::fixed(properties).next().is_none() {
            let empty = self.object_boilerplate(&[]);
            self.shared(Shared::EmptyBoilerplate, || empty)
        } else {
            let boilerplate = self.object_boilerplate(properties);
            self.code.constant(boilerplate)
        };
        emit!(self, CreateObjectLiteral, entry, self.slot(SlotKind::Literal), flags);
        self.store(object);
    }

    fn define_named(&mut self, property: &Property, filling: &mut Filling) {
        let (&Property { key, value, .. }, object) = (property, filling.object);
        let (name, index) = (self.tree.string(key), self.code.top());
        if name.is_none() {
            self.code.temporary();
            self.blame(self.tree[key].position);
            self.value_into(key, index);
        }
        self.set_at_home(filling, self.tree.is_method(value));
        self.blame(self.tree[value].position);
        if !property.emit_store {
            return self.effect(value);
        }
        self.value(value);
        if let Some(name) = name {
            let slot = self.slot(SlotKind::DefineNamedOwn);
            emit!(self, DefineNamedOwnProperty, object, self.string(name), slot);
        } else {
            let slot = self.slot(SlotKind::DefineKeyedOwn);
            emit!(self, DefineKeyedOwnProperty, object, index, 0, slot);
        }
    }

    fn define_accessors(&mut self, pair: &AccessorPair, object: Register) {
        let (arguments, [target, key, getter, setter, attributes]) = self.list();
        self.copy(object, target);
        self.value_into(pair.key, key);
        self.accessors_into(pair, [getter, setter]);
        self.store_smi(0, attributes);
        self.runtime("DefineAccessorPropertyUnchecked", arguments);
    }

    pub fn accessors_into(&mut self, pair: &AccessorPair, registers: [Register; 2]) {
        for (function, register) in [pair.getter, pair.setter].into_iter().zip(registers) {
            if let Some(function) = function {
                self.value_into(function, register);
            } else {
                emit!(self, LdaNull);
                self.store(register);
            }
        }
    }

    fn define_in_turn(&mut self, property: &Property, filling: &mut Filling) {
        let (&Property { kind, key, value, computed, .. }, object) = (property, filling.object);
        let position = self.tree[value].position;
        if computed && kind != PropertyKind::Spread {
            self.set_at_home(filling, false);
        }
        match kind {
            PropertyKind::Prototype => self.set_prototype(property, filling),
            PropertyKind::Spread => self.extend("_CopyDataProperties", value, filling),
            PropertyKind::Getter | PropertyKind::Setter => {
                let (arguments, [target, name, function, attributes]) = self.list();
                self.copy(object, target);
                self.key_into(key, name);
                self.set_at_home(filling, true);
                self.blame(position);
                self.value_into(value, function);
                self.store_smi(0, attributes);
                match kind {
                    PropertyKind::Getter => {
                        self.runtime("DefineGetterPropertyUnchecked", arguments)
                    }
                    _ => self.runtime("DefineSetterPropertyUnchecked", arguments),
                }
            }
            _ => {
                let name = self.code.temporary();
                self.key_into(key, name);
                self.set_at_home(filling, self.tree.is_method(value));
                self.blame(position);
                let flags = self.value_named_by(value, computed.then_some(name));
                let slot = self.slot(SlotKind::DefineKeyedOwnInLiteral);
                emit!(self, DefineKeyedOwnPropertyInLiteral, object, name, flags, slot);
            }
        }
    }

    fn set_prototype(&mut self, property: &Property, filling: &mut Filling) {
        if !self.tree.is_null_prototype(property) {
            self.freeing(|this| this.extend("InternalSetPrototype", property.value, filling));
        }
    }

    /// Calls the runtime with the object and a value.
    fn extend(&mut self, runtime: &str, value: ExprId, filling: &mut Filling) {
        let (arguments, [target, source]) = self.list();
        self.copy(filling.object, target);
        self.set_at_home(filling, false);
        self.blame(self.tree[value].position);
        self.value_into(value, source);
        self.runtime(runtime, arguments);
    }

    pub fn key_into(&mut self, key: ExprId, to: Register) {
        if let Some(name) = self.tree.string(key) {
            self.store_string(name, to);
        } else {
            self.value(key);
            self.store_as_name(to);
        }
    }

    /// An anonymous function takes a computed key as its name. Gives the flags of the bytecode that
    /// defines the property, which say whether that must set the name.
    pub fn value_named_by(&mut self, value: ExprId, computed_key: Option<Register>) -> u32 {
        let key = computed_key.filter(|_| self.tree.function_to_name(value).is_some());
        match self.tree[value].kind {
            // Its static initializers can see the name, so it must have that first.
            ExprKind::Class(class)
                if key.is_some() && self.tree[class].static_initializer.is_some() =>
            {
                self.class(class, key);
                0
            }
            _ => {
                self.value(value);
                key.is_some().into()
            }
        }
    }

    fn home_context(&mut self, scope: ScopeId) -> HomeContext {
        let (_, [inner, saved]) = self.list();
        emit!(self, CreateBlockContext, self.scope_constant(scope));
        self.store(inner);
        HomeContext { scope, inner, saved, entered_from: None }
    }

    fn set_at_home(&mut self, filling: &mut Filling, wanted: bool) {
        let Some(home) = &mut filling.home else { return };
        match (home.entered_from, wanted) {
            (None, true) => {
                self.load(home.inner);
                home.entered_from = Some(self.enter_scope(home.scope));
                self.push_context(home.scope, home.saved);
            }
            (Some(outer), false) => {
                self.pop_context();
                self.leave_scope(outer);
                home.entered_from = None;
            }
            _ => {}
        }
    }

    /// Adds the pieces one by one, with one slot for all of the additions.
    pub fn template(
        &mut self,
        parts: List<TemplatePart>,
        values: List<ExprId>,
        position: Position,
    ) {
        let text = |part: &TemplatePart| part.cooked.filter(|&text| text != Name::EMPTY);
        let (slot, so_far) = (self.slot(SlotKind::BinaryOp), self.code.temporary());
        let mut is_first = true;
        let mut add = |this: &mut Self, piece: &dyn Fn(&mut Self)| {
            if std::mem::take(&mut is_first) {
                return piece(this);
            }
            this.store(so_far);
            piece(this);
            emit!(this, Add, so_far, slot);
        };
        self.blame(position);
        let mut values = self.tree[values].iter();
        for part in &self.tree[parts] {
            if let Some(text) = text(part) {
                add(self, &|this| this.load_string(text));
            }
            if let Some(&value) = values.next() {
                add(self, &|this| {
                    if !this.value(value).is_string() {
                        emit!(this, ToString);
                    }
                });
            }
        }
    }

    pub fn template_object(&mut self, parts: List<TemplatePart>, position: Position) {
        let tree = self.tree;
        let strings = tree[parts].iter().map(|part| TemplateString {
            cooked: part.cooked.map(|text| tree.text(text)),
            raw: tree.text(part.raw),
        });
        self.blame(position);
        let entry = self.code.constant(Constant::Template(strings.collect()));
        emit!(self, GetTemplateObject, entry, self.slot(SlotKind::Literal));
    }
}

impl Tree {
    fn is_method(&self, value: ExprId) -> bool {
        matches!(self[value].kind, ExprKind::Function(function)
            if self[function].kind.role == FunctionRole::Method)
    }
}
