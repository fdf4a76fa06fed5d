use proptest::prelude::*;
use ringsize::base::units::{DAY, HOUR, Seconds};
use ringsize::formats::cql::options::{Codec, Stated};
use ringsize::formats::cql::schema::{self, LARGEST_SCHEMA};
use ringsize::formats::cql::table::{Role, Table};

use crate::support::*;

const CLEAN: &str = "CREATE TABLE shop.clicks (id uuid, day date, at timestamp, tags \
                     frozen<set<text>>, PRIMARY KEY ((id, day), at)) WITH CLUSTERING ORDER BY (at \
                     DESC) AND default_time_to_live = 86400;";

/// What a table is, however it was spelled.
fn meaning(table: &Table) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut columns: Vec<_> =
        table.columns.iter().map(|it| (it.name.clone(), it.kind.clone(), it.role)).collect();
    columns[table.columns.iter().filter(|it| it.role.is_key()).count()..]
        .sort_by_key(|it| it.0.clone());
    (table.qualified_name(), columns, table.options.ttl())
}

fn problems(cql: &str) -> Vec<String> {
    schema::read(cql).problems.iter().map(ToString::to_string).collect()
}

#[test]
fn a_table_is_the_same_however_it_was_pasted() {
    for pasted in [
        "use shop\ncreate columnfamily if not exists Clicks (ID UUID, DAY Date, AT timestamp, \
         tags FROZEN <SET <VARCHAR>>,,\nprimary key((id,day),at),) with \
         default_time_to_live='86400' and clustering order by (at desc)",
        "cqlsh:shop> CREATE TABLE shop.clicks (\r\n   ... id uuid, -- who; really\r\n   ... day \
         date, // it's UTC\r\n   ... at timestamp, /* ; */ tags frozen<set<text>>,\r\n   ... \
         PRIMARY KEY ((id, day), at)) WITH CLUSTERING ORDER BY (at DESC) AND default_time_to_live \
         = 86400;\r\ncqlsh:shop>",
        "\u{feff}Here's the table we use:\n```sql\nCREATE\u{a0}TABLE ${shop}.\"clicks\" (PRIMARY \
         KEY ((id, day), at), tags frozen<set<text>> MASKED WITH system.mask_inner(1, 'a,)'), at \
         timestamp, day date, id uuid)\nWITH CLUSTERING ORDER BY (at DESC) AND comment = $$a;b$$ \
         AND default_time_to_live = 86400\n```\nIt's big.",
        "CREATE TABLE {{.Shop}}.clicks (id uuid, day date, at timestamp, old int, PRIMARY KEY \
         ((id, day), at)) WITH ID = 5b6962dd-3f90-4c93-8f61-eabfa4a803e2 AND CLUSTERING ORDER BY \
         (at DESC)\nALTER TABLE shop.clicks DROP old USING TIMESTAMP 1; ALTER TABLE $SHOP$.clicks \
         ADD tags frozen<set<text>>; ALTER TABLE <shop>.clicks WITH default_time_to_live = 86400",
        "/*\nWarning: Table shop.clicks omitted because it has constructs not compatible with CQL \
         (was created via legacy API).\nApproximate structure, for reference:\nCREATE TABLE \
         shop.clicks (id uuid, day date, at timestamp, tags frozen<set<text>>, PRIMARY KEY ((id, \
         day), at)) WITH COMPACT STORAGE AND CLUSTERING ORDER BY (at DESC)\nAND caching = \
         '{\"keys\":\"ALL\"}' AND tombstone_gc = {'mode': ‘repair’} AND extensions = {} AND \
         dclocal_read_repair_chance = 0.1 AND default_time_to_live = 86400;\n*/",
    ] {
        assert_eq!(meaning(&table(pasted)), meaning(&table(CLEAN)), "{pasted}");
    }
}

#[test]
fn a_table_is_read_out_of_a_programs_strings() {
    let body = "(id uuid, day date, at timestamp, tags frozen<set<text>>,";
    let key = "PRIMARY KEY ((id, day), at)) WITH CLUSTERING ORDER BY (at DESC) AND \
               default_time_to_live = 86400";
    for program in [
        format!(
            "static final String DDL = \"CREATE TABLE \" + shop + \".clicks \" +\n  \"{body}\\n\" \
             +\n  \"{key}\";\nlog.info(\"made it\");"
        ),
        format!("session.execute(\"\"\"\n  CREATE TABLE shop.clicks {body}\n  {key}\n\"\"\")"),
        format!("session.execute(\"\"\"CREATE TABLE shop.clicks {body} {key}\"\"\")"),
        format!(
            "await client.execute('CREATE TABLE shop.clicks {body}' +\n ' {key}', [], options);"
        ),
        format!("err := session.Query(`CREATE TABLE shop.clicks {body}\n{key}`).Exec()"),
    ] {
        assert_eq!(meaning(&table(&program)), meaning(&table(CLEAN)), "{program}");
    }
}

#[test]
fn describe_from_a_real_node_reads_as_its_source() {
    let (described, source) = (
        table(include_str!("../fixtures/cqlsh/describe.cql")),
        table(include_str!("../fixtures/cqlsh/every-type.cql")),
    );
    assert_eq!(described.columns.len(), 28);
    assert_eq!(meaning(&described), meaning(&source));
    assert_eq!(table(&described.definition()), described);
}

#[test]
fn options_are_read_and_placeholders_stay_unknown() {
    let options =
        |with: &str| table(&format!("CREATE TABLE %s.%s (a int PRIMARY KEY) WITH {with}")).options;
    let windowed = options(
        "compaction = {'class': 'com.acme.TimeWindowCompactionStrategy', compaction_window_unit: \
         'HOURS', 'compaction_window_size': 6} AND gc_grace_seconds = 0",
    );
    assert_eq!(
        (windowed.window(), windowed.grace()),
        (Some(Seconds(6.0 * HOUR)), Stated::Is(Seconds(0.0)))
    );
    assert_eq!(
        options("compaction = {'class': 'TimeWindowCompactionStrategy'}").window(),
        Some(Seconds(DAY))
    );
    let unknown = options(
        "default_time_to_live = %d AND compaction = {'class': 'TimeWindowCompactionStrategy', \
         'compaction_window_size': '${size}'}",
    );
    assert_eq!((unknown.ttl(), unknown.window()), (Stated::Placeholder, None));
    assert_eq!(
        options("compression = {'sstable_compression': 'LZ4Compressor', 'chunk_length_kb': 64}")
            .chunk_kib(),
        Some(64)
    );
    for off in ["{'sstable_compression': ''}", "{}", "{'class': 'NoopCompressor'}"] {
        assert_eq!(options(&format!("compression = {off}")).codec(), Codec::Off, "{off}");
    }
    for ttl in ["90*24*3600", "7,776,000", "30 days"] {
        assert_says(
            &problems(&format!(
                "CREATE TABLE t (a int PRIMARY KEY) WITH default_time_to_live = {ttl}"
            ))[0],
            "whole number of seconds",
        );
    }
}

#[test]
fn keywords_may_be_columns_and_types_may_come_late() {
    let read = table(
        "CREATE TABLE t (key text, partition bigint, date date, timestamp timestamp STATIC, type \
         FROZEN<KeyValue>, PRIMARY KEY (key, partition));\nCREATE TYPE keyvalue (k text); ALTER \
         TYPE keyvalue ADD v int",
    );
    assert_eq!(read.columns[3].role, Role::Static);
    assert_eq!(read.user_types()[0].fields.len(), 2);
}

#[test]
fn replication_is_read() {
    let read = schema::read(
        "CREATE KEYSPACE a WITH durable_writes = true AND replication = {'class': \
         'NetworkTopologyStrategy', 'EU': '3', 'us': 2}; CREATE KEYSPACE b WITH replication = \
         ${replication};",
    );
    assert_eq!(read.keyspaces["a"], [(Some("EU".into()), 3), (Some("us".into()), 2)]);
    let racks = "CREATE KEYSPACE c WITH replication = {'class': 'N', 'eu': ['r1', 'r2'], 'us': []}";
    assert_eq!(schema::read(racks).keyspaces["c"], [(Some("eu".into()), 2)]);
    assert_eq!((read.keyspaces["b"].len(), read.problems.len()), (0, 0));
}

#[test]
fn a_bad_statement_is_located_and_the_others_are_kept() {
    let cql = "CREATE TABLE a (id int PRIMARY KEY) WITH comment = 'oops;\nCREATE TABLE b (\n  é \
               int,\n  id int PRIMARY KEY);\nCREATE INDEX ON c (x)\nCREATE TABLE c (id int \
               PRIMARY KEY, x txet);\nCREATE TABLE d (id int PRIMARY KEY)";
    let (read, found) = (schema::read(cql), problems(cql));
    assert_eq!((read.tables.len(), read.tables[0].name.as_str()), (1, "d"));
    assert_says(&found[0], "Line 1, column 52");
    assert_eq!(found[1], "Line 3, column 3: Expected a name, but found “é”.");
    assert_says(&found[2], "Line 5, column 17: This is for “c”, a table that was not read.");
    assert_says(&found[3], "Line 6, column 39: “txet” is not a CQL type");
}

#[test]
fn what_cassandra_refuses_is_refused() {
    for (items, cause) in [
        ("a int", "no PRIMARY KEY"),
        ("a int PRIMARY KEY, b int, PRIMARY KEY (b)", "declared twice"),
        ("a int PRIMARY KEY, a int", "declared twice"),
        ("a int, PRIMARY KEY (b)", "not declared"),
        ("a int, PRIMARY KEY (a, a)", "named twice"),
        ("a set<int> PRIMARY KEY", "frozen"),
        ("a int PRIMARY KEY, b int STATIC", "needs a clustering"),
        ("a int PRIMARY KEY, b counter, c int", "Counters"),
        ("a int PRIMARY KEY b int", "Expected “,” or “)”"),
        ("a int PRIMARY KEY, b map<int>", "map<K, V>"),
    ] {
        assert_says(&problems(&format!("CREATE TABLE t ({items})"))[0], cause);
    }
}

#[test]
fn limits_are_stated() {
    let with = |types: &str, kind: &str| {
        problems(&format!("{types} CREATE TABLE t (a int PRIMARY KEY, b {kind})")).remove(0)
    };
    assert_says(&with("", &"list<".repeat(100_000)), "nested more than 16");
    assert_says(&with("CREATE TYPE r (next frozen<r>);", "r"), "contains itself");
    assert_says(&with("", "vector<vector<float, 8000>, 8000>"), "20,000 values");
    assert_says(
        &with("", "vector<float, 8000>, c vector<float, 8000>, d vector<float, 8000>"),
        "20,000 values",
    );
    let chain: String =
        (0..5_000).map(|link| format!("CREATE TYPE t{link} (a t{0}, b t{0});", link + 1)).collect();
    assert_says(&with(&chain, "t0"), "nested more than 16");
    let columns: String = (0..3_000).map(|column| format!("int, c{column} ")).collect();
    assert_says(&with("", &format!("{columns} int")), "2,000 columns");
    assert_says(&problems(&" ".repeat(LARGEST_SCHEMA + 1))[0], "10 MB");
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn whatever_is_read_can_be_written_and_read_again(
        cql in mangled(include_str!("../fixtures/cqlsh/describe.cql"))
    ) {
        for read in schema::read(&cql).tables {
            prop_assert_eq!(table(&read.definition()).definition(), read.definition());
        }
    }
}

#[test]
fn a_table_is_kept_before_another_statement_with_options() {
    for next in [
        "CREATE KEYSPACE b WITH replication = {'class': 'SimpleStrategy'};",
        "ALTER TABLE a WITH gc_grace_seconds = 60;",
        "CREATE TABLE b (k int PRIMARY KEY) WITH comment = 'one column';",
    ] {
        let read = schema::read(&format!("CREATE TABLE a (k int PRIMARY KEY, v text);\n{next}"));
        assert_eq!((read.tables[0].name.as_str(), read.problem_count), ("a", 0), "{next}");
    }
}
