//! A box to paste or drop text into. A browser takes seconds to lay out megabytes in a textarea, so
//! a large text goes to the worker as a JavaScript string, and the box shows an excerpt.

use js_sys::{JsString, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DataTransfer, File, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{Page, browser, pasted};
use crate::base::units::Bytes;
use crate::formats::benchmark::LARGEST_REPORT;
use crate::formats::cql::schema::LARGEST_SCHEMA;
use crate::formats::sample::LARGEST_SAMPLE;
use crate::plan::scenario::{Action, Notice, Paste, TableKey};
use crate::views::Line;

const LONGEST_SHOWN: u32 = 20_000;
const EXCERPT: u32 = 1_500;
const EXCERPT_MARK: &str = "... Only the start is shown";

/// A textarea that also takes a dropped or opened file, and shows only the start of a long text.
pub fn paste_box(page: &Page, paste: Paste, is_invalid: bool) -> Html {
    let (table, text) = (page.session().inputs.open_table(), whole_text(page, paste));
    let (name, (_, label, placeholder)) = (paste.name(table), paste.describe());
    let shown: String = if text.length() > LONGEST_SHOWN {
        let (start, size) = (String::from(text.slice(0, EXCERPT)), Bytes(text.length().into()));
        format!("{start}\n{EXCERPT_MARK}, of {size}.")
    } else {
        text.into()
    };
    let is_typing = page.session().is_typing_in(&paste.mark(table));
    let is_excerpt = shown.contains(EXCERPT_MARK);

    let take = {
        let page = page.clone();
        Callback::from(move |text: JsValue| take(&page, paste, &text.unchecked_into(), false))
    };
    let take_file = {
        let (take, dispatch) = (take.clone(), page.dispatch.clone());
        Callback::from(move |file: File| match too_large(paste, file.size()) {
            Some(refusal) => dispatch.emit(Action::Notify(Some(Notice::BadPaste(refusal)))),
            None => browser::read_text(&file, {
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
                onblur={is_typing.then(|| page.dispatch.reform(|_| Action::EndTyping))}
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

/// A line of the schema to mend where it stands, however long the paste is.
pub fn line(page: &Page, Line { label, text, span: (start, end) }: &Line) -> Html {
    let (page, start, end) = (page.clone(), *start, *end);
    let onchange = move |event: Event| {
        let whole = whole_text(&page, Paste::Schema);
        let mended = whole.slice(0, start).concat(&browser::value_of(&event).into());
        take(&page, Paste::Schema, &mended.concat(&whole.slice(end, whole.length())), false);
    };
    let value = text.clone();
    html! { <label>{ label }<input type="text" spellcheck="false" {value} {onchange} /></label> }
}

/// What is in a box. With nothing pasted, the schema's is the table that came in the link.
fn whole_text(page: &Page, paste: Paste) -> JsString {
    let (draft, table) = (&page.session().draft, page.session().inputs.open_table());
    let in_the_link = if paste == Paste::Schema { draft.get(TableKey::Cql.of(table)) } else { "" };
    pasted::text(draft.text(&paste.mark(table))).unwrap_or_else(|| in_the_link.into())
}

fn take(page: &Page, paste: Paste, text: &JsString, is_typed: bool) {
    if let Some(refusal) = refusal(paste, text) {
        return page.dispatch.emit(Action::Notify(Some(Notice::BadPaste(refusal))));
    }
    let session = page.session();
    let name = paste.mark(session.inputs.open_table());
    if is_typed && session.is_typing_in(&name) {
        pasted::forget(session.draft.text(&name));
    }
    let is_in_a_box = |mark: &str| session.draft.named_texts().any(|(_, text)| text == mark);
    let is_empty = text.length() == 0 && paste != Paste::Schema;
    let text = if is_empty { String::new() } else { pasted::keep(text.clone(), &is_in_a_box) };
    page.dispatch.emit(if is_typed {
        Action::Type { name, text }
    } else {
        Action::Paste { name, text }
    });
}

fn refusal(paste: Paste, text: &JsString) -> Option<String> {
    if text.is_null() {
        return Some("That file could not be read.".to_owned());
    }
    // Spreadsheets, archives and pictures all have a zero byte near their start, and text has none.
    if text.slice(0, EXCERPT).includes("\0", 0) {
        let format = if paste == Paste::Sample { "CSV" } else { "plain text" };
        return Some(format!("This is not text. Save it as {format}, and open that."));
    }
    too_large(paste, text.length().into())
}

fn too_large(paste: Paste, bytes: f64) -> Option<String> {
    let (limit, advice) = match paste {
        Paste::Schema => (LARGEST_SCHEMA as f64, "Paste one keyspace."),
        Paste::Benchmark => (LARGEST_REPORT as f64, "Run latte with “--sampling 10s”."),
        _ => (LARGEST_SAMPLE as f64, "A few megabytes are enough."),
    };
    (bytes > limit)
        .then(|| format!("That is {}, and the limit is {}. {advice}", Bytes(bytes), Bytes(limit)))
}
