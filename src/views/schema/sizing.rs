//! A user's own table under a plan: how it would be written, and what its rows then take.

use std::rc::Rc;

use super::footprint::{Footprint, Storing};
use crate::base::units::Unit;
use crate::formats::cql::options::Codec;
use crate::formats::cql::table::Table;
use crate::formats::sstable::estimate::{self, ALL_DIFFERENT, Ask, Means, Question, TooLarge};
use crate::formats::sstable::{Format, Statement, Writing};
use crate::plan::TableCase;
use crate::plan::scenario::names::COLUMN_PREFIX;
use crate::plan::scenario::{
    Compressor, Draft, Field, FieldError, FileFormat, Kind, TableId, Value, WrittenBy,
};
use crate::plan::table::memory::{ASSUMED_PARTITION, rows_in_a_file};
use crate::views::Analysis;
use crate::views::pastes::{Measured, Pastes};

const MOST_COUNTER_SHARDS: f64 = 30.0;
const CASSANDRAS_CHUNK_KIB: u32 = 16;
const SCYLLADBS_CHUNK_KIB: u32 = 4;

/// A pasted table's size on disk, estimated from means or measured from a sample.
pub struct Sizing {
    pub id: TableId,
    pub table: Rc<Table>,
    pub storing: Storing,
    /// In one window's file.
    pub rows_per_partition: f64,
    pub answers: Vec<Answer>,
    pub sample: Option<Measured>,
    /// The sample's, if it could be read, and otherwise the estimate's.
    pub footprint: Result<Rc<Footprint>, TooLarge>,
}

/// A question about a column, with what was typed for it.
pub struct Answer {
    pub question: Question,
    pub name: String,
    pub typed: Result<Option<f64>, FieldError>,
}

impl Sizing {
    /// By its sample if it has one. `None` where it has no definition.
    pub fn of_the_open_table(analysis: &Analysis, pastes: &mut Pastes) -> Option<Self> {
        let table = pastes.definition(&analysis.inputs.draft, analysis.open().id)?;
        let sample = pastes.measure(&analysis.inputs, &table, storing(analysis.open(), &table));
        Some(Self::new(analysis, analysis.open().id, table, sample))
    }

    /// Of any table, from its means alone.
    pub fn estimated(analysis: &Analysis, id: TableId, table: Rc<Table>) -> Self {
        Self::new(analysis, id, table, None)
    }

    fn new(analysis: &Analysis, id: TableId, table: Rc<Table>, sample: Option<Measured>) -> Self {
        let case = analysis.case().table(id);
        let (storing, answers) =
            (storing(case, &table), answers(&analysis.inputs.draft, id, &table));
        let rows_per_partition = case
            .table
            .partition_length()
            .unwrap_or_else(|| assumed_partition(case, storing.writing));
        let mean = |answer: &Answer| {
            Some(((answer.question.path.clone(), answer.question.ask), answer.typed.clone().ok()??))
        };
        let means: Means = answers.iter().filter_map(mean).collect();
        let footprint = match &sample {
            Some(Ok((_, measured))) => Ok(Rc::clone(measured)),
            _ => estimate::rows(&table, &means, rows_per_partition)
                .map(|rows| Rc::new(Footprint::estimated(&table, &rows, storing))),
        };
        Self { id, table, storing, rows_per_partition, answers, sample, footprint }
    }

    /// Whether a sample was pasted and could be read.
    pub fn is_measured(&self) -> bool {
        matches!(self.sample, Some(Ok(_)))
    }

    /// Whether the estimate rests on a default in place of text that cannot be read.
    pub fn has_bad_means(&self) -> bool {
        !self.is_measured() && self.answers.iter().any(|answer| answer.typed.is_err())
    }
}

/// What the schema states holds, unless a window is pinned. A default TTL of zero tells nothing, so
/// the plan's is used.
fn storing(case: TableCase, table: &Table) -> Storing {
    let (own, compaction, cluster) = (case.table, case.plan.compaction, case.whole.cluster());
    let pinned = own.window().and(compaction.window);
    let writing = Writing {
        statement: match own.written_by() {
            WrittenBy::Insert => Statement::Insert,
            WrittenBy::Update => Statement::Update,
            WrittenBy::Append => Statement::Append,
        },
        ttl: table.options.ttl().known().or(own.ttl()),
        window: pinned.or(table.options.window()).or(compaction.window),
        format: match cluster.format() {
            FileFormat::Nb => Format::Nb,
            FileFormat::Oa => Format::Oa,
            FileFormat::Da => Format::Da,
        },
        counter_shards: (cluster.rf() * cluster.dc_count()).min(MOST_COUNTER_SHARDS) as usize,
    };
    let usual_chunk_kib =
        if cluster.is_scylladb() { SCYLLADBS_CHUNK_KIB } else { CASSANDRAS_CHUNK_KIB };
    Storing { writing, codec: codec(case, table), usual_chunk_kib }
}

/// The compressor that the user chose, or else the table's own.
pub fn codec(case: TableCase, table: &Table) -> Codec {
    match (case.table.compressor(), table.options.codec()) {
        (None, own) | (Some(Compressor::Zstd), own @ Codec::Zstd(_)) => own,
        (Some(Compressor::Zstd), _) => Codec::ZSTD,
        (Some(Compressor::Lz4), _) => Codec::Lz4,
    }
}

fn assumed_partition(case: TableCase, writing: Writing) -> f64 {
    let Some(partition) = case.plan.partition else { return ASSUMED_PARTITION };
    let ordinary = case.plan.reads.ordinary;
    let (bucket, shards) =
        ordinary.map_or((partition.bucket, partition.shards), |ordinary| (ordinary.bucket, 1.0));
    rows_in_a_file(&case.plan.rates, bucket.value, shards, writing.window)
}

/// The link key's last part, and the field that reads it.
pub const fn field(ask: Ask) -> Field {
    let (name, label, unit, least, most) = match ask {
        Ask::Length => ("length", "Mean length", Unit::Bytes, 0.0, 1e8),
        Ask::Count => ("count", "Mean elements", Unit::Count, 1.0, 1e5),
        Ask::Set => ("set", "Rows that set it", Unit::Share, 0.0, 1.0),
        Ask::Distinct => ("distinct", "Different values", Unit::Count, 1.0, ALL_DIFFERENT),
    };
    Field::new(name, label, Kind::Plain(unit)).bounds(least, most).or_absent("")
}

/// Every question about a table's columns, with what was typed for it.
pub fn answers(draft: &Draft, id: TableId, table: &Table) -> Vec<Answer> {
    let answer = |question: Question| {
        let field = field(question.ask);
        let name = id.qualify(&format!("{COLUMN_PREFIX}{}.{}", question.path, field.name));
        let typed = field.read(draft.text(&name)).map(|value| value.and_then(Value::number));
        Answer { question, name, typed }
    };
    estimate::questions(table).into_iter().map(answer).collect()
}
