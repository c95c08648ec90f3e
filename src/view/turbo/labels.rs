//! The short text that a drawing shows for one of V8's nodes, cut from its title.
//!
//! ```text
//! LoadField[BuildLoadDataField, tagged base, 24, 0x26d9: [String]: #cents, …]      .cents
//! HeapConstant[0x3170 <JSFunction price (sfi = 0x26d9)>]                           price
//! DeoptimizeIf[negated, WrongMap, FeedbackSource(INVALID)]                         [negated, WrongMap]
//! ```

use crate::bytecode::Register;
use crate::v8::turbo::compare::without_addresses;
use crate::v8::turbo::graph::Node;

/// Parameters that nearly every node of their kind has.
const NOISE: [&str; 9] = [
    "kRepTagged",
    "None",
    "Unspecified",
    "Machine",
    "JS",
    "tagged base",
    "NoAssumption",
    "sloppy",
    "strict",
];

pub fn is_constant(node: &Node) -> bool {
    node.opcode == "Parameter" || node.opcode.ends_with("Constant") && node.inputs.is_empty()
}

/// `#57 CheckedInt32Add`
pub fn label(node: &Node) -> String {
    let opcode = if is_constant(node) { "" } else { &node.opcode };
    let words = [&format!("#{}", node.number), opcode, &crate::layout::text::shorten(detail(node))];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn detail(node: &Node) -> String {
    let text = node.parameters();
    let mut fields = text.split(", ");
    let first = text.split(", ").next().unwrap_or_default();
    match node.opcode.as_str() {
        "Parameter" => match (text.split_once('%'), first.parse()) {
            (Some((_, name)), _) => format!("<{name}>"),
            (None, Ok(index @ ..0x1_0000)) => Register::parameter(index).to_string(),
            _ => node.title.clone(),
        },
        "FrameState" => fields
            .find(|it| it.parse::<u32>().is_ok())
            .map(|at| format!("@{at}"))
            .unwrap_or_default(),
        "StateValues" | "TypedStateValues" => {
            text.split_once("sparse:").unwrap_or_default().1.to_owned()
        }
        "Goto" => first.to_owned(),
        "DidntThrow" => String::new(),
        "Call" if text.contains(':') => text.split(':').nth(1).unwrap_or_default().to_owned(),
        "LoadField" | "StoreField" => match text.split_once(": #") {
            Some((_, name)) => format!(".{}", name.split(", ").next().unwrap_or(name)),
            None => format!("[{first}]"),
        },
        "LoadElement" | "StoreElement" | "CheckMaps" if node.block.is_none() => String::new(),
        "Load" | "Store" if node.block.is_some() => {
            let offset = text.rsplit_once("offset: ").map(|(_, offset)| format!(" +{offset}"));
            format!("[{}{}]", fields.nth(1).unwrap_or(first), offset.unwrap_or_default())
        }
        _ if is_constant(node) => constant(node),
        "JSLoadGlobal" | "JSStoreGlobal" | "JSCreateClosure" => {
            object(text).unwrap_or_default().replace('"', "")
        }
        opcode if opcode.starts_with("JS") => match object(text) {
            Some(name) if name.starts_with('"') => format!(".{}", name.trim_matches('"')),
            _ if opcode == "JSCallRuntime" => format!("%{first}"),
            _ => String::new(),
        },
        _ => {
            let text = without_addresses(text);
            let is_news = |field: &&str| {
                !field.is_empty() && !NOISE.contains(field) && !field.starts_with("FeedbackSource")
            };
            let fields: Vec<_> = text.split(", ").filter(is_news).collect();
            if fields.is_empty() { String::new() } else { format!("[{}]", fields.join(", ")) }
        }
    }
}

fn constant(node: &Node) -> String {
    let text = node.parameters();
    // Turboshaft writes the kind first: `word32: 1`.
    let value =
        text.split_once(": ").filter(|_| node.block.is_some()).map_or(text, |(_, value)| value);
    object(text).unwrap_or_else(|| if value.is_empty() { &node.opcode } else { value }.to_owned())
}

/// A string in quotes, a function's name, or the class of any other object.
fn object(text: &str) -> Option<String> {
    let inside = text.split_once('<')?.1;
    let inside = inside.rsplit_once('>').map_or(inside, |(inside, _)| inside);
    if let Some((_, content)) =
        inside.strip_prefix("String[").and_then(|rest| rest.split_once("]: "))
    {
        let content = content.split_once(['#', '"']).map_or(content, |(_, rest)| rest);
        return Some(format!("\"{content}\""));
    }
    let named = ["JSFunction ", "SharedFunctionInfo ", "Code BUILTIN "]
        .iter()
        .find_map(|tag| inside.strip_prefix(tag));
    let name =
        named.and_then(|rest| rest.split([' ', '>']).next()).filter(|name| !name.starts_with('('));
    let class = || {
        inside.trim_start_matches("Odd Oddball: ").split([' ', '[', '>']).next().unwrap_or(inside)
    };
    Some(name.unwrap_or_else(class).to_owned())
}
