//! Functions and classes.

use super::*;

pub struct FunctionLiteral {
    /// Empty if it has none, and none if it gets one at run time, from a computed key.
    pub name: Option<Name>,
    /// Such as `a.b.c` for `a.b.c = function () {}`. V8 prints it if there is no name.
    pub inferred_name: Name,
    pub kind: FunctionKind,
    pub syntax: FunctionSyntax,
    pub scope: ScopeId,
    pub outer: Option<FunctionId>,
    /// Has no final `return` unless the source does, except that a script returns `.result`, and
    /// an arrow its expression. If the parameters are not simple, it is two blocks: one that binds
    /// them, and one for the rest, with a scope for its `var`s.
    pub body: List<StmtId>,
    /// All of its text, from `function`, `async` or a method's key.
    pub span: Span,
    /// V8's `start_position`, which is the parenthesis before the parameters.
    pub start: u32,
    pub end: u32,
    /// Of the implicit `return`.
    pub return_position: u32,
    /// Without the receiver and a rest parameter.
    pub parameter_count: u32,
    /// The `length` property.
    pub length: u32,
    /// How many expressions it has, without those of the functions inside it.
    pub size: u32,
    pub suspend_count: u32,
    /// It is assigned straight to a property, so V8 expects it to live long.
    pub pretenure: bool,
    /// For a constructor, its class.
    pub class: Option<ClassId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionKind {
    pub role: FunctionRole,
    /// Also a module with a top-level `await`.
    pub is_async: bool,
    pub is_generator: bool,
    pub is_static: bool,
}

impl FunctionKind {
    pub fn initializer_name(self) -> Option<&'static str> {
        (self.role == FunctionRole::Initializer).then_some(match self.is_static {
            true => "<static_initializer>",
            false => "<instance_members_initializer>",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionRole {
    /// The top level of a script. That of CommonJS only returns the `Wrapped` function.
    Script,
    Module,
    Normal,
    Arrow,
    Method,
    Getter,
    Setter,
    /// `default` if the class has none written.
    Constructor {
        derived: bool,
        default: bool,
    },
    /// Runs a class's field initializers, or its static ones and static blocks.
    Initializer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionSyntax {
    Anonymous,
    /// An expression with a name, which it can see.
    Named,
    Declaration,
    /// A method, an accessor, a written constructor or an initializer.
    Member,
    /// The function that a CommonJS file is the body of.
    Wrapped,
}

impl FunctionKind {
    pub const fn plain(role: FunctionRole) -> Self {
        Self { role, is_async: false, is_generator: false, is_static: false }
    }

    pub fn is_resumable(self) -> bool {
        self.is_async || self.is_generator || self.role == FunctionRole::Module
    }

    pub fn is_async_generator(self) -> bool {
        self.is_async && self.is_generator
    }

    pub fn is_constructor(self) -> bool {
        matches!(self.role, FunctionRole::Constructor { .. })
    }

    pub fn is_derived_constructor(self) -> bool {
        matches!(self.role, FunctionRole::Constructor { derived: true, .. })
    }

    /// `super.x` may appear in it.
    pub fn binds_super(self) -> bool {
        use FunctionRole::*;
        matches!(self.role, Method | Getter | Setter | Constructor { .. } | Initializer)
    }
}

pub struct Class {
    /// Always there, though it may declare nothing.
    pub scope: ScopeId,
    pub extends: Option<ExprId>,
    pub constructor: FunctionId,
    /// Methods, accessors, and fields with computed keys, in source order.
    pub public_members: Vec<Member>,
    /// Every member with a private name, in source order.
    pub private_members: Vec<Member>,
    pub instance_fields: Vec<Member>,
    pub static_elements: Vec<StaticElement>,
    pub instance_initializer: Option<FunctionId>,
    pub static_initializer: Option<FunctionId>,
    /// The binding of its name inside it. That of an anonymous class is `.`, where it has one.
    pub variable: Option<VariableId>,
    /// There if an instance has private methods or accessors.
    pub brand: Option<VariableId>,
    pub home_object: Option<VariableId>,
    pub static_home_object: Option<VariableId>,
    pub is_anonymous: bool,
    pub has_static_computed_names: bool,
    pub has_static_private_methods: bool,
    /// V8's start and end positions.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub kind: MemberKind,
    /// As a [`Property`]'s. A private name is a string, with its `#`.
    pub key: ExprId,
    /// For a field with no initializer, the literal `undefined`.
    pub value: ExprId,
    pub is_static: bool,
    pub computed: bool,
    /// The private name, or the `.class-field-N` that keeps a field's computed key.
    pub variable: Option<VariableId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemberKind {
    Method,
    Getter,
    Setter,
    Field,
}

#[derive(Clone, Copy)]
pub enum StaticElement {
    Field(Member),
    Block(StmtId),
}
