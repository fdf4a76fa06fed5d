//! `nodetool info`.

use super::number;
use super::stats::letters;
use crate::base::units::{Bytes, Seconds};

/// How the labels begin that are recognised, and not needed.
const UNUSED: &str = "gossip thrift nativetransport uncompressedload generationno heapmemory \
                      datacenter rack exceptions keycache rowcache countercache chunkcache \
                      networkcache token bootstrap decommission";

/// What one node says of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub id: Option<String>,
    pub load: Option<Bytes>,
    pub uptime: Option<Seconds>,
}

impl Info {
    /// Notes what the line says, and returns whether it is from `info`.
    pub(super) fn line(&mut self, line: &str) -> bool {
        let Some((label, value)) = line.split_once(':') else { return false };
        match letters(label).as_str() {
            "id" => self.id = Some(value.trim().to_lowercase()),
            "load" => self.load = number::value(value, true).map(Bytes).or(self.load),
            "uptimeseconds" => self.uptime = number::value(value, true).map(Seconds),
            label => return UNUSED.split(' ').any(|start| label.starts_with(start)),
        }
        true
    }
}
