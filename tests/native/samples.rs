use proptest::prelude::*;
use ringsize::formats::sample::{self, LARGEST_SAMPLE};
use ringsize::formats::sstable::DataFile;

use crate::sstables::DAILY;
use crate::support::*;

const ORDERS: &str = "CREATE TABLE orders (shop int, placed_at timestamp, total decimal, note \
                      text, paid boolean, PRIMARY KEY (shop, placed_at))";
const CLEAN: &str = "shop,placed_at,total,note,paid\n1200,2027-01-05 09:30:00,1234.50,\"a, \
                     \"\"b\"\" \\ é\",true\n1200,2027-01-25 21:05:00,-7.25,,false\n";
const ZOO: &str = include_str!("../fixtures/cqlsh/describe.cql");

fn stored(cql: &str, text: &str) -> Vec<u8> {
    let table = table(cql);
    let read = sample::read(text, &table).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(read.skips, [""; 0], "{text}");
    DataFile::write(&table, &read.rows, DAILY).bytes
}

fn refusal(text: &str) -> String {
    sample::read(text, &table(ORDERS)).unwrap_err().to_string()
}

#[test]
fn rows_are_the_same_however_they_were_saved() {
    for saved in [
        "\u{feff}Orders, January\r\n\r\nShop;Placed At;Total;NOTE;Paid;;\r\n1.200;05.01.2027 \
         09:30;1.234,50 €;\"a, \"\"b\"\" \\ é\";TRUE;;\r\n;;;;;;\r\n1200;25.01.2027 \
         21:05;-7,25;;FALSE;;\r\n",
        "paid\tnote\tshop\ttotal\tplaced_at\tclerk\ryes\t\"a, \"\"b\"\" \\ \
         é\"\t1,200\t$1,234.50\t1/5/2027 9:30 AM\tx\rno\t\t1200.0\t(7.25)\t1/25/27 9:05 PM\ty\r",
        "1200,2027-01-05 09:30:00.000+0000,\"a, \\\"b\\\" \\\\\\\\ \
         é\",True,1234.50\n1200,2027-01-25 21:05:00.000+0000,,False,-7.25\n",
        "shop|placed_at|total|note|paid\n1200|25/01/2027 \
         21:05|-7.25|null|0\nshop|placed_at|total|note|paid\n1200|05/01/2027 09:30|1234.50|\"a, \
         \"\"b\"\" \\ é\"|1",
        "cqlsh> select * from orders;\n\n shop | placed_at | note | paid | \
         total\n------+---+---+---+---\n 1200 | 2027-01-05T10:30:00+01:00 | a, \"b\" \\\\ é | \
         True | 1234.50\n\n---MORE---\n shop | placed_at | note | paid | \
         total\n---+---+---+---+---\n 1200 | Jan 25, 2027 21:05 | null | False | -7.25\n\n(2 \
         rows)\ncqlsh> ",
        "| shop | placed_at | note | paid | total |\n|---|---|---|---|--:|\n| 1200 | 5-Jan-27 \
         09:30 | a, \"b\" \\ é | true | 1234.50 |\n| 1200 | 1800911100000 | | false | -7.25 |",
        "[\n  {\n    \"Shop\": 1200, \"placedAt\": \"2027-01-05T09:30:00Z\", \"total\": \
         1234.50,\n    \"note\": \"a, \\\"b\\\" \\\\ \\u00e9\", \"paid\": true, \"extra\": \
         {\"a\": [1, \"]\"]}\n  },\n  {\"shop\": \"1200\", \"placed_at\": \"2027-01-25 21:05Z\", \
         \"total\": \"-7.25\", \"note\": null, \"paid\": false}\n]",
    ] {
        assert_eq!(stored(ORDERS, saved), stored(ORDERS, CLEAN), "{saved}");
    }
}

#[test]
fn every_type_is_the_same_in_each_layout_of_a_real_cqlsh() {
    let json = stored(ZOO, include_str!("../fixtures/cqlsh/select-json.txt"));
    assert_eq!(stored(ZOO, include_str!("../fixtures/cqlsh/copy.csv")), json);
    assert_eq!(stored(ZOO, include_str!("../fixtures/cqlsh/select.txt")), json);
}

#[test]
fn values_are_encoded_as_cassandra_does() {
    for (kind, text, bytes) in [
        ("decimal", "-1.28", &[0, 0, 0, 2, 0x80][..]),
        ("varint", "128", &[0, 0x80]),
        ("date", "1970-01-02", &[0x80, 0, 0, 1]),
        ("duration", "P1Y2DT0S", &[24, 4, 0]),
        ("duration", "-64ns", &[0, 0, 127]),
        ("duration", "64ns", &[0, 0, 0x80, 128]),
        ("time", "00:00:00.000000258", &[0, 0, 0, 0, 0, 0, 1, 2]),
        ("frozen<map<tinyint, boolean>>", "{1: true}", &[0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1]),
        ("vector<text, 2>", "['a', 'bc']", &[1, b'a', 2, b'b', b'c']),
    ] {
        let rows = sample::read(
            &format!("k\tv\n1\t{text}"),
            &table(&format!("CREATE TABLE t (k int PRIMARY KEY, v {kind})")),
        )
        .unwrap()
        .rows;
        assert_eq!(rows.get(0, 1), Some(bytes), "{kind} {text}");
    }
}

#[test]
fn a_stray_row_is_left_out_and_named() {
    let read = sample::read(&format!("{CLEAN}Total,,1227.25,,\n"), &table(ORDERS)).unwrap();
    assert_eq!(
        (read.rows.len(), read.skips[0].as_str()),
        (2, "Line 4: “Total” in shop is not a valid int.")
    );
}

#[test]
fn odd_but_ordinary_samples_are_read_whole() {
    for (text, rows, skipped) in [
        ("shop,placed_at\n1,1/2/2027 9:00\n1,1/2/2027 9:01", 2, 0),
        ("shop,placed_at,note\n1,2027-01-01,\"Hi\n---\n{\n\"\n2,2027-01-01,x", 2, 0),
        ("shop,placed_at,total,note,a,b,c,d,e\n1,2027-01-01,,,,", 1, 0),
        (" \x1b[0;1;31mshop\x1b[0m | placed_at\n---+---\n \x1b[0;1;32m1\x1b[0m | 2027-01-01", 1, 0),
        (
            concat!(
                r#"[{"shop": 1, "placed_at": 5, "total": ""}, {"shop": "x", "note": "}"}, "#,
                r#"{"shop": 2, "placed_at": 5}]"#,
            ),
            2,
            1,
        ),
    ] {
        let read = sample::read(text, &table(ORDERS)).unwrap();
        assert_eq!((read.rows.len(), read.skipped), (rows, skipped), "{text}");
    }
}

#[test]
fn refusals_name_the_cause() {
    assert_says(
        &refusal("shop,placed_at\n1,01/02/2027\n1,01/03/2027\n"),
        "Line 2: “01/02/2027” in placed_at could be day first or month first",
    );
    assert_says(&refusal("shop,total,note\n1,2,x\n"), "no “placed_at”");
    assert_says(&refusal("1,2,3\n4,5,6\n"), "3 fields where COPY TO would write 5");
    assert_says(&refusal("@ Row 1\n---+---\n shop | 1"), "EXPAND OFF");
    assert_says(
        &refusal("shop\tplaced_at\tnote\n1\t2027-01-01\t\"open\n2\t2027-01-02\tx\n"),
        "Line 2 opens a quote",
    );
    assert_says(&refusal("hello there"), "Expected CSV, TSV");
    assert_says(&refusal("{\"shop\": 1, \"placed_at\": \"2027-"), "Line 1");
    assert_says(&refusal(&"x".repeat(LARGEST_SAMPLE + 1)), "50 MB");
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn whatever_is_read_can_be_laid_out(text in prop_oneof![
        mangled(include_str!("../fixtures/cqlsh/copy.csv")),
        mangled(include_str!("../fixtures/cqlsh/select.txt")),
        mangled(include_str!("../fixtures/cqlsh/select-json.txt")),
    ]) {
        let table = table(ZOO);
        if let Ok(read) = sample::read(&text, &table) {
            let file = DataFile::write(&table, &read.rows, DAILY);
            prop_assert_eq!(
                (file.parts.iter().sum::<usize>(), file.rows + file.overwritten),
                (file.bytes.len(), read.rows.len())
            );
        }
    }
}

#[test]
fn the_servers_warnings_are_no_rows() {
    let table = table("CREATE TABLE t (k int PRIMARY KEY, v int)");
    let warned = " k | v\n---+---\n 1 | 2\n\n(1 rows)\n\nWarnings :\nRead 1 live rows and 2000 \
                  tombstone cells, for query SELECT * FROM t\nAggregation query used without \
                  partition key\n\n";
    let read = sample::read(warned, &table).unwrap();
    assert_eq!((read.rows.len(), read.skipped), (1, 0));
}
