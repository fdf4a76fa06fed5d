//! `df`, with or without `-h`.

use super::number;
use crate::base::units::{Bytes, KIB, take_number};

/// Parts of the paths where data is usually kept, the surest first.
const USUAL_PLACES: [&str; 3] = ["cassandra", "scylla", "data"];

/// One file system.
#[derive(Clone, Debug, PartialEq)]
pub struct Disk {
    pub mount: String,
    pub size: Bytes,
    pub used: Bytes,
}

/// Reads `df` a line at a time.
#[derive(Default)]
pub struct Reader {
    /// The bytes in a block, where the heading gives them.
    block: Option<f64>,
    /// `-H` counts in thousands.
    is_decimal: bool,
    counts_inodes: bool,
    disks: Vec<Disk>,
}

impl Reader {
    /// `None` if the line is not from `df`; otherwise whether `next` was its wrapped end.
    pub fn line(&mut self, line: &str, next: &str) -> Option<bool> {
        let words: Vec<&str> = line.split_whitespace().take(12).collect();
        if words.contains(&"df") {
            self.is_decimal = words.iter().any(|word| ["-H", "--si"].contains(word));
            return Some(false);
        }
        if words.first() == Some(&"Filesystem") {
            let block = words.iter().find_map(|word| word.strip_suffix("-blocks"));
            self.block = block.and_then(|size| self.bytes(size, 1.0));
            self.counts_inodes = words.contains(&"Inodes");
            return Some(false);
        }
        // A long device name has a line to itself.
        if let [device] = words[..] {
            return (device.starts_with("/dev/") && next.contains('%')).then_some(false);
        }
        let percent = words.iter().position(|word| word.ends_with('%'))?;
        let ([.., size, used, free], [_, .., mount]) = words.split_at(percent) else { return None };
        let [size, used, _] =
            [size, used, free].map(|it| self.bytes(it, self.block.unwrap_or(KIB)));
        let (size, used) = (Bytes(size?), Bytes(used?));
        let is_in_memory = words[0].contains("tmpfs") || words[0] == "udev";
        if !mount.starts_with('/') {
            return None;
        }
        if !is_in_memory && !self.counts_inodes {
            self.disks.push(Disk { mount: (*mount).to_owned(), size, used });
        }
        Some(false)
    }

    /// `1.8T`, or so many blocks.
    fn bytes(&self, word: &str, block: f64) -> Option<f64> {
        let (number, suffix) = take_number(word)?;
        let scale = match suffix.trim_end_matches(['i', 'B']) {
            "" if suffix.is_empty() => block,
            prefix => number::unit(&format!("{prefix}B"))?,
        };
        let is_scaled = self.is_decimal && !suffix.is_empty();
        Some(
            number.value
                * if is_scaled { 1e3f64.powf((scale.log2() / 10.0).round()) } else { scale },
        )
    }

    /// The fullest of those that are mounted in a usual place, or else the one that holds most.
    pub fn data_disk(self) -> Option<Disk> {
        let rank = |disk: &Disk| {
            let is_for_logs = disk.mount.contains("log");
            let place = USUAL_PLACES.iter().rev().rposition(|part| disk.mount.contains(part));
            (place.filter(|_| !is_for_logs), disk.used.0 as u64)
        };
        self.disks.into_iter().max_by_key(rank)
    }
}
