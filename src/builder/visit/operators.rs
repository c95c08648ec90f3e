//! Arithmetic, comparisons, type tests and conversions.

use crate::builder::Builder;
use crate::bytecode::{Hint, Opcode, OperandKind};
use crate::graph::Operator::{self, *};
use crate::graph::{Detail, HeapObject, NodeId, RuntimeFunction};

pub fn arithmetic_operator(opcode: Opcode) -> Option<Operator> {
    use Opcode::*;
    Some(match opcode {
        Add | AddSmi => JSAdd,
        Sub | SubSmi => JSSubtract,
        Mul | MulSmi => JSMultiply,
        Div | DivSmi => JSDivide,
        Mod | ModSmi => JSModulus,
        Exp | ExpSmi => JSExponentiate,
        BitwiseOr | BitwiseOrSmi => JSBitwiseOr,
        BitwiseXor | BitwiseXorSmi => JSBitwiseXor,
        BitwiseAnd | BitwiseAndSmi => JSBitwiseAnd,
        ShiftLeft | ShiftLeftSmi => JSShiftLeft,
        ShiftRight | ShiftRightSmi => JSShiftRight,
        ShiftRightLogical | ShiftRightLogicalSmi => JSShiftRightLogical,
        _ => return None,
    })
}

impl Builder<'_> {
    pub(super) fn arithmetic(&mut self) {
        let instruction = self.instruction();
        let operator = arithmetic_operator(instruction.opcode()).expect("an arithmetic opcode");
        let operands = match instruction.number(OperandKind::Imm, 0) {
            Some(immediate) => [self.accumulator(), self.number(immediate)],
            None => [self.operand(0), self.accumulator()],
        };
        self.operate(operator, &operands);
    }

    /// A property key made from a string constant, which V8 looks up in a cache.
    pub(super) fn add_string_constant(&mut self) {
        let function = match self.unsigned(OperandKind::Flag8, 0) {
            0 => "_AddLhsIsStringConstantInternalize",
            _ => "_AddRhsIsStringConstantInternalize",
        };
        let slot = self.number(self.unsigned(OperandKind::Slot, 0));
        let vector = self.heap(HeapObject::FeedbackVector);
        let arguments = [self.operand(0), self.accumulator(), slot, vector];
        let call = self.call_runtime(RuntimeFunction::Builtin(function), &arguments);
        self.bind_outputs(call);
    }

    pub(super) fn compare(&mut self, operator: Operator) {
        let operands = [self.operand(0), self.accumulator()];
        self.operate(operator, &operands);
    }

    pub(super) fn unary(&mut self, operator: Operator) {
        let operand = self.accumulator();
        self.operate(operator, &[operand]);
    }

    fn operate(&mut self, generic: Operator, operands: &[NodeId]) {
        if !self.has_run() {
            return;
        }
        match self.speculate(generic, operands) {
            Some(result) => self.bind_accumulator(result),
            None if self.instruction().form.operands.contains(&OperandKind::Embedded) => {
                let hint = self.hint().unwrap_or(Hint::Any);
                self.compute(generic, Detail::Hint(hint), operands);
            }
            None => self.with_feedback(generic, self.slot(), operands),
        }
    }

    pub(super) fn test_in(&mut self) {
        self.eager_checkpoint();
        let object_and_key = [self.accumulator(), self.operand(0)];
        self.with_feedback(JSHasProperty, self.slot(), &object_and_key);
    }

    pub(super) fn convert_to_number(&mut self, generic: Operator) {
        self.eager_checkpoint();
        let operand = self.accumulator();
        match self.speculate(generic, &[operand]) {
            Some(result) => self.bind_outputs(result),
            None => self.convert(generic),
        }
    }

    pub(super) fn convert(&mut self, operator: Operator) {
        let operand = self.accumulator();
        self.compute(operator, Detail::None, &[operand]);
    }

    pub(super) fn type_of(&mut self) {
        let operand = self.accumulator();
        if !self.dialect.typeof_has_checkpoint {
            self.load(|builder| builder.test(TypeOf));
        } else if self.has_run() {
            self.load(|builder| {
                builder.speculate_typeof(operand).unwrap_or_else(|| builder.test(TypeOf))
            });
        }
    }

    /// A pure operator on the accumulator.
    pub(super) fn test(&mut self, operator: Operator) -> NodeId {
        let operand = self.accumulator();
        self.plain(operator, &[operand])
    }

    pub(super) fn is_falsy(&mut self) -> NodeId {
        let truthy = self.test(ToBoolean);
        self.plain(BooleanNot, &[truthy])
    }

    pub(super) fn test_reference_equal(&mut self) -> NodeId {
        let operands = [self.operand(0), self.accumulator()];
        self.plain(ReferenceEqual, &operands)
    }

    pub(super) fn accumulator_is(&mut self, object: HeapObject) -> NodeId {
        let value = self.accumulator();
        self.is_same(value, object)
    }

    pub(super) fn is_same(&mut self, value: NodeId, object: HeapObject) -> NodeId {
        let object = self.heap(object);
        self.plain(ReferenceEqual, &[value, object])
    }

    /// The flag numbers the type names in the order of these arms.
    pub(super) fn test_typeof(&mut self) -> NodeId {
        use HeapObject::{False, Null, True};
        let choice = match self.unsigned(OperandKind::Flag8, 0) {
            0 => return self.test(ObjectIsNumber),
            1 => return self.test(ObjectIsString),
            2 => return self.test(ObjectIsSymbol),
            3 => [self.accumulator_is(True), self.heap(True), self.accumulator_is(False)],
            4 => return self.test(ObjectIsBigInt),
            // `null` is undetectable too, but its type is "object".
            5 => [self.accumulator_is(Null), self.heap(False), self.test(ObjectIsUndetectable)],
            6 => return self.test(ObjectIsDetectableCallable),
            7 => [self.test(ObjectIsNonCallable), self.heap(True), self.accumulator_is(Null)],
            _ => return self.heap(False),
        };
        self.plain(Select, &choice)
    }
}
