//! A run of statements such as `C.prototype.m = function () {}`, which is how classes were written
//! before there were any. Later releases make the whole run one bytecode, with a boilerplate.

use rustc_hash::FxHashSet;

use super::*;
use crate::bytecode::ObjectBoilerplate;

const SHORTEST_RUN: usize = 2;

/// `class.prototype.name = value;`, where the value is a literal or a function.
struct Addition {
    class: Reference,
    name: Name,
    value: ExprId,
}

impl Tree {
    fn addition(&self, statement: StmtId) -> Option<Addition> {
        let StmtKind::Expression(expression) = self[statement].kind else { return None };
        let ExprKind::Assign { op: AssignOp::Assign, target, value } = self[expression].kind else {
            return None;
        };
        if !matches!(self[value].kind, ExprKind::Literal(_) | ExprKind::Function(_)) {
            return None;
        }
        let member = self.access(target)?;
        let prototype = self.access(member.object)?;
        let (class, name) = (self.reference(prototype.object)?, self.property_name(member.key)?);
        // A setter that runs in between must not be able to change which class it is.
        let is_steady = match self[class.variable].location {
            Location::Parameter(_) | Location::Local(_) => true,
            Location::Context(_) => !self[class.variable].maybe_assigned,
            _ => false,
        };
        let is_ordinary = !matches!(name, Name::PROTO | Name::CONSTRUCTOR);
        (is_steady && is_ordinary && self.string(prototype.key) == Some(Name::PROTOTYPE))
            .then_some(Addition { class, name, value })
    }
}

impl Generator<'_> {
    /// Generates the run that the statements begin with, if they do, and gives its length.
    pub fn prototype_run(&mut self, statements: &[StmtId]) -> Option<usize> {
        let tree = self.tree;
        let class = tree.addition(statements[0])?.class;
        let mut names = FxHashSet::default();
        let run: Vec<_> = (statements.iter().map_while(|&statement| tree.addition(statement)))
            .take_while(|next| next.class.variable == class.variable && names.insert(next.name))
            .collect();
        if run.len() < SHORTEST_RUN {
            return None;
        }

        let (first, last) = (statements[0], statements[run.len() - 1]);
        let span = Span { start: tree[first].span.start, end: tree[last].span.end };
        let outer = self.enter(Node::Statement(first), span);
        let mut first_cell = None;
        let row = |&Addition { name, value, .. }: &Addition| {
            let value = match tree[value].kind {
                ExprKind::Function(function) => {
                    first_cell.get_or_insert(self.feedback.cell());
                    tree.function_constant(function)
                }
                _ => tree.literal_constant(value),
            };
            (Constant::String(tree.text(name)), value)
        };
        let properties = run.iter().map(row).collect();
        let length = 2 * run.len() as u32;
        let boilerplate = ObjectBoilerplate { properties, has_null_prototype: false, length };
        let entry = self.code.constant(Constant::Object(Arc::new(boilerplate)));
        self.read(class, false);
        emit!(self, SetPrototypeProperties, entry, first_cell.unwrap_or(0));
        self.leave(Node::Statement(first), outer);
        Some(run.len())
    }
}
