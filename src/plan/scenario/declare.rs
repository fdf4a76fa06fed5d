//! The two macros that declare fields and their choices, and the types that getters return.

use super::Value;
use crate::base::units::{Bandwidth, Bytes, Rate, Seconds};

/// A type that a field's getter can return.
pub trait FromValue: Sized {
    /// `None` where the value is of another form, such as a multiple where a rate is asked for.
    fn from_value(value: Value) -> Option<Self>;
}

/// The value of a field that always has one.
pub(super) fn always<T: FromValue>(value: Option<Value>) -> T {
    value.and_then(T::from_value).expect("the field is required or has a default")
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                value.number().map(crate::base::units::Quantity::new)
            }
        }
    )*};
}

numbers!(f64, Bytes, Seconds, Rate, Bandwidth);

/// Declares an enum whose variants a field chooses from, each with its link spelling and its label.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $spelling:literal $label:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant),* }

        impl $name {
            /// Every option, in the order that a select shows them.
            pub const ALL: [Self; Self::OPTIONS.len()] = [$(Self::$variant),*];
            /// Each option's link spelling and label.
            pub const OPTIONS: &[(&str, &str)] = &[$(($spelling, $label)),*];

            /// As a link spells it.
            pub fn name(self) -> &'static str {
                Self::OPTIONS[self as usize].0
            }

            /// As the page shows it.
            pub fn label(self) -> &'static str {
                Self::OPTIONS[self as usize].1
            }
        }

        impl From<$name> for $crate::plan::scenario::Value {
            fn from(option: $name) -> Self {
                Self::Choice(option as usize)
            }
        }

        impl $crate::plan::scenario::FromValue for $name {
            fn from_value(value: $crate::plan::scenario::Value) -> Option<Self> {
                match value {
                    $crate::plan::scenario::Value::Choice(index) => Some(Self::ALL[index]),
                    _ => None,
                }
            }
        }
    };
}

/// Declares the fields of one scope: an enum of their keys, and a struct of their values. A key may
/// name a getter, as `[disk: Bytes]` where there is always a value, and `[nodes? f64]` where there
/// may be none. The struct must have a `derive` method, for defaults that follow other fields.
macro_rules! fields {
    (
        $(#[$doc:meta])* $values:ident,
        $(#[$key_doc:meta])* $keys:ident {$(
            $key:ident $([$getter:ident $(: $always:ident)? $(? $maybe:ident)?])? => $field:expr,
        )*}
    ) => {
        $(#[$key_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $keys { $($key),* }

        impl $keys {
            /// Every key, in the order that a link writes them.
            pub const ALL: [Self; [$(Self::$key),*].len()] = [$(Self::$key),*];

            /// The key's declaration.
            #[inline]
            pub fn field(self) -> &'static $crate::plan::scenario::Field {
                static FIELDS: [$crate::plan::scenario::Field; $keys::ALL.len()] = [$($field),*];
                &FIELDS[self as usize]
            }

            /// The key that a link spells so.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|key| key.field().name == name)
            }
        }

        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $values {
            typed: [Option<Value>; $keys::ALL.len()],
        }

        impl $values {
            /// With nothing typed.
            pub(crate) const EMPTY: Self = Self { typed: [None; $keys::ALL.len()] };

            /// What was typed, with no default.
            pub fn typed(&self, key: $keys) -> Option<Value> {
                self.typed[key as usize]
            }

            /// Whether the field holds a value of its own.
            pub fn is_typed(&self, key: $keys) -> bool {
                self.typed(key).is_some()
            }

            /// What was typed, or else the default. `None` is unknown, or left to the planner.
            #[inline]
            pub fn value(&self, key: $keys) -> Option<Value> {
                self.typed(key).or_else(|| self.default_of(key))
            }

            /// What stands in the field while it is empty.
            pub fn default_of(&self, key: $keys) -> Option<Value> {
                use $crate::plan::scenario::Fallback;
                match key.field().fallback {
                    Fallback::Fixed(value) => Some(value),
                    Fallback::Derived => self.derive(key),
                    Fallback::Required | Fallback::Absent(_) => None,
                }
            }

            /// Puts a value in a field, or empties it. No bounds are checked.
            pub fn set(&mut self, key: $keys, value: Option<Value>) {
                self.typed[key as usize] = value;
            }

            $($(
                $(
                    #[doc = concat!("The value of [`", stringify!($keys::$key), "`].")]
                    pub fn $getter(&self) -> $always {
                        $crate::plan::scenario::declare::always(self.value($keys::$key))
                    }
                )?
                $(
                    #[doc = concat!("The value of [`", stringify!($keys::$key), "`], if any.")]
                    pub fn $getter(&self) -> Option<$maybe> {
                        let value = self.value($keys::$key)?;
                        $crate::plan::scenario::FromValue::from_value(value)
                    }
                )?
            )?)*
        }
    };
}

pub(crate) use choice;
pub(crate) use fields;
