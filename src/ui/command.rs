//! Buttons that do what only the browser or the worker can.

use gloo::utils::window;
use yew::prelude::*;

use super::header::export;
use super::live;
use super::practice::Stopwatch;
use crate::views::Command;
use crate::worker::Job;

/// The stopwatch, or a button that prints or asks the worker.
pub fn command(command: Command) -> Html {
    match command {
        Command::Timer { is_running } => html! { <Stopwatch {is_running} /> },
        Command::Print => {
            html! {
                <button type="button" onclick={|_| drop(window().print())}>{ "Print" }</button>
            }
        }
        Command::PlanSchema { keeps_others } => {
            let label = if keeps_others { "Add them to my plan" } else { "Plan these tables" };
            errand(label, "primary", Job::PlanSchema { keeps_others })
        }
        Command::SaveSchedule => errand("Save the schedule as CSV", "", Job::Schedule),
        Command::SaveWorkload => errand("Save the script", "primary", Job::Workload),
    }
}

/// A button that asks the worker for something.
fn errand(label: &'static str, class: &'static str, job: Job) -> Html {
    live(move |page| {
        let (page, job) = (page.clone(), job.clone());
        let onclick = move |_| export(&page, job.clone());
        html! { <button type="button" {class} {onclick}>{ label }</button> }
    })
}
