//! Which fields the sidebar shows, and under which titles.

use crate::plan::TableCase;
use crate::plan::scenario::{
    ClusterKey, Derived, FieldId, ObservedKey, Session, TableKey, TableKind,
};

/// A titled run of fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub title: &'static str,
    pub fields: Vec<FieldId>,
}

/// The Plan view's fields. Those of the two open groups make the first screen, and the others wait
/// behind their titles.
pub struct PlanGroups {
    pub table: Vec<FieldId>,
    /// Between the two open groups, where there are several tables.
    pub more_of_the_table: Vec<Group>,
    pub cluster: Vec<FieldId>,
    /// An example's values that would otherwise be folded away.
    pub of_the_example: Vec<FieldId>,
    pub more: Vec<Group>,
}

/// Fields that are folded away together while there is one table, and apart once there are more.
struct Folded {
    /// For the whole, for the table's part, and for the cluster's.
    titles: [&'static str; 3],
    table: &'static [TableKey],
    cluster: &'static [ClusterKey],
}

const FOLDED: [Folded; 4] = [
    Folded {
        titles: ["Queries and growth", "Its queries", "Growth"],
        table: &[
            TableKey::Reads,
            TableKey::Page,
            TableKey::Span,
            TableKey::ReadLevel,
            TableKey::Typical,
            TableKey::Burst,
        ],
        cluster: &[ClusterKey::Growth, ClusterKey::Horizon],
    },
    Folded {
        titles: ["Writes and existing data", "Its writes and existing data", ""],
        table: &[TableKey::Write, TableKey::Holds, TableKey::Age, TableKey::Snapshot],
        cluster: &[],
    },
    Folded {
        titles: ["Assumptions", "Its compression and targets", "Assumptions"],
        table: &[
            TableKey::Compression,
            TableKey::Overhead,
            TableKey::OffHeap,
            TableKey::PartitionSize,
            TableKey::PartitionRows,
            TableKey::PartitionWrites,
        ],
        cluster: &[
            ClusterKey::Engine,
            ClusterKey::Headroom,
            ClusterKey::Imbalance,
            ClusterKey::Racks,
            ClusterKey::OtherRf,
            ClusterKey::Standby,
            ClusterKey::Vcpus,
            ClusterKey::Ram,
            ClusterKey::NodeWrites,
            ClusterKey::NodeReads,
            ClusterKey::NodeBandwidth,
            ClusterKey::Load,
        ],
    },
    Folded {
        titles: ["Pin my own design", "Pin its design", "Pin the node count"],
        table: &[
            TableKey::Compaction,
            TableKey::Copies,
            TableKey::Bucket,
            TableKey::Shards,
            TableKey::Window,
            TableKey::Grace,
        ],
        cluster: &[ClusterKey::Nodes, ClusterKey::OtherNodes],
    },
];

/// For the open table and the cluster. A field that its kind has no use for shows only to be
/// mended.
pub fn of_the_plan(session: &Session) -> PlanGroups {
    let inputs = &session.inputs;
    let is_unfolded = |field: &mut FieldId| session.unfolded.contains(field);
    let (id, has_several) = (inputs.open_table(), inputs.scenario.has_several_tables());
    let main: &[TableKey] = match inputs.scenario.table(id).kind() {
        _ if inputs.scenario.source(id) != id => {
            &[TableKey::Row, TableKey::Entries, TableKey::Reads]
        }
        TableKind::Series => &[
            TableKey::Kind,
            TableKey::Rate,
            TableKey::Peak,
            TableKey::Row,
            TableKey::Ttl,
            TableKey::Hot,
        ],
        TableKind::Lookup => &[
            TableKey::Kind,
            TableKey::Rate,
            TableKey::Peak,
            TableKey::Row,
            TableKey::Ttl,
            TableKey::Reads,
        ],
        TableKind::State => &[
            TableKey::Kind,
            TableKey::Holds,
            TableKey::Row,
            TableKey::Rate,
            TableKey::Peak,
            TableKey::Reads,
            TableKey::Ttl,
        ],
    };
    let named = has_several.then_some(&TableKey::Name);
    let cluster = [ClusterKey::Rf, ClusterKey::Dcs, ClusterKey::Disk, ClusterKey::Data];
    let mut groups = PlanGroups {
        table: named.into_iter().chain(main).map(|key| key.of(id)).collect(),
        more_of_the_table: Vec::new(),
        cluster: cluster.map(FieldId::Cluster).into(),
        of_the_example: Vec::new(),
        more: Vec::new(),
    };
    for Folded { titles: [whole, of_table, of_cluster], table, cluster } in &FOLDED {
        let folded = table.iter().filter(|key| !main.contains(key)).map(|key| key.of(id));
        let is_shown =
            |field: &FieldId| inputs.scenario.applies(*field) || session.error(*field).is_some();
        let mut fields: Vec<FieldId> = folded.filter(is_shown).collect();
        groups.of_the_example.extend(fields.extract_if(.., is_unfolded));
        if has_several {
            groups
                .more_of_the_table
                .push(Group { title: of_table, fields: std::mem::take(&mut fields) });
        }
        fields.extend(cluster.iter().copied().map(FieldId::Cluster).filter(is_shown));
        groups.of_the_example.extend(fields.extract_if(.., is_unfolded));
        if !fields.is_empty() {
            groups.more.push(Group { title: if has_several { of_cluster } else { whole }, fields });
        }
    }
    groups
}

/// The Running cluster view's fields: the groups that are open, and those that are folded.
pub fn of_the_running_cluster() -> ([Group; 2], [Group; 3]) {
    use ObservedKey::*;
    let group = |title, keys: &[ObservedKey]| Group {
        title,
        fields: keys.iter().copied().map(FieldId::Observed).collect(),
    };
    let open = [
        group("Nodes", &[Nodes, Disk, Load, Fullest, Snapshots, Growth]),
        group("The main table", &[Ttl, Age, Compaction, Grace, Window]),
    ];
    let folded = [
        group(
            "More of that table",
            &[
                Table,
                TableGrowth,
                TableSnapshots,
                Compression,
                Partition,
                Bucket,
                Sstables,
                Tombstones,
                Rate,
                Row,
                Reads,
                Deletes,
            ],
        ),
        group(
            "The ring",
            &[
                Engine,
                Shards,
                Used,
                OtherGrowth,
                Rf,
                Dcs,
                AllNodes,
                Elsewhere,
                Racks,
                SmallestRack,
                Down,
                Moving,
            ],
        ),
        group("The forecast", &[Headroom, Horizon, NewTtl, Date]),
    ];
    (open, folded)
}

/// Says why a view or an index has so few fields.
pub fn source_note(case: TableCase) -> Option<String> {
    let source = case.whole.scenario.name(case.whole.scenario.source(case.id));
    let note = |kind: Derived| {
        format!("{} of {source}, whose writes and retention it follows.", kind.label())
    };
    case.table.derived().map(note)
}
