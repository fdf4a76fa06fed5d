use ringsize::base::units::{DAY, Unit, YEAR};
use ringsize::plan::cost::catalogue::LIST_PRICES;
use ringsize::plan::scenario::{ClusterKey, FieldId, Scenario, TableKey, Value, steps};

use crate::support::*;

#[track_caller]
fn assert_reads(key: impl Into<FieldId>, cases: &[(&str, f64)]) {
    let key = key.into();
    for (text, expected) in cases {
        match key.field().read(text) {
            Ok(Some(Value::Number(number))) => {
                assert!((number - expected).abs() <= expected * 1e-12, "{text} gave {number}")
            }
            other => panic!("{text} gave {other:?}"),
        }
    }
}

#[test]
fn rates() {
    assert_reads(
        TableKey::Rate.first(),
        &[
            ("40k/s", 40e3),
            ("2B/day", 2e9 / DAY),
            ("1.3 billion per day", 1.3e9 / DAY),
            ("83,335", 83_335.0),
            ("every 3 seconds", 1.0 / 3.0),
            ("once per minute", 1.0 / 60.0),
            ("2M x 20% / 5s", 80e3),
            ("5k events/sec", 5e3),
            ("12k QPS", 12e3),
            ("600 rpm", 10.0),
            ("1e6/h", 1e6 / 3_600.0),
            ("1 000 000 a day", 1e6 / DAY),
            ("４０ｋ／ｓ", 40e3),
            ("5m/s", 5e6),
            ("120/m", 2.0),
            ("120/2m", 1.0),
            ("twice daily", 2.0 / DAY),
            ("20% of 2 million cars every 5 s", 80e3),
            ("(1k + 500)/s", 1_500.0),
            ("2M users x 200 messages per user per day", 400e6 / DAY),
            ("400,000 meters, every 15 minutes", 400e3 / 900.0),
            ("15k writes/s on average, in total", 15e3),
            ("3 times a day", 3.0 / DAY),
            ("1.234,5/s", 1_234.5),
            ("1,234.5/s", 1_234.5),
            ("1.000.000/day", 1e6 / DAY),
            ("10,00,000/day", 1e6 / DAY),
            ("15\u{202f}000/s", 15e3),
            ("0.125/s", 0.125),
            (".5/s", 0.5),
            ("5k ops/s", 5e3),
            ("10 Hz", 10.0),
            ("1'000", 1e3),
            ("fifty per second", 50.0),
            ("2 mln/day", 2e6 / DAY),
            ("a million a day", 1e6 / DAY),
            ("up to 40k/s", 40e3),
        ],
    );
}

#[test]
fn sizes() {
    assert_reads(
        TableKey::Row.first(),
        &[
            ("~500b", 500.0),
            ("2B", 2.0),
            ("1k", 1e3),
            ("1 KiB", 1_024.0),
            ("400", 400.0),
            ("16 + 8 x 10 ", 96.0),
            ("400 bytes per row", 400.0),
        ],
    );
    assert_reads(
        ClusterKey::Disk,
        &[
            ("350Gb", 350e9),
            ("1.5 TiB", 1.5 * 1_099_511_627_776.0),
            ("8T", 8e12),
            ("4 TB per node", 4e12),
            ("1,5 TB", 1.5e12),
            ("1,875 GB", 1.875e12),
            ("2 x 1.875 TB", 3.75e12),
        ],
    );
    assert_reads(
        ClusterKey::NodeBandwidth,
        &[("30 MB/s", 30e6), ("30MB", 30e6), ("30 MBps", 30e6), ("200 Mbit/s", 25e6)],
    );
}

#[test]
fn durations() {
    assert_reads(
        TableKey::Ttl.first(),
        &[
            ("13 months", 390.0 * DAY),
            ("31days", 31.0 * DAY),
            ("7776000", 90.0 * DAY),
            ("1h 30m", 5_400.0),
            ("1H30M", 5_400.0),
            ("30m", 1_800.0),
            ("a year", YEAR),
            ("two weeks", 14.0 * DAY),
            ("twenty four hours", DAY),
            ("half a year", YEAR / 2.0),
            ("90 Days of history", 90.0 * DAY),
            ("1 year and 6 months", 545.0 * DAY),
        ],
    );
    for text in ["forever", "Forever", "0"] {
        assert_eq!(TableKey::Ttl.field().read(text), Ok(Some(Value::Forever)));
    }
}

#[test]
fn a_bucket_in_months_is_the_calendars() {
    for (text, days) in [
        ("1month", 31.0),
        ("month", 31.0),
        ("monthly", 31.0),
        ("quarter", 92.0),
        ("3 months", 92.0),
        ("1y", 366.0),
    ] {
        assert_eq!(
            TableKey::Bucket.field().read(text),
            Ok(Some(Value::Calendar(days * DAY))),
            "{text}"
        );
    }
    assert_reads(TableKey::Bucket.first(), &[("30d", 30.0 * DAY), ("10 days", 10.0 * DAY)]);
}

#[test]
fn shares_and_multiples() {
    assert_reads(
        ClusterKey::Growth,
        &[
            ("20%", 0.2),
            ("20", 0.2),
            ("0.2", 0.2),
            ("20% a year", 0.2),
            ("20 percent YoY", 0.2),
            ("0", 0.0),
        ],
    );
    assert_reads(
        TableKey::Compression.first(),
        &[
            ("2.5x", 2.5),
            ("2,5", 2.5),
            ("x3", 3.0),
            ("2.5:1", 2.5),
            ("none", 1.0),
            ("2.125", 2.125),
        ],
    );
    for peak in ["3x", "3 times the average"] {
        assert_eq!(TableKey::Peak.field().read(peak), Ok(Some(Value::Relative(3.0))));
    }
    assert_eq!(TableKey::Hot.field().read("5% of peak"), Ok(Some(Value::Relative(0.05))));
}

#[test]
fn errors_name_the_cause() {
    for (key, text, cause) in [
        (FieldId::Cluster(ClusterKey::Disk), "1,500 TB", "1500 or 1.5"),
        (TableKey::Rate.first(), "15.000/s", "15000 or 15"),
        (TableKey::Ttl.first(), "6M", "6 minutes or 6 months"),
        (FieldId::Cluster(ClusterKey::NodeBandwidth), "200 Mbps", "bits"),
        (FieldId::Cluster(ClusterKey::Growth), "1.2x", "20% or 120%"),
        (FieldId::Cluster(ClusterKey::Growth), "5% a month", "units do not fit"),
        (TableKey::Ttl.first(), "90 dyas", "“dyas”"),
        (TableKey::Ttl.first(), "umpteen days", "“umpteen”"),
        (FieldId::Cluster(ClusterKey::Disk), "2", "Add a unit"),
        (TableKey::Row.first(), "5 kilobites", "“kilobites”"),
        (TableKey::Rate.first(), "2 milion/day", "“milion”"),
        (TableKey::Rate.first(), "5k/dya", "“per dya”"),
        (TableKey::Reads.first(), "5 MB/s", "units do not fit"),
        (TableKey::Rate.first(), "15k/", "not complete"),
        (TableKey::Rate.first(), "1/0", "finite"),
        (TableKey::Rate.first(), "-5", "between"),
        (TableKey::Rate.first(), "1,23,4", "digit groups"),
        (FieldId::Cluster(ClusterKey::Rf), "2.5", "whole number"),
        (TableKey::Window.first(), "90s", "minutes, hours or days"),
        (TableKey::Compression.first(), "0.4", "2.5x"),
        (FieldId::Cluster(ClusterKey::Headroom), "100%", "between 0% and 95%"),
        (TableKey::Name.first(), "my table", "letters, digits"),
        (TableKey::Row.first(), &"(".repeat(5_000), "longer than 200"),
    ] {
        assert_says(&key.field().read(text).expect_err(text).to_string(), cause);
    }
}

#[test]
fn printing() {
    for (amount, text) in [
        (Unit::Bytes.of(2.48e6), "2.48 MB"),
        (Unit::Bytes.of(999.7e3), "1 MB"),
        (Unit::Count.of(36_000.0), "36,000"),
        (Unit::Count.of(1.296e9), "1.3 billion"),
        (Unit::Rate.of(200.0 / DAY), "200/day"),
        (Unit::Seconds.of(5_400.0), "90 minutes"),
        (Unit::Seconds.of(395.0 * DAY), "395 days"),
        (Unit::Calendar.of(31.0 * DAY), "1 month"),
        (Unit::Dollars.of(0.5), "$0.50"),
        (Unit::Dollars.of(3e-11), "≈$0"),
        (Unit::Share.of(3e-11), "≈0%"),
    ] {
        assert_eq!(amount.to_string(), text);
    }
}

#[test]
fn arrow_keys_step_through_round_values() {
    let step = |key: FieldId, amount, is_up| steps::step(key.field(), amount, is_up);
    assert_eq!(step(TableKey::Rate.first(), Unit::Rate.of(15e3), true).unwrap(), "20k/s");
    assert_eq!(step(TableKey::Rate.first(), Unit::Rate.of(17e3), false).unwrap(), "15k/s");
    assert_eq!(step(TableKey::Ttl.first(), Unit::Seconds.of(90.0 * DAY), false).unwrap(), "60d");
    assert_eq!(step(TableKey::Peak.first(), Unit::Factor.of(2.0), true).unwrap(), "2.5x");
    assert_eq!(step(FieldId::Cluster(ClusterKey::Rf), Unit::Count.of(1.0), false), None);
}

#[test]
fn words_that_only_repeat_the_field_are_passed_over() {
    let ttl = [("At least 2 years", 2.0 * YEAR), ("TTL 86400", DAY), ("ttl: 90-day", 90.0 * DAY)];
    assert_reads(TableKey::Ttl.first(), &ttl);
    assert_reads(ClusterKey::Nodes, &[("14-node", 14.0), ("12 nodes per DC", 12.0)]);
    assert_reads(ClusterKey::Rf, &[("3-way replication", 3.0), ("RF=3", 3.0)]);
    assert_reads(ClusterKey::Disk, &[("4TB RAID0", 4e12), ("2 x 2TB NVMe in RAID 0", 4e12)]);
    assert_reads(TableKey::Row.first(), &[("200 chars", 200.0), ("1 KB uncompressed", 1e3)]);
    assert_reads(TableKey::Hot.first(), &[("200 messages per user per day", 200.0 / DAY)]);
    for (price, monthly) in [("$900/month", 900.0), ("0.75/hour", 547.5), ("6000 a year", 500.0)] {
        let draft = analyse(&format!("preset=inbox&price.node={price}")).inputs.draft;
        assert_close(LIST_PRICES[0].typed(&draft).unwrap().unwrap(), monthly);
    }
}

#[test]
fn words_that_change_the_meaning_are_refused() {
    for (setting, cause) in [
        ("rate=200 messages per user per day", "“per user”"),
        ("rate=15k/s in each DC", "“per DC”"),
        ("rate=15k/s at peak", "“peak”"),
        ("rate=5k batches/s", "“batches”"),
        ("rate=5k reads/s", "“reads”"),
        ("rate=5% a month", "not a share"),
        ("rate=250G per day", "rows (write billion) or bytes (write GB)"),
        ("rate=800 million rows", "This is a total"),
        ("rate=800M", "This is a total"),
        ("peak=3", "Did you mean 3x?"),
        ("peak=15k/s on average", "“average”"),
        ("row=400B compressed", "“compressed”"),
        ("disk=4TB RAID10", "“RAID”"),
        ("disk=24TB in total", "“total”"),
        ("nodes=12 in total", "“total”"),
        ("ttl=1:30", "not a share"),
        ("ttl=1y 6m", "months (write mo) or minutes"),
        ("v=2&ttl=90", "90 seconds or 90 days"),
        ("reads=90%", "share of all requests"),
        ("growth=2x a year", "100% or 200%"),
        ("growth=twice a year", "100% or 200%"),
        ("cluster_growth=40", "Add a unit"),
        ("cluster_growth=5% a month", "Enter “Mean load” first"),
    ] {
        let refusal = Scenario::from_link(&format!("preset=inbox&{setting}")).expect_err(setting);
        assert_says(&refusal.to_string(), cause);
    }
}

#[test]
fn queries_may_be_so_many_for_each_write() {
    // A peak of 20k writes and 200k queries: 5.7 nodes and 114.3, with a rack down.
    for ratio in ["10:1", "10x", "10 reads per write"] {
        let analysis = analyse(&format!("rate=10k/s&row=200B&ttl=7d&reads={ratio}"));
        assert_eq!(analysis.plan.nodes.per_dc, 120.0, "{ratio}");
    }
}

#[test]
fn a_running_clusters_growth_may_be_a_share_or_a_total() {
    let daily = |link: &str| analyse(link).inputs.observed.growth().unwrap().0 * DAY;
    assert_close(daily("cluster_load=1.1TB&cluster_growth=5% a month"), 55e9 / 30.0);
    assert_close(daily("cluster_nodes=8&cluster_growth=40GB/day for the whole cluster"), 5e9);
    assert_close(daily("cluster_nodes=8&cluster_growth=40GB/day per node"), 40e9);
}
