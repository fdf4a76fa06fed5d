//! What a schema cannot tell.

use crate::base::units::print::count;
use crate::formats::cql::table::names;
use crate::formats::sstable::estimate::Ask;
use crate::plan::scenario::{ClusterKey, FieldId, TableKey};
use crate::views::schema::key::{Key, NO_COLUMN};
use crate::views::schema::sizing::{self, Answer, Sizing};
use crate::views::{Analysis, Block, Cell, Control, Table, cells, controls};

/// More fields than this would stall the page. A sample has no such limit.
const MOST_ROWS: usize = 80;
const ASKS: [Ask; 4] = [Ask::Length, Ask::Count, Ask::Set, Ask::Distinct];

/// Asks how rows are written and, until a sample is measured, for each column's means.
pub fn section(analysis: &Analysis, sizing: &Sizing) -> Block {
    let open = analysis.open();
    let field = |id| controls::control(id, analysis, None);
    let mut fields =
        vec![field(open.field(TableKey::Statement)), field(FieldId::Cluster(ClusterKey::Format))];
    let is_measured = sizing.is_measured();
    if sizing.table.clustering().next().is_some() {
        let own = Key::of(&sizing.table, &analysis.inputs.draft, open.id);
        let roles = [
            (TableKey::BucketColumn, &own.bucket[..]),
            (TableKey::ShardColumn, own.shard.as_slice()),
        ];
        for (key, chosen) in roles.into_iter().filter(|(key, _)| open.table.has(*key)) {
            // A date that is split over several columns is one option.
            let columns = sizing.table.partition_key().filter_map(|column| {
                let label = if chosen.first() == Some(column) {
                    names(chosen)
                } else {
                    column.name.clone()
                };
                (!chosen.iter().skip(1).any(|it| it == column))
                    .then(|| (column.name.clone(), label))
            });
            let options = [(NO_COLUMN.to_owned(), "None yet".to_owned())]
                .into_iter()
                .chain(columns)
                .collect();
            fields.push(Control {
                options,
                fallback: chosen.first().map_or(NO_COLUMN, |column| &column.name).to_owned(),
                ..field(open.field(key))
            });
        }
        if !is_measured {
            fields.push(Control {
                fallback: count(sizing.rows_per_partition),
                ..field(open.field(TableKey::PartitionLength))
            });
        }
    }
    let mut blocks = vec![Block::Controls(fields)];
    if !is_measured && !sizing.answers.is_empty() {
        blocks.extend(means(&sizing.answers));
    }
    Block::section("questions", format!("How {} is written", sizing.table.name), blocks)
}

fn means(answers: &[Answer]) -> Vec<Block> {
    let asks: Vec<Ask> = ASKS
        .into_iter()
        .filter(|ask| answers.iter().any(|answer| answer.question.ask == *ask))
        .collect();
    let headings = ["Column"].into_iter().chain(asks.iter().map(|ask| sizing::field(*ask).label));
    let mut table = Table::new("Means for each column", &headings.collect::<Vec<_>>());
    let mut paths = answers.chunk_by(|left, right| left.question.path == right.question.path);
    for answers in paths.by_ref().take(MOST_ROWS) {
        let question = &answers[0].question;
        let cell = |ask: &Ask| {
            answers
                .iter()
                .find(|answer| answer.question.ask == *ask)
                .map_or(Cell::Text(String::new()), |answer| Cell::Control(control(answer)))
        };
        table
            .row(cells![format!("{} ({})", question.path, question.kind)])
            .cells
            .extend(asks.iter().map(cell));
    }
    let more = paths.next().map(|_| {
        Block::Note(format!(
            "Only the first {MOST_ROWS} are asked for. Paste sample rows to measure them all."
        ))
    });
    [Block::Table(table)].into_iter().chain(more).collect()
}

/// The field for one mean.
pub fn control(Answer { question, name, typed }: &Answer) -> Control {
    let field = sizing::field(question.ask);
    Control {
        name: name.clone(),
        label: format!("{}: {}", field.label, question.path),
        fallback: match question.ask {
            Ask::Distinct => "all differ".to_owned(),
            _ => field.unit().of(question.default).compact(),
        },
        is_invalid: typed.is_err(),
        echo: match typed {
            Ok(typed) => {
                typed.map(|number| format!("= {}", field.unit().of(number))).unwrap_or_default()
            }
            Err(error) => error.to_string(),
        },
        origin: if matches!(typed, Ok(Some(_))) { "given" } else { "assumed" }.to_owned(),
        ..Control::default()
    }
}
