//! What to buy and when: as tiles, a chart and tables, and as CSV.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{count, counted, date_after};
use crate::base::units::{DAY, Dollars, HOUR, Seconds, Unit, YEAR};
use crate::plan::cost::Market;
use crate::plan::cost::spend::Year;
use crate::plan::joining::Joining;
use crate::plan::scenario::{Change, ClusterKey, Screen, ViewKey};
use crate::plan::schedule::{self, Order, Step};
use crate::plan::timeline::Timeline;
use crate::views::running::dates::today;
use crate::views::{Analysis, Block, Cell, Command, Span, Table, Tile, cells, order};

/// The rest are folded away.
const ORDERS_SHOWN: usize = 8;
const SAMPLES: u32 = 96;

/// A plan's schedule, with its prices.
pub struct Priced<'p> {
    analysis: &'p Analysis,
    market: &'p Market,
    steps: Vec<Step>,
}

/// The first order and the spend, then each order.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let priced = Priced::new(analysis, market);
    let orders = priced.orders();
    let (first, later) = orders.split_at(orders.len().min(ORDERS_SHOWN));
    let controls = [
        (ClusterKey::Step, "Orders fall on these steps, at the last one before nodes run short."),
        (ClusterKey::Owned, "Those that you have already, in all DCs. They are not ordered again."),
    ];
    let controls = controls.map(|(key, help)| super::described(analysis, key, help)).into();
    let open = Change::new("Open the one-page order").choose(ViewKey::Screen, Screen::Order);
    let mut blocks = vec![
        Block::Tiles(priced.tiles()),
        Block::Bar(vec![
            Block::Text(
                "The order has the machines, the dates and the spend, to hand to finance."
                    .to_owned(),
            ),
            Block::Buttons(vec![open]),
            Block::Command(Command::SaveSchedule),
        ]),
        Block::chart(priced.chart()),
        Block::Table(priced.table(first)),
    ];
    if !later.is_empty() {
        let summary = counted(later.len() as f64, "later order");
        blocks.push(Block::details(summary, vec![Block::Table(priced.table(later))]));
    }
    blocks.extend(priced.caveat().map(Block::Note));
    blocks.extend([Block::Table(priced.spend(usize::MAX)), Block::Controls(controls)]);
    Block::section("schedule", "What to buy and when", blocks)
}

impl<'p> Priced<'p> {
    /// Works out every step.
    pub fn new(analysis: &'p Analysis, market: &'p Market) -> Self {
        Self { analysis, market, steps: schedule::steps(analysis.case()) }
    }

    /// The steps at which nodes are added.
    pub fn orders(&self) -> Vec<Order<'_>> {
        schedule::orders(self.analysis.case(), &self.steps)
    }

    fn years(&self) -> Vec<Year> {
        self.market.by_year(self.analysis.cluster(), &self.steps, &self.orders())
    }

    fn monthly(&self, step: &Step) -> Dollars {
        self.market.running(self.analysis.cluster(), step)
    }

    fn date(&self, time: Seconds) -> String {
        date_after(self.analysis.today, time)
    }

    /// When the bill reaches its highest: at the last order, or once rates stop growing.
    pub fn highest_from(&self) -> String {
        let grows = self.analysis.cluster().growth() > 0.0;
        let last_order = self.orders().last().map_or(0.0, |order| order.step.from.0);
        self.date(Seconds(last_order.max(if grows {
            self.analysis.cluster().horizon().0
        } else {
            0.0
        })))
    }

    /// The first order, the last, and the first year's spend.
    pub fn tiles(&self) -> Vec<Tile> {
        let (orders, mut years) = (self.orders(), self.years());
        // The same span for every plan, so that totals can be compared.
        years.retain(|year| year.from < self.analysis.cluster().horizon());
        let (first, last) = (orders[0].step, orders[orders.len() - 1].step);
        let nodes = Span::figure(count(first.nodes.per_dc), "nodes-now", first.nodes.per_dc);
        let lasts = match orders.get(1) {
            Some(next) => format!("until the order of {}", self.date(next.step.from)),
            None => "and no more are planned".to_owned(),
        };
        let total =
            |years: &[Year]| Dollars(years.iter().map(|it| (it.running + it.purchases).0).sum());
        let spend = |label: String, years: &[Year]| {
            let until = format!("Until {}", self.date(years[years.len() - 1].until));
            Tile::new(&label, Span::plain(total(years).to_string()), until)
        };
        let mut tiles = vec![Tile::new(
            "Nodes per DC today",
            nodes,
            format!("{} in all, {lasts}", count(first.nodes.total)),
        )];
        if orders.len() > 1 {
            let detail =
                format!("{} in all, from {}", count(last.nodes.total), self.date(last.from));
            tiles.push(Tile::new(
                "Nodes per DC in the end",
                Span::plain(count(last.nodes.per_dc)),
                detail,
            ));
        }
        if years.len() > 1 {
            tiles.push(spend("Spend in the first year".to_owned(), &years[..1]));
        }
        tiles.push(spend(format!("Spend in {}", years[years.len() - 1].until), &years));
        tiles
    }

    /// Some of the orders, a row for each.
    pub fn table(&self, orders: &[Order]) -> Table {
        let purchase = self.analysis.cluster().purchase();
        let paid: &[&str] = if purchase.is_some() { &["To buy"] } else { &[] };
        let [before, after] =
            [["In service by", "Add, in all", "Nodes per DC"], ["A month", "Streaming", "Cleanup"]];
        let mut table = Table::new("Schedule", &[&before, paid, &after].concat());
        for Order { step, added, joining: Joining { streaming, cleanup } } in orders {
            let time = |time: &Seconds| {
                Cell::figure(if time.0 > 0.0 { time.to_string() } else { "none".to_owned() })
            };
            let row = table.row(cells![
                self.date(step.from),
                Cell::figure(count(*added)),
                Cell::figure(count(step.nodes.per_dc)),
            ]);
            row.cells.extend(purchase.map(|each| Cell::figure(Dollars(each * added))));
            row.cells.extend([Cell::figure(self.monthly(step)), time(streaming), time(cleanup)]);
            row.is_failing = *streaming > step.until - step.from;
        }
        table
    }

    /// What the times mean, where there are any.
    pub fn caveat(&self) -> Option<String> {
        let orders = self.orders();
        let is_late = |order: &Order| order.joining.streaming > order.step.until - order.step.from;
        let late = if orders.iter().any(is_late) {
            " Where streaming takes longer than a step, nodes cannot join in time one by one: add \
             them earlier, or raise the streaming limits."
        } else {
            ""
        };
        orders.iter().any(|order| order.joining.streaming.0 > 0.0).then(|| {
            format!(
                "New nodes join one at a time, so start the streaming that long before the date. \
                 Cleanup then frees the old nodes’ disks.{late}"
            )
        })
    }

    /// The first so many years.
    pub fn spend(&self, most: usize) -> Table {
        let buys = self.analysis.cluster().purchase().is_some();
        let split: &[&str] = if buys { &["Machines bought", "Running"] } else { &[] };
        let mut table = Table::new(
            "Spend by year",
            &[&["From today", "Nodes in all"], split, &["Spend"]].concat(),
        );
        for Year { from, until, nodes, purchases, running } in self.years().into_iter().take(most) {
            let part = if until - from < Seconds(YEAR - 1.0) {
                format!(", for {}", until - from)
            } else {
                String::new()
            };
            let year = format!("Year {}{part}", (from.0 / YEAR).round() + 1.0);
            let row = table.row(cells![year, Cell::figure(count(nodes))]);
            row.cells.extend([purchases, running].into_iter().filter(|_| buys).map(Cell::figure));
            row.cells.push(Cell::figure(purchases + running));
        }
        table
    }

    fn chart(&self) -> Chart {
        let (timeline, orders) = (Timeline::new(self.analysis.case()), self.orders());
        let last = &self.steps[self.steps.len() - 1];
        let (end, most) = (last.until, last.nodes.per_dc);
        let (x, y) = (Scale::linear(end.0, Unit::Seconds), Scale::linear(most * 1.08, Unit::Count));
        let mut chart = Builder::new("schedule", "Nodes per DC over time", x, y);
        let need_at = |time: Seconds| timeline.need(time).0.min(most);
        let times = (0..=SAMPLES).map(|sample| end * (f64::from(sample) / f64::from(SAMPLES)));
        chart.area(Hue::Disk, &times.map(|time| (time.0, need_at(time))).collect::<Vec<_>>());
        let corners = orders.iter().map(|order| (order.step.from.0, order.step.nodes.per_dc));
        chart.line(Hue::Plan, &Builder::steps(&corners.chain([(end.0, most)]).collect::<Vec<_>>()));
        chart.key(Hue::Plan, "Nodes to have");
        chart.key(Hue::Disk, "Nodes needed");
        let first = orders[0].step.nodes.per_dc;
        chart.dot(Hue::Plan, (0.0, first), &format!("{} today", count(first)));
        for Order { step, .. } in &orders {
            let need = (need_at(step.until) * 10.0).ceil() / 10.0;
            chart.stop(
                step.from.0,
                vec![self.date(step.from), count(step.nodes.per_dc), count(need)],
            );
        }
        let summary = match orders.len() {
            1 => format!("All {} per DC are needed from the start.", counted(first, "node")),
            number => format!(
                "{number} orders take each DC from {} to {}.",
                count(first),
                counted(most, "node")
            ),
        };
        chart.finish(summary, &["From", "Nodes", "Needed by the step’s end"])
    }

    /// A line for each order, with plain numbers and ISO dates.
    pub fn csv(&self) -> String {
        let mut file = csv::Writer::from_writer(Vec::new());
        let headings = [
            "plan",
            "machine",
            "in_service_by",
            "day",
            "nodes_added",
            "nodes_per_dc",
            "nodes_in_all",
            "usd_to_buy",
            "usd_a_month",
            "streaming_hours",
            "cleanup_hours",
        ];
        let (title, machine) = (
            as_text(&order::title(self.analysis)),
            super::machine::name(self.analysis, self.market),
        );
        let line = |Order { step, added, joining: Joining { streaming, cleanup } }: &Order| {
            let day = (step.from.0 / DAY).floor();
            let date = today(self.analysis).checked_add_days(chrono::Days::new(day as u64));
            let to_buy = self.analysis.cluster().purchase().unwrap_or(0.0) * added;
            let whole =
                [day, *added, step.nodes.per_dc, step.nodes.total, to_buy, self.monthly(step).0];
            let words = [title.clone(), machine.clone(), date.unwrap_or_default().to_string()];
            let hours = [streaming, cleanup].map(|time| format!("{:.1}", time.0 / HOUR));
            words
                .into_iter()
                .chain(whole.map(|number| format!("{number:.0}")))
                .chain(hours)
                .collect::<Vec<_>>()
        };
        for record in
            [headings.map(str::to_owned).to_vec()].into_iter().chain(self.orders().iter().map(line))
        {
            file.write_record(record).expect("records of one length can be written to memory");
        }
        String::from_utf8_lossy(&file.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A spreadsheet would run text that starts as a formula does.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
