use ringsize::base::units::{DAY, Seconds};
use ringsize::formats::sample;
use ringsize::formats::sstable::estimate::{self, Ask, Means, TooLarge};
use ringsize::formats::sstable::{DataFile, Format, Statement, Writing};

use crate::support::*;

pub const DAILY: Writing = Writing {
    statement: Statement::Insert,
    ttl: Some(Seconds(30.0 * DAY)),
    window: Some(Seconds(DAY)),
    format: Format::Nb,
    counter_shards: 3,
};

/// A window so short that every time takes one byte.
fn length(items: &str, json: &str, ttl: Option<Seconds>, format: Format) -> usize {
    let table =
        table(&format!("CREATE TYPE u (a int, b boolean, c text); CREATE TABLE t ({items})"));
    let rows = sample::read(json, &table).unwrap().rows;
    let file = DataFile::write(
        &table,
        &rows,
        Writing { ttl, format, window: Some(Seconds(1e-4)), ..DAILY },
    );
    assert_eq!(file.parts.iter().sum::<usize>(), file.bytes.len());
    file.bytes.len()
}

/// The sizes of reference files from ScyllaDB's test suite for this format.
#[test]
fn whole_files_have_their_known_lengths() {
    let plain = |items, json| length(items, json, None, Format::Nb);
    let expiring = |format| {
        length(
            "k int, c int, v int, PRIMARY KEY (k, c)",
            r#"{"k": 1, "c": 2, "v": 3}"#,
            DAILY.ttl,
            format,
        )
    };
    assert_eq!((expiring(Format::Nb), expiring(Format::Oa)), (35, 24));
    let composite =
        r#"{"a": 1, "b": "hello", "c": true, "d": 2, "e": "dear", "f": 3, "g": "world"}"#;
    assert_eq!(
        plain(
            "a int, b text, c boolean, d int, e text, f int, g text, PRIMARY KEY ((a, b, c), d, e)",
            composite
        ),
        60
    );
    assert_eq!(plain("k int PRIMARY KEY, s set<int>", r#"{"k": 1, "s": [2, 3]}"#), 38);
    assert_eq!(
        plain(
            "k text, c int, a int STATIC, b text STATIC, PRIMARY KEY (k, c)",
            r#"{"k": "key1", "a": 1, "b": "hello"}"#
        ),
        37
    );
    assert_eq!(
        plain(
            "k int PRIMARY KEY, v frozen<u>",
            r#"{"k": 1, "v": {"a": 1, "b": true, "c": "twenty-nine bytes of the text"}}"#
        ),
        71
    );
    let one_each = "{\"k\": 1, \"c\": 1, \"x\": 1}\n{\"k\": 1, \"c\": 2, \"y\": 1}\n{\"k\": 1, \
                    \"c\": 3, \"z\": 1}";
    assert_eq!(plain("k int, c int, x int, y int, z int, PRIMARY KEY (k, c)", one_each), 64);
}

fn estimated(values: &str, means: &[(&str, Ask, f64)], writing: Writing) -> Result<f64, TooLarge> {
    let table =
        table(&format!("CREATE TABLE t (k uuid, at timestamp, {values}, PRIMARY KEY (k, at))"));
    let means: Means =
        means.iter().map(|(path, ask, mean)| (((*path).to_owned(), *ask), *mean)).collect();
    Ok(DataFile::write(&table, &estimate::rows(&table, &means, 1e6)?, writing).row_bytes())
}

#[test]
fn estimates_follow_the_format() {
    // Flags 1, clustering 9, two sizes 2, times 9.4 and a cell of 9.
    assert_within(estimated("v double", &[], DAILY).unwrap(), 30.4, 0.002);
    // Half of the rows have a cell of 2 + 20.5, and the others a byte to say that they have none.
    assert_within(
        estimated("v text", &[("v", Ask::Length, 20.5), ("v", Ask::Set, 0.5)], DAILY).unwrap(),
        21.4 + 11.25 + 0.5,
        0.002,
    );
    // Flags, clustering and sizes 12, then a flag, a timestamp of 5.6, a length and 2 + 34 for each
    // of three shards.
    assert_within(estimated("v counter", &[], DAILY).unwrap(), 12.0 + 7.6 + 104.0, 0.002);
    assert_eq!(
        estimated(
            "v list<blob>",
            &[("v", Ask::Count, 1e5), ("v.element", Ask::Length, 1e6)],
            DAILY
        ),
        Err(TooLarge)
    );
}

#[test]
fn rows_from_many_windows_repeat_their_partition_header() {
    let table = table("CREATE TABLE t (k int, at timestamp, PRIMARY KEY (k, at))");
    let csv: String = (1..=9).map(|day| format!("1,2027-01-0{day} 12:00:00\n")).collect();
    let file = DataFile::write(&table, &sample::read(&csv, &table).unwrap().rows, DAILY);
    assert_eq!((file.partitions, file.windows, file.time_column), (9, 9, Some(1)));
}
