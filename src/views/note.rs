//! The design note: a plan as a Markdown document.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::overview::charts;
use super::{
    Analysis, Block, Table, cards, cells, controls, cost, failure, markdown, running, schema,
    working,
};
use crate::plan::advice::findings;
use crate::plan::cost::Market;
use crate::plan::scenario::{ClusterKey, FieldId, Origin, Range, Screen, Value, link};
use crate::views::pastes::Pastes;

/// What would end a Markdown link early.
const ENDS_A_LINK: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'\\');

/// `page` is the address of the planner, without a fragment.
pub fn design_note(analysis: &Analysis, pastes: &mut Pastes, page: &str) -> String {
    let (title, verdict, blocks) = match analysis.inputs.view.screen() {
        Screen::Running => {
            ("Cassandra cluster outlook", running::verdict(analysis), cluster(analysis))
        }
        _ => ("Cassandra capacity plan", None, plan(analysis, pastes)),
    };
    let opening = markdown::render(verdict.map(Block::Text).as_slice(), 2);
    let address = format!(
        "{}#{}",
        utf8_percent_encode(page, ENDS_A_LINK),
        link::write(&analysis.inputs.draft)
    );
    format!(
        "# {title}\n\n{opening}[Open this in Ringsize]({address})\n\n{}",
        markdown::render(&blocks, 2)
    )
}

fn plan(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    let market = Market::of(&analysis.inputs.draft);
    let mut blocks = vec![
        Block::section("", "Answers", vec![Block::Table(answers(analysis))]),
        Block::section("", "Findings", vec![Block::Findings(findings(analysis.case()))]),
        Block::section("", "Inputs", vec![Block::Table(inputs(analysis, FieldId::is_planned))]),
        Block::section("", "Working", working::working(analysis)),
        Block::section(
            "",
            "From the napkin to the plan",
            vec![Block::chart(charts::bridge(analysis))],
        ),
        Block::section(
            "",
            "Monthly cost",
            cost::lines(analysis, &market, &market.quote(&analysis.inputs.scenario).1),
        ),
        Block::section("", "Failures", failure::failure(analysis).into_iter().skip(1).collect()),
        Block::section("", "Schema", vec![schema::generated_cql(analysis, pastes)]),
    ];
    blocks.extend(
        running::has_figures(analysis)
            .then(|| Block::section("", "The running cluster", cluster(analysis))),
    );
    blocks
}

fn cluster(analysis: &Analysis) -> Vec<Block> {
    let figures =
        Block::section("", "Figures", vec![Block::Table(inputs(analysis, FieldId::is_observed))]);
    [running::answers(analysis), vec![figures]].concat()
}

fn answers(analysis: &Analysis) -> Table {
    let mut table = Table::new("Answers", &["Question", "Answer", "Why"]);
    for card in cards::cards(analysis) {
        let pinned = if card.is_pinned { " (pinned)" } else { "" };
        let why = format!("{} {}", card.tile.detail_text(), card.assumes);
        table.row(cells![card.tile.label, card.tile.value.text + pinned, why.trim()]);
    }
    table
}

fn inputs(analysis: &Analysis, is_wanted: fn(FieldId) -> bool) -> Table {
    let mut table = Table::new("Inputs", &["Input", "Value", "Origin"]);
    for key in FieldId::all().filter(|key| is_wanted(*key) && *key != ClusterKey::Data.into()) {
        let Some(value) = analysis.inputs.scenario.value(key) else { continue };
        let origin = match analysis.origin(key) {
            Origin::Given => "given",
            _ if analysis.inputs.scenario.is_typed(key) => "assumed",
            _ if controls::is_the_vendors(key, analysis) => "the vendor’s figure",
            _ => "assumed (default)",
        };
        let is_verbatim = value == Value::Text
            || Range::read(key.field(), analysis.inputs.draft.get(key)).is_some();
        let value = if is_verbatim {
            analysis.inputs.draft.get(key).to_owned()
        } else {
            key.field().print(value)
        };
        table.row(cells![key.field().label, value, origin]);
    }
    table
}
