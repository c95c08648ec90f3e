//! What the analysis says of one value: a claim, or what stopped it.

use super::{Claim, Condition};
use crate::graph::NodeId;

pub type Outcome = Result<Claim, Unknown>;

/// Every value computed from an unknown one inherits it, so `at` is the root of the trouble.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unknown {
    pub cause: Cause,
    pub at: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Of a property, an element or a global.
    Load,
    /// A load from a context or a module.
    Captured,
    Call,
    /// Any other operator that is not arithmetic on Numbers.
    Operator,
    InnerLoop,
    Suspends,
    SeveralBackEdges,
    /// The operation has no rule for its operands' classes.
    NoRule,
    PathsDiffer,
    /// No solver fits the cycle.
    Unsolved,
    /// Header phis feed one another, and not by copies alone.
    Coupled,
    /// A condition is certainly false.
    Refuted(Condition),
    TooLarge,

    // The rest stop only a trip count.
    NeverRepeats,
    NoExitTest,
    NotLinear,
    WrongDirection,
    /// The loop stores to what its test loads.
    BoundAssigned,
}

impl Cause {
    pub fn at(self, at: NodeId) -> Unknown {
        Unknown { cause: self, at }
    }
}
