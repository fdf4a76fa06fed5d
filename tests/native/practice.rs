use std::collections::HashSet;

use ringsize::Scenario;
use ringsize::base::units::{Amount, DAY, HOUR};
use ringsize::plan::plan;
use ringsize::views::practice::drills::{DRILLS, Drill};
use ringsize::views::practice::follow_ups::{FOLLOW_UPS, MOVES, what_moves};
use ringsize::views::practice::marking::{Mark, Slip, mark};
use ringsize::views::practice::progress::{Attempt, Progress};
use ringsize::views::practice::questions::Step;
use ringsize::views::{aloud, markdown};

use crate::support::*;

fn dealt(drill: &Drill, seed: u64) -> Scenario {
    Scenario::read(&drill.deal(seed).draft)
        .unwrap_or_else(|error| panic!("{} {seed}: {error}", drill.id))
}

/// Answers for the inbox, worked by hand: 518.4 GB a day, 140 TB kept, 80 KB in a day's partition.
const INBOX: [f64; 10] = [40e3, 518.4e9, 140e12, 80e3, 31.0 * DAY, 1.0, 3.0 * DAY, 117.0, 0.0, 0.0];

fn inbox_marks(changes: &[(Step, f64)]) -> Vec<Mark> {
    let answer = |step: Step| {
        let value = changes
            .iter()
            .find(|(changed, _)| *changed == step)
            .map_or(INBOX[step as usize], |(_, value)| *value);
        step.field().unit().of(value)
    };
    mark(&analyse("preset=inbox").inputs.scenario, &Step::ALL.map(answer))
}

fn missed(changes: &[(Step, f64)]) -> Vec<(Step, Vec<Slip>)> {
    inbox_marks(changes)
        .into_iter()
        .filter(|mark| !mark.is_good)
        .map(|mark| (mark.step, mark.slips))
        .collect()
}

#[test]
fn over_a_thousand_seeds_the_model_gets_full_marks_and_every_slip_is_named() {
    let mut seen = HashSet::new();
    let deals = DRILLS.iter().flat_map(|drill| (0..1_000).map(move |seed| (drill, seed)));
    for (drill, seed) in deals.filter(|(drill, seed)| seen.insert(drill.deal(*seed).prompt)) {
        let scenario = dealt(drill, seed);
        let right = Step::ALL.map(|step| step.figure(&scenario));
        assert!(
            mark(&scenario, &right).iter().all(|mark| mark.is_good && mark.slips.is_empty()),
            "{} {seed}",
            drill.id
        );
        for (step, slip) in
            Step::ALL.into_iter().flat_map(|step| Slip::ALL.map(|slip| (step, slip)))
        {
            let exact = right[step as usize];
            for value in slip
                .figures(step, &scenario)
                .into_iter()
                .filter(|value| (value / exact.value - 1.0).abs() > 1e-6)
            {
                let answers = [&right[..step as usize], &[Amount { value, ..exact }]].concat();
                assert!(
                    mark(&scenario, &answers)[step as usize].slips.contains(&slip),
                    "{} {seed} {step:?} {slip:?}",
                    drill.id
                );
            }
        }
    }
}

#[test]
fn three_drills_are_never_for_cassandra_and_the_others_always_are() {
    for drill in &DRILLS {
        let expected = f64::from(u8::from(["bookings", "jobs", "wallets"].contains(&drill.id)));
        assert!(
            (0..1_000).all(|seed| Step::Store.figure(&dealt(drill, seed)).value == expected),
            "{}",
            drill.id
        );
        assert!(
            !drill.deal(0).prompt.contains('{')
                && (1..9).any(|seed| drill.deal(seed).prompt != drill.deal(0).prompt)
        );
    }
}

#[test]
fn head_arithmetic_gets_full_marks() {
    use Step::*;
    assert_eq!(missed(&[]), []);
    assert_eq!(
        missed(&[
            (Daily, 600e9),
            (Kept, 160e12),
            (Bucket, DAY),
            (Window, 4.0 * DAY),
            (Nodes, 130.0)
        ]),
        []
    );
}

#[test]
fn one_slip_costs_one_mark() {
    use Slip::*;
    use Step::*;
    assert_eq!(missed(&[(Kept, 47e12), (Nodes, 39.0)]), [(Kept, vec![RfForgotten])]);
    assert_eq!(missed(&[(Kept, 70e12), (Nodes, 58.0)]), [(Kept, vec![DividedAmongDcs])]);
    assert_eq!(
        missed(&[(Daily, 1.4e12), (Kept, 375e12), (Nodes, 310.0)]),
        [(Daily, vec![PeakForStorage])]
    );
    assert_eq!(
        missed(&[(Partition, 518e9), (Bucket, 10.0), (Shards, 6.0)]),
        [(Partition, vec![IngestForOnePartition])]
    );
    assert_eq!(
        missed(&[(Daily, 518e6), (Kept, 140e9), (Nodes, 8.0), (Binds, 1.0)]),
        [(Daily, vec![Thousandfold])]
    );
    // 140 TB x 0.6 / 2 TB, which is also what RF 1 would give.
    assert_eq!(missed(&[(Nodes, 42.0)]), [(Nodes, vec![RfForgotten, HeadroomMultiplied])]);
}

#[test]
fn a_bucket_or_window_that_breaks_the_rules_is_missed() {
    for change in [
        (Step::Bucket, 366.0 * DAY),
        (Step::Bucket, 60.0),
        (Step::Window, HOUR),
        (Step::Window, 30.0 * DAY),
    ] {
        assert!(!inbox_marks(&[change])[change.0 as usize].is_good, "{change:?}");
    }
}

#[test]
fn follow_ups_move_what_they_should() {
    let scenario = analyse("preset=inbox&grace=").inputs.scenario;
    let moves = FOLLOW_UPS.each_ref().map(|follow_up| {
        MOVES[what_moves(&plan(&scenario), &plan(&(follow_up.change)(&scenario)))].0
    });
    // Four times the TTL lets a quarter be the bucket.
    assert_eq!(moves, ["nodes", "layout", "nodes", "neither", "both", "neither"]);
}

#[test]
fn damaged_progress_loses_only_what_is_damaged() {
    let stored = "1 sensors 5 kept,nodes\n1 inb\u{0}x ?\n1 inbox 7 kept\n1 audit 3 kept,";
    let progress = Progress::read(stored);
    assert_eq!(
        (progress.most_missed(), progress.next().id),
        (vec![(Step::Kept, 2), (Step::Nodes, 1)], "bookings")
    );
    let attempt = |seed| Attempt { drill: &DRILLS[0], seed, missed: Vec::new() };
    assert_eq!(attempt(5).added_to(stored), None);
    assert_eq!(Progress::read(&attempt(6).added_to(stored).unwrap()).0.len(), 3);
}

#[test]
fn the_inbox_said_aloud() {
    let text = markdown::render(&aloud::aloud(&analyse("preset=inbox")), 2);
    for said in [
        "15k/s of 400 B is 600 GB a day. | 518 GB",
        "160 TB in each DC. | 140 TB",
        "130 nodes for disk. | 116.6",
        "The worst partition is 2.48 MB",
        "129 nodes per DC at RF 3, limited by disk space",
        "Add 10% for the grace period, the lag in dropping expired rows and even racks: about 140 \
         nodes. | 129",
        "A principal answer adds",
    ] {
        assert_says(&text, said);
    }
}
