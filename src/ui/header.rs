//! The bar at the top: presets, undo, the link and exports.

use gloo::utils::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::app::navigation;
use super::control::Select;
use super::{Page, address, browser, worker};
use crate::plan::scenario::{Action, Change, Notice, Place, Screen, ViewKey, json, link, presets};
use crate::worker::{Job, Reply};

/// The top bar, with presets only on the Plan screen, and no undo or export in practice.
pub fn header(page: &Page) -> Html {
    let is_practice = page.analysis().inputs.view.place() == Place::Practice;
    let preset = presets::matching(&page.session().draft).map_or("", |preset| preset.id);
    let custom = preset.is_empty().then_some(("", "Your own plan"));
    let named = presets::PRESETS.iter().map(|preset| (preset.id, preset.name));
    let options: Vec<_> = custom
        .into_iter()
        .chain(named)
        .map(|(id, name)| (id.to_owned(), name.to_owned()))
        .collect();

    let with_page = |act: fn(&Page)| {
        let page = page.clone();
        Callback::from(move |_: MouseEvent| act(&page))
    };
    let choose_file = with_page(|_| {
        document()
            .get_element_by_id("import")
            .into_iter()
            .for_each(|input| input.unchecked_into::<HtmlElement>().click())
    });
    let on_file = {
        let page = page.clone();
        move |event: Event| import(&page, &event.target_unchecked_into())
    };
    let order = Change::new("Order").choose(ViewKey::Screen, Screen::Order);
    let menu = [
        ("One-page order", page.on_click(Action::Apply(order))),
        ("Schedule (CSV)", with_page(|page| export(page, Job::Schedule))),
        (
            "Design note (Markdown)",
            with_page(|page| export(page, Job::Note { page: address::page() })),
        ),
        ("CQL", with_page(|page| export(page, Job::Cql))),
        ("JSON", export_json(page)),
        ("Print", with_page(|_| drop(window().print()))),
        ("Import JSON…", choose_file),
    ];
    let steps = [
        ("Undo", page.session().can_undo(), Action::Undo),
        ("Redo", page.session().can_redo(), Action::Redo),
    ];
    let (copy, onchoose) = (with_page(copy_link), page.dispatch.reform(Action::Preset));
    let help =
        page.on_click(Action::Apply(Change::new("Help").choose(ViewKey::Screen, Screen::Help)));
    let views = &Screen::OPTIONS[..Screen::Describe as usize];
    html! {
        <header class="bar">
            <h1>
                <span class="logo" aria-hidden="true"></span>
                <span>{ "Ringsize " }<small>{ "Cassandra capacity planner" }</small></span>
            </h1>
            { navigation(page, ViewKey::Screen, views, "views") }
            <div class="tools">
                if page.analysis().inputs.view.screen() == Screen::Plan {
                    <Select name="preset" label="Examples" {options} value={preset} {onchoose} />
                }
                for (label, is_possible, action) in steps.into_iter().filter(|_| !is_practice) {
                    <button
                        type="button"
                        class="step"
                        aria-label={label}
                        disabled={!is_possible}
                        onclick={page.on_click(action)}
                    >{ label }</button>
                }
                <button type="button" class="primary" onclick={copy}>{ "Copy link" }</button>
                <button type="button" class="opens" popovertarget="export" hidden={is_practice}>
                    { "Export" }
                </button>
                <button type="button" class="helps" aria-label="Help" onclick={help}>
                    { "Help" }
                </button>
                <div id="export" class="menu" popover="">
                    for (label, onclick) in menu {
                        <button
                            type="button"
                            popovertarget="export"
                            popovertargetaction="hide"
                            {onclick}
                        >{ label }</button>
                    }
                </div>
                <input
                    id="import"
                    type="file"
                    name="import"
                    accept=".json,application/json"
                    hidden=true
                    onchange={on_file}
                />
            </div>
        </header>
    }
}

/// Says so if a field cannot be read, since what is sent would not be what is on show.
fn is_refused(page: &Page, deed: &str) -> bool {
    let Some(error) = page.session().errors.first() else { return false };
    let label = page.analysis().label(error.field);
    let place = if error.field.is_observed() { ", under Running cluster," } else { "" };
    let problem = format!("“{label}”{place} cannot be read. Mend it first, to {deed}.");
    page.dispatch.emit(Action::Notify(Some(Notice::BadFields(problem))));
    true
}

fn copy_link(page: &Page) {
    if is_refused(page, "copy a link") {
        return;
    }
    let fragment = link::write(&page.session().draft);
    if fragment.len() > link::LONGEST_LINK {
        return page.dispatch.emit(Action::Notify(Some(Notice::TooLongForALink)));
    }
    browser::copy(&format!("{}#{fragment}", address::page()), "link", &page.dispatch);
}

/// What a button does to save the plan as JSON.
pub fn export_json(page: &Page) -> Callback<MouseEvent> {
    let page = page.clone();
    Callback::from(move |_| {
        page.dispatch.emit(Action::Notify(None));
        export(&page, Job::Json);
    })
}

/// Has the worker do a job on the plan, unless a field cannot be read, and acts on its answer.
pub fn export(page: &Page, job: Job) {
    if !is_refused(page, "go on") {
        worker::ask(page, job, JsValue::NULL, deliver(page));
    }
}

fn import(page: &Page, input: &HtmlInputElement) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    // Otherwise choosing the same file again would not be a change.
    input.set_value("");
    let page = page.clone();
    if let Ok(within_limit) = file.slice_with_i32_and_i32(0, json::LARGEST_FILE as i32 + 8) {
        browser::read_text(&within_limit, move |text| {
            worker::ask(&page, Job::Import, text, deliver(&page))
        });
    }
}

fn deliver(page: &Page) -> Callback<Reply> {
    let dispatch = page.dispatch.clone();
    Callback::from(move |reply| match reply {
        Reply::File { name, text } => browser::download_text(&name, &text),
        Reply::Planned(change) => {
            browser::reveal("grid");
            dispatch.emit(Action::Apply(change));
        }
        Reply::Imported { draft, problems } => dispatch.emit(Action::Import { draft, problems }),
        Reply::Failed(problem) => dispatch.emit(Action::Notify(Some(Notice::Problem(problem)))),
        _ => {}
    })
}
