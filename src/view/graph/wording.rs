//! One sentence for each step of the builder: what happened, and why.

use super::GraphViewer;
use crate::analysis::Analysis;
use crate::builder::Step;
use crate::bytecode::{Flow, Function, Hint, Instruction, InstructionId, Opcode, Register};
use crate::graph::{Family, NodeId, Operator};
use crate::trace::graph::GraphTrace;
use crate::view::words::{list, spoken};

impl GraphViewer<'_> {
    pub(super) fn sentence(&self, index: usize) -> String {
        let function = self.function;
        let analysis = self.analysis;
        let narrator = Narrator { viewer: self, trace: self.trace, function, analysis, index };
        match self.trace.step(index).step {
            Step::Entry => narrator.entry(),
            Step::Merge(id) => narrator.merge(id),
            Step::LoopHeader(id) => narrator.loop_header(id),
            Step::Instruction(id) => narrator.instruction(id),
            Step::Peel(id) => format!(
                "The iteration that OSR entered in mid-course is complete, so its JumpLoop is left \
                 out and the loop at {} is now built whole.",
                narrator.place(function.code[id].target().unwrap_or(id))
            ),
            Step::End => format!(
                "End gathers every way out of the function ({} in all), and the graph is complete.",
                self.trace.graph[self.trace.graph.end].inputs.len()
            ),
        }
    }
}

struct Narrator<'a> {
    viewer: &'a GraphViewer<'a>,
    trace: &'a GraphTrace,
    function: &'a Function,
    analysis: &'a Analysis,
    index: usize,
}

impl Narrator<'_> {
    fn entry(&self) -> String {
        let values = match self.made(Operator::OsrValue) {
            Some(_) => {
                "OSR enters a running loop, so every register is an OsrValue from the interpreter's frame"
            }
            None => {
                "On entry each parameter is a Parameter node and the other registers hold undefined"
            }
        };
        format!("{values}; a stack check starts the effect chain.")
    }

    fn merge(&self, id: InstructionId) -> String {
        let slots = self.trace.slots_after(self.index);
        let merge = slots[slots.len() - 1];
        let paths = self.trace.graph[merge].inputs.len();
        let phis = self.phis_of(merge, &slots);
        let outcome = match phis.len() {
            0 => "they agree on every live register, so no value needs a phi".to_owned(),
            1 => format!(
                "they disagree on {}, so a phi picks its value by the path taken",
                list(&phis)
            ),
            _ => format!(
                "they disagree on {}, so phis pick their values by the path taken",
                list(&phis)
            ),
        };
        format!("{paths} paths meet at {} in {}; {outcome}.", self.place(id), self.name(merge))
    }

    fn loop_header(&self, id: InstructionId) -> String {
        let slots = self.trace.slots_after(self.index);
        let phis =
            self.made(Operator::Loop).map(|node| self.phis_of(node, &slots)).unwrap_or_default();
        let outcome = match phis.len() {
            0 => "it assigns no live register, so only the effect and the context get phis"
                .to_owned(),
            1 => format!(
                "it assigns {}, which is live, so that gets a phi now, before its back edge exists",
                list(&phis)
            ),
            _ => format!(
                "it assigns {}, which are live, so each gets a phi now, before the back edge exists",
                list(&phis)
            ),
        };
        let resumes = if self.made(Operator::Switch).is_some() {
            ", and a Switch sends a resumed generator inside"
        } else {
            ""
        };
        format!("A loop starts at {}; {outcome}{resumes}.", self.place(id))
    }

    fn instruction(&self, id: InstructionId) -> String {
        let instruction = &self.function.code[id];
        let action = match (self.trace.step(self.index).lowered, self.viewer.main_node(self.index))
        {
            (Some(Hint::NeverRan), Some(node)) => {
                format!(
                    "never ran, so there is nothing to speculate on and {} ends this path",
                    self.name(node)
                )
            }
            (Some(hint), Some(node)) => format!(
                "has only met {hint:?}, so it makes {}, which deoptimizes on anything else",
                self.name(node)
            ),
            (_, main) => match (instruction.opcode(), instruction.target(), main) {
                (Opcode::JumpLoop, Some(header), _) => self.back_edge(header),
                (_, Some(target), main) => self.jump(target, main),
                (_, None, Some(node)) => self.operation(instruction, node),
                (_, None, None) => self.without_node(instruction),
            },
        };
        format!("{} {action}{}.", instruction.mnemonic(), self.exception(id))
    }

    fn back_edge(&self, header: InstructionId) -> String {
        let loops = &self.analysis.loops;
        let live = self.analysis.liveness.live_in(header);
        let assigned = loops.headed_by(header).into_iter().flat_map(|id| loops.all[id].assigned());
        let phis: Vec<_> = assigned
            .filter(|&at| at.parameter_index().is_some() || live.contains(at))
            .map(spoken)
            .collect();
        let outcome = match phis.len() {
            0 => "its back edge completes the Loop and its effect phi".to_owned(),
            1 => format!("the phi of {} gets its value for the next iteration", list(&phis)),
            _ => format!("the phis of {} get their values for the next iteration", list(&phis)),
        };
        format!("checks for interrupts and closes the loop at {}: {outcome}", self.place(header))
    }

    fn jump(&self, target: InstructionId, branch: Option<NodeId>) -> String {
        let leaves =
            if self.made(Operator::LoopExit).is_some() { "leaves the loop and " } else { "" };
        let phis = self.new_phis();
        let arrival = match (self.trace.joins(self.index).is_empty(), phis.is_empty()) {
            (true, _) => format!("{leaves}waits at {}", self.place(target)),
            (false, true) => format!("{leaves}joins what waits at {}", self.place(target)),
            (false, false) => format!(
                "{leaves}joins what waits at {}, with a phi for {}",
                self.place(target),
                list(&phis)
            ),
        };
        match branch {
            Some(node) => format!(
                "makes {}; building goes on along one arm, while the other {arrival}",
                self.name(node)
            ),
            None => format!("ends this path, whose environment {arrival}"),
        }
    }

    fn operation(&self, instruction: &Instruction, node: NodeId) -> String {
        let name = self.name(node);
        let operator = self.trace.graph[node].operator;
        let outputs: Vec<_> = instruction.writes().map(spoken).collect();
        let checkpoint = match self.made(Operator::Checkpoint) {
            Some(_) => ", after a Checkpoint that deoptimization can return to",
            None => "",
        };
        match (instruction.opcode(), operator) {
            (Opcode::SuspendGenerator, _) => {
                format!(
                    "saves the live registers in the generator object, and {name} leaves the function"
                )
            }
            (Opcode::ResumeGenerator, _) => {
                "reloads the live registers, and the value sent, from the generator object"
                    .to_owned()
            }
            (Opcode::SwitchOnGeneratorState, _) => {
                format!(
                    "lets a first call go on, and makes {name} to send a resumed one back to its suspend"
                )
            }
            (_, Operator::Return) => format!(
                "makes {name} of {}, which ends this path",
                self.name(self.trace.graph[node].inputs[1])
            ),
            (_, Operator::Switch) => {
                format!("makes {name}; each case waits at its target, and the default goes on")
            }
            (_, Operator::Branch) if outputs.is_empty() => {
                format!("makes {name}, whose unlikely arm throws")
            }
            (_, Operator::Branch) => format!(
                "makes {name} to see whether an eval has shadowed the variable, and merges both loads"
            ),
            (opcode, _)
                if opcode.flow() == Flow::Exit || self.trace.step(self.index).path_ended =>
            {
                format!("makes {name}, which never returns, so this path ends")
            }
            _ if outputs.is_empty() => {
                format!("makes {name} and puts it on the effect chain{checkpoint}")
            }
            _ => format!("makes {name} and binds it to {}{checkpoint}", list(&outputs)),
        }
    }

    fn without_node(&self, instruction: &Instruction) -> String {
        let Some(&(register, node)) = self.trace.binds(self.index).last() else {
            return "changes nothing in the graph".to_owned();
        };
        let is_constant = self.trace.graph[node].operator.family() == Family::Leaf
            && instruction.reads().next().is_none();
        match (is_constant, self.trace.node_step(node) == self.index) {
            (true, true) => {
                format!("makes the constant {} and binds it to the accumulator", self.name(node))
            }
            (true, false) => format!(
                "binds the accumulator to {}, since each constant exists only once",
                self.name(node)
            ),
            _ => format!(
                "only moves a value, so the graph is unchanged and {} now holds {}",
                spoken(register),
                self.name(node)
            ),
        }
    }

    fn exception(&self, id: InstructionId) -> String {
        let mut handlers = self.function.handlers.iter().rev();
        let handler = handlers.find(|handler| (handler.start..handler.end).contains(&id));
        match handler.filter(|_| self.made(Operator::IfException).is_some()) {
            Some(handler) => {
                format!("; an exception goes to the handler at {}", self.place(handler.target))
            }
            None => String::new(),
        }
    }

    /// The registers that hold a phi of `merge`.
    fn phis_of(&self, merge: NodeId, slots: &[NodeId]) -> Vec<String> {
        let registers = (0..self.function.parameter_count)
            .map(Register::parameter)
            .chain((0..self.function.register_count).map(Register::local))
            .chain([Register::ACCUMULATOR]);
        let is_phi = |node: NodeId| {
            let node = &self.trace.graph[node];
            node.operator == Operator::Phi && node.controls() == [merge]
        };
        registers
            .zip(slots)
            .filter(|(_, node)| is_phi(**node))
            .map(|(register, _)| spoken(register))
            .collect()
    }

    fn new_phis(&self) -> Vec<String> {
        let is_new_phi = |node| {
            self.trace.graph[node].operator == Operator::Phi
                && self.trace.node_step(node) == self.index
        };
        let binds = self.trace.binds(self.index).iter();
        binds.filter(|(_, node)| is_new_phi(*node)).map(|(register, _)| spoken(*register)).collect()
    }

    fn made(&self, operator: Operator) -> Option<NodeId> {
        self.viewer.made(self.index, operator)
    }

    fn name(&self, node: NodeId) -> String {
        let label = self.trace.graph.label(node);
        match self.trace.graph[node].operator.family() {
            Family::Leaf => format!("{node} ({label})"),
            _ => format!("{node} {label}"),
        }
    }

    fn place(&self, id: InstructionId) -> String {
        format!("@{}", self.function.code[id].offset)
    }
}
