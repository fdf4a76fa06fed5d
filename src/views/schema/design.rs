//! A table with a bucket and a shard in its partition key.

use crate::base::units::{DAY, is_whole};
use crate::formats::cql::table::{Column, Options, Role, Table};
use crate::formats::cql::types::{Native, Type};
use crate::plan::Plan;
use crate::plan::scenario::{Draft, TableKey};

/// What `bucket_column` and `shard_column` hold to say that the table has none.
pub const NO_COLUMN: &str = "-";

/// A table, and which columns of its partition key are the bucket and the shard.
pub struct Design {
    pub table: Table,
    pub bucket: Option<String>,
    pub shard: Option<String>,
}

/// The table that stands in until the user gives their own.
pub fn starter_table() -> Design {
    let column = |name: &str, native, role| Column {
        name: name.to_owned(),
        kind: Type::Native(native),
        role,
    };
    let columns = vec![
        column("key_id", Native::Uuid, Role::Partition),
        column("event_id", Native::Timeuuid, Role::Clustering { is_descending: true }),
        column("payload", Native::Text, Role::Regular),
    ];
    Design {
        table: Table {
            keyspace: None,
            name: "events".to_owned(),
            columns,
            options: Options::default(),
        },
        bucket: None,
        shard: None,
    }
}

impl Design {
    /// A user's table, with the bucket and shard columns that they named, or else those whose names
    /// suggest it.
    pub fn of(table: Table, draft: &Draft) -> Self {
        let find = |key, words: &[&str], taken: Option<&String>| {
            let mut free = table.partition_key().filter(|column| Some(&column.name) != taken);
            let suggests = |column: &&Column| {
                let name = column.name.to_lowercase();
                let is_a_time = key == TableKey::BucketColumn.into()
                    && matches!(column.kind.native(), Some(Native::Date | Native::Timestamp));
                is_a_time
                    || name.split('_').any(|part| {
                        words.iter().any(|word| part.starts_with(word) || part.ends_with(word))
                    })
            };
            let named = table
                .partition_key()
                .find(|column| column.name == draft.get(key) && Some(&column.name) != taken);
            named
                .or_else(|| free.find(suggests).filter(|_| draft.get(key) != NO_COLUMN))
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
    pub(super) fn fit(&mut self, plan: &Plan) {
        use Native::{Ascii, Bigint, Date, Int, Smallint, Text, Timestamp, Tinyint, Varint};
        // A partition without clustering columns holds one row, and cannot outgrow anything.
        if self.table.clustering().next().is_none() {
            (self.bucket, self.shard) = (None, None);
            return;
        }
        let (width, shards) = (plan.partition.bucket.value, plan.partition.shards);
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
