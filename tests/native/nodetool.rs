use proptest::prelude::*;
use ringsize::base::units::{GIB, HOUR, KIB};
use ringsize::formats::nodetool::{self, LARGEST_OUTPUT, Output, OutputError, Stat};
use ringsize::plan::scenario::ObservedKey;
use ringsize::views::running::reading::figures::Picked;

use crate::support::*;

const STATUS: &str = "\
Datacenter: east
================
Status=Up/Down
|/ State=Normal/Leaving/Joining/Moving
--  Address      Load       Tokens  Owns (effective)  Host ID                               Rack
UN  192.0.2.1    100 GiB    16      75.0%             11111111-1111-4111-8111-111111111111  a
DN  192.0.2.2    ?          16      75.0%             22222222-2222-4222-8222-222222222222  a
UL  2001:db8::3  140.5 GiB  16      75.0%             33333333-3333-4333-8333-333333333333  b
UJ  db4:7000     3 GiB      16      ?                 44444444-4444-4444-8444-444444444444  c
";

const STATS: &str = "\
Keyspace : barn
\tRead Latency: NaN ms
\t\tTable: hay
\t\tSSTable count: 7
\t\tOld SSTable count: 1
\t\tSpace used (live): 1610612736
\t\tSSTable Compression Ratio: 0.25
\t\tCompacted partition maximum bytes: 2346799
\t\tMaximum tombstones per slice (last five minutes): 1109
";

const DF: &str = "\
$ df -h
Filesystem      Size  Used Avail Use% Mounted on
tmpfs           9.0T  8.0T  1.0T  89% /run
/dev/root        30G   12G   18G  40% /
/dev/mapper/a-very-long-name
                1.5T  768G  768G  50% /srv/db
";

fn read(text: &str) -> Output {
    nodetool::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn figures(text: &str) -> Vec<(ObservedKey, f64)> {
    figures_of(&read(text))
}

fn figures_of(output: &Output) -> Vec<(ObservedKey, f64)> {
    let picked = Picked::new(output, "", "");
    let of_its_table = picked.table.map(|table| picked.of_a_table(&analyse("").inputs, table));
    let all = picked.of_the_cluster().into_iter().chain(of_its_table.into_iter().flatten());
    all.filter_map(|(key, number)| Some((key, number?))).collect()
}

#[test]
fn status_gives_nodes_loads_and_racks() {
    use ObservedKey::*;
    // A joining node holds no share yet, and a load that is unknown is left out of the mean.
    let expected = [
        (Nodes, 3.0),
        (Dcs, 1.0),
        (Load, 120.25 * GIB),
        (Fullest, 140.5 * GIB),
        (Down, 1.0),
        (Moving, 2.0),
        (Racks, 2.0),
        (SmallestRack, 1.0),
    ];
    assert_eq!(figures(STATUS), expected);
    assert_eq!(read(STATUS).unread_count, 0);
}

#[test]
fn status_is_the_same_however_it_was_pasted() {
    let rows_only: String = STATUS.lines().skip(5).map(|line| format!("{line}\n")).collect();
    for pasted in [
        rows_only.replace("140.5 GiB", "140,5 GB"),
        rows_only.replace("  a\n", "\na\n").replace("  33333333", "\n33333333"),
        rows_only.replace("16      ", "").replace("  b\n", "  -9223372036854775808  b\n"),
        rows_only.replace("100 GiB", "107374182400").replace("DN", "XN"),
        format!("$ nodetool status\r\n```\r\n{}```", STATUS.replace('\n', "\r\n> ")),
        STATUS.repeat(2),
        STATUS
            .lines()
            .map(|line| format!("2027-01-04 09:15:02 [main] INFO check: {line}\n"))
            .collect(),
        STATUS.replace("100 GiB", "60 GiB") + STATUS,
        STATUS.lines().map(|line| format!("db-1: {line}\n")).collect(),
        rows_only
            .replace("192.0.2.1", "x")
            .replace("192.0.2.2", "x")
            .replace("11111111-1111-4111-8111-111111111111", "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx")
            .replace(
                "22222222-2222-4222-8222-222222222222",
                "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx",
            ),
    ] {
        assert_eq!(figures(&pasted), figures(STATUS), "{pasted}");
    }
}

#[test]
fn tablestats_is_the_same_however_it_was_pasted() {
    let clean = figures(STATS);
    assert!(
        clean.contains(&(ObservedKey::Table, 1.5 * GIB))
            && clean.contains(&(ObservedKey::Compression, 4.0))
            && clean.contains(&(ObservedKey::Sstables, 7.0))
    );
    for pasted in [
        STATS
            .replace('\t', "")
            .replace("1610612736", "1,50 GB   <- on disk")
            .replace("0.25", "0,250"),
        STATS.replace("1610612736", "1.500GiB").replace("0.25", "2.5E-1").to_uppercase(),
        STATS
            .replace("Table:", "Column Family:")
            .replace("(live):", "(live), bytes:")
            .replace("partition maximum bytes", "row maximum size"),
        STATS.replace("\t\t", "node1.txt:12:\t\t").replace("1610612736", "1,610,612,736"),
        STATS.replace("(live): ", "(live):\n").replace("per slice (last", "per slice\n(last"),
        STATS
            .replace("\t\t", "stats.txt-\t")
            .replace("1610612736", "1610612736 <- from nodetool on db3"),
        STATS.lines().skip(3).collect::<Vec<_>>().join("\n"),
        concat!(
            r#"{"barn": {"tables": {"hay.by_age": {"space_used_live": "0"}, "#,
            r#""hay": {"sstable_count": 7, "space_used_live": "1.5 GiB", "#,
            r#""sstable_compression_ratio": 0.25,"#,
            "\n           ",
            r#""compacted_partition_maximum_bytes": 2346799, "#,
            r#""maximum_tombstones_per_slice_last_five_minutes": 1109, "#,
            r#""average_tombstones_per_slice_last_five_minutes": null}}}}"#,
        )
        .to_owned(),
    ] {
        assert_eq!(figures(&pasted), clean, "{pasted}");
    }
}

#[test]
fn what_is_absent_stays_unknown() {
    let output = read(
        "Table: t\nSSTable Compression Ratio: -1.0\nAverage tombstones per slice (last five \
         minutes): NaN\nSpace used (live): 0\nWhat is this?",
    );
    assert_eq!(
        [Stat::Compression, Stat::MaxTombstones, Stat::Snapshots, Stat::Live]
            .map(|stat| output.tables[0].get(stat)),
        [None, None, None, Some(0.0)]
    );
    assert_eq!(output.unread, [5]);
    assert_eq!(
        read("a/b histograms\nMax 0.00 0.00 0.00 NaN NaN").tables[0].get(Stat::MaxPartition),
        None
    );
}

#[test]
fn the_largest_of_the_users_own_tables_is_picked() {
    let text = "Keyspace: system\nTable: big\nSpace used (live): 900\nKeyspace: k\nTable (index): \
                t.it.i\nSpace used (live): 500\nTable: s\nSpace used (live): 1\nTable: t\nSpace \
                used (live): 2";
    let output = read(text);
    assert_eq!(
        (output.table("").unwrap().name.as_str(), output.tables[1].name.as_str()),
        ("k.t", "k.t.i")
    );
    assert_eq!(
        read("Space used (live): 1 KB\nSpace used (live): 2 KB").table("").unwrap().get(Stat::Live),
        Some(2.0 * KIB)
    );
}

#[test]
fn a_real_nodes_output_has_the_values_of_its_files() {
    let files: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/nodetool/files.json")).unwrap();
    let [live, partition, compression] =
        ["live", "partition", "compression"].map(|name| files[name].as_f64().unwrap());
    let others = [
        include_str!("../fixtures/nodetool/status.txt"),
        include_str!("../fixtures/nodetool/tablehistograms.txt"),
    ]
    .concat();
    for stats in [
        include_str!("../fixtures/nodetool/tablestats.txt"),
        include_str!("../fixtures/nodetool/tablestats-h.txt"),
        include_str!("../fixtures/nodetool/tablestats.json"),
    ] {
        let output = read(&format!("{stats}{others}"));
        let stat = |stat| output.tables[0].get(stat).unwrap();
        assert_eq!(
            (
                output.tables.len(),
                output.dcs[0].nodes.len(),
                output.unread_count,
                stat(Stat::Window)
            ),
            (1, 1, 0, 6.0 * HOUR)
        );
        assert_within(stat(Stat::Live), live, 0.005);
        assert_within(stat(Stat::Compression), compression, 0.002);
        assert_within(stat(Stat::MaxPartition), partition * 1.1, 0.1);
    }
}

#[test]
fn df_gives_the_disk_that_holds_the_data() {
    let disk = |text: &str| read(text).disk.map(|disk| (disk.size.0, disk.used.0));
    assert_eq!(disk(DF), Some((1_536.0 * GIB, 768.0 * GIB)));
    assert_eq!(read(DF).unread_count, 0);
    assert_eq!(disk(&DF.replace("-h", "-H")), Some((1.5e12, 768e9)));
    assert_eq!(
        disk(&DF.replace("40% /", "40% /var/lib/cassandra")),
        Some((30.0 * GIB, 12.0 * GIB))
    );
    let blocks = "Filesystem Type 1M-blocks Used Available Use% Mounted on\n/dev/a xfs 2048 1024 \
                  1024 50% /d";
    assert_eq!(disk(blocks), Some((2.0 * GIB, GIB)));
}

#[test]
fn labels_side_by_side_and_a_cut_table_keep_to_their_own_tables() {
    let output = read("\tTable: a\t\tSpace used (live): 800\n\tTable: b\t\tSpace used (live): 7");
    assert_eq!(
        output.table("").map(|it| (&*it.name, it.get(Stat::Live))),
        Some(("a", Some(800.0)))
    );
    let output = read("Compacted partition maximum bytes: 9000\n\nTable: b\nSpace used (live): 7");
    assert_eq!(output.table("b").unwrap().get(Stat::MaxPartition), None);
    assert_eq!(read("Table: b\nSAI local query latency (mean): 0 ms").unread_count, 0);
}

#[test]
fn some_of_the_tables_are_not_the_load() {
    let has_a_load = |text: &str| figures(text).iter().any(|(key, _)| *key == ObservedKey::Load);
    let whole = format!("Total number of tables: 2\nKeyspace: system\nTable: local\n{STATS}");
    assert!(has_a_load(&whole));
    assert!(!has_a_load(&whole.replace("tables: 2", "tables: 87")) && !has_a_load(STATS));
    assert_eq!(
        figures("ID : 4\nGossip active : true\nLoad : 1.5 GiB"),
        [(ObservedKey::Load, 1.5 * GIB)]
    );
}

#[test]
fn a_second_paste_keeps_the_load_and_drops_the_last_tables_figures() {
    let before = analyse(
        "cluster_load=1.5TB&cluster_fullest=1.7TB&cluster_table=1GB&cluster_compression=5x&\
         cluster_window=7d",
    );
    let output = read("Space used (live): 200\nSSTable Compression Ratio: -1");
    let after = before.inputs.draft.with(&Picked::new(&output, "", "").change(&before.inputs));
    assert_eq!(
        [ObservedKey::Load, ObservedKey::Table, ObservedKey::Compression].map(|key| after.get(key)),
        ["1.5TB", "200B", ""]
    );
}

#[test]
fn refusals_say_what_was_expected() {
    assert_says(
        &nodetool::read("Dear team,\nthe disks are full: help").err().unwrap().to_string(),
        "Expected nodetool status",
    );
    assert_eq!(nodetool::read("\n{\n\"a\": {").err().unwrap(), OutputError::BrokenJson(3));
    assert_eq!(
        nodetool::read(&" ".repeat(LARGEST_OUTPUT + 1)).err().unwrap(),
        OutputError::TooLarge
    );
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn whatever_is_read_fits_its_field(
        text in prop_oneof![
            mangled(STATUS),
            mangled(STATS),
            mangled(DF),
            mangled(include_str!("../fixtures/nodetool/tablehistograms.txt")),
            mangled(include_str!("../fixtures/nodetool/tablestats.json"))
        ]
    ) {
        if let Ok(output) = nodetool::read(&text) {
            let before = analyse("");
            let change = Picked::new(&output, "", "").change(&before.inputs);
            prop_assert!(before.after(&change).is_some(), "{change:?}");
        }
    }
}
