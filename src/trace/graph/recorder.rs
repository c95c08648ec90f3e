//! Turns the builder's events into a [`History`].

use super::{History, StepRecord};
use crate::builder::{Environment, Event};
use crate::bytecode::Hint;
use crate::graph::NodeId;

/// Keeps a small function from taking a snapshot at every step.
const MIN_CHANGES_BETWEEN_SNAPSHOTS: usize = 256;

pub(super) struct Recorder {
    pub(super) history: History,
    slots: Vec<NodeId>,
    lowered: Option<Hint>,
}

impl Recorder {
    pub(super) fn new(instructions: usize) -> Self {
        let history = History {
            steps: Vec::with_capacity(instructions + instructions / 4),
            changes: Vec::with_capacity(instructions * 3),
            binds: Vec::with_capacity(instructions * 2),
            ..History::default()
        };
        Self { history, slots: Vec::new(), lowered: None }
    }

    pub(super) fn record(&mut self, event: Event) {
        match event {
            Event::Bind { register, node } => self.history.binds.push((register, node)),
            Event::Joined(merge) => self.history.joins.push(merge),
            Event::Lowered(hint) => self.lowered = Some(hint),
            Event::Settled { step, environment, node_count } => {
                if environment.is_reachable() {
                    self.catch_up(environment);
                }
                self.history.steps.push(StepRecord {
                    step,
                    nodes: node_count as u32,
                    changes: self.history.changes.len() as u32,
                    binds: self.history.binds.len() as u32,
                    joins: self.history.joins.len() as u32,
                    lowered: self.lowered.take(),
                    path_ended: !environment.is_reachable(),
                });
            }
            Event::Visit(_) | Event::Read { .. } | Event::LoopEntered { .. } => {}
        }
    }

    fn catch_up(&mut self, environment: &Environment) {
        let chains = [environment.context, environment.effect, environment.control];
        let Some(&(applied, _)) = self.history.snapshots.last() else {
            self.slots = [environment.values, &chains[..]].concat();
            return self.history.snapshots.push((0, self.slots.clone()));
        };
        self.compare(0, environment.values);
        self.compare(environment.values.len(), &chains);
        let changes = self.history.changes.len();
        if changes - applied >= self.slots.len().max(MIN_CHANGES_BETWEEN_SNAPSHOTS) {
            self.history.snapshots.push((changes, self.slots.clone()));
        }
    }

    fn compare(&mut self, first_slot: usize, nodes: &[NodeId]) {
        for (slot, (known, &node)) in
            (first_slot as u32..).zip(self.slots[first_slot..].iter_mut().zip(nodes))
        {
            if *known != node {
                *known = node;
                self.history.changes.push((slot, node));
            }
        }
    }
}
