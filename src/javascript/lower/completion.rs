//! A script's completion value, which `eval` and the REPL give back: V8's `Rewriter`.
//!
//! Walking backwards, each expression statement that could be the last to run stores its value in
//! `.result`, and the script returns that. `x; y; if (c) z;` becomes
//! `x; y; { .result = undefined; if (c) .result = z; } return .result;`.

use super::*;

struct Completion<'a, 'b> {
    lowerer: &'b mut Lowerer<'a>,
    result: VariableId,
    /// Every path from here to the end stores a result.
    is_set: bool,
    /// A `break` or `continue` further back could skip what has been seen.
    is_breakable: bool,
}

impl Lowerer<'_> {
    pub(super) fn return_completion_value(&mut self, body: &mut Vec<StmtId>) {
        if body.is_empty() {
            return;
        }
        let result = self.temporary(Name::RESULT);
        Completion { lowerer: self, result, is_set: false, is_breakable: false }.statements(body);
        if self.tree[result].is_used {
            let value = self.bound(result, Position::NONE);
            body.push(self.implicit_return(value, ReturnKind::Normal, Position::NONE));
        }
    }
}

impl Completion<'_, '_> {
    fn statements(&mut self, statements: &mut [StmtId]) {
        for statement in statements.iter_mut().rev() {
            if self.is_set && !self.is_breakable {
                break;
            }
            self.statement(statement);
        }
    }

    fn list(&mut self, list: &mut List<StmtId>) {
        let mut statements = self.lowerer.tree[*list].to_vec();
        self.statements(&mut statements);
        *list = self.lowerer.tree.list(&statements);
    }

    /// Replaces the statement with a block if it needs `undefined` stored before it.
    fn statement(&mut self, statement: &mut StmtId) {
        let mut kind = self.lowerer.tree[*statement].kind;
        let was_breakable = self.is_breakable;
        let always_sets = self.inside(&mut kind);
        self.is_breakable = was_breakable;
        self.lowerer.tree[*statement].kind = kind;
        if let Some(always_sets) = always_sets {
            if !always_sets {
                let reset = self.reset();
                *statement = self.lowerer.made_block(&[reset, *statement], None, BlockRole::Plain);
            }
            self.is_set = true;
        }
    }

    /// For a statement whose value is `undefined` unless its insides give one, whether they must.
    fn inside(&mut self, kind: &mut StmtKind) -> Option<bool> {
        use StmtKind::*;
        match kind {
            Expression(value) if !self.is_set => {
                *value = self.lowerer.store(self.result, *value);
                self.is_set = true;
            }
            Block(block) if matches!(block.role, BlockRole::Plain | BlockRole::Breakable) => {
                self.is_breakable |= block.role == BlockRole::Breakable;
                self.list(&mut block.body);
            }
            If { then: first, otherwise: second, .. }
            | TryCatch { body: first, handler: second, .. } => {
                let was_set = self.is_set;
                self.statement(first);
                let first_sets = std::mem::replace(&mut self.is_set, was_set);
                self.statement(second);
                return Some(first_sets && self.is_set);
            }
            DoWhile { body, .. }
            | While { body, .. }
            | For { body, .. }
            | ForIn(ForEach { body, .. })
            | ForOf { each: ForEach { body, .. }, .. } => {
                self.is_breakable = true;
                self.statement(body);
                return Some(false);
            }
            Switch { cases, .. } => {
                self.is_breakable = true;
                let mut all = self.lowerer.tree[*cases].to_vec();
                all.iter_mut().rev().for_each(|case| self.list(&mut case.body));
                *cases = self.lowerer.tree.list(&all);
                return Some(false);
            }
            TryFinally { body, finalizer } => {
                if self.is_breakable {
                    self.finalizer(finalizer);
                }
                self.statement(body);
                return Some(self.is_set);
            }
            With { body, .. } => {
                self.statement(body);
                return Some(self.is_set);
            }
            SloppyBlockFunction(copy) => self.statement(copy),
            Break(_) | Continue(_) => self.is_set = false,
            Return { .. } => self.is_set = true,
            _ => {}
        }
        None
    }

    /// A `finally` gives the value only if it ends by jumping out.
    fn finalizer(&mut self, finalizer: &mut StmtId) {
        self.is_set = true;
        self.statement(finalizer);
        let StmtKind::Block(mut block) = self.lowerer.tree[*finalizer].kind else { return };
        let mut statements = self.lowerer.tree[block.body].to_vec();
        if self.is_set {
            let backup = self.lowerer.temporary(Name::RESULT);
            statements.insert(0, self.copy(backup, self.result));
            statements.push(self.copy(self.result, backup));
        } else {
            statements.insert(0, self.reset());
        }
        block.body = self.lowerer.tree.list(&statements);
        self.lowerer.tree[*finalizer].kind = StmtKind::Block(block);
        self.is_set = false;
    }

    fn copy(&mut self, to: VariableId, from: VariableId) -> StmtId {
        let value = self.lowerer.bound(from, Position::NONE);
        let store = self.lowerer.store(to, value);
        self.lowerer.effect(store)
    }

    fn reset(&mut self) -> StmtId {
        let undefined = self.lowerer.made_literal(Literal::Undefined);
        let store = self.lowerer.store(self.result, undefined);
        self.lowerer.effect(store)
    }
}
