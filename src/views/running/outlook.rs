//! When the disks fill: the forecast, its dates, and what it takes for granted.

use super::dates::Calendar;
use super::model::fixes::{Fix, Patient};
use super::model::forecast::{Forecast, Line};
use super::model::ring::{Owner, Ring, waits_for_repair};
use super::verdict;
use crate::base::units::print::{capitalised, count, listed, share};
use crate::base::units::{DAY, Seconds};
use crate::plan::advice::Finding;
use crate::plan::cost::Market;
use crate::plan::cost::catalogue::Prices;
use crate::plan::scenario::{Observed, ObservedKey, Value};
use crate::views::{Analysis, Block, Span, Tile};

const READING: Seconds = Seconds(0.0);

/// All that follows from a running cluster's figures. Times count from the reading.
pub struct Outlook {
    pub ring: Ring,
    pub calendar: Calendar,
    pub forecast: Forecast,
    /// The same without snapshots.
    pub load: Forecast,
    /// None unless a line is crossed within the time that is looked ahead.
    pub fixes: Vec<Fix>,
    /// The time that they are sized for.
    pub until: Seconds,
}

impl Outlook {
    /// Fixes are priced at the draft's own prices.
    pub fn new(analysis: &Analysis, ring: Ring) -> Self {
        let (calendar, forecast) = (Calendar::of(analysis), Forecast::new(&ring));
        let patient = Patient::new(&ring, &forecast, calendar.today);
        let load = Forecast::new(&ring.without_snapshots());
        let mut outlook =
            Self { ring, calendar, forecast, load, fixes: Vec::new(), until: patient.until };
        if Line::ALL.iter().any(|line| outlook.soon(*line).is_some()) {
            outlook.fixes =
                patient.fixes(&Market { prices: Prices::of(&analysis.inputs.draft), shape: None });
        }
        outlook
    }

    /// The end of the time that is looked ahead.
    pub fn horizon(&self) -> Seconds {
        self.calendar.today + self.ring.observed.horizon()
    }

    /// When a line is crossed, if that is before the horizon.
    pub fn soon(&self, line: Line) -> Option<Seconds> {
        self.forecast.crosses(line, READING).filter(|time| *time <= self.horizon())
    }

    /// Whether the node's growth, or that of any table, was given.
    pub fn knows_growth(&self) -> bool {
        let of_a_table = self.ring.tables.iter().any(|it| it.figures.table_growth().is_some());
        self.ring.observed.growth().is_some() || of_a_table
    }

    /// The verdict, and the date on which each line is crossed.
    pub(super) fn section(&self, found: &[Finding]) -> Block {
        let tiles = Line::ALL.map(|line| self.crossing(line)).into_iter().chain([self.levelling()]);
        let mut blocks = vec![verdict::of(self, found).into(), Block::Tiles(tiles.collect())];
        if self.calendar.is_unreadable {
            let problem =
                "“Measured on” is not a past date, so today stands in. Write it as 2027-01-31.";
            blocks.push(Block::Problem(problem.to_owned()));
        }
        blocks.push(Block::Note(self.assumptions()));
        Block::section("outlook", "When the disks fill", blocks)
    }

    fn never(&self) -> Span {
        Span::plain(if self.knows_growth() { "Never" } else { "Unknown" })
    }

    fn crossing(&self, line: Line) -> Tile {
        let (id, label) = match line {
            Line::Planning => ("planning-line", "Past the planning line"),
            Line::NoRoom => ("no-room", "No room to compact"),
            Line::Full => ("full", "Full"),
        };
        let time = self.forecast.crosses(line, READING);
        let level = self.forecast.level(line, self.forecast.at(time.unwrap_or(READING)));
        let level = format!("{} of the disk", share(level.0.max(0.0) / self.ring.disk.0));
        match time {
            None => Tile::new(label, self.never(), level),
            Some(READING) => Tile::new(label, Span::figure("Already".to_owned(), id, 0.0), level),
            Some(time) => {
                let detail = format!("{}, at {level}", capitalised(&self.calendar.relative(time)));
                Tile::new(label, Span::figure(self.calendar.date(time), id, time.0), detail)
            }
        }
    }

    fn levelling(&self) -> Tile {
        let label = "Tables level off";
        match self.load.levels_off() {
            _ if !self.knows_growth() => Tile::new(label, self.never(), "Growth is not known"),
            None => Tile::new(label, self.never(), "They go on growing"),
            Some(time) => {
                let when =
                    if time == READING { "Already".to_owned() } else { self.calendar.date(time) };
                let filled = share(self.forecast.at(time).used / self.ring.disk);
                Tile::new(
                    label,
                    Span::figure(when, "levels-off", time.0),
                    format!("At {filled} on the fullest node"),
                )
            }
        }
    }

    /// The tables that something holds for, or `lone` where there is only one.
    fn those(&self, lone: &str, is_so: &dyn Fn(&Observed) -> bool) -> Option<String> {
        let tables = self.ring.tables.iter().filter(|table| is_so(&table.figures));
        let names: Vec<&str> = tables.map(|table| table.name.as_str()).collect();
        match names.len() {
            0 => None,
            _ if self.ring.tables.len() == 1 => Some(lone.to_owned()),
            1..=3 => Some(listed(&names)),
            many => Some(format!("{many} tables")),
        }
    }

    fn assumptions(&self) -> String {
        let is_unknown = |key| !self.ring.observed.is_typed(key);
        let those = |is_so: &dyn Fn(&Observed) -> bool| self.those("the table", is_so);
        let main =
            self.ring.parts.iter().find(|it| it.owner == Owner::Table(0)).and_then(|it| it.expiry);
        let is_young = self.ring.observed.growth().is_some_and(|growth| growth.0 > 0.0);
        let has_snapshots = self.ring.parts.iter().any(|part| part.snapshot.0 > 0.0);
        let sentences = [
            Some(format!(
                "Measured on {}. Traffic is taken to stay as it is.",
                self.calendar.date(READING)
            )),
            those(&|it| !it.is_typed(ObservedKey::Ttl)).map(|it| {
                format!("The TTL of {it} is unknown, so nothing there is taken to expire.")
            }),
            those(&waits_for_repair).map(|it| {
                format!(
                    "ScyllaDB drops expired rows only after a repair, so {it} is taken to keep \
                     them all. Type the time between repairs as the grace period."
                )
            }),
            those(&|it| {
                it.value(ObservedKey::Ttl) == Some(Value::Forever) && it.strategy().is_none()
            })
            .map(|it| {
                format!(
                    "The compaction of {it} is taken to be STCS, which may need as much room \
                     again."
                )
            }),
            main.filter(|_| is_unknown(ObservedKey::Age) && is_young).map(|it| {
                format!(
                    "The main table’s age is unknown; its size suggests {} days.",
                    count((it.age.0 / DAY).round())
                )
            }),
            main.filter(|_| is_unknown(ObservedKey::Window) && is_unknown(ObservedKey::Compaction))
                .map(|it| format!("It is taken to have TWCS windows of {}.", it.window)),
            is_unknown(ObservedKey::Fullest)
                .then(|| "The fullest node is taken to be the mean.".to_owned()),
            has_snapshots.then(|| {
                "Snapshots are taken to be kept, so they grow as the files that they hold are \
                 replaced."
                    .to_owned()
            }),
            (!has_snapshots && is_unknown(ObservedKey::Snapshots))
                .then(|| "Snapshots are unknown, and not counted.".to_owned()),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
