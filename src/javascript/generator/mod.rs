//! The bytecode generator: one walk over a function's tree, as in V8's `BytecodeGenerator`.
//!
//! Every expression leaves its value in the accumulator, and whatever must outlast the next
//! operand is parked in a temporary. That is wasteful on purpose: [`emit`](crate::emit) removes
//! the transfers that nothing needs, as they are made.
//!
//! ```text
//! a + b * 2       Ldar a0             left operand
//!                 Star r0             parked
//!                 Ldar a1
//!                 MulSmi [2], [1]
//!                 Add r0, [0]         r0 is free again
//! ```
//!
//! Three orders show in the output, so each rule here keeps them as V8 has them: that in which
//! temporaries are taken and freed, that of the feedback slots, and that of the constants.
//!
//! | Files | Job |
//! |---|---|
//! | [`function`] | the prologue, and the body that each kind of function has |
//! | [`statements`], [`loops`], [`switch`], [`control`], [`dispose`] | statements, and the ways out of them |
//! | [`expressions`], [`operators`], [`logic`], [`calls`], [`properties`] | expressions |
//! | [`scopes`], [`variables`], [`assignment`], [`patterns`] | where values are kept |
//! | [`literals`], [`boilerplate`], [`classes`], [`private`], [`prototypes`] | objects |
//! | [`iteration`], [`suspend`] | iterators, generators and `await` |
//! | [`shorthand`], [`feedback`], [`runtime`], [`dialect`] | what the others are written in |

/// `emit!(self, Add, left, slot)` reads as the listing does.
macro_rules! emit {
    ($generator:expr, $opcode:ident $(, $operand:expr)*) => {{
        let mut operands = [$(crate::bytecode::Operand::from($operand)),*];
        $generator.code.emit(Opcode::$opcode, &mut operands);
    }};
}

mod assignment;
mod boilerplate;
mod calls;
mod classes;
mod control;
mod dialect;
mod dispose;
mod expressions;
mod feedback;
mod function;
mod iteration;
mod literals;
mod logic;
mod loops;
mod operators;
mod patterns;
mod private;
mod properties;
mod prototypes;
mod runtime;
mod scopes;
mod shorthand;
mod statements;
mod suspend;
mod switch;
mod variables;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

pub use runtime::Message;

use super::Script;
use super::limits::with_stack_for;
use super::tree::*;
use crate::bytecode::{
    self, Constant, ConstantId, Facts, Function, Opcode, Origin, Register, RegisterList, SlotKind,
};
use crate::emit::{self, Builder, Change, Emission, Event, Hint, JumpTable, Label};

impl Script {
    /// One function's bytecode, with V8's register optimizer on or off.
    pub fn generate(&self, function: FunctionId, optimize: bool) -> Function {
        Generator::new(self, function, optimize, None, None).run(self)
    }

    pub fn generate_observed(
        &self,
        function: FunctionId,
        optimize: bool,
        observe: &mut dyn FnMut(Step),
    ) -> Function {
        let observe = RefCell::new(observe);
        let own = |step| observe.borrow_mut()(step);
        let mut from_emit = |event| match event {
            Event::EmittedInstruction | Event::EmittedTransfer { .. } => own(Step::Emitted),
            Event::Removed(emission, _) => own(Step::Dropped(emission)),
            Event::Changed(Change::Allocate(register)) => own(Step::Allocated(register)),
            Event::Changed(Change::Free(register)) => own(Step::Freed(register)),
            _ => {}
        };
        Generator::new(self, function, optimize, Some(&own), Some(&mut from_emit)).run(self)
    }
}

/// What the generator tells its observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Enter(Node),
    Leave(Node),
    EnterScope(ScopeId),
    LeaveScope(ScopeId),
    /// The next emission. Those that are not dropped are the function's instructions, in order.
    Emitted,
    /// A load that the next instruction overwrites.
    Dropped(Emission),
    Allocated(Register),
    Freed(Register),
    /// Every path here has initialized or checked the variable.
    SkippedHoleCheck(VariableId),
    /// The accumulator still holds the variable, which never changes.
    SkippedLoad(VariableId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Statement(StmtId),
    Expression(ExprId),
}

const ASM_JS: &str = "This is compiled as plain JavaScript. If its \"use asm\" module is valid \
                      asm.js, V8 compiles that to WebAssembly and makes no bytecode.";

/// Tables are sized by a function's expressions, up to this many: those of data make no code.
const LARGEST_RESERVATION: usize = 2048;

struct Generator<'a> {
    tree: &'a Tree,
    id: FunctionId,
    function: &'a FunctionLiteral,
    frame: &'a Frame,
    dialect: dialect::Dialect,
    observe: Option<&'a dyn Fn(Step)>,

    code: Builder<'a>,
    constants: FxHashMap<shorthand::Shared, ConstantId>,
    feedback: feedback::Feedback,
    facts: Facts,
    /// The index of each of the facts' variables.
    listed: FxHashMap<VariableId, u32>,
    shapes: FxHashMap<ExprId, boilerplate::Shape>,

    // What is around the current place, outermost first.
    scope: ScopeId,
    contexts: SmallVec<[scopes::Context; 4]>,
    controls: Vec<control::Control>,
    loops: Vec<loops::Loop>,
    enumerations: Vec<loops::Enumeration>,
    prediction: control::Outlook,
    /// Where an optional chain goes when it meets `null` or `undefined`.
    chain_exit: Option<Label>,
    /// The stack of the nearest scope with a `using`.
    disposables: Option<Register>,

    hole_checks: variables::HoleChecks,
    /// Where a generator resumes, and how many of those places have been bound.
    resumes: Option<JumpTable>,
    suspend_count: i32,
}

impl<'a> Generator<'a> {
    fn new(
        script: &'a Script,
        id: FunctionId,
        optimize: bool,
        observe: Option<&'a dyn Fn(Step)>,
        from_emit: emit::Observer<'a>,
    ) -> Self {
        let tree = &script.tree;
        let (function, frame) = (&tree[id], tree.frame(id));
        let registers = emit::Frame {
            parameter_count: function.parameter_count + 1,
            register_count: frame.register_count,
        };
        let size = (function.size as usize).min(LARGEST_RESERVATION);
        let variables = (registers.parameter_count + registers.register_count) as usize + size / 8;
        let mut code = Builder::new(script.version, registers, optimize, from_emit);
        code.reserve(size + size / 4 + 8);
        Self {
            tree,
            id,
            function,
            frame,
            dialect: dialect::Dialect::of(script.version),
            observe,
            code,
            constants: FxHashMap::with_capacity_and_hasher(size / 4, FxBuildHasher),
            feedback: feedback::Feedback::with_capacity(size),
            facts: Facts { variables: Vec::with_capacity(variables), ..Facts::default() },
            listed: FxHashMap::with_capacity_and_hasher(variables, FxBuildHasher),
            shapes: FxHashMap::default(),
            scope: function.scope,
            contexts: smallvec![scopes::Context {
                scope: function.scope,
                register: Register::CONTEXT
            }],
            controls: Vec::new(),
            loops: Vec::new(),
            enumerations: Vec::new(),
            prediction: control::Outlook::Uncaught,
            chain_exit: None,
            disposables: None,
            hole_checks: Default::default(),
            resumes: None,
            suspend_count: 0,
        }
    }

    fn run(mut self, script: &Script) -> Function {
        let Span { start, end } = self.function.span;
        *self.code.origin() = Origin { start, end, variable: None };
        with_stack_for(self.tree.depth, || self.whole_function());

        let scope = &self.tree[self.function.scope];
        if scope.is_asm_module || scope.outer.is_some_and(|outer| self.tree[outer].is_asm_module) {
            self.facts.differences.push(ASM_JS.to_owned());
        }
        let facts = Facts {
            id: Some(self.id),
            is_strict: scope.is_strict,
            calls_sloppy_eval: scope.eval_can_extend,
            slots: self.feedback.into_slots(),
            ..self.facts
        };
        let name = script.name(self.id).into_owned();
        Function { name, facts: Some(Arc::new(facts)), ..self.code.finish() }
    }

    #[inline(always)]
    fn report(&self, step: Step) {
        if let Some(observe) = self.observe {
            observe(step);
        }
    }

    /// Gives what [`leave`](Self::leave) must go back to. What desugaring made has no text of its
    /// own, and counts as part of the node around it.
    #[inline(always)]
    fn enter(&mut self, node: Node, span: Span) -> Origin {
        self.report(Step::Enter(node));
        let outer = *self.code.origin();
        if !span.is_empty() {
            *self.code.origin() = Origin { start: span.start, end: span.end, variable: None };
        }
        outer
    }

    #[inline(always)]
    fn leave(&mut self, node: Node, outer: Origin) {
        *self.code.origin() = outer;
        self.report(Step::Leave(node));
    }
}
