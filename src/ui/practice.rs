//! The blocks that only drills need: a question to submit, a stopwatch, and stored progress.

use std::cell::RefCell;

use gloo::timers::callback::{Interval, Timeout};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, Storage};
use yew::prelude::*;

use super::control::control;
use super::parts::button;
use super::{Dispatch, browser};
use crate::plan::scenario::{Action, Change};
use crate::views::Ask;

const STORAGE_KEY: &str = "ringsize.progress";

// Holds the progress for this visit once storage has refused it.
thread_local!(static UNSTORED: RefCell<Option<String>> = const { RefCell::new(None) });

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// The stored text of finished drills, which is empty if there is none.
pub fn progress() -> String {
    UNSTORED
        .with_borrow(Clone::clone)
        .or_else(|| storage()?.get_item(STORAGE_KEY).ok()?)
        .unwrap_or_default()
}

/// Saves to local storage or, if that is refused, keeps the text for this visit.
pub fn store_progress(text: String) {
    let is_stored = storage().is_some_and(|storage| storage.set_item(STORAGE_KEY, &text).is_ok());
    UNSTORED.set((!is_stored).then_some(text));
}

/// A drill's question, and where its submitted answer is sent.
#[derive(PartialEq, Properties)]
pub struct AskProps {
    pub dispatch: Dispatch,
    pub ask: Ask,
}

/// Takes the focus when it appears, so that a drill runs on typing and Enter alone.
#[component]
pub fn AskView(AskProps { dispatch, ask }: &AskProps) -> Html {
    let node = use_node_ref();
    let input = |node: &NodeRef| node.cast::<Element>()?.query_selector("input, select").ok()?;
    use_effect_with((node.clone(), ask.control.name.clone()), move |(node, _)| {
        input(node)
            .into_iter()
            .for_each(|input| drop(input.unchecked_into::<HtmlElement>().focus()));
        // The marks above it may still be growing.
        let (node, nearest) = (node.clone(), ScrollIntoViewOptions::new());
        nearest.set_block(ScrollLogicalPosition::Nearest);
        let scrolling = Timeout::new(0, move || {
            node.cast::<Element>()
                .into_iter()
                .for_each(|form| form.scroll_into_view_with_scroll_into_view_options(&nearest))
        });
        move || drop(scrolling)
    });
    let onsubmit = {
        let (node, submitted) = (node.clone(), ask.submitted.clone());
        dispatch.reform(move |event: SubmitEvent| {
            event.prevent_default();
            Action::Apply(
                Change::new("Check")
                    .edit(&submitted, &browser::property(&input(&node).into(), "value")),
            )
        })
    };
    html! {
        <form ref={node} class="ask" {onsubmit}>
            { control(&ask.control) }
            <div class="buttons">
                <button class="primary">{ "Check" }</button>
                for change in &ask.others { { button(dispatch, change) } }
            </div>
        </form>
    }
}

/// Whether the clock runs.
#[derive(PartialEq, Properties)]
pub struct StopwatchProps {
    pub is_running: bool,
}

/// The time that a drill has taken.
#[component]
pub fn Stopwatch(StopwatchProps { is_running }: &StopwatchProps) -> Html {
    let started = *use_memo((), |()| browser::now());
    let seconds = use_state_eq(|| 0);
    use_effect_with(*is_running, {
        let seconds = seconds.setter();
        move |is_running| {
            let ticking = is_running.then(|| {
                Interval::new(250, move || seconds.set((browser::now() - started).0 as u32))
            });
            move || drop(ticking)
        }
    });
    let elapsed = format!("{}:{:02}", *seconds / 60, *seconds % 60);
    html! { <p class="stopwatch" role="timer">{ elapsed }</p> }
}
