use ringsize::base::units::{DAY, Seconds};
use ringsize::plan::Plan;
use ringsize::plan::nodes::Constraint;
use ringsize::plan::scenario::ClusterKey;
use ringsize::plan::timeline::Timeline;
use ringsize::views::schema;

use crate::support::*;

fn inbox(changes: &str) -> Plan {
    analyse(&format!("preset=inbox&{changes}")).plan
}

#[test]
fn reads_are_carried_with_a_rack_down() {
    // 120k/s at two replicas, over two DCs, on two racks of three: 180k/s, on nodes that take 70%
    // of 7,500.
    let demand = inbox("reads=120k/s").nodes.demand;
    assert_close(demand.for_reads, 180e3 / 5_250.0);
    assert_close(demand.need(Constraint::Requests), 180e3 / 5_250.0 + 120e3 / 10_500.0);
    assert_close(
        inbox("reads=120k/s&read_level=all").nodes.demand.for_reads,
        3.0 * 180e3 / 5_250.0,
    );
}

#[test]
fn a_query_is_multiplied_by_buckets_and_shards() {
    let partitions = |changes| inbox(changes).tables[0].query.unwrap().partitions;
    assert_eq!(partitions("reads=1k&hot=100%"), 16.0);
    assert_eq!(partitions("reads=1k&typical=1/day"), 2.0);
    assert_eq!(partitions("reads=1k&bucket=1h&shards=2&span=7d"), 2.0 * 169.0);
    assert_eq!(first("preset=chat&reads=1k").query.unwrap().partitions, 1.0);
}

#[test]
fn version_1_companions_add_disk_and_writes() {
    let analysis = analyse(
        "preset=inbox&lookup_rows=2&lookup_ttl=30d&counter_rows=1&counter_row=0&lwt_rows=0.25",
    );
    // The lookup table has its own window of a day: 30 + 2 + 2 days on disk. Transactions stay in
    // system.paxos for another 2.
    assert_close(
        analysis.plan.load.stored.0,
        15e3 * DAY * (400.0 * 98.0 + 200.0 * 34.0 + 25.0 * 100.0),
    );
    let need = analysis.plan.nodes.demand.need(Constraint::Requests);
    assert_close(need, (1.0 + 2.0 + 3.0 + 2.5) * 120e3 / 10_500.0);
    let live = Timeline::new(analysis.case()).live(Seconds(60.0 * DAY));
    assert_close(
        live.0,
        15e3 * DAY * (425.0 * 60.0 + 200.0 * 30.0) * 3.0 / analysis.plan.nodes.per_dc,
    );
}

#[test]
fn dcs_may_differ_in_rf() {
    // 127.008 nodes at RF 3 are 84.672 at RF 2, in two racks.
    let nodes = inbox("dcs=4&other_rf=3, 2").nodes;
    assert_eq!((nodes.per_dc, nodes.total), (129.0, 2.0 * 129.0 + 2.0 * 86.0));
    assert_says(
        &schema::script(
            &analyse("preset=inbox&other_rf=2&dc_names=eu,us"),
            &mut Default::default(),
        ),
        "'eu': 3, 'us': 2",
    );
}

#[test]
fn the_fullest_node_is_sized() {
    assert_eq!(inbox("imbalance=10%").nodes.per_dc, 141.0);
}

#[test]
fn the_engine_sets_limits_and_cql() {
    let scylla = analyse("preset=inbox&engine=scylladb&vcpus=8");
    assert_eq!(
        [ClusterKey::NodeWrites, ClusterKey::Vnodes].map(|key| scylla
            .inputs
            .scenario
            .number(key)
            .unwrap()),
        [50e3, 256.0]
    );
    assert_says(&schema::script(&scylla, &mut Default::default()), "tombstone_gc");
    assert_says(
        &schema::script(&analyse("preset=discord&engine=cassandra4"), &mut Default::default()),
        "SizeTiered",
    );
}

#[test]
fn recovery_is_timed_for_the_fullest_dc() {
    // Queries size the first DC at 63 nodes. The second needs 27 for its 30 TB.
    let analysis = analyse("kind=state&holds=10TB&reads=110k/s&dcs=2&standby_dcs=2");
    assert_eq!((analysis.plan.nodes.per_dc, analysis.plan.nodes.total), (63.0, 90.0));
    assert_close(analysis.plan.nodes.data_per_node.0, 30e12 / 27.0);
}
