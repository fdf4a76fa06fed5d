//! Sizes a table by the settings that it has and, where one is absent, by Cassandra's default.

use super::guess;
use super::key::Key;
use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Amount, Seconds};
use crate::formats::cql::options::{Merging, Options, Stated};
use crate::formats::cql::schema::Replication;
use crate::formats::cql::table::Table;
use crate::plan::limits::DEFAULT_GRACE;
use crate::plan::scenario::{
    Change, ClusterKey, Draft, FieldId, Mark, Strategy, TableId, TableKey, TableKind, Write, tables,
};
use crate::plan::table::compaction;
use crate::views::{Analysis, Block, controls};

/// UCS at this scaling, L10, or lower leaves as few old versions as LCS does.
const LEVELED_SCALING: i32 = -8;
/// That of T4. Higher ones are sized as STCS, which is the worst that was measured.
const TIERED_SCALING: i32 = 2;

/// All but its kind and its TTL.
pub fn of_a_table(draft: &Draft, id: TableId, kind: TableKind, table: &Table) -> Change {
    let mut change = grace(id, &table.options).then(compaction(id, kind, &table.options));
    let write = TableKey::Write.of(id);
    if table.has_counters() {
        change = change.choose(write, Write::Counter);
    } else if draft.get(write) == Write::Counter.name() {
        change = change.clear(write);
    }
    let change = match Key::of(table, draft, id).width().filter(|_| kind == TableKind::Series) {
        Some(width) => change.amount(TableKey::Bucket.of(id), width),
        None => without_a_pasted(change, draft, TableKey::Bucket.of(id)),
    };
    change.marked(Mark::Schema)
}

/// With no default TTL, rows stay for ever. A placeholder leaves the plan's as it is.
pub fn ttl(id: TableId, options: &Options) -> Change {
    match options.ttl() {
        Stated::Is(ttl) => bounded(TableKey::Ttl.of(id), ttl),
        Stated::Absent => {
            Change::default().text(TableKey::Ttl.of(id), "forever").marked(Mark::Schema)
        }
        Stated::Placeholder => Change::default(),
    }
}

/// A placeholder is taken for the default too.
pub fn grace(id: TableId, options: &Options) -> Change {
    bounded(TableKey::Grace.of(id), options.grace().known().unwrap_or(DEFAULT_GRACE))
}

/// Its strategy and any window.
pub fn compaction(id: TableId, kind: TableKind, options: &Options) -> Change {
    let strategy = match strategy(options) {
        // Old versions would never be merged away, and STCS is the worst that can be planned.
        Some(Strategy::Twcs) if kind == TableKind::State => Strategy::Stcs,
        strategy => strategy.unwrap_or(Strategy::Stcs),
    };
    let change =
        Change::default().choose(TableKey::Compaction.of(id), strategy).marked(Mark::Schema);
    match options.window() {
        Some(window) => change.then(bounded(TableKey::Window.of(id), window)),
        None => change.clear(TableKey::Window.of(id)),
    }
}

/// The strategy that a table is sized as. `None` for a placeholder.
pub fn strategy(options: &Options) -> Option<Strategy> {
    Some(match options.merging().or(Merging::BySize)? {
        Merging::ByTime(_) => Strategy::Twcs,
        Merging::Leveled => Strategy::Lcs,
        Merging::Unified(..=LEVELED_SCALING) => Strategy::Leveled,
        Merging::Unified(..=TIERED_SCALING) => Strategy::Ucs,
        Merging::Unified(_) | Merging::BySize | Merging::Other => Strategy::Stcs,
    })
}

/// The RF of each DC, and their names.
pub fn of_the_cluster(draft: &Draft, replication: Option<&Replication>) -> Change {
    let mut change = without_a_pasted(Change::default(), draft, ClusterKey::DcNames.into());
    let Some([(_, first), others @ ..]) = replication.map(Vec::as_slice) else {
        // A link holds no keyspace, so names from this table's own are kept.
        return if draft.mark(ClusterKey::DcNames) == Mark::Schema {
            Change::default()
        } else {
            change
        };
    };
    let other_rfs: Vec<String> = others.iter().map(|(_, rf)| rf.to_string()).collect();
    let are_alike = others.iter().all(|(_, rf)| rf == first);
    let names: Vec<&str> =
        replication.into_iter().flatten().filter_map(|dc| dc.0.as_deref()).collect();
    let mut texts = vec![
        (ClusterKey::Rf, first.to_string()),
        (ClusterKey::OtherRf, if are_alike { String::new() } else { other_rfs.join(",") }),
    ];
    if !names.is_empty() {
        texts.push((ClusterKey::Dcs, names.len().to_string()));
        change = change.text(ClusterKey::DcNames, &names.join(", "));
    }
    texts.retain(|(key, text)| key.field().read(text).is_ok());
    texts
        .into_iter()
        .fold(change, |change, (key, text)| change.text(key, &text))
        .marked(Mark::Schema)
}

/// Empties a field that an earlier paste filled, and leaves one that the user typed.
fn without_a_pasted(change: Change, draft: &Draft, field: FieldId) -> Change {
    if draft.mark(field) == Mark::Given { change } else { change.clear(field) }
}

fn bounded(field: FieldId, time: Seconds) -> Change {
    let (least, most) = field.field().bounds;
    Change::default().set(field, time.0.clamp(least, most)).marked(Mark::Schema)
}

/// The offers to plan the open table by its settings, where those are not the plan's already.
pub fn offers(analysis: &Analysis, table: &Table, replication: Option<&Replication>) -> Vec<Block> {
    let (open, inputs, guess) = (analysis.open(), &analysis.inputs, guess::kind(table));
    let as_kind = |label: &str, kind: TableKind| {
        let is_new = kind != open.table.kind();
        let start =
            if is_new { tables::change_kind(inputs, open.id, kind) } else { Change::default() };
        Change::new(label)
            .then(start)
            .then(of_a_table(&inputs.draft, open.id, kind, table))
            .then(of_the_cluster(&inputs.draft, replication))
    };
    let is_chosen = open.table.is_typed(TableKey::Kind)
        && !inputs.draft.is_the_examples(open.field(TableKey::Kind))
        && inputs.draft.mark(open.field(TableKey::Kind)) == Mark::Given;
    // State is sized by the rows held, which are not known yet, so that step is the user's to take.
    let kind = match guess.kind {
        _ if is_chosen => open.table.kind(),
        TableKind::State if !table.has_counters() && open.table.kind() != TableKind::State => {
            TableKind::Lookup
        }
        kind => kind,
    };
    let by_the_guess = |change: Change, kind: TableKind| {
        if is_chosen {
            change
        } else {
            change.write(&TableKey::Kind.of(open.id).name(), kind.name(), Mark::Schema)
        }
    };
    let with_its_ttl = |change: Change| change.then(ttl(open.id, &table.options));
    let change = with_its_ttl(by_the_guess(as_kind("Use the schema’s settings", kind), kind));

    let mut blocks = Vec::new();
    if let Some(text) = sentence(analysis, table, &change) {
        let per_write = open
            .table
            .ttl()
            .filter(|_| table.options.ttl() == Stated::Absent && !table.has_counters());
        let per_write = per_write.map(|ttl| {
            by_the_guess(
                as_kind(&format!("Use them, with a TTL of {ttl} on each write"), kind),
                kind,
            )
        });
        let per_write = per_write.filter(|change| sentence(analysis, table, change).is_some());
        blocks.push(Block::Offer(text, [change].into_iter().chain(per_write).collect()));
    }
    if guess.kind == TableKind::State && kind != TableKind::State && !is_chosen {
        let text = format!(
            "Its rows may be overwritten, since {}. Such a table is sized by the rows that it \
             holds.",
            guess.reason
        );
        blocks.push(Block::Offer(
            text,
            vec![with_its_ttl(as_kind("Plan it as state", TableKind::State))],
        ));
    }
    blocks
}

/// What a change would make different, and the nodes after it. `None` if nothing.
fn sentence(analysis: &Analysis, table: &Table, change: &Change) -> Option<String> {
    let after = analysis.after(change)?;
    let (was, is) = (in_words(analysis, table), in_words(&after, table));
    let differences: Vec<String> = is.into_iter().filter(|words| !was.contains(words)).collect();
    (!differences.is_empty()).then(|| {
        format!(
            "By its own settings, it has {}. The plan then needs {} per DC. It now has {}.",
            listed(&differences),
            counted(after.plan.nodes.demand.count, "node"),
            count(analysis.plan.nodes.demand.count)
        )
    })
}

/// Each thing that a schema can set, as a plan has it.
fn in_words(analysis: &Analysis, table: &Table) -> Vec<String> {
    let (open, cluster, options) = (analysis.open(), analysis.cluster(), &table.options);
    let by_default = |is_so: bool| if is_so { " by default" } else { "" };
    let amount = |key| controls::in_force(open.field(key), analysis);
    let is_known = |_: &Amount| open.table.is_typed(TableKey::Bucket);
    let rfs: Vec<String> = cluster.rfs().map(|rf| rf.to_string()).collect();
    let dc_names = analysis.inputs.draft.get(ClusterKey::DcNames);
    let words = [
        Some(
            match (open.table.kind(), open.table.write()) {
                (_, Write::Counter) => "counters that are overwritten",
                (TableKind::Series, _) => "rows in order of time",
                (TableKind::Lookup, _) => "rows found by id, with no bucket",
                (TableKind::State, _) => "rows that are overwritten",
            }
            .to_owned(),
        ),
        Some(
            open.table
                .ttl()
                .map_or("rows that never expire".to_owned(), |ttl| format!("a TTL of {ttl}")),
        ),
        Some(format!(
            "{} of grace{}",
            open.plan.compaction.grace,
            by_default(options.grace() == Stated::Absent)
        )),
        Some(format!(
            "{}{}",
            compaction::name(open.plan.compaction.strategy, cluster.engine()),
            match options.merging() {
                Stated::Absent => " by default",
                Stated::Is(Merging::Other) | Stated::Placeholder => " as the worst case",
                Stated::Is(_) => "",
            }
        )),
        amount(TableKey::Window).map(|window| format!("windows of {window}")),
        amount(TableKey::Bucket).filter(is_known).map(|bucket| format!("buckets of {bucket}")),
        Some(match &rfs[..] {
            [only] => format!("RF {only} in 1 DC"),
            [first, others @ ..] if others.iter().all(|rf| rf == first) => {
                format!("RF {first} in {} DCs", rfs.len())
            }
            _ => format!("RF {} by DC", rfs.join("/")),
        }),
        Some(if dc_names.is_empty() {
            "no names for its DCs".to_owned()
        } else {
            format!("DCs named {dc_names}")
        }),
    ];
    words.into_iter().flatten().collect()
}
