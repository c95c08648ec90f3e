//! The program as V8's parser leaves it for the bytecode generator: folded, desugared, and with
//! every name bound to a variable that has a place.
//!
//! Nodes are small `Copy` values in index vectors, and `tree[id]` reads any of them. V8's names are
//! kept, so `src/ast/ast.h` and `scopes.h` there can be read beside this.
//!
//! A node has a *position*, which is V8's and ends up in the bytecode, and a *span*, which is the
//! text that it came from and is only ever shown. Both count UTF-16 code units. A node that
//! desugaring made has an empty span, and often no position.

mod expression;
mod function;
mod names;
mod scope;
mod statement;

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use index_vec::{IndexVec, define_index_type};

pub use expression::*;
pub use function::*;
pub use names::*;
pub use scope::*;
pub use statement::*;

use super::pages::enlarge_for;
pub use crate::bytecode::FunctionId;

define_index_type! { pub struct ExprId = u32; }
define_index_type! { pub struct StmtId = u32; }
define_index_type! { pub struct ClassId = u32; }
define_index_type! { pub struct ScopeId = u32; }
define_index_type! { pub struct VariableId = u32; }

#[derive(Default)]
pub struct Tree {
    pub names: Names,
    pub expressions: IndexVec<ExprId, Expr>,
    pub statements: IndexVec<StmtId, Stmt>,
    /// In the order that they begin in the source, so the first is the top level.
    pub functions: IndexVec<FunctionId, FunctionLiteral>,
    pub classes: IndexVec<ClassId, Class>,
    /// A scope comes after the one around it, so the first is the script's.
    pub scopes: IndexVec<ScopeId, Scope>,
    pub variables: IndexVec<VariableId, Variable>,
    /// `import * as name`, in the order that they are made, with the index of the module request.
    pub namespace_imports: Vec<(VariableId, u32)>,
    /// A module's imports and exports, in source order.
    pub module_entries: Vec<ModuleEntry>,
    /// How many levels it has, as `limits::DEPTH` counts them.
    pub depth: u32,
    expression_lists: Vec<ExprId>,
    statement_lists: Vec<StmtId>,
    operands: Vec<Operand>,
    arms: Vec<Arm>,
    properties: Vec<Property>,
    template_parts: Vec<TemplatePart>,
    cases: Vec<Case>,
}

/// One import or export, as the modules around see it.
pub struct ModuleEntry {
    /// The cell of its local variable, if that has one.
    pub cell: Option<i32>,
    /// With no local name: `import min from "x" with type=json`, `export f`, `export * from "y"`.
    pub text: String,
}

/// An offset in the source, or none, which orders before every offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(i32);

impl Position {
    pub const NONE: Self = Self(-1);

    pub const fn at(offset: u32) -> Self {
        Self(offset as i32)
    }

    pub fn get(self) -> Option<u32> {
        u32::try_from(self.0).ok()
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::NONE { other } else { self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    /// Exclusive.
    pub end: u32,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A run of items that the tree holds: `&tree[list]` is a slice.
#[derive(Clone, Copy)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

/// What a [`List`] can hold.
pub trait Item: Copy {
    fn store(tree: &mut Tree) -> &mut Vec<Self>;
}

impl Tree {
    /// Makes room for what usual code of this many bytes needs, so that little is copied later.
    pub fn reserve(&mut self, bytes: usize) {
        self.expressions.reserve(bytes / 7);
        self.statements.reserve(bytes / 28);
        self.variables.reserve(bytes / 64);
        self.scopes.reserve(bytes / 160);
        self.functions.reserve(bytes / 320);
        enlarge_for(&mut self.expressions.raw);
        enlarge_for(&mut self.statements.raw);
    }

    pub fn list<T: Item>(&mut self, items: &[T]) -> List<T> {
        let store = T::store(self);
        let start = store.len() as u32;
        store.extend_from_slice(items);
        List { start, len: items.len() as u32, item: PhantomData }
    }
}

macro_rules! lists {
    ($($item:ty => $field:ident),*) => {$(
        impl Item for $item {
            fn store(tree: &mut Tree) -> &mut Vec<Self> {
                &mut tree.$field
            }
        }

        impl Index<List<$item>> for Tree {
            type Output = [$item];

            fn index(&self, list: List<$item>) -> &[$item] {
                &self.$field[list.start as usize..][..list.len()]
            }
        }
    )*};
}

lists! {
    ExprId => expression_lists, StmtId => statement_lists, Operand => operands, Arm => arms,
    Property => properties, TemplatePart => template_parts, Case => cases
}

macro_rules! nodes {
    ($($id:ty => $field:ident: $node:ty),*) => {$(
        impl Index<$id> for Tree {
            type Output = $node;

            #[inline(always)]
            fn index(&self, id: $id) -> &$node {
                &self.$field[id]
            }
        }

        impl IndexMut<$id> for Tree {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$field[id]
            }
        }
    )*};
}

nodes! {
    ExprId => expressions: Expr, StmtId => statements: Stmt, ClassId => classes: Class,
    FunctionId => functions: FunctionLiteral, ScopeId => scopes: Scope,
    VariableId => variables: Variable
}
