//! Prints the opening page's HTML, which the site shows until the wasm has loaded.

fn main() {
    let today = std::time::UNIX_EPOCH.elapsed().expect("the clock is past 1970").as_secs_f64();
    print!(
        "{}",
        futures_executor::block_on(ringsize::ui::opening_page(ringsize::base::units::Seconds(
            today
        )))
    );
}
