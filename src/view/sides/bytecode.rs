//! Two listings aligned. Offsets, pool indexes and feedback slots shift after any change, so they
//! do not count as differences.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use super::{Pairing, pair_twice};
use crate::bytecode::{Function, InstructionId, Operand, OperandKind};
use crate::listing::instruction_text;
use crate::optimizer::checker::{Spelling, significant};

const LONGEST_CONSTANT: usize = 40;

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct Alignment {
    pub counts: [SideCounts; 2],
    pub rows: Vec<AlignedRow>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct SideCounts {
    pub bytecodes: usize,
    pub bytes: u32,
    pub registers: u32,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct AlignedRow {
    pub first: Option<AlignedInstruction>,
    pub second: Option<AlignedInstruction>,
    pub differs: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct AlignedInstruction {
    pub offset: u32,
    pub line: u32,
    pub instruction: String,
    /// What its pool operand holds, cut short if it is long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constant: Option<String>,
}

impl Alignment {
    pub(crate) fn new(functions: [&Function; 2]) -> Self {
        let spelling = Spelling::new(functions);
        let exact = [0, 1].map(|side| keys(&spelling, side));
        let rough = functions.map(|function| {
            function.code.iter().map(|it| it.opcode().name().to_owned()).collect::<Vec<_>>()
        });
        let pairs = pair_twice([&exact[0], &exact[1]], [&rough[0], &rough[1]]);
        let landings = [0, 1].map(|side| landings(&pairs, side));
        let row = |pair: &Pairing| {
            let [first, second] = [0, 1]
                .map(|side| pair[side].map(|at| shown(functions[side], InstructionId::new(at))));
            let is_same = pair[0].zip(pair[1]).is_some_and(|(a, b)| {
                let [from_a, from_b] = [(0, a), (1, b)].map(|(side, at)| {
                    let landings = &landings[side];
                    functions[side].code[at].targets().map(|target| landings[target.index()])
                });
                exact[0][a] == exact[1][b] && from_a.eq(from_b)
            });
            AlignedRow { first, second, differs: !is_same }
        };
        Self { counts: functions.map(SideCounts::new), rows: pairs.iter().map(row).collect() }
    }
}

fn keys(spelling: &Spelling, side: usize) -> Vec<String> {
    let function = spelling.functions[side];
    let operand_key = |(kind, operand)| match (kind, operand) {
        (OperandKind::Slot | OperandKind::Embedded, _) => None,
        (_, Operand::Constant(id)) => Some(format!(" {:?}", spelling.constant(side, id))),
        (_, Operand::Name(id)) => Some(format!(" {}", function.names[id])),
        (_, Operand::List(list)) => Some(format!(" {list}")),
        _ => Some(format!(" {operand:?}")),
    };
    let keys = function.code.iter().map(|instruction| {
        let operands: String = significant(instruction).filter_map(operand_key).collect();
        format!("{}{operands}", instruction.opcode().name())
    });
    keys.collect()
}

/// For each instruction of a side, how many shared rows come before it. Jumps that agree in this
/// land in the same place, whatever one side has added there.
fn landings(pairs: &[Pairing], side: usize) -> Vec<usize> {
    let mut shared = 0;
    let landing = |pair: &Pairing| {
        let before = shared;
        shared += usize::from(pair.iter().all(Option::is_some));
        pair[side].map(|_| before)
    };
    pairs.iter().filter_map(landing).collect()
}

fn shown(function: &Function, id: InstructionId) -> AlignedInstruction {
    let instruction = &function.code[id];
    let mut operands = significant(instruction);
    let constant = operands.find_map(|(_, operand)| match operand {
        Operand::Constant(id) => function.constants.get(&id),
        _ => None,
    });
    let brief = |text: String| match text.char_indices().nth(LONGEST_CONSTANT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    };
    AlignedInstruction {
        offset: instruction.offset.raw(),
        line: instruction.line,
        instruction: instruction_text(function, id),
        constant: constant.map(|it| brief(it.brief().replace(char::is_control, " "))),
    }
}

impl SideCounts {
    fn new(function: &Function) -> Self {
        let (bytes, registers) = (function.length, function.register_count);
        Self { bytecodes: function.code.len(), bytes, registers }
    }
}

impl fmt::Display for Alignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cell = |side: &Option<AlignedInstruction>| {
            side.as_ref().map_or(String::new(), |it| {
                let constant = it.constant.as_ref().map(|text| format!("  ; {text}"));
                format!("{:>4} : {}{}", it.offset, it.instruction, constant.unwrap_or_default())
            })
        };
        let heading = self.counts.each_ref().map(|SideCounts { bytecodes, bytes, registers }| {
            format!("bytecodes {bytecodes}, bytes {bytes}, registers {registers}")
        });
        let rows = self.rows.iter().map(|row| {
            let sign = match (&row.first, &row.second) {
                (Some(_), None) => '<',
                (None, _) => '>',
                _ if row.differs => '|',
                _ => ' ',
            };
            ([cell(&row.first), cell(&row.second)], sign)
        });
        let lines: Vec<_> = std::iter::once((heading, ' ')).chain(rows).collect();
        let width = lines.iter().map(|([left, _], _)| left.chars().count()).max().unwrap_or(0);
        // A switch's table can be far longer than any other row.
        let width = width.min(2 * LONGEST_CONSTANT);
        lines.iter().try_for_each(|([left, right], sign)| {
            writeln!(f, "{}", format!("  {left:width$} {sign} {right}").trim_end())
        })
    }
}
