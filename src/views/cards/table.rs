//! The three cards of a table, which depend on its kind.

use super::{Card, Held, assumes, compared};
use crate::base::units::print::{count, counted};
use crate::base::units::{Amount, DAY, Quantity, Rate, exceeds, round_down};
use crate::base::working::StepId;
use crate::plan::scenario::{Strategy, TableKey, TableKind};
use crate::plan::table::compaction::{Compaction, Expiry, Windows};
use crate::plan::table::partition::{Fullest, Partition};
use crate::plan::table::reads::PageReads;
use crate::plan::table::storage::Copies;
use crate::plan::table::{TablePlan, compaction};
use crate::plan::{Load, TableCase};
use crate::views::{Analysis, Span};

/// One of a table's answers.
struct Answer {
    card: Card,
    /// The step of the working that gives it.
    step: StepId,
    /// The field that pins it.
    pin: Option<TableKey>,
    /// The figure that is compared with the baseline's.
    figure: fn(&TablePlan) -> Option<Amount>,
}

/// A series has a bucket and shards. The other kinds give what they have instead.
pub(super) fn cards(analysis: &Analysis, case: TableCase, held: Option<&Held>) -> [Card; 3] {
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
    [first, second, third].map(|Answer { card, step, pin, figure }| {
        let assumed = analysis.assumed_behind(step, Some(case.id));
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
            assumes: assumes(assumed.first().map(|(field, _)| field.field().term()), assumed.len()),
            baseline: baseline.unwrap_or_default(),
            ..card
        }
    })
}

fn bucket(case: TableCase, partition: Partition) -> Answer {
    let daily = |rate: Rate| counted(round_down(rate.0 * DAY), "row");
    let mut detail = Vec::new();
    match partition.fullest {
        Some(Fullest { rows, bytes }) => {
            detail.push(Span::figure(bytes.to_string(), "partition-bytes", bytes.0));
            detail.push(Span::plain(if partition.row_limit == case.table.partition_rows() {
                format!(", in {} of {} rows.\n", count(rows), count(partition.row_limit))
            } else {
                format!(" of a {} target.\n", case.table.partition_size())
            }));
        }
        None => detail.push(Span::plain(format!(
            "Holds up to {} a day per key.\n",
            daily(partition.holds_up_to)
        ))),
    }
    let PageReads { ordinary, busiest, typical } = case.plan.reads;
    match (ordinary, busiest, typical) {
        (Some(ordinary), ..) => detail.extend([
            Span::plain("Ordinary keys: "),
            Span::figure(ordinary.bucket.to_string(), "ordinary-bucket", ordinary.bucket.value),
            Span::plain(format!(", up to {} a day.", daily(ordinary.holds_up_to))),
        ]),
        (_, Some(busiest), Some(typical)) => {
            let (busiest, typical) = (counted(busiest, "read"), count(typical));
            detail
                .push(Span::plain(format!("A page takes {busiest}; {typical} for a typical key.")));
        }
        (_, Some(reads), _) | (_, _, Some(reads)) => {
            detail.push(Span::plain(format!("A page takes {}.", counted(reads, "read"))));
        }
        _ => detail.push(Span::plain("The busiest key is unknown.")),
    }
    let value = Span::figure(partition.bucket.to_string(), "bucket", partition.bucket.value);
    let is_short =
        partition.fullest.is_some_and(|fullest| exceeds(fullest.rows, partition.row_limit));
    Answer {
        card: Card {
            is_short,
            ..Card::new("why-bucket", ["Bucket width", "Bucket"], value, detail)
        },
        step: StepId::Bucket,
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
            format!("{} if one key took the whole peak.", counted(worst.shards, "shard"))
        }
        Some(writes) if is_short => format!("Too few: each takes {writes}."),
        Some(_) if is_unsharded && case.table.is_typed(TableKey::Shards) => {
            "Not sharded.".to_owned()
        }
        Some(_) if is_unsharded => "No sharding is needed.".to_owned(),
        Some(writes) => format!(
            "Each takes {writes}.\nThe write rate alone needs {}.",
            count(partition.shards_for_rate)
        ),
    };
    let value = Span::figure(count(partition.shards), "shards", partition.shards);
    let card = Card::new("why-shards", ["Hot shards", "Shards"], value, vec![Span::plain(detail)]);
    Answer {
        card: Card { is_short, ..card },
        step: StepId::Shards,
        pin: Some(TableKey::Shards),
        figure: |plan| Some(plan.partition?.shards.amount()),
    }
}

fn window(case: TableCase, windows: Windows) -> Answer {
    let detail = format!(
        "{} per TTL.\nWith {} of grace, a row is on disk for {}.",
        counted(windows.per_ttl(), "window"),
        case.plan.compaction.grace,
        windows.time_on_disk
    );
    let value = Span::figure(windows.window.to_string(), "window", windows.window.0);
    Answer {
        card: Card::new("why-window", ["TWCS window", "Window"], value, vec![Span::plain(detail)]),
        step: StepId::Window,
        pin: Some(TableKey::Window),
        figure: |plan| Some(plan.compaction.window?.amount()),
    }
}

fn strategy(case: TableCase) -> Answer {
    let Compaction { strategy, expiry, window, .. } = case.plan.compaction;
    let is_state = case.table.kind() == TableKind::State;
    let detail = match (expiry, window) {
        _ if is_state && strategy == Strategy::Leveled => {
            "Leveled: the fewest old versions, for more rewriting.".to_owned()
        }
        _ if is_state => "Tiered: less rewriting, for more old versions on disk.".to_owned(),
        (Some(Expiry { ttl, .. }), _) if !case.table.expires_by_itself() => {
            format!("Counters take no TTL, so there is no window. You delete rows after {ttl}.")
        }
        (Some(Expiry { time_on_disk, .. }), _) => {
            format!("Without windows, a row is on disk for up to {time_on_disk}.")
        }
        (None, Some(window)) => {
            format!("Nothing expires, so its windows of {window} are never dropped.")
        }
        (None, None) => "Nothing expires, so TWCS would have no window to drop.".to_owned(),
    };
    let value = Span::plain(compaction::name(strategy, case.whole.cluster().engine()));
    Answer {
        card: Card::new("why-window", ["Compaction"; 2], value, vec![Span::plain(detail)]),
        step: StepId::TimeOnDisk,
        pin: Some(TableKey::Compaction),
        figure: |_| None,
    }
}

fn size(case: TableCase) -> Answer {
    let Load { stored, live, .. } = case.plan.load;
    let detail = format!("One copy, at its largest.\nThe live rows are {live} before compression.");
    let value = Span::figure(stored.to_string(), "table-bytes", stored.0);
    Answer {
        card: Card::new("why-load", ["Size on disk", "Size"], value, vec![Span::plain(detail)]),
        step: StepId::Stored,
        pin: None,
        figure: |plan| Some(plan.load.stored.amount()),
    }
}

fn rows(case: TableCase) -> Answer {
    let rows = case.plan.live_rows.round();
    let detail = "Each is found by its id, so there is no bucket and no shard.";
    let value = Span::figure(count(rows), "rows", rows);
    Answer {
        card: Card::new("why-load", ["Rows held", "Rows"], value, vec![Span::plain(detail)]),
        step: StepId::RowsToday,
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
        format!("Old versions count too. {range}.")
    } else if case.plan.rates.average.0 == 0.0 {
        "Nothing is overwritten, so no old versions wait for compaction.".to_owned()
    } else if planned < most {
        format!("Few rows are overwritten by the horizon. With more, {range}.")
    } else {
        format!("Old versions count too. {range}; this is the worst.")
    };
    let value = Span::figure(count(planned), "copies", planned);
    Answer {
        card: Card::new("why-load", ["Copies on disk", "Copies"], value, vec![Span::plain(detail)]),
        step: StepId::Copies,
        pin: Some(TableKey::Copies),
        figure: |plan| Some(plan.copies?.planned.amount()),
    }
}
