//! The V8 releases that Borescope tells apart.

use std::fmt;
use std::str::FromStr;

/// In release order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    V6_2,
    V7_8,
    V9_4,
    V10_2,
    V11_3,
    V12_4,
    #[default]
    V13_6,
    V14_1,
    V14_6,
    V15_6,
}

impl Version {
    pub const OLDEST: Self = Self::V6_2;
    pub const NEWEST: Self = Self::V15_6;
    pub const ALL: [Self; 10] = {
        use Version::*;
        [V6_2, V7_8, V9_4, V10_2, V11_3, V12_4, V13_6, V14_1, V14_6, V15_6]
    };

    fn number(self) -> (u32, u32) {
        [(6, 2), (7, 8), (9, 4), (10, 2), (11, 3), (12, 4), (13, 6), (14, 1), (14, 6), (15, 6)]
            [self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a V8 version; write one such as 13.6")]
pub struct InvalidVersion(String);

/// Reads `13.6` or `13.6.233.17-node.37`. A release that is not listed gives the nearest that is.
impl FromStr for Version {
    type Err = InvalidVersion;

    fn from_str(text: &str) -> Result<Self, InvalidVersion> {
        let mut parts = text.split('.').map(|part| part.parse::<u8>().map(u32::from));
        let (Some(Ok(major @ 5..)), Some(Ok(minor @ ..=9))) = (parts.next(), parts.next()) else {
            return Err(InvalidVersion(text.to_owned()));
        };
        let distance = |version: &Self| {
            let (known_major, known_minor) = version.number();
            (known_major * 10 + known_minor).abs_diff(major * 10 + minor)
        };
        Ok(Self::ALL.into_iter().min_by_key(distance).unwrap_or_default())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (major, minor) = self.number();
        write!(f, "{major}.{minor}")
    }
}

/// What the passes do differently from one release to the next.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// `Star0` to `Star15` exist.
    pub short_star: bool,
    /// The optimizer skips a reload of the immutable context slot that the accumulator holds.
    pub remembers_context_slot: bool,
    /// A comparison with a `typeof` result becomes `TestReferenceEqual`.
    pub compares_typeof_by_reference: bool,
    /// A keyed load by a for-in key becomes `GetEnumeratedKeyedProperty`.
    pub enumerated_keyed_load: bool,
    /// `Return` inside a try keeps the handler's registers live.
    pub return_reaches_handler: bool,
    /// The liveness of `SwitchOnGeneratorState` includes that of its targets.
    pub generator_switch_reaches_targets: bool,
    pub rethrow_has_frame_state: bool,
    pub typeof_has_checkpoint: bool,
    /// Added to a suspend's offset, which the generator stores relative to the array's address.
    pub suspend_offset_addend: u32,
    /// The `OsrValue` index of `r0`, less the parameter count.
    pub first_local_osr_value: u32,
    /// Small additions are `SpeculativeSmallIntegerAdd` rather than `SpeculativeSafeIntegerAdd`.
    pub small_integer_add: bool,
    /// A lookup checks for a context extension even in a scope that was never extended.
    pub always_checks_extensions: bool,
    /// A call that never ran becomes Deoptimize, as other operations do.
    pub deoptimizes_cold_calls: bool,
    pub script_store_gives_control: bool,
    /// The printed length of an object's boilerplate counts its flags too.
    pub boilerplate_counts_flags: bool,
    /// Context slots may hold cells, and the plain operators are named `…NoCell`.
    pub context_cells: bool,
    pub hole_is_oddball: bool,
    pub class_boilerplate_is_array: bool,
    pub prints_bits_of_nan: bool,
    /// -(2 ** 53) is printed whole, as if it were a safe integer.
    pub prints_least_integer: bool,
}

impl Version {
    #[inline(always)]
    pub fn dialect(self) -> Dialect {
        use Version::*;
        Dialect {
            short_star: self >= V9_4,
            remembers_context_slot: self >= V11_3,
            compares_typeof_by_reference: self >= V12_4,
            enumerated_keyed_load: self >= V13_6,
            return_reaches_handler: self <= V12_4,
            generator_switch_reaches_targets: self <= V10_2,
            rethrow_has_frame_state: self >= V13_6,
            typeof_has_checkpoint: self >= V13_6,
            suspend_offset_addend: match self {
                V6_2 | V7_8 | V9_4 | V10_2 => 55,
                V11_3 => 53,
                _ => 63,
            },
            first_local_osr_value: if self >= V12_4 { 3 } else { 2 },
            small_integer_add: self >= V13_6,
            always_checks_extensions: self <= V12_4,
            script_store_gives_control: self >= V13_6,
            boilerplate_counts_flags: self <= V11_3,
            hole_is_oddball: self <= V11_3,
            class_boilerplate_is_array: self <= V11_3,
            prints_bits_of_nan: self >= V14_6,
            prints_least_integer: self <= V12_4,
            deoptimizes_cold_calls: self <= V13_6,
            context_cells: self >= V14_1,
        }
    }
}
