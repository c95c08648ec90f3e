//! Small pieces of English that the steps' sentences share.

use crate::bytecode::Register;

const MOST_LISTED: usize = 6;

pub fn spoken(register: Register) -> String {
    match register {
        Register::ACCUMULATOR => "the accumulator".to_owned(),
        _ => register.to_string(),
    }
}

/// `1 node`, `2 nodes`.
#[cfg(feature = "logs")]
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `r0`, `r0 and r1`, `r0, r1, … and 12 more`.
pub fn list(items: &[String]) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        _ if items.len() > MOST_LISTED => {
            let shown = MOST_LISTED - 1;
            format!("{} and {} more", items[..shown].join(", "), items.len() - shown)
        }
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}
