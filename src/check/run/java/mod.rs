//! Compiles a student's `GameOfLife.java` against our own helper classes, and runs it in a harness.

mod find_jdk;
mod jdk;
mod jvm;
mod protocol;
pub(super) mod syntax;

use std::fs;
use std::time::Duration;

use self::jdk::Jdk;
use self::jvm::JavaStudent;
use super::process::{self, End};
use super::{Build, BuildError, MOST_BUILD_ERRORS, scratch_folder};
use crate::check::student::Halt;
use crate::core::Progress;

const THEIR_FILE: &str = "conwaygame/GameOfLife.java";
const COMPILE_TIME: Duration = Duration::from_secs(120);

const OUR_FILES: [(&str, &str); 8] = [
    ("conwaygame/StdIn.java", include_str!("conwaygame/StdIn.java")),
    ("conwaygame/StdOut.java", include_str!("conwaygame/StdOut.java")),
    ("conwaygame/WeightedQuickUnionUF.java", include_str!("conwaygame/WeightedQuickUnionUF.java")),
    ("lifedriver/BoardFile.java", include_str!("lifedriver/BoardFile.java")),
    ("lifedriver/Harness.java", include_str!("lifedriver/Harness.java")),
    ("lifedriver/Recorder.java", include_str!("lifedriver/Recorder.java")),
    ("lifedriver/Sink.java", include_str!("lifedriver/Sink.java")),
    ("lifedriver/Student.java", include_str!("lifedriver/Student.java")),
];

pub(super) fn build(source: &str, progress: Progress<'_>) -> Result<Build, Halt> {
    let (jdk, scratch) = (Jdk::find()?, scratch_folder()?);
    for folder in ["classes", "conwaygame", "lifedriver"] {
        fs::create_dir(scratch.path().join(folder))?;
    }
    let mut javac = jdk.compiler(scratch.path());
    // Theirs comes last, so that a class of the same name as ours is an error in their file.
    for (name, text) in OUR_FILES.into_iter().chain([(THEIR_FILE, source)]) {
        fs::write(scratch.path().join(name), text)?;
        javac.arg(name);
    }
    let compiled = process::run(javac, COMPILE_TIME, progress)?.map_err(jdk::unusable)?;

    let has_class = scratch.path().join("classes/conwaygame/GameOfLife.class").exists();
    let mut errors = errors_in(&compiled.all_text());
    if !matches!(compiled.end, End::Exited(_)) {
        errors.push(BuildError::new(None, "the compiler ran out of time or memory on this file"));
    } else if errors.is_empty() && !compiled.has_succeeded() {
        return Err(jdk::unusable(compiled.all_text()));
    } else if !has_class && !names_package(source) {
        // Without it none of the course's classes is found, and every other error follows from that.
        errors = vec![BuildError::new(Some(1), "the file must start with the line: package conwaygame;")];
    } else if !has_class && errors.is_empty() {
        errors.push(BuildError::new(Some(1), "the file has no class named GameOfLife in package conwaygame"));
    }
    Ok(if errors.is_empty() {
        Build::Ready { student: Box::new(JavaStudent::new(jdk, scratch)), note: None }
    } else {
        Build::Failed(errors)
    })
}

fn names_package(source: &str) -> bool {
    source.split(';').any(|statement| statement.split_whitespace().rev().take(2).eq(["conwaygame", "package"]))
}

/// Reads messages such as `GameOfLife.java:12: error: cannot find symbol`, and the `symbol:` line under them.
fn errors_in(output: &str) -> Vec<BuildError> {
    let mut errors: Vec<BuildError> = Vec::new();
    for line in output.lines() {
        let place = line.strip_prefix("conwaygame").and_then(|rest| rest.get(1..)?.strip_prefix("GameOfLife.java:"));
        if let Some((number, message)) = place.and_then(|rest| rest.split_once(": error: ")) {
            errors.push(BuildError::new(number.parse().ok(), message));
        } else if let Some(symbol) = line.strip_prefix("  symbol:")
            && let Some(error) = errors.last_mut()
        {
            error.message = format!("{}: {}", error.message, symbol.trim());
        }
    }
    errors.truncate(MOST_BUILD_ERRORS);
    errors
}
