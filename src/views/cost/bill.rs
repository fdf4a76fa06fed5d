//! The monthly cost by line, with its working and its prices.

use super::machine;
use super::schedule::Priced;
use crate::base::chart::Hue;
use crate::base::units::Dollars;
use crate::base::units::print::counted;
use crate::base::working::Topic;
use crate::plan::cost::catalogue::{LIST_PRICES, ListPrice, Price};
use crate::plan::cost::{Cost, Market, is_prepaid};
use crate::plan::scenario::{ClusterKey, Mark, Origin, TableKey};
use crate::plan::{Given, plan_and_working};
use crate::views::{Analysis, Block, Control, Slice, Span, Tile, working};

/// The monthly cost, with its working and the controls for the prices.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let (plan, sheet) = plan_and_working(&analysis.inputs.scenario);
    let cost =
        market.cost(Given::new(analysis.cluster(), sheet.recorder()), &plan.load, &plan.nodes);
    let mut blocks = lines(analysis, market, &cost);
    blocks.extend(machine::licence(analysis).map(|quote| Block::Controls(vec![quote])));
    if LIST_PRICES.iter().any(|price| price.typed(&analysis.inputs.draft).is_err()) {
        blocks.push(Block::Problem(
            "A price cannot be read, so its list price stands in.".to_owned(),
        ));
    }
    let others = LIST_PRICES[1..Price::Licence as usize]
        .iter()
        .map(|listed| price(analysis, listed))
        .collect();
    blocks.push(working::folded(analysis, &sheet, Topic::Cost));
    blocks.push(Block::details(
        "People, backups, history and prices",
        vec![
            Block::fields(
                analysis,
                &[
                    ClusterKey::Engineers.into(),
                    ClusterKey::Backups.into(),
                    analysis.open().field(TableKey::History),
                ],
            ),
            Block::Controls(others),
        ],
    ));
    let is_pinned = analysis.cluster().is_typed(ClusterKey::Nodes);
    let when = if is_pinned { "of the pinned count" } else { "at its largest" };
    Block::section("bill", format!("Monthly cost, {when}"), blocks)
}

/// Tiles for a month, a year and a node, and a bar of where the money goes.
pub fn lines(analysis: &Analysis, market: &Market, cost: &Cost) -> Vec<Block> {
    let lines = [
        (Hue::Plan, "Nodes", cost.nodes),
        (Hue::Disk, "Volumes", cost.volumes),
        (Hue::Bandwidth, "Transfer", cost.transfer),
        (Hue::Expired, "Backup", cost.backup),
        (Hue::Writes, "History", cost.history),
        (Hue::Other, "People", cost.people),
        (Hue::Target, "Licence", cost.licence),
    ];
    let slice = |(hue, name, dollars): (Hue, &str, Dollars)| Slice {
        hue,
        share: (dollars / cost.total) as f32,
        label: format!("{name}: {dollars}"),
    };
    let mut blocks = vec![
        Block::Tiles(vec![
            Tile::new(
                "A month",
                Span::figure(cost.total.to_string(), "monthly-cost", cost.total.0),
                format!("For {}", counted(analysis.plan.nodes.total, "node")),
            ),
            Tile::new(
                "A year",
                Span::plain((cost.total * 12.0).to_string()),
                match analysis.cluster().is_typed(ClusterKey::Nodes) {
                    true => "If the count stays as pinned".to_owned(),
                    false => format!("From {}", Priced::new(analysis, market).highest_from()),
                },
            ),
            Tile::new(
                "A node, a month",
                Span::plain(market.node_price(analysis.cluster()).to_string()),
                price_basis(analysis, market),
            ),
        ]),
        Block::Slices(
            lines.into_iter().filter(|(.., dollars)| dollars.0 > 0.0).map(slice).collect(),
        ),
    ];
    blocks.extend(machine::licence_left_out(analysis, market).map(Block::Note));
    blocks
}

/// The field for a node's monthly price, which shows the one in force while it is empty.
pub(super) fn node_price(analysis: &Analysis, market: &Market) -> Control {
    let (control, rent) =
        (price(analysis, &LIST_PRICES[Price::Node as usize]), market.rent(analysis.cluster()));
    let is_empty = control.origin == Origin::Default.word() && !control.is_invalid;
    let echo = if is_empty { price_basis(analysis, market) } else { control.echo.clone() };
    Control { fallback: rent.to_string(), echo, ..control }
}

/// Where a node's price comes from.
pub fn price_basis(analysis: &Analysis, market: &Market) -> String {
    let cluster = analysis.cluster();
    match market.shape {
        _ if let Some(purchase) = cluster.purchase() => {
            format!("Bought for {}, over {}", Dollars(purchase), cluster.life())
        }
        _ if market.prices.has_own_node_price => "Your own price".to_owned(),
        Some(shape) if is_prepaid(cluster) && shape.prepaid_yearly.is_some() => {
            format!("{}, prepaid, as of {}", shape.name, shape.prepaid_date)
        }
        Some(shape) => format!("{}, on demand, as of {}", shape.name, shape.hourly_date),
        None => "A rule of thumb, until a shape is chosen".to_owned(),
    }
}

/// The field for one price of the list.
pub(super) fn price(analysis: &Analysis, listed: &ListPrice) -> Control {
    let typed = listed.typed(&analysis.inputs.draft);
    let dated = if listed.date.is_empty() {
        listed.source.clone()
    } else {
        format!("{}, {}", listed.date, listed.source)
    };
    Control {
        name: listed.key(),
        label: listed.label.clone(),
        fallback: Dollars(listed.dollars).to_string(),
        is_invalid: typed.is_err(),
        origin: if matches!(typed, Ok(Some(_))) {
            Origin::Marked(Mark::Given)
        } else {
            Origin::Default
        }
        .word()
        .to_owned(),
        echo: typed.map_or_else(
            |error| error.to_string(),
            |typed| typed.map_or(dated, |dollars| format!("= {}", Dollars(dollars))),
        ),
        ..Control::default()
    }
}
