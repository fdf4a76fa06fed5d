//! The whole page.

use std::rc::Rc;

use yew::prelude::*;

use super::address::use_address;
use super::answers::answers;
use super::early::Caret;
use super::header::header;
use super::notice::NoticeView;
use super::panel::Panel;
use super::sidebar::{cluster_inputs, plan_inputs};
use super::{Page, State, Store, browser, unseen};
use crate::base::units::Seconds;
use crate::plan::scenario::{Action, Change, Screen, Session, Tab, ViewKey};

/// What the page starts from, before any action.
#[derive(PartialEq, Properties)]
pub struct AppProps {
    pub session: Session,
    pub today: Seconds,
    pub caret: Caret,
}

/// The root component, which owns the session and plans again after every action.
#[component]
pub fn App(props: &AppProps) -> Html {
    let store = use_reducer(|| Store(Rc::new(State::new(props.session.clone(), props.today))));
    let dispatch = use_callback((), {
        let dispatcher = store.dispatcher();
        move |action, ()| {
            unseen::notice(&action);
            dispatcher.dispatch(action);
        }
    });
    let page = Page { state: Rc::clone(&store.0), dispatch };
    let session = page.session();
    use_address(session, &page.dispatch);
    use_effect_with(session.inputs.view.screen(), |_| browser::start_at_the_top());
    let is_at_a_later_tab = session.inputs.view.tab() != Tab::Overview;
    use_effect_with((page.dispatch.clone(), props.caret.clone()), move |(dispatch, caret)| {
        caret.restore();
        let shortcuts = browser::undo_shortcuts(dispatch.clone());
        browser::mark_live();
        if is_at_a_later_tab {
            browser::bring_the_panel_into_view();
        }
        move || drop(shortcuts)
    });

    html! {
        <div class={classes!("page", session.is_stale().then_some("stale"))}>
            { header(&page) }
            <ContextProvider<Page> context={page.clone()}>{ view(&page) }</ContextProvider<Page>>
            <NoticeView page={page.clone()} />
        </div>
    }
}

fn view(page: &Page) -> Html {
    let view = page.analysis().inputs.view.screen();
    let is_plan = view == Screen::Plan;
    html! {
        <main key={view.name()} class={view.name()} tabindex="-1">
            { is_plan.then(|| answers(page)) }
            { is_plan.then(|| plan_inputs(page)) }
            <div class="detail">
                { is_plan.then(|| navigation(page, ViewKey::Tab, Tab::OPTIONS, "tabs")) }
                <Panel page={page.clone()} />
            </div>
            { (view == Screen::Running).then(|| cluster_inputs(page)) }
        </main>
    }
}

/// A row of buttons, for options of a choice.
pub(super) fn navigation(
    page: &Page,
    key: ViewKey,
    options: &[(&'static str, &'static str)],
    class: &'static str,
) -> Html {
    let current = page.analysis().inputs.view.value(key).map(|value| key.field().spelling(value));
    let go_to = |name, label| {
        let action = Action::Apply(Change::new(label).text(key, name));
        page.dispatch.reform(move |_| {
            browser::bring_the_panel_into_view();
            action.clone()
        })
    };
    html! {
        <nav {class} aria-label={format!("{}s", key.field().label)}>
            for (name, label) in options {
                <button
                    type="button"
                    aria-current={(Some(*name) == current).then_some("page")}
                    onclick={go_to(name, *label)}
                >{ *label }</button>
            }
        </nav>
    }
}
