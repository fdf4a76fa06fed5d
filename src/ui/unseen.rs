//! What nobody can see waits for a pause in typing.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit};
use yew::prelude::*;

use super::Page;
use crate::plan::scenario::Action;

const PAUSE_MILLISECONDS: u32 = 150;
/// A chart whose heading only just shows above the fold is not yet seen.
const PEEKING: &str = "0px 0px -120px 0px";

thread_local!(static IS_TYPING: Cell<bool> = const { Cell::new(false) });

/// Only typing is put off. What follows from a click, a choice, a paste or a link shows at once.
pub fn notice(action: &Action) {
    IS_TYPING.set(action.is_typing());
}

/// The content that may wait, and the class of the `<div>` around it.
#[derive(PartialEq, Properties)]
pub struct WhenSeenProps {
    pub class: &'static str,
    /// Costs little to make: a component and its properties.
    pub children: Html,
}

/// Shows new children at once while it is on screen, and otherwise after a pause or on coming into
/// view.
#[component]
pub fn WhenSeen(WhenSeenProps { class, children }: &WhenSeenProps) -> Html {
    let node = use_node_ref();
    let is_seen = use_state_eq(|| true);
    let shown = use_mut_ref(|| children.clone());
    let timer = use_mut_ref(|| None::<Timeout>);
    let redraw = use_force_update();

    use_effect_with(node.clone(), {
        let is_seen = is_seen.setter();
        move |node| {
            let on_change = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
                is_seen.set(
                    entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting(),
                );
            });
            let options = IntersectionObserverInit::new();
            options.set_root_margin(PEEKING);
            let observer = IntersectionObserver::new_with_options(
                on_change.as_ref().unchecked_ref(),
                &options,
            )
            .expect_throw("browsers with wasm have this");
            node.cast().inspect(|element| observer.observe(element));
            move || {
                observer.disconnect();
                drop(on_change);
            }
        }
    });

    let is_due = *is_seen || !IS_TYPING.get();
    let is_behind = !is_due && *shown.borrow() != *children;
    if is_due {
        *shown.borrow_mut() = children.clone();
    }
    timer.replace(is_behind.then(|| {
        let (shown, children) = (Rc::clone(&shown), children.clone());
        Timeout::new(PAUSE_MILLISECONDS, move || {
            *shown.borrow_mut() = children;
            redraw.force_update();
        })
    }));
    html! { <div ref={node} class={*class}>{ shown.borrow().clone() }</div> }
}

#[derive(Properties)]
struct DrawnProps {
    page: Page,
    render: Rc<dyn Fn(&Page) -> Html>,
}

impl PartialEq for DrawnProps {
    fn eq(&self, other: &Self) -> bool {
        self.page == other.page
    }
}

#[component]
fn Drawn(DrawnProps { page, render }: &DrawnProps) -> Html {
    render(page)
}

/// Puts off even working out a part of the page.
pub fn deferred(
    page: &Page,
    class: &'static str,
    render: impl Fn(&Page) -> Html + 'static,
) -> Html {
    // The prerendered page is only its first screen.
    if !cfg!(target_arch = "wasm32") {
        return Html::default();
    }
    let render: Rc<dyn Fn(&Page) -> Html> = Rc::new(render);
    html! { <WhenSeen {class}><Drawn page={page.clone()} {render} /></WhenSeen> }
}
