//! Variables outside the frame: context slots, globals, module cells, and lookups by name.

use crate::builder::{Builder, Environment, lookup_depth};
use crate::bytecode::{Constant, OperandKind, Register, ScopeInfo};
use crate::graph::Operator::{self, *};
use crate::graph::{Detail, HeapObject, NodeId, RuntimeFunction};

/// Holds a module, or the variables that a sloppy `eval` declared.
const EXTENSION_SLOT: u32 = 2;
const STRICT_FLAG: u32 = 1;
const HOISTING_FLAG: u32 = 2;

impl<'a> Builder<'a> {
    pub(super) fn push_context(&mut self) {
        let entered = self.accumulator();
        self.bind(self.instruction().register(0), self.env.context);
        self.bind(Register::CONTEXT, entered);
    }

    pub(super) fn load_slot(&mut self, operator: Operator, immutable: bool) {
        let load = self.node(operator, self.context_slot(immutable), &[]);
        self.use_context_operand(load);
        self.bind_accumulator(load);
    }

    pub(super) fn store_slot(&mut self, operator: Operator) {
        let mut traits = operator.traits();
        if operator == JSStoreScriptContext {
            self.eager_checkpoint();
            if self.dialect.context_cells {
                traits = traits.with_frame_state();
            } else if !self.dialect.script_store_gives_control {
                traits = traits.without_control_output();
            }
        }
        let value = self.accumulator();
        let store = self.node_with(operator, traits, self.context_slot(false), &[value]);
        self.use_context_operand(store);
        self.lazy_state(store, None);
    }

    pub(super) fn context_slot(&self, immutable: bool) -> Detail {
        let [slot, depth] = [0, 1].map(|n| self.unsigned(OperandKind::Index, n));
        Detail::ContextSlot { depth, slot, immutable }
    }

    pub(super) fn use_context_operand(&mut self, node: NodeId) {
        if let Some(&context) = self.operands().first() {
            self.set_context(node, context);
        }
    }

    pub(super) fn create_context(&mut self, operator: Operator) {
        let values = self.operands();
        self.compute(operator, Detail::Constant(self.pool_index()), &values);
    }

    pub(super) fn create_function_context(&mut self, scope: &'static str) {
        let slots = self.unsigned(OperandKind::Index, 0);
        self.compute(JSCreateFunctionContext, Detail::NewContext { slots, scope }, &[]);
    }

    pub(super) fn load_global(&mut self, inside_typeof: bool) {
        self.eager_checkpoint();
        self.with_feedback(
            JSLoadGlobal,
            Detail::Global { name: self.pool_index(), inside_typeof },
            &[],
        );
    }

    pub(super) fn store_global(&mut self) {
        self.eager_checkpoint();
        let value = self.accumulator();
        self.with_feedback(JSStoreGlobal, Detail::Constant(self.pool_index()), &[value]);
    }

    pub(super) fn load_module_variable(&mut self) {
        let module = self.load_extension(self.unsigned(OperandKind::Index, 0), true);
        self.compute(JSLoadModule, Detail::Index(self.immediate()), &[module]);
    }

    pub(super) fn store_module_variable(&mut self) {
        let module = self.load_extension(self.unsigned(OperandKind::Index, 0), true);
        let value = self.accumulator();
        self.compute(JSStoreModule, Detail::Index(self.immediate()), &[module, value]);
    }

    fn load_extension(&mut self, depth: u32, immutable: bool) -> NodeId {
        let may_be_cell = self.dialect.context_cells && !immutable;
        let load = if may_be_cell { JSLoadScriptContext } else { JSLoadContext };
        self.node(load, Detail::ContextSlot { depth, slot: EXTENSION_SLOT, immutable }, &[])
    }

    pub(super) fn load_by_name(&mut self, inside_typeof: bool) {
        self.eager_checkpoint();
        self.call_lookup(inside_typeof);
    }

    fn call_lookup(&mut self, inside_typeof: bool) {
        let function = if inside_typeof { "LoadLookupSlotInsideTypeof" } else { "LoadLookupSlot" };
        let name = self.pool_constant(self.pool_index());
        let call = self.call_runtime(RuntimeFunction::Builtin(function), &[name]);
        self.bind_outputs(call);
    }

    pub(super) fn store_by_name(&mut self) {
        self.eager_checkpoint();
        let function = match self.unsigned(OperandKind::Flag8, 0) {
            flags if flags & STRICT_FLAG != 0 => "StoreLookupSlot_Strict",
            flags if flags & HOISTING_FLAG != 0 => "StoreLookupSlot_SloppyHoisting",
            _ => "StoreLookupSlot_Sloppy",
        };
        let arguments = [self.pool_constant(self.pool_index()), self.accumulator()];
        let call = self.call_runtime(RuntimeFunction::Builtin(function), &arguments);
        self.bind_outputs(call);
    }

    /// A plain load, unless an `eval` has put a variable in a context on the way.
    pub(super) fn lookup(&mut self, load: Operator, inside_typeof: bool) {
        let shadowed = self.check_extensions();
        match load {
            JSLoadGlobal => self.load_global(inside_typeof),
            _ => self.load_slot(load, false),
        }
        if let Some(shadowed) = shadowed {
            let mut joined = self.open_merge();
            self.env = shadowed;
            self.call_lookup(inside_typeof);
            self.merge_into(&mut joined, self.live_out());
            self.env = joined;
            self.checkpoint = None;
        }
    }

    /// Goes on where no context is extended, and returns the path on which one is.
    fn check_extensions(&mut self) -> Option<Environment<'a>> {
        let depth = lookup_depth(self.instruction()).unwrap_or(0);
        let mut shadowed = None;
        if !self.is_known_scope(self.env.context) {
            for level in (0..depth).take(crate::builder::MAX_NODES) {
                self.check_unknown_context(level, &mut shadowed);
            }
        } else if self.options.extended_contexts.unwrap_or(self.dialect.always_checks_extensions) {
            for level in self.extendable_levels(depth) {
                self.check_extension(level, &mut shadowed);
            }
        }
        shadowed
    }

    /// Among the `depth` nearest contexts, those that an `eval` can add to.
    fn extendable_levels(&self, depth: u32) -> Vec<u32> {
        let outwards = |&node: &NodeId| self.graph[node].context();
        let chain: Vec<_> = std::iter::successors(Some(self.env.context), outwards).collect();
        let (&outermost, own) = chain.split_last().expect("there is a current context");
        let outer = self.options.extendable_contexts.as_ref();
        let outer = outer.filter(|_| self.graph[outermost].operator == Parameter);
        let is_extendable = |&level: &u32| match (own.get(level as usize), outer) {
            (Some(&node), Some(_)) => self.scope_of(node).is_some_and(|it| it.can_be_extended),
            (None, Some(outer)) => outer.get(level as usize - own.len()) == Some(&true),
            // In a listing, the outermost context checked is always one with an `eval`. Of those
            // in between, only this function's own is known.
            (node, None) => {
                let is_own =
                    node.is_some_and(|&it| self.graph[it].operator == JSCreateFunctionContext);
                level + 1 == depth || (is_own && self.calls_eval)
            }
        };
        (0..depth).take(crate::builder::MAX_NODES).filter(is_extendable).collect()
    }

    fn scope_of(&self, context: NodeId) -> Option<&ScopeInfo> {
        let maker = &self.function.code[self.graph[context].origin?];
        match self.function.constants.get(&maker.constant()?)? {
            Constant::Scope(scope) => Some(scope),
            _ => None,
        }
    }

    fn is_known_scope(&self, context: NodeId) -> bool {
        matches!(
            self.graph[context].operator,
            Parameter
                | JSCreateFunctionContext
                | JSCreateBlockContext
                | JSCreateCatchContext
                | JSCreateWithContext
        )
    }

    fn check_unknown_context(&mut self, depth: u32, shadowed: &mut Option<Environment<'a>>) {
        let has_slot = self.node(JSHasContextExtension, Detail::Index(depth as i32), &[]);
        self.branch(has_slot, None);
        let empty_slot = self.on_side_path(|builder| {
            builder.plain(IfTrue, &[]);
            builder.check_extension(depth, shadowed);
            builder.env.take()
        });
        self.plain(IfFalse, &[]);
        let mut joined = std::mem::replace(&mut self.env, empty_slot);
        self.merge_into(&mut joined, self.live_in());
        self.env = joined;
        self.checkpoint = None;
    }

    fn check_extension(&mut self, depth: u32, shadowed: &mut Option<Environment<'a>>) {
        let extension = self.load_extension(depth, false);
        let is_empty = self.is_same(extension, HeapObject::Undefined);
        self.branch(is_empty, None);
        self.on_side_path(|builder| {
            builder.plain(IfFalse, &[]);
            match shadowed {
                Some(earlier) => builder.merge_into(earlier, builder.live_in()),
                None => *shadowed = Some(builder.open_merge()),
            }
        });
        self.plain(IfTrue, &[]);
    }
}
