//! How long each pass took. The clock comes from outside, because wasm has none of its own.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use crate::view::summary::{Pass, PassTime};

/// Milliseconds since some fixed moment.
pub type Clock = fn() -> f64;

#[derive(Default)]
pub struct Stopwatch {
    clock: Option<Clock>,
    /// Behind a lock so that threads can share the crate's `Source`.
    latest: Mutex<BTreeMap<Pass, f64>>,
}

impl Stopwatch {
    pub fn new(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    pub fn time<T>(&self, pass: Pass, work: impl FnOnce() -> T) -> T {
        let started = self.clock.map(|now| (now, now()));
        let result = work();
        if let Some((now, start)) = started {
            self.latest().insert(pass, now() - start);
        }
        result
    }

    pub fn times(&self) -> Vec<PassTime> {
        let latest = self.latest();
        latest.iter().map(|(&pass, &milliseconds)| PassTime { pass, milliseconds }).collect()
    }

    fn latest(&self) -> MutexGuard<'_, BTreeMap<Pass, f64>> {
        self.latest.lock().expect("nothing panics while it is locked")
    }
}

impl Clone for Stopwatch {
    fn clone(&self) -> Self {
        Self { clock: self.clock, latest: self.latest().clone().into() }
    }
}
