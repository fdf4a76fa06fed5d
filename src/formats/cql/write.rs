//! A table written back as CQL, with its types, indexes and views.

use super::index::{Index, View};
use super::name::identifier;
use super::table::{Column, Role, Table, names};

impl Table {
    /// `CREATE TYPE` for each user type, `CREATE TABLE`, and then its indexes and views.
    pub fn definition(&self) -> String {
        let mut statements = Vec::new();
        for user in self.user_types() {
            let field = |(name, kind): &(String, _)| format!("{} {kind}", identifier(name));
            let fields: Vec<String> = user.fields.iter().map(field).collect();
            let name = self.qualified(&user.identifier());
            statements.push(format!("CREATE TYPE IF NOT EXISTS {name} ({});\n", fields.join(", ")));
        }
        let mut declared: Vec<&Column> = self.columns.iter().collect();
        declared.sort_by_key(|column| column.declared_at);
        let line =
            |column: &Column| format!("  {} {},\n", identifier(&column.name), column.spelled());
        statements.push(format!(
            "CREATE TABLE IF NOT EXISTS {} (\n{}  {}\n){};\n",
            self.qualified_name(),
            declared.into_iter().map(line).collect::<String>(),
            self.primary_key(),
            self.with_clause()
        ));
        statements.extend(self.indexes.iter().map(|index| self.create_index(index)));
        statements.extend(self.views.iter().map(|view| self.create_view(view)));
        statements.join("\n")
    }

    fn primary_key(&self) -> String {
        let clustering = self.clustering().map(|column| format!(", {}", identifier(&column.name)));
        format!("PRIMARY KEY (({}){})", names(self.partition_key()), clustering.collect::<String>())
    }

    fn with_clause(&self) -> String {
        let direction = |column: &Column| {
            let is_descending = column.role == Role::Clustering { is_descending: true };
            format!("{} {}", identifier(&column.name), if is_descending { "DESC" } else { "ASC" })
        };
        let mut properties: Vec<String> =
            self.options.0.iter().map(|property| format!("{property:#}")).collect();
        let order: Vec<String> = self.clustering().map(direction).collect();
        if self.states_its_order && !order.is_empty() {
            properties.insert(0, format!("CLUSTERING ORDER BY ({})", order.join(", ")));
        }
        if properties.is_empty() {
            return String::new();
        }
        format!(" WITH {}", properties.join("\n  AND "))
    }

    fn create_index(&self, index: &Index) -> String {
        let custom = if index.is_custom { "CUSTOM " } else { "" };
        let name = index.name.as_ref().map(|name| identifier(name) + " ").unwrap_or_default();
        let table = self.qualified_name();
        format!("CREATE {custom}INDEX IF NOT EXISTS {name}ON {table} {};\n", index.spelled)
    }

    fn create_view(&self, View { table, selection, filter }: &View) -> String {
        format!(
            "CREATE MATERIALIZED VIEW IF NOT EXISTS {} AS\n  SELECT {selection} FROM {}\n  WHERE \
             {filter}\n  {}{};\n",
            self.qualified(&identifier(&table.name)),
            self.qualified_name(),
            table.primary_key(),
            table.with_clause()
        )
    }
}
