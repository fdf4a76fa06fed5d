//! Every preset on every tab and view, as Markdown, so that wrong prose shows in a diff.
//! `UPDATE_EXPECT=1 cargo test snapshots` rewrites the files.

use expect_test::expect_file;
use ringsize::plan::scenario::presets::PRESETS;
use ringsize::plan::scenario::{Change, Draft};
use ringsize::views::{Block, Cell, Control, cards, controls, markdown, overview, working};
use ringsize::worker::{Job, Reply, Request, Service};

use crate::support::*;

const TABS: [&str; 6] = ["schema", "failure", "cost", "range", "benchmark", "aloud"];
const RUNNING: &str = "view=cluster&cluster_nodes=12&cluster_disk=2TB&cluster_load=1.2TB&\
                       cluster_fullest=1.32TB&cluster_snapshots=100GB&cluster_growth=4GB/day&\
                       cluster_ttl=365d&cluster_window=14d&cluster_age=300d";
const READINGS: &str = "CREATE TABLE iot.readings (sensor uuid, at timestamp, note text, tags \
                        set<text>, PRIMARY KEY (sensor, at))";

/// What the worker makes for a draft.
fn panel(draft: &Draft) -> Vec<Block> {
    let ask = |job| {
        Service::new(|_, _| None).answer(
            Request { job, draft: draft.clone(), today: TODAY.0, progress: String::new() },
            None,
        )
    };
    let Reply::Panel { mut blocks, .. } = ask(Job::Panel) else { panic!("no panel") };
    if let (Some(Block::Pending), Reply::Remainder(remainder)) =
        (blocks.last(), ask(Job::Remainder))
    {
        blocks.pop();
        blocks.extend(remainder);
    }
    blocks
}

fn buttons(changes: &[Change]) -> String {
    changes.iter().map(|change| format!(" ({})", change.label)).collect()
}

fn field(Control { label, fallback, echo, origin, .. }: &Control) -> String {
    format!("{label} ({fallback}) {echo} {origin}").trim_end().to_owned()
}

/// Writes out what is for clicking and typing, which a design note leaves out.
fn spelled_out(block: Block) -> Vec<Block> {
    let inner = |blocks: Vec<Block>| blocks.into_iter().flat_map(spelled_out).collect();
    vec![match block {
        Block::Section { id, title, blocks } => Block::Section { id, title, blocks: inner(blocks) },
        Block::Details { summary, blocks } => Block::Details { summary, blocks: inner(blocks) },
        Block::Columns(blocks) => return inner(blocks),
        Block::Offer(text, changes) => Block::Text(text + &buttons(&changes)),
        Block::Buttons(changes) => Block::Text(format!("Buttons:{}", buttons(&changes))),
        Block::Fields(names) => Block::Text(format!("Fields: {}", names.join(", "))),
        Block::Controls(controls) => return controls.iter().map(field).map(Block::Text).collect(),
        Block::Ask(ask) => Block::Text(field(&ask.control) + &buttons(&ask.others)),
        Block::Entries(entries) => {
            return entries
                .iter()
                .map(|entry| Block::Text(format!("{}: {}", entry.change.label, entry.detail)))
                .collect();
        }
        Block::Marks(marks) => {
            let line = |mark: &ringsize::views::Marked| {
                format!("{}. {}: {}. {}", mark.verdict, mark.label, mark.answer, mark.remark)
            };
            return marks.iter().map(line).map(Block::Text).collect();
        }
        Block::Chart(chart, chooser) => {
            Block::section("", chart.title.clone(), vec![Block::Chart(chart, chooser)])
        }
        Block::Table(mut table) => {
            for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
                if let Cell::Control(control) = cell {
                    *cell = Cell::Text(field(control));
                }
            }
            Block::Table(table)
        }
        other => other,
    }]
}

fn assert_unchanged(name: &str, places: Vec<(&str, Vec<Block>)>) {
    let sections = places
        .into_iter()
        .flat_map(|(title, blocks)| spelled_out(Block::section("", title, blocks)));
    let path = format!("{}/tests/snapshots/{name}.md", env!("CARGO_MANIFEST_DIR"));
    expect_file![path].assert_eq(&markdown::render(&sections.collect::<Vec<_>>(), 1));
}

fn plan_view(link: &str) -> Vec<(&'static str, Vec<Block>)> {
    let analysis = analyse(link);
    let typed = analysis.inputs.draft.filled_fields().filter(|key| key.is_planned());
    let mut inputs: Vec<Control> =
        typed.map(|key| controls::control(key, &analysis, None)).collect();
    inputs.sort_by(|left, right| left.name.cmp(&right.name));
    let answers = cards::cards(&analysis).into_iter().map(|card| Block::Tiles(vec![card.tile]));
    let lead = [Block::Text(cards::verdict(&analysis)), Block::Spans(cards::basis(&analysis))];
    let mut places = vec![
        ("inputs", vec![Block::Controls(inputs)]),
        ("answers", lead.into_iter().chain(answers).collect()),
        (
            "overview",
            [overview::first_screen(&analysis), overview::further_charts(&analysis)].concat(),
        ),
        ("working", working::working(&analysis)),
    ];
    places
        .extend(TABS.map(|tab| (tab, panel(&analyse(&format!("{link}&tab={tab}")).inputs.draft))));
    places
}

#[test]
fn every_preset() {
    for preset in &PRESETS {
        assert_unchanged(preset.id, plan_view(&format!("preset={}", preset.id)));
    }
}

#[test]
fn a_plan_with_everything_in_it() {
    let link = format!(
        "preset=inbox&rate=10k to \
         30k/s&growth=20%&reads=9k/s&typical=1/day&deletes=5%&overhead=9B&imbalance=10%&\
         other_rf=2&window=7d&lookup_rows=1&shape=m6a.4xlarge&history=2y&down=1.1&cql={READINGS}&\
         base.rate=1k&base.row=400B&base.ttl=90d"
    );
    assert_unchanged("everything", plan_view(&link));
}

#[test]
fn later_tables_of_other_kinds() {
    for (name, open) in [("messaging-lookup", 2), ("messaging-state", 5)] {
        assert_unchanged(name, plan_view(&format!("preset=messaging&open={open}")));
    }
}

#[test]
fn the_running_cluster() {
    let places = [("empty", "view=cluster"), ("filling up", RUNNING)];
    assert_unchanged(
        "running",
        places.map(|(title, link)| (title, panel(&analyse(link).inputs.draft))).into(),
    );
}

#[test]
fn practice() {
    let mut finished = analyse("view=practice&drill=inbox&seed=7").inputs.draft;
    let answers = "assume_peak=3x&assume_row=400B&assume_disk=2TB&peak=40k&daily=500GB&kept=25TB&\
                   partition=60KB&bucket=1month&shards=1&window=2d&nodes=21&binds=disk&store=yes&\
                   traffic=nodes&celebrity=both&region=nodes&rack=neither&history=nodes&\
                   erasure=neither&queries=3&partition_of_inbox=user_id,bucket&\
                   order_of_inbox=sent_at,notification_id";
    for (step, answer) in answers.split('&').filter_map(|pair| pair.split_once('=')) {
        finished.set(&format!("answer_{step}_inbox_7"), answer);
    }
    let places = [
        ("list", "view=practice"),
        ("sheet", "view=practice&drill=sheet"),
        ("begun", "view=practice&drill=cars&seed=7"),
    ];
    let mut places: Vec<_> =
        places.map(|(title, link)| (title, panel(&analyse(link).inputs.draft))).into();
    places.push(("finished", panel(&finished)));
    assert_unchanged("practice", places);
}
