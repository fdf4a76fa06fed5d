//! A node's specification, and the shapes that meet it.

use ringsize::base::units::GIB;
use ringsize::plan::advice::findings;
use ringsize::plan::cost::Market;
use ringsize::plan::cost::shapes::{self, Fit, Rejection};
use ringsize::plan::memory::Memory;
use ringsize::plan::scenario::Action;

use crate::desk::Desk;
use crate::support::*;

fn ranked(link: &str) -> Vec<Fit> {
    let analysis = analyse(link);
    shapes::ranked(analysis.cluster(), &analysis.plan.load, &Market::of(&analysis.inputs.draft))
}

fn rejection(link: &str, name: &str) -> Option<Rejection> {
    ranked(link).into_iter().find(|fit| fit.shape.name == name).unwrap().rejection
}

#[test]
fn small_machines_are_advised_only_when_asked_for_or_at_the_minimum() {
    // 152.4 TB on disks of 5 TB at 60% is 50.8 nodes.
    let best = ranked("preset=inbox").remove(0);
    assert_eq!((best.shape.name.as_str(), best.nodes.per_dc), ("i3en.2xlarge", 51.0));
    assert_eq!(rejection("preset=inbox", "i3en.xlarge"), Some(Rejection::TooFewCores));
    assert_eq!(rejection("preset=inbox&vcpus=4", "i3en.xlarge"), None);
    assert_eq!(rejection("rate=10/s&row=100B&ttl=1d", "i3en.xlarge"), None);
    assert_eq!(rejection("preset=inbox", "i3en.6xlarge"), Some(Rejection::TooDense));
}

#[test]
fn memory_covers_what_small_keys_keep_outside_the_heap() {
    // 3 million million keys of 20 B, three times over, on 150 nodes: 60 billion on each.
    let link = "kind=state&holds=3 trillion&row=20B";
    let analysis = analyse(link);
    let memory = Memory::of(analysis.cluster(), &analysis.plan.load, &analysis.plan.nodes);
    assert_within(memory.off_heap.0, 60e9 * (1.25 + 28.0 / 128.0 + 20.0 / 2_048.0), 1e-6);
    assert_close(memory.to_buy().0, 128.0 * GIB);

    let finding = findings(analysis.case()).into_iter().find(|it| it.id == "low-memory").unwrap();
    assert_eq!(finding.fix.unwrap().label, "Use 128 GiB of memory");
    assert!(matches!(rejection(link, "i4i.2xlarge"), Some(Rejection::TooLittleMemory(_))));
}

#[test]
fn choosing_a_shape_sizes_for_it_and_keeps_the_price() {
    let mut desk = Desk::open("preset=inbox&tab=cost&price.node=400");
    let picker = desk.control("shape");
    let place = picker.options.iter().position(|(name, _)| name == "i4i.2xlarge").unwrap();
    desk.act(Action::Apply(picker.changes[place].clone()));
    // 152.4 TB on disks of 1.875 TB at 60% is 135.5 nodes.
    assert_eq!((desk.nodes(), desk.field("price.node")), (138.0, "400"));
    desk.click("Use i4i.2xlarge");
    assert_eq!((desk.nodes(), desk.field("price.node")), (138.0, "400"));
}

#[test]
fn the_price_field_shows_the_price_in_force() {
    // $0.686 an hour.
    let desk = Desk::open("preset=inbox&tab=cost&shape=i4i.2xlarge");
    assert_says(&desk.control("price.node").fallback, "50");
}

#[test]
fn scylladb_is_sized_by_its_manual_and_its_licence_is_named() {
    let text = Desk::open("preset=inbox&tab=cost&engine=scylladb").text();
    assert_says(&text, "licence is left out");
    assert_says(&text, "tablets_mode_for_new_keyspaces");
    let quoted = Desk::open("preset=inbox&tab=cost&engine=scylladb&price.licence=1.2M");
    assert!(!quoted.text().contains("licence is left out"));
    let analysis = quoted.analysis();
    let cost = Market::of(&analysis.inputs.draft).quote(analysis.cluster(), &analysis.plan);
    assert_close(cost.licence.0, 100e3);
}

#[test]
fn a_shape_is_not_priced_as_the_machine_that_was_to_be_bought() {
    let mut desk = Desk::open("preset=inbox&tab=cost&purchase=12000&price.node=150");
    desk.act(Action::Apply(desk.control("shape").changes[1].clone()));
    assert_eq!([desk.field("purchase"), desk.field("price.node")], ["", ""]);
}
