use ringsize::base::units::DAY;
use ringsize::plan::cost::{Market, shapes};
use ringsize::plan::explore::uncertainty::Uncertainty;
use ringsize::plan::scenario::{Action, ClusterKey, FieldId, Range, TableKey, Value};
use ringsize::views::Analysis;

use crate::desk::Desk;
use crate::support::*;

fn uncertainty(fragment: &str) -> Uncertainty {
    let analysis = analyse(fragment);
    Uncertainty::new(&analysis.inputs, &analysis.plan)
}

#[test]
fn the_low_end_borrows_its_unit() {
    for (key, text, low, high) in [
        (TableKey::Rate.first(), "10k to 30k/s", 10e3, 30e3),
        (TableKey::Rate.first(), "10k TO 30k a day", 10e3 / DAY, 30e3 / DAY),
        (TableKey::Rate.first(), "10-30k/s", 10e3, 30e3),
        (TableKey::Rate.first(), "500..2k/day", 500.0 / DAY, 2e3 / DAY),
        (TableKey::Rate.first(), "1/min – 2/s", 1.0 / 60.0, 2.0),
        (TableKey::Rate.first(), "Between 10k/s and 30k/s", 10e3, 30e3),
        (TableKey::Rate.first(), "10k—50,000 a day", 10e3 / DAY, 50e3 / DAY),
        (TableKey::Row.first(), "500 to 2KB", 500.0, 2e3),
        (FieldId::Cluster(ClusterKey::Disk), "1 to 2 TB", 1e12, 2e12),
        (TableKey::Ttl.first(), "30 to 90 days", 30.0 * DAY, 90.0 * DAY),
        (TableKey::Ttl.first(), "2 months to 1y", 60.0 * DAY, 365.0 * DAY),
        (TableKey::Peak.first(), "2 to 3x", 2.0, 3.0),
        (FieldId::Cluster(ClusterKey::Growth), "0 to 30%", 0.0, 0.3),
    ] {
        let range = Range::read(key.field(), text).unwrap().unwrap();
        assert_close(range.low, low);
        assert_close(range.high, high);
    }
    assert_eq!(TableKey::Row.field().read("100 to 400"), Ok(Some(Value::Number(200.0))));
    assert_eq!(TableKey::Row.field().read("400-100"), Ok(Some(Value::Number(300.0))));
    for text in ["90 to 30 days", "30d to forever"] {
        assert_says(
            &TableKey::Ttl.field().read(text).unwrap_err().to_string(),
            "from a low value to a high one",
        );
    }
}

#[test]
fn a_range_of_zero_width_is_the_single_plan() {
    let outcomes = uncertainty("preset=inbox&rate=15k to 15k/s&ttl=90 to 90d").outcomes();
    let single = analyse("preset=inbox");
    let cost = Market::of(&single.inputs.draft).quote(single.cluster(), &single.plan).total.0;
    assert_eq!(
        [0.0, 1.0].map(|share| (outcomes.nodes.covering(share), outcomes.cost(share).0)),
        [(129.0, cost); 2]
    );
}

#[test]
fn samples_agree_with_a_closed_form() {
    // Nodes are proportional to rate x row. A product of log-normals is log-normal, and their
    // spreads add in squares: factors of 2 and 3 make one of exp(sqrt(ln²2 + ln²3)) = 3.666,
    // about a median of 8,467.2 nodes.
    let outcomes =
        uncertainty("rate=500k to 2M/s&row=133.3333 to 1200B&ttl=90d&grace=2d").outcomes();
    for (share, nodes) in [(0.05, 8_467.2 / 3.666), (0.5, 8_467.2), (0.95, 8_467.2 * 3.666)] {
        assert_within(outcomes.nodes.covering(share), nodes, 0.04);
    }
    // A month of 8,064.5 rows a day is 100 MB, which is the top of this range.
    let over = uncertainty("preset=inbox&hot=10 to 8064.5/day").outcomes().over_ceiling.unwrap();
    assert_within(over, 0.05, 0.12);
}

#[test]
fn the_widest_input_and_the_steadiest_shape_are_named() {
    let uncertain = uncertainty("preset=inbox&rate=10k to 20k/s&compression=1 to 4x");
    let swings = uncertain.swings();
    // At the middle rate of 14,142/s, 119.7 nodes hold the data uncompressed.
    assert_eq!((swings[0].field, swings[0].nodes), (TableKey::Compression.first(), [120.0, 30.0]));
    assert_eq!(uncertain.resilience(1)[0].shape.name, "i3en.2xlarge");
}

#[test]
fn a_typed_peak_scales_with_the_sample() {
    let high = |rate| {
        let link = format!("rate={rate}&peak=40k/s&row=400B&ttl=1d");
        uncertainty(&link).outcomes().nodes.covering(0.95)
    };
    assert_eq!(high("10k to 39k/s"), high("10k to 41k/s"));
}

#[test]
fn a_range_in_data_per_node_is_sampled_and_one_in_a_price_is_refused() {
    // 152.4 TB on nodes of 1 TB and of 2 TB.
    let nodes = uncertainty("preset=inbox&data=1 to 2TB").outcomes().nodes;
    assert_within(nodes.covering(0.05), 78.0, 0.04);
    assert_within(nodes.covering(0.95), 153.0, 0.04);
    let desk = Desk::open("preset=inbox&tab=cost&price.node=700 to 1000");
    assert!(desk.control("price.node").is_invalid);
    assert_says(&Desk::open("preset=inbox&tab=range").text(), "Type a range into any quantity");
}

#[test]
fn costs_go_with_their_counts_after_a_pin_and_every_dc_is_covered() {
    let mut desk =
        Desk::open("tab=range&rate=5k to 45k/s&row=200 to 800B&ttl=90d&dcs=2&other_rf=2");
    let (before, high) = (desk.analysis(), desk.figure("nodes-p95").unwrap());
    desk.click(&format!("Use {high} nodes"));
    let after = desk.analysis();
    let cost = |at: &Analysis| Uncertainty::new(&at.inputs, &at.plan).outcomes().cost(0.05);
    assert_eq!(cost(&before), cost(&after));
    assert_within(after.plan.nodes.total, high * (1.0 + 2.0 / 3.0), 0.02);
}

#[test]
fn a_shape_has_the_same_figure_before_and_after_it_is_adopted() {
    let link = "tab=range&rate=5k to 45k/s&row=200 to 800B&ttl=90d";
    let best = uncertainty(link).resilience(1).remove(0);
    let analysis = analyse(link);
    let market = Market::of(&analysis.inputs.draft);
    let mut desk = Desk::open(link);
    desk.act(Action::Apply(shapes::adopt(analysis.case(), &market, best.shape)));
    assert_eq!(desk.figure("nodes-p95"), Some(best.outcomes.nodes.covering(0.95)));
}
