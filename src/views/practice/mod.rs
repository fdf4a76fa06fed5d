//! The Practice view: the list of drills, one drill, or the printable sheet. A drill holds a
//! prompt, its data and a scenario. Keys are judged by rules, and every figure comes from `plan()`.

mod answers;
mod attempt;
mod designing;
mod designs;
pub mod drills;
mod estimating;
mod follow_up_section;
pub mod follow_ups;
pub mod keys;
mod list;
pub mod marking;
pub mod progress;
pub mod questions;
mod sheet;

use answers::Answers;
use drills::Drill;

use super::{Analysis, Block, Marked};
use crate::plan::scenario::names::RESETS;
use crate::plan::scenario::{Change, ViewKey};

const SHEET: &str = "sheet";
const GOOD: &str = "Good";

/// What is shown, and what the page is to keep.
pub struct Practice {
    pub blocks: Vec<Block>,
    /// What the draft is to take up, such as the answers from before a reload.
    pub adoption: Change,
    /// The text that is to be stored.
    pub progress: String,
}

/// For the drill that the draft names, given the stored text.
pub fn practice(analysis: &Analysis, stored: &str) -> Practice {
    let draft = &analysis.inputs.draft;
    let resets = draft.typed(RESETS).and_then(|text| text.parse().ok());
    let mut progress = progress::after_resets(stored, resets);
    let mut adoption =
        if resets.is_none() { Change::default().edit(RESETS, "0") } else { Change::default() };
    let id = draft.get(ViewKey::Drill).trim();
    let Some(drill) = Drill::named(id) else {
        let blocks = match id {
            SHEET => sheet::sheet(),
            _ => list::list(analysis, &progress, resets.unwrap_or(0), !id.is_empty()),
        };
        return Practice { blocks, adoption, progress };
    };

    for (name, text) in progress::answers(&progress, drill).unwrap_or_default().1 {
        if draft.typed(&name).is_none() {
            adoption = adoption.edit(&name, &text);
        }
    }
    let draft = draft.with(&adoption);
    let answers = Answers::new(&draft, drill.id, analysis.inputs.view.seed() as u64);
    let (blocks, finished) = attempt::attempt(analysis, drill, &answers);
    if let Some(attempt) = finished {
        progress = attempt.added_to(&progress);
    }
    if !answers.submitted().is_empty() {
        progress = progress::with_answers(&progress, drill, &answers.submitted());
    }
    Practice { blocks, adoption, progress }
}

/// A seed from the clock, and from how much has been done, so that each start deals new numbers.
fn start(analysis: &Analysis, drill: &Drill, label: &str) -> Change {
    let seed =
        (analysis.today.0 as u64 + analysis.inputs.draft.named_texts().count() as u64) % 1_000_000;
    open(drill, seed, label)
}

fn open(drill: &Drill, seed: u64, label: &str) -> Change {
    Change::new(label).text(ViewKey::Drill, drill.id).text(ViewKey::Seed, &seed.to_string())
}

fn back() -> Change {
    Change::new("All drills").clear(ViewKey::Drill).clear(ViewKey::Seed)
}

fn marked(label: &str, answer: String, is_good: bool, remark: String) -> Marked {
    let verdict = if is_good { GOOD } else { "Missed" }.to_owned();
    Marked { label: label.to_owned(), answer, verdict, remark, changes: Vec::new() }
}
