//! Calls, `new`, `super(…)` and `import(…)`.
//!
//! The callee, the receiver and the arguments go in consecutive temporaries. A last argument that
//! is spread has bytecodes of its own. With any other spread, the arguments are made into an array
//! for `Reflect.apply` or `Reflect.construct`.

use super::properties::{Access, AccessKind};
use super::*;
use crate::bytecode::{Operand, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spread {
    None,
    Last,
    Earlier,
}

/// What is known of a call's `this`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    /// It has no register.
    Undefined,
    /// It is not `null` or `undefined`, since a property was loaded from it.
    Present,
    Any,
}

impl Tree {
    fn spread_in(&self, arguments: List<ExprId>) -> Spread {
        let is_spread = |&argument: &ExprId| matches!(self[argument].kind, ExprKind::Spread { .. });
        match self[arguments].iter().position(is_spread) {
            None => Spread::None,
            Some(first) if first + 1 == arguments.len() => Spread::Last,
            Some(_) => Spread::Earlier,
        }
    }
}

fn without_first(list: RegisterList) -> RegisterList {
    match list.count {
        1 => RegisterList::EMPTY,
        count => RegisterList { first: list.get(1), count: count - 1 },
    }
}

impl Generator<'_> {
    pub fn call(&mut self, id: ExprId) {
        let Expr { kind: ExprKind::Call { callee, arguments, optional, eval }, position, .. } =
            self.tree[id]
        else {
            unreachable!("the expression is a call")
        };
        if let ExprKind::SuperCall { .. } = self.tree[callee].kind {
            return self.freeing(|this| this.super_call(callee, arguments, position));
        }
        let spread = match self.tree.spread_in(arguments) {
            Spread::Last if eval != 0 && self.dialect.eval_spreads_to_array => Spread::Earlier,
            spread => spread,
        };
        let mut list = self.code.temporaries(1);
        let function = list.first;
        let receiver = self.callee(callee, &mut list, spread);
        if optional {
            self.leave_chain_if_nullish(function);
        }
        let first_argument = self.code.top();
        self.arguments(arguments, spread, &mut list);
        if eval != 0 && !arguments.is_empty() {
            self.freeing(|this| {
                this.resolve_eval(function, first_argument, spread, eval, position)
            });
        }

        self.blame(position);
        let rest = without_first(list);
        match (spread, receiver) {
            (Spread::Earlier, _) => {
                emit!(self, CallJSRuntime, self.code.name("reflect_apply"), list)
            }
            (Spread::Last, _) => {
                emit!(self, CallWithSpread, function, rest, self.slot(SlotKind::Call));
            }
            (_, Receiver::Present) => self.call_method(function, rest),
            (_, Receiver::Undefined) => self.call_function(function, rest),
            (_, Receiver::Any) => {
                emit!(self, CallAnyReceiver, function, rest, self.slot(SlotKind::Call));
            }
        }
    }

    /// Fills the list's one register with the function, and adds the receiver if that needs one.
    fn callee(&mut self, callee: ExprId, list: &mut RegisterList, spread: Spread) -> Receiver {
        let (tree, function) = (self.tree, list.first);
        if let Some(access) = tree.access(callee) {
            let outer = self.enter(Node::Expression(callee), tree[callee].span);
            let receiver = self.method(access, list);
            self.leave(Node::Expression(callee), outer);
            return receiver;
        }
        if let Some(access) = tree.chained_access(callee) {
            self.optional_chain(|this| {
                let object = this.push(access.object, list);
                this.get(object, access);
            });
            self.store(function);
            return Receiver::Any;
        }
        let reference = tree.reference(callee);
        let variable = reference.map(|reference| &tree[reference.variable]);
        if let Some(&Variable { location: Location::Lookup, mode: Mode::Dynamic, name, .. }) =
            variable
        {
            self.function_in_with(name, list);
            return Receiver::Any;
        }
        if spread != Spread::None {
            let receiver = self.code.grow(list);
            emit!(self, LdaUndefined);
            self.store(receiver);
        }
        match reference.zip(variable) {
            Some((global, Variable { location: Location::Unallocated, .. })) => {
                self.read(global, false);
                self.store(function);
            }
            _ => self.value_into(callee, function),
        }
        Receiver::Undefined
    }

    fn method(&mut self, access: Access, list: &mut RegisterList) -> Receiver {
        let (tree, function) = (self.tree, list.first);
        if let AccessKind::Super { .. } = access.kind {
            let receiver = self.code.grow(list);
            self.super_property(access, Some(receiver));
            self.store(function);
            return Receiver::Any;
        }
        let object = self.push(access.object, list);
        self.freeing(|this| {
            this.get(object, access);
            this.store(function);
        });
        match tree.reference(access.key) {
            Some(key) if tree.names.is_private(key.name) => Receiver::Any,
            _ => Receiver::Present,
        }
    }

    /// If a `with`'s object has the function, that object is the receiver.
    fn function_in_with(&mut self, name: Name, list: &mut RegisterList) {
        let (function, receiver) = (list.first, self.code.grow(list));
        self.freeing(|this| {
            let key = this.code.temporaries(1);
            let (pair, [found, holder]) = this.list();
            this.store_string(name, key.first);
            emit!(this, CallRuntimeForPair, this.code.name("LoadLookupSlotForCall"), key, pair);
            this.copy(found, function);
            this.copy(holder, receiver);
        });
    }

    fn arguments(&mut self, arguments: List<ExprId>, spread: Spread, list: &mut RegisterList) {
        if spread == Spread::Earlier {
            self.array(arguments);
            let array = self.code.grow(list);
            self.store(array);
        } else {
            self.push_all(arguments, list);
        }
    }

    /// If the callee turns out to be `eval`, it is replaced by the compiled source.
    fn resolve_eval(
        &mut self,
        function: Register,
        first_argument: Register,
        spread: Spread,
        index: u32,
        position: Position,
    ) {
        let (arguments, [callee, source, closure, strictness, scope, place]) = self.list();
        if spread == Spread::Earlier {
            self.load_smi(0);
            emit!(self, GetKeyedProperty, first_argument, self.slot(SlotKind::LoadKeyed));
            self.store(source);
        } else {
            self.copy(first_argument, source);
        }
        self.copy(function, callee);
        self.copy(Register::CLOSURE, closure);
        self.store_smi(self.is_strict().into(), strictness);
        let start = self.tree[self.scope].start;
        self.store_smi(if self.dialect.eval_has_scope_index { index } else { start } as i32, scope);
        self.store_smi(position.get().map_or(-1, |offset| offset as i32), place);
        self.runtime("ResolvePossiblyDirectEval", arguments);
        self.store(function);
    }

    /// `arguments` begin with the receiver.
    pub fn call_method(&mut self, function: Register, arguments: RegisterList) {
        use Opcode::*;
        let short = [CallProperty0, CallProperty1, CallProperty2].get(arguments.count as usize - 1);
        self.emit_call(short.copied(), CallProperty, function, arguments);
    }

    fn call_function(&mut self, function: Register, arguments: RegisterList) {
        use Opcode::*;
        let short = [CallUndefinedReceiver0, CallUndefinedReceiver1, CallUndefinedReceiver2];
        let short = short.get(arguments.count as usize).copied();
        self.emit_call(short, CallUndefinedReceiver, function, arguments);
    }

    /// A short call names each register, so the optimizer need not copy them into a row.
    fn emit_call(
        &mut self,
        short: Option<Opcode>,
        long: Opcode,
        callee: Register,
        list: RegisterList,
    ) {
        let slot = self.slot(SlotKind::Call).into();
        let Some(short) = short else {
            return self.code.emit(long, &mut [callee.into(), list.into(), slot]);
        };
        let mut operands: [Operand; 5] = [callee.into(), slot, slot, slot, slot];
        list.iter().zip(&mut operands[1..]).for_each(|(from, to)| *to = from.into());
        self.code.emit(short, &mut operands[..list.count as usize + 2]);
    }

    pub fn construct(&mut self, callee: ExprId, arguments: List<ExprId>, position: Position) {
        let spread = self.tree.spread_in(arguments);
        let mut list = self.code.temporaries(0);
        let constructor = self.push(callee, &mut list);
        if spread == Spread::Earlier {
            self.array(arguments);
            self.blame(position);
            let array = self.code.grow(&mut list);
            self.store(array);
            return emit!(self, CallJSRuntime, self.code.name("reflect_construct"), list);
        }
        self.push_all(arguments, &mut list);
        self.blame(position);
        self.load(constructor);
        self.emit_construct(constructor, without_first(list), spread);
    }

    /// The accumulator holds `new.target`.
    fn emit_construct(&mut self, constructor: Register, arguments: RegisterList, spread: Spread) {
        let slot = self.slot(SlotKind::Call);
        match spread {
            Spread::Last => emit!(self, ConstructWithSpread, constructor, arguments, slot),
            _ => emit!(self, Construct, constructor, arguments, slot),
        }
    }

    fn super_call(&mut self, callee: ExprId, arguments: List<ExprId>, position: Position) {
        let ExprKind::SuperCall { new_target, this_function } = self.tree[callee].kind else {
            unreachable!("the callee is `super`")
        };
        let spread = self.tree.spread_in(arguments);
        let (this_function, constructed) = (self.parked(this_function), self.code.label());
        let mut list = self.code.temporaries(1);
        let target = list.first;
        self.freeing(|this| {
            this.arguments(arguments, spread, &mut list);
            let arguments = without_first(list);
            let original = this.code.grow(&mut list);
            this.value_into(new_target, original);
            this.find_super_constructor(this_function, original, target, constructed);
            if spread == Spread::Earlier {
                return emit!(this, CallJSRuntime, this.code.name("reflect_construct"), list);
            }
            this.load(original);
            this.blame(position);
            this.emit_construct(target, arguments, spread);
        });
        self.finish_super_call(this_function, target, constructed);
    }

    /// What a derived class with no constructor does.
    pub fn forwarding_super_call(&mut self, callee: ExprId, position: Position) {
        let ExprKind::SuperCall { new_target, this_function } = self.tree[callee].kind else {
            unreachable!("the callee is `super`")
        };
        self.freeing(|this| {
            let (this_function, new_target) = (this.parked(this_function), this.parked(new_target));
            let (target, constructed) = (this.code.temporary(), this.code.label());
            this.find_super_constructor(this_function, new_target, target, constructed);
            this.load(new_target);
            this.blame(position);
            emit!(this, ConstructForwardAllArgs, target, this.slot(SlotKind::Call));
            this.finish_super_call(this_function, target, constructed);
        });
    }

    /// Puts the constructor in `target`. V8 skips default constructors, and if those are all there
    /// are, puts the new instance there and jumps to `constructed`.
    fn find_super_constructor(
        &mut self,
        this_function: Register,
        new_target: Register,
        target: Register,
        constructed: Label,
    ) {
        if self.function.kind.is_derived_constructor() {
            let (pair, [is_done, found]) = self.list();
            emit!(self, FindNonDefaultConstructorOrConstruct, this_function, new_target, pair);
            self.copy(found, target);
            self.load(is_done);
            self.jump(Opcode::JumpIfTrue, constructed);
        } else {
            self.load(this_function);
            emit!(self, GetSuperConstructor, target);
        }
        emit!(self, ThrowIfNotSuperConstructor, target);
    }

    fn finish_super_call(
        &mut self,
        this_function: Register,
        instance: Register,
        constructed: Label,
    ) {
        self.store(instance);
        self.code.bind(constructed);
        if !matches!(self.function.kind.role, FunctionRole::Constructor { default: true, .. }) {
            self.load(instance);
            self.initialize(self.this_variable());
        }
        self.initialize_instance(this_function, instance);
        self.load(instance);
    }

    /// Gives a new instance its brand and its fields. An arrow that calls `super` does not know
    /// whether there are fields, so it always looks.
    pub fn initialize_instance(&mut self, constructor: Register, instance: Register) {
        let tree = self.tree;
        let owner = &tree[tree[tree.receiver_scope(self.function.scope)].function];
        let class = &tree[owner.class.expect("a constructor has a class")];
        if let Some(brand) = class.brand {
            self.add_brand(instance, brand);
        }
        if class.instance_initializer.is_none() && self.function.kind.is_constructor() {
            return;
        }
        let (_, [receiver, initializer]) = self.list();
        let slot = self.slot(SlotKind::LoadProperty);
        emit!(self, GetNamedProperty, constructor, self.symbol(Symbol::ClassFields), slot);
        let done = self.jump_ahead(Opcode::JumpIfUndefined);
        self.store(initializer);
        self.copy(instance, receiver);
        self.call_method(initializer, RegisterList::one(receiver));
        self.code.bind(done);
    }

    pub fn import(&mut self, specifier: ExprId, options: Option<ExprId>, is_source: bool) {
        let phase = self.dialect.evaluation_phase.map(|usual| if is_source { 0 } else { usual });
        let count = 2 + u32::from(phase.is_some()) + u32::from(options.is_some());
        let arguments = self.code.temporaries(count);
        if phase.is_some() {
            self.copy(Register::CLOSURE, arguments.first);
        }
        self.value_into(specifier, arguments.get(1));
        if let Some(phase) = phase {
            self.store_smi(phase, arguments.get(2));
        }
        if let Some(options) = options {
            self.value_into(options, arguments.get(count - 1));
        }
        if phase.is_none() {
            self.copy(Register::CLOSURE, arguments.first);
        }
        self.runtime("DynamicImportCall", arguments);
    }
}
