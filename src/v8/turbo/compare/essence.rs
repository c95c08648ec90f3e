//! The part of a node's title that follows from the bytecode listing.
//!
//! V8's titles also hold addresses, language modes, call frequencies and debug names. No listing
//! shows those, so a comparison leaves them out.

pub fn essence(opcode: &str, title: &str) -> String {
    let bracketed =
        title.strip_prefix(opcode).and_then(|rest| rest.strip_prefix('[')?.strip_suffix(']'));
    let text = printable(&without_addresses(before_two_byte_string(bracketed.unwrap_or_default())));
    let text = text.trim_end_matches("FeedbackSource(INVALID)").trim_end_matches(", ");
    let before = |marker| text.split_once(marker).map_or(text, |(head, _)| head);
    let kept = match opcode {
        "Phi" | "LoopExitValue" | "Select" | "IfDefault" | "RuntimeAbort" => String::new(),
        "Parameter" | "JSConstruct" | "JSConstructWithSpread" => before(",").to_owned(),
        "JSConstructForwardAllArgs" => String::new(),
        "IfValue" => before(" (").to_owned(),
        "Branch" => text.rsplit(", ").next().unwrap_or(text).to_owned(),
        "FrameState" => {
            before(", <SharedFunctionInfo").trim_start_matches("UNOPTIMIZED_FRAME, ").to_owned()
        }
        "JSGetTemplateObject" => before(", <SharedFunctionInfo").to_owned(),
        "JSCreateClosure" => before(", <Code").to_owned(),
        // V8 prints six digits.
        "NumberConstant" => {
            text.parse::<f64>().map_or(text.to_owned(), |value| format!("{value:.5e}"))
        }
        "HeapConstant" => heap_object(text).to_owned(),
        "JSCall" | "JSCallWithSpread" => {
            let receiver =
                text.split(", ").find(|field| *field == "ANY" || field.ends_with("UNDEFINED"));
            format!("{}, {}", before(","), receiver.unwrap_or_default())
        }
        _ => {
            let fields = text.split(", ").filter(|field| !matches!(*field, "strict" | "sloppy"));
            fields.collect::<Vec<_>>().join(", ")
        }
    };
    if kept.is_empty() { opcode.to_owned() } else { format!("{opcode}[{kept}]") }
}

/// Which of its characters V8 prints, and where it stops, varies from run to run. Only its length
/// is certain.
fn before_two_byte_string(text: &str) -> &str {
    let start = ["]: u#", "]: u\""].iter().find_map(|marker| text.find(marker));
    start.map_or(text, |start| &text[..start + "]:".len()])
}

fn heap_object(description: &str) -> &str {
    let name = description.trim_start_matches('<').trim_start_matches("Odd Oddball: ");
    let kinds = ["FeedbackVector", "NativeContext", "FeedbackCell", "optimized_out", "the_hole"];
    kinds.into_iter().find(|kind| name.starts_with(kind)).unwrap_or(description)
}

pub fn without_addresses(text: &str) -> String {
    let mut pieces = text.split("0x");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_hexdigit());
        match rest
            .strip_prefix(' ')
            .filter(|object| piece.len() - rest.len() >= 6 && object.starts_with('<'))
        {
            Some(object) => kept += object,
            None => kept.extend(["0x", piece]),
        }
    }
    kept
}

/// V8 prints Latin-1 strings as raw bytes, so all runs of other characters count as the same.
fn printable(text: &str) -> String {
    let mut characters: Vec<_> =
        text.chars().map(|c| if matches!(c, ' '..='~') { c } else { '\u{fffd}' }).collect();
    characters.dedup_by(|a, b| a == b && *a == '\u{fffd}');
    characters.into_iter().collect()
}
