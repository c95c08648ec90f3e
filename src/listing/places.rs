//! Turns offsets, distances and labels into instructions.
//!
//! A written offset works like a label: jumps find the line that carries it. So a pasted listing
//! can be edited without correcting any number. The written offsets are kept while they are
//! possible; once they are not, or a jump goes to a label, the function is assembled afresh.
//!
//! In a fragment, a jump into a missing part goes to the next instruction shown, and control that
//! leaves by the end meets an assumed `Return`.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::diagnostic::{Report, quoted};
use super::draft::{Draft, Statement};
use super::limits;
use super::line::Span;
use super::operand::{Place, Value};
use crate::bytecode::{
    Constant, Encoding, FORMS, Flow, Function, Instruction, InstructionId, Offset, Opcode, Operand,
    OperandKind, Scale,
};

pub struct Places<'d, 'a> {
    draft: &'d Draft<'a>,
    /// Each instruction by its offset as written or implied, with the offset after it.
    by_offset: BTreeMap<u32, (InstructionId, u32)>,
    end: u32,
    /// The offsets are not those of any bytecode array.
    pub needs_assembly: bool,
    jumps_past_end: bool,
    /// In all switch tables so far.
    case_count: i64,
}

impl<'d, 'a> Places<'d, 'a> {
    /// Gives each instruction the offset that the listing writes or implies.
    pub fn new(draft: &'d Draft<'a>, function: &mut Function, report: &mut Report) -> Self {
        let mut places = Self {
            draft,
            by_offset: BTreeMap::new(),
            end: 0,
            needs_assembly: false,
            jumps_past_end: false,
            case_count: 0,
        };
        for ((id, instruction), statement) in
            function.code.iter_mut_enumerated().zip(&draft.statements)
        {
            let offset = statement.offset.unwrap_or(places.end);
            places.report_break(id, offset, statement, report);
            instruction.offset = Offset::from_raw(offset);
            // An edit may have widened an operand beyond what the raw bytes held.
            let is_as_printed = instruction.encoding.scale() == statement.mnemonic.scale;
            places.end =
                offset + statement.size.filter(|_| is_as_printed).unwrap_or(instruction.size());
            let is_claimed = |&(other, _): &(InstructionId, u32)| {
                draft.statements[other.index()].offset.is_some()
            };
            if !places.by_offset.get(&offset).is_some_and(is_claimed) {
                places.by_offset.insert(offset, (id, places.end));
            }
        }
        function.length = places.end;
        let is_complete = draft.length == Some(places.end);
        if let Some(at) = draft.gaps.get(&function.code.next_idx()).filter(|_| !is_complete) {
            report.warning(*at, "Instructions are left out here; they are assumed to do nothing.");
        }
        places
    }

    fn report_break(
        &mut self,
        id: InstructionId,
        offset: u32,
        statement: &Statement,
        report: &mut Report,
    ) {
        let gap = self.draft.gaps.get(&id);
        if offset > self.end {
            let message = format!(
                "The bytes from offset {} up to {offset} are left out; they are assumed to do nothing.",
                self.end
            );
            report.warning(gap.copied().unwrap_or(statement.at), message);
        } else if let Some(&at) = gap.filter(|_| statement.offset.is_none()) {
            report.warning(at, "Instructions are left out here; they are assumed to do nothing.");
        }
        if offset < self.end {
            self.needs_assembly = true;
            report.note(
                statement.at,
                "The written offsets no longer fit the instructions, so they serve only as labels.",
            );
        }
    }

    pub fn resolve_jumps(&mut self, function: &mut Function, report: &mut Report) {
        for (id, statement) in function.code.indices().zip(&self.draft.statements) {
            if function.code[id].target().is_some() {
                if let Some(target) = self.jump_target(function, id, statement, report) {
                    function.code[id].operands[0] = Operand::Target(target);
                }
            } else if function.code[id].opcode().flow() == Flow::Switch {
                function.code[id].table = self.switch_table(function, id, statement, report);
            }
        }
    }

    fn jump_target(
        &mut self,
        function: &Function,
        id: InstructionId,
        statement: &Statement<'a>,
        report: &mut Report,
    ) -> Option<InstructionId> {
        let (jump, line) = (&function.code[id], statement.at.line);
        let token = statement.operands.tokens.first();
        let at = token.map_or(statement.at, |token| line.span(token.text));
        let distance = match (jump.encoding, token.map(|token| &token.value)) {
            (_, Some(&Value::Place(place))) => return self.jump_to(place, statement.at, report),
            (Encoding::PooledJump(_, entry), _) => match function.constants.get(&entry) {
                Some(&Constant::Smi(distance)) => Some(distance.into()),
                _ => None,
            },
            (_, Some(&Value::Number(distance))) => Some(distance),
            _ => None,
        };
        let implied = distance.map(|distance| destination(jump, distance));
        match (statement.operands.target, implied) {
            (Some(place), _) => {
                if let (Place::Offset(offset, _), Some(implied), true) =
                    (place, implied, statement.offset.is_some())
                    && i64::from(offset) != implied
                {
                    report.warning(at, format!("This distance leads to offset {implied}, but the target says {offset}; {offset} is assumed."));
                }
                self.jump_to(place, statement.at, report)
            }
            (None, Some(offset)) => self.jump_to_offset(offset, at, report),
            (None, None) => {
                report.error(at, "This jump's distance is in the constant pool, which the listing does not show. Add its target, as in `(@ 400)`.");
                None
            }
        }
    }

    fn switch_table(
        &mut self,
        function: &Function,
        id: InstructionId,
        statement: &Statement<'a>,
        report: &mut Report,
    ) -> Vec<(i32, InstructionId)> {
        let (switch, at) = (&function.code[id], statement.at);
        let first_case = i64::from(switch.number(OperandKind::Imm, 0).unwrap_or(0));
        let size = i64::from(switch.number(OperandKind::Index, 0).unwrap_or(0));
        let first_entry = switch.constant().map_or(0, |entry| entry.raw());
        self.case_count += size;
        if self.case_count.max(i64::from(first_entry) + size) > i64::from(limits::CONSTANTS)
            || first_case + size - 1 > i64::from(i32::MAX)
        {
            report.error(
                at,
                format!("This switch table is past the limit of {} constants.", limits::CONSTANTS),
            );
            return Vec::new();
        }
        let mut table = Vec::new();
        if let Some(rows) = &statement.operands.table {
            let mut lowest = first_case;
            for &(case, place) in rows {
                if !(lowest..first_case + size).contains(&i64::from(case)) {
                    let last = first_case + size - 1;
                    report.error(
                        at.line.span(place.text()),
                        format!(
                            "The cases of this switch must ascend, from {first_case} to {last}."
                        ),
                    );
                    break;
                }
                lowest = i64::from(case) + 1;
                table.extend(self.jump_to(place, at, report).map(|target| (case, target)));
            }
            return table;
        }
        for index in 0..size {
            match function.constants.get(&(first_entry as usize + index as usize).into()) {
                Some(&Constant::Smi(distance)) => {
                    let target =
                        self.jump_to_offset(destination(switch, distance.into()), at, report);
                    table.extend(target.map(|target| ((first_case + index) as i32, target)));
                }
                // A hole: this case falls through.
                Some(_) => {}
                None => {
                    report.error(at, "This switch's targets are in the constant pool, which the listing does not show. Add them, as in `{ 0: @42 }`.");
                    break;
                }
            }
        }
        table
    }

    fn jump_to(
        &mut self,
        place: Place<'a>,
        near: Span<'a>,
        report: &mut Report,
    ) -> Option<InstructionId> {
        let target = self.find(place, near, report)?;
        self.jumps_past_end |= target.index() == self.draft.statements.len();
        Some(target)
    }

    fn jump_to_offset(
        &mut self,
        offset: i64,
        at: Span<'a>,
        report: &mut Report,
    ) -> Option<InstructionId> {
        let Ok(offset) = offset.try_into() else {
            report.error(
                at,
                format!("This jump leads to offset {offset}, which is outside the function."),
            );
            return None;
        };
        self.jump_to(Place::Offset(offset, at.text), at, report)
    }

    /// The instruction at a place, which may be the one past the last.
    pub fn find(
        &mut self,
        place: Place<'a>,
        near: Span<'a>,
        report: &mut Report,
    ) -> Option<InstructionId> {
        let at = near.line.span(place.text());
        let offset = match place {
            Place::Offset(offset, _) => offset,
            Place::Label(name) => {
                self.needs_assembly = true;
                let found = self.draft.labels.get(name).copied();
                if found.is_none() {
                    report.error(
                        at,
                        format!(
                            "There is no label {}. Define it with a line such as `name:`.",
                            quoted(name)
                        ),
                    );
                }
                return found;
            }
        };
        let past_last = InstructionId::new(self.draft.statements.len());
        match self.by_offset.range(..=offset).next_back() {
            Some((&start, &(id, _))) if start == offset => return Some(id),
            Some((start, &(_, end))) if offset < end => {
                report.error(
                    at,
                    format!(
                        "Offset {offset} is in the middle of the instruction at offset {start}."
                    ),
                );
                return None;
            }
            _ if offset == self.end => return Some(past_last),
            _ => {}
        }
        if let Some((next, &(id, _))) = self.by_offset.range(offset..).next() {
            report.warning(
                at,
                format!(
                    "Offset {offset} is not in the listing; the next one shown, {next}, is assumed."
                ),
            );
            return Some(id);
        }
        let has_footer =
            self.draft.handler_table.is_some() && !self.draft.gaps.contains_key(&past_last);
        if self.draft.length.map_or(has_footer, |length| offset >= length) {
            report.error(at, format!("Offset {offset} is past the end of the function."));
            return None;
        }
        report.warning(
            at,
            format!("Offset {offset} is past the end of the listing; a `Return` is assumed there."),
        );
        Some(past_last)
    }

    /// Adds a `Return` if control could otherwise leave by the end.
    pub fn close(&self, function: &mut Function, report: &mut Report) {
        let (Some(last), Some(statement)) = (function.code.last(), self.draft.statements.last())
        else {
            return;
        };
        let past_last = function.code.next_idx();
        let is_handler = function.handlers.iter().any(|handler| handler.target == past_last);
        if last.opcode().flow().falls_through() || self.jumps_past_end || is_handler {
            report.warning(
                statement.at,
                "Control runs off the end of the listing; a final `Return` is assumed.",
            );
            let form = FORMS
                .iter()
                .find(|form| form.opcode == Opcode::Return)
                .expect("Return is in the table");
            function.code.push(Instruction {
                form,
                operands: SmallVec::new(),
                table: Vec::new(),
                offset: Offset::from_raw(self.end),
                encoding: Encoding::Plain(Scale::Single),
                origin: Default::default(),
                position: None,
                line: last.line,
            });
            function.length += 1;
        } else if let Some(length) =
            self.draft.length.filter(|&length| length > self.end && !self.needs_assembly)
        {
            let message = format!(
                "The listing stops at offset {} of {length}; the rest is assumed to be unreachable.",
                self.end
            );
            report.warning(statement.at, message);
        }
    }
}

fn destination(jump: &Instruction, distance: i64) -> i64 {
    let origin = i64::from(jump.offset.raw() + jump.encoding.scale().prefix_size());
    if jump.opcode() == Opcode::JumpLoop {
        origin.saturating_sub(distance)
    } else {
        origin.saturating_add(distance)
    }
}
