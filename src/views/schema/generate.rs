//! A script that creates every planned table and runs an example write and read on each, on
//! Cassandra 4, 5 and ScyllaDB.

use super::changes::waiting;
use super::design::Design;
use super::examples;
use super::proposals::Effect;
use crate::base::units::print::counted;
use crate::formats::cql::name::{comment, identifier, string};
use crate::plan::limits::LONGEST_TTL;
use crate::plan::scenario::{Cluster, ClusterKey, Draft, TableKind, Write};
use crate::views::Analysis;

/// Each keyspace comes before its first table.
pub fn script(analysis: &Analysis, designs: &[Design]) -> String {
    let (mut statements, mut keyspaces) = (Vec::new(), Vec::new());
    for design in designs {
        if let Some(keyspace) = design.table.keyspace.as_ref().filter(|it| !keyspaces.contains(it))
        {
            statements.push(create_keyspace(keyspace, &analysis.inputs.draft, analysis.cluster()));
            keyspaces.push(keyspace);
        }
        let heading =
            if design.pasted_as.is_some() { changes_made(design) } else { of_a_stand_in(design) };
        statements.extend([
            heading + &design.table.definition(),
            examples::write(design),
            examples::read(design),
        ]);
    }
    statements.join("\n")
}

/// What makes the accepted changes in tables that exist. `None` if there are no such changes.
pub fn alters(designs: &[Design]) -> Option<String> {
    let mut text = String::new();
    for design in designs.iter().filter(|design| design.pasted_as.is_some()) {
        for (proposal, _) in design.proposals.iter().filter(|(_, is_made)| *is_made) {
            if let Effect::KeyColumn(_) = proposal.effect {
                let (table, what) = (design.table.qualified_name(), &proposal.what);
                text += &comment(&format!(
                    "No ALTER can {what}. Give {table} a new name in this plan, create that, and \
                     copy its rows."
                ));
            }
            text.extend(design.alter(proposal).map(|statement| statement + "\n"));
        }
    }
    (!text.is_empty()).then_some(text)
}

/// The DCs' names, each once, and the first that was typed twice.
pub fn dc_names(draft: &Draft) -> (Vec<&str>, Option<&str>) {
    let (mut names, mut twice) = (Vec::new(), None);
    for name in draft.get(ClusterKey::DcNames).split([',', ';']).map(str::trim) {
        if names.contains(&name) {
            twice = twice.or(Some(name));
        } else if !name.is_empty() {
            names.push(name);
        }
    }
    (names, twice)
}

fn create_keyspace(name: &str, draft: &Draft, cluster: &Cluster) -> String {
    let (rfs, (named, _)) = (cluster.rfs().collect::<Vec<u32>>(), dc_names(draft));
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
            let planned = counted(rfs.len() as f64, "DC");
            note = comment(&format!("The plan has {planned}, and this names {}.", named.len()));
        }
    }
    let replication = format!("{{'class': 'NetworkTopologyStrategy', {}}}", factors.join(", "));
    format!(
        "{note}CREATE KEYSPACE IF NOT EXISTS {}\n  WITH replication = {replication};\n",
        identifier(name)
    )
}

/// `IF NOT EXISTS` leaves a table that exists alone, so each change says how such a table gets it.
fn changes_made(design: &Design) -> String {
    let mut text = String::new();
    for (proposal, _) in design.proposals.iter().filter(|(_, is_made)| *is_made) {
        text += &comment(&format!("Changed: {}.", proposal.what));
        if let Effect::KeyColumn(_) = proposal.effect {
            text += &comment("  If the table exists, this needs a new one.");
        }
        text.extend(design.alter(proposal).map(|alter| {
            comment(&format!("  If the table exists: {}", alter.trim_end_matches(';')))
        }));
    }
    if text.is_empty() {
        text = comment("As you wrote it.");
    }
    match waiting(design).len() {
        0 => text,
        number => {
            text + &comment(&format!(
                "The plan counts on {} that you have not accepted.",
                counted(number as f64, "change")
            ))
        }
    }
}

fn of_a_stand_in(design: &Design) -> String {
    let (planned, grace) = (design.case.table, design.case.plan.compaction.grace);
    let is_state = planned.kind() == TableKind::State;
    let rule =
        if is_state { "Each write renews it" } else { "Append only, and give every row this TTL" };
    let life = match planned.ttl() {
        None if is_state => "Rows are overwritten in place, and never expire.".to_owned(),
        None => "Nothing expires, so TWCS would drop nothing.".to_owned(),
        Some(ttl) if planned.write() == Write::Counter => {
            format!("A counter table cannot have a TTL. Delete each row after {ttl}.")
        }
        Some(ttl) if ttl > LONGEST_TTL => {
            "Cassandra refuses a TTL above 20 years, so it has none.".to_owned()
        }
        Some(ttl) => format!("Rows live {ttl}, with {grace} of grace. {rule}."),
    };
    comment("These columns stand in for your own.") + &comment(&life)
}
