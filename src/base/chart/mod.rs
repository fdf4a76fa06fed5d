//! A chart as plain data, laid out on a unit square, and its drawing on any plotters backend.

mod build;
pub mod draw;
mod scale;

pub use build::Builder;
pub use scale::Scale;
use serde::{Deserialize, Serialize};

/// From the left and from the bottom, each 0 to 1.
pub type Point = (f32, f32);

/// All that is needed to show a chart: its drawing, its words and a table of its values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub id: String,
    pub title: String,
    /// The chart's one idea, as a sentence.
    pub summary: String,
    pub plot: Plot,
    pub legend: Vec<(Hue, String)>,
    /// The headings of the readout, and of the table that stands for the chart.
    pub columns: Vec<String>,
    /// Where along the x axis each row of that table lies.
    pub stops: Vec<(f32, Vec<String>)>,
}

/// What is drawn on the canvas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// Earlier ticks win where labels would collide. A line break starts a second row.
    pub x_ticks: Vec<(f32, String)>,
    pub y_ticks: Vec<(f32, String)>,
    pub shapes: Vec<Shape>,
}

/// One mark on the plot, with its points on the unit square. An empty label is not drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub form: Form,
    pub hue: Hue,
    pub points: Vec<Point>,
    pub label: String,
}

/// How a shape's points are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Line,
    /// A filled outline.
    Area,
    /// Two opposite corners.
    Bar,
    /// A limit between two ends.
    Rule,
    /// One marked point.
    Dot,
}

/// One colour for each concept, across all charts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hue {
    Plan,
    Other,
    Disk,
    Expired,
    Writes,
    Bandwidth,
    Good,
    Target,
    Limit,
    Text,
    Grid,
    Surface,
    FirstTable,
    SecondTable,
    ThirdTable,
    FourthTable,
    FifthTable,
    SixthTable,
}

impl Hue {
    /// The colours that tell tables apart.
    pub const OF_TABLES: [Self; 6] = [
        Self::FirstTable,
        Self::SecondTable,
        Self::ThirdTable,
        Self::FourthTable,
        Self::FifthTable,
        Self::SixthTable,
    ];

    /// The CSS variables that hold the colours, in the order of the variants.
    pub const VARIABLES: [&str; 18] = [
        "accent",
        "other",
        "disk",
        "expired",
        "writes",
        "bandwidth",
        "good",
        "warning",
        "critical",
        "muted",
        "line",
        "surface",
        "table-1",
        "table-2",
        "table-3",
        "table-4",
        "table-5",
        "table-6",
    ];

    /// The name of the CSS variable that holds this colour, without its leading `--`.
    pub fn variable(self) -> &'static str {
        Self::VARIABLES[self as usize]
    }
}
