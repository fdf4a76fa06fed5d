//! Feeds one text to every reader of pastes, and lays out whatever they accept.

#![no_main]

use ringsize::base::units::{DAY, Seconds};
use ringsize::formats::cql::schema;
use ringsize::formats::cql::table::Table;
use ringsize::formats::sstable::{DataFile, Format, Statement, Writing, estimate};
use ringsize::formats::{benchmark, nodetool, sample};
use ringsize::views::running::reading::figures::Picked;

const WRITING: Writing = Writing {
    statement: Statement::Insert,
    ttl: Some(Seconds(DAY)),
    window: Some(Seconds(DAY)),
    format: Format::Nb,
    counter_shards: 3,
};

thread_local! {
    static EVERY_TYPE: Table =
        schema::read(include_str!("../tests/fixtures/cqlsh/describe.cql")).tables.remove(0);
}

fn lay_out(text: &str, table: &Table) {
    if let Ok(sample) = sample::read(text, table) {
        let file = DataFile::write(table, &sample.rows, WRITING);
        assert_eq!(file.parts.iter().sum::<usize>(), file.bytes.len());
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(output) = nodetool::read(text) {
        Picked::new(&output, "", "").of_the_cluster();
    }
    if let Ok(run) = benchmark::read(text) {
        run.sustained();
    }
    EVERY_TYPE.with(|table| lay_out(text, table));
    for table in schema::read(text).tables {
        assert_eq!(schema::read(&table.definition()).tables[0].definition(), table.definition());
        estimate::questions(&table);
        lay_out(text.rsplit(';').next().unwrap_or_default(), &table);
    }
});
