//! The names of functions that have none in the source.
//!
//! The language names one after the variable or key that it is put in. V8 also guesses a name for
//! stack traces and listings, with its `FuncNameInferrer`: it keeps the names that the expressions
//! around have mentioned, and an assignment gives them, joined by dots, to the functions since the
//! last one. So `a.b.c = function () {}` is `a.b.c`.

use super::*;

#[derive(Default)]
pub struct Namer {
    /// With whether each is a variable's.
    names: Vec<(Name, bool)>,
    waiting: Vec<FunctionId>,
    /// How many expressions are open. Outside them all, nothing is collected.
    open: u32,
}

impl Namer {
    /// Names are forgotten when the result is given to `close`.
    pub fn open(&mut self) -> usize {
        self.open += 1;
        self.names.len()
    }

    pub fn close(&mut self, mark: usize) {
        self.open -= 1;
        self.names.truncate(mark);
    }

    pub fn push_variable(&mut self, name: Name) {
        if self.open > 0 {
            self.names.push((name, true));
        }
    }

    pub fn push_key(&mut self, name: Name) {
        if self.open > 0 && name != Name::PROTOTYPE {
            self.names.push((name, false));
        }
    }

    /// A function declaration's name counts if it looks like a constructor's.
    pub fn push_enclosing(&mut self, name: Name, names: &Names) {
        if names.stored(name).starts_with(char::is_uppercase) {
            self.names.push((name, false));
        }
    }

    pub fn add_function(&mut self, function: FunctionId) {
        if self.open > 0 {
            self.waiting.push(function);
        }
    }

    /// The last function was called or passed, so it is not what is being assigned.
    pub fn forget_last_function(&mut self) {
        if self.open > 0 {
            self.waiting.pop();
        }
    }

    pub fn infer(&mut self, tree: &mut Tree) {
        if self.waiting.is_empty() {
            return;
        }
        let mut text = String::new();
        for (index, &(name, is_variable)) in self.names.iter().enumerate() {
            // Of `a = b = function () {}`, only `b` counts.
            if is_variable && matches!(self.names.get(index + 1), Some((_, true))) {
                continue;
            }
            if text.len() > limits::INFERRED_NAME {
                break;
            }
            if !text.is_empty() {
                text.push('.');
            }
            text.push_str(tree.names.stored(name));
        }
        let name = tree.names.intern_stored(&text);
        for function in self.waiting.drain(..) {
            tree[function].inferred_name = name;
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn infer_from_assignment(&mut self, value: ExprId) {
        match self.tree[value].kind {
            ExprKind::Call { .. } | ExprKind::New { .. } => self.namer.forget_last_function(),
            _ => self.namer.infer(&mut self.tree),
        }
    }

    pub(super) fn push_computed_key(&mut self, key: ExprId) {
        self.namer.push_key(match self.tree.literal(key) {
            Some(Literal::String(name)) if self.tree.names.array_index(name).is_none() => name,
            _ => Name::COMPUTED,
        });
    }

    /// No name stands for a computed key, which names the function at run time.
    pub(super) fn set_function_name(&mut self, value: ExprId, name: Option<Name>) {
        if let Some(function) = self.tree.function_to_name(value) {
            self.tree[function].name = name;
        }
    }
}
