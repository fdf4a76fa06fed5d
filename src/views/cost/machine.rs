//! What each node must have and why, the choice of machine, and the settings that the plan assumes.

use super::{bill, described};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{Bandwidth, Bytes, GIB, MIB};
use crate::plan::cost::catalogue::{LIST_PRICES, Price, SHAPES};
use crate::plan::cost::{Market, shapes};
use crate::plan::limits::{COMPACTION_SPEED, HINT_WINDOW};
use crate::plan::memory::{Memory, in_gib};
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{Change, ClusterKey, Derived, Engine, FileFormat, Mark, Origin};
use crate::views::tables::whole_percent;
use crate::views::{Analysis, Block, Cell, Control, Table, cards, cells, controls};

/// What the plan cannot say of a machine.
pub const NOT_MODELLED: &str = "Latency and cache hits are not modelled. Reads of data that is \
                                not in memory may need more memory or faster disks, so benchmark \
                                before you buy.";
/// In Gbit/s.
const LINKS: [f64; 4] = [1.0, 10.0, 25.0, 100.0];
const GIGABIT: f64 = 125e6;

/// The specification, with the controls for a shape or a machine of the user's own.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let cluster = analysis.cluster();
    let mut choice = vec![picker(analysis, market)];
    choice.extend(
        market.shape.map(|_| controls::control(ClusterKey::Pricing.into(), analysis, None)),
    );
    choice.push(bill::node_price(analysis, market));
    let mut blocks = vec![Block::Controls(choice)];
    if let Some(shape) = market.shape.filter(|shape| !shapes::is_sized_for(cluster, shape)) {
        let problem = format!(
            "The plan’s nodes have other vCPUs, memory or disk than {}, so the count is not for \
             that shape.",
            shape.name
        );
        blocks.push(Block::Offer(problem, vec![shapes::choose(cluster, shape)]));
    }
    let again = |key: ClusterKey| Control { is_repeated: true, ..described(analysis, key, "") };
    let own = vec![
        again(ClusterKey::Vcpus),
        again(ClusterKey::Ram),
        again(ClusterKey::Disk),
        Control {
            fallback: market.included_disk(cluster, &analysis.plan.nodes).to_string(),
            ..described(
                analysis,
                ClusterKey::IncludedDisk,
                "Any more is charged as a cloud volume.",
            )
        },
        described(
            analysis,
            ClusterKey::Purchase,
            "For a machine that you buy. The monthly price is then its power and hosting.",
        ),
        described(
            analysis,
            ClusterKey::Life,
            "A purchase is spread over this, and then made again.",
        ),
    ];
    blocks.extend([
        Block::Table(specification(analysis, market)),
        Block::Note(NOT_MODELLED.to_owned()),
        Block::details("Describe your own machine", vec![Block::Controls(own)]),
        Block::details(
            format!("What the plan assumes of {}", settings_file(analysis)),
            vec![Block::Table(settings(analysis))],
        ),
    ]);
    Block::section("machine", "Each node", blocks)
}

/// The shape's name, or else what the machine has.
pub fn name(analysis: &Analysis, market: &Market) -> String {
    let (cluster, disk) = (analysis.cluster(), analysis.plan.nodes.disk);
    match market.shape.filter(|shape| shapes::is_sized_for(cluster, shape)) {
        Some(shape) => format!("{} {}", shape.cloud, shape.name),
        None => format!("{} vCPUs, {}, {disk}", count(cluster.vcpus()), in_gib(cluster.ram())),
    }
}

fn picker(analysis: &Analysis, market: &Market) -> Control {
    let none = (String::new(), "None: the plan’s own figures".to_owned());
    let listed = SHAPES.iter().map(|it| (it.name.clone(), format!("{} {}", it.cloud, it.name)));
    let forget = Change::new("Use no shape").clear(ClusterKey::Shape);
    let choose = SHAPES.iter().map(|shape| shapes::choose(analysis.cluster(), shape));
    let is_invalid = market.shape.is_none() && analysis.inputs.is_typed(ClusterKey::Shape);
    let echo = if is_invalid { "The link names a shape that is not in the catalogue." } else { "" };
    Control {
        options: [none].into_iter().chain(listed).collect(),
        changes: [forget].into_iter().chain(choose).collect(),
        is_invalid,
        echo: echo.to_owned(),
        fallback: market.shape.map(|shape| shape.name.clone()).unwrap_or_default(),
        origin: String::new(),
        ..controls::control(ClusterKey::Shape.into(), analysis, None)
    }
}

/// vCPUs, memory, disk and network, at the plan's largest.
pub fn specification(analysis: &Analysis, market: &Market) -> Table {
    let (cluster, load, nodes) = (analysis.cluster(), &analysis.plan.load, &analysis.plan.nodes);
    let mut table = Table::new("Each node", &["Part", "Has", "Why"]);
    let mut add = |part: &str, has: String, why: String, is_short: bool| {
        table.row(cells![part, Cell::figure(has), why]).is_failing = is_short;
    };

    let busiest =
        nodes.demand.need(Constraint::Requests).max(nodes.demand.need(Constraint::Bandwidth));
    let used = busiest * cluster.peak_load() / nodes.per_dc;
    let source = match analysis.inputs.origin(ClusterKey::NodeWrites.into()) {
        _ if cards::rests_on_assumed_limits(analysis) => "are assumed to",
        Origin::Marked(Mark::Measured) => "were measured to",
        Origin::Marked(Mark::Given) => "are said to",
        _ => "are assumed to",
    };
    let limit = format!(
        "The peak uses {} of what they {source} handle, and may use {}.",
        if used > 1.0 { share(used) } else { whole_percent(Some(used)) },
        share(cluster.peak_load())
    );
    add("vCPUs", count(cluster.vcpus()), limit, busiest > nodes.per_dc);

    let memory = Memory::of(cluster, load, nodes);
    let of_the_shape = market.shape.filter(|_| !cluster.is_typed(ClusterKey::Ram));
    let ram = of_the_shape.map_or(cluster.ram(), |shape| Bytes(shape.ram_gib * GIB));
    let (heap, beside, needed) =
        (in_gib(memory.heap), in_gib(memory.off_heap), in_gib(memory.needed));
    let first = if cluster.is_scylladb() {
        format!("{heap} for its vCPUs")
    } else {
        format!("{heap} for the heap")
    };
    let why =
        format!("It needs {needed}, with {first} and {beside} for filters. The rest is cache.");
    add("Memory", in_gib(ram), why, memory.needed > ram);

    let why = format!(
        "SSD. It comes to hold {}, and should keep {} free for merging files.",
        nodes.data_per_node,
        share(nodes.headroom)
    );
    add("Disk", nodes.disk.to_string(), why, nodes.data_per_node > nodes.usable_disk * 1.000_001);

    let writes = load.wire_bytes * (cluster.rf() / nodes.per_dc);
    let gigabits = (writes + cluster.stream_in()).0 / GIGABIT;
    let link = LINKS.into_iter().find(|link| *link >= gigabits).unwrap_or(gigabits.ceil());
    let why = format!(
        "Writes bring {writes} at the peak, and a joining node streams {}.",
        cluster.stream_in()
    );
    add("Network", format!("{} Gbit/s", count(link)), why, false);
    table
}

fn settings_file(analysis: &Analysis) -> &'static str {
    if analysis.cluster().is_scylladb() { "scylla.yaml" } else { "cassandra.yaml" }
}

/// Under the names that Cassandra has had since 4.1.
pub fn settings(analysis: &Analysis) -> Table {
    let cluster = analysis.cluster();
    let mut table = Table::new(settings_file(analysis), &["Setting", "Value", "Why"]);
    let mut add = |name: &str, value: String, why: &str| {
        table.row(cells![name, value, why]);
    };
    let racks = format!(
        "Replicas go to different racks, of which there {} in a DC.",
        if cluster.racks() == 1.0 {
            "is 1".to_owned()
        } else {
            format!("are {}", count(cluster.racks()))
        }
    );
    add("endpoint_snitch", "GossipingPropertyFileSnitch".to_owned(), &racks);
    if cluster.is_scylladb() {
        add(
            "tablets_mode_for_new_keyspaces",
            "enabled".to_owned(),
            "Tablets spread the data evenly.",
        );
        return table;
    }
    let speed = |key| Bandwidth(analysis.inputs.scenario.number(key).unwrap_or_default());
    let in_mib = |speed: Bandwidth| format!("{:.0}MiB/s", (speed.0 / MIB).ceil());
    add(
        "num_tokens",
        format!("{:.0}", cluster.vnodes()),
        "The risk of an outage is worked out for this many.",
    );
    let why = format!("It spreads the data evenly, for {}.", counted(cluster.rf(), "replica"));
    add("allocate_tokens_for_local_replication_factor", format!("{:.0}", cluster.rf()), &why);
    let merging = Bandwidth(COMPACTION_SPEED.0.max(2.0 * speed(ClusterKey::NodeBandwidth).0));
    add(
        "compaction_throughput",
        in_mib(merging),
        "A node is taken to keep up writes of half of this.",
    );
    add(
        "stream_throughput_outbound",
        in_mib(speed(ClusterKey::StreamOut)),
        "The times to add and replace a node rest on it.",
    );
    add(
        "max_hint_window",
        format!("{:.0}h", HINT_WINDOW.0 / 3_600.0),
        "Writes are saved this long for a node that is down.",
    );
    if cluster.engine() == Engine::Cassandra5 && cluster.format() != FileFormat::Nb {
        add(
            "storage_compatibility_mode",
            "NONE".to_owned(),
            "Rows are sized in the newer file format.",
        );
    }
    if cluster.engine() == Engine::Cassandra5 && cluster.format() == FileFormat::Da {
        add("sstable.selected_format", "bti".to_owned(), "Rows are sized with trie indexes.");
    }
    if analysis.case().tables().any(|case| case.table.derived() == Some(Derived::View)) {
        add("materialized_views_enabled", "true".to_owned(), "The plan has a materialized view.");
    }
    table
}

/// Where ScyllaDB would charge for this cluster, and no quote has been typed.
pub fn licence_left_out(analysis: &Analysis, market: &Market) -> Option<String> {
    const FREE: (Bytes, f64) = (Bytes(10e12), 50.0);
    let (cluster, nodes) = (analysis.cluster(), &analysis.plan.nodes);
    let (disk, vcpus) = (nodes.disk * nodes.total, cluster.vcpus() * nodes.total);
    let is_owed = cluster.is_scylladb() && (disk > FREE.0 || vcpus > FREE.1);
    (is_owed && market.prices.get(Price::Licence).0 == 0.0).then(|| {
        format!(
            "ScyllaDB’s licence is left out. It is free only to {} and {} vCPUs in all, and this \
             has {disk} and {}. No price is published, so ask for a quote.",
            FREE.0,
            count(FREE.1),
            count(vcpus)
        )
    })
}

/// The field for that quote.
pub fn licence(analysis: &Analysis) -> Option<Control> {
    analysis
        .cluster()
        .is_scylladb()
        .then(|| bill::price(analysis, &LIST_PRICES[Price::Licence as usize]))
}
