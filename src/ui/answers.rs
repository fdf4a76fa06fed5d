//! The verdict, the four cards, and the strip that keeps them in view on a phone.

use yew::prelude::*;

use super::Page;
use super::blocks::around;
use super::parts::{button, on_click, span};
use crate::plan::scenario::{Change, Tab, ViewKey};
use crate::views::cards::{Card, basis, cards, rests_on_assumed_limits, timing, verdict};

/// The verdict and the cards, each with a Why button that leads to its working.
pub fn answers(page: &Page) -> Html {
    let cards = cards(page.analysis());
    let measure = rests_on_assumed_limits(page.analysis()).then(|| {
        let label = "That rests on assumed limits: benchmark them.";
        let change = Change::new(label).choose(ViewKey::Tab, Tab::Benchmark);
        button(&page.dispatch, &change.revealing("workload"))
    });
    html! {
        <>
        <p class="verdict">
            { verdict(page.analysis()) + " " }
            { around("span", "timing",
                &mut timing(page.analysis()).iter().map(span).chain(measure)) }
        </p>
        <section class="answers" aria-label="Answers">
            for card in &cards { { answer(page, card) } }
            { around("p", "basis", &mut basis(page.analysis()).iter().map(span)) }
            <div class="strip" aria-hidden="true">
                for card in &cards {
                    <p>{ card.short_label }<b>{ &card.tile.value.text }</b></p>
                }
            </div>
        </section>
        </>
    }
}

fn answer(page: &Page, card: &Card) -> Html {
    let Card { working, tile, .. } = card;
    let to_the_working = Change::new("Why").choose(ViewKey::Tab, Tab::Working).revealing(working);
    let onclick = on_click(&page.dispatch, &to_the_working);
    let pinned = if card.is_pinned { "pinned" } else { "" };
    let badge = if page.session().is_stale() { "stale" } else { pinned };
    let why = format!("Why: {}", tile.label);
    html! {
        <article class={classes!("card", card.is_short.then_some("short"))}>
            <h2>{ &tile.label }</h2>
            <button type="button" class="why" aria-label={why} {onclick}>{ "Why" }</button>
            <p class="subject">{ &card.subject }</p>
            <p class="value">{ span(&tile.value) }</p>
            <p class="because">for part in &tile.detail { { span(part) } }</p>
            <p class="compared">{ &card.baseline }</p>
            <span class="badge">{ badge }</span>
        </article>
    }
}
