use ringsize::base::units::{Bytes, DAY, HOUR, Seconds, YEAR};
use ringsize::base::working::{StepId, Topic};
use ringsize::plan::Plan;
use ringsize::plan::napkin::{Allowance, bridge, napkin};
use ringsize::plan::nodes::Constraint;
use ringsize::plan::table::placement::Placement;
use ringsize::plan::timeline::Timeline;
use ringsize::views::cards;

use crate::support::*;

fn plan(fragment: &str) -> Plan {
    analyse(fragment).plan
}

#[test]
fn worked_cases() {
    let cases: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/worked-cases.json")).unwrap();
    for case in cases.as_array().unwrap() {
        let figures = cards::figures(&analyse(case["link"].as_str().unwrap()));
        for (id, expected) in case["figures"].as_object().unwrap() {
            let actual =
                figures.iter().find(|(known, _)| known == id).map(|(_, value)| value.round());
            assert_eq!(actual, expected.as_f64(), "{id} of {}", case["name"]);
        }
    }
}

#[test]
fn noise_does_not_add_a_node() {
    assert_eq!(
        napkin(&analyse("rate=75k/s&row=550B&ttl=100d").inputs.scenario).nodes.demand.count,
        891.0
    );
}

#[test]
fn the_binding_constraint_is_derived() {
    let binding = |fragment| plan(fragment).nodes.demand.binding();
    assert_eq!(binding("preset=inbox"), Constraint::Disk);
    assert_eq!(binding("rate=20k/s&row=500B&ttl=1d"), Constraint::Requests);
    assert_eq!(binding("rate=5k/s&row=100KB&ttl=1h"), Constraint::Bandwidth);
    assert_eq!(binding("rate=1/s&row=100B&ttl=1h"), Constraint::Replicas);
    assert_close(
        napkin(&analyse("preset=inbox").inputs.scenario).nodes.demand.need(Constraint::Requests),
        8.0,
    );
    assert_eq!(plan("preset=inbox").nodes.total, 258.0);
}

#[test]
fn shards_count_rate_and_burst() {
    assert_eq!(first("preset=inbox&hot=100%").partition.unwrap().shards_for_rate, 14.0);
    let bursty = first("preset=inbox&burst=10k/s").partition.unwrap();
    assert_eq!((bursty.shards, bursty.bucket.value), (4.0, 31.0 * DAY));
    // 40,000/s x 400 B over 64 shards is 7.5 MB in 30 s, and 15 MB in a minute.
    assert_eq!(first("preset=inbox&hot=100%&shards=64").partition.unwrap().bucket.value, 30.0);
}

#[test]
fn a_partition_may_always_hold_one_row() {
    let partition = first("rate=1/s&row=12MB&ttl=30d&hot=1/h").partition.unwrap();
    assert_eq!((partition.shards, partition.bucket.value), (1.0, HOUR));
}

#[test]
fn no_rung_is_wider_than_the_ttl_except_the_first() {
    assert_eq!(
        first("rate=1/s&row=1B&ttl=30d&hot=1/day").partition.unwrap().bucket.value,
        7.0 * DAY
    );
    assert_eq!(first("rate=1/s&row=1B&ttl=2s&hot=1/day").partition.unwrap().bucket.value, 10.0);
    assert_eq!(first("rate=1/s&row=1B&ttl=5h").partition.unwrap().bucket.value, 3.0 * HOUR);
}

#[test]
fn an_unknown_key_gives_the_rate_that_holds() {
    assert_close(
        first("rate=15k/s&row=400B&ttl=90d").partition.unwrap().holds_up_to.0 * DAY,
        25_000.0,
    );
}

#[test]
fn impossible_rates_give_way() {
    let rates = first("rate=10k/s&peak=5k/s&row=1B&ttl=1d&hot=1M/s").rates;
    assert_eq!((rates.peak.0, rates.hot.unwrap().0), (20e3, 20e3));
    assert!(rates.is_peak_replaced && rates.is_hot_capped);
    assert_eq!(first("preset=inbox&hot=1/day&typical=100/s").rates.hot.unwrap().0, 100.0);
}

#[test]
fn quiet_keys_get_a_second_scheme() {
    let reads = first("preset=chat").reads;
    let ordinary = reads.ordinary.unwrap();
    assert_eq!((reads.busiest, reads.typical, ordinary.reads), (Some(1.0), Some(36_000.0), 1.0));
    assert_eq!((ordinary.holds_up_to.0 * DAY).floor(), 322.0);
    // The TTL's worth, 90 days, is three months.
    let silent = first("preset=inbox&typical=1/year").reads;
    assert_eq!((silent.typical, silent.ordinary), (Some(3.0), None));
}

#[test]
fn windows_follow_the_band() {
    // 15 days is exactly 30 half-days. 16 days is 32 of those, which is nearer than 16 whole days;
    // 18 days is not.
    for (ttl, window) in [
        ("10s", 60.0),
        ("7d", 6.0 * HOUR),
        ("15d", 12.0 * HOUR),
        ("16d", 12.0 * HOUR),
        ("18d", DAY),
        ("31d", DAY),
        ("38d", 2.0 * DAY),
        ("395d", 14.0 * DAY),
    ] {
        assert_eq!(
            first(&format!("rate=1&row=1&ttl={ttl}")).compaction.window.unwrap().0,
            window,
            "{ttl}"
        );
    }
}

#[test]
fn grace_is_the_ttl_within_bounds() {
    for (ttl, grace) in
        [("1h", 3.0 * HOUR), ("2d", 2.0 * DAY), ("90d", 10.0 * DAY), ("forever", 10.0 * DAY)]
    {
        assert_eq!(first(&format!("rate=1&row=1&ttl={ttl}")).compaction.grace.0, grace);
    }
}

#[test]
fn the_bridge_names_each_step() {
    // A day of data is 1.296 nodes: 92 days are 119.2 and 98 are 127.008.
    let bridge = bridge(analyse("preset=inbox").case());
    let at = |wanted| bridge.iter().find(|(allowance, _)| *allowance == wanted).unwrap().1;
    assert_eq!(
        [Allowance::None, Allowance::Grace, Allowance::Windows, Allowance::Racks].map(at),
        [117.0, 120.0, 128.0, 129.0]
    );
}

#[test]
fn the_disk_levels_off_between_one_and_two_windows_past_grace() {
    let analysis = analyse("preset=inbox");
    let curve = Timeline::new(analysis.case());
    let days = |bytes: Bytes| bytes.0 / (15e3 * 400.0 * DAY * 3.0 / 129.0);
    assert_close(days(curve.live(Seconds(200.0 * DAY))), 90.0);
    assert_close(days(curve.on_disk(Seconds(97.5 * DAY))), 97.5);
    assert_close(days(curve.on_disk(Seconds(98.0 * DAY))), 95.0);
    assert_close(days(curve.on_disk(Seconds(100.0 * DAY))), 97.0);
}

#[test]
fn without_a_ttl_the_count_has_a_life() {
    let analysis = analyse("preset=chat&ttl=forever");
    // 1 MB/s x 3 is 94.608 TB a year, on nodes of 1 TB.
    assert_eq!(analysis.plan.nodes.added_yearly, Some(95.0));
    assert_within(
        Timeline::new(analysis.case()).runs_out().unwrap().0.0 / YEAR,
        285.0 / 94.608,
        1e-6,
    );
}

#[test]
fn shards_collide_as_a_simulated_ring_shows() {
    for (nodes, shards, busiest) in [
        (12.0, 4.0, 2.0),
        (12.0, 16.0, 7.0),
        (12.0, 64.0, 22.0),
        (48.0, 16.0, 4.0),
        (48.0, 64.0, 9.0),
        (48.0, 256.0, 25.0),
    ] {
        assert_eq!(Placement::new(shards, 3.0, nodes).shards_at(0.0), busiest);
    }
    let single = Placement::new(1.0, 3.0, 129.0);
    assert_eq!((single.shards_at(2.0), single.shards_at(3.0)), (1.0, 0.0));
}

#[test]
fn the_working_is_the_formula_that_ran() {
    let analysis = analyse("preset=inbox");
    let step = |topic, id| {
        analysis
            .sheet
            .steps(topic, (topic != Topic::Nodes).then_some(0))
            .into_iter()
            .find(|step| step.id == id)
            .unwrap()
    };
    let time = step(Topic::Window, StepId::TimeOnDisk);
    assert_eq!(
        (time.formula.as_str(), time.values.as_str()),
        ("retention + grace period + 2 × window", "90 days + 2 days + 2 × 3 days")
    );
    assert_eq!(step(Topic::Nodes, StepId::ForWrites).values, "40k/s × 3 ÷ (15k/s × 70%)");
    let rejected: Vec<_> =
        step(Topic::Bucket, StepId::Bucket).candidates.iter().map(|rung| rung.rejection).collect();
    assert_eq!(rejected[13..15], [None, Some("wider than the TTL")]);
}

#[test]
fn an_answer_rests_only_on_what_binds() {
    let assumed = |link| {
        let assumed = analyse(link).assumed_behind(StepId::Nodes, None);
        assumed.into_iter().map(|(field, _)| field.name()).collect::<Vec<_>>()
    };
    assert_eq!(assumed("preset=inbox"), ["rate", "disk", "compression", "headroom", "racks"]);
    assert!(assumed("rate=20k/s&row=500B&ttl=1d").contains(&"node_writes".to_owned()));
}

#[test]
fn twcs_on_a_real_node_follows_the_curve() {
    let run: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/twcs.json")).unwrap();
    let samples: Vec<(f64, f64)> = serde_json::from_value(run["samples"].clone()).unwrap();
    let analysis = analyse(&format!(
        "rate=1&row=1&rf=1&ttl={}&grace={}&window={}",
        run["ttl"], run["grace"], run["window"]
    ));
    let curve = Timeline::new(analysis.case());
    // Bytes become seconds of data by the growth before anything is dropped. Medians pass over
    // merges under way.
    let median = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let growth = median(samples[36..56].iter().map(|(time, bytes)| bytes / time).collect());
    let settled = || {
        samples
            .iter()
            .filter(|(time, _)| *time > 360.0)
            .map(|(time, bytes)| (*time, bytes / growth))
    };
    let misses =
        settled().map(|(time, held)| (held - curve.on_disk(Seconds(time)).0).abs()).collect();
    assert!(median(misses) < 7.0, "the typical miss is more than one flush");
    assert_within(
        settled().map(|(_, held)| held).fold(0.0, f64::max),
        analysis.plan.nodes.data_per_node.0,
        0.05,
    );
}
