//! Every value that some places have held, in one sorted vector.

use super::Time;

/// Written in order of time, then [sealed](Self::seal), then read.
pub struct History<T>(Vec<(u64, Time, T)>);

/// Names a place by its owner, and its index there.
pub fn key(owner: u32, index: u32) -> u64 {
    u64::from(owner) << 32 | u64::from(index)
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> History<T> {
    pub fn reserve(&mut self, writes: usize) {
        self.0.reserve_exact(writes);
    }

    pub fn write(&mut self, key: u64, time: Time, value: T) {
        self.0.push((key, time, value));
    }

    pub fn seal(&mut self) {
        self.0.shrink_to_fit();
        self.0.sort_by_key(|&(key, ..)| key);
    }

    /// The last write at or before `time`.
    pub fn at(&self, key: u64, time: Time) -> Option<(Time, T)> {
        let end = self.0.partition_point(|&(other, when, _)| (other, when) <= (key, time));
        self.0[..end].last().filter(|found| found.0 == key).map(|&(_, when, value)| (when, value))
    }

    pub fn first_time(&self, key: u64) -> Option<Time> {
        let start = self.0.partition_point(|&(other, ..)| other < key);
        self.0.get(start).filter(|found| found.0 == key).map(|&(_, when, _)| when)
    }
}
