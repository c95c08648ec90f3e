//! The runtime functions and intrinsics that V8's generator calls, under each release's spelling.

macro_rules! runtime {
    ($($name:ident $(= $($spelling:literal)|+)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Runtime { Unknown, $($name),* }

        impl Runtime {
            /// An intrinsic is printed with a leading underscore.
            pub(super) fn named(name: &str) -> Self {
                match name.trim_start_matches('_') {
                    $(stringify!($name) $($(| $spelling)+)? => Self::$name,)*
                    _ => Self::Unknown,
                }
            }
        }
    };
}

runtime! {
    DeclareGlobals, DeclareModuleExports, GetModuleNamespace, GetImportMetaObject, DynamicImportCall,
    NewFunctionContext, LoadLookupSlotForCall, DeleteLookupSlot, ResolvePossiblyDirectEval,
    ReflectApply = "reflect_apply", ReflectConstruct = "reflect_construct",

    DefineClass, SetFunctionName, InternalSetPrototype, DefineAccessorPropertyUnchecked,
    DefineGetterPropertyUnchecked, DefineSetterPropertyUnchecked, CopyDataProperties,
    CopyDataPropertiesWithExcludedPropertiesOnStack = "CopyDataPropertiesWithExcludedProperties",
    LoadFromSuper = "LoadKeyedFromSuper", StoreToSuper = "StoreKeyedToSuper",
    CreatePrivateNameSymbol, CreatePrivateBrandSymbol, AddPrivateBrand, CreatePrivateAccessors,
    LoadPrivateGetter, LoadPrivateSetter, ToFastProperties,

    CreateJSGeneratorObject = "AsyncFunctionEnter", GeneratorGetResumeMode, GeneratorClose,
    CreateIterResultObject, CreateAsyncFromSyncIterator,
    AsyncFunctionAwait = "AsyncFunctionAwaitCaught" | "AsyncFunctionAwaitUncaught"
        | "AsyncGeneratorAwait" | "AsyncGeneratorAwaitCaught" | "AsyncGeneratorAwaitUncaught",
    AsyncGeneratorYieldWithAwait = "AsyncGeneratorYield",
    AsyncFunctionResolve = "AsyncGeneratorResolve", AsyncFunctionReject = "AsyncGeneratorReject",

    InitializeDisposableStack, AddDisposableValue, AddAsyncDisposableValue, DisposeDisposableStack,
    HandleExceptionsInDisposeDisposableStack,

    NewTypeError, NewReferenceError, NewSyntaxError, NewError,
    ThrowConstAssignError, ThrowUsingAssignError, ThrowAwaitUsingAssignError,
    ThrowIteratorResultNotAnObject,
    ThrowPatternAssignmentNonCoercible, ThrowStaticPrototypeError, ThrowSymbolIteratorInvalid,
    ThrowSymbolAsyncIteratorInvalid, ThrowThrowMethodMissing, ThrowUnsupportedSuperError,

    PrepareFunctionForOptimization = "OptimizeFunctionOnNextCall" | "OptimizeMaglevOnNextCall"
        | "OptimizeOsr" | "NeverOptimizeFunction" | "DeoptimizeFunction" | "DeoptimizeNow"
        | "CompileBaseline" | "EnsureFeedbackVectorForFunction" | "CollectGarbage",
    DebugPrint,
}
