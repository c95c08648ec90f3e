//! A constant exactly as `--print-bytecode` shows it, less its address: escaped, rounded and cut.

use std::fmt::Write;

use super::{Constant, Text, Version};

/// V8 leaves out the characters of a longer string.
const LONGEST_STRING: usize = 1024;

impl Constant {
    pub fn printed(&self, version: Version) -> String {
        let dialect = version.dialect();
        match self {
            Self::Number(value) if value.is_nan() && dialect.prints_bits_of_nan => {
                format!("<HeapNumber nan ({:#x})>", f64::NAN.to_bits())
            }
            Self::Number(value @ -9007199254740992.0) if dialect.prints_least_integer => {
                format!("<HeapNumber {value:.1}>")
            }
            Self::Number(value) => format!("<HeapNumber {}>", number(*value)),
            Self::BigInt(digits) => format!("<BigInt {}>", bigint(digits.as_str())),
            Self::String(text) => string(text, "#", ""),
            Self::FoldedString(text) => string(text, "\"", "\""),
            Self::Hole if dialect.hole_is_oddball => "<the_hole>".to_owned(),
            Self::Class(_) if dialect.class_boilerplate_is_array => "<FixedArray[7]>".to_owned(),
            _ => self.to_string(),
        }
    }
}

fn string(text: &Text, open: &str, close: &str) -> String {
    let units = text.units();
    let width = if units.iter().any(|&unit| unit > 0xff) { "u" } else { "" };
    let mut out = format!("<String[{}]: {width}{open}", units.len());
    if units.len() > LONGEST_STRING {
        return format!("{out}...<truncated>>{close}>");
    }
    for unit in units {
        match u8::try_from(unit) {
            Ok(b'\n') => out.push_str("\\n"),
            Ok(b'\r') => out.push_str("\\r"),
            Ok(b'\\') => out.push_str("\\\\"),
            Ok(byte @ b' '..=b'~') => out.push(byte.into()),
            _ => write!(out, "\\x{unit:02x}").expect("a string takes any text"),
        }
    }
    out + close + ">"
}

/// A safe integer whole, and anything else as C's `%g` has it: to six digits.
fn number(value: f64) -> String {
    const LARGEST_SAFE_INTEGER: f64 = ((1u64 << 53) - 1) as f64;
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    if value.fract() == 0.0 && value.abs() <= LARGEST_SAFE_INTEGER {
        return format!("{value:.1}");
    }
    let rounded = format!("{value:.5e}");
    let (digits, exponent) = rounded.split_once('e').expect("the format has an exponent");
    let shortest = |text: &str| text.parse::<f64>().expect("it was printed from a number");
    match shortest(exponent) as i32 {
        -4..6 => shortest(&rounded).to_string(),
        exponent => format!("{}e{exponent:+03}", shortest(digits)),
    }
}

/// Only the lowest 64 bits.
fn bigint(decimal: &str) -> String {
    if decimal.parse::<u64>().is_ok() {
        return decimal.to_owned();
    }
    let digits = decimal.chars().filter_map(|digit| digit.to_digit(10));
    let low = digits.fold(0u64, |low, digit| low.wrapping_mul(10).wrapping_add(digit.into()));
    format!("...{low}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected texts are from Node 24.
    #[test]
    fn constants_read_as_in_v8() {
        let cases = [
            (Constant::Number(1e21), "<HeapNumber 1e+21>"),
            (Constant::Number(1e-7), "<HeapNumber 1e-07>"),
            (Constant::Number(-0.0), "<HeapNumber -0.0>"),
            (Constant::Number(123456789012.0), "<HeapNumber 123456789012.0>"),
            (Constant::Number(0.1234567891), "<HeapNumber 0.123457>"),
            (Constant::Number(f64::NAN), "<HeapNumber nan>"),
            (Constant::String("é\t\\".into()), r"<String[3]: #\xe9\x09\\>"),
            (Constant::String("\u{1234}x\n".into()), r"<String[3]: u#\x1234x\n>"),
            (Constant::FoldedString("ab".into()), r#"<String[2]: "ab">"#),
            (
                Constant::BigInt("123456789012345678901234567890".into()),
                "<BigInt ...14083847773837265618>",
            ),
        ];
        for (constant, expected) in cases {
            assert_eq!(constant.printed(Version::V13_6), expected);
        }
    }
}
