//! The opening page, examples, the guided start, and the faults that newcomers met.

use ringsize::base::units::DAY;
use ringsize::plan::advice::{Finding, findings};
use ringsize::plan::scenario::{
    Action, Change, ClusterKey, Notice, Origin, Session, TableKey, json,
};
use ringsize::views::describe::describe;
use ringsize::views::help::EVIDENCE;
use ringsize::views::{Analysis, Block, controls, markdown, schema, working};

use crate::support::*;

const B: &str = "rate=10k/s&row=200B&ttl=30d&dcs=2&disk=4TB&hot=0.2/s";
const METERS: &str = "describe.sources=400,000 meters&describe.each=every 15 \
                      minutes&describe.numbers=12&describe.kept=7 years&describe.range=last 30 \
                      days";

fn typed_over(link: &str, texts: &[(&str, &str)]) -> Session {
    let mut session = Session::open(link);
    for (name, text) in texts {
        session.reduce(Action::Type { name: (*name).to_owned(), text: (*text).to_owned() });
    }
    session
}

fn analysed(session: &Session) -> Analysis {
    Analysis::new(session.inputs.clone(), TODAY)
}

fn found(link: &str, id: &str) -> Finding {
    let all = findings(analyse(link).case());
    all.into_iter().find(|finding| finding.id == id).unwrap_or_else(|| panic!("no {id}"))
}

fn offers(link: &str) -> Vec<Change> {
    let Some(Block::Section { blocks, .. }) = describe(&analyse(link)).pop() else { panic!() };
    let offered = |block| if let Block::Offer(_, changes) = block { changes } else { Vec::new() };
    blocks.into_iter().flat_map(offered).collect()
}

fn described(link: &str, offer: usize) -> Analysis {
    let mut session = Session::open(link);
    session.reduce(Action::Apply(offers(link).remove(offer)));
    analysed(&session)
}

#[test]
fn typing_over_the_opening_page_starts_a_plan_that_can_keep_the_examples_values() {
    let texts =
        [("rate", "50,000 every 5 s"), ("row", "200 B"), ("ttl", "30 days"), ("disk", "4TB")];
    let mut session = typed_over("", &texts);
    let plan = analysed(&session).plan;
    // 2 MB/s for 30 + 10 + 2 days, three times over, on 2.4 TB each: 9.07 nodes.
    assert_eq!((plan.nodes.per_dc, plan.tables[0].partition.unwrap().bucket.value), (12.0, DAY));
    let Some(Notice::OwnPlan(text, keep)) = session.notice.clone() else { panic!("no notice") };
    assert_says(&text, "peak write rate, busiest key and grace period");
    session.reduce(Action::Apply(keep));
    assert_eq!(session.inputs.origin(TableKey::Grace.first()), Origin::Example);
    assert_eq!(session.draft.text("peak"), "40k/s");
}

#[test]
fn a_chosen_example_stays_but_gives_way_to_what_is_typed() {
    assert_eq!(typed_over("preset=inbox", &[("rate", "9k/s")]).draft.text("peak"), "40k/s");
    assert_eq!(typed_over("preset=inbox", &[("rate", "90k/s")]).draft.text("peak"), "");
    let quiet = typed_over("preset=chat", &[("hot", "1/day")]);
    assert_close(analysed(&quiet).plan.tables[0].rates.hot.unwrap().0, 1.0 / DAY);
    // What gave way to the first keystrokes is back once there is room for it.
    let on_the_way = typed_over("preset=chat", &[("hot", "1/day"), ("hot", "10/day")]);
    assert_eq!(on_the_way.draft.text("typical"), "2/day");
}

#[test]
fn data_per_node_stays_when_the_headroom_changes() {
    let session = typed_over(B, &[("data", "2 TB"), ("headroom", "25%")]);
    let analysis = analysed(&session);
    assert_close(analysis.plan.nodes.usable_disk.0, 2e12);
    let disk = ClusterKey::Disk.into();
    assert_eq!(controls::text(disk, &analysis, &session), "2.67TB");
}

#[test]
fn a_pinned_bucket_owns_up_to_its_shards_and_reads() {
    let wide = found(&format!("{B}&hot=100/s&bucket=1d&compression=1x"), "wide-bucket");
    assert_says(&wide.detail, "173 shards, or its partition would reach 1.73 GB");
    assert_says(&found("preset=feed&bucket=1d", "wide-bucket").detail, "138,240 shards");
    let narrow = found(&format!("{B}&hot=1/h&bucket=1min"), "costly-queries");
    assert_says(&narrow.detail, "3,000 partitions");
}

#[test]
fn a_fix_names_what_it_changes() {
    let label = |link, id| found(link, id).fix.unwrap().label;
    assert_eq!(
        label("preset=inbox&bucket=1d&window=1h&nodes=12", "dense-nodes"),
        "Use 120 nodes per DC"
    );
    let large = format!("{B}&row=12MB&hot=1/min&bucket=1d");
    assert_eq!(label(&large, "partition-bytes"), "Raise the target to 12 MB");
    let pinned = "rate=15k/s&row=400B&ttl=90d&grace=2d&rf=1&nodes=43";
    assert_eq!(label(pinned, "low-rf"), "Use 3 replicas, on 129 nodes per DC");
}

#[test]
fn the_working_shows_what_is_rounded_up() {
    let text = markdown::render(&working::working(&analyse(&format!("{B}&row=265B"))), 2);
    assert_says(&text, "12.02, rounded up to a multiple of 3 = **15**");
}

#[test]
fn a_refused_total_is_offered_as_a_data_set() {
    let mut session = typed_over("", &[("row", "1KB"), ("rate", "800 million rows")]);
    session.reduce(Action::Apply(controls::mend(TableKey::Rate.first(), &session).unwrap()));
    assert_eq!((session.errors.len(), analysed(&session).plan.load.stored.0), (0, 800e9));
}

#[test]
fn a_message_about_a_bad_field_goes_with_its_cause() {
    assert!(Session::open(&format!("{B}&rf=x")).notice.is_some());
    assert_eq!(typed_over(&format!("{B}&rf=x"), &[("rf", "3")]).notice, None);
}

#[test]
fn an_export_with_no_plan_is_refused() {
    let refusal = json::read(r#"{"inputs":{}}"#).err().unwrap();
    assert_says(&refusal.to_string(), "holds no plan");
}

#[test]
fn meters_are_described() {
    let analysis = described(METERS, 0);
    let (table, plan) = (analysis.open().table, analysis.open().plan);
    assert_within(plan.rates.average.0, 400e3 / 900.0, 1e-3);
    assert_eq!([plan.rates.hot, plan.rates.typical].map(|key| key.unwrap().0 * DAY), [96.0; 2]);
    // 12 cells of a flag and 8 bytes, 9 for the time, and about 15 of flags, lengths and expiry.
    assert_within(table.row().0, 12.0 * 9.0 + 9.0 + 15.0, 0.03);
    assert_eq!(analysis.cluster().dc_count(), 1.0);
    let script = schema::script(&analysis, &mut Default::default());
    assert_says(
        &script,
        "at >= '2027-04-19 09:41:08+0000'\n  AND at <= '2027-05-19 09:41:08+0000'",
    );
}

#[test]
fn profiles_are_described_beside_a_plan() {
    let profiles = "describe.kind=state&describe.records=80 million profiles&describe.text=2 \
                    KB&describe.changes=once a week";
    let analysis = described(&format!("{B}&{profiles}"), 1);
    let [kept, added] = analysis.plan.tables[..] else { panic!("not two tables") };
    assert_eq!((kept, added.rows_today), (first(B), 80e6));
    assert_within(added.rates.average.0, 80e6 / (7.0 * DAY), 1e-3);
    assert_within(added.load.live.0, 80e6 * 2_050.0, 0.01);
    assert_eq!(described(&format!("{B}&{profiles}"), 0).plan.nodes.disk.0, 4e12);
}

#[test]
fn an_unfinished_description_offers_no_plan() {
    for unfinished in ["describe.each=15", "describe.numbers=", "describe.kept=7 yaers"] {
        assert_eq!(offers(&format!("{METERS}&{unfinished}")), [], "{unfinished}");
    }
}

#[test]
fn the_evidence_on_the_page_is_the_evidence_in_the_docs() {
    let recorded = include_str!("../../docs/accuracy.md");
    let rows = recorded.lines().filter(|line| line.matches('%').count() == 5);
    let column = |index: usize| {
        let cells = rows.clone().map(move |row| row.split('|').nth(index).unwrap().trim());
        let number = |cell: &str| cell.trim_matches(['+', '−', '%', 'x']).parse::<f64>().unwrap();
        cells.map(number).fold(0.0, f64::max)
    };
    assert_says(EVIDENCE[0][0], &format!("{} tables", rows.clone().count()));
    assert!(column(4) < 0.5 && column(7) < 2.0);
    assert_says(EVIDENCE[0][1], &format!("{:.1} KB", column(2) / 1e3));
    assert_says(EVIDENCE[1][1], &format!("{:.1}x", column(6)));
    for [_, measured, predicted] in &EVIDENCE[2..] {
        let (measured, predicted) = (measured.split(' ').nth(2), predicted.split(' ').next());
        assert_says(recorded, &format!("| {} | {} |", measured.unwrap(), predicted.unwrap()));
    }
}

#[test]
fn text_that_ends_up_bad_leaves_the_value_from_before_the_edit() {
    let mut session = typed_over(&format!("{B}&rf=5"), &[("rf", "2"), ("rf", "2."), ("rf", "2.5")]);
    session.reduce(Action::EndTyping);
    assert_eq!((session.draft.text("rf"), session.inputs.scenario.cluster.rf()), ("2.5", 5.0));
}
