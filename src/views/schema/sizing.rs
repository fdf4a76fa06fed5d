//! A user's own table under a plan: how it would be written, and what its rows then take.

use std::rc::Rc;

use crate::base::units::{Bytes, Seconds, Unit};
use crate::formats::cql::table::{Options, Table};
use crate::formats::sample::Sample;
use crate::formats::sstable::estimate::{
    Ask, Means, Question, TooLarge, {self},
};
use crate::formats::sstable::{CHUNK_CHOICES, Components, DataFile, Format, Statement, Writing};
use crate::plan::scenario::names::COLUMN_PREFIX;
use crate::plan::scenario::{Field, FieldError, FileFormat, Inputs, Kind, Value, WrittenBy};
use crate::views::Analysis;
use crate::views::pastes::{Measured, Pastes};

/// Partitions are not taken to be longer than this on the busiest key's word alone.
const LONGEST_ASSUMED_PARTITION: f64 = 100.0;
const ASSUMED_PARTITION: f64 = 10.0;
const MOST_COUNTER_SHARDS: f64 = 30.0;

/// A pasted table's size on disk, estimated from means and measured from any sample.
pub struct Sizing {
    pub table: Rc<Table>,
    pub writing: Writing,
    /// In one window's file.
    pub rows_per_partition: f64,
    pub answers: Vec<Answer>,
    pub estimate: Result<DataFile, TooLarge>,
    pub sample: Option<Measured>,
}

/// A question about a column, with what was typed for it.
pub struct Answer {
    pub question: Question,
    pub name: String,
    pub typed: Result<Option<f64>, FieldError>,
}

impl Sizing {
    /// Writes estimated rows, and any pasted ones, as the open table's plan would have them.
    pub fn new(analysis: &Analysis, table: Rc<Table>, pastes: &mut Pastes) -> Self {
        let writing = writing(analysis, &table);
        let rows_per_partition = analysis
            .open()
            .table
            .partition_length()
            .unwrap_or_else(|| assumed_partition(analysis, writing));
        let answers: Vec<Answer> = estimate::questions(&table)
            .into_iter()
            .map(|question| answer(question, &analysis.inputs))
            .collect();
        let mean = |answer: &Answer| {
            Some(((answer.question.path.clone(), answer.question.ask), answer.typed.clone().ok()??))
        };
        let means: Means = answers.iter().filter_map(mean).collect();
        let estimate = estimate::rows(&table, &means, rows_per_partition)
            .map(|rows| DataFile::write(&table, &rows, writing));
        let sample = pastes.measure(&analysis.inputs, &table, writing);
        Self { table, writing, rows_per_partition, answers, estimate, sample }
    }

    /// `None` unless a sample was pasted and could be read.
    pub fn measurement(&self) -> Option<&Measurement> {
        self.sample.as_ref()?.as_ref().ok().map(|(_, measurement)| &**measurement)
    }

    /// A measurement replaces the estimate.
    pub fn file(&self) -> Option<&DataFile> {
        self.measurement().map(|measurement| &measurement.file).or(self.estimate.as_ref().ok())
    }

    /// The index, filter and other files, and the part of them that is held off heap, for each row.
    pub fn beside_each_row(&self, file: &DataFile) -> (Bytes, Bytes) {
        let components = Components::beside(file, &self.table.options, self.writing.format);
        (
            Bytes(components.on_disk() / file.rows as f64),
            Bytes(components.off_heap() / file.rows as f64),
        )
    }
}

/// What the schema states holds, unless a window is pinned. A default TTL of zero tells nothing, so
/// the plan's is used.
fn writing(analysis: &Analysis, table: &Table) -> Writing {
    let (own, compaction) = (analysis.open().table, analysis.open().plan.compaction);
    let pinned = own.window().and(compaction.window);
    Writing {
        statement: match own.written_by() {
            WrittenBy::Insert => Statement::Insert,
            WrittenBy::Update => Statement::Update,
            WrittenBy::Append => Statement::Append,
        },
        ttl: table.options.ttl.filter(|ttl| ttl.0 > 0.0).or(own.ttl()),
        window: pinned.or(table.options.window).or(compaction.window),
        format: match analysis.cluster().format() {
            FileFormat::Nb => Format::Nb,
            FileFormat::Oa => Format::Oa,
            FileFormat::Da => Format::Da,
        },
        counter_shards: (analysis.cluster().rf() * analysis.cluster().dc_count())
            .min(MOST_COUNTER_SHARDS) as usize,
    }
}

fn assumed_partition(analysis: &Analysis, writing: Writing) -> f64 {
    let plan = analysis.open().plan;
    let Some(partition) = plan.partition else { return ASSUMED_PARTITION };
    let (bucket, shards) = plan
        .reads
        .ordinary
        .map_or((partition.bucket, partition.shards), |ordinary| (ordinary.bucket, 1.0));
    let span = Seconds(writing.window.map_or(bucket.value, |window| window.0.min(bucket.value)));
    let rows = match (plan.rates.typical, plan.rates.hot) {
        (Some(typical), _) => typical * span / shards,
        (_, Some(hot)) => (hot * span / shards).min(LONGEST_ASSUMED_PARTITION),
        _ => ASSUMED_PARTITION,
    };
    rows.max(1.0)
}

/// The link key's last part, and the field that reads it.
pub const fn field(ask: Ask) -> Field {
    match ask {
        Ask::Length => {
            Field::new("length", "Mean length", Kind::Plain(Unit::Bytes)).bounds(0.0, 1e8)
        }
        Ask::Count => {
            Field::new("count", "Mean elements", Kind::Plain(Unit::Count)).bounds(1.0, 1e5)
        }
        Ask::Set => {
            Field::new("set", "Rows that set it", Kind::Plain(Unit::Share)).bounds(0.0, 1.0)
        }
    }
    .or_absent("")
}

fn answer(question: Question, inputs: &Inputs) -> Answer {
    let field = field(question.ask);
    let name =
        inputs.open_table().qualify(&format!("{COLUMN_PREFIX}{}.{}", question.path, field.name));
    let number = |value| if let Some(Value::Number(number)) = value { Some(number) } else { None };
    Answer { typed: field.read(inputs.draft.text(&name)).map(number), name, question }
}

/// A sample as a Data.db.
pub struct Measurement {
    pub file: DataFile,
    /// Under the table's own options.
    pub compression: f64,
    /// At each of the usual chunk lengths.
    pub by_chunk: [(u32, f64); CHUNK_CHOICES.len()],
}

impl Measurement {
    /// Writes the rows as a file, and compresses it at each chunk length.
    pub fn new(table: &Table, sample: &Sample, writing: Writing) -> Self {
        let file = DataFile::write(table, &sample.rows, writing);
        let ratio = |chunk_kib| file.bytes.len() as f64 / file.compressed_length(chunk_kib) as f64;
        let by_chunk = CHUNK_CHOICES.map(|chunk_kib| (chunk_kib, ratio(chunk_kib)));
        let own = table.options.chunk_kib.unwrap_or(Options::DEFAULT_CHUNK_KIB);
        let compression = match by_chunk.iter().find(|(chunk_kib, _)| *chunk_kib == own) {
            _ if table.options.is_uncompressed => 1.0,
            Some((_, known)) => *known,
            None => ratio(own),
        };
        Self { file, compression, by_chunk }
    }
}
