//! Every bytecode, described once for all V8 releases.
//!
//! A row is an [`Opcode`]: one meaning, under its name in 13.6. Its [`Form`]s, separated by `|`,
//! are how releases spell it.

use super::{AccumulatorUse, Effect, Flow, Form, OperandKind, Version};

macro_rules! first {
    ($chosen:expr $(, $fallback:expr)?) => {
        $chosen
    };
}

macro_rules! opcodes {
    ($($name:ident $flow:ident $effect:ident: $(
        $accumulator:ident [$($operand:ident)*]
        $(from $oldest:ident)? $(to $newest:ident)? $(as $mnemonic:ident)?
    )|+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Opcode { $($name),* }

        impl Opcode {
            pub fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$(stringify!($name)),*];
                NAMES[self as usize]
            }

            pub const COUNT: usize = [$(Self::$name),*].len();

            #[inline(always)]
            pub fn flow(self) -> Flow {
                const FLOWS: &[Flow] = &[$(Flow::$flow),*];
                FLOWS[self as usize]
            }

            pub fn effect(self) -> Effect {
                const EFFECTS: &[Effect] = &[$(Effect::$effect),*];
                EFFECTS[self as usize]
            }
        }

        pub static FORMS: &[Form] = &[$($(Form {
            opcode: Opcode::$name,
            mnemonic: first!($(stringify!($mnemonic),)? stringify!($name)),
            accumulator: AccumulatorUse::$accumulator,
            operands: &[$(OperandKind::$operand),*],
            oldest: first!($(Version::$oldest,)? Version::OLDEST),
            newest: first!($(Version::$newest,)? Version::NEWEST),
            narrow_size: 0,
        }.measured()),+),*];
    };
}

opcodes! {
    // opcode                       flow   effect accumulator operands, releases, mnemonic

    // Transfers and constants.
    Ldar                            Next   Load:  Write       [Reg];
    Star                            Next   Local: Read        [RegOut];
    Mov                             Next   Local: Ignore      [Reg RegOut];
    LdaZero                         Next   Load:  Write       [];
    LdaSmi                          Next   Load:  Write       [Imm];
    LdaUndefined                    Next   Load:  Write       [];
    LdaNull                         Next   Load:  Write       [];
    LdaTheHole                      Next   Load:  Write       []
                                                | Write       [] from V15_6 as LdaTdzHole;
    LdaTrue                         Next   Load:  Write       [];
    LdaFalse                        Next   Load:  Write       [];
    LdaConstant                     Next   Load:  Write       [Pool];

    // Contexts. A `Script` slot may hold a cell; 14.1 gives those the plain names.
    PushContext                     Next   Local: Read        [RegOut];
    PopContext                      Next   Local: Ignore      [Reg];
    LdaContextSlot                  Next   Load:  Write       [Reg Index Index] to V13_6
                                                | Write       [Reg Index Index] from V14_1 as LdaContextSlotNoCell;
    LdaCurrentContextSlot           Next   Load:  Write       [Index] to V13_6
                                                | Write       [Index] from V14_1 as LdaCurrentContextSlotNoCell;
    LdaImmutableContextSlot         Next   Load:  Write       [Reg Index Index];
    LdaImmutableCurrentContextSlot  Next   Load:  Write       [Index];
    LdaScriptContextSlot            Next   Load:  Write       [Reg Index Index] from V13_6 to V13_6
                                                | Write       [Reg Index Index] from V14_1 as LdaContextSlot;
    LdaCurrentScriptContextSlot     Next   Load:  Write       [Index] from V13_6 to V13_6
                                                | Write       [Index] from V14_1 as LdaCurrentContextSlot;
    StaContextSlot                  Next   Any:   Read        [Reg Index Index] to V13_6
                                                | Read        [Reg Index Index] from V14_1 as StaContextSlotNoCell;
    StaCurrentContextSlot           Next   Any:   Read        [Index] to V13_6
                                                | Read        [Index] from V14_1 as StaCurrentContextSlotNoCell;
    StaScriptContextSlot            Next   Any:   Read        [Reg Index Index] from V12_4 to V13_6
                                                | Read        [Reg Index Index] from V14_1 as StaContextSlot;
    StaCurrentScriptContextSlot     Next   Any:   Read        [Index] from V12_4 to V13_6
                                                | Read        [Index] from V14_1 as StaCurrentContextSlot;
    CreateBlockContext              Next   Any:   Write       [Pool] from V7_8
                                                | ReadWrite   [Pool] to V6_2;
    CreateCatchContext              Next   Any:   Write       [Reg Pool] from V7_8
                                                | ReadWrite   [Reg Pool Pool] to V6_2;
    CreateFunctionContext           Next   Any:   Write       [Pool Index] from V7_8
                                                | Write       [Index] to V6_2;
    CreateFunctionContextWithCells  Next   Any:   Write       [Pool Index] from V14_1;
    CreateEvalContext               Next   Any:   Write       [Pool Index] from V7_8
                                                | Write       [Index] to V6_2;
    CreateWithContext               Next   Any:   Write       [Reg Pool] from V7_8
                                                | ReadWrite   [Reg Pool] to V6_2;

    // Globals, module variables, and names that `eval` or `with` may shadow.
    LdaGlobal                       Next   Any:   Write       [Pool Slot];
    LdaGlobalInsideTypeof           Next   Any:   Write       [Pool Slot];
    StaGlobal                       Next   Any:   ReadClobber [Pool Slot] from V9_4
                                                | Read        [Pool Slot] from V7_8 to V7_8
                                                | Read        [Pool Slot] to V6_2 as StaGlobalSloppy
                                                | Read        [Pool Slot] to V6_2 as StaGlobalStrict;
    LdaModuleVariable               Next   Any:   Write       [Imm Index];
    StaModuleVariable               Next   Any:   Read        [Imm Index];
    LdaLookupSlot                   Next   Any:   Write       [Pool];
    LdaLookupSlotInsideTypeof       Next   Any:   Write       [Pool];
    LdaLookupContextSlot            Next   Any:   Write       [Pool Index Index] to V13_6
                                                | Write       [Pool Index Index] from V14_1 as LdaLookupContextSlotNoCell;
    LdaLookupContextSlotInsideTypeof Next   Any:   Write       [Pool Index Index] to V13_6
                                                | Write       [Pool Index Index] from V14_1 as LdaLookupContextSlotNoCellInsideTypeof;
    LdaLookupScriptContextSlot      Next   Any:   Write       [Pool Index Index] from V13_6 to V13_6
                                                | Write       [Pool Index Index] from V14_1 as LdaLookupContextSlot;
    LdaLookupScriptContextSlotInsideTypeof Next   Any:   Write       [Pool Index Index] from V13_6 to V13_6
                                                | Write       [Pool Index Index] from V14_1 as LdaLookupContextSlotInsideTypeof;
    LdaLookupGlobalSlot             Next   Any:   Write       [Pool Slot Index];
    LdaLookupGlobalSlotInsideTypeof Next   Any:   Write       [Pool Slot Index];
    StaLookupSlot                   Next   Any:   ReadWrite   [Pool Flag8];

    // Properties.
    GetNamedProperty                Next   Any:   Write       [Reg Pool Slot] from V10_2
                                                | Write       [Reg Pool Slot] to V9_4 as LdaNamedProperty
                                                | Write       [Reg Pool] from V7_8 to V7_8 as LdaNamedPropertyNoFeedback;
    GetNamedPropertyFromSuper       Next   Any:   ReadWrite   [Reg Pool Slot] from V10_2
                                                | ReadWrite   [Reg Pool Slot] from V9_4 to V9_4 as LdaNamedPropertyFromSuper;
    GetKeyedProperty                Next   Any:   ReadWrite   [Reg Slot] from V10_2
                                                | ReadWrite   [Reg Slot] to V9_4 as LdaKeyedProperty;
    GetEnumeratedKeyedProperty      Next   Any:   ReadWrite   [Reg Reg Reg Slot] from V12_4;
    SetNamedProperty                Next   Any:   ReadClobber [Reg Pool Slot] from V10_2
                                                | ReadClobber [Reg Pool Slot] from V7_8 to V9_4 as StaNamedProperty
                                                | ReadClobber [Reg Pool Flag8] from V7_8 to V7_8 as StaNamedPropertyNoFeedback
                                                | Read        [Reg Pool Slot] to V6_2 as StaNamedPropertySloppy
                                                | Read        [Reg Pool Slot] to V6_2 as StaNamedPropertyStrict;
    DefineNamedOwnProperty          Next   Any:   ReadClobber [Reg Pool Slot] from V10_2
                                                | ReadClobber [Reg Pool Slot] from V15_6 as DefineNamedOwnPropertyInLiteral
                                                | ReadClobber [Reg Pool Slot] from V7_8 to V9_4 as StaNamedOwnProperty
                                                | Read        [Reg Pool Slot] to V6_2 as StaNamedOwnProperty;
    SetKeyedProperty                Next   Any:   ReadClobber [Reg Reg Slot] from V10_2
                                                | ReadClobber [Reg Reg Slot] from V7_8 to V9_4 as StaKeyedProperty
                                                | Read        [Reg Reg Slot] to V6_2 as StaKeyedPropertySloppy
                                                | Read        [Reg Reg Slot] to V6_2 as StaKeyedPropertyStrict;
    DefineKeyedOwnProperty          Next   Any:   ReadClobber [Reg Reg Flag8 Slot] from V11_3
                                                | ReadClobber [Reg Reg Slot] from V10_2 to V10_2
                                                | ReadClobber [Reg Reg Slot] from V9_4 to V9_4 as StaKeyedPropertyAsDefine;
    StaInArrayLiteral               Next   Any:   ReadClobber [Reg Reg Slot] from V7_8;
    DefineKeyedOwnPropertyInLiteral Next   Any:   Read        [Reg Reg Flag8 Slot] from V10_2
                                                | Read        [Reg Reg Flag8 Slot] to V9_4 as StaDataPropertyInLiteral;
    GetPrivateField                 Next   Any:   Write       [Reg Index Index Reg Slot] from V15_6;
    SetPrivateField                 Next   Any:   ReadClobber [Reg Index Index Reg Slot] from V15_6;
    SetPrototypeProperties          Next   Any:   ReadClobber [Pool Slot] from V14_1;
    DeletePropertyStrict            Next   Any:   ReadWrite   [Reg];
    DeletePropertySloppy            Next   Any:   ReadWrite   [Reg];

    // Arithmetic.
    Add                             Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    Sub                             Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    Mul                             Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    Div                             Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    Mod                             Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    Exp                             Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    BitwiseOr                       Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    BitwiseXor                      Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    BitwiseAnd                      Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    ShiftLeft                       Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    ShiftRight                      Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    ShiftRightLogical               Next   Any:   ReadWrite   [Reg Slot] to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    AddStringConstant               Next   Any:   ReadWrite   [Reg Slot Flag8] from V14_1 as Add_StringConstant_Internalize;
    AddSmi                          Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    SubSmi                          Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    MulSmi                          Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    DivSmi                          Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    ModSmi                          Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    ExpSmi                          Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    BitwiseOrSmi                    Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    BitwiseXorSmi                   Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    BitwiseAndSmi                   Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    ShiftLeftSmi                    Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    ShiftRightSmi                   Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    ShiftRightLogicalSmi            Next   Any:   ReadWrite   [Imm Slot] to V14_6
                                                | ReadWrite   [Imm Embedded] from V15_6;
    Inc                             Next   Any:   ReadWrite   [Slot] to V14_6
                                                | ReadWrite   [Embedded] from V15_6;
    Dec                             Next   Any:   ReadWrite   [Slot] to V14_6
                                                | ReadWrite   [Embedded] from V15_6;
    Negate                          Next   Any:   ReadWrite   [Slot] to V14_6
                                                | ReadWrite   [Embedded] from V15_6;
    BitwiseNot                      Next   Any:   ReadWrite   [Slot] to V14_6
                                                | ReadWrite   [Embedded] from V15_6;

    // Tests and conversions.
    TestEqual                       Next   Any:   ReadWrite   [Reg Slot] to V14_1
                                                | ReadWrite   [Reg Embedded] from V14_6 to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    TestEqualStrict                 Next   Any:   ReadWrite   [Reg Slot] to V14_1
                                                | ReadWrite   [Reg Embedded] from V14_6 to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    TestLessThan                    Next   Any:   ReadWrite   [Reg Slot] to V14_1
                                                | ReadWrite   [Reg Embedded] from V14_6 to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    TestGreaterThan                 Next   Any:   ReadWrite   [Reg Slot] to V14_1
                                                | ReadWrite   [Reg Embedded] from V14_6 to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    TestLessThanOrEqual             Next   Any:   ReadWrite   [Reg Slot] to V14_1
                                                | ReadWrite   [Reg Embedded] from V14_6 to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    TestGreaterThanOrEqual          Next   Any:   ReadWrite   [Reg Slot] to V14_1
                                                | ReadWrite   [Reg Embedded] from V14_6 to V14_6
                                                | ReadWrite   [Reg Embedded] from V15_6;
    TestInstanceOf                  Next   Any:   ReadWrite   [Reg Slot] from V7_8
                                                | ReadWrite   [Reg] to V6_2;
    TestIn                          Next   Any:   ReadWrite   [Reg Slot] from V7_8
                                                | ReadWrite   [Reg] to V6_2;
    TestReferenceEqual              Next   Local: ReadWrite   [Reg] from V7_8
                                                | ReadWrite   [Reg] to V6_2 as TestEqualStrictNoFeedback;
    TestUndetectable                Next   Local: ReadWrite   [];
    TestNull                        Next   Local: ReadWrite   [];
    TestUndefined                   Next   Local: ReadWrite   [];
    TestTypeOf                      Next   Local: ReadWrite   [Flag8];
    LogicalNot                      Next   Any:   ReadWrite   [];
    ToBooleanLogicalNot             Next   Any:   ReadWrite   [];
    TypeOf                          Next   Any:   ReadWrite   [] to V12_4
                                                | ReadWrite   [Slot] from V13_6;
    ToName                          Next   Any:   Read        [RegOut] to V11_3
                                                | ReadWrite   [] from V12_4;
    ToNumber                        Next   Any:   ReadWrite   [Slot] from V7_8
                                                | Read        [RegOut Slot] to V6_2;
    ToNumeric                       Next   Any:   ReadWrite   [Slot];
    ToObject                        Next   Any:   Read        [RegOut];
    ToString                        Next   Any:   ReadWrite   [];
    ToBoolean                       Next   Any:   ReadWrite   [] from V12_4;

    // Calls.
    CallAnyReceiver                 Next   Any:   Write       [Reg List Slot]
                                                | Write       [Reg List] from V7_8 to V7_8 as CallNoFeedback;
    CallProperty                    Next   Any:   Write       [Reg List Slot];
    CallProperty0                   Next   Any:   Write       [Reg Reg Slot];
    CallProperty1                   Next   Any:   Write       [Reg Reg Reg Slot];
    CallProperty2                   Next   Any:   Write       [Reg Reg Reg Reg Slot];
    CallUndefinedReceiver           Next   Any:   Write       [Reg List Slot];
    CallUndefinedReceiver0          Next   Any:   Write       [Reg Slot];
    CallUndefinedReceiver1          Next   Any:   Write       [Reg Reg Slot];
    CallUndefinedReceiver2          Next   Any:   Write       [Reg Reg Reg Slot];
    CallWithSpread                  Next   Any:   Write       [Reg List Slot];
    CallRuntime                     Next   Any:   Write       [Runtime List];
    CallRuntimeForPair              Next   Any:   Clobber     [Runtime List PairOut];
    CallJSRuntime                   Next   Any:   Write       [NativeSlot List];
    InvokeIntrinsic                 Next   Any:   Write       [Intrinsic List];
    Construct                       Next   Any:   ReadWrite   [Reg List Slot];
    ConstructWithSpread             Next   Any:   ReadWrite   [Reg List Slot];
    ConstructForwardAllArgs         Next   Any:   ReadWrite   [Reg Slot] from V12_4;
    GetSuperConstructor             Next   Any:   Read        [RegOut];
    FindNonDefaultConstructorOrConstruct Next   Any:   Ignore      [Reg Reg PairOut] from V11_3;

    // Literals, closures and arguments.
    CreateRegExpLiteral             Next   Any:   Write       [Pool Slot Flag16] from V11_3
                                                | Write       [Pool Slot Flag8] to V10_2;
    CreateArrayLiteral              Next   Any:   Write       [Pool Slot Flag8];
    CreateArrayFromIterable         Next   Any:   ReadWrite   [];
    CreateEmptyArrayLiteral         Next   Any:   Write       [Slot];
    CreateObjectLiteral             Next   Any:   Write       [Pool Slot Flag8] from V7_8
                                                | Ignore      [Pool Slot Flag8 RegOut] to V6_2;
    CreateEmptyObjectLiteral        Next   Any:   Write       [];
    CloneObject                     Next   Any:   Write       [Reg Flag8 Slot];
    GetTemplateObject               Next   Any:   Write       [Pool Slot];
    CreateClosure                   Next   Any:   Write       [Pool Slot Flag8];
    CreateMappedArguments           Next   Any:   Write       [];
    CreateUnmappedArguments         Next   Any:   Write       [];
    CreateRestParameter             Next   Any:   Write       [];

    // Jumps.
    Jump                            Jump   Local: Ignore      [Target];
    JumpLoop                        Jump   Any:   Clobber     [Target Imm Slot] from V11_3
                                                | Ignore      [Target Imm] to V10_2;
    JumpIfToBooleanTrue             Branch Any:   Read        [Target];
    JumpIfToBooleanFalse            Branch Any:   Read        [Target];
    JumpIfTrue                      Branch Local: Read        [Target];
    JumpIfFalse                     Branch Local: Read        [Target];
    JumpIfNull                      Branch Local: Read        [Target];
    JumpIfNotNull                   Branch Local: Read        [Target];
    JumpIfUndefined                 Branch Local: Read        [Target];
    JumpIfNotUndefined              Branch Local: Read        [Target];
    JumpIfUndefinedOrNull           Branch Local: Read        [Target];
    JumpIfJSReceiver                Branch Local: Read        [Target];
    JumpIfForInDone                 Branch Local: Ignore      [Target Reg Reg] from V13_6;
    SwitchOnSmiNoFeedback           Switch Local: Read        [Pool Index Imm];

    // Iteration.
    ForInEnumerate                  Next   Any:   Write       [Reg];
    ForInPrepare                    Next   Any:   ReadClobber [TripleOut Slot] from V7_8
                                                | Ignore      [Reg TripleOut] to V6_2;
    ForInContinue                   Next   Any:   Write       [Reg Reg] to V12_4;
    ForInNext                       Next   Any:   Write       [Reg Reg Pair Slot];
    ForInStep                       Next   Any:   Write       [Reg] to V12_4
                                                | Ignore      [RegInOut] from V13_6;
    GetIterator                     Next   Any:   Write       [Reg Slot Slot] from V9_4
                                                | Write       [Reg Slot] to V7_8;
    ForOfNext                       Next   Any:   Clobber     [Reg Reg PairOut] from V14_1 to V14_1
                                                | Clobber     [Reg Reg PairOut Slot] from V14_6 to V14_6
                                                | Write       [Reg Reg Slot] from V15_6;
    ArrayDestructure                Next   Any:   ReadClobber [ListOut] from V15_6;

    // Leaving the function.
    Return                          Exit   Local: Read        [];
    Throw                           Exit   Any:   Read        [];
    ReThrow                         Exit   Any:   Read        [];
    Abort                           Exit   Any:   Ignore      [Index];
    SetPendingMessage               Next   Any:   ReadWrite   [];
    ThrowReferenceErrorIfHole       Next   Any:   Read        [Pool] to V14_6
                                                | Read        [Pool] from V15_6 as ThrowReferenceErrorIfTdzHole;
    ThrowSuperNotCalledIfHole       Next   Any:   Read        [] to V14_6
                                                | Read        [] from V15_6 as ThrowSuperNotCalledIfTdzHole;
    ThrowSuperAlreadyCalledIfNotHole Next   Any:   Read        [] to V14_6
                                                | Read        [] from V15_6 as ThrowSuperAlreadyCalledIfNotTdzHole;
    ThrowIfNotSuperConstructor      Next   Any:   Ignore      [Reg] from V9_4;

    // Generators.
    SwitchOnGeneratorState          Switch Local: Ignore      [Reg Pool Index];
    SuspendGenerator                Next   Any:   Read        [Reg List Index];
    ResumeGenerator                 Next   Any:   Write       [Reg ListOut] from V7_8
                                                | Ignore      [Reg ListOut] to V6_2 as RestoreGeneratorRegisters;

    // Interrupts and tooling.
    Debugger                        Next   Any:   Clobber     [];
    RestoreGeneratorState           Next   Any:   Write       [Reg] to V6_2;
    StackCheck                      Next   Any:   Ignore      [] to V7_8;
    IncBlockCounter                 Next   Any:   Ignore      [Index];
}
