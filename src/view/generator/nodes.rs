//! What each kind of node is called, and what the parser did to it that the source does not show.

use crate::javascript::generator::Node;
use crate::javascript::tree::*;

pub fn noun(tree: &Tree, node: Node) -> &'static str {
    match node {
        Node::Statement(id) => statement(tree[id].kind),
        Node::Expression(id) => expression(tree, tree[id].kind),
    }
}

/// The rest of a sentence that has named the node.
pub fn remark(tree: &Tree, node: Node) -> &'static str {
    match node {
        Node::Expression(id) => match tree[id].kind {
            ExprKind::Literal(Literal::ConsString { .. }) => {
                ", which the parser has joined from its pieces"
            }
            ExprKind::Nary { .. } => ", whose operands the parser has gathered in one node",
            ExprKind::Function(_) => ". Its own bytecode is generated apart",
            ExprKind::Unary { op: UnaryOp::Not, operand }
                if tree[operand].span == tree[id].span =>
            {
                ": the parser reads a test for inequality as the negation of one for equality"
            }
            _ => "",
        },
        Node::Statement(id) => match tree[id].kind {
            StmtKind::For { condition: Some(test), .. } if tree[test].span.is_empty() => {
                ". It has a closure or an eval, so the parser has put it in another loop, which gives each iteration bindings of its own"
            }
            _ => "",
        },
    }
}

/// The generator loads the global of that name as a constant.
pub fn is_undefined(tree: &Tree, reference: Reference) -> bool {
    reference.name == Name::UNDEFINED && tree[reference.variable].location == Location::Unallocated
}

fn statement(kind: StmtKind) -> &'static str {
    use StmtKind::*;
    match kind {
        If { .. } => "if statement",
        DoWhile { .. } => "do loop",
        While { .. } => "while loop",
        For { .. } => "for loop",
        ForIn(_) => "for-in loop",
        ForOf { .. } => "for-of loop",
        Switch { .. } => "switch",
        Break(_) => "break",
        Continue(_) => "continue",
        Return { .. } => "return",
        With { .. } => "with statement",
        TryCatch { .. } => "try-catch",
        TryFinally { .. } => "try-finally",
        Debugger => "debugger statement",
        Empty
        | Expression(_)
        | Block(_)
        | SloppyBlockFunction(_)
        | InitializeMembers(_)
        | InitializeStatics(_) => "statement",
    }
}

fn expression(tree: &Tree, kind: ExprKind) -> &'static str {
    use ExprKind::*;
    match kind {
        Literal(_) => "literal",
        Variable(reference) if is_undefined(tree, reference) => "constant",
        Variable(_) => "variable",
        RegExp { .. } => "regular expression",
        This => "receiver",
        Array(_) => "array",
        Object { .. } => "object",
        Function(function) if tree[function].kind.role == FunctionRole::Arrow => "arrow",
        Function(_) => "function",
        Class(_) => "class",
        Template { .. } | TemplateObject(_) => "template",
        Property { .. } | SuperProperty { .. } => "property access",
        OptionalChain(_) => "optional chain",
        Call { .. } | SuperCall { .. } | SuperCallForwardArgs(_) => "call",
        New { .. } => "construction",
        Runtime { .. } => "runtime call",
        Import { .. } => "import",
        Spread { .. } => "spread",
        Unary { op: UnaryOp::Not, .. } => "negation",
        Unary { .. } => "unary operation",
        Count { increment: true, .. } => "increment",
        Count { .. } => "decrement",
        Binary { op, .. } | Nary { op, .. } => operation(op),
        Compare { .. } => "comparison",
        Conditional { .. } | ConditionalChain { .. } => "conditional",
        Assign { op: AssignOp::Init, .. } => "initialization",
        Assign { .. } | CompoundAssign { .. } => "assignment",
        Yield(_) | YieldStar(_) => "yield",
        Await(_) => "await",
        Throw(_) => "throw",
    }
}

fn operation(op: BinaryOp) -> &'static str {
    use BinaryOp::*;
    match op {
        Comma => "sequence",
        Nullish | Or | And => "logical operation",
        BitOr | BitXor | BitAnd => "bitwise operation",
        Shl | Sar | Shr => "shift",
        Add => "addition",
        Sub => "subtraction",
        Mul => "multiplication",
        Div => "division",
        Mod => "remainder",
        Exp => "power",
    }
}
