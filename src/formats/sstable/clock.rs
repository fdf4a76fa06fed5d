//! When each row was written. Exported rows do not say, yet write times take up to a third of a
//! narrow row.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::order::{Placed, timeuuid_ticks};
use super::rows::Rows;
use crate::base::units::{DAY, Seconds};
use crate::formats::cql::table::Table;
use crate::formats::cql::types::Native;

/// Microseconds in a second.
pub const MICROS: u64 = 1_000_000;
/// From 1582 to 1970, in units of 100 ns.
pub const UUID_EPOCH: u64 = 0x01b2_1dd2_1381_4000;
/// A write lands a little after the time in its row. Round write times would compress too well.
const LATENCY_MICROS: u64 = 50_000;
/// What a file spans where no window limits it. Anything from 10 hours to 50 days costs the same.
const UNWINDOWED_SPAN: Seconds = Seconds(7.0 * DAY);
/// 2001 to 2100, in microseconds.
const PLAUSIBLE: std::ops::Range<i64> = 978_307_200_000_000..4_102_444_800_000_000;

/// Gives each row a window and a write time, and returns the column that told them, if any.
pub fn assign(
    table: &Table,
    rows: &Rows,
    placed: &mut [Placed],
    window: Option<Seconds>,
) -> Option<usize> {
    let mut random = Pcg32::seed_from_u64(1);
    let width = (window.unwrap_or(UNWINDOWED_SPAN).0 * MICROS as f64) as u64;
    let Some((column, times, span)) = told_times(table, rows, placed, width) else {
        // An even spread that no period of the data can fall in step with.
        let mut share = 0.0_f64;
        for partition in placed.chunk_by_mut(|left, right| left.token == right.token) {
            let stride = width / partition.len() as u64;
            for (index, row) in partition.iter_mut().enumerate() {
                share = if index == 0 {
                    (share + 0.618_033_988_749_895).fract()
                } else {
                    random.random()
                };
                row.written = stride * index as u64 + (share * stride as f64) as u64;
            }
        }
        return None;
    };
    // A sample that runs somewhat over was still one file, or two that would be sized alike.
    let spans_many = window.is_some() && span > 2 * width;
    let slack =
        if window.is_some() { width } else { width.min(DAY as u64 * MICROS) }.saturating_sub(span);
    let mut times = times.into_iter();
    for partition in placed.chunk_by_mut(|left, right| left.token == right.token) {
        // A short sample could have come from any part of its window.
        let shift = if slack > span { random.random_range(0..=slack) } else { 0 };
        for (row, time) in partition.iter_mut().zip(&mut times) {
            let (window, within) =
                if spans_many { (time / width, time % width) } else { (0, time) };
            (row.window, row.written) =
                (window as u32, within + shift + random.random_range(0..LATENCY_MICROS));
        }
    }
    if spans_many {
        placed.sort_by_key(|row| row.window);
    }
    Some(column)
}

/// The first column that holds a time in every row, with each time's distance from the earliest,
/// and the greatest. Outside the clustering key, times far wider than a window are dates of
/// something else.
fn told_times(
    table: &Table,
    rows: &Rows,
    placed: &[Placed],
    width: u64,
) -> Option<(usize, Vec<u64>, u64)> {
    let key_columns = table.partition_key().count();
    (key_columns..table.columns.len()).chain(0..key_columns).find_map(|index| {
        let column = &table.columns[index];
        let native = column
            .kind
            .native()
            .filter(|native| *native != Native::Bigint || column.role.is_clustering())?;
        let time_in = |row: &Placed| micros_in(native, rows.get(row.row as usize, index)?);
        let times: Vec<i64> = placed.iter().map(time_in).collect::<Option<_>>()?;
        let (earliest, latest) = (*times.iter().min()?, *times.iter().max()?);
        let span = (latest - earliest) as u64;
        // A bucket's start, or any other time that a whole partition shares, is not when its rows
        // were written.
        let mut neighbours = placed
            .windows(2)
            .zip(times.windows(2))
            .filter(|(pair, _)| pair[0].token == pair[1].token)
            .peekable();
        let varies = neighbours.peek().is_none() || neighbours.any(|(_, pair)| pair[0] != pair[1]);
        let is_told = span > 0 && varies && (column.role.is_clustering() || span <= 2 * width);
        is_told.then(|| (index, times.iter().map(|time| (time - earliest) as u64).collect(), span))
    })
}

fn micros_in(native: Native, value: &[u8]) -> Option<i64> {
    let leading = i64::from_be_bytes(*value.first_chunk()?);
    let readings = match native {
        Native::Timestamp => [leading.checked_mul(1_000), None, None],
        Native::Timeuuid => {
            [Some((timeuuid_ticks(leading as u64) as i64 - UUID_EPOCH as i64) / 10), None, None]
        }
        Native::Bigint => {
            [leading.checked_mul(1_000_000), leading.checked_mul(1_000), Some(leading)]
        }
        _ => return None,
    };
    readings.into_iter().flatten().find(|micros| PLAUSIBLE.contains(micros))
}
