//! Each table as the CQL has it: as it was written, with the changes that were accepted.

use super::adopt::has_a_name_of_its_own;
use super::key::Key;
use super::proposals::{Consent, Effect, Proposal, Proposer};
use crate::formats::cql::name::identifier;
use crate::formats::cql::table::{Column, Role, Table};
use crate::formats::cql::types::{Native, Type};
use crate::plan::TableCase;
use crate::plan::scenario::tables::unused;
use crate::plan::scenario::{ClusterKey, Draft, TableKey, TableKind, Write};
use crate::views::Analysis;
use crate::views::pastes::Pastes;

/// A table of the plan, with its definition.
pub struct Design<'d> {
    pub case: TableCase<'d>,
    /// With the changes that are made.
    pub table: Table,
    /// The name that it was pasted with. `None` for a stand-in.
    pub pasted_as: Option<String>,
    /// Of the table as it was written.
    pub key: Key,
    pub is_a_series: bool,
    /// Each with whether it is made.
    pub proposals: Vec<(Proposal, bool)>,
}

/// Views and indexes are written with their source, and have no design of their own.
pub fn of_every_table<'d>(analysis: &'d Analysis, pastes: &mut Pastes) -> Vec<Design<'d>> {
    let draft = &analysis.inputs.draft;
    let cases = analysis.case().tables().filter(|case| case.table.derived().is_none());
    let cases: Vec<_> = cases.map(|case| (case, pastes.definition(draft, case.id))).collect();
    let typed_keyspace = Some(draft.get(ClusterKey::Keyspace).trim()).filter(|it| !it.is_empty());
    let first_keyspace = cases.iter().find_map(|(_, table)| table.as_ref()?.keyspace.as_deref());
    let mut taken = Vec::new();
    let design = |(case, pasted): &(TableCase<'d>, Option<std::rc::Rc<Table>>)| {
        let mut design = Design::new(*case, pasted.as_deref(), draft);
        if pasted.is_none() || has_a_name_of_its_own(&analysis.inputs, case.id, pasted.as_deref()) {
            case.name().clone_into(&mut design.table.name);
        }
        let keyspace = typed_keyspace.or(design.table.keyspace.as_deref()).or(first_keyspace);
        design.table.keyspace = Some(keyspace.unwrap_or("app").to_owned());
        keep_names_apart(&mut design.table, &mut taken);
        design
    };
    cases.iter().map(design).collect()
}

/// Two tables, views or indexes of one keyspace cannot share a name. `IF NOT EXISTS` would skip the
/// second in silence.
fn keep_names_apart(table: &mut Table, taken: &mut Vec<(Option<String>, Vec<String>)>) {
    let place = taken.iter().position(|(keyspace, _)| *keyspace == table.keyspace);
    let place = place.unwrap_or_else(|| {
        taken.push((table.keyspace.clone(), Vec::new()));
        taken.len() - 1
    });
    let (_, names) = &mut taken[place];
    let of_indexes = table.indexes.iter_mut().filter_map(|index| index.name.as_mut());
    let of_views = table.views.iter_mut().map(|view| &mut view.table.name);
    for name in [&mut table.name].into_iter().chain(of_indexes).chain(of_views) {
        *name = unused(name, names);
        names.push(name.clone());
    }
}

impl<'d> Design<'d> {
    pub(super) fn new(case: TableCase<'d>, pasted: Option<&Table>, draft: &Draft) -> Self {
        let mut table = pasted.cloned().unwrap_or_else(|| stand_in(case));
        let key = pasted.map(|table| Key::of(table, draft, case.id)).unwrap_or_default();
        let proposer = Proposer { case, table: &table, key: &key, is_a_stand_in: pasted.is_none() };
        let (is_a_series, accepted) = (proposer.is_a_series(), accepted(draft, case));
        let decide = |proposal: Proposal| {
            let is_asked = matches!(proposal.consent, Consent::Asked(_)) && pasted.is_some();
            let is_made = !is_asked || accepted.contains(&proposal.id);
            (proposal, is_made)
        };
        let proposals: Vec<_> = proposer.proposals().into_iter().map(decide).collect();
        for (proposal, _) in proposals.iter().filter(|(_, is_made)| *is_made) {
            apply(&proposal.effect, &mut table);
        }
        let pasted_as = pasted.map(Table::qualified_name);
        Self { case, table, pasted_as, key, is_a_series, proposals }
    }

    /// The column that the accepted proposal with this id adds.
    pub fn added(&self, id: &str) -> Option<&Column> {
        self.proposals.iter().find_map(|(proposal, is_made)| match &proposal.effect {
            Effect::KeyColumn(column) if *is_made && proposal.id == id => Some(column),
            _ => None,
        })
    }

    /// The statement that makes a change to a table that exists, where one can.
    pub fn alter(&self, proposal: &Proposal) -> Option<String> {
        let Effect::Set(property) = &proposal.effect else { return None };
        Some(format!("ALTER TABLE {} WITH {property};", self.table.qualified_name()))
    }
}

/// The ids of the proposals that the user accepted for a table.
pub fn accepted<'d>(draft: &'d Draft, case: TableCase) -> Vec<&'d str> {
    let ids = draft.get(case.field(TableKey::Accepted)).split(',').map(str::trim);
    ids.filter(|id| !id.is_empty()).collect()
}

fn apply(effect: &Effect, table: &mut Table) {
    match effect {
        Effect::Set(property) | Effect::Respell(property) => table.options.set(property.clone()),
        Effect::Remove(names) => table.options.0.retain(|it| !names.contains(&it.name.as_str())),
        Effect::KeyColumn(column) => {
            let end = table.partition_key().count();
            let declared_at = table.columns[end - 1].declared_at;
            table.columns.insert(end, Column { declared_at, ..column.clone() });
            // A view's key must hold all of its source's.
            for view in &mut table.views {
                let end = view.table.columns.iter().filter(|it| it.role.is_key()).count();
                let role = Role::Clustering { is_descending: false };
                view.table.columns.insert(end, Column { role, ..column.clone() });
                view.filter += &format!(" AND {} IS NOT NULL", identifier(&column.name));
                if view.selection != "*" {
                    view.selection += &format!(", {}", identifier(&column.name));
                }
            }
        }
    }
}

/// The table that stands in until the user gives their own.
fn stand_in(case: TableCase) -> Table {
    let column = |name, native, role| Column::new(name, Type::Native(native), role);
    let mut columns = match case.table.kind() {
        TableKind::Series => vec![
            column("key_id", Native::Uuid, Role::Partition),
            column("event_id", Native::Timeuuid, Role::Clustering { is_descending: true }),
        ],
        TableKind::Lookup | TableKind::State => vec![column("id", Native::Uuid, Role::Partition)],
    };
    columns.push(match case.table.write() {
        Write::Counter => column("total", Native::Counter, Role::Regular),
        Write::Plain | Write::Lwt => column("payload", Native::Text, Role::Regular),
    });
    Table { states_its_order: true, ..Table::new(String::new(), columns) }
}
