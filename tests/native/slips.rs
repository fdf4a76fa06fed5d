//! A mistyped schema gets a message, and never becomes another table in silence.

use ringsize::formats::cql::schema;

use crate::support::*;

const SHOP: &str = include_str!("../fixtures/schemas/shop.cql");

/// Every keyword, option, class and unit in the fixture.
const WORDS: &str = "\
    CREATE ALTER USE TABLE TYPE KEYSPACE INDEX CUSTOM MATERIALIZED VIEW AS SELECT FROM WHERE IS \
     NOT NULL IF EXISTS ON USING WITH AND PRIMARY KEY STATIC MASKED CLUSTERING ORDER BY DESC ADD \
     OPTIONS replication replication_factor compaction compression class default_time_to_live \
     gc_grace_seconds cdc true comment caching keys ALL rows_per_partition speculative_retry \
     bloom_filter_fp_chance compaction_window_unit compaction_window_size HOURS \
     TimeWindowCompactionStrategy LeveledCompactionStrategy UnifiedCompactionStrategy \
     scaling_parameters sstable_size_in_mb ZstdCompressor chunk_length_in_kb compression_level \
     sai StorageAttachedIndex case_sensitive false apache frozen 2592000 7776000 172800";

#[test]
fn a_slip_has_a_line_a_column_and_a_cause() {
    let valid = "CREATE TABLE t (k int PRIMARY KEY, v list<int>)\nWITH default_time_to_live = \
                 2592000\nAND compaction = {'class': 'TimeWindowCompactionStrategy', \
                 'compaction_window_unit': 'DAYS'};";
    for (right, wrong, message) in [
        (
            "CREATE",
            "CRAETE",
            "Line 1, column 1: “CRAETE” starts no statement. Did you mean CREATE?",
        ),
        ("WITH", "WTIH", "Line 2, column 1: Expected “WITH” or “;”, but found “WTIH”."),
        (")\nWITH", ");\nWITH", "Line 2, column 1: These options belong to no table."),
        ("live", "life", "Line 2, column 6: There is no option “default_time_to_life”."),
        ("2592000", "2592OOO", "Line 2, column 29: default_time_to_live takes one whole number"),
        (
            "'DAYS'",
            "'DAY'",
            "Line 3, column 86: compaction_window_unit takes MINUTES or HOURS or DAYS",
        ),
        ("TimeWindow", "TimeWindowed", "Line 3, column 28: There is no class"),
        (
            "list<int>",
            "list<set<int>>",
            "Line 1, column 38: A collection or user type inside another must be frozen",
        ),
    ] {
        let read = schema::read(&valid.replace(right, wrong));
        assert_says(&read.problems[0].to_string(), message);
        assert_eq!(read.tables, [], "{wrong}");
    }
}

/// Each letter dropped, doubled, swapped with the next, replaced, or with another put before it.
fn slips(word: &str) -> Vec<String> {
    let mut slips = Vec::new();
    for at in 0..word.len() {
        let (before, letter, after) = (&word[..at], &word[at..=at], &word[at + 1..]);
        for stray in ["q", " ", ";", "O", ",", "#", "-", "_", "."] {
            slips.extend([
                format!("{before}{stray}{after}"),
                format!("{before}{stray}{letter}{after}"),
            ]);
        }
        slips.extend([format!("{before}{after}"), format!("{before}{letter}{letter}{after}")]);
        slips.extend(
            after.split_at_checked(1).map(|(next, rest)| format!("{before}{next}{letter}{rest}")),
        );
    }
    // Another number is no slip that anyone could tell.
    slips.retain(|slip| slip.trim_end_matches(';').trim().parse::<u32>().is_err());
    slips
}

#[test]
fn every_one_letter_slip_gives_a_message_or_the_same_tables() {
    let right = schema::read(SHOP);
    assert_eq!((right.tables.len(), right.problem_count), (6, 0));
    let is_a_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let written = |read: &schema::Schema| -> Vec<String> {
        read.tables.iter().map(|table| table.definition().to_lowercase()).collect()
    };
    let mut silent = Vec::new();
    for word in WORDS.split(' ') {
        let places =
            SHOP.match_indices(word).map(|(at, _)| (&SHOP[..at], &SHOP[at + word.len()..]));
        let places: Vec<_> = places
            .filter(|(before, after)| {
                !before.ends_with(is_a_letter) && !after.starts_with(is_a_letter)
            })
            .collect();
        assert!(!places.is_empty(), "{word}");
        for (before, after) in places {
            for slip in slips(word) {
                let read = schema::read(&format!("{before}{slip}{after}"));
                if read.problems.is_empty()
                    && (written(&read) != written(&right) || read.keyspaces != right.keyspaces)
                {
                    silent.push(format!("line {}: {slip}", before.lines().count()));
                }
            }
        }
    }
    assert!(silent.is_empty(), "{}", silent.join(", "));
}
