//! The monthly cost by line, with its working and its prices.

use crate::base::chart::Hue;
use crate::base::units::Dollars;
use crate::base::units::print::counted;
use crate::base::working::Topic;
use crate::plan::cost::catalogue::{LIST_PRICES, ListPrice, SHAPES};
use crate::plan::cost::{Cost, Market, is_prepaid, shapes};
use crate::plan::scenario::{ClusterKey, Mark, Origin, TableKey};
use crate::plan::{Given, plan_and_working};
use crate::views::{Analysis, Block, Control, Slice, Span, Tile, controls, working};

/// The monthly cost, with its working and the controls for the shape and the prices.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let (plan, sheet) = plan_and_working(&analysis.inputs.scenario);
    let cost =
        market.cost(Given::new(analysis.cluster(), sheet.recorder()), &plan.load, &plan.nodes);
    let mut blocks = lines(analysis, market, &cost);
    blocks.push(Block::Controls(vec![
        shape_picker(analysis, market),
        controls::control(ClusterKey::Pricing.into(), analysis, None),
        price(analysis, &LIST_PRICES[0]),
    ]));
    if let Some(shape) =
        market.shape.filter(|shape| !shapes::is_sized_for(analysis.cluster(), shape))
    {
        let problem = format!(
            "The plan’s nodes have other vCPUs or another disk than {}, so the count is not for \
             that shape.",
            shape.name
        );
        blocks.push(Block::Offer(problem, vec![shapes::adopt(analysis.cluster(), shape)]));
    }
    if LIST_PRICES.iter().any(|price| price.typed(&analysis.inputs.draft).is_err()) {
        blocks.push(Block::Problem(
            "A price cannot be read, so its list price stands in.".to_owned(),
        ));
    }
    let others = LIST_PRICES[1..].iter().map(|listed| price(analysis, listed)).collect();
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
    Block::section("bill", "Monthly cost", blocks)
}

/// Tiles for a month, a year and a node, and a bar of where the money goes.
pub fn lines(analysis: &Analysis, market: &Market, cost: &Cost) -> Vec<Block> {
    let is_prepaid = is_prepaid(analysis.cluster());
    let basis = match market.shape {
        _ if market.prices.has_own_node_price => "Your own price".to_owned(),
        Some(shape) if is_prepaid && shape.prepaid_yearly.is_some() => {
            format!("{}, prepaid, as of {}", shape.name, shape.prepaid_date)
        }
        Some(shape) => format!("{}, on demand, as of {}", shape.name, shape.hourly_date),
        None => "A rule of thumb, until a shape is chosen".to_owned(),
    };
    let lines = [
        (Hue::Plan, "Nodes", cost.nodes),
        (Hue::Disk, "Volumes", cost.volumes),
        (Hue::Bandwidth, "Transfer", cost.transfer),
        (Hue::Expired, "Backup", cost.backup),
        (Hue::Writes, "History", cost.history),
        (Hue::Other, "People", cost.people),
    ];
    let slice = |(hue, name, dollars): (Hue, &str, Dollars)| Slice {
        hue,
        share: (dollars / cost.total) as f32,
        label: format!("{name}: {dollars}"),
    };
    vec![
        Block::Tiles(vec![
            Tile::new(
                "A month",
                Span::figure(cost.total.to_string(), "monthly-cost", cost.total.0),
                format!("For {}", counted(analysis.plan.nodes.total, "node")),
            ),
            Tile::new(
                "A year",
                Span::plain((cost.total * 12.0).to_string()),
                "Once the disks have filled",
            ),
            Tile::new(
                "A node, a month",
                Span::plain(market.node_price(analysis.cluster()).to_string()),
                basis,
            ),
        ]),
        Block::Slices(
            lines.into_iter().filter(|(.., dollars)| dollars.0 > 0.0).map(slice).collect(),
        ),
    ]
}

fn shape_picker(analysis: &Analysis, market: &Market) -> Control {
    let none = (String::new(), "None chosen".to_owned());
    let options = [none]
        .into_iter()
        .chain(
            SHAPES
                .iter()
                .map(|shape| (shape.name.clone(), format!("{} {}", shape.cloud, shape.name))),
        )
        .collect();
    let is_invalid = market.shape.is_none() && analysis.inputs.is_typed(ClusterKey::Shape);
    let echo = if is_invalid { "The link names a shape that is not in the catalogue." } else { "" }
        .to_owned();
    let fallback = market.shape.map(|shape| shape.name.clone()).unwrap_or_default();
    Control {
        options,
        is_invalid,
        echo,
        fallback,
        origin: String::new(),
        ..controls::control(ClusterKey::Shape.into(), analysis, None)
    }
}

fn price(analysis: &Analysis, listed: &ListPrice) -> Control {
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
