//! What keeps a run from counting as a measurement.

use crate::base::units::print::{counted, share};
use crate::base::units::{MINUTE, Seconds};
use crate::formats::benchmark::Run;
use crate::plan::advice::{Finding, Severity};

/// Rules of thumb.
const SHORTEST: Seconds = Seconds(10.0 * MINUTE);
const BUSIEST_CLIENT: f64 = 0.85;
const NEAR_ITS_LIMIT: f64 = 0.95;
/// A run is slowing if its last third is this far below its second, and still falls within itself.
const FALL_BETWEEN_THIRDS: f64 = 0.05;
const FALL_WITHIN_A_THIRD: f64 = 0.02;

/// None of them for a run that counts.
pub fn faults(run: &Run) -> Vec<Finding> {
    [too_short, errors, slowing, rate_limited, client_limited]
        .iter()
        .filter_map(|check| check(run))
        .collect()
}

fn too_short(run: &Run) -> Option<Finding> {
    let detail = format!(
        "It lasted {}, and a run counts from {SHORTEST}. Compaction has had no time to build up, \
         so its rate is too high. Run it for 30 minutes.",
        run.length
    );
    (run.length < SHORTEST * 0.99)
        .then(|| Severity::Warning.finding("short-run", "The run is too short", detail))
}

fn errors(run: &Run) -> Option<Finding> {
    let detail = match run.errors {
        0.0 if run.sustained().0 > 0.0 => return None,
        0.0 => "No request succeeded in its last third.".to_owned(),
        errors => format!(
            "{} failed, so the nodes did not keep this rate up. Lower the concurrency, and run it \
             again.",
            counted(errors, "request")
        ),
    };
    Some(Severity::Warning.finding("run-errors", "The run had errors", detail))
}

fn slowing(run: &Run) -> Option<Finding> {
    let sixths = |from: f64, until: f64| run.rate_between(from / 6.0, until / 6.0);
    let fall = 1.0 - run.sustained() / sixths(2.0, 4.0)?;
    let is_slowing = fall > FALL_BETWEEN_THIRDS
        && 1.0 - sixths(5.0, 6.0)? / sixths(4.0, 5.0)? > FALL_WITHIN_A_THIRD;
    is_slowing.then(|| {
        let detail = format!(
            "Its last third was {} slower than its second, and the rate was still falling. Run it \
             for longer.",
            share(fall)
        );
        Severity::Warning.finding("still-slowing", "The run was still slowing", detail)
    })
}

fn rate_limited(run: &Run) -> Option<Finding> {
    let limit = run.rate_limit.filter(|limit| run.sustained() >= *limit * NEAR_ITS_LIMIT)?;
    let detail = format!(
        "It was told not to pass {limit}, and it reached that. The nodes may take more, so run it \
         with no limit."
    );
    Some(Severity::Warning.finding(
        "rate-limited",
        "The run was held back by its rate setting",
        detail,
    ))
}

fn client_limited(run: &Run) -> Option<Finding> {
    let load = run.client_load.filter(|load| *load >= BUSIEST_CLIENT)?;
    let detail = format!(
        "It was {} busy, so this measures the client. Give it more threads, or a larger machine.",
        share(load.min(1.0))
    );
    Some(Severity::Warning.finding("client-limited", "The client was the limit", detail))
}
