//! How much memory the environments will take, told before any is made.
//!
//! The builder copies the whole frame wherever a path splits, so a function with many registers and
//! many branches needs their product.

use super::assumptions::lookup_depth;
use crate::analysis::Analysis;
use crate::bytecode::{Effect, Flow, Function, Opcode};
use crate::graph::NodeId;

/// It counts one exception edge for an instruction, and each loop once. A few instructions have
/// more, and OSR builds outer loops again.
pub(super) fn environment_bytes(function: &Function, analysis: &Analysis) -> u64 {
    use Opcode::*;
    let handlers = function.innermost_handlers();
    let splits = function.code.iter().zip(handlers).map(|(instruction, handler)| {
        let opcode = instruction.opcode();
        let checks = matches!(
            opcode,
            ThrowReferenceErrorIfHole
                | ThrowSuperNotCalledIfHole
                | ThrowSuperAlreadyCalledIfNotHole
                | ThrowIfNotSuperConstructor
        );
        u64::from(opcode.flow() == Flow::Branch || checks)
            + u64::from(handler.is_some() && opcode.effect() == Effect::Any)
            + u64::from(lookup_depth(instruction).unwrap_or(0))
            + instruction.table.len() as u64
    });
    let copies = 1 + splits.sum::<u64>() + analysis.loops.all.len() as u64;
    let slots = u64::from(function.parameter_count + function.register_count) + 1;
    copies.saturating_mul(slots * size_of::<NodeId>() as u64)
}

#[cfg(test)]
mod tests {
    use crate::analysis::Analysis;
    use crate::builder::tests::parse;
    use crate::builder::{BuildError, BuildOptions, build};

    #[test]
    fn too_many_copies_of_a_large_frame_are_refused_before_the_first_step() {
        let branches = "JumpIfNull done\n".repeat(3000);
        let function = parse(&format!("Star r99999\n{branches}done:\nReturn"));
        let options = BuildOptions::default();
        let built =
            build(&function, &Analysis::new(&function), &options, &mut |_| panic!("it began"));
        assert_eq!(built.err(), Some(BuildError::TooManyEnvironments));
    }
}
