//! One control: a text field with its echo and slider, or a select.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::parts::button;
use super::{Page, browser, live};
use crate::base::units::Amount;
use crate::plan::scenario::{Action, Change, FieldId, Kind, Value, steps};
use crate::views::{Control, controls};

/// A control's description, with the text that is now in it.
#[derive(PartialEq, Properties)]
pub struct ControlProps {
    pub control: Control,
    pub text: AttrValue,
    pub dispatch: Callback<Action>,
    /// Its help makes way once the user is typing, and leaving it ends that edit.
    #[prop_or_default]
    pub is_typing: bool,
    #[prop_or_default]
    pub is_in_a_panel: bool,
    /// What refused text most likely meant.
    #[prop_or_default]
    pub mend: Option<Change>,
    /// The value that arrow keys step from.
    #[prop_or_default]
    pub in_force: Option<Amount>,
    /// Where the slider stands, for a field that has one.
    #[prop_or_default]
    pub slid_to: Option<Value>,
}

/// The id of the input or select that has this name.
pub fn element_id(name: &str) -> String {
    format!("field-{}", name.replace(' ', "-"))
}

/// The control for a declared field, among the inputs.
pub fn field(page: &Page, key: FieldId) -> Html {
    placed_field(page, key, false)
}

/// The same anywhere. One in a panel may be among the inputs too, so it has another id.
pub fn placed_field(page: &Page, key: FieldId, is_in_a_panel: bool) -> Html {
    let (session, analysis) = (page.session(), page.analysis());
    let in_force = controls::in_force(key, analysis);
    let text = controls::text(key, analysis, session);
    let (is_typing, mend) = (session.is_typing_in(&key.name()), controls::mend(key, session));
    let control = controls::control(key, analysis, session.error(key));
    let slid_to = key.field().slider.map(|_| controls::slid_to(key, analysis));
    let dispatch = &page.dispatch;
    html! {
        <ControlView
            key={key.name()}
            {control} {text} {dispatch} {is_typing} {in_force} {slid_to} {mend} {is_in_a_panel}
        />
    }
}

/// A control that the worker described. It never sees bad text in a declared field, so that error
/// is added here.
pub fn control(control: &Control) -> Html {
    let described = control.clone();
    let view = live(move |page| {
        let mut control = described.clone();
        if let Some(error) = FieldId::named(&control.name).and_then(|key| page.session().error(key))
        {
            (control.echo, control.is_invalid) = (error.to_string(), true);
        }
        let text = page.session().draft.text(&control.name).to_owned();
        let is_typing = page.session().is_typing_in(&control.name);
        html! { <ControlView {control} {text} {is_typing} dispatch={&page.dispatch} /> }
    });
    html! { <key={control.name.clone()}>{ view }</> }
}

/// A labelled input that sends every edit as [`Action::Type`].
#[component]
pub fn ControlView(props: &ControlProps) -> Html {
    let ControlProps { control, text, dispatch, is_typing, mend, in_force, slid_to, .. } = props;
    let Control { name, label, echo, .. } = control;
    let type_in = {
        let name = name.clone();
        dispatch.reform(move |text| Action::Type { name: name.clone(), text })
    };
    let field = FieldId::named(name).map(FieldId::field);
    let name = &if control.is_repeated { format!("again.{name}") } else { name.clone() };
    let id = element_id(name) + if props.is_in_a_panel { "-in-a-panel" } else { "" };
    let echo_id = format!("echo-of-{id}");

    let input = if control.options.is_empty() {
        let (step_to, in_force) = (type_in.clone(), *in_force);
        let onkeydown = move |event: KeyboardEvent| {
            let key = browser::property(&event, "key");
            if let (Some(field), Some(current), "ArrowUp" | "ArrowDown") =
                (field, in_force, key.as_str())
            {
                event.prevent_default();
                steps::step(field, current, key == "ArrowUp")
                    .into_iter()
                    .for_each(|text| step_to.emit(text));
            }
        };
        html! {
            <input
                type="text"
                id={id.clone()}
                name={name.clone()}
                value={text}
                placeholder={control.fallback.clone()}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-invalid={control.is_invalid.then_some("true")}
                aria-describedby={echo_id.clone()}
                oninput={type_in.reform(|event: InputEvent| browser::value_of(&event))}
                onblur={is_typing.then(|| dispatch.reform(|_| Action::EndTyping))}
                {onkeydown}
            />
        }
    } else {
        let is_offered = control.options.iter().any(|(value, _)| **value == **text);
        let value = if is_offered { text.clone() } else { control.fallback.clone().into() };
        let (id, name, options) = (id.clone(), name.clone(), control.options.clone());
        let (is_invalid, described_by) = (control.is_invalid, echo_id.clone());
        let (choices, typed) = (control.options.clone(), type_in.clone());
        let (changes, dispatch) = (control.changes.clone(), dispatch.clone());
        let onchoose = Callback::from(move |value: String| {
            match choices.iter().zip(&changes).find(|((option, _), _)| *option == value) {
                Some((_, change)) => dispatch.emit(Action::Apply(change.clone())),
                None => typed.emit(value),
            }
        });
        html! { <Select {id} {name} {options} {value} {is_invalid} {described_by} {onchoose} /> }
    };

    let slider = field.zip(*slid_to).and_then(|(field, value)| {
        let (unit, stops) = (field.unit(), steps::round_values(field.unit(), field.slider?));
        let (last, position) = (stops.len() - 1, steps::position(&stops, value));
        let reading = unit.of(stops[position]).to_string();
        let oninput = type_in.reform(move |event: InputEvent| {
            steps::at_slider(field, browser::value_of(&event).parse().unwrap_or(0))
                .unwrap_or_default()
        });
        // Arrow keys do the same in the text field, so this is not a second stop for the Tab key.
        Some(html! {
            <input
                type="range"
                tabindex="-1"
                min="0"
                max={last.to_string()}
                value={position.to_string()}
                aria-label={format!("{label} slider")}
                aria-valuetext={reading}
                onchange={dispatch.reform(|_| Action::EndTyping)}
                {oninput}
            />
        })
    });

    let class = classes!(
        "field",
        control.is_invalid.then_some("invalid"),
        is_typing.then_some("typing"),
        field.is_some_and(|field| field.kind == Kind::Whole).then_some("whole"),
    );
    html! {
        <div {class}>
            <label for={id}>{ label }</label>
            { input }
            <p class="echo" id={echo_id}>
                <span>{ echo }</span>
                <span class="hint">{ &control.help }</span>
                // In here, since a sibling that comes and goes would have Yew remake the input.
                { mend.as_ref().map(|change| button(dispatch, change)) }
            </p>
            <span class={classes!("origin", control.origin.clone())}>{ &control.origin }</span>
            { slider }
        </div>
    }
}

/// Options as values with their labels; `onchoose` gets the value.
#[derive(PartialEq, Properties)]
pub struct SelectProps {
    #[prop_or_default]
    pub id: Option<AttrValue>,
    pub name: AttrValue,
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub described_by: Option<AttrValue>,
    pub options: Vec<(String, String)>,
    pub value: AttrValue,
    #[prop_or_default]
    pub is_invalid: bool,
    pub onchoose: Callback<String>,
}

/// A `<select>` that goes on following `value` after the user has chosen.
#[component]
pub fn Select(props: &SelectProps) -> Html {
    let SelectProps { id, name, label, described_by, options, value, is_invalid, onchoose } = props;
    let node = use_node_ref();
    // Once a user has chosen, a select no longer follows the `selected` attribute.
    use_effect({
        let (node, value) = (node.clone(), value.clone());
        move || drop(node.cast::<HtmlSelectElement>().inspect(|select| select.set_value(&value)))
    });
    let onchange = onchoose.reform(|event| browser::value_of(&event));
    let invalid = is_invalid.then_some("true");
    html! {
        <select
            ref={node} {id} {name} {onchange}
            aria-label={label} aria-describedby={described_by} aria-invalid={invalid}
        >
            for (option, label) in options {
                <option value={option.clone()} selected={**option == **value}>{ label }</option>
            }
        </select>
    }
}
