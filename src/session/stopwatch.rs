//! How long each pass took. The clock comes from outside, because wasm has none of its own.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::view::summary::{Pass, PassTime};

/// Milliseconds since some fixed moment.
pub type Clock = fn() -> f64;

#[derive(Default)]
pub struct Stopwatch {
    clock: Option<Clock>,
    latest: RefCell<BTreeMap<Pass, f64>>,
}

impl Stopwatch {
    pub fn new(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    pub fn time<T>(&self, pass: Pass, work: impl FnOnce() -> T) -> T {
        let started = self.clock.map(|now| (now, now()));
        let result = work();
        if let Some((now, start)) = started {
            self.latest.borrow_mut().insert(pass, now() - start);
        }
        result
    }

    pub fn times(&self) -> Vec<PassTime> {
        let latest = self.latest.borrow();
        latest.iter().map(|(&pass, &milliseconds)| PassTime { pass, milliseconds }).collect()
    }
}
