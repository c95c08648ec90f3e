//! Expressions. Parentheses and TypeScript's wrappers leave no node.

use super::*;

#[derive(Clone, Copy)]
pub struct Expr {
    pub kind: ExprKind,
    pub position: Position,
    pub span: Span,
}

/// A node's position is that of its first token, unless its kind says otherwise.
#[derive(Clone, Copy)]
pub enum ExprKind {
    /// Also what operators on literals fold to, at the operator, and a template with no `${}`.
    Literal(Literal),
    /// `flags` has V8's bits: `g` 1, `i` 2, `m` 4, `y` 8, `u` 16, `s` 32, `d` 128, `v` 256.
    RegExp {
        pattern: Name,
        flags: u16,
    },
    /// Also `undefined`, `new.target` ([`Name::NEW_TARGET`]) and a private name.
    Variable(Reference),
    /// The variable is the `receiver` of [`Tree::receiver_scope`].
    This,
    /// A pattern too, as the target of an assignment. There an element with a default is an
    /// `Assign`, and the rest is a `Spread`. An elision is [`Literal::Hole`].
    Array(List<ExprId>),
    /// A pattern too. If a method uses `super`, `home_object` is declared in a block scope of its
    /// own, which is around the methods only: keys and other values are outside it.
    Object {
        properties: List<Property>,
        home_object: Option<VariableId>,
    },
    Function(FunctionId),
    Class(ClassId),
    /// Untagged. There is one more part than there are substitutions.
    Template {
        parts: List<TemplatePart>,
        substitutions: List<ExprId>,
    },
    /// A tagged template is a `Call` with this as its first argument, both at the backtick.
    TemplateObject(List<TemplatePart>),
    /// The key of `a.b` is a string, and that of `a.#b` a `Variable`. `optional` is this link's `?.`.
    /// At the bracket or the name; but at the dot once the chain has had a call or a `?.`.
    Property {
        object: ExprId,
        key: ExprId,
        optional: bool,
    },
    /// Around a whole chain that has a `?.`. Its position is 0.
    OptionalChain(ExprId),
    /// At the callee's last token if that is an identifier, and otherwise at the parenthesis.
    /// `eval` is nonzero for what may be a direct `eval`: V8's `eval_scope_info_index`.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
        optional: bool,
        eval: u32,
    },
    New {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    /// `%Name(…)`, or what desugaring calls. An intrinsic's name begins with `_`, so `import.meta`
    /// is `_GetImportMetaObject`.
    Runtime {
        name: Name,
        arguments: List<ExprId>,
    },
    /// `source` for `import.source(…)`.
    Import {
        specifier: ExprId,
        options: Option<ExprId>,
        source: bool,
    },
    /// The object of `super.x`. It holds a `Variable`.
    SuperProperty {
        home_object: ExprId,
    },
    /// The callee of `super(…)`. It holds two `Variable`s.
    SuperCall {
        new_target: ExprId,
        this_function: ExprId,
    },
    /// What a default derived constructor returns. It holds a `SuperCall`.
    SuperCallForwardArgs(ExprId),
    Spread {
        value: ExprId,
    },
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// `++` and `--`, at the last token.
    Count {
        increment: bool,
        prefix: bool,
        target: ExprId,
    },
    /// At the operator, except that `??` and `,` are at their right operand.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// Three or more operands of one operator other than `**`, or two if the last strings have been
    /// folded. At the position of `first`.
    Nary {
        op: BinaryOp,
        first: ExprId,
        rest: List<Operand>,
    },
    /// At the operator. `a != b` is `!(a == b)`, and `!==` likewise.
    Compare {
        op: CompareOp,
        left: ExprId,
        right: ExprId,
    },
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// `a ? b : c ? d : e`, in releases that have such a node: two arms or more.
    ConditionalChain {
        arms: List<Arm>,
        otherwise: ExprId,
    },
    /// At the operator. A declaration's initializer is one too, at the value.
    Assign {
        op: AssignOp,
        target: ExprId,
        value: ExprId,
    },
    /// `a += b`, at the operator. `operation` is the `Binary` `a + b`, one position further on,
    /// which shares `target` and `value`.
    CompoundAssign {
        target: ExprId,
        value: ExprId,
        operation: ExprId,
    },
    /// A generator's or a module's body begins with a yield of its `.generator_object`. A bare
    /// `yield` has the literal `undefined`.
    Yield(ExprId),
    YieldStar(ExprId),
    Await(ExprId),
    /// `throw x;` is an expression statement that holds this.
    Throw(ExprId),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Literal {
    /// Any number that is a 32-bit integer, other than -0.
    Smi(i32),
    Number(Double),
    /// Its decimal digits.
    BigInt(Name),
    String(Name),
    /// `"a" + "b"`, folded. Unlike a `String` it is never a property name or a string literal to
    /// the generator, and never shares its entry in the constant pool. It is internalized
    /// only if all pieces but one are empty.
    ConsString {
        text: Name,
        is_one_piece: bool,
    },
    Boolean(bool),
    Undefined,
    Null,
    Hole,
}

/// An `f64` aligned to four bytes, which keeps an [`Expr`] to 32.
#[derive(Clone, Copy, PartialEq)]
#[repr(Rust, packed(4))]
pub struct Double(pub f64);

/// A use of a variable: V8's `VariableProxy`.
#[derive(Clone, Copy)]
pub struct Reference {
    pub name: Name,
    pub variable: VariableId,
    /// The variable may not be initialized yet.
    pub hole_check: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Plus,
    Minus,
    BitNot,
    Typeof,
    Void,
    Delete,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BinaryOp {
    Comma,
    Nullish,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Shl,
    /// `>>`
    Sar,
    /// `>>>`
    Shr,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Exp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CompareOp {
    Equal,
    StrictEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    InstanceOf,
    In,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AssignOp {
    /// A binding's first value: V8's `Token::kInit`.
    Init,
    Assign,
    /// Copies a sloppy block function to its `var`, with `LookupHoistingMode::kLegacySloppy`. It
    /// is an `Init` outside loops, and an `Assign` in one.
    Hoist {
        init: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub value: ExprId,
    /// What a `Binary` with this right operand would have.
    pub position: Position,
}

#[derive(Clone, Copy)]
pub struct Arm {
    pub condition: ExprId,
    pub then: ExprId,
}

#[derive(Clone, Copy)]
pub struct TemplatePart {
    /// None after an escape that only a tagged template may have.
    pub cooked: Option<Name>,
    pub raw: Name,
}

#[derive(Clone, Copy)]
pub struct Property {
    pub kind: PropertyKind,
    /// Unless it is computed, a number if it is an array index and no accessor's, or a string.
    pub key: ExprId,
    pub value: ExprId,
    /// `[key]`, and also a spread.
    pub computed: bool,
    /// False if a later property with the same key makes this one's store needless.
    pub emit_store: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PropertyKind {
    /// The value is a `Literal`.
    Constant,
    /// The value is an `Array`, an `Object` or a `RegExp`.
    Materialized,
    /// Any other value, a method or a shorthand.
    Computed,
    Getter,
    Setter,
    /// `__proto__: value`
    Prototype,
    /// `...value`, whose key is the hole.
    Spread,
}

impl Literal {
    pub fn number(value: f64) -> Self {
        let integer = value as i32;
        let exact = f64::from(integer).to_bits() == value.to_bits();
        if exact { Self::Smi(integer) } else { Self::Number(Double(value)) }
    }

    pub fn as_number(self) -> Option<f64> {
        match self {
            Self::Smi(value) => Some(value.into()),
            Self::Number(Double(value)) => Some(value),
            _ => None,
        }
    }

    pub fn is_truthy(self, names: &Names) -> bool {
        match self {
            Self::Smi(value) => value != 0,
            Self::Number(Double(value)) => value != 0.0 && !value.is_nan(),
            Self::BigInt(digits) => names.text(digits) != "0",
            Self::String(text) | Self::ConsString { text, .. } => text != Name::EMPTY,
            Self::Boolean(value) => value,
            Self::Undefined | Self::Null | Self::Hole => false,
        }
    }
}

impl Tree {
    pub fn literal(&self, id: ExprId) -> Option<Literal> {
        match self[id].kind {
            ExprKind::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    /// The function, or the constructor of the class, that takes its name from where it is put:
    /// one that is anonymous, a method or an accessor.
    pub fn function_to_name(&self, id: ExprId) -> Option<FunctionId> {
        match self[id].kind {
            ExprKind::Function(function) => {
                let syntax = self[function].syntax;
                matches!(syntax, FunctionSyntax::Anonymous | FunctionSyntax::Member)
                    .then_some(function)
            }
            ExprKind::Class(class) => self[class].is_anonymous.then_some(self[class].constructor),
            _ => None,
        }
    }
}
