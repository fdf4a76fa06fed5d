//! The memory that a node needs.

use super::Load;
use super::nodes::Nodes;
use super::scenario::Cluster;
use crate::base::units::print::count;
use crate::base::units::{Bytes, GIB};

/// Cassandra's docs call 8 cores and 32 GB typical of production.
pub const TYPICAL_VCPUS: f64 = 8.0;
/// Rules of thumb for G1, on a typical node and on a smaller one.
const HEAP: [Bytes; 2] = [Bytes(16.0 * GIB), Bytes(8.0 * GIB)];
/// Rule of thumb: the operating system, buffers and the least page cache.
const RESERVE: Bytes = Bytes(4.0 * GIB);
/// ScyllaDB's least, by its manual.
const FOR_A_SCYLLADB_VCPU: Bytes = Bytes(2.0 * GIB);

/// Of the fullest node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// The Java heap or, for ScyllaDB, what its processors take.
    pub heap: Bytes,
    /// The tables' filters, summaries and offsets.
    pub off_heap: Bytes,
    pub needed: Bytes,
}

impl Memory {
    /// For these nodes under this load. Cassandra's heap should be at most half of the memory.
    pub fn of(cluster: &Cluster, load: &Load, nodes: &Nodes) -> Self {
        let off_heap = load.off_heap * (nodes.data_per_node / load.stored);
        if cluster.is_scylladb() {
            let heap = FOR_A_SCYLLADB_VCPU * cluster.vcpus();
            return Self { heap, off_heap, needed: heap + off_heap };
        }
        let heap = HEAP[usize::from(cluster.vcpus() < TYPICAL_VCPUS)];
        Self { heap, off_heap, needed: Bytes((heap + off_heap + RESERVE).0.max(2.0 * heap.0)) }
    }

    /// The least that is sold and is enough: a power of two of GiB.
    pub fn to_buy(&self) -> Bytes {
        Bytes(2f64.powf((self.needed.0 / GIB).log2().ceil()) * GIB)
    }
}

/// `64 GiB`, as memory is sold, or `128 GB` where it was typed so.
pub fn in_gib(bytes: Bytes) -> String {
    let is_decimal = bytes.0 % 1e9 == 0.0 && bytes.0 % GIB != 0.0;
    if is_decimal { bytes.to_string() } else { format!("{} GiB", count(bytes.0 / GIB)) }
}
