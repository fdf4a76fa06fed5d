//! Lays values out on the unit square.

use super::{Chart, Form, Hue, Plot, Scale, Shape};

/// A chart under way. It takes values in the axes' own units, and clamps them to the plot.
pub struct Builder {
    pub x: Scale,
    pub y: Scale,
    chart: Chart,
}

impl Builder {
    /// An empty chart with ticks at round values on both axes.
    pub fn new(id: &str, title: &str, x: Scale, y: Scale) -> Self {
        let plot = Plot { x_ticks: x.ticks(), y_ticks: y.ticks(), ..Plot::default() };
        Self {
            x,
            y,
            chart: Chart { id: id.to_owned(), title: title.to_owned(), plot, ..Chart::default() },
        }
    }

    /// Replaces the round values along the x axis with names.
    pub fn x_labels(&mut self, labels: Vec<(f64, String)>) {
        self.chart.plot.x_ticks =
            labels.into_iter().map(|(at, label)| (self.x.place(at), label)).collect();
    }

    /// Adds an entry to the legend, and draws nothing.
    pub fn key(&mut self, hue: Hue, name: &str) {
        self.chart.legend.push((hue, name.to_owned()));
    }

    /// Joins the points in order, with no label or legend entry.
    pub fn line(&mut self, hue: Hue, points: &[(f64, f64)]) {
        self.shape(Form::Line, hue, points, "");
    }

    /// A line with its name at its end.
    pub fn named_line(&mut self, hue: Hue, points: &[(f64, f64)], name: &str) {
        self.shape(Form::Line, hue, points, name);
    }

    /// Fills down to the x axis.
    pub fn area(&mut self, hue: Hue, points: &[(f64, f64)]) {
        if let (Some(first), Some(last)) = (points.first(), points.last()) {
            self.shape(
                Form::Area,
                hue,
                &[points, &[(last.0, f64::MIN), (first.0, f64::MIN)]].concat(),
                "",
            );
        }
    }

    /// A bar in the slot that runs from `slot` to `slot + 1`.
    pub fn bar(&mut self, hue: Hue, slot: f64, (bottom, top): (f64, f64), label: &str) {
        self.shape(Form::Bar, hue, &[(slot + 0.14, bottom), (slot + 0.86, top)], label);
    }

    /// A horizontal rule with an entry in the legend, unless `y` is off the axis.
    pub fn limit(&mut self, hue: Hue, y: f64, label: &str) {
        if self.y.holds(y) {
            // Named in the legend, since a label would cover the data on one side or the other.
            self.shape(Form::Rule, hue, &[(f64::MIN, y), (f64::MAX, y)], "");
            self.key(hue, label);
        }
    }

    /// A labelled vertical rule, unless `x` is off the axis.
    pub fn moment(&mut self, hue: Hue, x: f64, label: &str) {
        if self.x.holds(x) {
            self.shape(Form::Rule, hue, &[(x, f64::MIN), (x, f64::MAX)], label);
        }
    }

    /// Marks one point. Its label takes precedence over those of other shapes.
    pub fn dot(&mut self, hue: Hue, point: (f64, f64), label: &str) {
        self.shape(Form::Dot, hue, &[point], label);
    }

    /// Adds a row to the chart's table, which the readout shows at `x`.
    pub fn stop(&mut self, x: f64, cells: Vec<String>) {
        self.chart.stops.push((self.x.place(x), cells));
    }

    /// Completes the chart with its one-sentence summary and a heading for each cell of a stop.
    pub fn finish(self, summary: String, columns: &[&str]) -> Chart {
        Chart {
            summary,
            columns: columns.iter().map(|column| (*column).to_owned()).collect(),
            ..self.chart
        }
    }

    /// Turns points into the corners of a staircase, for whole numbers.
    pub fn steps(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
        let corners = points.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
        corners.chain(points.last().copied()).collect()
    }

    fn shape(&mut self, form: Form, hue: Hue, points: &[(f64, f64)], label: &str) {
        let points = points.iter().map(|(x, y)| (self.x.place(*x), self.y.place(*y))).collect();
        self.chart.plot.shapes.push(Shape { form, hue, points, label: label.to_owned() });
    }
}
