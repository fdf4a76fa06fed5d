//! One drill, as far as it has been answered.

use super::answers::{Answers, Asking};
use super::designing::{self, Work};
use super::drills::{Dealt, Drill};
use super::keys::{BUCKET, Key, Query};
use super::progress::Attempt;
use super::questions::Step;
use super::{back, estimating, follow_up_section, start};
use crate::base::units::print::{count, share};
use crate::formats::cql::options::{Property, Setting};
use crate::plan::TableCase;
use crate::plan::scenario::{
    Change, Draft, Edit, Inputs, Screen, Tab, TableId, TableKey, TableKind, ViewKey,
};
use crate::plan::table::partition::LADDER;
use crate::views::aloud::KeyNames;
use crate::views::schema::strategy_entries;
use crate::views::{Analysis, Block, Command, Span, Tile, aloud};

const TIMER: &str = "timer";
/// Noted once a candidate goes on with a drill that is not for Cassandra.
const ANYWAY: &str = "anyway";

/// The drill's blocks so far and, once it is finished, its marks.
pub fn attempt(
    analysis: &Analysis,
    drill: &'static Drill,
    answers: &Answers,
) -> (Vec<Block>, Option<Attempt>) {
    let seed = analysis.inputs.view.seed() as u64;
    let Dealt { prompt, draft, .. } = drill.deal(seed);
    let usual = analysed(analysis, &draft);
    let mut work = Work::default();
    let outcome = work_through(&mut work, drill, &usual, answers, seed);
    if let Err(ask) = &outcome {
        work.blocks.extend((work.marks.len() > 1).then(|| Block::Note(prompt.clone())));
        work.blocks.push((**ask).clone());
    }

    let has_timer = !analysis.inputs.draft.text(TIMER).is_empty();
    let timer = Change::new(if has_timer { "Hide the timer" } else { "Start a timer" })
        .edit(TIMER, if has_timer { "" } else { "on" });
    let buttons = Block::Buttons(vec![back(), start(analysis, drill, "New numbers"), timer]);
    let mut heading = vec![Block::Text(prompt), Block::Note(givens(&usual)), buttons];
    heading.extend(
        has_timer.then_some(Block::Command(Command::Timer { is_running: outcome.is_err() })),
    );
    let mut blocks = vec![
        Block::section(&format!("drill{}", answers.deal), drill.title, heading),
        Block::section("estimate", "Your answer", work.blocks),
    ];
    let Ok(own) = outcome else { return (blocks, None) };

    let missed = work.marks.iter().filter(|(_, is_good)| !is_good).map(|(step, _)| *step).collect();
    let attempt = Attempt { drill, seed, asked: work.marks.len(), missed };
    let score = Span::figure(attempt.score(), "marks", attempt.marks() as f64);
    let (detail, next) = match own {
        Some(_) => ("Follow-ups and the answer to say aloud are below.", None),
        None => (
            "Saying so, with the reason, is the whole answer.",
            Some(Change::new("Size it anyway").edit(&answers.name("answer", ANYWAY), "yes")),
        ),
    };
    let buttons = Block::Buttons(next.into_iter().chain([answers.again(), back()]).collect());
    blocks.push(Block::section(
        "score",
        "Your marks",
        vec![Block::Tiles(vec![Tile::new("Steps that were good", score, detail)]), buttons],
    ));
    blocks.extend(own.iter().flat_map(|own| afterwards(drill, own, &work.keys, answers)));
    (blocks, Some(attempt))
}

fn analysed(analysis: &Analysis, draft: &Draft) -> Analysis {
    Analysis::new(Inputs::read(draft).expect("drills and read answers are valid"), analysis.today)
}

/// The plan on the candidate's assumptions, unless the drill ends at its first question.
fn work_through(
    work: &mut Work,
    drill: &Drill,
    usual: &Analysis,
    answers: &Answers,
    seed: u64,
) -> Result<Option<Analysis>, Asking> {
    if !designing::fit(work, usual, answers)? && answers.text("answer", ANYWAY).is_none() {
        return Ok(None);
    }
    designing::queries(work, drill.design, answers, seed)?;
    for table in drill.design.tables {
        designing::key(work, drill.design, table, usual, answers)?;
    }
    let mut draft = usual.inputs.draft.clone();
    estimating::assumptions(work, drill, answers, &mut draft)?;
    let assumed = analysed(usual, &draft);
    for (table, case) in drill.design.tables.iter().zip(assumed.case().tables()) {
        let model = drill.design.model(table, &assumed.inputs.scenario);
        let mut set = |key: TableKey, text: &str| draft.set(&key.of(case.id).name(), text);
        set(TableKey::Cql, &drill.design.cql(table, &model, &options(case)));
        set(TableKey::Name, table.name);
        if case.plan.partition.is_some() && !model.partition.contains(&BUCKET) {
            set(TableKey::Bucket, "none");
        }
    }
    let own = analysed(usual, &draft);
    estimating::sums(work, drill, &own, answers)?;
    Ok(Some(own))
}

/// A table's TTL and compaction, as its plan has them.
fn options(case: TableCase) -> Vec<String> {
    let compaction = case.plan.compaction;
    let engine = case.whole.cluster().engine();
    let entries = strategy_entries(compaction.strategy, compaction.window, engine);
    let ttl = case.table.ttl().map(|ttl| Property::seconds("default_time_to_live", ttl));
    let properties = ttl.into_iter().chain([Property::new("compaction", Setting::Map(entries))]);
    properties.map(|property| property.to_string()).collect()
}

/// The limits that every answer is held to.
fn givens(usual: &Analysis) -> String {
    let (cluster, table) = (usual.cluster(), usual.open().table);
    let own = match table.kind() {
        TableKind::State => "A node takes half as many reads, a query asks 2 replicas, and a \
                             counter update costs 3 writes."
            .to_owned(),
        _ => format!("No bucket is narrower than {}.", LADDER[0]),
    };
    format!(
        "Take RF {}, {} headroom, {} writes a node, and no compression. A partition may hold {} \
         and {} rows, and take {} writes. {own}",
        cluster.rf(),
        share(usual.plan.nodes.headroom),
        cluster.node_writes(),
        table.partition_size(),
        count(table.partition_rows()),
        table.partition_writes(),
    )
}

fn afterwards(drill: &Drill, own: &Analysis, keys: &[Key], answers: &Answers) -> Vec<Block> {
    let (design, draft) = (drill.design, &own.inputs.draft);
    let theirs = design.tables.iter().zip(keys).zip(own.case().tables());
    let theirs = theirs.map(|((table, key), case)| design.cql(table, key, &options(case)));
    let models = draft.table_ids().map(|id| draft.get(TableKey::Cql.of(id)).to_owned());
    let side = |id: &str, title: &str, tables: Vec<String>| {
        Block::section(
            id,
            title,
            vec![Block::Code { language: "cql".to_owned(), text: tables.join("\n") }],
        )
    };
    let mut blocks = vec![
        Block::Columns(vec![
            side("your-cql", "Your CQL", theirs.collect()),
            side("model-cql", "A model answer", models.collect()),
        ]),
        follow_up_section::section(drill, own, answers),
    ];
    let Query { given, order, .. } = design.tables[0].query;
    let partition = given.iter().map(|name| (*name).to_owned()).collect();
    blocks.extend(aloud::aloud(own, Some(KeyNames { partition, order: order.map(str::to_owned) })));
    blocks.extend(drill.steps.contains(&Step::HotReads).then(|| {
        let text = "The most read key would overload its replicas however many nodes there are, \
                    so I put a cache in front of the table.";
        Block::section("hot-reads", "And of the busiest key", vec![Block::Text(text.to_owned())])
    }));
    let cleared = Change::new("Open in the planner").and(Edit::ClearPlan).open(TableId::FIRST);
    let planned =
        draft.named_texts().fold(cleared, |change, (name, text)| change.edit(&name, &text));
    let planned = planned.choose(ViewKey::Screen, Screen::Plan).choose(ViewKey::Tab, Tab::Working);
    blocks.push(Block::Offer("See every step of the exact plan.".to_owned(), vec![planned]));
    blocks
}
