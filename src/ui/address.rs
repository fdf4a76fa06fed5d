//! Keeps the address and the session in step. Typing rewrites the current history entry; a click
//! adds one. Back to an entry that only clicks on tabs and views have left keeps the plan as it is.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use js_sys::{Array, Date};
use wasm_bindgen::JsCast;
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

/// What each of our history entries is marked with.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    /// Stands for the link that was opened.
    pub visit: u64,
    /// Counts the clicks since then that changed the plan.
    stage: u64,
}

impl Stamp {
    /// That of the current entry. One that we did not make has none, and starts a new visit.
    pub fn current() -> Self {
        let state = history().state().ok().and_then(|state| state.dyn_into::<Array>().ok());
        let number = |place| Some(state.as_ref()?.get(place).as_f64()? as u64);
        number(0).zip(number(1)).map_or_else(Self::start, |(visit, stage)| Self { visit, stage })
    }

    fn start() -> Self {
        let stamp = Self { visit: Date::now() as u64, stage: 0 };
        let _ = history().replace_state(&stamp.state(), "");
        stamp
    }

    fn state(self) -> Array {
        Array::of2(&(self.visit as f64).into(), &(self.stage as f64).into())
    }
}

struct Synced {
    stamp: Stamp,
    /// What the address holds, or soon will.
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
        stamp: Stamp::default(),
        draft: draft.clone(),
        milestone: *milestone,
        generation: *generation,
        rewrite: None,
    });

    use_effect_with((), {
        let (synced, dispatch) = (synced.clone(), dispatch.clone());
        move |()| {
            // Not before now, since the prerenderer has no history.
            synced.borrow_mut().stamp = Stamp::current();
            let leaving = synced.clone();
            let on_leaving = EventListener::new(&window(), "pagehide", move |_| {
                keep_for_a_reload(&leaving.borrow());
            });
            // Unlike hashchange, this fires before anything can be painted under the new address.
            let on_arrival = EventListener::new(&window(), "popstate", move |_| {
                let action = synced.borrow_mut().arrive();
                dispatch.emit(action);
            });
            move || drop((on_leaving, on_arrival))
        }
    });

    // Not in an effect, which may run after a paint: Back must work as soon as the new answers
    // show.
    let mut synced = synced.borrow_mut();
    if *milestone != synced.milestone {
        if synced.rewrite.take().is_some() {
            write(&synced.draft);
        }
        let stage = synced.stamp.stage + u64::from(!draft.has_the_figures_of(&synced.draft));
        put(draft, Some(Stamp { stage, ..synced.stamp }));
        synced.stamp = Stamp::current();
    } else if *generation == synced.generation && *draft != synced.draft {
        let draft = draft.clone();
        synced.rewrite = Some(Timeout::new(DEBOUNCE_MILLISECONDS, move || write(&draft)));
    }
    (synced.draft, synced.milestone, synced.generation) = (draft.clone(), *milestone, *generation);
}

impl Synced {
    /// What Back or Forward has asked for.
    fn arrive(&mut self) -> Action {
        let (left, fragment) = (self.stamp, fragment());
        (self.stamp, self.rewrite) = (Stamp::current(), None);
        if self.stamp != left {
            return Action::OpenLink { fragment, visit: self.stamp.visit };
        }
        self.draft = link::read(&fragment).draft;
        Action::GoTo(fragment)
    }
}

/// A reload has already taken the address that it will open, which may lack the last keystrokes.
fn keep_for_a_reload(synced: &Synced) -> Option<()> {
    let link = synced.rewrite.as_ref().map(|_| link::write_to_fit(&synced.draft))?;
    window().session_storage().ok()??.set_item(UNWRITTEN_KEY, &link).ok()
}

/// Puts the draft's link in the address, over the current history entry.
pub fn write(draft: &Draft) {
    put(draft, None);
}

/// With a stamp, it makes a new entry.
fn put(draft: &Draft, new_entry: Option<Stamp>) {
    let link = link::write_to_fit(draft);
    if link != fragment() {
        let address = Some(format!("#{link}"));
        // A browser that refuses leaves the address behind until the next edit. Copy link does not
        // depend on it.
        let _ = match new_entry {
            Some(stamp) => history().push_state_with_url(&stamp.state(), "", address.as_deref()),
            None => {
                history().replace_state_with_url(&Stamp::current().state(), "", address.as_deref())
            }
        };
    }
}
