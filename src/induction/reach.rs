//! Which inner loops one iteration reaches, and whether it goes round again.
//!
//! A branch has no closed form in `n`, but as an inner loop sees it, it is arithmetic on arguments
//! and header phis. Given their values it can be decided. What cannot be is taken both ways.
//!
//! Within an iteration control only moves forwards. So an instruction is certain to be reached if
//! some possible path leads to it, and no possible edge leaps over it or leaves before it.

use index_vec::IndexVec;

use super::decisions::Decisions;
use super::{Nest, Run, ScopeId};
use crate::bytecode::{Function, InstructionId, Opcode};

/// Each answer is None if it takes more than the known values to tell.
pub struct Walk {
    pub inner: Vec<(ScopeId, Option<bool>)>,
    pub repeats: Option<bool>,
}

pub struct Walker<'a> {
    function: &'a Function,
    nest: &'a Nest,
    handlers: IndexVec<InstructionId, Option<u32>>,
}

impl<'a> Walker<'a> {
    pub fn new(function: &'a Function, nest: &'a Nest) -> Self {
        Self { function, nest, handlers: function.innermost_handlers() }
    }

    /// One iteration of a loop, or the whole function. An exception that leaves it is not counted.
    pub fn walk(&self, region: Option<ScopeId>, decisions: &Decisions, run: &Run) -> Walk {
        let code = &self.function.code;
        let (first, last) = match region.map(|id| &self.nest.scopes[id]) {
            Some(scope) => (scope.header, scope.end),
            None => (InstructionId::new(0), code.last_idx()),
        };
        // Places count from `first`. Two follow the code: the next iteration, and the way out.
        let again = last.index() - first.index() + 1;
        let out = again + 1;
        let place = |target: InstructionId| match (first..=last).contains(&target) {
            true => target.index() - first.index(),
            false => out,
        };
        let mut possible = vec![false; out + 1];
        possible[0] = true;
        let mut furthest = 0;
        let mut reached = Vec::with_capacity(again);
        for here in 0..again {
            reached.push(answer(possible[here], furthest <= here));
            if !possible[here] {
                continue;
            }
            let at = first + here;
            let mut go = |to: usize| {
                possible[to] = true;
                furthest = furthest.max(to);
            };
            let handler = self.handlers[at].map(|index| &self.function.handlers[index as usize]);
            if let Some(to) = handler.map(|it| place(it.target)).filter(|&to| to != out) {
                go(to);
            }
            let jumps = decisions.0.get(&at).and_then(|decision| {
                Some(run.value(&decision.condition)?.is_truthy()? == decision.jumps_if)
            });
            let instruction = &code[at];
            match instruction.opcode() {
                Opcode::JumpLoop if instruction.target() == Some(first) && region.is_some() => {
                    go(again)
                }
                // A resumed generator goes on from where it was suspended, if it ever is resumed.
                Opcode::SwitchOnGeneratorState => go(here + 1),
                Opcode::SuspendGenerator => [here + 1, out].into_iter().for_each(go),
                _ => {
                    let targets = instruction.targets().filter(|_| jumps != Some(false));
                    targets.map(place).filter(|&to| to > here).for_each(&mut go);
                    if instruction.opcode().flow().falls_through() && jumps != Some(true) {
                        go(here + 1);
                    } else if instruction.target().is_none() {
                        go(out);
                    }
                }
            }
        }
        let inner = self.nest.children(region);
        Walk {
            inner: inner.map(|id| (id, reached[place(self.nest.scopes[id].header)])).collect(),
            repeats: answer(possible[again], furthest <= again),
        }
    }
}

fn answer(is_possible: bool, is_unavoidable: bool) -> Option<bool> {
    (!is_possible || is_unavoidable).then_some(is_possible)
}
