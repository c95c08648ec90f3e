//! The serializable twin of a pass's plain enum.
//!
//! A variant's spelling in JSON and in links is a promise to users, so it is stated here, where a
//! change to the pass cannot alter it. Both conversions are exhaustive, so the two cannot drift.

macro_rules! mirror {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident for $original:ty { $($(#[$note:meta])* $variant:ident),* $(,)? }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
        $(#[$attribute])*
        pub enum $name { $($(#[$note])* $variant),* }

        impl From<$original> for $name {
            fn from(original: $original) -> Self {
                match original { $(<$original>::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $original {
            fn from(twin: $name) -> Self {
                match twin { $($name::$variant => Self::$variant),* }
            }
        }
    };
}

pub(crate) use mirror;
