//! What each bytecode does, in the order of the [table](super::table).
//!
//! Releases differ in their operands, so names are matched to them by kind, in order: a bare name
//! goes to a register, and one in brackets to a constant or a number. Feedback, flags and jump
//! targets need none. Code is written between backquotes.

use super::Opcode;

macro_rules! glossary {
    ($($opcode:ident($($name:tt),*) $summary:literal)*) => {
        impl Opcode {
            pub fn summary(self) -> &'static str {
                match self { $(Self::$opcode => $summary,)* }
            }

            pub fn operand_names(self) -> &'static [&'static str] {
                match self { $(Self::$opcode => &[$(stringify!($name)),*],)* }
            }
        }
    };
}

glossary! {
    Ldar(source) "Copies a register into the accumulator."
    Star(destination) "Copies the accumulator into a register."
    Mov(source, destination) "Copies one register into another, leaving the accumulator alone."
    LdaZero() "Loads the number 0."
    LdaSmi([n]) "Loads a small integer."
    LdaUndefined() "Loads `undefined`."
    LdaNull() "Loads `null`."
    LdaTheHole() "Loads the hole, V8's marker for a variable or element with no value yet."
    LdaTrue() "Loads `true`."
    LdaFalse() "Loads `false`."
    LdaConstant([constant]) "Loads an entry of the constant pool."

    PushContext(saved) "Makes the accumulator the current context, and saves the old one."
    PopContext(saved) "Makes a saved context current again."
    LdaContextSlot(context, [slot], [depth])
        "Loads a captured variable, `depth` contexts out from the one given."
    LdaCurrentContextSlot([slot]) "Loads a captured variable from the current context."
    LdaImmutableContextSlot(context, [slot], [depth])
        "Loads a captured variable that never changes once set, `depth` contexts out."
    LdaImmutableCurrentContextSlot([slot])
        "Loads a variable that never changes once set from the current context."
    LdaScriptContextSlot(context, [slot], [depth])
        "Loads a captured variable, `depth` contexts out. The slot may hold a cell that tracks \
         whether the value has changed."
    LdaCurrentScriptContextSlot([slot])
        "Loads a variable from the current context. The slot may hold a cell that tracks whether \
         the value has changed."
    StaContextSlot(context, [slot], [depth])
        "Stores the accumulator in a captured variable, `depth` contexts out."
    StaCurrentContextSlot([slot]) "Stores the accumulator in a slot of the current context."
    StaScriptContextSlot(context, [slot], [depth])
        "Stores the accumulator in a variable, `depth` contexts out, and records that it changed."
    StaCurrentScriptContextSlot([slot])
        "Stores the accumulator in the current context, and records that the variable changed."
    CreateBlockContext([scope]) "Makes a context for a block whose variables are captured."
    CreateCatchContext(exception, [scope]) "Makes a context that holds a caught exception."
    CreateFunctionContext([scope], [slots]) "Makes the context for this call's captured variables."
    CreateFunctionContextWithCells([scope], [slots])
        "Makes the context for this call's captured variables, with cells that track their \
         changes."
    CreateEvalContext([scope], [slots]) "Makes the context for the variables of an `eval`."
    CreateWithContext(object, [scope]) "Makes the context of a `with` statement."

    LdaGlobal([name]) "Loads a global variable, and throws if there is none."
    LdaGlobalInsideTypeof([name])
        "Loads a global variable for `typeof`: a missing one gives undefined."
    StaGlobal([name]) "Stores the accumulator in a global variable."
    LdaModuleVariable([cell], [depth])
        "Loads a module's export (a positive cell) or import (a negative one)."
    StaModuleVariable([cell], [depth]) "Stores the accumulator in a module's export."
    LdaLookupSlot([name])
        "Loads a variable by searching the scopes at run time, as `with` and `eval` require."
    LdaLookupSlotInsideTypeof([name])
        "Loads a variable by searching the scopes at run time. Under `typeof`, a missing name \
         gives undefined."
    LdaLookupContextSlot([name], [slot], [depth])
        "Loads a variable that `eval` may have shadowed, from its context slot if it has not."
    LdaLookupContextSlotInsideTypeof([name], [slot], [depth])
        "Loads a variable that `eval` may have shadowed, from its context slot if it has not. \
         Under `typeof`, a missing name gives undefined."
    LdaLookupScriptContextSlot([name], [slot], [depth])
        "Loads a variable that `eval` may have shadowed, from its context slot, or the cell \
         there, if it has not."
    LdaLookupScriptContextSlotInsideTypeof([name], [slot], [depth])
        "Loads a variable that `eval` may have shadowed, from its context slot, or the cell \
         there, if it has not. Under `typeof`, a missing name gives undefined."
    LdaLookupGlobalSlot([name], [depth])
        "Loads a variable that `eval` may have shadowed, from the global object if it has not."
    LdaLookupGlobalSlotInsideTypeof([name], [depth])
        "Loads a variable that `eval` may have shadowed, from the global object if it has not. \
         Under `typeof`, a missing name gives undefined."
    StaLookupSlot([name])
        "Stores the accumulator in a variable found by searching the scopes at run time."

    GetNamedProperty(object, [name]) "Loads `object.name`."
    GetNamedPropertyFromSuper(receiver, [name])
        "Loads `super.name`. The accumulator holds the method's home object."
    GetKeyedProperty(object) "Loads `object[acc]`."
    GetEnumeratedKeyedProperty(object, index, cacheType)
        "Loads `object[acc]` for the key of a `for…in`, using the loop's cache of where keys are."
    SetNamedProperty(object, [name]) "Assigns `object.name = acc`, which may call a setter."
    DefineNamedOwnProperty(object, [name])
        "Defines `name` on the object itself, as a literal or class field does. No setter runs."
    SetKeyedProperty(object, key) "Assigns `object[key] = acc`, which may call a setter."
    DefineKeyedOwnProperty(object, key)
        "Defines a computed or private class field with the accumulator as its value."
    StaInArrayLiteral(array, index) "Puts the accumulator in an array literal that is being built."
    DefineKeyedOwnPropertyInLiteral(object, key)
        "Defines a computed property of a literal with the accumulator as its value."
    GetPrivateField(context, [slot], [depth], object)
        "Loads a private field of `object`, whose name is in a context slot `depth` contexts out."
    SetPrivateField(context, [slot], [depth], object)
        "Stores the accumulator in a private field of `object`, whose name is in a context slot \
         `depth` contexts out."
    SetPrototypeProperties([properties])
        "Does a run of `F.prototype.x = …` assignments at once, for the function in the \
         accumulator."
    DeletePropertyStrict(object) "Does `delete object[acc]`, and throws if the property must stay."
    DeletePropertySloppy(object)
        "Does `delete object[acc]`, and gives false if the property must stay."

    Add(left) "Computes `left + acc`: a sum or a concatenation."
    Sub(left) "Computes `left - acc`."
    Mul(left) "Computes `left * acc`."
    Div(left) "Computes `left / acc`."
    Mod(left) "Computes `left % acc`."
    Exp(left) "Computes `left ** acc`."
    BitwiseOr(left) "Computes `left | acc`."
    BitwiseXor(left) "Computes `left ^ acc`."
    BitwiseAnd(left) "Computes `left & acc`."
    ShiftLeft(left) "Computes `left << acc`."
    ShiftRight(left) "Computes `left >> acc`."
    ShiftRightLogical(left) "Computes `left >>> acc`."
    AddStringConstant(left)
        "Computes `left + acc` where one side is a string constant, and interns the result for \
         use as a key."
    AddSmi([n]) "Computes `acc + n` for a small integer."
    SubSmi([n]) "Computes `acc - n` for a small integer."
    MulSmi([n]) "Computes `acc * n` for a small integer."
    DivSmi([n]) "Computes `acc / n` for a small integer."
    ModSmi([n]) "Computes `acc % n` for a small integer."
    ExpSmi([n]) "Computes `acc ** n` for a small integer."
    BitwiseOrSmi([n]) "Computes `acc | n` for a small integer."
    BitwiseXorSmi([n]) "Computes `acc ^ n` for a small integer."
    BitwiseAndSmi([n]) "Computes `acc & n` for a small integer."
    ShiftLeftSmi([n]) "Computes `acc << n` for a small integer."
    ShiftRightSmi([n]) "Computes `acc >> n` for a small integer."
    ShiftRightLogicalSmi([n]) "Computes `acc >>> n` for a small integer."
    Inc() "Adds one to the accumulator as a number or BigInt, as `++` does."
    Dec() "Subtracts one from the accumulator as a number or BigInt, as `--` does."
    Negate() "Computes `-acc`."
    BitwiseNot() "Computes `~acc`."

    TestEqual(left) "Tests `left == acc`."
    TestEqualStrict(left) "Tests `left === acc`."
    TestLessThan(left) "Tests `left < acc`."
    TestGreaterThan(left) "Tests `left > acc`."
    TestLessThanOrEqual(left) "Tests `left <= acc`."
    TestGreaterThanOrEqual(left) "Tests `left >= acc`."
    TestInstanceOf(left) "Tests `left instanceof acc`."
    TestIn(left) "Tests `left in acc`."
    TestReferenceEqual(left)
        "Tests whether `left` and the accumulator are the very same object or small integer."
    TestUndetectable() "Tests `acc == null`: true for null, undefined and `document.all`."
    TestNull() "Tests `acc === null`."
    TestUndefined() "Tests `acc === undefined`."
    TestTypeOf() "Tests whether `typeof acc` is the type that the flag names."
    LogicalNot() "Inverts the accumulator, which is known to be a Boolean."
    ToBooleanLogicalNot() "Computes `!acc` for any value."
    TypeOf() "Computes `typeof acc`."
    ToName() "Converts the accumulator to a property key: a string or a symbol."
    ToNumber() "Converts the accumulator to a number, as unary `+` does."
    ToNumeric() "Converts the accumulator to a number or a BigInt."
    ToObject(destination) "Converts the accumulator to an object; null and undefined throw."
    ToString() "Converts the accumulator to a string, as a template literal does."
    ToBoolean() "Converts the accumulator to a Boolean, as `!!` does."

    CallAnyReceiver(callee, receiverAndArguments)
        "Calls a function with a receiver that may be anything."
    CallProperty(callee, receiverAndArguments) "Calls a method."
    CallProperty0(callee, receiver) "Calls a method with no arguments."
    CallProperty1(callee, receiver, argument) "Calls a method with one argument."
    CallProperty2(callee, receiver, first, second) "Calls a method with two arguments."
    CallUndefinedReceiver(callee, arguments) "Calls a plain function."
    CallUndefinedReceiver0(callee) "Calls a plain function with no arguments."
    CallUndefinedReceiver1(callee, argument) "Calls a plain function with one argument."
    CallUndefinedReceiver2(callee, first, second) "Calls a plain function with two arguments."
    CallWithSpread(callee, receiverAndArguments) "Calls a function, spreading the last argument."
    CallRuntime([function], arguments) "Calls one of V8's C++ runtime functions."
    CallRuntimeForPair([function], arguments, results)
        "Calls a C++ runtime function that has two results."
    CallJSRuntime([function], arguments) "Calls a built-in function kept in the native context."
    InvokeIntrinsic([intrinsic], arguments)
        "Does a runtime operation that the interpreter and compilers have inline code for."
    Construct(callee, arguments) "Does `new callee(…)`. The accumulator holds `new.target`."
    ConstructWithSpread(callee, arguments)
        "Does `new callee(…)`, spreading the last argument. The accumulator holds `new.target`."
    ConstructForwardAllArgs(callee)
        "Constructs with this call's own arguments, as a default derived constructor does. The \
         accumulator holds `new.target`."
    GetSuperConstructor(destination) "Finds the parent class of the constructor in the accumulator."
    FindNonDefaultConstructorOrConstruct(function, newTarget, results)
        "For `super(…)`, skips parents with default constructors. It gives true and the new \
         object, or false and the constructor to call."

    CreateRegExpLiteral([pattern]) "Makes a regular expression from a literal."
    CreateArrayLiteral([boilerplate]) "Makes an array by copying a literal's constant elements."
    CreateArrayFromIterable() "Computes `[...acc]`."
    CreateEmptyArrayLiteral() "Makes `[]`."
    CreateObjectLiteral([boilerplate]) "Makes an object by copying a literal's constant properties."
    CreateEmptyObjectLiteral() "Makes `{}`."
    CloneObject(source) "Computes `{ ...source }`."
    GetTemplateObject([strings])
        "Loads the array of strings for a tagged template, the same one each time."
    CreateClosure([code]) "Makes a function that captures the current context."
    CreateMappedArguments()
        "Makes a sloppy `arguments` object, whose elements alias the parameters."
    CreateUnmappedArguments() "Makes an `arguments` object that is a plain copy of the arguments."
    CreateRestParameter() "Makes the array for a `...rest` parameter."

    Jump() "Jumps forwards."
    JumpLoop([depth])
        "Jumps back to a loop's header. It is the only backward jump, so V8 checks here for \
         interrupts and for on-stack replacement."
    JumpIfToBooleanTrue() "Jumps forwards if the accumulator is truthy."
    JumpIfToBooleanFalse() "Jumps forwards if the accumulator is falsy."
    JumpIfTrue() "Jumps forwards if the accumulator is `true`; it is known to be a Boolean."
    JumpIfFalse() "Jumps forwards if the accumulator is `false`; it is known to be a Boolean."
    JumpIfNull() "Jumps forwards if the accumulator is `null`."
    JumpIfNotNull() "Jumps forwards if the accumulator is not `null`."
    JumpIfUndefined() "Jumps forwards if the accumulator is `undefined`."
    JumpIfNotUndefined() "Jumps forwards if the accumulator is not `undefined`."
    JumpIfUndefinedOrNull() "Jumps forwards if the accumulator is `undefined` or `null`."
    JumpIfJSReceiver() "Jumps forwards if the accumulator is an object or a function."
    JumpIfForInDone(index, length) "Leaves a `for…in` once its index reaches the number of keys."
    SwitchOnSmiNoFeedback([table], [size], [firstCase])
        "Jumps through a table by the small integer in the accumulator. Any other value falls \
         through."

    ForInEnumerate(object)
        "Collects an object's keys for `for…in`, or gives its map if that already lists them."
    ForInPrepare(state)
        "Sets up a `for…in`: the map to check against, the array of keys, and their number."
    ForInContinue(index, length) "Tests whether a `for…in` has keys left."
    ForInNext(object, index, state)
        "Loads a `for…in`'s next key, or undefined if it has been deleted."
    ForInStep(index) "Adds one to a `for…in`'s index."
    GetIterator(object) "Calls `object[Symbol.iterator]()`. V8 7.8 only loads the method."
    ForOfNext(iterator, next, results)
        "Advances a `for…of`'s iterator, giving the value and whether it is done."
    ArrayDestructure(values)
        "Iterates the accumulator, and puts its first values in registers, as `[a, b] = acc` \
         does."

    Return() "Returns the accumulator."
    Throw() "Throws the accumulator."
    ReThrow() "Throws the accumulator again after a `finally`, keeping its original message."
    Abort([reason]) "Stops the process. It marks code that can never run."
    SetPendingMessage()
        "Swaps the accumulator with the message of the exception in flight, so that a handler can \
         clear or restore it."
    ThrowReferenceErrorIfHole([name])
        "Throws if the accumulator is the hole: a `let`, `const` or class was used before its \
         declaration."
    ThrowSuperNotCalledIfHole() "Throws if `this`, in the accumulator, is used before `super()`."
    ThrowSuperAlreadyCalledIfNotHole()
        "Throws if `this`, in the accumulator, is already set: `super()` ran twice."
    ThrowIfNotSuperConstructor(parent) "Throws if the parent class is not a constructor."

    SwitchOnGeneratorState(generator, [table], [size])
        "Falls through on the first call. On a resume, jumps to where the generator was \
         suspended."
    SuspendGenerator(generator, registers, [id])
        "Saves registers in the generator, and returns the accumulator to its caller."
    ResumeGenerator(generator, registers)
        "Restores the saved registers and, after V8 6.2, loads the value sent in."

    Debugger() "Does a `debugger` statement."
    RestoreGeneratorState(generator) "Loads the id of the place where the generator was suspended."
    StackCheck()
        "Checks for stack overflow and interrupts. Later releases do so without a bytecode."
    IncBlockCounter([counter]) "Counts a run of this block, for code coverage."
}
