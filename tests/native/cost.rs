use ringsize::base::units::{DAY, GIB};
use ringsize::plan::cost::catalogue::{LIST_PRICES, Price, Prices, SHAPES};
use ringsize::plan::cost::levers::levers;
use ringsize::plan::cost::managed::{Service, bill};
use ringsize::plan::cost::{Cost, Market, shapes};
use ringsize::plan::scenario::{Change, Edit, TableId, link};
use ringsize::views::cards::cards;

use crate::support::*;

fn cost(fragment: &str) -> Cost {
    let analysis = analyse(fragment);
    Market::of(&analysis.inputs.draft).quote(analysis.cluster(), &analysis.plan)
}

fn applied(fragment: &str, change: &Change) -> String {
    link::write(&analyse(fragment).inputs.draft.with(change))
}

#[test]
fn the_data_files_are_whole() {
    assert_eq!((SHAPES.len(), LIST_PRICES.len()), (39, Price::Licence as usize + 1));
    assert_eq!(
        [Price::Object, Price::ManagedStorage].map(|price| LIST_PRICES[price as usize].id.as_str()),
        ["object", "managed_storage"]
    );
}

#[test]
fn each_line_of_the_inbox() {
    let bill = cost("preset=inbox&shape=m6a.4xlarge&history=1y");
    assert_close(bill.nodes.0, 258.0 * 0.6912 * 730.0);
    assert_close(bill.volumes.0, 258.0 * 2e12 / GIB * 0.08);
    // One copy to the other DC, and two across zones in each.
    assert_close(bill.transfer.0, 15e3 * 1_468.0 * 730.0 * 3_600.0 / 1e9 * 5.0 * 0.02);
    assert_close(bill.backup.0, 6e6 * 98.0 * DAY / GIB * 0.021);
    assert_close(bill.history.0, 6e6 * 275.0 * DAY / GIB * 0.021);
    assert_close(
        bill.total.0,
        (bill.nodes + bill.volumes + bill.transfer + bill.backup + bill.history).0 + 125e3 / 12.0,
    );
    assert_close(
        cost("preset=inbox&shape=i3en.xlarge&pricing=prepaid").nodes.0,
        258.0 * 1_500.0 / 12.0,
    );
    assert_close(cost("preset=inbox&shape=i3en.xlarge&price.node=$1,000").nodes.0, 258e3);
}

#[test]
fn keyspaces_agrees_with_the_aws_calculator() {
    // The calculator was given 400 B, which takes in the 100 B that are billed with each row.
    let analysis = analyse("rate=15k/s&row=300B&ttl=90d&backups=0");
    let bill = bill(Service::Keyspaces, analysis.case(), &Prices::of(&analysis.inputs.draft));
    for (ours, theirs) in [
        (bill.on_demand, 46_341.0),
        (bill.storage, 10_863.0),
        (bill.expiry, 10_841.0),
        (bill.provisioned, 31_871.0),
    ] {
        assert_within(ours.0, theirs, 0.001);
    }
}

#[test]
fn managed_limits_are_checked() {
    let analysis = analyse("rate=100/s&row=500KB&ttl=1d&hot=10/s&bucket=10s&shards=1");
    let [keyspaces, dynamo] = [Service::Keyspaces, Service::DynamoDb]
        .map(|service| bill(service, analysis.case(), &Prices::of(&analysis.inputs.draft)));
    assert_eq!(
        (keyspaces.refuses_above, keyspaces.needs_shards, dynamo.refuses_above.unwrap().0),
        (None, Some((TableId::FIRST, 5.0)), 400e3)
    );
}

#[test]
fn adopting_a_shape_gives_the_cost_that_it_was_ranked_at() {
    for fragment in [
        "preset=inbox&node_writes=20k&price.node=900&nodes=9",
        "preset=inbox&shape=i3en.xlarge&price.node=500",
        "preset=small&purchase=9000&included_disk=1TB",
    ] {
        let analysis = analyse(fragment);
        let market = Market::of(&analysis.inputs.draft);
        for fit in shapes::ranked(analysis.cluster(), &analysis.plan.load, &market) {
            let adopt = shapes::adopt(analysis.case(), &market, fit.shape);
            assert_close(cost(&applied(fragment, &adopt)).total.0, fit.cost.total.0);
        }
    }
}

#[test]
fn the_comparison_with_netflix_in_the_docs() {
    let nodes =
        |changes| analyse(&format!("preset=inbox&vcpus=4&disk=2500GB&{changes}")).plan.nodes.per_dc;
    assert_eq!([nodes("compression=3x"), nodes("compression=1x")], [48.0, 102.0]);
}

#[test]
fn a_lever_saves_what_it_says() {
    let analysis = analyse("preset=cars");
    let levers = levers(&analysis.inputs.draft, analysis.case());
    assert_eq!(levers[0].idea.change.label, "Keep only 30 days in Cassandra");
    assert!(levers.len() >= 6 && levers.is_sorted_by(|left, right| left.saving >= right.saving));
    for lever in levers {
        assert_close(
            (cost("preset=cars").total - cost(&applied("preset=cars", &lever.idea.change)).total).0,
            lever.saving.0,
        );
    }
}

#[test]
fn a_baseline_travels_in_the_link() {
    let held = applied("preset=inbox", &Change::default().and(Edit::HoldBaseline));
    let compared = cards(&analyse(&format!("{held}&ttl=30d")));
    assert_eq!(
        compared.map(|card| card.baseline),
        ["was 1 month", "same", "was 3 days", "−84, was 129"]
    );
    assert!(!applied(&held, &Change::default().and(Edit::ReleaseBaseline)).contains("base."));
}

#[test]
fn a_lever_keeps_a_pinned_count_unless_it_says_so() {
    for fragment in ["preset=inbox&nodes=60", "preset=inbox&nodes=300", "preset=messaging&nodes=9"]
    {
        let analysis = analyse(fragment);
        for lever in levers(&analysis.inputs.draft, analysis.case()) {
            let (label, after) = (&lever.idea.change.label, applied(fragment, &lever.idea.change));
            assert_close((cost(fragment).total - cost(&after).total).0, lever.saving.0);
            assert!(after.contains("nodes=") || label.contains(" node"), "{label}");
        }
    }
}

fn labels(fragment: &str) -> Vec<String> {
    let analysis = analyse(fragment);
    let levers = levers(&analysis.inputs.draft, analysis.case());
    levers.into_iter().map(|lever| lever.idea.change.label).collect()
}

#[test]
fn no_grace_is_offered_that_repair_cannot_meet() {
    let cuts = |link| labels(link).iter().any(|label| label.contains("grace"));
    assert!(cuts("rate=15k/s&row=400B&ttl=30d&grace=10d&disk=4TB"));
    assert!(!cuts("rate=15k/s&row=400B&ttl=30d&deletes=10%25&disk=4TB"));
    assert!(!cuts("rate=15k/s&row=400B&ttl=30d&deletes=10%25"));
}

#[test]
fn a_price_of_ones_own_keeps_its_volumes_and_is_no_saving() {
    let [listed, typed] =
        ["", "&price.node=850"].map(|it| cost(&format!("preset=inbox&disk=6TB{it}")));
    assert_eq!(listed, typed);
    assert_close(typed.volumes.0, 90.0 * 4e12 / GIB * 0.08);
    let own = "preset=inbox&shape=i3en.xlarge&vcpus=4&disk=2500GB&price.node=500";
    assert!(!labels(own).iter().any(|label| label.contains("i3en.xlarge")));
}

#[test]
fn managed_services_bill_a_hundred_bytes_with_each_row() {
    // 315 billion rows of 130 B, stored and backed up; and 26,280 million writes and expiries.
    let analysis = analyse("rate=10k/s&row=30B&ttl=365d");
    let bill = bill(Service::Keyspaces, analysis.case(), &Prices::of(&analysis.inputs.draft));
    assert_within(bill.on_demand.0, 315.36e9 * 130.0 / GIB * 0.45 + 26_280.0 * 0.9, 1e-6);
}
