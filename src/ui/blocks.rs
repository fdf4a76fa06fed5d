//! Renders report blocks. They depend on their data alone, so one that is unchanged costs an edit
//! nothing.

use std::mem::discriminant;
use std::rc::Rc;

use yew::prelude::*;

use super::chart::ChartView;
use super::control::{control, placed_field};
use super::parts::{
    button, buttons, entry, findings, marked, slices, span, step, switch, table, tile,
};
use super::unseen::WhenSeen;
use super::{Dispatch, browser, command, live, panel, paste, practice};
use crate::plan::scenario::{FieldId, Paste};
use crate::views::Block;

#[derive(PartialEq, Properties)]
struct BlocksProps {
    list: Rc<[Block]>,
    dispatch: Dispatch,
}

#[component]
fn Blocks(BlocksProps { list, dispatch }: &BlocksProps) -> Html {
    blocks(dispatch, list)
}

/// These blocks wait for a pause in typing while they are off screen or folded away.
pub fn when_seen(dispatch: &Dispatch, class: &'static str, list: &[Block]) -> Html {
    html! { <WhenSeen {class}><Blocks list={Rc::from(list)} {dispatch} /></WhenSeen> }
}

/// Renders a list at once, where [`when_seen`] may wait.
pub fn blocks(dispatch: &Dispatch, list: &[Block]) -> Html {
    // Keys keep a box that is being typed in while blocks of other kinds come and go round it.
    let keyed = |(index, item): (usize, &Block)| {
        let key = match item {
            Block::Section { id, .. } => id.clone(),
            _ => {
                let is_alike = |other: &&Block| discriminant(*other) == discriminant(item);
                format!("{:?}{}", discriminant(item), list[..index].iter().filter(is_alike).count())
            }
        };
        html! { <key={key}>{ block(dispatch, item) }</> }
    };
    list.iter().enumerate().map(keyed).collect()
}

/// An element around a list of parts. One function for them all keeps the page small.
pub fn around(
    tag: &'static str,
    class: &'static str,
    parts: &mut dyn Iterator<Item = Html>,
) -> Html {
    html! { <@{tag} class={(!class.is_empty()).then_some(class)}>{ for parts }</@> }
}

fn paragraph(class: &'static str, text: &str) -> Html {
    around("p", class, &mut [Html::from(text)].into_iter())
}

fn block(dispatch: &Dispatch, item: &Block) -> Html {
    match item {
        Block::Section { id, title, blocks: inner } => html! {
            <section class="box" id={id.clone()} tabindex="-1">
                <h2>{ title }</h2>
                { when_seen(dispatch, "flow", inner) }
            </section>
        },
        Block::Columns(inner) => html! { <div class="columns">{ blocks(dispatch, inner) }</div> },
        Block::Details { summary, blocks: inner } => {
            html! {
                <details>
                    <summary>{ summary }</summary>
                    { when_seen(dispatch, "flow", inner) }
                </details>
            }
        }
        Block::Text(text) => paragraph("", text),
        Block::Verdict { text, state, advice } => {
            html! { <p data-verdict={state.clone()} data-advice={advice.clone()}>{ text }</p> }
        }
        Block::Note(text) => paragraph("note", text),
        Block::Problem(text) => paragraph("problem", text),
        Block::Fault { text, line } => html! {
            <div class="fault">
                <p class="problem" data-problem="">{ text }</p>
                { line.clone().map(|line| live(move |page| paste::line(page, &line))) }
            </div>
        },
        Block::Awaiting { marks, blocks: inner } => {
            let (marks, inner) = (marks.clone(), blocks(dispatch, inner));
            live(move |page| {
                let inputs = &page.session().inputs;
                let disabled = Paste::marks(&inputs.draft, inputs.open_table()) != marks;
                let class = "flow awaiting";
                html! { <fieldset {class} role="none" {disabled}>{ inner.clone() }</fieldset> }
            })
        }
        Block::Bar(inner) => html! { <div class="offer">{ blocks(dispatch, inner) }</div> },
        Block::Spans(spans) => around("p", "", &mut spans.iter().map(span)),
        Block::Offer(text, changes) => around(
            "div",
            "offer",
            &mut [paragraph("", text)]
                .into_iter()
                .chain(changes.iter().map(|change| button(dispatch, change))),
        ),
        Block::Tiles(tiles) => around("dl", "tiles", &mut tiles.iter().map(tile)),
        Block::Slices(parts) => slices(parts),
        Block::Switches(list) => {
            around("div", "switches", &mut list.iter().map(|item| switch(dispatch, item)))
        }
        Block::Table(data) => table(dispatch, data),
        Block::Chart(chart, chooser) => {
            let chooser = chooser.as_deref().and_then(FieldId::named).map(live_field);
            html! {
                <WhenSeen class="box"><ChartView chart={Rc::clone(chart)} {chooser} /></WhenSeen>
            }
        }
        Block::Findings(list) => findings(dispatch, list),
        Block::Link(fragment) => {
            let href = format!("{}#{fragment}", super::address::page());
            html! { <p class="link">{ "The plan: " }<a href={href.clone()}>{ href }</a></p> }
        }
        Block::Reasons(list) => {
            let reason = |(id, text): &(String, String)| {
                html! { <li data-reason={id.clone()}>{ text }</li> }
            };
            around("ul", "reasons", &mut list.iter().map(reason))
        }
        Block::Steps(list) => around("ol", "steps", &mut list.iter().map(step)),
        Block::Code { language, text } => {
            let (copied, dispatch) = (text.clone(), dispatch.clone());
            let what = if ["cql", "alter"].contains(&language.as_str()) { "CQL" } else { "text" };
            html! {
                <div class="code">
                    <button
                        type="button"
                        onclick={move |_| browser::copy(&copied, what, &dispatch)}
                    >{ "Copy " }{ what }</button>
                    <pre tabindex="0" data-export={language.clone()}>{ text }</pre>
                </div>
            }
        }
        Block::Fields(names) => around(
            "div",
            "fields",
            &mut names.iter().filter_map(|name| FieldId::named(name)).map(live_field),
        ),
        Block::Controls(controls) => around("div", "fields", &mut controls.iter().map(control)),
        &Block::Paste { paste, is_faulty } => {
            live(move |page| paste::paste_box(page, paste, is_faulty))
        }
        Block::Buttons(changes) => buttons(dispatch, changes),
        Block::Entries(entries) => {
            around("div", "entries", &mut entries.iter().map(|item| entry(dispatch, item)))
        }
        Block::Ask(ask) => html! { <practice::AskView {dispatch} ask={ask.clone()} /> },
        Block::Marks(marks) => {
            let items = marks.iter().map(|item| marked(dispatch, item));
            html! { <ul class="marks" aria-live="polite">{ for items }</ul> }
        }
        Block::Command(which) => command::command(*which),
        Block::Pending => live(|page| html! { <panel::Remainder page={page.clone()} /> }),
    }
}

fn live_field(key: FieldId) -> Html {
    live(move |page| placed_field(page, key, true))
}
