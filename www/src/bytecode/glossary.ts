/**
 * What each bytecode does, then after ` @ ` the names of its operands: registers bare, constants
 * and numbers in brackets. Feedback, flags and jump targets need no name.
 */

const binary = (operator: string) => `Computes \`left ${operator} acc\`. @ left`;
const withSmi = (operator: string) => `Computes \`acc ${operator} n\` for a small integer. @ [n]`;
const test = (operator: string) => `Tests \`left ${operator} acc\`. @ left`;
const jumpIf = (condition: string) => `Jumps forwards if the accumulator ${condition}.`;
const lookup = (where: string, operands: string, quiet = "") =>
  `Loads a variable that \`eval\` may have shadowed, ${where}.${quiet} @ [name]${operands}`;
const QUIET = " Under `typeof`, a missing name gives undefined.";
const IN_SLOT = "from its context slot if it has not";
const IN_CELL = "from its context slot, or the cell there, if it has not";
const IN_GLOBAL = "from the global object if it has not";
const OUTER = "context, [slot], [depth]";
const CELL = "The slot may hold a cell that tracks whether the value has changed.";

export const GLOSSARY: Record<string, string> = {
  Ldar: "Copies a register into the accumulator. @ source",
  Star: "Copies the accumulator into a register. @ destination",
  Mov: "Copies one register into another, leaving the accumulator alone. @ source, destination",
  LdaZero: "Loads the number 0.",
  LdaSmi: "Loads a small integer. @ [n]",
  LdaUndefined: "Loads `undefined`.",
  LdaNull: "Loads `null`.",
  LdaTheHole: "Loads the hole, V8's marker for a variable or element with no value yet.",
  LdaTrue: "Loads `true`.",
  LdaFalse: "Loads `false`.",
  LdaConstant: "Loads an entry of the constant pool. @ [constant]",

  PushContext: "Makes the accumulator the current context, and saves the old one. @ saved",
  PopContext: "Makes a saved context current again. @ saved",
  LdaContextSlot: `Loads a captured variable, \`depth\` contexts out from the one given. @ ${OUTER}`,
  LdaCurrentContextSlot: "Loads a captured variable from the current context. @ [slot]",
  LdaImmutableContextSlot: `Loads a captured variable that never changes once set, \`depth\` contexts out. @ ${OUTER}`,
  LdaImmutableCurrentContextSlot:
    "Loads a variable that never changes once set from the current context. @ [slot]",
  LdaScriptContextSlot: `Loads a captured variable, \`depth\` contexts out. ${CELL} @ ${OUTER}`,
  LdaCurrentScriptContextSlot: `Loads a variable from the current context. ${CELL} @ [slot]`,
  StaContextSlot: `Stores the accumulator in a captured variable, \`depth\` contexts out. @ ${OUTER}`,
  StaCurrentContextSlot: "Stores the accumulator in a slot of the current context. @ [slot]",
  StaScriptContextSlot: `Stores the accumulator in a variable, \`depth\` contexts out, and records that it changed. @ ${OUTER}`,
  StaCurrentScriptContextSlot:
    "Stores the accumulator in the current context, and records that the variable changed. @ [slot]",
  CreateBlockContext: "Makes a context for a block whose variables are captured. @ [scope]",
  CreateCatchContext: "Makes a context that holds a caught exception. @ exception, [scope]",
  CreateFunctionContext: "Makes the context for this call's captured variables. @ [scope], [slots]",
  CreateFunctionContextWithCells:
    "Makes the context for this call's captured variables, with cells that track their changes. @ [scope], [slots]",
  CreateEvalContext: "Makes the context for the variables of an `eval`. @ [scope], [slots]",
  CreateWithContext: "Makes the context of a `with` statement. @ object, [scope]",

  LdaGlobal: "Loads a global variable, and throws if there is none. @ [name]",
  LdaGlobalInsideTypeof:
    "Loads a global variable for `typeof`: a missing one gives undefined. @ [name]",
  StaGlobal: "Stores the accumulator in a global variable. @ [name]",
  LdaModuleVariable:
    "Loads a module's export (a positive cell) or import (a negative one). @ [cell], [depth]",
  StaModuleVariable: "Stores the accumulator in a module's export. @ [cell], [depth]",
  LdaLookupSlot:
    "Loads a variable by searching the scopes at run time, as `with` and `eval` require. @ [name]",
  LdaLookupSlotInsideTypeof: `Loads a variable by searching the scopes at run time.${QUIET} @ [name]`,
  LdaLookupContextSlot: lookup(IN_SLOT, ", [slot], [depth]"),
  LdaLookupContextSlotInsideTypeof: lookup(IN_SLOT, ", [slot], [depth]", QUIET),
  LdaLookupScriptContextSlot: lookup(IN_CELL, ", [slot], [depth]"),
  LdaLookupScriptContextSlotInsideTypeof: lookup(IN_CELL, ", [slot], [depth]", QUIET),
  LdaLookupGlobalSlot: lookup(IN_GLOBAL, ", [depth]"),
  LdaLookupGlobalSlotInsideTypeof: lookup(IN_GLOBAL, ", [depth]", QUIET),
  StaLookupSlot:
    "Stores the accumulator in a variable found by searching the scopes at run time. @ [name]",

  GetNamedProperty: "Loads `object.name`. @ object, [name]",
  GetNamedPropertyFromSuper:
    "Loads `super.name`. The accumulator holds the method's home object. @ receiver, [name]",
  GetKeyedProperty: "Loads `object[acc]`. @ object",
  GetEnumeratedKeyedProperty:
    "Loads `object[acc]` for the key of a `for…in`, using the loop's cache of where keys are. @ object, index, cacheType",
  SetNamedProperty: "Assigns `object.name = acc`, which may call a setter. @ object, [name]",
  DefineNamedOwnProperty:
    "Defines `name` on the object itself, as a literal or class field does. No setter runs. @ object, [name]",
  SetKeyedProperty: "Assigns `object[key] = acc`, which may call a setter. @ object, key",
  DefineKeyedOwnProperty:
    "Defines a computed or private class field with the accumulator as its value. @ object, key",
  StaInArrayLiteral: "Puts the accumulator in an array literal that is being built. @ array, index",
  DefineKeyedOwnPropertyInLiteral:
    "Defines a computed property of a literal with the accumulator as its value. @ object, key",
  SetPrototypeProperties:
    "Does a run of `F.prototype.x = …` assignments at once, for the function in the accumulator. @ [properties]",
  DeletePropertyStrict: "Does `delete object[acc]`, and throws if the property must stay. @ object",
  DeletePropertySloppy:
    "Does `delete object[acc]`, and gives false if the property must stay. @ object",

  Add: "Computes `left + acc`: a sum or a concatenation. @ left",
  Sub: binary("-"),
  Mul: binary("*"),
  Div: binary("/"),
  Mod: binary("%"),
  Exp: binary("**"),
  BitwiseOr: binary("|"),
  BitwiseXor: binary("^"),
  BitwiseAnd: binary("&"),
  ShiftLeft: binary("<<"),
  ShiftRight: binary(">>"),
  ShiftRightLogical: binary(">>>"),
  AddStringConstant:
    "Computes `left + acc` where one side is a string constant, and interns the result for use as a key. @ left",
  AddSmi: withSmi("+"),
  SubSmi: withSmi("-"),
  MulSmi: withSmi("*"),
  DivSmi: withSmi("/"),
  ModSmi: withSmi("%"),
  ExpSmi: withSmi("**"),
  BitwiseOrSmi: withSmi("|"),
  BitwiseXorSmi: withSmi("^"),
  BitwiseAndSmi: withSmi("&"),
  ShiftLeftSmi: withSmi("<<"),
  ShiftRightSmi: withSmi(">>"),
  ShiftRightLogicalSmi: withSmi(">>>"),
  Inc: "Adds one to the accumulator as a number or BigInt, as `++` does.",
  Dec: "Subtracts one from the accumulator as a number or BigInt, as `--` does.",
  Negate: "Computes `-acc`.",
  BitwiseNot: "Computes `~acc`.",

  TestEqual: test("=="),
  TestEqualStrict: test("==="),
  TestLessThan: test("<"),
  TestGreaterThan: test(">"),
  TestLessThanOrEqual: test("<="),
  TestGreaterThanOrEqual: test(">="),
  TestInstanceOf: test("instanceof"),
  TestIn: test("in"),
  TestReferenceEqual:
    "Tests whether `left` and the accumulator are the very same object or small integer. @ left",
  TestUndetectable: "Tests `acc == null`: true for null, undefined and `document.all`.",
  TestNull: "Tests `acc === null`.",
  TestUndefined: "Tests `acc === undefined`.",
  TestTypeOf: "Tests whether `typeof acc` is the type that the flag names.",
  LogicalNot: "Inverts the accumulator, which is known to be a Boolean.",
  ToBooleanLogicalNot: "Computes `!acc` for any value.",
  TypeOf: "Computes `typeof acc`.",
  ToName: "Converts the accumulator to a property key: a string or a symbol.",
  ToNumber: "Converts the accumulator to a number, as unary `+` does.",
  ToNumeric: "Converts the accumulator to a number or a BigInt.",
  ToObject: "Converts the accumulator to an object; null and undefined throw. @ destination",
  ToString: "Converts the accumulator to a string, as a template literal does.",
  ToBoolean: "Converts the accumulator to a Boolean, as `!!` does.",

  CallAnyReceiver:
    "Calls a function with a receiver that may be anything. @ callee, receiverAndArguments",
  CallProperty: "Calls a method. @ callee, receiverAndArguments",
  CallProperty0: "Calls a method with no arguments. @ callee, receiver",
  CallProperty1: "Calls a method with one argument. @ callee, receiver, argument",
  CallProperty2: "Calls a method with two arguments. @ callee, receiver, first, second",
  CallUndefinedReceiver: "Calls a plain function. @ callee, arguments",
  CallUndefinedReceiver0: "Calls a plain function with no arguments. @ callee",
  CallUndefinedReceiver1: "Calls a plain function with one argument. @ callee, argument",
  CallUndefinedReceiver2: "Calls a plain function with two arguments. @ callee, first, second",
  CallWithSpread: "Calls a function, spreading the last argument. @ callee, receiverAndArguments",
  CallRuntime: "Calls one of V8's C++ runtime functions. @ [function], arguments",
  CallRuntimeForPair:
    "Calls a C++ runtime function that has two results. @ [function], arguments, results",
  CallJSRuntime: "Calls a built-in function kept in the native context. @ [function], arguments",
  InvokeIntrinsic:
    "Does a runtime operation that the interpreter and compilers have inline code for. @ [intrinsic], arguments",
  Construct: "Does `new callee(…)`. The accumulator holds `new.target`. @ callee, arguments",
  ConstructWithSpread:
    "Does `new callee(…)`, spreading the last argument. The accumulator holds `new.target`. @ callee, arguments",
  ConstructForwardAllArgs:
    "Constructs with this call's own arguments, as a default derived constructor does. The accumulator holds `new.target`. @ callee",
  GetSuperConstructor:
    "Finds the parent class of the constructor in the accumulator. @ destination",
  FindNonDefaultConstructorOrConstruct:
    "For `super(…)`, skips parents with default constructors. It gives true and the new object, or false and the constructor to call. @ function, newTarget, results",

  CreateRegExpLiteral: "Makes a regular expression from a literal. @ [pattern]",
  CreateArrayLiteral: "Makes an array by copying a literal's constant elements. @ [boilerplate]",
  CreateArrayFromIterable: "Computes `[...acc]`.",
  CreateEmptyArrayLiteral: "Makes `[]`.",
  CreateObjectLiteral:
    "Makes an object by copying a literal's constant properties. @ [boilerplate]",
  CreateEmptyObjectLiteral: "Makes `{}`.",
  CloneObject: "Computes `{ ...source }`. @ source",
  GetTemplateObject:
    "Loads the array of strings for a tagged template, the same one each time. @ [strings]",
  CreateClosure: "Makes a function that captures the current context. @ [code]",
  CreateMappedArguments: "Makes a sloppy `arguments` object, whose elements alias the parameters.",
  CreateUnmappedArguments: "Makes an `arguments` object that is a plain copy of the arguments.",
  CreateRestParameter: "Makes the array for a `...rest` parameter.",

  Jump: "Jumps forwards.",
  JumpLoop:
    "Jumps back to a loop's header. It is the only backward jump, so V8 checks here for interrupts and for on-stack replacement. @ [depth]",
  JumpIfToBooleanTrue: jumpIf("is truthy"),
  JumpIfToBooleanFalse: jumpIf("is falsy"),
  JumpIfTrue: jumpIf("is `true`; it is known to be a Boolean"),
  JumpIfFalse: jumpIf("is `false`; it is known to be a Boolean"),
  JumpIfNull: jumpIf("is `null`"),
  JumpIfNotNull: jumpIf("is not `null`"),
  JumpIfUndefined: jumpIf("is `undefined`"),
  JumpIfNotUndefined: jumpIf("is not `undefined`"),
  JumpIfUndefinedOrNull: jumpIf("is `undefined` or `null`"),
  JumpIfJSReceiver: jumpIf("is an object or a function"),
  JumpIfForInDone: "Leaves a `for…in` once its index reaches the number of keys. @ index, length",
  SwitchOnSmiNoFeedback:
    "Jumps through a table by the small integer in the accumulator. Any other value falls through. @ [table], [size], [firstCase]",

  ForInEnumerate:
    "Collects an object's keys for `for…in`, or gives its map if that already lists them. @ object",
  ForInPrepare:
    "Sets up a `for…in`: the map to check against, the array of keys, and their number. @ state",
  ForInContinue: "Tests whether a `for…in` has keys left. @ index, length",
  ForInNext:
    "Loads a `for…in`'s next key, or undefined if it has been deleted. @ object, index, state",
  ForInStep: "Adds one to a `for…in`'s index. @ index",
  GetIterator: "Calls `object[Symbol.iterator]()`. V8 7.8 only loads the method. @ object",
  ForOfNext:
    "Advances a `for…of`'s iterator, giving the value and whether it is done. @ iterator, next, results",

  Return: "Returns the accumulator.",
  Throw: "Throws the accumulator.",
  ReThrow: "Throws the accumulator again after a `finally`, keeping its original message.",
  Abort: "Stops the process. It marks code that can never run. @ [reason]",
  SetPendingMessage:
    "Swaps the accumulator with the message of the exception in flight, so that a handler can clear or restore it.",
  ThrowReferenceErrorIfHole:
    "Throws if the accumulator is the hole: a `let`, `const` or class was used before its declaration. @ [name]",
  ThrowSuperNotCalledIfHole: "Throws if `this`, in the accumulator, is used before `super()`.",
  ThrowSuperAlreadyCalledIfNotHole:
    "Throws if `this`, in the accumulator, is already set: `super()` ran twice.",
  ThrowIfNotSuperConstructor: "Throws if the parent class is not a constructor. @ parent",

  SwitchOnGeneratorState:
    "Falls through on the first call. On a resume, jumps to where the generator was suspended. @ generator, [table], [size]",
  SuspendGenerator:
    "Saves registers in the generator, and returns the accumulator to its caller. @ generator, registers, [id]",
  ResumeGenerator:
    "Restores the saved registers and, after V8 6.2, loads the value sent in. @ generator, registers",
  RestoreGeneratorState: "Loads the id of the place where the generator was suspended. @ generator",

  StackCheck: "Checks for stack overflow and interrupts. Later releases do so without a bytecode.",
  Debugger: "Does a `debugger` statement.",
  IncBlockCounter: "Counts a run of this block, for code coverage. @ [counter]",
};
