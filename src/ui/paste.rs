//! A box to paste or drop text into. A browser takes seconds to lay out megabytes in a textarea, so
//! a large text goes to the worker as a JavaScript string, and the box shows an excerpt.

use js_sys::{JsString, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DataTransfer, File, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{Page, browser, pasted};
use crate::base::units::Bytes;
use crate::formats::sample::LARGEST_SAMPLE;
use crate::plan::scenario::{Action, Notice, Paste, TableKey};

const LONGEST_SHOWN: u32 = 20_000;
const EXCERPT: u32 = 1_500;
const EXCERPT_MARK: &str = "... Only the start is shown";

/// A textarea that also takes a dropped or opened file, and shows only the start of a long text.
pub fn paste_box(page: &Page, paste: Paste, is_invalid: bool) -> Html {
    let (draft, table) = (&page.session().draft, page.session().inputs.open_table());
    let (name, (_, label, placeholder)) = (paste.name(table), paste.describe());
    let shown = match pasted::text(draft.text(&paste.mark(table))) {
        Some(text) if text.length() > LONGEST_SHOWN => {
            format!(
                "{}\n{EXCERPT_MARK}, of {}.",
                String::from(text.slice(0, EXCERPT)),
                Bytes(text.length().into())
            )
        }
        Some(text) => text.into(),
        None if paste == Paste::Schema => draft.get(TableKey::Cql.of(table)).to_owned(),
        None => String::new(),
    };
    let is_excerpt = shown.contains(EXCERPT_MARK);

    let take = {
        let page = page.clone();
        Callback::from(move |text: JsValue| take(&page, paste, &text.unchecked_into(), false))
    };
    let take_file = {
        let (take, dispatch) = (take.clone(), page.dispatch.clone());
        Callback::from(move |file: File| match file.size() > LARGEST_SAMPLE as f64 {
            true => dispatch.emit(too_large(file.size())),
            false => browser::read_text(&file, {
                let take = take.clone();
                move |text| take.emit(text)
            }),
        })
    };
    let oninput = {
        let (page, shown) = (page.clone(), shown.clone());
        move |event: InputEvent| {
            let area: HtmlTextAreaElement = event.target_unchecked_into();
            let text: JsString =
                Reflect::get(&area, &"value".into()).unwrap_or_default().unchecked_into();
            // An excerpt cannot be edited, only replaced.
            if is_excerpt && text.includes(EXCERPT_MARK, 0) {
                return area.set_value(&shown);
            }
            if text.length() > LONGEST_SHOWN {
                area.set_value("");
            }
            let kind = browser::property(&event, "inputType");
            self::take(&page, paste, &text, !kind.is_empty() && !kind.starts_with("insertFrom"));
        }
    };
    let intercept = {
        let (take, take_file) = (take.clone(), take_file.clone());
        move |event: &Event, transfer: Option<DataTransfer>| {
            let Some(transfer) = transfer else { return };
            let text = plain_text(&transfer);
            // A copied spreadsheet range also comes as a picture, so text wins over a file.
            match transfer.files().and_then(|files| files.get(0)) {
                Some(file) if text.length() == 0 || event.type_() == "drop" => take_file.emit(file),
                _ if is_excerpt || text.length() > LONGEST_SHOWN => take.emit(text.into()),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let ondrop = {
        let intercept = intercept.clone();
        move |event: DragEvent| intercept(&event, event.data_transfer())
    };
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input
            .files()
            .and_then(|files| files.get(0))
            .into_iter()
            .for_each(|file| take_file.emit(file));
        input.set_value("");
    };
    let onpaste = move |event: Event| {
        intercept(&event, event.unchecked_ref::<ClipboardEvent>().clipboard_data());
    };
    let clear = take.reform(|_| "".into());
    html! {
        <div class="paste">
            <textarea
                {name} aria-label={label} {placeholder} value={shown.clone()}
                spellcheck="false" wrap="off" aria-invalid={is_invalid.then_some("true")}
                {oninput} {ondrop} {onpaste} ondragover={|event: DragEvent| event.prevent_default()}
            />
            <label class="quiet">
                { "Open a file" }
                <input type="file" aria-label={format!("Open a file: {label}")} {onchange} />
            </label>
            <button type="button" class="quiet" disabled={shown.is_empty()} onclick={clear}>
                { "Clear" }
            </button>
        </div>
    }
}

/// web-sys would copy the text into wasm.
fn plain_text(transfer: &DataTransfer) -> JsString {
    let get_data: js_sys::Function =
        Reflect::get(transfer, &"getData".into()).unwrap_or_default().unchecked_into();
    get_data.call1(transfer, &"text/plain".into()).unwrap_or_else(|_| "".into()).unchecked_into()
}

fn take(page: &Page, paste: Paste, text: &JsString, is_typed: bool) {
    if text.is_null() {
        return page.dispatch.emit(Action::Notify(Some(Notice::Problem(
            "That file could not be read.".to_owned(),
        ))));
    }
    if text.length() as usize > LARGEST_SAMPLE {
        return page.dispatch.emit(too_large(text.length().into()));
    }
    let (name, is_empty) = (
        paste.mark(page.session().inputs.open_table()),
        text.length() == 0 && paste != Paste::Schema,
    );
    let draft = &page.session().draft;
    let mark = pasted::keep(text.clone(), is_typed.then(|| draft.text(&name)), draft);
    let text = if is_empty { String::new() } else { mark };
    page.dispatch.emit(if is_typed {
        Action::Type { name, text }
    } else {
        Action::Paste { name, text }
    });
}

fn too_large(bytes: f64) -> Action {
    let problem = format!(
        "That is {}, and the limit is {}. A few megabytes are enough.",
        Bytes(bytes),
        Bytes(LARGEST_SAMPLE as f64)
    );
    Action::Notify(Some(Notice::Problem(problem)))
}
