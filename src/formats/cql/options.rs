//! What follows `WITH`. Every property is kept as it was written, and those that bear on size can
//! be asked for.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::name::string;
use crate::base::units::{DAY, HOUR, MINUTE, Seconds};

/// The units of a TWCS window, the widest first.
pub const WINDOW_UNITS: [(&str, f64); 3] = [("DAYS", DAY), ("HOURS", HOUR), ("MINUTES", MINUTE)];
const DEFAULT_ZSTD_LEVEL: i32 = 3;
const LONGEST_MAP_ON_A_LINE: usize = 70;

/// A table's properties, in the order that they were written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options(pub Vec<Property>);

/// `name = setting`, or words that stand alone, such as `COMPACT STORAGE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: String,
    pub setting: Option<Setting>,
}

/// The right-hand side of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Scalar(Scalar),
    Map(Vec<(Scalar, Scalar)>),
}

/// A number, a word or a string.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scalar {
    /// As CQL, with any quotes.
    pub spelled: String,
    /// `None` for a placeholder or a list.
    pub value: Option<String>,
}

/// What a schema says of one thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stated<T> {
    /// Nothing, so the database's default holds.
    Absent,
    /// Something such as `${ttl}`, to be filled in later.
    Placeholder,
    Is(T),
}

/// A family of compaction strategies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Merging {
    /// STCS and ICS.
    BySize,
    Leveled,
    /// UCS, with its highest scaling: -8 for L10, and 2 for T4.
    Unified(i32),
    /// TWCS. Its window is `None` where that is a placeholder.
    ByTime(Option<Seconds>),
    /// One that Ringsize has no figures for.
    Other,
}

/// A compressor. Those of ScyllaDB that use a dictionary count as the same without one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Codec {
    Off,
    Lz4,
    /// With its level.
    Zstd(i32),
    Snappy,
    Deflate,
    /// A class of the user's own, or a placeholder.
    Unknown,
}

impl Options {
    /// The setting of the property with this name.
    pub fn get(&self, name: &str) -> Option<&Setting> {
        self.0.iter().find(|property| property.name == name)?.setting.as_ref()
    }

    /// Replaces the property of the same name, or adds this one at the end.
    pub fn set(&mut self, property: Property) {
        match self.0.iter_mut().find(|known| known.name == property.name) {
            Some(known) => *known = property,
            None => self.0.push(property),
        }
    }

    /// The default TTL. Zero is none, though each write may still set its own.
    pub fn ttl(&self) -> Stated<Seconds> {
        match self.seconds("default_time_to_live") {
            Stated::Is(Seconds(0.0)) => Stated::Absent,
            stated => stated,
        }
    }

    /// `gc_grace_seconds`.
    pub fn grace(&self) -> Stated<Seconds> {
        self.seconds("gc_grace_seconds")
    }

    /// The compaction strategy.
    pub fn merging(&self) -> Stated<Merging> {
        let Some(setting) = self.get("compaction") else { return Stated::Absent };
        let Some(class) = setting.value_of("class") else { return Stated::Placeholder };
        Stated::Is(match short_class(class) {
            "SizeTieredCompactionStrategy" | "IncrementalCompactionStrategy" => Merging::BySize,
            "LeveledCompactionStrategy" => Merging::Leveled,
            "UnifiedCompactionStrategy" => {
                let levels = setting.value_of("scaling_parameters").unwrap_or("T4").split(',');
                levels.filter_map(scaling).max().map_or(Merging::Other, Merging::Unified)
            }
            "TimeWindowCompactionStrategy" => Merging::ByTime(window(setting)),
            _ => Merging::Other,
        })
    }

    /// The window, under TWCS.
    pub fn window(&self) -> Option<Seconds> {
        if let Stated::Is(Merging::ByTime(window)) = self.merging() { window } else { None }
    }

    /// The compressor, which is LZ4 unless another is named.
    pub fn codec(&self) -> Codec {
        let Some(setting) = self.get("compression") else { return Codec::Lz4 };
        let is_off = setting.value_of("enabled").is_some_and(|on| on.eq_ignore_ascii_case("false"));
        if is_off || *setting == Setting::Map(Vec::new()) {
            return Codec::Off;
        }
        let Some(class) = setting.entry("class").or(setting.entry("sstable_compression")) else {
            return Codec::Lz4;
        };
        match class.value.as_deref().map(short_class) {
            Some("" | "NoopCompressor") => Codec::Off,
            Some("LZ4Compressor" | "LZ4WithDictsCompressor") => Codec::Lz4,
            Some("ZstdCompressor" | "ZstdWithDictsCompressor") => {
                let level = setting.value_of("compression_level").and_then(|n| n.parse().ok());
                Codec::Zstd(level.unwrap_or(DEFAULT_ZSTD_LEVEL))
            }
            Some("SnappyCompressor") => Codec::Snappy,
            Some("DeflateCompressor") => Codec::Deflate,
            _ => Codec::Unknown,
        }
    }

    /// How much is compressed at a time, where that is stated.
    pub fn chunk_kib(&self) -> Option<u32> {
        let setting = self.get("compression")?;
        setting.value_of("chunk_length_in_kb").or(setting.value_of("chunk_length_kb"))?.parse().ok()
    }

    /// The Bloom filter's false-positive chance. LCS has a looser default.
    pub fn false_positives(&self) -> f64 {
        let usual = if self.merging() == Stated::Is(Merging::Leveled) { 0.1 } else { 0.01 };
        self.get("bloom_filter_fp_chance").and_then(Setting::number).unwrap_or(usual)
    }

    fn seconds(&self, name: &str) -> Stated<Seconds> {
        match self.get(name).map(Setting::number) {
            None => Stated::Absent,
            Some(None) => Stated::Placeholder,
            Some(Some(seconds)) => Stated::Is(Seconds(seconds)),
        }
    }
}

/// A Java class without its package.
pub fn short_class(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

/// One level's scaling under UCS: `T4` is 2, `N` is 0 and `L10` is -8.
pub(super) fn scaling(level: &str) -> Option<i32> {
    let fan_out = |digits: &str| digits.parse::<u16>().ok().filter(|n| *n >= 2).map(i32::from);
    match level.trim().split_at_checked(1)? {
        ("N", "") => Some(0),
        ("T", digits) => Some(fan_out(digits)? - 2),
        ("L", digits) => Some(2 - fan_out(digits)?),
        _ => level.trim().parse().ok(),
    }
}

fn window(compaction: &Setting) -> Option<Seconds> {
    let or_default = |key, default| match compaction.entry(key) {
        Some(entry) => entry.value.as_deref(),
        None => Some(default),
    };
    let unit = or_default("compaction_window_unit", "DAYS")?;
    let (_, seconds) = WINDOW_UNITS.into_iter().find(|(name, _)| *name == unit)?;
    Some(Seconds(seconds * or_default("compaction_window_size", "1")?.parse::<f64>().ok()?))
}

impl<T> Stated<T> {
    /// The value, if there is one.
    pub fn known(self) -> Option<T> {
        if let Self::Is(value) = self { Some(value) } else { None }
    }

    /// The value, or the database's default. `None` for a placeholder.
    pub fn or(self, default: T) -> Option<T> {
        if let Self::Absent = self { Some(default) } else { self.known() }
    }
}

impl Codec {
    /// Zstd at the level that Cassandra gives it.
    pub const ZSTD: Self = Self::Zstd(DEFAULT_ZSTD_LEVEL);
}

impl fmt::Display for Codec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match *self {
            Self::Off => "None",
            Self::Lz4 => "LZ4",
            Self::ZSTD => "Zstd",
            Self::Zstd(level) => return write!(formatter, "Zstd, level {level}"),
            Self::Snappy => "Snappy",
            Self::Deflate => "Deflate",
            Self::Unknown => "Unknown",
        })
    }
}

impl Property {
    /// `name = setting`.
    pub fn new(name: &str, setting: Setting) -> Self {
        Self { name: name.to_owned(), setting: Some(setting) }
    }

    /// A time in whole seconds.
    pub fn seconds(name: &str, time: Seconds) -> Self {
        Self::new(name, Setting::Scalar(Scalar::number(time.0)))
    }
}

impl Setting {
    /// The entries of a map, or none.
    pub fn entries(&self) -> &[(Scalar, Scalar)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// What a map holds under `key`.
    pub fn entry(&self, key: &str) -> Option<&Scalar> {
        self.entries().iter().find(|(known, _)| known.is(key)).map(|(_, value)| value)
    }

    /// Whether this is a map without `key`, and with no placeholder that could stand for it.
    pub fn lacks(&self, key: &str) -> bool {
        let is_another = |(known, _): &(Scalar, Scalar)| known.value.is_some() && !known.is(key);
        matches!(self, Self::Map(entries) if entries.iter().all(is_another))
    }

    /// What a map holds under `key`, unless that is a placeholder.
    pub fn value_of(&self, key: &str) -> Option<&str> {
        self.entry(key)?.value.as_deref()
    }

    fn number(&self) -> Option<f64> {
        let Self::Scalar(scalar) = self else { return None };
        scalar.value.as_ref()?.parse().ok()
    }
}

impl Scalar {
    /// A string.
    pub fn text(text: &str) -> Self {
        Self { spelled: string(text), value: Some(text.to_owned()) }
    }

    /// A whole number.
    pub fn number(number: f64) -> Self {
        let digits = format!("{number:.0}");
        Self { spelled: digits.clone(), value: Some(digits) }
    }

    /// Whether it holds this word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.value.as_ref().is_some_and(|value| value.eq_ignore_ascii_case(word))
    }
}

/// On one line or, with `{:#}`, with each entry of a long map on its own.
impl fmt::Display for Property {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let entry = |(key, value): &(Scalar, Scalar)| match value.spelled.as_str() {
            "" => key.spelled.clone(),
            value => format!("{}: {value}", key.spelled),
        };
        match &self.setting {
            None => formatter.write_str(&self.name),
            Some(Setting::Scalar(scalar)) => {
                write!(formatter, "{} = {}", self.name, scalar.spelled)
            }
            Some(Setting::Map(entries)) => {
                let entries: Vec<String> = entries.iter().map(entry).collect();
                if formatter.alternate() && entries.concat().len() > LONGEST_MAP_ON_A_LINE {
                    return write!(
                        formatter,
                        "{} = {{\n    {}\n  }}",
                        self.name,
                        entries.join(",\n    ")
                    );
                }
                write!(formatter, "{} = {{{}}}", self.name, entries.join(", "))
            }
        }
    }
}
