//! The Yew components, and the few browser calls. Components render report data and do no
//! arithmetic.

mod address;
mod answers;
mod app;
mod blocks;
mod browser;
mod canvas;
mod chart;
mod command;
mod control;
mod early;
mod header;
mod notice;
mod panel;
mod parts;
mod paste;
mod pasted;
mod practice;
mod sidebar;
mod tables;
mod unseen;
mod worker;

use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;
use yew::prelude::*;

use crate::base::units::Seconds;
use crate::plan::scenario::{Action, Session};
use crate::views::Analysis;

type Dispatch = Callback<Action>;

/// The session and the plan made from it, with the way to change them.
#[derive(Clone)]
pub struct Page {
    state: Rc<State>,
    dispatch: Dispatch,
}

struct State {
    session: Session,
    analysis: Analysis,
}

/// For a component that needs only the page, and renders again after every action.
#[derive(PartialEq, Properties)]
pub struct PageProps {
    page: Page,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl Page {
    fn session(&self) -> &Session {
        &self.state.session
    }

    fn analysis(&self) -> &Analysis {
        &self.state.analysis
    }

    fn on_click(&self, action: Action) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| action.clone())
    }
}

#[derive(Properties)]
struct LiveProps {
    render: Rc<dyn Fn(&Page) -> Html>,
}

impl PartialEq for LiveProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.render, &other.render)
    }
}

#[component]
fn Live(LiveProps { render }: &LiveProps) -> Html {
    use_context::<Page>().map(|page| render(&page)).unwrap_or_default()
}

/// The part of a block that follows every edit at once, as the text in a field must.
fn live(render: impl Fn(&Page) -> Html + 'static) -> Html {
    let render: Rc<dyn Fn(&Page) -> Html> = Rc::new(render);
    html! { <Live {render} /> }
}

impl State {
    fn new(session: Session, today: Seconds) -> Self {
        Self { analysis: Analysis::new(session.inputs.clone(), today), session }
    }
}

/// A reducer's handle always shows the latest state, so components compare the snapshot inside it.
struct Store(Rc<State>);

impl Reducible for Store {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut session = self.0.session.clone();
        session.reduce(action);
        Rc::new(Self(Rc::new(State::new(session, self.0.analysis.today))))
    }
}

/// Opens the link in the address, and replaces the prerendered page with the live one.
#[wasm_bindgen(js_name = showPage)]
pub fn start() {
    let mut session = Session::open(&address::fragment());
    session.visit = address::Stamp::current().visit;
    let opened = session.draft.clone();
    let caret = early::adopt(&mut session);
    if session.draft != opened {
        address::write(&session.draft);
    }
    let props = app::AppProps { session, today: browser::now(), caret };
    let root = gloo::utils::document().get_element_by_id("app").expect("index.html has the root");
    // Yew installs its own hook unless it is given one.
    yew::set_custom_panic_hook(Box::new(|_| browser::show_crash()));
    yew::Renderer::<app::App>::with_root_and_props(root, props).render();
}

/// It is replaced rather than hydrated, since a link changes the markup.
#[cfg(feature = "prerender")]
pub async fn opening_page(today: Seconds) -> String {
    let props = app::AppProps { session: Session::open(""), today, caret: early::Caret::default() };
    yew::LocalServerRenderer::<app::App>::with_props(props).hydratable(false).render().await
}
