//! What both machines run against. Values are hashes, so two runs agree only if they do the same
//! things to the same values in the same order.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

pub type Value = u64;

pub fn value(description: impl Hash) -> Value {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(description)).u64(..)
}

pub fn boolean(truth: bool) -> Value {
    value(if truth { "<true>" } else { "<false>" })
}

pub fn number(amount: f64) -> Value {
    value(amount.to_bits())
}

pub fn is_truthy(of: Value) -> bool {
    of == boolean(true) || (of != boolean(false) && value(of).is_multiple_of(2))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub operation: String,
    pub arguments: Vec<Value>,
    /// The locals that a deoptimization here would get back; none where one is dead.
    pub frame: Vec<Option<Value>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Returned(Value),
    Threw(Value),
    OutOfTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub effects: Vec<Effect>,
    seed: u64,
}

impl World {
    const MOST_EFFECTS: usize = 150;

    pub fn new(seed: u64) -> Self {
        Self { effects: Vec::new(), seed }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.effects.len() > Self::MOST_EFFECTS
    }

    /// Counts the effects so far.
    pub fn clock(&self) -> Value {
        self.effects.len() as Value
    }

    /// The result, or an exception.
    pub fn perform(&mut self, effect: Effect) -> Result<Value, Value> {
        let result = value((self.seed, self.clock(), &effect.operation, &effect.arguments));
        let outcome = match effect.operation.as_str() {
            "%Throw" => Err(effect.arguments[0]),
            _ if result.is_multiple_of(40) => Err(result),
            "JSLessThan" => Ok(boolean(is_truthy(result))),
            _ => Ok(result),
        };
        self.effects.push(effect);
        outcome
    }
}
