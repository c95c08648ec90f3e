//! What the compiler knows about a function, and a listing does not show.

use std::ops::Range;

use super::{Register, ScopeInfo, Text};

index_vec::define_index_type! {
    /// A function's place among those of its script.
    pub struct FunctionId = u32;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub id: Option<FunctionId>,
    pub is_strict: bool,
    /// Receives `new.target`, or a resumed generator.
    pub new_target: Option<Register>,
    /// It calls a sloppy `eval`, which may declare variables.
    pub calls_sloppy_eval: bool,
    /// Its own variables, and the captured ones that it uses.
    pub variables: Vec<Variable>,
    /// The feedback vector. An operation that takes two slots has its kind in both.
    pub slots: Vec<SlotKind>,
    /// For a script or a module, the context that it is entered with.
    pub incoming_scope: Option<ScopeInfo>,
    /// Each is a sentence on why V8's bytecode differs from this.
    pub differences: Vec<String>,
}

/// Where in the source an instruction comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The innermost statement or expression, in UTF-16 units. Both are 0 for a listing.
    pub start: u32,
    pub end: u32,
    /// The one of [`Facts::variables`] whose context slot or module cell it loads or stores.
    pub variable: Option<u32>,
}

/// What a feedback slot is for. A store's strictness is kept only here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotKind {
    Call,
    LoadProperty,
    LoadGlobal { inside_typeof: bool },
    LoadKeyed,
    HasKeyed,
    StoreGlobal { is_strict: bool },
    SetNamed { is_strict: bool },
    SetKeyed { is_strict: bool },
    DefineNamedOwn,
    DefineKeyedOwn,
    DefineKeyedOwnInLiteral,
    StoreInArrayLiteral,
    CloneObject,
    BinaryOp,
    StringAdd,
    Compare,
    TypeOf,
    InstanceOf,
    Literal,
    ForIn,
    JumpLoop,
}

impl SlotKind {
    pub fn size(self) -> usize {
        use SlotKind::*;
        match self {
            BinaryOp | Compare | TypeOf | InstanceOf | Literal | ForIn | JumpLoop => 1,
            _ => 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Text,
    pub home: Home,
    /// Its declaration, in UTF-16 units from the start of the script.
    pub declared_at: u32,
    /// The source in which the name means this variable.
    pub scope: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Register(Register),
    /// A slot of the context that its scope makes.
    ContextSlot(u32),
    ModuleCell(i32),
}

impl Facts {
    pub fn variable_in(&self, register: Register) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.home == Home::Register(register))
    }
}
