//! What cassandra-stress prints: a line for each interval, and then its results. A sweep over
//! thread counts prints several runs.

use super::{Interval, ReportError, Run, read_share};
use crate::base::units::{Bytes, Rate, Seconds};

/// The places of an interval's figures, after its type and its total.
const RATE: usize = 2;
const LATENCY: usize = 8;
const TIME: usize = 11;
/// How each setting is given in the command, and in the settings that are echoed.
const LIMITS: [&str; 4] = ["throttle=", "fixed=", "limit=", "opsper sec:"];
const RF: [&str; 1] = ["factor="];
const LEVEL: [&str; 2] = [" cl=", "consistency level:"];
/// Five columns of 34 bytes.
const USUAL_ROW: Bytes = Bytes(170.0);

/// The fastest of its runs, passing over short trials and those with errors.
pub fn read(text: &str) -> Result<Run, ReportError> {
    let (mut runs, mut run) = (Vec::new(), Run::default());
    let mut settings = Run { tool: "cassandra-stress", usual_row: Some(USUAL_ROW), ..run.clone() };
    for line in text
        .split(['\n', '\r'])
        .map(|line| line.trim_start_matches(['>', ' ', '\t']).to_lowercase())
    {
        note_settings(&line, &mut settings);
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
                let Run { length, rate, intervals, errors, read_share, .. } =
                    std::mem::take(&mut run);
                runs.push(Run { length, rate, intervals, errors, read_share, ..settings.clone() });
            }
            _ => {}
        }
    }
    let longest = runs.iter().map(|run| run.length.0).fold(0.0, f64::max);
    let merit =
        |run: &Run| (run.length.0 >= longest / 2.0, run.errors == 0.0, run.sustained().0 as u64);
    let cause = if run == Run::default() { ReportError::Foreign } else { ReportError::CutShort };
    runs.into_iter().max_by_key(merit).ok_or(cause)
}

/// They hold for every run that follows.
fn note_settings(line: &str, settings: &mut Run) {
    let after = |words: &[&str]| words.iter().find_map(|word| Some(line.split_once(word)?.1));
    let positive = |words| after(words).and_then(whole).filter(|number| *number > 0.0);
    settings.rate_limit = positive(&LIMITS).map(Rate).or(settings.rate_limit);
    settings.rf = positive(&RF).or(settings.rf);
    let level = after(&LEVEL).and_then(|rest| rest.split_whitespace().next());
    if let Some(level) = level.filter(|_| !line.starts_with("serial")) {
        settings.consistency = level.to_uppercase().replace('_', "");
    }
}

/// Rates and counts are whole, so whatever parts their digits only groups them. A console that
/// lacks the locale's space prints a question mark for it.
fn whole(text: &str) -> Option<f64> {
    let is_of_a_number =
        |it: &char| it.is_ascii_digit() || it.is_whitespace() || ",.'’?\u{fffd}".contains(*it);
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
