//! A step of the builder, told in the plain view's terms.

use super::{Look, Plain};
use crate::builder::Step;
use crate::bytecode::{Function, Hint, InstructionId, Opcode};
use crate::graph::{NodeId, Operator};
use crate::trace::graph::GraphTrace;
use crate::view::graph::GraphStep;
use crate::view::words::{list, spoken};

impl Plain {
    pub fn retell(
        &self,
        mut step: GraphStep,
        function: &Function,
        trace: &GraphTrace,
        index: usize,
    ) -> GraphStep {
        let narrator = Narrator { plain: self, function, trace, index };
        for binding in &mut step.environment {
            let value = self.values[NodeId::from_raw(binding.node)];
            binding.node = value.raw();
            binding.name = Some(self.names[value].clone());
            binding.label = match self.names[value].is_empty() || self.folded_into[value].is_some()
            {
                true => narrator.expression(value),
                false => String::new(),
            };
        }
        let last_row = narrator.new_rows().last();
        let focus = step.focus.map(NodeId::from_raw).map(|id| match self.rows[id].is_empty() {
            true => last_row.unwrap_or_else(|| narrator.row_before(id)),
            false => id,
        });
        let sentence = narrator.sentence().unwrap_or(step.sentence);
        GraphStep { sentence, focus: focus.map(NodeId::raw), ..step }
    }
}

struct Narrator<'a> {
    plain: &'a Plain,
    function: &'a Function,
    trace: &'a GraphTrace,
    index: usize,
}

impl Narrator<'_> {
    /// None if the usual sentence names no node.
    fn sentence(&self) -> Option<String> {
        let graph = &self.trace.graph;
        Some(match self.trace.step(self.index).step {
            Step::Entry if self.made(Operator::OsrValue).is_some() => {
                "OSR enters a running loop, so every value comes from the interpreter's frame."
                    .into()
            }
            Step::Entry => {
                "On entry each parameter holds its argument, and no row is needed.".into()
            }
            Step::Merge(_) => self.join(*self.trace.slots_after(self.index).last()?),
            Step::LoopHeader(_) => self.loop_header(self.made(Operator::Loop)?),
            Step::Instruction(id) => {
                format!("{} {}.", self.function.code[id].mnemonic(), self.instruction(id))
            }
            Step::Peel(_) => return None,
            Step::End => format!(
                "Every way out of the function leads to {}, and the graph is complete.",
                self.block(graph.end)
            ),
        })
    }

    fn join(&self, merge: NodeId) -> String {
        let outcome = match &self.phis_of(merge)[..] {
            [] => "they agree on every live value, so none needs a φ".to_owned(),
            [phi] => format!("they disagree on one value, so {phi} picks it by the path taken"),
            phis => format!("where they disagree, {} pick by the path taken", list(phis)),
        };
        let paths = self.trace.graph[merge].inputs.len();
        format!("{paths} paths meet in {}; {outcome}.", self.block(merge))
    }

    fn loop_header(&self, head: NodeId) -> String {
        let phis = self.phis_of(head);
        let outcome = match phis.is_empty() {
            true => "it assigns no live variable, so none needs a φ".to_owned(),
            false => format!(
                "what it assigns and is live gets a φ now, before the back edge exists: {}",
                list(&phis)
            ),
        };
        format!("A loop starts in {}; {outcome}.", self.block(head))
    }

    fn instruction(&self, id: InstructionId) -> String {
        let (instruction, record) = (&self.function.code[id], self.trace.step(self.index));
        let joins = self.trace.joins(self.index);
        let closed = joins.iter().find(|&&it| self.trace.graph[it].operator == Operator::Loop);
        if let (Opcode::JumpLoop, Some(&head)) = (instruction.opcode(), closed) {
            let phis = self.phis_of(head);
            return match phis.is_empty() {
                true => format!("closes the loop of {}, which has no φ", self.block(head)),
                false => format!(
                    "closes the loop of {}, and each φ gets its value for the next iteration: {}",
                    self.block(head),
                    list(&phis)
                ),
            };
        }
        let rows: Vec<_> = self.new_rows().map(|id| self.quoted(id)).collect();
        let added = format!("adds {}", if rows.is_empty() { "no row".into() } else { list(&rows) });
        let target = instruction.target().map(|target| self.function.code[target].offset);
        let moved = self.trace.binds(self.index).last().filter(|_| rows.is_empty());
        match (record.lowered, target, moved) {
            (Some(Hint::NeverRan), ..) => format!("never ran, so it {added}, and this path ends"),
            (Some(hint), ..) => {
                format!("has only met {hint:?}, so it {added}, and deoptimizes on anything else")
            }
            (_, Some(target), _) if record.path_ended => {
                format!("{added}; this path waits at @{target}")
            }
            (_, Some(target), _) => format!(
                "{added}; building goes on along one arm, while the other waits at @{target}"
            ),
            _ if self.made(Operator::IfException).is_some() => {
                format!("{added}; an exception goes to the handler")
            }
            _ if record.path_ended => format!("{added}, and this path ends"),
            (_, _, Some(&(register, node))) => {
                let value = self.plain.values[node];
                let name = Some(self.plain.names[value].clone()).filter(|name| !name.is_empty());
                let name = name.unwrap_or_else(|| format!("the result of {}", self.quoted(value)));
                format!("{added}: {} now holds {name}", spoken(register))
            }
            _ => added,
        }
    }

    /// Those that this step leaves on show, other than the blocks' titles.
    fn new_rows(&self) -> impl Iterator<Item = NodeId> {
        let diagram = &self.plain.diagram;
        self.trace
            .new_nodes(self.index)
            .filter(move |&id| self.is_shown(id) && diagram.blocks[diagram.homes[id]].head != id)
    }

    fn is_shown(&self, id: NodeId) -> bool {
        let is_built = |id| self.trace.node_step(id) <= self.index;
        !self.plain.rows[id].is_empty()
            && is_built(id)
            && !self.plain.folded_into[id].is_some_and(is_built)
    }

    /// The last row so far in the block of a node that has none.
    fn row_before(&self, id: NodeId) -> NodeId {
        let residents = &self.plain.diagram.groups[self.plain.diagram.homes[id]].residents;
        residents.iter().copied().rfind(|&it| self.is_shown(it)).unwrap_or(residents[0])
    }

    fn phis_of(&self, head: NodeId) -> Vec<String> {
        let residents = &self.plain.diagram.groups[self.plain.diagram.homes[head]].residents;
        let is_phi = |&&id: &&NodeId| self.trace.graph[id].operator == Operator::Phi;
        let shown = residents.iter().filter(is_phi).filter(|&&id| self.is_shown(id));
        shown.map(|&id| self.quoted(id)).collect()
    }

    fn quoted(&self, id: NodeId) -> String {
        let text = self.plain.text_at(self.trace, id, self.index);
        let remark = self.plain.rows[id].last().filter(|piece| piece.look == Look::Remark);
        format!("“{}”", &text[..text.len() - remark.map_or(0, |piece| piece.text.len())])
    }

    /// What follows the name in a row.
    fn expression(&self, id: NodeId) -> String {
        let row = &self.plain.rows[id];
        if row.is_empty() {
            return "unused".to_owned();
        }
        let pieces = row.iter().filter(|it| !matches!(it.look, Look::Definition | Look::Remark));
        pieces.map(|piece| &piece.text[..]).collect::<String>().trim_start().to_owned()
    }

    fn block(&self, id: NodeId) -> &str {
        &self.plain.diagram.groups[self.plain.diagram.homes[id]].name
    }

    fn made(&self, operator: Operator) -> Option<NodeId> {
        self.trace.new_nodes(self.index).find(|&id| self.trace.graph[id].operator == operator)
    }
}
