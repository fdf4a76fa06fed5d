//! The names and values that a table's properties may have. A name that is nearly a known one is a
//! slip. One that is like none is kept, since each release and each vendor adds some.

use super::options::{Scalar, scaling, short_class};
use crate::base::units::print::excerpt;

/// The most letters by which a slip differs from the name that was meant.
const FURTHEST_SLIP: usize = 2;

/// The values that a property, or an entry in its map, may have.
#[derive(Clone, Copy)]
pub enum Rule {
    Any,
    Seconds,
    /// Above zero.
    Whole,
    Number,
    /// From 0 to 1.
    Chance,
    ChunkLength,
    OneOf(&'static [&'static str]),
    /// One of these, or a number.
    CountOr(&'static [&'static str]),
    Retry,
    Scaling,
    /// A Java class: one of these in this package, or one of the user's own.
    Class(&'static str, &'static [&'static str]),
    Map(&'static Known),
}

/// Names, each with its rule.
pub type Known = [(&'static str, Rule)];

const FLAG: Rule = Rule::OneOf(&["true", "false"]);

/// The properties of Cassandra 3.11 to 5.0 and of ScyllaDB.
pub const PROPERTIES: &Known = &[
    ("additional_write_policy", Rule::Retry),
    ("allow_auto_snapshot", FLAG),
    ("bloom_filter_fp_chance", Rule::Chance),
    ("caching", Rule::Map(CACHING)),
    ("cdc", FLAG),
    ("comment", Rule::Any),
    ("compaction", Rule::Map(COMPACTION)),
    ("compression", Rule::Map(COMPRESSION)),
    ("crc_check_chance", Rule::Chance),
    ("dclocal_read_repair_chance", Rule::Chance),
    ("default_time_to_live", Rule::Seconds),
    ("extensions", Rule::Any),
    ("gc_grace_seconds", Rule::Seconds),
    ("id", Rule::Any),
    ("incremental_backups", FLAG),
    ("max_index_interval", Rule::Whole),
    ("memtable", Rule::Any),
    ("memtable_flush_period_in_ms", Rule::Number),
    ("min_index_interval", Rule::Whole),
    ("read_repair", Rule::OneOf(&["BLOCKING", "NONE"])),
    ("read_repair_chance", Rule::Chance),
    ("speculative_retry", Rule::Retry),
    ("tablets", Rule::Any),
    ("tombstone_gc", Rule::Map(TOMBSTONE_GC)),
];

const CACHING: &Known = &[
    ("enabled", FLAG),
    ("keys", Rule::OneOf(&["ALL", "NONE"])),
    ("rows_per_partition", Rule::CountOr(&["ALL", "NONE"])),
];

const TOMBSTONE_GC: &Known = &[
    ("mode", Rule::OneOf(&["timeout", "repair", "immediate", "disabled"])),
    ("propagation_delay_in_seconds", Rule::Seconds),
];

const STRATEGIES: &[&str] = &[
    "SizeTieredCompactionStrategy",
    "LeveledCompactionStrategy",
    "TimeWindowCompactionStrategy",
    "UnifiedCompactionStrategy",
    "IncrementalCompactionStrategy",
    "DateTieredCompactionStrategy",
];

const COMPACTION: &Known = &[
    ("class", Rule::Class("org.apache.cassandra.db.compaction.", STRATEGIES)),
    ("base_shard_count", Rule::Whole),
    ("bucket_high", Rule::Number),
    ("bucket_low", Rule::Number),
    ("compaction_window_size", Rule::Whole),
    ("compaction_window_unit", Rule::OneOf(&["MINUTES", "HOURS", "DAYS"])),
    ("enabled", FLAG),
    ("expired_sstable_check_frequency_seconds", Rule::Seconds),
    ("fanout_size", Rule::Whole),
    ("max_sstables_to_compact", Rule::Number),
    ("max_threshold", Rule::Whole),
    ("min_sstable_size", Rule::Any),
    ("min_threshold", Rule::Whole),
    ("only_purge_repaired_tombstones", FLAG),
    ("provide_overlapping_tombstones", Rule::OneOf(&["NONE", "ROW", "CELL"])),
    ("scaling_parameters", Rule::Scaling),
    ("space_amplification_goal", Rule::Number),
    ("sstable_growth", Rule::Any),
    ("sstable_size_in_mb", Rule::Whole),
    ("target_sstable_size", Rule::Any),
    ("timestamp_resolution", Rule::Any),
    ("tombstone_compaction_interval", Rule::Seconds),
    ("tombstone_threshold", Rule::Number),
    ("unchecked_tombstone_compaction", FLAG),
    ("unsafe_aggressive_sstable_expiration", FLAG),
];

const COMPRESSOR: Rule = Rule::Class(
    "org.apache.cassandra.io.compress.",
    &[
        "LZ4Compressor",
        "ZstdCompressor",
        "SnappyCompressor",
        "DeflateCompressor",
        "NoopCompressor",
        "LZ4WithDictsCompressor",
        "ZstdWithDictsCompressor",
    ],
);

const COMPRESSION: &Known = &[
    ("class", COMPRESSOR),
    ("sstable_compression", COMPRESSOR),
    ("chunk_length_in_kb", Rule::ChunkLength),
    ("chunk_length_kb", Rule::ChunkLength),
    ("compression_level", Rule::Number),
    ("enabled", FLAG),
];

/// Whether a word differs from `meant` by no more than a slip would make it.
pub fn is_near(word: &str, meant: &str) -> bool {
    let furthest = if meant.len() > 4 { FURTHEST_SLIP } else { 1 };
    word.len().abs_diff(meant.len()) <= furthest
        && strsim::osa_distance(&word.to_ascii_lowercase(), &meant.to_ascii_lowercase()) <= furthest
}

/// The known name that this is, in any letter case, with its rule. `None` is a name like none.
pub fn look_up(name: &str, known: &Known) -> Result<Option<(&'static str, Rule)>, String> {
    if let Some(found) = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(Some(*found));
    }
    match known.iter().find(|(known, _)| is_near(name, known)) {
        Some((meant, _)) => {
            Err(format!("There is no option “{}”. Did you mean {meant}?", excerpt(name)))
        }
        None => Ok(None),
    }
}

impl Rule {
    /// Refuses a value that does not fit, and mends the letter case where the database minds it.
    pub fn check(self, name: &str, scalar: &mut Scalar) -> Result<(), String> {
        let Some(value) = scalar.value.as_deref() else { return Ok(()) };
        let refusal = |wanted: &str| format!("{name} takes {wanted}, not “{}”.", excerpt(value));
        let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
        let whole = value.parse::<i32>().ok();
        let (fits, wanted) = match self {
            Self::Any | Self::Map(_) => return Ok(()),
            Self::Seconds => (
                whole.is_some_and(|seconds| seconds >= 0),
                "one whole number of seconds, such as 7776000",
            ),
            Self::Whole => (whole.is_some_and(|whole| whole > 0), "a whole number above zero"),
            Self::Number => (number.is_some(), "a number"),
            Self::Chance => {
                (number.is_some_and(|chance| (0.0..=1.0).contains(&chance)), "a number from 0 to 1")
            }
            Self::ChunkLength => (
                whole.is_some_and(|kib| (1..=16_384).contains(&kib) && kib.count_ones() == 1),
                "a power of two, such as 16",
            ),
            Self::Retry => (is_a_retry_policy(value), "a policy such as '99p', '10ms' or 'NONE'"),
            Self::Scaling => {
                (value.split(',').all(|level| scaling(level).is_some()), "levels such as T4 or L10")
            }
            Self::CountOr(_) if whole.is_some() => return Ok(()),
            Self::OneOf(words) | Self::CountOr(words) => {
                let word = words.iter().find(|word| scalar.is(word));
                let word = word.ok_or_else(|| refusal(&words.join(" or ")))?;
                respell(scalar, word);
                return Ok(());
            }
            Self::Class(package, classes) => {
                let spelling = class(value, package, classes)?;
                respell(scalar, &spelling);
                return Ok(());
            }
        };
        if fits { Ok(()) } else { Err(refusal(wanted)) }
    }
}

/// Gives a value another letter case, inside whatever quotes it has.
fn respell(scalar: &mut Scalar, spelling: &str) {
    if let Some(value) = scalar.value.replace(spelling.to_owned()) {
        scalar.spelled = scalar.spelled.replace(&value, spelling);
    }
}

/// A class as Java spells it.
fn class(written: &str, package: &str, classes: &[&str]) -> Result<String, String> {
    let short = short_class(written);
    let own_package = &written[..written.len() - short.len()];
    let known = classes.iter().find(|class| class.eq_ignore_ascii_case(short));
    let is_built_in = own_package.is_empty() || own_package == package;
    let is_a_slip = |class: &&&str| is_near(written, &format!("{package}{class}"));
    match known {
        _ if written.is_empty() => Ok(String::new()),
        Some(class) if is_built_in => Ok(format!("{own_package}{class}")),
        _ if own_package.len() > 1
            && !is_built_in
            && !classes.iter().any(|class| is_a_slip(&class) || is_near(written, class)) =>
        {
            Ok(written.to_owned())
        }
        _ => {
            let distance = |class: &&&str| strsim::osa_distance(&excerpt(short), class);
            let meant = classes.iter().min_by_key(distance).unwrap_or(&"");
            Err(format!("There is no class “{}”. Did you mean {meant}?", excerpt(written)))
        }
    }
}

fn is_a_retry_policy(policy: &str) -> bool {
    let policy = policy.trim().to_ascii_lowercase();
    let is_a_limit = |limit: &str| {
        let number =
            ["percentile", "p", "ms"].iter().find_map(|end| limit.trim().strip_suffix(end));
        number.is_some_and(|number| number.parse::<f64>().is_ok())
    };
    let pair = policy.strip_prefix("min(").or(policy.strip_prefix("max("));
    match pair.and_then(|pair| pair.strip_suffix(')')) {
        Some(pair) => pair.split(',').all(is_a_limit),
        None => ["none", "never", "always"].contains(&policy.as_str()) || is_a_limit(&policy),
    }
}
