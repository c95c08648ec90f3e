//! Whether two functions do the same.
//!
//! The checker compares two functions' bytecode. For source there is more to a function: how it was
//! declared, what its module binds, and the functions that it makes, which are compared in turn.
//! For a listing those are not known, and the report says which of them could matter.

use rustc_hash::FxHashSet;

use super::{Compiled, Session};
use crate::bytecode::{Constant, Function, Instruction, InstructionId, Opcode, Operand, ScopeInfo};
use crate::javascript::tree::{FunctionId, FunctionRole};
use crate::optimizer::checker::{Difference, Pair, Spelling, Verdict, compare, unseen};
use crate::view::export::diff::DiffReport;

const ENTRY: Pair = [InstructionId::from_raw_unchecked(0); 2];

impl Session {
    /// However they use their registers.
    pub fn diff(&self, other: &Self) -> DiffReport {
        let functions = [self.subject(), other.subject()];
        let verdict = match (self.compiled(), other.compiled()) {
            (Some(first), Some(second)) => compare_compiled([first, second], functions),
            _ => compare(functions[0], functions[1]),
        };
        let unseen = [self, other].map(|side| unseen(side.subject(), side.analysis()));
        DiffReport::new(functions, verdict, unseen.concat())
    }
}

/// Places are always in the outermost pair: for a nested function, where it or its ancestor is made.
fn compare_compiled(sources: [&Compiled; 2], outermost: [&Function; 2]) -> Verdict {
    let mut walk = Walk::default();
    let mut verdict = walk.visit(sources, outermost, None);
    while !matches!(verdict, Verdict::Different(_))
        && let Some((ids, at)) = walk.pending.pop()
    {
        let nested = [0, 1].map(|side| Compiled { id: ids[side], ..sources[side].clone() });
        let functions = nested.each_ref().map(|compiled| compiled.generate(true));
        verdict = match walk.visit(nested.each_ref(), functions.each_ref(), Some(at)) {
            Verdict::Different(Difference { reason, .. }) => {
                let reason = format!("in {}, {reason}", title(&nested[0]));
                Verdict::Different(Difference { at, reason })
            }
            Verdict::Equivalent(_) if verdict == Verdict::Identical => Verdict::Equivalent(at),
            _ => verdict,
        };
    }
    match walk.renamed {
        Some(at) if walk.looks_up_names && !matches!(verdict, Verdict::Different(_)) => {
            let reason = "variables have other names, which `eval` or `with` can see".into();
            Verdict::Different(Difference { at, reason })
        }
        _ => verdict,
    }
}

#[derive(Default)]
struct Walk {
    pending: Vec<([FunctionId; 2], Pair)>,
    seen: FxHashSet<[FunctionId; 2]>,
    /// Where captured variables first have other names. That matters only to a lookup by name.
    renamed: Option<Pair>,
    looks_up_names: bool,
}

impl Walk {
    /// `within` is the place that stands for a nested pair.
    fn visit(
        &mut self,
        sources: [&Compiled; 2],
        functions: [&Function; 2],
        within: Option<Pair>,
    ) -> Verdict {
        if let Some(difference) = outside_the_bytecode(sources, functions, within.is_some()) {
            return Verdict::Different(difference);
        }
        let verdict = compare(functions[0], functions[1]);
        self.looks_up_names |= looks_up_names(functions[0]);
        let earlier = self.pending.len();
        for (constants, at) in Spelling::new(functions).paired_constants() {
            let at = within.unwrap_or(at);
            let mut make = |ids: [crate::bytecode::FunctionId; 2]| {
                let ids = ids.map(|id| FunctionId::new(id.index()));
                self.pending.extend(self.seen.insert(ids).then_some((ids, at)));
            };
            match constants {
                [Constant::Function { id: a, .. }, Constant::Function { id: b, .. }] => {
                    make([*a, *b])
                }
                [Constant::Declarations(a), Constant::Declarations(b)] => {
                    let rows = a.iter().zip(b.iter());
                    rows.filter_map(|(a, b)| Some([a.function?, b.function?])).for_each(make);
                }
                [Constant::Scope(a), Constant::Scope(b)] if !names(a).eq(names(b)) => {
                    self.renamed.get_or_insert(at);
                }
                _ => {}
            }
        }
        self.pending[earlier..].reverse();
        verdict
    }
}

/// The names of the outermost pair are the user's choice, and do not count.
fn outside_the_bytecode(
    sources: [&Compiled; 2],
    functions: [&Function; 2],
    is_nested: bool,
) -> Option<Difference> {
    let [a, b] = sources.map(Declared::new);
    let [first, second] = functions.map(|it| it.facts.as_deref().expect("it was compiled"));
    let reason = if a.kind != b.kind {
        format!("one is {}, and the other {}", a.kind, b.kind)
    } else if first.is_strict != second.is_strict {
        "only one is strict".to_owned()
    } else if a.length != b.length {
        "their `length` properties differ".to_owned()
    } else if is_nested && a.name != b.name {
        "their `name` properties differ".to_owned()
    } else if a.role == FunctionRole::Script && first.incoming_scope != second.incoming_scope {
        "the variables that other scripts can see differ".to_owned()
    } else {
        return other_bindings(sources, functions);
    };
    Some(Difference { at: ENTRY, reason })
}

/// A module's top level answers for all its imports and exports, and a function for those it uses.
fn other_bindings(sources: [&Compiled; 2], functions: [&Function; 2]) -> Option<Difference> {
    let [first, second] = [0, 1].map(|side| {
        let (tree, code) = (&sources[side].script.tree, &functions[side].code);
        let is_module = tree[sources[side].id].kind.role == FunctionRole::Module;
        let cells: FxHashSet<_> = code.iter().filter_map(module_cell).collect();
        let is_used = |cell: Option<i32>| is_module || cell.is_some_and(|it| cells.contains(&it));
        let mut entries: Vec<_> =
            tree.module_entries.iter().filter(|it| is_used(it.cell)).collect();
        // Imports run in their order. That of a module's own exports means nothing.
        entries.sort_by_key(|it| it.cell.filter(|&cell| cell > 0).map(|cell| (cell, &it.text)));
        entries.into_iter().map(|it| (it.cell, &it.text[..])).collect::<Vec<_>>()
    });
    let count = first.len().max(second.len());
    let index = (0..count).find(|&index| first.get(index) != second.get(index))?;
    let [a, b] = [first, second].map(|side| side.get(index).map_or("nothing", |it| it.1));
    let reason = match a == b {
        true => format!("`{a}` is bound to another variable"),
        false => format!("one module has `{a}` where the other has `{b}`"),
    };
    Some(Difference { at: ENTRY, reason: reason.replace("`nothing`", "nothing") })
}

/// What a function object shows of its declaration.
struct Declared {
    role: FunctionRole,
    kind: String,
    length: u32,
    name: Option<Vec<u16>>,
}

impl Declared {
    fn new(Compiled { script, id }: &Compiled) -> Self {
        let function = &script.tree[*id];
        let (role, kind) = (function.kind.role, function.kind);
        let noun = match role {
            FunctionRole::Script => "a script",
            FunctionRole::Module => "a module",
            FunctionRole::Normal => "a function",
            FunctionRole::Arrow => "an arrow function",
            FunctionRole::Method => "a method",
            FunctionRole::Getter => "a getter",
            FunctionRole::Setter => "a setter",
            FunctionRole::Constructor { derived: false, .. } => "a constructor",
            FunctionRole::Constructor { derived: true, .. } => "a derived constructor",
            FunctionRole::Initializer => "a class's initializer",
        };
        let manner = match (kind.is_async, kind.is_generator) {
            (false, false) => "",
            (true, false) => " that is async",
            (false, true) => " that is a generator",
            (true, true) => " that is an async generator",
        };
        Self {
            role,
            kind: format!("{noun}{manner}"),
            length: function.length,
            name: function.name.map(|name| script.tree.names.units(name).to_vec()),
        }
    }
}

fn title(Compiled { script, id }: &Compiled) -> String {
    let line = script.line_of(script.tree[*id].start);
    match script.name(*id).replace(char::is_control, " ") {
        name if name.is_empty() => format!("the function on line {line}"),
        name => format!("{name} on line {line}"),
    }
}

fn module_cell(instruction: &Instruction) -> Option<i32> {
    match (instruction.opcode(), instruction.operands.first()) {
        (Opcode::LdaModuleVariable | Opcode::StaModuleVariable, Some(&Operand::Number(cell))) => {
            Some(cell)
        }
        _ => None,
    }
}

fn names(scope: &ScopeInfo) -> impl Iterator<Item = &crate::bytecode::Text> {
    scope.slots.iter().map(|slot| &slot.name)
}

fn looks_up_names(function: &Function) -> bool {
    let is_lookup = |name: &str| name.contains("Lookup") || name.contains("DirectEval");
    function.code.iter().any(|instruction| is_lookup(instruction.opcode().name()))
        || function.names.iter().any(|name| is_lookup(name))
}
