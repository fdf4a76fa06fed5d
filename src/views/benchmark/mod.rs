//! The Benchmark tab: a load test of the plan's own tables, and the node's limits that follow from
//! its result.

mod faults;
mod limits;
mod mix;
mod names;
mod result;
mod script;

use mix::{Kind, Mix, SLOTS};
pub use names::file_name;
pub use script::script;

use super::pastes::Pastes;
use super::{Analysis, Block, Cell, Command, Table, cards, cells, limit};
use crate::base::units::print::{counted, share};
use crate::plan::nodes::Constraint;

const LATTE: &str = "0.29.0";
const MOST_LISTED: usize = 12;

/// The whole tab.
pub fn benchmark(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    vec![workload(analysis, pastes), result::section(analysis, pastes)]
}

fn workload(analysis: &Analysis, pastes: &mut Pastes) -> Block {
    let mix = Mix::of(analysis);
    let why = match analysis.plan.nodes.demand.binding() {
        _ if cards::rests_on_assumed_limits(analysis) => {
            "and what a node can take is assumed. A test on your own hardware may change the \
             count several times over."
        }
        Constraint::Requests | Constraint::Bandwidth => {
            "by limits that you gave or measured. Test again if the workload or the machines \
             change."
        }
        Constraint::Disk | Constraint::Replicas => {
            "so a test may not change the count. It does show how much room the peak has."
        }
    };
    let opening = format!("This plan is limited by {}, {why}", limit(&analysis.plan.nodes.demand));
    let offer = "This script for the load tester latte has the plan’s tables, row sizes and mix \
                 of requests.";
    let mut blocks = vec![
        Block::Text(opening),
        Block::Bar(vec![Block::Text(offer.to_owned()), Block::Command(Command::SaveWorkload)]),
        Block::Code { language: "commands".to_owned(), text: commands(analysis, &mix) },
        Block::Table(conditions(analysis, &mix)),
    ];
    let code = Block::Code { language: "workload".to_owned(), text: script(analysis, pastes) };
    blocks.push(Block::details(
        "What the script does",
        vec![Block::Table(shares(analysis, &mix)), Block::Note(about(analysis, &mix)), code],
    ));
    Block::section("workload", "1. Run the plan on a test cluster", blocks)
}

/// Nothing that the user wrote is in these.
fn commands(analysis: &Analysis, mix: &Mix) -> String {
    let (level, keyspace) = (mix.level.label(), names::keyspace(analysis));
    // The report repeats the RF only if it is given here.
    let target = format!("{} \"$NODE\" -P rf={:.0}", file_name(analysis), analysis.cluster().rf());
    let mut lines = vec![
        format!("cargo install --locked latte-cli --version {LATTE}"),
        "NODE=192.0.2.1  # any node of the test cluster".to_owned(),
        format!("latte schema {target}"),
    ];
    if mix.has_reads() {
        lines.extend([
            "# Fill the tables that are read. Add -P rows=N here and below for fewer rows."
                .to_owned(),
            format!("latte load {target} --threads 4"),
        ]);
    }
    lines.extend([
        format!("latte run {target} --consistency {level} \\"),
        "  --threads 4 --duration 30m --sampling 10s --output report.json".to_owned(),
        "# Afterwards, to clean up:".to_owned(),
        format!("cqlsh \"$NODE\" -e 'DROP KEYSPACE {keyspace}'"),
        format!("nodetool clearsnapshot --all -- {keyspace}\n"),
    ]);
    lines.join("\n")
}

fn conditions(analysis: &Analysis, mix: &Mix) -> Table {
    let mut table = Table::new("What makes a run count", &["A run counts with", "Why"]);
    let (nodes, rf) = (counted(analysis.cluster().rf(), "node"), analysis.cluster().rf());
    table.row(cells![
        format!("RF {rf}, on {nodes} or more"),
        "A lone node does none of the work of replication, and so looks faster."
    ]);
    table.row(cells![
        "At least 10 minutes",
        "A short run never pays for compaction. Aim for 30, with pending compactions level."
    ]);
    if mix.has_reads() {
        table.row(cells![
            "More data than memory",
            "Otherwise every read is served from the cache. “latte load” sees to this."
        ]);
    }
    table.row(cells![
        "A client to spare",
        "Run latte on a machine of its own. Raise --threads and --concurrency until the rate \
         stops rising."
    ]);
    table
}

fn shares(analysis: &Analysis, mix: &Mix) -> Table {
    let mut table = Table::new("The mix of requests", &["Table", "Request", "Share"]);
    for operation in mix.operations.iter().take(MOST_LISTED) {
        let kind = match operation.kind {
            Kind::Write => "Writes",
            Kind::Read => "Queries",
            Kind::Delete => "Deletes",
        };
        let name = analysis.inputs.scenario.name(operation.table);
        table.row(cells![name, kind, Cell::figure(share(operation.slots as f64 / SLOTS as f64))]);
    }
    table
}

fn about(analysis: &Analysis, mix: &Mix) -> String {
    format!(
        "It works in a keyspace of its own, {}, and touches no other. Each table keeps its kind \
         of key and its compaction. One column stands in for its own, with the planned size and \
         compression. latte takes one consistency level for a run, so it uses the plan’s \
         strictest, {}.",
        names::keyspace(analysis),
        mix.level.label()
    )
}
