//! What each bytecode adds to the graph. The match is exhaustive: a new opcode needs an arm.

mod calls;
mod control;
mod generators;
mod objects;
mod operators;
mod variables;

pub(super) use generators::GENERATOR_EXECUTING;
pub(super) use operators::arithmetic_operator;

use super::nodes::{Inputs, inputs_from};
use super::{Builder, Event};
use crate::bytecode::{ConstantId, Instruction, Opcode, OperandKind, Register};
use crate::graph::{Detail, HeapObject, NodeId, Operator, Receiver};

impl Builder<'_> {
    pub(super) fn visit(&mut self, instruction: &Instruction) {
        use Opcode::*;
        use Operator as Op;
        for register in instruction.reads() {
            let node = self.read(register);
            (self.observe)(Event::Read { register, node });
        }
        match instruction.opcode() {
            Ldar => self.transfer(instruction.register(0), Register::ACCUMULATOR),
            Star => self.transfer(Register::ACCUMULATOR, instruction.register(0)),
            Mov => self.transfer(instruction.register(0), instruction.register(1)),
            LdaZero | LdaSmi => self.load(|builder| builder.number(builder.immediate())),
            LdaUndefined => self.load(|builder| builder.heap(HeapObject::Undefined)),
            LdaNull => self.load(|builder| builder.heap(HeapObject::Null)),
            LdaTheHole => self.load(|builder| builder.heap(HeapObject::TheHole)),
            LdaTrue => self.load(|builder| builder.heap(HeapObject::True)),
            LdaFalse => self.load(|builder| builder.heap(HeapObject::False)),
            LdaConstant => self.load(|builder| builder.pool_constant(builder.pool_index())),

            PushContext => self.push_context(),
            PopContext => self.transfer(instruction.register(0), Register::CONTEXT),
            LdaContextSlot | LdaCurrentContextSlot => self.load_slot(Op::JSLoadContext, false),
            LdaImmutableContextSlot | LdaImmutableCurrentContextSlot => {
                self.load_slot(Op::JSLoadContext, true)
            }
            LdaScriptContextSlot | LdaCurrentScriptContextSlot => {
                self.load_slot(Op::JSLoadScriptContext, false)
            }
            StaContextSlot | StaCurrentContextSlot => self.store_slot(Op::JSStoreContext),
            StaScriptContextSlot | StaCurrentScriptContextSlot => {
                self.store_slot(Op::JSStoreScriptContext)
            }
            CreateBlockContext => self.create_context(Op::JSCreateBlockContext),
            CreateCatchContext => self.create_context(Op::JSCreateCatchContext),
            CreateWithContext => self.create_context(Op::JSCreateWithContext),
            CreateFunctionContext | CreateFunctionContextWithCells => {
                self.create_function_context("FUNCTION_SCOPE")
            }
            CreateEvalContext => self.create_function_context("EVAL_SCOPE"),

            LdaGlobal => self.load_global(false),
            LdaGlobalInsideTypeof => self.load_global(true),
            StaGlobal => self.store_global(),
            LdaModuleVariable => self.load_module_variable(),
            StaModuleVariable => self.store_module_variable(),
            LdaLookupSlot => self.load_by_name(false),
            LdaLookupSlotInsideTypeof => self.load_by_name(true),
            LdaLookupContextSlot => self.lookup(Op::JSLoadContext, false),
            LdaLookupContextSlotInsideTypeof => self.lookup(Op::JSLoadContext, true),
            LdaLookupScriptContextSlot => self.lookup(Op::JSLoadScriptContext, false),
            LdaLookupScriptContextSlotInsideTypeof => self.lookup(Op::JSLoadScriptContext, true),
            LdaLookupGlobalSlot => self.lookup(Op::JSLoadGlobal, false),
            LdaLookupGlobalSlotInsideTypeof => self.lookup(Op::JSLoadGlobal, true),
            StaLookupSlot => self.store_by_name(),

            GetNamedProperty => self.access(Op::JSLoadNamed, 1),
            GetNamedPropertyFromSuper => self.access(Op::JSLoadNamedFromSuper, 1),
            GetKeyedProperty | GetEnumeratedKeyedProperty => self.access(Op::JSLoadProperty, 1),
            SetNamedProperty => self.access(Op::JSSetNamedProperty, 1),
            DefineNamedOwnProperty => self.access(Op::JSDefineNamedOwnProperty, 1),
            SetKeyedProperty => self.access(Op::JSSetKeyedProperty, 2),
            DefineKeyedOwnProperty => self.access(Op::JSDefineKeyedOwnProperty, 2),
            StaInArrayLiteral => self.access(Op::JSStoreInArrayLiteral, 2),
            DefineKeyedOwnPropertyInLiteral => {
                self.access(Op::JSDefineKeyedOwnPropertyInLiteral, 2)
            }
            GetPrivateField => self.private_field(Op::JSLoadProperty),
            SetPrivateField => self.private_field(Op::JSSetKeyedProperty),
            SetPrototypeProperties => self.set_prototype_properties(),
            DeletePropertySloppy => self.delete(0),
            DeletePropertyStrict => self.delete(1),

            Add | Sub | Mul | Div | Mod | Exp | BitwiseOr | BitwiseXor | BitwiseAnd | ShiftLeft
            | ShiftRight | ShiftRightLogical | AddSmi | SubSmi | MulSmi | DivSmi | ModSmi
            | ExpSmi | BitwiseOrSmi | BitwiseXorSmi | BitwiseAndSmi | ShiftLeftSmi
            | ShiftRightSmi | ShiftRightLogicalSmi => self.arithmetic(),
            AddStringConstant => self.add_string_constant(),
            Inc => self.unary(Op::JSIncrement),
            Dec => self.unary(Op::JSDecrement),
            Negate => self.unary(Op::JSNegate),
            BitwiseNot => self.unary(Op::JSBitwiseNot),

            TestEqual => self.compare(Op::JSEqual),
            TestEqualStrict => self.compare(Op::JSStrictEqual),
            TestLessThan => self.compare(Op::JSLessThan),
            TestGreaterThan => self.compare(Op::JSGreaterThan),
            TestLessThanOrEqual => self.compare(Op::JSLessThanOrEqual),
            TestGreaterThanOrEqual => self.compare(Op::JSGreaterThanOrEqual),
            TestInstanceOf => self.compare(Op::JSInstanceOf),
            TestIn => self.test_in(),
            TestReferenceEqual => self.load(Self::test_reference_equal),
            TestUndetectable => self.load(|builder| builder.test(Op::ObjectIsUndetectable)),
            TestNull => self.load(|builder| builder.accumulator_is(HeapObject::Null)),
            TestUndefined => self.load(|builder| builder.accumulator_is(HeapObject::Undefined)),
            TestTypeOf => self.load(Self::test_typeof),
            LogicalNot => self.load(|builder| builder.test(Op::BooleanNot)),
            ToBoolean => self.load(|builder| builder.test(Op::ToBoolean)),
            ToBooleanLogicalNot => self.load(Self::is_falsy),
            TypeOf => self.type_of(),
            ToNumber => self.convert_to_number(Op::JSToNumber),
            ToNumeric => self.convert_to_number(Op::JSToNumeric),
            ToName => self.convert(Op::JSToName),
            ToObject => self.convert(Op::JSToObject),
            ToString => self.convert(Op::JSToString),

            CallAnyReceiver => self.call(Receiver::Any),
            CallProperty | CallProperty0 | CallProperty1 | CallProperty2 => {
                self.call(Receiver::Object)
            }
            CallUndefinedReceiver
            | CallUndefinedReceiver0
            | CallUndefinedReceiver1
            | CallUndefinedReceiver2 => self.call(Receiver::Undefined),
            CallWithSpread => self.call_with_spread(),
            CallRuntime | CallRuntimeForPair | InvokeIntrinsic => self.call_listed_runtime(),
            CallJSRuntime => self.call_js_runtime(),
            Construct => self.construct(Op::JSConstruct),
            ConstructWithSpread => self.construct(Op::JSConstructWithSpread),
            ConstructForwardAllArgs => self.construct(Op::JSConstructForwardAllArgs),
            GetSuperConstructor => self.convert(Op::JSGetSuperConstructor),
            FindNonDefaultConstructorOrConstruct => self.find_constructor(),

            CreateRegExpLiteral => self.create_literal(Op::JSCreateLiteralRegExp),
            CreateArrayLiteral => self.create_literal(Op::JSCreateLiteralArray),
            CreateObjectLiteral => self.create_literal(Op::JSCreateLiteralObject),
            CreateArrayFromIterable => self.convert(Op::JSCreateArrayFromIterable),
            CreateEmptyArrayLiteral => {
                self.with_feedback(Op::JSCreateEmptyLiteralArray, self.slot(), &[])
            }
            CreateEmptyObjectLiteral => {
                self.compute(Op::JSCreateEmptyLiteralObject, Detail::None, &[])
            }
            CloneObject => self.clone_object(),
            GetTemplateObject => {
                self.with_feedback(
                    Op::JSGetTemplateObject,
                    Detail::Constant(self.pool_index()),
                    &[],
                );
            }
            CreateClosure => self.create_closure(),
            CreateMappedArguments => self.create_arguments("MAPPED_ARGUMENTS"),
            CreateUnmappedArguments => self.create_arguments("UNMAPPED_ARGUMENTS"),
            CreateRestParameter => self.create_arguments("REST_PARAMETER"),

            Jump => self.jump(),
            JumpLoop => self.jump_loop(),
            JumpIfTrue => self.jump_if_boolean(true),
            JumpIfFalse => self.jump_if_boolean(false),
            JumpIfToBooleanTrue => self.jump_if(true, |builder| builder.test(Op::ToBoolean)),
            JumpIfToBooleanFalse => self.jump_if(false, |builder| builder.test(Op::ToBoolean)),
            JumpIfNull => self.jump_if_same(true, HeapObject::Null),
            JumpIfNotNull => self.jump_if_same(false, HeapObject::Null),
            JumpIfUndefined => self.jump_if_same(true, HeapObject::Undefined),
            JumpIfNotUndefined => self.jump_if_same(false, HeapObject::Undefined),
            JumpIfUndefinedOrNull => {
                self.jump_if_same(true, HeapObject::Undefined);
                self.jump_if_same(true, HeapObject::Null);
            }
            JumpIfJSReceiver => self.jump_if(true, |builder| builder.test(Op::ObjectIsReceiver)),
            JumpIfForInDone => {
                self.jump_if(true, |builder| builder.for_in_test(Op::SpeculativeNumberEqual))
            }
            SwitchOnSmiNoFeedback => self.switch_on_smi(),

            ForInEnumerate => self.on_operand(Op::JSForInEnumerate),
            ForInPrepare => self.for_in_prepare(),
            ForInContinue => {
                self.load(|builder| builder.for_in_test(Op::SpeculativeNumberLessThan))
            }
            ForInNext => self.for_in_next(),
            ForInStep => self.for_in_step(),
            GetIterator => self.get_iterator(),
            ArrayDestructure => self.array_destructure(),
            ForOfNext => self.for_of_next(),

            Return => self.return_accumulator(),
            Throw => self.throw(),
            ReThrow => self.rethrow(),
            Abort => {
                self.leave_loops(None, self.live_in());
                self.abort();
            }
            SetPendingMessage => self.swap_pending_message(),
            ThrowReferenceErrorIfHole => {
                self.hole_check("ThrowAccessedUninitializedVariable", true)
            }
            ThrowSuperNotCalledIfHole => self.hole_check("ThrowSuperNotCalled", true),
            ThrowSuperAlreadyCalledIfNotHole => {
                self.hole_check("ThrowSuperAlreadyCalledError", false)
            }
            ThrowIfNotSuperConstructor => self.check_super_constructor(),

            SwitchOnGeneratorState => self.resume_or_start(),
            SuspendGenerator => self.suspend(),
            ResumeGenerator => self.restore_registers(),

            Debugger => {
                self.eager_checkpoint();
                self.compute(Op::JSDebugger, Detail::None, &[]);
            }
            StackCheck => {
                self.eager_checkpoint();
                self.compute(Op::JSStackCheck, Detail::None, &[]);
            }
            RestoreGeneratorState => self.on_operand(Op::JSGeneratorRestoreContinuation),
            IncBlockCounter => self.count_block(),
        }
    }

    fn transfer(&mut self, from: Register, to: Register) {
        let value = self.read(from);
        self.bind(to, value);
    }

    fn load(&mut self, value: impl FnOnce(&mut Self) -> NodeId) {
        let value = value(self);
        self.bind_accumulator(value);
    }

    /// Adds the instruction's main node, and binds it to whatever the instruction writes.
    fn compute(&mut self, operator: Operator, detail: Detail, values: &[NodeId]) {
        let node = self.node(operator, detail, values);
        self.bind_outputs(node);
    }

    fn on_operand(&mut self, operator: Operator) {
        let operand = self.operand(0);
        self.compute(operator, Detail::None, &[operand]);
    }

    /// As `compute`, for the operators whose last value is the feedback vector.
    fn with_feedback(&mut self, operator: Operator, detail: Detail, values: &[NodeId]) {
        let mut inputs = inputs_from(values);
        inputs.push(self.heap(HeapObject::FeedbackVector));
        self.compute(operator, detail, &inputs);
    }

    fn bind_outputs(&mut self, node: NodeId) {
        let instruction = self.instruction();
        match instruction.output() {
            Some(outputs) if outputs.count > 1 => self.bind_projections(outputs, node),
            Some(output) => self.bind_result(output.first, node),
            None if instruction.form.accumulator.writes() => {
                self.bind_result(Register::ACCUMULATOR, node)
            }
            None => self.lazy_state(node, None),
        }
    }

    /// The values of the register operands that are read, in order.
    fn operands(&mut self) -> Inputs {
        let instruction = self.instruction();
        let accumulator = usize::from(instruction.form.accumulator.reads());
        instruction.reads().skip(accumulator).map(|register| self.read(register)).collect()
    }

    fn pool_index(&self) -> ConstantId {
        self.instruction().constant().expect("the form has a constant pool operand")
    }

    /// 0 where this release's form lacks the operand.
    fn unsigned(&self, kind: OperandKind, n: usize) -> u32 {
        self.instruction().number(kind, n).unwrap_or(0) as u32
    }

    fn immediate(&self) -> i32 {
        self.instruction().number(OperandKind::Imm, 0).unwrap_or(0)
    }

    fn slot(&self) -> Detail {
        let slot = self.instruction().number(OperandKind::Slot, 0);
        slot.map_or(Detail::None, |slot| Detail::Slot(slot as u32))
    }
}
