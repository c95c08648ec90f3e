//! The top level of a script, a CommonJS file or a module.

use super::functions::Header;
use super::*;
use crate::javascript::SourceKind;

const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

/// The tree's names are not bound until the binder is finished.
pub fn lower(
    program: &js::Program,
    text: &Text,
    kind: SourceKind,
    dialect: ParserDialect,
) -> Result<(Tree, Binder, Doubts), Refusal> {
    let (mut tree, mut binder) = (Tree::default(), Binder::default());
    tree.reserve(text.source.len());
    binder.reserve(text.source.len());
    let bytes = Bytes::new(0, text.source.len() as u32);
    let top = FunctionId::new(0);
    let scope = binder.new_scope(&mut tree, ScopeKind::Script, None, top, text.span(bytes));
    let mut lowerer = Lowerer {
        text,
        dialect,
        tree,
        binder,
        scope,
        function: FunctionState::new(top),
        namer: Default::default(),
        module: Default::default(),
        recent_uses: Vec::new(),
        recent_start: 0,
        private_uses: Vec::new(),
        nested_vars: Vec::new(),
        doubts: Doubts::default(),
        counted: 0,
        evals: 0,
        depth: 0,
        refusal: None,
    };
    lowerer.program(program, kind, bytes);
    lowerer.refusal.map_or(Ok((lowerer.tree, lowerer.binder, lowerer.doubts)), Err)
}

impl Lowerer<'_> {
    fn program(&mut self, program: &js::Program, kind: SourceKind, bytes: Bytes) {
        let role =
            if kind == SourceKind::Module { FunctionRole::Module } else { FunctionRole::Script };
        if role == FunctionRole::Module {
            self.enter(ScopeKind::Module, bytes);
        }
        let header = Header::new(FunctionKind::plain(role), FunctionSyntax::Anonymous, bytes);
        let top = self.add_function(&header, self.scope, None);
        self.declare_receiver();
        let mut body = Vec::new();
        match kind {
            SourceKind::Script => {
                self.directives_and_statements(&program.directives, &program.body, &mut body);
                self.hoist_sloppy_functions();
                self.return_completion_value(&mut body);
            }
            SourceKind::CommonJs => {
                let value = self.commonjs_function(program, bytes);
                body.push(self.implicit_return(value, ReturnKind::Normal, Position::NONE));
                // The wrapper has a `.result` that only an `eval` keeps alive.
                if self.tree[self.scope].inner_eval != Position::NONE {
                    self.temporary(Name::RESULT);
                }
            }
            SourceKind::Module => self.module_body(program, &mut body),
        }

        self.tree[top].body = self.tree.list(&body);
        self.count_expressions();
        self.check_nested_vars();
        self.check_private_uses();
    }

    fn commonjs_function(&mut self, program: &js::Program, bytes: Bytes) -> ExprId {
        let kind = FunctionKind::plain(FunctionRole::Normal);
        let header =
            Header { has_braces: true, ..Header::new(kind, FunctionSyntax::Wrapped, bytes) };
        let outer = self.begin_function(&header);
        for text in COMMONJS_PARAMETERS {
            let name = self.name(text);
            let parameter = self.declare(name, Binding::Parameter, Bytes::default());
            self.tree[parameter].is_used = self.dialect.uses_every_parameter;
            self.tree[parameter].position = Position::NONE;
            self.frame().parameters.push(parameter);
        }
        let function = &mut self.tree[self.function.id];
        function.parameter_count = COMMONJS_PARAMETERS.len() as u32;
        function.length = function.parameter_count;
        let mut body = Vec::new();
        self.directives_and_statements(&program.directives, &program.body, &mut body);
        self.hoist_sloppy_functions();
        self.declare_arguments();
        let function = self.end_function(outer, &body);
        self.node(ExprKind::Function(function), bytes)
    }

    fn module_body(&mut self, program: &js::Program, body: &mut Vec<StmtId>) {
        self.declare_generator_object();
        body.push(self.initial_yield());
        self.directives_and_statements(&program.directives, &program.body, body);
        let module = &mut self.tree[self.function.id];
        module.kind.is_async = module.suspend_count > 1;
        if module.kind.is_async && self.dialect.wraps_async_bodies {
            let statements = body.split_off(1);
            body.push(self.async_function_body(statements, None));
        }
        if self.dialect.module_has_result {
            self.return_completion_value(body);
        }
        self.assign_module_cells();
    }
}
