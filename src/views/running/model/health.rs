//! The health check. Each check needs only its own figures, and says nothing where they are
//! unknown.

use super::forecast::{
    Forecast, {self},
};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{exceeds, round_up};
use crate::plan::advice::{Finding, Severity, ranked};
use crate::plan::limits::{PARTITION_CEILING, TOMBSTONES_PER_READ};
use crate::plan::nodes::rack_skew;
use crate::plan::scenario::{Inputs, Observed, ObservedKey, TableId};
use crate::plan::table::compaction::Windows;

/// Rules of thumb.
const TOLERABLE_IMBALANCE: f64 = 1.15;
const UNEXPLAINED: f64 = 1.3;
/// Repaired and unrepaired data keep a file each for a window, and the newest window has several.
const FILES_PER_WINDOW: f64 = 2.0;
const FILES_IN_THE_NEWEST: f64 = 16.0;

/// What the observed figures show to be wrong, the most severe first.
pub fn findings(inputs: &Inputs) -> Vec<Finding> {
    let checks = [
        nodes_down,
        large_partitions,
        tombstones,
        unexplained_disk,
        still_growing,
        imbalance,
        uneven_racks,
        many_sstables,
        nodes_moving,
    ];
    ranked(checks.into_iter().filter_map(|check| check(inputs)).collect())
}

fn expiry(observed: &Observed) -> Option<Windows> {
    Some(forecast::expiry(observed, observed.ttl()?, observed.grace()))
}

fn nodes_down(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let down = observed.down().filter(|down| *down > 0.0)?;
    let detail = format!(
        "Down: {}. Hints cover 3 hours; after that a node needs a repair, and after grace it must \
         be replaced. One more down in another rack loses quorum for some keys.",
        counted(down, "node")
    );
    Some(Severity::Critical.finding("nodes-down", "Nodes are down", detail))
}

fn nodes_moving(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let moving = observed.moving().filter(|moving| *moving > 0.0)?;
    let detail = format!(
        "Joining, leaving or moving: {}. Loads will shift until that ends and cleanup has run, so \
         measure again then.",
        counted(moving, "node")
    );
    Some(Severity::Note.finding("nodes-moving", "The ring is changing", detail))
}

fn imbalance(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let (mean, fullest) = (observed.load()?, observed.fullest()?);
    exceeds(fullest / mean, TOLERABLE_IMBALANCE).then(|| {
        let detail = format!(
            "The fullest node holds {}, {} above the mean, where 15% is tolerable. It fills \
             first. Look for random tokens, uneven racks, a huge partition, or a cleanup that \
             never ran.",
            fullest,
            share(fullest / mean - 1.0)
        );
        Severity::Warning.finding("imbalance", "The load is uneven", detail)
    })
}

fn uneven_racks(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let (nodes, racks) = (observed.nodes()?, observed.racks());
    let smallest = observed.smallest_rack()?;
    (smallest * racks < nodes).then(|| {
        let detail = format!(
            "The smallest of {} has {} of the {}. Each rack takes its full share, so those carry \
             up to {} more than the mean.",
            counted(racks, "rack"),
            count(smallest),
            counted(nodes, "node"),
            share(rack_skew(nodes, racks, smallest))
        );
        Severity::Warning.finding("uneven-racks", "The racks are uneven", detail)
    })
}

fn large_partitions(Inputs { observed, scenario, .. }: &Inputs) -> Option<Finding> {
    let (fragment, target) =
        (observed.partition()?, scenario.table(TableId::FIRST).partition_size());
    let bucket = observed
        .value(ObservedKey::Bucket)
        .and_then(|value| ObservedKey::Bucket.field().amount(value));
    let windows = bucket.zip(expiry(observed)).map(|(bucket, expiry)| {
        round_up(bucket.value.min(expiry.time_on_disk.0) / expiry.window.0)
    });
    let whole = fragment * windows.unwrap_or(1.0);
    exceeds(whole.0, target.0).then(|| {
        let across = match windows {
            Some(windows) => format!(
                "A bucket spans {}, so the whole partition is about {whole}",
                counted(windows, "window")
            ),
            None => "The whole partition is larger if it spans files (enter the bucket width to \
                     size it)"
                .to_owned(),
        };
        let detail = format!(
            "nodetool sees {fragment} in one SSTable. {across}, against a target of {target} and \
             a ceiling of {PARTITION_CEILING}."
        );
        Severity::critical_if(whole > PARTITION_CEILING).finding(
            "large-partitions",
            "Partitions are over target",
            detail,
        )
    })
}

fn tombstones(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let (warns_at, fails_at) = TOMBSTONES_PER_READ;
    let tombstones = observed.tombstones().filter(|tombstones| *tombstones >= warns_at)?;
    let detail = format!(
        "A read passed over {}. Cassandra warns at {} and fails the read at {}. Look for deletes, \
         nulls, replaced collections, or queries that reach past the TTL.",
        counted(tombstones, "tombstone"),
        count(warns_at),
        count(fails_at)
    );
    Some(Severity::critical_if(tombstones >= fails_at).finding(
        "tombstones",
        "Reads wade through tombstones",
        detail,
    ))
}

fn many_sstables(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let (files, expiry) = (observed.sstables()?, expiry(observed)?);
    let windows = observed
        .age()
        .map_or(expiry.on_disk(), |age| round_up(age / expiry.window).min(expiry.on_disk()));
    (files > windows * FILES_PER_WINDOW + FILES_IN_THE_NEWEST).then(|| {
        let detail = format!(
            "There are {} for {}, which should have one or two each. Compaction is behind, or old \
             files cannot be dropped: run sstableexpiredblockers.",
            counted(files, "SSTable"),
            counted(windows, "window")
        );
        Severity::Warning.finding(
            "many-sstables",
            "There are more SSTables than windows explain",
            detail,
        )
    })
}

fn unexplained_disk(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let held = observed.table().or(observed.load())?;
    let life = expiry(observed).map(|expiry| expiry.time_on_disk);
    let age = observed.age().filter(|age| life.is_none_or(|life| *age <= life));
    let time = age.or(life)?;
    let from_workload = || {
        let copies = (observed.rf() / observed.nodes()?).min(1.0);
        Some(observed.rate()? * observed.row()? / observed.compression().unwrap_or(1.0) * copies)
    };
    // Once a table has levelled off, its growth no longer tells what is written.
    let from_growth = observed.growth().filter(|growth| growth.0 > 0.0 && age.is_some());
    let explained = from_workload().or(from_growth)? * time;
    if held <= explained * UNEXPLAINED {
        return None;
    }
    let detail = format!(
        "A node holds {held}, and {time} of this workload explain {explained}. Likely causes: \
         other tables, rows with no TTL, late writes or repairs that keep old files from being \
         dropped, or a cleanup that never ran."
    );
    let title = "The disk holds more than the workload explains";
    Some(Severity::Warning.finding("unexplained-disk", title, detail))
}

fn still_growing(Inputs { observed, .. }: &Inputs) -> Option<Finding> {
    let expiry = Forecast::new(observed).ok().filter(|forecast| forecast.trend.0 > 0.0)?.expiry?;
    let detail = format!(
        "It should have stopped at {} old, so the forecast lets it go on. Either traffic is \
         rising, or expired files are not being dropped: run sstableexpiredblockers.",
        expiry.time_on_disk
    );
    Some(Severity::Warning.finding("still-growing", "The table has not levelled off", detail))
}
