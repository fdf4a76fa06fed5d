use ringsize::plan::advice::{Finding, Severity, findings};
use ringsize::plan::scenario::{Action, Session, link};

use crate::support::*;

fn found(fragment: &str) -> Vec<Finding> {
    findings(analyse(fragment).case())
}

/// Changes to the inbox, the finding that they raise, and a figure in it.
const CASES: &[(&str, &str, Severity, &str)] = &[
    ("hot=10k/day&bucket=1month&shards=1", "partition-ceiling", Severity::Critical, "124 MB"),
    ("hot=10k/day&bucket=1week&shards=1", "partition-bytes", Severity::Warning, "28 MB"),
    ("hot=10k/day&bucket=1month&shards=1", "partition-rows", Severity::Warning, "310,000 rows"),
    ("hot=100%&shards=8", "partition-writes", Severity::Warning, "5k/s"),
    ("hot=100/s&typical=2/day", "two-schemes", Severity::Warning, "36,000 reads"),
    ("hot=", "unknown-key", Severity::Warning, "16 shards"),
    ("window=1h", "many-windows", Severity::Warning, "the retention into 2,160"),
    ("window=30d", "few-windows", Severity::Warning, "198 nodes"),
    ("ttl=1d&grace=10d", "long-grace", Severity::Warning, "266 windows"),
    ("grace=0", "short-grace", Severity::Warning, "3 hours"),
    ("ttl=25y", "ttl-limit", Severity::Critical, "20 years"),
    ("ttl=12y", "ttl-2038", Severity::Critical, "fails today"),
    ("ttl=10y", "ttl-2038", Severity::Warning, "in 386 days"),
    ("ttl=forever", "no-ttl", Severity::Note, "568 nodes"),
    ("rf=1", "low-rf", Severity::Critical, "129 nodes"),
    ("rf=2", "low-rf", Severity::Warning, "129 nodes"),
    ("rf=5&other_rf=2", "low-rf", Severity::Warning, "129 nodes per DC"),
    ("deletes=100%", "queue", Severity::Warning, "100% of rows"),
    ("kind=state&holds=1M&ttl=1min&grace=", "long-grace", Severity::Note, "3 hours"),
    ("kind=state&holds=1e12", "rows-expire", Severity::Warning, "117 billion"),
    ("write=counter", "counter-ttl", Severity::Warning, "1,704 nodes"),
    ("compaction=stcs", "slow-expiry", Severity::Warning, "386 days"),
    ("lwt_rows=1", "transactions", Severity::Warning, "four round trips"),
    ("reads=1k&bucket=1h&span=7d", "costly-queries", Severity::Warning, "169 partitions"),
    ("racks=2", "few-racks", Severity::Warning, "2 copies"),
    ("nodes=130", "uneven-racks", Severity::Warning, "130 nodes"),
    ("disk=16TB", "dense-nodes", Severity::Warning, "8.47 TB"),
    ("nodes=117", "few-nodes", Severity::Warning, "65.1%"),
    ("nodes=60", "few-nodes", Severity::Critical, "127%"),
    ("row=10MB", "large-row", Severity::Warning, "16 MiB"),
    ("row=20MB", "large-row", Severity::Critical, "16 MiB"),
    ("", "compression", Severity::Note, "51 nodes"),
    ("rate=20/s&peak=", "postgres", Severity::Warning, "62.2 GB"),
    ("ttl=2y", "history", Severity::Note, "needs 45"),
];

#[test]
fn each_finding_gives_its_figure_and_its_fix_removes_it() {
    for (changes, id, severity, figure) in CASES {
        let fragment = format!("preset=inbox&{changes}");
        let finding = found(&fragment)
            .into_iter()
            .find(|finding| finding.id == *id)
            .unwrap_or_else(|| panic!("no {id}"));
        assert_eq!(finding.severity, *severity, "{id}");
        assert_says(&finding.detail, figure);
        if let Some(fix) = finding.fix.filter(|fix| fix.alters_scenario()) {
            let mut session = Session::open(&fragment);
            session.reduce(Action::Apply(fix));
            assert!(
                found(&link::write(&session.draft)).iter().all(|finding| finding.id != *id),
                "{id} stays"
            );
        }
    }
}

#[test]
fn a_sound_plan_has_none() {
    assert_eq!(found("preset=inbox&compression=2x"), []);
}

#[test]
fn the_worst_comes_first() {
    let severities: Vec<_> =
        found("preset=inbox&rf=1&window=1h").iter().map(|finding| finding.severity).collect();
    assert_eq!(severities, [Severity::Critical, Severity::Warning, Severity::Note]);
}
