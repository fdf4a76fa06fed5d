//! What a plan costs a month.

pub mod catalogue;
pub mod levers;
pub mod managed;
pub mod shapes;

use catalogue::{Price, Prices, Shape};

use super::scenario::{Cluster, ClusterKey, Pricing, TableKey};
use crate::base::units::{Bytes, Dollars, GIB, HOUR, Seconds};
use crate::base::working::{Recorder, StepId, Term, Topic};
use crate::plan::scenario::{Draft, Scenario};
use crate::plan::{Given, Plan, plan};

pub const HOURS_A_MONTH: f64 = 730.0;
/// What the rule-of-thumb node comes with.
const USUAL_DISK: Bytes = Bytes(2e12);
/// A gp3 volume comes with this many, and a replica read is taken to need one.
const FREE_IOPS: f64 = 3_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub nodes: Dollars,
    pub volumes: Dollars,
    pub transfer: Dollars,
    pub backup: Dollars,
    /// Rows that are kept in object storage after their TTL.
    pub history: Dollars,
    pub people: Dollars,
    pub total: Dollars,
}

/// What a scenario is priced with.
#[derive(Clone, Debug)]
pub struct Market {
    pub prices: Prices,
    pub shape: Option<&'static Shape>,
}

impl Market {
    pub fn of(draft: &Draft) -> Self {
        Self { prices: Prices::of(draft), shape: Shape::named(draft.get(ClusterKey::Shape)) }
    }

    pub fn quote(&self, scenario: &Scenario) -> (Plan, Cost) {
        let plan = plan(scenario);
        let cost = self.cost(Given::new(scenario, Recorder::OFF), &plan);
        (plan, cost)
    }

    pub fn cost(&self, given: Given, plan: &Plan) -> Cost {
        let sheet = given.sheet;
        sheet.turn_to(Topic::Cost);
        let price = |name, price| sheet.fact(name, self.prices.get(price));
        let gib = |bytes| bytes / sheet.constant(Bytes(GIB));
        let nodes = sheet.fact("nodes in all", plan.nodes.total);
        let for_nodes = (nodes
            * sheet.fact("price of a node", self.node_price(&given.scenario.cluster)))
        .named(StepId::NodesCost);

        let local = match self.shape {
            Some(shape) => sheet.fact("local disk", Bytes(shape.disk_gb.unwrap_or(0.0) * 1e9)),
            None if self.prices.has_own_node_price => given.input(ClusterKey::Disk),
            None => sheet.fact("disk within the price", USUAL_DISK),
        };
        let volume = given.input::<Bytes>(ClusterKey::Disk) - local;
        let for_volumes = (volume.value.0 > 0.0).then(|| {
            let iops = sheet.fact(
                "IOPS beyond those included",
                (plan.nodes.demand.replica_reads.0 / plan.nodes.per_dc - FREE_IOPS).max(0.0),
            );
            (nodes
                * (gib(volume) * price("price of a GiB", Price::Volume)
                    + iops * price("price of an IOPS", Price::Iops)))
            .named(StepId::VolumesCost)
        });

        let for_transfer = self.transfer(given, plan);
        let one_copy = sheet.fact("one copy of the data", plan.nodes.demand.stored);
        let in_object_storage =
            |bytes| gib(bytes) * price("price of a GiB in object storage", Price::Object);
        let for_backup = (in_object_storage(one_copy) * given.input::<f64>(ClusterKey::Backups))
            .named(StepId::BackupCost);
        let for_history =
            archived(given, plan).map(|bytes| in_object_storage(bytes).named(StepId::HistoryCost));
        let for_people = (given.input::<f64>(ClusterKey::Engineers)
            * price("an engineer’s year", Price::Engineer)
            / given.number(12.0))
        .named(StepId::PeopleCost);

        let others =
            [for_volumes, Some(for_transfer), Some(for_backup), for_history, Some(for_people)];
        let total = others
            .into_iter()
            .flatten()
            .fold(for_nodes, |sum, line| sum + line)
            .named(StepId::MonthlyCost)
            .value;
        let [volumes, transfer, backup, history, people] =
            others.map(|line| line.map_or(Dollars(0.0), |line| line.value));
        Cost { nodes: for_nodes.value, volumes, transfer, backup, history, people, total }
    }

    /// A month of one node. A shape with no prepaid price is charged by the hour.
    pub fn node_price(&self, cluster: &Cluster) -> Dollars {
        match self.shape.filter(|_| !self.prices.has_own_node_price) {
            Some(Shape { prepaid_yearly: Some(yearly), .. }) if is_prepaid(cluster) => {
                Dollars(yearly / 12.0)
            }
            Some(shape) => Dollars(shape.hourly * HOURS_A_MONTH),
            None => self.prices.get(Price::Node),
        }
    }

    /// A write crosses once to each other DC, and within each DC to the replicas in other racks
    /// than its sender's.
    fn transfer<'s>(&self, given: Given<'s>, plan: &Plan) -> Term<'s, Dollars> {
        let sheet = given.sheet;
        let month = sheet.fact("a month", Seconds(HOURS_A_MONTH * HOUR));
        let written = (sheet.fact("ingest", plan.rates.average) * on_the_wire(given) * month)
            .named(StepId::SentMonthly);
        let typed_racks = given
            .scenario
            .number(ClusterKey::Racks)
            .filter(|_| given.scenario.is_typed(ClusterKey::Racks));
        let in_other_racks =
            |rf: u32| f64::from(rf) * (1.0 - 1.0 / typed_racks.unwrap_or(rf.into()));
        let across_zones = sheet.fact(
            "copies across zones",
            given.scenario.cluster.rfs().map(in_other_racks).sum::<f64>(),
        );
        let across_regions = given.input::<f64>(ClusterKey::Dcs) - given.number(1.0);
        let price = across_regions
            * sheet.fact("price of a GB between regions", self.prices.get(Price::RegionTransfer))
            + across_zones
                * sheet.fact("price of a GB between zones", self.prices.get(Price::ZoneTransfer));
        (written / sheet.constant(Bytes(1e9)) * price).named(StepId::TransferCost)
    }
}

pub fn is_prepaid(cluster: &Cluster) -> bool {
    cluster.pricing() == Pricing::Prepaid
}

/// A write's bytes between nodes, by Netflix's fit to real bills.
pub fn on_the_wire(given: Given<'_>) -> Term<'_, Bytes> {
    (given.sheet.constant(Bytes(900.0)) + given.number(1.42) * given.input::<Bytes>(TableKey::Row))
        .named(StepId::OnTheWire)
}

/// One compressed copy of the rows that are past their TTL and within `history`. With no end, that
/// is up to the horizon.
fn archived<'s>(given: Given<'s>, plan: &Plan) -> Option<Term<'s, Bytes>> {
    let ttl = given
        .optional::<Seconds>(TableKey::Ttl)
        .filter(|_| given.scenario.is_typed(TableKey::History))?;
    let kept = given
        .optional(TableKey::History)
        .unwrap_or_else(|| given.input::<Seconds>(ClusterKey::Horizon));
    let compressed =
        given.input::<Bytes>(TableKey::Row) / given.input::<f64>(TableKey::Compression);
    (kept.value > ttl.value).then(|| {
        (given.sheet.fact("ingest", plan.rates.average) * compressed * (kept - ttl))
            .named(StepId::Archived)
    })
}
