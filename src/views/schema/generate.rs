//! A script that creates every planned table and runs an example write and read on each, on
//! Cassandra 4, 5 and ScyllaDB.

use super::design::Design;
use super::examples::Examples;
use crate::formats::cql::name::{comment, identifier, string};
use crate::formats::cql::table::Table;
use crate::plan::TableCase;
use crate::plan::limits::LONGEST_TTL;
use crate::plan::scenario::tables::unused;
use crate::plan::scenario::{
    Cluster, ClusterKey, Draft, Engine, FieldId, Strategy, TableId, TableKey, TableKind, Write,
};
use crate::plan::table::compaction;
use crate::plan::table::compaction::Compaction;
use crate::views::Analysis;

/// `own` gives the user's definition of a table, where they pasted one.
pub fn script(analysis: &Analysis, own: &mut dyn FnMut(TableId) -> Option<Table>) -> String {
    let (draft, case) = (&analysis.inputs.draft, analysis.case());
    let typed =
        |field: FieldId| Some(draft.get(field).trim().to_owned()).filter(|name| !name.is_empty());
    let pasted: Vec<Option<Table>> = case.scenario.table_ids().map(own).collect();
    let keyspace = typed(ClusterKey::Keyspace.into())
        .or_else(|| pasted.iter().flatten().find_map(|table| table.keyspace.clone()))
        .unwrap_or_else(|| "app".to_owned());

    let mut statements = vec![create_keyspace(&keyspace, draft, case.cluster())];
    let mut names = Vec::new();
    for (table, pasted) in case.tables().zip(pasted) {
        let own_name = pasted.as_ref().filter(|_| typed(table.field(TableKey::Name)).is_none());
        let name = unused(own_name.map_or(table.name(), |pasted| &pasted.name), &names);
        let mut design = match pasted {
            Some(pasted) => Design::of(pasted, draft, table.id),
            None => Design::starter(table.table),
        };
        design.table.name.clone_from(&name);
        design.table.keyspace = Some(keyspace.clone());
        design.fit(table.plan.partition);
        let examples = Examples { design: &design, case: table };
        statements.extend([
            create_table(table, design.table.clone()),
            examples.write(),
            examples.read(),
        ]);
        names.push(name);
    }
    statements.join("\n")
}

fn create_keyspace(name: &str, draft: &Draft, cluster: &Cluster) -> String {
    let rfs: Vec<u32> = cluster.rfs().collect();
    let named = draft.get(ClusterKey::DcNames).split([',', ';']).map(str::trim);
    let named: Vec<&str> = named.filter(|name| !name.is_empty()).collect();
    let (mut note, mut factors) = (String::new(), Vec::new());
    if named.is_empty() && rfs.iter().all(|rf| *rf == rfs[0]) {
        note = comment("replication_factor gives every DC of the cluster this many replicas.");
        factors.push(format!("'replication_factor': {}", rfs[0]));
    } else if named.is_empty() {
        note = comment("Put your own DCs' names here, exactly as nodetool status prints them.");
        factors.extend(rfs.iter().zip(1..).map(|(rf, number)| format!("'dc{number}': {rf}")));
    } else {
        let factor = |(dc, name): (usize, &&str)| {
            format!("{}: {}", string(name), rfs[dc.min(rfs.len() - 1)])
        };
        factors.extend(named.iter().enumerate().map(factor));
        if named.len() != rfs.len() {
            note =
                comment(&format!("The plan has {} DCs, and {} are named.", rfs.len(), named.len()));
        }
    }
    let replication = format!("{{'class': 'NetworkTopologyStrategy', {}}}", factors.join(", "));
    format!(
        "{note}CREATE KEYSPACE IF NOT EXISTS {}\n  WITH replication = {replication};\n",
        identifier(name)
    )
}

/// The table with the plan's TTL, grace and compaction.
fn create_table(case: TableCase, mut table: Table) -> String {
    let Compaction { mut strategy, grace, window, expiry } = case.plan.compaction;
    let engine = case.whole.cluster().engine();
    let is_state = case.table.kind() == TableKind::State;
    (table.options.ttl, table.options.window, table.options.grace) = (None, window, Some(grace));
    let mut properties = Vec::new();
    let note = match expiry.map(|expiry| expiry.ttl) {
        None if is_state => "Rows are overwritten in place, and never expire.".to_owned(),
        None => "Nothing expires, so TWCS would drop nothing.".to_owned(),
        Some(ttl) if case.table.write() == Write::Counter => {
            format!("A counter table cannot have a TTL. Delete each row after {ttl}.")
        }
        Some(ttl) if table.has_counters() || ttl > LONGEST_TTL => {
            // A grace that was cut to suit a TTL is not safe without one.
            (table.options.window, table.options.grace) = (None, None);
            if strategy == Strategy::Twcs {
                strategy = compaction::tiered(engine);
            }
            let reason = if table.has_counters() {
                "A counter table cannot have a TTL"
            } else {
                "Cassandra refuses a TTL above 20 years"
            };
            format!("{reason}, so it has none.")
        }
        Some(ttl) => {
            table.options.ttl = Some(ttl);
            // ScyllaDB would otherwise wait for a repair, not for grace, and the plan's disk would
            // not hold.
            if engine == Engine::ScyllaDb {
                properties.push("tombstone_gc = {'mode': 'timeout'}".to_owned());
            }
            let rule = if is_state {
                "Each write renews it"
            } else {
                "Append only, and give every row this TTL"
            };
            format!("Rows live {ttl}, with {grace} of grace. {rule}.")
        }
    };
    properties
        .extend(class(strategy, engine).map(|class| format!("compaction = {{'class': {class}}}")));
    comment(&note) + &table.definition(&properties)
}

/// The class with its options. TWCS is written with the table's window instead.
fn class(strategy: Strategy, engine: Engine) -> Option<&'static str> {
    Some(match (strategy, engine) {
        (Strategy::Twcs, _) => return None,
        (Strategy::Leveled, Engine::Cassandra5) => {
            "'UnifiedCompactionStrategy', 'scaling_parameters': 'L10'"
        }
        (Strategy::Leveled, _) => "'LeveledCompactionStrategy'",
        (Strategy::Ucs, _) => "'UnifiedCompactionStrategy'",
        (Strategy::Stcs, Engine::ScyllaDb) => "'IncrementalCompactionStrategy'",
        (Strategy::Stcs, _) => "'SizeTieredCompactionStrategy'",
    })
}
