//! How a value came to be in a field.

use serde::{Deserialize, Serialize};

/// It travels with a field's text, and in links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// The user stands behind it.
    Given,
    /// It is somebody's guess.
    Assumed,
    /// It was worked out from the table's schema and mean lengths, and follows those lengths.
    Estimated,
    /// It was measured, as on sample rows.
    Measured,
    /// A pasted schema says so, or leaves it to the database's default.
    Schema,
}

impl Mark {
    /// Those that a link lists, each under its word.
    pub const LISTED: [Self; 4] = [Self::Assumed, Self::Estimated, Self::Measured, Self::Schema];

    /// The word beside a field, and the link key that lists the fields so marked.
    pub fn word(self) -> &'static str {
        ["given", "assumed", "estimated", "measured", "schema"][self as usize]
    }

    /// Whether the value is a guess, or rests on one.
    pub fn is_a_guess(self) -> bool {
        matches!(self, Self::Assumed | Self::Estimated)
    }
}
