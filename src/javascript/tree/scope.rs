//! Scopes and variables, with where each variable lives and why.

use smallvec::SmallVec;

use super::*;

pub struct Scope {
    pub kind: ScopeKind,
    /// A block that declares nothing is in no chain of `outer`s, and no node names it.
    pub outer: Option<ScopeId>,
    /// The function whose frame it belongs to.
    pub function: FunctionId,
    /// The text that it covers.
    pub span: Span,
    /// V8's `start_position`, which older releases pass to a direct `eval`.
    pub start: u32,
    pub is_strict: bool,
    /// In the order that V8 gives them places. A function's has its temporaries too.
    pub locals: SmallVec<[VariableId; 4]>,
    /// What the generator visits on entry, in order. A name declared twice is there twice.
    pub declarations: Vec<Declaration>,
    /// V8's `num_heap_slots`, which counts the header. It is 0 if there is no context.
    pub context_slots: u32,
    /// It has a sloppy direct `eval`, which can add variables: `sloppy_eval_can_extend_vars`.
    pub eval_can_extend: bool,
    /// Where a direct `eval` is called, here or in a scope inside.
    pub inner_eval: Position,
    /// The cases of a `switch`, where a declaration can be jumped over.
    pub is_nonlinear: bool,
    /// A function's, with `"use asm"`.
    pub is_asm_module: bool,
    pub has_using: bool,
    pub has_await_using: bool,
    /// Only for a class.
    pub class: Option<ClassId>,
    /// Only for a script, a module or a function.
    pub frame: Option<Box<Frame>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Script,
    Module,
    Function,
    Block,
    /// A block that takes `var`s: the body after parameters that are not simple, or a static block.
    VarBlock,
    Class,
    Catch,
    With,
}

/// What V8's `DeclarationScope` adds. A hidden variable that nothing uses is none.
#[derive(Default)]
pub struct Frame {
    /// V8's `num_stack_slots`: the registers of all of the function's scopes.
    pub register_count: u32,
    /// Without the rest parameter. If any is not simple, all are nameless temporaries.
    pub parameters: SmallVec<[VariableId; 4]>,
    pub rest: Option<VariableId>,
    pub has_simple_parameters: bool,
    /// None only for an arrow. A script's is a global.
    pub receiver: Option<VariableId>,
    pub arguments: Option<VariableId>,
    /// The name of a function expression, inside it.
    pub function_name: Option<VariableId>,
    pub this_function: Option<VariableId>,
    pub new_target: Option<VariableId>,
    pub generator_object: Option<VariableId>,
}

#[derive(Clone, Copy)]
pub struct Declaration {
    pub variable: VariableId,
    pub function: Option<FunctionId>,
    pub position: Position,
}

pub struct Variable {
    pub name: Name,
    pub scope: ScopeId,
    pub mode: Mode,
    pub kind: VariableKind,
    pub location: Location,
    pub reason: Reason,
    /// Of its name where it is first declared, if it is.
    pub position: Position,
    /// A use after this, in the same function, needs no hole check.
    pub initializer_position: Position,
    pub is_used: bool,
    pub maybe_assigned: bool,
    /// It has a temporal dead zone. See [`Variable::binding_needs_init`].
    pub needs_initialization: bool,
    /// Some use has a hole check.
    pub is_hole_checked: bool,
    /// V8's `HasHoleCheckUseInSameClosureScope`.
    pub is_hole_checked_in_own_function: bool,
    /// Of a private name.
    pub is_static: bool,
    /// For a lookup, what it finds if no `with` or `eval` has the name: `local_if_not_shadowed`.
    pub shadowed: Option<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Let,
    /// Also a private field's name.
    Const,
    Using,
    AwaitUsing,
    Var,
    Temporary,
    /// Looked up by name, through a `with`.
    Dynamic,
    /// Declared nowhere. Its location is `Lookup` if an `eval` might declare it.
    DynamicGlobal,
    /// It is `shadowed`, unless an `eval` has declared the name.
    DynamicLocal,
    PrivateMethod,
    PrivateGetter,
    PrivateSetter,
    PrivateGetterAndSetter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableKind {
    Normal,
    Parameter,
    This,
    SloppyBlockFunction,
    /// Assigning to it does nothing, in sloppy code.
    SloppyFunctionName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// A property of the global object, or a variable that nothing uses.
    Unallocated,
    /// -1 is the receiver.
    Parameter(i32),
    /// A register.
    Local(u32),
    /// A slot in its scope's context, counting the header.
    Context(u32),
    /// A cell: positive for an export, and negative for an import.
    Module(i32),
    Lookup,
}

/// Why a variable has its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Unused,
    /// Only its own function uses it.
    Uncaptured,
    /// The first function to use it from inside, and where.
    Captured {
        by: FunctionId,
        at: Position,
    },
    /// A direct `eval` there could name it.
    Eval(Position),
    /// It is used inside the `with` there.
    With(Position),
    /// A sloppy function's `arguments` aliases its parameters.
    MappedArguments,
    /// A `catch` always makes a context.
    Caught,
    /// Other scripts can see a script's `let`, `const` and `class`.
    ScriptLexical,
    /// A script's `var` or function.
    ScriptVar,
    Undeclared,
    Imported,
    Exported,
    /// Methods and initializers reach it: a private name, a brand, a home object or a field's key.
    ClassMachinery,
}

impl Mode {
    pub fn is_lexical(self) -> bool {
        self == Self::Let || self.is_constant()
    }

    /// V8's `IsImmutableLexicalVariableMode`.
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Const | Self::Using | Self::AwaitUsing)
    }

    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::Dynamic | Self::DynamicGlobal | Self::DynamicLocal)
    }

    pub fn is_private_method_or_accessor(self) -> bool {
        use Mode::*;
        matches!(self, PrivateMethod | PrivateGetter | PrivateSetter | PrivateGetterAndSetter)
    }
}

impl Variable {
    /// It must hold the hole until it is initialized.
    pub fn binding_needs_init(&self) -> bool {
        let on_stack = matches!(self.location, Location::Parameter(_) | Location::Local(_));
        self.is_hole_checked || self.needs_initialization && !on_stack
    }
}

impl Scope {
    pub fn needs_context(&self) -> bool {
        self.context_slots > 0
    }

    /// `var`s stop here.
    pub fn is_declaration_scope(&self) -> bool {
        self.frame.is_some() || self.kind == ScopeKind::VarBlock
    }
}

impl Tree {
    /// `scope` and those around it, from the inside out.
    pub fn scope_chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].outer)
    }

    pub fn frame(&self, function: FunctionId) -> &Frame {
        self[self[function].scope].frame.as_ref().expect("a function's scope has a frame")
    }

    /// The nearest scope that has a `this` of its own.
    pub fn receiver_scope(&self, scope: ScopeId) -> ScopeId {
        let mut function = &self[self[scope].function];
        while let (FunctionRole::Arrow, Some(outer)) = (function.kind.role, function.outer) {
            function = &self[outer];
        }
        function.scope
    }
}
