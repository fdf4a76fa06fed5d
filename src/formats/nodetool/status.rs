//! `nodetool status`.

use std::collections::{HashMap, HashSet};

use super::number;
use crate::base::units::Bytes;

/// A data centre with its nodes, in the order in which they were listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dc {
    pub name: String,
    pub nodes: Vec<Node>,
}

/// One line of the status. Its load or rack is `None` where the line does not show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub is_up: bool,
    /// Joining, leaving or moving.
    pub is_moving: bool,
    pub is_joining: bool,
    pub load: Option<Bytes>,
    pub rack: Option<String>,
}

impl Dc {
    /// A node that is still joining holds only part of its share.
    pub fn settled_loads(&self) -> impl Iterator<Item = f64> + Clone {
        self.nodes.iter().filter(|node| !node.is_joining).filter_map(|node| Some(node.load?.0))
    }

    /// The nodes in each rack, if every node's is known.
    pub fn rack_sizes(&self) -> Option<Vec<usize>> {
        let mut sizes: HashMap<&str, usize> = HashMap::new();
        for node in &self.nodes {
            *sizes.entry(node.rack.as_deref()?).or_default() += 1;
        }
        Some(sizes.into_values().collect())
    }
}

/// Reads a status a line at a time, putting each node in the DC that was last named.
#[derive(Default)]
pub struct Reader {
    dcs: Vec<Dc>,
    positions: HashMap<String, usize>,
    current: usize,
    /// So that a status pasted twice counts each node once.
    seen: HashSet<(usize, String)>,
}

impl Reader {
    /// `None` if the line is not from a status; otherwise whether `next` was its wrapped end.
    pub fn line(&mut self, line: &str, next: &str) -> Option<bool> {
        let lower = line.get(..11).map(str::to_ascii_lowercase).unwrap_or_default();
        if lower == "datacenter:" {
            self.enter(line[11..].trim());
            return Some(false);
        }
        if ["Status=", "|/", "Note:"].iter().any(|start| line.starts_with(start))
            || (line.starts_with(['-', 'A']) && line.contains("Address"))
        {
            return Some(false);
        }
        let mut words = line.split_whitespace().take(16);
        let &[status @ (b'U' | b'D' | b'X' | b'?'), state @ (b'N' | b'L' | b'J' | b'M')] =
            words.next()?.as_bytes()
        else {
            return None;
        };
        let (address, rest) = (words.next()?, words.collect::<Vec<_>>());
        let load = match rest[..] {
            [number, unit, ..] if number::unit(unit).is_some() => {
                number::value(&format!("{number} {unit}"), true)
            }
            ["?", ..] => None,
            [number, ..] => Some(number::value(number, true)?),
            [] => return None,
        };
        let wrapped_end = || {
            rack(&rest.iter().copied().chain(next.split_whitespace().take(4)).collect::<Vec<_>>())
        };
        let is_a_continuation = (1..=4).contains(&next.split_whitespace().take(5).count())
            && !next.contains(':')
            && next.contains(char::is_alphanumeric);
        let (own, wrapped) = (rack(&rest), if is_a_continuation { wrapped_end() } else { None });
        let is_wrapped = own.is_none() && wrapped.is_some();
        if self.dcs.is_empty() {
            self.enter("unnamed DC");
        }
        // People mask addresses and host IDs alike, and then only the rest of the line tells nodes
        // apart.
        if self.seen.insert((
            self.current,
            format!(
                "{address} {}",
                host_id(&rest)
                    .filter(|at| is_unmasked(rest[*at]))
                    .map_or_else(|| rest.join(" "), |at| rest[at].to_owned())
            ),
        )) {
            let node = Node {
                is_up: status == b'U',
                is_moving: state != b'N',
                is_joining: state == b'J',
                load: load.map(Bytes),
                rack: own.or(wrapped),
            };
            self.dcs[self.current].nodes.push(node);
        }
        Some(is_wrapped)
    }

    fn enter(&mut self, name: &str) {
        self.current = *self.positions.entry(name.to_owned()).or_insert(self.dcs.len());
        if self.current == self.dcs.len() {
            self.dcs.push(Dc { name: name.to_owned(), nodes: Vec::new() });
        }
    }

    /// The DCs that have nodes, in the order in which they first came.
    pub fn finish(mut self) -> Vec<Dc> {
        self.dcs.retain(|dc| !dc.nodes.is_empty());
        self.dcs
    }
}

fn is_unmasked(host_id: &str) -> bool {
    uuid::Uuid::try_parse(host_id).is_ok_and(|id| !id.is_nil())
}

fn host_id(words: &[&str]) -> Option<usize> {
    words.iter().position(|word| word.len() >= 30 && word.matches('-').count() == 4)
}

/// The word after the host ID, or after the token that a node without vnodes has there.
fn rack(words: &[&str]) -> Option<String> {
    let is_token = |word: &&&str| {
        word.len() > 9 && word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
    };
    // A masked host ID leaves ownership as the landmark.
    let landmark = host_id(words).or_else(|| {
        words.iter().rposition(|word| word.ends_with('%') || *word == "?").map(|owns| owns + 1)
    })?;
    words.iter().skip(landmark + 1).find(|word| !is_token(word)).map(|word| (*word).to_owned())
}
