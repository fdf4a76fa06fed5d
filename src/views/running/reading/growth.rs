//! What two readings tell of growth. Only nodes that are in both count, and only while the ring has
//! stayed the same.

use std::collections::HashMap;

use crate::base::units::Bytes;
use crate::base::units::print::counted;
use crate::formats::nodetool::{Dc, Node, Output, Stat, State};

/// nodetool prints ownership to a tenth of a percent.
const SAME_SHARE: f64 = 0.15;
/// The mean's standard error may be this share of it. Beyond that, compaction hides the growth.
const MOST_DOUBT: f64 = 0.2;
/// A node that grows this many times as fast as the ring, for its size, is followed by itself.
const HOT: f64 = 1.5;
/// `df` rounds to two digits, so a smaller share of the disk is not told apart from the load.
const LEAST_SEEN_BY_DF: f64 = 0.05;

/// What was added between two readings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Growth {
    /// On the mean node.
    pub of_a_node: Option<Bytes>,
    /// By name, for the tables that are in both. One that shrank counts as none.
    pub of_tables: HashMap<String, Bytes>,
    /// On the node that the pastes are from, in snapshots and other files.
    pub beside_the_load: Option<Bytes>,
    /// The most that a node of unknown load is likely to hold by now.
    pub unseen_load: Option<Bytes>,
    /// What was left out of the comparison.
    pub remarks: Vec<String>,
}

/// Why growth cannot be told.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Obstacle {
    #[error("The two pastes share no node or table with a known size.")]
    NothingShared,
    #[error("The earlier paste has none of this DC’s nodes.")]
    OtherDc,
    #[error(
        "{0} of the earlier paste left the ring, or this paste is cut short. A node that leaves \
         hands its data to the others, which would look like growth."
    )]
    Left(String),
    #[error(
        "{0} joined between the two pastes. The old nodes keep what they gave away until cleanup \
         has run, so take two readings after that."
    )]
    Joined(String),
    #[error("A node is leaving or moving, and the data that it hands over would look like growth.")]
    Leaving,
    #[error(
        "The earlier paste holds more than this one. Are they the wrong way round? If the disks \
         did shrink, type 0 as the growth."
    )]
    Shrank,
    #[error("The two pastes have the very same sizes. Is one reading pasted twice?")]
    Same,
    #[error(
        "The nodes disagree too much: some grew by {0}, and others far less or not at all. \
         Compaction or cleanup hides the growth, so take readings further apart."
    )]
    Uneven(Bytes),
    #[error("The two pastes are from different nodes, so their tables cannot be compared.")]
    OtherNode,
}

/// Between an earlier paste and a DC of the later one.
pub fn between(earlier: &Output, later: &Output, dc: Option<&Dc>) -> Result<Growth, Obstacle> {
    let mut growth = match dc.filter(|_| !earlier.dcs.is_empty()) {
        Some(dc) => of_nodes(&same_dc(earlier, dc).ok_or(Obstacle::OtherDc)?.nodes, &dc.nodes)?,
        None => Growth::default(),
    };
    if earlier.info.id.as_ref().zip(later.info.id.as_ref()).is_some_and(|(was, is)| was != is) {
        return if growth.of_a_node.is_some() { Ok(growth) } else { Err(Obstacle::OtherNode) };
    }
    growth.beside_the_load = beside_the_load(earlier, later, dc, &growth);
    let sizes = |output: &'_ Output| -> HashMap<String, f64> {
        output.tables.iter().filter_map(|it| Some((it.name.clone(), it.get(Stat::Live)?))).collect()
    };
    let (before, mut added) = (sizes(earlier), sizes(later));
    // A table that the whole of an earlier listing lacks is new.
    let unlisted = earlier.has_every_table().then_some(&0.0);
    added.retain(|name, size| before.get(name).or(unlisted).map(|was| *size -= was).is_some());

    if growth.of_a_node.is_none() {
        let by_info = earlier.info.load.zip(later.info.load).map(|(was, is)| (is - was).0);
        let by_tables = (!added.is_empty()).then(|| added.values().sum::<f64>());
        let sum = rising(by_info.or(by_tables).ok_or(Obstacle::NothingShared)?)?;
        let is_whole = by_info.is_some() || (earlier.has_every_table() && later.has_every_table());
        growth.of_a_node = is_whole.then_some(sum);
    }
    growth.of_tables = added.into_iter().map(|(name, size)| (name, Bytes(size.max(0.0)))).collect();
    Ok(growth)
}

/// What the snapshots grew by, or `df` beyond the load if that is more.
fn beside_the_load(
    earlier: &Output,
    later: &Output,
    dc: Option<&Dc>,
    growth: &Growth,
) -> Option<Bytes> {
    let snapshots = |output: &Output| {
        output.tables.iter().filter_map(|it| it.get(Stat::Snapshots)).reduce(|sum, it| sum + it)
    };
    let of_snapshots = snapshots(earlier).zip(snapshots(later)).map(|(was, is)| is - was);
    let by_df = earlier.disk.as_ref().zip(later.disk.as_ref()).and_then(|(was, is)| {
        let loads = dc?.members().filter_map(|node| Some(node.load?.0));
        let of_the_fullest = growth.of_a_node?.0 * lead(&loads.collect::<Vec<_>>());
        Some((is.used - was.used).0 - of_the_fullest)
            .filter(|more| *more > is.size.0 * LEAST_SEEN_BY_DF)
    });
    of_snapshots.into_iter().chain(by_df).reduce(f64::max).filter(|added| *added > 0.0).map(Bytes)
}

/// The largest over the mean.
fn lead(loads: &[f64]) -> f64 {
    loads.iter().copied().fold(0.0, f64::max) * loads.len() as f64 / loads.iter().sum::<f64>()
}

/// Between two listings of one DC.
pub fn of_nodes(earlier: &[Node], later: &[Node]) -> Result<Growth, Obstacle> {
    let places = matches(earlier, later);
    let pairs: Vec<(&Node, &Node)> =
        later.iter().zip(&places).filter_map(|(now, was)| Some((&earlier[(*was)?], now))).collect();
    let is_a_member = |node: &&Node| node.state != State::Joining;
    let nodes = |count: usize| counted(count as f64, "node");

    let stayed = pairs.iter().filter(|(was, _)| is_a_member(was)).count();
    let left = earlier.iter().filter(is_a_member).count().saturating_sub(stayed);
    let finished = pairs.iter().filter(|(was, is)| !is_a_member(was) && is_a_member(is)).count();
    let unlisted = later.iter().zip(&places).filter(|(_, was)| was.is_none());
    let new: Vec<&Node> = unlisted.map(|(node, _)| node).filter(is_a_member).collect();
    if left > 0 {
        return Err(Obstacle::Left(nodes(left)));
    }
    if finished > 0 || (!new.is_empty() && !was_cut_short(&pairs, &new, &places)) {
        return Err(Obstacle::Joined(nodes(finished + new.len())));
    }
    if earlier.iter().chain(later).any(|node| node.state == State::Leaving) {
        return Err(Obstacle::Leaving);
    }

    // A node that is down shows the load that it last had.
    let live = pairs.iter().filter(|(was, is)| was.is_up && is.is_up && is_a_member(is));
    let (added, loads): (Vec<f64>, Vec<f64>) =
        live.filter_map(|(was, is)| Some(((is.load? - was.load?).0, is.load?.0))).unzip();
    let mean = match mean(&added) {
        Err(Obstacle::Shrank | Obstacle::Uneven(_)) if !new.is_empty() => {
            Err(Obstacle::Joined(nodes(new.len())))
        }
        mean => mean,
    }?;
    let joining = later.len() - later.iter().filter(is_a_member).count();
    let left_out = [
        (new.len(), "missing from the earlier paste, which seems cut short"),
        (joining, "still joining"),
        (stayed.saturating_sub(added.len()), "down or of unknown load"),
    ];
    let left_out = left_out.into_iter().filter(|(count, _)| *count > 0);
    let mut remarks: Vec<String> =
        left_out.map(|(count, why)| format!("Left out: {} {why}.", nodes(count))).collect();

    // The forecast lets the fullest node grow in proportion, which is too slow for a hot one.
    let pace = added.iter().sum::<f64>() / loads.iter().sum::<f64>();
    let hot = added.iter().zip(&loads).filter(|(added, load)| **added > **load * pace * HOT);
    let of_the_hottest = hot.map(|(added, _)| *added).fold(0.0, f64::max);
    let of_a_node = Bytes(mean.0.max(of_the_hottest / lead(&loads)));
    if of_a_node > mean {
        remarks.push(format!(
            "That follows one node, which grew by {} where the mean grew by {mean}.",
            Bytes(of_the_hottest)
        ));
    }
    let unseen =
        pairs.iter().filter(|(_, is)| is.load.is_none()).filter_map(|(was, _)| Some(was.load?.0));
    let unseen_load = unseen.reduce(f64::max).map(|was| Bytes(was / (1.0 - pace).max(0.5)));
    Ok(Growth { of_a_node: Some(of_a_node), unseen_load, remarks, ..Growth::default() })
}

fn mean(added: &[f64]) -> Result<Bytes, Obstacle> {
    if added.is_empty() {
        return Err(Obstacle::NothingShared);
    }
    let count = added.len() as f64;
    let (mean, most) =
        (added.iter().sum::<f64>() / count, added.iter().copied().fold(0.0, f64::max));
    let squares: f64 = added.iter().map(|each| (each - mean).powi(2)).sum();
    let disagree = most > 0.0 && added.iter().any(|each| *each < 0.0);
    if disagree && (squares / (count - 1.0) / count).sqrt() > mean.abs() * MOST_DOUBT {
        return Err(Obstacle::Uneven(Bytes(most)));
    }
    rising(mean)
}

fn rising(added: f64) -> Result<Bytes, Obstacle> {
    match added {
        0.0 => Err(Obstacle::Same),
        ..0.0 => Err(Obstacle::Shrank),
        _ => Ok(Bytes(added)),
    }
}

/// Nodes that join take ownership from the others, and hold less than they do until cleanup. With
/// no ownership to go by, a cut also leaves a run of rows.
fn was_cut_short(pairs: &[(&Node, &Node)], new: &[&Node], places: &[Option<usize>]) -> bool {
    let mean_load = |nodes: &[&Node]| {
        let loads = nodes.iter().filter_map(|node| Some(node.load?.0));
        loads.clone().sum::<f64>() / loads.count() as f64
    };
    let old: Vec<&Node> = pairs.iter().map(|(_, now)| *now).collect();
    let share_if_new = old.len() as f64 / (old.len() + new.len()) as f64;
    if mean_load(new) < mean_load(&old) * (1.0 + 2.0 * share_if_new) / 3.0 {
        return false;
    }
    let changes: Option<Vec<f64>> =
        pairs.iter().map(|(was, is)| Some(was.owns? - is.owns?)).collect();
    match changes {
        Some(changes) => changes.iter().all(|change| change.abs() <= SAME_SHARE),
        None => places.chunk_by(|left, right| left.is_some() == right.is_some()).count() <= 2,
    }
}

/// For each later node, its place in the earlier listing: by host ID, or else by address.
fn matches(earlier: &[Node], later: &[Node]) -> Vec<Option<usize>> {
    let has_ids = earlier.iter().chain(later).all(|node| node.host_id.is_some());
    let name =
        |node: &'_ Node| node.host_id.clone().filter(|_| has_ids).unwrap_or(node.address.clone());
    let places: HashMap<String, usize> = earlier.iter().map(name).zip(0..).collect();
    // Where both were masked, only the order is left.
    if places.len() < earlier.len() {
        return (0..later.len())
            .map(|place| (earlier.len() == later.len()).then_some(place))
            .collect();
    }
    later.iter().map(|node| places.get(&name(node)).copied()).collect()
}

/// The one that shares nodes with it, whatever its name.
fn same_dc<'o>(earlier: &'o Output, dc: &Dc) -> Option<&'o Dc> {
    let shared = |other: &Dc| matches(&other.nodes, &dc.nodes).into_iter().flatten().count();
    let candidates = earlier.dcs.iter().map(|other| (shared(other), other.name == dc.name, other));
    let best = candidates.filter(|it| it.0 > 0).max_by_key(|it| (it.1, it.0));
    best.map(|it| it.2)
}
