//! Changes that would cut nodes or cost. Each is priced by applying it and planning again.

use super::{Market, is_prepaid, shapes};
use crate::base::units::{Bytes, DAY, Dollars, Seconds, YEAR};
use crate::plan::Plan;
use crate::plan::advice::tiering;
use crate::plan::limits::{DENSEST_NODE, HINT_WINDOW};
use crate::plan::scenario::{ASSUMED, Change, ClusterKey, Draft, FieldId, Scenario, TableKey};

const LEAST_SAVING: f64 = 0.005;

pub struct Lever {
    pub change: Change,
    /// What it costs in return.
    pub catch: &'static str,
    /// In all DCs.
    pub nodes_saved: f64,
    pub saving: Dollars,
}

/// The largest saving first.
pub fn levers(draft: &Draft, scenario: &Scenario) -> Vec<Lever> {
    let market = Market::of(draft);
    // A pinned count would hide every saving, or pass for one.
    let (plan, cost) = market.quote(&scenario.without(ClusterKey::Nodes));
    let price = |(change, catch): (Change, &'static str)| {
        let change = change.clear(ClusterKey::Nodes);
        let changed = draft.with(&change);
        let (new_plan, new_cost) = Market::of(&changed).quote(&Scenario::read(&changed).ok()?);
        let saving = cost.total - new_cost.total;
        (saving / cost.total >= LEAST_SAVING).then_some(Lever {
            change,
            catch,
            nodes_saved: plan.nodes.total - new_plan.nodes.total,
            saving,
        })
    };
    let mut levers: Vec<Lever> = candidates(draft, scenario, &plan, &market)
        .into_iter()
        .flatten()
        .filter_map(price)
        .collect();
    levers.sort_by(|left, right| right.saving.0.total_cmp(&left.saving.0));
    levers
}

fn candidates(
    draft: &Draft,
    scenario: &Scenario,
    plan: &Plan,
    market: &Market,
) -> [Option<(Change, &'static str)>; 9] {
    let number = |key: FieldId| scenario.number(key).unwrap_or_default();
    let expiry = plan.compaction.expiry;
    let ttl = Seconds(expiry.map_or(YEAR, |expiry| {
        if expiry.ttl.0 >= 2.0 * DAY {
            (expiry.ttl.0 / 2.0 / DAY).floor() * DAY
        } else {
            (expiry.ttl.0 / 2.0).ceil()
        }
    }));
    let grace = if plan.compaction.grace.0 > DAY { Seconds(DAY) } else { HINT_WINDOW };
    let disk =
        Bytes((DENSEST_NODE.0 / (1.0 - number(ClusterKey::Headroom.into())) / 1e11).floor() * 1e11);
    let rf = if number(ClusterKey::Rf.into()) > 3.0 { 3.0 } else { 2.0 };
    let cheapest = shapes::ranked(scenario, market).into_iter().find(|fit| fit.rejection.is_none());
    let as_assumed = [draft.text(ASSUMED), TableKey::Compression.field().name].join(",");
    [
        Some((
            Change::new(format!("Keep {ttl}")).set(TableKey::Ttl, ttl.0).clear(TableKey::Window),
            "Older rows are gone. Rows already written keep their TTL.",
        )),
        (expiry.is_some() && grace < plan.compaction.grace).then(|| {
            (
                Change::new(format!("Cut grace to {grace}")).set(TableKey::Grace, grace.0),
                "Safe only if no row is deleted, or repair runs that often.",
            )
        }),
        scenario.is_typed(TableKey::Window).then(|| {
            (
                Change::new("Use the planner’s window").clear(TableKey::Window),
                "A read may touch more files.",
            )
        }),
        (number(TableKey::Compression.into()) < 2.0).then(|| {
            let change = Change::new("Compress 2x")
                .set(TableKey::Compression, 2.0)
                .edit(ASSUMED, as_assumed.trim_start_matches(','));
            (
                change,
                "A guess until it is measured. Larger chunks compress better, and make each read \
                 dearer.",
            )
        }),
        (disk.0 > number(ClusterKey::Disk.into())).then(|| {
            (
                Change::new(format!("Use {disk} disks")).set(ClusterKey::Disk, disk.0),
                "Slower repair and replacement, and a volume for the extra disk.",
            )
        }),
        (rf < number(ClusterKey::Rf.into())).then(|| {
            let catch = if rf < 3.0 {
                "No node can be down at quorum. Only for data that can be rebuilt."
            } else {
                "Survives one replica down, not two."
            };
            (Change::new(format!("Use RF {rf}")).set(ClusterKey::Rf, rf), catch)
        }),
        tiering(scenario).map(|change| {
            (change, "A second store to write and to query. Old rows are slow to reach.")
        }),
        cheapest.map(|fit| {
            (
                shapes::adopt(scenario, fit.shape),
                "Node limits are scaled by vCPUs: benchmark before buying.",
            )
        }),
        (market.shape.is_some() && !is_prepaid(&scenario.cluster)).then(|| {
            (
                Change::new("Prepay three years").text(ClusterKey::Pricing, "prepaid"),
                "Paid up front, and tied to the shape.",
            )
        }),
    ]
}
