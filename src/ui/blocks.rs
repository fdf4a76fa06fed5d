//! Renders report blocks.

use std::rc::Rc;

use yew::prelude::*;

use super::chart::ChartView;
use super::control::{control, field};
use super::panel::Remainder;
use super::paste::PasteBox;
use super::practice::{AskView, command};
use super::unseen::WhenSeen;
use super::{Page, browser};
use crate::advice::Finding;
use crate::report::{Block, Cell, Entry, Marked, Slice, Span, Step, Switch, Table, Tile};
use crate::scenario::{Action, Change, Key};

pub fn blocks(page: &Page, list: &[Block]) -> Html {
    // Keys keep a box that is being typed in while the blocks around it come and go.
    let has_problem = list.iter().any(|item| matches!(item, Block::Problem(_)));
    let keyed = |(index, item): (usize, &Block)| {
        let key = match item {
            Block::Section { id, .. } => id.clone(),
            Block::Ask(_) => "ask".to_owned(),
            _ => index.to_string(),
        };
        html! { <key={key}>{ block(page, item, has_problem) }</> }
    };
    list.iter().enumerate().map(keyed).collect()
}

fn block(page: &Page, item: &Block, has_problem: bool) -> Html {
    match item {
        Block::Section { id, title, blocks: inner } => html! {
            <section class="box" id={id.clone()} tabindex="-1"><h2>{ title }</h2>{ blocks(page, inner) }</section>
        },
        Block::Columns(inner) => html! { <div class="columns">{ blocks(page, inner) }</div> },
        Block::Details { summary, blocks: inner } => {
            html! { <details><summary>{ summary }</summary>{ blocks(page, inner) }</details> }
        }
        Block::Text(text) => html! { <p>{ text }</p> },
        Block::Note(text) => html! { <p class="note">{ text }</p> },
        Block::Problem(text) => html! { <p class="problem">{ text }</p> },
        Block::Spans(spans) => html! { <p>for part in spans { { span(part) } }</p> },
        Block::Offer(text, changes) => html! {
            <div class="offer"><p>{ text }</p>for change in changes { { button(&page.dispatch, change) } }</div>
        },
        Block::Tiles(tiles) => html! { <dl class="tiles">for item in tiles { { tile(item) } }</dl> },
        Block::Switches(list) => {
            html! { <div class="switches">for item in list { { switch(&page.dispatch, item) } }</div> }
        }
        Block::Buttons(changes) => {
            html! { <div class="buttons">for change in changes { { button(&page.dispatch, change) } }</div> }
        }
        Block::Entries(entries) => html! { <div class="entries">for item in entries { { entry(page, item) } }</div> },
        Block::Ask(ask) => html! { <AskView page={page.clone()} ask={ask.clone()} /> },
        Block::Marks(marks) => {
            html! { <ul class="marks" aria-live="polite">for item in marks { { marked(item) } }</ul> }
        }
        Block::Pending => html! { <Remainder key={page.session().generation} page={page.clone()} /> },
        Block::Command(which) => command(page, *which),
        Block::Slices(parts) => slices(parts),
        Block::Controls(controls) => {
            html! { <div class="fields">for item in controls { { control(page, item) } }</div> }
        }
        Block::Paste(paste) => html! { <PasteBox page={page.clone()} paste={*paste} is_invalid={has_problem} /> },
        Block::Table(data) => table(Some(page), data),
        Block::Chart(chart, chooser) => {
            let chooser = chooser.as_deref().and_then(Key::named).map(|key| field(page, key));
            html! { <WhenSeen class="box"><ChartView chart={Rc::clone(chart)} {chooser} /></WhenSeen> }
        }
        Block::Findings(list) if list.is_empty() => {
            html! { <p class="box sound">{ "No findings: this is within every limit checked." }</p> }
        }
        Block::Findings(list) => html! {
            <ul class="box findings" aria-label="Findings">for item in list { { finding(page, item) } }</ul>
        },
        Block::Steps(list) => html! { <WhenSeen class=""><Steps steps={list.clone()} /></WhenSeen> },
        Block::Code { language, text } => {
            let (copied, dispatch) = (text.clone(), page.dispatch.clone());
            html! {
                <div class="code">
                    <button type="button" onclick={move |_| browser::copy(&copied, "CQL", &dispatch)}>{ "Copy CQL" }</button>
                    <pre tabindex="0" data-export={language.clone()}>{ text }</pre>
                </div>
            }
        }
        Block::Fields(names) => html! {
            <div class="fields">for key in names.iter().filter_map(|name| Key::named(name)) { { field(page, key) } }</div>
        },
    }
}

pub fn span(Span { text, figure }: &Span) -> Html {
    let (id, value) = figure.as_ref().map(|figure| (figure.id.clone(), figure.value.to_string())).unzip();
    html! { <span data-figure={id} data-value={value}>{ text }</span> }
}

fn tile(Tile { label, value, detail }: &Tile) -> Html {
    html! { <div><dt>{ label }</dt><dd class="value">{ span(value) }</dd><dd>for part in detail { { span(part) } }</dd></div> }
}

fn switch(dispatch: &Callback<Action>, Switch { label, change, is_off, parts, more }: &Switch) -> Html {
    let action = Action::Apply(change.clone());
    let button = html! {
        <button type="button" aria-pressed={is_off.to_string()} aria-label={change.label.clone()} onclick={dispatch.reform(move |_| action.clone())}>
            { label }
        </button>
    };
    if parts.is_empty() {
        return button;
    }
    html! { <div>{ button }<span>{ more }</span>for part in parts { { switch(dispatch, part) } }</div> }
}

fn entry(page: &Page, Entry { id, detail, change }: &Entry) -> Html {
    let onclick = page.on_click(Action::Apply(change.clone()));
    html! { <button type="button" data-drill={id.clone()} {onclick}><b>{ &change.label }</b>{ detail }</button> }
}

fn marked(Marked { label, answer, verdict, remark }: &Marked) -> Html {
    html! {
        <li key={label.clone()} data-severity={verdict.clone()}>
            <span class="severity">{ verdict }</span>
            <p><b>{ label }{ ": " }{ answer }</b>{ remark }</p>
        </li>
    }
}

fn slices(parts: &[Slice]) -> Html {
    let bars = parts.iter().scan(0.0, |start, part| {
        let [x, width] = [*start, part.share].map(|share| (f64::from(share) * 100.0).to_string());
        *start += part.share;
        Some(html! { <rect data-hue={part.hue.variable()} {x} {width} height="1" /> })
    });
    html! {
        <div class="slices">
            <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">{ for bars }</svg>
            <ul class="legend">for part in parts { <li data-hue={part.hue.variable()}>{ &part.label }</li> }</ul>
        </div>
    }
}

pub fn button(dispatch: &Callback<Action>, change: &Change) -> Html {
    let action = Action::Apply(change.clone());
    html! { <button type="button" onclick={dispatch.reform(move |_| action.clone())}>{ &change.label }</button> }
}

fn finding(page: &Page, finding: &Finding) -> Html {
    let severity = finding.severity.label();
    html! {
        <li data-finding={finding.id.clone()} data-severity={severity}>
            <span class="severity">{ severity }</span>
            <p><b>{ &finding.title }</b>{ &finding.detail }</p>
            { finding.fix.as_ref().map(|fix| button(&page.dispatch, fix)) }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct StepsProps {
    steps: Vec<Step>,
}

#[component]
fn Steps(StepsProps { steps }: &StepsProps) -> Html {
    html! { <ol class="steps">for item in steps { { step(item) } }</ol> }
}

fn step(step: &Step) -> Html {
    html! {
        <li>
            <span class="name">{ &step.name }</span>
            <span class="formula">{ &step.formula }<span>{ &step.values }</span></span>
            <b>{ &step.result }</b>
            { step.alternatives.as_ref().map(|alternatives| table(None, alternatives)) }
        </li>
    }
}

/// A table with no buttons or fields needs no page.
pub fn table(page: Option<&Page>, table: &Table) -> Html {
    let alignment: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_numeric(column).then_some("number")).collect();
    let cell = |(cell, class): (&Cell, &Option<&'static str>)| {
        let content = match (cell, page) {
            (Cell::Text(text), _) => html! { { text } },
            (Cell::Button(change), Some(page)) => button(&page.dispatch, change),
            (Cell::Control(item), Some(page)) => control(page, item),
            _ => Html::default(),
        };
        html! { <td class={*class}>{ content }</td> }
    };
    html! {
        <div class="table" role="group" tabindex="0" aria-label={table.caption.clone()}>
            <table>
                <thead><tr>
                    for (column, class) in table.columns.iter().zip(&alignment) { <th scope="col" class={*class}>{ column }</th> }
                </tr></thead>
                <tbody>
                    for row in &table.rows {
                        <tr class={classes!(row.is_chosen.then_some("chosen"), row.is_failing.then_some("failing"))}>{ for row.cells.iter().zip(&alignment).map(cell) }</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}
