//! One follow-up at a time, each with its before and after.

use super::attempt::Answers;
use super::questions::partition_of;
use crate::base::units::print::count;
use crate::plan::failure::availability::{Outcome, outcome};
use crate::plan::failure::outage::Outage;
use crate::plan::scenario::{Field, Kind, Level, Scenario, TableId, Value};
use crate::plan::{Plan, plan};
use crate::views::practice::follow_ups::{FOLLOW_UPS, FollowUp, MOVES, what_moves};
use crate::views::{Analysis, Block, Cell, Marked, Table, cells};

const FIELD: Field = Field::new("moves", "What moves", Kind::Choice(&MOVES)).or_absent("");

/// The follow-ups answered so far, each marked, and then the next question.
pub fn section(own: &Analysis, answers: &Answers) -> Block {
    let mut blocks = vec![Block::Note("These are not counted.".to_owned())];
    for follow_up in &FOLLOW_UPS {
        let chosen = match answers.get(
            follow_up.id,
            &FIELD,
            format!("{} What moves in the design?", follow_up.question),
            Vec::new(),
        ) {
            Ok(Value::Choice(chosen)) => chosen,
            asking => {
                blocks.extend(asking.err().map(|ask| *ask));
                break;
            }
        };
        let scenario = (follow_up.change)(&own.inputs.scenario);
        let after = plan(&scenario);
        let right = what_moves(&own.plan, &after);
        let correction = if chosen == right {
            String::new()
        } else {
            format!(
                "What moves is {}. ",
                MOVES[right]
                    .1
                    .to_lowercase()
                    .replace("both of those", "both the layout and the nodes")
            )
        };
        let verdict = if chosen == right { "Good" } else { "Missed" }.to_owned();
        let remark = correction + follow_up.lesson;
        blocks.push(Block::Marks(vec![Marked {
            changes: Vec::new(),
            label: follow_up.title.to_owned(),
            answer: MOVES[chosen].1.to_owned(),
            verdict,
            remark,
        }]));
        blocks.push(Block::Table(comparison(
            follow_up,
            (&own.inputs.scenario, &own.plan),
            (&scenario, &after),
        )));
    }
    Block::section("follow-ups", "Follow-ups", blocks)
}

fn comparison(
    follow_up: &FollowUp,
    before: (&Scenario, &Plan),
    after: (&Scenario, &Plan),
) -> Table {
    let figures = |(scenario, plan): (&Scenario, &Plan), down| {
        let dcs = Outage::read(down).dcs(&scenario.cluster, &plan.nodes);
        let compaction = plan.table(TableId::FIRST).compaction;
        [
            ("Bucket", partition_of(plan).bucket.to_string()),
            ("Shards", count(partition_of(plan).shards)),
            ("Window", compaction.window.map(|window| window.to_string()).unwrap_or_default()),
            ("Grace", compaction.grace.to_string()),
            ("Nodes per DC", count(plan.nodes.per_dc)),
            ("Total nodes running", count(dcs.iter().map(|dc| dc.up()).sum())),
            (
                "LOCAL_QUORUM",
                if outcome(Level::LocalQuorum, &dcs, 0) == Outcome::AllSucceed {
                    "Succeeds"
                } else {
                    "Fails"
                }
                .to_owned(),
            ),
        ]
    };
    let mut table = Table::new(
        &format!("{}: before and after", follow_up.title),
        &["Figure", "Before", "After"],
    );
    for ((name, was), (_, is)) in
        figures(before, "").into_iter().zip(figures(after, follow_up.down))
    {
        let has_moved = was != is;
        if has_moved
            || ["Bucket", "Nodes per DC"].contains(&name)
            || (name == "LOCAL_QUORUM" && !follow_up.down.is_empty())
        {
            table.row(cells![name, Cell::figure(was), Cell::figure(is)]).is_chosen = has_moved;
        }
    }
    table
}
