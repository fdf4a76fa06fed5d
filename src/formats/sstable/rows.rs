//! Rows of encoded values, held in one buffer. An unset column takes no room, however wide the
//! table.

use std::ops::Range;

/// Finished rows, and one more under way that `set` fills a column at a time.
#[derive(Debug, Default)]
pub struct Rows {
    bytes: Vec<u8>,
    cells: Vec<(u16, Range<u32>)>,
    /// Where each row's cells end.
    ends: Vec<u32>,
}

impl Rows {
    /// The number of finished rows. The one under way is not counted.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether no row has been finished yet.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The bytes of all values together.
    pub fn weight(&self) -> usize {
        self.bytes.len()
    }

    /// Sets a column of the row under way to what `write` appends, if it says that there is a
    /// value.
    pub fn set<E>(
        &mut self,
        column: usize,
        write: impl FnOnce(&mut Vec<u8>) -> Result<bool, E>,
    ) -> Result<(), E> {
        let start = self.bytes.len();
        let outcome = write(&mut self.bytes);
        match outcome {
            Ok(true) => self.cells.push((column as u16, start as u32..self.bytes.len() as u32)),
            _ => self.bytes.truncate(start),
        }
        outcome.map(drop)
    }

    /// Whether the row under way has a value for this column.
    pub fn is_set(&self, column: usize) -> bool {
        self.cells[self.row_start(self.len())..]
            .iter()
            .any(|(known, _)| usize::from(*known) == column)
    }

    /// Keeps the row under way, with its cells in column order, and starts the next.
    pub fn finish_row(&mut self) {
        let start = self.row_start(self.len());
        self.cells[start..].sort_unstable_by_key(|(column, _)| *column);
        self.ends.push(self.cells.len() as u32);
    }

    /// Drops the row under way. Its bytes stay in the buffer, and still count towards `weight`.
    pub fn abandon_row(&mut self) {
        self.cells.truncate(self.row_start(self.len()));
    }

    /// A row's set columns, by their place in the table.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = (usize, &[u8])> {
        self.row(row).iter().map(|(column, range)| (usize::from(*column), self.slice(range)))
    }

    /// A finished row's encoded value, or `None` where the column is unset.
    pub fn get(&self, row: usize, column: usize) -> Option<&[u8]> {
        let cells = self.row(row);
        // Key columns are always set, so they are where their number says.
        let direct = cells.get(column).filter(|(known, _)| usize::from(*known) == column);
        let found =
            direct.or_else(|| cells.iter().find(|(known, _)| usize::from(*known) == column));
        found.map(|(_, range)| self.slice(range))
    }

    fn row(&self, row: usize) -> &[(u16, Range<u32>)] {
        &self.cells[self.row_start(row)..self.ends[row] as usize]
    }

    fn row_start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |previous| self.ends[previous] as usize)
    }

    fn slice(&self, range: &Range<u32>) -> &[u8] {
        &self.bytes[range.start as usize..range.end as usize]
    }
}
