//! Every key of every drill, against what happens when rows are really stored under it.

use std::collections::{HashMap, HashSet};

use ringsize::Scenario;
use ringsize::plan::plan;
use ringsize::plan::scenario::{TableId, TableKind};
use ringsize::views::practice::drills::{DRILLS, Drill};
use ringsize::views::practice::keys::{Design, Key, Spread, Stored};

use crate::support::*;

type Row = HashMap<&'static str, u32>;

/// Two values of every column in each combination, with as much alike as its identity allows.
fn rows(design: &Design) -> Vec<Row> {
    let row = |number: u32| {
        let value = |(place, spread): (usize, Spread)| match spread {
            Spread::Unique => number,
            _ => number >> place & 1,
        };
        let values = design.columns.iter().map(|column| column.spread).enumerate().map(value);
        let mut row: Row = design.columns.iter().map(|column| column.name).zip(values).collect();
        row.extend([("bucket", 0), ("shard", 0)]);
        row
    };
    (0..1 << design.columns.len()).map(row).collect()
}

fn values(row: &Row, names: &[&str]) -> Vec<u32> {
    names.iter().map(|name| row[name]).collect()
}

/// Rows that differ in identity must not share a key, and a row of state must keep its own.
fn keeps_rows(design: &Design, key: &Key, is_state: bool) -> bool {
    let (whole, rows) = ([&key.partition[..], &key.clustering].concat(), rows(design));
    let mut owners = HashMap::new();
    let is_apart = rows.iter().all(|row| {
        let identity = values(row, design.identity);
        *owners.entry(values(row, &whole)).or_insert(identity.clone()) == identity
    });
    let changing = design.columns.iter().filter(|it| it.spread == Spread::Value).map(|it| it.name);
    is_apart && !(is_state && changing.chain(["bucket"]).any(|name| whole.contains(&name)))
}

/// Tries each slice that CQL allows: the whole partition key, and the first so many clustering
/// columns. One must name only what the query knows, give just its rows, and give them in order.
fn serves(design: &Design, table: &Stored, key: &Key) -> bool {
    let query = &table.query;
    let by_time = design.columns.iter().filter(|it| ["timestamp", "timeuuid"].contains(&it.kind));
    let by_time: Vec<&str> = by_time.map(|column| column.name).collect();
    (0..=key.clustering.len()).any(|fixed| {
        let mut named: HashSet<&str> =
            key.partition.iter().chain(&key.clustering[..fixed]).copied().collect();
        named.remove("shard");
        if query.order.is_some() {
            named.remove("bucket");
        }
        named == query.given.iter().copied().collect()
            && (query.order.is_none()
                || key.clustering.get(fixed).is_some_and(|it| by_time.contains(it)))
    })
}

/// Tries each width and each number of shards that the key allows.
fn is_bounded(design: &Design, key: &Key, scenario: &Scenario) -> bool {
    let (table, planned) = (scenario.table(TableId::FIRST), plan(scenario).tables[0]);
    let in_the_key = design.columns.iter().filter(|column| key.partition.contains(&column.name));
    let rates = in_the_key.map(|column| match column.spread {
        Spread::Busiest => planned.rates.hot.unwrap().0,
        Spread::Share(share) => share * planned.rates.peak.0,
        Spread::Value => planned.rates.peak.0,
        Spread::Unique | Spread::Time => 0.0,
    });
    let rate = rates.fold(planned.rates.peak.0, f64::min);
    let rows = match table.ttl() {
        None => vec![planned.rows_today * rate / planned.rates.peak.0],
        Some(_) if key.partition.contains(&"bucket") => {
            [10.0, 60.0, 3_600.0].map(|it| rate * it).into()
        }
        Some(ttl) => vec![rate.min(planned.rates.average.0) * ttl.0],
    };
    let most_shards = if key.partition.contains(&"shard") { 128 } else { 1 };
    (1..=most_shards).map(f64::from).any(|shards| {
        let fits = |rows: &f64| rows / shards <= 100e3 && rows / shards * table.row().0 <= 10e6;
        rate / shards <= 3e3 && rows.iter().any(fits)
    })
}

fn orders(names: &[&'static str]) -> Vec<Vec<&'static str>> {
    let starting = |first: &&'static str| {
        let rest: Vec<_> = names.iter().copied().filter(|name| name != first).collect();
        orders(&rest).into_iter().map(|order| [vec![*first], order].concat()).collect::<Vec<_>>()
    };
    names.iter().flat_map(starting).chain([Vec::new()]).collect()
}

fn every_key(design: &Design) -> Vec<Key> {
    let names = design.names();
    let with_partition = |bits: u32| {
        let (partition, mut rest): (Vec<_>, Vec<_>) =
            (0..names.len()).partition(|place| bits >> place & 1 == 1);
        rest.retain(|place| *place < design.columns.len());
        let named =
            |places: Vec<usize>| places.into_iter().map(|place| names[place]).collect::<Vec<_>>();
        let partition = named(partition);
        orders(&named(rest))
            .into_iter()
            .map(move |clustering| Key { partition: partition.clone(), clustering })
    };
    (1..1 << names.len()).flat_map(with_partition).collect()
}

#[test]
fn every_key_is_marked_as_brute_force_would_mark_it() {
    for drill in &DRILLS {
        let (design, scenario) = (drill.design, Scenario::read(&drill.deal(7).draft).unwrap());
        let is_state = scenario.table(TableId::FIRST).kind() == TableKind::State;
        for (table, key) in
            every_key(design).iter().flat_map(|key| design.tables.iter().map(move |it| (it, key)))
        {
            let works = serves(design, table, key)
                && keeps_rows(design, key, is_state)
                && is_bounded(design, key, &scenario);
            let breaches = design.breaches(table, key, &scenario);
            assert_eq!(breaches.is_empty(), works, "{} {key:?} {breaches:?}", drill.id);
        }
    }
}

#[test]
fn every_deal_has_a_key_that_works_and_its_cql_reads() {
    for (drill, seed) in DRILLS.iter().flat_map(|drill| (0..100).map(move |seed| (drill, seed))) {
        let scenario = Scenario::read(&drill.deal(seed).draft).unwrap();
        for stored in drill.design.tables {
            let model = drill.design.model(stored, &scenario);
            assert_eq!(drill.design.breaches(stored, &model, &scenario), [], "{} {seed}", drill.id);
            assert_eq!(
                table(&drill.design.cql(stored, &model, &[])).partition_key().count(),
                model.partition.len()
            );
        }
        // What is said aloud comes from the plan, and must be true of the model answer.
        let model = drill.design.model(&drill.design.tables[0], &scenario).partition;
        let planned = plan(&scenario).tables[0].partition;
        assert_eq!(
            ["bucket", "shard"].map(|name| model.contains(&name)),
            [planned.is_some(), planned.is_some_and(|it| it.shards > 1.0)],
            "{} {seed}",
            drill.id
        );
    }
}

#[test]
fn a_wrong_key_is_shown_with_its_figure() {
    // 1 KB a second, for a year.
    let scenario = Scenario::from_link("rate=5k/s&row=1KB&ttl=1y&hot=1/s").unwrap();
    let design = Drill::named("chat").unwrap().design;
    let key = Key { partition: vec!["channel_id"], clustering: vec!["sent_at", "message_id"] };
    assert_eq!(
        design.breaches(&design.tables[0], &key, &scenario)[0].to_string(),
        "The busiest partition comes to 31.5 GB, in 31.5 million rows of 1 KB over 1 year."
    );
}

#[test]
fn an_id_that_sorts_by_time_is_order_enough() {
    let chat = Drill::named("chat").unwrap();
    let key = Key { partition: vec!["channel_id", "bucket"], clustering: vec!["message_id"] };
    let scenario = Scenario::read(&chat.deal(7).draft).unwrap();
    assert_eq!(chat.design.breaches(&chat.design.tables[0], &key, &scenario), []);
}
