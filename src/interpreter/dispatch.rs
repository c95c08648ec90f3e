//! What each bytecode does: V8's `interpreter-generator.cc`.
//!
//! Transfers, tests, jumps and arithmetic come first, in a function small enough to be the loop's
//! body. Whatever must ask the host anyway is in a second one.

use super::code::{Code, Layout, Op};
use super::errors::Error;
use super::frames::Control;
use super::{Completion, Machine, Operation, Value, feedback};
use crate::bytecode::Opcode::*;

/// `TestTypeOf`'s flag is an index into these.
pub const TYPE_NAMES: [&str; 8] =
    ["number", "string", "symbol", "boolean", "bigint", "undefined", "function", "object"];

impl Machine {
    #[inline(always)]
    pub(super) fn execute(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        let (accumulator, [first, second, ..]) = (self.accumulator, op.registers);
        let jump_if =
            |taken| Ok(if taken { Control::Jump(op.numbers[0] as u32) } else { Control::Next });
        self.accumulator = match op.opcode {
            Ldar => self.get(first),
            Star => return self.store(first, accumulator),
            Mov => return self.store(second, self.get(first)),
            LdaZero => Value::Smi(0),
            LdaSmi => Value::Smi(op.numbers[0]),
            LdaUndefined => Value::Undefined,
            LdaNull => Value::Null,
            LdaTheHole => Value::Hole,
            LdaTrue => Value::Boolean(true),
            LdaFalse => Value::Boolean(false),
            LdaConstant => self.constant(code, op.constant)?,

            Add | Sub | Mul | Div | Mod | Exp | BitwiseOr | BitwiseXor | BitwiseAnd | ShiftLeft
            | ShiftRight | ShiftRightLogical | AddStringConstant => {
                self.binary(code, op, self.get(first), accumulator)?
            }
            AddSmi | SubSmi | MulSmi | DivSmi | ModSmi | ExpSmi | BitwiseOrSmi | BitwiseXorSmi
            | BitwiseAndSmi | ShiftLeftSmi | ShiftRightSmi | ShiftRightLogicalSmi => {
                self.binary(code, op, accumulator, Value::Smi(op.numbers[0]))?
            }
            Inc | Dec | Negate | BitwiseNot => self.unary(code, op, accumulator)?,
            TestEqual
            | TestEqualStrict
            | TestLessThan
            | TestGreaterThan
            | TestLessThanOrEqual
            | TestGreaterThanOrEqual => {
                Value::Boolean(self.compare(code, op, self.get(first), accumulator)?)
            }
            TestReferenceEqual => Value::Boolean(self.get(first) == accumulator),
            TestUndetectable => Value::Boolean(accumulator.is_nullish()),
            TestNull => Value::Boolean(matches!(accumulator, Value::Null)),
            TestUndefined => Value::Boolean(matches!(accumulator, Value::Undefined)),
            LogicalNot | ToBooleanLogicalNot => Value::Boolean(!accumulator.is_truthy()),
            ToBoolean => Value::Boolean(accumulator.is_truthy()),

            Jump | JumpLoop => return jump_if(true),
            JumpIfToBooleanTrue => return jump_if(accumulator.is_truthy()),
            JumpIfToBooleanFalse => return jump_if(!accumulator.is_truthy()),
            JumpIfTrue => return jump_if(matches!(accumulator, Value::Boolean(true))),
            JumpIfFalse => return jump_if(matches!(accumulator, Value::Boolean(false))),
            JumpIfNull => return jump_if(matches!(accumulator, Value::Null)),
            JumpIfNotNull => return jump_if(!matches!(accumulator, Value::Null)),
            JumpIfUndefined => return jump_if(matches!(accumulator, Value::Undefined)),
            JumpIfNotUndefined => return jump_if(!matches!(accumulator, Value::Undefined)),
            JumpIfUndefinedOrNull => return jump_if(accumulator.is_nullish()),
            JumpIfJSReceiver => return jump_if(accumulator.is_receiver()),
            JumpIfForInDone => return jump_if(self.get(first) == self.get(second)),
            Return => return Ok(Control::Leave),
            _ => return self.execute_the_rest(code, op),
        };
        Ok(Control::Next)
    }

    #[inline(never)]
    fn execute_the_rest(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        let (accumulator, [first, second, ..]) = (self.accumulator, op.registers);
        let (index, depth) = (op.numbers[0] as u32, op.numbers[1] as u32);
        let current = Layout::CONTEXT;
        let result = match op.opcode {
            LdaContextSlot | LdaImmutableContextSlot | LdaScriptContextSlot => {
                self.load_slot(first, depth, index)?
            }
            LdaCurrentContextSlot
            | LdaImmutableCurrentContextSlot
            | LdaCurrentScriptContextSlot => self.load_slot(current, 0, index)?,
            // No `eval` ever declares a variable, so a lookup that only one could shadow is direct.
            LdaLookupContextSlot
            | LdaLookupContextSlotInsideTypeof
            | LdaLookupScriptContextSlot
            | LdaLookupScriptContextSlotInsideTypeof => self.load_slot(current, depth, index)?,
            StaContextSlot | StaScriptContextSlot => self.store_slot(first, depth, index)?,
            StaCurrentContextSlot | StaCurrentScriptContextSlot => {
                self.store_slot(current, 0, index)?
            }
            PushContext => {
                self.set(first, self.get(current));
                return self.store(current, accumulator);
            }
            PopContext => return self.store(current, self.get(first)),
            CreateBlockContext
            | CreateCatchContext
            | CreateWithContext
            | CreateFunctionContext
            | CreateFunctionContextWithCells
            | CreateEvalContext => self.create_context(code, op)?,
            LdaGlobal | LdaLookupGlobalSlot => self.load_global(code, op, false)?,
            LdaGlobalInsideTypeof | LdaLookupGlobalSlotInsideTypeof => {
                self.load_global(code, op, true)?
            }
            StaGlobal => self.store_global(code, op)?,
            LdaLookupSlot | LdaLookupSlotInsideTypeof | StaLookupSlot => self.lookup(code, op)?,
            LdaModuleVariable | StaModuleVariable => self.module_variable(op)?,

            GetNamedProperty | GetKeyedProperty | GetEnumeratedKeyedProperty => {
                self.load_property(code, op)?
            }
            GetNamedPropertyFromSuper => {
                let name = self.accessed_name(code, op)?;
                self.ask(Operation::GetSuper, [self.get(first), accumulator, name])?
            }
            SetNamedProperty | SetKeyedProperty => self.store_property(code, op)?,
            DefineNamedOwnProperty
            | DefineKeyedOwnProperty
            | DefineKeyedOwnPropertyInLiteral
            | StaInArrayLiteral => self.define_property(code, op)?,
            DeletePropertyStrict | DeletePropertySloppy => {
                let is_strict = Value::Boolean(op.opcode == DeletePropertyStrict);
                self.ask(Operation::Delete, [self.get(first), accumulator, is_strict])?
            }
            TestIn | TestInstanceOf => self.test_object(code, op)?,
            ForInEnumerate | ForInPrepare | ForInContinue | ForInNext | ForInStep => {
                self.for_in(code, op)?
            }
            GetIterator => self.get_iterator(code, op)?,
            ForOfNext => self.for_of_next(code, op)?,

            TestTypeOf => {
                Value::Boolean(TYPE_NAMES.get(index as usize) == Some(&accumulator.type_name()))
            }
            TypeOf => {
                self.observe(code, op, feedback::of_typeof(accumulator));
                self.string(accumulator.type_name())
            }
            ToNumber | ToNumeric | ToName | ToObject | ToString => {
                let converted = self.convert(code, op, accumulator)?;
                if op.has_output {
                    return self.store(first, converted);
                }
                converted
            }

            CallAnyReceiver
            | CallProperty
            | CallProperty0
            | CallProperty1
            | CallProperty2
            | CallUndefinedReceiver
            | CallUndefinedReceiver0
            | CallUndefinedReceiver1
            | CallUndefinedReceiver2
            | CallWithSpread => return self.call_instruction(code, op),
            Construct | ConstructWithSpread | ConstructForwardAllArgs => {
                return self.construct_instruction(code, op);
            }
            CallRuntime | CallRuntimeForPair | CallJSRuntime | InvokeIntrinsic => {
                return self.call_runtime(code, op);
            }
            GetSuperConstructor => {
                let parent = self.ask(Operation::GetPrototype, [accumulator])?;
                return self.store(first, parent);
            }
            FindNonDefaultConstructorOrConstruct => {
                let (is_made, found) = self.skip_constructors(self.get(first), self.get(second))?;
                self.set(op.list, Value::Boolean(is_made));
                return self.store(op.list + 1, found);
            }

            CreateClosure => self.create_closure(code, op)?,
            CreateArrayLiteral | CreateObjectLiteral => self.create_literal(code, op)?,
            CreateEmptyArrayLiteral => self.ask(Operation::NewArray, [])?,
            CreateEmptyObjectLiteral => self.ask(Operation::NewObject, [])?,
            CreateArrayFromIterable => self.spread(accumulator)?,
            CreateRegExpLiteral => self.create_regexp(code, op)?,
            CloneObject => self.clone_object(op)?,
            GetTemplateObject => self.template_object(code, op)?,
            CreateMappedArguments | CreateUnmappedArguments | CreateRestParameter => {
                self.create_arguments(code, op)?
            }

            SwitchOnSmiNoFeedback => return Ok(self.switch(code, accumulator)),
            SwitchOnGeneratorState => return self.switch_on_generator(code, op),
            SuspendGenerator => return self.suspend(code, op),
            ResumeGenerator => self.restore(code, op)?,

            Throw | ReThrow => return Err(self.throw(accumulator)),
            ThrowReferenceErrorIfHole if accumulator == Value::Hole => {
                let name = code.constant(op.constant).map(|name| name.brief()).unwrap_or_default();
                return Err(self.uninitialized(&name));
            }
            ThrowSuperNotCalledIfHole if accumulator == Value::Hole => {
                let message = "Must call super constructor in derived class before accessing \
                               'this' or returning from derived constructor";
                return Err(self.error(Error::Reference, message));
            }
            ThrowSuperAlreadyCalledIfNotHole if accumulator != Value::Hole => {
                let message = "Super constructor may only be called once";
                return Err(self.error(Error::Reference, message));
            }
            ThrowIfNotSuperConstructor if !self.is_constructor(self.get(first))? => {
                return Err(self.error(Error::Type, "Super constructor is not a constructor"));
            }
            // A message is what a debugger would be told of an exception, and there is no debugger.
            SetPendingMessage => Value::Hole,
            ThrowReferenceErrorIfHole
            | ThrowSuperNotCalledIfHole
            | ThrowSuperAlreadyCalledIfNotHole
            | ThrowIfNotSuperConstructor
            | Debugger
            | StackCheck
            | IncBlockCounter => accumulator,
            Abort => return Err(self.cannot("it aborts V8")),
            _ => return Err(self.cannot("Borescope does not run this bytecode")),
        };
        self.accumulator = result;
        Ok(Control::Next)
    }

    #[inline(always)]
    fn store(&mut self, slot: u32, value: Value) -> Completion<Control> {
        self.set(slot, value);
        Ok(Control::Next)
    }

    pub(super) fn switch(&self, code: &Code, on: Value) -> Control {
        let table = &code.instruction(self.at).table;
        let row = table.iter().find(|&&(case, _)| on.number() == Some(case.into()));
        row.map_or(Control::Next, |(_, target)| Control::Jump(target.raw()))
    }
}
