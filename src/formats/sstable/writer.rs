//! Writes partitions, rows and cells as Cassandra 3.0 and later lay them out in a Data.db.
//! Times are stored as distances from the file's earliest, so they cost more the more time a file
//! spans.

use super::clock::{self, MICROS, UUID_EPOCH};
use super::components::PartitionIndex;
use super::encoding::{Part, parts_of, vint, vint_length};
use super::order::{self, Placed};
use super::rows::Rows;
use super::{DataFile, Format, Statement, Writing};
use crate::formats::cql::table::{Role, Table};
use crate::formats::cql::types::{Native, Type};

mod flags {
    /// Stands where the next row's flags would, after a partition's last row.
    pub const END_OF_PARTITION: u8 = 0x01;
    /// The row has a write time of its own, which its cells may share.
    pub const HAS_TIMESTAMP: u8 = 0x04;
    /// The row has a TTL and an expiry time, which its cells may share.
    pub const HAS_TTL: u8 = 0x08;
    /// Every column is set, so no list of unset ones follows.
    pub const HAS_ALL_COLUMNS: u8 = 0x20;
    /// Each collection in the row opens with a deletion time.
    pub const HAS_COLLECTION_DELETION: u8 = 0x40;
    /// The flag that says a second byte of flags follows, then that byte, which marks a static row.
    pub const STATIC_ROW: [u8; 2] = [0x80, 0x01];

    /// The cell has a TTL, whether its own or the row's.
    pub const CELL_EXPIRES: u8 = 0x02;
    /// The value has no bytes, so not even its length is written.
    pub const CELL_IS_EMPTY: u8 = 0x04;
    /// No write time is stored with the cell.
    pub const CELL_USES_ROW_TIMESTAMP: u8 = 0x08;
    /// No TTL or expiry time is stored with the cell.
    pub const CELL_USES_ROW_TTL: u8 = 0x10;
}

const LIVE_PARTITION: [u8; 12] = [0x7f, 0xff, 0xff, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 0];
const LIVE_PARTITION_SINCE_5: [u8; 1] = [0x80];
/// Any fixed moment and node will do for the clocks in list paths and counters.
const START_MICROS: u64 = 1_800_000_000 * MICROS;
const NODE_ID: u128 = 0x6f1d_c2a4_93b7_4e58_9a0c_5d27_e8b3_41f6;

/// A set column: its place in the file's header, its type and its value.
type Cell<'r> = (usize, &'r Type, &'r [u8]);

/// Bytes, with a tally of what they are spent on.
#[derive(Default)]
struct Tallied {
    bytes: Vec<u8>,
    parts: [usize; Part::ALL.len()],
}

impl Tallied {
    fn put(&mut self, part: Part, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.parts[part as usize] += bytes.len();
    }

    fn vint(&mut self, part: Part, number: u64) {
        vint(number, &mut self.bytes);
        self.parts[part as usize] += vint_length(number);
    }

    fn value(&mut self, part: Part, is_fixed_length: bool, value: &[u8]) {
        if !is_fixed_length {
            self.vint(Part::Framing, value.len() as u64);
        }
        self.put(part, value);
    }
}

struct Writer<'w> {
    table: &'w Table,
    rows: &'w Rows,
    writing: Writing,
    /// Each column's place among the static or the regular columns of the header.
    places: Vec<usize>,
    /// A tombstone pulls the file's earliest deletion time back from the first expiry to the first
    /// write.
    expiry_offset: u64,
    out: Tallied,
    body: Tallied,
    cells: usize,
}

/// Lays out the rows and tallies their bytes. Counters are always updates with no TTL.
pub fn write(table: &Table, rows: &Rows, mut writing: Writing) -> DataFile {
    if table.has_counters() {
        (writing.statement, writing.ttl) = (Statement::Update, None);
    }
    let mut placed = order::sorted(table, rows);
    let mut file = DataFile {
        overwritten: rows.len() - placed.len(),
        rows: placed.len(),
        ..DataFile::default()
    };
    file.time_column = clock::assign(table, rows, &mut placed, writing.window);
    file.windows = placed.chunk_by(|left, right| left.window == right.window).count();

    let sets_a_collection =
        |row| rows.cells(row).any(|(column, _)| table.columns[column].kind.is_multi_cell());
    let has_tombstones =
        writing.statement != Statement::Append && (0..rows.len()).any(sets_a_collection);
    let expiry_offset = writing.ttl.filter(|_| has_tombstones).map_or(0, |ttl| ttl.0 as u64);
    let places = header_places(table);
    let mut writer = Writer {
        table,
        rows,
        writing,
        places,
        expiry_offset,
        out: Tallied::default(),
        body: Tallied::default(),
        cells: 0,
    };
    for partition in
        placed.chunk_by(|left, right| (left.window, left.token) == (right.window, right.token))
    {
        let index = writer.partition(partition);
        file.partitions += 1;
        file.key_bytes += index.key_length;
        file.index_bytes += index.length(writing.format);
    }
    let parts =
        Part::ALL.map(|part| writer.out.parts[part as usize] + writer.body.parts[part as usize]);
    DataFile { bytes: writer.out.bytes, parts, cells: writer.cells, ..file }
}

/// The header lists single-cell columns before collections, each by name.
fn header_places(table: &Table) -> Vec<usize> {
    let mut places = vec![0; table.columns.len()];
    for role in [Role::Static, Role::Regular] {
        let mut listed: Vec<_> =
            table.columns.iter().enumerate().filter(|(_, column)| column.role == role).collect();
        listed.sort_by_key(|(_, column)| (column.kind.is_multi_cell(), &column.name));
        listed.iter().enumerate().for_each(|(place, (index, _))| places[*index] = place);
    }
    places
}

impl<'w> Writer<'w> {
    fn partition(&mut self, partition: &[Placed]) -> PartitionIndex {
        let start = self.out.bytes.len();
        let key: Vec<&[u8]> = self
            .rows
            .cells(partition[0].row as usize)
            .take(self.table.partition_key().count())
            .map(|(_, part)| part)
            .collect();
        let is_composite = key.len() > 1;
        let key_length =
            key.iter().map(|part| part.len() + if is_composite { 3 } else { 0 }).sum::<usize>();
        self.out.put(Part::PartitionKey, &(key_length as u16).to_be_bytes());
        for part in key {
            let (before, after): (&[u8], &[u8]) =
                if is_composite { (&(part.len() as u16).to_be_bytes(), &[0]) } else { (&[], &[]) };
            [before, part, after].iter().for_each(|bytes| self.out.put(Part::PartitionKey, bytes));
        }
        self.out.put(
            Part::PartitionKey,
            if self.writing.format == Format::Nb {
                &LIVE_PARTITION
            } else {
                &LIVE_PARTITION_SINCE_5
            },
        );

        let count = |role| self.table.columns.iter().filter(|column| column.role == role).count();
        let (statics, regulars, clustering) =
            (count(Role::Static), count(Role::Regular), self.table.clustering().count());
        let mut cells = Vec::new();
        if statics > 0 {
            let latest = partition.iter().max_by_key(|row| row.written).unwrap_or(&partition[0]);
            self.gather(latest, Role::Static, &mut cells);
            self.row(latest, &cells, statics, None);
        }
        let mut index = PartitionIndex::new(key_length, start, self.writing.format);
        let mut previous = start;
        let first_clustering = self.table.partition_key().count();
        // A row with no clustering values is only there to carry its partition's statics.
        for row in partition.iter().filter(|row| {
            clustering == 0 || self.rows.get(row.row as usize, first_clustering).is_some()
        }) {
            let row_start = self.out.bytes.len();
            self.gather(row, Role::Regular, &mut cells);
            let clustering_length = self.row(row, &cells, regulars, Some(row_start - previous));
            index.add_row(self.out.bytes.len() - row_start, clustering_length);
            previous = row_start;
        }
        self.out.put(Part::PartitionKey, &[flags::END_OF_PARTITION]);
        index
    }

    fn gather(&self, row: &Placed, role: Role, cells: &mut Vec<Cell<'w>>) {
        let wanted = self
            .rows
            .cells(row.row as usize)
            .filter(|(column, _)| self.table.columns[*column].role == role);
        cells.clear();
        cells.extend(
            wanted.map(|(column, value)| {
                (self.places[column], &self.table.columns[column].kind, value)
            }),
        );
        cells.sort_unstable_by_key(|(place, ..)| *place);
    }

    /// `previous` is the size of the row before, which a static row has none of. Returns the
    /// clustering's length.
    fn row(
        &mut self,
        row: &Placed,
        cells: &[Cell],
        columns: usize,
        previous: Option<usize>,
    ) -> usize {
        let has_timestamp = previous.is_some() && self.writing.statement == Statement::Insert;
        let replaces = self.writing.statement != Statement::Append
            && cells.iter().any(|(_, kind, _)| kind.is_multi_cell());
        let flags = flag(has_timestamp, flags::HAS_TIMESTAMP)
            | flag(has_timestamp && self.writing.ttl.is_some(), flags::HAS_TTL)
            | flag(cells.len() == columns, flags::HAS_ALL_COLUMNS)
            | flag(replaces, flags::HAS_COLLECTION_DELETION);
        let clustering_start = self.out.bytes.len() + 1;
        match previous {
            Some(_) => self.clustering(flags, row),
            None => {
                self.out.put(Part::Framing, &[flags | flags::STATIC_ROW[0], flags::STATIC_ROW[1]])
            }
        }
        let clustering_length = self.out.bytes.len() - clustering_start;

        self.body.bytes.clear();
        self.body.vint(Part::Framing, previous.unwrap_or(0) as u64);
        if has_timestamp {
            self.body.vint(Part::Time, row.written + 1);
            if self.writing.ttl.is_some() {
                self.body.vint(Part::Time, 0);
                self.body.vint(Part::Time, self.expiry(row));
            }
        }
        if cells.len() < columns {
            self.unset_columns(cells, columns);
        }
        for (_, kind, value) in cells {
            match kind {
                _ if kind.is_multi_cell() => {
                    self.collection(row, has_timestamp, replaces, kind, value)
                }
                Type::Native(Native::Counter) => {
                    self.cell(row, false, None, false, &self.counter(row, value))
                }
                _ => self.cell(row, has_timestamp, None, kind.is_fixed_length(), value),
            }
        }
        self.out.vint(Part::Framing, self.body.bytes.len() as u64);
        self.out.bytes.extend_from_slice(&self.body.bytes);
        clustering_length
    }

    fn clustering(&mut self, flags: u8, row: &Placed) {
        self.out.put(Part::Framing, &[flags]);
        let values = || {
            let cells = self
                .rows
                .cells(row.row as usize)
                .map(|(column, value)| (&self.table.columns[column], value));
            cells
                .take_while(|(column, _)| column.role.is_key())
                .filter(|(column, _)| column.role.is_clustering())
        };
        // Two bits for each value, of which the lower marks an empty one.
        let header = values()
            .enumerate()
            .map(|(index, (_, value))| u64::from(value.is_empty()) << (2 * index))
            .reduce(|all, bit| all | bit);
        if let Some(header) = header {
            self.out.vint(Part::Framing, header);
        }
        for (column, value) in values().filter(|(_, value)| !value.is_empty()) {
            self.out.value(Part::Clustering, column.kind.is_fixed_length(), value);
        }
    }

    /// A bitmap for fewer than 64 columns; otherwise a count, and a list of the set or the unset,
    /// whichever is shorter.
    fn unset_columns(&mut self, cells: &[Cell], columns: usize) {
        let set = cells.iter().map(|(place, ..)| *place);
        if columns < 64 {
            return self.body.vint(
                Part::Framing,
                set.fold((1 << columns) - 1, |unset, place| unset & !(1 << place)),
            );
        }
        self.body.vint(Part::Framing, (columns - cells.len()) as u64);
        let unset = (0..columns)
            .filter(|column| cells.binary_search_by_key(column, |(place, ..)| *place).is_err());
        let mut list = |place: usize| self.body.vint(Part::Framing, place as u64);
        if cells.len() < columns / 2 { set.for_each(&mut list) } else { unset.for_each(&mut list) }
    }

    /// Replacing a collection first deletes it, a microsecond earlier. Each element is then a cell
    /// with a path.
    fn collection(
        &mut self,
        row: &Placed,
        shares_time: bool,
        replaces: bool,
        kind: &Type,
        frozen: &[u8],
    ) {
        if replaces {
            self.body.vint(Part::Time, row.written);
            self.body.vint(Part::Time, row.written / MICROS);
        }
        let mut parts =
            parts_of(kind, frozen).enumerate().filter_map(|(index, part)| Some((index, part?)));
        let count = parts.clone().count() / if matches!(kind, Type::Map(..)) { 2 } else { 1 };
        self.body.vint(Part::Framing, count as u64);
        while let Some((index, part)) = parts.next() {
            let mut cell =
                |path: (Part, &[u8]), value| self.cell(row, shares_time, Some(path), false, value);
            match kind {
                Type::Set(_) => cell((Part::Values, part), &[]),
                Type::Map(..) => {
                    cell((Part::Values, part), parts.next().map_or(&[], |(_, value)| value))
                }
                Type::List(_) => cell((Part::Framing, &list_path(row, index)), part),
                _ => cell((Part::Framing, &(index as u16).to_be_bytes()), part),
            }
        }
    }

    fn cell(
        &mut self,
        row: &Placed,
        shares_time: bool,
        path: Option<(Part, &[u8])>,
        is_fixed_length: bool,
        value: &[u8],
    ) {
        let expires = self.writing.ttl.is_some();
        let flags = flag(expires, flags::CELL_EXPIRES)
            | flag(value.is_empty(), flags::CELL_IS_EMPTY)
            | flag(shares_time, flags::CELL_USES_ROW_TIMESTAMP)
            | flag(shares_time && expires, flags::CELL_USES_ROW_TTL);
        self.body.put(Part::Framing, &[flags]);
        if !shares_time {
            self.body.vint(Part::Time, row.written + 1);
            if expires {
                self.body.vint(Part::Time, self.expiry(row));
                self.body.vint(Part::Time, 0);
            }
        }
        if let Some((part, path)) = path {
            self.body.value(part, false, path);
        }
        if !value.is_empty() {
            self.body.value(Part::Values, is_fixed_length, value);
        }
        self.cells += 1;
    }

    fn expiry(&self, row: &Placed) -> u64 {
        row.written / MICROS + self.expiry_offset
    }

    /// A header that lists the shards, then each shard's node, clock and share of the count.
    fn counter(&self, row: &Placed, total: &[u8]) -> Vec<u8> {
        let shards = self.writing.counter_shards as u16;
        let total = total.first_chunk().map_or(0, |total| i64::from_be_bytes(*total));
        let header = [shards]
            .into_iter()
            .chain((0..shards).map(|shard| shard | 0x8000))
            .flat_map(u16::to_be_bytes);
        let shard = |shard: u16| {
            let clock = (START_MICROS + row.written) / 1_000 * 1_000 - u64::from(shard) * 7_919_000;
            let (node, count) =
                (NODE_ID.wrapping_mul(u128::from(shard) * 2 + 1), total / i64::from(shards));
            node.to_be_bytes().into_iter().chain(clock.to_be_bytes()).chain(count.to_be_bytes())
        };
        header.chain((0..shards).flat_map(shard)).collect()
    }
}

fn flag(is_set: bool, flag: u8) -> u8 {
    if is_set { flag } else { 0 }
}

/// A timeuuid from the coordinator's clock, one tick apart for each element.
fn list_path(row: &Placed, index: usize) -> [u8; 16] {
    let ticks = UUID_EPOCH + (START_MICROS + row.written) / 1_000 * 10_000 + index as u64;
    let first_half = ticks << 32 | (ticks >> 32 & 0xffff) << 16 | 0x1000 | ticks >> 48;
    (u128::from(first_half) << 64 | NODE_ID & u128::from(u64::MAX)).to_be_bytes()
}
