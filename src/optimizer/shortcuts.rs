//! Three things that V8's *generator* does differently when the optimizer is on, because it asks
//! the optimizer what a register holds:
//!
//! - It does not reload an immutable context slot that the accumulator still holds (from 11.3).
//! - It compares a local that holds an internalized string with a string literal by address (from
//!   12.4). `TestReferenceEqual` has no feedback slot, so the later slots move down.
//! - It loads a property by a for-in loop's key with `GetEnumeratedKeyedProperty` (from 13.6).
//!
//! V8 decides on the syntax tree. Here each is recognised by the bytecode that the same syntax
//! gives without the optimizer, and taken only where it is right whatever produced that bytecode.

use rustc_hash::FxHashMap;

use super::allocation::Plan;
use super::boundaries::Boundaries;
use super::frame::{
    Slot, immutable_slot, loads_internalized_string, resumes_in_place, stores_context_slot,
};
use super::transfer;
use crate::bytecode::{
    Dialect, Effect, Function, Instruction, InstructionId, Opcode, Operand, OperandKind, Register,
    SourcePosition,
};
use crate::emit::{Event, Frame, Optimizer, Shortcut, switches_context};

pub struct Shortcuts<'a> {
    function: &'a Function,
    plan: &'a Plan,
    boundaries: &'a Boundaries,
    dialect: Dialect,
    frame: Frame,
    /// For each register.
    contents: Vec<Content>,
    written_at: Vec<InstructionId>,
    /// For each slot number, in whichever context.
    stored_at: FxHashMap<i32, InstructionId>,
    flushed_at: InstructionId,
    /// The for-in loops around the current instruction, outermost first.
    loops: Vec<ForIn>,
    /// Shortcuts that are decided but whose instructions are still to come, last first.
    decided: Vec<Option<Shortcut>>,
    /// The position of a skipped instruction, which the generator would have had pending.
    carried: Option<SourcePosition>,
    unused_slots: Vec<i32>,
}

#[derive(Clone, Copy)]
enum Content {
    Unknown,
    Slot {
        slot: Slot,
        since: InstructionId,
        checked: bool,
    },
    InternalizedString {
        since: InstructionId,
    },
    /// Only a guess, which is all that the bytecode needs: it checks the key when it runs.
    KeyOf(Register),
}

struct ForIn {
    variable: Register,
    index: Register,
    cache_type: Register,
    /// The `ForInStep`.
    end: InstructionId,
}

impl<'a> Shortcuts<'a> {
    pub fn new(function: &'a Function, plan: &'a Plan, boundaries: &'a Boundaries) -> Self {
        let frame = Frame::of(function);
        Self {
            function,
            plan,
            boundaries,
            dialect: function.version.dialect(),
            frame,
            contents: vec![Content::Unknown; frame.size()],
            written_at: vec![InstructionId::new(0); frame.size()],
            stored_at: FxHashMap::default(),
            flushed_at: InstructionId::new(0),
            loops: Vec::new(),
            decided: Vec::new(),
            carried: None,
            unused_slots: Vec::new(),
        }
    }

    /// The instruction that the generator would hand over in place of this one, if any.
    pub fn rewrite(&mut self, id: InstructionId, optimizer: &mut Optimizer) -> Option<Instruction> {
        if let Some(&lost) = self.plan.lost_loads.get(&id) {
            optimizer.writer.report(Event::LostLoad(lost));
            optimizer.transfer(lost, Register::ACCUMULATOR);
            self.write(Register::ACCUMULATOR, Content::Unknown, id);
        }
        if self.decided.is_empty() {
            self.decided = self.skip_reload(id).or_else(|| self.compare(id)).unwrap_or_default();
            self.decided.reverse();
        }
        while self.loops.pop_if(|innermost| innermost.end <= id).is_some() {}
        let mut instruction = self.function.code[id].clone();
        let mut shortcut = self.decided.pop().flatten();

        match shortcut {
            Some(Shortcut::ReferenceEqual(local)) => {
                self.unused_slots.extend(instruction.number(OperandKind::Slot, 0));
                self.replace(&mut instruction, Opcode::TestReferenceEqual);
                instruction.operands = [Operand::Register(local)].into_iter().collect();
                instruction.position = None;
            }
            Some(skip) => {
                self.carried = stronger(self.carried, instruction.position);
                optimizer.writer.report(Event::Shortcut(skip));
                return None;
            }
            None => {
                if let Some(state) = self.enumerating(id) {
                    shortcut = Some(Shortcut::EnumeratedKey);
                    self.replace(&mut instruction, Opcode::GetEnumeratedKeyedProperty);
                    instruction.operands.insert_many(1, state.map(Operand::Register));
                }
            }
        }
        if let Some(shortcut) = shortcut {
            optimizer.writer.report(Event::Shortcut(shortcut));
        }
        // An expression's position waits for an instruction that can throw.
        let effect = instruction.opcode().effect();
        let due = self.carried.take_if(|carried| carried.is_statement || effect == Effect::Any);
        instruction.position = stronger(due, instruction.position);
        Some(instruction)
    }

    /// Notes what the instruction, which was not skipped, leaves in its outputs.
    pub fn learn(&mut self, id: InstructionId, optimizer: &mut Optimizer) {
        let instruction = &self.function.code[id];
        let opcode = instruction.opcode();
        if let Some((from, to)) = transfer(instruction) {
            self.write(to, self.content(from), id);
            return self.enter_for_in(id, to, optimizer);
        }
        let clobbered = instruction.form.accumulator.clobbers().then_some(Register::ACCUMULATOR);
        let context = switches_context(opcode).then_some(Register::CONTEXT);
        for register in instruction.writes().chain(clobbered).chain(context) {
            self.write(register, Content::Unknown, id);
        }

        let accumulator = self.frame.index(Register::ACCUMULATOR);
        if let Some(slot) = self.remembered_slot(instruction) {
            self.contents[accumulator] = Content::Slot { slot, since: id, checked: false };
            optimizer.enqueue(Register::ACCUMULATOR);
        } else if opcode == Opcode::TypeOf || loads_internalized_string(self.function, instruction)
        {
            self.contents[accumulator] = Content::InternalizedString { since: id };
        } else if stores_context_slot(opcode) {
            self.stored_at.extend(instruction.number(OperandKind::Index, 0).map(|slot| (slot, id)));
        } else if let Content::Slot { checked, .. } = &mut self.contents[accumulator] {
            *checked |= is_hole_check(opcode);
        }
    }

    /// A flush: all but guesses are forgotten.
    pub fn forget(&mut self, id: InstructionId) {
        self.flushed_at = id;
    }

    /// Closes the gaps that comparisons by address left in the feedback vector.
    pub fn renumber_slots(mut self, output: &mut Function) {
        if self.unused_slots.is_empty() {
            return;
        }
        let mut used: Vec<i32> = feedback_slots(output).map(|slot| *slot).collect();
        used.sort_unstable();
        let gaps = &mut self.unused_slots;
        gaps.retain(|slot| used.binary_search(slot).is_err());
        gaps.sort_unstable();
        gaps.dedup();
        let moved = |slot: i32| slot - gaps.partition_point(|&gap| gap < slot) as i32;
        feedback_slots(output).for_each(|slot| *slot = moved(*slot));
        output.feedback = output.feedback.take().map(|feedback| {
            let kept =
                feedback.into_iter().filter(|&(at, _)| gaps.binary_search(&(at as i32)).is_err());
            kept.map(|(slot, hint)| (moved(slot as i32) as u32, hint)).collect()
        });
    }

    fn skip_reload(&self, id: InstructionId) -> Option<Vec<Option<Shortcut>>> {
        let wanted = self.remembered_slot(&self.function.code[id])?;
        let Content::Slot { slot, since, checked } = self.content(Register::ACCUMULATOR) else {
            return None;
        };
        // An immutable slot is still written once, and a register may come to hold another context.
        let stored_at = self.stored_at.get(&slot.index).copied().unwrap_or(self.flushed_at);
        let changed_at = self.written_at[self.frame.index(slot.context)].max(stored_at);
        if slot != wanted || since < changed_at.max(self.flushed_at) {
            return None;
        }
        let check = self.straight(id, 2).is_some_and(|code| is_hole_check(code[1].opcode()));
        let check = (check && checked).then_some(Shortcut::HoleCheck);
        Some([Shortcut::SlotReload].into_iter().chain(check).map(Some).collect())
    }

    /// `local == "literal"` or `"literal" == local`.
    fn compare(&self, id: InstructionId) -> Option<Vec<Option<Shortcut>>> {
        let [left, store, right, test] = self.straight(id, 4)? else { return None };
        let is_equality = matches!(test.opcode(), Opcode::TestEqual | Opcode::TestEqualStrict);
        if !is_equality || !self.dialect.compares_typeof_by_reference {
            return None;
        }
        let temporary = test.register(0);
        let literal_first = loads_internalized_string(self.function, left);
        let (variable, literal) = if literal_first { (right, left) } else { (left, right) };
        let (local, Register::ACCUMULATOR) = transfer(variable)? else { return None };
        let Content::InternalizedString { since } = self.content(local) else { return None };
        let matches = since >= self.flushed_at
            && self.plan.is_local(local)
            && loads_internalized_string(self.function, literal)
            && transfer(store) == Some((Register::ACCUMULATOR, temporary))
            && self.plan.frees_before(id + 4, temporary)
            // A switch compares its cases in the same way, but gives them no position.
            && test.position.is_some();
        let skip = Some(Shortcut::ComparedInPlace(local));
        let (left, right) = if literal_first { (None, skip) } else { (skip, None) };
        matches.then(|| vec![left, skip, right, Some(Shortcut::ReferenceEqual(local))])
    }

    /// The index and cache type of the loop whose key this keyed load seems to use.
    fn enumerating(&self, id: InstructionId) -> Option<[Register; 2]> {
        let code = &self.function.code;
        let Content::KeyOf(variable) = self.content(Register::ACCUMULATOR) else { return None };
        // `o[k]++`, which keeps its key in a temporary first, does not ask.
        let keeps_key =
            matches!(transfer(&code[id - 1]), Some((_, to)) if self.plan.is_temporary(to));
        if code[id].opcode() != Opcode::GetKeyedProperty || keeps_key {
            return None;
        }
        let found = self.loops.iter().rev().find(|found| found.variable == variable)?;
        Some([found.index, found.cache_type])
    }

    /// Recognises the store to the variable in `JumpIfForInDone; ForInNext; JumpIfUndefined; Star`.
    fn enter_for_in(&mut self, id: InstructionId, variable: Register, optimizer: &mut Optimizer) {
        if !self.dialect.enumerated_keyed_load || id.index() < 3 || !self.plan.is_local(variable) {
            return;
        }
        let code = &self.function.code;
        let header = id - 3;
        let Some([done, next, skip, _]) = self.straight(header, 4) else { return };
        let shape = [Opcode::JumpIfForInDone, Opcode::ForInNext, Opcode::JumpIfUndefined];
        if [done, next, skip].map(Instruction::opcode) != shape {
            return;
        }
        let (Some(exit), Some(end), Some(cache)) = (done.target(), skip.target(), next.list())
        else {
            return;
        };
        let (index, cache_type) = (next.register(1), cache.first);
        // The body must be entered only through `ForInNext`, and leave the loop's state alone.
        let closes = code.get(end + 1).is_some_and(|jump| jump.target() == Some(header));
        let disturbs = |at: InstructionId| {
            !resumes_in_place(self.function, at)
                && code[at].writes().any(|written| written == index || written == cache_type)
        };
        if !closes || exit <= end || (id.index()..end.index()).map(InstructionId::new).any(disturbs)
        {
            return;
        }
        self.loops.push(ForIn { variable, index, cache_type, end });
        for register in optimizer.sets.ring(variable).collect::<Vec<_>>() {
            self.contents[self.frame.index(register)] = Content::KeyOf(variable);
            optimizer.enqueue(register);
        }
    }

    /// `count` instructions from `id`, if nothing jumps or changes handler among them.
    fn straight(&self, id: InstructionId, count: usize) -> Option<&'a [Instruction]> {
        let code = self.function.code.raw.get(id.index()..id.index() + count)?;
        self.boundaries[id + 1..id + count].iter().all(Option::is_none).then_some(code)
    }

    fn remembered_slot(&self, instruction: &Instruction) -> Option<Slot> {
        immutable_slot(instruction).filter(|_| self.dialect.remembers_context_slot)
    }

    fn replace(&self, instruction: &mut Instruction, opcode: Opcode) {
        let form = opcode.form(self.function.version);
        instruction.form = form.expect("a dialect takes only shortcuts that it can spell");
    }

    fn content(&self, register: Register) -> Content {
        self.contents[self.frame.index(register)]
    }

    fn write(&mut self, register: Register, content: Content, id: InstructionId) {
        self.contents[self.frame.index(register)] = content;
        self.written_at[self.frame.index(register)] = id;
    }
}

fn is_hole_check(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::ThrowReferenceErrorIfHole | Opcode::ThrowSuperNotCalledIfHole)
}

/// The later position wins, except that an expression's never replaces a statement's.
fn stronger(
    earlier: Option<SourcePosition>,
    later: Option<SourcePosition>,
) -> Option<SourcePosition> {
    earlier.into_iter().chain(later).max_by_key(|position| position.is_statement)
}

fn feedback_slots(function: &mut Function) -> impl Iterator<Item = &mut i32> {
    // A closure's "slot" indexes another array, that of feedback cells.
    let users = function.code.iter_mut().filter(|user| user.opcode() != Opcode::CreateClosure);
    let operands = users.flat_map(|user| user.form.operands.iter().zip(&mut user.operands));
    operands.filter_map(|operand| match operand {
        (OperandKind::Slot, Operand::Number(slot)) => Some(slot),
        _ => None,
    })
}
