//! The fields that say what is shown, rather than what is planned.

use super::declare::fields;
use super::field::Kind::{Choice, Text, Whole};
use super::{Field, MOST_TABLES, Screen, Swept, Tab, Value};

fields! {
    /// What is open on the page.
    View,
    /// A field of the view.
    ViewKey {
        Screen [screen: Screen] => Field::new("view", "View", Choice(Screen::OPTIONS)),
        Tab [tab: Tab] => Field::new("tab", "Tab", Choice(Tab::OPTIONS)),
        Open [open: f64] => Field::new("open", "Open table", Whole)
            .bounds(1.0, MOST_TABLES as f64).or(1.0)
            .help("The number of the table whose fields and answers are shown."),
        Sweep [swept: Swept] => Field::new("sweep", "Against", Choice(Swept::OPTIONS)),
        Opening => Field::new("opening", "Opening page", Whole).bounds(1.0, 1.0).or_absent("")
            .help("Nobody chose the example, so typing a rate, a row size or a retention starts a \
                   new plan."),
        Down => Field::new("down", "Taken out", Text).or_absent("")
            .help("DC, rack and node numbers, such as 1.2.3,2."),
        Drill => Field::new("drill", "Drill", Text).or_absent(""),
        Seed [seed: f64] => Field::new("seed", "Seed", Whole).bounds(0.0, 4e9).or(1.0),
    }
}

/// The panel that is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Plan(Tab),
    Running,
    Practice,
    Describe,
    Help,
    Order,
}

impl View {
    /// The screen that is open or, in the Plan view, its tab.
    pub fn place(&self) -> Place {
        match self.screen() {
            Screen::Plan => Place::Plan(self.tab()),
            Screen::Running => Place::Running,
            Screen::Practice => Place::Practice,
            Screen::Describe => Place::Describe,
            Screen::Help => Place::Help,
            Screen::Order => Place::Order,
        }
    }

    /// No default here follows another field.
    fn derive(&self, _: ViewKey) -> Option<Value> {
        None
    }
}
