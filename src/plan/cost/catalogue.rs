//! Prices and machine shapes, from the two data files beside this one.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::BILLED_MONTH;
use crate::base::units::{Dollars, HOUR, MONTH, Unit, YEAR, read_among};
use crate::plan::scenario::names::PRICE_PREFIX;
use crate::plan::scenario::words::NODE;
use crate::plan::scenario::{Draft, Field, FieldError, Kind, Range, Value};

/// Names a row of `prices.csv` by position, so the two must stay in the same order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Price {
    /// For a month of one node, where no shape sets the price.
    Node,
    /// For a year of one engineer.
    Engineer,
    /// For a GiB-month of block storage.
    Volume,
    /// For a month of each IOPS beyond those that a volume comes with.
    Iops,
    /// For a GiB-month of object storage.
    Object,
    /// For a GB sent between regions.
    RegionTransfer,
    /// For a GB sent between zones, counting the charge at both ends.
    ZoneTransfer,
    /// For a million write units on demand.
    ManagedWrite,
    /// For a million read units on demand.
    ManagedRead,
    /// For an hour of one provisioned write unit.
    ManagedWriteHour,
    /// For an hour of one provisioned read unit.
    ManagedReadHour,
    /// For a GiB-month in one region.
    ManagedStorage,
    /// For a GiB-month in one region.
    ManagedBackup,
    /// For a million TTL deletes.
    KeyspacesExpiry,
    /// For a year of ScyllaDB on the whole cluster.
    Licence,
}

/// A row of `prices.csv`: a default price, which the user may override.
#[derive(Debug, Deserialize)]
pub struct ListPrice {
    pub id: String,
    pub label: String,
    /// For the unit that the label names.
    pub dollars: f64,
    /// The month or day that the price dates from, or empty where it is undated.
    pub date: String,
    pub source: String,
}

/// A cloud machine type and its prices, from a row of `shapes.csv`.
#[derive(Debug, Deserialize, PartialEq)]
pub struct Shape {
    pub name: String,
    pub cloud: String,
    pub vcpus: f64,
    pub ram_gib: f64,
    /// The local disk, or `None` where the machine has none and needs a volume.
    pub disk_gb: Option<f64>,
    /// Dollars an hour for one machine, on demand.
    pub hourly: f64,
    pub hourly_date: String,
    /// Dollars a year on a three-year prepaid term, or `None` where no such price is listed.
    pub prepaid_yearly: Option<f64>,
    pub prepaid_date: String,
}

/// The default prices in the order of [`Price`], parsed from the built-in file on first use.
pub static LIST_PRICES: LazyLock<Vec<ListPrice>> =
    LazyLock::new(|| read(include_str!("prices.csv")));
/// Every machine type on offer, parsed from the built-in file on first use.
pub static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| read(include_str!("shapes.csv")));

fn read<T: DeserializeOwned>(file: &str) -> Vec<T> {
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(file.as_bytes());
    reader.deserialize().collect::<Result<_, _>>().expect("the data files are tested")
}

impl Shape {
    /// Looks a shape up in the catalogue, ignoring case and surrounding spaces.
    pub fn named(name: &str) -> Option<&'static Self> {
        SHAPES.iter().find(|shape| shape.name.eq_ignore_ascii_case(name.trim()))
    }
}

impl ListPrice {
    const FIELD: Field = Field::new("price", "Price", Kind::Plain(Unit::Dollars))
        .bounds(0.0, 1e8)
        .or_absent("")
        .words(&[NODE, "engineer person gb gib"]);

    /// The name under which a draft or a link overrides this price, such as `price.node`.
    pub fn key(&self) -> String {
        format!("{PRICE_PREFIX}{}", self.id)
    }

    /// The seconds that the price is for, if it is for a time.
    fn period(&self) -> Option<f64> {
        let periods = [("month", BILLED_MONTH), ("year", YEAR), ("hour", HOUR)];
        periods.into_iter().find(|(word, _)| self.label.contains(word)).map(|(_, seconds)| seconds)
    }

    /// The user's own price in dollars, or `None` where the field is empty. One that is typed for
    /// another period, such as `$0.75/hour`, is converted.
    pub fn typed(&self, draft: &Draft) -> Result<Option<f64>, FieldError> {
        let text = draft.text(&self.key());
        if Range::read(&Self::FIELD, text.trim()).is_some() {
            return Err(FieldError::NoRangeHere);
        }
        let refusal = match Self::FIELD.read(text) {
            Ok(value) => return Ok(value.and_then(Value::number)),
            Err(refusal) => refusal,
        };
        let timed =
            read_among(text, Unit::Rate, Self::FIELD.words).ok().filter(|rate| rate.has_period);
        let (rate, period) = timed.zip(self.period()).ok_or(refusal.clone())?;
        // A typed month is 30 days, and a bill's is a little longer.
        let is_monthly = text.to_ascii_lowercase().contains("mo");
        let dollars = rate.value * period * if is_monthly { MONTH / BILLED_MONTH } else { 1.0 };
        Self::FIELD.allows(dollars).then_some(Some(dollars)).ok_or(refusal)
    }
}

/// The prices in force: the user's, or else the list's.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    dollars: [f64; Price::Licence as usize + 1],
    /// A typed node price wins over any shape's.
    pub has_own_node_price: bool,
}

impl Prices {
    /// Takes the draft's overrides; one that cannot be read leaves the list price in force.
    pub fn of(draft: &Draft) -> Self {
        let typed = |price: &ListPrice| price.typed(draft).ok().flatten();
        let dollars = std::array::from_fn(|place| {
            typed(&LIST_PRICES[place]).unwrap_or(LIST_PRICES[place].dollars)
        });
        Self { dollars, has_own_node_price: typed(&LIST_PRICES[Price::Node as usize]).is_some() }
    }

    /// The price of one unit, which the variant of [`Price`] states.
    pub fn get(&self, price: Price) -> Dollars {
        Dollars(self.dollars[price as usize])
    }
}
