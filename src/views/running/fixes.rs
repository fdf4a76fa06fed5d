//! The fixes in words, and the way on to a plan.

use super::model::fixes::{Action, Fix};
use super::model::forecast::FURTHEST;
use super::{Outlook, chart};
use crate::base::units::print::{capitalised, counted, share};
use crate::plan::cost::catalogue::{Price, Prices};
use crate::plan::joining::Joining;
use crate::views::{Analysis, Block, Cell, Table, cells};

/// The ranked fixes, with their chart.
pub fn section(analysis: &Analysis, outlook: &Outlook) -> Block {
    let mut blocks = Vec::new();
    if !outlook.fixes.is_empty() {
        blocks.extend([
            Block::Table(table(outlook)),
            Block::Note(basis(analysis, outlook)),
            Block::chart(chart::fixes(analysis, outlook)),
            Block::Controls(vec![chart::overlay(outlook)]),
        ]);
    }
    let text = "Try other designs, failures and costs. The plan starts from the day of the \
                reading, and numbers the tables, since their names stay out of links.";
    blocks.push(Block::Offer(text.to_owned(), vec![outlook.ring.to_plan()]));
    let title = if outlook.fixes.is_empty() { "Plan ahead" } else { "Fixes, the best first" };
    Block::section("fixes", title, blocks)
}

/// A fix as a lower-case phrase, such as “grow to 15 nodes”.
pub fn name(fix: &Fix, outlook: &Outlook) -> String {
    let ring = &outlook.ring;
    let of = |owner| {
        if ring.tables.len() > 1 { format!(" on {}", ring.name(owner)) } else { String::new() }
    };
    let in_each = if ring.observed.dcs() > 1.0 { " in each DC" } else { "" };
    match fix.action {
        Action::ClearSnapshots => "clear snapshots".to_owned(),
        Action::AddNodes(nodes, _) => format!("grow to {}{in_each}", counted(nodes, "node")),
        Action::LargerDisks(disk) => format!("move to {disk} disks"),
        Action::ShorterGrace(owner, grace, _) => format!("cut grace to {grace}{}", of(owner)),
        Action::ShorterTtl(owner, ttl) => format!("set a TTL of {ttl}{}", of(owner)),
        Action::AggressiveExpiry(owner, ttl) => {
            format!("expire aggressively at {ttl}{}", of(owner))
        }
    }
}

fn catch(fix: &Fix, outlook: &Outlook) -> String {
    match fix.action {
        Action::ClearSnapshots => {
            let today = outlook.calendar.today;
            let freed = outlook.forecast.at(today).used - fix.after.at(today).used;
            format!("Frees {freed} a node. Check that no backup needs them.")
        }
        Action::AddNodes(_, Joining { streaming, cleanup }) => {
            format!("{streaming} of streaming, then {cleanup} of cleanup.")
        }
        Action::LargerDisks(_) => {
            "At once on volumes. Local disks mean replacing each node.".to_owned()
        }
        Action::ShorterGrace(.., repair) => {
            format!(
                "A repair takes about {repair}. If rows are deleted, one must end within every \
                 grace period."
            )
        }
        Action::ShorterTtl(..) => "Less history. Rows already written keep their TTL, and under \
                                   TWCS nothing newer is dropped until they have gone."
            .to_owned(),
        Action::AggressiveExpiry(..) => "That TTL, with files dropped whatever they overlap. Rows \
                                         that were deleted or overwritten can come back."
            .to_owned(),
    }
}

fn table(outlook: &Outlook) -> Table {
    let calendar = outlook.calendar;
    let columns = ["Fix", "Adds a month", "Takes effect", "Peak after", "No room", "In return"];
    let mut table = Table::new("Fixes", &columns);
    for fix in &outlook.fixes {
        let when = match fix.takes_effect {
            time if time <= calendar.today => "At once".to_owned(),
            time => capitalised(&calendar.relative(time)),
        };
        let no_room = match fix.no_room {
            None if outlook.knows_growth() => "Never".to_owned(),
            None => "Unknown".to_owned(),
            Some(time) if time <= calendar.today => "Already".to_owned(),
            Some(time) => calendar.date(time),
        };
        let peak = if fix.peak >= 1.0 { "Full".to_owned() } else { share(fix.peak) };
        table.row(cells![
            capitalised(&name(fix, outlook)),
            Cell::figure(fix.monthly),
            when,
            Cell::figure(peak),
            no_room,
            catch(fix, outlook)
        ]);
    }
    table.rows[0].is_chosen = true;
    table
}

fn basis(analysis: &Analysis, outlook: &Outlook) -> String {
    let span = match outlook.until {
        _ if !outlook.knows_growth() => "for today’s data alone".to_owned(),
        until if until >= FURTHEST => "for the level that the tables reach".to_owned(),
        until => format!("to last until {}", outlook.calendar.date(until)),
    };
    let is_aggressive = |fix: &Fix| matches!(fix.action, Action::AggressiveExpiry(..));
    let option = match outlook.fixes.iter().any(is_aggressive) {
        true => " Aggressive expiry is the TWCS option unsafe_aggressive_sstable_expiration.",
        false => "",
    };
    let clears = outlook.fixes.iter().any(|fix| fix.action == Action::ClearSnapshots);
    format!(
        "Fixes are sized {span}{}. Prices are for {}, at {} a node with 2 TB, and any more disk \
         as volumes.{option}",
        if clears { ", and each starts by clearing the snapshots" } else { "" },
        if outlook.ring.observed.dcs() > 1.0 {
            format!("all {} DCs", outlook.ring.observed.dcs())
        } else {
            "one DC".to_owned()
        },
        Prices::of(&analysis.inputs.draft).get(Price::Node),
    )
}
