//! Interview drills. A drill holds a prompt and a scenario; every answer comes from `plan()`.

pub mod drills;
pub mod follow_ups;
pub mod marking;
pub mod progress;
pub mod questions;
