//! A node's text, as `--trace-turbo` prints it, less what no listing shows.

use super::{Detail, Graph, HeapObject, NodeId, Operator, Receiver, RuntimeFunction};
use crate::bytecode::{Constant, ConstantId, Version};

impl Graph {
    /// The operator's name in this graph's V8 release.
    pub fn opcode(&self, id: NodeId) -> &'static str {
        match self[id].operator {
            operator if !self.version.dialect().context_cells => operator.name(),
            Operator::JSLoadContext => "JSLoadContextNoCell",
            Operator::JSStoreContext => "JSStoreContextNoCell",
            Operator::JSLoadScriptContext => "JSLoadContext",
            Operator::JSStoreScriptContext => "JSStoreContext",
            Operator::JSGeneratorRestoreContext => "JSGeneratorRestoreContextNoCell",
            operator => operator.name(),
        }
    }

    pub fn title(&self, id: NodeId) -> String {
        match self.bracketed(id) {
            Some(text) => format!("{}[{text}]", self.opcode(id)),
            None => self.opcode(id).to_owned(),
        }
    }

    /// The title with its string escaped as in V8's own trace.
    pub fn traced_title(&self, id: NodeId) -> String {
        let title = self.title(id);
        let (Detail::Heap(HeapObject::Pool(entry))
        | Detail::Constant(entry)
        | Detail::Global { name: entry, .. }
        | Detail::Literal { boilerplate: entry, .. }) = self[id].detail
        else {
            return title;
        };
        match self.constants.get(&entry).filter(|constant| constant.string().is_some()) {
            Some(string) => title.replacen(&string.to_string(), &traced(string), 1),
            None => title,
        }
    }

    /// A word or two that stand for the node in a sentence or a chip: `JSAdd`, `7`, `"x"`, `a0`.
    pub fn label(&self, id: NodeId) -> String {
        match self[id].detail {
            Detail::Number(_) => self.bracketed(id).unwrap_or_default(),
            Detail::Parameter(_, Some(name)) => name.trim_start_matches('%').to_owned(),
            Detail::Parameter(index, None) => format!("a{}", index - 1),
            Detail::Heap(object) => {
                let description = Constant::Described(self.describe(object));
                match description.string() {
                    Some(text) => format!("\"{text}\""),
                    None => description.brief().trim_matches(['<', '>']).to_owned(),
                }
            }
            Detail::Runtime(function) => format!("%{}", self.runtime_name(function)),
            _ => self.opcode(id).to_owned(),
        }
    }

    pub fn runtime_name(&self, function: RuntimeFunction) -> &str {
        match function {
            RuntimeFunction::Builtin(name) => name,
            RuntimeFunction::Listed(name) => &self.names[name],
        }
    }

    /// V8's description of a heap object: `<undefined>`, `<String[1]: #x>`.
    pub fn describe(&self, object: HeapObject) -> String {
        let name = match object {
            HeapObject::Undefined => "undefined",
            HeapObject::Null => "null",
            HeapObject::True => "true",
            HeapObject::False => "false",
            HeapObject::TheHole => "the_hole_value",
            HeapObject::OptimizedOut => "optimized_out",
            HeapObject::FeedbackVector => "FeedbackVector",
            HeapObject::NativeContext => "NativeContext",
            HeapObject::FeedbackCell(_) => "FeedbackCell",
            HeapObject::Root(text) => return format!("<String[{}]: #{text}>", text.len()),
            HeapObject::Pool(id) => return self.describe_constant(id),
        };
        format!("<{name}>")
    }

    pub fn describe_constant(&self, id: ConstantId) -> String {
        match self.constants.get(&id) {
            Some(constant) => constant.to_string(),
            None => format!("<constant {}>", id.index()),
        }
    }

    fn bracketed(&self, id: NodeId) -> Option<String> {
        let node = &self[id];
        let arity = node.value_count;
        Some(match node.detail {
            Detail::None => match node.operator {
                Operator::JSConstruct | Operator::JSConstructWithSpread => arity.to_string(),
                _ => return None,
            },
            Detail::Text(text) => text.to_owned(),
            Detail::Index(index) | Detail::Parameter(index, None) => index.to_string(),
            Detail::Parameter(index, Some(name)) => format!("{index}, debug name: {name}"),
            Detail::Number(value) if value.is_infinite() || value.is_nan() => {
                value.to_string().to_ascii_lowercase()
            }
            Detail::Number(value)
                if value.abs() >= 1e21 || (value != 0.0 && value.abs() < 1e-6) =>
            {
                format!("{value:e}")
            }
            Detail::Number(value) => value.to_string(),
            Detail::Heap(object) => self.describe(object),
            Detail::Slot(slot) => format!("FeedbackSource(#{slot})"),
            Detail::Prototype { properties, slot } => {
                format!("{}\nslot: FeedbackSource(#{slot})", self.describe_constant(properties))
            }
            Detail::ForIn { slot, mode } => format!("FeedbackSource(#{slot}), {mode}"),
            Detail::Slots(load, call) => {
                format!("FeedbackSource(#{load}), FeedbackSource(#{call})")
            }
            Detail::Constant(id) => self.describe_constant(id),
            Detail::Global { name, inside_typeof } => {
                format!("{}, {}", self.describe_constant(name), u8::from(!inside_typeof))
            }
            Detail::ContextSlot { depth, slot, immutable } => {
                format!("{depth}, {slot}, {}", u8::from(immutable))
            }
            Detail::NewContext { slots, scope } => format!("{slots}, {scope}"),
            Detail::Closure { function, tenured } => {
                let space = if tenured { "Old" } else { "Young" };
                format!("{space}, {}", self.describe_constant(function))
            }
            Detail::Literal { boilerplate, flags } => {
                let text = self.describe_constant(boilerplate);
                format!("{text}, {}, {flags}", literal_size(node.operator, &text, self.version))
            }
            Detail::Call(receiver) => format!(
                "{arity}, {}",
                match receiver {
                    Receiver::Undefined => "NULL_OR_UNDEFINED",
                    Receiver::Object => "NOT_NULL_OR_UNDEFINED",
                    Receiver::Any => "ANY",
                }
            ),
            Detail::Runtime(function) => format!("{}, {arity}", self.runtime_name(function)),
            Detail::Hint(hint) => format!("{hint:?}"),
            Detail::FrameState { offset, poke } => format!(
                "{}, {}",
                offset.map_or(-1, |offset| i64::from(offset.raw())),
                poke.map_or("Ignore".to_owned(), |index| format!("PokeAt({index})"))
            ),
            Detail::Mask(0) => "dense".to_owned(),
            Detail::Mask(mask) => {
                let marks =
                    (0..mask.ilog2()).map(|bit| if mask >> bit & 1 == 1 { '^' } else { '.' });
                format!("sparse:{}", marks.collect::<String>())
            }
        })
    }
}

fn traced(string: &Constant) -> String {
    let escaped = |units: Vec<u16>, is_escaped: bool| -> String {
        let escape = |unit: u16| match char::from_u32(unit.into()) {
            Some('\n') => "\\n".to_owned(),
            Some('\r') => "\\r".to_owned(),
            Some('\\') if !is_escaped => "\\\\".to_owned(),
            Some(c @ (' '..='~' | char::REPLACEMENT_CHARACTER)) => c.to_string(),
            _ => format!("\\x{unit:02x}"),
        };
        units.into_iter().map(escape).collect()
    };
    let (Constant::String(text) | Constant::FoldedString(text)) = string else {
        let description = string.to_string();
        let printed = description.strip_suffix("…>").unwrap_or(&description);
        return escaped(printed.encode_utf16().collect(), true);
    };
    let width = if text.units().iter().any(|&unit| unit > 0xff) { "u" } else { "" };
    let (open, close) = if string.is_internalized() { ("#", "") } else { ("\"", "\"") };
    format!("<String[{}]: {width}{open}{}{close}>", text.length(), escaped(text.units(), false))
}

/// The number of elements or properties, read from the boilerplate's description.
fn literal_size(operator: Operator, description: &str, version: Version) -> i64 {
    let length = description
        .rsplit_once('[')
        .and_then(|(_, rest)| rest.split_once(']'))
        .and_then(|(digits, _)| digits.parse::<i64>().ok());
    match operator {
        Operator::JSCreateLiteralArray => length.unwrap_or(0),
        Operator::JSCreateLiteralObject => {
            (length.unwrap_or(0) - i64::from(version.dialect().boilerplate_counts_flags)) / 2
        }
        _ => -1,
    }
}
