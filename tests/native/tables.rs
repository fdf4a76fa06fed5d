//! Several tables of several kinds on one cluster.

use ringsize::base::units::{DAY, Seconds, YEAR};
use ringsize::base::working::Recorder;
use ringsize::plan::advice::findings;
use ringsize::plan::cost::Market;
use ringsize::plan::cost::levers::levers;
use ringsize::plan::explore::uncertainty::Uncertainty;
use ringsize::plan::failure::upkeep::upkeep;
use ringsize::plan::scenario::{Change, Edit, Engine, Scenario, Strategy, TableId, TableKey, link};
use ringsize::plan::table::compaction;
use ringsize::plan::timeline::Timeline;
use ringsize::plan::{Given, plan};
use ringsize::views::overview::charts;
use ringsize::views::{Block, cards, markdown, note, tables, working};

use crate::support::*;

const SECOND: TableId = TableId(1);

fn found(link: &str) -> Vec<String> {
    findings(analyse(link).case()).into_iter().map(|finding| finding.id).collect()
}

fn raises(link: &str, id: &str) -> bool {
    found(link).iter().any(|known| known == id)
}

fn stored(link: &str) -> f64 {
    analyse(link).plan.load.stored.0
}

fn nodes(link: &str) -> f64 {
    analyse(link).plan.nodes.per_dc
}

#[test]
fn worked_cases() {
    for case in fixture("applications.json").as_array().unwrap() {
        let plan = plan(&Scenario::from_link(case["link"].as_str().unwrap()).unwrap());
        assert_within(plan.load.stored.0, case["stored"].as_f64().unwrap(), 0.004);
        assert_eq!(Some(plan.nodes.per_dc), case["nodes"].as_f64(), "{}", case["name"]);
        assert_eq!(format!("{:?}", plan.nodes.demand.binding()), case["limit"], "{}", case["name"]);
    }
    assert_eq!(
        ["messaging", "profiles", "dataset"].map(|id| nodes(&format!("preset={id}"))),
        [237.0, 24.0, 27.0]
    );
}

#[test]
fn ingest_in_bytes_is_divided_by_the_row() {
    assert_close(first("rate=250GB per day&row=500B&ttl=30d").rates.average.0 * DAY, 500e6);
    assert_eq!(nodes("rate=250GB per day&row=500B&ttl=30d"), 27.0);
    assert_close(first("rate=2B/day&row=500B&ttl=30d").rates.average.0 * DAY, 2e9);
    assert_close(first("rate=100GB to 400GB a day&row=1KB&ttl=30d").rates.average.0 * DAY, 200e6);
}

#[test]
fn a_multiple_follows_the_first_tables_peak_unless_it_has_its_own() {
    let peak = |more| {
        analyse(&format!("preset=inbox&t2.rate=2.5x&t2.row=1B&t2.ttl=1d{more}"))
            .plan
            .table(SECOND)
            .rates
            .peak
            .0
    };
    assert_close(peak(""), 2.5 * 40e3);
    assert_close(peak("&t2.peak=4x"), 2.5 * 15e3 * 4.0);
}

#[test]
fn what_a_kind_cannot_take_is_refused_with_its_cause() {
    for (link, cause) in [
        ("kind=state&holds=1M&compaction=twcs", "compaction: TWCS never merges"),
        ("kind=state&row=1KB", "holds: This needs a value"),
        ("kind=state&holds=0", "at least one row"),
        ("kind=state&holds=10T", "rows (write trillion) or bytes (write TB)"),
        ("rate=2x&row=1KB&ttl=1d", "rate: This needs a value of its own"),
        ("rate=0&row=1KB&ttl=1d", "State or fixed"),
        ("rate=10 TB&row=1KB&ttl=1d", "This is a total, not a rate"),
        ("preset=inbox&t2.rate=1x&t2.ttl=1d", "t2.row: This needs a value"),
        ("preset=inbox&standby_dcs=1", "from 2 to 100"),
    ] {
        assert_says(&Scenario::from_link(link).unwrap_err().to_string(), cause);
    }
}

#[test]
fn fields_that_a_kind_lacks_do_nothing() {
    let state = "kind=state&holds=1M&rate=1k/s&reads=5k/s";
    let with_leftovers =
        format!("{state}&hot=100%&bucket=10s&shards=9&window=1h&span=1y&history=9y");
    assert_eq!(analyse(&with_leftovers).plan, analyse(state).plan);
}

#[test]
fn an_expiring_population_keeps_its_expired_rows_for_grace() {
    // 1,000 writes a second renew at most 86.4 million rows within a day.
    let link = |rows| format!("kind=state&holds={rows}&rate=1k/s&ttl=1d&row=100B");
    assert_close(stored(&link("10M")), 100.0 * (21e6 + 10e6));
    assert_close(stored(&link("100M")), 100.0 * (210e6 + 86.4e6));
    assert_eq!(["10M", "100M"].map(|rows| raises(&link(rows), "rows-expire")), [false, true]);
}

#[test]
fn transactions_are_kept_in_paxos_and_cost_ten_writes() {
    // Ten days of writes are far more than a million rows, so there is one more copy.
    assert_close(stored("kind=state&holds=1M&rate=100/s&write=lwt"), 3.1e9);
    assert_close(
        stored("kind=lookup&rate=1/s&row=1KB&ttl=forever&write=lwt"),
        1e3 * (3.0 * YEAR + 10.0 * DAY),
    );
    // 200,000 a second at the peak, times 10, times 3, on nodes that take 10,500: 571.4.
    for level in ["local_serial", "serial"] {
        assert_eq!(nodes(&format!("rate=100k/s&row=100B&ttl=1h&write_level={level}")), 573.0);
    }
}

#[test]
fn a_query_costs_by_its_rows_and_its_bytes() {
    let link = |more| format!("rate=1k/s&ttl=7d&reads=60k/s&{more}");
    // 60,000 queries at two replicas, on two racks of three, are 34.3 nodes for each small read.
    assert_eq!(
        ["row=1KB&page=50", "row=1KB&page=5000", "row=4KB"].map(|more| nodes(&link(more))),
        [36.0, 3_432.0, 138.0]
    );
    assert!(
        !raises(&link("row=1KB"), "postgres")
            && raises(&link("row=1KB&page=5001"), "large-queries")
    );
    // A day of a key that writes each second is 86,400 rows.
    assert_close(first(&link("row=10B&typical=1/s&span=1d")).query.unwrap().cost, 86_400.0 / 50.0);
}

#[test]
fn a_dc_with_no_queries_takes_no_reads_and_may_have_rf_2() {
    let link = "preset=profiles&dcs=2&other_rf=2";
    assert!(raises(link, "low-rf"));
    let standby = analyse(&format!("{link}&standby_dcs=2"));
    // The first DC takes all 40,000 queries, as it would alone, and the second only the writes.
    assert_eq!((standby.plan.nodes.per_dc, standby.plan.nodes.total), (24.0, 26.0));
    assert!(!raises(&format!("{link}&standby_dcs=2"), "low-rf"));
    assert!(raises(&format!("{link}&standby_dcs=2&other_rf=1"), "low-rf"));
    // A read at ALL reaches every replica, whoever sent it.
    let at_all = analyse(&format!("{link}&standby_dcs=2&read_level=all")).plan.nodes;
    assert_eq!(
        [at_all.demand, at_all.others[0].2].map(|demand| demand.replica_reads.0),
        [120e3, 80e3]
    );
}

#[test]
fn transfer_traffic_and_hints_follow_every_tables_writes_and_deletes() {
    let figures = |more: &str| {
        let analysis = analyse(&format!("preset=inbox&nodes=300&{more}"));
        let upkeep = upkeep(Given::new(analysis.cluster(), Recorder::OFF), &analysis.plan);
        let cost = Market::of(&analysis.inputs.draft).quote(analysis.cluster(), &analysis.plan);
        [cost.transfer.0, upkeep.between_dcs.0, upkeep.hints.0]
    };
    let [transfer, traffic, hints] = figures("");
    // On the wire a write is 900 B and 1.42 times its row: 1,468 B, 2,320 B, and 971 B for a
    // delete.
    for (more, on_the_wire, hinted) in
        [("lookup_rows=5&lookup_row=1KB", 5.0 * 2_320.0, 5e3), ("deletes=50%", 485.5, 25.0)]
    {
        let expected = [
            transfer * (1.0 + on_the_wire / 1_468.0),
            traffic * (1.0 + on_the_wire / 1_468.0),
            hints * (1.0 + hinted / 400.0),
        ];
        for (actual, expected) in figures(more).into_iter().zip(expected) {
            assert_close(actual, expected);
        }
    }
}

#[test]
fn postgres_is_advised_only_for_the_whole_load() {
    assert!(raises("preset=small", "postgres"));
    for link in [
        "preset=small&lookup_rows=100&lookup_row=1KB",
        "preset=small&reads=20k/s",
        "rate=4k/s&row=100KB&ttl=10min",
    ] {
        assert!(!raises(link, "postgres"), "{link}");
    }
}

#[test]
fn findings_that_assume_a_series_are_raised_only_for_one() {
    let rows = "rate=40k/s&row=300B&ttl=2y&window=1h&holds=1M";
    assert_eq!(["history", "many-windows", "unknown-key"].map(|id| raises(rows, id)), [true; 3]);
    assert_eq!(found(&format!("{rows}&kind=lookup&compression=1")), ["many-windows"]);
    assert_eq!(found(&format!("{rows}&kind=state&compression=1")), [""; 0]);
}

#[test]
fn a_finding_names_its_table_and_its_fix_mends_that_one() {
    let analysis =
        analyse("preset=messaging&t4.compaction=stcs&t4.holds=900 billion&t4.rate=200k/s");
    let finding =
        findings(analysis.case()).into_iter().find(|finding| finding.id == "old-versions").unwrap();
    assert_eq!(finding.table.as_deref(), Some("receipts"));
    assert_says(&finding.detail, "5.9 copies");
    assert_eq!(finding.fix.unwrap().texts().collect::<Vec<_>>(), [("t4.compaction", "")]);
}

#[test]
fn a_plan_with_no_reads_says_so() {
    let said = |link| {
        let analysis = analyse(link);
        let blocks = [vec![Block::Spans(cards::basis(&analysis))], working::working(&analysis)];
        markdown::render(&blocks.concat(), 2)
    };
    assert_eq!(
        ["preset=inbox", "preset=profiles"].map(|link| said(link).matches("no reads").count()),
        [2, 0]
    );
}

#[test]
fn each_table_has_its_share() {
    // Disk: 10 TB at 60% beside 10 TB at 50%. Requests: 6,000 replica writes of 15,000 a node are
    // 0.4 nodes, and 9,000 replica reads of 7,500 are 1.2.
    let analysis = analyse(
        "kind=state&holds=10TB&reads=3k/s&t2.kind=lookup&t2.rate=1k/s&t2.row=100B&t2.ttl=forever&\
         horizon=100000000s",
    );
    let shares = tables::list(&analysis).into_iter().map(|table| [table.disk, table.requests]);
    assert_eq!(shares.collect::<Vec<_>>(), [["45%", "75%"], ["55%", "25%"]]);
}

#[test]
fn the_disk_chart_stacks_the_largest_tables_and_lumps_the_rest() {
    let more: String =
        (2..=9).map(|number| format!("&t{number}.kind=state&t{number}.holds={number}TB")).collect();
    let chart =
        charts::disk(&analyse(&format!("kind=state&holds=1TB&rf=1&nodes=1&disk=100TB{more}")));
    assert_eq!(
        chart.columns[1..8],
        ["table_4", "table_5", "table_6", "table_7", "table_8", "table_9", "Other tables"]
    );
    assert_eq!(
        chart.stops[0].1[1..],
        ["4 TB", "5 TB", "6 TB", "7 TB", "8 TB", "9 TB", "6 TB", "45%"]
    );
}

#[test]
fn a_backlog_drains_as_new_rows_come() {
    // 50 TB is far more than the 42 days on disk bring, so it drains over all of them.
    let analysis = analyse("rate=1k/s&row=1KB&ttl=30d&holds=50TB&rf=1&nodes=1");
    let held = |days| Timeline::new(analysis.case()).stored(Seconds(days * DAY)).0;
    for (days, bytes) in [(0.0, 50e12), (21.0, 25e12 + 21.0 * 86.4e9), (50.0, 42.0 * 86.4e9)] {
        assert_close(held(days), bytes);
    }
}

#[test]
fn the_other_strategies_are_priced() {
    let chart = charts::strategies(analyse("kind=state&holds=10TB&rate=2k/s").open());
    let rows: Vec<String> = chart.stops.iter().map(|(_, cells)| cells.join(", ")).collect();
    assert_eq!(
        rows,
        [
            "UCS L10, 2.1 copies, 21 TB, 54",
            "UCS T4, 4.9 copies, 49 TB, 123",
            "STCS, 5.9 copies, 59 TB, 150"
        ]
    );
}

#[test]
fn levers_ranges_and_baselines_reach_any_table() {
    let link = "preset=small&t2.table=log&t2.rate=15k/s&t2.row=400B&t2.ttl=90d&t2.grace=2d";
    let analysis = analyse(link);
    let levers = levers(&analysis.inputs.draft, analysis.case());
    let halved =
        levers.iter().find(|lever| lever.idea.change.label == "Keep 45 days in log").unwrap();
    // 129 nodes for 98 days on disk, and 69 for 51.
    assert_eq!(halved.nodes_saved, 60.0);

    let ranged = analyse(&format!("{link}&t2.row=200 to 800B"));
    let swings = Uncertainty::new(&ranged.inputs, &ranged.plan).swings();
    assert_eq!((swings[0].field, swings[0].nodes), (TableKey::Row.of(SECOND), [66.0, 255.0]));

    let held = link::write(&analysis.inputs.draft.with(&Change::default().and(Edit::HoldBaseline)));
    let compared =
        cards::cards(&analyse(&format!("{held}&t2.ttl=45d&open=2"))).map(|card| card.baseline);
    assert_eq!(compared, ["same", "same", "was 3 days", "−60, was 129"]);
}

#[test]
fn exports_cover_every_table() {
    let analysis = analyse("preset=messaging");
    let figures = cards::figures(&analysis);
    for (id, value) in
        [("nodes", 237.0), ("t2.window", 3.0 * DAY), ("t4.table-bytes", 252e9), ("t3.copies", 2.1)]
    {
        assert_close(figures.iter().find(|(known, _)| known == id).unwrap().1, value);
    }
    let note = note::design_note(&analysis, &mut Default::default(), "");
    for name in ["messages", "deliveries", "profiles", "receipts", "sessions"] {
        for wanted in [
            format!("### Data and requests in {name}"),
            format!("| {name}: Row size |"),
            format!("EXISTS app.{name} ("),
        ] {
            assert_says(&note, &wanted);
        }
    }
}

fn strategy_named(name: &serde_json::Value) -> (Strategy, Engine) {
    let pairs =
        Strategy::ALL.into_iter().flat_map(|strategy| Engine::ALL.map(|engine| (strategy, engine)));
    pairs
        .into_iter()
        .find(|(strategy, engine)| compaction::name(*strategy, *engine) == name)
        .unwrap()
}

/// For each strategy in a real node's records, the most that `ratio` gives.
fn worst_by_strategy(file: &str, ratio: impl Fn(&serde_json::Value, String) -> f64) -> Vec<f64> {
    let records = fixture(file);
    let worst = |name: &str| {
        let runs = records.as_array().unwrap().iter().filter(|run| run["strategy"] == name);
        let ratios = runs.map(|run| {
            let (strategy, engine) = strategy_named(&run["strategy"]);
            ratio(run, format!("compaction={}&engine={}", strategy.name(), engine.name()))
        });
        ratios.fold(0.0, f64::max)
    };
    ["STCS", "UCS T4", "UCS L10", "LCS"].map(worst).into()
}

#[test]
fn compaction_on_a_real_node_leaves_no_more_copies_than_planned() {
    let ratios = worst_by_strategy("overwrites.json", |run, pins| {
        let (live, passes) = (&run["live"], &run["passes"]);
        let link = format!(
            "kind=state&holds={live} bytes&rate={live} bytes x {passes}/day&horizon=1d&{pins}"
        );
        run["most"].as_f64().unwrap() * run["live"].as_f64().unwrap() / stored(&link)
    });
    assert!(ratios.iter().all(|ratio| (0.75..=1.0).contains(ratio)), "{ratios:?}");
}

#[test]
fn compaction_on_a_real_node_keeps_expired_rows_no_longer_than_planned() {
    let ratios = worst_by_strategy("expiry.json", |run, pins| {
        // At a byte a second, bytes are seconds of data.
        run["most"].as_f64().unwrap()
            / stored(&format!("kind=lookup&rate=1&row=1&ttl={}&grace=0&{pins}", run["life"]))
    });
    assert!(ratios.iter().all(|ratio| (0.75..=1.0).contains(ratio)), "{ratios:?}");
}
