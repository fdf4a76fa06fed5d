//! `nodetool status` and `nodetool ring`.

use std::collections::HashMap;

use super::number;
use crate::base::units::Bytes;

/// A data centre with its nodes, in the order in which they were listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dc {
    pub name: String,
    pub nodes: Vec<Node>,
    /// The first reading, where the paste has several that differ. `nodes` is then the last.
    pub earlier: Vec<Node>,
}

/// One line of the status. A figure is `None` where the line does not show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub address: String,
    /// Unless it was masked.
    pub host_id: Option<String>,
    pub is_up: bool,
    pub state: State,
    pub load: Option<Bytes>,
    /// Its share of the data, in percent.
    pub owns: Option<f64>,
    pub rack: Option<String>,
}

/// A node's part in the ring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Normal,
    /// It holds only part of its share, and the others still hold all of theirs.
    Joining,
    /// Leaving, or moving to another token.
    Leaving,
}

impl Dc {
    /// The nodes that hold the data: all but those that are still joining.
    pub fn members(&self) -> impl Iterator<Item = &Node> + Clone {
        self.nodes.iter().filter(|node| node.state != State::Joining)
    }

    /// The members in each rack, if every one's is known.
    pub fn rack_sizes(&self) -> Option<Vec<usize>> {
        let mut sizes: HashMap<&str, usize> = HashMap::new();
        for node in self.members() {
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
    /// The places of the current DC's nodes, by host ID or else by all that their lines say.
    seen: HashMap<String, usize>,
    /// A DC was named again, so its next node starts another reading.
    starts_again: bool,
}

impl Reader {
    /// `None` if the line is not from a status; otherwise whether `next` was its wrapped end.
    pub fn line(&mut self, line: &str, next: &str) -> Option<bool> {
        if line.get(..11).is_some_and(|start| start.eq_ignore_ascii_case("datacenter:")) {
            self.enter(line[11..].trim());
            return Some(false);
        }
        let is_a_remark = ["Status=", "|/", "Note:", "Warning: \"nodetool", "To view status"]
            .iter()
            .any(|start| line.starts_with(start));
        let is_a_heading = line.starts_with(['-', 'A']) && line.contains("Address");
        if is_a_remark || is_a_heading || is_a_token(line) {
            return Some(false);
        }
        // Most lines of a large paste are tablestats' labels, which are not worth splitting.
        let is_a_label = |(label, value): (&str, &str)| {
            value.starts_with(' ') && !label.bytes().any(|byte| byte.is_ascii_digit())
        };
        if line.split_once(':').is_some_and(is_a_label) {
            return None;
        }
        let words: Vec<&str> = line.split_whitespace().take(16).collect();
        let (node, is_wrapped) =
            of_a_status(&words, next).or_else(|| Some((of_a_ring(&words)?, false)))?;
        self.add(node);
        Some(is_wrapped)
    }

    fn add(&mut self, node: Node) {
        if self.dcs.is_empty() {
            self.enter("unnamed DC");
        }
        // People mask addresses and host IDs alike, and then only the rest tells nodes apart.
        let key = node.host_id.clone().unwrap_or_else(|| format!("{node:?}"));
        let dc = &mut self.dcs[self.current];
        let known = self.seen.get(&key).map(|place| &dc.nodes[*place]);
        if std::mem::take(&mut self.starts_again) || known.is_some_and(|known| *known != node) {
            let reading = std::mem::take(&mut dc.nodes);
            if dc.earlier.is_empty() {
                dc.earlier = reading;
            }
            self.seen.clear();
        }
        self.seen.entry(key).or_insert_with(|| {
            dc.nodes.push(node);
            dc.nodes.len() - 1
        });
    }

    fn enter(&mut self, name: &str) {
        self.current = *self.positions.entry(name.to_owned()).or_insert(self.dcs.len());
        self.starts_again = self.current < self.dcs.len();
        self.seen.clear();
        if !self.starts_again {
            self.dcs.push(Dc { name: name.to_owned(), ..Dc::default() });
        }
    }

    /// The DCs that have nodes, in the order in which they first came.
    pub fn finish(mut self) -> Vec<Dc> {
        self.dcs.retain(|dc| !dc.nodes.is_empty());
        for dc in self.dcs.iter_mut().filter(|dc| dc.earlier == dc.nodes) {
            dc.earlier.clear();
        }
        self.dcs
    }
}

/// `UN 192.0.2.1 1.2 TiB 16 25.0% HOST-ID rack1`, with whether it goes on in the next line.
fn of_a_status(words: &[&str], next: &str) -> Option<(Node, bool)> {
    let [code, address, own @ ..] = words else { return None };
    let &[status @ (b'U' | b'D' | b'X' | b'?'), state @ (b'N' | b'L' | b'J' | b'M')] =
        code.as_bytes()
    else {
        return None;
    };
    let may_go_on = (1..=4).contains(&next.split_whitespace().take(5).count())
        && !next.contains(':')
        && next.contains(char::is_alphanumeric);
    let joined = (may_go_on && rack(own).is_none())
        .then(|| own.iter().copied().chain(next.split_whitespace()).collect::<Vec<_>>())
        .filter(|joined| rack(joined).is_some());
    let rest = joined.as_deref().unwrap_or(own);
    let is_unmasked = |id: &&str| uuid::Uuid::try_parse(id).is_ok_and(|id| !id.is_nil());
    let node = Node {
        address: (*address).to_owned(),
        host_id: host_id(rest).map(|at| rest[at]).filter(is_unmasked).map(str::to_lowercase),
        is_up: status == b'U',
        state: match state {
            b'N' => State::Normal,
            b'J' => State::Joining,
            _ => State::Leaving,
        },
        load: load(rest)?,
        owns: owns(rest),
        rack: rack(rest),
    };
    Some((node, joined.is_some()))
}

/// `192.0.2.1 rack1 Up Normal 1.2 TiB 25.00% TOKEN`, which comes once for each token.
fn of_a_ring(words: &[&str]) -> Option<Node> {
    let [address, rack, status @ ("Up" | "Down" | "?"), state, rest @ ..] = words else {
        return None;
    };
    let state = match *state {
        "Normal" => State::Normal,
        "Joining" => State::Joining,
        "Leaving" | "Moving" => State::Leaving,
        _ => return None,
    };
    Some(Node {
        address: (*address).to_owned(),
        host_id: None,
        is_up: *status == "Up",
        state,
        load: load(rest)?,
        owns: owns(rest),
        rack: Some((*rack).to_owned()),
    })
}

/// `None` if the words start with no load at all, and `Some(None)` if it is unknown.
fn load(words: &[&str]) -> Option<Option<Bytes>> {
    let bytes = match words {
        [number, unit, ..] if number::unit(unit).is_some() => {
            number::value(&format!("{number} {unit}"), true)
        }
        ["?", ..] => None,
        _ => Some(number::value(words.first()?, true)?),
    };
    Some(bytes.map(Bytes))
}

fn owns(words: &[&str]) -> Option<f64> {
    number::value(words.iter().find_map(|word| word.strip_suffix('%'))?, false)
}

fn host_id(words: &[&str]) -> Option<usize> {
    words.iter().position(|word| word.len() >= 30 && word.matches('-').count() == 4)
}

fn is_a_token(word: &str) -> bool {
    word.len() > 9 && word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
}

/// The word after the host ID, or after the token that a node without vnodes has there.
fn rack(words: &[&str]) -> Option<String> {
    // A masked host ID leaves ownership as the landmark.
    let landmark = host_id(words).or_else(|| {
        words.iter().rposition(|word| word.ends_with('%') || *word == "?").map(|owns| owns + 1)
    })?;
    words.iter().skip(landmark + 1).find(|word| !is_a_token(word)).map(|word| (*word).to_owned())
}
