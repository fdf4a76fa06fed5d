//! One follow-up at a time, each with its before and after.

use super::answers::Answers;
use super::drills::Drill;
use super::marked;
use crate::base::units::print::count;
use crate::plan::failure::availability::{Outcome, outcome};
use crate::plan::failure::outage::Outage;
use crate::plan::scenario::{Field, Kind, Level, Scenario, TableId};
use crate::plan::table::TablePlan;
use crate::plan::{Plan, plan};
use crate::views::practice::follow_ups::{FOLLOW_UPS, FollowUp, MOVES, what_moves};
use crate::views::{Analysis, Block, Cell, Table, cells};

const FIELD: Field = Field::new("moves", "What moves", Kind::Choice(&MOVES)).or_absent("");

/// The follow-ups answered so far, each marked, and then the next question.
pub fn section(drill: &Drill, own: &Analysis, answers: &Answers) -> Block {
    let mut blocks = vec![Block::Note("These are not counted.".to_owned())];
    let named = |id| FOLLOW_UPS.iter().find(|follow_up| follow_up.id == id);
    for follow_up in drill.follow_ups.split(' ').filter_map(named) {
        let question = format!("{} What moves in the design?", follow_up.question);
        let chosen = match answers.choice(follow_up.id, question, &FIELD) {
            Ok(chosen) => chosen,
            Err(ask) => {
                blocks.push(*ask);
                break;
            }
        };
        let (before, scenario) = (&own.inputs.scenario, (follow_up.change)(&own.inputs.scenario));
        let after = plan(&scenario);
        let right = what_moves(&own.plan, &after);
        let moves =
            ["The bucket or the shards move", "The nodes move", "Both move", "Nothing moves"];
        let remark = format!("{}. {}", moves[right], follow_up.lesson);
        let mark = marked(follow_up.title, MOVES[chosen].1.to_owned(), chosen == right, remark);
        blocks.push(Block::Marks(vec![mark]));
        blocks.push(Block::Table(comparison(follow_up, (before, &own.plan), (&scenario, &after))));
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
        let TablePlan { compaction, partition, .. } = *plan.table(TableId::FIRST);
        [
            ("Bucket", partition.map_or("None".to_owned(), |it| it.bucket.to_string())),
            ("Shards", count(partition.map_or(1.0, |it| it.shards))),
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
