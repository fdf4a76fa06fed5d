//! What a plan costs a month.

pub mod catalogue;
pub mod levers;
pub mod managed;
pub mod shapes;
pub mod spend;

use catalogue::{Price, Prices, Shape};

use super::nodes::Nodes;
use super::scenario::{Cluster, ClusterKey, Draft, Pricing};
use super::{Given, Load, Plan};
use crate::base::units::{Bytes, Dollars, GIB, HOUR, Seconds};
use crate::base::working::{Recorder, StepId, Term, Topic};

/// As clouds bill it.
pub const HOURS_A_MONTH: f64 = 730.0;
/// In seconds.
const BILLED_MONTH: f64 = HOURS_A_MONTH * HOUR;
/// What the rule-of-thumb node comes with.
const USUAL_DISK: Bytes = Bytes(2e12);
/// A gp3 volume comes with this many, and a replica read is taken to need one.
const FREE_IOPS: f64 = 3_000.0;

/// A month's bill, by line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub nodes: Dollars,
    pub volumes: Dollars,
    pub transfer: Dollars,
    pub backup: Dollars,
    /// Rows that are kept in object storage after their TTL.
    pub history: Dollars,
    pub people: Dollars,
    pub licence: Dollars,
    pub total: Dollars,
}

/// What a scenario is priced with.
#[derive(Clone, Copy, Debug)]
pub struct Market {
    pub prices: Prices,
    /// `None` where the draft names no shape of the catalogue.
    pub shape: Option<&'static Shape>,
}

impl Market {
    /// With a draft's own prices and shape.
    pub fn of(draft: &Draft) -> Self {
        Self { prices: Prices::of(draft), shape: Shape::named(draft.get(ClusterKey::Shape)) }
    }

    /// The bill for a plan of this cluster.
    pub fn quote(&self, cluster: &Cluster, plan: &Plan) -> Cost {
        self.cost(Given::new(cluster, Recorder::OFF), &plan.load, &plan.nodes)
    }

    /// The bill for these nodes under this load. A sheet must already hold the plan's own steps.
    pub fn cost(&self, given: Given, load: &Load, nodes: &Nodes) -> Cost {
        let sheet = given.sheet;
        given.turn_to(Topic::Cost);
        let price = |name, price| sheet.fact(name, self.prices.get(price));
        let count = sheet.fact("nodes in all", nodes.total);
        let for_nodes = (count * sheet.fact("price of a node", self.node_price(given.cluster)))
            .named(StepId::NodesCost);
        let for_volumes = self
            .volume_of_a_node(given, nodes)
            .map(|each| (count * each).named(StepId::VolumesCost));
        let for_transfer = self.transfer(given, load);

        let in_object_storage =
            |bytes| in_gib(sheet, bytes) * price("price of a GiB in object storage", Price::Object);
        let one_copy = sheet.fact("one copy of the data", load.stored);
        let for_backup = (in_object_storage(one_copy) * given.input::<f64>(ClusterKey::Backups))
            .named(StepId::BackupCost);
        let for_history = (load.archived.0 > 0.0).then(|| {
            let archived = sheet.total(StepId::ArchivedOfAll, StepId::Archived, load.archived);
            in_object_storage(archived).named(StepId::HistoryCost)
        });
        let yearly = given.input::<f64>(ClusterKey::Engineers)
            * price("an engineer’s year", Price::Engineer);
        let for_people = (yearly / given.number(12.0)).named(StepId::PeopleCost);

        let quote = price("a year’s licence", Price::Licence);
        let for_licence = (given.cluster.is_scylladb() && quote.value.0 > 0.0)
            .then(|| (quote / given.number(12.0)).named(StepId::LicenceCost));

        let others = [
            for_volumes,
            Some(for_transfer),
            Some(for_backup),
            for_history,
            Some(for_people),
            for_licence,
        ];
        let total = others.into_iter().flatten().fold(for_nodes, |sum, line| sum + line);
        let total = total.named(StepId::MonthlyCost).value;
        let [volumes, transfer, backup, history, people, licence] =
            others.map(|line| line.map_or(Dollars(0.0), |line| line.value));
        Cost { nodes: for_nodes.value, volumes, transfer, backup, history, people, licence, total }
    }

    /// A month of one node, with its share of any purchase price.
    pub fn node_price(&self, cluster: &Cluster) -> Dollars {
        self.rent(cluster) + spend::written_off(cluster)
    }

    /// The disk that a node's price covers. A machine that is bought comes with all of its own.
    pub fn included_disk(&self, cluster: &Cluster, nodes: &Nodes) -> Bytes {
        cluster.included_disk().unwrap_or(match self.shape {
            _ if cluster.purchase().is_some() => nodes.disk,
            Some(shape) => Bytes(shape.disk_gb.unwrap_or(0.0) * 1e9),
            None => USUAL_DISK,
        })
    }

    /// What is paid each month for one node. A shape with no prepaid price is charged by the hour.
    pub fn rent(&self, cluster: &Cluster) -> Dollars {
        match self.shape.filter(|_| !self.prices.has_own_node_price) {
            _ if cluster.purchase().is_some() && !self.prices.has_own_node_price => Dollars(0.0),
            Some(Shape { prepaid_yearly: Some(yearly), .. }) if is_prepaid(cluster) => {
                Dollars(yearly / 12.0)
            }
            Some(shape) => Dollars(shape.hourly * HOURS_A_MONTH),
            None => self.prices.get(Price::Node),
        }
    }

    /// A month of a volume of this size.
    pub fn volume_price<'s>(
        &self,
        sheet: Recorder<'s>,
        size: Term<'s, Bytes>,
    ) -> Term<'s, Dollars> {
        in_gib(sheet, size) * sheet.fact("price of a GiB", self.prices.get(Price::Volume))
    }

    /// The disk beyond what a node comes with, and the IOPS that its reads need.
    fn volume_of_a_node<'s>(&self, given: Given<'s>, nodes: &Nodes) -> Option<Term<'s, Dollars>> {
        let sheet = given.sheet;
        let local = sheet.fact("disk within the price", self.included_disk(given.cluster, nodes));
        let volume = sheet.fact("disk per node", nodes.disk) - local;
        if volume.value.0 <= 0.0 {
            return None;
        }
        let reads = nodes.demand.replica_reads.0 / nodes.per_dc;
        let iops = sheet.fact("IOPS beyond those included", (reads - FREE_IOPS).max(0.0));
        Some(
            self.volume_price(sheet, volume)
                + iops * sheet.fact("price of an IOPS", self.prices.get(Price::Iops)),
        )
    }

    /// A write crosses once to each other DC, and within each DC to the replicas in other racks
    /// than its sender's.
    fn transfer<'s>(&self, given: Given<'s>, load: &Load) -> Term<'s, Dollars> {
        let sheet = given.sheet;
        let sent = sheet.total(StepId::MeanSentOfAll, StepId::MeanSent, load.mean_wire_bytes);
        let sent = (sent * sheet.fact("a month", Seconds(BILLED_MONTH))).named(StepId::SentMonthly);
        let in_other_racks =
            given.cluster.dcs().map(|dc| f64::from(dc.rf) * (1.0 - 1.0 / dc.racks));
        let across_zones = sheet.fact("copies across zones", in_other_racks.sum::<f64>());
        let across_regions = given.input::<f64>(ClusterKey::Dcs) - given.number(1.0);
        let price = |name, price| sheet.fact(name, self.prices.get(price));
        let price = across_regions * price("price of a GB between regions", Price::RegionTransfer)
            + across_zones * price("price of a GB between zones", Price::ZoneTransfer);
        (sent / sheet.constant(Bytes(1e9)) * price).named(StepId::TransferCost)
    }
}

/// Whether machines are paid for up front.
pub fn is_prepaid(cluster: &Cluster) -> bool {
    cluster.pricing() == Pricing::Prepaid
}

fn in_gib<'s>(sheet: Recorder<'s>, bytes: Term<'s, Bytes>) -> Term<'s, f64> {
    bytes / sheet.constant(Bytes(GIB))
}
