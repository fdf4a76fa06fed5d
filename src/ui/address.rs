//! Keeps the address and the session in step. Typing rewrites the current history entry; a click
//! adds one.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::plan::scenario::{Action, Draft, Session, link};

/// Safari throws after 100 rewrites in 30 seconds.
const DEBOUNCE_MILLISECONDS: u32 = 320;

/// What follows the `#` in the address, still percent-encoded, or else nothing.
pub fn fragment() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split_once('#').map(|(_, fragment)| fragment.to_owned()).unwrap_or_default()
}

/// The planner's own address.
pub fn page() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

struct Synced {
    draft: Draft,
    milestone: u32,
    generation: u32,
    /// Set while the address lags behind typing.
    rewrite: Option<Timeout>,
}

/// Writes the draft to the address as it changes, and opens the link on Back or Forward.
#[hook]
pub fn use_address(session: &Session, dispatch: &Callback<Action>) {
    let Session { draft, milestone, generation, .. } = session;
    let synced = use_mut_ref(|| Synced {
        draft: draft.clone(),
        milestone: *milestone,
        generation: *generation,
        rewrite: None,
    });

    use_effect_with((), {
        let (synced, dispatch) = (synced.clone(), dispatch.clone());
        move |()| {
            // Unlike hashchange, this fires before anything can be painted under the new address.
            let listener = EventListener::new(&window(), "popstate", move |_| {
                synced.borrow_mut().rewrite = None;
                dispatch.emit(Action::OpenLink(fragment()));
            });
            move || drop(listener)
        }
    });

    // Not in an effect, which may run after a paint: Back must work as soon as the new answers
    // show.
    let mut synced = synced.borrow_mut();
    if *milestone != synced.milestone {
        if synced.rewrite.take().is_some() {
            write(&synced.draft, false);
        }
        write(draft, true);
    } else if *generation == synced.generation && *draft != synced.draft {
        let draft = draft.clone();
        synced.rewrite = Some(Timeout::new(DEBOUNCE_MILLISECONDS, move || write(&draft, false)));
    }
    (synced.draft, synced.milestone, synced.generation) = (draft.clone(), *milestone, *generation);
}

/// Puts the draft's link in the address, unless it is there already.
pub fn write(draft: &Draft, is_new_entry: bool) {
    let link = link::write_to_fit(draft);
    if link != fragment() {
        let address = Some(format!("#{link}"));
        // A browser that refuses leaves the address behind until the next edit. Copy link does not
        // depend on it.
        let _ = match is_new_entry {
            true => history().push_state_with_url(&JsValue::NULL, "", address.as_deref()),
            false => history().replace_state_with_url(&JsValue::NULL, "", address.as_deref()),
        };
    }
}
