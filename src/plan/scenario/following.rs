//! Views and indexes. Each is a table of the plan that stands after its source, and takes from it
//! the values that Cassandra keeps in step.

use std::ops::Range;

use super::{Scenario, Table, TableId, TableKey, TableKind, Value};

impl Table {
    /// Whether it takes a field's value from its source, whatever is typed.
    pub fn inherits(&self, key: TableKey) -> bool {
        use TableKey::*;
        match key {
            Kind | Write | Holds | Rate | Peak | Ttl | Deletes | History => {
                self.derived().is_some()
            }
            Compaction | Copies | Window | Grace => self.derived() == Some(super::Derived::Index),
            _ => false,
        }
    }
}

impl Scenario {
    /// The table that a view or an index follows. Any other table is its own source.
    pub fn source(&self, id: TableId) -> TableId {
        let is_its_own = |place: &usize| self.tables[*place].derived().is_none();
        TableId((0..=id.0).rfind(is_its_own).unwrap_or(0))
    }

    /// The places of the views and indexes that stand after a table.
    pub fn followers(&self, id: TableId) -> Range<usize> {
        let after = &self.tables[id.0 + 1..];
        id.0 + 1..id.0 + 1 + after.iter().take_while(|table| table.derived().is_some()).count()
    }

    /// What a view or an index takes from its source for one field.
    pub(super) fn inherited(&self, id: TableId, key: TableKey) -> Option<Value> {
        let (source, entries) = (self.table(self.source(id)), self.table(id).entries());
        Some(match (key, source.typed(key)) {
            (TableKey::Kind, _) if source.kind() == TableKind::State => TableKind::State.into(),
            (TableKey::Kind, _) => TableKind::Lookup.into(),
            (TableKey::Write | TableKey::History, _) => return None,
            (TableKey::Ttl, _) => source.value(key)?,
            (TableKey::Window | TableKey::Grace | TableKey::Copies, typed) => typed?,
            (_, Some(Value::Number(rows))) => Value::Number(rows * entries),
            (_, Some(Value::InBytes(bytes))) => Value::Number(bytes / source.row().0 * entries),
            (TableKey::Rate, Some(Value::Relative(multiple))) => {
                Value::Relative(multiple * entries)
            }
            (_, typed) => typed?,
        })
    }

    /// Brings the views and indexes of a table's source up to date.
    pub(super) fn keep_in_step(&mut self, changed: TableId) {
        for id in self.followers(self.source(changed)).map(TableId) {
            for key in TableKey::ALL {
                if self.table(id).inherits(key) {
                    self.put(id, key, self.inherited(id, key));
                }
            }
        }
    }
}
