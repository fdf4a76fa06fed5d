//! The page's entry point.

fn main() {
    ringsize::ui::start();
}
