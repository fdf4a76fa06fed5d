//! Reads the result of a load test: latte's JSON report, or the output of cassandra-stress. Little
//! is kept, since a report also holds addresses and a password.

mod latte;
mod stress;

use crate::base::units::{Bytes, Rate, Seconds};

/// Ten times the report of a run of an hour.
pub const LARGEST_REPORT: usize = 50_000_000;

/// One run of a load test.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub tool: &'static str,
    pub length: Seconds,
    /// Over the whole run.
    pub rate: Rate,
    /// In order of time. A summary alone has none.
    pub intervals: Vec<Interval>,
    pub errors: f64,
    /// The rate that the tool was told not to pass.
    pub rate_limit: Option<Rate>,
    /// The share of its processors, or of its threads' time, that the client used.
    pub client_load: Option<f64>,
    /// The share of the requests that were reads, where the tool's own names tell.
    pub read_share: Option<f64>,
    /// The file that latte ran.
    pub script: Option<String>,
    /// The replication factor, where the text states it.
    pub rf: Option<f64>,
    /// The consistency level in capitals with no underscore, or empty.
    pub consistency: String,
    /// The size of a row, where the tool has a usual one.
    pub usual_row: Option<Bytes>,
}

/// A few seconds of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// From the start of the run.
    pub end: Seconds,
    pub rate: Rate,
    /// The 99th percentile, in milliseconds.
    pub latency: f64,
}

/// Why a paste is not a run, in words for the user.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ReportError {
    #[error(
        "This is over the limit of 50 MB. Run latte with “--sampling 10s” for a smaller report."
    )]
    TooLarge,
    #[error(
        "This is not a benchmark’s result. Expected the JSON file that latte writes, or the \
         output of cassandra-stress."
    )]
    Foreign,
    #[error("The JSON is cut short or malformed at line {0}. Open the whole file.")]
    BrokenJson(usize),
    #[error(
        "This stops before the end of cassandra-stress’s results. Paste it down to “Total \
         operation time”."
    )]
    CutShort,
}

/// Tells the tool by the text.
pub fn read(text: &str) -> Result<Run, ReportError> {
    if text.len() > LARGEST_REPORT {
        return Err(ReportError::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}').trim_start();
    // A shell's prompt or a code fence may stand on the line above the JSON.
    let below = text.split_once('\n').map(|(_, rest)| rest.trim_start());
    match [Some(text), below].into_iter().flatten().find(|text| text.starts_with('{')) {
        Some(json) => latte::read(json),
        None => stress::read(text),
    }
}

impl Run {
    /// The mean rate between two shares of its length, if any interval ends there.
    pub fn rate_between(&self, from: f64, until: f64) -> Option<Rate> {
        let (mut start, mut requests, mut seconds) = (0.0, 0.0, 0.0);
        for Interval { end, rate, .. } in &self.intervals {
            let span = end.0.min(self.length.0 * until) - f64::max(start, self.length.0 * from);
            (requests, seconds) = (requests + rate.0 * span.max(0.0), seconds + span.max(0.0));
            start = end.0;
        }
        (seconds > 0.0).then(|| Rate(requests / seconds))
    }

    /// That of its last third, when compaction has had time to build up.
    pub fn sustained(&self) -> Rate {
        self.rate_between(2.0 / 3.0, 1.0).unwrap_or(self.rate)
    }
}

/// The share of some named operations' weight that is for reads, unless a name does not tell.
fn read_share<'n>(operations: impl Iterator<Item = (&'n str, f64)>) -> Option<f64> {
    let (mut reads, mut all) = (0.0, 0.0);
    for (name, weight) in operations {
        let is = |words: [&str; 3]| words.iter().any(|word| name.to_lowercase().contains(word));
        if is(["read", "select", "get"]) {
            reads += weight;
        } else if !is(["write", "insert", "update"]) {
            return None;
        }
        all += weight;
    }
    (all > 0.0).then(|| reads / all)
}
