//! A plan as it would be said in an interview.

mod arithmetic;

use arithmetic::{head_arithmetic, rough};

use super::overview::charts::{bridge_in_words, bridge_reasons};
use super::tables::copies_in_words;
use super::{Analysis, Block, limit};
use crate::base::units::print::{count, counted, listed, lowered};
use crate::base::units::{DAY, Dollars, Rate, round_down};
use crate::base::working::Recorder;
use crate::plan::advice::misfit;
use crate::plan::consistency::spare_replicas;
use crate::plan::cost::Market;
use crate::plan::cost::levers::levers;
use crate::plan::failure::grave::repair_deadline;
use crate::plan::failure::upkeep::upkeep;
use crate::plan::napkin::napkin;
use crate::plan::scenario::{Change, ClusterKey, FieldId, TableKey, TableKind};
use crate::plan::table::compaction;
use crate::plan::table::compaction::{Expiry, Windows};
use crate::plan::table::reads::PageReads;
use crate::plan::{Given, TableCase};

/// The columns of a table's key, where it has a definition.
pub struct KeyNames {
    /// Without any bucket and shard.
    pub partition: Vec<String>,
    /// The one that orders its rows.
    pub order: Option<String>,
}

/// For the open table, and for the cluster that carries all of them.
pub fn aloud(analysis: &Analysis, names: Option<KeyNames>) -> Vec<Block> {
    // What is said of upkeep and cost is for the nodes that the answer names.
    let unpin = Change::default().clear(ClusterKey::Nodes);
    let unpinned =
        analysis.inputs.is_typed(ClusterKey::Nodes).then(|| analysis.after(&unpin)).flatten();
    let as_needed = unpinned.as_ref().unwrap_or(analysis);
    let levels = [
        ("senior", senior(analysis.open())),
        ("staff", staff(as_needed)),
        ("principal", principal(as_needed)),
    ];
    let levels = levels.map(|(level, text)| {
        Block::section(level, format!("A {level} answer adds"), vec![Block::Text(text)])
    });
    vec![
        Block::section(
            "thirty-seconds",
            "In thirty seconds",
            vec![Block::Text(thirty_seconds(analysis, names))],
        ),
        Block::section(
            "head-arithmetic",
            "In your head",
            vec![
                Block::Table(head_arithmetic(analysis)),
                Block::Reasons(bridge_in_words(analysis)),
            ],
        ),
        Block::Columns(levels.into()),
    ]
}

fn thirty_seconds(analysis: &Analysis, names: Option<KeyNames>) -> String {
    let (case, open, nodes) = (analysis.case(), analysis.open(), &analysis.plan.nodes);
    let mut sentences = Vec::new();
    if let Some(finding) = misfit(case) {
        let reason = lowered(&finding.title).replace("postgres", "Postgres");
        sentences.push(format!("I would not use Cassandra here: {reason}. If I had to:"));
    }
    let tables = analysis.plan.tables.len();
    if tables > 1 {
        sentences.push(format!("There are {tables} tables. Take {}.", open.name()));
    }
    sentences.extend([layout(open, names), compacting(open)]);
    if open.plan.load.requests > open.plan.rates.peak {
        sentences.push(
            "A delete frees nothing at once, and leaves a tombstone for reads to pass.".to_owned(),
        );
    }
    sentences.push(format!(
        "{} {} {} at RF {}, limited by {}.",
        if tables > 1 { "All tables together take" } else { "That is" },
        counted(nodes.demand.count, "node"),
        if nodes.others.is_empty() { "per DC" } else { "in the first DC" },
        case.cluster().rf(),
        limit(&nodes.demand)
    ));
    if nodes.per_dc != nodes.demand.count {
        let verdict =
            if nodes.per_dc < nodes.demand.count { "too few" } else { "more than it needs" };
        sentences.push(format!("The pinned {} are {verdict}.", count(nodes.per_dc)));
    }
    // A machine's name or fewer replicas is no interview answer, and nor is a guess at compression.
    let levers = levers(&analysis.inputs.draft, case);
    if let Some(lever) =
        levers.iter().find(|lever| lever.nodes_saved > 0.0 && lever.idea.is_of_design)
    {
        let after = case.replan(&case.scenario.after(&lever.idea.change)).nodes.per_dc;
        sentences.push(format!(
            "The biggest lever is to {}, which brings that down to {}. The catch: {}",
            lowered(&lever.idea.change.label),
            count(after),
            lowered(lever.idea.catch)
        ));
    }
    sentences.join(" ")
}

fn layout(case: TableCase, names: Option<KeyNames>) -> String {
    let is_named = names.is_some() || case.table.is_typed(TableKey::Name);
    let table = if is_named { format!(" {}", case.name()) } else { String::new() };
    let Some(partition) = case.plan.partition else {
        let key = names.map_or("the row’s own id".to_owned(), |names| listed(&names.partition));
        return format!(
            "I partition{table} by {key}, so a read is one partition and no bucket is needed."
        );
    };
    let (key, order) =
        names.map_or((vec!["the key".to_owned()], None), |it| (it.partition, it.order));
    let mut text = format!(
        "I partition{table} by {}",
        if key.is_empty() { "no column".to_owned() } else { listed(&key) }
    );
    if partition.has_a_bucket {
        text += &format!(" plus a bucket of {}", partition.bucket);
    }
    if partition.shards > 1.0 {
        text += &format!(" and one of {}", counted(partition.shards, "shard"));
    }
    text += &order
        .map_or(", newest row first. ".to_owned(), |order| format!(", in order of {order}. "));
    if let Some(ordinary) = case.plan.reads.ordinary {
        text += &format!(
            "That is for hot keys only: a key under {} a day gets buckets of {}, or its reads \
             would walk too far. ",
            counted(round_down(ordinary.holds_up_to.0 * DAY), "row"),
            ordinary.bucket
        );
    }
    match partition.fullest {
        Some(fullest) => format!("{text}The worst partition is {}.", fullest.bytes),
        None => format!("{text}That holds for any key up to {}.", pace(partition.holds_up_to)),
    }
}

/// Nobody says a fraction of a row a second.
fn pace(rate: Rate) -> String {
    if rate.0 < 1.0 {
        format!("{} a day", counted(rough(rate.0 * DAY), "row"))
    } else {
        rate.to_string()
    }
}

fn compacting(case: TableCase) -> String {
    let compaction = case.plan.compaction;
    let name = compaction::name(compaction.strategy, case.whole.cluster().engine());
    match (case.plan.copies, compaction.windows(), compaction.expiry) {
        (Some(_), ..) if case.plan.rates.average.0 == 0.0 => {
            format!("Rows never change, and I compact with {name}.")
        }
        (Some(copies), ..) => format!(
            "Rows are overwritten, so I compact with {name} and allow for {} on disk.",
            copies_in_words(copies.planned)
        ),
        (_, Some(Windows { ttl, window, .. }), _) => {
            format!("Rows expire after {ttl}, in TWCS windows of {window}.")
        }
        (.., Some(Expiry { ttl, .. })) => {
            format!("Rows go after {ttl}, and I compact with {name}.")
        }
        _ => format!("Nothing expires, and I compact with {name}."),
    }
}

fn senior(case: TableCase) -> String {
    let mut text = String::new();
    if let Some(partition) = case.plan.partition.filter(|partition| partition.has_a_bucket) {
        text += &format!(
            "Why this bucket: it holds for keys up to {}, and cannot be changed later. ",
            pace(partition.holds_up_to)
        );
    }
    let PageReads { ordinary, typical, busiest } = case.plan.reads;
    if let Some(reads) = ordinary.map(|ordinary| ordinary.reads).or(typical).or(busiest) {
        text += &format!("A page costs {}. ", counted(reads, "partition read"));
    }
    let rf = case.whole.cluster().rf();
    let survives = match spare_replicas(rf) {
        0.0 => "fails for some keys once a node is down".to_owned(),
        spare => format!("survives {} down", counted(spare, "replica")),
    };
    format!(
        "{text}LOCAL_QUORUM on both sides sees the latest write within a DC, and at RF {rf} \
         {survives}."
    )
}

fn staff(analysis: &Analysis) -> String {
    let upkeep = upkeep(Given::new(analysis.cluster(), Recorder::OFF), &analysis.plan);
    let napkin = count(napkin(&analysis.inputs.scenario).nodes.per_dc);
    let misses = match bridge_reasons(analysis) {
        reasons if reasons.is_empty() => format!("The napkin’s {napkin} is enough here."),
        reasons => format!("The napkin’s {napkin} allows nothing for {}.", listed(&reasons)),
    };
    let deadline = repair_deadline(analysis.case()).map_or_else(String::new, |table| {
        let grace = format!(" against {} of grace", table.plan.compaction.grace);
        analysis.inputs.scenario.about(table.id, grace)
    });
    format!(
        "{misses} A node takes {} to replace, and a repair {}{deadline}.",
        upkeep.replacement, upkeep.repair
    )
}

fn principal(analysis: &Analysis) -> String {
    let cost = Market::of(&analysis.inputs.draft).quote(analysis.cluster(), &analysis.plan).total;
    let mut text = format!(
        "Whether to build it: about {} a month, and someone on call. ",
        Dollars(rough(cost.0))
    );
    let table = analysis.open().table;
    if table.kind() == TableKind::State {
        text += "I would price a managed service against it.";
    } else {
        let kept = table.ttl().unwrap_or(analysis.cluster().horizon());
        text += &format!(
            "I would ask who needs {kept} of history at this speed, and price a managed service \
             and object storage against it."
        );
    }
    let mut assumed = analysis.assumed_for_nodes();
    assumed.retain(|(field, _)| can_be_measured(*field));
    let terms: Vec<String> =
        assumed.iter().take(3).map(|(field, _)| analysis.term(*field)).collect();
    if !terms.is_empty() {
        text += &format!(" I would measure {} before buying.", listed(&terms));
    }
    text
}

/// The others are choices.
fn can_be_measured(field: FieldId) -> bool {
    use ClusterKey::{NodeBandwidth, NodeReads, NodeWrites};
    use TableKey::{Compression, Holds, Hot, Peak, Rate, Reads, Row};
    matches!(
        field,
        FieldId::Table(_, Rate | Peak | Row | Holds | Hot | Reads | Compression)
            | FieldId::Cluster(NodeWrites | NodeReads | NodeBandwidth)
    )
}
