use proptest::prelude::*;
use ringsize::Scenario;
use ringsize::base::units::{DAY, HOUR};
use ringsize::plan::advice::misfit;
use ringsize::plan::scenario::Action;
use ringsize::plan::{Case, plan};
use ringsize::views::practice::drills::{DRILLS, Drill};
use ringsize::views::practice::follow_ups::{FOLLOW_UPS, MOVES, what_moves};
use ringsize::views::practice::marking::{Mark, Slip, mark};
use ringsize::views::practice::progress::{Attempt, Progress};
use ringsize::views::practice::questions::Step;
use ringsize::views::{aloud, markdown};

use crate::desk::Desk;
use crate::plans::log_uniform;
use crate::support::*;

fn dealt(drill: &Drill, seed: u64) -> Scenario {
    Scenario::read(&drill.deal(seed).draft)
        .unwrap_or_else(|error| panic!("{} {seed}: {error}", drill.id))
}

/// Answers for the inbox, worked by hand: 518.4 GB a day, 140 TB kept, 80 KB in a day's partition.
const INBOX: [f64; 9] = [40e3, 518.4e9, 140e12, 80e3, 31.0 * DAY, 1.0, 3.0 * DAY, 117.0, 0.0];

fn inbox_marks(changes: &[(Step, f64)]) -> Vec<Mark> {
    let answer = |step: Step| {
        let value = changes
            .iter()
            .find(|(changed, _)| *changed == step)
            .map_or(INBOX[step as usize], |(_, value)| *value);
        (step, step.field().unit().of(value))
    };
    mark(
        &analyse("preset=inbox").inputs.scenario,
        &Step::ALL.into_iter().take(9).map(answer).collect::<Vec<_>>(),
    )
}

fn missed(changes: &[(Step, f64)]) -> Vec<(Step, Vec<Slip>)> {
    inbox_marks(changes)
        .into_iter()
        .filter(|mark| !mark.is_good)
        .map(|mark| (mark.step, mark.slips))
        .collect()
}

#[test]
fn each_drill_is_marked_as_its_prompt_works_out_by_hand() {
    for (drill, seed) in DRILLS.iter().flat_map(|drill| (0..60).map(move |seed| (drill, seed))) {
        let (scenario, by_hand) = (dealt(drill, seed), Worked::of(drill, seed));
        let answers: Vec<_> = drill
            .steps
            .iter()
            .map(|step| (*step, step.field().unit().of(by_hand.answer(*step))))
            .collect();
        for mark in mark(&scenario, &answers) {
            assert!(mark.is_good, "{} {seed}: {mark:?}", drill.id);
            if !matches!(mark.step, Step::Bucket | Step::Shards | Step::Window | Step::Walk) {
                assert_within(mark.exact.value, mark.answer.value, 1e-6);
            }
        }
        // No figure contradicts the prompt.
        assert!(by_hand.hot <= by_hand.peak && by_hand.rate <= by_hand.peak, "{} {seed}", drill.id);
        assert!(
            Step::Partition.figure(&scenario).value <= by_hand.answer(Step::Daily) * (1.0 + 1e-9)
        );
    }
}

#[test]
fn three_drills_are_never_for_cassandra_and_the_others_always_are() {
    for drill in &DRILLS {
        let is_misfit = |seed| {
            let scenario = dealt(drill, seed);
            misfit(Case { scenario: &scenario, plan: &plan(&scenario), today: TODAY }).is_some()
        };
        let expected = ["bookings", "jobs", "wallets"].contains(&drill.id);
        assert!((0..300).all(|seed| is_misfit(seed) == expected), "{}", drill.id);
        assert!(!drill.deal(0).prompt.contains('{'));
        assert!((1..9).any(|seed| drill.deal(seed).prompt != drill.deal(0).prompt));
        assert!(drill.follow_ups.split(' ').all(|id| FOLLOW_UPS.iter().any(|it| it.id == id)));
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
    assert_eq!(moves[2..], ["nodes", "layout", "nodes", "neither", "both", "neither"]);
}

#[test]
fn damaged_progress_loses_only_what_is_damaged() {
    let stored = "1 sensors 5 kept,nodes\n1 inb\u{0}x ?\n1 inbox 7 kept\n1 audit 3 kept,";
    let progress = Progress::read(stored);
    assert_eq!(
        (progress.most_missed(), progress.next().id),
        (vec![(Step::Kept, 2), (Step::Nodes, 1)], "bookings")
    );
    assert_eq!(progress.0[0].score(), "8 of 10");
    let scores = |seed| {
        let stored =
            Attempt { drill: &DRILLS[0], seed, asked: 12, missed: Vec::new() }.added_to(stored);
        Progress::read(&stored).0.iter().map(Attempt::marks).collect::<Vec<_>>()
    };
    assert_eq!([scores(5), scores(6)], [vec![9, 12], vec![8, 9, 12]]);
}

#[test]
fn the_inbox_said_aloud() {
    let text = markdown::render(&aloud::aloud(&analyse("preset=inbox"), None), 2);
    for said in [
        "15k/s of 400 B is 600 GB a day. | 518 GB",
        "160 TB in each DC. | 140 TB",
        "130 nodes for disk. | 116.6",
        "The worst partition is 2.48 MB",
        "129 nodes per DC at RF 3, limited by disk space",
        "Add 10% for the grace period, the lag in dropping expired rows and even racks: 129 nodes \
         per DC. | 129",
        "A principal answer adds",
    ] {
        assert_says(&text, said);
    }
}

/// A drill's figures from its prompt and the usual assumptions, by plain arithmetic.
#[derive(Default)]
struct Worked {
    rate: f64,
    peak: f64,
    hot: f64,
    row: f64,
    days: f64,
    /// Rows, for state.
    holds: f64,
    reads: f64,
    write_cost: f64,
    deleted: f64,
}

impl Worked {
    #[rustfmt::skip]
    fn of(drill: &Drill, seed: u64) -> Self {
        let series = |rate, peak, hot, row, days| {
            Self { rate, peak: rate * peak, hot, row, days, write_cost: 1.0, ..Self::default() }
        };
        let state = |holds, row, rate, peak, reads| {
            Self { holds, reads, ..series(rate, peak, 0.0, row, 0.0) }
        };
        match (drill.id, &drill.deal(seed).numbers[..]) {
            ("sensors", &[n, period, days]) => series(n / period, 1., 1. / period, 50., days),
            ("inbox", &[n, each, top, days]) => series(n * each / DAY, 3., top / DAY, 400., days),
            ("bookings", &[n, a, top, y]) => series(n * a / DAY, 5., top / DAY, 500., y * 365.),
            ("audit", &[n, row, top, y]) => series(n / DAY, 3., top / DAY, row, y * 365.),
            ("profiles", &[n, reads, rate]) => state(n, 4e3, rate, 2., reads),
            ("clickstream", &[n, each, days]) => series(n * each / DAY, 3., 1., 500., days),
            ("chat", &[n, years, top]) => series(n / DAY, 3., top, 1e3, years * 365.),
            ("cars", &[n, on, row, s, days]) => series(n * on / 100. / s / 3., 3., 1. / s, row,
                days),
            ("jobs", &[n, days]) => series(n, 2., n / 10., 1e3, days),
            ("rides", &[n, period, days]) => series(n / period, 2.5, 1. / period, 100., days),
            ("parcels", &[n, row, days, top]) => series(2. * n / DAY, 3., top, row, days),
            ("likes", &[n, rate, reads]) => Self { write_cost: 3., ..state(n, 60., rate, 3.,
                reads) },
            ("tracing", &[n, part, each, hours]) => {
                let rate = n * part / 100. * each;
                series(rate, 2., rate / 5., 500., hours / 24.)
            }
            ("feed", &[n, surge, days]) => series(n / DAY, surge, n / DAY * surge, 400., days),
            ("wallets", &[n, top, y]) => series(2. * n / DAY, 4., top / DAY, 200., y * 365.),
            ("comments", &[n, top, peak, days]) => series(n / DAY, peak * DAY / n, top, 250., days),
            ("metrics", &[n, each, s, days]) => series(n * each / s, 1., 1. / s, 30., days),
            ("catalogue", &[n, row, reads, rate]) => state(n, row, rate, 2., reads),
            ("alerts", &[n, top, gone, days]) => {
                Self { deleted: gone / 100., ..series(n, 3., top, 500., days) }
            }
            other => panic!("{other:?} has not been worked"),
        }
    }

    fn shards(&self, bucket: f64) -> f64 {
        let most_rows = (10e6 / self.row).min(100e3);
        ((self.hot * bucket / most_rows).max(self.hot / 3e3) - 1e-9).ceil().max(1.0)
    }

    fn answer(&self, step: Step) -> f64 {
        let kept = 3.0 * self.row * (self.holds + self.rate * self.days * DAY);
        let on_disk = kept
            * if self.holds > 0.0 {
                (1.0 + self.rate * 1_095.0 * DAY / self.holds).min(2.1)
            } else {
                1.0
            };
        let writes = 3.0 * self.peak * self.write_cost;
        let needs = [on_disk / 1.2e12, writes / 15e3 + 2.0 * self.reads / 7.5e3, 3.0];
        let most = needs.into_iter().fold(0.0, f64::max);
        let widths = [30.0 * DAY, 7.0 * DAY, DAY, 6.0 * HOUR, HOUR, 600.0, 60.0, 10.0];
        let fits =
            |width: &f64| *width <= self.days * DAY && self.shards(*width) == self.shards(10.0);
        let bucket = widths.into_iter().find(fits).unwrap_or(10.0);
        match step {
            Step::Peak => self.peak,
            Step::Daily => self.rate * DAY * self.row,
            Step::Kept => kept,
            Step::Partition => self.hot.min(self.rate) * DAY * self.row,
            Step::Bucket => bucket,
            Step::Shards => self.shards(bucket),
            Step::Window => self.days * DAY / 25.0,
            Step::Nodes => (most - 1e-9).ceil(),
            Step::Binds => needs.iter().position(|need| *need == most).unwrap() as f64,
            Step::Walk => 25.0 * DAY / bucket,
            Step::Versions => on_disk,
            Step::ReplicaWrites => writes,
            Step::ReplicaReads => 2.0 * self.reads,
            Step::HotReads => self.reads / 10.0 * 2.0 / 3.0,
            Step::Tombstones => 50.0 * self.deleted / (1.0 - self.deleted),
            Step::Store | Step::Queries | Step::Key => unreachable!(),
        }
    }
}

/// The mark for one step at seed 7, after right answers to those before it but for any given.
fn at_seed_7(id: &str, given: &[(Step, f64)]) -> (bool, Vec<Slip>) {
    let drill = Drill::named(id).unwrap();
    let (worked, last) = (Worked::of(drill, 7), given[given.len() - 1].0);
    let answer = |step: &Step| {
        let value = given.iter().find(|it| it.0 == *step).map_or(worked.answer(*step), |it| it.1);
        (*step, step.field().unit().of(value))
    };
    let marks = mark(&dealt(drill, 7), &drill.steps.iter().map(answer).collect::<Vec<_>>());
    marks.into_iter().find(|mark| mark.step == last).map(|it| (it.is_good, it.slips)).unwrap()
}

#[test]
fn each_slip_has_its_own_name_and_is_missed() {
    let tracing = Worked::of(Drill::named("tracing").unwrap(), 7);
    let parcels = Worked::of(Drill::named("parcels").unwrap(), 7);
    assert_eq!(at_seed_7("comments", &[(Step::Shards, 1.0)]), (false, vec![Slip::NoShards]));
    assert_eq!(
        at_seed_7("tracing", &[(Step::Peak, tracing.rate)]),
        (false, vec![Slip::AverageAsPeak])
    );
    let half = parcels.answer(Step::Daily) / 2.0;
    assert_eq!(at_seed_7("parcels", &[(Step::Daily, half)]), (false, vec![Slip::OneTable]));
    let queries = Worked::of(Drill::named("catalogue").unwrap(), 7).reads;
    let of_one = [(Step::ReplicaReads, queries), (Step::HotReads, queries / 30.0)];
    assert_eq!(at_seed_7("catalogue", &of_one[..1]), (false, vec![Slip::OneReplicaRead]));
    assert_eq!(at_seed_7("catalogue", &of_one), (true, vec![]));
    assert_eq!(at_seed_7("inbox", &[(Step::Nodes, 50.0)]), (false, vec![Slip::HeadroomMultiplied]));
    for (id, step, value) in [
        ("comments", Step::Bucket, 1.0),
        ("comments", Step::Shards, 2.0),
        ("bookings", Step::Nodes, 2.0),
    ] {
        assert!(!at_seed_7(id, &[(step, value)]).0, "{id} {step:?}");
    }
}

#[test]
fn a_wrong_peak_is_carried_once_into_the_replica_writes_and_the_nodes() {
    let drill = Drill::named("likes").unwrap();
    let worked = Worked::of(drill, 7);
    // The average, three replicas and three writes for a counter.
    let (writes, reads) = (worked.rate * 9.0, worked.reads * 2.0);
    let nodes = (writes / 15e3 + reads / 7.5e3).ceil();
    let answers = drill.steps.iter().zip([worked.rate, writes, reads, nodes]);
    let answers: Vec<_> = answers.map(|(step, it)| (*step, step.field().unit().of(it))).collect();
    let marks = mark(&dealt(drill, 7), &answers);
    assert_eq!(marks.iter().map(|it| it.is_good).collect::<Vec<_>>(), [false, true, true, true]);
    assert_eq!(marks[3].expected.value, nodes);
}

const INBOX_AT_7: &str = "view=practice&drill=inbox&seed=7";
const DESIGNED: [&str; 4] = ["yes", "3", "user_id, bucket", "sent_at DESC, notification_id"];

#[test]
fn a_misfit_ends_at_the_first_question_and_can_be_tried_again() {
    let mut desk = Desk::open("view=practice&drill=jobs&seed=7");
    desk.answer(&["yes"]);
    assert_says(&desk.text(), "It does not fit. 100% of rows are deleted");
    assert_eq!((desk.figure("marks"), desk.question()), (Some(0.0), None));
    desk.click("Try it again");
    desk.answer(&["no"]);
    assert_eq!(
        Progress::read(&desk.progress).0.iter().map(Attempt::score).collect::<Vec<_>>(),
        ["1 of 1"]
    );
    assert_eq!(
        Desk::with_progress("view=practice&drill=jobs&seed=7", &desk.progress).figure("marks"),
        Some(1.0)
    );
    desk.click("Size it anyway");
    assert_says(&desk.question().unwrap().control.label, "Which queries");
}

#[test]
fn answers_outlast_a_reload_and_a_days_data_may_be_a_rate() {
    let mut desk = Desk::open(INBOX_AT_7);
    desk.answer(&DESIGNED);
    desk.answer(&["3x", "400 B", "2 TB", "40k", "480 GB/day"]);
    assert_says(&desk.text(), "Data a day: 480 GB");
    let reloaded = Desk::with_progress(INBOX_AT_7, &desk.progress);
    assert_eq!(reloaded.text(), desk.text());
    assert_says(&reloaded.question().unwrap().control.label, "Step 3 of 9");
}

#[test]
fn a_drill_that_is_under_way_is_taken_up_again_after_another() {
    let mut first = Desk::open(INBOX_AT_7);
    first.answer(&DESIGNED);
    let mut second = Desk::with_progress("view=practice&drill=chat&seed=1", &first.progress);
    second.answer(&["yes"]);
    let mut list = Desk::with_progress("view=practice", &second.progress);
    list.click("Notification inbox");
    assert_eq!(list.text(), first.text());
}

#[test]
fn the_model_answer_is_the_table_that_is_said_aloud() {
    let mut desk = Desk::open(INBOX_AT_7);
    desk.answer(&DESIGNED);
    desk.answer(&["3x", "400 B", "2 TB", "40k", "480 GB", "72 TB", "200 KB", "1 month", "1"]);
    desk.answer(&["2 days", "60", "disk"]);
    desk.click("Open in the planner");
    let model = table(desk.field("cql"));
    assert_eq!(
        model.partition_key().map(|it| &*it.name).collect::<Vec<_>>(),
        ["user_id", "bucket"]
    );
    // 72 TB is 50 days of 480 GB, three times over.
    assert_eq!(model.options.ttl().known().map(|ttl| ttl.0), Some(50.0 * DAY));
    assert_eq!(model.options.window().map(|window| window.0), Some(2.0 * DAY));
}

#[test]
fn an_assumption_that_contradicts_the_prompt_is_questioned() {
    let mut desk = Desk::open("view=practice&drill=cars&seed=7");
    desk.answer(&["yes", "3", "car_id bucket", "sent_at", "40M/s"]);
    assert_says(&desk.question().unwrap().control.echo, "above the prompt’s peak");
}

#[test]
fn a_reset_can_be_undone_until_the_next_visit() {
    let finished = |desk: &Desk| Progress::read(&desk.progress).0.len();
    let mut desk = Desk::with_progress("view=practice", "1 inbox 7 kept\n");
    desk.click("Reset progress");
    assert_eq!(
        (finished(&desk), &*Desk::with_progress("view=practice", &desk.progress).progress),
        (0, "")
    );
    desk.act(Action::Undo);
    assert_eq!(desk.progress, "1 inbox 7 kept\n");
}

#[test]
fn what_is_said_aloud_is_true_of_the_plan() {
    let cql = "cql=CREATE TABLE posts (author uuid, day date, at timestamp, PRIMARY KEY ((author, \
               day), at))";
    for (changes, words) in [
        ("ttl=forever&growth=30%25", "more nodes for growth"),
        ("reads=2M/s", "more nodes for reads"),
        // 40,000 writes three times over, and two replicas for each query in one of two DCs.
        ("reads=2M/s", "120k/s plain writes, at 15k/s a node, and 2M/s reads, at 7.5k/s a node"),
        ("deletes=100%25&ttl=1h", "more nodes for deletes"),
        ("rf=2", "at RF 2 fails for some keys once a node is down"),
        ("nodes=12", "129 nodes per DC at RF 3, limited by disk space. The pinned 12 are too few"),
        (&format!("table=posts&{cql}"), "I partition posts by author plus a bucket"),
    ] {
        let text = Desk::open(&format!("preset=inbox&tab=aloud&{changes}")).text();
        assert_says(&text, words);
        assert!(!text.contains("measure replicas"));
    }
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn no_answer_that_breaks_a_stated_limit_is_good(
        (place, seed) in (0..DRILLS.len(), 0..1_000u64),
        factors in prop::collection::vec(prop_oneof![Just(1.0), log_uniform(0.05, 20.0)], 9),
    ) {
        let (drill, worked) = (&DRILLS[place], Worked::of(&DRILLS[place], seed));
        let answer = |(step, factor): (&Step, &f64)| {
            let value = worked.answer(*step) * if *step == Step::Binds { 1.0 } else { *factor };
            let is_whole = matches!(step, Step::Shards | Step::Nodes);
            (*step, step.field().unit().of(if is_whole { value.ceil() } else { value }))
        };
        let answers: Vec<_> = drill.steps.iter().zip(&factors).map(answer).collect();
        let bucket = answers.iter().find(|it| it.0 == Step::Bucket).map_or(0.0, |it| it.1.value);
        for mark in mark(&dealt(drill, seed), &answers).into_iter().filter(|mark| mark.is_good) {
            let least = match mark.step {
                Step::Bucket => 10.0,
                Step::Shards => worked.shards(bucket.min(worked.days * DAY)),
                Step::Nodes => 3.0,
                _ => 0.0,
            };
            prop_assert!(mark.answer.value >= least, "{} {mark:?}", drill.id);
        }
    }
}
