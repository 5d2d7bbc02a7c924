//! Builds `life` from a copy of the student's folder.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::Program;
use crate::check::run::process::{self, End, Finished};
use crate::check::run::submission::visible_files;
use crate::check::run::{Build, BuildError, MOST_BUILD_ERRORS, scratch_folder};
use crate::check::student::Halt;
use crate::core::Progress;
use crate::formats::{plain_cause, printable};

const BUILD_TIME: Duration = Duration::from_secs(60);
const MOST_BYTES_COPIED: u64 = 256 << 20;
const ADVICE: &str = "Install make and a C compiler (on Debian or Ubuntu: sudo apt install build-essential libncurses-dev; \
                      on macOS: xcode-select --install)";

pub(in crate::check::run) fn make(folder: &Path, progress: Progress<'_>) -> Result<Build, Halt> {
    let scratch = scratch_folder()?;
    copy(folder, scratch.path(), progress)?;
    let mut arguments = vec!["life"];
    let mut made = run_make(scratch.path(), &arguments, progress)?;
    if made.all_text().contains("No rule to make target") {
        // The Makefile may build it under another target's name.
        arguments.clear();
        made = run_make(scratch.path(), &arguments, progress)?;
    }
    // Each new compiler warns of more, so code that the course's accepts can fail here under -Werror.
    let warning = errors_in(&made.all_text()).into_iter().find(|error| error.message.contains("[-Werror"));
    let note = warning.map(|BuildError { file, line, message }| {
        let place = format!("{}, line {}", file.unwrap_or_default(), line.unwrap_or_default());
        printable(&format!(
            "It builds here only with warnings switched off, and may not build for the course. {place}: {message}"
        ))
    });
    if note.is_some() {
        arguments.push("CC=cc -w");
        made = run_make(scratch.path(), &arguments, progress)?;
    }
    let output = made.all_text();
    let file = ["life", "life.exe"].into_iter().map(|name| scratch.path().join(name)).find(|file| file.is_file());
    if let Some(file) = file.filter(|_| made.has_succeeded()) {
        return Ok(Build::Ready { student: Box::new(Program { file, scratch }), note });
    }
    if let Some(line) = output.lines().find(|line| is_our_lack(line)) {
        return Err(Halt::Trouble(format!("this machine cannot build it ({}). {ADVICE}", line.trim())));
    }
    let errors = match made.end {
        End::Exited(status) if status.success() => vec![BuildError::new(None, "make built no program named life")],
        End::Exited(_) => errors_in(&output),
        End::OutOfTime | End::OutOfMemory | End::TooMuchOutput => vec![BuildError::new(None, "make never finishes")],
    };
    Ok(Build::Failed(errors))
}

/// Leaves out an old `life`, so that it cannot pass for the new one.
fn copy(folder: &Path, scratch: &Path, progress: Progress<'_>) -> Result<(), Halt> {
    let mut bytes = 0;
    for entry in visible_files(folder) {
        progress(0.0)?;
        let name = entry.path().strip_prefix(folder).unwrap_or(Path::new(entry.file_name()));
        if name == "life" || name == "life.exe" {
            continue;
        }
        let unreadable = |error| Halt::Trouble(format!("{}: {}", name.display(), plain_cause(&error)));
        bytes += entry.path().metadata().map_err(unreadable)?.len();
        if bytes > MOST_BYTES_COPIED {
            return Err(Halt::Trouble(format!("the folder is past the limit of {} MiB", MOST_BYTES_COPIED >> 20)));
        }
        let target = scratch.join(name);
        fs::create_dir_all(target.parent().unwrap_or(scratch))?;
        fs::copy(entry.path(), target).map_err(unreadable)?;
    }
    // A Makefile may count on an empty folder, such as obj.
    let folders = walkdir::WalkDir::new(folder).max_depth(1).min_depth(1).into_iter().flatten();
    for entry in folders.filter(|entry| entry.file_type().is_dir()) {
        fs::create_dir_all(scratch.join(entry.file_name()))?;
    }
    Ok(())
}

fn run_make(scratch: &Path, arguments: &[&str], progress: Progress<'_>) -> Result<Finished, Halt> {
    let mut command = Command::new("make");
    // -B builds everything anew, since object files from another machine may be lying there.
    command.current_dir(scratch).arg("-B").args(arguments).env("LC_ALL", "C").env("PWD", scratch);
    command.env_remove("MAKEFLAGS").env_remove("MAKELEVEL");
    process::run(command, BUILD_TIME, progress)?.map_err(|_| Halt::Trouble(format!("make was not found. {ADVICE}")))
}

/// Whether the message is about a tool or a library that the course provides and this machine lacks.
fn is_our_lack(line: &str) -> bool {
    let is_missing = ["not found", "No such file", "cannot find"].iter().any(|words| line.contains(words));
    let needs = ["cc: No such", "cc: not found", "cc: command", "clang: No such", "curses.h", "term.h", "-lncurses"];
    // A Mac has stand-ins for make and cc, which say this until the developer tools are installed.
    let is_stand_in = ["xcode-select: ", "xcrun: error", "Xcode license"].iter().any(|words| line.contains(words));
    is_stand_in || is_missing && needs.iter().any(|need| line.contains(need))
}

/// Reads messages such as `src/main.c:12:5: error: expected ';'`. Failing those, it gives the last lines.
fn errors_in(output: &str) -> Vec<BuildError> {
    let placed = |line: &str| {
        let (place, message) = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "))?;
        let mut parts = place.split(':');
        let (file, line) = (parts.next()?.to_owned(), parts.next()?.parse().ok()?);
        Some(BuildError { file: Some(file), ..BuildError::new(Some(line), message) })
    };
    let errors: Vec<BuildError> = output.lines().filter_map(placed).take(MOST_BUILD_ERRORS).collect();
    if !errors.is_empty() {
        return errors;
    }
    // The linker names a temporary file, which differs from run to run.
    let undefined = output.lines().filter_map(|line| line.find("undefined reference").map(|at| &line[at..]));
    let lines = undefined.chain(output.lines().filter(|line| line.contains("***")));
    let errors: Vec<BuildError> = lines.take(MOST_BUILD_ERRORS).map(|line| BuildError::new(None, line)).collect();
    if errors.is_empty() { vec![BuildError::new(None, "make failed")] } else { errors }
}

#[cfg(test)]
mod tests {
    use super::is_our_lack;

    #[test]
    fn a_mac_without_developer_tools_is_not_the_students_fault() {
        assert!(is_our_lack("xcode-select: note: No developer tools were found, requesting install."));
        assert!(is_our_lack("xcrun: error: invalid active developer path (/Library/Developer/CommandLineTools)"));
        assert!(!is_our_lack("life.c:3:10: fatal error: 'board.h' file not found"));
    }
}
