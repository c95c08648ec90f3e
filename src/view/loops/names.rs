//! What to call a value that the analysis cannot look into.

use crate::bytecode::{Function, Opcode, Register, Variable, unmarked};
use crate::graph::{Detail, HeapObject, NodeId, Operator};
use crate::induction::{MAX_SAFE, Nest, Value, is_key_count, name_in};

/// The most links in a name such as `this.items.length`.
const PATH_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub function: &'a Function,
    pub nest: &'a Nest,
    /// Registers go by their variables' names, where the source gave them. A formula keeps `a0`,
    /// since that is what an argument is given to, and a variable may be called `n`.
    pub by_variable: bool,
}

impl Names<'_> {
    /// A load by its path, and anything else as `r2@17`: what offset 17 left in `r2`.
    pub fn of(self, node: NodeId) -> String {
        self.path_of(node).unwrap_or_else(|| self.by_register(node))
    }

    pub fn path_of(self, node: NodeId) -> Option<String> {
        self.path(node, PATH_DEPTH)
    }

    pub fn register(self, register: Register) -> String {
        self.variable_in(register).unwrap_or_else(|| register.to_string())
    }

    /// Whether it loads a captured variable whose name the listing does not show.
    pub fn is_nameless(self, node: NodeId) -> bool {
        use Operator::{JSLoadContext, JSLoadModule, JSLoadScriptContext};
        matches!(self.nest.graph[node].operator, JSLoadContext | JSLoadScriptContext | JSLoadModule)
            && self.captured_name(node).is_none()
    }

    pub fn offset(self, node: NodeId) -> Option<u32> {
        self.nest.graph[node].origin.map(|at| self.function.code[at].offset.raw())
    }

    /// As JavaScript would write it.
    pub fn value(self, value: Value) -> String {
        match value {
            Value::Integer(integer) => integer.to_string(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Double(bits) => match f64::from_bits(bits) {
                number if number.is_infinite() => number.to_string().replace("inf", "Infinity"),
                number if number.abs() > MAX_SAFE as f64 => format!("{number:e}"),
                number if number != 0.0 && number.abs() < 1e-6 => format!("{number:e}"),
                number => number.to_string(),
            },
            Value::Literal(object) => {
                let description = self.nest.graph.describe(object);
                let inside = description.trim_start_matches('<').trim_end_matches('>');
                match (self.string(object), inside.strip_prefix("BigInt "), object) {
                    (Some(string), ..) => format!("\"{string}\""),
                    (_, Some(digits), _) => format!("{digits}n"),
                    (.., HeapObject::Undefined | HeapObject::Null) => inside.to_owned(),
                    _ => description,
                }
            }
        }
    }

    /// A string constant's characters, unless the listing has escaped or cut them.
    pub fn string(self, object: HeapObject) -> Option<String> {
        let description = self.nest.graph.describe(object);
        let (length, content) =
            description.strip_prefix("<String[")?.strip_suffix('>')?.split_once("]: ")?;
        let content = unmarked(content)?;
        let is_plain = content.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'\\');
        (is_plain && length.parse() == Ok(content.len())).then(|| content.to_owned())
    }

    fn path(self, node: NodeId, depth: u32) -> Option<String> {
        let graph = &self.nest.graph;
        let depth = depth.checked_sub(1)?;
        let input = |index: usize| {
            let input = graph[node].values()[index];
            self.path(input, depth).unwrap_or_else(|| self.by_register(input))
        };
        Some(match (graph[node].operator, graph[node].detail) {
            (_, Detail::Parameter(0, _)) => "this".to_owned(),
            (_, Detail::Parameter(index, None)) => self.register(Register::parameter(index as u32)),
            (_, Detail::Parameter(_, Some("%new.target"))) => "new.target".to_owned(),
            (_, Detail::Parameter(_, Some("%context"))) => "the function's context".to_owned(),
            (_, Detail::Parameter(_, Some("%closure"))) => "the function itself".to_owned(),
            (_, Detail::Heap(object)) => self.value(Value::Literal(object)),
            (_, Detail::Number(number)) => format!("≈{}", self.value(Value::number(number))),
            (Operator::JSLoadGlobal, _) => name_in(node, graph)?.to_owned(),
            (Operator::JSLoadNamed, _) => format!("{}.{}", input(0), name_in(node, graph)?),
            (Operator::JSLoadProperty, _) => format!("{}[{}]", input(0), input(1).replace('≈', "")),
            (Operator::JSLoadModule, Detail::Index(cell)) => {
                self.captured_name(node).unwrap_or_else(|| {
                    format!(
                        "{}#{}",
                        if cell < 0 { "import" } else { "export" },
                        cell.unsigned_abs()
                    )
                })
            }
            (_, Detail::ContextSlot { depth, slot, .. }) => self
                .captured_name(node)
                .unwrap_or_else(|| format!("captured#{slot}{}", "′".repeat(depth.min(8) as usize))),
            _ if is_key_count(node, graph) => "keys.length".to_owned(),
            _ => return None,
        })
    }

    fn variable_in(self, register: Register) -> Option<String> {
        let facts = self.function.facts.as_ref().filter(|_| self.by_variable)?;
        written(facts.variable_in(register)?)
    }

    fn captured_name(self, load: NodeId) -> Option<String> {
        let variable = self.function.code[self.nest.graph[load].origin?].origin.variable;
        let known = variable.zip(self.function.facts.as_ref());
        let name = known.and_then(|(index, facts)| written(facts.variables.get(index as usize)?));
        name.or_else(|| self.checked_name(load))
    }

    /// A listing names a captured variable only in the hole check after its load.
    fn checked_name(self, load: NodeId) -> Option<String> {
        let check = self.function.code.get(self.nest.graph[load].origin? + 1)?;
        let name =
            check.constant().filter(|_| check.opcode() == Opcode::ThrowReferenceErrorIfHole)?;
        self.function.constants.get(&name)?.string().map(str::to_owned)
    }

    fn by_register(self, node: NodeId) -> String {
        let register = self.nest.registers.get(&node);
        if let Some(name) = register.and_then(|&register| self.variable_in(register)) {
            return name;
        }
        match (register, self.offset(node)) {
            (Some(register), Some(offset)) => format!("{register}@{offset}"),
            (Some(register), None) => format!("{register}@entry"),
            (None, Some(offset)) => format!("acc@{offset}"),
            (None, None) => node.to_string(),
        }
    }
}

/// V8's own variables have no name, or one that starts with a dot.
fn written(variable: &Variable) -> Option<String> {
    Some(variable.name.to_string()).filter(|name| !name.is_empty() && !name.starts_with('.'))
}
