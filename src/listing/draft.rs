//! Everything that one function's lines state, before any of it is checked against the rest.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::diagnostic::{Report, quoted};
use super::instruction_line::InstructionLine;
use super::line::{Line, Span};
use super::mnemonic::{self, Mnemonic, prefix_scale};
use super::operand::{self, Operands, Place, Problem, Value, split_place};
use super::scan::{Field, Item, Scanner};
use super::{constant, golden, limits};
use crate::bytecode::{
    Allocation, ConstantId, ConstantPool, Feedback, Hint, InstructionId, Register, Scale,
    SourcePosition, Version,
};

pub const DIRECTIVES: [&str; 6] = ["v8", "locals", "allocate", "free", "try", "feedback"];

/// A value, and where it is written.
pub type Written<'a, T> = (T, Span<'a>);

#[derive(Default)]
pub struct Draft<'a> {
    pub version: Option<Version>,
    /// The ranges of releases that print the header and footer lines found.
    pub clues: Vec<(Version, Version)>,
    pub length: Option<u32>,
    pub parameter_count: Option<Written<'a, u32>>,
    pub register_count: Option<Written<'a, u32>>,
    pub frame_bytes: Option<Written<'a, u32>>,
    pub locals: Option<Written<'a, u32>>,
    pub statements: Vec<Statement<'a>>,
    /// Each label's instruction, which may be one past the last.
    pub labels: FxHashMap<&'a str, InstructionId>,
    /// Each `...`, by the instruction after it.
    pub gaps: BTreeMap<InstructionId, Span<'a>>,
    pub allocations: Vec<Written<'a, (InstructionId, Allocation)>>,
    pub pool_size: Option<Written<'a, u32>>,
    pub constants: ConstantPool,
    /// The handler table's heading, with its size in bytes if given.
    pub handler_table: Option<Written<'a, Option<u32>>>,
    pub handlers: Vec<HandlerRow<'a>>,
    pub feedback: Option<Feedback>,
}

/// One instruction as written.
pub struct Statement<'a> {
    /// The mnemonic's text.
    pub at: Span<'a>,
    pub mnemonic: Mnemonic,
    pub operands: Operands<'a>,
    pub position: Option<SourcePosition>,
    pub address: Option<u64>,
    pub offset: Option<u32>,
    pub bytes: smallvec::SmallVec<[u8; 16]>,
    /// From the bytes, or from a golden file's operand widths.
    pub size: Option<u32>,
    pub is_golden: bool,
}

pub struct HandlerRow<'a> {
    pub at: Span<'a>,
    /// Start, end and target.
    pub places: [Place<'a>; 3],
    pub prediction: Option<u32>,
    pub context: Option<Register>,
}

/// What is needed only while the lines are collected.
#[derive(Default)]
struct Pending<'a> {
    descriptions: Vec<(u32, u32, String)>,
    possible_offsets: Vec<Option<u32>>,
    /// Lines of other text, by the instruction after them.
    strays: Vec<(usize, Span<'a>)>,
    prefix: Option<(Scale, Option<SourcePosition>)>,
}

impl<'a> Draft<'a> {
    pub fn collect(lines: &'a [Line<'a>], report: &mut Report) -> Self {
        let (mut draft, mut pending, mut scanner) =
            (Self::default(), Pending::default(), Scanner::default());
        for line in lines {
            if let Err((text, message)) =
                draft.take(scanner.item(&line.text), line, &mut pending, report.is_full())
            {
                report.error(line.span(text), message);
            }
        }
        for (first, last, description) in pending.descriptions {
            let constant = constant::from_description(&description);
            for index in first..=last {
                constant::add(
                    &mut draft.constants,
                    ConstantId::from_raw(index),
                    constant.clone(),
                    &description,
                );
            }
        }
        draft.settle_offsets(&pending.possible_offsets, report);
        draft.report_strays(&pending.strays, report);
        draft
    }

    fn next_id(&self) -> InstructionId {
        InstructionId::new(self.statements.len())
    }

    fn take(
        &mut self,
        item: Item<'a>,
        line: &'a Line,
        pending: &mut Pending<'a>,
        is_hopeless: bool,
    ) -> Result<(), Problem<'a>> {
        let at = line.whole();
        match item {
            Item::Instruction(_) if is_hopeless => {}
            Item::Instruction(first) => {
                first.joined().try_for_each(|it| self.take_instruction(it, line, pending))?
            }
            Item::Collapsed(_) => {
                let advice = "Copy it again from where each instruction has a line of its own";
                return Err((at.text, format!("This listing has lost its line breaks. {advice}.")));
            }
            Item::Label(name) => self.take_label(name)?,
            Item::Directive(name, arguments) => self.take_directive(name, arguments, at)?,
            Item::Gap => drop(self.gaps.insert(self.next_id(), at)),
            Item::Header { is_generating: true, .. } => {
                self.clues.push((Version::OLDEST, Version::V6_2))
            }
            Item::Decoration(_, oldest, newest) => self.clues.push((oldest, newest)),
            Item::Field(Field::Length, length) => self.length = Some(length),
            Item::Field(Field::Parameters, count) => self.parameter_count = Some((count, at)),
            Item::Field(Field::Registers, count) => self.register_count = Some((count, at)),
            Item::Field(Field::FrameBytes, size) => self.frame_bytes = Some((size, at)),
            Item::Pool { size } => self.pool_size = size.map(|size| (size, at)),
            Item::PoolEntry { first, last, description } => {
                let is_in_order =
                    pending.descriptions.last().is_none_or(|&(_, before, _)| before < first);
                if last >= limits::CONSTANTS {
                    return Err((
                        at.text,
                        format!("A pool may hold at most {} constants.", limits::CONSTANTS),
                    ));
                } else if last > first && description.len() > 64 {
                    return Err((
                        at.text,
                        "Only a number or a hole can fill a run of entries.".into(),
                    ));
                } else if !is_in_order || last < first {
                    return Err((
                        at.text,
                        "Constant pool entries must be in ascending order.".into(),
                    ));
                }
                pending.descriptions.push((first, last, description.to_owned()));
            }
            Item::PoolContinuation(text) => {
                if let Some((.., description)) =
                    pending.descriptions.last_mut().filter(|(first, last, _)| first == last)
                {
                    description.extend(["\n", text]);
                }
            }
            Item::GoldenConstant(text) => {
                let entry = self.constants.end();
                constant::add(&mut self.constants, entry, golden::constant(text), text);
            }
            Item::HandlerTable { size } => self.handler_table = Some((size, at)),
            Item::Handler(row) => {
                let &[start, end, target, ..] = row.as_slice() else {
                    return Err((at.text, "Expected a handler's start, end and target.".into()));
                };
                let places = [start, end, target].map(|offset| Place::Offset(offset, at.text));
                let context =
                    row.get(4).map(|&index| Register::local(index.min(limits::REGISTERS)));
                self.handlers.push(HandlerRow {
                    at,
                    places,
                    prediction: row.get(3).copied(),
                    context,
                });
            }
            Item::Other(_) | Item::HeapObject => pending.strays.push((self.statements.len(), at)),
            Item::Blank | Item::Header { .. } | Item::SnippetStart | Item::Snippet(_) => {}
            Item::HeaderContinuation { .. } | Item::Divider | Item::Start | Item::End => {}
            Item::DebugPrintStart | Item::DebugPrint(_) => {}
        }
        Ok(())
    }

    fn take_instruction(
        &mut self,
        written: InstructionLine<'a>,
        line: &'a Line,
        pending: &mut Pending,
    ) -> Result<(), Problem<'a>> {
        let InstructionLine { name, mut position, address, offset, bytes, is_golden, .. } = written;
        if let Some(scale) = prefix_scale(name).filter(|_| is_golden) {
            pending.prefix = Some((scale, position));
            return Ok(());
        }
        if let Some(label) = written.label {
            self.take_label(label)?;
        }
        let mut mnemonic = written.mnemonic.ok_or_else(|| {
            let nearest = mnemonic::nearest(name);
            (
                name,
                format!("Unknown bytecode {}. The nearest known one is `{nearest}`.", quoted(name)),
            )
        })?;
        if let Some((scale, prefix_position)) = pending.prefix.take() {
            (mnemonic.scale, position) = (scale, position.or(prefix_position));
        }
        let (mut operands, size) = if is_golden {
            let (operands, size) = golden::operands(written.operands)?;
            (operands, Some(mnemonic.scale.prefix_size() + 1 + size))
        } else {
            (operand::parse(written.operands)?, None)
        };
        // `JumpIfTrueConstant [3] @400` gives the target after the pool index.
        if let [_, second] = operands.tokens.as_slice()
            && let (Value::Place(place), true) = (&second.value, mnemonic.is_pooled)
        {
            operands.target = Some(*place);
            operands.tokens.pop();
        }
        pending.possible_offsets.push(written.possible_offset);
        let at = line.span(name);
        self.statements.push(Statement {
            at,
            mnemonic,
            operands,
            position,
            address,
            offset,
            bytes,
            size,
            is_golden,
        });
        Ok(())
    }

    fn take_label(&mut self, name: &'a str) -> Result<(), Problem<'a>> {
        if Register::named(name).is_some() {
            return Err((
                name,
                format!("{} is a register, so it cannot be a label.", quoted(name)),
            ));
        }
        match self.labels.insert(name, self.next_id()) {
            Some(_) => Err((name, format!("The label {} is defined twice.", quoted(name)))),
            None => Ok(()),
        }
    }

    fn take_directive(
        &mut self,
        name: &'a str,
        arguments: &'a str,
        at: Span<'a>,
    ) -> Result<(), Problem<'a>> {
        let mut words = arguments.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        let expected = |example: &str| (at.text, format!("Expected a line such as `{example}`."));
        match name {
            "v8" => self.version = Some(arguments.parse().map_err(|_| expected(".v8 13.6"))?),
            "locals" => {
                self.locals = Some((arguments.parse().map_err(|_| expected(".locals 2"))?, at))
            }
            "allocate" | "free" => {
                let event = if name == "free" { Allocation::Free } else { Allocation::Allocate };
                for word in words {
                    let register =
                        Register::named(word).filter(|register| register.local_index().is_some());
                    let register = register.ok_or_else(|| expected(&format!(".{name} r2, r3")))?;
                    self.allocations.push(((self.next_id(), event(register)), at.line.span(word)));
                }
            }
            "try" => {
                let row = try_row(&mut words, at).filter(|_| words.next().is_none());
                self.handlers.push(row.ok_or_else(|| expected(".try start, end, handler, r1"))?);
            }
            "feedback" => {
                let hints: Option<Feedback> = words.map(slot_hint).collect();
                let hints = hints.ok_or_else(|| expected(".feedback 0=SignedSmall, 1=Number"))?;
                self.feedback.get_or_insert_default().extend(hints);
            }
            _ => {
                let known = DIRECTIVES.join("`, `.");
                return Err((
                    name,
                    format!(
                        "Unknown directive {}. Expected `.function`, `.{known}`.",
                        quoted(name)
                    ),
                ));
            }
        }
        Ok(())
    }

    /// Decides whether numbers such as the `12` of `12 LdaFalse` are offsets or bytes, and derives
    /// offsets from addresses.
    fn settle_offsets(&mut self, possible_offsets: &[Option<u32>], report: &mut Report) {
        let numbered = self
            .statements
            .iter()
            .zip(possible_offsets)
            .filter(|(it, _)| it.offset.is_some() || !it.bytes.is_empty());
        let offsets: Option<Vec<u32>> =
            numbered.map(|(it, possible)| it.offset.or(*possible)).collect();
        let has_offsets = self.statements.iter().any(|it| it.offset.is_some());
        let has_only_one_column = self.statements.iter().all(|it| it.bytes.len() <= 1);
        let are_offsets = offsets
            .is_some_and(|offsets| has_offsets || has_only_one_column && offsets.is_sorted());
        for (statement, &possible) in self.statements.iter_mut().zip(possible_offsets) {
            if are_offsets && possible.is_some() {
                statement.offset = possible;
                statement.bytes.remove(0);
            }
            if !statement.bytes.is_empty() {
                statement.size = Some(statement.bytes.len().min(64) as u32);
            }
        }

        let base = self.base_address();
        for statement in &mut self.statements {
            let from_address =
                statement.address.zip(base).map(|(address, base)| address.wrapping_sub(base));
            match (statement.offset.map(u64::from), from_address) {
                (Some(offset), Some(implied)) if offset.abs_diff(implied) > u64::from(u16::MAX) => {
                    let advice = "Chromium's processes print at once; capture with `--print-bytecode-filter`";
                    report.error(
                        statement.at,
                        format!("This line's address is in another function. {advice}."),
                    );
                }
                (Some(offset), _) | (None, Some(offset)) if offset > u64::from(limits::OFFSET) => {
                    report.error(
                        statement.at,
                        format!("This offset is past the limit of {}.", limits::OFFSET),
                    );
                }
                (None, Some(offset)) => statement.offset = Some(offset as u32),
                _ => {}
            }
        }
    }

    /// The address of offset 0: from any pair of an address and its offset, else the first line's.
    fn base_address(&self) -> Option<u64> {
        let pairs = self.statements.iter().flat_map(|it| {
            let target = match it.operands.target {
                Some(Place::Offset(offset, _)) => Some(offset),
                _ => None,
            };
            [it.address.zip(it.offset), it.operands.target_address.zip(target)]
        });
        let from_pair =
            pairs.flatten().next().map(|(address, offset)| address.wrapping_sub(offset.into()));
        from_pair.or_else(|| self.statements.iter().find_map(|it| it.address))
    }

    /// Other text among the instructions may be one of them, unless offsets would reveal a loss.
    fn report_strays(&self, strays: &[(usize, Span)], report: &mut Report) {
        for &(next, at) in strays {
            let Some([before, after]) =
                next.checked_sub(1).and_then(|before| self.statements.get(before..=next))
            else {
                continue;
            };
            if before.offset.is_some() && after.offset.is_some() {
                report.warning(at, "This line is not an instruction, and is ignored.");
            } else {
                let found = quoted(at.text);
                report.error(
                    at,
                    format!(
                        "Expected an instruction, a label or a `//` comment, but found {found}."
                    ),
                );
            }
        }
    }
}

fn try_row<'a>(words: &mut impl Iterator<Item = &'a str>, at: Span<'a>) -> Option<HandlerRow<'a>> {
    let mut place =
        || split_place(words.next()?).filter(|(_, rest)| rest.is_empty()).map(|(place, _)| place);
    let places = [place()?, place()?, place()?];
    let context = words.next().map_or(Some(None), |word| Register::named(word).map(Some))?;
    let prediction = words.next().map_or(Some(CAUGHT), |word| word.parse().ok())?;
    Some(HandlerRow { at, places, prediction: Some(prediction), context })
}

/// V8's prediction for a plain `catch`.
pub const CAUGHT: u32 = 1;

fn slot_hint(word: &str) -> Option<(u32, Hint)> {
    let (slot, hint) = word.split_once('=')?;
    Some((slot.parse().ok()?, Hint::spelled(hint)?))
}
