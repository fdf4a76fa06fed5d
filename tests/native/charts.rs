use plotters::style::BLACK;
use plotters_svg::SVGBackend;
use ringsize::base::chart::draw::Canvas;
use ringsize::base::chart::{Chart, Hue};
use ringsize::views::overview::charts;

use crate::support::*;

pub fn drawn(chart: &Chart) -> String {
    let mut svg = String::new();
    let palette = Hue::VARIABLES.map(|_| BLACK);
    Canvas::new(SVGBackend::with_string(&mut svg, (520, 280)), 1.0, &palette)
        .plot(&chart.plot, None)
        .unwrap();
    svg + &format!("{:?}", chart.legend)
}

#[test]
fn the_bucket_chart_marks_the_limits_and_prices_each_rung() {
    let chart = charts::buckets(analyse("preset=chat").open()).unwrap();
    for label in ["Target 10 MB", "Limit 100 MB", "6 MB"] {
        assert_says(&drawn(&chart), label);
    }
    assert_eq!(chart.stops[11].1, ["1 day", "8.64 GB", "8.64 million", "1", "25"]);
}

#[test]
fn the_disk_chart_levels_off_below_the_headroom_line() {
    let chart = charts::disk(&analyse("preset=inbox"));
    assert_says(&chart.summary, "1.18 TB, 59.1% of its disk, after 98 days");
    assert_says(&drawn(&chart), "Fill to 1.2 TB");
}

#[test]
fn the_sweep_finds_where_the_bottleneck_flips() {
    // Writes need 11.43 nodes, which is 8.82 days on disk: 2 of grace, two 6-hour windows and a TTL
    // of 6.32.
    assert_says(&charts::sweep(&analyse("preset=inbox")).summary, "Below 6.3");
    assert_says(
        &charts::sweep(&analyse("preset=inbox")).summary,
        "limited by the rate of writes. Above it, by disk space",
    );
    assert_eq!(charts::sweep(&analyse("preset=inbox&sweep=row")).title, "Nodes by row size");
}

#[test]
fn the_bridge_says_why() {
    let summary = charts::bridge(&analyse("preset=inbox")).summary;
    assert_eq!(
        summary,
        "A quick napkin estimate gives 117 per DC. The plan adds 3 for the grace period, 8 for \
         the lag in dropping expired rows and 1 for even racks."
    );
}

#[test]
fn the_hot_key_chart_shows_collisions() {
    assert_says(
        &charts::hot_key(analyse("preset=feed&nodes=12").open()).unwrap().summary,
        "holds 7 of them and takes 17.5k/s",
    );
}

#[test]
fn only_a_hot_key_has_a_chart() {
    let has_chart = |link| charts::hot_key(analyse(link).open()).is_some();
    assert_eq!(
        ["preset=feed", "preset=inbox", "preset=inbox&hot="].map(has_chart),
        [true, false, false]
    );
}
