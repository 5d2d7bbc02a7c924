//! Compiles a student's `GameOfLife.java` against our own helper classes, and runs it in a harness.

mod classes;
mod compiler;
mod find_jdk;
mod jdk;
mod jvm;
mod protocol;
mod read_trace;
mod resident;
mod student;

use std::fs;
use std::path::Path;

use self::classes::Classes;
use self::jdk::Jdk;
use self::student::JavaStudent;
use super::process::{self, End, Finished};
use super::{Build, BuildError, MOST_BUILD_ERRORS, ScratchFolder};
use crate::check::source::metering;
use crate::check::source::syntax::JavaFile;
use crate::check::{CheckError, Limits, Result};
use crate::core::Progress;

const THEIR_FILE: &str = "conwaygame/GameOfLife.java";
const METERED_FILE: &str = "metered/GameOfLife.java";
const UNMETERED: &str = "The steps of this file could not be counted, so only the clock limited it.";

const OUR_FILES: [(&str, &str); 16] = [
    ("conwaygame/StdIn.java", include_str!("conwaygame/StdIn.java")),
    ("conwaygame/StdOut.java", include_str!("conwaygame/StdOut.java")),
    ("conwaygame/WeightedQuickUnionUF.java", include_str!("conwaygame/WeightedQuickUnionUF.java")),
    ("lifedriver/BoardFile.java", include_str!("lifedriver/BoardFile.java")),
    ("lifedriver/CopyCompiler.java", include_str!("lifedriver/CopyCompiler.java")),
    ("lifedriver/Game.java", include_str!("lifedriver/Game.java")),
    ("lifedriver/Grids.java", include_str!("lifedriver/Grids.java")),
    ("lifedriver/Harness.java", include_str!("lifedriver/Harness.java")),
    ("lifedriver/Meter.java", include_str!("lifedriver/Meter.java")),
    ("lifedriver/Recorder.java", include_str!("lifedriver/Recorder.java")),
    ("lifedriver/Sink.java", include_str!("lifedriver/Sink.java")),
    ("lifedriver/Statics.java", include_str!("lifedriver/Statics.java")),
    ("lifedriver/Switch.java", include_str!("lifedriver/Switch.java")),
    ("lifedriver/TheirClass.java", include_str!("lifedriver/TheirClass.java")),
    ("lifedriver/Versions.java", include_str!("lifedriver/Versions.java")),
    ("lifedriver/Watcher.java", include_str!("lifedriver/Watcher.java")),
];

pub(super) fn build(source: &str, limits: &Limits, progress: Progress<'_>) -> Result<Build> {
    let jdk = Jdk::find()?;
    let scratch = ScratchFolder::new()?;
    let file = JavaFile::parse(source);
    let metered = file.as_ref().map(metering::metered_copy);
    // Theirs comes after ours, so that a class of the same name as one of ours is an error in their file.
    let untouched = [&OUR_FILES[..], &[(THEIR_FILE, source)]].concat();
    let both: Vec<_> = untouched.iter().copied().chain(metered.as_deref().map(|copy| (METERED_FILE, copy))).collect();

    let mut compiled = compile(&jdk, scratch.path(), &both, limits, progress)?;
    let is_metered = compiled.has_succeeded() && scratch.path().join("classes/metered/GameOfLife.class").exists();
    if !compiled.has_succeeded() && errors_in(&compiled.all_text()).is_empty() {
        // Only the copy is at fault, which must not count against the student.
        compiled = compile(&jdk, scratch.path(), &untouched, limits, progress)?;
    }

    let has_class = scratch.path().join("classes/conwaygame/GameOfLife.class").exists();
    let mut errors = errors_in(&compiled.all_text());
    if errors.is_empty() && !compiled.has_succeeded() {
        return Err(jdk::unusable(compiled.all_text()));
    } else if !has_class && !names_package(source) {
        // Without it none of the course's classes is found, and every other error follows from that.
        errors = vec![BuildError::new(Some(1), "the file must start with the line: package conwaygame;")];
    } else if !has_class && errors.is_empty() {
        errors.push(BuildError::new(Some(1), "the file has no class named GameOfLife in package conwaygame"));
    }
    if !errors.is_empty() {
        return Ok(Build::Failed(errors));
    }
    let opens_files = file.is_none_or(|file| file.may_open_files());
    let student = JavaStudent::new(Classes { jdk, scratch, is_metered, opens_files, limits: *limits }, source);
    Ok(Build::Ready { student: Box::new(student), note: (!is_metered).then(|| UNMETERED.to_owned()) })
}

fn compile(
    jdk: &Jdk,
    scratch: &Path,
    files: &[(&str, &str)],
    limits: &Limits,
    progress: Progress<'_>,
) -> Result<Finished> {
    for folder in ["classes", "conwaygame", "lifedriver", metering::PACKAGE] {
        fs::create_dir_all(scratch.join(folder))?;
    }
    let mut javac = jdk.compiler(scratch);
    for (name, text) in files {
        fs::write(scratch.join(name), text)?;
        javac.arg(name);
    }
    let compiled = process::run(javac, limits.build_time, limits, progress)?.map_err(jdk::unusable)?;
    let stopped = || CheckError::Trouble("the compiler was stopped at its limit of time, memory or output".to_owned());
    if matches!(compiled.end, End::Exited(_)) { Ok(compiled) } else { Err(stopped()) }
}

fn names_package(source: &str) -> bool {
    source.split(';').any(|statement| statement.split_whitespace().rev().take(2).eq(["conwaygame", "package"]))
}

/// Reads messages such as `GameOfLife.java:12: error: cannot find symbol`, and the `symbol:` line under them.
fn errors_in(output: &str) -> Vec<BuildError> {
    let mut errors: Vec<BuildError> = Vec::new();
    let mut is_in_theirs = false;
    for line in output.lines() {
        let place = line.strip_prefix("conwaygame").and_then(|rest| rest.get(1..)?.strip_prefix("GameOfLife.java:"));
        if let Some((number, message)) = place.and_then(|rest| rest.split_once(": error: ")) {
            errors.push(BuildError::new(number.parse().ok(), message));
            is_in_theirs = true;
        } else if line.starts_with(metering::PACKAGE) {
            is_in_theirs = false;
        } else if let Some(symbol) = line.strip_prefix("  symbol:")
            && let Some(error) = errors.last_mut().filter(|_| is_in_theirs)
        {
            error.message = format!("{}: {}", error.message, symbol.trim());
        }
    }
    errors.truncate(MOST_BUILD_ERRORS);
    errors
}
