//! The inputs.

use yew::prelude::*;

use super::Page;
use super::control::field;
use super::unseen::deferred;
use crate::plan::scenario::presets;
use crate::views::controls::{CLUSTER_GROUPS, Group, PLAN_GROUPS};

const OWN_PLAN: &str =
    "Type as you would speak: 2 billion a day, every 5 seconds, 2M x 20% / 5s. Arrow keys step.";

pub fn plan_inputs(page: &Page) -> Html {
    let teaches =
        presets::matching(&page.session().draft).map_or(OWN_PLAN, |preset| preset.teaches);
    html! {
        <section class="inputs" aria-label="Inputs">
            <p class="teaches">{ teaches }</p>
            for group in &PLAN_GROUPS { { fields(page, group) } }
        </section>
    }
}

pub fn cluster_inputs(page: &Page) -> Html {
    html! { <section class="inputs" aria-label="The cluster’s figures">for group in &CLUSTER_GROUPS { { fields(page, group) } }</section> }
}

fn fields(page: &Page, group: &'static Group) -> Html {
    let fields = |page: &Page| group.keys.iter().map(|key| field(page, *key)).collect::<Html>();
    if group.is_open {
        return html! { <fieldset><legend>{ group.title }</legend>{ fields(page) }</fieldset> };
    }
    let session = page.session();
    let typed = group.keys.iter().filter(|key| session.inputs.scenario.is_typed(**key)).count();
    let has_error = group.keys.iter().any(|key| session.error(*key).is_some());
    let badge = match typed {
        _ if has_error => html! { <span class="badge invalid">{ "needs mending" }</span> },
        0 => Html::default(),
        _ => html! { <span class="badge">{ format!("{typed} set") }</span> },
    };
    html! { <details><summary>{ group.title }{ badge }</summary>{ deferred(page, "", fields) }</details> }
}
