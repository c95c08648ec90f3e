//! What the register optimizer and its clients tell an observer.

use super::sets::Change;
use crate::bytecode::{InstructionId, Register};

/// Counts the instructions written, including those that are removed again. The rest, in order,
/// are the output.
pub type Emission = InstructionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `r0` up to `locals` are observable.
    Start {
        locals: u32,
    },
    /// Everything up to the next visit is due to this input instruction.
    Visit(InstructionId),
    Changed(Change),
    /// A transfer within one set, which changes nothing.
    AlreadyEqual {
        from: Register,
        to: Register,
    },
    Flush(Barrier),
    /// An operand is replaced by a materialized member of its set.
    Substituted {
        operand: Register,
        by: Register,
    },
    Shortcut(Shortcut),
    /// The generator is taken to have made an `Ldar` here that the listing does not show.
    LostLoad(Register),
    /// The next emission materializes `to`.
    EmittedTransfer {
        from: Register,
        to: Register,
        cause: Cause,
    },
    /// The next emission is the visited instruction.
    EmittedInstruction,
    Removed(Emission, Removal),
    /// `best` mode made an emission use another register, so that a transfer could go.
    Renamed {
        emission: Emission,
        from: Register,
        to: Register,
    },
}

/// What forced a transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The destination is observable.
    Observable,
    /// The instruction reads the register, and no other can stand in.
    Read,
    /// The register is part of a list, which has to be consecutive.
    List,
    /// This register, the set's only materialized member, is about to be overwritten.
    LastCopy(Register),
    /// The instruction may throw to a handler that reads the register.
    Handler,
    Flush(Barrier),
    /// Nothing else is left between two loop headers, and each loop needs its own.
    SharedHeader,
}

/// A place where the sets cannot be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Jump,
    Label,
    TryStart,
    /// The instruction reads or writes the frame as a whole.
    WholeFrame,
    /// The previous instruction does not fall through, so nothing is emitted.
    Unreachable,
}

/// Something that V8's generator does differently because of what the optimizer knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// The accumulator already holds this immutable context slot.
    SlotReload,
    /// The hole check of a skipped reload.
    HoleCheck,
    /// A transfer that only prepared a [`Shortcut::ReferenceEqual`].
    ComparedInPlace(Register),
    /// This local holds an internalized string, so its address can be compared.
    ReferenceEqual(Register),
    /// The accumulator holds a for-in loop's key.
    EnumeratedKey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    /// The writer's peephole: the next instruction overwrites the accumulator.
    Overwritten,
    /// `best`: no path reads the result.
    Dead,
    /// `best`: only instructions that are removed too read the result.
    ReadersRemoved,
    /// `best`: its readers now read another register, which has the same value.
    Bypassed,
    /// `best`: this register still holds the value that it would load or store.
    Reused(Register),
    /// `best`: the destination has the value already, on every path.
    Redundant,
    /// `best`: the source is kept in the destination all along.
    Shared,
}
