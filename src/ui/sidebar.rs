//! The inputs.

use yew::prelude::*;

use super::control::field;
use super::parts::button;
use super::unseen::deferred;
use super::{Page, tables};
use crate::plan::scenario::{Change, FieldId, Screen, ViewKey, presets};
use crate::views::groups::{self, Group};

const OPENING: &str =
    "This is an example. Type over it to start your own plan, or answer a few questions:";
const OWN_PLAN: &str = "Type as you would speak, such as “2 billion a day” or “every 5 seconds”.";

/// The tables, the open one's fields, and the cluster's.
pub fn plan_inputs(page: &Page) -> Html {
    let (session, open) = (page.session(), page.analysis().open());
    let groups = groups::of_the_plan(session);
    let has_several = session.inputs.scenario.has_several_tables();
    let teaches = presets::matching(&session.draft).map(|preset| preset.teaches);
    let teaches = if session.inputs.is_typed(ViewKey::Opening) {
        Some(OPENING)
    } else {
        teaches.or((!has_several).then_some(OWN_PLAN))
    };
    let describe = Change::new("Describe your workload").choose(ViewKey::Screen, Screen::Describe);
    let of_the_example = Group { title: "More from the example", fields: groups.of_the_example };
    let (title, actions) = if has_several {
        (open.name(), tables::copy_and_remove(page))
    } else {
        ("Workload", tables::add_button(page))
    };
    html! {
        <section class={classes!("inputs", has_several.then_some("several"))} aria-label="Inputs">
            <p class="teaches">{ teaches }</p>
            <div class="start">{ button(&page.dispatch, &describe) }</div>
            <div>{ has_several.then(|| tables::list(page)) }</div>
            <fieldset class="of-a-table">
                <legend>{ title }</legend>
                <div class="actions">{ actions }</div>
                { fields(page, &groups.table) }
            </fieldset>
            <p class="note">{ groups::source_note(open) }</p>
            <div class="folded">{ folded(page, groups.more_of_the_table) }</div>
            { unfolded(page, &Group { title: "Cluster", fields: groups.cluster }) }
            <div hidden={of_the_example.fields.is_empty()}>{ unfolded(page, &of_the_example) }</div>
            <div class="folded">{ folded(page, groups.more) }</div>
        </section>
    }
}

/// The figures of the running cluster.
pub fn cluster_inputs(page: &Page) -> Html {
    let (open, more) = groups::of_the_running_cluster();
    html! {
        <section class="inputs" aria-label="The cluster’s figures">
            for group in &open { { unfolded(page, group) } }
            <div class="folded">{ folded(page, more.into()) }</div>
        </section>
    }
}

fn fields(page: &Page, ids: &[FieldId]) -> Html {
    ids.iter().map(|id| field(page, *id)).collect()
}

fn unfolded(page: &Page, group: &Group) -> Html {
    html! { <fieldset><legend>{ group.title }</legend>{ fields(page, &group.fields) }</fieldset> }
}

fn folded(page: &Page, groups: Vec<Group>) -> Html {
    let session = page.session();
    let details = |Group { title, fields: ids }| {
        let typed = ids.iter().filter(|id| session.inputs.is_typed(**id)).count();
        let (class, badge) = if ids.iter().any(|id| session.error(*id).is_some()) {
            ("badge invalid", "needs mending".to_owned())
        } else {
            ("badge", format!("{typed} set"))
        };
        html! {
            <details key={title}>
                <summary>
                    { title }
                    if typed > 0 || class != "badge" { <span {class}>{ badge }</span> }
                </summary>
                { deferred(page, "", move |page| fields(page, &ids)) }
            </details>
        }
    };
    groups.into_iter().map(details).collect()
}
