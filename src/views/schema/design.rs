//! A table with a bucket and a shard in its partition key.

use crate::base::units::{DAY, is_whole};
use crate::formats::cql::table::{Column, Options, Role, Table};
use crate::formats::cql::types::{Native, Type};
use crate::plan::scenario::{Draft, TableId, TableKey, TableKind, Write};
use crate::plan::table::partition::Partition;

/// What `bucket_column` and `shard_column` hold to say that the table has none.
pub const NO_COLUMN: &str = "-";

/// A table, and which columns of its partition key are the bucket and the shard.
pub struct Design {
    pub table: Table,
    pub bucket: Option<String>,
    pub shard: Option<String>,
}

impl Design {
    /// The table that stands in until the user gives their own.
    pub fn starter(planned: &crate::plan::scenario::Table) -> Self {
        let column = |name: &str, native, role| Column {
            name: name.to_owned(),
            kind: Type::Native(native),
            role,
        };
        let mut columns = match planned.kind() {
            TableKind::Series => vec![
                column("key_id", Native::Uuid, Role::Partition),
                column("event_id", Native::Timeuuid, Role::Clustering { is_descending: true }),
            ],
            TableKind::Lookup | TableKind::State => {
                vec![column("id", Native::Uuid, Role::Partition)]
            }
        };
        columns.push(match planned.write() {
            Write::Counter => column("total", Native::Counter, Role::Regular),
            Write::Plain | Write::Lwt => column("payload", Native::Text, Role::Regular),
        });
        let table =
            Table { keyspace: None, name: String::new(), columns, options: Options::default() };
        Self { table, bucket: None, shard: None }
    }

    /// A user's table, with the bucket and shard columns that they named, or else those whose names
    /// suggest it.
    pub fn of(table: Table, draft: &Draft, id: TableId) -> Self {
        let find = |key: TableKey, words: &[&str], taken: Option<&String>| {
            let mut free = table.partition_key().filter(|column| Some(&column.name) != taken);
            let suggests = |column: &&Column| {
                let name = column.name.to_lowercase();
                let is_a_time = key == TableKey::BucketColumn
                    && matches!(column.kind.native(), Some(Native::Date | Native::Timestamp));
                is_a_time
                    || name.split('_').any(|part| {
                        words.iter().any(|word| part.starts_with(word) || part.ends_with(word))
                    })
            };
            let named = table
                .partition_key()
                .find(|column| column.name == draft.get(key.of(id)) && Some(&column.name) != taken);
            named
                .or_else(|| free.find(suggests).filter(|_| draft.get(key.of(id)) != NO_COLUMN))
                .map(|column| column.name.clone())
        };
        let times =
            ["day", "date", "month", "hour", "week", "year", "minute", "period", "window", "yyyy"];
        let bucket = find(TableKey::BucketColumn, &times, None)
            .or_else(|| find(TableKey::BucketColumn, &["bucket", "partition"], None));
        let shard = find(TableKey::ShardColumn, &["shard", "salt", "bucket"], bucket.as_ref());
        Self { table, bucket, shard }
    }

    /// Adds the bucket and shard columns that the plan needs, and widens those that cannot hold its
    /// values.
    pub(super) fn fit(&mut self, partition: Option<Partition>) {
        use Native::{Ascii, Bigint, Date, Int, Smallint, Text, Timestamp, Tinyint, Varint};
        // A partition without clustering columns holds one row, and cannot outgrow anything.
        let Some(partition) = partition.filter(|_| self.table.clustering().next().is_some()) else {
            (self.bucket, self.shard) = (None, None);
            return;
        };
        let (width, shards) = (partition.bucket.value, partition.shards);
        self.bucket = Some(self.key_column(self.bucket.clone(), "bucket", Timestamp, |native| {
            matches!(native, Timestamp | Text | Ascii | Bigint | Varint)
                || (native == Int && width > 1.0)
                || (native == Date && is_whole(width / DAY))
        }));
        if shards > 1.0 || self.shard.is_some() {
            let widest = if shards > f64::from(i32::MAX) { Bigint } else { Int };
            self.shard = Some(self.key_column(self.shard.clone(), "shard", widest, |native| {
                matches!(native, Text | Ascii | Bigint | Varint)
                    || native == widest
                    || (native == Smallint && shards <= 32_768.0)
                    || (native == Tinyint && shards <= 128.0)
            }));
        }
    }

    fn key_column(
        &mut self,
        existing: Option<String>,
        new_name: &str,
        kind: Native,
        suits: impl Fn(Native) -> bool,
    ) -> String {
        let columns = &mut self.table.columns;
        if let Some(column) =
            columns.iter_mut().find(|column| Some(&column.name) == existing.as_ref())
        {
            if !column.kind.native().is_some_and(suits) {
                column.kind = Type::Native(kind);
            }
            return column.name.clone();
        }
        let mut name = new_name.to_owned();
        while columns.iter().any(|column| column.name == name) {
            name.push('_');
        }
        let end_of_key = columns.iter().filter(|column| column.role == Role::Partition).count();
        columns.insert(
            end_of_key,
            Column { name: name.clone(), kind: Type::Native(kind), role: Role::Partition },
        );
        name
    }
}
