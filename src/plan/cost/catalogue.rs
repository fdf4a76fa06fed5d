//! Prices and machine shapes, from the two data files beside this one.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::units::{Dollars, Unit};
use crate::plan::scenario::names::PRICE_PREFIX;
use crate::plan::scenario::{Draft, Field, FieldError, Kind, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Price {
    Node,
    Engineer,
    Volume,
    Iops,
    Object,
    RegionTransfer,
    ZoneTransfer,
    ManagedWrite,
    ManagedRead,
    ManagedWriteHour,
    ManagedReadHour,
    ManagedStorage,
    ManagedBackup,
    KeyspacesExpiry,
}

#[derive(Debug, Deserialize)]
pub struct ListPrice {
    pub id: String,
    pub label: String,
    pub dollars: f64,
    pub date: String,
    pub source: String,
}

#[derive(Debug, Deserialize, PartialEq)]
pub struct Shape {
    pub name: String,
    pub cloud: String,
    pub vcpus: f64,
    pub ram_gib: f64,
    pub disk_gb: Option<f64>,
    pub hourly: f64,
    pub hourly_date: String,
    pub prepaid_yearly: Option<f64>,
    pub prepaid_date: String,
}

pub static LIST_PRICES: LazyLock<Vec<ListPrice>> =
    LazyLock::new(|| read(include_str!("prices.csv")));
pub static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| read(include_str!("shapes.csv")));

fn read<T: DeserializeOwned>(file: &str) -> Vec<T> {
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(file.as_bytes());
    reader.deserialize().collect::<Result<_, _>>().expect("the data files are tested")
}

impl Shape {
    pub fn named(name: &str) -> Option<&'static Self> {
        SHAPES.iter().find(|shape| shape.name.eq_ignore_ascii_case(name.trim()))
    }
}

impl ListPrice {
    const FIELD: Field =
        Field::new("price", "Price", Kind::Plain(Unit::Dollars)).bounds(0.0, 1e8).or_absent("");

    pub fn key(&self) -> String {
        format!("{PRICE_PREFIX}{}", self.id)
    }

    pub fn typed(&self, draft: &Draft) -> Result<Option<f64>, FieldError> {
        let value = Self::FIELD.read(draft.text(&self.key()))?;
        Ok(if let Some(Value::Number(dollars)) = value { Some(dollars) } else { None })
    }
}

/// The prices in force: the user's, or else the list's.
#[derive(Clone, Debug)]
pub struct Prices {
    dollars: Vec<f64>,
    /// A typed node price wins over any shape's.
    pub has_own_node_price: bool,
}

impl Prices {
    pub fn of(draft: &Draft) -> Self {
        let typed = |price: &ListPrice| price.typed(draft).ok().flatten();
        let dollars =
            LIST_PRICES.iter().map(|price| typed(price).unwrap_or(price.dollars)).collect();
        Self { dollars, has_own_node_price: typed(&LIST_PRICES[Price::Node as usize]).is_some() }
    }

    pub fn get(&self, price: Price) -> Dollars {
        Dollars(self.dollars[price as usize])
    }
}
