//! Buttons that do what only the browser or the worker can.

use gloo::utils::window;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::header::deliver;
use super::practice::{Stopwatch, store_progress};
use super::{Dispatch, browser, live, worker};
use crate::plan::scenario::Action;
use crate::views::Command;
use crate::worker::Job;

/// The stopwatch, or the button that prints or that resets progress.
pub fn command(dispatch: &Dispatch, command: Command) -> Html {
    match command {
        Command::Timer { is_running } => html! { <Stopwatch {is_running} /> },
        Command::Print => {
            html! {
                <button type="button" onclick={|_| drop(window().print())}>{ "Print" }</button>
            }
        }
        Command::PlanSchema { keeps_others } => live(move |page| {
            let label = if keeps_others { "Add them to my plan" } else { "Plan these tables" };
            let page = page.clone();
            let onclick = move |_| {
                worker::ask(&page, Job::PlanSchema { keeps_others }, JsValue::NULL, deliver(&page))
            };
            html! { <button type="button" class="primary" {onclick}>{ label }</button> }
        }),
        Command::ForgetProgress => {
            let onclick = dispatch.reform(|_| {
                store_progress(String::new());
                Action::Type {
                    name: "progress reset".to_owned(),
                    text: browser::now().0.to_string(),
                }
            });
            html! { <button type="button" {onclick}>{ "Reset progress" }</button> }
        }
    }
}
