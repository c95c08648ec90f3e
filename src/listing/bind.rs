//! Matches each instruction's written operands to the operands of its form.
//!
//! An operand that is left out comes from the raw bytes if they are there. Otherwise a feedback
//! slot gets an unused number, a trailing flag or depth is 0, and anything else is an error.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagnostic::{Report, quoted};
use super::draft::{Draft, Statement};
use super::operand::{Problem, Token, Value, split_integer};
use super::recognize;
use super::{constant, limits};
use crate::bytecode::{
    Constant, ConstantId, Encoding, Flow, Form, Function, Instruction, InstructionId, NameId,
    Offset, Opcode, Operand, OperandKind, Register, RegisterList, Version,
};

/// Fills `function`'s code, constants and names. Offsets and targets are left to `places`.
pub fn bind(draft: &Draft, spelling: Version, function: &mut Function, report: &mut Report) {
    let forms: Vec<_> = draft.statements.iter().map(|it| recognize::form(it, spelling)).collect();
    let mut binder = Binder::new(draft, &forms, spelling, function, report);
    for (statement, form) in draft.statements.iter().zip(forms) {
        match binder.instruction(statement, form) {
            Ok(instruction) => {
                binder.has_written_r0 |= instruction.writes().next().is_some()
                    && instruction.output().is_some_and(|list| list.first == Register::local(0));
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
        let listed = draft.constants.keys().next_back().map_or(0, |last| last.raw() + 1);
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
            position: statement.position,
            line: statement.at.line.number,
        };
        let tokens = &mut statement.operands.tokens.iter().peekable();
        if let Some(index) = mnemonic.short_star {
            instruction.operands.push(Operand::Register(Register::local(index)));
            instruction.encoding = Encoding::ShortStar;
        }
        for (index, &kind) in form.operands.iter().enumerate().skip(instruction.operands.len()) {
            let raw = raw_operand(statement, form, index);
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
        if instruction.encoding != Encoding::ShortStar {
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

    fn registers<'a>(
        &mut self,
        statement: &Statement<'a>,
        form: &Form,
        kind: OperandKind,
        token: &Token<'a>,
        rest: &mut Tokens<'_, 'a>,
        raw: Option<u32>,
    ) -> Result<Operand, Problem<'a>> {
        use OperandKind::*;
        let fixed_count = match kind {
            Pair | PairOut => Some(2),
            TripleOut => Some(3),
            _ => None,
        };
        let (first, count) = match (kind, &token.value) {
            (Reg | RegOut | RegInOut, &Value::Register(register)) => {
                return Ok(Operand::Register(register));
            }
            (Reg | RegOut | RegInOut, _) => return Err(mismatch(kind, token)),
            (List | ListOut, &Value::Register(first)) if statement.is_golden => {
                (first, rest.next().and_then(written_index).ok_or_else(|| mismatch(kind, token))?)
            }
            (_, &Value::Register(first)) => (first, fixed_count.unwrap_or(1)),
            (_, Value::NoRegisters) => (Register::local(0), 0),
            (_, &Value::Range(first, last)) => match (first.local_index(), last.local_index()) {
                (Some(0), Some(0)) if fixed_count.is_none() => {
                    (first, self.count_of_r0_r0(statement, form, token, raw))
                }
                (Some(low), Some(high)) if low <= high => (first, high - low + 1),
                // V8 gives r0 as the last register of an empty list.
                (Some(_), Some(0)) => (first, 0),
                _ if first == last => (first, 1),
                _ => return Err((
                    token.text,
                    "A list of several registers must run upwards through locals, as in `r1-r3`."
                        .into(),
                )),
            },
            _ => return Err(mismatch(kind, token)),
        };
        if fixed_count.is_some_and(|fixed| fixed != count)
            || count > 1 && first.local_index().is_none()
        {
            return Err(mismatch(kind, token));
        } else if count > limits::REGISTERS {
            return Err((
                token.text,
                format!("A function may have at most {} registers.", limits::REGISTERS),
            ));
        } else if count < fewest_registers(form.opcode) {
            let needed = fewest_registers(form.opcode);
            return Err((
                token.text,
                format!("`{}` needs at least {needed} in its register list.", form.mnemonic),
            ));
        }
        Ok(Operand::List(if count == 0 {
            RegisterList::EMPTY
        } else {
            RegisterList { first, count }
        }))
    }

    /// V8 prints both an empty list and `r0` alone as `r0-r0`. Only the bytes tell them apart.
    fn count_of_r0_r0(
        &mut self,
        statement: &Statement,
        form: &Form,
        token: &Token,
        raw: Option<u32>,
    ) -> u32 {
        if let Some(count) = raw {
            return count.min(1);
        }
        let is_generator =
            matches!(form.opcode, Opcode::SuspendGenerator | Opcode::ResumeGenerator);
        if !self.has_registers || is_generator || fewest_registers(form.opcode) > 0 {
            return self.has_registers.into();
        }
        let assumed =
            if self.has_written_r0 { "r0 alone" } else { "empty, since nothing has written r0" };
        let message = format!(
            "Without raw bytes, `r0-r0` is either empty or r0 alone. Assumed {assumed}; write `()` or `r0` to choose."
        );
        self.report.warning(statement.at.line.span(token.text), message);
        self.has_written_r0.into()
    }

    fn scalar<'a>(&mut self, kind: OperandKind, token: &Token<'a>) -> Result<Operand, Problem<'a>> {
        use OperandKind::*;
        let radix = if self.spelling.prints_typed_operands() { 16 } else { 10 };
        let number = match (kind, &token.value) {
            (Pool, _) => return self.constant(token).map(Operand::Constant),
            (Runtime | NativeSlot | Intrinsic, Value::Name(name)) => {
                return Ok(self.name(kind, name));
            }
            (
                Runtime | NativeSlot | Intrinsic,
                Value::Place(super::operand::Place::Label(name)),
            ) => return Ok(self.name(kind, name)),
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

    fn constant<'a>(&mut self, token: &Token<'a>) -> Result<ConstantId, Problem<'a>> {
        let literal = match &token.value {
            Value::Number(_) | Value::Constant(Some(_), _) => return self.indexed_constant(token),
            Value::Constant(None, constant) => (**constant).clone(),
            &Value::Bare(value) => i32::try_from(value).map_or_else(
                |_| Constant::Number(token.text.parse().unwrap_or(value as f64)),
                Constant::Smi,
            ),
            _ => return Err(mismatch(OperandKind::Pool, token)),
        };
        // Equal descriptions such as `<SharedFunctionInfo>` may still be different objects.
        let is_value = literal.string().is_some() || !matches!(literal, Constant::Object(_));
        if let Some(&entry) = self.literals.get(token.text).filter(|_| is_value) {
            return Ok(entry);
        }
        let entry = self.new_entries(1).ok_or_else(|| pool_is_full(token.text))?;
        constant::add(&mut self.function.constants, entry, literal, token.text);
        self.literals.insert(token.text.to_owned(), entry);
        Ok(entry)
    }

    fn indexed_constant<'a>(&mut self, token: &Token<'a>) -> Result<ConstantId, Problem<'a>> {
        let index = written_index(token).filter(|&index| index < limits::CONSTANTS);
        let entry = ConstantId::from_raw(index.ok_or_else(|| pool_is_full(token.text))?);
        if let Value::Constant(_, constant) = &token.value {
            if !self.function.constants.contains_key(&entry) {
                constant::add(
                    &mut self.function.constants,
                    entry,
                    (**constant).clone(),
                    token.text,
                );
            }
        } else if let Some(size) = self.pool_size.filter(|&size| entry.raw() >= size) {
            let advice = "Give the constant by value, as in `\"name\"`, or add it to the pool";
            return Err((
                token.text,
                format!("The constant pool's size is {size}, so it has no such entry. {advice}."),
            ));
        }
        Ok(entry)
    }

    fn new_entries(&mut self, count: u32) -> Option<ConstantId> {
        let first = self.function.constant_count;
        self.function.constant_count =
            first.checked_add(count).filter(|&end| end <= limits::CONSTANTS)?;
        Some(ConstantId::from_raw(first))
    }

    fn omitted<'a>(
        &mut self,
        statement: &Statement<'a>,
        form: &Form,
        index: usize,
        raw: Option<u32>,
    ) -> Result<Operand, Problem<'a>> {
        use OperandKind::*;
        let (kind, at) = (form.operands[index], statement.at);
        if let Some(raw) =
            raw.filter(|_| matches!(kind, Pool | Slot | Embedded | Index | Imm | Flag8 | Flag16))
        {
            let unused_bits = 32 - 8 * form.operand_size(kind, statement.mnemonic.scale);
            let signed = (raw << unused_bits) as i32 >> unused_bits;
            let number = if kind == Imm { signed.into() } else { raw.into() };
            let operand =
                self.scalar(kind, &Token { text: at.text, value: Value::Number(number) })?;
            if let Operand::Constant(entry) = operand {
                self.function.constant_count = self.function.constant_count.max(entry.raw() + 1);
            }
            return Ok(operand);
        }
        if let Some(table) =
            statement.operands.table.as_ref().filter(|_| matches!(kind, Pool | Index | Imm))
        {
            let cases = table.iter().map(|&(case, _)| case);
            let first = cases.clone().min().filter(|_| form.operands.contains(&Imm)).unwrap_or(0);
            let size = cases.max().map_or(0, |last| last.abs_diff(first).saturating_add(1));
            return Ok(match kind {
                Pool => {
                    Operand::Constant(self.new_entries(size).ok_or_else(|| pool_is_full(at.text))?)
                }
                Index => Operand::Number(size.min(limits::CONSTANTS) as i32),
                _ => Operand::Number(first),
            });
        }
        match kind {
            Slot => {
                self.report.note(at, "Feedback slots are left out; unused numbers are assumed.");
                self.next_slot += 1;
                Ok(Operand::Number(self.next_slot - 1))
            }
            Embedded => Ok(Operand::Number(0)),
            // A loop's depth only tells V8 when to replace it on the stack.
            Imm if form.opcode == Opcode::JumpLoop => Ok(Operand::Number(0)),
            Index | Flag8 | Flag16 if index > 0 && form.opcode.flow() != Flow::Switch => {
                self.report.warning(
                    at,
                    format!(
                        "Operand {} of `{}` is left out; 0 is assumed.",
                        index + 1,
                        form.mnemonic
                    ),
                );
                Ok(Operand::Number(0))
            }
            _ => Err((at.text, format!("Missing operand: {}.", usage(statement, form)))),
        }
    }
}

fn written_index(token: &Token) -> Option<u32> {
    match token.value {
        Value::Number(number) | Value::Bare(number) | Value::Slot(number) => number.try_into().ok(),
        Value::Constant(index, _) => index,
        _ => None,
    }
}

/// An operand's value in the raw bytes; for a list, its count.
fn raw_operand(statement: &Statement, form: &Form, index: usize) -> Option<u32> {
    let scale = statement.mnemonic.scale;
    if statement.bytes.len() != form.size(scale) as usize {
        return None;
    }
    let size = |kind: &OperandKind| form.operand_size(*kind, scale) as usize;
    let end = statement.bytes.len() - form.operands[index + 1..].iter().map(size).sum::<usize>();
    let width = match &form.operands[index] {
        OperandKind::List | OperandKind::ListOut => scale as usize,
        kind => size(kind),
    };
    Some(
        statement.bytes[end - width..end]
            .iter()
            .rfold(0, |value, &byte| value << 8 | u32::from(byte)),
    )
}

/// A call's list starts with its receiver, and a spread is the last argument.
fn fewest_registers(opcode: Opcode) -> u32 {
    match opcode {
        Opcode::CallWithSpread => 2,
        Opcode::CallAnyReceiver | Opcode::CallProperty | Opcode::ConstructWithSpread => 1,
        _ => 0,
    }
}

fn pool_is_full(text: &str) -> Problem<'_> {
    (text, format!("A constant's index must be from 0 to {}.", limits::CONSTANTS - 1))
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
