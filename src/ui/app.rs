//! The whole page.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::address::use_address;
use super::answers::answers;
use super::early::Caret;
use super::header::{export_json, header};
use super::panel::Panel;
use super::sidebar::{cluster_inputs, plan_inputs};
use super::{Page, State, Store, browser, unseen};
use crate::base::units::Seconds;
use crate::plan::scenario::{Action, Change, Kind, Notice, Screen, Session, ViewKey};

const NOTICE_MILLISECONDS: u32 = 8_000;
const TOO_LONG: &str = "This plan is too long for a link, so nothing was copied. Send it as a \
                        JSON file, which holds all of it.";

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
    use_effect_with((page.dispatch.clone(), props.caret.clone()), |(dispatch, caret)| {
        caret.restore();
        let shortcuts = browser::undo_shortcuts(dispatch.clone());
        browser::mark_live();
        browser::reveal_linked_tab();
        move || drop(shortcuts)
    });
    use_effect_with((session.notice.clone(), page.dispatch.clone()), |(notice, dispatch)| {
        let dispatch = dispatch.clone();
        let is_passing = matches!(notice, Some(Notice::Done(_) | Notice::Undoable(_)));
        let timer = is_passing.then(|| {
            Timeout::new(NOTICE_MILLISECONDS, move || dispatch.emit(Action::Notify(None)))
        });
        move || drop(timer)
    });

    html! {
        <div class={classes!("page", session.is_stale().then_some("stale"))}>
            { header(&page) }
            <ContextProvider<Page> context={page.clone()}>{ view(&page) }</ContextProvider<Page>>
            { notice(&page) }
        </div>
    }
}

fn view(page: &Page) -> Html {
    let view = page.analysis().inputs.view.screen();
    let is_plan = view == Screen::Plan;
    html! {
        <main key={view.name()} class={view.name()}>
            { is_plan.then(|| answers(page)) }
            { is_plan.then(|| plan_inputs(page)) }
            <div class="detail">
                { is_plan.then(|| navigation(page, ViewKey::Tab,  "tabs")) }
                <Panel page={page.clone()} />
            </div>
            { (view == Screen::Running).then(|| cluster_inputs(page)) }
        </main>
    }
}

/// A row of buttons, one for each option of a choice.
pub(super) fn navigation(page: &Page, key: ViewKey, class: &'static str) -> Html {
    let Kind::Choice(options) = key.field().kind else { return Html::default() };
    let current = page.analysis().inputs.view.value(key).map(|value| key.field().spelling(value));
    let go_to = |name, label| page.on_click(Action::Apply(Change::new(label).text(key, name)));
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

fn notice(page: &Page) -> Html {
    let dismiss = || ("Dismiss", page.on_click(Action::Notify(None)));
    let content = page.session().notice.as_ref().map(|notice| {
        let (text, (label, onclick)) = match notice {
            Notice::Undoable(text) => (text.as_str(), ("Undo", page.on_click(Action::Undo))),
            Notice::Done(text) | Notice::Problem(text) => (text.as_str(), dismiss()),
            Notice::TooLongForALink => (TOO_LONG, ("Export JSON", export_json(page))),
        };
        let is_a_problem = matches!(notice, Notice::Problem(_) | Notice::TooLongForALink);
        html! {
            <div class={classes!("notice", is_a_problem.then_some("problem"))}>
                <p>{ text }</p>
                <button type="button" {onclick}>{ label }</button>
            </div>
        }
    });
    html! { <div class="notices" role="status">{ content }</div> }
}
