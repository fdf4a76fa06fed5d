//! The open tab. The first screen's blocks are made here; the others come from the worker.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::blocks::blocks;
use super::unseen::deferred;
use super::{PageProps, browser, practice, worker};
use crate::plan::scenario::{Action, Change, Place, Tab};
use crate::views::{Block, overview};
use crate::worker::{Job, Reply};

/// The first screen has the connection and the processor to itself for this long.
const FIRST_SCREEN_MILLISECONDS: u32 = 500;

/// What the worker last sent, and for which tab and which opened scenario.
struct Received {
    place: Place,
    generation: u32,
    /// Rendered once, however many edits pass before the next.
    view: Html,
}

/// The open tab's blocks: the Overview's are made here, and the rest by the worker.
#[component]
pub fn Panel(PageProps { page }: &PageProps) -> Html {
    let (place, generation) = (page.analysis().inputs.view.place(), page.session().generation);
    let is_made_here = place == Place::Plan(Tab::Overview);
    let received = use_state(|| None::<Rc<Received>>);
    use_effect_with((!is_made_here).then(|| (page.session().inputs.draft.clone(), generation)), {
        let (page, received) = (page.clone(), received.setter());
        move |wanted| {
            let (dispatch, asked) = (page.dispatch.clone(), page.session().inputs.draft.clone());
            let show = Callback::from(move |reply| {
                let blocks = match reply {
                    Reply::Panel { blocks, adoption, progress } => {
                        progress.into_iter().for_each(practice::store_progress);
                        if !adoption.edits.is_empty() {
                            dispatch.emit(Action::Adopt { change: adoption, asked: asked.clone() });
                        }
                        blocks
                    }
                    Reply::Failed(problem) => failure(problem),
                    _ => return,
                };
                received.set(Some(Rc::new(Received {
                    place,
                    generation,
                    view: super::blocks::blocks(&dispatch, &blocks),
                })));
            });
            if wanted.is_some() {
                worker::ask(&page, Job::Panel, JsValue::NULL, show);
            }
        }
    });

    use_effect(browser::focus_if_asked);

    let received = received.as_ref().filter(|received| received.place == place);
    // Hidden rather than removed, so that the page keeps its height and its scroll position.
    let is_outdated =
        !is_made_here && received.is_some_and(|received| received.generation != generation);
    let content = match (place, received) {
        (Place::Plan(Tab::Overview), _) => html! {
            <>
                { blocks(&page.dispatch, &overview::first_screen(page.analysis())) }
                { deferred(page, "", |page| html! { <Remainder page={page.clone()} /> }) }
            </>
        },

        (_, Some(received)) => received.view.clone(),
        _ => loading(),
    };
    let class = classes!("panel", is_outdated.then_some("outdated"));
    html! { <div key={page.analysis().inputs.view.tab().name()} {class}>{ content }</div> }
}

/// What a panel leaves for later. It is asked for behind the panel, and gives way to a newer edit.
#[component]
pub fn Remainder(PageProps { page }: &PageProps) -> Html {
    let generation = page.session().generation;
    let received = use_state(|| None::<(u32, Html)>);
    use_effect_with((page.session().inputs.draft.clone(), generation), {
        let (page, received) = (page.clone(), received.setter());
        move |_| {
            let dispatch = page.dispatch.clone();
            let show = Callback::from(move |reply| {
                let list = match reply {
                    Reply::Remainder(list) => list,
                    Reply::Failed(problem) => failure(problem),
                    _ => return,
                };
                received.set(Some((generation, blocks(&dispatch, &list))));
            });
            let wait = if worker::has_started() { 0 } else { FIRST_SCREEN_MILLISECONDS };
            let asking =
                Timeout::new(wait, move || worker::ask(&page, Job::Remainder, JsValue::NULL, show));
            move || drop(asking)
        }
    });
    received.as_ref().map_or_else(loading, |(made_for, view)| {
        let class = classes!("further", (*made_for != generation).then_some("outdated"));
        html! { <div {class}>{ view.clone() }</div> }
    })
}

/// Any change to the draft asks the worker again.
fn failure(problem: String) -> Vec<Block> {
    let again = Change::new("Try again").edit("tried at", &browser::now().0.to_string());
    vec![Block::Problem(problem), Block::Buttons(vec![again])]
}

fn loading() -> Html {
    html! { <p class="note loading">{ "Loading…" }</p> }
}
