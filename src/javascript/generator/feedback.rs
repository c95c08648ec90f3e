//! Lays out the feedback vector. Most operations take new slots, but those that are likely to meet
//! the same objects share theirs: two loads of one global, or of one property of one variable.

use super::*;

pub type Slot = u32;

pub struct Feedback {
    slots: Vec<SlotKind>,
    shared: FxHashMap<(SlotKind, Subject), Slot>,
    /// Closures have cells, in an array of their own.
    cell_count: u32,
}

/// What the operations that share a slot have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Global(VariableId),
    /// V8 knows the variable only by its index, so `a0.x` and `r0.x` share a slot too.
    Property {
        holder: i32,
        name: Name,
    },
    SuperProperty(Name),
    /// A comparison that the generator adds, whose feedback is of no use.
    Nothing,
}

impl Feedback {
    /// For a function of about this many expressions.
    pub fn with_capacity(size: usize) -> Self {
        let shared = FxHashMap::with_capacity_and_hasher(size / 4, FxBuildHasher);
        Self { slots: Vec::with_capacity(size), shared, cell_count: 0 }
    }

    pub fn slot(&mut self, kind: SlotKind) -> Slot {
        let first = self.slots.len();
        for _ in 0..kind.size() {
            self.slots.push(kind);
        }
        first as Slot
    }

    pub fn shared(&mut self, kind: SlotKind, subject: Subject) -> Slot {
        let next = self.slots.len() as Slot;
        let slot = *self.shared.entry((kind, subject)).or_insert(next);
        if slot == next { self.slot(kind) } else { slot }
    }

    /// For several operations of one construct, if any of them is generated.
    pub fn lazy(&mut self, slot: &mut Option<Slot>, kind: SlotKind) -> Slot {
        *slot.get_or_insert_with(|| self.slot(kind))
    }

    pub fn cell(&mut self) -> u32 {
        self.cell_count += 1;
        self.cell_count - 1
    }

    pub fn into_slots(self) -> Vec<SlotKind> {
        self.slots
    }
}

impl Generator<'_> {
    pub fn slot(&mut self, kind: SlotKind) -> Slot {
        self.feedback.slot(kind)
    }

    /// For a load or store of `object.name`.
    pub fn property_slot(&mut self, kind: SlotKind, object: ExprId, name: Name) -> Slot {
        let Some(reference) = self.tree.reference(object) else { return self.slot(kind) };
        let holder = match self.tree[reference.variable].location {
            Location::Parameter(index) | Location::Module(index) => index,
            Location::Local(index) | Location::Context(index) => index as i32,
            Location::Unallocated | Location::Lookup => -1,
        };
        self.feedback.shared(kind, Subject::Property { holder, name })
    }

    /// The last operand of an equality or an ordering. Embedded feedback starts as 0.
    pub fn compare_feedback(&mut self, subject: Option<Subject>) -> u32 {
        match subject {
            _ if self.dialect.embeds_compare_feedback => 0,
            Some(subject) => self.feedback.shared(SlotKind::Compare, subject),
            None => self.slot(SlotKind::Compare),
        }
    }
}
