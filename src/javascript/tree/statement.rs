//! Statements. A declaration leaves only the assignment of its initializer, if it has one; the
//! rest is in its scope's `declarations`. Labels, imports and exports leave nothing.

use super::*;

#[derive(Clone, Copy)]
pub struct Stmt {
    pub kind: StmtKind,
    pub position: Position,
    pub span: Span,
}

/// A statement's position is that of its first token. A block and an empty statement have none.
#[derive(Clone, Copy)]
pub enum StmtKind {
    Empty,
    Expression(ExprId),
    Block(Block),
    /// A missing branch is `Empty`.
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    /// A `let` or `const` is in a block around the loop. If the loop has a closure or an `eval`,
    /// it is two nested loops that copy the bindings for each iteration through `.for` temporaries.
    For {
        init: Option<StmtId>,
        condition: Option<ExprId>,
        next: Option<StmtId>,
        body: StmtId,
    },
    ForIn(ForEach),
    ForOf {
        each: ForEach,
        is_await: bool,
    },
    /// If the cases declare something, the tag is first stored in `.switch_tag`, and this is in a
    /// block that has their scope.
    Switch {
        tag: ExprId,
        cases: List<Case>,
    },
    /// Of a loop, a `Switch` or a breakable block.
    Break(StmtId),
    Continue(StmtId),
    /// A bare `return` has the literal `undefined`. `end` is the position of the `Return` bytecode:
    /// where the statement ends, the function's `return_position`, or none.
    Return {
        value: ExprId,
        kind: ReturnKind,
        end: Position,
    },
    With {
        scope: ScopeId,
        object: ExprId,
        body: StmtId,
    },
    /// `scope` has the caught value as its one variable, which is `.catch` for a pattern. With a
    /// `finally` too, this has no position and is in a block inside a `TryFinally`.
    TryCatch {
        body: StmtId,
        scope: Option<ScopeId>,
        handler: StmtId,
        prediction: Prediction,
    },
    TryFinally {
        body: StmtId,
        finalizer: StmtId,
    },
    Debugger,
    /// Where a function is declared in a block of sloppy code. It holds the assignment to the
    /// `var` of that name, or `Empty` if that would conflict.
    SloppyBlockFunction(StmtId),
    /// The whole body of a class's `instance_initializer`.
    InitializeMembers(ClassId),
    /// The whole body of a class's `static_initializer`.
    InitializeStatics(ClassId),
}

#[derive(Clone, Copy)]
pub struct Block {
    pub body: List<StmtId>,
    /// None if it declares nothing.
    pub scope: Option<ScopeId>,
    pub role: BlockRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockRole {
    Plain,
    /// It has a label, or is around a `try` that has.
    Breakable,
    /// It does not count towards a script's completion value.
    Silent,
    /// It binds parameters that are not simple, first in the function's body.
    Parameters,
}

/// With a declaration, `target` is a `.for` temporary, and `body` begins by binding from it.
#[derive(Clone, Copy)]
pub struct ForEach {
    pub target: ExprId,
    pub subject: ExprId,
    pub body: StmtId,
}

#[derive(Clone, Copy)]
pub struct Case {
    /// None for `default`.
    pub label: Option<ExprId>,
    pub body: List<StmtId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReturnKind {
    Normal,
    Async,
    /// Added at the end of an async body, in releases whose parser wraps that body in a `try`.
    SyntheticAsync,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prediction {
    Caught,
    /// Of the `try` around an async body, in releases whose parser makes it.
    AsyncAwait,
}
