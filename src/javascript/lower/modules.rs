//! Imports and exports, and the module cells that their variables live in.

use rustc_hash::FxHashMap;

use super::statements::is_erased;
use super::*;

#[derive(Default)]
pub struct Module {
    /// Each distinct request, as its specifier, phase and attributes, with its number.
    requests: FxHashMap<Vec<Name>, u32>,
    imports: Vec<VariableId>,
    /// Local names.
    exports: Vec<(Name, Bytes)>,
    namespace_exports: u32,
    /// The text of each [`ModuleEntry`], and its local name.
    entries: Vec<(String, Option<Name>)>,
}

/// The module that an import or export names.
struct Request {
    number: u32,
    /// Such as `"x" with type=json`.
    text: String,
}

impl Lowerer<'_> {
    pub(super) fn module_declaration(&mut self, it: &js::ModuleDeclaration) -> StmtId {
        self.doubt();
        use js::ModuleDeclaration::*;
        let is_type = match it {
            ImportDeclaration(it) => it.import_kind.is_type(),
            ExportAllDeclaration(it) => it.export_kind.is_type(),
            ExportNamedDeclaration(it) => it.export_kind.is_type(),
            ExportFromDeclaration(it) => it.export_kind.is_type(),
            ExportDeclaration(it) => is_erased(&it.declaration),
            ExportDefaultDeclaration(it) => match &it.declaration {
                js::ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.body.is_none(),
                other => {
                    matches!(other, js::ExportDefaultDeclarationKind::TSInterfaceDeclaration(_))
                }
            },
            TSExportAssignment(it) => {
                self.refuse_typescript(it.span, "`export =`");
                true
            }
            TSNamespaceExportDeclaration(_) => true,
        };
        match it {
            _ if is_type => {}
            _ if self.tree[self.scope].kind != ScopeKind::Module => {
                self.refuse(it.span(), "`import` and `export` belong at the top level of a module");
            }
            ImportDeclaration(it) => self.import(it),
            ExportAllDeclaration(it) => self.export_all(it),
            ExportFromDeclaration(it) => {
                let Request { text, .. } =
                    self.request(&it.source, it.with_clause.as_deref(), false);
                if it.specifiers.is_empty() {
                    self.entry(&["import ", &text], None);
                }
                for it in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    self.entry(
                        &[
                            "export ",
                            &it.local.name(),
                            " as ",
                            &it.exported.name(),
                            " from ",
                            &text,
                        ],
                        None,
                    );
                }
            }
            ExportNamedDeclaration(it) => {
                for specifier in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    let name = self.name(&specifier.local.name());
                    self.module.exports.push((name, specifier.span));
                    self.entry(&["export ", &specifier.exported.name()], Some(name));
                }
            }
            ExportDeclaration(export) => {
                return self.exporting(export.span, None, &mut |this| {
                    this.declaration(&export.declaration)
                });
            }
            ExportDefaultDeclaration(export) => {
                return self.exporting(export.span, Some(Name::DEFAULT), &mut |this| {
                    this.export_default(export)
                });
            }
            TSExportAssignment(_) | TSNamespaceExportDeclaration(_) => {}
        }
        self.empty()
    }

    fn entry(&mut self, words: &[&str], local: Option<Name>) {
        self.module.entries.push((words.concat(), local));
    }

    /// Exports whatever `lower` declares, under its own name unless another is given.
    fn exporting(
        &mut self,
        bytes: Bytes,
        exported: Option<Name>,
        lower: &mut dyn FnMut(&mut Self) -> StmtId,
    ) -> StmtId {
        let first = self.declaration_count();
        let statement = lower(self);
        for declaration in &self.tree[self.scope].declarations[first..] {
            let name = self.tree[declaration.variable].name;
            self.module.exports.push((name, bytes));
            let text = ["export ", &self.tree.names.text(exported.unwrap_or(name))].concat();
            self.module.entries.push((text, Some(name)));
        }
        statement
    }

    fn export_default(&mut self, it: &js::ExportDefaultDeclaration) -> StmtId {
        let expression = match &it.declaration {
            js::ExportDefaultDeclarationKind::FunctionDeclaration(it) => {
                return self.function_declaration(it);
            }
            js::ExportDefaultDeclarationKind::ClassDeclaration(it) => {
                return self.class_declaration(it);
            }
            other => other.to_expression(),
        };
        let value = self.isolated(expression);
        self.set_function_name(value, Some(Name::DEFAULT));
        let variable = self.declare(Name::DEFAULT_EXPORT, Binding::Variable(Mode::Const), it.span);
        let target = self.bound(variable, Position::NONE);
        let init = self.initialize(target, value, Position::NONE, it.span);
        self.made_block(&[init], None, BlockRole::Silent)
    }

    fn import(&mut self, it: &js::ImportDeclaration) {
        use js::ImportDeclarationSpecifier::*;
        let is_source = self.is_source_phase(it.phase, it.span);
        let request = self.request(&it.source, it.with_clause.as_deref(), is_source);
        if it.specifiers.iter().all(|specifiers| specifiers.is_empty()) {
            self.entry(&["import ", &request.text], None);
        }
        for specifier in it.specifiers.iter().flatten() {
            let local = specifier.local();
            let name = self.name(&local.name);
            let imported = match specifier {
                ImportSpecifier(it) if it.import_kind.is_type() => continue,
                ImportSpecifier(it) => it.imported.name().as_str(),
                ImportDefaultSpecifier(_) if is_source => "source",
                ImportDefaultSpecifier(_) => "default",
                ImportNamespaceSpecifier(_) => "*",
            };
            self.entry(&["import ", imported, " from ", &request.text], Some(name));
            if let ImportNamespaceSpecifier(_) = specifier {
                self.import_namespace(name, request.number, local.span);
            } else {
                let variable = self.declare(name, Binding::Variable(Mode::Const), local.span);
                self.module.imports.push(variable);
            }
        }
    }

    fn import_namespace(&mut self, name: Name, request: u32, bytes: Bytes) {
        let variable = self.declare(name, Binding::Hoisted(Mode::Const), bytes);
        self.tree.namespace_imports.push((variable, request));
    }

    /// `export * as x from "m"` imports the namespace under a hidden name, and exports that.
    fn export_all(&mut self, it: &js::ExportAllDeclaration) {
        let request = self.request(&it.source, it.with_clause.as_deref(), false);
        let Some(exported) = &it.exported else {
            return self.entry(&["export * from ", &request.text], None);
        };
        let name = self.name(&format!(".ns-export{}", self.module.namespace_exports));
        self.module.namespace_exports += 1;
        self.import_namespace(name, request.number, it.span);
        self.module.exports.push((name, it.span));
        self.entry(&["export * as ", &exported.name(), " from ", &request.text], Some(name));
    }

    pub(super) fn is_source_phase(&mut self, phase: Option<js::ImportPhase>, bytes: Bytes) -> bool {
        match phase {
            Some(js::ImportPhase::Defer) => self.refuse(bytes, "V8 has no deferred imports"),
            Some(_) if !self.dialect.source_imports => {
                self.refuse(bytes, "Importing a module's source needs V8 13.6 or later")
            }
            _ => {}
        }
        phase.is_some()
    }

    fn request(
        &mut self,
        specifier: &js::StringLiteral,
        clause: Option<&js::WithClause>,
        is_source: bool,
    ) -> Request {
        let mut attributes = Vec::new();
        let mut text = ["\"", &specifier.value, "\""].concat();
        if let Some(clause) = clause {
            if clause.keyword == js::WithClauseKeyword::Assert && !self.dialect.import_assertions {
                self.refuse(clause.span, "After V8 11.3, an import's `assert` is written `with`");
            }
            for entry in &clause.with_entries {
                let pair = [self.name(&entry.key.as_arena_str()), self.string(&entry.value)];
                let place =
                    attributes.partition_point(|it: &[Name; 2]| it[0].index() < pair[0].index());
                attributes.insert(place, pair);
                text += &[" with ", &entry.key.as_arena_str(), "=", &entry.value.value].concat();
            }
        }
        let mut key = attributes.concat();
        key.extend([self.string(specifier), if is_source { Name::DEFAULT } else { Name::EMPTY }]);
        let next = self.module.requests.len() as u32;
        Request { number: *self.module.requests.entry(key).or_insert(next), text }
    }

    /// Imports count down from -1 and exports up from 1, each in the order of their local names.
    pub(super) fn assign_module_cells(&mut self) {
        let imports = std::mem::take(&mut self.module.imports);
        self.number_cells(&imports, -1, Reason::Imported);
        let mut exports = Vec::new();
        for (name, bytes) in std::mem::take(&mut self.module.exports) {
            match self.binder.find(self.scope, name) {
                Some(variable) => exports.push(variable),
                None => self.refuse(
                    bytes,
                    &format!(
                        "Export `{}` is not defined in the module",
                        self.tree.names.text(name)
                    ),
                ),
            }
        }
        if self.dialect.reexports_namespaces {
            let namespaces: FxHashMap<_, _> = self.tree.namespace_imports.drain(..).collect();
            exports.retain(|variable| !namespaces.contains_key(variable));
            let variables: Vec<_> = namespaces.keys().copied().collect();
            self.tree.namespace_imports =
                self.by_name(&variables).map(|id| (id, namespaces[&id])).collect();
        }
        self.number_cells(&exports, 1, Reason::Exported);
        for (text, local) in std::mem::take(&mut self.module.entries) {
            let variable = local.and_then(|name| self.binder.find(self.scope, name));
            let cell = match variable.map(|variable| self.tree[variable].location) {
                Some(Location::Module(cell)) => Some(cell),
                _ => None,
            };
            self.tree.module_entries.push(ModuleEntry { cell, text });
        }
    }

    fn by_name(&self, variables: &[VariableId]) -> impl Iterator<Item = VariableId> + use<> {
        let named = variables.iter().map(|&id| (self.tree.names.units(self.tree[id].name), id));
        let mut sorted: Vec<_> = named.collect();
        sorted.sort_unstable();
        sorted.into_iter().map(|(_, id)| id)
    }

    fn number_cells(&mut self, variables: &[VariableId], step: i32, reason: Reason) {
        let mut cell = 0;
        for id in self.by_name(variables) {
            // One that has its cell already is exported twice, or is an import that is exported again.
            let variable = &mut self.tree[id];
            if variable.location == Location::Unallocated {
                cell += step;
                (variable.location, variable.reason) = (Location::Module(cell), reason);
            }
        }
    }
}
