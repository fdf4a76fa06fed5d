//! The health check. Each check needs only its own figures, and says nothing where they are
//! unknown.

use super::ring::{Owner, Ring, waits_for_repair};
use super::tables;
use crate::base::units::print::{count, counted, share};
use crate::base::units::{exceeds, round_up};
use crate::plan::advice::{Finding, Severity, ranked};
use crate::plan::limits::{PARTITION_CEILING, TOMBSTONES_PER_READ};
use crate::plan::nodes::rack_skew;
use crate::plan::scenario::{Engine, Inputs, Observed, ObservedKey, Strategy, Table};
use crate::plan::table::compaction::Windows;

/// Rules of thumb.
const TOLERABLE_IMBALANCE: f64 = 1.15;
const MUCH_OF_A_DISK: f64 = 0.1;
const UNEXPLAINED: f64 = 1.3;
/// Repaired and unrepaired data keep a file each for a window, and the newest window has several.
const FILES_PER_WINDOW: f64 = 2.0;
const FILES_IN_THE_NEWEST: f64 = 16.0;

/// What the observed figures show to be wrong, the most severe first.
pub fn findings(inputs: &Inputs) -> Vec<Finding> {
    let of_the_ring =
        [nodes_down, fuller_elsewhere, imbalance, uneven_racks, unlike_dcs, nodes_moving];
    let mut found: Vec<Finding> =
        of_the_ring.into_iter().filter_map(|check| check(&inputs.observed)).collect();
    let (tables, ring) = (tables::read(inputs), Ring::new(inputs).ok());
    for (place, table) in tables.iter().enumerate() {
        let checks = [large_partitions, tombstones, unexplained_disk, many_sstables];
        let growing = ring.as_ref().and_then(|ring| still_growing(ring, Owner::Table(place)));
        let own = checks.into_iter().filter_map(|check| check(&table.figures)).chain(growing);
        let name = (tables.len() > 1).then(|| table.name.clone());
        found.extend(own.map(|finding| Finding { table: name.clone(), ..finding }));
    }
    found.extend(ring.as_ref().and_then(other_files));
    ranked(found)
}

/// The checks that lack their figures.
pub fn unchecked(observed: &Observed) -> Vec<&'static str> {
    let checks = [
        (observed.fullest().is_some(), "balance"),
        (observed.dcs() == 1.0 || observed.elsewhere().is_some(), "other DCs"),
        (observed.smallest_rack().is_some(), "racks"),
        (observed.down().is_some(), "nodes down"),
        (observed.partition().is_some(), "partitions"),
        (observed.tombstones().is_some(), "tombstones"),
        (observed.sstables().and(expiry(observed)).and(shards(observed)).is_some(), "SSTables"),
        (observed.used().is_some(), "files beside the load"),
    ];
    checks.into_iter().filter(|(is_known, _)| !is_known).map(|(_, name)| name).collect()
}

/// Each of ScyllaDB's shards has files of its own.
fn shards(observed: &Observed) -> Option<f64> {
    if observed.engine() == Engine::ScyllaDb { observed.shards() } else { Some(1.0) }
}

/// Under TWCS, which a table with a TTL is taken to have.
fn expiry(observed: &Observed) -> Option<Windows> {
    let ttl =
        observed.ttl().filter(|_| observed.strategy().is_none_or(|it| it == Strategy::Twcs))?;
    Some(Windows::new(ttl, observed.grace(), observed.window()))
}

fn nodes_down(observed: &Observed) -> Option<Finding> {
    let down = observed.down().filter(|down| *down > 0.0)?;
    let detail = format!(
        "Down: {}. Hints cover 3 hours; after that a node needs a repair, and after grace it must \
         be replaced. One more down in another rack loses quorum for some keys.",
        counted(down, "node")
    );
    Some(Severity::Critical.finding("nodes-down", "Nodes are down", detail))
}

fn nodes_moving(observed: &Observed) -> Option<Finding> {
    let moving = observed.moving().filter(|moving| *moving > 0.0)?;
    let detail = format!(
        "Joining, leaving or moving: {}. Loads will shift until that ends and cleanup has run, so \
         measure again then.",
        counted(moving, "node")
    );
    Some(Severity::Note.finding("nodes-moving", "The ring is changing", detail))
}

fn imbalance(observed: &Observed) -> Option<Finding> {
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

fn fuller_elsewhere(observed: &Observed) -> Option<Finding> {
    let (here, there) = (observed.fullest().or(observed.load())?, observed.elsewhere()?);
    exceeds(there / here, TOLERABLE_IMBALANCE).then(|| {
        let detail = format!(
            "A node there holds {there}, and the fullest here {here}. The forecast is for this DC \
             alone. Pick the other under the paste, and check the size of its disks."
        );
        Severity::Warning.finding("fuller-dc", "Another DC has fuller nodes", detail)
    })
}

fn unlike_dcs(observed: &Observed) -> Option<Finding> {
    let (nodes, all) = (observed.nodes()?, observed.all_nodes()?);
    (all != nodes * observed.dcs()).then(|| {
        let detail = format!(
            "There are {} in all. The prices here, and a plan made from these figures, take every \
             DC to have {}, as this one does.",
            counted(all, "node"),
            count(nodes)
        );
        Severity::Note.finding("unlike-dcs", "The DCs differ in size", detail)
    })
}

fn uneven_racks(observed: &Observed) -> Option<Finding> {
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

fn large_partitions(observed: &Observed) -> Option<Finding> {
    let (fragment, target) = (observed.partition()?, Table::EMPTY.partition_size());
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

fn tombstones(observed: &Observed) -> Option<Finding> {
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

fn many_sstables(observed: &Observed) -> Option<Finding> {
    let (files, expiry) = (observed.sstables()?, expiry(observed)?);
    let windows = observed
        .age()
        .map_or(expiry.on_disk(), |age| round_up(age / expiry.window).min(expiry.on_disk()));
    (files / shards(observed)? > windows * FILES_PER_WINDOW + FILES_IN_THE_NEWEST).then(|| {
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

fn unexplained_disk(observed: &Observed) -> Option<Finding> {
    let held = observed.table().or(observed.load())?;
    let is_windowed = observed.strategy().is_none_or(|strategy| strategy == Strategy::Twcs);
    if !is_windowed || waits_for_repair(observed) {
        return None;
    }
    let life = expiry(observed).map(|expiry| expiry.time_on_disk);
    let age = observed.age().filter(|age| life.is_none_or(|life| *age <= life));
    let time = age.or(life)?;
    let from_workload = || {
        let copies = (observed.rf() / observed.nodes()?).min(1.0);
        Some(observed.rate()? * observed.row()? / observed.compression().unwrap_or(1.0) * copies)
    };
    // Once a table has levelled off, its growth no longer tells what is written.
    let from_growth = observed
        .table_growth()
        .or(observed.growth())
        .filter(|growth| growth.0 > 0.0 && age.is_some());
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

fn still_growing(ring: &Ring, owner: Owner) -> Option<Finding> {
    let mut own = ring.parts.iter().filter(|part| part.owner == owner);
    let life = own.next()?.life()?;
    own.find(|part| part.is_excess)?;
    let detail = format!(
        "It should have stopped at {life} old, so the forecast lets it go on. Either traffic is \
         rising, or expired files are not being dropped: run sstableexpiredblockers."
    );
    Some(Severity::Warning.finding("still-growing", "A table has not levelled off", detail))
}

fn other_files(ring: &Ring) -> Option<Finding> {
    let other = ring.parts.iter().find(|part| part.owner == Owner::OtherFiles)?.size
        * ring.on_the_fullest();
    let used = ring.observed.used().filter(|_| other.0 > 0.0)?;
    let detail = format!(
        "The disk is {} used, where the load and the known snapshots explain {}. The other \
         {other} is counted too. Look for snapshots (nodetool listsnapshots), backups, hints and \
         the folders of dropped tables.",
        share(used / ring.disk),
        share((used - other) / ring.disk)
    );
    let severity = Severity::warning_if(other > ring.disk * MUCH_OF_A_DISK);
    Some(severity.finding("other-files", "The disk holds more than the load", detail))
}
