//! The small pieces that blocks are made of.

use yew::prelude::*;

use super::blocks::around;
use super::control::control;
use super::{Dispatch, browser, live};
use crate::plan::advice::Finding;
use crate::plan::scenario::{Action, Change, Edit};
use crate::views::{Cell, Entry, Marked, Row, Slice, Span, Step, Switch, Table, Tick, Tile};

/// A handler that applies the change to the session.
pub fn on_click(dispatch: &Dispatch, change: &Change) -> Callback<MouseEvent> {
    let change = change.clone();
    dispatch.reform(move |_| {
        if let Some(Edit::Reveal(section)) = change.edits.last() {
            browser::reveal(section);
        }
        Action::Apply(change.clone())
    })
}

/// Text, with any figure's id and value in `data-figure` and `data-value`.
pub fn span(Span { text, figure }: &Span) -> Html {
    let (id, value) =
        figure.as_ref().map(|figure| (figure.id.clone(), figure.value.to_string())).unzip();
    html! { <span data-figure={id} data-value={value}>{ text }</span> }
}

/// Shows the change's label, and applies the change when clicked.
pub fn button(dispatch: &Dispatch, change: &Change) -> Html {
    html! { <button type="button" onclick={on_click(dispatch, change)}>{ &change.label }</button> }
}

/// A group with one [`button`] for each change.
pub fn buttons(dispatch: &Dispatch, changes: &[Change]) -> Html {
    around("div", "buttons", &mut changes.iter().map(|change| button(dispatch, change)))
}

/// A label, its value and its detail, to go inside a `<dl>`.
pub fn tile(Tile { label, value, detail }: &Tile) -> Html {
    html! {
        <div>
            <dt>{ label }</dt>
            <dd class="value">{ span(value) }</dd>
            { around("dd", "", &mut detail.iter().map(span)) }
        </div>
    }
}

/// One stacked bar in SVG, with a legend that says the same in words.
pub fn slices(parts: &[Slice]) -> Html {
    let bars = parts.iter().scan(0.0, |start, part| {
        let [x, width] = [*start, part.share].map(|share| (f64::from(share) * 100.0).to_string());
        *start += part.share;
        Some(html! { <rect data-hue={part.hue.variable()} {x} {width} height="1" /> })
    });
    html! {
        <div class="slices">
            <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
                { for bars }
            </svg>
            { legend(&mut parts.iter().map(|part| (part.hue, &part.label))) }
        </div>
    }
}

/// A list of names, which the style sheet colours by `data-hue`.
pub fn legend(keys: &mut dyn Iterator<Item = (crate::base::chart::Hue, &String)>) -> Html {
    around(
        "ul",
        "legend",
        &mut keys.map(|(hue, name)| html! { <li data-hue={hue.variable()}>{ name }</li> }),
    )
}

/// A button that is pressed while its thing is off, followed by those of its parts.
pub fn switch(dispatch: &Dispatch, Switch { label, change, is_off, parts, more }: &Switch) -> Html {
    let button = html! {
        <button
            type="button"
            aria-pressed={is_off.to_string()}
            aria-label={change.label.clone()}
            onclick={on_click(dispatch, change)}
        >
            { label }
        </button>
    };
    if parts.is_empty() {
        return button;
    }
    around(
        "div",
        "",
        &mut [button, html! { <span>{ more }</span> }]
            .into_iter()
            .chain(parts.iter().map(|part| switch(dispatch, part))),
    )
}

/// The button that starts a drill from the list.
pub fn entry(dispatch: &Dispatch, Entry { id, detail, change }: &Entry) -> Html {
    html! {
        <button type="button" data-drill={id.clone()} onclick={on_click(dispatch, change)}>
            <b>{ &change.label }</b>{ detail }
        </button>
    }
}

/// What is wrong, with a button for each fix. The box takes the focus from a fix that is pressed.
pub fn findings(dispatch: &Dispatch, list: &[Finding]) -> Html {
    let content = if list.is_empty() {
        html! { <p class="sound">{ "No findings from the checks on this tab." }</p> }
    } else {
        around("ul", "findings", &mut list.iter().map(|item| finding(dispatch, item)))
    };
    html! { <div class="box" tabindex="-1" role="group" aria-label="Findings">{ content }</div> }
}

fn finding(dispatch: &Dispatch, finding: &Finding) -> Html {
    let fix = finding.fix.as_ref().map(|fix| {
        let onclick = on_click(dispatch, fix).reform(|event: MouseEvent| {
            browser::focus_the_list_around(&event);
            event
        });
        html! { <button type="button" {onclick}>{ &fix.label }</button> }
    });
    let table = finding.table.as_ref().map(|name| html! { <span class="badge">{ name }</span> });
    let title = [Html::from(&finding.title)].into_iter().chain(table).collect();
    judged(Some(&finding.id), finding.severity.label(), title, &finding.detail, fix)
}

/// Something with its verdict, laid out like a finding.
pub fn marked(
    dispatch: &Dispatch,
    Marked { label, answer, verdict, remark, changes }: &Marked,
) -> Html {
    let choices = (!changes.is_empty()).then(|| buttons(dispatch, changes));
    judged(None, verdict, format!("{label}: {answer}").into(), remark, choices)
}

fn judged(
    id: Option<&String>,
    verdict: &str,
    title: Html,
    detail: &str,
    fix: Option<Html>,
) -> Html {
    html! {
        <li data-finding={id.cloned()} data-severity={verdict.to_owned()}>
            <span class="severity">{ verdict }</span>
            <p><b>{ title }</b>{ detail }</p>
            { fix }
        </li>
    }
}

/// One line of working, with a table of the alternatives if it has any.
pub fn step(step: &Step) -> Html {
    let alternatives =
        step.alternatives.as_ref().map(|alternatives| table(&Callback::noop(), alternatives));
    html! {
        <li>
            <span class="name">{ &step.name }</span>
            <span class="formula">{ &step.formula }<span>{ &step.values }</span></span>
            <b>{ &step.result }</b>
            { alternatives }
        </li>
    }
}

/// Marks columns of figures for alignment, and labels each cell if the table is wide.
pub fn table(dispatch: &Dispatch, table: &Table) -> Html {
    let alignment: Vec<_> = (0..table.columns.len())
        .map(|column| table.is_numeric(column).then_some("number"))
        .collect();
    let heading = |(column, class): (&String, &Option<&'static str>)| {
        html! { <th scope="col" class={*class}>{ column }</th> }
    };
    let is_wide = table.columns.len() > 4 || table.has_prose();
    let cell = |((cell, class), column): ((&Cell, &Option<&'static str>), &String)| {
        let content = match cell {
            Cell::Text(text) | Cell::Figure(text) => Html::from(text),
            Cell::Button(change) => button(dispatch, change),
            Cell::Result(figure) => span(figure),
            Cell::Tick(tick) => checkbox(tick.clone()),
            Cell::Control(item) => control(item),
            Cell::Controls(items) => around("div", "fields", &mut items.iter().map(control)),
        };
        html! { <td class={*class} data-column={is_wide.then(|| column.clone())}>{ content }</td> }
    };
    let row = |row: &Row| {
        let class = if row.is_failing {
            "failing"
        } else if row.is_chosen {
            "chosen"
        } else {
            ""
        };
        around("tr", class, &mut row.cells.iter().zip(&alignment).zip(&table.columns).map(cell))
    };
    html! {
        <div class="table" role="group" tabindex="0" aria-label={table.caption.clone()}>
            <table class={is_wide.then_some("wide")}>
                <thead>
                    { around("tr", "", &mut table.columns.iter().zip(&alignment).map(heading)) }
                </thead>
                { around("tbody", "", &mut table.rows.iter().map(row)) }
            </table>
        </div>
    }
}

/// It follows the draft and not the worker, whose answer to an earlier click would undo this one.
fn checkbox(tick: Tick) -> Html {
    live(move |page| {
        let draft = &page.session().draft;
        let onclick = on_click(&page.dispatch, &tick.toggle(draft));
        html! {
            <label class="tick">
                <input type="checkbox" checked={tick.is_on(draft)} {onclick} />
                { &tick.label }
            </label>
        }
    })
}
