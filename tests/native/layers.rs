//! Each layer of `src/` imports only from those below it.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, with the others that it may use.
const LAYERS: [(&str, &[&str]); 7] = [
    ("base", &[]),
    ("formats", &["base"]),
    ("plan", &["base"]),
    ("views", &["base", "formats", "plan"]),
    ("worker", &["base", "formats", "plan", "views"]),
    ("ui", &["base", "formats", "plan", "views", "worker"]),
    ("bin", &["base", "formats", "plan", "views", "worker", "ui"]),
];

/// Every Rust file under a folder.
pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// What a file names at the crate's root that its layer may not use. `depth` is how many `super`s
/// lead from it to the root.
fn trespasses(source: &str, layer: &str, depth: usize) -> Vec<String> {
    let (_, allowed) = LAYERS.iter().find(|(name, _)| *name == layer).expect("a known layer");
    let roots = ["crate::".to_owned(), "super::".repeat(depth.max(1))];
    let paths = roots.iter().flat_map(|root| source.split(root.as_str()).skip(1));
    // A list in braces gives an empty name, and so is refused: it could hide anything.
    let names =
        paths.map(|path| path.split(|letter: char| !letter.is_alphanumeric()).next().unwrap());
    names.filter(|name| *name != layer && !allowed.contains(name)).map(str::to_owned).collect()
}

#[test]
fn no_import_goes_the_wrong_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in sources(&root).into_iter().filter(|path| !path.ends_with("lib.rs")) {
        let parts: Vec<_> = path.strip_prefix(&root).unwrap().iter().collect();
        let depth = parts.len() - usize::from(path.ends_with("mod.rs"));
        let found =
            trespasses(&fs::read_to_string(&path).unwrap(), parts[0].to_str().unwrap(), depth);
        assert_eq!(found, [""; 0], "{}", path.display());
    }
}

#[test]
fn an_import_the_wrong_way_is_caught() {
    assert_eq!(
        trespasses("use crate::views::Block; use crate::base::units;", "plan", 2),
        ["views"]
    );
    assert_eq!(
        trespasses("super::super::formats::cql::schema::read(text)", "plan", 2),
        ["formats"]
    );
    assert_eq!(trespasses("use crate::{views::Block};", "plan", 2), [""]);
}
