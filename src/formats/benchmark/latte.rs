//! The report that `latte run -o` writes. What is not declared here is never held.

use serde::Deserialize;

use super::{Interval, ReportError, Run, read_share};
use crate::base::units::{Rate, Seconds};

#[derive(Deserialize)]
struct Report {
    #[serde(default)]
    conf: Settings,
    #[serde(default)]
    percentiles: Vec<f64>,
    result: Outcome,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    rate: Option<f64>,
    threads: Option<f64>,
    functions: Vec<Function>,
    workload: String,
    params: Vec<(String, String)>,
    connection: Connection,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Connection {
    consistency: String,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    weight: f64,
}

#[derive(Deserialize)]
struct Outcome {
    elapsed_time_s: f64,
    cpu_time_s: Option<f64>,
    /// In percent of all the client's processors.
    cpu_util: Option<f64>,
    error_count: f64,
    req_throughput: Mean,
    cycle_throughput: Option<Mean>,
    #[serde(default)]
    log: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    time_s: f64,
    duration_s: f64,
    req_throughput: Option<f64>,
    cycle_latency: Option<Latencies>,
}

#[derive(Deserialize)]
struct Latencies {
    percentiles: Vec<Mean>,
}

/// JSON has no NaN, so a mean of nothing is null.
#[derive(Deserialize)]
struct Mean {
    value: Option<f64>,
}

/// JSON of any other shape is foreign. Whatever follows it is passed over.
pub fn read(text: &str) -> Result<Run, ReportError> {
    let report = Report::deserialize(&mut serde_json::Deserializer::from_str(text));
    let Report { conf, percentiles, result } = report.map_err(|error| {
        if error.is_data() { ReportError::Foreign } else { ReportError::BrokenJson(error.line()) }
    })?;
    let rank = percentiles.iter().position(|rank| *rank == 99.0);
    let interval = |sample: &Sample| {
        let latency = || sample.cycle_latency.as_ref()?.percentiles.get(rank?)?.value;
        Interval {
            end: Seconds(sample.time_s + sample.duration_s),
            rate: Rate(sample.req_throughput.unwrap_or(0.0)),
            latency: latency().unwrap_or(0.0),
        }
    };
    let rate = result.req_throughput.value.unwrap_or(0.0);
    // Its limit is on cycles, each of which may make several requests.
    let cycles = result.cycle_throughput.and_then(|mean| mean.value).filter(|cycles| *cycles > 0.0);
    let of_threads = result
        .cpu_time_s
        .zip(conf.threads)
        .map(|(time, threads)| time / threads / result.elapsed_time_s);
    Ok(Run {
        tool: "latte",
        length: Seconds(result.elapsed_time_s),
        rate: Rate(rate),
        intervals: result.log.iter().map(interval).collect(),
        errors: result.error_count,
        rate_limit: conf.rate.map(|limit| Rate(limit * cycles.map_or(1.0, |cycles| rate / cycles))),
        client_load: of_threads
            .into_iter()
            .chain(result.cpu_util.map(|it| it / 100.0))
            .reduce(f64::max),
        read_share: read_share(conf.functions.iter().map(|it| (it.name.as_str(), it.weight))),
        rf: conf.params.iter().find(|(name, _)| name == "rf").and_then(|(_, rf)| rf.parse().ok()),
        script: Some(conf.workload),
        consistency: conf.connection.consistency.to_uppercase().replace('_', ""),
        usual_row: None,
    })
}
