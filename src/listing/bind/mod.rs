//! Matches each instruction's written operands to the operands of its form.

mod constants;
mod omitted;
mod registers;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagnostic::{Report, quoted};
use super::draft::{Draft, Statement};
use super::limits;
use super::mnemonic::Mnemonic;
use super::operand::{Place, Problem, Token, Value, split_integer};
use super::recognize;
use crate::bytecode::{
    ConstantId, Encoding, Flow, Form, Function, Instruction, InstructionId, NameId, Offset,
    Operand, OperandKind, Register, Version,
};

/// Fills `function`'s code, constants and names. Offsets and targets are left to `places`.
pub fn bind(draft: &Draft, spelling: Version, function: &mut Function, report: &mut Report) {
    let forms: Vec<_> = draft.statements.iter().map(|it| recognize::form(it, spelling)).collect();
    let mut binder = Binder::new(draft, &forms, spelling, function, report);
    for (statement, form) in draft.statements.iter().zip(forms) {
        match binder.instruction(statement, form) {
            Ok(instruction) => {
                binder.has_written_r0 |= instruction.writes().any(|it| it == Register::local(0));
                binder.function.code.push(instruction);
            }
            Err((text, message)) => binder.report.error(statement.at.line.span(text), message),
        }
    }
}

struct Binder<'b> {
    spelling: Version,
    function: &'b mut Function,
    report: &'b mut Report,
    pool_size: Option<u32>,
    has_registers: bool,
    has_written_r0: bool,
    next_slot: i32,
    names: FxHashMap<String, NameId>,
    /// The entries made for constants written by value.
    literals: FxHashMap<String, ConstantId>,
}

type Tokens<'t, 'a> = std::iter::Peekable<std::slice::Iter<'t, Token<'a>>>;

impl<'b> Binder<'b> {
    /// Made-up slots and pool entries go after all those that the listing names.
    fn new(
        draft: &Draft,
        forms: &[&Form],
        spelling: Version,
        function: &'b mut Function,
        report: &'b mut Report,
    ) -> Self {
        let (mut slots, mut entries) = (0, 0);
        for (statement, form) in draft.statements.iter().zip(forms) {
            let tokens = &statement.operands.tokens;
            for (index, (kind, token)) in form.operands.iter().zip(tokens).enumerate() {
                let Some(number) = written_index(token) else { continue };
                match kind {
                    OperandKind::Slot => slots = slots.max(number.saturating_add(2)),
                    OperandKind::Pool if form.opcode.flow() == Flow::Switch => {
                        let size = tokens.get(index + 1).and_then(written_index).unwrap_or(1);
                        entries = entries.max(number.saturating_add(size));
                    }
                    OperandKind::Pool if matches!(token.value, Value::Bare(_)) => {}
                    OperandKind::Pool => entries = entries.max(number.saturating_add(1)),
                    OperandKind::Target if statement.mnemonic.is_pooled => {
                        entries = entries.max(number.saturating_add(1))
                    }
                    _ => {}
                }
            }
        }
        let pool_size = draft.pool_size.map(|(size, _)| size);
        let listed = draft.constants.end().raw();
        function.constants = draft.constants.clone();
        function.constant_count =
            entries.max(listed).max(pool_size.unwrap_or(0)).min(limits::CONSTANTS);
        Self {
            spelling,
            function,
            report,
            pool_size: pool_size.map(|size| size.max(listed)),
            has_registers: draft
                .register_count
                .or(draft.frame_bytes)
                .is_none_or(|(count, _)| count > 0),
            has_written_r0: false,
            next_slot: slots.min(limits::OFFSET) as i32,
            names: FxHashMap::default(),
            literals: FxHashMap::default(),
        }
    }

    fn instruction<'a>(
        &mut self,
        statement: &Statement<'a>,
        form: &'static Form,
    ) -> Result<Instruction, Problem<'a>> {
        let mnemonic = statement.mnemonic;
        let mut instruction = Instruction {
            form,
            operands: SmallVec::new(),
            table: Vec::new(),
            offset: Offset::new(0),
            encoding: Encoding::Plain(mnemonic.scale),
            origin: Default::default(),
            position: statement.position,
            line: statement.at.line.number,
        };
        let tokens = &mut statement.operands.tokens.iter().peekable();
        let mut words = tokens.clone().skip(form.operands.contains(&OperandKind::Target).into());
        if let Some(next) = words
            .find(|it| matches!(it.value, Value::Place(_)) && Mnemonic::parse(it.text).is_some())
            && !matches!(form.operands, [OperandKind::Runtime | OperandKind::Intrinsic, ..])
        {
            let advice = "Give each instruction a line of its own";
            return Err((next.text, format!("A line break seems to be missing here. {advice}.")));
        }
        if let Some(index) = mnemonic.short_star {
            instruction.operands.push(Operand::Register(Register::local(index)));
            instruction.encoding = Encoding::ShortStar;
        }
        for (index, &kind) in form.operands.iter().enumerate().skip(instruction.operands.len()) {
            let raw = omitted::raw_operand(statement, form, index);
            let operand = match (kind, tokens.next()) {
                (OperandKind::Target, token) => self.target(statement, token, &mut instruction)?,
                (_, Some(token)) if kind.is_read() || kind.is_written() => {
                    self.registers(statement, form, kind, token, tokens, raw)?
                }
                (_, Some(token)) => self.scalar(kind, token)?,
                (_, None) => self.omitted(statement, form, index, raw)?,
            };
            instruction.operands.push(operand);
        }
        if let Some(extra) = tokens.next() {
            return Err((extra.text, format!("Too many operands: {}.", usage(statement, form))));
        }
        let is_switch = form.opcode.flow() == Flow::Switch;
        if statement.operands.table.is_some() && !is_switch
            || statement.operands.target.is_some() && instruction.target().is_none()
        {
            return Err((
                statement.at.text,
                format!("Unexpected jump target: {}.", usage(statement, form)),
            ));
        }
        let is_unmeasured = statement.size.is_none() && statement.offset.is_none();
        if is_unmeasured && self.spelling.dialect().short_star && instruction.fits_short_star() {
            instruction.encoding = Encoding::ShortStar;
        } else if instruction.encoding != Encoding::ShortStar {
            let scale = instruction.operand_scale(self.spelling).max(mnemonic.scale);
            instruction.encoding = match instruction.encoding {
                Encoding::PooledJump(_, entry) => Encoding::PooledJump(scale, entry),
                _ => Encoding::Plain(scale),
            };
        }
        Ok(instruction)
    }

    fn target<'a>(
        &mut self,
        statement: &Statement<'a>,
        token: Option<&Token<'a>>,
        jump: &mut Instruction,
    ) -> Result<Operand, Problem<'a>> {
        let is_pooled = statement.mnemonic.is_pooled;
        match token.map(|token| (token, &token.value)) {
            Some((token, Value::Number(_) | Value::Constant(Some(_), _))) if is_pooled => {
                jump.encoding =
                    Encoding::PooledJump(statement.mnemonic.scale, self.constant(token)?);
            }
            Some((_, Value::Number(_) | Value::Place(_))) => {}
            None if statement.operands.target.is_some() => {}
            Some((token, _)) => return Err(mismatch(OperandKind::Target, token)),
            None => {
                return Err((
                    statement.at.text,
                    format!("Missing operand: {}.", usage(statement, jump.form)),
                ));
            }
        }
        Ok(Operand::Target(InstructionId::new(0)))
    }

    fn scalar<'a>(&mut self, kind: OperandKind, token: &Token<'a>) -> Result<Operand, Problem<'a>> {
        use OperandKind::*;
        let radix = if self.spelling.prints_typed_operands() { 16 } else { 10 };
        let number = match (kind, &token.value) {
            (Pool, _) => return self.constant(token).map(Operand::Constant),
            (Runtime | NativeSlot | Intrinsic, Value::Name(name)) => {
                return Ok(self.name(kind, name));
            }
            (Runtime | NativeSlot | Intrinsic, Value::Place(Place::Label(name))) => {
                return Ok(self.name(kind, name));
            }
            (Runtime | NativeSlot | Intrinsic, Value::Number(id @ 0..)) => {
                return Ok(self.name(Runtime, &id.to_string()));
            }
            (Runtime | NativeSlot | Intrinsic, _) => None,
            (Embedded, Value::Embedded("None") | Value::Name("None")) => Some(0),
            (Embedded, Value::Embedded(text) | Value::Name(text)) => match split_integer(text) {
                Some((number, "")) => Some(number),
                _ => return Ok(self.name(kind, text)),
            },
            (Flag8 | Flag16, Value::Flag(digits)) => i64::from_str_radix(digits, radix).ok(),
            (Slot, &Value::Slot(number)) | (_, &Value::Number(number) | &Value::Bare(number)) => {
                Some(number)
            }
            _ => None,
        };
        let number = number.ok_or_else(|| mismatch(kind, token))?;
        let (low, high) = match kind {
            Imm => (i32::MIN, i32::MAX),
            Flag8 => (0, 0xff),
            Flag16 | Embedded => (0, 0xffff),
            _ => (0, limits::OFFSET as i32),
        };
        let number = i32::try_from(number).ok().filter(|number| (low..=high).contains(number));
        number
            .map(Operand::Number)
            .ok_or_else(|| (token.text, format!("This number must be from {low} to {high}.")))
    }

    fn name(&mut self, kind: OperandKind, name: &str) -> Operand {
        let name = match kind {
            OperandKind::Intrinsic => {
                format!("_{}", name.trim_start_matches("Inline").trim_start_matches('_'))
            }
            _ => name.to_owned(),
        };
        Operand::Name(
            *self
                .names
                .entry(name)
                .or_insert_with_key(|name| self.function.names.push(name.clone())),
        )
    }
}

fn written_index(token: &Token) -> Option<u32> {
    match token.value {
        Value::Number(number) | Value::Bare(number) | Value::Slot(number) => number.try_into().ok(),
        Value::Constant(index, _) => index,
        _ => None,
    }
}

fn mismatch<'a>(kind: OperandKind, token: &Token<'a>) -> Problem<'a> {
    (
        token.text,
        format!(
            "Expected {} such as `{}`, but found {}.",
            kind.description(),
            kind.example(),
            quoted(token.text)
        ),
    )
}

fn usage(statement: &Statement, form: &Form) -> String {
    let name = statement.at.text;
    if form.operands.is_empty() || statement.mnemonic.short_star.is_some() {
        return format!("`{name}` takes none");
    }
    let examples: Vec<_> = form.operands.iter().map(|kind| kind.example()).collect();
    format!("write it as in `{name} {}`", examples.join(", "))
}
