//! What tables ask of a cluster. Nodes, cost, upkeep and the cluster's findings read the sum of
//! these, and nothing else about the tables.

use std::ops::AddAssign;

use super::scenario::Level;
use crate::base::units::{Bandwidth, Bytes, Rate};

/// One table's demands, or several tables' together. Rates are those at the horizon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Load {
    /// One copy on disk, at its largest.
    pub stored: Bytes,
    /// The same with its headroom.
    pub disk: Bytes,
    /// What each year after the horizon adds to `disk`.
    pub yearly_disk: Bytes,
    /// One uncompressed version of each row that has not expired.
    pub live: Bytes,
    /// Rows that are kept in object storage after their TTL.
    pub archived: Bytes,
    /// What the nodes hold in memory for `stored`, outside the heap.
    pub off_heap: Bytes,

    /// Writes and deletes at the peak, each counted once.
    pub requests: Rate,
    /// The same, each counted as the plain writes that it costs a node.
    pub writes: Rate,
    /// Rows' bytes at the peak.
    pub bytes: Bandwidth,
    /// The same, counted again where compaction rewrites them more often.
    pub write_bytes: Bandwidth,
    /// Queries at the peak in all DCs, each counted as the small reads that it costs, by the
    /// position of their consistency level.
    pub reads: [Rate; Level::ALL.len()],

    /// Rows written, on average.
    pub rows: Rate,
    /// Those of them that are lightweight transactions.
    pub transactions: Rate,
    /// One copy of the writes between nodes, at the peak.
    pub wire_bytes: Bandwidth,
    /// The same on average.
    pub mean_wire_bytes: Bandwidth,
    /// One copy of the writes at the peak, for as long as hints are kept.
    pub hints: Bytes,
}

impl Load {
    /// The same with every rate multiplied, as at a time before the horizon.
    pub fn with_rates_times(mut self, factor: f64) -> Self {
        let rates = [&mut self.requests, &mut self.writes, &mut self.rows, &mut self.transactions];
        rates.into_iter().chain(&mut self.reads).for_each(|rate| rate.0 *= factor);
        let bytes = [
            &mut self.bytes,
            &mut self.write_bytes,
            &mut self.wire_bytes,
            &mut self.mean_wire_bytes,
        ];
        bytes.into_iter().for_each(|bytes| bytes.0 *= factor);
        self.hints.0 *= factor;
        self
    }

    /// The reads at every consistency level together.
    pub fn all_reads(&self) -> Rate {
        Rate(self.reads.iter().map(|reads| reads.0).sum())
    }
}

impl AddAssign<&Self> for Load {
    fn add_assign(&mut self, other: &Self) {
        macro_rules! add {
            ($($part:ident),*) => {
                // Naming every part makes a new one an error until it is summed too.
                let Self { $($part,)* reads } = other;
                $(self.$part.0 += $part.0;)*
                for (sum, more) in self.reads.iter_mut().zip(reads) {
                    sum.0 += more.0;
                }
            };
        }
        add! {
            stored, disk, yearly_disk, live, archived, off_heap, requests, writes, bytes,
            write_bytes, rows, transactions, wire_bytes, mean_wire_bytes, hints
        }
    }
}
