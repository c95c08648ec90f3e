//! What each operator is called. The match is exhaustive: a new operator needs an arm.
//!
//! JavaScript's own syntax is used only where the node means just that. The rest read as calls.
//!
//! | In a template | Stands for |
//! |---|---|
//! | `$0` | A value input, between commas or brackets |
//! | `$l`, `$r` | The first two, beside an operator |
//! | `$o` | The first, where even a number needs parentheses |
//! | `$*2`, `$s2` | All from that one on; with `$s` the last is spread |
//! | `$c` | The context |
//! | `$d` | The operator's own detail |

use index_vec::IndexVec;

use super::naming::Variables;
use super::terms::is_feedback_vector;
use super::values::numbers;
use crate::bytecode::Function;
use crate::graph::{Detail, Graph, HeapObject, NodeId, Operator};
use crate::layout::Diagram;

/// A list ends in an ellipsis after this many.
const MOST_LISTED: usize = 8;

pub struct Phrases<'a> {
    pub function: &'a Function,
    pub graph: &'a Graph,
    pub diagram: &'a Diagram,
    pub variables: &'a Variables,
    values: &'a IndexVec<NodeId, NodeId>,
    is_number: IndexVec<NodeId, bool>,
}

pub struct Phrase {
    /// Each with the input of a join or a phi that it belongs to.
    pub parts: Vec<(Part, Option<usize>)>,
    /// It needs no parentheses inside another.
    pub is_tight: bool,
}

pub enum Part {
    Words(String),
    Value(NodeId, Setting),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Apart,
    Operand,
    Object,
    /// Past the end of a long list.
    Unwritten,
}

impl<'a> Phrases<'a> {
    pub fn new(
        function: &'a Function,
        graph: &'a Graph,
        diagram: &'a Diagram,
        values: &'a IndexVec<NodeId, NodeId>,
        variables: &'a Variables,
    ) -> Self {
        Self { function, graph, diagram, variables, values, is_number: numbers(graph) }
    }

    /// None for a node that gets no row.
    pub fn of(&self, id: NodeId) -> Option<Phrase> {
        let block = &self.diagram.blocks[self.diagram.homes[id]];
        let template = self.template(id).filter(|_| self.values[id] == id)?;
        let mut phrase = self.fill(id, template);
        if matches!(self.graph[id].operator, Operator::Merge | Operator::Loop) {
            let names = block.predecessors.iter().map(|&from| &self.diagram.groups[from].name);
            for (index, name) in names.enumerate().take(MOST_LISTED + 1) {
                let words = match index {
                    0 => name.clone(),
                    MOST_LISTED => ", …".to_owned(),
                    _ => format!(", {name}"),
                };
                phrase.parts.push((Part::Words(words), Some(index)));
            }
        }
        Some(phrase)
    }

    /// The call, if its callee is written in place as a property of its receiver.
    pub fn of_method_call(&self, id: NodeId) -> Phrase {
        let is_spread = self.graph[id].operator == Operator::JSCallWithSpread;
        self.fill(id, if is_spread { "$o($s2)" } else { "$o($*2)" })
    }

    /// A node's value inputs, less the feedback vector.
    pub fn operands(&self, id: NodeId) -> Vec<NodeId> {
        let values = self.graph[id].values().iter().map(|&input| self.values[input]);
        values.filter(|&input| !is_feedback_vector(&self.graph[input])).collect()
    }

    pub fn is_undefined(&self, id: NodeId) -> bool {
        self.graph[id].detail == Detail::Heap(HeapObject::Undefined)
    }

    fn template(&self, id: NodeId) -> Option<&'static str> {
        use Operator::*;
        let (node, block) = (&self.graph[id], &self.diagram.blocks[self.diagram.homes[id]]);
        let value = |index: usize| self.values[node.inputs[index]];
        Some(match node.operator {
            Checkpoint | FrameState | StateValues | EffectPhi | Terminate => return None,
            LoopExit | LoopExitEffect | LoopExitValue | TypeGuard => return None,
            Parameter | NumberConstant | HeapConstant => return None,

            Start => "entry",
            End => "exit",
            Merge if block.head == id => "join from ",
            Merge => return None,
            Loop => "loop from ",
            Branch => "if $0",
            IfTrue => "then",
            IfFalse => "else",
            Switch => "switch $0",
            IfValue => "case $d",
            IfDefault => "default",
            IfSuccess => "no exception",
            IfException => "caught exception",
            Return => "return $1",
            // The call before it does the throwing.
            Throw if matches!(self.graph[node.controls()[0]].operator, JSCallRuntime) => {
                return None;
            }
            Throw => "unreachable",
            Deoptimize => "deoptimize",
            RuntimeAbort => "abort()",
            Phi => "φ($*0)",
            OsrValue => "incoming $d",
            // It matters only where it may throw to a handler.
            JSStackCheck if block.tail == id && block.successors.len() > 1 => "checkStack()",
            JSStackCheck => return None,
            JSDebugger => "debugger",

            JSAdd | SpeculativeNumberAdd | SpeculativeBigIntAdd => "$l + $r",
            SpeculativeSmallIntegerAdd | SpeculativeSafeIntegerAdd => "$l + $r",
            SpeculativeAdditiveSafeIntegerAdd => "$l + $r",
            JSSubtract | SpeculativeNumberSubtract | SpeculativeBigIntSubtract => "$l - $r",
            SpeculativeSmallIntegerSubtract | SpeculativeSafeIntegerSubtract => "$l - $r",
            SpeculativeAdditiveSafeIntegerSubtract => "$l - $r",
            JSMultiply | SpeculativeNumberMultiply | SpeculativeBigIntMultiply => "$l * $r",
            JSDivide | SpeculativeNumberDivide | SpeculativeBigIntDivide => "$l / $r",
            JSModulus | SpeculativeNumberModulus | SpeculativeBigIntModulus => "$l % $r",
            JSExponentiate | SpeculativeNumberPow => "$o ** $r",
            JSBitwiseOr | SpeculativeNumberBitwiseOr | SpeculativeBigIntBitwiseOr => "$l | $r",
            JSBitwiseXor | SpeculativeNumberBitwiseXor | SpeculativeBigIntBitwiseXor => "$l ^ $r",
            JSBitwiseAnd | SpeculativeNumberBitwiseAnd | SpeculativeBigIntBitwiseAnd => "$l & $r",
            JSShiftLeft | SpeculativeNumberShiftLeft | SpeculativeBigIntShiftLeft => "$l << $r",
            JSShiftRight | SpeculativeNumberShiftRight | SpeculativeBigIntShiftRight => "$l >> $r",
            JSShiftRightLogical | SpeculativeNumberShiftRightLogical => "$l >>> $r",
            JSIncrement if self.is_number[node.inputs[0]] => "$l + 1",
            JSDecrement if self.is_number[node.inputs[0]] => "$l - 1",
            JSIncrement => "increment($0)",
            JSDecrement => "decrement($0)",
            JSNegate | SpeculativeBigIntNegate => "-$o",
            JSBitwiseNot => "~$o",

            JSEqual | SpeculativeNumberEqual | SpeculativeBigIntEqual => "$l == $r",
            JSStrictEqual => "$l === $r",
            JSLessThan | SpeculativeNumberLessThan | SpeculativeBigIntLessThan => "$l < $r",
            JSLessThanOrEqual => "$l <= $r",
            SpeculativeNumberLessThanOrEqual | SpeculativeBigIntLessThanOrEqual => "$l <= $r",
            JSGreaterThan => "$l > $r",
            JSGreaterThanOrEqual => "$l >= $r",
            JSInstanceOf => "$l instanceof $r",
            JSHasProperty => "$r in $l",
            ReferenceEqual => match self.graph[value(1)].detail {
                Detail::Heap(HeapObject::Pool(_)) => "identical($0, $1)",
                Detail::Heap(_) => "$l === $r",
                _ => "identical($0, $1)",
            },
            BooleanNot => "!$l",
            Select => "$l ? $r : $2",
            TypeOf => "typeof $l",
            ObjectIsBigInt => "isBigInt($0)",
            ObjectIsConstructor => "isConstructor($0)",
            ObjectIsDetectableCallable => "isFunction($0)",
            ObjectIsNonCallable => "isUncallableObject($0)",
            ObjectIsNumber => "isNumber($0)",
            ObjectIsReceiver => "isObject($0)",
            ObjectIsString => "isString($0)",
            ObjectIsSymbol => "isSymbol($0)",
            ObjectIsUndetectable => "$l == null",
            CheckSmi => "checkSmallInteger($0)",
            CheckNumber => "checkNumber($0)",
            CheckString => "checkString($0)",
            CheckIf => "check($0)",
            ToBoolean => "toBoolean($0)",
            JSToName => "toPropertyKey($0)",
            JSToNumber | SpeculativeToNumber => "toNumber($0)",
            JSToNumeric => "toNumeric($0)",
            JSToObject => "toObject($0)",
            JSToString => "toString($0)",
            Projection => "result($0, $d)",

            JSCall if self.is_undefined(value(1)) => "$o($*2)",
            JSCall => "$o.call($*1)",
            JSCallWithSpread if self.is_undefined(value(1)) => "$o($s2)",
            JSCallWithSpread => "$o.call($s1)",
            JSConstruct if value(0) == value(1) => "new $o($*2)",
            JSConstruct => "construct($0, [$*2], $1)",
            JSConstructWithSpread if value(0) == value(1) => "new $o($s2)",
            JSConstructWithSpread => "construct($0, [$s2], $1)",
            JSConstructForwardAllArgs => "construct($0, arguments, $1)",
            JSCallRuntime => match &self.detail(id)[..] {
                "Throw" | "ReThrow" if node.value_count == 1 => "throw $0",
                _ => "%$d($*0)",
            },
            JSGetSuperConstructor => "superConstructor($0)",
            JSFindNonDefaultConstructorOrConstruct => "findConstructorOrConstruct($*0)",

            JSLoadNamed => "$o$d",
            JSLoadProperty => "$o[$1]",
            JSLoadNamedFromSuper => "superProperty($1, $d, $0)",
            JSSetNamedProperty => "$o$d = $1",
            JSSetKeyedProperty => "$o[$1] = $2",
            JSDefineNamedOwnProperty => "define $o$d = $1",
            JSDefineKeyedOwnProperty | JSDefineKeyedOwnPropertyInLiteral => "define $o[$1] = $2",
            JSStoreInArrayLiteral => "define $o[$1] = $2",
            JSSetPrototypeProperties => "setPrototypeProperties($0, {…})",
            JSDeleteProperty => "delete $o[$1]",
            JSLoadGlobal => match node.detail {
                Detail::Global { inside_typeof: true, .. } => "globalOrUndefined($d)",
                _ => "$d",
            },
            JSStoreGlobal => "$d = $0",
            JSLoadContext | JSLoadScriptContext => "$c$d",
            JSStoreContext | JSStoreScriptContext => "$c$d = $0",
            JSLoadModule => "moduleVariable($0, $d)",
            JSStoreModule => "setModuleVariable($0, $d, $1)",
            JSHasContextExtension => "hasExtension($c, $d)",
            JSLoadMessage => "pendingMessage()",
            JSStoreMessage => "setPendingMessage($0)",

            JSCreateLiteralArray => "[…]",
            JSCreateLiteralObject => "{…}",
            JSCreateLiteralRegExp => "$d",
            JSCreateEmptyLiteralArray => "[]",
            JSCreateEmptyLiteralObject => "{}",
            JSCreateArrayFromIterable => "[...$l]",
            JSCloneObject => "copyProperties($0)",
            JSGetTemplateObject => "templateStrings()",
            JSCreateClosure => "closure($d, $c)",
            JSCreateArguments if node.detail == Detail::Text("REST_PARAMETER") => "restArguments()",
            JSCreateArguments => "argumentsObject()",
            JSCreateFunctionContext => "functionContext($c)",
            JSCreateBlockContext => "blockContext($c)",
            JSCreateCatchContext => "catchContext($c, $0)",
            JSCreateWithContext => "withContext($c, $0)",

            JSGetIterator => "getIterator($0)",
            JSForOfNext => "forOfNext($*0)",
            JSForInEnumerate => "forInEnumerate($0)",
            JSForInPrepare => "forInPrepare($0)",
            JSForInNext => "forInNext($*0)",
            JSGeneratorStore => "suspend($0, $1, $c, [$*3])",
            JSGeneratorRestoreContinuation => "savedState($0)",
            JSGeneratorRestoreContext => "savedContext($0)",
            JSGeneratorRestoreRegister => "savedValue($0, $d)",
            JSGeneratorRestoreInputOrDebugPos => "sentValue($0)",
        })
    }

    fn fill(&self, id: NodeId, template: &str) -> Phrase {
        let (operands, mut parts) = (self.operands(id), Vec::new());
        let words = |text: &str| (Part::Words(text.to_owned()), None);
        let value = |index: usize, setting| (Part::Value(operands[index], setting), None);
        let mut stretches = template.split('$');
        parts.extend(stretches.next().map(words));
        for stretch in stretches {
            let digit = |at: usize| usize::from(stretch.as_bytes()[at] - b'0');
            let (code, mut rest) = stretch.split_at(1);
            match code {
                "l" => parts.push(value(0, Setting::Operand)),
                "r" => parts.push(value(1, Setting::Operand)),
                "o" => parts.push(value(0, Setting::Object)),
                "d" => parts.push(words(&self.detail(id))),
                "c" => {
                    let context = self.graph[id].context().expect("the operator takes a context");
                    parts.push((Part::Value(self.values[context], Setting::Object), None));
                }
                "*" | "s" => {
                    let is_phi = self.graph[id].operator == Operator::Phi;
                    list(&operands[digit(1)..], code == "s", is_phi, &mut parts);
                    rest = &rest[1..];
                }
                _ => parts.push(value(digit(0), Setting::Apart)),
            }
            parts.push(words(rest));
        }
        Phrase { parts, is_tight: !template.contains(' ') || template.ends_with(')') }
    }
}

fn list(values: &[NodeId], spreads: bool, is_phi: bool, parts: &mut Vec<(Part, Option<usize>)>) {
    for (index, &value) in values.iter().enumerate() {
        let input = is_phi.then_some(index);
        let comma = if (1..=MOST_LISTED).contains(&index) { ", " } else { "" };
        let (mark, setting) = match index {
            MOST_LISTED => ("…", Setting::Unwritten),
            _ if index > MOST_LISTED => ("", Setting::Unwritten),
            _ if spreads && index + 1 == values.len() => ("...", Setting::Apart),
            _ => ("", Setting::Apart),
        };
        parts.push((Part::Words(format!("{comma}{mark}")), input));
        parts.push((Part::Value(value, setting), input));
    }
}
