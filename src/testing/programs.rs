//! Seeded random functions that are valid, and unlike anything V8 generates: any register may be
//! read anywhere, most instructions are transfers, and nothing is allocated like a stack.

use fastrand::Rng;

use crate::bytecode::Opcode::*;
use crate::bytecode::{
    Constant, ConstantId, Encoding, Function, Handler, Instruction, InstructionId, Offset, Opcode,
    Operand, OperandKind, Register, RegisterList, Scale, SourcePosition, assemble,
};

/// About `size` instructions, with branches, nested loops, handlers and register lists.
pub fn generate(seed: u64, size: usize) -> Function {
    Generator::new(seed, false).function(size)
}

/// The same, and also contexts, for-in loops, string comparisons, suspends and source positions.
pub fn generate_rich(seed: u64, size: usize) -> Function {
    Generator::new(seed, true).function(size)
}

const MAX_DEPTH: u32 = 4;
/// Each level of nesting has this many registers that only its own construct writes.
const RESERVED: u32 = 5;
const STRINGS: [&str; 3] = ["x", "y", "object"];

struct Generator {
    rng: Rng,
    rich: bool,
    function: Function,
    /// `r0` up to this count may be used freely.
    free: u32,
    slots: i32,
    depth: u32,
    /// For each enclosing loop, its jumps to the end of the body and past it.
    loops: Vec<[Vec<InstructionId>; 2]>,
    generator: Option<Register>,
}

impl Generator {
    fn new(seed: u64, rich: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let free = rng.u32(3..9);
        let string = |text: &str| Constant::String(text.into());
        let function = Function {
            name: format!("seed{seed}"),
            parameter_count: rng.u32(2..5),
            register_count: free + RESERVED * MAX_DEPTH + 1,
            constants: STRINGS.map(string).to_vec().into(),
            constant_count: STRINGS.len() as u32,
            ..Function::default()
        };
        let last = Register::local(function.register_count - 1);
        let generator = (rich && rng.u8(..4) == 0).then_some(last);
        Self { rng, rich, function, free, slots: 0, depth: 0, loops: Vec::new(), generator }
    }

    fn function(mut self, size: usize) -> Function {
        if let Some(generator) = self.generator {
            self.emit(SwitchOnGeneratorState, &[generator]);
        }
        self.emit(LdaUndefined, &[]);
        self.block(size);
        self.emit(Return, &[]);
        if self.generator.is_some() {
            self.finish_resume_table();
        }
        assemble(&mut self.function);
        self.function
    }

    /// The accumulator has a value before and after.
    fn block(&mut self, size: usize) {
        let end = self.function.code.len() + size;
        while let Some(room @ 1..) = end.checked_sub(self.function.code.len()) {
            if self.depth == MAX_DEPTH || self.rng.u8(..8) != 0 {
                self.simple();
                continue;
            }
            let inner = self.rng.usize(..=room.min(60 >> self.depth));
            let reserved = Register::local(self.free + RESERVED * self.depth);
            self.depth += 1;
            match self.rng.u8(..if self.rich { 9 } else { 7 }) {
                0 | 1 => self.conditional(inner),
                2 | 3 => self.repeat(inner),
                4 => self.try_catch(inner, reserved),
                5 | 6 => self.leave_early(),
                7 => self.scope(inner, reserved),
                _ => self.for_in(inner, RegisterList { first: reserved, count: RESERVED }),
            }
            self.depth -= 1;
        }
    }

    fn simple(&mut self) {
        let (a, b, to) = (self.readable(), self.readable(), self.writable());
        match self.rng.u8(..if self.rich { 24 } else { 19 }) {
            0..4 => self.emit(Ldar, &[a]),
            4..8 => self.emit(Star, &[to]),
            8..11 => self.emit(Mov, &[a, to]),
            11 | 12 => self.emit_one_of(&[LdaZero, LdaSmi, LdaUndefined, LdaConstant], &[]),
            13 | 14 => self.emit_one_of(&[Add, Sub, Mul, BitwiseAnd, TestLessThan], &[a]),
            15 => self.emit_one_of(&[Inc, AddSmi, LdaGlobal], &[]),
            16 => self.emit_one_of(&[GetNamedProperty, GetKeyedProperty], &[a]),
            17 => self.emit_one_of(&[CallProperty, CallUndefinedReceiver], &[a]),
            18 => {
                self.emit(SetKeyedProperty, &[a, b]);
                self.emit(Ldar, &[to])
            }
            19 => self.emit_one_of(&[ToObject, CreateRestParameter], &[to]),
            20 | 21 => self.context_slot(to),
            22 => self.compare_string(to),
            _ => self.suspend(),
        };
    }

    fn conditional(&mut self, size: usize) {
        let branch = self.branch();
        self.block(size / 2);
        if self.rng.bool() {
            let skip = self.emit(Jump, &[]);
            self.bind(branch);
            self.block(size / 2);
            self.bind(skip);
        } else {
            self.bind(branch);
        }
    }

    fn repeat(&mut self, size: usize) {
        let header = self.function.code.next_idx();
        self.load();
        let test_first = self.rng.bool();
        self.loops.push(Default::default());
        self.block(if test_first { 0 } else { size });
        let exit = self.branch();
        self.block(if test_first { size } else { 0 });
        self.close_loop(header, exit, None);
    }

    fn for_in(&mut self, size: usize, state: RegisterList) {
        let [object, cache, length, index] = [0, 1, 3, 4].map(|nth| state.get(nth));
        self.emit(ToObject, &[object]);
        self.emit(ForInEnumerate, &[object]);
        self.emit(ForInPrepare, &[cache]);
        self.emit(LdaZero, &[]);
        self.emit(Star, &[index]);
        let header = self.emit(JumpIfForInDone, &[index, length]);
        self.emit(ForInNext, &[object, index, cache]);
        let skip = self.emit(JumpIfUndefined, &[]);
        self.loops.push([vec![skip], Vec::new()]);
        self.emit(Star, &[Register::local(0)]);
        self.block(size);
        self.emit(Ldar, &[Register::local(0)]);
        self.emit(GetKeyedProperty, &[object]);
        self.close_loop(header, header, Some(index));
    }

    fn close_loop(&mut self, header: InstructionId, exit: InstructionId, index: Option<Register>) {
        let [continues, breaks] = self.loops.pop().expect("a loop is open");
        continues.into_iter().for_each(|jump| self.bind(jump));
        if let Some(index) = index {
            self.emit(ForInStep, &[index]);
        }
        let back = self.emit(JumpLoop, &[]);
        let operands = &mut self.function.code[back].operands;
        operands[0] = Operand::Target(header);
        operands[1] = Operand::Number(self.loops.len() as i32);
        breaks.into_iter().chain([exit]).for_each(|jump| self.bind(jump));
        self.load();
    }

    fn try_catch(&mut self, size: usize, context: Register) {
        self.emit(Mov, &[Register::CONTEXT, context]);
        let (row, start) = (self.function.handlers.len(), self.function.code.next_idx());
        let handler = Handler { start, end: start, target: start, prediction: 1, context };
        self.function.handlers.push(handler);
        self.block(size / 2 + 1);
        let end = self.emit(Jump, &[]);
        self.function.handlers[row] = Handler { end, target: end + 1, ..handler };
        self.block(size / 2 + 1);
        self.bind(end);
    }

    fn leave_early(&mut self) {
        let stay = self.branch();
        if self.loops.is_empty() || self.rng.u8(..4) == 0 {
            self.emit_one_of(&[Return, Throw], &[]);
        } else {
            let jump = self.emit(Jump, &[]);
            let level = self.rng.usize(..self.loops.len());
            self.loops[level][self.rng.usize(..2)].push(jump);
        }
        self.bind(stay);
    }

    fn scope(&mut self, size: usize, saved: Register) {
        let copy = self.writable();
        self.emit(Mov, &[Register::CONTEXT, copy]);
        self.emit(CreateBlockContext, &[]);
        self.emit(PushContext, &[saved]);
        self.block(size);
        self.emit(PopContext, &[saved]);
    }

    fn context_slot(&mut self, register: Register) -> InstructionId {
        let kinds =
            [LdaImmutableCurrentContextSlot, LdaImmutableContextSlot, LdaCurrentContextSlot];
        for _ in 0..3 {
            self.emit_one_of(&kinds, &[register]);
            self.emit_one_of(
                &[ThrowReferenceErrorIfHole, Star, StaCurrentContextSlot],
                &[register],
            );
        }
        self.emit(LdaImmutableCurrentContextSlot, &[])
    }

    fn compare_string(&mut self, local: Register) -> InstructionId {
        let temporary = Register::local(self.free - 1);
        self.emit_one_of(&[TypeOf, LdaConstant, Inc], &[]);
        self.emit(Star, &[local]);
        self.simple();
        let mut sides = [Ldar, LdaConstant];
        self.rng.shuffle(&mut sides);
        self.emit(sides[0], &[local]);
        self.emit(Star, &[temporary]);
        self.emit(sides[1], &[local]);
        self.emit_one_of(&[TestEqual, TestEqualStrict], &[temporary])
    }

    fn suspend(&mut self) -> InstructionId {
        let Some(generator) = self.generator else { return self.emit(Inc, &[]) };
        let saved = RegisterList { first: Register::local(0), count: self.function.register_count };
        let suspend = self.emit(SuspendGenerator, &[generator]);
        let resume = self.emit(ResumeGenerator, &[generator]);
        let code = &mut self.function.code;
        let case = code.raw[0].table.len() as i32;
        code.raw[0].table.push((case, resume));
        code[suspend].operands[1] = Operand::List(saved);
        code[suspend].operands[2] = Operand::Number(case);
        code[resume].operands[1] = Operand::List(saved);
        resume
    }

    fn finish_resume_table(&mut self) {
        let function = &mut self.function;
        let switch = &mut function.code.raw[0];
        let first_entry = if switch.table.is_empty() { 0 } else { function.constant_count };
        switch.operands[1] = Operand::Constant(ConstantId::from_raw(first_entry));
        switch.operands[2] = Operand::Number(switch.table.len() as i32);
        function.constant_count += switch.table.len() as u32;
    }

    fn load(&mut self) {
        let register = self.readable();
        self.emit(Ldar, &[register]);
    }

    fn branch(&mut self) -> InstructionId {
        self.emit_one_of(&[JumpIfToBooleanTrue, JumpIfToBooleanFalse, JumpIfUndefined], &[])
    }

    fn bind(&mut self, jump: InstructionId) {
        self.function.code[jump].operands[0] = Operand::Target(self.function.code.next_idx());
    }

    fn writable(&mut self) -> Register {
        match self.rng.u8(..8) {
            0 => Register::parameter(self.rng.u32(1..self.function.parameter_count)),
            _ => Register::local(self.rng.u32(..self.free)),
        }
    }

    fn readable(&mut self) -> Register {
        match self.rng.u8(..5) {
            0 => Register::parameter(self.rng.u32(..self.function.parameter_count)),
            _ => self.writable(),
        }
    }

    fn emit_one_of(&mut self, opcodes: &[Opcode], registers: &[Register]) -> InstructionId {
        let opcode = opcodes[self.rng.usize(..opcodes.len())];
        self.emit(opcode, registers)
    }

    /// Takes the single registers, and the starts of pairs and triples, from `registers`, and makes
    /// up the other operands.
    fn emit(&mut self, opcode: Opcode, registers: &[Register]) -> InstructionId {
        use OperandKind::*;
        let form = opcode.form(self.function.version).expect("the default release has the opcode");
        let mut registers = registers.iter().copied();
        let mut next = || registers.next().expect("a register for each operand");
        let operands = form.operands.iter().map(|kind| match kind {
            Reg | RegOut | RegInOut => Operand::Register(next()),
            Pair | PairOut => Operand::List(RegisterList { first: next(), count: 2 }),
            TripleOut => Operand::List(RegisterList { first: next(), count: 3 }),
            List | ListOut => {
                let first = self.rng.u32(..self.free);
                let count = self.rng.u32(1..=self.free - first);
                Operand::List(RegisterList { first: Register::local(first), count })
            }
            Pool => Operand::Constant(ConstantId::new(self.rng.usize(..STRINGS.len()))),
            Target => Operand::Target(InstructionId::new(0)),
            Slot => {
                self.slots += 2;
                Operand::Number(self.slots - 2)
            }
            _ => Operand::Number(self.rng.i32(..).rem_euclid(2) + i32::from(*kind == Imm)),
        });
        let operands = operands.collect();
        let line = self.function.code.len() as u32 + 1;
        let position = (self.rich && self.rng.bool()).then(|| SourcePosition {
            offset: line,
            is_statement: self.rng.u8(..4) == 0,
            is_breakable: true,
        });
        let (offset, encoding) = (Offset::new(0), Encoding::Plain(Scale::Single));
        let table = Vec::new();
        self.function.code.push(Instruction {
            form,
            operands,
            table,
            offset,
            encoding,
            origin: Default::default(),
            position,
            line,
        })
    }
}
