//! Imports go one way, and only the window knows its toolkit.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder of `src`, and the others that it may use.
const LAYERS: [(&str, &[&str]); 9] = [
    ("core", &[]),
    ("formats", &["core"]),
    ("explain", &["core", "formats"]),
    ("store", &["core", "formats"]),
    ("check", &["core", "formats", "explain"]),
    ("builtin", &["core", "formats", "explain", "check"]),
    ("cli", &["core", "formats", "explain", "check", "builtin"]),
    ("document", &["core", "formats", "explain", "check", "builtin"]),
    ("ui", &["core", "formats", "explain", "check", "builtin", "store", "document"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for folder in fs::read_dir(&src)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir() && !path.ends_with("bin"))
    {
        let (layer, below) =
            LAYERS.into_iter().find(|(layer, _)| folder.ends_with(layer)).expect("every folder is a layer");
        let mut forbidden = vec!["crate::{".to_owned()];
        forbidden.extend(
            LAYERS
                .iter()
                .filter(|(other, _)| *other != layer && !below.contains(other))
                .map(|(other, _)| format!("crate::{other}")),
        );
        forbidden.extend(["egui", "eframe", "rfd"].into_iter().filter(|_| layer != "ui").map(str::to_owned));
        forbidden.extend(
            ["std::fs", "std::io", "std::time", "std::thread"]
                .into_iter()
                .filter(|_| layer == "core")
                .map(str::to_owned),
        );
        for file in sources(&folder) {
            let text = fs::read_to_string(&file).unwrap();
            assert_eq!(forbidden.iter().find(|name| text.contains(*name)), None, "in {}", file.display());
        }
    }
}
