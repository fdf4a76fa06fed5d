//! What to buy and when.

use proptest::prelude::*;
use ringsize::base::units::{DAY, Seconds, exceeds};
use ringsize::plan::cost::levers::levers;
use ringsize::plan::cost::{Cost, Market};
use ringsize::plan::nodes::Constraint;
use ringsize::plan::scenario::{ClusterKey, link};
use ringsize::plan::schedule::{orders, steps};
use ringsize::plan::timeline::Timeline;
use ringsize::views::cost::schedule_csv;
use ringsize::views::{Analysis, cards, markdown, note, order};

use crate::plans::drafts;
use crate::support::*;

/// 5.107 GB a day, which fills a node in 78.3 days.
const METERS: &str = "rate=400k every 15 min&row=133B&ttl=7y";

#[test]
fn the_first_order_of_each_worked_case() {
    for case in fixture("applications.json").as_array().unwrap() {
        let first = steps(analyse(case["link"].as_str().unwrap()).case())[0].nodes.per_dc;
        assert_eq!(Some(first), case["first_order"].as_f64(), "{}", case["name"]);
    }
}

#[test]
fn a_pinned_count_has_a_date_and_a_cause() {
    let lasts = |link: &str| {
        let (time, what) = Timeline::new(analyse(link).case()).runs_out()?;
        Some(((time.0 / DAY).round(), what))
    };
    assert_eq!(lasts(&format!("{METERS}&nodes=6")), Some((470.0, Constraint::Disk)));
    assert_eq!(lasts("preset=messaging&growth=35%25&nodes=120"), Some((156.0, Constraint::Disk)));
    assert_eq!(lasts("preset=inbox&nodes=129"), None);
    // Writes that double each year fill 12 nodes from 6 in one.
    let writes = "rate=20k/s&peak=1x&row=10B&ttl=1d&node_writes=20k&load=50%25&growth=100%25";
    assert_eq!(lasts(&format!("{writes}&nodes=12")), Some((365.0, Constraint::Requests)));
}

#[test]
fn the_verdict_gives_the_first_order_or_the_date() {
    let timing = |link: &str| -> String {
        cards::timing(&analyse(link)).into_iter().map(|span| span.text).collect()
    };
    assert_eq!(timing(METERS), "3 will do for the first 90 days.");
    assert_says(&timing(&format!("{METERS}&nodes=6")), "14 Apr 2028");
    assert_eq!(timing("kind=state&holds=10TB"), "");
}

#[test]
fn the_hour_of_looking_does_not_move_a_date() {
    let morning = analyse(&format!("{METERS}&nodes=6"));
    let evening = Analysis::new(morning.inputs.clone(), Seconds(morning.today.0 + 0.99 * DAY));
    assert_eq!(cards::timing(&evening), cards::timing(&morning));
}

#[test]
fn orders_come_in_the_step_that_needs_them() {
    let analysis = analyse(METERS);
    let steps = steps(analysis.case());
    let orders = orders(analysis.case(), &steps);
    let days: Vec<_> = orders.iter().map(|it| (it.step.from.0 / DAY, it.added)).collect();
    assert_eq!(days[..5], [(0.0, 3.0), (180.0, 3.0), (450.0, 3.0), (630.0, 3.0), (900.0, 3.0)]);
    assert_eq!(orders.iter().map(|order| order.added).sum::<f64>(), 36.0);
}

#[test]
fn spend_follows_the_orders_and_a_machine_is_bought_again_at_the_end_of_its_life() {
    let free = "engineers=0&backups=0&price.zone_transfer=0";
    let analysis = analyse(&format!("{METERS}&{free}&price.node=100&purchase=10k&life=2y"));
    let (market, steps) = (Market::of(&analysis.inputs.draft), steps(analysis.case()));
    let years = market.by_year(analysis.cluster(), &steps, &orders(analysis.case(), &steps));
    assert_close(years[0].running.0, (3.0 * 180.0 + 6.0 * 185.0) * 24.0 / 730.0 * 100.0);
    // Days 730 to 1,095 have one new order, at day 900, and the first two again.
    let bought: Vec<_> = years.iter().map(|year| year.purchases.0).collect();
    assert_eq!(bought[..3], [60e3, 60e3, 90e3]);
}

#[test]
fn nodes_in_service_are_not_ordered_and_are_bought_again_after_a_life() {
    let analysis = analyse(&format!("{METERS}&owned=6&purchase=10k&life=2y"));
    let (market, steps) = (Market::of(&analysis.inputs.draft), steps(analysis.case()));
    let orders = orders(analysis.case(), &steps);
    assert_eq!([orders[0].added, orders[1].added], [0.0, 3.0]);
    // Orders come at days 450, 630 and 900, and the first six are replaced at day 730.
    let years = market.by_year(analysis.cluster(), &steps, &orders);
    assert_eq!(years.iter().map(|it| it.purchases.0).collect::<Vec<_>>()[..3], [0.0, 60e3, 90e3]);
}

#[test]
fn a_title_stays_text_in_the_csv_and_the_note() {
    let analysis = analyse(&format!("{METERS}&title==SUM(A1), \"Q3\" <b>"));
    let csv = schedule_csv(&analysis);
    let first = csv.lines().nth(1).unwrap();
    assert!(first.starts_with(r#""'=SUM(A1), ""Q3"" <b>","#), "{first}");
    assert_says(first, ",2027-01-01,0,3,3,3,");
    assert!(!note::design_note(&analysis, &mut Default::default(), "").contains(" <b>"));
}

#[test]
fn the_order_has_all_that_finance_asks_and_owns_up_to_a_critical_finding() {
    let page = |link| markdown::render(&order::order(&analyse(link)), 2);
    let text = page(METERS);
    for part in ["1 Jan 2027", "36 nodes", "The machines", "Spend by year", "Latency"] {
        assert_says(&text, part);
    }
    assert!(!text.contains("To mend"));
    assert_says(&page("preset=inbox&row=20MB"), "To mend before ordering");
    assert_says(&page("preset=inbox&nodes=12"), "258 nodes: 129 in each");
    assert_says(&page("preset=inbox&purchase=1000"), "| 234 | 117 | \\$234,000 |");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_schedule_meets_the_need_and_never_shrinks(mut draft in drafts()) {
        ["nodes", "other_nodes", "owned"].into_iter().for_each(|floor| draft.set(floor, ""));
        let analysis = analyse(&link::write(&draft));
        let (timeline, steps) = (Timeline::new(analysis.case()), steps(analysis.case()));
        let planned = analysis.plan.nodes.per_dc;
        prop_assert!(steps.is_sorted_by(|left, right| left.nodes.total <= right.nodes.total));
        for step in steps.iter().take(12).chain(steps.last()) {
            prop_assert!(step.nodes.per_dc <= planned);
            for eighths in 0..=8 {
                let time = step.from + (step.until - step.from) * (f64::from(eighths) / 8.0);
                // Rows that never expire are planned up to the horizon.
                let need = timeline.need(time).0.min(planned);
                prop_assert!(!exceeds(need, step.nodes.per_dc), "{need} at {time}");
            }
        }
        let (today, end) = (Seconds(0.0), steps[steps.len() - 1].until);
        let mut tables = timeline.by_table(today).zip(timeline.by_table(end));
        let shrinks = tables.any(|(today, later)| later < today);
        // Such a table is sized as if each of its parts were at its largest at once.
        let is_a_bound =
            draft.filled_fields().any(|it| ["age", "snapshot"].contains(&it.field().name));
        prop_assert!(shrinks || is_a_bound || steps[steps.len() - 1].nodes.per_dc == planned);
    }

    #[test]
    fn a_bill_adds_up_and_each_lever_saves_what_it_says(draft in drafts()) {
        let analysis = analyse(&link::write(&draft));
        let bill = Market::of(&analysis.inputs.draft).quote(analysis.cluster(), &analysis.plan);
        let Cost { nodes, volumes, transfer, backup, history, people, licence, total } = bill;
        assert_close((nodes + volumes + transfer + backup + history + people + licence).0, total.0);
        for lever in levers(&analysis.inputs.draft, analysis.case()) {
            let change = &lever.idea.change;
            let after = analysis.after(change).unwrap();
            let cost = Market::of(&after.inputs.draft).quote(after.cluster(), &after.plan);
            assert_within((bill.total - cost.total).0, lever.saving.0, 1e-6);
            let is_pinned = |at: &Analysis| at.cluster().is_typed(ClusterKey::Nodes);
            let says_so = change.label.contains(" node");
            prop_assert!(is_pinned(&after) == is_pinned(&analysis) || says_so);
        }
    }
}
