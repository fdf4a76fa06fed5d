//! What rustfmt does not check: documentation, and the width of lines inside macros.

use std::fs;
use std::path::Path;

use crate::layers::sources;

const WIDEST_LINE: usize = 100;
const ITEMS: [&str; 7] = ["fn", "struct", "enum", "const", "static", "type", "trait"];

/// The `path:line` of each fault under a folder. `is_fault` gets a line and those above it.
fn faults(folder: &str, is_fault: fn(&str, &[&str]) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
        let source = fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> = source.lines().collect();
        let faulty = (0..lines.len()).filter(|&index| is_fault(lines[index], &lines[..index]));
        found.extend(faulty.map(|index| format!("{}:{}", path.display(), index + 1)));
    }
    found
}

fn lacks_documentation(line: &str, above: &[&str]) -> bool {
    let mut words = line.split_whitespace().filter(|word| !["async", "unsafe"].contains(word));
    if words.next() != Some("pub") || !words.next().is_some_and(|word| ITEMS.contains(&word)) {
        return false;
    }
    let before = above.iter().rev().map(|line| line.trim()).find(|line| !line.starts_with("#["));
    !before.is_some_and(|line| line.starts_with("///")) && !is_in_a_template(above)
}

/// Items in a `macro_rules!` template get their documentation where the macro is called.
fn is_in_a_template(above: &[&str]) -> bool {
    let edge = above.iter().rfind(|line| line.starts_with("macro_rules!") || line.starts_with('}'));
    edge.is_some_and(|line| line.starts_with("macro_rules!"))
}

#[test]
fn every_public_item_is_documented() {
    assert_eq!(faults("src", lacks_documentation), [""; 0]);
}

#[test]
fn no_line_is_too_wide() {
    for folder in ["src", "tests/native", "fuzz"] {
        assert_eq!(faults(folder, |line, _| line.chars().count() > WIDEST_LINE), [""; 0]);
    }
}
