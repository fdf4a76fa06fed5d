//! The drills, and how earlier ones went.

use super::{SHEET, open, start};
use crate::base::units::print::{counted, listed};
use crate::plan::scenario::names::RESETS;
use crate::plan::scenario::{Change, ViewKey};
use crate::views::practice::drills::{DRILLS, Drill};
use crate::views::practice::progress::{Progress, answers};
use crate::views::{Analysis, Block, Entry};

/// The opening page of practice; `is_unknown` says that the link named no real drill.
pub fn list(analysis: &Analysis, stored: &str, resets: u32, is_unknown: bool) -> Vec<Block> {
    let progress = Progress::read(stored);
    let unfinished = |drill: &Drill| {
        let (seed, _) = answers(stored, drill)?;
        progress.0.iter().all(|it| (it.drill.id, it.seed) != (drill.id, seed)).then_some(seed)
    };
    let take_up = |drill, label| match unfinished(drill) {
        Some(seed) => open(drill, seed, label),
        None => start(analysis, drill, label),
    };
    let mut about = vec![Block::Text(
        "Design a system as you would at a whiteboard: say whether Cassandra fits, pick the \
         queries, build the keys, and then size it. Each sum is marked on your own earlier \
         answers. An estimate may be 2x out, but a limit must be kept."
            .to_owned(),
    )];
    about.extend(
        is_unknown
            .then(|| Block::Problem("The link names a drill that does not exist.".to_owned())),
    );
    let sheet = Change::new("One-page sheet").text(ViewKey::Drill, SHEET);
    about.push(Block::Offer(
        format!("Next: {}.", progress.next().title),
        vec![take_up(progress.next(), "Start"), sheet],
    ));

    let entry = |drill| {
        let marks = match (unfinished(drill), progress.latest(drill)) {
            (Some(_), _) => ", under way".to_owned(),
            (None, Some(attempt)) => format!(", last time {}", attempt.score()),
            (None, None) => String::new(),
        };
        Entry {
            id: drill.id.to_owned(),
            detail: format!("{}{marks}", drill.level),
            change: take_up(drill, drill.title),
        }
    };
    let mut blocks = vec![
        Block::section("about", "Interview practice", about),
        Block::Entries(DRILLS.iter().map(entry).collect()),
    ];
    if !progress.0.is_empty() {
        let missed: Vec<String> = progress
            .most_missed()
            .iter()
            .take(3)
            .map(|(step, times)| format!("{} ({times})", step.field().term()))
            .collect();
        let missed = if missed.is_empty() {
            "No step missed.".to_owned()
        } else {
            format!("Most often missed: {}.", listed(&missed))
        };
        let text = format!("{} finished. {missed}", counted(progress.0.len() as f64, "drill"));
        blocks.push(Block::section(
            "progress",
            "Your progress",
            vec![
                Block::Text(text),
                Block::Note("It is kept in this browser only.".to_owned()),
                Block::Buttons(vec![
                    Change::new("Reset progress").edit(RESETS, &(resets + 1).to_string()),
                ]),
            ],
        ));
    }
    blocks
}
