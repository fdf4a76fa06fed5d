//! Changes that would cut nodes or cost. Each is priced by applying it and planning again.

use super::{Market, is_prepaid, shapes};
use crate::base::units::{DAY, Dollars, Seconds, YEAR};
use crate::plan::advice::{is_no_worse, tiering, unpinned};
use crate::plan::limits::HINT_WINDOW;
use crate::plan::scenario::{
    Change, ClusterKey, Draft, FieldId, Pricing, Strategy, TableKey, TableKind,
};
use crate::plan::table::compaction;
use crate::plan::table::compaction::Compaction;
use crate::plan::{Case, TableCase};

const LEAST_SAVING: f64 = 0.005;

/// A change that is worth pricing.
pub struct Idea {
    pub change: Change,
    /// What it costs in return.
    pub catch: &'static str,
    /// It changes the design, rather than the machines, the replicas or a guess.
    pub is_of_design: bool,
}

/// An idea that saves money.
pub struct Lever {
    pub idea: Idea,
    /// In all DCs.
    pub nodes_saved: f64,
    /// Off the whole cluster's monthly bill.
    pub saving: Dollars,
}

/// For the cluster and for every table, the largest saving first. A pinned count stays, unless a
/// lever's label says otherwise, and none makes anything critical.
pub fn levers(draft: &Draft, case: Case) -> Vec<Lever> {
    let market = Market::of(draft);
    let cost = market.quote(case.cluster(), case.plan).total;
    let mut levers = Vec::new();
    for idea in case.tables().flat_map(of_a_table).chain(of_the_cluster(case, &market)) {
        let scenario = case.scenario.after(&idea.change);
        let after = Case { scenario: &scenario, plan: &case.replan(&scenario), ..case };
        let saving =
            cost - Market::of(&draft.with(&idea.change)).quote(after.cluster(), after.plan).total;
        if saving / cost >= LEAST_SAVING && is_no_worse(case, after) {
            let nodes_saved = case.plan.nodes.total - after.plan.nodes.total;
            levers.push(Lever { idea, nodes_saved, saving });
        }
    }
    levers.sort_by(|left, right| right.saving.0.total_cmp(&left.saving.0));
    levers
}

fn of_a_table(case: TableCase) -> Vec<Idea> {
    let ideas = [shorter_ttl, shorter_grace, usual_window, compression, hot_tier];
    let mut ideas: Vec<Idea> = ideas.into_iter().filter_map(|idea| idea(case)).collect();
    ideas.extend(other_strategies(case));
    // What a view or an index takes from its source is that table's lever.
    let is_its_own = |name: &str| FieldId::named(name).and_then(FieldId::table) == Some(case.id);
    ideas.retain(|idea| idea.change.texts().all(|(name, _)| is_its_own(name)));
    for Idea { change, .. } in &mut ideas {
        change.label = case.whole.scenario.about(case.id, &change.label);
    }
    ideas
}

fn design(change: Change, catch: &'static str) -> Idea {
    Idea { change, catch, is_of_design: true }
}

/// Half of it, or a year where there is none. A state table's TTL is no choice of size.
fn shorter_ttl(case: TableCase) -> Option<Idea> {
    if case.table.kind() == TableKind::State {
        return None;
    }
    let ttl = Seconds(match case.table.ttl() {
        None => YEAR,
        Some(ttl) if ttl.0 >= 2.0 * DAY => (ttl.0 / 2.0 / DAY).floor() * DAY,
        Some(ttl) => (ttl.0 / 2.0).ceil(),
    });
    let change = Change::new(format!("Keep {ttl}")).set(case.field(TableKey::Ttl), ttl);
    let change = change.clear(case.field(TableKey::Window));
    Some(design(change, "Older rows are gone. Rows already written keep their TTL."))
}

fn shorter_grace(case: TableCase) -> Option<Idea> {
    let Compaction { grace, expiry, .. } = case.plan.compaction;
    let shorter = if grace.0 > DAY { Seconds(DAY) } else { HINT_WINDOW };
    if expiry.is_none() || shorter >= grace {
        return None;
    }
    let change =
        Change::new(format!("Cut grace to {shorter}")).set(case.field(TableKey::Grace), shorter);
    Some(design(change, "Safe only if no row is deleted, or repair runs that often."))
}

fn usual_window(case: TableCase) -> Option<Idea> {
    case.table.window()?;
    let change = Change::new("Use the planner’s window").clear(case.field(TableKey::Window));
    Some(design(change, "A read may touch more files."))
}

fn compression(case: TableCase) -> Option<Idea> {
    (case.table.compression() < 2.0).then(|| Idea {
        change: Change::new("Compress 2x").assume(case.field(TableKey::Compression), "2x"),
        catch: "A guess until it is measured. Larger chunks compress better, and make each read \
                dearer.",
        is_of_design: false,
    })
}

fn hot_tier(case: TableCase) -> Option<Idea> {
    Some(design(
        tiering(case)?,
        "A second store to write and to query. Old rows are slow to reach.",
    ))
}

fn other_strategies(case: TableCase) -> impl Iterator<Item = Idea> {
    let engine = case.whole.cluster().engine();
    let others = compaction::options(case.table, engine)
        .filter(move |other| *other != case.plan.compaction.strategy);
    others.map(move |strategy| {
        let catch = match strategy {
            Strategy::Twcs => "Only for rows that are appended, all with the one TTL.",
            Strategy::Leveled | Strategy::Lcs => "Compaction rewrites each byte more often.",
            Strategy::Ucs | Strategy::Stcs => {
                "More dead data on disk, and more files for a read to check."
            }
        };
        design(compact_by(case, strategy), catch)
    })
}

/// Pins a table's compaction strategy.
pub fn compact_by(case: TableCase, strategy: Strategy) -> Change {
    let name = compaction::name(strategy, case.whole.cluster().engine());
    Change::new(format!("Use {name}")).choose(case.field(TableKey::Compaction), strategy)
}

fn of_the_cluster(case: Case, market: &Market) -> Vec<Idea> {
    let cluster = case.cluster();
    let mut ideas = Vec::new();
    let mut add = |change, catch| ideas.push(Idea { change, catch, is_of_design: false });
    let rf = if cluster.rf() > 3.0 { 3.0 } else { 2.0 };
    if rf < cluster.rf() {
        let catch = if rf < 3.0 {
            "No node can be down at quorum. Only for data that can be rebuilt."
        } else {
            "Survives one replica down, not two."
        };
        add(Change::new(format!("Use RF {rf}")).set(ClusterKey::Rf, rf), catch);
    }
    if case.plan.nodes.per_dc > case.plan.nodes.demand.count {
        add(
            unpinned(case, Change::new("Buy only what is needed")),
            "No room beyond the plan’s own headroom.",
        );
    }
    if let Some(cheapest) = shapes::best(case, market) {
        add(
            shapes::adopt(case, market, cheapest.shape),
            "Node limits are scaled by vCPUs: benchmark before buying.",
        );
    }
    if market.shape.is_some() && !is_prepaid(cluster) {
        let change =
            Change::new("Prepay three years").choose(ClusterKey::Pricing, Pricing::Prepaid);
        add(change, "Paid up front, and tied to the shape.");
    }
    let disk = case.plan.nodes.densest_disk();
    if disk > case.plan.nodes.disk {
        let change = Change::new(format!("Use {disk} disks")).set(ClusterKey::Disk, disk);
        ideas.push(design(
            change,
            "Slower repair and replacement, and a volume for the extra disk.",
        ));
    }
    ideas
}
