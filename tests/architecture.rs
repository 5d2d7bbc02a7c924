//! Imports go one way, and only the window knows its toolkit.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder of `src`, and the others that it may use.
const LAYERS: [(&str, &[&str]); 12] = [
    ("core", &[]),
    ("formats", &["core"]),
    ("explain", &["core", "formats"]),
    ("store", &["core", "formats"]),
    ("check", &["core", "formats", "explain"]),
    ("picture", &["core", "formats", "explain"]),
    ("builtin", &["core", "formats", "explain", "check"]),
    ("practice", &["core", "formats", "explain", "check"]),
    ("lesson", &["core", "formats", "explain", "check", "picture", "builtin"]),
    ("cli", &["core", "formats", "explain", "check", "picture", "builtin", "lesson"]),
    ("document", &["core", "formats", "explain", "check", "picture", "builtin", "lesson", "practice"]),
    ("ui", &["core", "formats", "explain", "check", "picture", "builtin", "lesson", "practice", "store", "document"]),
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
        // The third course is a test, which hands its file to the command.
        for file in sources(&folder).into_iter().filter(|file| !file.ends_with("third_course.rs")) {
            let text = fs::read_to_string(&file).unwrap();
            assert_eq!(forbidden.iter().find(|name| text.contains(*name)), None, "in {}", file.display());
        }
    }
}

fn all_sources() -> Vec<(PathBuf, String)> {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let rust = files.into_iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    rust.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// The identifier that `text` starts with.
fn first_word(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap()
}

#[test]
fn the_parts_of_the_window_do_not_import_each_other_in_a_circle() {
    let ui = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join("ui");
    // A file and a folder are each one part: its path without `.rs`.
    let mut imports: Vec<(PathBuf, PathBuf)> = Vec::new();
    for (file, text) in all_sources().into_iter().filter(|(file, _)| file.starts_with(&ui)) {
        let part = if file.ends_with("mod.rs") { file.parent().unwrap().to_owned() } else { file.with_extension("") };
        let Some(top) = part.strip_prefix(&ui).unwrap().iter().next().map(|name| ui.join(name)) else { continue };
        let text = text.split("#[cfg(test)]").next().unwrap();
        for (from, prefix, folder) in [(&part, "super::", part.parent().unwrap()), (&top, "crate::ui::", &ui)] {
            for rest in text.split(prefix).skip(1) {
                let list = rest.strip_prefix('{').map_or(first_word(rest), |list| list.split('}').next().unwrap());
                imports.extend(list.split(',').map(|name| (from.clone(), folder.join(first_word(name.trim())))));
            }
        }
    }
    imports.retain(|(from, to)| from != to);
    assert!(imports.contains(&(ui.join("app"), ui.join("keys"))));
    // Whatever imports nothing that is left can go. Only a circle, and what leads to it, stays.
    while let Some(index) = imports.iter().position(|(_, to)| !imports.iter().any(|(from, _)| from == to)) {
        imports.swap_remove(index);
    }
    assert_eq!(imports, []);
}

/// The folders of `check`. Each may use those before it.
const CHECK_LAYERS: [&str; 7] = ["model", "source", "intake", "run", "judge", "courses", "render"];

/// The first name of each path that leads into `check`, in a file that lies so many modules deep in it.
fn names_used_in_check(code: &str, depth: usize) -> Vec<&str> {
    let up_to_check = "super::".repeat(depth);
    let prefixes = ["crate::check::", &up_to_check];
    prefixes.into_iter().flat_map(|prefix| code.split(prefix).skip(1).map(first_word)).collect()
}

fn declared_types(code: &str) -> impl Iterator<Item = &str> {
    ["struct ", "enum "].into_iter().flat_map(|keyword| code.split(keyword).skip(1).map(first_word))
}

/// A path must name its layer, and the front of `check` passes nothing on. So no re-export can hide a use.
#[test]
fn each_layer_of_check_uses_only_those_before_it() {
    let check = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join("check");
    assert!(!fs::read_to_string(check.join("mod.rs")).unwrap().contains("use "));
    let mut files = Vec::new();
    for (file, text) in all_sources() {
        let Ok(inside) = file.strip_prefix(&check) else { continue };
        if inside != Path::new("mod.rs") && !inside.starts_with("tests") {
            let layer = CHECK_LAYERS.iter().position(|layer| inside.starts_with(layer));
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned();
            files.push((layer.expect("every file is in a layer"), inside.to_owned(), code));
        }
    }
    let mut uses = 0;
    for (layer, file, code) in &files {
        let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
        for name in names_used_in_check(code, depth) {
            assert!(CHECK_LAYERS[..=*layer].contains(&name), "{} uses check::{name}", file.display());
            uses += 1;
        }
        // A method that a later layer adds to a type could be called from an earlier one, with no import.
        let same_layer = files.iter().filter(|(other, ..)| other == layer);
        let own_types: Vec<&str> = same_layer.flat_map(|(.., code)| declared_types(code)).collect();
        for line in code.lines().filter(|line| line.starts_with("impl") && !line.contains(" for ")) {
            let name = first_word(line.split_whitespace().nth(1).unwrap());
            assert!(own_types.contains(&name), "{} adds methods to {name}", file.display());
        }
    }
    assert!(uses > 100);
    assert_eq!(names_used_in_check("use super::super::render::text; use super::exam;", 2), ["render"]);
}

#[test]
fn a_students_code_has_one_door() {
    let check = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join("check");
    let starts_a_process = |text: &str| text.split("#[cfg(test)]").next().unwrap().contains("Command::new");
    let files = all_sources().into_iter().filter(|(file, text)| file.starts_with(&check) && starts_a_process(text));
    let mut names: Vec<String> =
        files.map(|(file, _)| file.strip_prefix(&check).unwrap().display().to_string().replace('\\', "/")).collect();
    names.sort();
    // Two make the command of a `Launch`. The others start a test's shell, the watchdog, and `java -version`.
    let expected = [
        "courses/third_course.rs",
        "run/confine/macos.rs",
        "run/confine/mod.rs",
        "run/group/unix.rs",
        "run/java/find_jdk.rs",
    ];
    assert_eq!(names, expected);
}
