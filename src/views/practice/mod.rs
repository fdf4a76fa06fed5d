//! The Practice view: the list of drills, one drill, or the printable sheet. A drill holds a prompt
//! and a scenario; every answer comes from `plan()`.

mod attempt;
pub mod drills;
mod follow_up_section;
pub mod follow_ups;
mod list;
pub mod marking;
pub mod progress;
pub mod questions;
mod sheet;

use super::{Analysis, Block};
use crate::plan::scenario::{Change, ViewKey};
use crate::views::practice::drills::Drill;

const SHEET: &str = "sheet";

/// Also returns the progress to store, when a drill has just been finished.
pub fn practice(analysis: &Analysis, progress: &str) -> (Vec<Block>, Option<String>) {
    let id = analysis.inputs.draft.get(ViewKey::Drill).trim();
    match Drill::named(id) {
        Some(drill) => attempt::attempt(analysis, drill, progress),
        None if id == SHEET => (sheet::sheet(), None),
        None => (list::list(analysis, progress, !id.is_empty()), None),
    }
}

/// A seed from the clock, and from how much has been done, so that each start deals new numbers.
fn start(analysis: &Analysis, drill: &Drill, label: &str) -> Change {
    let seed =
        (analysis.today.0 as u64 + analysis.inputs.draft.named_texts().count() as u64) % 1_000_000;
    Change::new(label).text(ViewKey::Drill, drill.id).text(ViewKey::Seed, &seed.to_string())
}

fn back() -> Change {
    Change::new("All drills").clear(ViewKey::Drill).clear(ViewKey::Seed)
}
