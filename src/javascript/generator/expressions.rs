//! Expressions, and the three things that one can be wanted for.
//!
//! For its *effect*, a literal is nothing at all, and `i++` need not keep the old value. For a
//! *test*, `a && !b` is only jumps, and no boolean is ever made. For its *value*, the result is in
//! the accumulator.

use super::shorthand::Shared;
use super::*;

#[derive(Clone, Copy)]
pub enum Usage {
    Effect,
    Value,
    /// A value that a property will be loaded by.
    Key,
    Test(Branches),
}

#[derive(Clone, Copy)]
pub struct Branches {
    pub then: Label,
    pub otherwise: Label,
    /// The answer whose code comes next, and so needs no jump.
    pub next: Option<bool>,
}

/// What generating an expression has left.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// In the accumulator, unless only its effect was wanted.
    Value(Hint),
    /// It has made a test's jumps itself.
    Branched,
}

impl Usage {
    pub fn wants_value(self) -> bool {
        !matches!(self, Self::Effect)
    }
}

impl Branches {
    pub fn falling_into(next: bool, then: Label, otherwise: Label) -> Self {
        Self { then, otherwise, next: Some(next) }
    }

    pub fn inverted(self) -> Self {
        Self { then: self.otherwise, otherwise: self.then, next: self.next.map(|next| !next) }
    }

    pub fn on(self, answer: bool) -> Label {
        if answer { self.then } else { self.otherwise }
    }
}

impl Generator<'_> {
    pub fn effect(&mut self, id: ExprId) {
        self.freeing(|this| this.expression(id, Usage::Effect));
    }

    pub fn value(&mut self, id: ExprId) -> Hint {
        self.value_as(id, Usage::Value)
    }

    pub fn value_as(&mut self, id: ExprId, usage: Usage) -> Hint {
        match self.freeing(|this| this.expression(id, usage)) {
            Outcome::Value(Hint::Any) | Outcome::Branched => Hint::Any,
            Outcome::Value(hint) => {
                self.code.hint_accumulator(hint);
                hint
            }
        }
    }

    /// In a temporary that is taken afterwards, so that the expression can use the same one.
    pub fn parked(&mut self, id: ExprId) -> Register {
        self.value(id);
        self.park()
    }

    pub fn value_into(&mut self, id: ExprId, register: Register) {
        self.freeing(|this| {
            this.expression(id, Usage::Value);
            this.store(register);
        });
    }

    /// In a new last register of a list.
    pub fn push(&mut self, id: ExprId, list: &mut RegisterList) -> Register {
        self.freeing(|this| this.expression(id, Usage::Value));
        let register = self.code.grow(list);
        self.store(register);
        register
    }

    pub fn push_all(&mut self, expressions: List<ExprId>, list: &mut RegisterList) {
        for &expression in &self.tree[expressions] {
            self.push(expression, list);
        }
    }

    pub fn test(&mut self, id: ExprId, branches: Branches) {
        if let Outcome::Value(hint) =
            self.freeing(|this| this.expression(id, Usage::Test(branches)))
        {
            self.branch(branches, |this, wanted, to| this.jump_if(wanted, hint, to));
        }
    }

    /// `jump_if` jumps to a label if the answer is the one that it is given.
    pub fn branch(&mut self, branches: Branches, jump_if: impl FnOnce(&mut Self, bool, Label)) {
        let wanted = branches.next != Some(true);
        jump_if(self, wanted, branches.on(wanted));
        if branches.next.is_none() {
            self.jump(Opcode::Jump, branches.otherwise);
        }
    }

    /// With `keep`, the accumulator is the same after `body` as before it.
    #[inline(always)]
    pub fn keeping<T>(&mut self, keep: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let kept = keep.then(|| self.park());
        let result = body(self);
        if let Some(kept) = kept {
            self.load(kept);
        }
        result
    }

    /// Leaves its temporaries allocated.
    pub fn expression(&mut self, id: ExprId, usage: Usage) -> Outcome {
        let outer = self.enter(Node::Expression(id), self.tree[id].span);
        let Expr { ref kind, position, .. } = self.tree[id];
        let outcome = match *kind {
            ExprKind::Literal(literal) if usage.wants_value() => {
                Outcome::Value(self.literal(literal))
            }
            ExprKind::Spread { value } => self.expression(value, usage),
            ExprKind::Unary { op, operand } => self.unary(op, operand, position, usage),
            ExprKind::Binary { op, left, right } => {
                self.operation(op, left, &[Operand { value: right, position }], usage)
            }
            // Folding has left it one operand, but it takes its slot as a chain does.
            ExprKind::Nary { op, first, rest } if rest.len() == 1 => {
                let is_string = self.arithmetic_chain(op, first, &self.tree[rest]);
                Outcome::Value(if is_string { Hint::String } else { Hint::Any })
            }
            ExprKind::Nary { op, first, rest } => {
                self.operation(op, first, &self.tree[rest], usage)
            }
            ExprKind::Compare { op, left, right } => self.compare(op, left, right, position, usage),
            _ => {
                self.plain_expression(id, usage.wants_value());
                Outcome::Value(Hint::Any)
            }
        };
        self.leave(Node::Expression(id), outer);
        outcome
    }

    /// One that gives no hint, and makes no jumps for a test.
    fn plain_expression(&mut self, id: ExprId, wants_value: bool) {
        let Expr { ref kind, position, span } = self.tree[id];
        match *kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(reference) => {
                self.blame(position);
                self.read(reference, false);
            }
            ExprKind::This => self.load_this(),

            ExprKind::RegExp { pattern, flags } => {
                let slot = self.slot(SlotKind::Literal);
                emit!(self, CreateRegExpLiteral, self.string(pattern), slot, u32::from(flags));
            }
            ExprKind::Array(elements) => self.array(elements),
            ExprKind::Object { properties, home_object } => self.object(properties, home_object),
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Class(class) => self.class(class, None),
            ExprKind::Template { parts, substitutions } => {
                self.template(parts, substitutions, position);
            }
            ExprKind::TemplateObject(parts) => self.template_object(parts, position),

            ExprKind::Property { .. } => self.property(id),
            ExprKind::OptionalChain(chain) => self.optional_chain(|this| _ = this.value(chain)),
            ExprKind::Call { .. } => self.call(id),
            ExprKind::New { callee, arguments } => self.construct(callee, arguments, position),
            ExprKind::SuperCallForwardArgs(callee) => self.forwarding_super_call(callee, position),
            ExprKind::Runtime { name, arguments } => {
                self.native_call(name, arguments, !span.is_empty());
            }
            ExprKind::Import { specifier, options, source } => {
                self.import(specifier, options, source);
            }

            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise);
            }
            ExprKind::ConditionalChain { arms, otherwise } => {
                self.conditional_chain(arms, otherwise);
            }
            ExprKind::Assign { op, target, value } => {
                let place = self.place(target);
                self.value(value);
                self.blame(position);
                self.assign(place, op, wants_value);
            }
            ExprKind::CompoundAssign { operation, .. } => {
                self.compound_assignment(operation, position, wants_value);
            }
            ExprKind::Count { increment, prefix, target } => {
                let opcode = if increment { Opcode::Inc } else { Opcode::Dec };
                self.count(opcode, prefix, target, position, wants_value);
            }

            ExprKind::Yield(value) => self.yield_expression(value, position),
            ExprKind::YieldStar(iterable) => self.delegate(iterable, position),
            ExprKind::Await(value) => {
                self.blame(position);
                self.value(value);
                self.await_value(position);
            }
            ExprKind::Throw(exception) => {
                self.value(exception);
                self.blame(position);
                emit!(self, Throw);
            }
            _ => unreachable!("the expression around this one generates it"),
        }
    }

    fn literal(&mut self, literal: Literal) -> Hint {
        match literal {
            Literal::Smi(value) => self.load_smi(value),
            Literal::Number(Double(value)) => {
                let key = Shared::Number(if value.is_nan() { f64::NAN } else { value }.to_bits());
                emit!(self, LdaConstant, self.shared(key, || Constant::Number(value)));
            }
            Literal::BigInt(_) | Literal::ConsString { .. } => {
                emit!(self, LdaConstant, self.code.constant(self.tree.constant(literal)));
            }
            Literal::String(text) => {
                self.load_string(text);
                return Hint::InternalizedString;
            }
            Literal::Boolean(value) => {
                self.load_boolean(value);
                return Hint::Boolean;
            }
            Literal::Undefined => emit!(self, LdaUndefined),
            Literal::Null => emit!(self, LdaNull),
            Literal::Hole => emit!(self, LdaTheHole),
        }
        Hint::Any
    }

    pub fn closure(&mut self, id: FunctionId) {
        const LONG_LIVED: u32 = 1;
        const MADE_INLINE: u32 = 2;
        let function = &self.tree[id];
        let flags = match self.function.kind.role {
            _ if function.pretenure => LONG_LIVED,
            FunctionRole::Script | FunctionRole::Module => 0,
            _ => MADE_INLINE,
        };
        let entry = self.code.constant(self.tree.function_constant(id));
        emit!(self, CreateClosure, entry, self.feedback.cell(), flags);
    }
}
