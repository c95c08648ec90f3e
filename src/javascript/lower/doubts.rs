//! Keeps oxc's check of early errors away from the statements that cannot have one.
//!
//! That check walks its whole tree again, and binds every name. But each error that it is relied on
//! for needs one of a few constructs, and most statements have none. Lowering meets them all anyway,
//! and calls [`Lowerer::doubt`] at each:
//!
//! - a name that strict code restricts, `await` as a name, `__proto__` or `super`;
//! - `delete`, a number that begins with `0` and a digit, or a string with an escape;
//! - a class, an `await` in its static block, `using`, `with`, or parameters that are not simple;
//! - a label, a jump that has one or has no target, or a function as the body of a statement;
//! - an initializer in the head of a `for…in` or `for…of`;
//! - `import`, `export`, or any statement of a module's own, which may declare what it exports.

use oxc_ast_visit::{VisitMut, walk_mut};

use super::*;

#[derive(Default)]
pub struct Doubts {
    pub has_private_uses: bool,
    count: u32,
    /// Where each statement that has one begins.
    statements: Vec<u32>,
}

impl Lowerer<'_> {
    pub(super) fn doubt(&mut self) {
        self.doubt_if(true);
    }

    #[inline(always)]
    pub(super) fn doubt_if(&mut self, is_doubtful: bool) {
        self.doubts.count += u32::from(is_doubtful);
    }

    pub(super) fn number(&mut self, it: &js::NumericLiteral) -> f64 {
        let [first, second] = [0, 1].map(|offset| self.text.byte(it.span.start + offset));
        self.doubt_if(first == b'0' && second.is_ascii_digit());
        it.value
    }

    /// One of a list, and so one that could be left out.
    #[inline(always)]
    pub(super) fn listed_statement(&mut self, it: &js::Statement) -> StmtId {
        let before = self.doubts.count;
        self.doubt_if(self.kind().role == FunctionRole::Module);
        let statement = self.statement(it, &[]);
        if self.doubts.count != before {
            self.doubts.statements.push(it.span().start);
        }
        statement
    }
}

impl Doubts {
    /// Not for TypeScript, whose types lowering does not look at.
    pub fn remove_other_statements(&mut self, program: &mut js::Program) {
        self.statements.sort_unstable();
        self.visit_program(program);
    }
}

impl<'a> VisitMut<'a> for Doubts {
    fn visit_statements(&mut self, list: &mut oxc_allocator::Vec<'a, js::Statement<'a>>) {
        list.retain(|it| self.statements.binary_search(&it.span().start).is_ok());
        walk_mut::walk_statements(self, list);
    }
}
