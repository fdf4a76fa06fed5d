//! The three cards of a table, which depend on its kind.

use super::{Card, Held, compared};
use crate::base::units::print::{count, counted};
use crate::base::units::{Amount, DAY, Quantity, exceeds, round_down};
use crate::plan::scenario::{TableKey, TableKind};
use crate::plan::table::compaction::{Compaction, Expiry, Windows};
use crate::plan::table::partition::{Fullest, Partition};
use crate::plan::table::storage::Copies;
use crate::plan::table::{TablePlan, compaction};
use crate::plan::{Load, TableCase};
use crate::views::Span;

/// One of a table's answers.
struct Answer {
    card: Card,
    /// The field that pins it.
    pin: Option<TableKey>,
    /// The figure that is compared with the baseline's.
    figure: fn(&TablePlan) -> Option<Amount>,
}

/// A series has a bucket and shards. The other kinds give what they have instead.
pub(super) fn cards(case: TableCase, held: Option<&Held>) -> [Card; 3] {
    let [first, second] = match (case.plan.partition, case.plan.copies) {
        (Some(partition), _) => [bucket(case, partition), shards(case, partition)],
        (_, Some(copies)) => [size(case), copies_on_disk(case, copies)],
        _ => [size(case), rows(case)],
    };
    let third = case
        .plan
        .compaction
        .windows()
        .map_or_else(|| strategy(case), |windows| window(case, windows));
    let scenario = case.whole.scenario;
    [first, second, third].map(|Answer { card, pin, figure }| {
        let baseline = held.map(|held| {
            match held.counterpart(scenario, case.id).map(|id| held.plan.table(id)) {
                None => "new".to_owned(),
                Some(was)
                    if pin == Some(TableKey::Compaction)
                        && was.compaction.strategy != case.plan.compaction.strategy =>
                {
                    format!(
                        "was {}",
                        compaction::name(was.compaction.strategy, held.scenario.cluster.engine())
                    )
                }
                Some(was) => compared(figure(was), figure(case.plan)),
            }
        });
        Card {
            subject: if scenario.has_several_tables() { case.name() } else { "" }.to_owned(),
            is_pinned: pin.is_some_and(|pin| case.table.is_typed(pin)),
            baseline: baseline.unwrap_or_default(),
            ..card
        }
    })
}

fn bucket(case: TableCase, partition: Partition) -> Answer {
    let (width, meaning) = if partition.has_a_bucket {
        (partition.bucket.to_string(), "A user’s or device’s rows are stored in chunks this long. ")
    } else {
        ("None".to_owned(), "A user’s or device’s rows are all stored in one chunk. ")
    };
    let mut detail = vec![Span::plain(meaning)];
    match partition.fullest {
        Some(Fullest { bytes, .. }) => detail.extend([
            Span::plain("The largest is "),
            Span::figure(bytes.to_string(), "partition-bytes", bytes.0),
            Span::plain("."),
        ]),
        None => {
            let most = counted(round_down(partition.holds_up_to.0 * DAY), "row");
            detail.push(Span::plain(format!("It suits keys of up to {most} a day.")));
        }
    }
    if let Some(ordinary) = case.plan.reads.ordinary {
        detail.extend([
            Span::plain(" Quiet keys need "),
            Span::figure(ordinary.bucket.to_string(), "ordinary-bucket", ordinary.bucket.value),
            Span::plain("."),
        ]);
    }
    let value = Span::figure(width, "bucket", partition.bucket.value);
    let is_short =
        partition.fullest.is_some_and(|fullest| exceeds(fullest.rows, partition.row_limit));
    Answer {
        card: Card {
            is_short,
            ..Card::new("why-bucket", ["Bucket width", "Bucket"], value, detail)
        },
        pin: Some(TableKey::Bucket),
        figure: |plan| Some(plan.partition?.bucket),
    }
}

fn shards(case: TableCase, partition: Partition) -> Answer {
    let is_short =
        partition.writes.is_some_and(|writes| exceeds(writes.0, case.table.partition_writes().0));
    let is_unsharded = partition.shards == 1.0;
    let detail = match partition.writes {
        None => {
            let worst = case.with_the_worst_key().unwrap_or(partition);
            format!(
                "The busiest key is unknown, so its writes are not split. At worst it needs {}.",
                counted(worst.shards, "shard")
            )
        }
        Some(writes) if is_short => {
            format!("The busiest key’s writes are split too few ways: each part takes {writes}.")
        }
        Some(_) if is_unsharded => "The busiest user or device is slow enough that its writes \
                                    need not be split."
            .to_owned(),
        Some(writes) => format!(
            "The busiest key’s writes are split this many ways, and each part takes {writes}."
        ),
    };
    let value = Span::figure(count(partition.shards), "shards", partition.shards);
    let card = Card::new("why-shards", ["Hot shards", "Shards"], value, vec![Span::plain(detail)]);
    Answer {
        card: Card { is_short, ..card },
        pin: Some(TableKey::Shards),
        figure: |plan| Some(plan.partition?.shards.amount()),
    }
}

fn window(case: TableCase, windows: Windows) -> Answer {
    let detail = format!(
        "Expired rows wait {}, then go in batches this long. A row is on disk for up to {}.",
        case.plan.compaction.grace, windows.time_on_disk
    );
    let value = Span::figure(windows.window.to_string(), "window", windows.window.0);
    Answer {
        card: Card::new("why-window", ["TWCS window", "Window"], value, vec![Span::plain(detail)]),
        pin: Some(TableKey::Window),
        figure: |plan| Some(plan.compaction.window?.amount()),
    }
}

fn strategy(case: TableCase) -> Answer {
    let Compaction { strategy, expiry, window, .. } = case.plan.compaction;
    let is_state = case.table.kind() == TableKind::State;
    let detail = match (expiry, window) {
        _ if is_state && strategy.is_leveled() => {
            "How files are merged. Levels leave the fewest old versions.".to_owned()
        }
        _ if is_state => {
            "How files are merged. Tiers rewrite less, and leave more old versions.".to_owned()
        }
        (Some(Expiry { ttl, .. }), _) if !case.table.expires_by_itself() => {
            format!("How files are merged. Counters cannot expire: you delete them after {ttl}.")
        }
        (Some(Expiry { time_on_disk, .. }), _) => {
            format!("How files are merged. A row is on disk for up to {time_on_disk}.")
        }
        (None, Some(window)) => {
            format!("Files are grouped by {window}, but nothing expires, so none is dropped.")
        }
        (None, None) => "How files are merged. Tiers suit rows that are kept for ever.".to_owned(),
    };
    let value = Span::plain(compaction::name(strategy, case.whole.cluster().engine()));
    Answer {
        card: Card::new("why-window", ["Compaction"; 2], value, vec![Span::plain(detail)]),
        pin: Some(TableKey::Compaction),
        figure: |_| None,
    }
}

fn size(case: TableCase) -> Answer {
    let Load { stored, live, .. } = case.plan.load;
    let detail = format!("One replica of the table, at its largest. Its live rows are {live}.");
    let value = Span::figure(stored.to_string(), "table-bytes", stored.0);
    Answer {
        card: Card::new("why-load", ["Size on disk", "Size"], value, vec![Span::plain(detail)]),
        pin: None,
        figure: |plan| Some(plan.load.stored.amount()),
    }
}

fn rows(case: TableCase) -> Answer {
    let rows = case.plan.live_rows.round();
    let detail = "Each is found by its own id, so no key needs splitting.";
    let value = Span::figure(count(rows), "rows", rows);
    Answer {
        card: Card::new("why-load", ["Rows held", "Rows"], value, vec![Span::plain(detail)]),
        pin: None,
        figure: |plan| Some(plan.live_rows.round().amount()),
    }
}

fn copies_on_disk(case: TableCase, Copies { planned, .. }: Copies) -> Answer {
    let strategy = case.plan.compaction.strategy;
    let (fewest, most) = compaction::copies_under(strategy);
    let name = compaction::name(strategy, case.whole.cluster().engine());
    let range = format!("{name} leaves {} to {}", count(fewest), count(most));
    let detail = if case.table.is_typed(TableKey::Copies) {
        format!("Versions of each row, old ones included. {range}.")
    } else if case.plan.rates.average.0 == 0.0 {
        "Versions of each row. Nothing is overwritten, so none is old.".to_owned()
    } else if planned < most {
        format!("Versions of each row, since few are overwritten. With more, {range}.")
    } else {
        "Versions of each row at worst, until old ones are merged away.".to_owned()
    };
    let value = Span::figure(count(planned), "copies", planned);
    Answer {
        card: Card::new("why-load", ["Copies on disk", "Copies"], value, vec![Span::plain(detail)]),
        pin: Some(TableKey::Copies),
        figure: |plan| Some(plan.copies?.planned.amount()),
    }
}
