//! Every operator that the graph builder makes, with its implicit inputs and outputs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Control,
    Phi,
    Leaf,
    State,
    Simplified,
    Speculative,
    JavaScript,
}

/// What a node takes and gives besides values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits(u16);

const PURE: u16 = 0;
/// Takes the native context, because it reads no variables.
const NATIVE: u16 = 1;
/// Takes the current context.
const CURRENT: u16 = 1 << 1;
const STATE: u16 = 1 << 2;
const EFFECT_IN: u16 = 1 << 3;
const CONTROL_IN: u16 = 1 << 4;
const EFFECT_OUT: u16 = 1 << 5;
const CONTROL_OUT: u16 = 1 << 6;
const THROWS: u16 = 1 << 7;
const WRITES: u16 = 1 << 8;
/// Gives no value.
const VOID: u16 = 1 << 9;

const FLOATING: u16 = EFFECT_IN | EFFECT_OUT;
const EFFECT: u16 = FLOATING | CONTROL_IN;
const CHAINED: u16 = EFFECT | CONTROL_OUT;
const EXIT: u16 = EFFECT_IN | CONTROL_IN | CONTROL_OUT;
const GENERIC: u16 = CHAINED | STATE | THROWS | WRITES;

impl Traits {
    fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }

    pub fn takes_context(self) -> bool {
        self.has(NATIVE | CURRENT)
    }

    pub fn takes_current_context(self) -> bool {
        self.has(CURRENT)
    }

    pub fn takes_frame_state(self) -> bool {
        self.has(STATE)
    }

    pub fn takes_effect(self) -> bool {
        self.has(EFFECT_IN)
    }

    pub fn takes_control(self) -> bool {
        self.has(CONTROL_IN)
    }

    pub fn gives_value(self) -> bool {
        !self.has(VOID)
    }

    pub fn gives_effect(self) -> bool {
        self.has(EFFECT_OUT)
    }

    pub fn gives_control(self) -> bool {
        self.has(CONTROL_OUT)
    }

    pub fn throws(self) -> bool {
        self.has(THROWS)
    }

    pub fn writes(self) -> bool {
        self.has(WRITES)
    }

    pub fn without_frame_state(self) -> Self {
        Self(self.0 & !STATE)
    }

    pub fn with_frame_state(self) -> Self {
        Self(self.0 | STATE)
    }

    pub fn without_control_output(self) -> Self {
        Self(self.0 & !CONTROL_OUT)
    }

    pub fn with_native_context(self) -> Self {
        Self(self.0 & !CURRENT | NATIVE)
    }
}

macro_rules! operators {
    ($($family:ident { $($name:ident: $traits:expr;)* })*) => {
        /// Named as in V8 13.6.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Operator { $($($name,)*)* }

        impl Operator {
            pub fn name(self) -> &'static str {
                match self { $($(Self::$name => stringify!($name),)*)* }
            }

            #[cfg(feature = "logs")]
            pub fn named(name: &str) -> Option<Self> {
                [$($(Self::$name,)*)*].into_iter().find(|operator| operator.name() == name)
            }

            pub fn family(self) -> Family {
                match self { $($(Self::$name)|* => Family::$family,)* }
            }

            /// The usual traits. A node has its own, since runtime calls and V8 releases differ.
            pub fn traits(self) -> Traits {
                const TRAITS: &[Traits] = &[$($(Traits($traits),)*)*];
                TRAITS[self as usize]
            }
        }
    };
}

operators! {
    Control {
        Start:                                    EFFECT_OUT | CONTROL_OUT;
        End:                                      VOID;
        Merge:                                    CONTROL_OUT | VOID;
        Loop:                                     CONTROL_OUT | VOID;
        Branch:                                   CONTROL_IN | CONTROL_OUT | VOID;
        IfTrue:                                   CONTROL_IN | CONTROL_OUT | VOID;
        IfFalse:                                  CONTROL_IN | CONTROL_OUT | VOID;
        Switch:                                   CONTROL_IN | CONTROL_OUT | VOID;
        IfValue:                                  CONTROL_IN | CONTROL_OUT | VOID;
        IfDefault:                                CONTROL_IN | CONTROL_OUT | VOID;
        IfSuccess:                                CONTROL_IN | CONTROL_OUT | VOID;
        IfException:                              CHAINED;
        LoopExit:                                 CONTROL_OUT | VOID;
        Return:                                   EXIT | VOID;
        Throw:                                    EXIT | VOID;
        Terminate:                                EXIT | VOID;
        Deoptimize:                               EXIT | VOID;
    }
    Phi {
        Phi:                                      CONTROL_IN;
        EffectPhi:                                CONTROL_IN | EFFECT_OUT | VOID;
        LoopExitValue:                            CONTROL_IN;
        LoopExitEffect:                           EFFECT | VOID;
    }
    Leaf {
        Parameter:                                PURE;
        OsrValue:                                 CONTROL_IN;
        NumberConstant:                           PURE;
        HeapConstant:                             PURE;
    }
    State {
        FrameState:                               STATE;
        StateValues:                              PURE;
        Checkpoint:                               EFFECT | STATE | VOID;
    }
    Simplified {
        BooleanNot:                               PURE;
        ToBoolean:                                PURE;
        ReferenceEqual:                           PURE;
        Select:                                   PURE;
        ObjectIsBigInt:                           PURE;
        ObjectIsConstructor:                      PURE;
        ObjectIsDetectableCallable:               PURE;
        ObjectIsNonCallable:                      PURE;
        ObjectIsNumber:                           PURE;
        ObjectIsReceiver:                         PURE;
        ObjectIsString:                           PURE;
        ObjectIsSymbol:                           PURE;
        ObjectIsUndetectable:                     PURE;
        TypeOf:                                   CONTROL_IN;
        Projection:                               CONTROL_IN;
        CheckSmi:                                 EFFECT;
        CheckNumber:                              EFFECT;
        CheckString:                              EFFECT;
        TypeGuard:                                EFFECT;
        CheckIf:                                  EFFECT | VOID;
        RuntimeAbort:                             EFFECT | WRITES | VOID;
    }
    Speculative {
        SpeculativeSmallIntegerAdd:               EFFECT;
        SpeculativeSmallIntegerSubtract:          EFFECT;
        SpeculativeSafeIntegerAdd:                EFFECT;
        SpeculativeSafeIntegerSubtract:           EFFECT;
        SpeculativeAdditiveSafeIntegerAdd:        EFFECT;
        SpeculativeAdditiveSafeIntegerSubtract:   EFFECT;
        SpeculativeToNumber:                      EFFECT;
        SpeculativeNumberAdd:                     EFFECT;
        SpeculativeNumberSubtract:                EFFECT;
        SpeculativeNumberMultiply:                EFFECT;
        SpeculativeNumberDivide:                  EFFECT;
        SpeculativeNumberModulus:                 EFFECT;
        SpeculativeNumberPow:                     EFFECT;
        SpeculativeNumberBitwiseOr:               EFFECT;
        SpeculativeNumberBitwiseXor:              EFFECT;
        SpeculativeNumberBitwiseAnd:              EFFECT;
        SpeculativeNumberShiftLeft:               EFFECT;
        SpeculativeNumberShiftRight:              EFFECT;
        SpeculativeNumberShiftRightLogical:       EFFECT;
        SpeculativeNumberEqual:                   EFFECT;
        SpeculativeNumberLessThan:                EFFECT;
        SpeculativeNumberLessThanOrEqual:         EFFECT;
        SpeculativeBigIntAdd:                     EFFECT;
        SpeculativeBigIntSubtract:                EFFECT;
        SpeculativeBigIntMultiply:                EFFECT;
        SpeculativeBigIntDivide:                  EFFECT;
        SpeculativeBigIntModulus:                 EFFECT;
        SpeculativeBigIntBitwiseOr:               EFFECT;
        SpeculativeBigIntBitwiseXor:              EFFECT;
        SpeculativeBigIntBitwiseAnd:              EFFECT;
        SpeculativeBigIntShiftLeft:               EFFECT;
        SpeculativeBigIntShiftRight:              EFFECT;
        SpeculativeBigIntNegate:                  EFFECT;
        SpeculativeBigIntEqual:                   EFFECT;
        SpeculativeBigIntLessThan:                EFFECT;
        SpeculativeBigIntLessThanOrEqual:         EFFECT;
    }
    JavaScript {
        JSAdd:                                    NATIVE | GENERIC;
        JSBitwiseAnd:                             NATIVE | GENERIC;
        JSBitwiseNot:                             NATIVE | GENERIC;
        JSBitwiseOr:                              NATIVE | GENERIC;
        JSBitwiseXor:                             NATIVE | GENERIC;
        JSCall:                                   NATIVE | GENERIC;
        JSCallRuntime:                            CURRENT | GENERIC;
        JSCallWithSpread:                         NATIVE | GENERIC;
        JSCloneObject:                            NATIVE | GENERIC;
        JSConstruct:                              NATIVE | GENERIC;
        JSConstructForwardAllArgs:                NATIVE | GENERIC;
        JSConstructWithSpread:                    NATIVE | GENERIC;
        JSCreateArguments:                        CURRENT | FLOATING | STATE;
        JSCreateArrayFromIterable:                NATIVE | GENERIC;
        JSCreateBlockContext:                     CURRENT | CHAINED | THROWS | WRITES;
        JSCreateCatchContext:                     CURRENT | CHAINED | THROWS | WRITES;
        JSCreateClosure:                          CURRENT | EFFECT;
        JSCreateEmptyLiteralArray:                NATIVE | EFFECT;
        JSCreateEmptyLiteralObject:               NATIVE | CHAINED | THROWS | WRITES;
        JSCreateFunctionContext:                  CURRENT | CHAINED | THROWS | WRITES;
        JSCreateLiteralArray:                     NATIVE | GENERIC;
        JSCreateLiteralObject:                    NATIVE | GENERIC;
        JSCreateLiteralRegExp:                    NATIVE | GENERIC;
        JSCreateWithContext:                      CURRENT | CHAINED | THROWS | WRITES;
        JSDebugger:                               CURRENT | GENERIC | VOID;
        JSDecrement:                              NATIVE | GENERIC;
        JSDefineKeyedOwnProperty:                 CURRENT | GENERIC | VOID;
        JSDefineKeyedOwnPropertyInLiteral:        CURRENT | CHAINED | STATE | WRITES | VOID;
        JSDefineNamedOwnProperty:                 CURRENT | GENERIC | VOID;
        JSDeleteProperty:                         CURRENT | GENERIC;
        JSDivide:                                 NATIVE | GENERIC;
        JSEqual:                                  NATIVE | GENERIC;
        JSExponentiate:                           NATIVE | GENERIC;
        JSFindNonDefaultConstructorOrConstruct:   CURRENT | GENERIC;
        JSForInEnumerate:                         NATIVE | GENERIC;
        JSForInNext:                              NATIVE | GENERIC;
        JSForInPrepare:                           NATIVE | CHAINED;
        JSForOfNext:                              CURRENT | GENERIC;
        JSGeneratorRestoreContext:                NATIVE | EFFECT | WRITES;
        JSGeneratorRestoreContinuation:           NATIVE | EFFECT | WRITES;
        JSGeneratorRestoreInputOrDebugPos:        NATIVE | EFFECT | WRITES;
        JSGeneratorRestoreRegister:               NATIVE | EFFECT | WRITES;
        JSGeneratorStore:                         CURRENT | EFFECT | WRITES | VOID;
        JSGetIterator:                            NATIVE | GENERIC;
        JSGetSuperConstructor:                    NATIVE | EFFECT;
        JSGetTemplateObject:                      NATIVE | EFFECT;
        JSGreaterThan:                            NATIVE | GENERIC;
        JSGreaterThanOrEqual:                     NATIVE | GENERIC;
        JSHasContextExtension:                    CURRENT | FLOATING;
        JSHasProperty:                            CURRENT | GENERIC;
        JSIncrement:                              NATIVE | GENERIC;
        JSInstanceOf:                             NATIVE | GENERIC;
        JSLessThan:                               NATIVE | GENERIC;
        JSLessThanOrEqual:                        NATIVE | GENERIC;
        JSLoadContext:                            CURRENT | FLOATING;
        JSLoadGlobal:                             NATIVE | GENERIC;
        JSLoadMessage:                            NATIVE | EFFECT;
        JSLoadModule:                             CURRENT | EFFECT;
        JSLoadNamed:                              CURRENT | GENERIC;
        JSLoadNamedFromSuper:                     CURRENT | GENERIC;
        JSLoadProperty:                           CURRENT | GENERIC;
        JSLoadScriptContext:                      CURRENT | CHAINED;
        JSModulus:                                NATIVE | GENERIC;
        JSMultiply:                               NATIVE | GENERIC;
        JSNegate:                                 NATIVE | GENERIC;
        JSSetKeyedProperty:                       CURRENT | GENERIC | VOID;
        JSSetNamedProperty:                       CURRENT | GENERIC | VOID;
        JSSetPrototypeProperties:                 CURRENT | GENERIC | VOID;
        JSShiftLeft:                              NATIVE | GENERIC;
        JSShiftRight:                             NATIVE | GENERIC;
        JSShiftRightLogical:                      NATIVE | GENERIC;
        JSStackCheck:                             NATIVE | CHAINED | STATE | THROWS | VOID;
        JSStoreContext:                           CURRENT | EFFECT | WRITES | VOID;
        JSStoreGlobal:                            CURRENT | GENERIC | VOID;
        JSStoreInArrayLiteral:                    CURRENT | CHAINED | STATE | WRITES | VOID;
        JSStoreMessage:                           NATIVE | EFFECT | WRITES | VOID;
        JSStoreModule:                            CURRENT | EFFECT | WRITES | VOID;
        JSStoreScriptContext:                     CURRENT | CHAINED | WRITES | VOID;
        JSStrictEqual:                            NATIVE | EFFECT;
        JSSubtract:                               NATIVE | GENERIC;
        JSToName:                                 NATIVE | GENERIC;
        JSToNumber:                               NATIVE | GENERIC;
        JSToNumeric:                              NATIVE | GENERIC;
        JSToObject:                               NATIVE | CHAINED | STATE | THROWS;
        JSToString:                               NATIVE | GENERIC;
    }
}

impl Operator {
    pub fn is_constant_or_parameter(self) -> bool {
        matches!(self, Self::Parameter | Self::NumberConstant | Self::HeapConstant)
    }
}
