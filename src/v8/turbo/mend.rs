//! Makes JSON of what V8 writes, which is not always JSON.
//!
//! V8 pastes some text into strings as it is, so a program with `"` or `é` in a literal gives
//!
//! ```text
//! "constantPool": ["0x1de2a95b0d89 <String[5]: #a"b \xe9>"]
//! ```
//!
//! Such a string is taken to end only where V8's own punctuation follows. Each repair is a `\u`
//! escape, which [`as_printed`] can undo.

use std::fmt::Write;

/// The keys whose strings V8 does not escape, with what it writes after one.
const UNESCAPED: [(&str, &[&str]); 5] = [
    ("value", &["},\n", "},\r", "}]}"]),
    ("constantPool", &["]}, \"", "]}}", ", \""]),
    ("functionName", &[" , \"sourceName\"", ", \"bytecodeSource\""]),
    ("feedbackVector", &["}, \"", "}}"]),
    ("disassembly", &["}, {\"offset\"", "}]"]),
];

/// The object or array that `text` starts with, and how many bytes it took. None if it never ends.
pub fn mend(text: &str) -> Option<(String, usize)> {
    let (mut mended, mut at) = (String::new(), 0);
    let (mut depth, mut key) = (0_usize, "");
    // Whether the next string is a key, and whether the innermost bracket is an array's.
    let (mut expects_key, mut in_array) = (false, Vec::new());
    loop {
        let next = at + text[at..].find(['"', '{', '}', '[', ']', ','])?;
        mended.push_str(&text[at..=next]);
        at = next + 1;
        match text.as_bytes()[next] {
            b'"' => {
                let follow = UNESCAPED.iter().find(|(name, _)| !expects_key && *name == key);
                let length = string(&text[at..], follow.map(|(_, after)| *after), &mut mended)?;
                if std::mem::take(&mut expects_key) {
                    key = &text[at..at + length - 1];
                }
                at += length;
            }
            b',' => expects_key = in_array.last() == Some(&false),
            bracket @ (b'{' | b'[') => {
                depth += 1;
                in_array.push(bracket == b'[');
                expects_key = bracket == b'{';
            }
            _ => {
                depth = depth.checked_sub(1)?;
                in_array.pop();
            }
        }
        if depth == 0 {
            return Some((mended, at));
        }
    }
}

/// The text that V8 pasted into a string, from its mended or valid JSON.
pub fn as_printed(json: &str) -> String {
    let inside = json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(json);
    inside.replace("\\u0022", "\"").replace("\\u005c", "\\")
}

/// Copies a string from after its opening quote, and returns its length with the closing one.
fn string(text: &str, follow: Option<&[&str]>, mended: &mut String) -> Option<usize> {
    let mut chars = text.char_indices();
    loop {
        let (at, char) = chars.next()?;
        let rest = &text[at + char.len_utf8()..];
        match char {
            '"' if follow.is_none_or(|follow| ends_string(rest, follow)) => {
                mended.push('"');
                return Some(at + 1);
            }
            '\\' if is_escape(rest) => mended.extend([char, chars.next()?.1]),
            '"' | '\\' | ..' ' => write!(mended, "\\u{:04x}", char as u32).ok()?,
            _ => mended.push(char),
        }
    }
}

fn ends_string(rest: &str, follow: &[&str]) -> bool {
    follow.iter().any(|&after| match rest.strip_prefix(after) {
        // A pool's next entry is an address or a number.
        Some(entry) if after == ", \"" => {
            entry.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        }
        found => found.is_some(),
    })
}

fn is_escape(rest: &str) -> bool {
    match rest.as_bytes() {
        [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => true,
        [b'u', digits @ ..] => {
            digits.get(..4).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
        }
        _ => false,
    }
}
