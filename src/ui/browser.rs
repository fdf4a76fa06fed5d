//! Small calls on the browser: the clock, the clipboard, files and focus.

use std::cell::Cell;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use js_sys::{Array, Date, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, FileReader, HtmlAnchorElement, HtmlElement, KeyboardEvent, Url};
use yew::Callback;

use crate::base::units::Seconds;
use crate::plan::scenario::{Action, Notice};

/// The time since 1970, by the browser's clock.
pub fn now() -> Seconds {
    Seconds(Date::now() / 1e3)
}

/// Sets `data-live` on the root element, to say that the app has taken over the page.
pub fn mark_live() {
    let _ = document_element().set_attribute("data-live", "");
}

/// The style sheet then shows the message that index.html holds for this.
pub fn show_crash() {
    let _ = document_element().remove_attribute("data-live");
    let _ = document_element().set_attribute("data-fault", "crashed");
}

/// Undo and redo, except in a text field, which has its own.
pub fn undo_shortcuts(dispatch: Callback<Action>) -> EventListener {
    EventListener::new(&document(), "keydown", move |event| {
        let event: &KeyboardEvent = event.unchecked_ref();
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let is_typing = target
            .is_some_and(|target| target.matches("input[type=text], textarea").unwrap_or(false));
        if (event.ctrl_key() || event.meta_key())
            && !is_typing
            && property(event, "key").eq_ignore_ascii_case("z")
        {
            dispatch.emit(if event.shift_key() { Action::Redo } else { Action::Undo });
        }
    })
}

/// A JavaScript object's property, or an empty string if it is missing or not a string.
pub fn property(object: &JsValue, name: &str) -> String {
    Reflect::get(object, &name.into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

/// The value of the input or select that an event came from.
pub fn value_of(event: &web_sys::Event) -> String {
    property(&event.target().into(), "value")
}

/// Writes to the clipboard, then says whether it worked in a notice that names `what`.
pub fn copy(text: &str, what: &'static str, dispatch: &Callback<Action>) {
    let notify = |notice: Notice| {
        let dispatch = dispatch.clone();
        move |_: JsValue| dispatch.emit(Action::Notify(Some(notice.clone())))
    };
    let refused = notify(Notice::Uncopied(text.to_owned()));
    let clipboard = window().navigator().clipboard();
    // Pages served over plain HTTP have none.
    if clipboard.is_undefined() {
        return refused(JsValue::NULL);
    }
    let (copied, refused) =
        (Closure::new(notify(Notice::Done(format!("Copied the {what}")))), Closure::new(refused));
    let _ = clipboard.write_text(text).then2(&copied, &refused);
    copied.forget();
    refused.forget();
}

/// Has the browser save a text as a file called `name`.
pub fn download_text(name: &str, text: &str) {
    let address = Blob::new_with_str_sequence(&Array::of1(&text.into()))
        .and_then(|blob| Url::create_object_url_with_blob(&blob));
    if let Ok(address) = address {
        download(name, &address);
        Timeout::new(60_000, move || drop(Url::revoke_object_url(&address))).forget();
    }
}

/// Saves what a blob or data URL holds, by clicking a link made for the purpose.
pub fn download(name: &str, address: &str) {
    if let Ok(link) =
        document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>)
    {
        link.set_href(address);
        link.set_download(name);
        link.click();
    }
}

/// Hands over a file's text as a JavaScript string, so that a large one never passes through the
/// page's wasm.
pub fn read_text(file: &Blob, then: impl FnOnce(JsValue) + 'static) {
    let Ok(reader) = FileReader::new() else { return };
    let finished = reader.clone();
    reader.set_onloadend(Some(
        Closure::once_into_js(move || then(finished.result().unwrap_or_default())).unchecked_ref(),
    ));
    let _ = reader.read_as_text(file);
}

/// For a view that has just opened. If the button that opened it went with the old view, the new
/// one takes the focus, so that Tab goes on from there.
pub fn start_at_the_top() {
    let is_lost = "[data-live] body:not(:focus-within) main";
    if let Ok(Some(main)) = document().query_selector(is_lost) {
        let _ = main.unchecked_into::<HtmlElement>().focus();
    }
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// In one column a tab's panel is far down, so choosing a tab would seem to do nothing.
pub fn bring_the_panel_into_view() -> Option<()> {
    let is_one_column = window().match_media("(width < 56rem)").ok()??.matches();
    let panel = document().query_selector(".plan .detail").ok()??;
    is_one_column.then(|| panel.scroll_into_view())
}

/// Moves the focus from a button that is about to go to the list that it is in.
pub fn focus_the_list_around(event: &web_sys::Event) -> Option<()> {
    let list = event.target()?.unchecked_into::<Element>().closest("[tabindex]").ok()??;
    list.unchecked_into::<HtmlElement>().focus().ok()
}

/// Brings a row into the part of its list that shows, and leaves the page where it is.
pub fn scroll_within_its_list(row: &HtmlElement) -> Option<()> {
    let list = row.parent_element()?;
    let (top, bottom) = (row.offset_top(), row.offset_top() + row.offset_height());
    list.set_scroll_top(list.scroll_top().max(bottom - list.client_height()).min(top));
    Some(())
}

thread_local! {
    /// The id of the element that is to take the focus, and whether it goes to the top of the page.
    static TO_FOCUS: Cell<Option<(String, bool)>> = const { Cell::new(None) };
}

/// Scrolls to an element and focuses it: now, or after the render that makes it. A timer would not
/// do, since on a slow device Yew lets timers run before it renders.
pub fn reveal(id: &str) {
    TO_FOCUS.set(Some((id.to_owned(), true)));
    if document().get_element_by_id(id).is_some() {
        focus_if_asked();
    }
}

/// Focuses an element after the next render, with any text in it selected.
pub fn focus_after_render(id: &str) {
    TO_FOCUS.set(Some((id.to_owned(), false)));
}

/// Carries out [`reveal`] or [`focus_after_render`]. It is called after every render.
pub fn focus_if_asked() {
    let Some((id, goes_to_the_top)) = TO_FOCUS.take() else { return };
    let Some(element) = document().get_element_by_id(&id) else {
        // It may be in the panel that the worker has yet to send.
        let is_loading = matches!(document().query_selector(".loading, .outdated"), Ok(Some(_)));
        return TO_FOCUS.set(is_loading.then_some((id, goes_to_the_top)));
    };
    if goes_to_the_top {
        element.scroll_into_view();
    }
    let _ = element.unchecked_ref::<HtmlElement>().focus();
    if let Some(input) = element.dyn_ref::<web_sys::HtmlInputElement>() {
        input.select();
    } else if let Some(area) = element.dyn_ref::<web_sys::HtmlTextAreaElement>() {
        area.select();
    }
}
