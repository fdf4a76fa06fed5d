use ringsize::base::units::{DAY, Seconds};
use ringsize::plan::cost::Market;
use ringsize::plan::scenario::{ObservedKey, link};
use ringsize::views::running::fixes::{Action, Fix, fixes};
use ringsize::views::running::forecast::{Forecast, Line};
use ringsize::views::running::health;
use ringsize::views::{note, running};

use crate::support::*;

const TWELVE: &str = "view=cluster&cluster_nodes=12&cluster_disk=2TB&cluster_load=1.2TB&\
                      cluster_fullest=1.32TB&cluster_snapshots=100GB&cluster_growth=4GB&\
                      cluster_ttl=365d&cluster_window=14d&cluster_age=300d";

fn forecast(changes: &str) -> Forecast {
    Forecast::new(&analyse(&format!("{TWELVE}&{changes}")).inputs.observed).unwrap()
}

fn days_to(forecast: &Forecast, line: Line) -> Option<f64> {
    forecast.crosses(line, Seconds(0.0)).map(|time| (time.0 / DAY * 10.0).round() / 10.0)
}

fn ranked() -> Vec<Fix> {
    let analysis = analyse(TWELVE);
    fixes(&analysis.inputs, &Market::of(&analysis.inputs.draft), &forecast(""))
}

#[test]
fn twelve_nodes_filling_up() {
    // 1,420 GB grows by 4.4 a day, until the table is 365 + 10 + 28 days old.
    let now = forecast("");
    assert_eq!(Line::ALL.map(|line| days_to(&now, line)), [Some(0.0), Some(86.4), None]);
    assert_eq!(now.levels_off(), Some(Seconds(103.0 * DAY)));
    assert_close(now.fullest(Seconds(999.0 * DAY)).0, 1_420e9 + 103.0 * 4.4e9);
    assert_close(now.mean(Seconds(10.0 * DAY)).0, 1_340e9);
}

#[test]
fn their_fixes() {
    let fixes = ranked();
    assert_eq!((fixes[0].action, fixes[0].no_room), (Action::ClearSnapshots, None));
    let grown_by = |wanted| {
        fixes
            .iter()
            .find(|fix| matches!(fix.action, Action::AddNodes { added, .. } if added == wanted))
            .unwrap()
    };
    let settled = |fix: &Fix| fix.after.fullest(Seconds(999.0 * DAY)).0;
    assert_close(settled(grown_by(3.0)), 1_773.2e9 * 12.0 / 15.0);
    assert_close(settled(grown_by(6.0)), 1_773.2e9 * 12.0 / 18.0);
    assert_eq!(grown_by(6.0).monthly.0, 6.0 * 850.0);

    let shorter = fixes.last().unwrap();
    assert_eq!(
        (shorter.action, shorter.takes_effect.0 / DAY),
        (Action::ShorterTtl(Seconds(270.0 * DAY)), 308.0)
    );
    assert_close(shorter.after.fullest(Seconds(300.0 * DAY)).0, 1_873.2e9);
    assert_close(settled(shorter), 100e9 + 308.0 * 4.4e9);
}

#[test]
fn what_does_not_expire_fills_up() {
    assert_eq!(days_to(&forecast("cluster_ttl="), Line::Full), Some(131.8));
    assert_eq!(days_to(&forecast("cluster_ttl=forever"), Line::NoRoom), Some(0.0));
    // Older than its time on disk, and growing all the same.
    assert_eq!(days_to(&forecast("cluster_age=2y"), Line::Full), Some(131.8));
    assert_eq!(days_to(&forecast("cluster_growth=0"), Line::NoRoom), None);
}

#[test]
fn with_no_ttl_half_of_the_disk_is_the_limit() {
    let analysis = analyse(
        "cluster_nodes=12&cluster_disk=2TB&cluster_load=1.1TB&cluster_growth=0&cluster_ttl=forever",
    );
    let now = Forecast::new(&analysis.inputs.observed).unwrap();
    let best = fixes(&analysis.inputs, &Market::of(&analysis.inputs.draft), &now)[0];
    assert_eq!(
        (best.action, best.no_room),
        (Action::LargerDisks(ringsize::base::units::Bytes(2.5e12)), None)
    );
    let planned = analyse(&link::write(
        &analysis.inputs.draft.with(&running::to_plan(&analysis.inputs, &now)),
    ));
    assert_within(planned.plan.nodes.data_per_node.0, 1.1e12, 0.001);
}

#[test]
fn what_is_missing_is_asked_for() {
    assert_eq!(
        Forecast::new(&analyse("cluster_nodes=3&cluster_fullest=1TB").inputs.observed),
        Err(vec![ObservedKey::Disk, ObservedKey::Growth])
    );
}

#[test]
fn the_health_check() {
    let found = |changes: &str| health::findings(&analyse(&format!("{TWELVE}&{changes}")).inputs);
    assert_eq!(
        found("cluster_down=0&cluster_sstables=40&cluster_partition=9MB&cluster_smallest_rack=4"),
        []
    );
    for (changes, id, figure) in [
        ("cluster_fullest=1.5TB", "imbalance", "25%"),
        ("cluster_smallest_rack=2", "uneven-racks", "100%"),
        ("cluster_down=2", "nodes-down", "2 nodes"),
        ("cluster_moving=1", "nodes-moving", "1 node"),
        ("cluster_partition=9MB&cluster_bucket=1month", "large-partitions", "about 27 MB"),
        ("cluster_tombstones=2k", "tombstones", "2,000"),
        ("cluster_sstables=300", "many-sstables", "22 windows"),
        ("cluster_rate=200/s&cluster_row=500B", "unexplained-disk", "648 GB"),
        ("cluster_age=2y", "still-growing", "403 days"),
    ] {
        assert_eq!(found(changes)[0].id, id);
        assert_says(&found(changes)[0].detail, figure);
    }
}

#[test]
fn the_plan_view_agrees_with_the_forecast() {
    let analysis = analyse(TWELVE);
    let plan = analyse(&link::write(
        &analysis.inputs.draft.with(&running::to_plan(&analysis.inputs, &forecast(""))),
    ))
    .plan;
    assert_eq!((plan.nodes.per_dc, plan.nodes.demand.count), (12.0, 18.0));
    assert_within(plan.nodes.data_per_node.0, 1_773.2e9, 0.001);
}

#[test]
fn the_note_opens_with_two_sentences_for_a_manager() {
    let text = note::design_note(&analyse(TWELVE), &mut Default::default(), "");
    assert_eq!(
        text.lines().nth(2).unwrap(),
        "The fullest node runs out of working room on 28 Mar 2027, in 87 days. Clear snapshots, \
         which is free; then, to restore headroom, grow to 18 nodes for \\$5,100 more a month, or \
         on volumes move to 3.5 TB disks for \\$1,341 more a month."
    );
}
