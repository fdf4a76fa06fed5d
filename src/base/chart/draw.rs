//! Draws a plot. Axes have fixed areas and text widths are estimated, since measuring text in a
//! browser forces layout.

use plotters::backend::DrawingBackend;
use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind};
use plotters::element::{Circle, PathElement, Polygon, Rectangle};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor};

use super::{Chart, Form, Hue, Plot, Point, Shape};

/// In CSS pixels. The style sheet places the readout by the same two.
const LEFT: f32 = 54.0;
const RIGHT: f32 = 14.0;
const TOP: f32 = 18.0;
const ROW: f32 = 15.0;
const FONT_SIZE: f32 = 11.0;
const LETTER_WIDTH: f32 = 6.2;
const FONT: &str = "system-ui, sans-serif";

/// The height of an image's title and legend.
const HEADING: f32 = 72.0;

/// A colour for each `Hue`, in the order of the variants.
pub type Palette = [RGBColor; Hue::VARIABLES.len()];
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A drawing area, measured in CSS pixels.
pub struct Canvas<'c, B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    palette: &'c Palette,
    pixel_ratio: f32,
    size: (f32, f32),
    top: f32,
    bottom: f32,
    /// The boxes of the labels drawn so far, as left, top, right and bottom.
    labels: Vec<[f32; 4]>,
}

impl<'c, B: DrawingBackend> Canvas<'c, B> {
    /// Covers the whole backend. `pixel_ratio` is the number of device pixels to a CSS pixel.
    pub fn new(backend: B, pixel_ratio: f32, palette: &'c Palette) -> Self {
        let area = DrawingArea::from(backend);
        let (width, height) = area.dim_in_pixel();
        let size = (width as f32 / pixel_ratio, height as f32 / pixel_ratio);
        Self { area, palette, pixel_ratio, size, top: TOP, bottom: size.1, labels: Vec::new() }
    }

    /// The title, legend and summary, which the page has in HTML and an image must carry itself.
    pub fn heading(&mut self, chart: &Chart) -> Drawn<B> {
        self.area.fill(&self.colour(Hue::Surface))?;
        self.text(&chart.title, Hue::Text, (16.0, 24.0), HPos::Left, 17.0)?;
        let (mut x, mut y) = (16.0, 48.0);
        for (hue, name) in &chart.legend {
            if x + width_of(name) + 32.0 > self.size.0 {
                (x, y) = (16.0, y + ROW);
            }
            self.rectangle(*hue, (x, y - 5.0), (x + 10.0, y + 5.0))?;
            self.text(name, Hue::Text, (x + 15.0, y), HPos::Left, FONT_SIZE)?;
            x += 32.0 + width_of(name);
        }
        let (mut line, mut y) = (String::new(), HEADING + 12.0);
        for word in chart.summary.split(' ').chain([""]) {
            if word.is_empty() || width_of(&line) + width_of(word) > self.size.0 - 40.0 {
                self.text(&std::mem::take(&mut line), Hue::Text, (16.0, y), HPos::Left, FONT_SIZE)?;
                y += ROW;
            }
            line = line + word + " ";
        }
        self.top += y;
        self.size.1 -= 10.0;
        Ok(())
    }

    /// Text is most of a chart's cost, so axis labels that `previous` left on the canvas are kept
    /// where they still hold.
    pub fn plot(&mut self, plot: &Plot, previous: Option<&Plot>) -> Drawn<B> {
        self.bottom = self.size.1 - 9.0 - ROW;
        let foot = self.bottom + 6.0;
        self.rectangle(Hue::Surface, (LEFT - 3.0, self.top - TOP), (self.size.0, foot))?;
        if previous.is_none_or(|previous| previous.y_ticks != plot.y_ticks) {
            self.rectangle(Hue::Surface, (0.0, self.top - TOP), (LEFT - 3.0, foot))?;
            for (place, label) in &plot.y_ticks {
                self.text(
                    label,
                    Hue::Text,
                    (LEFT - 7.0, self.at((0.0, *place)).1),
                    HPos::Right,
                    FONT_SIZE,
                )?;
            }
        }
        if previous.is_none_or(|previous| previous.x_ticks != plot.x_ticks) {
            self.rectangle(Hue::Surface, (0.0, foot), self.size)?;
            self.x_labels(plot)?;
        }
        let grid = plot.y_ticks.iter().map(|(place, _)| (Hue::Grid, self.at((0.0, *place)).1));
        for (hue, y) in grid.chain([(Hue::Other, self.bottom)]) {
            self.rectangle(hue, (LEFT, y), (self.size.0 - RIGHT, y + 1.0))?;
        }
        plot.shapes.iter().try_for_each(|shape| self.shape(shape))?;
        // The marked point's label comes first, since it matters most.
        let (dots, others): (Vec<_>, Vec<_>) =
            plot.shapes.iter().partition(|shape| shape.form == Form::Dot);
        dots.into_iter()
            .chain(others)
            .filter(|shape| !shape.label.is_empty())
            .try_for_each(|shape| self.label(shape))?;
        self.area.present()
    }

    fn x_labels(&mut self, plot: &Plot) -> Drawn<B> {
        let y = self.bottom + 14.0;
        for (place, label) in &plot.x_ticks {
            let half = width_of(label) / 2.0;
            let x = self.at((*place, 0.0)).0.min(self.size.0 - half);
            if self.claim([x - half - 2.0, y, x + half + 2.0, y + ROW]) {
                self.text(label, Hue::Text, (x, y), HPos::Center, FONT_SIZE)?;
            }
        }
        Ok(())
    }

    fn shape(&self, shape: &Shape) -> Drawn<B> {
        let colour = self.colour(shape.hue);
        let pixels =
            || shape.points.iter().map(|point| self.pixel(self.at(*point))).collect::<Vec<_>>();
        match (shape.form, shape.points.as_slice()) {
            (Form::Line, _) => {
                self.area.draw(&PathElement::new(pixels(), colour.stroke_width(self.length(2.0))))
            }
            (Form::Area, _) => self.area.draw(&Polygon::new(pixels(), colour.filled())),
            (Form::Bar, [from, to]) => {
                let ((left, bottom), (right, top)) = (self.at(*from), self.at(*to));
                self.rectangle(shape.hue, (left, top.min(bottom - 1.0)), (right, bottom))
            }
            (Form::Rule, [from, to]) => {
                let ((left, bottom), (right, top)) = (self.at(*from), self.at(*to));
                self.rectangle(
                    shape.hue,
                    (left, top),
                    (right.max(left + 1.0), bottom.max(top + 1.0)),
                )
            }
            (Form::Dot, [point]) => {
                let (x, y) = self.at(*point);
                let centre = self.pixel((x.max(LEFT + 3.0), y));
                self.area.draw(&Circle::new(
                    centre,
                    self.length(6.0),
                    self.colour(Hue::Surface).filled(),
                ))?;
                self.area.draw(&Circle::new(centre, self.length(4.0), colour.filled()))
            }
            _ => Ok(()),
        }
    }

    /// Takes the first free place of a few, and leaves the label out if there is none.
    fn label(&mut self, shape: &Shape) -> Drawn<B> {
        let [first, last] = [shape.points.first(), shape.points.last()]
            .map(|point| self.at(*point.unwrap_or(&(0.0, 0.0))));
        let half = width_of(&shape.label) / 2.0;
        let (middle, beside) = ((first.0 + last.0) / 2.0, half + 5.0);
        let places = match shape.form {
            Form::Rule => [0.0, 1.0, 2.0].map(|row| (last.0 + beside, last.1 + 6.0 + ROW * row)),
            Form::Dot => {
                [(middle, last.1 - 15.0), (middle - beside - 4.0, last.1), (middle, last.1 + 15.0)]
            }
            Form::Line => [-10.0, 11.0, 25.0].map(|below| (last.0 - beside, last.1 + below)),
            _ => [(middle, last.1 - 8.0); 3],
        };
        for (x, y) in places {
            let x = x.min(self.size.0 - half - 2.0).max(LEFT + half);
            let y = y.max(self.top - 10.0).min(self.bottom - 7.0);
            if self.claim([x - half, y - 6.0, x + half, y + 6.0]) {
                if shape.form != Form::Bar {
                    let backing = self.colour(Hue::Surface).mix(0.85).filled();
                    self.area.draw(&Rectangle::new(
                        [
                            self.pixel((x - half - 2.0, y - 7.0)),
                            self.pixel((x + half + 2.0, y + 6.0)),
                        ],
                        backing,
                    ))?;
                }
                let hue = if matches!(shape.hue, Hue::Plan | Hue::Target | Hue::Limit) {
                    shape.hue
                } else {
                    Hue::Text
                };
                return self.text(&shape.label, hue, (x, y), HPos::Center, FONT_SIZE);
            }
        }
        Ok(())
    }

    fn claim(&mut self, wanted: [f32; 4]) -> bool {
        let overlaps = |held: &[f32; 4]| {
            wanted[0] < held[2] && held[0] < wanted[2] && wanted[1] < held[3] && held[1] < wanted[3]
        };
        let is_free = !self.labels.iter().any(overlaps);
        if is_free {
            self.labels.push(wanted);
        }
        is_free
    }

    fn text(&self, text: &str, hue: Hue, at: (f32, f32), anchor: HPos, size: f32) -> Drawn<B> {
        let font =
            FontDesc::new(FontFamily::Name(FONT), f64::from(self.length(size)), FontStyle::Normal);
        self.area.draw_text(
            text,
            &font.color(&self.colour(hue)).pos(Pos::new(anchor, VPos::Center)),
            self.pixel(at),
        )
    }

    fn rectangle(&self, hue: Hue, from: (f32, f32), to: (f32, f32)) -> Drawn<B> {
        self.area
            .draw(&Rectangle::new([self.pixel(from), self.pixel(to)], self.colour(hue).filled()))
    }

    fn at(&self, (x, y): Point) -> (f32, f32) {
        (LEFT + x * (self.size.0 - LEFT - RIGHT), self.bottom - y * (self.bottom - self.top))
    }

    fn pixel(&self, (x, y): (f32, f32)) -> (i32, i32) {
        ((x * self.pixel_ratio).round() as i32, (y * self.pixel_ratio).round() as i32)
    }

    fn length(&self, css_pixels: f32) -> u32 {
        (css_pixels * self.pixel_ratio).round() as u32
    }

    fn colour(&self, hue: Hue) -> RGBColor {
        self.palette[hue as usize]
    }
}

fn width_of(text: &str) -> f32 {
    text.chars().map(|letter| if matches!(letter, 'm' | 'M') { 1.7 } else { 1.0 }).sum::<f32>()
        * LETTER_WIDTH
}
