//! Quantities whose arithmetic is checked by the compiler, and how they are read and printed.

mod lexer;
mod number;
pub mod print;
mod read;
mod vocabulary;

use std::ops::{Add, Div, Mul, Sub};

pub(crate) use lexer::plain;
pub(crate) use number::take_number;
pub use read::{ReadError, Reading, read, read_among};

/// In seconds, the base unit of time.
pub const MINUTE: f64 = 60.0;
/// In seconds.
pub const HOUR: f64 = 3_600.0;
/// In seconds.
pub const DAY: f64 = 86_400.0;
/// In seconds.
pub const WEEK: f64 = 7.0 * DAY;
/// Thirty days, in seconds. For calendar months, see `LONGEST_MONTHS`.
pub const MONTH: f64 = 30.0 * DAY;
/// 365 days, in seconds. Leap days are ignored.
pub const YEAR: f64 = 365.0 * DAY;
/// In bytes, the base unit of size.
pub const KIB: f64 = 1_024.0;
/// 1,024 KiB, in bytes.
pub const MIB: f64 = KIB * KIB;
/// 1,024 MiB, in bytes.
pub const GIB: f64 = KIB * MIB;

/// The most days that one to twelve consecutive calendar months can hold.
pub const LONGEST_MONTHS: [f64; 12] =
    [31., 62., 92., 123., 153., 184., 215., 245., 276., 306., 337., 366.];

/// Far above floating-point noise, far below any difference that a user means.
const TOLERANCE: f64 = 1e-9;

/// What a number measures, which decides how it is read and printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Bytes,
    Seconds,
    /// Seconds that stand for the longest run of some calendar months.
    Calendar,
    Rate,
    Bandwidth,
    /// Bytes per second, spoken of by the day.
    DailyBytes,
    Share,
    Factor,
    Dollars,
}

/// A number in base units, with the unit that it is printed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub unit: Unit,
}

impl Unit {
    /// Pairs this unit with a `value` in base units, such as bytes or seconds, ready to print.
    pub const fn of(self, value: f64) -> Amount {
        Amount { value, unit: self }
    }
}

/// A typed number. Plain `f64` stands for counts and ratios.
pub trait Quantity: Copy {
    const UNIT: Unit;
    fn new(value: f64) -> Self;
    fn get(self) -> f64;

    fn amount(self) -> Amount {
        Self::UNIT.of(self.get())
    }
}

impl Quantity for f64 {
    const UNIT: Unit = Unit::Count;
    fn new(value: f64) -> Self {
        value
    }
    fn get(self) -> f64 {
        self
    }
}

macro_rules! operator {
    ($left:ty, $trait:ident $method:ident, $right:ty => $output:ty) => {
        impl $trait<$right> for $left {
            type Output = $output;
            fn $method(self, right: $right) -> $output {
                <$output>::new(self.get().$method(right.get()))
            }
        }
    };
}

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl Quantity for $name {
            const UNIT: Unit = Unit::$name;
            fn new(value: f64) -> Self {
                Self(value)
            }
            fn get(self) -> f64 {
                self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.amount().fmt(formatter)
            }
        }

        operator!($name, Add add, $name => $name);
        operator!($name, Sub sub, $name => $name);
        operator!($name, Mul mul, f64 => $name);
        operator!(f64, Mul mul, $name => $name);
        operator!($name, Div div, f64 => $name);
        operator!($name, Div div, $name => f64);
    )*};
}

quantities!(
    /// A size, which need not be whole. It prints in powers of 1,000.
    Bytes,
    /// A length of time, not a moment. It prints in the widest unit that suits.
    Seconds,
    /// Events per second.
    Rate,
    /// Bytes per second.
    Bandwidth,
    /// A sum of money, with cents as its fraction.
    Dollars
);

operator!(Rate, Mul mul, Bytes => Bandwidth);
operator!(Rate, Mul mul, Seconds => f64);
operator!(Bandwidth, Mul mul, Seconds => Bytes);
operator!(Bytes, Div div, Bandwidth => Seconds);
operator!(Bandwidth, Div div, Bytes => Rate);
operator!(f64, Div div, Rate => Seconds);
operator!(f64, Div div, Seconds => Rate);

/// The one place where counts are rounded up: noise must not turn exactly 891 nodes into 892.
pub fn round_up(value: f64) -> f64 {
    let nearest = value.round();
    if exceeds(value, nearest) { value.ceil() } else { nearest }
}

/// As `floor`, except that noise just below a whole number does not lose one.
pub fn round_down(value: f64) -> f64 {
    let nearest = value.round();
    if exceeds(nearest, value) { value.floor() } else { nearest }
}

/// Whether `value` is above `limit` by more than floating-point noise.
pub fn exceeds(value: f64, limit: f64) -> bool {
    value > limit + limit.abs() * TOLERANCE
}

/// Whether `value` is a whole number, give or take floating-point noise.
pub fn is_whole(value: f64) -> bool {
    round_up(value) == round_down(value)
}
