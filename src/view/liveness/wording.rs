//! One sentence for each step of the liveness analysis.

use super::LivenessViewer;
use crate::analysis::{Edges, Sweep, definitions, uses};
use crate::bytecode::{InstructionId, Opcode, Register};
use crate::view::words::{list, spoken};

impl LivenessViewer<'_> {
    pub(super) fn sentence(&self, index: usize) -> String {
        let function = self.function;
        let (id, sweep) = self.trace.steps[index];
        let instruction = &function.code[id];
        let mnemonic = instruction.mnemonic();
        let place = |id: InstructionId| format!("@{}", function.code[id].offset);
        let (live_in, live_out) = self.trace.sets_after(id, index);

        if sweep == Sweep::First {
            let opening =
                if index == 0 { "The analysis runs backwards from the end: " } else { "" };
            return format!("{opening}{mnemonic} {}.", self.first_visit(id, index));
        }
        let (earlier_in, earlier_out) = self.trace.sets_after(id, index - 1);
        let gained: Vec<_> =
            live_in.iter().filter(|&register| !earlier_in.contains(register)).map(spoken).collect();
        let arrived: Vec<_> = live_out
            .iter()
            .filter(|&register| !earlier_out.contains(register))
            .map(spoken)
            .collect();
        let sentence = match (sweep, instruction.opcode()) {
            (Sweep::Loop(header), Opcode::JumpLoop) if instruction.target() == Some(header) => {
                match arrived.len() {
                    0 => format!(
                        "The back edge brings nothing new from {}, so this loop needs no second sweep.",
                        place(header)
                    ),
                    _ => format!(
                        "The back edge brings {} from the header at {}, so the loop is swept again.",
                        list(&arrived),
                        place(header)
                    ),
                }
            }
            _ if arrived.is_empty() => format!(
                "Nothing new reaches {mnemonic} in this sweep, so its sets stay as they were."
            ),
            _ if gained.is_empty() => {
                format!(
                    "This sweep brings {} to {mnemonic}, and stops there: its in set does not grow.",
                    list(&arrived)
                )
            }
            _ => format!(
                "This sweep carries {} up through {mnemonic}, so its in set grows.",
                list(&gained)
            ),
        };
        match self.by_handler(id, index, |register| !earlier_out.contains(register)) {
            Some(clause) => format!("{sentence} It {clause}."),
            None => sentence,
        }
    }

    /// What only the handler makes live after the instruction, among the registers that `is_new`.
    fn by_handler(
        &self,
        id: InstructionId,
        index: usize,
        is_new: impl Fn(Register) -> bool,
    ) -> Option<String> {
        let edges = Edges::new(self.function);
        let handler = edges.handler(id)?;
        let live_in = |id| self.trace.sets_after(id, index).0;
        let mut added: Vec<_> = live_in(handler.target).iter().chain([handler.context]).collect();
        added.sort_unstable();
        added.dedup();
        added.retain(|&register| register != Register::ACCUMULATOR && is_new(register));
        edges.for_each_successor(id, |next| {
            added.retain(|&register| next <= id || !live_in(next).contains(register));
        });
        let role = |&register: &Register| match register == handler.context {
            true => format!("{register} (its context)"),
            false => register.to_string(),
        };
        let (names, offset) = (added.iter().map(role), self.function.code[handler.target].offset);
        let names = list(&names.collect::<Vec<_>>());
        (!added.is_empty())
            .then(|| format!("may throw to the handler at @{offset}, which makes {names} live"))
    }

    fn first_visit(&self, id: InstructionId, index: usize) -> String {
        let function = self.function;
        let instruction = &function.code[id];
        let (live_in, live_out) = self.trace.sets_after(id, index);
        let killed: Vec<_> = definitions(instruction)
            .filter(|&register| live_out.contains(register) && !live_in.contains(register))
            .map(spoken)
            .collect();
        let read: Vec<_> = live_in
            .iter()
            .filter(|&live| uses(instruction).any(|used| used == live))
            .map(spoken)
            .collect();
        let be = |registers: &[String]| if registers.len() > 1 { "are" } else { "is" };

        let mut clauses = Vec::new();
        if !killed.is_empty() {
            clauses.push(format!("writes {}, which {} dead above it", list(&killed), be(&killed)));
        }
        if !read.is_empty() {
            clauses.push(format!("reads {}, which {} live above it", list(&read), be(&read)));
        }
        let mut text = match (instruction.opcode(), instruction.target()) {
            (Opcode::JumpLoop, _) => "leads to a header that is not analysed yet, so its back edge waits for a later sweep".to_owned(),
            (Opcode::Jump, Some(target)) => format!("takes what is live at its target, @{}", function.code[target].offset),
            _ if clauses.is_empty() => "reads no local and ends no live value, so what is live below it stays live".to_owned(),
            _ => clauses.join(", and "),
        };
        if let Some(target) =
            instruction.target().filter(|_| instruction.opcode().flow().falls_through())
        {
            text +=
                &format!("; what is live at @{} is live here too", function.code[target].offset);
        }
        if instruction.opcode() == Opcode::SwitchOnSmiNoFeedback {
            text += "; what is live at any of its cases is live here too";
        }
        text.extend(self.by_handler(id, index, |_| true).map(|clause| format!("; it {clause}")));
        text
    }
}
