//! The design note: a plan as a Markdown document.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::overview::charts;
use super::pastes::Pastes;
use super::{
    Analysis, Block, Table, cards, cells, controls, cost, failure, markdown, order, running,
    schema, tables, working,
};
use crate::plan::advice::findings;
use crate::plan::cost::Market;
use crate::plan::scenario::{FieldId, Origin, Range, Screen, Value, link};

/// What would end a Markdown link early.
const ENDS_A_LINK: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'\\');

/// `page` is the address of the planner, without a fragment.
pub fn design_note(analysis: &Analysis, pastes: &mut Pastes, page: &str) -> String {
    let (title, opening, blocks) = if analysis.inputs.view.screen() == Screen::Running {
        let mut blocks = cluster(analysis);
        ("Cassandra cluster outlook".to_owned(), vec![blocks.remove(0)], blocks)
    } else {
        let opening =
            [vec![Block::Note(order::dated(analysis))], order::content(analysis, [usize::MAX; 2])];
        (order::title(analysis), opening.concat(), plan(analysis, pastes))
    };
    let [opening, body] = [opening, blocks].map(|blocks| markdown::render(&blocks, 2));
    let title = markdown::escape(&title);
    let (page, fragment) =
        (utf8_percent_encode(page, ENDS_A_LINK), link::write_to_fit(&analysis.inputs.draft));
    format!("# {title}\n\n{opening}[Open this in Ringsize]({page}#{fragment})\n\n{body}")
}

fn plan(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    let market = Market::of(&analysis.inputs.draft);
    let cost = market.quote(analysis.cluster(), &analysis.plan);
    let of_tables = analysis.case().tables().flat_map(|table| working::of_a_table(analysis, table));
    let answered = vec![Block::Table(answers(analysis)), Block::Spans(cards::basis(analysis))];
    let mut blocks =
        vec![Block::section("", "Monthly cost", cost::lines(analysis, &market, &cost))];
    blocks.extend(cost::against_the_baseline(analysis, cost.total));
    blocks.extend([
        Block::section("", "Findings", vec![Block::Findings(findings(analysis.case()))]),
        Block::section("", "Answers", answered),
    ]);
    blocks.extend(tables::section(analysis));
    blocks.extend([
        Block::section("", "Inputs", vec![Block::Table(inputs(analysis, FieldId::is_planned))]),
        Block::section("", "Settings", vec![Block::Table(cost::machine::settings(analysis))]),
        Block::section("", "Failures", failure::failure(analysis).into_iter().skip(1).collect()),
        Block::section("", "Schema", schema::in_the_note(analysis, pastes)),
    ]);
    if running::has_figures(analysis) {
        blocks.push(Block::section("", "The running cluster", cluster(analysis)));
    }
    blocks.extend([
        Block::section(
            "",
            "From the napkin to the plan",
            vec![Block::chart(charts::bridge(analysis))],
        ),
        Block::section("", "Working", of_tables.chain(working::of_the_cluster(analysis)).collect()),
    ]);
    blocks
}

fn cluster(analysis: &Analysis) -> Vec<Block> {
    let figures =
        Block::section("", "Figures", vec![Block::Table(inputs(analysis, FieldId::is_observed))]);
    [running::answers(analysis), vec![figures]].concat()
}

fn answers(analysis: &Analysis) -> Table {
    let mut table = Table::new("Answers", &["Question", "Answer", "Why"]);
    for (id, card) in cards::all_cards(analysis) {
        let pinned = if card.is_pinned { " (pinned)" } else { "" };
        let why = card.tile.detail_text();
        let question = id.map_or(card.tile.label.clone(), |id| {
            analysis.inputs.scenario.about(id, card.tile.label)
        });
        table.row(cells![question, card.tile.value.text + pinned, why]);
    }
    table
}

fn inputs(analysis: &Analysis, is_wanted: fn(FieldId) -> bool) -> Table {
    let inputs = &analysis.inputs;
    let mut table = Table::new("Inputs", &["Input", "Value", "Origin"]);
    let is_listed = |id: &FieldId| is_wanted(*id) && inputs.scenario.applies(*id);
    for id in inputs.draft.fields().filter(is_listed) {
        let origin = match inputs.origin(id) {
            Origin::Absent => continue,
            Origin::Default if controls::is_the_vendors(id, analysis) => "the vendor’s figure",
            origin => origin.word(),
        };
        let (text, value) = (inputs.draft.get(id), inputs.value(id));
        let printed = match (controls::in_force(id, analysis), value) {
            _ if value == Some(Value::Text) || Range::read(id.field(), text).is_some() => {
                text.to_owned()
            }
            (Some(amount), _) => amount.to_string(),
            (None, value) => value.map(|value| id.field().print(value)).unwrap_or_default(),
        };
        table.row(cells![analysis.label(id), printed, origin]);
    }
    table
}
