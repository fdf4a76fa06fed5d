//! One printable page of constants and formulas, all read from the model.

use super::back;
use crate::base::units::print::{capitalised, count, share};
use crate::base::working::{StepId, Topic};
use crate::plan::limits::{
    DEFAULT_GRACE, DENSEST_NODE, HINT_WINDOW, PARTITION_CEILING, POSTGRES_SIZED,
    TOMBSTONES_PER_READ, WINDOWS_PER_TTL,
};
use crate::plan::plan_and_working;
use crate::plan::scenario::{ClusterKey, FieldId, Scenario, TableId, TableKey};
use crate::views::{Block, Command, Table, cells};

const DEFAULTS: [FieldId; 9] = [
    FieldId::Cluster(ClusterKey::Rf),
    TableKey::Peak.first(),
    FieldId::Cluster(ClusterKey::Disk),
    FieldId::Cluster(ClusterKey::NodeWrites),
    FieldId::Cluster(ClusterKey::NodeBandwidth),
    FieldId::Cluster(ClusterKey::Load),
    TableKey::PartitionSize.first(),
    TableKey::PartitionRows.first(),
    TableKey::PartitionWrites.first(),
];
const LEFT_OUT: [StepId; 4] =
    [StepId::HoldsUpTo, StepId::DataOnANode, StepId::BusiestPage, StepId::WindowsPerTtl];

/// Constants beside formulas, taken from a fixed example and not from the user's plan.
pub fn sheet() -> Vec<Block> {
    let scenario = Scenario::from_link("rate=15k/s&peak=40k/s&row=400B&ttl=90d&hot=200/day")
        .expect("the example is valid");
    let mut constants = Table::new("Constants", &["Constant", "Value"]);
    let default =
        |key: FieldId| Some((key.field().label, key.field().print(scenario.default_of(key)?)));
    let facts = [
        ("A day", "86,400 s: say 100,000".to_owned()),
        ("A million a day", "12/s".to_owned()),
        ("Partition ceiling", PARTITION_CEILING.to_string()),
        ("Windows per TTL", format!("{} to {}", WINDOWS_PER_TTL.0, WINDOWS_PER_TTL.1)),
        ("Headroom", share(scenario.headroom(TableId::FIRST))),
        ("Default grace", DEFAULT_GRACE.to_string()),
        ("Hint window", HINT_WINDOW.to_string()),
        (
            "Tombstones: warn, fail",
            format!("{}, {}", count(TOMBSTONES_PER_READ.0), count(TOMBSTONES_PER_READ.1)),
        ),
        ("Most data on a node", DENSEST_NODE.to_string()),
        ("Postgres copes below", format!("{} and {}", POSTGRES_SIZED.0, POSTGRES_SIZED.1)),
    ];
    for (name, value) in facts.into_iter().chain(DEFAULTS.into_iter().filter_map(default)) {
        constants.row(cells![name, value]);
    }

    let (_, working) = plan_and_working(&scenario);
    let mut formulas = Table::new("Formulas", &["Figure", "Formula"]);
    let steps = [Topic::Shards, Topic::Bucket, Topic::Window, Topic::Load]
        .into_iter()
        .flat_map(|topic| working.steps(topic, Some(0)))
        .chain(working.steps(Topic::Nodes, None));
    for step in steps.filter(|step| !LEFT_OUT.contains(&step.id)) {
        formulas.row(cells![capitalised(step.id.label()), step.formula]);
    }
    let note = "The napkin figure takes the TTL alone as the time on disk, and nodes at full \
                load. Disk, node and partition figures are rules of thumb.";
    vec![
        Block::Columns(vec![
            Block::section("constants", "Constants", vec![Block::Table(constants)]),
            Block::section(
                "formulas",
                "Formulas",
                vec![Block::Table(formulas), Block::Note(note.to_owned())],
            ),
        ]),
        Block::Command(Command::Print),
        Block::Buttons(vec![back()]),
    ]
}
