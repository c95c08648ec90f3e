//! Every value that some places have held. A place is an owner, such as a frame, and an index there.

use super::Time;

/// Written in order of time, then [sealed](Self::seal), then read.
pub struct History<T> {
    /// Once sealed: by owner, then index, then time.
    writes: Vec<Write<T>>,
    /// Until then, the owner of each write.
    owners: Vec<u32>,
    /// After that, where each owner's writes end. Owners are numbered densely.
    ends: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Write<T> {
    index: u32,
    time: Time,
    value: T,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { writes: Vec::new(), owners: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy> History<T> {
    pub fn reserve(&mut self, writes: usize) {
        self.writes.reserve_exact(writes);
        self.owners.reserve_exact(writes);
    }

    #[inline(always)]
    pub fn write(&mut self, owner: u32, index: u32, time: Time, value: T) {
        self.writes.push(Write { index, time, value });
        self.owners.push(owner);
    }

    pub fn seal(&mut self) {
        self.group_by_owner();
        let mut start = 0;
        for &end in &self.ends {
            self.writes[start..end as usize].sort_by_key(|write| write.index);
            start = end as usize;
        }
    }

    /// A counting sort, done in place, since wasm never gives back the memory for a copy.
    fn group_by_owner(&mut self) {
        let mut places = std::mem::take(&mut self.owners);
        let mut next = vec![0; places.iter().max().map_or(0, |&last| last as usize + 1)];
        for &owner in &places {
            next[owner as usize] += 1;
        }
        let mut total = 0;
        for count in &mut next {
            total += std::mem::replace(count, total);
        }
        for place in &mut places {
            let next = &mut next[*place as usize];
            *place = std::mem::replace(next, *next + 1);
        }
        for at in 0..places.len() {
            while let place = places[at] as usize
                && place != at
            {
                self.writes.swap(at, place);
                places.swap(at, place);
            }
        }
        self.ends = next;
    }

    /// The last write at or before `time`.
    pub fn at(&self, owner: u32, index: u32, time: Time) -> Option<(Time, T)> {
        let writes = self.of(owner);
        let end = writes.partition_point(|write| (write.index, write.time) <= (index, time));
        writes[..end].last().filter(|it| it.index == index).map(|it| (it.time, it.value))
    }

    /// Of its lowest index.
    pub fn first_time(&self, owner: u32) -> Option<Time> {
        self.of(owner).first().map(|write| write.time)
    }

    fn of(&self, owner: u32) -> &[Write<T>] {
        let Some(&end) = self.ends.get(owner as usize) else { return &[] };
        let start = self.ends[..owner as usize].last().copied().unwrap_or(0);
        &self.writes[start as usize..end as usize]
    }
}

#[cfg(test)]
#[test]
fn a_place_holds_what_a_search_of_the_writes_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    let writes: Vec<_> =
        (0..600).map(|nth| (random.u32(..9) * 2, random.u32(..4), nth / 3, nth)).collect();
    let mut history = History::default();
    writes.iter().for_each(|&(owner, index, time, value)| history.write(owner, index, time, value));
    history.seal();
    for _ in 0..2000 {
        let (owner, index, time) = (random.u32(..20), random.u32(..5), random.u32(..210));
        let last = writes.iter().rfind(|it| (it.0, it.1) == (owner, index) && it.2 <= time);
        assert_eq!(history.at(owner, index, time), last.map(|it| (it.2, it.3)));
    }
}
