//! A value that the user gives a parameter: `a1=10`.

use std::str::FromStr;

use crate::bytecode::Register;
use crate::induction::Value;

/// A number or a Boolean for one parameter, written `a1=10`. The first parameter is `a0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    pub(crate) register: Register,
    pub(crate) value: Value,
}

/// Why a text is not an [`Argument`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArgumentError {
    #[error("`{0}` does not name a parameter and a value, as a1=10 does")]
    NoParameter(String),
    #[error("`{0}` is not a number, true or false")]
    BadValue(String),
}

impl FromStr for Argument {
    type Err = ArgumentError;

    fn from_str(text: &str) -> Result<Self, ArgumentError> {
        let named = text.split_once('=').and_then(|(name, value)| {
            let register = Register::named(name.trim())?;
            (register.parameter_index()? > 0).then_some((register, value.trim()))
        });
        let (register, value) = named.ok_or_else(|| ArgumentError::NoParameter(text.to_owned()))?;
        let value = parse_value(value).ok_or_else(|| ArgumentError::BadValue(value.to_owned()))?;
        Ok(Self { register, value })
    }
}

fn parse_value(text: &str) -> Option<Value> {
    let text = text.to_ascii_lowercase();
    if let Ok(truth) = text.parse() {
        return Some(Value::Boolean(truth));
    }
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok()? as f64,
        None => text.parse().ok()?,
    };
    Some(Value::number(number))
}
