//! A plan as it would be said in an interview.

mod arithmetic;

use arithmetic::{head_arithmetic, rough};

use super::overview::charts::bridge_reasons;
use super::tables::copies_in_words;
use super::{Analysis, Block, limit};
use crate::base::units::print::{count, counted, listed, lowered};
use crate::base::units::{DAY, Dollars, round_down};
use crate::base::working::Recorder;
use crate::plan::advice::misfit;
use crate::plan::cost::Market;
use crate::plan::cost::levers::levers;
use crate::plan::failure::grave::repair_deadline;
use crate::plan::failure::upkeep::upkeep;
use crate::plan::napkin::napkin;
use crate::plan::scenario::TableKind;
use crate::plan::table::compaction;
use crate::plan::table::compaction::{Expiry, Windows};
use crate::plan::table::reads::PageReads;
use crate::plan::{Given, TableCase};

/// For the open table, and for the cluster that carries all of them.
pub fn aloud(analysis: &Analysis) -> Vec<Block> {
    let levels = [
        ("senior", senior(analysis.open())),
        ("staff", staff(analysis)),
        ("principal", principal(analysis)),
    ];
    let levels = levels.map(|(level, text)| {
        Block::section(level, format!("A {level} answer adds"), vec![Block::Text(text)])
    });
    vec![
        Block::section(
            "thirty-seconds",
            "In thirty seconds",
            vec![Block::Text(thirty_seconds(analysis))],
        ),
        Block::section(
            "head-arithmetic",
            "In your head",
            vec![Block::Table(head_arithmetic(analysis))],
        ),
        Block::Columns(levels.into()),
    ]
}

fn thirty_seconds(analysis: &Analysis) -> String {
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
    sentences.extend([layout(open), compacting(open)]);
    sentences.push(format!(
        "{} {} {} at RF {}, limited by {}.",
        if tables > 1 { "All tables together take" } else { "That is" },
        counted(nodes.per_dc, "node"),
        if nodes.others.is_empty() { "per DC" } else { "in the first DC" },
        case.cluster().rf(),
        limit(&nodes.demand)
    ));
    // A machine's name or fewer replicas is no interview answer, and nor is a guess at compression.
    let levers = levers(&analysis.inputs.draft, case);
    if let Some(lever) =
        levers.iter().find(|lever| lever.nodes_saved > 0.0 && lever.idea.is_of_design)
    {
        sentences.push(format!(
            "The cheapest lever is to {}, which saves {} in all. The catch: {}",
            lowered(&lever.idea.change.label),
            counted(lever.nodes_saved, "node"),
            lowered(lever.idea.catch)
        ));
    }
    sentences.join(" ")
}

fn layout(case: TableCase) -> String {
    let Some(partition) = case.plan.partition else {
        return "I partition by the row’s own id, so a read is one partition and no bucket is \
                needed."
            .to_owned();
    };
    let mut text = "I partition by the key".to_owned();
    if partition.has_a_bucket {
        text += &format!(" plus a bucket of {}", partition.bucket);
    }
    if partition.shards > 1.0 {
        text += &format!(" and one of {}", counted(partition.shards, "shard"));
    }
    text += ", newest row first. ";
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
        None => format!("{text}That holds for any key up to {}.", partition.holds_up_to),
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
            partition.holds_up_to
        );
    }
    let PageReads { ordinary, typical, busiest } = case.plan.reads;
    if let Some(reads) = ordinary.map(|ordinary| ordinary.reads).or(typical).or(busiest) {
        text += &format!("A page costs {}. ", counted(reads, "partition read"));
    }
    text + "LOCAL_QUORUM on both sides sees the latest write within a DC, and at RF 3 survives a \
            node."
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
    let assumed = analysis.assumed_for_nodes();
    let terms: Vec<String> =
        assumed.iter().take(3).map(|(field, _)| analysis.term(*field)).collect();
    if !terms.is_empty() {
        text += &format!(" I would measure {} before buying.", listed(&terms));
    }
    text
}
