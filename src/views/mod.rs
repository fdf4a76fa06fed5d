//! Plain data for display. The page and the design note both render these blocks, and do no
//! arithmetic.

pub mod aloud;
mod analysis;
pub mod benchmark;
mod block;
pub mod cards;
pub mod controls;
pub mod cost;
pub mod describe;
mod echo;
pub mod failure;
pub mod groups;
pub mod help;
pub mod markdown;
pub mod note;
pub mod order;
pub mod overview;
pub mod pastes;
pub mod practice;
pub mod range;
pub mod running;
pub mod schema;
pub mod tables;
pub mod working;

pub use analysis::{Analysis, constraint_name, limit};
pub(crate) use block::cells;
pub use block::{
    Ask, Block, Cell, Command, Control, Entry, Figure, Line, Marked, Row, Slice, Span, Step,
    Switch, Table, Tick, Tile,
};
