//! The scopes around a step, with where each variable lives and why.

use serde::Serialize;
use tsify::Tsify;

use super::{GeneratorViewer, Piece};
use crate::bytecode::Register;
use crate::javascript::tree::*;
use crate::trace::generator::Step;

const MOST_VARIABLES: usize = 100;

#[derive(Serialize, Tsify)]
pub struct GeneratorScope {
    /// Such as `the block on line 3`.
    pub title: String,
    pub has_context: bool,
    /// It is around the function, so only the variables that the function names are listed.
    pub is_outer: bool,
    pub variables: Vec<GeneratorVariable>,
    /// How many more there are.
    pub omitted: usize,
}

#[derive(Serialize, Tsify)]
pub struct GeneratorVariable {
    pub name: String,
    /// Such as `r0`, `slot 2` or `global`.
    pub home: String,
    pub is_register: bool,
    pub reason: String,
    /// What the reason points at, or else the declaration.
    #[tsify(type = "[number, number] | undefined")]
    pub range: Option<Piece>,
    /// The step is about it.
    pub is_current: bool,
}

impl GeneratorViewer<'_> {
    pub(super) fn scopes(&self, step: &Step) -> Vec<GeneratorScope> {
        let tree = &self.script.tree;
        let current = self.variable_at(step.node).or_else(|| self.assigned_at(step));
        let describe = |scope: ScopeId| {
            let is_outer = tree[scope].function != self.id;
            let declared =
                tree[scope].locals.iter().filter(|&&id| !is_outer && is_worth_showing(tree, id));
            // What a name stands for inside a `with` or past an `eval` is declared nowhere.
            let is_undeclared = |id: VariableId| is_outer || tree[id].mode.is_dynamic();
            let named = self
                .trace
                .used_variables
                .iter()
                .filter(|&&id| tree[id].scope == scope && is_undeclared(id));
            let all = declared
                .chain(named)
                .filter(|&&id| tree[id].name != Name::UNDEFINED || !tree[id].mode.is_dynamic());
            let shown = all
                .clone()
                .enumerate()
                .filter(|&(index, &id)| index < MOST_VARIABLES || Some(id) == current);
            let variables: Vec<_> =
                shown.map(|(_, &id)| self.variable(id, Some(id) == current)).collect();
            GeneratorScope {
                title: self.scope_title(scope),
                has_context: tree[scope].needs_context(),
                is_outer,
                omitted: all.count() - variables.len(),
                variables,
            }
        };
        let scopes = tree.scope_chain(step.scope).map(describe);
        scopes.filter(|it| !it.variables.is_empty() || !it.is_outer || it.has_context).collect()
    }

    fn assigned_at(&self, step: &Step) -> Option<VariableId> {
        use crate::javascript::generator::Node::Expression;
        let Expression(id) = step.node? else { return None };
        match self.script.tree[id].kind {
            ExprKind::Assign { target, .. }
            | ExprKind::CompoundAssign { target, .. }
            | ExprKind::Count { target, .. } => self.variable_at(Some(Expression(target))),
            _ => None,
        }
    }

    fn variable(&self, id: VariableId, is_current: bool) -> GeneratorVariable {
        let tree = &self.script.tree;
        let variable = &tree[id];
        let home = match variable.location {
            Location::Unallocated if variable.reason == Reason::Unused && !variable.is_used => {
                "nowhere".to_owned()
            }
            Location::Unallocated => "global".to_owned(),
            Location::Parameter(index) => Register::parameter((index + 1) as u32).to_string(),
            Location::Local(index) => Register::local(index).to_string(),
            Location::Context(slot) => format!("slot {slot}"),
            Location::Module(cell) => format!("cell {cell}"),
            Location::Lookup => "by name".to_owned(),
        };
        let (at, length) = match variable.reason {
            Reason::Eval(at) => (at, "eval".len()),
            Reason::Captured { at, .. } => (at, tree.names.units(variable.name).len()),
            _ => (variable.position, tree.names.units(variable.name).len()),
        };
        let is_written = !tree.names.stored(variable.name).starts_with('.');
        let hole = if variable.is_hole_checked {
            " A use might come before it is initialized, so it begins as the hole."
        } else {
            ""
        };
        GeneratorVariable {
            name: self.name(id),
            is_register: matches!(variable.location, Location::Parameter(_) | Location::Local(_))
                && tree[variable.scope].function == self.id,
            home,
            reason: format!(
                "It {}.{}",
                self.whereabouts(id),
                if variable.reason == Reason::Imported { "" } else { hole }
            ),
            range: at.get().filter(|_| is_written).map(|at| (at, at + length as u32)),
            is_current,
        }
    }

    pub(super) fn name(&self, id: VariableId) -> String {
        let tree = &self.script.tree;
        match tree[id].name {
            Name::EMPTY => "(unnamed)".to_owned(),
            Name::NEW_TARGET => "new.target".to_owned(),
            name => tree.names.text(name).into_owned(),
        }
    }

    /// The rest of a sentence whose subject is the variable.
    pub(super) fn whereabouts(&self, id: VariableId) -> String {
        let variable = &self.script.tree[id];
        let line = |at: Position| self.script.line_of(at.get().unwrap_or(0));
        let place = match variable.location {
            Location::Unallocated if !variable.is_used => {
                return "has no place, because nothing uses it".to_owned();
            }
            Location::Unallocated if variable.kind == VariableKind::This => {
                return "is the global object's proxy, in a script".to_owned();
            }
            Location::Unallocated => "a global",
            Location::Parameter(_) => "where the caller put it",
            Location::Local(_) => "in a register",
            Location::Context(_) => "in a context slot",
            Location::Module(_) => "in a module cell",
            Location::Lookup => "looked up by name",
        };
        let why = match variable.reason {
            _ if variable.mode == Mode::Temporary => {
                return format!("is {place}, and {}", purpose(variable));
            }
            Reason::Captured { by, .. } => &format!("{} captures it", self.function_title(by)),
            Reason::Eval(at) if variable.location == Location::Lookup => {
                &format!("the eval on line {} could declare it", line(at))
            }
            Reason::Eval(at) => &format!("the eval on line {} could use it", line(at)),
            Reason::With(at) if variable.location == Location::Lookup => {
                &format!("the object of the with around line {} could have it", line(at))
            }
            Reason::With(at) => &format!("the with around line {} looks it up by name", line(at)),
            Reason::Unused | Reason::Uncaptured => "no other function uses it",
            Reason::MappedArguments => "in sloppy code the arguments object shares it",
            Reason::Caught => "a catch always keeps its variable in one",
            Reason::ScriptLexical => "later scripts can use it",
            Reason::ScriptVar => "a script declares it with var or function",
            Reason::Undeclared => "nothing in this file declares it here",
            Reason::Imported => "it is another module's",
            Reason::Exported => "it is exported",
            Reason::ClassMachinery => "methods and initializers find it there",
        };
        format!("is {place}, because {why}")
    }

    pub(super) fn function_title(&self, id: FunctionId) -> String {
        let function = &self.script.tree[id];
        let noun = match function.kind.role {
            _ if id == self.script.top_level() => return "the top level".to_owned(),
            FunctionRole::Script | FunctionRole::Module => return "the file's wrapper".to_owned(),
            FunctionRole::Arrow => "arrow",
            FunctionRole::Initializer => "class initializer",
            FunctionRole::Constructor { .. } => "constructor",
            FunctionRole::Normal => "function",
            FunctionRole::Method | FunctionRole::Getter | FunctionRole::Setter => "method",
        };
        let line = self.script.line_of(function.span.start);
        match function
            .name
            .filter(|&name| name != Name::EMPTY && matches!(noun, "function" | "method"))
        {
            Some(name) => {
                format!("the {noun} {} on line {line}", self.script.tree.names.text(name))
            }
            None => format!("the {noun} on line {line}"),
        }
    }

    pub(super) fn scope_title(&self, id: ScopeId) -> String {
        let scope = &self.script.tree[id];
        let noun = match scope.kind {
            ScopeKind::Script if self.script.kind != crate::javascript::SourceKind::Script => {
                return "the realm".to_owned();
            }
            ScopeKind::Script | ScopeKind::Module | ScopeKind::Function => {
                return self.function_title(scope.function);
            }
            _ if scope.span.is_empty() => {
                return "the catch that V8 adds to an async body".to_owned();
            }
            ScopeKind::Block => "block",
            ScopeKind::VarBlock => "body",
            ScopeKind::Class => "class",
            ScopeKind::Catch => "catch",
            ScopeKind::With => "with",
        };
        format!("the {noun} on line {}", self.script.line_of(scope.span.start))
    }

    pub(super) fn scope_sentence(&self, id: ScopeId) -> String {
        let context = if self.script.tree[id].needs_context() {
            "has a context on the heap"
        } else {
            "needs no context"
        };
        format!("Enter the scope of {}, which {context}.", self.scope_title(id))
    }
}

/// Every function has `this`, `arguments` and more, which would only be noise where unused.
fn is_worth_showing(tree: &Tree, id: VariableId) -> bool {
    tree[id].is_used || tree[id].position != Position::NONE
}

fn purpose(temporary: &Variable) -> &'static str {
    match temporary.name {
        Name::FOR => "serves a loop that the parser has rewritten",
        Name::RESULT => "keeps the value of the last statement",
        Name::SWITCH_TAG => "keeps the value that is switched on",
        Name::GENERATOR_OBJECT => "holds the object that the function is suspended in",
        _ if matches!(temporary.location, Location::Parameter(_)) => {
            "holds an argument until its names are bound"
        }
        _ => "holds a value for the parser's own code",
    }
}
