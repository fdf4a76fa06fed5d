//! The list of tables beside the answers, and the buttons that add, copy and remove one.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::parts::on_click;
use super::{Dispatch, Page, browser};
use crate::plan::scenario::{Action, Change, TableId, TableKey};
use crate::views::tables::{self, Listed};

const ADD_BUTTON: &str = "add-table";

/// A row for each table, which opens it.
pub fn list(page: &Page) -> Html {
    let errors = &page.session().errors;
    let row = |table: Listed| {
        let needs_mending = errors.iter().any(|error| error.field.table() == Some(table.id));
        html! { <Row {table} {needs_mending} dispatch={&page.dispatch} /> }
    };
    html! {
        <div class="tables" role="group" aria-label="Tables">
            <div class="headings">
                <b>{ "Tables" }</b>
                { add_button(page) }
                <span aria-hidden="true">{ "Disk" }</span>
                <span aria-hidden="true">{ "Requests" }</span>
            </div>
            <div class="rows">{ for tables::list(page.analysis()).into_iter().map(row) }</div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    table: Listed,
    needs_mending: bool,
    dispatch: Dispatch,
}

/// A component, so that a row whose shares have not moved costs an edit nothing.
#[component]
fn Row(RowProps { table, needs_mending, dispatch }: &RowProps) -> Html {
    let Listed { id, name, hue, bar, disk, requests, is_open } = table;
    let node = use_node_ref();
    use_effect_with((node.clone(), *is_open), |(node, is_open)| {
        if let Some(row) = node.cast::<HtmlElement>().filter(|_| *is_open) {
            browser::scroll_within_its_list(&row);
        }
    });
    let state = if *needs_mending { ", needs mending" } else { "" };
    html! {
        <button
            type="button"
            ref={node}
            class={needs_mending.then_some("invalid")}
            data-hue={hue.variable()}
            aria-current={is_open.then_some("true")}
            aria-label={format!("{name}: {disk} of the disk, {requests} of the requests{state}")}
            onclick={on_click(dispatch, &Change::new(name).open(*id))}
        >
            <span>{ name }</span>
            <svg viewBox="0 0 100 1" preserveAspectRatio="none">
                <rect width={bar.to_string()} height="1" />
            </svg>
            <span>{ disk }</span>
            <span>{ requests }</span>
        </button>
    }
}

/// Adds a table, and puts the caret in its name.
pub fn add_button(page: &Page) -> Html {
    action(page, Some(ADD_BUTTON), "Add a table", Action::AddTable, name_of_the_next(page))
}

/// For the open table.
pub fn copy_and_remove(page: &Page) -> Html {
    let id = page.session().inputs.open_table();
    let copy = action(page, None, "Copy table", Action::CopyTable(id), name_of_the_next(page));
    let remove = action(page, None, "Remove", Action::RemoveTable(id), ADD_BUTTON.to_owned());
    let scenario = &page.session().inputs.scenario;
    // A plan keeps one table, whatever follows it.
    let is_the_last =
        id == TableId::FIRST && scenario.followers(id).end == scenario.table_ids().len();
    [copy].into_iter().chain((!is_the_last).then_some(remove)).collect()
}

fn name_of_the_next(page: &Page) -> String {
    super::control::element_id(
        &TableKey::Name.of(TableId(page.analysis().plan.tables.len())).name(),
    )
}

/// A button, with the id of the element that takes the focus after it.
fn action(
    page: &Page,
    id: Option<&'static str>,
    label: &'static str,
    action: Action,
    focus: String,
) -> Html {
    let onclick = page.dispatch.reform(move |_| {
        browser::focus_after_render(&focus);
        action.clone()
    });
    html! { <button type="button" {id} class="quiet" {onclick}>{ label }</button> }
}
