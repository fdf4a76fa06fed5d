//! Keeps the address and the session in step. Typing rewrites the current history entry; a click
//! adds one.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use js_sys::Date;
use yew::prelude::*;

use crate::plan::scenario::{Action, Draft, Session, link};

/// Safari throws after 100 rewrites in 30 seconds.
const DEBOUNCE_MILLISECONDS: u32 = 320;
/// `static/before-paint.js` reads this after a reload.
const UNWRITTEN_KEY: &str = "ringsize.unwritten";

/// The part of the address after `#`, still escaped; empty where there is none.
pub fn fragment() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split_once('#').map(|(_, fragment)| fragment.to_owned()).unwrap_or_default()
}

/// The planner's own address.
pub fn page() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// The visit that the current history entry belongs to. An entry that we did not make has no mark,
/// and starts a new one.
pub fn visit() -> u64 {
    let marked = history().state().ok().and_then(|state| state.as_f64());
    marked.unwrap_or_else(|| {
        let now = Date::now();
        let _ = history().replace_state(&now.into(), "");
        now
    }) as u64
}

struct Synced {
    draft: Draft,
    milestone: u32,
    generation: u32,
    /// Set while the address may lag behind typing.
    rewrite: Option<Timeout>,
}

/// Writes each change to the address, and opens the link that Back or Forward arrives at.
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
            let leaving = synced.clone();
            let on_leaving = EventListener::new(&window(), "pagehide", move |_| {
                keep_for_a_reload(&leaving.borrow());
            });
            // Unlike hashchange, this fires before anything can be painted under the new address.
            let on_arrival = EventListener::new(&window(), "popstate", move |_| {
                synced.borrow_mut().rewrite = None;
                dispatch.emit(Action::OpenLink { fragment: fragment(), visit: visit() });
            });
            move || drop((on_leaving, on_arrival))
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

/// A reload has already taken the address that it will open, which may lack the last keystrokes.
fn keep_for_a_reload(synced: &Synced) -> Option<()> {
    let link = synced.rewrite.as_ref().map(|_| link::write_to_fit(&synced.draft))?;
    window().session_storage().ok()??.set_item(UNWRITTEN_KEY, &link).ok()
}

/// Puts the draft's link in the address, as a new history entry or over the current one.
pub fn write(draft: &Draft, is_new_entry: bool) {
    let link = link::write_to_fit(draft);
    if link != fragment() {
        let (visit, address) = ((visit() as f64).into(), Some(format!("#{link}")));
        // A browser that refuses leaves the address behind until the next edit. Copy link does not
        // depend on it.
        let _ = if is_new_entry {
            history().push_state_with_url(&visit, "", address.as_deref())
        } else {
            history().replace_state_with_url(&visit, "", address.as_deref())
        };
    }
}
