//! Compares operands across two functions. Pool indexes cannot be compared directly, because long
//! jumps keep their distances in the pool and so move the other entries.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pair;
use super::constants::Keys;
use crate::bytecode::{
    Constant, ConstantId, Facts, Flow, Function, Instruction, InstructionId, Operand, OperandKind,
};

pub struct Spelling<'a> {
    pub functions: [&'a Function; 2],
    /// For each side, numbers that are equal where the constants are.
    constants: [FxHashMap<ConstantId, u32>; 2],
    keys: [Keys<'a>; 2],
}

impl<'a> Spelling<'a> {
    pub fn new(functions: [&'a Function; 2]) -> Self {
        let [first, second] = functions;
        let keys = [Keys::new(first, second), Keys::new(second, first)];
        let mut checked = FxHashSet::default();
        let mut agrees = |id| !checked.insert(id) || keys[0].of(id) == keys[1].of(id);
        let same_pool = functions.iter().all(|function| used_constants(function).all(&mut agrees));

        // Entries that print alike, such as two anonymous functions, are told apart by first use.
        let mut numbers: FxHashMap<(String, u32), u32> = FxHashMap::default();
        let constants = [0, 1].map(|side| {
            let mut alike: FxHashMap<String, u32> = FxHashMap::default();
            let mut numbered = FxHashMap::default();
            for id in used_constants(functions[side]) {
                numbered.entry(id).or_insert_with(|| {
                    if same_pool {
                        return id.raw();
                    }
                    let text = keys[side].of(id);
                    let rank = alike.entry(text.clone()).or_default();
                    *rank += 1;
                    let unused = numbers.len() as u32;
                    *numbers.entry((text, *rank)).or_insert(unused)
                });
            }
            numbered
        });
        Self { functions, constants, keys }
    }

    /// What the compiler knows of both functions, if both are from source.
    pub fn facts(&self) -> Option<[&'a Facts; 2]> {
        Some([self.functions[0].facts.as_ref()?, self.functions[1].facts.as_ref()?])
    }

    /// The constants that count as the same, with the first instruction that uses each.
    pub fn paired_constants(&self) -> Vec<([&'a Constant; 2], Pair)> {
        let [first, second] = [0, 1].map(|side| {
            let function = self.functions[side];
            function.code.iter_enumerated().filter_map(move |(at, instruction)| {
                let id = instruction.constant()?;
                Some((self.constant(side, id)?, (function.constants.get(&id)?, at)))
            })
        });
        let mut partners: FxHashMap<_, _> = second.rev().collect();
        let pair = |(number, (constant, at))| {
            let (partner, other) = partners.remove(&number)?;
            Some(([constant, partner], [at, other]))
        };
        first.filter_map(pair).collect()
    }

    /// Why two operands are not the same.
    pub fn contrast(&self, first: Operand, second: Operand) -> String {
        const LONGEST: usize = 80;
        let (Operand::Constant(a), Operand::Constant(b)) = (first, second) else {
            return "the operands differ".into();
        };
        match [self.keys[0].of(a), self.keys[1].of(b)] {
            [a, b] if a != b && a.len().max(b.len()) <= LONGEST => {
                format!("the constants differ: {a} and {b}")
            }
            _ => "the constants differ".into(),
        }
    }

    pub fn instructions(&self, at: Pair) -> [&'a Instruction; 2] {
        [0, 1].map(|side| &self.functions[side].code[at[side]])
    }

    pub fn constant(&self, side: usize, id: ConstantId) -> Option<u32> {
        self.constants[side].get(&id).copied()
    }

    pub fn same_operand(&self, first: Operand, second: Operand) -> bool {
        match (first, second) {
            (Operand::Constant(a), Operand::Constant(b)) => {
                self.constant(0, a) == self.constant(1, b)
            }
            (Operand::Name(a), Operand::Name(b)) => {
                self.functions[0].names[a] == self.functions[1].names[b]
            }
            (Operand::List(a), Operand::List(b)) => a.iter().eq(b.iter()),
            _ => first == second,
        }
    }

    /// Whether two instructions read alike, wherever they jump.
    pub fn same_instruction(&self, at: Pair) -> bool {
        let [first, second] = self.instructions(at);
        let [a, b] = [first, second].map(|one| significant(one).map(|(_, operand)| operand));
        first.opcode() == second.opcode()
            && first.form.operands == second.form.operands
            && a.zip(b).all(|(a, b)| self.same_operand(a, b))
    }

    pub fn first_difference(&self) -> Option<Pair> {
        let [first, second] = self.functions;
        let jumps_elsewhere = |&id: &InstructionId| {
            let [a, b] = self.instructions([id; 2]);
            a.target() != b.target() || a.table != b.table
        };
        let last = first.code.last_idx().min(second.code.last_idx());
        let shared = || (0..=last.index()).map(InstructionId::new);
        // An added instruction moves the targets of the jumps over it, which are not the news.
        let in_code = shared().find(|&id| !self.same_instruction([id; 2]));
        let in_code = in_code.or_else(|| shared().find(jumps_elsewhere));
        let in_length = (first.code.len() != second.code.len()).then_some(last);
        let count = first.handlers.len().max(second.handlers.len());
        let mut rows = (0..count).map(|row| (first.handlers.get(row), second.handlers.get(row)));
        let in_handlers = rows.find(|(a, b)| a != b).and_then(|(a, b)| Some(a.or(b)?.start));
        let in_header = (first.parameter_count != second.parameter_count).then_some(0.into());
        let differ = |[a, b]: &[&Facts; 2]| (a.new_target, &a.slots) != (b.new_target, &b.slots);
        let in_facts = self.facts().filter(differ).map(|_| 0.into());
        in_header.or(in_code).or(in_length).or(in_handlers).or(in_facts).map(|id| [id.min(last); 2])
    }
}

/// The operands, less those that only say where to jump.
pub fn significant(instruction: &Instruction) -> impl Iterator<Item = (OperandKind, Operand)> {
    let is_switch = instruction.opcode().flow() == Flow::Switch;
    instruction.typed_operands().filter(move |&(kind, _)| {
        kind != OperandKind::Target && !(is_switch && kind == OperandKind::Pool)
    })
}

fn used_constants(function: &Function) -> impl Iterator<Item = ConstantId> {
    function.code.iter().flat_map(significant).filter_map(|(_, operand)| match operand {
        Operand::Constant(id) => Some(id),
        _ => None,
    })
}
