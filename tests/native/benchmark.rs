//! The Benchmark tab: the script that goes out, and the result that comes back.

use ringsize::formats::benchmark::{self, LARGEST_REPORT, ReportError};
use ringsize::plan::scenario::{ClusterKey, Mark, Paste, link};
use ringsize::views::cards::rests_on_assumed_limits;
use serde_json::json;

use crate::desk::Desk;
use crate::support::*;

const WRITES: &str = "rate=30k/s&peak=60k/s&row=2KB&ttl=1h&load=100%25";

/// A report of so many minutes, whose rate is a function of the share of it that has passed.
fn report(minutes: u32, rate: fn(f64) -> f64) -> serde_json::Value {
    let sample = |minute| {
        json!({"time_s": 60 * minute, "duration_s": 60,
            "req_throughput": rate(f64::from(minute) / f64::from(minutes))})
    };
    json!({
        "conf": {"threads": 4, "connection": {"password": "hunter2"}},
        "result": {
            "elapsed_time_s": 60 * minutes, "cpu_time_s": 60 * minutes, "error_count": 0,
            "req_throughput": {"value": rate(0.0)},
                "log": (0..minutes).map(sample).collect::<Vec<_>>(),
        },
    })
}

/// Fast at first, and then level at 60,000 a second.
fn settled() -> serde_json::Value {
    report(30, |gone| if gone < 0.5 { 90e3 } else { 60e3 })
}

fn stress(rate: &str, reads: &str) -> String {
    format!(
        "Results:\nOp rate                   :   {rate} op/s  [{reads}WRITE: {rate} op/s]\nTotal \
         errors : 0 [WRITE: 0]\nTotal operation time      : 00:30:00\nEND"
    )
}

fn pasted(plan: &str, text: &str) -> Desk {
    let mut desk = Desk::open(&format!("{plan}&tab=benchmark"));
    desk.paste(Paste::Benchmark, text);
    for (name, text) in
        [("nodes", "6"), ("rf", "3"), ("vcpus", "16"), ("row", "2KB"), ("reads", "0")]
    {
        desk.fill(&format!("tested_{name}"), text);
    }
    desk
}

#[test]
fn a_plan_whose_peak_was_measured_needs_the_nodes_that_were_tested() {
    for text in [settled().to_string(), stress("60,000", "")] {
        let mut desk = pasted(WRITES, &text);
        assert_eq!(desk.figure("measured-rate"), Some(60e3));
        assert!(rests_on_assumed_limits(&desk.analysis()));
        desk.click("Use these figures");
        // 60,000 writes of 2 KB, three times over, on six nodes.
        let limits = ["node_writes", "node_reads", "node_bandwidth"].map(|name| desk.field(name));
        assert_eq!((desk.nodes(), limits), (6.0, ["30k/s", "15k/s", "60MB/s"]));
        assert!(!rests_on_assumed_limits(&desk.analysis()));
        assert!(!link::write(&desk.session.draft).contains("hunter2"));
        assert_says(&desk.reopened().text(), "was measured");
    }
}

#[test]
fn one_factor_scales_writes_and_reads() {
    // Each of two DCs has 20,000 writes and 10,000 queries, so the run was at twice its peak. At
    // 15,000 and 7,500 a node, 120,000 replica writes and 40,000 replica reads take 13.3 nodes.
    let mut desk =
        pasted("rate=10k/s&row=100B&ttl=1d&kind=lookup&reads=20k/s&dcs=2", &settled().to_string());
    desk.click("Use these figures");
    let limits = ["node_writes", "node_reads", "node_bandwidth"].map(|name| desk.field(name));
    assert_eq!(limits, ["33334/s", "16667/s", ""]);
}

#[test]
fn a_smaller_machine_is_scaled_only_on_request_and_as_a_guess() {
    let mut desk = pasted(WRITES, &settled().to_string());
    desk.fill("tested_vcpus", "4");
    assert_says(&desk.text(), "With these figures the plan needs 6 nodes");
    desk.click("Scale them to 16 vCPUs");
    assert_eq!([desk.field("node_writes"), desk.field("vcpus")], ["120k/s", ""]);
}

fn marks(desk: &Desk) -> [Mark; 2] {
    [ClusterKey::NodeWrites, ClusterKey::NodeReads].map(|key| desk.session.draft.mark(key))
}

#[test]
fn measured_limits_follow_the_vcpus_as_a_guess() {
    let mut desk = pasted(WRITES, &settled().to_string());
    desk.click("Use these figures");
    desk.fill("vcpus", "16");
    assert_eq!(marks(&desk), [Mark::Measured, Mark::Assumed]);
    desk.fill("vcpus", "4");
    assert_eq!((desk.nodes(), desk.field("node_writes")), (24.0, "7.5k/s"));
    assert!(rests_on_assumed_limits(&desk.analysis()));
}

#[test]
fn another_workload_counts_as_plain_and_small_requests() {
    let mut of_the_script = settled();
    let name = ringsize::views::benchmark::file_name(&analyse(WRITES));
    of_the_script["conf"]["workload"] = format!("/tests/{name}").into();
    for text in [stress("60,000", ""), of_the_script.to_string()] {
        let mut desk = pasted(&format!("{WRITES}&write=lwt"), &text);
        desk.fill("tested_row", "");
        desk.click("Use these figures");
        // A transaction costs ten of the writes that six nodes kept up.
        assert_eq!((desk.nodes(), desk.field("node_bandwidth")), (60.0, ""));
    }
    // Half of 60,000 are writes on three replicas, and half are reads of one at twice the cost.
    let mut desk = pasted(&format!("{WRITES}&write=lwt"), &of_the_script.to_string());
    desk.fill("tested_reads", "");
    assert_eq!(desk.button("Use these figures"), None);
    desk.fill("tested_reads", "50%");
    desk.click("Use these figures");
    assert_eq!(desk.field("node_writes"), "25k/s");
    // A change of scale alone leaves the script the plan's own.
    let larger = WRITES.replace("30k", "300k").replace("60k", "600k");
    assert!(!pasted(&larger, &of_the_script.to_string()).text().contains("not of the plan’s"));
}

#[test]
fn only_what_was_tested_is_measured() {
    let reads_alone = stress("90,000", "").replace("WRITE", "READ");
    let mut desk = pasted(WRITES, &reads_alone);
    desk.click("Use these figures");
    assert_eq!(["node_writes", "node_reads"].map(|name| desk.field(name)), ["", "15k/s"]);
    assert!(rests_on_assumed_limits(&desk.analysis()));

    let mut lone_replica = settled();
    lone_replica["conf"]["params"] = json!([["rf", "1"]]);
    let mut desk = pasted(WRITES, &lone_replica.to_string());
    desk.click("Use these figures");
    assert_eq!((desk.field("node_writes"), marks(&desk)), ("10k/s", [Mark::Assumed; 2]));
}

#[test]
fn the_order_calls_a_count_measured_only_if_its_limit_was() {
    let mut desk = pasted(WRITES, &settled().to_string());
    desk.click("Use these figures");
    desk.fill("view", "order");
    assert_says(&desk.text(), "were measured to handle");
    desk.fill("reads", "500k/s");
    assert_says(&desk.text(), "are assumed to handle");
}

#[test]
fn a_second_run_replaces_the_first_and_the_keyspace_stays() {
    let mut desk = pasted(WRITES, &settled().to_string());
    let commands = desk.code("commands");
    desk.click("Use these figures");
    desk.paste(Paste::Benchmark, &report(30, |_| 6e3).to_string());
    desk.click("Use these figures");
    assert_eq!(["node_writes", "node_bandwidth"].map(|name| desk.field(name)), ["3k/s", ""]);
    assert_eq!(desk.code("commands"), commands);
}

#[test]
fn stress_gives_its_settings_and_its_best_full_run() {
    let trial = stress("90,000", "").replace("00:30:00", "00:00:30");
    let text = format!(
        "Consistency Level: LOCAL_QUORUM\nSerial Consistency Level: SERIAL\nReplication Strategy \
         Options: {{replication_factor=2}}\n{trial}\n{}",
        stress("60,000", "")
    );
    let run = benchmark::read(&text).unwrap();
    assert_eq!((run.rate.0, run.rf, &*run.consistency), (60e3, Some(2.0), "LOCALQUORUM"));
}

#[test]
fn a_run_that_does_not_count_says_why_and_is_not_offered() {
    let with = |part: &str, key: &str, value: f64| {
        let mut run = settled();
        run[part][key] = value.into();
        run.to_string()
    };
    for (text, words) in [
        (report(2, |_| 60e3).to_string(), "It lasted 2 minutes"),
        (fixture("benchmark/latte.json").to_string(), "The run is too short"),
        (with("result", "error_count", 12.0), "12 requests failed"),
        (report(30, |gone| 90e3 - 45e3 * gone).to_string(), "still slowing"),
        (with("conf", "rate", 60e3), "told not to pass 60k/s"),
        (with("result", "cpu_time_s", 4.0 * 1_710.0), "95% busy"),
        (format!("-rate threads=50 throttle=60000/s\n{}", stress("59,990", "")), "not to pass"),
    ] {
        let desk = pasted(WRITES, &text);
        assert_says(&desk.text(), words);
        assert_eq!(desk.button("Use these figures"), None, "{words}");
    }
}

#[test]
fn stress_is_read_in_each_locale_and_by_its_last_third() {
    for rate in
        ["12,345", "12.345", "12 345", "12\u{a0}345", "12\u{202f}345", "12’345", "12?345", "12345"]
    {
        assert_eq!(benchmark::read(&stress(rate, "")).unwrap().sustained().0, 12_345.0, "{rate}");
    }
    let line = |(minutes, rate): (u32, u32)| {
        format!(
            "total,   1,  {rate},  1,  1,  0,5,  0,4,  1,0,  2,5,  9,0,  20,0,  {},0,  0,00100,  \
             0\n",
            minutes * 60
        )
    };
    let log: String = [(20, 9), (10, 9_000), (20, 7_000), (30, 5_000)].map(line).concat();
    let run = benchmark::read(&(log + &stress("7.000", "READ: 21.000 op/s, "))).unwrap();
    assert_eq!(
        (run.sustained().0, run.intervals[0].latency, run.read_share),
        (5e3, 2.5, Some(0.75))
    );
}

#[test]
fn a_result_is_read_as_it_is_copied_from_a_terminal_or_a_chat() {
    let (json, summary) = (settled().to_string(), stress("60,000", ""));
    for (clean, copied) in [
        (&json, format!("```json\n{json}\n```")),
        (&json, format!("$ cat report.json\n{json}$ ")),
        (&summary, summary.replace('\n', "\r")),
    ] {
        assert_eq!(benchmark::read(&copied).unwrap(), benchmark::read(clean).unwrap());
    }
}

#[test]
fn what_is_no_result_gets_its_cause() {
    let (whole, summary) = (settled().to_string(), stress("1", ""));
    for (text, error) in [
        ("CREATE TABLE t (k int PRIMARY KEY);", ReportError::Foreign),
        (r#"{"format": "ringsize"}"#, ReportError::Foreign),
        (&whole[..whole.len() / 2], ReportError::BrokenJson(1)),
        (&summary[..70], ReportError::CutShort),
        (&" ".repeat(LARGEST_REPORT + 1), ReportError::TooLarge),
    ] {
        assert_eq!(benchmark::read(text), Err(error));
    }
}

#[test]
fn nothing_that_a_user_wrote_becomes_code() {
    let cql = "CREATE TABLE prod.\"x`${y}\"\"; DROP\" (k int PRIMARY KEY, v text) WITH comment = \
               '${evil}';";
    let mut desk = Desk::with("rate=1k/s&row=100B&ttl=1d&keyspace=prod", cql);
    desk.fill("tab", "benchmark");
    let written = desk.code("workload") + &desk.code("commands");
    assert_says(&written, "CREATE TABLE ringsize_benchmark_");
    assert!(
        ["prod", "evil", "${y}", "; DROP"].iter().all(|text| !written.contains(text)),
        "{written}"
    );
}
