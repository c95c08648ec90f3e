//! What each common phase is for.

/// `V8.TFTyper` is `Typer`.
pub fn short_name(name: &str) -> &str {
    name.strip_prefix("V8.TF").filter(|rest| !rest.is_empty()).unwrap_or(name)
}

/// None for a phase that Borescope does not know.
pub fn purpose(name: &str) -> Option<&'static str> {
    let name = short_name(name);
    Some(match name.strip_prefix("Turboshaft").unwrap_or(name) {
        "BytecodeGraphBuilder" => "Builds a sea of nodes from the bytecode and its feedback.",
        "Inlining" => {
            "Inlines calls, and uses feedback to turn property accesses into map checks and plain loads and stores."
        }
        "EarlyGraphTrimming" => "Cuts off the nodes that End no longer reaches.",
        "Typer" => {
            "Gives each value a type, such as a range of integers, from the types of its inputs."
        }
        "TypedLowering" => {
            "Replaces JavaScript operators by simpler ones where the types allow, and folds constants."
        }
        "LoopPeeling" => {
            "Copies the first iteration out of innermost loops, so that checks made there need not be made again."
        }
        "LoopExitElimination" => "Removes the loop exit markers, which only peeling needs.",
        "LoadElimination" => {
            "Removes loads and checks whose result is already known on the effect chain."
        }
        "EscapeAnalysis" => {
            "Removes the allocation of objects that never escape, and keeps their fields as plain values."
        }
        "SimplifiedLowering" => {
            "Chooses a machine representation for each value, inserts the conversions between them, and turns speculation into checks."
        }
        "GenericLowering" => {
            "Turns the JavaScript operators that remain into calls of builtins or of the runtime."
        }
        "EarlyOptimization" => "Simplifies machine arithmetic, and merges equal nodes.",
        "effect linearization schedule" => {
            "Puts the nodes in basic blocks, so that checks can be expanded in order."
        }
        "EffectLinearization" => {
            "Expands checks and conversions into machine operations and branches, on one effect chain."
        }
        "StoreStoreElimination" | "StoreStoreElim" => {
            "Removes a store that another overwrites before anything can read it."
        }
        "ControlFlowOptimization" => "Turns chains of integer comparisons into switches.",
        "LateOptimization" => {
            "Removes branches whose outcome is known, simplifies arithmetic, and merges equal nodes again."
        }
        "MemoryOptimization" => {
            "Expands allocations and field accesses, folds neighbouring allocations into one, and drops write barriers that are not needed."
        }
        "MachineOperatorOptimization" => {
            "Simplifies the machine arithmetic that the last lowering left."
        }
        "DecompressionOptimization" | "DecompressionOpt" => {
            "Leaves pointers compressed where only their low half is used. Without pointer compression, as in Node, it does nothing."
        }
        "BranchConditionDuplication" => {
            "Copies a cheap condition to each branch that tests it, so that the two can become one instruction."
        }
        "schedule" => "Puts each node in a basic block and in order, outside loops where it can.",
        "BuildGraph" => {
            "Translates the scheduled graph to Turboshaft, where operations stand in order inside basic blocks."
        }
        "MaglevGraphBuilding" | "TurbolevGraphBuilding" => {
            "Builds Maglev's graph from the bytecode, and translates it to Turboshaft. The trace shows only the result."
        }
        "MachineLowering" => {
            "Expands checks, conversions and other high-level operations into loads, arithmetic and branches."
        }
        "LoopUnrolling" => {
            "Repeats the bodies of small innermost loops, so that they jump back less often."
        }
        "Optimize" => {
            "Expands and folds allocations, simplifies machine arithmetic, and merges equal operations."
        }
        "CodeEliminationAndSimplification" => {
            "Removes unused operations, expands stack checks, and puts loads and stores in the form that the processor needs."
        }
        "SpecialRPOScheduling" => "Orders the blocks so that those of each loop are together.",
        "before instruction selection" => {
            "The final graph, with its blocks in the order that the code will have."
        }
        "SelectInstructions" => "Records the instructions that were selected for each node.",
        "after instruction selection" => {
            "The processor's instructions, chosen for the graph's operations, on unlimited virtual registers."
        }
        "before register allocation" => {
            "The instructions, with the moves that fixed registers and phis call for."
        }
        "after register allocation" => {
            "The instructions with real registers and stack slots, and the moves between them."
        }
        "code generation" => "Records where each instruction landed in the machine code.",
        "disassembly" => {
            "The machine code, and the tables that deoptimization and the garbage collector read."
        }
        _ => return None,
    })
}

/// What an operator of a later phase does. The builder's own are in its glossary.
pub fn meaning(opcode: &str) -> Option<&'static str> {
    Some(match opcode {
        "CheckMaps" => {
            "Deoptimizes unless the object has one of the expected maps, that is, shapes."
        }
        "CheckBounds" | "CheckedUint32Bounds" | "CheckedUint64Bounds" => {
            "Checks that an index is below a length, and gives the index."
        }
        "CheckHeapObject" | "CheckedTaggedToTaggedPointer" => {
            "Deoptimizes if the value is a small integer."
        }
        "CheckSmi" | "CheckedTaggedToTaggedSigned" => {
            "Deoptimizes unless the value is a small integer."
        }
        "CheckedTaggedSignedToInt32" => {
            "Untags a small integer, and deoptimizes on any other value."
        }
        "CheckedInt32Add" => "Adds two 32-bit integers, and deoptimizes on overflow.",
        "CheckedInt32Sub" => "Subtracts two 32-bit integers, and deoptimizes on overflow.",
        "CheckedInt32Mul" => {
            "Multiplies two 32-bit integers, and deoptimizes on overflow, or on a −0 that matters."
        }
        "WordBinopDeoptOnOverflow" => {
            "Integer arithmetic that deoptimizes if the result does not fit."
        }
        "OverflowCheckedBinop" | "Int32AddWithOverflow" | "Int32SubWithOverflow" => {
            "Integer arithmetic with two results: the value, and whether it overflowed."
        }
        "ChangeTaggedSignedToInt32" => "Untags a value that is known to be a small integer.",
        "ChangeInt32ToTagged" | "ChangeInt31ToTaggedSigned" => {
            "Makes a JavaScript number of a machine integer."
        }
        "ChangeFloat64ToTagged" => {
            "Makes a JavaScript number of a machine float, which may allocate."
        }
        "LoadField" => "Reads a field at a fixed offset in an object.",
        "StoreField" => "Writes a field at a fixed offset in an object.",
        "LoadElement" => "Reads an element of a backing store, with no bounds check.",
        "StoreElement" => "Writes an element of a backing store, with no bounds check.",
        "Load" => "Reads memory.",
        "Store" => "Writes memory.",
        "Allocate" | "AllocateRaw" => "Allocates an object on the heap.",
        "TypeGuard" => "Narrows the type of a value from here on. It makes no code.",
        "DeoptimizeIf" => {
            "Deoptimizes if its condition holds or, if marked negated, if it does not."
        }
        "DeoptimizeUnless" => "Deoptimizes unless its condition holds.",
        "TypedStateValues" => {
            "A group of a frame state's values, each with its machine representation."
        }
        "ObjectState" | "TypedObjectState" => {
            "An object whose allocation was removed, and which a deoptimization must build."
        }
        "Call" => "Calls a builtin, the runtime or a JavaScript function.",
        "DidntThrow" => "The result of the call before it, on the path where it did not throw.",
        "Goto" => "Jumps to another block.",
        "Dead" | "DeadValue" | "Unreachable" => "Stands for code that can never run.",
        _ => return None,
    })
}
