//! The constants that describe something for V8 to make: a context, a literal, a class or a
//! script's globals. A listing shows only their names, so only the compiler has these.

use super::{Constant, FunctionId, Text};

/// A symbol that generated code uses as a property key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Iterator,
    AsyncIterator,
    /// Private to V8. A constructor keeps the function that initializes its fields under it.
    ClassFields,
}

/// The layout of a scope's context.
#[derive(Clone, Debug, PartialEq)]
pub struct ScopeInfo {
    /// As V8 prints it, such as `CATCH_SCOPE`.
    pub kind: &'static str,
    /// With the header: the scope info, the outer context and perhaps an extension.
    pub length: u32,
    /// A sloppy `eval` may add variables to it.
    pub can_be_extended: bool,
    pub slots: Vec<ContextSlot>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContextSlot {
    pub index: u32,
    pub name: Text,
    pub binding: Binding,
    /// From 0, if it is a parameter. A mapped `arguments` aliases the slot.
    pub parameter: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Var,
    Let,
    Const,
    /// A sloppy function expression's own name. Assigning to it does nothing.
    FunctionName,
}

/// What an array literal starts as: its elements up to the first spread.
#[derive(Clone, Debug, PartialEq)]
pub struct ArrayBoilerplate {
    /// As V8 prints it, such as `PACKED_SMI_ELEMENTS`.
    pub kind: &'static str,
    /// An elision is the hole. An element that the bytecode goes on to store is 0.
    pub elements: Vec<Constant>,
}

/// What an object literal starts as: its properties up to the first computed key or spread.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectBoilerplate {
    /// A key is a string or a number, and may come twice. A value that the bytecode goes on to
    /// store, or to replace by an accessor, is `undefined`. Only the boilerplate of
    /// `SetPrototypeProperties` has functions.
    pub properties: Vec<(Constant, Constant)>,
    pub has_null_prototype: bool,
    /// Of the array that V8 keeps all this in, which is what a listing shows.
    pub length: u32,
}

/// A public member of a class. After the boilerplate, the constructor and the superclass, the
/// arguments of `DefineClass` are each member's key if it is computed, and then its function if it
/// is not a field.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassMember {
    pub kind: ClassMemberKind,
    pub is_static: bool,
    /// A string or a number, or none if it is computed.
    pub key: Option<Constant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassMemberKind {
    Method,
    Getter,
    Setter,
    Field,
}

/// One of a tagged template's strings.
#[derive(Clone, Debug, PartialEq)]
pub struct TemplateString {
    /// None after an escape that is not valid.
    pub cooked: Option<Text>,
    pub raw: Text,
}

/// A row of the list that `DeclareGlobals` or `DeclareModuleExports` takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    pub name: Text,
    /// Its first value. Without one, a global is `undefined` and an export is the hole.
    pub function: Option<FunctionId>,
    /// The module cell of an export.
    pub cell: Option<i32>,
}

impl Declared {
    /// In V8's array, a function comes with the index of its feedback cell.
    pub(super) fn length(&self) -> usize {
        if self.function.is_some() { 2 + usize::from(self.cell.is_some()) } else { 1 }
    }
}
