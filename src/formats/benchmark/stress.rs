//! What cassandra-stress prints: a line for each interval, and then its results. A sweep over
//! thread counts prints several runs.

use super::{Interval, ReportError, Run, read_share};
use crate::base::units::{Rate, Seconds};

/// The places of an interval's figures, after its type and its total.
const RATE: usize = 2;
const LATENCY: usize = 8;
const TIME: usize = 11;
/// How a limit on the rate is given in the command, and in the settings that are echoed.
const LIMITS: [&str; 4] = ["throttle=", "fixed=", "limit=", "opsper sec:"];

/// The fastest of its runs.
pub fn read(text: &str) -> Result<Run, ReportError> {
    let (mut runs, mut run, mut rate_limit) = (Vec::new(), Run::default(), None);
    for line in text.lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).to_lowercase()) {
        let limit = LIMITS.iter().find_map(|word| whole(line.split_once(word)?.1));
        rate_limit = limit.filter(|limit| *limit > 0.0).map(Rate).or(rate_limit);
        if let Some(interval) = interval(&line) {
            // A warm-up, or the last step of a sweep, starts its clock again.
            if run.intervals.last().is_some_and(|last| last.end > interval.end) {
                run.intervals.clear();
            }
            run.intervals.push(interval);
        }
        let Some((label, value)) = line.split_once(':') else { continue };
        match label.trim() {
            "op rate" => {
                (run.rate, run.read_share) = (Rate(whole(value).unwrap_or(0.0)), mix(value))
            }
            "total errors" => run.errors = whole(value).unwrap_or(0.0),
            "total operation time" => {
                let parts = value.split(':').filter_map(whole);
                run.length = Seconds(parts.fold(0.0, |sum, part| sum * 60.0 + part));
                runs.push(Run { tool: "cassandra-stress", rate_limit, ..std::mem::take(&mut run) });
            }
            _ => {}
        }
    }
    let best =
        runs.into_iter().max_by(|left, right| left.sustained().0.total_cmp(&right.sustained().0));
    best.ok_or(if run == Run::default() { ReportError::Foreign } else { ReportError::CutShort })
}

/// Rates and counts are whole, so whatever parts their digits only groups them.
fn whole(text: &str) -> Option<f64> {
    let is_of_a_number =
        |it: &char| it.is_ascii_digit() || it.is_whitespace() || ",.'’".contains(*it);
    let digits: String =
        text.chars().take_while(is_of_a_number).filter(char::is_ascii_digit).collect();
    digits.parse().ok()
}

/// From `[read: 300 op/s, write: 700 op/s]`.
fn mix(value: &str) -> Option<f64> {
    let operations = value.split_once('[')?.1.split("op/s").filter_map(|part| part.split_once(':'));
    read_share(operations.map(|(name, rate)| (name, whole(rate).unwrap_or(0.0))))
}

/// Figures are padded, so a comma before a space parts them, and any other is a decimal one.
fn interval(line: &str) -> Option<Interval> {
    let fields: Vec<&str> =
        line.strip_prefix("total").map(|_| line.split(", "))?.take(TIME + 1).collect();
    let figure = |place: usize| fields.get(place)?.trim().replace(',', ".").parse::<f64>().ok();
    Some(Interval {
        end: Seconds(figure(TIME)?),
        rate: Rate(figure(RATE)?),
        latency: figure(LATENCY)?,
    })
}
