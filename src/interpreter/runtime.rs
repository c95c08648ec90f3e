//! What the runtime functions and intrinsics do.

use smallvec::SmallVec;

use super::code::{Code, Op};
use super::errors::Error;
use super::frames::Control;
use super::runtime_table::Runtime;
use super::{Completion, Machine, Operation, Refusal, Value};
use crate::bytecode::Constant;

impl Machine {
    pub(super) fn call_runtime(&mut self, code: &Code, op: &Op) -> Completion<Control> {
        let list: SmallVec<[Value; 6]> =
            (op.list..op.list + op.count).map(|it| self.get(it)).collect();
        let [a, b, c] = std::array::from_fn(|at| list.get(at).copied().unwrap_or(Value::Undefined));
        let call = self.stack.len();
        match op.runtime {
            Runtime::ReflectApply if !a.is_callable() => {
                Err(self.misused(code, op.list, "a function"))
            }
            Runtime::ReflectApply => {
                self.stack.extend([a, b]);
                self.push_elements(c)?;
                self.call(call)
            }
            Runtime::ReflectConstruct => {
                self.stack.extend([a, if list.len() > 2 { c } else { a }]);
                self.push_elements(b)?;
                self.construct(call)
            }
            Runtime::LoadLookupSlotForCall if op.has_output => {
                let (function, receiver) = self.lookup_for_call(a)?;
                self.set(op.registers[0], function);
                self.set(op.registers[0] + 1, receiver);
                Ok(Control::Next)
            }
            _ => {
                self.accumulator = self.runtime_function(code, op, &list)?;
                Ok(Control::Next)
            }
        }
    }

    fn runtime_function(&mut self, code: &Code, op: &Op, list: &[Value]) -> Completion {
        use Runtime::*;
        let [a, b, c, d] =
            std::array::from_fn(|at| list.get(at).copied().unwrap_or(Value::Undefined));
        let (yes, no, none) = (Value::Boolean(true), Value::Boolean(false), Value::Null);
        match op.runtime {
            DeclareGlobals | DeclareModuleExports => self.declare(code, a),
            GetModuleNamespace => Err(self.cannot(Refusal::Import.message())),
            GetImportMetaObject => self.import_meta(),
            DynamicImportCall => self.ask(Operation::Import, []),
            NewFunctionContext => match a {
                Value::Description(scope) => self.context_for(code, scope).map(Value::Context),
                _ => Err(self.cannot("it needs a scope, and was given something else")),
            },
            DeleteLookupSlot => self.delete_variable(a),
            // The global `eval` refuses a string, whether the call is direct or not.
            ResolvePossiblyDirectEval | ToFastProperties | DebugPrint => Ok(a),
            PrepareFunctionForOptimization => Ok(Value::Undefined),

            DefineClass => self.define_class(code, list),
            SetFunctionName => self.name_function(a, b, ""),
            InternalSetPrototype => self.ask(Operation::SetPrototype, [a, b]),
            DefineAccessorPropertyUnchecked => {
                self.name_function(c, b, "get ")?;
                self.name_function(d, b, "set ")?;
                self.ask(Operation::DefineAccessor, [a, b, c, d, yes])
            }
            DefineGetterPropertyUnchecked => {
                self.name_function(c, b, "get ")?;
                self.ask(Operation::DefineAccessor, [a, b, c, none, yes])
            }
            DefineSetterPropertyUnchecked => {
                self.name_function(c, b, "set ")?;
                self.ask(Operation::DefineAccessor, [a, b, none, c, yes])
            }
            CopyDataProperties => self.ask(Operation::CopyProperties, [a, b]),
            CopyDataPropertiesWithExcludedPropertiesOnStack if !a.is_nullish() => {
                let (rest, start) = (self.ask(Operation::NewObject, [])?, self.stack.len());
                self.stack.push(rest);
                self.stack.extend_from_slice(list);
                self.ask_with_stack(Operation::CopyProperties, start)
            }
            LoadFromSuper => self.ask(Operation::GetSuper, [a, b, c]),
            StoreToSuper => {
                self.ask(Operation::SetSuper, [a, b, c, d, Value::Boolean(op.is_strict)])
            }
            CreatePrivateNameSymbol => self.ask(Operation::NewPrivateName, [a, no]),
            CreatePrivateBrandSymbol => self.ask(Operation::NewPrivateName, [a, yes]),
            AddPrivateBrand => self.ask(Operation::DefinePrivate, [a, b]).map(|_| a),
            CreatePrivateAccessors => self.ask(Operation::NewArray, [a, b]),
            LoadPrivateGetter => self.ask(Operation::Get, [a, Value::Smi(0)]),
            LoadPrivateSetter => self.ask(Operation::Get, [a, Value::Smi(1)]),

            CreateJSGeneratorObject => self.new_generator(a, b),
            GeneratorGetResumeMode => Ok(Value::Smi(self.generator(a)?.mode as i32)),
            GeneratorClose => self.close(a),
            CreateIterResultObject => self.ask(Operation::IteratorResult, [a, b]),
            CreateAsyncFromSyncIterator => self.ask(Operation::AsyncFromSync, [a]),
            AsyncFunctionAwait => self.ask(Operation::Await, [a, b]),
            AsyncGeneratorYieldWithAwait => self.ask(Operation::AwaitAndYield, [a, b]),
            AsyncFunctionResolve => self.ask(Operation::Resolve, [a, b, c]),
            AsyncFunctionReject => self.ask(Operation::Reject, [a, b]),

            InitializeDisposableStack => self.ask(Operation::NewDisposables, []),
            AddDisposableValue => self.ask(Operation::AddDisposable, [a, b, no]),
            AddAsyncDisposableValue => self.ask(Operation::AddDisposable, [a, b, yes]),
            // The token that a `finally` is entered with is 0 after a throw.
            DisposeDisposableStack => {
                self.ask(Operation::Dispose, [a, Value::Boolean(b == Value::Smi(0)), c])
            }
            HandleExceptionsInDisposeDisposableStack => self.ask(Operation::DisposalFailed, [a, b]),

            NewTypeError => self.templated_error(code, Error::Type, a, b),
            NewReferenceError => self.templated_error(code, Error::Reference, a, b),
            NewSyntaxError => self.templated_error(code, Error::Syntax, a, b),
            NewError => self.templated_error(code, Error::Plain, a, b),
            ThrowUnsupportedSuperError => {
                Err(self.error(Error::Reference, "Unsupported reference to 'super'"))
            }
            runtime => Err(match type_error_of(runtime) {
                Some(message) => self.error(Error::Type, message),
                None => self.cannot("Borescope does not have this function of V8's"),
            }),
        }
    }

    fn declare(&mut self, code: &Code, list: Value) -> Completion {
        let Value::Description(id) = list else {
            return Err(
                self.cannot("it needs a list of declarations, and was given something else")
            );
        };
        let Some(Constant::Declarations(list)) = code.constant(id) else {
            return Err(self.lacks(code, id));
        };
        for declared in list.iter() {
            let function = declared.function.map(|id| self.inner_closure(code, id)).transpose()?;
            if let (Some(cell), Some(cells)) = (declared.cell, self.contexts.module) {
                self.write_slot(
                    cells,
                    super::cell_slot(cell as u32),
                    function.unwrap_or(Value::Hole),
                )?;
            } else {
                let name = self.text(&declared.name);
                self.ask(Operation::DeclareGlobal, [name, function.unwrap_or(Value::Undefined)])?;
            }
        }
        Ok(Value::Undefined)
    }
}

fn type_error_of(thrower: Runtime) -> Option<&'static str> {
    use Runtime::*;
    Some(match thrower {
        ThrowConstAssignError => "Assignment to constant variable.",
        ThrowUsingAssignError => "Assignment to using variable.",
        ThrowAwaitUsingAssignError => "Assignment to await using variable.",
        ThrowIteratorResultNotAnObject => "Iterator result is not an object",
        ThrowPatternAssignmentNonCoercible | CopyDataPropertiesWithExcludedPropertiesOnStack => {
            "Cannot destructure undefined or null"
        }
        ThrowStaticPrototypeError => "Classes may not have a static property named 'prototype'",
        ThrowSymbolIteratorInvalid => "Result of the Symbol.iterator method is not an object",
        ThrowSymbolAsyncIteratorInvalid => {
            "Result of the Symbol.asyncIterator method is not an object"
        }
        ThrowThrowMethodMissing => "The iterator does not provide a 'throw' method",
        _ => return None,
    })
}
