//! What each operator means, in plain words.

use super::Operator::{self, *};

/// One or two sentences. What a whole family shares, such as deoptimizing, is left to the page.
pub fn explain(operator: Operator) -> &'static str {
    match operator {
        Start => {
            "Where the function begins: the first control and the first effect. Parameters hang from it."
        }
        End => {
            "Collects every way out of the function. A node that End cannot reach through inputs is dead."
        }
        Merge => "Joins paths of control. Its phis take their inputs in the same order as it does.",
        Loop => {
            "A loop's header. Its first input enters the loop, and the other is the back edge, added once the body is built."
        }
        Branch => "Splits control on a Boolean, into an IfTrue and an IfFalse.",
        IfTrue => "The path that a Branch takes when its condition is true.",
        IfFalse => "The path that a Branch takes when its condition is false.",
        Switch => {
            "Splits control on a small integer, into an IfValue for each case and an IfDefault."
        }
        IfValue => "The path that a Switch takes for one value.",
        IfDefault => "The path that a Switch takes when no case matches.",
        IfSuccess => "The path on which an operation inside a try block did not throw.",
        IfException => {
            "The path on which an operation inside a try block threw. Its value is the exception."
        }
        LoopExit => {
            "Marks control leaving a loop, so that loop peeling can find the loop's edge later."
        }
        Return => {
            "Returns its second input. The first is a count of extra stack slots to pop, always 0 here."
        }
        Throw => "Ends a path that never returns. The call before it does the throwing.",
        Terminate => {
            "Ties a loop to End, so that the loop stays alive even if it never exits. It does not run."
        }
        Deoptimize => {
            "Leaves optimized code for the interpreter, because this bytecode has never run and so has no feedback."
        }

        Phi => {
            "Picks a value by the path that control took: its nth input if control came by the nth input of its Merge or Loop. It stands for a register that differs between those paths."
        }
        EffectPhi => {
            "Joins the effect chains of the paths that meet at its Merge or Loop, as a Phi joins values."
        }
        LoopExitValue => {
            "Its input, renamed on the way out of a loop. Loop peeling turns it into a Phi."
        }
        LoopExitEffect => {
            "The effect chain, renamed on the way out of a loop. Loop peeling turns it into an EffectPhi."
        }

        Parameter => {
            "Something that the caller passes: the receiver, an argument, new.target, the context or the closure."
        }
        OsrValue => {
            "A slot of the interpreter's frame, taken over when a running loop is replaced by optimized code."
        }
        NumberConstant => "A number known at compile time. One node serves all its uses.",
        HeapConstant => "An object known at compile time. One node serves all its uses.",

        FrameState => {
            "The interpreter's frame at one bytecode. If optimized code must deoptimize, V8 rebuilds the frame from this and carries on in the interpreter."
        }
        StateValues => {
            "A group of registers inside a frame state, shared between frame states that agree. In its mask, ^ is a live register and a dot is a dead one."
        }
        Checkpoint => {
            "Puts a frame state on the effect chain. A later check that fails resumes the interpreter from here, so nothing visible may happen between the two."
        }

        BooleanNot => "Negates a value that is already true or false.",
        ToBoolean => "Whether a value is truthy.",
        ReferenceEqual => "Whether two values are the very same object, by comparing pointers.",
        Select => "Its second input if the first is true, and otherwise its third, with no branch.",
        ObjectIsBigInt => "Whether a value is a BigInt.",
        ObjectIsConstructor => "Whether a value can be called with new.",
        ObjectIsDetectableCallable => "Whether typeof would call a value a function.",
        ObjectIsNonCallable => "Whether a value is an object that cannot be called.",
        ObjectIsNumber => "Whether a value is a number.",
        ObjectIsReceiver => "Whether a value is an object or function, and not a primitive.",
        ObjectIsString => "Whether a value is a string.",
        ObjectIsSymbol => "Whether a value is a symbol.",
        ObjectIsUndetectable => {
            "Whether a value equals null loosely: null, undefined or document.all."
        }
        TypeOf => "The string that typeof gives for a value.",
        Projection => "One result of an operation that has several.",
        CheckSmi => "Passes on a small integer, and deoptimizes on anything else.",
        CheckNumber => "Passes on a number, and deoptimizes on anything else.",
        CheckString => "Passes on a string, and deoptimizes on anything else.",
        TypeGuard => "Tells later phases a value's type from here on. It checks nothing.",
        CheckIf => "Deoptimizes unless its input is true.",
        RuntimeAbort => "Stops the process. It marks a path that correct bytecode never takes.",

        SpeculativeSmallIntegerAdd | SpeculativeSafeIntegerAdd => "Adds, expecting small integers.",
        SpeculativeSmallIntegerSubtract | SpeculativeSafeIntegerSubtract => {
            "Subtracts, expecting small integers."
        }
        SpeculativeAdditiveSafeIntegerAdd => {
            "Adds, expecting integers whose sum a double holds exactly."
        }
        SpeculativeAdditiveSafeIntegerSubtract => {
            "Subtracts, expecting integers whose difference a double holds exactly."
        }
        SpeculativeToNumber => {
            "Converts to a number, expecting a value that needs no call to convert."
        }
        SpeculativeNumberAdd => "a + b, expecting numbers.",
        SpeculativeNumberSubtract => "a - b, expecting numbers.",
        SpeculativeNumberMultiply => "a * b, expecting numbers. Negation is multiplication by -1.",
        SpeculativeNumberDivide => "a / b, expecting numbers.",
        SpeculativeNumberModulus => "a % b, expecting numbers.",
        SpeculativeNumberPow => "a ** b, expecting numbers.",
        SpeculativeNumberBitwiseOr => "a | b, expecting numbers.",
        SpeculativeNumberBitwiseXor => "a ^ b, expecting numbers. ~a is a ^ -1.",
        SpeculativeNumberBitwiseAnd => "a & b, expecting numbers.",
        SpeculativeNumberShiftLeft => "a << b, expecting numbers.",
        SpeculativeNumberShiftRight => "a >> b, expecting numbers.",
        SpeculativeNumberShiftRightLogical => "a >>> b, expecting numbers.",
        SpeculativeNumberEqual => "a == b, expecting numbers.",
        SpeculativeNumberLessThan => "a < b, expecting numbers. For > the operands are swapped.",
        SpeculativeNumberLessThanOrEqual => {
            "a <= b, expecting numbers. For >= the operands are swapped."
        }
        SpeculativeBigIntAdd => "a + b, expecting BigInts.",
        SpeculativeBigIntSubtract => "a - b, expecting BigInts.",
        SpeculativeBigIntMultiply => "a * b, expecting BigInts.",
        SpeculativeBigIntDivide => "a / b, expecting BigInts.",
        SpeculativeBigIntModulus => "a % b, expecting BigInts.",
        SpeculativeBigIntBitwiseOr => "a | b, expecting BigInts.",
        SpeculativeBigIntBitwiseXor => "a ^ b, expecting BigInts.",
        SpeculativeBigIntBitwiseAnd => "a & b, expecting BigInts.",
        SpeculativeBigIntShiftLeft => "a << b, expecting BigInts.",
        SpeculativeBigIntShiftRight => "a >> b, expecting BigInts.",
        SpeculativeBigIntNegate => "-a, expecting a BigInt.",
        SpeculativeBigIntEqual => "a == b, expecting BigInts.",
        SpeculativeBigIntLessThan => "a < b, expecting BigInts.",
        SpeculativeBigIntLessThanOrEqual => "a <= b, expecting BigInts.",

        JSAdd => "a + b for any values: it may add, join strings or call valueOf.",
        JSSubtract => "a - b for any values.",
        JSMultiply => "a * b for any values.",
        JSDivide => "a / b for any values.",
        JSModulus => "a % b for any values.",
        JSExponentiate => "a ** b for any values.",
        JSBitwiseAnd => "a & b for any values.",
        JSBitwiseOr => "a | b for any values.",
        JSBitwiseXor => "a ^ b for any values.",
        JSBitwiseNot => "~a for any value.",
        JSShiftLeft => "a << b for any values.",
        JSShiftRight => "a >> b for any values.",
        JSShiftRightLogical => "a >>> b for any values.",
        JSNegate => "-a for any value.",
        JSIncrement => "Converts to a number or BigInt and adds one, as ++ does.",
        JSDecrement => "Converts to a number or BigInt and subtracts one, as -- does.",
        JSEqual => "a == b, with its conversions.",
        JSStrictEqual => "a === b. It runs no user code and cannot throw.",
        JSLessThan => "a < b for any values.",
        JSLessThanOrEqual => "a <= b for any values.",
        JSGreaterThan => "a > b for any values.",
        JSGreaterThanOrEqual => "a >= b for any values.",
        JSInstanceOf => "a instanceof b.",
        JSHasProperty => "Whether an object has or inherits a key, as the in operator asks.",
        JSToName => "Converts a value to a property key: a string or a symbol.",
        JSToNumber => "Converts a value to a number, as unary + does.",
        JSToNumeric => "Converts a value to a number, unless it is a BigInt.",
        JSToObject => "Wraps a primitive in an object, and throws on null and undefined.",
        JSToString => "Converts a value to a string, as a template literal does.",

        JSCall => "Calls its first input, with the second as this and the rest as arguments.",
        JSCallWithSpread => "A call whose last argument is spread: f(a, ...b).",
        JSCallRuntime => "Calls one of V8's own runtime functions or intrinsics.",
        JSConstruct => {
            "Calls a constructor with new. Its inputs are the constructor, new.target and the arguments."
        }
        JSConstructWithSpread => "A use of new whose last argument is spread.",
        JSConstructForwardAllArgs => {
            "Calls a constructor with this function's own arguments, as a default derived constructor does."
        }
        JSFindNonDefaultConstructorOrConstruct => {
            "Skips the default constructors above a class. It gives the first written one, or else the finished instance, and a flag that says which."
        }
        JSGetSuperConstructor => "The constructor that super() calls: this function's prototype.",

        JSCloneObject => "Copies an object's own enumerable properties, for { ...a }.",
        JSCreateArguments => "Makes the arguments object or the array of a rest parameter.",
        JSCreateArrayFromIterable => "Collects an iterable into a new array, for [...a].",
        JSCreateClosure => "Makes a function object that captures the current context.",
        JSCreateEmptyLiteralArray => "Makes a new [].",
        JSCreateEmptyLiteralObject => "Makes a new {}.",
        JSCreateLiteralArray => "Makes an array by copying the constant part of its literal.",
        JSCreateLiteralObject => "Makes an object by copying the constant part of its literal.",
        JSCreateLiteralRegExp => "Makes a regular expression from its literal.",
        JSGetTemplateObject => "The array of strings that a tagged template passes to its tag.",

        JSCreateFunctionContext => {
            "Makes the context that holds the variables which this function's closures capture."
        }
        JSCreateBlockContext => "Makes a context for a block's captured variables.",
        JSCreateCatchContext => "Makes a context that holds a caught exception.",
        JSCreateWithContext => {
            "Makes a context that looks names up in an object, for a with statement."
        }
        JSHasContextExtension => "Whether eval could have added variables to a context.",
        JSLoadContext => {
            "Reads a captured variable from a slot of a context, or of one further out."
        }
        JSStoreContext => {
            "Writes a captured variable to a slot of a context, or of one further out."
        }
        JSLoadScriptContext => {
            "Reads a context slot whose value V8 watches, and may later treat as a constant."
        }
        JSStoreScriptContext => {
            "Writes a context slot whose value V8 watches, which may discard code that relied on it."
        }
        JSLoadGlobal => "Reads a global variable.",
        JSStoreGlobal => "Writes a global variable.",
        JSLoadModule => "Reads a variable that a module imports or exports.",
        JSStoreModule => "Writes a variable that a module exports.",

        JSLoadNamed => "Reads a property by name: a.b.",
        JSLoadNamedFromSuper => "Reads super.b.",
        JSLoadProperty => "Reads a property by key: a[b].",
        JSSetNamedProperty => "Assigns a property by name: a.b = c. It may call a setter.",
        JSSetKeyedProperty => "Assigns a property by key: a[b] = c. It may call a setter.",
        JSDefineNamedOwnProperty => {
            "Defines a named property on the object itself, ignoring setters, as a literal or a class field does."
        }
        JSDefineKeyedOwnProperty => {
            "Defines a computed or private class field on the object itself, ignoring setters."
        }
        JSDefineKeyedOwnPropertyInLiteral => {
            "Defines a property with a computed key in an object literal."
        }
        JSStoreInArrayLiteral => "Fills in an element of an array literal that is not a constant.",
        JSSetPrototypeProperties => {
            "Makes a run of assignments to one function's prototype at once."
        }
        JSDeleteProperty => "delete a[b]. The third input is 1 in strict mode.",

        JSForInEnumerate => {
            "Finds the keys that a for-in loop will visit, or a map that has them cached."
        }
        JSForInPrepare => {
            "Unpacks a for-in loop's keys into three results: the cache's type, the keys and their count."
        }
        JSForInNext => {
            "A for-in loop's next key, or undefined if that property has since been deleted."
        }
        JSForOfNext => "Advances an iterator, and gives its value and whether it is done.",
        JSGetIterator => "Calls a value's Symbol.iterator method.",

        JSGeneratorStore => {
            "Saves the live registers, the context and the place to resume in the generator, before it suspends."
        }
        JSGeneratorRestoreContinuation => {
            "Reads which yield or await the generator stopped at, and marks it as running."
        }
        JSGeneratorRestoreContext => "Reads the context that the generator saved.",
        JSGeneratorRestoreRegister => "Reads back one register that the generator saved.",
        JSGeneratorRestoreInputOrDebugPos => "Reads the value that the generator was resumed with.",

        JSLoadMessage => {
            "Reads the pending exception's message, so that a finally block can put it back."
        }
        JSStoreMessage => "Sets or clears the pending exception's message.",
        JSStackCheck => {
            "Checks for stack overflow and for interrupts, on entry and on each trip round a loop."
        }
        JSDebugger => "A debugger statement.",
    }
}
