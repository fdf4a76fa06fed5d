//! Takes over from the prerendered page without losing what was typed into it.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::browser::property;
use crate::plan::scenario::{Action, FieldId, Session, steps};

/// The field that had the focus, and its selection.
#[derive(Clone, Default, PartialEq)]
pub struct Caret(Option<(String, u32, u32)>);

fn each(selector: &str) -> impl Iterator<Item = Element> {
    let found = document().query_selector_all(selector).ok();
    (0..).map_while(move |index| found.as_ref()?.get(index)).map(JsCast::unchecked_into)
}

/// `static/before-paint.js` marks each control that was changed.
pub fn adopt(session: &mut Session) -> Caret {
    for control in each("[data-early]") {
        let (name, text) = (property(&control, "name"), property(&control, "value"));
        let slid = || {
            let name =
                property(&control.parent_element()?.query_selector("[name]").ok()?.into(), "name");
            Some(Action::Type {
                text: steps::at_slider(FieldId::named(&name)?.field(), text.parse().ok()?)?,
                name,
            })
        };
        let action = match name.as_str() {
            "preset" => Some(Action::Preset(text)),
            "" => slid(),
            _ => Some(Action::Type { name, text }),
        };
        action.into_iter().for_each(|action| session.reduce(action));
    }
    let focused =
        document().active_element().and_then(|element| element.dyn_into::<HtmlInputElement>().ok());
    Caret(focused.and_then(|input| {
        Some((input.id(), input.selection_start().ok()??, input.selection_end().ok()??))
    }))
}

impl Caret {
    /// Gives the focus and the selection back to the field, if the live page has it.
    pub fn restore(&self) -> Option<()> {
        let (id, start, end) = self.0.as_ref()?;
        let input: HtmlInputElement = document().get_element_by_id(id)?.unchecked_into();
        input.focus().and_then(|()| input.set_selection_range(*start, *end)).ok()
    }
}
