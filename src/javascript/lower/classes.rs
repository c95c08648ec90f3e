//! Classes: their members, and the functions that V8 makes for them.

use super::functions::{Header, Outside};
use super::literals::Key;
use super::*;
use crate::javascript::dialect::InitializerPositions;

impl Lowerer<'_> {
    pub(super) fn class_declaration(&mut self, it: &js::Class) -> StmtId {
        let value = self.class(it);
        let name = it.id.as_ref().map_or(Name::DEFAULT_EXPORT, |id| self.name(&id.name));
        let variable = self.declare(
            name,
            Binding::Variable(Mode::Let),
            it.id.as_ref().map_or(it.span, |id| id.span),
        );
        let brace = self.position(it.span.end - 1);
        self.tree[variable].initializer_position = brace;
        let target = self.bound(variable, brace);
        let init = self.initialize(target, value, self.tree[value].position, it.span);
        self.tree[init].position = Position::NONE;
        self.made_block(&[init], None, BlockRole::Silent)
    }

    pub(super) fn class(&mut self, it: &js::Class) -> ExprId {
        self.doubt();
        self.refuse_decorators(&it.decorators);
        let start = if it.r#abstract {
            self.text.next_token(it.span.start + "abstract".len() as u32)
        } else {
            it.span.start
        };
        let bytes = Bytes::new(start, it.span.end);
        let name = match &it.id {
            Some(id) => self.name(&id.name),
            None if it.is_declaration() => Name::DEFAULT,
            None => Name::EMPTY,
        };
        let scope = self.enter(ScopeKind::Class, bytes);
        let extends = it.heritage.as_ref().map(|heritage| self.isolated(&heritage.expression));
        let class = self.tree.classes.push(Class::new(
            scope,
            extends,
            name == Name::EMPTY,
            self.text.span(bytes),
        ));
        self.tree[scope].class = Some(class);
        // The private names in `extends` are those of the classes around.
        let first_private_use = self.private_uses.len();
        for element in &it.body.body {
            self.class_element(element, class);
        }
        let calls_static_private = self.resolve_private_names(first_private_use);
        self.declare_class_variables(
            class,
            name,
            calls_static_private,
            it.id.as_ref().map_or(start, |id| id.span.start),
        );
        self.finish_class_functions(class, name, start, it.body.span.start);
        self.step_out();
        self.node(ExprKind::Class(class), bytes)
    }

    pub(super) fn refuse_decorators(&mut self, decorators: &[js::Decorator]) {
        if let Some(decorator) = decorators.first() {
            self.refuse(decorator.span, "V8 has no decorators");
        }
    }

    fn class_element(&mut self, it: &js::ClassElement, class: ClassId) {
        let member = match it {
            _ if it.is_typescript_syntax() => return,
            js::ClassElement::PropertyDefinition(it) if it.declare => return,
            js::ClassElement::StaticBlock(it) => {
                let outside = self.resume_initializer(class, true, it.span, None);
                let brace = self.text.next_token(it.span.start + "static".len() as u32);
                let block =
                    self.block(&it.body, ScopeKind::VarBlock, Bytes::new(brace, it.span.end), &[]);
                self.leave_function(outside);
                return self.tree[class].static_elements.push(StaticElement::Block(block));
            }
            js::ClassElement::MethodDefinition(_) | js::ClassElement::PropertyDefinition(_) => it,
            _ => return self.refuse(it.span(), "V8 has no `accessor` fields"),
        };
        let names = self.namer.open();
        match member {
            js::ClassElement::MethodDefinition(it) => self.class_method(it, class),
            js::ClassElement::PropertyDefinition(it) => self.field(it, class),
            _ => {}
        }
        self.namer.infer(&mut self.tree);
        self.namer.close(names);
    }

    /// Where a member begins once TypeScript's modifiers are stripped, and also `static` if asked.
    fn skip_modifiers(&self, mut at: u32, key: u32, skip_static: bool) -> u32 {
        const MODIFIERS: [&str; 6] =
            ["static", "public", "protected", "private", "override", "readonly"];
        let modifiers = &MODIFIERS[usize::from(!skip_static)..];
        while let Some(word) = modifiers
            .iter()
            .find(|&word| at < key && self.text.source[at as usize..].starts_with(word))
        {
            at = self.text.next_token(at + word.len() as u32);
        }
        at
    }

    fn class_method(&mut self, it: &js::MethodDefinition, class: ClassId) {
        self.refuse_decorators(&it.decorators);
        let derived = self.tree[class].extends.is_some();
        let (kind, role) = match it.kind {
            js::MethodDefinitionKind::Constructor => {
                (MemberKind::Method, FunctionRole::Constructor { derived, default: false })
            }
            js::MethodDefinitionKind::Method => (MemberKind::Method, FunctionRole::Method),
            js::MethodDefinitionKind::Get => (MemberKind::Getter, FunctionRole::Getter),
            js::MethodDefinitionKind::Set => (MemberKind::Setter, FunctionRole::Setter),
        };
        let key = self.key(&it.key, it.computed, kind != MemberKind::Method);
        let text =
            Bytes::new(self.skip_modifiers(it.span.start, it.key.span().start, true), it.span.end);
        let value = self.method(
            &it.value,
            FunctionKind { is_static: it.r#static, ..FunctionKind::plain(role) },
            key,
            text,
        );
        match self.tree[value].kind {
            ExprKind::Function(function) if it.kind.is_constructor() => {
                self.tree[class].constructor = function
            }
            _ => self.add_member(class, kind, key, value, it.r#static),
        }
    }

    fn field(&mut self, it: &js::PropertyDefinition, class: ClassId) {
        self.refuse_decorators(&it.decorators);
        let start = self.skip_modifiers(it.span.start, it.key.span().start, false);
        let end = match &it.value {
            Some(value) => expressions::stripped_end(value),
            None if it.computed => self.text.next_token(it.key.span().end) + 1,
            None => it.key.span().end,
        };
        // The initializer is numbered before any function in the key.
        let outside =
            self.resume_initializer(class, it.r#static, Bytes::new(start, it.span.end), Some(end));
        let initializer = self.leave_function(outside);
        let key = self.key(&it.key, it.computed, false);
        let outside = self.resume_function(initializer);
        let value = match &it.value {
            Some(value) => self.isolated(value),
            None => self.made_literal(Literal::Undefined),
        };
        self.leave_function(outside);
        self.set_function_name(value, key.name);
        self.add_member(class, MemberKind::Field, key, value, it.r#static);
    }

    /// Enters the function that initializes the class's instances or statics, and extends it over a member.
    fn resume_initializer(
        &mut self,
        class: ClassId,
        is_static: bool,
        member: Bytes,
        field_end: Option<u32>,
    ) -> Outside {
        let Class { static_initializer, instance_initializer, span, .. } = self.tree[class];
        let outside = match if is_static { static_initializer } else { instance_initializer } {
            Some(function) => self.resume_function(function),
            None => {
                let kind =
                    FunctionKind { is_static, ..FunctionKind::plain(FunctionRole::Initializer) };
                let header = Header {
                    name: kind.initializer_name().map(|name| self.name(name)),
                    ..Header::new(kind, FunctionSyntax::Member, member)
                };
                let outside = self.begin_function(&header);
                let body = if is_static {
                    StmtKind::InitializeStatics(class)
                } else {
                    StmtKind::InitializeMembers(class)
                };
                let body = self.made_stmt(body, Position::NONE);
                self.tree[self.function.id].body = self.tree.list(&[body]);
                let class = &mut self.tree[class];
                *if is_static {
                    &mut class.static_initializer
                } else {
                    &mut class.instance_initializer
                } = Some(self.function.id);
                outside
            }
        };
        let function = &mut self.tree[self.function.id];
        function.span.end = self.text.offset(member.end);
        function.end = self.text.offset(field_end.unwrap_or(member.end));
        match self.dialect.initializer_positions {
            InitializerPositions::Members => {}
            InitializerPositions::LastStaticField if is_static && field_end.is_none() => {}
            InitializerPositions::LastStaticField if is_static => {
                function.start = self.text.offset(member.start)
            }
            _ => (function.start, function.end) = (span.start, span.end),
        }
        function.return_position = function.end;
        let (start, text) = (function.start, function.span);
        (self.tree[self.scope].start, self.tree[self.scope].span) = (start, text);
        outside
    }

    fn add_member(
        &mut self,
        id: ClassId,
        kind: MemberKind,
        key: Key,
        value: ExprId,
        is_static: bool,
    ) {
        let (computed, is_field) = (key.name.is_none(), kind == MemberKind::Field);
        let is_private = !computed && matches!(self.tree[key.value].kind, ExprKind::Variable(_));
        let mut member =
            Member { kind, key: key.value, value, is_static, computed, variable: None };
        if let (true, Some(name)) = (is_private, key.name) {
            member.variable = Some(self.declare_private_name(name, &member));
            // The generator names the private symbol by this.
            self.tree[key.value].kind = ExprKind::Literal(Literal::String(name));
        } else if computed && is_field {
            let name = self
                .name(&format!(".class-field-{}", self.tree[self.scope].declarations.len() + 1));
            let variable = self.declare(name, Binding::Variable(Mode::Const), Bytes::default());
            let it = &mut self.tree[variable];
            (it.is_used, it.reason, it.position) = (true, Reason::ClassMachinery, Position::NONE);
            member.variable = Some(variable);
        }
        let class = &mut self.tree[id];
        class.has_static_computed_names |= is_static && computed;
        class.has_static_private_methods |= is_static && is_private && !is_field;
        if is_private {
            class.private_members.push(member);
        } else if computed || !is_field {
            class.public_members.push(member);
        }
        if is_field && is_static {
            class.static_elements.push(StaticElement::Field(member));
        } else if is_field {
            class.instance_fields.push(member);
        }
    }

    pub(super) fn declare_machinery(&mut self, scope: ScopeId, name: Name) -> VariableId {
        let variable = self.binder.add(&mut self.tree, scope, name, Mode::Const);
        self.tree[variable].is_used = true;
        self.tree[variable].reason = Reason::ClassMachinery;
        variable
    }

    fn declare_class_variables(
        &mut self,
        id: ClassId,
        name: Name,
        calls_static_private: bool,
        at: u32,
    ) {
        let scope = self.scope;
        if self.tree[id]
            .private_members
            .iter()
            .any(|it| !it.is_static && it.kind != MemberKind::Field)
        {
            let brand = self.declare_machinery(scope, Name::BRAND);
            self.tree[brand].needs_initialization = true;
            self.tree[id].brand = Some(brand);
        }
        if self.binder.draft(scope).needs_home_object {
            self.tree[id].home_object = Some(self.declare_machinery(scope, Name::HOME_OBJECT));
            self.tree[id].static_home_object =
                Some(self.declare_machinery(scope, Name::STATIC_HOME_OBJECT));
        }
        // The class itself is the brand of its static private methods.
        let has_eval = self.tree[scope].inner_eval != Position::NONE;
        let is_brand = calls_static_private || has_eval && self.tree[id].has_static_private_methods;
        if name == Name::EMPTY && !is_brand {
            return;
        }
        let Span { start, end } = self.tree[id].span;
        let own_name = if name == Name::EMPTY { Name::ANONYMOUS_CLASS } else { name };
        let variable = self.declare(own_name, Binding::Variable(Mode::Const), Bytes::empty(at));
        self.tree[id].variable = Some(variable);
        let variable = &mut self.tree[variable];
        variable.maybe_assigned = true;
        variable.initializer_position = Position::at(if name == Name::EMPTY { start } else { end });
        if is_brand {
            (variable.is_used, variable.reason) = (true, Reason::ClassMachinery);
        }
    }

    fn finish_class_functions(&mut self, class: ClassId, name: Name, start: u32, brace: u32) {
        if self.tree[class].constructor == Class::NO_CONSTRUCTOR {
            self.tree[class].constructor =
                self.default_constructor(self.tree[class].extends.is_some(), start);
        }
        let constructor = self.tree[class].constructor;
        self.tree[constructor].name = Some(name);
        self.tree[constructor].class = Some(class);
        self.namer.add_function(constructor);
        let Class { instance_initializer, static_initializer, .. } = self.tree[class];
        for initializer in instance_initializer.into_iter().chain(static_initializer) {
            if self.dialect.initializer_positions == InitializerPositions::ClassBody {
                let (start, scope) = (self.text.offset(brace), self.tree[initializer].scope);
                (self.tree[initializer].start, self.tree[scope].start) = (start, start);
            }
            if self.dialect.initializers_have_class_name {
                self.tree[initializer].name = Some(name);
            }
        }
    }

    fn default_constructor(&mut self, derived: bool, at: u32) -> FunctionId {
        let kind = FunctionKind::plain(FunctionRole::Constructor { derived, default: true });
        let outside =
            self.begin_function(&Header::new(kind, FunctionSyntax::Anonymous, Bytes::empty(at)));
        let position = self.position(at);
        let mut body = Vec::new();
        if derived {
            let callee = self.super_call_reference(position);
            let call = if self.dialect.forwards_arguments {
                ExprKind::SuperCallForwardArgs(callee)
            } else {
                let rest = self.temporary(Name::EMPTY);
                self.frame().rest = Some(rest);
                let value = self.bound(rest, Position::NONE);
                let spread = self.made(ExprKind::Spread { value }, position);
                ExprKind::Call {
                    callee,
                    arguments: self.tree.list(&[spread]),
                    optional: false,
                    eval: 0,
                }
            };
            let call = self.made(call, position);
            body.push(self.implicit_return(call, ReturnKind::Normal, position));
        }
        self.end_function(outside, &body)
    }
}

impl Class {
    /// The top level, which is no class's constructor.
    const NO_CONSTRUCTOR: FunctionId = FunctionId::from_raw_unchecked(0);

    fn new(scope: ScopeId, extends: Option<ExprId>, is_anonymous: bool, span: Span) -> Self {
        Self {
            scope,
            extends,
            constructor: Self::NO_CONSTRUCTOR,
            public_members: Vec::new(),
            private_members: Vec::new(),
            instance_fields: Vec::new(),
            static_elements: Vec::new(),
            instance_initializer: None,
            static_initializer: None,
            variable: None,
            brand: None,
            home_object: None,
            static_home_object: None,
            is_anonymous,
            has_static_computed_names: false,
            has_static_private_methods: false,
            span,
        }
    }
}
