//! Values that give way to what the user types: an example's, the other way to give a disk, and
//! limits that were measured on another size of node.

use super::{
    Change, ClusterKey, Draft, FieldId, Inputs, Mark, Notice, TableId, TableKey, ViewKey, presets,
};
use crate::base::units::print::listed;
use crate::plan::table::workload::rates;

/// Whether a field describes the user's own data, so that typing in it leaves the opening example.
fn starts_a_plan(field: FieldId) -> bool {
    matches!(
        field,
        FieldId::Table(_, TableKey::Rate | TableKey::Row | TableKey::Ttl | TableKey::Holds)
    )
}

/// The opening example's values that a newcomer would not think to check.
fn easily_missed(example: &Draft) -> Vec<FieldId> {
    let is_obvious = |field: FieldId| {
        starts_a_plan(field)
            || matches!(
                field,
                FieldId::Cluster(ClusterKey::Rf | ClusterKey::Dcs | ClusterKey::Disk)
            )
    };
    example
        .fields()
        .filter(|field| example.is_the_examples(*field) && !is_obvious(*field))
        .collect()
}

/// What makes the opening page the user's own plan, if typing in this field should.
pub(super) fn own_plan(inputs: &Inputs, typed: FieldId) -> Option<Change> {
    if !starts_a_plan(typed) || !inputs.is_typed(ViewKey::Opening) {
        return None;
    }
    let missed = easily_missed(&presets::opening().draft());
    let left_over = missed.into_iter().filter(|id| inputs.draft.is_the_examples(*id));
    Some(left_over.fold(Change::default().clear(ViewKey::Opening), Change::clear))
}

/// Names those of the opening example's values that are now empty, and offers them back.
pub(super) fn own_plan_notice(draft: &Draft) -> Option<Notice> {
    let example = presets::opening().draft();
    let mut gone = easily_missed(&example);
    gone.retain(|field| draft.get(*field).is_empty());
    let terms: Vec<String> = gone.iter().map(|field| field.field().term()).collect();
    let text = format!(
        "This is your own plan now, so check what is still marked “example”. Back at the default: \
         {}.",
        listed(&terms)
    );
    let label = if gone.len() == 1 { "Restore it" } else { "Restore them" }.to_owned();
    let keep = Change { label, ..restoring(&example, &gone) };
    (!gone.is_empty()).then_some(Notice::OwnPlan(text, keep))
}

/// What must change along with a field that was typed in, and held `before` until then.
pub(super) fn following(inputs: &Inputs, typed: FieldId, before: &str) -> Change {
    if typed != ClusterKey::Vcpus.into() {
        return displaced_by(inputs, typed).into_iter().fold(Change::default(), Change::clear);
    }
    let cluster = &inputs.scenario.cluster;
    let was = typed.field().read(before).ok().flatten().or(inputs.default_of(typed));
    let scale = was.and_then(|was| was.number()).map_or(1.0, |was| cluster.vcpus() / was);
    let limits = cluster.limits_times(scale).filter(|it| inputs.draft.mark(it.0) != Mark::Given);
    limits.fold(Change::default(), |it, (key, limit)| it.set(key, limit)).marked(Mark::Assumed)
}

/// The fields whose values cannot stand beside the one that was typed.
fn displaced_by(inputs: &Inputs, typed: FieldId) -> Vec<FieldId> {
    let others = match typed {
        _ if !inputs.is_typed(typed) => Vec::new(),
        FieldId::Cluster(ClusterKey::Disk) => vec![ClusterKey::Data.into()],
        FieldId::Cluster(ClusterKey::Data) => vec![ClusterKey::Disk.into()],
        FieldId::Table(id, key) => examples_in_conflict(inputs, id, key),
        _ => Vec::new(),
    };
    others.into_iter().filter(|other| inputs.is_typed(*other)).collect()
}

/// An example's rates that the model would have to overrule, or that would overrule the typed one.
fn examples_in_conflict(inputs: &Inputs, id: TableId, typed: TableKey) -> Vec<FieldId> {
    let rates = rates(&inputs.scenario, id);
    let is_the_key = typed == TableKey::Hot && inputs.scenario.number(typed.of(id)).is_some();
    let conflicts = [
        (TableKey::Peak, rates.is_peak_replaced || (rates.is_hot_capped && is_the_key)),
        (TableKey::Hot, rates.is_hot_capped || rates.is_hot_raised),
        (TableKey::Typical, rates.is_hot_raised),
    ];
    let fields = conflicts.into_iter().filter(|(_, is_so)| *is_so).map(|(key, _)| key.of(id));
    fields.filter(|field| inputs.draft.is_the_examples(*field)).collect()
}

/// Puts fields back as a draft has them, marks included.
pub(super) fn restoring(draft: &Draft, fields: &[FieldId]) -> Change {
    fields.iter().fold(Change::default(), |change, field| change.copy(draft, *field, *field))
}
