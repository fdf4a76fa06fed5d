//! The message at the foot of the page.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::header::export_json;
use super::{Page, PageProps, browser};
use crate::plan::scenario::{Action, Notice};

const PASSING_MILLISECONDS: u32 = 8_000;
const TOO_LONG: &str = "This plan is too long for a link, so nothing was copied. Send it as a \
                        JSON file, which holds all of it.";
const UNCOPIED: &str = "The browser would not copy this, so it is selected for you to copy.";
const UNCOPIED_ID: &str = "uncopied";

/// Good news passes by itself. The rest stays until it is dismissed, or no longer true.
#[component]
pub fn NoticeView(PageProps { page }: &PageProps) -> Html {
    let notice = &page.session().notice;
    use_effect_with((notice.clone(), page.dispatch.clone()), |(notice, dispatch)| {
        if matches!(notice, Some(Notice::Uncopied(_))) {
            browser::focus_after_render(UNCOPIED_ID);
            browser::focus_if_asked();
        }
        let dispatch = dispatch.clone();
        let is_passing = matches!(notice, Some(Notice::Done(_) | Notice::Undoable(_)));
        let timer = is_passing.then(|| {
            Timeout::new(PASSING_MILLISECONDS, move || dispatch.emit(Action::Notify(None)))
        });
        move || drop(timer)
    });
    let content = notice.as_ref().map(|notice| content(page, notice));
    html! { <div class="notices" role="status">{ content }</div> }
}

fn content(page: &Page, notice: &Notice) -> Html {
    let button =
        |label: &str, onclick| html! { <button type="button" {onclick}>{ label }</button> };
    let (text, class, offer) = match notice {
        Notice::Undoable(text) => (&**text, "", button("Undo", page.on_click(Action::Undo))),
        Notice::Done(text) => (&**text, "", Html::default()),
        Notice::Problem(text) | Notice::BadFields(text) | Notice::BadPaste(text) => {
            (&**text, "problem", Html::default())
        }
        Notice::OwnPlan(text, keep) => {
            (&**text, "", button(&keep.label, page.on_click(Action::Apply(keep.clone()))))
        }
        Notice::TooLongForALink => (TOO_LONG, "problem", button("Export JSON", export_json(page))),
        Notice::Uncopied(text) => {
            let (value, label) = (text.clone(), "To copy");
            (UNCOPIED, "", html! { <textarea id={UNCOPIED_ID} aria-label={label} {value} /> })
        }
    };
    let stays = !matches!(notice, Notice::Undoable(_));
    html! {
        <div class={classes!("notice", class)}>
            <p data-problem={matches!(notice, Notice::BadPaste(_)).then_some("")}>{ text }</p>
            { offer }
            { stays.then(|| button("Dismiss", page.on_click(Action::Notify(None)))) }
        </div>
    }
}
